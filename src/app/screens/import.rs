//! Imports TETR.IO replays: choosing files, waiting, saying which name is yours, and the result.

use std::cell::Cell;
use std::path::PathBuf;

use super::{Records, SummaryScreen};
use crate::app::input::{Code, Phase, Pressed};
use crate::app::{Component, Context};
use crate::formats::profile::ProfileChange;
use crate::records::Request;
use crate::records::imports::{FoundReplay, ImportEvent, ImportReport, ImportRequest, SideReport};
use crate::task::Task;

/// The most bytes in the line of paths. Many files may be dragged in at once.
const MAX_LINE_LENGTH: usize = 1 << 16;
/// A terminal that does not mark pastes types a dragged-in path, which starts with one of these.
const PATH_STARTS: [char; 4] = ['/', '~', '\'', '"'];

/// What the screen is waiting for.
pub enum ImportStep {
    /// The player, to pick one of the [`ImportChoice`]s.
    Choosing,
    /// The player, to type a path.
    Typing(String),
    /// The files, to be read.
    Importing { done: usize, total: usize },
    /// The player, to pick their own among these names. One more row stands for none of them.
    Asking(Vec<String>),
    /// Nothing: the report is on show.
    Finished,
}

/// A row of the first step.
#[derive(Clone, Copy)]
pub enum ImportChoice<'a> {
    TypedPath,
    AllFound,
    Found(&'a FoundReplay),
}

/// The screen that imports replays.
pub struct ImportScreen {
    pub step: ImportStep,
    /// Newest first. `None` until the folders have been read.
    pub found: Option<Vec<FoundReplay>>,
    /// The selected row, or in the report the first line shown.
    pub cursor: usize,
    pub report: ImportReport,
    /// Only the view knows how the report wraps, so it leaves the limit of scrolling here.
    max_scroll: Cell<usize>,
    finding: Option<Task<Vec<FoundReplay>>>,
    importing: Option<Task<ImportEvent>>,
}

impl ImportScreen {
    pub fn new(context: &mut Context) -> Self {
        Self {
            step: ImportStep::Choosing,
            found: None,
            cursor: 0,
            report: ImportReport::default(),
            max_scroll: Cell::new(0),
            finding: Some(context.request(Request::FindReplays)),
            importing: None,
        }
    }

    pub fn found(&self) -> &[FoundReplay] {
        self.found.as_deref().unwrap_or_default()
    }

    pub fn choices(&self) -> Vec<ImportChoice<'_>> {
        let mut choices = vec![ImportChoice::TypedPath];
        if self.found().len() > 1 {
            choices.push(ImportChoice::AllFound);
        }
        choices.extend(self.found().iter().map(ImportChoice::Found));
        choices
    }

    /// The first line of the report to show, when so many lines do not fit.
    pub fn first_line(&self, hidden_lines: usize) -> usize {
        self.max_scroll.set(hidden_lines);
        self.cursor.min(hidden_lines)
    }

    /// The list of choices opens on the newest replay.
    fn go_to(&mut self, step: ImportStep) {
        self.cursor = match step {
            ImportStep::Choosing if !self.found().is_empty() => {
                self.choices().len() - self.found().len()
            }
            _ => 0,
        };
        self.step = step;
    }

    fn start(&mut self, request: ImportRequest, context: &mut Context) {
        self.importing = Some(context.request(|reply| Request::Import(request, reply)));
        self.go_to(ImportStep::Importing { done: 0, total: 0 });
    }

    fn finish(&mut self, report: ImportReport, context: &Context) {
        self.importing = None;
        self.report = report;
        self.go_to(ImportStep::Finished);
        if context.profile.player.is_none() {
            self.ask_name();
        }
    }

    fn ask_name(&mut self) {
        if self.report.first_stored(None).is_some() {
            self.go_to(ImportStep::Asking(self.report.names()));
        }
    }

    fn on_choosing_key(&mut self, pressed: Pressed, context: &mut Context) {
        if let Code::Char(start) = pressed.key.code
            && PATH_STARTS.contains(&start)
        {
            return self.go_to(ImportStep::Typing(start.into()));
        }
        if !pressed.is_confirm() {
            self.cursor = pressed.move_cursor(self.cursor, self.choices().len());
            return;
        }
        let paths = match self.choices()[self.cursor] {
            ImportChoice::TypedPath => return self.go_to(ImportStep::Typing(String::new())),
            ImportChoice::AllFound => self.found().iter().map(|one| one.path.clone()).collect(),
            ImportChoice::Found(replay) => vec![replay.path.clone()],
        };
        self.start(ImportRequest::Files(paths), context);
    }

    fn on_report_key(&mut self, pressed: Pressed, context: &mut Context) {
        if pressed.is_confirm() {
            match self.report.first_stored(context.profile.player.as_deref()) {
                Some(game) => {
                    let records = Records::at(game.to_owned(), context);
                    context.push(records);
                }
                None => self.go_to(ImportStep::Choosing),
            }
        } else if pressed.code() == Code::Char('o') {
            let stored = self.report.games().filter_map(SideReport::file);
            let files = stored.map(PathBuf::from).collect();
            let summary = SummaryScreen::of_files(files, None, context);
            context.push(summary);
        } else if pressed.code() == Code::Char('n') {
            self.ask_name();
        } else {
            self.cursor = pressed.move_cursor(self.cursor, self.max_scroll.get() + 1);
        }
    }
}

impl Component for ImportScreen {
    fn on_key(&mut self, pressed: Pressed, context: &mut Context) {
        let is_press = pressed.key.phase == Phase::Press;
        match &mut self.step {
            ImportStep::Choosing => self.on_choosing_key(pressed, context),
            ImportStep::Typing(line) => match pressed.key.code {
                Code::Esc if is_press => self.go_to(ImportStep::Choosing),
                Code::Char(_) if line.len() < MAX_LINE_LENGTH => line.extend(typed(pressed)),
                Code::Backspace => {
                    line.pop();
                }
                Code::Enter if is_press && !line.trim().is_empty() => {
                    let request = ImportRequest::Typed(line.clone());
                    self.start(request, context);
                }
                _ => {}
            },
            ImportStep::Importing { .. } => {}
            ImportStep::Asking(names) if pressed.is_confirm() => {
                if let Some(name) = names.get(self.cursor) {
                    context.remember(ProfileChange::Player(name.clone()));
                }
                self.go_to(ImportStep::Finished);
            }
            ImportStep::Asking(names) => {
                self.cursor = pressed.move_cursor(self.cursor, names.len() + 1);
            }
            ImportStep::Finished => self.on_report_key(pressed, context),
        }
    }

    /// Leaving an import stops it. The games that it has stored stay.
    fn go_up(&mut self) -> bool {
        match self.step {
            ImportStep::Choosing => return false,
            ImportStep::Asking(_) => self.go_to(ImportStep::Finished),
            ImportStep::Typing(_) | ImportStep::Importing { .. } | ImportStep::Finished => {
                self.importing = None;
                self.go_to(ImportStep::Choosing);
            }
        }
        true
    }

    fn on_paste(&mut self, text: &str, context: &mut Context) {
        let before = match &self.step {
            ImportStep::Typing(line) => line.as_str(),
            ImportStep::Choosing | ImportStep::Finished => "",
            ImportStep::Importing { .. } | ImportStep::Asking(_) => {
                return context.notify("A path cannot be pasted just now");
            }
        };
        if before.len() + text.len() > MAX_LINE_LENGTH {
            return context.notify("That is too long to be a path");
        }
        let line = before.to_owned() + &text.replace(['\r', '\n'], " ");
        self.go_to(ImportStep::Typing(line));
    }

    fn takes_every_key(&self) -> bool {
        matches!(self.step, ImportStep::Typing(_))
    }

    fn update(&mut self, context: &mut Context) {
        if let Some(found) = Task::finish(&mut self.finding) {
            self.found = Some(found);
            if matches!(self.step, ImportStep::Choosing) {
                self.go_to(ImportStep::Choosing);
            }
        }
        while let Some(event) = self.importing.as_ref().and_then(Task::poll) {
            match event {
                ImportEvent::Progress { done, total } => {
                    self.step = ImportStep::Importing { done, total };
                }
                ImportEvent::Finished(report) => self.finish(report, context),
            }
        }
    }
}

/// Keys come without their case, which in a path matters.
fn typed(pressed: Pressed) -> Option<char> {
    match pressed.typed {
        Code::Char(character) if pressed.key.shift => character.to_uppercase().next(),
        Code::Char(character) => Some(character),
        _ => None,
    }
}

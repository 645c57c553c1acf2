//! Imports TETR.IO replays: choosing files, waiting, saying which name is yours, and the result.

use std::cell::Cell;
use std::path::PathBuf;

use super::{Records, ReportScreen};
use crate::app::input::{Code, Pressed};
use crate::app::{Component, Context, KeyTable, TextField};
use crate::cancel::CancelToken;
use crate::formats::profile::ProfileChange;
use crate::import::ReplayHandling;
use crate::records::Request;
use crate::records::imports::{FoundReplay, ImportEvent, ImportReport, ImportRequest, SideReport};
use crate::task::Task;

/// The most bytes in the line of paths. Many files may be dragged in at once.
const MAX_LINE_LENGTH: usize = 1 << 16;

/// What the screen is waiting for.
pub enum ImportStep {
    /// The player, to pick one of the [`ImportChoice`]s.
    Choosing,
    /// The player, to type a path.
    Typing(TextField),
    /// The files, to be read.
    Importing { done: usize, total: usize },
    /// The player, to pick their own among these names. One more row stands for none of them.
    Asking(Vec<String>),
    /// Nothing: the report is on show.
    Finished,
}

impl ImportStep {
    fn typing(start: impl Into<String>) -> Self {
        Self::Typing(TextField::new(start, MAX_LINE_LENGTH))
    }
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
    /// Stops the import, which then reports what it has kept.
    stop: CancelToken,
}

impl ImportScreen {
    /// The key that accepts the offer of the player's TETR.IO handling.
    pub const HANDLING_KEY: char = 'u';

    pub fn new(context: &mut Context) -> Self {
        Self {
            step: ImportStep::Choosing,
            found: None,
            cursor: 0,
            report: ImportReport::default(),
            max_scroll: Cell::new(0),
            finding: Some(context.request(Request::FindReplays)),
            importing: None,
            stop: CancelToken::new(),
        }
    }

    /// Offers to import pasted or dropped text, if it ends as the path of a replay does.
    pub fn offering(text: &str, context: &mut Context) -> Option<Self> {
        let path = text.trim_end().trim_end_matches(['\'', '"']).to_lowercase();
        [".ttr", ".ttrm", ".zip"]
            .iter()
            .find(|ending| path.ends_with(*ending))?;
        let mut screen = Self::new(context);
        screen.on_paste(text, context);
        Some(screen)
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

    /// The first line of the report to show, when `hidden_lines` lines do not fit.
    pub fn first_line(&self, hidden_lines: usize) -> usize {
        self.max_scroll.set(hidden_lines);
        self.cursor.min(hidden_lines)
    }

    /// Moves to a step. In the list of choices, the cursor starts on the newest replay.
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
        self.stop = CancelToken::new();
        let stop = self.stop.clone();
        self.importing = Some(context.request(|reply| Request::Import(request, stop, reply)));
        self.go_to(ImportStep::Importing { done: 0, total: 0 });
    }

    fn finish(&mut self, report: ImportReport, context: &Context) {
        self.importing = None;
        self.report = report;
        self.go_to(ImportStep::Finished);
        if context.profile.player.is_none() && self.report.unread.is_none() {
            self.ask_name();
        }
    }

    fn ask_name(&mut self) {
        if self.report.first_stored(None).is_some() {
            self.go_to(ImportStep::Asking(self.report.names()));
        }
    }

    fn move_cursor(&mut self, pressed: Pressed, _: &mut Context) {
        let rows = match &self.step {
            ImportStep::Asking(names) => names.len() + 1,
            ImportStep::Finished => self.max_scroll.get() + 1,
            _ => self.choices().len(),
        };
        self.cursor = pressed.move_cursor(self.cursor, rows);
    }

    fn import_choice(&mut self, context: &mut Context) {
        let paths = match self.choices()[self.cursor] {
            ImportChoice::TypedPath => return self.go_to(ImportStep::typing("")),
            ImportChoice::AllFound => self.found().iter().map(|one| one.path.clone()).collect(),
            ImportChoice::Found(replay) => vec![replay.path.clone()],
        };
        self.start(ImportRequest::Files(paths), context);
    }

    fn start_path(&mut self, pressed: Pressed, _: &mut Context) {
        if let Code::Char(start) = pressed.key.code {
            self.go_to(ImportStep::typing(start));
        }
    }

    fn type_path(&mut self, pressed: Pressed, _: &mut Context) {
        if let ImportStep::Typing(line) = &mut self.step {
            line.on_key(typed(pressed));
        }
    }

    fn import_path(&mut self, context: &mut Context) {
        if let ImportStep::Typing(line) = &self.step
            && !line.text().trim().is_empty()
        {
            self.start(ImportRequest::Typed(line.text().into()), context);
        }
    }

    fn choose_name(&mut self, context: &mut Context) {
        if let ImportStep::Asking(names) = &self.step
            && let Some(name) = names.get(self.cursor)
        {
            context.remember(ProfileChange::Player(name.clone()));
        }
        self.go_to(ImportStep::Finished);
    }

    /// The player's handling in the replays, if it differs from their settings.
    pub fn offered_handling(&self, context: &Context) -> Option<ReplayHandling> {
        let own_name = context.profile.player.as_deref();
        self.report
            .handling_to_offer(own_name, context.settings.handling)
    }

    fn use_handling(&mut self, context: &mut Context) {
        if let Some(own) = self.offered_handling(context) {
            context
                .change_settings(|settings| settings.handling = own.applied_to(settings.handling));
            context.notify(format!("You now have {own}"));
        }
    }

    fn go_to_records(&mut self, context: &mut Context) {
        match self.report.first_stored(context.profile.player.as_deref()) {
            Some(game) => {
                let records = Records::at(game.to_owned(), context);
                context.push(records);
            }
            None => self.go_to(ImportStep::Choosing),
        }
    }

    fn open_report(&mut self, context: &mut Context) {
        let stored = self.report.games().filter_map(SideReport::file);
        let files: Vec<_> = stored.map(PathBuf::from).collect();
        if files.is_empty() {
            return self.go_to(ImportStep::Choosing);
        }
        let report = ReportScreen::from_files(files, None, context);
        context.push(report);
    }
}

impl Component for ImportScreen {
    fn keys(&self, context: &Context) -> KeyTable<Self> {
        let mut keys = KeyTable::new("Import from TETR.IO");
        keys.section("", matches!(self.step, ImportStep::Choosing));
        keys.on_confirm("import a replay", Self::import_choice)
            .footer("import");
        keys.on_cursor("choose a replay", Self::move_cursor)
            .footer("move");
        keys.on_each('/', "type a path", Self::start_path)
            .or('~')
            .or_unlisted(&[Code::Char('\''), Code::Char('"')]);

        keys.section("", matches!(self.step, ImportStep::Asking(_)));
        keys.on_confirm("", Self::choose_name).footer("choose");
        keys.on_cursor("", Self::move_cursor).footer("move");

        let has_stored = self.report.first_stored(None).is_some();
        keys.section("AFTERWARDS", matches!(self.step, ImportStep::Finished));
        keys.on_confirm("see the report", Self::open_report)
            .or(ReportScreen::KEY)
            .footer_if(has_stored, "report");
        keys.on(
            Self::HANDLING_KEY,
            "use your TETR.IO handling",
            Self::use_handling,
        )
        .footer_if(self.offered_handling(context).is_some(), "use handling");
        keys.on('r', "go to the records", Self::go_to_records)
            .footer_if(has_stored, "records");
        keys.on('n', "pick your name", |screen, _| screen.ask_name())
            .footer_if(has_stored, "your name");
        keys.on_cursor("", Self::move_cursor)
            .footer_if(self.max_scroll.get() > 0, "scroll");

        if matches!(self.step, ImportStep::Typing(_)) {
            keys.section("", true);
            keys.on(Code::Enter, "", Self::import_path).footer("import");
            keys.on_text(Self::type_path);
        }
        keys
    }

    /// The first Esc stops an import, and a second does not wait for its report.
    fn can_go_up(&self) -> bool {
        !matches!(self.step, ImportStep::Choosing)
    }

    fn go_up(&mut self) {
        match self.step {
            ImportStep::Asking(_) => self.go_to(ImportStep::Finished),
            ImportStep::Importing { .. } if !self.stop.is_cancelled() => self.stop.cancel(),
            _ => {
                self.importing = None;
                self.go_to(ImportStep::Choosing);
            }
        }
    }

    fn on_paste(&mut self, text: &str, context: &mut Context) -> bool {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let pasted = match &mut self.step {
            ImportStep::Typing(line) => line.insert(&text),
            ImportStep::Choosing | ImportStep::Finished => {
                let mut line = TextField::new("", MAX_LINE_LENGTH);
                (line.insert(&text)).map(|()| self.go_to(ImportStep::Typing(line)))
            }
            ImportStep::Importing { .. } | ImportStep::Asking(_) => {
                context.notify("You can't paste a path right now");
                return true;
            }
        };
        if pasted.is_err() {
            context.notify("That is too long to be a path");
        }
        true
    }

    fn close(&mut self, _: &mut Context) {
        self.stop.cancel();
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
fn typed(pressed: Pressed) -> Code {
    match pressed.typed {
        Code::Char(character) if pressed.key.shift => {
            Code::Char(character.to_uppercase().next().unwrap_or(character))
        }
        code => code,
    }
}

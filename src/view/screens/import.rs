//! The import screen: a list of replays, a progress bar, the question of the name, and the report.

use std::path::Path;

use crate::app::TextField;
use crate::app::screens::{ImportChoice, ImportScreen, ImportStep};
use crate::formats::text::counted;
use crate::records::imports::ImportReport;
use crate::view::geometry::Rect;
use crate::view::list::{ListRow, ListState};
use crate::view::painter::Painter;
use crate::view::span::{Span, TextStyle, wrap_spans};

const MAX_WIDTH: i32 = 72;
const MAX_HEIGHT: i32 = 30;
const NAMES_WIDTH: i32 = 30;
const BAR_WIDTH: usize = 28;
/// The report has a blank column on each side.
const REPORT_MARGINS: i32 = 2;

pub fn draw(screen: &ImportScreen, painter: &mut Painter) {
    let area = painter.centred_area(MAX_WIDTH, MAX_HEIGHT);
    painter.centred(area, area.y, "IMPORT", TextStyle::Accent);
    let area = area.starting_at_line(area.y + 1);
    match &screen.step {
        ImportStep::Choosing => draw_choices(screen, area, painter),
        ImportStep::Typing(line) => draw_typing(line, area, painter),
        ImportStep::Importing { done, total } => draw_progress(*done, *total, area, painter),
        ImportStep::Asking(names) => draw_question(names, screen.cursor, area, painter),
        ImportStep::Finished => draw_report(screen, area, painter),
    }
}

fn draw_choices(screen: &ImportScreen, area: Rect, painter: &mut Painter) {
    let caption = match &screen.found {
        None => "Looking for replays…",
        Some(found) if found.is_empty() => {
            "There are no TETR.IO replays (.ttr, .ttrm or .zip) in Downloads or this folder"
        }
        Some(_) => "TETR.IO replays in Downloads and this folder",
    };
    let below = painter.paragraph(area.y, caption, TextStyle::Dim);
    let choices = screen.choices();
    let state = ListState {
        length: choices.len(),
        cursor: screen.cursor,
    };
    painter.list(
        area.starting_at_line(below + 1),
        state,
        |index| match choices[index] {
            ImportChoice::TypedPath => ListRow::new("Type or paste a path…", ""),
            ImportChoice::AllFound => {
                ListRow::new(format!("Import all {}", screen.found().len()), "")
            }
            ImportChoice::Found(replay) => ListRow::new(file_name(&replay.path), &replay.place),
        },
    );
    painter.footer();
}

fn file_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or(path.as_os_str());
    name.to_string_lossy().into_owned()
}

fn draw_typing(line: &TextField, area: Rect, painter: &mut Painter) {
    let prompt = "Type, paste or drag in a replay, or a folder of them:";
    let below = painter.paragraph(area.y + 1, prompt, TextStyle::Plain);
    painter.text_field(area.starting_at_line(below + 1), line);
    painter.footer();
}

fn draw_progress(done: usize, total: usize, area: Rect, painter: &mut Painter) {
    let filled = BAR_WIDTH * done / total.max(1);
    let bar = [
        Span::new("█".repeat(filled), TextStyle::Accent),
        Span::new("·".repeat(BAR_WIDTH - filled), TextStyle::Dim),
    ];
    let caption = match total {
        0 => "Looking for replays…".to_owned(),
        _ => format!("{done} of {}", counted(total as u64, "file")),
    };
    painter.centred_spans(area, area.middle_line() - 1, &bar);
    painter.centred(area, area.middle_line(), &caption, TextStyle::Plain);
    painter.footer();
}

fn draw_question(names: &[String], cursor: usize, area: Rect, painter: &mut Painter) {
    painter.centred(area, area.y + 1, "Which name is yours?", TextStyle::Bold);
    let reason = "Stats and drills will use only your own games.";
    let below = painter.paragraph(area.y + 2, reason, TextStyle::Dim);
    let list = area
        .starting_at_line(below + 1)
        .centred_columns(NAMES_WIDTH.min(area.width));
    let state = ListState {
        length: names.len() + 1,
        cursor,
    };
    painter.list(list, state, |index| match names.get(index) {
        Some(name) => ListRow::new(name, ""),
        None => ListRow::new("None of these", ""),
    });
    painter.footer();
}

fn draw_report(screen: &ImportScreen, area: Rect, painter: &mut Painter) {
    let report = &screen.report;
    let has_stored = report.first_stored(None).is_some();
    let mut below = if has_stored {
        painter.paragraph(area.y + 1, &report.summary(), TextStyle::Good)
    } else {
        painter.paragraph(area.y + 1, "Nothing was imported", TextStyle::Bad)
    };
    if let Some(note) = report.stop_note() {
        below = painter.paragraph(below, &note, TextStyle::Warning);
    }
    if has_stored {
        let note = own_name_note(report, painter.context.profile.player.as_deref());
        below = painter.paragraph(below, &note, TextStyle::Dim);
    }
    if let Some(own) = screen.offered_handling(painter.context) {
        let key = painter.key_label(ImportScreen::HANDLING_KEY);
        let offer = format!("In TETR.IO you have {own}. Press {key} to use the same here.");
        below = painter.paragraph(below + 1, &offer, TextStyle::Bold);
    }

    let area = area.starting_at_line(below + 1);
    let width = area.width - REPORT_MARGINS;
    let lines = wrap_spans(&report_lines(report), width);
    let hidden = lines.len().saturating_sub(area.height.max(1) as usize);
    let first = screen.first_line(hidden);
    painter.lines(area.centred_columns(width), &lines[first..]);
    // The hints take the first and last lines, so a very low area does without them.
    if first > 0 && area.height > 2 {
        painter.more_above(area.with_lines(area.y, 1), first + 1);
    }
    if first < hidden && area.height > 2 {
        painter.more_below(area.with_lines(area.bottom() - 1, 1), hidden - first + 1);
    }

    painter.footer();
}

fn own_name_note(report: &ImportReport, own_name: Option<&str>) -> String {
    let Some(own) = own_name else {
        return "Pick your name, so that your games count in stats and drills".into();
    };
    if report
        .games()
        .any(|game| report.is_user(own_name, &game.player))
    {
        format!("You are {own}")
    } else {
        format!("You are {own}, but that name is in none of these games")
    }
}

/// A line for each file, and under it one for each game that was not stored.
fn report_lines(report: &ImportReport) -> Vec<Span> {
    let mut lines = Vec::new();
    for file in &report.files {
        let style = if file.has_failed() {
            TextStyle::Bad
        } else {
            TextStyle::Plain
        };
        let name = file_name(&file.source);
        lines.push(Span::new(format!("{name}: {}", file.summary()), style));
        for problem in file.problems() {
            lines.push(Span::new(format!("  {problem}"), TextStyle::Warning));
        }
    }
    if let Some(note) = report.other_files_note() {
        lines.push(Span::new(note, TextStyle::Dim));
    }
    lines
}

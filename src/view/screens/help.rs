//! The help screen: a screen's keys as the player has bound them, and its words; or the
//! shell's commands.

use crate::app::Context;
use crate::app::glossary::Term;
use crate::app::input::{Action, Bindings, Code};
use crate::app::screens::{ExampleList, Help, Keys, Row, SHELL_COMMANDS, Subject};
use crate::view::key_hint::KeyHint;
use crate::view::painter::Painter;
use crate::view::span::{Span, TextStyle};
use crate::view::text::{width_of, wrap};

/// The width of the keys, and of the words. They stand side by side if the window holds both.
const COLUMN_WIDTH: i32 = 38;
const COLUMN_GAP: i32 = 2;
/// The names of keys get this much of a column, unless that leaves their meanings too little.
const MAX_KEYS_WIDTH: i32 = 14;
const MIN_MEANING_WIDTH: i32 = 19;
/// The title and a blank line.
const LINES_ABOVE: i32 = 2;

/// Goes before the later lines of a meaning.
const INDENT: &str = "  ";

/// Spans side by side.
type Line = Vec<Span>;

pub fn draw(help: &Help, painter: &mut Painter) {
    let columns = columns(&help.subject, painter);
    let length = columns.iter().map(Vec::len).max().unwrap_or(0);
    let width = columns.len() as i32 * (COLUMN_WIDTH + COLUMN_GAP) - COLUMN_GAP;
    let area = painter.centred_area(width, LINES_ABOVE + length as i32);
    painter.centred(area, area.y, title(&help.subject), TextStyle::Good);

    let text = area.starting_at_line(area.y + LINES_ABOVE);
    let hidden = length.saturating_sub(text.height as usize);
    let first = help.first_line(hidden);
    for (index, lines) in (0..).zip(&columns) {
        for (y, line) in (text.y..text.bottom()).zip(lines.iter().skip(first)) {
            let mut x = text.x + index * (COLUMN_WIDTH + COLUMN_GAP);
            for span in line {
                x = painter.text(x, y, &span.text, span.style);
            }
        }
    }

    if hidden == 0 {
        return painter.footer(&[]);
    }
    let arrows = match first {
        0 => "↓",
        _ if first == hidden => "↑",
        _ => "↑↓",
    };
    painter.footer(&[KeyHint::new(arrows, "more")]);
}

fn title(subject: &Subject) -> &'static str {
    match subject {
        Subject::Screen(topic) => topic.title,
        Subject::Shell => "In a shell (tetroid --help)",
    }
}

/// The subject's lists side by side, or one under the other in a narrow window.
fn columns(subject: &Subject, painter: &Painter) -> Vec<Vec<Line>> {
    let window_width = painter.window().width;
    let width = COLUMN_WIDTH.min(window_width);
    let mut lists = Vec::new();
    match subject {
        Subject::Screen(topic) => {
            lists.push(key_lines(&topic.rows, width, painter.context));
            if !topic.terms.is_empty() {
                lists.push(word_lines(&topic.terms, width));
            }
        }
        Subject::Shell => {
            lists.extend(SHELL_COMMANDS.iter().map(|list| example_lines(list, width)));
        }
    }
    if window_width >= 2 * COLUMN_WIDTH + COLUMN_GAP {
        lists
    } else {
        vec![lists.join(&Line::new())]
    }
}

fn key_lines(rows: &[Row], width: i32, context: &Context) -> Vec<Line> {
    let keys_width = (width - MIN_MEANING_WIDTH - 1).min(MAX_KEYS_WIDTH);
    let heading = |text| {
        let indent = " ".repeat(keys_width as usize + 1);
        vec![Span::new(format!("{indent}{text}"), TextStyle::Accent)]
    };
    let everywhere = [
        Row::Key(Keys::Bound(Action::Menu), "menu"),
        Row::Key(Keys::Bound(Action::Help), "help"),
        Row::Key(Keys::Bound(Action::Quit), "quit"),
        Row::Key(Keys::Fixed("Esc"), "back, or quit"),
    ];
    let mut lines = vec![heading("KEYS")];
    for (index, row) in rows.iter().chain(&everywhere).enumerate() {
        if index == rows.len() && index > 0 {
            lines.push(Line::new());
        }
        match *row {
            Row::Heading(text) => lines.extend([Line::new(), heading(text)]),
            Row::Key(keys, meaning) => {
                if let Some(names) = key_names(keys, context) {
                    let names = wrap(&names, keys_width);
                    let meaning = wrap(meaning, width - keys_width - 1);
                    lines.extend(side_by_side(&names, keys_width, &meaning));
                }
            }
        }
    }
    lines
}

/// The names of keys, aligned to the right of their width, beside what they do.
fn side_by_side(names: &[String], keys_width: i32, meaning: &[String]) -> Vec<Line> {
    let mut lines = Vec::new();
    for index in 0..names.len().max(meaning.len()) {
        let name = names.get(index).map_or("", String::as_str);
        let indent = " ".repeat((keys_width - width_of(name)).max(0) as usize);
        let meaning = meaning.get(index).map_or("", String::as_str);
        lines.push(vec![
            Span::new(format!("{indent}{name} "), TextStyle::Bold),
            Span::new(meaning, TextStyle::Plain),
        ]);
    }
    lines
}

/// `None` if the player has no such keys.
fn key_names(keys: Keys, context: &Context) -> Option<String> {
    let bindings = &context.settings.bindings;
    match keys {
        Keys::Bound(action) => {
            let names: Vec<_> = bindings.keys(action).iter().map(|c| c.label()).collect();
            (!names.is_empty()).then(|| names.join(" "))
        }
        Keys::Spare(key) => Some(key.label(bindings)),
        Keys::Fixed(names) => Some(names.into()),
        Keys::LeftRight => Some(arrows("← →", [Action::Left, Action::Right], bindings)),
        Keys::UpDown => Some(arrows(
            "↑ ↓",
            [Action::Clockwise, Action::SoftDrop],
            bindings,
        )),
        Keys::Shifted => {
            let is_taken = context.has_modifier_keys && bindings.action(Code::Shift).is_some();
            (!is_taken).then(|| "Shift+←→↓".into())
        }
    }
}

/// Two arrows, and the letters that stand for them if both have one.
fn arrows(arrows: &str, actions: [Action; 2], bindings: &Bindings) -> String {
    let letter = |action| {
        let mut keys = bindings.keys(action).iter();
        keys.find(|code| matches!(code, Code::Char(_)))
    };
    match actions.map(letter) {
        [Some(first), Some(second)] => format!("{arrows} {} {}", first.label(), second.label()),
        _ => arrows.into(),
    }
}

/// Each word in bold, and then its meaning, which is indented where it wraps.
fn word_lines(terms: &[Term], width: i32) -> Vec<Line> {
    let mut lines = vec![vec![Span::new("WORDS", TextStyle::Accent)]];
    for term in terms {
        let word = term.to_string();
        let text = format!("{word}: {}", term.meaning());
        for (index, line) in wrap(&text, width - width_of(INDENT)).iter().enumerate() {
            lines.push(match line.strip_prefix(&word) {
                Some(rest) if index == 0 => vec![
                    Span::new(&word, TextStyle::Bold),
                    Span::new(rest, TextStyle::Dim),
                ],
                _ => vec![Span::new(format!("{INDENT}{line}"), TextStyle::Dim)],
            });
        }
    }
    lines
}

/// Each command in bold, with its meaning indented under it.
fn example_lines(list: &ExampleList, width: i32) -> Vec<Line> {
    let mut lines = vec![vec![Span::new(list.heading, TextStyle::Accent)]];
    for example in list.examples {
        lines.push(vec![Span::new(example.command, TextStyle::Bold)]);
        for line in wrap(example.meaning, width - width_of(INDENT)) {
            lines.push(vec![Span::new(format!("{INDENT}{line}"), TextStyle::Dim)]);
        }
    }
    lines
}

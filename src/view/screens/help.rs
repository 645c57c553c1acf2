//! The help screen: a screen's keys as the player has bound them, and its words; or the
//! shell's commands.

use crate::app::Context;
use crate::app::glossary::Term;
use crate::app::key_table::{HelpLine, KeyList};
use crate::app::screens::{ExampleList, Help, SHELL_COMMANDS, Subject};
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
type TextLine = Vec<Span>;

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
            painter.spans(text.x + index * (COLUMN_WIDTH + COLUMN_GAP), y, line);
        }
    }

    painter.footer();
}

fn title(subject: &Subject) -> &'static str {
    match subject {
        Subject::Screen { keys, .. } => keys.title,
        Subject::Shell => "In a shell (tetroid --help)",
    }
}

/// The subject's lists side by side, or one under the other in a narrow window.
fn columns(subject: &Subject, painter: &Painter) -> Vec<Vec<TextLine>> {
    let window_width = painter.window().width;
    let width = COLUMN_WIDTH.min(window_width);
    let mut lists = Vec::new();
    match subject {
        Subject::Screen { keys, terms } => {
            lists.push(key_lines(keys, width, painter.context));
            if !terms.is_empty() {
                lists.push(word_lines(terms, width));
            }
        }
        Subject::Shell => {
            lists.extend(SHELL_COMMANDS.iter().map(|list| example_lines(list, width)));
        }
    }
    if window_width >= 2 * COLUMN_WIDTH + COLUMN_GAP {
        lists
    } else {
        vec![lists.join(&TextLine::new())]
    }
}

fn key_lines(keys: &KeyList, width: i32, context: &Context) -> Vec<TextLine> {
    let keys_width = (width - MIN_MEANING_WIDTH - 1).min(MAX_KEYS_WIDTH);
    let heading = |text| {
        let indent = " ".repeat(keys_width as usize + 1);
        vec![Span::new(format!("{indent}{text}"), TextStyle::Accent)]
    };
    let mut lines = vec![heading("KEYS")];
    for line in keys.help(&context.usable_bindings()) {
        match line {
            HelpLine::Heading("") => lines.push(TextLine::new()),
            HelpLine::Heading(text) => lines.extend([TextLine::new(), heading(text)]),
            HelpLine::Keys(hint) => {
                let names = wrap(&hint.key, keys_width);
                let meaning = wrap(hint.description, width - keys_width - 1);
                lines.extend(side_by_side(&names, keys_width, &meaning));
            }
        }
    }
    lines
}

/// The names of keys, aligned to the right of their width, beside what they do.
fn side_by_side(names: &[String], keys_width: i32, meaning: &[String]) -> Vec<TextLine> {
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

/// Each word in bold, and then its meaning, which is indented where it wraps.
fn word_lines(terms: &[Term], width: i32) -> Vec<TextLine> {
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
fn example_lines(list: &ExampleList, width: i32) -> Vec<TextLine> {
    let mut lines = vec![vec![Span::new(list.heading, TextStyle::Accent)]];
    for example in list.examples {
        lines.push(vec![Span::new(example.command, TextStyle::Bold)]);
        for line in wrap(example.meaning, width - width_of(INDENT)) {
            lines.push(vec![Span::new(format!("{INDENT}{line}"), TextStyle::Dim)]);
        }
    }
    lines
}

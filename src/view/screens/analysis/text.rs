//! What the panel says: the page, the position, and the engine's moves.

use super::engine;
use super::panel::{Panel, plain};
use crate::app::rule_sets::{Bonuses, counts_chain};
use crate::app::screens::analysis::{AnalysisScreen, COLOURS, Field, Focus, Geometry, Position};
use crate::formats::board_text::{letters, symbol};
use crate::formats::text::counted;
use crate::view::painter::Painter;
use crate::view::span::{Span, TextStyle};

/// The lines that a page's comment leaves for all the rest.
const LINES_BESIDE_COMMENT: usize = 19;
/// The columns of a field's name and its marker.
const LABEL_WIDTH: usize = 9;

pub fn draw(
    screen: &AnalysisScreen,
    position: &Position,
    geometry: Geometry,
    painter: &mut Painter,
) {
    let mut panel = Panel::new(geometry, painter);
    add_title(screen, painter, &mut panel);
    if let Some(note) = &screen.note {
        panel.wrapped(note, TextStyle::Warning, 6);
    }
    match screen.focus {
        Focus::Form(field) => add_form(field, position, &mut panel),
        Focus::Paint => add_colours(screen, &mut panel),
        Focus::Play | Focus::Line(_) => add_comment(screen, &mut panel),
    }
    add_full_rows(position, &mut panel);
    // Beside a board that is enlarged for painting, there may be room for no more.
    if panel.width > LABEL_WIDTH as i32 {
        if !matches!(screen.focus, Focus::Form(_)) {
            panel.gap();
            add_position(position, &mut panel);
            add_moves_played(screen, painter, &mut panel);
        }
        panel.gap();
        engine::add(screen, &mut panel);
    }

    panel.draw(geometry, painter);
}

fn add_title(screen: &AnalysisScreen, painter: &Painter, panel: &mut Panel) {
    let title = match screen.focus {
        Focus::Play => "ANALYSIS",
        Focus::Line(_) => "LINES",
        Focus::Paint => "PAINT",
        Focus::Form(_) => "PIECES",
    };
    let mut spans = vec![Span::new(title, TextStyle::Accent)];
    let pages = &screen.pages;
    if pages.all.len() > 1 && panel.width > LABEL_WIDTH as i32 {
        let place = format!("{}/{}", pages.index + 1, pages.all.len());
        if panel.is_narrow() || matches!(screen.focus, Focus::Form(_)) {
            spans.push(plain(format!(" {place}")));
        } else {
            spans.push(plain(format!("  page {place}")));
            let [back, on] = AnalysisScreen::PAGE_KEYS.map(|key| painter.key_label(key));
            spans.push(Span::new(format!("  {back} {on}"), TextStyle::Bold));
            spans.push(Span::new(" turn", TextStyle::Dim));
        }
    }
    panel.line(spans);
}

/// A quiz is left out, since the hold and queue show it.
fn add_comment(screen: &AnalysisScreen, panel: &mut Panel) {
    let Some(page) = screen.pages.open() else {
        return;
    };
    let comment = match page.quiz() {
        Some(_) => page.comment.split_once(';').map_or("", |(_, rest)| rest),
        None => &page.comment,
    };
    if !comment.is_empty() {
        let max_lines = panel.height.saturating_sub(LINES_BESIDE_COMMENT).max(2);
        panel.wrapped(comment, TextStyle::Plain, max_lines);
    }
}

fn add_full_rows(position: &Position, panel: &mut Panel) {
    if position.full_rows > 0 {
        let rows = counted(position.full_rows, "full row");
        let when = if panel.is_narrow() {
            "first"
        } else {
            "before play"
        };
        panel.wrapped(&format!("{rows}: cleared {when}"), TextStyle::Warning, 5);
    }
}

fn add_colours(screen: &AnalysisScreen, panel: &mut Panel) {
    let mut spans = Vec::new();
    for (index, tile) in COLOURS.into_iter().enumerate() {
        let letter = symbol(Some(tile));
        if index == screen.brush.colour {
            spans.push(Span::new(
                format!("[{} {letter}]", index + 1),
                TextStyle::Selected,
            ));
        } else if !panel.is_narrow() {
            spans.push(plain(format!(" {}{letter} ", index + 1)));
        }
    }
    panel.line(spans);
    if !panel.is_narrow() {
        let advice = "Click or drag to paint. Click a block to erase it.";
        panel.wrapped(advice, TextStyle::Dim, 2);
    }
}

/// A field's name and value.
fn field_text(field: Field, position: &Position) -> (&'static str, String) {
    let streak = position.state.streak();
    let rules = position.state.rules();
    match field {
        Field::Queue if position.given.is_none() => ("Random", letters(&position.queue())),
        Field::Queue => ("Queue", letters(&position.queue())),
        Field::Hold => {
            let held = position.state.held().map_or('-', |kind| kind.letter());
            ("Hold", held.into())
        }
        Field::Combo => ("Combo", streak.clears_in_a_row.to_string()),
        Field::BackToBack if counts_chain(rules) => ("Chain", streak.chain.to_string()),
        Field::BackToBack if streak.last_was_difficult() => ("B2B", "yes".into()),
        Field::BackToBack => ("B2B", "no".into()),
        Field::Garbage => ("Garbage", position.state.waiting_garbage().to_string()),
        Field::RuleSet => ("Rules", rules.rule_set.to_string()),
    }
}

fn add_form(selected: Field, position: &Position, panel: &mut Panel) {
    let room = (panel.width as usize).saturating_sub(LABEL_WIDTH);
    for field in Field::ALL {
        let (name, value) = field_text(field, position);
        // The end of a long queue is where the typing is.
        let value = &value[value.len().saturating_sub(room)..];
        let (marker, style) = if field == selected {
            ('›', TextStyle::Selected)
        } else {
            (' ', TextStyle::Bold)
        };
        let label = format!("{:LABEL_WIDTH$}", format!("{marker}{name}"));
        panel.line(vec![plain(label), Span::new(value, style)]);
    }
    panel.wrapped(selected.advice(position.state.rules()), TextStyle::Dim, 5);
}

/// The queue, and under it the other fields. A narrow panel has only those that are set.
fn add_position(position: &Position, panel: &mut Panel) {
    let mut rest = Vec::new();
    for field in Field::ALL {
        if field == Field::RuleSet {
            continue;
        }
        let (name, value) = field_text(field, position);
        let is_set = !matches!(value.as_str(), "0" | "no" | "-");
        let label = Span::new(format!("{name} "), TextStyle::Dim);
        let value = Span::new(value, TextStyle::Bold);
        if field == Field::Queue || (panel.is_narrow() && is_set) {
            panel.line(vec![label, value]);
        } else if !panel.is_narrow() {
            rest.extend([label, value, plain("  ")]);
        }
    }
    if rest.pop().is_some() {
        panel.line(rest);
    }
    add_rules(position, panel);
}

/// Rules other than the standard ones, and what they add to the next attack.
fn add_rules(position: &Position, panel: &mut Panel) {
    let Some(name) = position.state.rules().rule_set.unless_standard() else {
        return;
    };
    let mut spans = vec![
        Span::new("Rules ", TextStyle::Dim),
        Span::new(name.to_string(), TextStyle::Bold),
    ];
    if let Some(rows) = Bonuses::from_state(&position.state).surge
        && !panel.is_narrow()
    {
        spans.push(Span::new("  Surge ", TextStyle::Dim));
        spans.push(Span::new(rows.to_string(), TextStyle::Bold));
    }
    panel.line(spans);
}

/// Where the position is in the tree, and the keys that lead elsewhere in it.
fn add_moves_played(screen: &AnalysisScreen, painter: &Painter, panel: &mut Panel) {
    let tree = &screen.tree;
    if tree.is_bare() {
        return;
    }
    let key = |key| Span::new(format!("  {} ", painter.key_label(key)), TextStyle::Bold);
    let mut spans = vec![plain(match tree.moves().len() {
        0 if tree.is_at_root() => "Start".to_owned(),
        0 => "Edited".to_owned(),
        moves => format!("Move {moves}"),
    })];
    if let Some((branch, branches)) = tree.branch() {
        let word = if panel.is_narrow() { "" } else { "branch " };
        let place = Span::new(format!("{word}{branch}/{branches}"), TextStyle::Dim);
        spans.extend([key(AnalysisScreen::BRANCH_KEY), place]);
    }
    if tree.can_go_forward() {
        spans.extend([
            key(AnalysisScreen::FORWARD_KEY),
            Span::new("forward", TextStyle::Dim),
        ]);
    }
    panel.line(spans);
}

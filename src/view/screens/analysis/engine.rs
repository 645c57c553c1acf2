//! What the panel says about the engine's search.

use super::panel::{Panel, plain};
use crate::app::screens::analysis::{AnalysisScreen, Focus};
use crate::coach::analysis::ROUNDS;
use crate::view::span::{Span, TextStyle};

/// Adds the search's progress, the best moves, and the line of the selected one.
pub fn add(screen: &AnalysisScreen, panel: &mut Panel) {
    let thinker = &screen.thinker;
    if screen.tree.position().state.status().is_over() {
        return panel.wrapped("The game is over here", TextStyle::Bad, 2);
    }
    panel.line(progress(screen, panel.is_narrow()));
    if let Some(pieces) = thinker.analysis.perfect_clear_in() {
        let name = if panel.is_narrow() {
            "Perfect"
        } else {
            "Perfect clear"
        };
        panel.wrapped(&format!("{name} in {pieces}"), TextStyle::Good, 1);
    }
    if thinker.analysis.moves.is_empty() && thinker.rounds_done > 0 {
        panel.wrapped("Every move loses", TextStyle::Bad, 1);
    }
    if panel.is_narrow() {
        add_line(screen, panel);
        add_moves(screen, panel);
    } else {
        add_moves(screen, panel);
        panel.gap();
        add_line(screen, panel);
    }
}

fn progress(screen: &AnalysisScreen, is_narrow: bool) -> Vec<Span> {
    let rounds = ROUNDS.len();
    let done = screen.thinker.rounds_done;
    let mut spans = vec![if screen.thinker.is_thinking() {
        Span::new(format!("Thinking {}/{rounds}", done + 1), TextStyle::Accent)
    } else {
        Span::new(format!("Stopped {done}/{rounds}"), TextStyle::Accent)
    }];
    if done > 0 && !is_narrow {
        let boards: u64 = ROUNDS[..done].iter().sum();
        let count = match boards {
            ..1_000_000 => format!("{} thousand", boards / 1_000),
            _ => format!("{} million", boards / 1_000_000),
        };
        spans.push(Span::new(format!("  {count} boards"), TextStyle::Dim));
    }
    spans
}

/// A panel that is short of room lists the moves round the selected one.
fn add_moves(screen: &AnalysisScreen, panel: &mut Panel) {
    let thinker = &screen.thinker;
    let hidden = (thinker.selected + 1).saturating_sub(panel.lines_left());
    for (index, line) in thinker.analysis.moves.iter().enumerate().skip(hidden) {
        let is_selected = index == thinker.selected;
        let marker = if is_selected { '›' } else { ' ' };
        let letter = line.steps[0].placement.piece.kind().letter();
        let mut text = format!("{marker}{} {letter} {:+5.1}", index + 1, line.worth);
        if !panel.is_narrow() {
            text = format!("{text}  {}", line.summary);
        }
        let style = if is_selected {
            TextStyle::Bold
        } else {
            TextStyle::Plain
        };
        panel.line(vec![Span::new(text, style)]);
    }
}

/// The pieces of the selected line, with the one that is outlined on the board marked.
fn add_line(screen: &AnalysisScreen, panel: &mut Panel) {
    let Some(line) = screen.thinker.line() else {
        return;
    };
    let step = match screen.focus {
        Focus::Line(step) => Some(step),
        _ => None,
    };
    let mut spans = vec![Span::new("Line ", TextStyle::Dim)];
    for (index, played) in line.steps.iter().enumerate() {
        let style = match step {
            Some(step) if index == step => TextStyle::Selected,
            Some(step) if index < step => TextStyle::Dim,
            _ => TextStyle::Bold,
        };
        spans.push(Span::new(played.placement.piece.kind().letter(), style));
        if !panel.is_narrow() {
            spans.push(plain(" "));
        }
    }
    panel.line(spans);
    if let Some(step) = step {
        let text = match line.steps.get(step) {
            Some(next) => {
                let place = format!("Piece {}/{}", step + 1, line.steps.len());
                match next.clear.name() {
                    Some(clear) => format!("{place}: {clear}"),
                    None => place,
                }
            }
            None => "End of the line".to_owned(),
        };
        panel.line(vec![plain(text)]);
    }
    if panel.is_narrow() {
        panel.wrapped(&line.summary, TextStyle::Plain, 2);
    }
}

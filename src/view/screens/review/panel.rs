//! The review's text: the game's figures, its key moments, and the verdict on the move on show.

use super::chart::{self, grade_style};
use crate::app::glossary::Tip;
use crate::app::input::Action;
use crate::app::screens::ReviewScreen;
use crate::coach::Judgement;
use crate::formats::text::capitalised;
use crate::sorting::SortOn;
use crate::view::painter::Painter;
use crate::view::screens::shared::finesse::finesse_texts;
use crate::view::screens::side_by_side::{Arrangement, Layout};
use crate::view::span::{Span, TextStyle, total_width};
use crate::view::text::{truncate, wrap};

/// The parts of the panel, most important first. When there is no room, the last ones are dropped.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    /// The verdict is always shown whole.
    Verdict,
    Departure,
    Moments,
    Note,
    Figures,
    Opener,
    Tip,
    Step,
    Game,
    Chart,
    Speed,
    Gap,
}

/// A line of text.
type SpanLine = Vec<Span>;

/// Draws as many parts as fit, and returns the line below them.
pub fn draw(screen: &ReviewScreen, layout: Layout, painter: &mut Painter) -> i32 {
    let area = layout.panel;
    let mut parts = parts(screen, layout, painter);
    let mut by_need: Vec<_> = parts.iter_mut().collect();
    by_need.sort_on(|(part, _)| *part);
    let mut room = area.height;
    for (part, lines) in by_need {
        if *part != Part::Verdict && lines.len() as i32 > room {
            lines.clear();
        }
        room -= lines.len() as i32;
    }
    // Even a tip that found no room must not be drawn over the boards.
    painter.has_drawn_tips = true;

    let mut y = area.y;
    for (part, lines) in parts {
        if part == Part::Chart && !lines.is_empty() {
            chart::draw(screen, area.with_lines(y, lines.len() as i32), painter);
        }
        for line in lines {
            painter.spans(area.x, y, &line);
            y += 1;
        }
    }
    y
}

/// Every part with its lines, from the top down. The chart's lines are blank.
fn parts(screen: &ReviewScreen, layout: Layout, painter: &Painter) -> Vec<(Part, Vec<SpanLine>)> {
    let width = layout.panel.width;
    let prose = |text: Option<String>, style| match text {
        Some(text) => wrapped(&text, style, width),
        None => Vec::new(),
    };
    let blank = |count| vec![SpanLine::new(); count];
    let is_faultless = screen.job.is_done() && screen.review().key_moments().is_empty();
    let moments = match layout.arrangement {
        _ if screen.gallery.is_some() => prose(gallery(screen), TextStyle::Accent),
        _ if is_faultless => wrapped("The coach found no bad habits", TextStyle::Good, width),
        Arrangement::PanelBeside => moment_list(screen, width),
        Arrangement::PanelAbove => moment_line(screen, width),
    };
    let game = screen.job.game.name();
    let tip = painter.context.tip().map(Tip::line);
    vec![
        (Part::Game, prose(game, TextStyle::Bold)),
        (Part::Figures, vec![figures(screen)]),
        (Part::Speed, vec![speed(screen)]),
        (
            Part::Opener,
            prose(opener(screen, painter), TextStyle::Plain),
        ),
        (
            Part::Chart,
            blank(chart::LINES_OF_TEXT + layout.scale as usize),
        ),
        (Part::Moments, moments),
        (Part::Gap, blank(1)),
        (Part::Verdict, verdict(screen, layout)),
        (
            Part::Departure,
            prose(hold_key(screen, painter), TextStyle::Accent),
        ),
        (Part::Departure, prose(departure(screen), TextStyle::Accent)),
        (Part::Step, prose(step(screen), TextStyle::Dim)),
        (Part::Gap, blank(1)),
        (Part::Note, prose(screen.note.clone(), TextStyle::Warning)),
        (Part::Tip, prose(tip, TextStyle::Dim)),
    ]
}

fn wrapped(text: &str, style: TextStyle, width: i32) -> Vec<SpanLine> {
    let lines = wrap(text, width).into_iter();
    lines.map(|line| vec![Span::new(line, style)]).collect()
}

/// The figures for the whole game, or until they are known, how far the review has got.
fn figures(screen: &ReviewScreen) -> SpanLine {
    let review = screen.review();
    if !screen.job.is_done() {
        let pieces = screen.history().pieces();
        let text = format!("Reviewing piece {} of {pieces}", review.reviewed_pieces());
        return vec![Span::new(text, TextStyle::Accent)];
    }
    let (finesse, _) = finesse_texts(review.finesse());
    vec![
        Span::new("accuracy ", TextStyle::Dim),
        Span::new(format!("{:.0}%", review.accuracy()), TextStyle::Bold),
        Span::new("  finesse ", TextStyle::Dim),
        Span::new(finesse, TextStyle::Bold),
    ]
}

fn speed(screen: &ReviewScreen) -> SpanLine {
    let speed = screen.history().figures().totals.pieces_per_second();
    let (_, keys) = finesse_texts(screen.review().finesse());
    vec![
        Span::new("pieces/s ", TextStyle::Dim),
        Span::new(format!("{speed:.2}"), TextStyle::Bold),
        Span::new("  keys/piece ", TextStyle::Dim),
        Span::new(keys, TextStyle::Bold),
    ]
}

fn opener(screen: &ReviewScreen, painter: &Painter) -> Option<String> {
    let opening = screen.opening?;
    let mut text = format!("Opener: {}", opening.name);
    if opening.is_mirrored {
        text.push_str(", mirrored");
    }
    if let Some(departure) = opening.departure {
        let key = painter.key_label(ReviewScreen::OPENER_KEY);
        text += &format!(", until piece {} ({key})", departure.piece + 1);
    }
    Some(text)
}

/// Says so if the move on show is the one that leaves the opener.
fn departure(screen: &ReviewScreen) -> Option<String> {
    let name = screen.opening?.name;
    let departure = screen
        .departure()
        .filter(|departure| departure.piece == screen.cursor)?;
    Some(match departure.book_move {
        Some(_) => format!("This move leaves the {name}."),
        None => format!("The pieces did not let you finish the {name}."),
    })
}

fn gallery(screen: &ReviewScreen) -> Option<String> {
    let gallery = screen.gallery.as_ref()?;
    let (habit, cases) = (capitalised(gallery.habit), gallery.cases.len());
    Some(format!("{habit}: case {} of {cases}", gallery.index + 1))
}

/// Names the key for a player who is told to hold, and has not done so yet.
fn hold_key(screen: &ReviewScreen, painter: &Painter) -> Option<String> {
    let (own, advised) = (screen.boards.own.first()?, screen.boards.advised.first()?);
    screen.selected()?.judgement.finding()?;
    let key = painter.context.usable_bindings().label(Action::Hold);
    (advised.holds() && own.after.held().is_none())
        .then(|| format!("In a game, press {key} to hold."))
}

/// Each key moment's piece, from 0, and its judgement.
fn key_moments(screen: &ReviewScreen) -> impl Iterator<Item = (usize, &Judgement)> {
    let review = screen.review();
    let pieces = review.key_moments().into_iter();
    pieces.filter_map(|piece| Some((piece, &review.get(piece)?.judgement)))
}

fn marker(screen: &ReviewScreen, piece: usize) -> Span {
    let symbol = if piece == screen.cursor { "›" } else { " " };
    Span::new(symbol, TextStyle::Accent)
}

fn moment_list(screen: &ReviewScreen, width: i32) -> Vec<SpanLine> {
    let mut lines = Vec::new();
    for (place, (piece, judgement)) in (1..).zip(key_moments(screen)) {
        let mut line = vec![
            marker(screen, piece),
            Span::new(format!("{place} "), TextStyle::Bold),
        ];
        let number = Span::new(format!("  piece {}", piece + 1), TextStyle::Dim);
        let habit = judgement.habit().map(capitalised).unwrap_or_default();
        let habit = truncate(&habit, width - total_width(&line));
        line.push(Span::new(habit, grade_style(judgement.grade())));
        if total_width(&line) + number.width() <= width {
            line.push(number);
        }
        lines.push(line);
    }
    if !lines.is_empty() {
        lines.insert(0, vec![Span::new("KEY MOMENTS", TextStyle::Dim)]);
    }
    lines
}

/// The key moments on one line, if there are any and they fit.
fn moment_line(screen: &ReviewScreen, width: i32) -> Vec<SpanLine> {
    let mut line = vec![Span::new("Key moments:", TextStyle::Dim)];
    for (piece, judgement) in key_moments(screen) {
        let number = format!("{} ", piece + 1);
        line.push(marker(screen, piece));
        line.push(Span::new(number, grade_style(judgement.grade())));
    }
    let is_shown = line.len() > 1 && total_width(&line) <= width;
    Vec::from_iter(is_shown.then_some(line))
}

/// The number of the piece on show, its grade, and the reason for that grade.
fn verdict(screen: &ReviewScreen, layout: Layout) -> Vec<SpanLine> {
    let width = layout.panel.width;
    let piece = format!("{}/{}", screen.cursor + 1, screen.history().pieces());
    let Some(reviewed) = screen.selected() else {
        return wrapped(&format!("Piece {piece} …"), TextStyle::Dim, width);
    };
    let (grade, reason) = (reviewed.judgement.grade(), &screen.advice);
    let style = grade_style(grade);
    match layout.arrangement {
        Arrangement::PanelAbove => wrapped(&format!("{piece} {grade}: {reason}"), style, width),
        Arrangement::PanelBeside => {
            let mut lines = wrapped(&format!("Piece {piece}: {grade}"), style, width);
            lines.extend(wrapped(reason, TextStyle::Plain, width));
            lines
        }
    }
}

/// Says which step of the lines is on show.
fn step(screen: &ReviewScreen) -> Option<String> {
    let boards = &screen.boards;
    let steps = boards.steps();
    let mut text = match boards.step {
        0 if steps == 1 => return None,
        _ if boards.is_at_end() => "This is how both lines end".to_owned(),
        0 => format!("Step 1 of {steps}: this move"),
        1 => format!("Step 2 of {steps}: the next piece"),
        step => format!("Step {} of {steps}: {step} pieces later", step + 1),
    };
    if !boards.was_played && boards.step > 0 {
        text.push_str(". The coach plays on from both moves.");
    }
    Some(text)
}

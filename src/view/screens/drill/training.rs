//! The page before and after a day's training: the focus, how today went, and what has changed.

use crate::formats::text::{capitalised, counted};
use crate::formats::training::Tally;
use crate::records::Listing;
use crate::records::practice::{Change, Form, Subject};
use crate::view::painter::Painter;
use crate::view::span::{Span, TextStyle, wrap_spans};

const WIDTH: i32 = 68;

pub fn draw(form: &Form, painter: &mut Painter) {
    let width = WIDTH.min(painter.window().width);
    let sections = [today(painter), focus(form), changes(form)];
    let sections = sections.map(|section| wrap_spans(&section, width));
    let mut lines = sections.join(&Span::new("", TextStyle::Plain));
    if lines.len() as i32 > painter.body().height {
        lines.retain(|line| !line.text.is_empty());
    }
    let area = painter.centred_area(width, lines.len() as i32);
    for (y, line) in (area.y..area.bottom()).zip(lines) {
        painter.text(area.x, y, &line.text, line.style);
    }
    painter.footer();
}

fn heading(text: &str) -> Span {
    Span::new(text, TextStyle::Accent)
}

fn plain(text: impl Into<String>) -> Span {
    Span::new(text, TextStyle::Plain)
}

fn today(painter: &Painter) -> Vec<Span> {
    let (training, today) = (&painter.context.profile.training, painter.context.today());
    let due = |days| training.due(today, days).count() as u64;
    let done = training.percent_done(today);
    let mut lines = match done {
        0 => vec![
            heading("TODAY'S TRAINING"),
            plain("This takes about ten minutes. You can stop at any time."),
        ],
        100 => vec![heading("DONE FOR TODAY")],
        _ => vec![heading(&format!("TODAY'S TRAINING: {done}% DONE"))],
    };
    let mut tallies = training.tallies(today).to_vec();
    tallies.sort_by_key(|tally| {
        100 * u64::from(tally.tried.saturating_sub(tally.right)) / u64::from(tally.tried.max(1))
    });
    for Tally {
        drill,
        tried,
        right,
    } in tallies
    {
        let went_well = right >= tried.div_ceil(2);
        let style = if went_well {
            TextStyle::Good
        } else {
            TextStyle::Plain
        };
        let text = format!(
            "{}: {right} of {tried} right on the first try",
            capitalised(drill)
        );
        lines.push(Span::new(text, style));
    }
    let (when, count) = if done < 100 {
        ("today", due(0))
    } else {
        ("tomorrow", due(1))
    };
    if count > 0 {
        lines.push(plain(format!(
            "You get another go {when} at {} that you missed.",
            counted(count, "exercise")
        )));
    }
    lines
}

fn focus(form: &Form) -> Vec<Span> {
    let mut lines = vec![heading("YOUR FOCUS")];
    if form.summary.focus().is_some() {
        lines.extend(form.summary.advice().map(plain));
        lines.extend(form.summary.speed.map(|speed| plain(speed.to_string())));
        let source = |games| Span::new(format!("This is from {games}."), TextStyle::Dim);
        lines.extend(form.games.as_ref().map(source));
    } else {
        lines.push(plain(
            "You will practise the basics for now. Once you have played a few games, the coach \
             will find the habit that costs you the most.",
        ));
    }
    lines.extend(
        form.fault
            .as_ref()
            .map(|fault| Span::new(fault, TextStyle::Warning)),
    );
    if form.needs_own_name {
        lines.push(Span::new(Listing::NEEDS_OWN_NAME, TextStyle::Warning));
    }
    lines
}

fn changes(form: &Form) -> Vec<Span> {
    let Some(focus) = form.summary.focus() else {
        return Vec::new();
    };
    let mut lines = vec![heading("YOUR REAL GAMES SINCE TRAINING BEGAN")];
    if form
        .changes
        .iter()
        .all(|change| change.subject != Subject::Habit(focus.habit))
    {
        lines.push(plain(
            "Play a few more games to see whether this habit is fading.",
        ));
    }
    for Change {
        text, is_better, ..
    } in &form.changes
    {
        let style = match is_better {
            Some(true) => TextStyle::Good,
            Some(false) => TextStyle::Warning,
            None => TextStyle::Plain,
        };
        lines.push(Span::new(text, style));
    }
    lines
}

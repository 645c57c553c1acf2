//! A live drill: the page before it, the target beside the board, and the result.

use std::cmp::Ordering;

use super::exercise::{self, Briefing};
use crate::app::attempt::Attempt;
use crate::app::screens::{LiveDrillScreen, RunResult};
use crate::coach::live::{Challenge, Condition};
use crate::formats::text::counted;
use crate::game::Millis;
use crate::view::layout::Stat;
use crate::view::painter::Painter;
use crate::view::span::{Span, TextStyle, wrap_spans};

const WIDTH: i32 = 60;

pub fn draw(screen: &LiveDrillScreen, painter: &mut Painter) {
    let (Some(challenge), Some(attempt)) = (&screen.challenge, &screen.attempt) else {
        return draw_introduction(screen, painter);
    };
    let status = match screen.result {
        Some(result) => result_lines(challenge, result, screen.best),
        None => standing(challenge, attempt, screen.best, painter.context.now),
    };
    let mut stats = vec![Stat::new("TARGET", challenge.target())];
    stats.extend((challenge.condition()).map(|condition| condition_stat(condition, attempt)));
    let briefing = Briefing {
        title: screen.drill.title().into(),
        subtitle: vec![Span::new(level(challenge.level), TextStyle::Dim)],
        status: Some(status),
        stats,
        progress: Some((
            challenge.score(&attempt.steps).into(),
            challenge.target().into(),
        )),
        ..Briefing::default()
    };
    exercise::draw(attempt, briefing, painter);
}

fn level(level: u32) -> String {
    format!("Level {}", level + 1)
}

fn draw_introduction(screen: &LiveDrillScreen, painter: &mut Painter) {
    let gap = || Span::new("", TextStyle::Plain);
    let mut spans = vec![
        Span::new(screen.drill.title().to_uppercase(), TextStyle::Accent),
        Span::new(format!("{}.", screen.drill.description()), TextStyle::Plain),
        gap(),
    ];
    match &screen.challenge {
        None => spans.push(Span::new("Looking at your games…", TextStyle::Dim)),
        Some(challenge) => {
            spans.extend([Span::new(challenge.task(), TextStyle::Bold), gap()]);
            let notes = notes(challenge, screen.best).into_iter();
            spans.extend(notes.map(|note| Span::new(note, TextStyle::Plain)));
        }
    }
    let mut lines = wrap_spans(&spans, WIDTH.min(painter.window().width));
    if lines.len() as i32 > painter.body().height {
        lines.retain(|line| !line.text.is_empty());
    }
    painter.centred_lines(painter.centred_area(WIDTH, lines.len() as i32), &lines);
    painter.footer();
}

fn notes(challenge: &Challenge, best: u32) -> Vec<String> {
    let mut notes = Vec::new();
    if let Some(pace) = challenge.target_pace() {
        let usual = challenge.baseline.pace;
        notes.push(format!(
            "That is {pace:.2} pieces per second, up from {usual:.2}."
        ));
    }
    if challenge.drill.is_for_league() {
        let rows = counted(challenge.garbage_per_minute().round() as u64, "row");
        notes.push(format!("About {rows} of garbage will come each minute."));
    }
    notes.push(match best {
        0 => format!("{}. You have no best score yet.", level(challenge.level)),
        _ => format!("{}. Your best score is {best}.", level(challenge.level)),
    });
    notes
}

fn condition_stat(condition: Condition, attempt: &Attempt) -> Stat {
    let holes = || Challenge::holes(&attempt.steps);
    match condition {
        Condition::FreeHoles(0) => Stat::new("HOLES", holes()),
        Condition::FreeHoles(free) => Stat::new("HOLES", format!("{}/{free}", holes())),
        Condition::AttackPerPiece(least) => {
            let own = attempt.session.history().figures().attack_per_piece();
            Stat::new("APP", format!("{own:.2}/{least:.2}"))
        }
    }
}

fn standing(challenge: &Challenge, attempt: &Attempt, best: u32, now: Millis) -> Vec<Span> {
    let (score, target) = (challenge.score(&attempt.steps), challenge.target());
    let style = if score >= target {
        TextStyle::Good
    } else {
        TextStyle::Plain
    };
    let mut lines = vec![Span::new(format!("Score {score}, target {target}"), style)];
    if best > 0 {
        lines.push(Span::new(format!("Best {best}"), TextStyle::Dim));
    }
    if let Some(pace) = challenge.target_pace() {
        let due = (pace * attempt.time(now) as f64 / 1000.0) as u64;
        lines.push(match due.saturating_sub(attempt.steps.len() as u64) {
            0 => Span::new("You are on pace", TextStyle::Good),
            behind => Span::new(
                format!("{} behind", counted(behind, "piece")),
                TextStyle::Warning,
            ),
        });
    }
    lines
}

fn result_lines(challenge: &Challenge, result: RunResult, best: u32) -> Vec<Span> {
    let (score, target) = (result.score, challenge.target());
    let mut lines = vec![if result.has_passed {
        Span::new(
            format!("You scored {score}, and reached the target of {target}!"),
            TextStyle::Good,
        )
    } else if result.has_survived {
        Span::new(
            format!("You scored {score}. The target was {target}."),
            TextStyle::Warning,
        )
    } else {
        Span::new(
            format!("You topped out with a score of {score}."),
            TextStyle::Warning,
        )
    }];
    if result.has_survived && best == 0 && score > 0 {
        lines.push(Span::new("Can you beat that next time?", TextStyle::Plain));
    } else if result.is_new_best {
        lines.push(Span::new("That is your new best!", TextStyle::Good));
    } else if best > 0 {
        lines.push(Span::new(format!("Your best is {best}."), TextStyle::Plain));
    }
    let next = result.next_level + 1;
    lines.extend(
        match result.next_level.cmp(&challenge.level) {
            Ordering::Greater => Some(format!("You move up to level {next}.")),
            Ordering::Less => Some(format!("Next time it is easier, at level {next}.")),
            Ordering::Equal => None,
        }
        .map(|text| Span::new(text, TextStyle::Plain)),
    );
    lines
}

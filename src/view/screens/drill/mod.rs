//! The drill screen: an exercise, its goal, and whether the player solved it.

mod failure;
mod openers;

use super::exercise::{self, Briefing};
use crate::app::screens::{CurrentExercise, Drill, DrillState, Praise};
use crate::coach::drill::Kind;
use crate::formats::progress::Track;
use crate::formats::text::capitalised;
use crate::formats::time::seconds;
use crate::names::Named;
use crate::view::layout::Stat;
use crate::view::painter::Painter;
use crate::view::span::{Span, TextStyle};

pub fn draw(drill: &Drill, painter: &mut Painter) {
    if let Some(current) = &drill.last_solved {
        return draw_exercise(drill, current, painter);
    }
    let message = match &drill.state {
        DrillState::Ready(current) => return draw_exercise(drill, current, painter),
        DrillState::Choosing { openers, cursor } => {
            return openers::draw_list(openers, *cursor, painter);
        }
        DrillState::Solved
        | DrillState::Setting(_)
        | DrillState::Recalling(..)
        | DrillState::Dealing(_) => "Finding an exercise…",
        DrillState::NoBlunders => {
            "You have no blunders to fix right now.\nPlay a game, then come back."
        }
    };
    let top = painter.centred_area(1, 2).y;
    if let Some(praise) = praise(drill) {
        painter.paragraph(top - 2, &praise.text, praise.style);
    }
    painter.paragraph(top, message, TextStyle::Plain);
    painter.footer();
}

fn praise(drill: &Drill) -> Option<Span> {
    let text = match drill.praise()? {
        Praise::Solved(time) => format!("RIGHT! That took {}.", seconds(time)),
        Praise::Copied => "That's how it's done.".into(),
    };
    Some(Span::new(text, TextStyle::Good))
}

fn draw_exercise(drill: &Drill, current: &CurrentExercise, painter: &mut Painter) {
    if let Some((boards, reason)) = &current.comparison {
        return failure::draw(current, boards, reason.as_deref(), painter);
    }
    let kind = match current.card.as_ref().map_or(drill.kind, |card| card.drill) {
        // Release 1.2 scheduled exercises for pace, which come back as stacking.
        Kind::Pace => Kind::Stacking,
        kind => kind,
    };
    let about = current.habit.map_or(kind.description(), |habit| habit.tip);
    let about = capitalised(about.trim_end_matches('.')) + ".";
    let mut lines = vec![Span::new(about, TextStyle::Plain)];
    lines.extend(failure::origin(current));
    if current.is_due {
        lines.push(Span::new("You missed this before.", TextStyle::Dim));
    }
    // The last exercise is praised while this one is already in play.
    let is_quiet = current.attempt.outcome.is_none() && !current.attempt.wants_move();
    let briefing = Briefing {
        title: current
            .habit
            .map_or(kind.name(), |habit| habit.title)
            .into(),
        lines,
        status: praise(drill).filter(|_| is_quiet).map(|span| vec![span]),
        stats: stats(drill, current, painter),
        ..Briefing::default()
    };
    exercise::draw(&current.attempt, briefing, painter);
}

fn stats(drill: &Drill, current: &CurrentExercise, painter: &Painter) -> Vec<Stat> {
    let context = painter.context;
    if let Some(name) = current.opener() {
        let record = context.profile.progress(Track::Opener(name));
        let built = Stat::new("BUILT", format!("{}/{}", record.passed, record.tries));
        let rate = (record.percent()).map(|percent| Stat::new("RATE", format!("{percent}%")));
        return [built].into_iter().chain(rate).collect();
    }
    // Only whole minutes are shown, since this is no clock to race against.
    let place = match drill.time_left(context.now) {
        Some(0) => Stat::new("TO GO", "last one"),
        Some(left) => Stat::new("TO GO", format!("{} min", left.div_ceil(60_000))),
        None => Stat::new("EXERCISE", drill.number + 1),
    };
    vec![place, Stat::new("SOLVED", drill.solved)]
}

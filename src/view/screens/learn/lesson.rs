//! A lesson: its stages beside the board, and the card with its stars at the end.

use crate::app::attempt::Attempt;
use crate::app::card_animation::CardAnimation;
use crate::app::input::{Action, Code};
use crate::app::screens::{LessonScreen, LessonState};
use crate::coach::course::{Lesson, MAX_STARS, Stage};
use crate::engine::Press;
use crate::names::Named;
use crate::view::painter::Painter;
use crate::view::screens::exercise::{self, Briefing, Role};
use crate::view::screens::shared::card::{Card, Figure, star_marks};
use crate::view::screens::shared::keys::{explain_press, explain_technique};
use crate::view::span::{Span, TextStyle};

pub fn draw(screen: &LessonScreen, painter: &mut Painter) {
    let enter = painter.key_label(Code::Enter);
    let prompt = |purpose| Span::new(format!("Press {enter} {purpose}."), TextStyle::Accent);
    let (attempt, status) = match &screen.state {
        LessonState::Finished(animation) => return draw_card(screen, *animation, painter),
        LessonState::Watching(demo) => {
            let caption = caption(demo.last_press, &demo.attempt, painter);
            (&demo.attempt, vec![caption, prompt("to try it")])
        }
        LessonState::Briefing(attempt) => (&**attempt, vec![prompt("to start")]),
        LessonState::Trying(attempt) => {
            let mut status = exercise::status(attempt, painter);
            if let Some(technique) = screen.missed_technique {
                let advice = explain_technique(technique, painter);
                status.push(Span::new(advice, TextStyle::Accent));
            } else if attempt.outcome.is_some() && attempt.miss().is_none() {
                status.push(Span::new(star_marks(screen.stars), TextStyle::Warning));
                status.push(prompt(match screen.stage {
                    Stage::Watch | Stage::Copy => "to try it without the outline",
                    Stage::Solve => "to use it in a real game",
                    Stage::Play => "to finish",
                }));
            }
            (&**attempt, status)
        }
    };
    let lesson = screen.lesson;
    let text = match screen.stage {
        Stage::Play => lesson.advice,
        _ => lesson.idea,
    };
    let briefing = Briefing {
        title: format!("{}. {}", lesson.index() + 1, lesson.title),
        subtitle: stages(screen.stage),
        lines: vec![Span::new(text, TextStyle::Plain)],
        status: Some(status),
        role: match screen.state {
            LessonState::Watching(_) => Role::Watching,
            LessonState::Briefing(_) => Role::Reading,
            _ => Role::Playing,
        },
        shape: match (&screen.state, screen.stage) {
            (LessonState::Trying(_), Stage::Solve | Stage::Play) => &[],
            _ => &screen.shape,
        },
        ..Briefing::default()
    };
    exercise::draw(attempt, briefing, painter);
}

/// Says what the key that has just lit up does.
fn caption(press: Option<Press>, attempt: &Attempt, painter: &Painter) -> Span {
    match press {
        _ if attempt.outcome.is_some() => Span::new("That's how it's done!", TextStyle::Good),
        Some(press) => Span::new(explain_press(press, painter), TextStyle::Good),
        None => Span::new("Watch the keys light up.", TextStyle::Good),
    }
}

/// The names of the stages, with the current one picked out.
fn stages(current: Stage) -> Vec<Span> {
    let mut spans = Vec::new();
    for &stage in Stage::ALL {
        let style = if stage == current {
            TextStyle::Accent
        } else {
            TextStyle::Dim
        };
        spans.push(Span::new(stage.name(), style));
        spans.extend(stage.next().map(|_| Span::new(" › ", TextStyle::Dim)));
    }
    spans
}

fn draw_card(screen: &LessonScreen, animation: CardAnimation, painter: &mut Painter) {
    painter.footer();
    let lesson = screen.lesson;
    let headline = match screen.stars {
        0 => Span::new("NOT YET", TextStyle::Bold),
        MAX_STARS => Span::new("PERFECT!", TextStyle::Good),
        _ => Span::new("PASSED!", TextStyle::Good),
    };
    let figure = Figure::Stars(screen.stars);
    let mut card = Card::new(lesson.title, headline, figure, animation);
    let profile = &painter.context.profile;
    let (won, all) = Lesson::total_stars(profile);
    let passed = Lesson::ALL.iter().filter(|one| one.stars(profile) > 0);
    card.stats = vec![
        (
            "LESSONS",
            format!("{}/{}", passed.count(), Lesson::ALL.len()),
        ),
        ("STARS", format!("{won}/{all}")),
    ];
    let again = painter.key_label(Action::Restart);
    let verdict = match screen.stars {
        MAX_STARS if won == all => "You have every star in the course. Well played!".to_owned(),
        MAX_STARS => "You used it in a real game. It's yours now!".to_owned(),
        0 => format!("Pass any part to win a star. Press {again} to start again."),
        _ => format!("Win the real game for all three stars. Press {again} to play it."),
    };
    card.lines = vec![Span::new(verdict, TextStyle::Plain)];
    card.tip = screen.is_in_course.then(|| match lesson.next() {
        Some(next) => format!("Next: {}", next.title),
        None => "Next: play a game, then Practice › Train".into(),
    });
    painter.card(painter.body(), &card);
}

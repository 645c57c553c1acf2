//! Today's training: the habit to work on, the steps with their results, and what has changed.

use crate::app::Context;
use crate::app::screens::TrainingScreen;
use crate::coach::drill::Kind;
use crate::formats::text::{capitalised, counted};
use crate::formats::time::minutes;
use crate::records::Listing;
use crate::records::practice::{Assessment, SkillChange, TrainedSkill};
use crate::records::session::Activity;
use crate::view::list::{ListRow, ListState};
use crate::view::painter::Painter;
use crate::view::span::{Span, TextStyle, wrap_spans};

const WIDTH: i32 = 72;
/// In a low window the text gives way, until the list has this many lines.
const MIN_LIST_HEIGHT: i32 = 4;

pub fn draw(screen: &TrainingScreen, painter: &mut Painter) {
    if screen.activities.is_empty() {
        let text = match screen.percent_reviewed {
            None => "The coach is looking at your games…".into(),
            Some(percent) => format!(
                "The coach is reviewing your games: {percent}%\n\
                 Each game only has to be reviewed once."
            ),
        };
        painter.paragraph(painter.body().middle_line(), &text, TextStyle::Plain);
        return painter.footer();
    }
    let context = painter.context;
    let (width, room) = (WIDTH.min(painter.window().width), painter.body().height);
    let is_done = screen.is_done(context);
    let above = wrap_spans(&introduction(screen, is_done, context), width);
    let mut below = if is_done {
        real_games(&screen.assessment)
    } else {
        vec![Span::new(description(screen, context), TextStyle::Good)]
    };
    below.extend(notes(&screen.assessment));
    let below = wrap_spans(&below, width);

    let rows = screen.activities.len() as i32;
    // The text below gets at least four lines, so that the list stays still as the cursor moves.
    let below_height = (below.len() as i32).max(4).min(room - 1 - MIN_LIST_HEIGHT);
    let list_height = rows.min(room - 1 - below_height);
    let above_height = (above.len() as i32).min(room - below_height - list_height);
    let height = above_height + list_height + below_height;
    let gap = i32::from(height + 2 <= room);
    let area = painter.centred_area(width, height + 2 * gap);
    let list = area.with_lines(area.y + above_height + gap, list_height);
    painter.lines(area.with_lines(area.y, above_height), &above);
    painter.lines(area.starting_at_line(list.bottom() + gap), &below);
    let state = ListState {
        length: screen.activities.len(),
        cursor: screen.cursor,
    };
    painter.list(list, state, |index| row(screen, index, context));
    painter.footer();
}

fn plain(text: impl Into<String>) -> Span {
    Span::new(text, TextStyle::Plain)
}

fn introduction(screen: &TrainingScreen, is_done: bool, context: &Context) -> Vec<Span> {
    let training = &context.profile.training;
    if is_done {
        let tomorrow = match training.due(context.today(), 1).count() as u64 {
            0 => "Come back tomorrow for a new session.".into(),
            due => format!(
                "Tomorrow you get another go at {} that you missed.",
                counted(due, "exercise")
            ),
        };
        return vec![
            Span::new("DONE FOR TODAY", TextStyle::Accent),
            plain(tomorrow),
        ];
    }
    let title = match training.percent_done(screen.day) {
        0 => "TODAY'S TRAINING: ABOUT TEN MINUTES".into(),
        done => format!("TODAY'S TRAINING: {done}% DONE"),
    };
    let focus = screen.assessment.summary.advice().unwrap_or_else(|| {
        "The coach has found no bad habit yet, so you will practise the basics.".into()
    });
    vec![Span::new(title, TextStyle::Accent), plain(focus)]
}

fn row(screen: &TrainingScreen, index: usize, context: &Context) -> ListRow {
    let activity = &screen.activities[index];
    let label = match activity {
        Activity::WarmUp(Kind::Finesse) => "Warm-up: fewer keys".into(),
        Activity::WarmUp(Kind::Clears) => "Warm-up: perfect clears".into(),
        Activity::WarmUp(kind) => format!("Warm-up: {kind}"),
        Activity::Lesson(habit) => format!("Lesson: {}", habit.lesson.title),
        Activity::Exercises(_) => "Positions from your games".into(),
        Activity::Live(drill) => format!("Live drill: {}", drill.title()),
        Activity::Moments(_) => "Replay lost moments".into(),
        Activity::Spar => match screen.rounds_to_win() {
            1 => "One round against a bot".into(),
            wins => format!("First to {wins} against a bot"),
        },
    };
    let (mark, value) = match screen.result(index, context) {
        Some(result) => ('■', result.to_owned()),
        None => ('·', minutes(u64::from(activity.seconds()) * 1000)),
    };
    ListRow::new(format!("{mark} {label}"), value)
}

fn description(screen: &TrainingScreen, context: &Context) -> String {
    match &screen.activities[screen.cursor] {
        Activity::WarmUp(kind) => format!("{}.", kind.description()),
        Activity::Lesson(_) => "Take a short lesson on the habit that you are working on.".into(),
        Activity::Exercises(_) => {
            let start = "Find a better move where your habits cost you the most.";
            match context.profile.training.due(context.today(), 0).count() as u64 {
                0 => start.into(),
                due => format!(
                    "{start} You also get another go at {} that you missed.",
                    counted(due, "exercise")
                ),
            }
        }
        Activity::Live(drill) => format!("{}.", drill.description()),
        Activity::Moments(_) => {
            "Take over just before you lost, and try to survive this time.".into()
        }
        Activity::Spar => {
            let bot = match screen.partner() {
                Some(partner) => partner.name,
                None => format!("{} bot", screen.assessment.next_bot.name()),
            };
            format!("Try out what you have practised on the {bot}.")
        }
    }
}

/// How often the habit occurs in real games, before its training began and since.
fn real_games(assessment: &Assessment) -> Vec<Span> {
    let mut lines = vec![Span::new("IN YOUR REAL GAMES", TextStyle::Accent)];
    let Some(focus) = assessment.summary.focus() else {
        lines.push(plain(
            "Play a few more games, and the coach can tell you how often each habit occurs.",
        ));
        return lines;
    };
    let is_focus = |change: &SkillChange| change.skill == TrainedSkill::Habit(focus.habit);
    if !assessment.changes.iter().any(is_focus) {
        lines.push(plain(format!(
            "{}: {:.1} times in 100 pieces so far. Play a few more games, and you will see here \
             how that has changed.",
            capitalised(focus.habit),
            focus.rate
        )));
    }
    for change in &assessment.changes {
        let style = match change.is_better {
            Some(true) => TextStyle::Good,
            Some(false) => TextStyle::Warning,
            None => TextStyle::Plain,
        };
        lines.push(Span::new(&change.text, style));
    }
    lines
}

/// Says which games the training is based on, and why any others are left out.
fn notes(assessment: &Assessment) -> Vec<Span> {
    let source = |games| Span::new(format!("Training is based on {games}."), TextStyle::Dim);
    let warnings = [
        assessment.fault.as_deref(),
        assessment.needs_own_name.then_some(Listing::NEEDS_OWN_NAME),
    ];
    let warnings = warnings.into_iter().flatten();
    (assessment.games.iter().map(source))
        .chain(warnings.map(|warning| Span::new(warning, TextStyle::Warning)))
        .collect()
}

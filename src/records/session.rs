//! Plans a day's training: about ten minutes of different activities, around the top habit.

use super::LoadedGame;
use super::practice::Assessment;
use crate::coach::drill::{Kind, Topic};
use crate::coach::exercise::Measure;
use crate::coach::live::LiveDrill;
use crate::coach::summary::{SpeedAdvice, is_safe};
use crate::coach::{Habit, Moment};
use crate::formats::time::LocalDay;
use crate::game::{Hazard, Status};
use crate::timing::History;

/// The exercises take turns among this many habits: the top habit, and the costliest of the others.
const HABITS: usize = 3;
/// About this many lost moments fit in a day's time.
const MOMENTS_PER_DAY: usize = 5;
/// The fewest and the most pieces before the end at which a lost moment starts.
const MOMENT_PIECES: [usize; 2] = [10, 20];

/// One step of a day's training.
#[derive(Clone, Debug, PartialEq)]
pub enum Activity {
    WarmUp(Kind),
    /// The lesson for this habit.
    Lesson(Habit),
    /// The exercises that are due, and new ones on these topics in turn.
    Exercises(Vec<Topic>),
    Live(LiveDrill),
    /// The ends of the assessment's lost games, starting with the one at this index.
    Moments(usize),
    Spar,
}

impl Activity {
    /// The name of its kind, which the profile keeps.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::WarmUp(_) => "warm-up",
            Self::Lesson(_) => "lesson",
            Self::Exercises(_) => "exercises",
            Self::Live(_) => "live",
            Self::Moments(_) => "moment",
            Self::Spar => "spar",
        }
    }

    /// Whether it practises a skill of speed. `kind` is finesse or pace.
    pub fn trains(&self, kind: Kind) -> bool {
        match self {
            Self::WarmUp(own) => *own == kind,
            Self::Live(drill) => kind == Kind::Pace && drill.measure() == Measure::Pieces,
            _ => false,
        }
    }

    /// How long it lasts. Exercises and lost moments go on until this time, so a fast player gets
    /// more of them. For a lesson and for sparring it is an estimate.
    pub fn seconds(&self) -> u32 {
        match self {
            Self::WarmUp(_) => 75,
            Self::Exercises(_) => 170,
            Self::Live(drill) => drill.seconds(),
            Self::Lesson(_) => 90,
            Self::Moments(_) | Self::Spar => 150,
        }
    }
}

/// The activities for a day, in order. The same assessment and day always give the same ones.
pub fn plan(assessment: &Assessment, LocalDay(day): LocalDay, wants_lesson: bool) -> Vec<Activity> {
    let (day, is_league) = (day as usize, assessment.baseline.is_league);
    let top = assessment.top_habit();
    // The top habit need not be the costliest.
    let by_cost = assessment.summary.habits.iter().map(|count| count.habit);
    let mut habits = vec![top];
    habits.extend(by_cost.filter(|&habit| habit != top).take(HABITS - 1));

    let mut plan = vec![Activity::WarmUp(warm_up(top, is_league, day))];
    plan.extend(wants_lesson.then_some(Activity::Lesson(top)));
    // The top habit gets every other turn.
    let turns = match &habits[1..] {
        [] => vec![top],
        others => others.iter().flat_map(|&other| [top, other]).collect(),
    };
    let topics = turns.into_iter().map(|habit| topic(habit, is_league));
    plan.push(Activity::Exercises(topics.collect()));
    plan.extend(live_drills(assessment, &habits, day).map(Activity::Live));
    plan.push(last_step(assessment.lost_games.len(), is_league, day));
    plan
}

/// Chooses between lost moments and a bot, for a player who has `losses` games to replay.
fn last_step(losses: usize, is_league: bool, day: usize) -> Activity {
    let spars_every = if is_league { 2 } else { 3 };
    if losses < 2 || day.is_multiple_of(spars_every) {
        return Activity::Spar;
    }
    // This counts the days that are left for moments.
    let turn = day - day / spars_every;
    if losses >= 2 * MOMENTS_PER_DAY {
        Activity::Moments(MOMENTS_PER_DAY * turn % losses)
    } else if turn.is_multiple_of(2) {
        // There are too few games to fill two turns, so this one would repeat the last.
        Activity::Spar
    } else {
        Activity::Moments(turn / 2 % losses)
    }
}

/// Chooses a kind of warm-up that differs from day to day, and from the exercises that follow.
fn warm_up(top: Habit, is_league: bool, day: usize) -> Kind {
    let mut kinds = match is_league {
        true => vec![Kind::Finesse, Kind::Digging, Kind::Spins],
        false => vec![Kind::Clears, Kind::Digging, Kind::Stacking],
    };
    kinds.retain(|&kind| kind != topic(top, is_league).kind);
    kinds[day % kinds.len()]
}

/// A casual player whose games have no more cases is not given spikes or attacks to practise.
fn topic(habit: Habit, is_league: bool) -> Topic {
    let kind = match habit.drill {
        Kind::Defence if !is_league => Kind::Digging,
        Kind::Attack if !is_league => Kind::Stacking,
        kind => kind,
    };
    Topic {
        kind,
        habit: Some(habit),
    }
}

/// The drill for the top habit, which is the first of `habits`, and another that changes from day
/// to day.
fn live_drills(assessment: &Assessment, habits: &[Habit], day: usize) -> [LiveDrill; 2] {
    let is_league = assessment.baseline.is_league;
    let for_habit = |&habit| LiveDrill::for_habit(habit, is_league);
    let [speed, digging, scoring] = if is_league {
        [LiveDrill::Tempo, LiveDrill::Downstack, LiveDrill::TSpins]
    } else {
        [LiveDrill::Pace, LiveDrill::Rescue, LiveDrill::Quads]
    };
    let hesitates = matches!(
        assessment.summary.speed,
        Some(SpeedAdvice::Hesitation { .. })
    );
    let wanted = (habits.iter().map(for_habit)).chain(hesitates.then_some(speed));
    let mut drills = Vec::new();
    for drill in wanted.chain([speed, digging, scoring]) {
        if !drills.contains(&drill) && drills.len() <= HABITS {
            drills.push(drill);
        }
    }
    [drills[0], drills[1 + day % (drills.len() - 1)]]
}

/// Whether a game ended in a top out that could have been played better.
pub fn is_worth_replaying(game: &LoadedGame) -> bool {
    let (history, state) = (&game.history, game.history.state());
    state.status() == Status::Lost
        && !history.was_resigned()
        && state.rules().hazard != Hazard::FourWide
        && history.pieces() >= MOMENT_PIECES[1]
}

/// The piece, from 0, at which to take up a lost game: the last one at which the stack was safe,
/// as far as the limits allow.
pub fn lost_moment(history: &History) -> usize {
    let [shortest, longest] = MOMENT_PIECES;
    let first = history.pieces().saturating_sub(longest);
    let steps = Moment::steps(history, first, longest - shortest + 1);
    first
        + steps
            .iter()
            .rposition(|step| is_safe(&step.before))
            .unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::coach::summary::HabitCount;
    use crate::game::{GameState, Mode, Setup};
    use crate::names::Named;

    fn assessment(top: usize, is_league: bool, losses: usize) -> Assessment {
        let mut assessment = Assessment::default();
        assessment.baseline.is_league = is_league;
        let habits = Habit::ALL.iter().cycle().skip(top).take(top % 4);
        assessment
            .summary
            .habits
            .extend(habits.map(|&habit| HabitCount {
                habit,
                cases: Vec::new(),
                rate: 1.0,
                accuracy_lost: 1.0,
                stronger: None,
                trend: None,
            }));
        let setup = Setup::new(Mode::Marathon, 0);
        let history = History::new(GameState::new(&setup));
        assessment.lost_games = vec![LoadedGame::just_played(setup, history.into()); losses];
        assessment
    }

    /// Calls `check` with the plans of many players and days.
    fn for_every_plan(check: impl Fn(&Assessment, &[Activity])) {
        for top in 0..4 * Habit::ALL.len() + 3 {
            for (is_league, losses) in [(false, 0), (false, 5), (true, 1), (true, 5)] {
                let assessment = assessment(top + top / Habit::ALL.len(), is_league, losses);
                for day in 0..12 {
                    check(&assessment, &plan(&assessment, LocalDay(day), day < 6));
                }
            }
        }
    }

    #[test]
    fn a_session_takes_about_ten_minutes_and_no_kind_fills_more_than_a_third() {
        for_every_plan(|_, plan| {
            let total: u32 = plan.iter().map(Activity::seconds).sum();
            assert!((510..=690).contains(&total), "{total}: {plan:?}");
            for activity in plan {
                let alike = plan.iter().filter(|other| other.kind() == activity.kind());
                let seconds: u32 = alike.map(Activity::seconds).sum();
                assert!(3 * seconds <= total, "{activity:?} in {plan:?}");
            }
        });
    }

    #[test]
    fn the_top_habit_gets_its_live_drill_and_a_casual_player_gets_no_league_drill() {
        for_every_plan(|assessment, plan| {
            let is_league = assessment.baseline.is_league;
            let own_drill = LiveDrill::for_habit(assessment.top_habit(), is_league);
            assert!(plan.contains(&Activity::Live(own_drill)));
            let is_for_league = |activity: &Activity| match activity {
                Activity::Live(drill) => drill.is_for_league(),
                Activity::Exercises(topics) => {
                    (topics.iter()).any(|topic| matches!(topic.kind, Kind::Attack | Kind::Defence))
                }
                _ => false,
            };
            assert!(is_league || !plan.iter().any(is_for_league), "{plan:?}");
        });
    }

    #[test]
    fn a_focus_that_is_not_the_costliest_habit_leads_the_exercises_and_the_live_drills() {
        let mut assessment = assessment(3, true, 0);
        let habits = &mut assessment.summary.habits;
        habits[1].stronger = Some(0.5);
        let [costliest, focus, third] = [0, 1, 2].map(|index| habits[index].habit);
        let plan = plan(&assessment, LocalDay(0), false);
        let topics = [focus, costliest, focus, third].map(Topic::from);
        assert_eq!(plan[1], Activity::Exercises(topics.into()));
        assert_eq!(plan[2], Activity::Live(LiveDrill::for_habit(focus, true)));
    }

    #[test]
    fn a_few_lost_games_come_back_only_every_few_days_and_in_a_new_order() {
        for (is_league, expected) in [
            (false, [(1, 0), (4, 1), (7, 2)]),
            (true, [(1, 0), (5, 1), (9, 2)]),
        ] {
            let moments = (0..10).filter_map(|day| match last_step(5, is_league, day) {
                Activity::Moments(first) => Some((day, first)),
                _ => None,
            });
            assert_eq!(Vec::from_iter(moments), expected);
        }
    }

    #[test]
    fn no_day_is_like_the_one_before() {
        for is_league in [false, true] {
            let assessment = assessment(3, is_league, 12);
            for day in 0..12 {
                let [today, tomorrow] =
                    [day, day + 1].map(|day| plan(&assessment, LocalDay(day), false));
                let changed = today
                    .iter()
                    .filter(|&activity| !tomorrow.contains(activity));
                assert!(changed.count() >= 3, "{today:?}\n{tomorrow:?}");
            }
        }
    }
}

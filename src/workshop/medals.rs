//! The results that the medals' targets are based on: the bot's, when it plays at human speeds.

use super::map_in_parallel;
use crate::cancel::CancelToken;
use crate::formats::header::{Category, Game, Header};
use crate::formats::summary::{Marks, Summary};
use crate::formats::time::Timestamp;
use crate::game::{Event, GameState, Millis, Mode, Setup};
use crate::names::Named;
use crate::records::{MedalTargets, Record};
use crate::timing::{GameSession, earliest};
use crate::versus::{InputPlanner, Level};

/// For each medal, the level of the bot, and the lines at which a game without an end is stopped.
/// The bot places pieces at any speed of gravity, so it would outlast a person.
const PLAYERS: [(u8, u32); 5] = [(2, 30), (3, 60), (5, 100), (7, 150), (9, 200)];
/// A game of survival or combo is stopped after this long, which is beyond every target.
const TIME_LIMIT: Millis = 330_000;

/// Prints each target beside the median result of its bot, and how many of the games reached it.
pub fn measure(games: usize, first_seed: u64, modes: &[String]) {
    let solo = Mode::solo().filter(|&mode| mode != Mode::Daily);
    let mut setups: Vec<_> = solo.map(|mode| Setup::new(mode, 0)).collect();
    setups.extend([10, 100].map(|rows| Setup::dig(rows, 0)));
    for setup in setups {
        let category = Category::from_setup(&setup);
        let is_wanted = modes.is_empty() || modes.iter().any(|name| name == category.name());
        let Some(targets) = MedalTargets::for_category(category).filter(|_| is_wanted) else {
            continue;
        };
        println!("{}", category.name());
        for (target, (level, max_lines)) in targets.all().zip(PLAYERS) {
            let level = Level::new(level).expect("the table has only levels that exist");
            let mut records = map_in_parallel(games, |game| {
                let seed = first_seed.wrapping_add(game as u64);
                play(
                    Setup {
                        seed,
                        ..setup.clone()
                    },
                    level,
                    max_lines,
                )
            });
            records.sort_by_key(|record| record.ranking_key(Timestamp::default()));
            let median = records.get(games / 2).and_then(Record::figure);
            let median = median.map_or("none".into(), |figure| targets.ranked_by.format(figure));
            let has_won = |game: &&Record| targets.medal_for(game.figure()) >= Some(target.medal);
            let wins = records.iter().filter(has_won).count();
            println!(
                "  {target}: level {level} has a median of {median}, and wins it in {wins} of {games} games"
            );
        }
    }
}

fn play(setup: Setup, level: Level, max_lines: u32) -> Record {
    let has_played_enough = |state: &GameState, now| match setup.mode {
        Mode::Marathon | Mode::Master => state.lines() >= max_lines,
        // Classic never speeds up, so a good player's games are longer.
        Mode::Classic => state.lines() >= 2 * max_lines,
        Mode::Survival | Mode::Combo => now > TIME_LIMIT,
        _ => false,
    };
    let mut session = GameSession::new(GameState::new(&setup));
    let mut planner = InputPlanner::new(level.pace());
    let mut now = 0;
    session.start(now);
    while !session.is_over() {
        if has_played_enough(session.state(), now) {
            session.apply(Event::Resign, now);
        } else if planner.needs_target(&session) {
            let moves = level.choose(session.state(), &CancelToken::new());
            planner.aim(&moves, &session, now);
            if planner.needs_target(&session) {
                session.apply(Event::Drop, now);
            }
        } else {
            now = earliest([session.deadline(), planner.deadline(&session)])
                .unwrap_or(now)
                .max(now);
            planner.play(&mut session, now);
        }
    }
    Record {
        path: Default::default(),
        summary: Summary::from_state(session.state(), session.game().time, Marks::default()),
        header: Header::new(Timestamp::default(), Game::Solo(setup)),
        notes: None,
    }
}

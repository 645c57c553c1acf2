//! Simulated players with planted habits, which the coach should find.
//!
//! Each habit is planted by a test of its own, so the coach's detectors aren't tested against
//! themselves.

use clap::Args;

use super::habits::summarise;
use super::round::{Seat, play_round};
use super::{map_in_parallel, mean, play_move};
use crate::coach::summary::{HabitCount, commonest_first};
use crate::coach::{Step, pits};
use crate::engine::{
    Budget, Features, Field, Hold, HumanModel, Placement, Position, Weights, search,
};
use crate::game::{Cell, GameState, Millis, Mode, QUAD, RuleSetName, Setup, Side, Space};
use crate::rng::SeededRng;
use crate::timing::History;

const POSITIONS_PER_MOVE: u64 = 4_000;
/// The longest game, in pieces.
const GAME_PIECES: usize = 100;
/// A player with several habits is scored over this many games of marathon.
const SCORED_GAMES: usize = 40;
/// For each mix, the divisors that reduce how often each of the player's three habits strikes.
const MIXES: [(&str, [usize; 3]); 2] = [("uneven", [1, 2, 4]), ("even", [1, 1, 1])];

/// The flags of `tetroid workshop planted`.
#[derive(Args)]
pub struct Options {
    /// The first seed. The coach was tuned on seeds below 20,000.
    #[arg(long, default_value_t = 20_000)]
    seed: u64,
    /// The number of players who get each habit
    #[arg(long, default_value_t = 10)]
    players: u64,
    /// Each player plays until they have placed this many pieces
    #[arg(long, default_value_t = 250)]
    pieces: usize,
    /// Plant only this habit, or an `uneven` or `even` mix of three in each player
    #[arg(long)]
    only: Option<String>,
}

/// How well a player plays when their habit does not strike.
#[derive(Clone, Copy, PartialEq)]
enum Skill {
    /// Takes two seconds over a piece, looks one piece ahead and knows no T-spins.
    Casual,
    /// Plays like a person of VS 120 who looks four pieces ahead.
    League,
}

/// The moves that a habit can take the place of.
#[derive(Clone, Copy)]
enum Occasion {
    /// A move that clears nothing. Nobody gives up a quad in order to build a tower, and if they
    /// did, their habit would be wasting the I.
    Stacking,
    Clear,
}

/// A way to play badly.
#[derive(Clone, Copy)]
struct PlantedHabit {
    /// The id of the habit that the coach should name.
    id: &'static str,
    /// The solo mode to try it in, if it can occur in one.
    mode: Option<Mode>,
    occasion: Occasion,
    /// How often the player does it when they have the chance, as a percentage.
    percent: usize,
    /// Whether a move shows it, given the move that the player meant to make.
    shows: fn(&Step, &Step) -> bool,
}

const NEVER_HOLDS: PlantedHabit = PlantedHabit {
    id: "forced-piece",
    mode: Some(Mode::Marathon),
    occasion: Occasion::Stacking,
    percent: 0,
    shows: |_, _| false,
};

const MISSES_T_SPINS: PlantedHabit = PlantedHabit {
    id: "missed-t-spin",
    occasion: Occasion::Clear,
    percent: 70,
    shows: |step, intended| intended.is_t_spin_clear() && !step.is_t_spin_clear(),
    ..NEVER_HOLDS
};

const HABITS: [PlantedHabit; 10] = [
    NEVER_HOLDS,
    MISSES_T_SPINS,
    PlantedHabit {
        id: "hole",
        percent: 15,
        shows: |step, _| {
            step.makes_hole()
                && step.slot_lines_after().is_none()
                && step.field_after_clear().holes() <= step.field_before().holes() + 2
        },
        ..NEVER_HOLDS
    },
    PlantedHabit {
        id: "misdrop",
        percent: 15,
        shows: |step, intended| {
            let (piece, intended) = (step.piece(), intended.piece());
            piece.orientation == intended.orientation && (piece.at.x - intended.at.x).abs() == 1
        },
        ..NEVER_HOLDS
    },
    PlantedHabit {
        id: "pit",
        percent: 100,
        shows: |step, _| {
            let [before, after] = [step.field_before(), step.field_after_clear()].map(pits);
            after.len() > before.len().max(1) && !step.makes_hole()
        },
        ..NEVER_HOLDS
    },
    PlantedHabit {
        id: "tower",
        percent: 60,
        shows: |step, intended| is_far_above(step, intended) && !step.makes_hole(),
        ..NEVER_HOLDS
    },
    PlantedHabit {
        id: "blocked-well",
        percent: 60,
        shows: |step, _| is_over_well(step) && step.clear.lines == 0,
        ..NEVER_HOLDS
    },
    PlantedHabit {
        id: "wasted-i",
        occasion: Occasion::Clear,
        percent: 100,
        shows: |step, intended| {
            intended.clear.lines == QUAD && step.clear.lines == 0 && !step.makes_hole()
        },
        ..NEVER_HOLDS
    },
    PlantedHabit {
        id: "buried-hole",
        mode: Some(Mode::Dig),
        percent: 40,
        shows: |step, intended| {
            only_covers_garbage_hole(step) && !is_over_well(step) && !is_far_above(step, intended)
        },
        ..NEVER_HOLDS
    },
    PlantedHabit {
        id: "no-cancel",
        mode: None,
        occasion: Occasion::Clear,
        percent: 100,
        shows: |step, _| step.before.waiting_garbage() > 0 && step.clear.lines == 0,
    },
];

/// Whether the piece raises the stack, three rows or more above the place that was meant.
fn is_far_above(step: &Step, intended: &Step) -> bool {
    step.field_after_clear().height() > step.field_before().height()
        && step.piece().lowest_row() >= intended.piece().lowest_row() + 3
}

fn is_over_well(step: &Step) -> bool {
    let features = Features::from_field(step.field_before());
    let mut cells = step.piece().cells().into_iter();
    features.well_depth >= 3 && cells.any(|cell| cell.x == features.well_column as i32)
}

/// Whether the piece lies over the hole in the top row of garbage, and makes no other hole.
fn only_covers_garbage_hole(step: &Step) -> bool {
    let board = step.before.board();
    let y = board.garbage_rows() as i32 - 1;
    let is_over_hole = |&cell: &Cell| cell.y > y && !board.is_blocked(Cell { y, ..cell });
    let Some(over) = step.piece().cells().into_iter().find(is_over_hole) else {
        return false;
    };
    let was_open = step.field_before().column_height(over.x) <= y;
    let [before, after] = [step.field_before(), step.field_after_clear()].map(|mut field| {
        if was_open {
            field.0[over.x as usize] = 0;
        }
        field.holes()
    });
    step.clear.lines == 0 && after <= before
}

pub fn measure(options: &Options) {
    let is_wanted = |id: &str| options.only.as_ref().is_none_or(|only| only == id);
    let seeds = || (0..options.players).map(|player| (player, options.seed + 100 * player));
    for habit in HABITS.into_iter().filter(|habit| is_wanted(habit.id)) {
        for mode in habit.mode.into_iter().chain([Mode::Versus]) {
            let players = seeds().map(|(number, seed)| {
                let may_be_casual = mode != Mode::Versus && habit.id != MISSES_T_SPINS.id;
                let player = SimulatedPlayer {
                    skill: if may_be_casual && number % 2 == 1 {
                        Skill::Casual
                    } else {
                        Skill::League
                    },
                    habits: &[habit],
                };
                let games = player.games(mode, seed, options.pieces);
                summarise(&games)
            });
            let summaries = Vec::from_iter(players);
            let id = |count: Option<&HabitCount>| count.map_or("none", |count| count.habit.id);
            let tops = commonest_first(summaries.iter().map(|one| id(one.habits.first())));
            let focuses = commonest_first(summaries.iter().map(|one| id(one.focus())));
            println!(
                "{} in {mode}: the top habits are {tops:?}, and the focuses {focuses:?}",
                habit.id
            );
        }
    }
    for (name, divisors) in MIXES.into_iter().filter(|(name, _)| is_wanted(name)) {
        let gains = seeds().map(|(_, seed)| compare_cures(divisors, seed, options.pieces));
        let gains = Vec::from_iter(gains);
        let right = gains.iter().filter(|[first, last]| first > last).count();
        let [first, last] = [0, 1].map(|which| mean(gains.iter().map(|gain| gain[which])));
        println!(
            "{name}: curing the first helps more for {right} of {} players. It adds {first:.0}% \
             on average, and curing the last {last:.0}%",
            gains.len()
        );
    }
}

/// Gives a player three habits. Returns the percentages by which their score rises without the one
/// that the coach lists first, and without the one that it lists last.
fn compare_cures(divisors: [usize; 3], seed: u64, pieces: usize) -> [f64; 2] {
    let mut habits = HABITS.to_vec();
    habits.retain(|habit| habit.mode == Some(Mode::Marathon));
    SeededRng::new(seed).shuffle(&mut habits);
    habits.truncate(divisors.len());
    for (habit, divisor) in habits.iter_mut().zip(divisors) {
        habit.percent /= divisor;
    }
    let skill = Skill::League;
    let games = SimulatedPlayer {
        skill,
        habits: &habits,
    }
    .games(Mode::Marathon, seed, pieces);
    let listed = summarise(&games).habits;
    let place = |id| listed.iter().take_while(|one| one.habit.id != id).count();
    habits.sort_by_key(|habit| place(habit.id));

    let score = |habits: &[PlantedHabit]| {
        let play =
            |game| SimulatedPlayer { skill, habits }.play(Mode::Marathon, seed + 50 + game as u64);
        let scores = map_in_parallel(SCORED_GAMES, |game| play(game).state().score() as f64);
        mean(scores.into_iter())
    };
    let with_all = score(&habits);
    let gains = [&habits[1..], &habits[..2]].map(|rest| 100.0 * (score(rest) / with_all - 1.0));
    let ids = Vec::from_iter(habits.iter().map(|habit| habit.id));
    println!("{ids:?}: {gains:.0?}% more points without the first, and without the last");
    gains
}

#[derive(Clone, Copy)]
struct SimulatedPlayer<'a> {
    skill: Skill,
    habits: &'a [PlantedHabit],
}

impl SimulatedPlayer<'_> {
    /// Plays games until they add up to `pieces`.
    fn games(self, mode: Mode, seed: u64, pieces: usize) -> Vec<History> {
        let mut games: Vec<History> = Vec::new();
        while games.iter().map(History::pieces).sum::<usize>() < pieces {
            games.push(self.play(mode, seed + games.len() as u64));
        }
        games
    }

    /// In versus, the opponent is the same player without the habits.
    fn play(self, mode: Mode, seed: u64) -> History {
        let pace: Millis = match self.skill {
            Skill::Casual => 2_000,
            Skill::League => 700,
        };
        if mode == Mode::Versus {
            let habits = &[];
            let flawed = |state: &_| self.choose(state);
            let sound = |state: &_| Self { habits, ..self }.choose(state);
            let home = Seat {
                choose: &flawed,
                pace,
            };
            let away = Seat {
                choose: &sound,
                // At the same pace, the two would mirror each other and cancel every attack.
                pace: pace * 9 / 10,
            };
            let limit = pace * GAME_PIECES as Millis;
            let round = play_round(RuleSetName::Tetrio, seed, [home, away], limit);
            return round.board(Side::Home).clone();
        }
        let mut history = History::new(GameState::new(&Setup::new(mode, seed)));
        for piece in 1..=GAME_PIECES as Millis {
            if let Some(&placement) = self.choose(history.state()).first() {
                play_move(&mut history, placement, pace * piece);
            }
        }
        history
    }

    /// The player's moves, best first. When a habit strikes, they take the best place for the same
    /// piece that shows it.
    fn choose(self, state: &GameState) -> Vec<Placement> {
        let suited = Weights::suited_to(state.rules());
        let (previews, model, weights) = match self.skill {
            Skill::League => (4, HumanModel::with_versus_score(120.0), suited),
            Skill::Casual => {
                let plays_for_quads = suited.rewards_difficult_clears();
                let weights = if plays_for_quads {
                    Weights::QUADS
                } else {
                    suited
                };
                (
                    1,
                    HumanModel::with_versus_score(30.0).without_t_spins(),
                    weights,
                )
            }
        };
        let mut position = Position::from_state(state);
        if self.habits.iter().any(|habit| habit.id == NEVER_HOLDS.id) {
            (position.hold, position.queue) = (Hold::Off, state.pieces_in_view(previews));
            let active = position.queue[0];
            let moves = &mut position.first_moves;
            moves.retain(|first| first.piece.kind == active);
        }
        let position = position.with_previews(previews);
        let budget = Budget::positions(POSITIONS_PER_MOVE);
        let moves = search(&position, &weights.as_played_by(model), budget).moves;

        let step = |&placement: &Placement| Step::between(state.clone(), placement.played(state)?);
        let mut rng = SeededRng::new(Field::from(state.board()).fingerprint(state.pieces().into()));
        let flawed = self.habits.iter().find_map(|habit| {
            if rng.below(100) >= habit.percent {
                return None;
            }
            let intended = step(moves.first()?)?;
            let clears = matches!(habit.occasion, Occasion::Clear);
            if clears != (intended.clear.lines > 0) {
                return None;
            }
            let ranked = search(&position, &weights, Budget::positions(1)).moves;
            let is_same_piece = |other: &&Placement| other.piece.kind == intended.piece().kind;
            let mut others = ranked.iter().filter(is_same_piece).filter_map(step);
            others.find(|other| (habit.shows)(other, &intended))
        });
        flawed.map_or(moves, |step| vec![step.placement])
    }
}

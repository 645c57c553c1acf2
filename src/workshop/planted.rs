//! Simulated players with planted habits, which the coach should find.
//!
//! A habit is planted by what the player does with a move, never by the coach's own detection.

use std::collections::BTreeMap;

use clap::Args;

use super::habits::habits_in;
use super::round::{Seat, play_round};
use super::{mean, play_move};
use crate::coach::{Step, pits};
use crate::engine::{Budget, Features, Field, Hold, Person, Placement, Position, Weights, search};
use crate::game::{
    Cell, GameState, Millis, Mode, QUAD, RuleSetName, Setup, Side, Space, Tetromino,
};
use crate::rng::SeededRng;
use crate::timing::History;

/// Without its habit, a player is like a person of this VS score who looks four pieces ahead.
const VERSUS_SCORE: f64 = 120.0;
const PREVIEWS: usize = 4;
const POSITIONS: u64 = 4_000;
const PACE: Millis = 700;
/// The longest game, in pieces.
const GAME_PIECES: usize = 100;
/// A player with several habits is scored over this many games of marathon.
const SCORED_GAMES: u64 = 10;

/// The flags of `tetroid workshop planted`.
#[derive(Args)]
pub struct Options {
    /// The first seed. The coach was tuned on seeds below 1000.
    #[arg(long, default_value_t = 1_000)]
    seed: u64,
    /// The players who get each habit
    #[arg(long, default_value_t = 10)]
    players: u64,
    /// Each player plays until they have placed this many pieces
    #[arg(long, default_value_t = 250)]
    pieces: usize,
    /// Plant only this habit, or `several` in each player
    #[arg(long)]
    only: Option<String>,
}

/// A way to play badly.
#[derive(Clone, Copy)]
struct Plant {
    /// The id of the habit that the coach should name.
    id: &'static str,
    /// The solo mode to try it in, if it can occur in one.
    mode: Option<Mode>,
    /// The percentage of its chances that the player takes.
    percent: usize,
    /// Whether a move shows it, given the move that the player meant to make.
    shows: fn(&Step, &Step) -> bool,
}

const fn plant(
    id: &'static str,
    mode: Option<Mode>,
    percent: usize,
    shows: fn(&Step, &Step) -> bool,
) -> Plant {
    Plant {
        id,
        mode,
        percent,
        shows,
    }
}

const MARATHON: Option<Mode> = Some(Mode::Marathon);
const NEVER_HOLDS: Plant = plant("forced-piece", MARATHON, 100, |_, _| false);
const PLANTS: [Plant; 10] = [
    NEVER_HOLDS,
    plant("hole", MARATHON, 12, |step, _| {
        step.makes_hole()
            && step.slot_lines_after().is_none()
            && step.field_after_clear().holes() <= step.field_before().holes() + 2
    }),
    plant("misdrop", MARATHON, 12, |step, meant| {
        let (piece, meant) = (step.piece(), meant.piece());
        (piece.kind, piece.orientation) == (meant.kind, meant.orientation)
            && (piece.at.x - meant.at.x).abs() == 1
    }),
    plant("pit", MARATHON, 40, |step, _| {
        let [before, after] = [step.field_before(), step.field_after_clear()].map(pits);
        after.len() > before.len().max(1) && !step.makes_hole()
    }),
    plant("tower", MARATHON, 40, |step, meant| {
        let is_highest = step.field_after_clear().height() > step.field_before().height();
        is_highest
            && step.piece().lowest_row() >= meant.piece().lowest_row() + 3
            && !step.makes_hole()
    }),
    plant("blocked-well", MARATHON, 80, |step, _| {
        let Features {
            well_depth,
            well_column,
            ..
        } = Features::of(step.field_before());
        let is_over_well = step
            .piece()
            .cells()
            .iter()
            .any(|cell| cell.x == well_column as i32);
        let is_garbage = step.field_before().column_height(well_column as i32)
            < step.before.board().garbage_rows() as i32;
        well_depth >= 3 && is_over_well && !is_garbage && step.clear.lines == 0
    }),
    plant("wasted-i", MARATHON, 100, |step, meant| {
        meant.clear.lines == QUAD
            && step.piece().kind == Tetromino::I
            && step.clear.lines == 0
            && !step.makes_hole()
    }),
    plant("missed-t-spin", MARATHON, 70, |step, meant| {
        meant.is_t_spin_clear() && step.piece().kind == Tetromino::T && !step.is_t_spin_clear()
    }),
    plant("buried-hole", Some(Mode::Dig), 25, |step, _| {
        let board = step.before.board();
        let y = board.garbage_rows() as i32 - 1;
        let is_over_hole = |&cell: &Cell| cell.y > y && !board.is_blocked(Cell { y, ..cell });
        let mut cells = step.piece().cells().into_iter();
        let Some(over) = cells.find(is_over_hole) else {
            return false;
        };
        let [before, after] = [step.field_before(), step.field_after_clear()].map(|mut field| {
            field.0[over.x as usize] = 0;
            field.holes()
        });
        step.clear.lines == 0 && after <= before
    }),
    plant("no-cancel", None, 100, |step, meant| {
        step.before.waiting_garbage() > 0 && meant.clear.lines > 0 && step.clear.lines == 0
    }),
];

pub fn measure(options: &Options) {
    let is_wanted = |id: &str| options.only.as_ref().is_none_or(|only| only == id);
    for plant in PLANTS.into_iter().filter(|plant| is_wanted(plant.id)) {
        for mode in plant.mode.into_iter().chain([Mode::Versus]) {
            let mut tops: BTreeMap<&str, usize> = BTreeMap::new();
            for player in 0..options.players {
                let habits = habits_in(&games(
                    &[plant],
                    mode,
                    options.seed + 100 * player,
                    options.pieces,
                ));
                *tops
                    .entry(habits.first().map_or("none", |top| top.habit.id))
                    .or_default() += 1;
            }
            println!("{} in {mode}: the top habits are {tops:?}", plant.id);
        }
    }
    if is_wanted("several") {
        (0..options.players)
            .for_each(|player| compare_cures(options.seed + 100 * player, options.pieces));
    }
}

/// Gives a player three habits, and scores them without the one that the coach lists first, and
/// without the one that it lists last.
fn compare_cures(seed: u64, pieces: usize) {
    let mut plants: Vec<_> = PLANTS
        .into_iter()
        .filter(|plant| plant.mode == MARATHON)
        .collect();
    SeededRng::new(seed).shuffle(&mut plants);
    plants.truncate(3);
    let listed = habits_in(&games(&plants, Mode::Marathon, seed, pieces));
    plants.sort_by_cached_key(|plant| {
        listed
            .iter()
            .take_while(|count| count.habit.id != plant.id)
            .count()
    });
    let score = |plants: &[Plant]| {
        let games = (0..SCORED_GAMES).map(|game| play(plants, Mode::Marathon, seed + 50 + game));
        mean(games.map(|game| game.state().score() as f64))
    };
    let ids: Vec<_> = plants.iter().map(|plant| plant.id).collect();
    let [without_first, without_last] = [&plants[1..], &plants[..2]].map(score);
    println!(
        "{ids:?}: {without_first:.0} points without the first, {without_last:.0} without the last"
    );
}

fn games(plants: &[Plant], mode: Mode, seed: u64, pieces: usize) -> Vec<History> {
    let mut games: Vec<History> = Vec::new();
    while games.iter().map(History::pieces).sum::<usize>() < pieces {
        games.push(play(plants, mode, seed + games.len() as u64));
    }
    games
}

/// In versus, the opponent is the same player without the habits.
fn play(plants: &[Plant], mode: Mode, seed: u64) -> History {
    if mode == Mode::Versus {
        let (flawed, sound) = (
            |state: &_| choose(plants, state),
            |state: &_| choose(&[], state),
        );
        let seats = [
            Seat {
                choose: &flawed,
                pace: PACE,
            },
            Seat {
                choose: &sound,
                // At the same pace, the two would mirror each other and cancel every attack.
                pace: PACE * 9 / 10,
            },
        ];
        let round = play_round(
            RuleSetName::Tetrio,
            seed,
            seats,
            PACE * GAME_PIECES as Millis,
        );
        return round.board(Side::Home).clone();
    }
    let mut history = History::new(GameState::new(&Setup::new(mode, seed)));
    for piece in 1..=GAME_PIECES as Millis {
        if let Some(&placement) = choose(plants, history.state()).first() {
            play_move(&mut history, placement, PACE * piece);
        }
    }
    history
}

/// The player's moves, best first. When a habit strikes, they take the best move that shows it.
fn choose(plants: &[Plant], state: &GameState) -> Vec<Placement> {
    let mut position = Position::of(state);
    if plants.iter().any(|plant| plant.id == NEVER_HOLDS.id) {
        (position.hold, position.queue) = (Hold::Off, state.pieces_in_view(PREVIEWS));
        position
            .first_moves
            .retain(|first| first.piece.kind == position.queue[0]);
    }
    let position = position.with_previews(PREVIEWS);
    let weights = Weights::suited_to(state.rules());
    let like_a_person = weights.as_played_by(Person::with_versus_score(VERSUS_SCORE));
    let moves = search(&position, &like_a_person, Budget::positions(POSITIONS)).moves;

    let step = |&placement: &Placement| Step::between(state.clone(), placement.played(state)?);
    let mut rng = SeededRng::new(Field::from(state.board()).fingerprint(state.pieces().into()));
    let mut striking = plants
        .iter()
        .filter(|plant| plant.id != NEVER_HOLDS.id && rng.below(100) < plant.percent);
    let flawed = striking.find_map(|plant| {
        let meant = step(moves.first()?)?;
        let ranked = search(&position, &weights, Budget::positions(1)).moves;
        let same_piece = ranked
            .iter()
            .filter(|other| other.piece.kind == meant.piece().kind);
        same_piece
            .filter_map(step)
            .find(|other| (plant.shows)(other, &meant))
    });
    flawed.map_or(moves, |step| vec![step.placement])
}

//! Bots with one planted weakness each, which the diagnosis should find.

use std::collections::BTreeMap;

use super::map_in_parallel;
use super::players::Round;
use super::round::{MAX_ROUND, Seat, play_round};
use super::skills::{diagnose, focus_of};
use crate::cancel::CancelToken;
use crate::coach::Step;
use crate::coach::diagnosis::Reference;
use crate::engine::Placement;
use crate::game::{GameState, RuleSetName, Side, Spin};
use crate::versus::{Partner, Rank};

/// The sparring partners that get each weakness, in turn. Each plays one without it.
const RANKS: [Rank; 4] = [Rank::APlus, Rank::S, Rank::SPlus, Rank::Ss];
const BOTS: usize = 20;
const ROUNDS: u64 = 8;
/// The bot that makes holes does so with one piece in so many.
const PIECES_PER_HOLE: u32 = 6;

/// What is wrong with a bot.
struct Weakness {
    name: &'static str,
    /// It takes so many times as long over each piece.
    slowness: u64,
    /// The moves that it does not make while it has any other.
    avoids: fn(&Step) -> bool,
}

const WEAKNESSES: [Weakness; 6] = [
    // To show that the others' focus is not simply that of every bot.
    Weakness {
        name: "no weakness",
        slowness: 1,
        avoids: |_| false,
    },
    Weakness {
        name: "slow",
        slowness: 2,
        avoids: |_| false,
    },
    Weakness {
        name: "never digs",
        slowness: 1,
        avoids: |step| step.rows_dug() > 0,
    },
    Weakness {
        name: "makes holes",
        slowness: 1,
        avoids: |step| {
            step.after.pieces() % PIECES_PER_HOLE == 0
                && (step.new_holes() == 0 || step.leaves_slot())
                && step.clear.lines == 0
        },
    },
    Weakness {
        name: "never spins",
        slowness: 1,
        avoids: |step| {
            step.clear.spin != Spin::None || (step.new_holes() > 0 && step.leaves_slot())
        },
    },
    Weakness {
        name: "ignores garbage",
        slowness: 1,
        avoids: |step| step.before.waiting_garbage() > 0 && step.attack > 0,
    },
];

pub fn measure(seed: u64) {
    for weakness in &WEAKNESSES {
        let mut focuses: BTreeMap<&str, usize> = BTreeMap::new();
        for focus in map_in_parallel(BOTS, |bot| focus_of_bot(weakness, bot, seed)) {
            *focuses.entry(focus).or_default() += 1;
        }
        println!("{}: {focuses:?}", weakness.name);
    }
}

fn focus_of_bot(weakness: &Weakness, bot: usize, seed: u64) -> &'static str {
    let partner = Partner::of_rank(RANKS[bot % RANKS.len()]);
    let sound = |state: &GameState| partner.choose(state, &CancelToken::new());
    let weak = |state: &GameState| {
        let moves = sound(state);
        let is_open = |&&one: &&Placement| {
            Step::along(&[one], state)
                .first()
                .is_some_and(|step| !(weakness.avoids)(step))
        };
        Vec::from_iter(moves.iter().find(is_open).or(moves.first()).copied())
    };
    let seats = [
        Seat {
            choose: &weak,
            pace: partner.pace() * weakness.slowness,
        },
        Seat {
            choose: &sound,
            pace: partner.pace(),
        },
    ];
    let rounds: Vec<_> = (0..ROUNDS)
        .map(|round| {
            let played = play_round(
                RuleSetName::Tetrio,
                seed + bot as u64 * ROUNDS + round,
                seats,
                MAX_ROUND,
            );
            let [history, opponent] = Side::BOTH.map(|side| played.board(side).clone());
            Round {
                status: history.state().status(),
                history,
                opponent,
            }
        })
        .collect();
    focus_of(&diagnose(rounds.iter(), &Reference::PUBLIC))
}

//! Measures Tumble's solver against a plain beam search, and against the shortest solutions.

use std::time::Instant;

use super::{map_in_parallel, mean};
use crate::cancel::CancelToken;
use crate::fingerprint::FingerprintSet;
use crate::tumble::{Board, Deal, Turn, beam};

/// The plain beam keeps this many boards, and ranks them only by the blocks left.
const PLAIN_BEAM_WIDTH: usize = 300;
/// The exhaustive search gives up after seeing this many boards, which take about a gigabyte.
const MAX_BOARDS: usize = 30_000_000;

/// Compares par with the plain beam's solution on seeds `1..=seeds`, and times each deal.
pub fn measure(seeds: u64, size: usize) {
    let mut times = Vec::new();
    let mut known_shortest = 0;
    // The lengths of both solutions, for the deals that the plain beam solves.
    let mut par_lengths = Vec::new();
    let mut plain_lengths = Vec::new();
    for seed in 1..=seeds {
        let started = Instant::now();
        let deal = Deal::new(seed, size);
        times.push(started.elapsed());
        if deal.par.is_shortest {
            known_shortest += 1;
        }
        if let Some(length) = plain_beam_length(&deal) {
            par_lengths.push(deal.par.turns.len());
            plain_lengths.push(length);
        }
    }

    let solved = plain_lengths.len();
    let par = mean_length(par_lengths.into_iter());
    let plain = mean_length(plain_lengths.into_iter());
    println!(
        "the plain beam solved {solved} of {seeds}; \
         on those, par {par:.1} against {plain:.1}: {:.1}% fewer",
        percent_fewer(par, plain)
    );
    times.sort();
    let median = times[times.len() / 2];
    let worst = times[times.len() - 1];
    println!(
        "{known_shortest} pars are shortest; \
         a deal takes {median:.0?} at the median and {worst:.0?} at worst"
    );
}

/// The turns that each of three searches needs for one deal.
struct Lengths {
    shortest: usize,
    par: usize,
    plain: usize,
}

/// Shows how much any solver could gain on the plain beam, on the deals that can be searched
/// exhaustively.
pub fn prove(seeds: u64, size: usize) {
    let results = map_in_parallel(seeds as usize, |index| {
        let deal = Deal::new(index as u64 + 1, size);
        Some(Lengths {
            shortest: shortest_length(&deal)?,
            par: deal.par.turns.len(),
            plain: plain_beam_length(&deal)?,
        })
    });
    let proved: Vec<Lengths> = results.into_iter().flatten().collect();
    let shortest = mean_length(proved.iter().map(|lengths| lengths.shortest));
    let par = mean_length(proved.iter().map(|lengths| lengths.par));
    let plain = mean_length(proved.iter().map(|lengths| lengths.plain));
    let exact = proved
        .iter()
        .filter(|lengths| lengths.par == lengths.shortest)
        .count();
    println!(
        "{} of {seeds} searched exhaustively: \
         shortest {shortest:.2}, par {par:.2}, plain beam {plain:.2}",
        proved.len()
    );
    println!(
        "par is the shortest on {exact}; no solver can gain more than {:.1}%",
        percent_fewer(shortest, plain)
    );
}

fn mean_length(lengths: impl Iterator<Item = usize>) -> f64 {
    mean(lengths.map(|length| length as f64))
}

fn percent_fewer(turns: f64, baseline: f64) -> f64 {
    100.0 * (1.0 - turns / baseline)
}

fn plain_beam_length(deal: &Deal) -> Option<usize> {
    let solution = beam(
        deal.board,
        PLAIN_BEAM_WIDTH,
        |blocks| blocks.iter().sum(),
        &CancelToken::new(),
    )
    .ok()?;
    Some(solution.turns.len())
}

/// Searches breadth first for a solution shorter than par. `None` if it passes [`MAX_BOARDS`].
fn shortest_length(deal: &Deal) -> Option<usize> {
    let par = deal.par.turns.len();
    let mut seen = FingerprintSet::default();
    let mut boards = vec![deal.board];
    for turns in 1..par {
        let mut next_boards = Vec::new();
        for board in &boards {
            for turn in Turn::BOTH {
                let child = board.turned(turn);
                if turns + min_turns_left(&child) >= par {
                    continue;
                }
                if child.is_solved() {
                    return Some(turns);
                }
                if seen.insert(child.fingerprint()) {
                    next_boards.push(child);
                }
            }
        }
        if seen.len() > MAX_BOARDS {
            return None;
        }
        boards = next_boards;
    }
    Some(par)
}

/// A lower bound, since each colour's crusher removes at most one block a turn.
fn min_turns_left(board: &Board) -> usize {
    board.blocks_by_colour().into_iter().max().unwrap_or(0) as usize
}

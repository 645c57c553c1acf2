//! Tumble's solver against a plain beam of 300 boards ranked by blocks left.

use std::time::Instant;

use super::gather;
use crate::fingerprint::Seen;
use crate::tumble::{Deal, Turn, beam};

/// About a gigabyte.
const MOST_BOARDS: usize = 30_000_000;

pub fn measure(seeds: u64, size: usize) {
    let (mut times, mut pairs, mut shortest) = (Vec::new(), Vec::new(), 0);
    for seed in 1..=seeds {
        let started = Instant::now();
        let deal = Deal::new(seed, size);
        times.push(started.elapsed());
        shortest += u32::from(deal.par.is_shortest);
        pairs.extend(plain(&deal).map(|plain| (deal.par.turns.len() as f64, plain as f64)));
    }
    times.sort();
    let (ours, plain) = pairs.iter().fold((0.0, 0.0), |(ours, plain), pair| {
        (ours + pair.0, plain + pair.1)
    });
    let solved = pairs.len() as f64;
    println!(
        "the plain beam solved {solved} of {seeds}; on those, par {:.1} against {:.1}: {:.1}% fewer",
        ours / solved,
        plain / solved,
        100.0 * (1.0 - ours / plain)
    );
    println!(
        "{shortest} pars are shortest; a deal takes {:.0?} at the median and {:.0?} at worst",
        times[times.len() / 2],
        times[times.len() - 1]
    );
}

/// How much any solver could gain on the plain beam, on the deals that can be searched exhaustively.
pub fn prove(seeds: u64, size: usize) {
    let lengths = gather(seeds as usize, |index| {
        let deal = Deal::new(index as u64 + 1, size);
        Some([shortest(&deal)?, deal.par.turns.len(), plain(&deal)?])
    });
    let proved: Vec<_> = lengths.into_iter().flatten().collect();
    let [shortest, par, plain] = [0, 1, 2].map(|index| {
        proved
            .iter()
            .map(|lengths| lengths[index] as f64)
            .sum::<f64>()
            / proved.len() as f64
    });
    let exact = proved
        .iter()
        .filter(|[shortest, par, _]| shortest == par)
        .count();
    println!(
        "{} of {seeds} searched exhaustively: shortest {shortest:.2}, par {par:.2}, plain beam {plain:.2}",
        proved.len()
    );
    println!(
        "par is the shortest on {exact}; no solver can gain more than {:.1}%",
        100.0 * (1.0 - shortest / plain)
    );
}

fn plain(deal: &Deal) -> Option<usize> {
    beam(deal.board, 300, |census| census.iter().sum())
        .ok()
        .map(|solution| solution.turns.len())
}

/// Breadth first. A crusher eats one block a turn at most, so some boards cannot beat par any more.
fn shortest(deal: &Deal) -> Option<usize> {
    let (par, mut seen, mut trays) = (deal.par.turns.len(), Seen::default(), vec![deal.board]);
    for turns in 1..par {
        let children = trays
            .iter()
            .flat_map(|board| [board.turned(Turn::Left), board.turned(Turn::Right)]);
        let in_time = children.filter(|board| {
            board
                .blocks_by_colour()
                .iter()
                .all(|&blocks| turns + (blocks as usize) < par)
        });
        trays = in_time
            .filter(|board| seen.insert(board.fingerprint()))
            .collect();
        if trays.iter().any(|board| board.is_solved()) {
            return Some(turns);
        }
        if seen.len() > MOST_BOARDS {
            return None;
        }
    }
    Some(par)
}

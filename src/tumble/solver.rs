//! Finds short solutions with a beam search.

use super::{Board, Turn};
use crate::fingerprint::Seen;

/// Which deals are kept depends on these and on [`promise`], so a change alters seeded deals.
const WIDTH: usize = 6_000;
/// The search gives up after this many turns in a row that leave it no fewer blocks.
const PATIENCE: usize = 40;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub turns: Vec<Turn>,
    /// Whether the search left nothing out, so that no shorter solution exists.
    pub is_shortest: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unsolved {
    #[error("this board has no solution: every position that it can reach was tried")]
    Impossible,
    #[error("no solution was found for this board, though one may exist")]
    GaveUp,
}

impl Solution {
    /// The turns as one word, such as `rrlr`.
    pub fn word(&self) -> String {
        self.turns.iter().map(|turn| turn.letter()).collect()
    }
}

pub fn solve(board: Board) -> Result<Solution, Unsolved> {
    beam(board, WIDTH, promise)
}

/// Lower is better. A crusher eats one block a turn at most, so the commonest colour sets the
/// pace, and squares favour boards whose colours run out together.
fn promise(census: [u32; 4]) -> u32 {
    census.iter().map(|count| count * (count + 4)).sum()
}

/// Breadth first, keeping the `width` boards of each turn that `rank` puts lowest.
pub fn beam(
    start: Board,
    width: usize,
    rank: impl Fn([u32; 4]) -> u32,
) -> Result<Solution, Unsolved> {
    let mut seen = Seen::from_iter([start.fingerprint()]);
    let mut boards = vec![start];
    // For each turn, how each kept board came about: twice its parent's place, plus 1 for a right.
    let mut origins: Vec<Vec<u32>> = Vec::new();
    let mut is_exhaustive = true;
    let (mut best, mut best_turn) = (u32::MAX, 0);
    while let Some(leader) = boards.first() {
        if leader.is_solved() {
            return Ok(Solution {
                turns: trace(&origins),
                is_shortest: is_exhaustive,
            });
        }
        let mut children = Vec::with_capacity(2 * boards.len());
        children.extend(
            boards
                .iter()
                .flat_map(|board| [board.turned(Turn::Left), board.turned(Turn::Right)]),
        );
        let fresh = (0..)
            .zip(&children)
            .filter(|(_, board)| seen.insert(board.fingerprint()));
        let mut ranked: Vec<(u32, u32)> = fresh
            .map(|(origin, board)| (rank(board.census()), origin))
            .collect();
        ranked.sort_unstable();

        let lead = ranked.first().map_or(u32::MAX, |&(rank, _)| rank);
        // Boards cut from the turn that solves it could not have solved it sooner.
        is_exhaustive &= ranked.len() <= width || lead == 0;
        ranked.truncate(width);
        if lead < best {
            (best, best_turn) = (lead, origins.len());
        } else if origins.len() > best_turn + PATIENCE && !is_exhaustive {
            break;
        }
        boards = ranked
            .iter()
            .map(|&(_, origin)| children[origin as usize])
            .collect();
        origins.push(ranked.into_iter().map(|(_, origin)| origin).collect());
    }
    Err(if is_exhaustive {
        Unsolved::Impossible
    } else {
        Unsolved::GaveUp
    })
}

/// The turns that led to the first board of the last layer.
fn trace(origins: &[Vec<u32>]) -> Vec<Turn> {
    let backwards = origins.iter().rev().scan(0, |place, layer| {
        let origin = layer[*place] as usize;
        *place = origin / 2;
        Some([Turn::Left, Turn::Right][origin % 2])
    });
    let mut turns: Vec<_> = backwards.collect();
    turns.reverse();
    turns
}

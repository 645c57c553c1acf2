//! Which orders of pieces can play one tiling, when they must fall, turn and be held by the rules.

use std::ops::Range;

use super::hashing::FastMap;
use super::tiling::{Cells, Rows, SplitPiece, field_of};
use crate::engine::placement::can_lock;
use crate::engine::{Field, Hold};
use crate::game::{Piece, Rules, Tetromino};

/// A set of a tiling's pieces, with a bit for each index.
type PieceSet = u32;

/// How far a tiling has been built.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct BuildState {
    placed: PieceSet,
    hold: Hold,
}

/// Builds one tiling.
pub struct Builder<'a> {
    start: Cells,
    pieces: &'a [SplitPiece],
    /// The pieces of each kind.
    of_kind: [PieceSet; 7],
    hold: Hold,
    rules: &'a Rules,
    /// A cache of the pieces that can be placed next, for each set of placed pieces.
    placeable: FastMap<PieceSet, PieceSet>,
}

impl<'a> Builder<'a> {
    pub fn new(start: Cells, pieces: &'a [SplitPiece], hold: Hold, rules: &'a Rules) -> Self {
        let mut of_kind = [0; 7];
        for (index, piece) in pieces.iter().enumerate() {
            of_kind[piece.kind() as usize] |= 1 << index;
        }
        Self {
            start,
            pieces,
            of_kind,
            hold,
            rules,
            placeable: FastMap::default(),
        }
    }

    /// The orders that can build it, as ranges of indices. The orders must be sorted.
    pub fn orders_served(&mut self, orders: &[impl AsRef<[Tetromino]>]) -> Vec<Range<usize>> {
        let mut served = Vec::new();
        self.follow(
            orders,
            0..orders.len(),
            0,
            &[self.first_state()],
            &mut served,
        );
        served
    }

    /// The tiling's pieces in a sequence that `order` can play, each where it locks on the board.
    pub fn placements(&mut self, order: &[Tetromino]) -> Option<Vec<Piece>> {
        let mut backwards = self.placements_backwards(self.first_state(), order)?;
        backwards.reverse();
        Some(backwards)
    }

    fn first_state(&self) -> BuildState {
        BuildState {
            placed: 0,
            hold: self.hold,
        }
    }

    fn is_complete(&self, state: BuildState) -> bool {
        state.placed.count_ones() as usize == self.pieces.len()
    }

    /// The orders in `range` share their first `depth` pieces, which can lead to any of `states`.
    /// So they are followed together until their pieces differ.
    fn follow(
        &mut self,
        orders: &[impl AsRef<[Tetromino]>],
        mut range: Range<usize>,
        depth: usize,
        states: &[BuildState],
        served: &mut Vec<Range<usize>>,
    ) {
        let mut after = Vec::new();
        while !range.is_empty() {
            let next = orders[range.start].as_ref().get(depth).copied();
            let alike = orders[range.clone()]
                .partition_point(|order| order.as_ref().get(depth).copied() == next);
            let group = range.start..range.start + alike;
            range.start = group.end;

            after.clear();
            for &state in states {
                self.add_states_after(state, next, &mut after);
            }
            after.sort_unstable();
            after.dedup();
            if after.iter().any(|&state| self.is_complete(state)) {
                match served.last_mut() {
                    Some(last) if last.end == group.start => last.end = group.end,
                    _ => served.push(group),
                }
            } else if !after.is_empty() {
                self.follow(orders, group, depth + 1, &after, served);
            }
        }
    }

    fn placements_backwards(
        &mut self,
        state: BuildState,
        order: &[Tetromino],
    ) -> Option<Vec<Piece>> {
        if self.is_complete(state) {
            return Some(Vec::new());
        }
        let mut states = Vec::new();
        self.add_states_after(state, order.first().copied(), &mut states);
        for after in states {
            if let Some(mut backwards) =
                self.placements_backwards(after, order.get(1..).unwrap_or_default())
            {
                // No piece was placed if the move only filled an empty hold.
                let index = (after.placed ^ state.placed).trailing_zeros() as usize;
                if let Some(piece) = self.pieces.get(index) {
                    backwards
                        .extend(piece.on_board(self.picture(state.placed).full_rows() as Rows));
                }
                return Some(backwards);
            }
        }
        None
    }

    /// Adds what can follow when `next` comes. When the order ends, the held piece is played.
    fn add_states_after(
        &mut self,
        state: BuildState,
        next: Option<Tetromino>,
        states: &mut Vec<BuildState>,
    ) {
        if let Some(next) = next {
            self.add_placements(next, state, states);
        }
        if let Some(hold) = state.hold.swapped(next) {
            let swapped = BuildState { hold, ..state };
            match state.hold.piece() {
                Some(held) => self.add_placements(held, swapped, states),
                None => states.push(swapped),
            }
        }
    }

    fn add_placements(&mut self, kind: Tetromino, state: BuildState, states: &mut Vec<BuildState>) {
        let unplaced = self.of_kind[kind as usize] & !state.placed;
        if unplaced == 0 {
            return;
        }
        let mut choices = unplaced & self.placeable(state.placed);
        while choices != 0 {
            let piece = 1 << choices.trailing_zeros();
            states.push(BuildState {
                placed: state.placed | piece,
                ..state
            });
            choices ^= piece;
        }
    }

    fn placeable(&mut self, placed: PieceSet) -> PieceSet {
        if let Some(&known) = self.placeable.get(&placed) {
            return known;
        }
        let picture = self.picture(placed);
        let (field, _) = picture.cleared();
        let mut placeable = 0;
        for (index, piece) in self.pieces.iter().enumerate() {
            if placed & (1 << index) == 0
                && let Some(piece) = piece.on_board(picture.full_rows() as Rows)
                && can_lock(piece, &field, self.rules)
            {
                placeable |= 1 << index;
            }
        }
        self.placeable.insert(placed, placeable);
        placeable
    }

    /// The start and the placed pieces, with no row cleared.
    fn picture(&self, placed: PieceSet) -> Field {
        let mut cells = self.start;
        for (index, piece) in self.pieces.iter().enumerate() {
            if placed & (1 << index) != 0 {
                cells |= piece.cells;
            }
        }
        field_of(cells)
    }
}

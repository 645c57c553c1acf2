//! The bot's look ahead: a beam search, one layer for each piece that the player can see.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::evaluate::Outlook;
use super::{Field, MoveSet, Placement, Position, Weights};
use crate::fingerprint::Seen;
use crate::game::{GameState, HEIGHT, MOST_GARBAGE_AT_ONCE, Streak, Tetromino};

/// The cap on memory: two layers of twice this many nodes, under 16 MB.
const WIDEST_BEAM: usize = 50_000;
/// The cost of each layer that a line of play does not live to see.
const DEATH: i32 = 5_000;

/// How much thought a move may have. Whatever it is, there is an answer.
#[derive(Clone, Copy)]
pub struct Budget<'a> {
    /// With no clock, the same number always gives the same move.
    pub positions: u64,
    /// The share of the allowed time that has passed. At 1 the search hurries to its end.
    pub clock: &'a dyn Fn() -> f64,
}

impl Budget<'_> {
    pub fn positions(positions: u64) -> Self {
        Self {
            positions,
            clock: &|| 0.0,
        }
    }

    fn spent(&self, positions: u64) -> f64 {
        (positions as f64 / self.positions.max(1) as f64).max((self.clock)())
    }
}

/// What a search found.
#[derive(Clone, Debug, Default)]
pub struct SearchResult {
    /// Every first move, best first.
    pub moves: Vec<Placement>,
    /// The worth of the best line of play.
    pub evaluation: i32,
    pub positions: u64,
    pub depth: usize,
}

/// The built-in bot's choice, after judging about `positions` boards. `None` once the game is over.
///
/// It sees what a player sees, aims for what the rules reward, and always gives the same answer.
///
/// ```
/// use tetroid::{GameState, Mode, Setup, best_placement, update};
///
/// let mut state = GameState::new(&Setup::new(Mode::Sprint, 1));
/// while let Some(placement) = best_placement(&state, 2_000) {
///     let events = placement.events(&state).expect("it can be reached");
///     state = events.into_iter().fold(state, update);
/// }
/// assert!(state.lines() >= 40);
/// ```
pub fn best_placement(state: &GameState, positions: u64) -> Option<Placement> {
    let weights = Weights::suited_to(state.rules());
    search(&Position::of(state), &weights, Budget::positions(positions))
        .moves
        .first()
        .copied()
}

pub fn search(position: &Position, weights: &Weights, budget: Budget) -> SearchResult {
    let depth = position.queue.len().max(1);
    let width = (budget.positions as usize / depth / 24).clamp(4, WIDEST_BEAM);
    let mut search = Search {
        position,
        weights,
        positions: 0,
    };

    let mut beam = search.first_layer();
    let mut order: Vec<usize> = beam.iter().map(|node| node.first_move.into()).collect();
    let mut reached = usize::from(!beam.is_empty());
    while (1..depth).contains(&reached) {
        let spent = budget.spent(search.positions);
        let until = spent + (1.0 - spent) / (depth - reached) as f64;
        let next = search.next_layer(&beam, reached, width, |positions| {
            budget.spent(positions) >= until
        });
        if next.is_empty() {
            break;
        }
        (beam, reached) = (next, reached + 1);
    }

    // The winner, then the others by their first impression, then those that lose at once.
    order.splice(..0, beam.first().map(|node| node.first_move.into()));
    order.extend(0..position.first_moves.len());
    let mut listed = HashSet::new();
    order.retain(|&index| listed.insert(index));
    SearchResult {
        moves: order
            .into_iter()
            .map(|index| position.first_moves[index])
            .collect(),
        evaluation: beam.first().map_or(0, |node| node.evaluation)
            - DEATH * (depth - reached) as i32,
        positions: search.positions,
        depth: reached,
    }
}

#[derive(Clone, Copy)]
struct Node {
    field: Field,
    streak: Streak,
    spare: Option<Tetromino>,
    /// Garbage that waits, and that has risen. Its holes cannot be seen, so it counts as height only.
    waiting: u8,
    risen: u8,
    first_move: u16,
    /// The worth of the locks so far, and of those with this board.
    earned: i32,
    evaluation: i32,
    /// The order of discovery, which breaks ties the same way everywhere.
    serial: u32,
}

impl Node {
    fn rank(&self) -> (Reverse<i32>, u32) {
        (Reverse(self.evaluation), self.serial)
    }

    fn fingerprint(&self) -> u64 {
        let spare = self.spare.map_or(7, |kind| kind as u64);
        let streak =
            u64::from(self.streak.clears_in_a_row) << 1 | u64::from(self.streak.last_was_difficult);
        self.field.fingerprint(streak << 3 | spare)
    }
}

struct Search<'a> {
    position: &'a Position,
    weights: &'a Weights,
    positions: u64,
}

impl Search<'_> {
    fn first_layer(&mut self) -> Vec<Node> {
        let position = self.position;
        let root = Node {
            field: position.field,
            streak: position.streak,
            spare: position.spare,
            waiting: position.waiting_garbage.min(100) as u8,
            risen: 0,
            first_move: 0,
            earned: 0,
            evaluation: 0,
            serial: 0,
        };
        let wait = self.wait_for_t(0);
        let children = (0..)
            .zip(&position.first_moves)
            .filter_map(|(first_move, &placement)| {
                self.child(&Node { first_move, ..root }, placement, 0, wait)
            });
        let mut layer: Vec<_> = children.collect();
        layer.sort_unstable_by_key(Node::rank);
        layer
    }

    /// Expands the beam, best first, for as long as the budget for this layer lasts.
    fn next_layer(
        &mut self,
        beam: &[Node],
        ply: usize,
        width: usize,
        is_spent: impl Fn(u64) -> bool,
    ) -> Vec<Node> {
        let (next, wait) = (self.position.queue[ply], self.wait_for_t(ply));
        let mut layer = Vec::with_capacity(2 * width);
        let mut bar = i32::MIN;
        let mut seen = Seen::default();
        for node in beam.iter().filter(|node| seen.insert(node.fingerprint())) {
            if !layer.is_empty() && is_spent(self.positions) {
                break;
            }
            for kind in [Some(next), node.spare.filter(|&spare| spare != next)]
                .into_iter()
                .flatten()
            {
                MoveSet::of(kind, &node.field).for_each(|placement| {
                    layer.extend(
                        self.child(node, placement, ply, wait)
                            .filter(|child| child.evaluation > bar),
                    );
                    if layer.len() == 2 * width {
                        bar = layer
                            .select_nth_unstable_by_key(width, Node::rank)
                            .1
                            .evaluation;
                        layer.truncate(width);
                    }
                });
            }
        }
        layer.sort_unstable_by_key(Node::rank);
        layer
    }

    /// The node after a placement, unless that loses the game.
    #[inline]
    fn child(
        &mut self,
        parent: &Node,
        placement: Placement,
        ply: usize,
        wait_for_t: i32,
    ) -> Option<Node> {
        self.positions += 1;
        let (weights, kind) = (self.weights, placement.piece.kind);
        let (field, lines) = parent.field.after(placement.piece);
        let (streak, clear) =
            parent
                .streak
                .after(lines, placement.spin, lines > 0 && field.is_empty());
        let next = self.position.queue.get(ply).copied();
        let spare = if next == Some(kind) {
            parent.spare
        } else {
            next
        };

        let (waiting, risen) = match lines {
            0 => {
                let rising = parent.waiting.min(MOST_GARBAGE_AT_ONCE as u8);
                (parent.waiting - rising, parent.risen + rising)
            }
            _ => (
                parent.waiting.saturating_sub(clear.attack() as u8),
                parent.risen,
            ),
        };
        let locks_out =
            placement.piece.at.y >= HEIGHT - 2 && placement.piece.lowest_row() >= HEIGHT;
        if field.spawn_height() + i32::from(risen) > HEIGHT
            || (lines == 0 && (locks_out || self.position.must_clear))
        {
            return None;
        }

        // Later rewards count a little less, or the bot would put off every clear.
        let earned = parent.earned + weights.lock(kind, clear) * (64 - ply.min(32) as i32) / 64;
        let wait_for_t = if spare == Some(Tetromino::T) {
            0
        } else {
            wait_for_t
        };
        let evaluation = earned
            + weights.board(
                field,
                Outlook {
                    garbage: (waiting + risen).into(),
                    wait_for_t,
                },
            )
            + weights.back_to_back * i32::from(streak.last_was_difficult)
            + weights.combo_alive * streak.clears_in_a_row.min(6) as i32
            + weights.spare_t * i32::from(spare == Some(Tetromino::T))
            + weights.spare_i * i32::from(spare == Some(Tetromino::I));
        Some(Node {
            field,
            streak,
            spare,
            waiting,
            risen,
            earned,
            evaluation,
            serial: self.positions as u32,
            ..*parent
        })
    }

    /// How many pieces come before the next T, after the one at `ply`. Past the previews, the mean.
    fn wait_for_t(&self, ply: usize) -> i32 {
        let later = self.position.queue.get(ply + 1..).unwrap_or_default();
        let unseen = match &self.position.bag {
            Some(bag) if bag.contains(&Tetromino::T) => bag.len() / 2,
            Some(bag) => bag.len() + 3,
            None => 4,
        };
        later
            .iter()
            .position(|&kind| kind == Tetromino::T)
            .unwrap_or(later.len() + unseen)
            .min(10) as i32
    }
}

//! Making each layer of the search from the one before it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use multiversion::multiversion;

use super::human_model::{HumanModel, move_features};
use super::lock::Lock;
use super::network::{self, Network, Upcoming};
use super::node::{Layer, Node};
use crate::engine::evaluate::{BoardContext, evaluate_board};
use crate::engine::{Field, Hold, MoveSet, Placement, Position, Weights};
use crate::fingerprint::FingerprintSet;
use crate::game::{Cell, HEIGHT, Movement, Orientation, Piece, Space, Tetromino};

/// A reward shrinks by one part in this many for each piece that comes before it. Otherwise the bot
/// would put off every clear.
const DISCOUNT_PARTS: i32 = 64;
/// Rewards are not discounted further after this many pieces.
const MAX_DISCOUNTED_DEPTH: usize = 32;
/// A combo adds nothing more to the evaluation after this many clears.
const MAX_VALUED_COMBO: u32 = 6;
/// A chain adds nothing more after this many clears, except through its surge.
const MAX_VALUED_CHAIN: u32 = 5;
/// A surge adds nothing more after this many rows.
const MAX_VALUED_SURGE: u32 = 255;
/// A longer wait for a T counts as this many pieces.
const MAX_WAIT_FOR_T: usize = 10;
/// The mean number of pieces before the T in a new 7-bag.
const WAIT_IN_NEW_BAG: usize = 3;
/// The wait for a T that is assumed when nothing is known of the pieces to come.
const WAIT_WITHOUT_BAG: usize = 4;
/// After the first move, the network is not asked about a move that clears nothing and adds more
/// [`mess`] than this. That skips many moves, and hardly any good ones.
const MAX_ADDED_MESS: u32 = 5;

/// A search in progress: what all of its layers share, and the work done so far.
pub struct BeamSearch<'a> {
    position: &'a Position,
    weights: &'a Weights,
    /// If there is one, it evaluates the boards in place of the weights.
    pub network: Option<&'a Network>,
    /// The rules of movement by which the evaluation judges whether a T can reach its slot.
    slot_movement: Movement,
    width: usize,
    positions: u64,
    /// A line that is expanded however poor it looks, with a step for each layer.
    plan: Vec<Planned>,
}

/// A move of the plan, and the node after it.
struct Planned {
    placement: Placement,
    node: Node,
}

/// What is the same for every move in one layer.
#[derive(Clone, Copy)]
struct Ply {
    /// The number of pieces placed before this one.
    depth: usize,
    /// The piece that the queue offers.
    next: Option<Tetromino>,
    /// The piece that spawns after it.
    following: Option<Tetromino>,
    /// The pieces to place after this one before a T comes from the queue.
    wait_for_t: i32,
    /// What the network knows of the pieces after this one.
    upcoming: Upcoming,
}

impl<'a> BeamSearch<'a> {
    pub fn new(position: &'a Position, weights: &'a Weights, width: usize) -> Self {
        Self {
            position,
            weights,
            network: weights.uses_network.then(Network::tetrio),
            slot_movement: position.rules.as_published().movement,
            width,
            positions: 0,
            plan: Vec::new(),
        }
    }

    /// Makes the search keep this line, as far as it is legal, and returns its first node.
    pub fn follow(&mut self, plan: &[Placement]) -> Option<Node> {
        let mut node = Node::root(self.position);
        for (depth, &placement) in plan.iter().enumerate() {
            let is_same = |legal: &Placement| legal.is_same_as(placement);
            if depth > 0 && !self.moves(&node, depth).iter().any(is_same) {
                break;
            }
            let Some(next) = self.after(&node, placement, depth) else {
                break;
            };
            self.plan.push(Planned {
                placement,
                node: next,
            });
            node = next;
        }
        self.planned(1)
    }

    /// The plan's node after this number of `pieces`.
    pub fn planned(&self, pieces: usize) -> Option<Node> {
        Some(self.plan.get(pieces.checked_sub(1)?)?.node)
    }

    /// The number of boards evaluated so far.
    pub fn positions(&self) -> u64 {
        self.positions
    }

    /// A node for each first move that does not lose at once, best first.
    pub fn first_layer(&mut self) -> Vec<Node> {
        let root = Node::root(self.position);
        let mut layer = Vec::new();
        for (index, child) in self.children(&root, &self.position.first_moves, 0) {
            layer.push(Node {
                first_move: index as u16,
                ..child
            });
        }
        layer.sort_unstable_by_key(Node::rank);
        layer
    }

    /// Every placement that is open to a node with `depth` pieces before it.
    pub fn moves(&self, node: &Node, depth: usize) -> Vec<Placement> {
        let mut moves = Vec::new();
        for (kind, _) in node.hold.choices(self.position.queue.get(depth).copied()) {
            MoveSet::new(kind, &node.field, &self.position.rules.movement).append_to(&mut moves);
        }
        moves
    }

    /// The nodes after `moves`, each with its move's index.
    ///
    /// With a model of a human, it tries only the likely moves, and each but the likeliest has a
    /// cost for being harder to find. A move of the plan is always tried, at no cost.
    pub fn children(
        &mut self,
        node: &Node,
        moves: &[Placement],
        depth: usize,
    ) -> Vec<(usize, Node)> {
        let ply = self.ply(depth);
        let mut candidates = Vec::with_capacity(moves.len());
        for (index, &placement) in moves.iter().enumerate() {
            let logit = self.weights.human.as_ref().map_or(0, |human| {
                self.positions += 1;
                human.logit(&move_features(placement, node, depth, self.position))
            });
            candidates.push((logit, Reverse(index as u16)));
        }
        // A human tries only a few moves, so it would be a waste to sort them all.
        let mut candidates = BinaryHeap::from(candidates);
        let is_on_plan = self
            .planned(depth)
            .is_none_or(|planned| planned.serial == node.serial);
        let planned = self.plan.get(depth).filter(|_| is_on_plan);
        let planned = planned.map(|planned| planned.placement);

        let mut likeliest = None;
        let mut children = Vec::new();
        while let Some((logit, Reverse(index))) = candidates.pop() {
            let placement = moves[usize::from(index)];
            let cost = match HumanModel::cost_to_find(likeliest.unwrap_or(logit) - logit) {
                _ if planned.is_some_and(|plan| plan.is_same_as(placement)) => 0,
                Some(cost) => cost,
                None if planned.is_some() => continue,
                None => break,
            };
            if let Some(mut child) = self.after_in(ply, node, placement) {
                likeliest.get_or_insert(logit);
                child.reward -= cost;
                child.evaluation -= cost;
                children.push((index.into(), child));
            }
        }
        children
    }

    /// Expands the beam, best first, until `is_spent` is true of the positions evaluated so far.
    pub fn next_layer(
        &mut self,
        beam: &[Node],
        depth: usize,
        is_spent: impl Fn(u64) -> bool,
    ) -> Vec<Node> {
        let ply = self.ply(depth);
        let mut layer = Layer::new(self.width);
        let mut seen = FingerprintSet::default();
        let planned = self.planned(depth);
        for node in planned.iter().chain(beam) {
            let is_new = seen.insert(node.fingerprint());
            if !is_new {
                continue;
            }
            if !layer.is_empty() && is_spent(self.positions) {
                break;
            }
            if self.weights.human.is_some() {
                for (_, child) in self.children(node, &self.moves(node, depth), depth) {
                    layer.offer(child);
                }
                continue;
            }
            for (kind, hold) in node.hold.choices(ply.next) {
                expand(self, node, kind, hold, ply, &mut layer);
            }
        }
        layer.into_sorted()
    }

    /// The node after a placement with `depth` pieces before it, unless that loses the game.
    pub fn after(&mut self, node: &Node, placement: Placement, depth: usize) -> Option<Node> {
        self.after_in(self.ply(depth), node, placement)
    }

    fn after_in(&mut self, ply: Ply, node: &Node, placement: Placement) -> Option<Node> {
        // With no previews, a player's first hold brings a piece that the search has not seen.
        let chosen = node.hold.after(placement.piece.kind, ply.next);
        let hold = chosen.or(node.hold.swapped(ply.next))?;
        self.child(node, placement, hold, ply)
    }

    /// The value of the position itself, before any move.
    pub fn root_evaluation(&self) -> i32 {
        self.evaluate_state(&Node::root(self.position), self.ply(0))
    }

    /// The node after a placement that leaves this `hold`, unless that loses the game.
    #[inline(always)]
    fn child(&mut self, parent: &Node, placement: Placement, hold: Hold, ply: Ply) -> Option<Node> {
        self.positions += 1;
        let piece = placement.piece;
        let lock = Lock::new(placement, parent, ply.depth, self.position);
        let Lock {
            field,
            clear,
            streak,
            attack,
            garbage,
        } = lock;
        let raised = RaisedField {
            field: &field,
            rows: garbage.risen.into(),
        };
        let in_well = piece.offset(0, parent.garbage.risen.into());
        if self.loses(in_well, clear.lines, raised, ply) {
            return None;
        }

        let reward = match &self.weights.dig {
            Some(dig) => parent
                .garbage
                .reward_for_digging(garbage, self.position, dig),
            None if self.network.is_some() => network::lock_reward(&lock, parent, self.weights),
            None => {
                let dug = parent.garbage.in_field() - garbage.in_field();
                self.weights.evaluate_lock(piece.kind, clear, attack)
                    + self.weights.dug * dug as i32
            }
        };
        let mut child = Node {
            field,
            streak,
            hold,
            garbage,
            reward: parent.reward + discounted(reward, ply.depth),
            serial: self.positions as u32,
            ..*parent
        };
        child.evaluation = child.reward + self.evaluate_state(&child, ply);
        Some(child)
    }

    /// Whether a lock ends the game.
    #[inline(always)]
    fn loses(&self, piece: Piece, lines: u32, after: RaisedField, ply: Ply) -> bool {
        let movement = &self.position.rules.movement;
        let follows_clear = lines > 0;
        let is_blocked = after.field.spawn_height() + after.rows > HEIGHT
            && match ply.following {
                Some(kind) => {
                    Piece::spawned(kind, Orientation::North, movement, follows_clear, &after)
                        .is_none()
                }
                // The next piece is unknown, so it is sure to have room only in a clutch.
                None => !(movement.clutch && follows_clear),
            };
        let needs_clear = self.position.must_clear || (movement.lock_out && is_above_well(piece));
        is_blocked || (needs_clear && !follows_clear)
    }

    /// The value of a node's board, streak and held piece.
    #[inline(always)]
    fn evaluate_state(&self, node: &Node, ply: Ply) -> i32 {
        let weights = self.weights;
        let held = node.hold.piece();
        if let Some(dig) = &weights.dig {
            let depths = node.garbage.depths(self.position);
            return dig.evaluate(weights, node.field, held, depths, &self.slot_movement);
        }
        let surge = self.position.rules.attack.surge(node.streak);
        let stored_surge = weights.surge * surge.min(MAX_VALUED_SURGE) as i32;
        if let Some(network) = self.network {
            let value = network::evaluate(network, node, &ply.upcoming, &self.slot_movement);
            return discounted(stored_surge + value, ply.depth + 1);
        }
        let has_held_t = held == Some(Tetromino::T);
        let context = BoardContext {
            garbage: (node.garbage.waiting + node.garbage.risen).into(),
            wait_for_t: if has_held_t { 0 } else { ply.wait_for_t },
        };
        evaluate_board(weights, node.field, context, &self.slot_movement)
            + weights.back_to_back * i32::from(node.streak.last_was_difficult())
            + weights.chain * node.streak.chain.min(MAX_VALUED_CHAIN) as i32
            + stored_surge
            + weights.combo_alive * node.streak.clears_in_a_row.min(MAX_VALUED_COMBO) as i32
            + weights.held_t * i32::from(has_held_t)
            + weights.held_i * i32::from(held == Some(Tetromino::I))
    }

    fn ply(&self, depth: usize) -> Ply {
        let position = self.position;
        let later = position.queue.get(depth + 1..).unwrap_or_default();
        Ply {
            depth,
            following: position.queue.get(depth + 1).copied(),
            next: position.queue.get(depth).copied(),
            wait_for_t: self.wait_for_t(later).min(MAX_WAIT_FOR_T) as i32,
            upcoming: match self.network {
                Some(_) => Upcoming::new(later, position.bag.as_deref()),
                None => Upcoming::default(),
            },
        }
    }

    /// How many pieces come before the next T, or the mean if it is not among the `later` ones.
    fn wait_for_t(&self, later: &[Tetromino]) -> usize {
        if let Some(wait) = later.iter().position(|&kind| kind == Tetromino::T) {
            return wait;
        }
        let unseen = match &self.position.bag {
            Some(bag) if bag.contains(&Tetromino::T) => bag.len() / 2,
            Some(bag) => bag.len() + WAIT_IN_NEW_BAG,
            None => WAIT_WITHOUT_BAG,
        };
        later.len() + unseen
    }
}

/// Offers the layer a child for each placement of one piece, which leaves this `hold`.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn expand(
    search: &mut BeamSearch,
    node: &Node,
    kind: Tetromino,
    hold: Hold,
    ply: Ply,
    layer: &mut Layer,
) {
    let max_mess = search.network.map(|_| mess(&node.field) + MAX_ADDED_MESS);
    MoveSet::new(kind, &node.field, &search.position.rules.movement).for_each(
        #[inline(always)]
        |placement| {
            if let Some(max_mess) = max_mess {
                let filled = node.field.with_piece(placement.piece);
                if filled.full_rows() == 0 && mess(&filled) > max_mess {
                    return;
                }
            }
            if let Some(child) = search.child(node, placement, hold, ply) {
                layer.offer(child);
            }
        },
    );
}

/// A quick measure of how much of a field is covered.
#[inline(always)]
fn mess(field: &Field) -> u32 {
    field.holes() + 2 * field.roofed_gaps()
}

/// A field with solid rows of garbage under it.
#[derive(Clone, Copy)]
struct RaisedField<'a> {
    field: &'a Field,
    rows: i32,
}

impl Space for RaisedField<'_> {
    fn is_blocked(&self, Cell { x, y }: Cell) -> bool {
        self.field.is_blocked(Cell {
            x,
            y: y - self.rows,
        })
    }
}

/// Whether locking the piece is a lock out. The first test is quick, and usually enough.
#[inline]
fn is_above_well(piece: Piece) -> bool {
    piece.at.y >= HEIGHT - 2 && piece.lowest_row() >= HEIGHT
}

#[inline]
fn discounted(reward: i32, depth: usize) -> i32 {
    reward * (DISCOUNT_PARTS - depth.min(MAX_DISCOUNTED_DEPTH) as i32) / DISCOUNT_PARTS
}

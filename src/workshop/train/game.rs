//! The games that the network learns from. They use the search's own model of the rules, which is
//! much quicker than `update`.

use super::model::{Group, Sample};
use super::{Progress, Stage};
use crate::engine::training::{Network, Node, Upcoming, active_inputs, last_layer};
use crate::engine::{Budget, Field, Hold, MAX_STACK_HEIGHT, Position, ROW_OF_ATTACK, Weights};
use crate::game::{RuleSetName, Rules, Streak, Tetromino, WIDTH};
use crate::rng::SeededRng;

const BAG_SIZE: usize = Tetromino::ALL.len();
/// The active piece and five previews.
const PIECES_IN_VIEW: usize = 6;
/// How many of the next pieces a sample knows. The last layer of a search knows none, and it is the
/// one that decides the move.
const KNOWN_PIECES: [usize; 9] = [0, 0, 0, 1, 1, 2, 3, 4, 5];
/// The sizes of the attacks that a game receives, all equally likely.
const ATTACKS: [u8; 16] = [1, 1, 1, 1, 1, 1, 2, 2, 3, 4, 5, 5, 5, 6, 8, 14];
/// A game's pressure is the stage's, multiplied by one of these.
const PRESSURES: [f32; 8] = [0.0, 0.6, 0.8, 1.0, 1.0, 1.0, 1.2, 1.4];
/// Among rows that rise together, about this many in a row have the same hole.
const ROWS_PER_HOLE: usize = 6;
/// In one step out of this many, the bot sees its garbage coming. In the others the garbage rises
/// with no warning, as it does for a bot that plays through the protocol.
const STEPS_PER_WARNING: usize = 4;
/// A game that does not top out is restarted after this many pieces, on average.
const MEAN_LENGTH: usize = 400;
/// The most boards that are compared in one step.
const GROUP_SIZE: usize = 4;
/// They are the best board of the last search, and others from among this many of its best.
const CANDIDATES: usize = 12;
/// One step in this many goes on from a random board of the group, and not from the best.
const STEPS_PER_EXPLORATION: usize = 10;

pub struct Game {
    rules: Rules,
    /// The boards that the last search chose between, with the best first.
    rivals: Vec<Node>,
    /// The pieces to come, which end with a whole bag.
    pieces: Vec<Tetromino>,
    /// The mean rows of garbage that arrive for each piece.
    pressure: f32,
}

impl Game {
    pub fn new(stage: &Stage, rng: &mut SeededRng) -> Self {
        let rules = RuleSetName::Tetrio.rules();
        let mut pieces = Vec::new();
        refill(&mut pieces, rng);
        let hold = Hold::On(Some(pieces.remove(0)));
        let start = Position::at_spawn(rules, Field::default(), hold, &[], Streak::default());
        Self {
            rules,
            rivals: vec![Node::root(&start)],
            pieces,
            pressure: stage.pressure * rng.pick(&PRESSURES),
        }
    }

    /// Searches on from each of the rival boards, and plays one of the searches to its end. Returns
    /// the boards with their new values, and the same for their mirror images.
    ///
    /// All of them get the same pieces and the same garbage, so that luck hardly affects the
    /// differences between their values.
    pub fn step(
        &mut self,
        network: &Network,
        stage: &Stage,
        baseline: f32,
        progress: &mut Progress,
        rng: &mut SeededRng,
    ) -> [Group; 2] {
        let upcoming = self.forget_pieces_after(rng.pick(&KNOWN_PIECES), rng);
        let incoming: u8 = (0..stage.depth).map(|_| self.random_attack(rng)).sum();
        let has_warning = rng.below(STEPS_PER_WARNING) == 0;
        let hole_seed = rng.next_seed();
        let played = match rng.below(STEPS_PER_EXPLORATION) {
            0 => rng.below(self.rivals.len()),
            _ => 0,
        };

        let movement = self.rules.as_published().movement;
        let mut groups = [Group::new(), Group::new()];
        let mut outcomes = Vec::new();
        for (index, node) in self.rivals.iter().enumerate() {
            let mut attacked = *node;
            if has_warning {
                attacked.garbage.waiting += incoming;
            } else {
                attacked.garbage.risen += incoming;
            }
            let position = self.position(&attacked, SeededRng::new(hole_seed));
            let layer = last_layer(
                &position,
                network,
                stage.depth,
                Budget::positions(stage.positions),
            );
            let value = layer.first().map_or(-stage.top_out_cost, |best| {
                in_rows(best.evaluation) - baseline
            });
            // The search adds the surge to the network's output.
            let surge = Weights::NETWORK.surge * self.rules.attack.surge(node.streak) as i32;
            // A row of garbage costs about a row of attack. Refunding that takes out much noise.
            let target = value - in_rows(surge) + f32::from(incoming);
            for (side, node) in [*node, mirrored_node(node)].iter().enumerate() {
                let inputs = active_inputs(node, &upcoming[side], &movement);
                groups[side].push(Sample { inputs, target });
            }
            if index == played {
                outcomes = layer;
            }
        }

        progress.pieces += stage.depth as f64;
        match outcomes.first() {
            Some(best) => progress.reward += f64::from(in_rows(best.reward)),
            None => progress.top_outs += 1.0,
        }
        if outcomes.is_empty() || rng.below(MEAN_LENGTH) < stage.depth {
            *self = Self::new(stage, rng);
        } else {
            self.rivals = pick_rivals(outcomes, rng);
            self.pieces.drain(..stage.depth);
            refill(&mut self.pieces, rng);
        }
        groups
    }

    /// The next `count` pieces, and what is left in the bag after them.
    fn queue_and_bag(&self, count: usize) -> (&[Tetromino], &[Tetromino]) {
        let (queue, rest) = self.pieces.split_at(count);
        (queue, &rest[..(rest.len() - 1) % BAG_SIZE + 1])
    }

    /// Deals all but the first `count` pieces again. Returns what is then known of the pieces to
    /// come, and its mirror image.
    ///
    /// The boards were chosen to suit the old pieces. If those stayed, the network would learn that
    /// every shape gets the piece that it needs.
    fn forget_pieces_after(&mut self, count: usize, rng: &mut SeededRng) -> [Upcoming; 2] {
        let in_bag = self.queue_and_bag(count).1.len();
        self.pieces.truncate(count + in_bag);
        rng.shuffle(&mut self.pieces[count..]);
        let mirror: Vec<_> = self
            .pieces
            .iter()
            .copied()
            .map(Tetromino::mirrored)
            .collect();
        let upcoming = [&self.pieces, &mirror]
            .map(|pieces| Upcoming::new(&pieces[..count], Some(&pieces[count..])));
        refill(&mut self.pieces, rng);
        upcoming
    }

    /// The rows that arrive during one piece, which is usually none.
    fn random_attack(&self, rng: &mut SeededRng) -> u8 {
        let mean_size = f32::from(ATTACKS.iter().sum::<u8>()) / ATTACKS.len() as f32;
        let is_attacked = (rng.below(1_000) as f32) < 1_000.0 * self.pressure / mean_size;
        if is_attacked { rng.pick(&ATTACKS) } else { 0 }
    }

    /// The position at a node, once the garbage that rose there has been given its holes.
    fn position(&self, node: &Node, mut rng: SeededRng) -> Position {
        let mut field = node.field;
        let mut garbage_rows = node.garbage.rows;
        let mut hole = 0;
        // The field has no room for a higher stack.
        let room = MAX_STACK_HEIGHT - field.height();
        for row in 0..i32::from(node.garbage.risen).min(room) {
            if row == 0 || rng.below(ROWS_PER_HOLE) == 0 {
                hole = rng.below(WIDTH as usize);
            }
            field = field.with_garbage_row(hole);
            garbage_rows = garbage_rows << 1 | 1;
        }
        let (queue, bag) = self.queue_and_bag(PIECES_IN_VIEW);
        Position {
            bag: Some(bag.to_vec()),
            waiting_garbage: node.garbage.waiting.into(),
            garbage_rows,
            ..Position::at_spawn(self.rules, field, node.hold, queue, node.streak)
        }
    }
}

/// The best node of a layer, and a few others that are nearly as good.
fn pick_rivals(mut layer: Vec<Node>, rng: &mut SeededRng) -> Vec<Node> {
    layer.truncate(CANDIDATES);
    rng.shuffle(&mut layer[1..]);
    let mut rivals: Vec<Node> = Vec::new();
    for node in layer {
        let is_same = |rival: &Node| rival.fingerprint() == node.fingerprint();
        if rivals.len() < GROUP_SIZE && !rivals.iter().any(is_same) {
            rivals.push(node);
        }
    }
    rivals
}

/// Adds whole bags until there are enough pieces for a step.
fn refill(pieces: &mut Vec<Tetromino>, rng: &mut SeededRng) {
    while pieces.len() < 2 * BAG_SIZE {
        let mut bag = Tetromino::ALL;
        rng.shuffle(&mut bag);
        pieces.extend(bag);
    }
}

fn in_rows(evaluation: i32) -> f32 {
    evaluation as f32 / ROW_OF_ATTACK as f32
}

fn mirrored_node(node: &Node) -> Node {
    let mut mirror = *node;
    mirror.field.0.reverse();
    mirror.hold = Hold::On(node.hold.piece().map(Tetromino::mirrored));
    mirror
}

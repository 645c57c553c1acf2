//! The keys that take a piece to a place: a plain search, one move at a time, under any rules.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::iter;

use super::field::{COLUMNS, ROWS};
use super::{Field, Placement};
use crate::game::{
    Event, GameState, LastRotation, Piece, Rotation, Rules, Space, Tetromino, update,
};

/// One press of a key. A held key is one press however far it takes the piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Press {
    Tap(Event),
    Held(Event),
}

impl Press {
    /// Turns come before moves, so that of two equal routes the one that turns first is found.
    const MOVES: [Self; 9] = [
        Self::Tap(Event::Clockwise),
        Self::Tap(Event::Anticlockwise),
        Self::Tap(Event::Flip),
        Self::Tap(Event::Left),
        Self::Tap(Event::Right),
        Self::Held(Event::Left),
        Self::Held(Event::Right),
        Self::Held(Event::Down),
        Self::Tap(Event::Down),
    ];

    pub fn event(self) -> Event {
        let (Self::Tap(event) | Self::Held(event)) = self;
        event
    }

    /// Soft drops are slow and stopping one halfway is hard, so routes avoid them where they can.
    fn cost(self) -> u32 {
        match self {
            Self::Held(Event::Down) => 16,
            Self::Tap(Event::Down) => 64,
            _ => 1,
        }
    }
}

/// The presses that place a piece, from any hold to the hard drop, each with its number of events.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Route(Vec<(Press, usize)>);

impl Route {
    /// The cheapest route from where the piece is now. It holds if the target is of another kind.
    pub fn to(target: Placement, state: &GameState) -> Option<Self> {
        let holds = state.active_piece()?.kind != target.piece.kind;
        let state = &if holds {
            update(state.clone(), Event::Hold)
        } else {
            state.clone()
        };
        state
            .active_piece()
            .filter(|piece| piece.kind == target.piece.kind)?;

        let mut walk = Pathfinder::new(state);
        let (last, _) = walk.find(|(_, placement)| placement.is_same_as(target))?;
        let trail = iter::successors(walk.nodes[last].came, |&(from, ..)| walk.nodes[from].came);
        let mut presses = vec![(Press::Tap(Event::Drop), 1)];
        presses.extend(trail.map(|(_, press, events)| (press, events)));
        presses.extend(holds.then_some((Press::Tap(Event::Hold), 1)));
        presses.reverse();
        Some(Self(presses))
    }

    pub fn presses(&self) -> impl Iterator<Item = Press> {
        self.counted_presses().map(|(press, _)| press)
    }

    /// Each press, with the number of events that it sends.
    pub fn counted_presses(&self) -> impl Iterator<Item = (Press, usize)> {
        self.0.iter().copied()
    }

    pub fn events(&self) -> impl Iterator<Item = Event> {
        self.counted_presses()
            .flat_map(|(press, events)| iter::repeat_n(press.event(), events))
    }
}

/// Visits each pose that the active piece can take, cheapest first, and yields where it would drop.
pub struct Pathfinder {
    field: Field,
    rules: Rules,
    nodes: Vec<Node>,
    frontier: BinaryHeap<Reverse<(u32, usize)>>,
    visited: Vec<bool>,
}

#[derive(Clone, Copy)]
struct Node {
    pose: Pose,
    /// The step before, the press, and the events that it took.
    came: Option<(usize, Press, usize)>,
}

type Pose = (Piece, LastRotation);

/// A box can hang over the wall or the floor by this much.
const MARGIN: usize = 3;

impl Pathfinder {
    pub fn new(state: &GameState) -> Self {
        let field = Field::from(state.board());
        let start = state.active_piece().filter(|&piece| field.fits(piece));
        Self {
            field,
            rules: *state.rules(),
            nodes: start
                .map(|piece| Node {
                    pose: (piece, state.last_rotation()),
                    came: None,
                })
                .into_iter()
                .collect(),
            frontier: start.map(|_| Reverse((0, 0))).into_iter().collect(),
            visited: vec![false; (COLUMNS + MARGIN) * (ROWS as usize + MARGIN) * 4 * 3],
        }
    }

    fn slot((piece, last_rotation): Pose) -> usize {
        let (x, y) = (
            (piece.at.x + MARGIN as i32) as usize,
            (piece.at.y + MARGIN as i32) as usize,
        );
        let last_rotation = if piece.kind == Tetromino::T {
            last_rotation as usize
        } else {
            0
        };
        ((y * (COLUMNS + MARGIN) + x) * 4 + piece.orientation as usize) * 3 + last_rotation
    }

    fn after_event(&self, (piece, _): Pose, event: Event) -> Option<Pose> {
        let shift = |dx, dy| Some((piece.shifted(dx, dy, &self.field)?, LastRotation::None));
        let turn = |turn| piece.rotated(turn, self.rules.kicks, &self.field);
        let (piece, last_rotation) = match event {
            Event::Left => shift(-1, 0),
            Event::Right => shift(1, 0),
            Event::Clockwise => turn(Rotation::Clockwise),
            Event::Anticlockwise => turn(Rotation::Anticlockwise),
            Event::Flip => turn(Rotation::Flip),
            _ => shift(0, -1),
        }?;
        Some(self.rules.gravity.settle(piece, last_rotation, &self.field))
    }

    fn after_press(&self, pose: Pose, press: Press) -> Option<(usize, Pose)> {
        let poses = iter::successors(self.after_event(pose, press.event()), |&pose| match press {
            Press::Held(event) => self.after_event(pose, event),
            Press::Tap(_) => None,
        });
        (1..).zip(poses).last()
    }

    fn dropped(&self, (piece, last_rotation): Pose) -> Placement {
        let landed = piece.dropped(&self.field);
        let last_rotation = if landed == piece {
            last_rotation
        } else {
            LastRotation::None
        };
        Placement {
            piece: landed,
            spin: self
                .rules
                .scoring
                .credit(landed.spin(last_rotation, &self.field)),
        }
    }
}

impl Iterator for Pathfinder {
    type Item = (usize, Placement);

    fn next(&mut self) -> Option<Self::Item> {
        let (cost, index) = iter::from_fn(|| self.frontier.pop())
            .map(|Reverse(entry)| entry)
            .find(|&(_, index)| !self.visited[Self::slot(self.nodes[index].pose)])?;
        let from = self.nodes[index].pose;
        self.visited[Self::slot(from)] = true;
        for press in Press::MOVES {
            if let Some((events, pose)) = self.after_press(from, press)
                && !self.visited[Self::slot(pose)]
            {
                self.frontier
                    .push(Reverse((cost + press.cost(), self.nodes.len())));
                self.nodes.push(Node {
                    pose,
                    came: Some((index, press, events)),
                });
            }
        }
        Some((index, self.dropped(from)))
    }
}

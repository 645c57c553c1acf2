//! Dijkstra's search over key presses: one move at a time, under any rules.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::engine::COLUMNS;
use crate::engine::field::ROWS;
use crate::engine::{Field, Placement, Press};
use crate::game::{
    Event, GameState, LastRotation, Orientation, Piece, Rotation, Rules, Space, Tetromino,
};
use crate::sorting::SortOn;

/// Rotations come first, so that of two equal routes the one that rotates first is found.
const PRESSES: [Press; 9] = [
    Press::Tap(Event::Clockwise),
    Press::Tap(Event::Anticlockwise),
    Press::Tap(Event::Flip),
    Press::Tap(Event::Left),
    Press::Tap(Event::Right),
    Press::Held(Event::Left),
    Press::Held(Event::Right),
    Press::Held(Event::Down),
    Press::Tap(Event::Down),
];

/// Soft drops are slow and stopping one halfway is hard, so routes avoid them where they can.
fn cost_of(press: Press) -> u32 {
    match press {
        Press::Held(Event::Down) => 16,
        Press::Tap(Event::Down) => 64,
        _ => 1,
    }
}

/// Visits each pose that the active piece can take, cheapest first.
pub struct Pathfinder {
    field: Field,
    rules: Rules,
    nodes: Vec<Node>,
    frontier: BinaryHeap<Reverse<Candidate>>,
    /// Indexed by [`Pose::index`].
    visited: Vec<bool>,
}

/// A pose that the search has visited.
pub struct Visit {
    node: usize,
    /// Where a hard drop from the pose locks the piece.
    pub placement: Placement,
}

/// A node that waits to be visited. The cheapest is next, and of those the oldest.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    cost: u32,
    node: usize,
}

/// A pose, and one way to reach it.
struct Node {
    pose: Pose,
    /// This is `None` for the pose that the search starts from.
    edge: Option<Edge>,
}

/// The press that leads to a node from its parent.
#[derive(Clone, Copy)]
struct Edge {
    parent: usize,
    press: Press,
    /// The number of events that the press sends.
    events: usize,
}

/// All that decides where a piece can go next, and the spin that it would lock with.
#[derive(Clone, Copy)]
struct Pose {
    piece: Piece,
    last_rotation: LastRotation,
}

impl Pose {
    /// A piece's box can hang over the left wall or the floor by this much.
    const MARGIN: usize = 3;
    const COLUMNS: usize = COLUMNS + Self::MARGIN;
    const ROWS: usize = ROWS as usize + Self::MARGIN;
    const ORIENTATIONS: usize = 4;
    const LAST_ROTATIONS: usize = 3;
    const COUNT: usize = Self::COLUMNS * Self::ROWS * Self::ORIENTATIONS * Self::LAST_ROTATIONS;

    /// A number below [`Self::COUNT`]. Only a T's last rotation counts: any other piece spins
    /// where it is immobile, and nothing but a rotation leads there.
    fn index(self) -> usize {
        let x = (self.piece.at.x + Self::MARGIN as i32) as usize;
        let y = (self.piece.at.y + Self::MARGIN as i32) as usize;
        let last_rotation = match self.piece.kind {
            Tetromino::T => self.last_rotation as usize,
            _ => 0,
        };
        let cell = y * Self::COLUMNS + x;
        let piece = cell * Self::ORIENTATIONS + self.piece.orientation as usize;
        piece * Self::LAST_ROTATIONS + last_rotation
    }
}

impl Pathfinder {
    /// A search from where the active piece is now.
    pub fn new(state: &GameState) -> Self {
        let start = state.active_piece().map(|piece| Pose {
            piece,
            last_rotation: state.last_rotation(),
        });
        Self::starting_at(start, Field::from(state.board()), state.rules())
    }

    /// A search for a piece that spawns facing north. It may always spawn higher, as in a clutch.
    pub fn from_spawn(kind: Tetromino, field: &Field, rules: &Rules) -> Self {
        let spawned = Piece::spawned(kind, Orientation::North, &rules.movement, true, field);
        let start = spawned.map(|piece| {
            let (piece, last_rotation) = rules.gravity.settle(piece, LastRotation::None, field);
            Pose {
                piece,
                last_rotation,
            }
        });
        Self::starting_at(start, *field, rules)
    }

    fn starting_at(start: Option<Pose>, field: Field, rules: &Rules) -> Self {
        let mut pathfinder = Self {
            field,
            rules: *rules,
            nodes: Vec::new(),
            frontier: BinaryHeap::new(),
            visited: vec![false; Pose::COUNT],
        };
        if let Some(pose) = start.filter(|pose| field.fits(pose.piece)) {
            pathfinder.push(0, Node { pose, edge: None });
        }
        pathfinder
    }

    /// Every placement that it can reach, once each.
    pub fn placements(self) -> Vec<Placement> {
        let mut all: Vec<_> = self.map(|visit| visit.placement).collect();
        all.sort_on(|placement| (placement.piece.footprint(), placement.spin));
        all.dedup_by(|a, b| a.is_same_as(*b));
        all
    }

    /// The presses that lead to a visited pose, in order, each with its number of events.
    pub fn presses_to(&self, visit: &Visit) -> Vec<(Press, usize)> {
        let mut presses = Vec::new();
        let mut node = visit.node;
        while let Some(edge) = self.nodes[node].edge {
            presses.push((edge.press, edge.events));
            node = edge.parent;
        }
        presses.reverse();
        presses
    }

    fn push(&mut self, cost: u32, node: Node) {
        self.frontier.push(Reverse(Candidate {
            cost,
            node: self.nodes.len(),
        }));
        self.nodes.push(node);
    }

    fn pop_unvisited(&mut self) -> Option<Candidate> {
        loop {
            let Reverse(candidate) = self.frontier.pop()?;
            if !self.visited[self.nodes[candidate.node].pose.index()] {
                return Some(candidate);
            }
        }
    }

    /// The node that a press leads to, unless it does nothing.
    fn after_press(&self, parent: usize, press: Press) -> Option<Node> {
        let mut pose = self.after_event(self.nodes[parent].pose, press.event())?;
        let mut events = 1;
        if let Press::Held(event) = press {
            while let Some(next) = self.after_event(pose, event) {
                pose = next;
                events += 1;
            }
        }
        let edge = Some(Edge {
            parent,
            press,
            events,
        });
        Some(Node { pose, edge })
    }

    fn after_event(&self, Pose { piece, .. }: Pose, event: Event) -> Option<Pose> {
        let shift = |dx, dy| Some((piece.shifted(dx, dy, &self.field)?, LastRotation::None));
        let rotate = |rotation| piece.rotated(rotation, &self.rules.movement, &self.field);
        let (moved, last_rotation) = match event {
            Event::Left => shift(-1, 0),
            Event::Right => shift(1, 0),
            Event::Clockwise => rotate(Rotation::Clockwise),
            Event::Anticlockwise => rotate(Rotation::Anticlockwise),
            Event::Flip => rotate(Rotation::Flip),
            _ => shift(0, -1),
        }?;
        let (piece, last_rotation) = self.rules.gravity.settle(moved, last_rotation, &self.field);
        Some(Pose {
            piece,
            last_rotation,
        })
    }

    fn hard_dropped(&self, pose: Pose) -> Placement {
        let piece = pose.piece.dropped(&self.field);
        let last_rotation = if piece == pose.piece {
            pose.last_rotation
        } else {
            LastRotation::None
        };
        let spin = self
            .rules
            .movement
            .spins
            .spin(piece, last_rotation, &self.field);
        Placement { piece, spin }
    }
}

impl Iterator for Pathfinder {
    type Item = Visit;

    fn next(&mut self) -> Option<Visit> {
        let Candidate { cost, node } = self.pop_unvisited()?;
        let pose = self.nodes[node].pose;
        self.visited[pose.index()] = true;
        for press in PRESSES {
            if let Some(next) = self.after_press(node, press)
                && !self.visited[next.pose.index()]
            {
                self.push(cost + cost_of(press), next);
            }
        }
        Some(Visit {
            node,
            placement: self.hard_dropped(pose),
        })
    }
}

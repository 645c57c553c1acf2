//! Every move and edit that the player has tried, so that trying another loses none.

use super::Position;
use crate::game::Piece;

/// A position, and how it was reached.
struct Node {
    position: Position,
    /// The piece that locked. `None` for the root and for an edit.
    played: Option<Piece>,
    parent: Option<usize>,
    /// Oldest first.
    children: Vec<usize>,
    /// The child that was last visited, which is the way forward.
    next: Option<usize>,
}

/// A tree of positions, one of which is on the board. Nodes refer to each other by index.
pub struct Tree {
    nodes: Vec<Node>,
    current: usize,
}

impl Node {
    fn new(position: Position, played: Option<Piece>, parent: Option<usize>) -> Self {
        Self {
            position,
            played,
            parent,
            children: Vec::new(),
            next: None,
        }
    }
}

impl Tree {
    pub fn new(root: Position) -> Self {
        Self {
            nodes: vec![Node::new(root, None, None)],
            current: 0,
        }
    }

    fn node(&self) -> &Node {
        &self.nodes[self.current]
    }

    pub fn position(&self) -> &Position {
        &self.node().position
    }

    pub fn is_at_root(&self) -> bool {
        self.current == 0
    }

    /// Whether nothing has been tried.
    pub fn is_bare(&self) -> bool {
        self.nodes.len() == 1
    }

    pub fn can_go_forward(&self) -> bool {
        self.node().next.is_some()
    }

    /// Goes on by a move. One that was tried before keeps what followed it.
    pub fn play(&mut self, piece: Piece, position: Position) {
        let tried = self.node().children.iter().copied().find(|&child| {
            let child = &self.nodes[child];
            child.played.map(Piece::footprint) == Some(piece.footprint())
                && child.position.setup == position.setup
        });
        match tried {
            Some(child) => self.visit(child),
            None => self.add(position, Some(piece)),
        }
    }

    /// Goes on by an edit. Edits in a row count as one.
    pub fn edit(&mut self, position: Position) {
        let node = self.node();
        if !self.is_at_root() && node.played.is_none() && node.children.is_empty() {
            self.nodes[self.current].position = position;
        } else {
            self.add(position, None);
        }
    }

    fn add(&mut self, position: Position, played: Option<Piece>) {
        let child = self.nodes.len();
        self.nodes[self.current].children.push(child);
        self.nodes
            .push(Node::new(position, played, Some(self.current)));
        self.visit(child);
    }

    fn visit(&mut self, node: usize) {
        if let Some(parent) = self.nodes[node].parent {
            self.nodes[parent].next = Some(node);
        }
        self.current = node;
    }

    pub fn back(&mut self) {
        self.current = self.node().parent.unwrap_or(self.current);
    }

    pub fn forward(&mut self) {
        self.current = self.node().next.unwrap_or(self.current);
    }

    pub fn back_to_root(&mut self) {
        self.current = 0;
    }

    /// The nodes from the current one up to the root.
    fn ancestry(&self) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(self.current), |&node| self.nodes[node].parent)
    }

    /// The branches at the nearest fork behind, and the index of the one that was taken.
    fn fork(&self) -> Option<(&[usize], usize)> {
        self.ancestry().find_map(|node| {
            let branches = &self.nodes[self.nodes[node].parent?].children;
            let taken = branches.iter().position(|&branch| branch == node)?;
            (branches.len() > 1).then_some((&branches[..], taken))
        })
    }

    /// At the nearest fork behind: the number of this branch, from 1, and how many there are.
    pub fn branch(&self) -> Option<(usize, usize)> {
        let (branches, taken) = self.fork()?;
        Some((taken + 1, branches.len()))
    }

    /// Goes to the start of that fork's next branch.
    pub fn switch_branch(&mut self) {
        if let Some((branches, taken)) = self.fork() {
            self.visit(branches[(taken + 1) % branches.len()]);
        }
    }

    /// The moves since the last edit, in order, each with the position that it was played in.
    pub fn moves(&self) -> Vec<(&Position, Piece)> {
        let mut moves = Vec::new();
        let mut node = self.node();
        while let (Some(piece), Some(parent)) = (node.played, node.parent) {
            node = &self.nodes[parent];
            moves.push((&node.position, piece));
        }
        moves.reverse();
        moves
    }
}

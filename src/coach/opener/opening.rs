//! Which opener a game starts with, and how long the player kept to it.

use super::book::Opener;
use super::finish::Hand;
use super::plan::{MAX_PIECES, Plan};
use super::progress::PlanProgress;
use super::start::{PIECES_TO_NAME, Start, garbage_rows, raised};
use crate::engine::Placement;
use crate::game::update;
use crate::timing::History;

/// The opener of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opening {
    /// The opener's name, as players write it.
    pub name: &'static str,
    pub is_mirrored: bool,
    /// How many of the first pieces are in the book.
    pub pieces: usize,
    pub departure: Option<Departure>,
}

/// Where the player left an opener before it was finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Departure {
    /// The piece that left the book, counted from 0.
    pub piece: usize,
    /// What the book would have done, if the pieces at hand allowed it to go on.
    pub book_move: Option<Placement>,
}

impl Opening {
    pub fn from_game(history: &History) -> Option<Self> {
        let start = Start::at(history, 0)?;
        let found = recognise(&start)?;
        Some(Self {
            name: found.name,
            is_mirrored: found.plans.iter().any(|plan| plan.is_mirrored),
            pieces: found.pieces,
            departure: departure(&start, &found),
        })
    }

    /// The opener that a piece is a book move of, at the start or after a perfect clear.
    pub fn name_at(history: &History, piece: usize) -> Option<&'static str> {
        let first = last_empty_board(history, piece)?;
        let found = recognise(&Start::at(history, first)?)?;
        (piece < first + found.pieces).then_some(found.name)
    }
}

/// The latest piece, up to this one and within an opener's length, that met an empty board.
fn last_empty_board(history: &History, piece: usize) -> Option<usize> {
    let earliest = (piece + 1).saturating_sub(MAX_PIECES);
    let mut state = history.at_start_of(earliest).state;
    let mut found = None;
    for earlier in earliest..=piece {
        if state.board().is_empty() {
            found = Some(earlier);
        }
        let events = history.events_of(earlier).iter();
        state = events.map(|timed| timed.event).fold(state, update);
    }
    found
}

/// An opener that a start has, in one of its two mirror images.
struct Found {
    name: &'static str,
    /// The variants that fit. There are none if the opener was recognised only by its spins.
    plans: Vec<Plan>,
    /// The pieces that are in the book.
    pieces: usize,
}

/// The opener whose first bag is most like the player's, and then the one that goes furthest.
fn recognise(start: &Start) -> Option<Found> {
    let mut candidates = Vec::new();
    let mut by_spins = None;
    for opener in Opener::all() {
        if let Some(pieces) = start.pieces_in_signature(&opener.signature) {
            by_spins = Some(Found {
                name: opener.name,
                plans: Vec::new(),
                pieces,
            });
        }
        let plans = opener.plans_from(|first_bag| start.has_first_bag(first_bag));
        for plans in plans.chunk_by(|a, b| a.is_mirrored == b.is_mirrored) {
            let likeness = plans.iter().map(|plan| start.likeness(&plan.bags[0])).max();
            let pieces = plans.iter().map(|plan| start.pieces_in(plan)).max();
            if let Some(pieces) = pieces.filter(|&pieces| pieces >= PIECES_TO_NAME) {
                let found = Found {
                    name: opener.name,
                    plans: plans.to_vec(),
                    pieces,
                };
                candidates.push(((likeness, pieces), found));
            }
        }
    }
    let best = candidates.into_iter().max_by_key(|(rank, _)| *rank);
    let by_pictures = best.map(|(_, found)| found);
    match (by_pictures, by_spins) {
        (Some(pictured), Some(spun)) if spun.pieces > pictured.pieces => Some(spun),
        (by_pictures, by_spins) => by_pictures.or(by_spins),
    }
}

fn departure(start: &Start, found: &Found) -> Option<Departure> {
    if found.plans.is_empty() || found.plans.iter().any(|plan| start.finishes(plan)) {
        return None;
    }
    let mut piece = found.pieces;
    let mut ways: Vec<_> = (found.plans.iter())
        .filter_map(|plan| start.follow(plan).get(piece).copied())
        .collect();
    let is_solving = ways.iter().any(PlanProgress::is_solving);
    // The book has no pictures of a perfect clear, so it is left by the move that rules it out.
    while let Some(open) = still_solvable(start, piece, &ways) {
        ways = open;
        piece += 1;
    }
    let state = &start.steps.get(piece)?.before;
    let hand = Hand::visible(state);
    let book_move = ways
        .iter()
        .find_map(|&way| hand.line(way)?.first().copied());
    if is_solving && book_move.is_none() {
        // The pieces allowed no perfect clear, so the player is not to blame.
        return None;
    }
    Some(Departure {
        piece,
        book_move: book_move.map(|placement| raised(placement, garbage_rows(state))),
    })
}

/// The ways to a perfect clear that are still open after a piece, if there are any.
fn still_solvable<'a>(
    start: &Start,
    piece: usize,
    ways: &[PlanProgress<'a>],
) -> Option<Vec<PlanProgress<'a>>> {
    let played = *start.moves.get(piece)?;
    let state = &start.steps[piece].after;
    let hand = Hand::visible(state);
    let open: Vec<_> = (ways.iter().filter(|way| way.is_solving()))
        .filter_map(|way| way.after(played, &state.rules().movement))
        .filter(|&way| hand.line(way).is_some())
        .collect();
    (!open.is_empty()).then_some(open)
}

//! From boards and their pieces to a fumen string.

use super::sheet::{CELLS, GARBAGE, PIECES, Sheet, piece_number};
use super::{DIGITS, flag};
use crate::game::{Board, Piece};

/// A page for each board, on which its piece locks. What lies above a fumen's 23 rows is left out.
pub fn encode(pages: impl IntoIterator<Item = (Board, Option<Piece>)>) -> String {
    let mut digits: Vec<usize> = Vec::new();
    let mut expected = Sheet::EMPTY;
    // Where the count of further unchanged pages is, while a run of them goes on.
    let mut counter: Option<usize> = None;
    for (board, piece) in pages {
        let (sheet, is_first) = (Sheet::of(&board), digits.is_empty());
        match counter.filter(|&at| sheet == expected && digits[at] < DIGITS.len() - 1) {
            Some(at) => digits[at] += 1,
            None => {
                write_changes(&mut digits, &expected, &sheet);
                counter = (sheet == expected).then_some(digits.len());
                digits.extend(counter.map(|_| 0));
            }
        }
        let piece = piece.filter(|&piece| sheet.locked(Some(piece)).is_some());
        let flags = if is_first { flag::STANDARD_COLOURS } else { 0 };
        write(
            &mut digits,
            flags * PIECES + piece.and_then(piece_number).unwrap_or(0),
            3,
        );
        expected = sheet.locked(piece).unwrap_or(sheet);
    }
    "v115@"
        .chars()
        .chain(digits.into_iter().map(|digit| char::from(DIGITS[digit])))
        .collect()
}

fn write_changes(digits: &mut Vec<usize>, from: &Sheet, to: &Sheet) {
    let changes: Vec<_> = from
        .0
        .iter()
        .zip(to.0)
        .map(|(from, to)| usize::from(GARBAGE + to - from))
        .collect();
    for run in changes.chunk_by(|a, b| a == b) {
        write(digits, run[0] * CELLS + run.len() - 1, 2);
    }
}

fn write(digits: &mut Vec<usize>, number: usize, length: usize) {
    digits.extend((0..length).map(|place| number >> (6 * place) & 63));
}

//! A [`Reason`] in words.

use std::fmt::{self, Display, Formatter};

use super::deed::Deed;
use super::gain::{Counts, Gain};
use super::reason::{Criticism, Reason};
use crate::game::{Clear, Piece, WIDTH};

impl Display for Reason {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Best => write!(f, "as good as the coach's move"),
            Self::NearlyBest => write!(f, "nearly as good as the coach's move"),
            Self::LedToPerfectClear => write!(f, "led to a perfect clear"),
            Self::Opener(name) => write!(f, "builds the {name}"),
            Self::Hopeless { garbage } => write!(f, "the game was all but lost{}", under(*garbage)),
            Self::Ambushed { garbage } => write!(
                f,
                "tops out{} that came too late to answer",
                under(*garbage)
            ),
            Self::Worse(criticism) => criticism.fmt(f),
            Self::Kept { words, .. } => f.write_str(words),
        }
    }
}

impl Display for Criticism {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let deed = self.deed;
        let is_end = matches!(deed, Deed::TopsOut { .. } | Deed::EndsCombo);
        let doom = match self.garbage {
            _ if !self.is_fatal || is_end => String::new(),
            0 => ", and soon loses".into(),
            rows => format!(", and soon tops out{}", under(rows)),
        };
        match &self.gain {
            Some(gain) => write!(f, "{deed}{doom}; the coach {gain}"),
            None if self.is_fatal => write!(f, "{deed}{doom}; the coach plays on"),
            None => write!(
                f,
                "{deed}; the coach's line is better, for no simple reason"
            ),
        }
    }
}

impl Display for Deed {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match *self {
            Self::TopsOut { garbage } => write!(f, "tops out{}", under(garbage)),
            Self::EndsCombo => write!(f, "ends the combo"),
            Self::SpoilsSlot => write!(f, "spoils the T-spin slot"),
            Self::BlocksWell => write!(f, "blocks the well"),
            Self::BuriesGarbage => write!(f, "stacks over the next hole in the garbage"),
            Self::CoversHoles(holes) => write!(f, "covers {}", spelled(holes, "hole")),
            Self::LetsIn(rows) => write!(f, "lets {} of garbage rise", spelled(rows, "row")),
            Self::Wastes(kind) => write!(f, "wastes the {}", kind.letter()),
            Self::BreaksBackToBack => write!(f, "breaks back-to-back"),
            Self::MakesPit => write!(f, "makes a pit that needs an I"),
            Self::Clears(lines) => write!(f, "clears {}", spelled(lines, "line")),
            Self::Places(piece) => write!(f, "puts the {} {}", piece.kind.letter(), place(piece)),
        }
    }
}

impl Display for Gain {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let (verb, noun, Counts { worse, better }) = match self {
            Self::Clear { clear, pieces } => {
                let mut letters: Vec<_> = pieces
                    .iter()
                    .map(|kind| kind.letter().to_string())
                    .collect();
                let (clear, last) = (clear_name(*clear), letters.pop().unwrap_or_default());
                return match letters.join(", ") {
                    none if none.is_empty() => write!(f, "makes {clear} at once, with the {last}"),
                    before => write!(f, "makes {clear} with {before} and then {last}"),
                };
            }
            Self::Height(Counts { worse, better }) => {
                return write!(f, "ends at height {better}, not {worse}");
            }
            Self::Attack(counts) => ("sends", "row", *counts),
            Self::Digging(counts) => ("digs", "row", *counts),
            Self::Lines(counts) => ("clears", "line", *counts),
            Self::Garbage(counts) => ("lets in", "row", *counts),
            Self::Holes(counts) => ("leaves", "hole", *counts),
        };
        write!(f, "{verb} {}", spelled(better, noun))?;
        if better > 0 && worse > 0 {
            write!(f, ", not {}", number(worse))?;
        }
        Ok(())
    }
}

/// Such as "a quad" or "an S-spin double".
fn clear_name(clear: Clear) -> String {
    match clear.name().unwrap_or_default() {
        _ if clear.perfect => "a perfect clear".into(),
        name if name.starts_with(['S', 'L', 'I', 'O']) => format!("an {name}"),
        name => format!("a {name}"),
    }
}

fn place(piece: Piece) -> &'static str {
    let middle = piece.cells().iter().map(|cell| cell.x).sum::<i32>() / 4;
    match 3 * middle / (WIDTH - 1) {
        0 => "on the left",
        1 => "in the middle",
        _ => "on the right",
    }
}

fn number(count: u32) -> String {
    const WORDS: [&str; 11] = [
        "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    ];
    WORDS
        .get(count as usize)
        .map_or_else(|| count.to_string(), |&word| word.into())
}

/// Such as "no holes", "a hole" or "11 holes".
fn spelled(count: u32, noun: &str) -> String {
    match count {
        1 => format!("a {noun}"),
        _ => format!("{} {noun}s", number(count)),
    }
}

fn under(garbage: u32) -> String {
    match garbage {
        0 => String::new(),
        rows => format!(" under {} of garbage", spelled(rows, "row")),
    }
}

//! Encodes and decodes the entries that fill the blocks of a game's file.
//!
//! An entry is one variable-length integer: a code in the low five bits, and its argument above
//! them. Some events have a second integer, such as the rows of an attack.

use crate::formats::event_code::EventCode;
use crate::formats::summary::Marks;
use crate::game::Millis;

const CODE_BITS: u32 = 5;
const CODE_MASK: u64 = (1 << CODE_BITS) - 1;

// The codes that are not events.
const TRUNCATE: u8 = 29;
const MARKS: u8 = 30;
const OTHER_SIDE: u8 = 31;

/// The bits of an integer that each of its bytes holds.
const VARINT_BITS: u32 = 7;
/// Set in every byte of an integer but its last.
const VARINT_MORE: u8 = 1 << VARINT_BITS;
/// A longer integer is rejected, so that none can overflow.
const MAX_VARINT_LENGTH: usize = 8;

/// One change to a stored game. A file is only appended to, so even a rewind is an entry.
#[derive(Clone, Copy, Debug)]
pub enum Entry {
    /// An event, `delay` after the last one on the same board.
    Event { delay: Millis, event: EventCode },
    /// A rewind or an undo, which keeps only this many events.
    Truncate(usize),
    /// Replaces the game's marks.
    Marks(Marks),
    /// The entries that follow are the other board's.
    OtherSide,
}

impl Entry {
    /// Reads one entry from the front of `bytes`. Returns `None` if it is cut short or out of
    /// range.
    pub fn read(bytes: &mut &[u8]) -> Option<Self> {
        let number = read_varint(bytes)?;
        let code = (number & CODE_MASK) as u8;
        let argument = number >> CODE_BITS;
        Some(match code {
            TRUNCATE => Self::Truncate(usize::try_from(argument).ok()?),
            MARKS => Self::Marks(Marks(u8::try_from(argument).ok()?)),
            OTHER_SIDE => Self::OtherSide,
            _ => {
                let number = if EventCode::has_number(code) {
                    u32::try_from(read_varint(bytes)?).ok()?
                } else {
                    0
                };
                Self::Event {
                    delay: argument,
                    event: EventCode { code, number },
                }
            }
        })
    }

    pub fn to_bytes(self) -> Vec<u8> {
        let mut bytes = Vec::new();
        match self {
            Self::Event { delay, event } => {
                write_code(&mut bytes, event.code, delay);
                if EventCode::has_number(event.code) {
                    write_varint(&mut bytes, event.number.into());
                }
            }
            Self::Truncate(kept) => write_code(&mut bytes, TRUNCATE, kept as u64),
            Self::Marks(marks) => write_code(&mut bytes, MARKS, marks.0.into()),
            Self::OtherSide => write_code(&mut bytes, OTHER_SIDE, 0),
        }
        bytes
    }
}

fn write_code(bytes: &mut Vec<u8>, code: u8, argument: u64) {
    write_varint(bytes, (argument << CODE_BITS) | u64::from(code));
}

/// Writes LEB128: seven bits a byte, lowest first, with the top bit set if more follow.
fn write_varint(bytes: &mut Vec<u8>, mut number: u64) {
    while number >= u64::from(VARINT_MORE) {
        bytes.push(number as u8 | VARINT_MORE);
        number >>= VARINT_BITS;
    }
    bytes.push(number as u8);
}

/// Reads an integer from the front of `bytes`. Returns `None` if it is cut short or too long.
fn read_varint(bytes: &mut &[u8]) -> Option<u64> {
    let mut number = 0;
    for place in 0..MAX_VARINT_LENGTH as u32 {
        let byte = *bytes.split_off_first()?;
        number |= u64::from(byte & !VARINT_MORE) << (place * VARINT_BITS);
        if byte & VARINT_MORE == 0 {
            return Some(number);
        }
    }
    None
}

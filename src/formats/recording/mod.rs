//! A stored game: its header and its timed steps. docs/files.md gives the layout.

use super::blocks::{self, Block, FileError, Framer};
use super::event_code::{self, ATTACK};
use super::header::{Game, Header};
use super::summary::{LONGEST_GAME, Marks, Summary};
use crate::game::{Event, GameState, Millis, Setup, Side};
use crate::timing::{History, TimedEvent, TimedGame};
use crate::tumble::{self, Turn};

/// Over a hundred hours of fast play.
pub const MAX_EVENTS: usize = 4_000_000;

/// An entry is one number: its code in the low five bits, and above them its argument.
const CODE_BITS: u32 = 5;
/// Keep only so many of the steps. A rewind or an undo.
const TRUNCATE: u8 = 29;
/// The game's marks are now these.
const MARKS: u8 = 30;
/// The entries that follow are the other board's.
const OTHER_SIDE: u8 = 31;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recording {
    pub header: Header,
    pub marks: Marks,
    /// By [`Side`], without what was rewound.
    pub events: [Vec<TimedEvent>; 2],
    /// The game's time when it was last stored, which may be after its last step.
    pub time: Millis,
    /// The bytes of the file that are whole.
    pub length: usize,
}

impl Recording {
    pub fn read(file: &[u8]) -> Result<Self, FileError> {
        let (json, start) = blocks::header(file)?;
        let header = Header::from_json(json)?;
        let (blocks, length) = blocks::blocks(file, start)?;
        let mut recording = Self {
            header,
            marks: Marks::default(),
            events: Default::default(),
            time: 0,
            length,
        };
        let mut side = Side::Home;
        for block in blocks {
            match block {
                Block::Entries(mut bytes) => {
                    while !bytes.is_empty() {
                        recording
                            .read_entry(&mut bytes, &mut side)
                            .ok_or_else(|| FileError::damaged("it holds an impossible entry"))?;
                    }
                    recording.time = recording.last_time(Side::Home);
                }
                Block::Summary(bytes) => {
                    let summary = Summary::from_bytes(bytes)
                        .ok_or_else(|| FileError::damaged("its summary is impossible"))?;
                    recording.time = recording.time.max(summary.time);
                }
            }
            if recording
                .events
                .iter()
                .any(|steps| steps.len() > MAX_EVENTS)
            {
                return Err(FileError::TooLarge("a game has at most 4,000,000 events"));
            }
        }
        Ok(recording)
    }

    fn read_entry(&mut self, bytes: &mut &[u8], side: &mut Side) -> Option<()> {
        let entry = read_number(bytes)?;
        let (code, argument) = ((entry % (1 << CODE_BITS)) as u8, entry >> CODE_BITS);
        match code {
            TRUNCATE => self.events[*side as usize].truncate(usize::try_from(argument).ok()?),
            MARKS => self.marks = Marks(u8::try_from(argument).ok()?),
            OTHER_SIDE => *side = side.other(),
            _ => {
                let rows = if code == ATTACK {
                    u8::try_from(read_number(bytes)?).ok()?
                } else {
                    0
                };
                let at = Some(self.last_time(*side) + argument).filter(|&at| at <= LONGEST_GAME)?;
                self.events[*side as usize].push(event_code::decode(at, code, rows)?);
            }
        }
        Some(())
    }

    fn last_time(&self, side: Side) -> Millis {
        self.events[side as usize].last().map_or(0, |step| step.at)
    }

    /// One board's whole game, given the setup from the header.
    pub fn history(&self, setup: &Setup, side: Side) -> History {
        History::of(GameState::new(setup), &self.events[side as usize])
    }

    /// The steps as Tumble's turns.
    pub fn turns(&self) -> Vec<Turn> {
        let turn = |step: &TimedEvent| {
            if step.event == Event::Left {
                Turn::Left
            } else {
                Turn::Right
            }
        };
        self.events[Side::Home as usize].iter().map(turn).collect()
    }

    pub fn summary(&self) -> Summary {
        match &self.header.game {
            Game::Solo(setup) | Game::Round { setup, .. } => {
                let steps = self.events[Side::Home as usize].iter().copied();
                Summary::of(
                    &steps
                        .fold(TimedGame::new(GameState::new(setup)), TimedGame::after)
                        .state,
                    self.time,
                    self.marks,
                )
            }
            Game::Tumble(deal) => {
                let turns = self.turns();
                Summary::of_tumble(
                    &turns
                        .iter()
                        .copied()
                        .fold(deal.board, tumble::Board::turned),
                    turns.len(),
                    self.time,
                    self.marks,
                )
            }
        }
    }
}

/// What a file is and how it stands. It is replayed only if it was not closed properly.
pub fn glance(file: &[u8]) -> Result<(Header, Summary), FileError> {
    let (json, _) = blocks::header(file)?;
    if let Some(summary) = blocks::closing_summary(file).and_then(Summary::from_bytes) {
        return Ok((Header::from_json(json)?, summary));
    }
    let recording = Recording::read(file)?;
    Ok((recording.header.clone(), recording.summary()))
}

/// Turns a game into bytes as it is played.
#[derive(Clone, Debug)]
pub struct Writer {
    framer: Framer,
    side: Side,
    last_times: [Millis; 2],
}

impl Writer {
    pub fn new(header: &Header) -> Self {
        Self {
            framer: Framer::new(&header.to_json()),
            side: Side::Home,
            last_times: [0; 2],
        }
    }

    /// Goes on with a one-board game that was read from `file`.
    pub fn continuing(recording: &Recording, file: &[u8]) -> Self {
        let last_times = [recording.last_time(Side::Home), 0];
        Self {
            framer: Framer::continuing(&file[..recording.length]),
            side: Side::Home,
            last_times,
        }
    }

    pub fn event(&mut self, side: Side, step: TimedEvent) {
        let Some((code, rows)) = event_code::encode(step) else {
            return;
        };
        if side != self.side {
            self.side = side;
            self.entry(OTHER_SIDE, 0, None);
        }
        let wait = step.at.saturating_sub(self.last_times[side as usize]);
        self.last_times[side as usize] += wait;
        self.entry(code, wait, (code == ATTACK).then_some(rows));
    }

    /// Drops all of a one-board game's steps but `kept`.
    pub fn truncate(&mut self, kept: &[TimedEvent]) {
        self.last_times[Side::Home as usize] = kept.last().map_or(0, |step| step.at);
        self.entry(TRUNCATE, kept.len() as u64, None);
    }

    pub fn marks(&mut self, marks: Marks) {
        self.entry(MARKS, marks.0.into(), None);
    }

    pub fn summary(&mut self, summary: Summary) {
        self.framer.summary(&summary.to_bytes());
    }

    /// The bytes to append to the file.
    pub fn take(&mut self) -> Vec<u8> {
        self.framer.take()
    }

    fn entry(&mut self, code: u8, argument: u64, rows: Option<u8>) {
        let mut bytes = Vec::new();
        write_number(&mut bytes, argument << CODE_BITS | u64::from(code));
        if let Some(rows) = rows {
            write_number(&mut bytes, rows.into());
        }
        self.framer.entry(&bytes);
    }
}

/// Seven bits a byte, lowest first; the top bit says that more follow.
fn write_number(bytes: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

fn read_number(bytes: &mut &[u8]) -> Option<u64> {
    let last = bytes.iter().take(8).position(|&byte| byte < 0x80)?;
    let digits = bytes.split_off(..=last)?;
    Some(
        digits
            .iter()
            .rev()
            .fold(0, |number, &byte| number << 7 | u64::from(byte & 0x7F)),
    )
}

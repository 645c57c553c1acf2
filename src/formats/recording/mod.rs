//! A stored game: its header and its timed events. docs/files.md gives the layout.

mod entry;
pub mod limit;
mod writer;

pub use writer::Writer;

use super::blocks::{self, Block, FULL_BLOCK_LENGTH, FileError};
use super::header::{Game, Header};
use super::summary::{MAX_GAME_TIME, Marks, Summary};
use crate::game::{Event, GameState, Millis, Mode, Setup, Side, Status};
use crate::timing::{History, TimedEvent, TimedGame, Totals};
use crate::tumble::Turn;
use entry::Entry;

/// The contents of a game's file, decoded but not yet replayed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recording {
    pub header: Header,
    pub marks: Marks,
    /// Each board's events, indexed by [`Side`], without those that were rewound.
    pub events: [Vec<TimedEvent>; 2],
    /// The game's time when it was last stored, which may be after its last event.
    pub time: Millis,
    /// The length of the file, without any half-written block at its end.
    pub length: usize,
    /// How many of the home board's events were in the file's first save, less any rewound since.
    first_saved: usize,
}

impl Recording {
    /// Decodes a whole file. A last block that a crash cut short is ignored.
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
            first_saved: 0,
        };
        let mut side = Side::Home;
        let mut is_first_save = true;
        for block in blocks {
            match block {
                Block::Entries(bytes) => {
                    recording.read_entries(bytes, &mut side)?;
                    let events = recording.events[Side::Home as usize].len();
                    recording.first_saved = if is_first_save {
                        events
                    } else {
                        events.min(recording.first_saved)
                    };
                    // A save fills every block but its last.
                    is_first_save &= bytes.len() >= FULL_BLOCK_LENGTH;
                }
                Block::Summary(bytes) => recording.read_summary(bytes)?,
            }
        }
        Ok(recording)
    }

    /// Applies one block of entries. `side` is the board that they are for, and an entry can switch
    /// it.
    fn read_entries(&mut self, mut bytes: &[u8], side: &mut Side) -> Result<(), FileError> {
        let impossible = || FileError::damaged("it contains an invalid entry");
        while !bytes.is_empty() {
            match Entry::read(&mut bytes).ok_or_else(impossible)? {
                Entry::Event { delay, event } => {
                    let at = self.last_time(*side) + delay;
                    if at > MAX_GAME_TIME {
                        return Err(impossible());
                    }
                    let timed = event.to_event(at).ok_or_else(impossible)?;
                    self.events[*side as usize].push(timed);
                }
                Entry::Truncate(kept) => self.events[*side as usize].truncate(kept),
                Entry::Marks(marks) => self.marks = marks,
                Entry::OtherSide => *side = side.other(),
            }
        }
        self.time = self.last_time(Side::Home);
        Ok(())
    }

    /// Takes the time from a summary. The rest of it follows from the entries.
    fn read_summary(&mut self, bytes: &[u8]) -> Result<(), FileError> {
        let summary = Summary::from_bytes(bytes)
            .ok_or_else(|| FileError::damaged("its summary is invalid"))?;
        let missing = missing_time(&self.header, summary.status);
        self.time = self.time.max(summary.totals.time.saturating_add(missing));
        if let Some(last) = self.events[Side::Home as usize].last_mut() {
            last.at += missing;
        }
        Ok(())
    }

    /// The time of a board's last event, or 0 if it has none.
    fn last_time(&self, side: Side) -> Millis {
        self.events[side as usize]
            .last()
            .map_or(0, |timed| timed.at)
    }

    /// Replays one board's whole game, given the setup from the header.
    pub fn history(&self, setup: &Setup, side: Side) -> History {
        History::from_events(GameState::new(setup), &self.events[side as usize])
    }

    /// Replays the player's board, and the opponent's if the game is a round.
    pub fn boards(&self, setup: &Setup) -> (History, Option<History>) {
        let mut home = self.history(setup, Side::Home);
        let mut away = self
            .header
            .game
            .opponent()
            .map(|_| self.history(setup, Side::Away));
        if let Some(away) = away.as_mut().filter(|_| self.header.lacks_import_details()) {
            let rows = home
                .figures()
                .unrecorded_rows_cancelled_in_flight(away.figures());
            home.add_rows_cancelled_in_flight(rows);
            away.add_rows_cancelled_in_flight(rows);
        }
        (home, away)
    }

    /// The totals at the moment when the player took this game over. The file does not mark that
    /// moment, but it is first saved when the player's own first piece locks.
    pub fn inherited(&self, setup: &Setup) -> Totals {
        let first_saved = &self.events[Side::Home as usize][..self.first_saved];
        let history = History::from_events(GameState::new(setup), first_saved);
        history
            .at_start_of(history.pieces().saturating_sub(1))
            .figures
            .totals
    }

    /// The turns of a Tumble game, which are stored as the events left and right.
    pub fn turns(&self) -> Vec<Turn> {
        self.events[Side::Home as usize]
            .iter()
            .filter(|timed| timed.event != Event::Resign)
            .map(|timed| match timed.event {
                Event::Left => Turn::Left,
                _ => Turn::Right,
            })
            .collect()
    }

    /// Replays the home board to find the game's result so far.
    pub fn summary(&self) -> Summary {
        match &self.header.game {
            Game::Solo(setup) | Game::Round { setup, .. } => {
                let mut game = TimedGame::new(GameState::new(setup));
                for &timed in &self.events[Side::Home as usize] {
                    game = game.after(timed);
                }
                Summary::from_state(&game.state, self.time, self.marks)
            }
            Game::Tumble(deal) => {
                let turns = self.turns();
                let mut board = deal.board;
                for &turn in &turns {
                    board = board.turned(turn);
                }
                let mut summary = Summary::from_tumble(&board, turns.len(), self.time, self.marks);
                let last = self.events[Side::Home as usize].last();
                if last.is_some_and(|last| last.event == Event::Resign) {
                    summary.status = Status::Lost;
                }
                summary
            }
        }
    }
}

/// Returns how much a game's stored time falls short of its real one. Before version 5, an imported
/// sprint was stored without its last frame, which TETR.IO counts.
fn missing_time(header: &Header, status: Status) -> Millis {
    const ONE_FRAME: Millis = 17;
    let is_sprint = matches!(&header.game, Game::Solo(setup) if setup.mode == Mode::Sprint);
    if header.lacks_import_details() && is_sprint && status == Status::Won {
        ONE_FRAME
    } else {
        0
    }
}

/// Reads a file's header and summary. The game is replayed only if no valid summary ends the file.
pub fn read_summary(file: &[u8]) -> Result<(Header, Summary), FileError> {
    let (json, _) = blocks::header(file)?;
    if let Some(mut summary) = blocks::closing_summary(file).and_then(Summary::from_bytes) {
        let header = Header::from_json(json)?;
        summary.totals.time += missing_time(&header, summary.status);
        return Ok((header, summary));
    }
    let recording = Recording::read(file)?;
    let summary = recording.summary();
    Ok((recording.header, summary))
}

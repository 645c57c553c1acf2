//! Encodes a game while it is played, as bytes to append to its file.

use super::Recording;
use super::entry::Entry;
use crate::formats::blocks::Framer;
use crate::formats::event_code::EventCode;
use crate::formats::header::Header;
use crate::formats::summary::{MAX_GAME_TIME, Marks, Summary};
use crate::game::{Millis, Side};
use crate::timing::TimedEvent;

/// Writes what [`Recording::read`] reads. It buffers the bytes until they are taken.
#[derive(Clone, Debug)]
pub struct Writer {
    framer: Framer,
    /// The board that the latest entries are for.
    side: Side,
    /// The time of each board's last event, indexed by [`Side`]. An entry stores the time since
    /// then.
    last_times: [Millis; 2],
}

impl Writer {
    /// Starts a new file.
    pub fn new(header: &Header) -> Self {
        Self {
            framer: Framer::new(&header.to_json()),
            side: Side::Home,
            last_times: [0; 2],
        }
    }

    /// Continues a one-board game that was read from `file`.
    pub fn continuing(recording: &Recording, file: &[u8]) -> Self {
        Self {
            framer: Framer::continuing(&file[..recording.length]),
            side: Side::Home,
            last_times: [recording.last_time(Side::Home), 0],
        }
    }

    /// Adds an event on one board. A pause is not stored.
    pub fn event(&mut self, side: Side, timed: TimedEvent) {
        let Some(event) = EventCode::from_event(timed) else {
            return;
        };
        if side != self.side {
            self.side = side;
            self.write(Entry::OtherSide);
        }
        // The event that ends a game at the time limit can be slightly past it.
        let at = timed.at.min(MAX_GAME_TIME);
        let delay = at.saturating_sub(self.last_times[side as usize]);
        self.last_times[side as usize] += delay;
        self.write(Entry::Event { delay, event });
    }

    /// Rewinds a one-board game, so that only its first events, `kept`, remain.
    pub fn truncate(&mut self, kept: &[TimedEvent]) {
        self.last_times[Side::Home as usize] = kept.last().map_or(0, |timed| timed.at);
        self.write(Entry::Truncate(kept.len()));
    }

    /// Replaces the game's marks.
    pub fn marks(&mut self, marks: Marks) {
        self.write(Entry::Marks(marks));
    }

    /// Adds a summary, for when the game ends or is left.
    pub fn summary(&mut self, mut summary: Summary) {
        summary.totals.time = summary.totals.time.min(MAX_GAME_TIME);
        self.framer.summary(&summary.to_bytes());
    }

    /// The length of the file so far, including bytes that have not been taken.
    pub fn length(&self) -> u64 {
        self.framer.length()
    }

    /// Takes the bytes to append to the file.
    pub fn take(&mut self) -> Vec<u8> {
        self.framer.take()
    }

    fn write(&mut self, entry: Entry) {
        self.framer.entry(&entry.to_bytes());
    }
}

//! Turns TETR.IO's replays into games of our own. Start at [`import`].
//!
//! A replay holds only a seed, options and keys. [`replay_file`] reads them, [`options`] turns the
//! options into a [`Setup`], and [`playback`] turns the keys and frames into events for `update`.
//! What comes out is then held against the totals in the file. docs/import.md has the details.

mod auto_shift;
mod crossfire;
mod falling;
mod input;
mod options;
mod playback;
mod replay_file;

#[cfg(test)]
pub mod sample;
#[cfg(test)]
mod tests;

use crate::formats::header::{Game, Header, Imported};
use crate::formats::recording::Writer;
use crate::formats::summary::{Mark, Marks, Summary};
use crate::formats::time::Timestamp;
use crate::game::{GameState, Millis, Setup, Side};
use crate::timing::{TimedEvent, frames_to_millis};
use options::Options;
use playback::Playback;
use replay_file::{ReplayFile, Seat};

/// The largest replay that is read. A long match has some 2 MB.
pub const MAX_REPLAY_BYTES: u64 = 32 << 20;

/// Why nothing can be imported from a file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ImportError {
    #[error("it is empty")]
    Empty,
    #[error("it is cut short; download it again")]
    CutShort,
    #[error("it is not a TETR.IO replay, which is JSON ({0})")]
    NotJson(String),
    #[error("it is JSON, but not a TETR.IO replay")]
    OtherJson,
    #[error("it is damaged: it has no date")]
    NoDate,
    #[error("it is from a newer TETR.IO than this version of tetroid knows ({0}); try upgrading")]
    Newer(String),
    #[error("it is too large: {0}")]
    TooLarge(&'static str),
}

impl ImportError {
    pub const TOO_MANY_BYTES: Self = Self::TooLarge("a replay is at most 32 MiB");
}

/// Why one game in a file is not imported.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Inexact {
    #[error("it uses {0}, which tetroid lacks")]
    Unsupported(String),
    #[error("it is of version {0}, and the oldest that tetroid replays is 15")]
    TooOld(u32),
    #[error("it is damaged: {0}")]
    Damaged(String),
    #[error("no piece was placed")]
    NotPlayed,
    #[error("it does not match its own totals: {replayed} {what} here, but {stated} in the file")]
    Differs {
        what: &'static str,
        replayed: u32,
        stated: u32,
    },
}

/// One player's side of one round.
#[derive(Clone, Debug)]
pub struct ImportedGame {
    /// From 1.
    pub round: u32,
    pub player: String,
    /// All 0 if it could not be replayed at all.
    pub totals: Totals,
    pub file: Result<GameFile, Inexact>,
}

/// What a game came to, as `update` counted it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    pub pieces: u32,
    pub lines: u32,
    pub attack: u32,
}

/// A game's file, ready to be stored or read.
#[derive(Clone, Debug)]
pub struct GameFile {
    pub header: Header,
    pub bytes: Vec<u8>,
}

/// A board that has been played through.
struct Replayed {
    setup: Setup,
    events: Vec<TimedEvent>,
    end: GameState,
    /// The rows that it sent, after cancelling.
    sent: u32,
}

/// Every game in a `.ttr` or `.ttrm` file, in the file's order.
pub fn import(text: &str) -> Result<Vec<ImportedGame>, ImportError> {
    let file = ReplayFile::parse(text)?;
    let mut games = Vec::new();
    // The file has one date. Rounds start one after another from it, so that they list in order.
    let mut started = file.date;
    for (round, seats) in (1..).zip(&file.rounds) {
        games.extend(import_round(round, seats, started));
        let frames = seats.iter().map(|seat| seat.frames).max().unwrap_or(0);
        started.0 += frames_to_millis(frames);
    }
    Ok(games)
}

fn import_round(round: u32, seats: &[Seat], started: Timestamp) -> Vec<ImportedGame> {
    let mut totals = Vec::new();
    let mut boards = Vec::new();
    for seat in seats {
        let board = replay(seat, started);
        totals.push(board.as_ref().map(Replayed::totals).unwrap_or_default());
        boards.push(board.and_then(|board| board.checked_against(seat)));
    }

    let mut games = Vec::new();
    for (index, seat) in seats.iter().enumerate() {
        let opponent = match boards.as_slice() {
            [_, _] => boards[1 - index]
                .as_ref()
                .ok()
                .map(|board| (&seats[1 - index], board)),
            _ => None,
        };
        let imported = Imported {
            player: seat.player.clone(),
            round,
        };
        let file = match &boards[index] {
            Ok(board) => Ok(GameFile::new(started, imported, board, opponent)),
            Err(cause) => Err(cause.clone()),
        };
        games.push(ImportedGame {
            round,
            player: seat.player.clone(),
            totals: totals[index],
            file,
        });
    }
    games
}

fn replay(seat: &Seat, date: Timestamp) -> Result<Replayed, Inexact> {
    let play = seat.play.as_ref().map_err(Inexact::clone)?;
    let options = Options::read(&play.options)?;
    let setup = options.setup(date)?;
    Playback::new(setup, &options).run(play, seat.frames)
}

impl Replayed {
    fn totals(&self) -> Totals {
        Totals {
            pieces: self.end.pieces(),
            lines: self.end.lines(),
            attack: self.end.attack(),
        }
    }

    fn checked_against(self, seat: &Seat) -> Result<Self, Inexact> {
        let stated = &seat.play.as_ref().map_err(Inexact::clone)?.totals;
        // TETR.IO counts no attack in a game that has no opponent.
        let garbage = stated
            .garbage
            .filter(|_| seat.is_in_match)
            .unwrap_or_default();
        for (what, replayed, stated) in [
            ("pieces", self.end.pieces(), Some(stated.piecesplaced)),
            ("lines", self.end.lines(), Some(stated.lines)),
            ("rows of attack", self.end.attack(), garbage.attack),
            ("rows sent", self.sent, garbage.sent),
            ("rows dug", self.end.rows_dug(), garbage.cleared),
        ] {
            if let Some(stated) = stated
                && stated != replayed
            {
                return Err(Inexact::Differs {
                    what,
                    replayed,
                    stated,
                });
            }
        }
        if self.end.pieces() == 0 {
            return Err(Inexact::NotPlayed);
        }
        Ok(self)
    }

    fn time(&self) -> Millis {
        self.events.last().map_or(0, |last| last.at)
    }
}

impl GameFile {
    fn new(
        started: Timestamp,
        imported: Imported,
        home: &Replayed,
        opponent: Option<(&Seat, &Replayed)>,
    ) -> Self {
        // A file has one setup for both boards.
        let opponent = opponent.filter(|(_, away)| away.setup == home.setup);
        let setup = home.setup.clone();
        let game = match opponent {
            Some((seat, _)) => Game::Round {
                setup,
                opponent: seat.player.clone(),
            },
            None => Game::Solo(setup),
        };
        let header = Header {
            started,
            game,
            imported: Some(imported),
        };

        let marks = Marks::default().with(Mark::Imported);
        let mut writer = Writer::new(&header);
        writer.marks(marks);
        if let Some((_, away)) = opponent {
            for &event in &away.events {
                writer.event(Side::Away, event);
            }
        }
        for &event in &home.events {
            writer.event(Side::Home, event);
        }
        writer.summary(Summary::of(&home.end, home.time(), marks));
        Self {
            header,
            bytes: writer.take(),
        }
    }
}

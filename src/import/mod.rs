//! Turns TETR.IO's replays into games of our own. Start at [`import`].
//!
//! A replay holds only a seed, options and keys. [`replay_file`] reads them, [`options`] turns the
//! options into a [`Setup`], and [`playback`] turns the keys and frames into events for `update`.
//! The result is then checked against the totals in the file. docs/import.md has the details.

mod attacks;
mod auto_shift;
mod handling;
mod input;
mod json;
mod options;
mod outline;
mod playback;
mod replay_file;
mod standings;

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
pub use handling::ReplayHandling;
use options::Options;
pub use outline::{Outline, looks_like_replay};
use playback::FrameRunner;
use replay_file::{ReplayFile, Role, Seat, StatedTotals};

/// The largest replay that is read. A long match is about 2 MB.
pub const MAX_REPLAY_BYTES: u64 = 32 << 20;

/// Why nothing can be imported from a file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ImportError {
    #[error("it is empty")]
    Empty,
    #[error("it is cut short. Try downloading it again")]
    CutShort,
    #[error("it is not a TETR.IO replay, because it is not valid JSON ({0})")]
    NotJson(String),
    #[error("it is JSON, but not a TETR.IO replay")]
    OtherJson,
    #[error("it is a match with no rounds")]
    NoRounds,
    #[error("it is damaged: it has no date")]
    NoDate,
    #[error("its date cannot be read: \"{0}\"")]
    BadDate(String),
    #[error("it is a Jstris replay, and tetroid can only read TETR.IO replays")]
    Jstris,
    #[error("it is from a newer TETR.IO than tetroid knows about ({0}). Try upgrading tetroid")]
    Newer(String),
    #[error("it is too large: {0}")]
    TooLarge(&'static str),
}

impl ImportError {
    pub const TOO_MANY_BYTES: Self = Self::TooLarge("the limit for a replay is 32 MiB");
}

/// Why one game in a file is not imported.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Inexact {
    #[error("it uses {0}, which tetroid doesn't support")]
    Unsupported(String),
    #[error("it is too old: it has replay version {0}, and tetroid needs 15 or later")]
    TooOld(u32),
    #[error("it is damaged: {0}")]
    Damaged(String),
    #[error("it is too large: {0}")]
    TooLarge(&'static str),
    #[error("no piece was placed")]
    NotPlayed,
    #[error("the player had left the room")]
    Absent,
    #[error("replaying it gave {replayed} {what}, but the file says {stated}")]
    Differs {
        what: &'static str,
        replayed: u64,
        stated: u64,
    },
    /// The replay did not match, and it has an unsupported option that may be the reason.
    #[error("{cause}. This may be because tetroid doesn't support its option {option}")]
    UnknownOption { cause: Box<Self>, option: String },
}

/// One player's side of one round.
#[derive(Clone, Debug)]
pub struct ImportedGame {
    /// The round's number, from 1.
    pub round: u32,
    pub player: String,
    /// The totals, which are all 0 if the game could not be replayed at all.
    pub totals: ReplayedTotals,
    pub handling: Option<ReplayHandling>,
    pub file: Result<GameFile, Inexact>,
}

/// A game's totals, as `update` counted them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ReplayedTotals {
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
struct ReplayedBoard {
    setup: Setup,
    events: Vec<TimedEvent>,
    end: GameState,
    /// The rows that it sent, after cancelling.
    sent: u32,
}

/// Every game in a `.ttr` or `.ttrm` file, round by round.
pub fn import(text: &str) -> Result<Vec<ImportedGame>, ImportError> {
    let file = ReplayFile::parse(text)?;
    let rounds = || file.seats.chunk_by(|one, next| one.round == next.round);
    let replay_length = rounds().map(round_length).sum();
    // The file says only when the match ended, so the rounds are dated backwards from then.
    let mut started = Timestamp(file.date.0.saturating_sub(replay_length));
    let mut games = Vec::new();
    for round in rounds() {
        let origin = RoundOrigin {
            file: &file,
            started,
            replay_length,
        };
        let (absent, present): (Vec<_>, Vec<_>) =
            round.iter().partition(|seat| seat.role == Role::Absent);
        // Two players are replayed together, since each is stored with the other's board. More than
        // two are replayed one at a time, to save memory.
        let alone = |seat| ReplayedSeat::new(seat, file.date).game(origin, None);
        if let [first, second] = present[..] {
            let [first, second] = [first, second].map(|seat| ReplayedSeat::new(seat, file.date));
            games.push(first.game(origin, Some(&second)));
            games.push(second.game(origin, Some(&first)));
        } else {
            games.extend(present.iter().copied().map(alone));
        }
        games.extend(absent.into_iter().map(alone));
        started.0 += round_length(round);
    }
    Ok(games)
}

fn round_length(seats: &[Seat]) -> Millis {
    let present = seats.iter().filter(|seat| seat.role != Role::Absent);
    frames_to_millis(present.map(Seat::frames).max().unwrap_or(0))
}

/// The replay that a round comes from, and when the round started.
#[derive(Clone, Copy)]
struct RoundOrigin<'a> {
    file: &'a ReplayFile<'a>,
    started: Timestamp,
    replay_length: Millis,
}

/// The result of replaying one seat.
struct ReplayedSeat<'a> {
    seat: &'a Seat<'a>,
    totals: ReplayedTotals,
    handling: Option<ReplayHandling>,
    /// The board, if it matches the file's totals.
    board: Result<ReplayedBoard, Inexact>,
}

impl<'a> ReplayedSeat<'a> {
    fn new(seat: &'a Seat<'a>, date: Timestamp) -> Self {
        let mut totals = ReplayedTotals::default();
        let mut handling = None;
        let board = seat.play().and_then(|play| {
            let options = Options::read(play.options, play.handling)?;
            handling = options.own_handling.and_then(ReplayHandling::new);
            let mut board = FrameRunner::new(options.setup(date)?, &options).run(&play)?;
            if let Some(time) = play.final_time {
                board.end_at(time);
            }
            totals = board.totals();
            board.check(&play.totals, seat.role, &options)?;
            Ok(board)
        });
        Self {
            seat,
            totals,
            handling,
            board,
        }
    }

    fn game(&self, origin: RoundOrigin, opponent: Option<&Self>) -> ImportedGame {
        let opponent = opponent.and_then(|other| Some((other.seat, other.board.as_ref().ok()?)));
        let board = self.board.as_ref().map_err(Inexact::clone);
        ImportedGame {
            round: self.seat.round,
            player: self.seat.account.name.clone(),
            totals: self.totals,
            handling: self.handling,
            file: board.map(|board| GameFile::new(origin, self.seat, board, opponent)),
        }
    }
}

impl ReplayedBoard {
    fn totals(&self) -> ReplayedTotals {
        ReplayedTotals {
            pieces: self.end.pieces(),
            lines: self.end.lines(),
            attack: self.end.attack(),
        }
    }

    /// Fails unless a piece was placed and the totals match those in the file.
    fn check(&self, stated: &StatedTotals, role: Role, options: &Options) -> Result<(), Inexact> {
        let end = &self.end;
        // TETR.IO counts no attack in a game that has no opponent.
        let in_match = |total: Option<u64>| total.filter(|_| role == Role::InMatch);
        // Only a game with levels is scored as TETR.IO scores it.
        let with_levels = |total: Option<u64>| total.filter(|_| options.levels.is_some());
        for (what, replayed, stated) in [
            ("pieces", end.pieces().into(), Some(stated.pieces)),
            ("lines", end.lines().into(), Some(stated.lines)),
            (
                "rows of attack",
                end.attack().into(),
                in_match(stated.attack),
            ),
            ("rows sent", self.sent.into(), in_match(stated.sent)),
            ("rows dug", end.rows_dug().into(), in_match(stated.dug)),
            (
                "as its level",
                end.level().into(),
                with_levels(stated.level),
            ),
            ("points", end.score(), with_levels(stated.score)),
        ] {
            if let Some(stated) = stated
                && stated != replayed
            {
                let cause = Inexact::Differs {
                    what,
                    replayed,
                    stated,
                };
                return Err(match options.suspect_option.clone() {
                    Some(option) => Inexact::UnknownOption {
                        cause: cause.into(),
                        option,
                    },
                    None => cause,
                });
            }
        }
        if end.pieces() == 0 {
            return Err(Inexact::NotPlayed);
        }
        Ok(())
    }

    /// Moves the last event to the official time. TETR.IO's clock also counts the frame in which
    /// the game ends, so it is a frame or two ahead of the keys. A time that is further off is
    /// ignored.
    fn end_at(&mut self, official: Millis) {
        if let Some(last) = self.events.last_mut()
            && (last.at..=last.at + frames_to_millis(2)).contains(&official)
        {
            last.at = official;
        }
    }

    fn time(&self) -> Millis {
        self.events.last().map_or(0, |last| last.at)
    }
}

impl GameFile {
    fn new(
        origin: RoundOrigin,
        seat: &Seat,
        home: &ReplayedBoard,
        opponent: Option<(&Seat, &ReplayedBoard)>,
    ) -> Self {
        // A file has one setup for both boards.
        let opponent = opponent.filter(|(_, away)| away.setup == home.setup);
        let setup = home.setup.clone();
        let game = match opponent {
            Some((seat, _)) => Game::Round {
                setup,
                opponent: seat.account.name.clone(),
            },
            None => Game::Solo(setup),
        };
        let standings = &origin.file.standings;
        let header = Header {
            started: origin.started,
            game,
            imported: Some(Imported {
                player: seat.account.name.clone(),
                account: standings.account_id(seat),
                round: seat.round,
                replay_length: Some(origin.replay_length),
            }),
            in_match: (seat.role == Role::InMatch).then(|| standings.match_for(seat)),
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
        writer.summary(Summary::from_state(&home.end, home.time(), marks));
        Self {
            header,
            bytes: writer.take(),
        }
    }
}

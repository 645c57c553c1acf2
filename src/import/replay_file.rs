//! The JSON of a `.ttr` or `.ttrm` file, in both of its layouts.
//!
//! Up to version 18 the rounds are in `data`, and each board's options and totals are in its `full`
//! and `end` events. From version 19 the rounds are in `replay`, and the options and totals are
//! beside the events.

use super::json::Json;
use super::standings::{Standings, account_id};
use super::{ImportError, Inexact, MAX_REPLAY_BYTES};
use crate::formats::header::{Account, MAX_NAME_LENGTH};
use crate::formats::text::excerpt;
use crate::formats::time::Timestamp;
use crate::game::{FRAMES_PER_SECOND, Millis};

/// The newest version of TETR.IO's rules that is known.
const NEWEST_VERSION: u64 = 19;
/// The newest known version of the file's layout. Files have stated it since replay version 19.
const NEWEST_LAYOUT: u64 = 1;
const FRAMES_PER_HOUR: u64 = 3600 * FRAMES_PER_SECOND as u64;
const MAX_GAME_FRAMES: u64 = FRAMES_PER_HOUR;
const MAX_FILE_FRAMES: u64 = 24 * FRAMES_PER_HOUR;
const MAX_GAMES: usize = 1_000;
/// The most events that one game may have. That is over ten keys a second for an hour.
const MAX_EVENTS: usize = 200_000;
/// The most characters of a date that an error message quotes.
const MAX_QUOTED_DATE: usize = 60;
/// Jstris exports a replay as compressed JSON, which always starts like this.
pub const JSTRIS_PREFIX: &str = "N4Ig";

/// A match, or a solo game as a match of one round and one player.
pub struct ReplayFile<'a> {
    /// When the last round ended.
    pub date: Timestamp,
    pub standings: Standings,
    /// Every player of every round, in the order of the rounds.
    pub seats: Vec<Seat<'a>>,
}

/// One player in one round.
pub struct Seat<'a> {
    /// The round's number, from 1.
    pub round: u32,
    pub account: Account,
    pub role: Role,
    /// The length of the game: its stated length, or the frame of its last event if that is later.
    frames: u64,
    event_count: usize,
    parts: SeatJson<'a>,
}

/// The part that a seat's player had in their round.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Solo,
    InMatch,
    /// Listed in a match, but no longer in its room.
    Absent,
}

/// A player's options, events and result.
pub struct SeatPlay<'a> {
    pub options: Json<'a>,
    pub handling: Json<'a>,
    pub events: Json<'a>,
    pub frames: u32,
    /// The official time of a solo game that reached its goal.
    pub final_time: Option<Millis>,
    pub totals: StatedTotals,
    pub ending: Ending,
}

/// How a game ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    /// Its goal was reached.
    Cleared,
    ToppedOut,
    /// The opponent lost.
    Outlasted,
    /// The player gave up, or was disconnected.
    Left,
}

impl Ending {
    /// Whether the player's own board caused the ending, which may then be late in the last frame.
    pub fn is_caused_by_own_board(self) -> bool {
        matches!(self, Self::Cleared | Self::ToppedOut)
    }
}

/// The totals in the file. Old files lack some.
pub struct StatedTotals {
    pub pieces: u64,
    pub lines: u64,
    pub score: Option<u64>,
    pub level: Option<u64>,
    pub attack: Option<u64>,
    pub sent: Option<u64>,
    pub dug: Option<u64>,
}

/// The JSON values of one seat. Where they are in the file depends on the layout.
struct SeatJson<'a> {
    name: Json<'a>,
    account_id: Json<'a>,
    events: Json<'a>,
    frames: Json<'a>,
    final_time: Json<'a>,
    options: Json<'a>,
    handling: Json<'a>,
    totals: Json<'a>,
    ending: Json<'a>,
}

impl<'a> ReplayFile<'a> {
    pub fn parse(text: &'a str) -> Result<Self, ImportError> {
        let json = parse_json(text)?;
        let [
            layout,
            date,
            replay,
            data,
            user,
            users,
            mode,
            old_mode,
            end_context,
        ] = json.pick([
            "version",
            "ts",
            "replay",
            "data",
            "user",
            "users",
            "gamemode",
            "gametype",
            "endcontext",
        ]);
        if let Some(layout) = layout.whole::<u64>()
            && layout > NEWEST_LAYOUT
            && replay.is_object()
        {
            return Err(ImportError::Newer(format!("file version {layout}")));
        }
        let date_text = date.text();
        let date =
            Timestamp::from_rfc3339(&date_text).or_else(|| Timestamp::from_javascript(&date_text));
        let [rounds, leaderboard] = replay.pick(["rounds", "leaderboard"]);
        let seats = if rounds.is_array() || leaderboard.is_array() {
            seats_of_match(rounds, |round| round, new_seat)?
        } else if replay.is_object() {
            let user = users.items().next().unwrap_or(Json::NULL);
            vec![Seat::solo(user, SeatJson::from_new_layout(replay))]
        } else if data.is_array() {
            let old_seat = |replay| (Role::InMatch, SeatJson::from_old_layout(replay));
            seats_of_match(data, |round| round.get("replays"), old_seat)?
        } else {
            let parts = SeatJson {
                final_time: end_context.get("finalTime"),
                ..SeatJson::from_old_layout(data)
            };
            vec![Seat::solo(user, parts)]
        };

        // Many other JSON files have a list called `data`, but not a TETR.IO date as well.
        if seats.is_empty() && (replay.is_object() || date.is_some()) {
            return Err(ImportError::NoRounds);
        }
        if !seats.iter().any(|seat| seat.parts.events.is_array()) {
            // Jstris keeps a game's settings in `c`, and its actions in `d`.
            let [settings, actions] = json.pick(["c", "d"]);
            let is_jstris = settings.is_object() && !actions.is_null();
            return Err(if is_jstris {
                ImportError::Jstris
            } else {
                ImportError::OtherJson
            });
        }
        check_seats(&seats)?;
        let date = date.ok_or_else(|| match date_text.trim() {
            "" => ImportError::NoDate,
            text => ImportError::BadDate(excerpt(text, MAX_QUOTED_DATE)),
        })?;
        // The oldest replays name their players' accounts only beside each round.
        let old_board = data
            .items()
            .next()
            .map_or(Json::NULL, |round| round.get("board"));
        let lists = [leaderboard, end_context, users, old_board];
        let listed = lists.into_iter().flat_map(Json::items).chain([user]);
        Ok(Self {
            date,
            standings: Standings::new(listed, &mode.or(old_mode).text(), &seats),
            seats,
        })
    }
}

fn parse_json(text: &str) -> Result<Json<'_>, ImportError> {
    if text.len() as u64 > MAX_REPLAY_BYTES {
        return Err(ImportError::TOO_MANY_BYTES);
    }
    if text.trim().is_empty() {
        return Err(ImportError::Empty);
    }
    if text.trim_start().starts_with(JSTRIS_PREFIX) {
        return Err(ImportError::Jstris);
    }
    Json::parse(text).map_err(|error| {
        if error.is_eof() {
            ImportError::CutShort
        } else {
            ImportError::NotJson(error.to_string())
        }
    })
}

/// Reads every seat of a match. `list_in` finds a round's list of seats, and `read` reads one.
fn seats_of_match<'a>(
    rounds: Json<'a>,
    list_in: fn(Json<'a>) -> Json<'a>,
    read: fn(Json<'a>) -> (Role, SeatJson<'a>),
) -> Result<Vec<Seat<'a>>, ImportError> {
    let mut seats = Vec::new();
    for (round, json) in (1..).zip(rounds.items()) {
        let mut place = 1;
        for (role, parts) in list_in(json).items().map(read) {
            if seats.len() == MAX_GAMES {
                return Err(ImportError::TooLarge(
                    "a replay can have at most 1,000 games",
                ));
            }
            seats.push(Seat::new(round, place, role, parts));
            place += u32::from(role != Role::Absent);
        }
    }
    Ok(seats)
}

fn new_seat(seat: Json<'_>) -> (Role, SeatJson<'_>) {
    let [name, account_id, active, replay] = seat.pick(["username", "id", "active", "replay"]);
    let role = match active.flag() {
        Some(false) => Role::Absent,
        _ => Role::InMatch,
    };
    (
        role,
        SeatJson {
            account_id,
            ..SeatJson::from_new_layout(replay).named(name)
        },
    )
}

/// Fails if a game is of an unknown version, or the games are too long.
fn check_seats(seats: &[Seat]) -> Result<(), ImportError> {
    let played = || seats.iter().filter(|seat| seat.role != Role::Absent);
    if let Some(version) = played()
        .filter_map(|seat| seat.parts.options.get("version").whole::<u64>())
        .find(|&version| version > NEWEST_VERSION)
    {
        return Err(ImportError::Newer(format!("version {version}")));
    }
    let cause = if played().any(|seat| seat.frames > MAX_GAME_FRAMES) {
        "a game in a replay can last at most an hour"
    } else if played().map(|seat| seat.frames).sum::<u64>() > MAX_FILE_FRAMES {
        "the games in a replay can last at most 24 hours in total"
    } else {
        return Ok(());
    };
    Err(ImportError::TooLarge(cause))
}

impl<'a> SeatJson<'a> {
    fn from_new_layout(replay: Json<'a>) -> Self {
        let [events, frames, options, results] =
            replay.pick(["events", "frames", "options", "results"]);
        let [name, handling] = options.pick(["username", "handling"]);
        let [totals, ending] = results.pick(["stats", "gameoverreason"]);
        Self {
            name,
            account_id: Json::NULL,
            events,
            frames,
            final_time: totals.get("finaltime"),
            options,
            handling,
            totals,
            ending,
        }
    }

    fn from_old_layout(replay: Json<'a>) -> Self {
        let [events, frames] = replay.pick(["events", "frames"]);
        let data_of_first = |kind: &str| {
            let mut events = events.items();
            let found = events.find(|event| event.get("type").text() == kind);
            found.map_or(Json::NULL, |event| event.get("data"))
        };
        let [options, game] = data_of_first("full").pick(["options", "game"]);
        let [export, ending] = data_of_first("end").pick(["export", "reason"]);
        Self {
            name: options.get("username"),
            account_id: Json::NULL,
            events,
            frames,
            final_time: Json::NULL,
            options,
            handling: game.get("handling").or(options.get("handling")),
            totals: export.get("stats"),
            ending,
        }
    }

    /// Uses `name` instead of the name in the game's options, unless it is missing.
    fn named(self, name: Json<'a>) -> Self {
        let name = name.or(self.name);
        Self { name, ..self }
    }
}

impl<'a> Seat<'a> {
    fn solo(user: Json<'a>, parts: SeatJson<'a>) -> Self {
        Self::new(1, 1, Role::Solo, parts.named(user.get("username")))
    }

    /// `place` is the seat's number in its round. A player with no name is named after it.
    fn new(round: u32, place: u32, role: Role, parts: SeatJson<'a>) -> Self {
        let name = match parts.name.text().trim() {
            "" => format!("player {place}"),
            name => excerpt(name, MAX_NAME_LENGTH),
        };
        let (event_count, last_event) = (1..).zip(parts.events.items()).last().unzip();
        let last_frame = last_event.and_then(|event| event.get("frame").whole());
        Self {
            round,
            account: Account {
                name,
                id: account_id(parts.account_id),
            },
            role,
            frames: parts.frames.whole().max(last_frame).unwrap_or(0),
            event_count: event_count.unwrap_or(0),
            parts,
        }
    }

    /// The length of the game.
    pub fn frames(&self) -> u32 {
        self.frames.try_into().unwrap_or(u32::MAX)
    }

    pub fn has_won(&self) -> bool {
        self.ending() == Ending::Outlasted
    }

    pub fn seed(&self) -> Option<u64> {
        self.parts.options.get("seed").whole()
    }

    /// The frame of each key press, in order.
    pub fn press_frames(&self) -> impl Iterator<Item = u64> {
        let events = self
            .parts
            .events
            .items()
            .map(|event| event.pick(["type", "frame"]));
        events.filter_map(|[kind, frame]| frame.whole().filter(|_| kind.text() == "keydown"))
    }

    fn ending(&self) -> Ending {
        match &*self.parts.ending.text() {
            "clear" => Ending::Cleared,
            "topout" | "topout_clear" | "garbagesmash" => Ending::ToppedOut,
            "winner" => Ending::Outlasted,
            _ => Ending::Left,
        }
    }

    pub fn play(&self) -> Result<SeatPlay<'a>, Inexact> {
        let damaged = |cause: &str| Inexact::Damaged(cause.into());
        let parts = &self.parts;
        let totals = StatedTotals::read(parts.totals);
        if self.role == Role::Absent {
            return Err(match totals {
                Some(totals) if totals.pieces > 0 => Inexact::Absent,
                _ => Inexact::NotPlayed,
            });
        }
        if !parts.events.is_array() {
            return Err(damaged("it has no events"));
        }
        if self.event_count > MAX_EVENTS {
            return Err(Inexact::TooLarge("it has more than 200,000 events"));
        }
        if !parts.options.is_object() {
            return Err(damaged("it has no options"));
        }
        let has_official_time = self.role == Role::Solo && self.ending() == Ending::Cleared;
        let final_time = parts.final_time.number().filter(|_| has_official_time);
        Ok(SeatPlay {
            options: parts.options,
            handling: parts.handling,
            events: parts.events,
            frames: self.frames(),
            final_time: final_time.map(|time| time.round() as Millis),
            totals: totals.ok_or(damaged(
                "it has no final totals, so the import can't be checked",
            ))?,
            ending: self.ending(),
        })
    }
}

impl StatedTotals {
    fn read(stats: Json) -> Option<Self> {
        let [pieces, lines, score, level, garbage] =
            stats.pick(["piecesplaced", "lines", "score", "level", "garbage"]);
        let [attack, sent, dug] = garbage.pick(["attack", "sent", "cleared"]);
        Some(Self {
            pieces: pieces.whole()?,
            lines: lines.whole()?,
            score: score.whole(),
            level: level.whole(),
            attack: attack.whole(),
            sent: sent.whole(),
            dug: dug.whole(),
        })
    }
}

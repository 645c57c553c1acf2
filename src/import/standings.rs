//! What a replay says about its match as a whole: who played, the official score, and an id.

use super::json::Json;
use super::replay_file::{Role, Seat};
use crate::formats::header::{Account, MAX_NAME_LENGTH, MatchId, MatchInfo, MatchKind, MatchScore};
use crate::formats::text::excerpt;
use crate::names::Named;

/// The most players that are read from each of a replay's lists.
const MAX_PLAYERS: usize = 1_000;
/// How many of each player's first key presses go into a match's id.
const IDENTIFYING_PRESSES: usize = 8;

/// The players of a replay, and the rounds that each of them won.
pub struct Standings {
    pub id: MatchId,
    pub kind: MatchKind,
    entrants: Vec<Entrant>,
}

/// One player in a replay.
struct Entrant {
    account: Account,
    /// Their wins as the file states them, which include rounds that somebody left at once.
    stated_wins: Option<u32>,
    counted_wins: u32,
    /// A room's replay also lists those who had left before the match began.
    was_present: bool,
}

impl Standings {
    /// `listed` has the file's own entries for its players, and `mode` is its game mode.
    pub fn new<'a>(listed: impl Iterator<Item = Json<'a>>, mode: &str, seats: &[Seat]) -> Self {
        let listed: Vec<_> = listed.take(MAX_PLAYERS).map(Entrant::read).collect();
        let mut entrants: Vec<Entrant> = Vec::new();
        for seat in seats {
            let place = entrants
                .iter()
                .position(|entrant| entrant.is(&seat.account));
            let place = place.unwrap_or_else(|| {
                entrants.push(Entrant::new(&seat.account, &listed));
                entrants.len() - 1
            });
            entrants[place].counted_wins += u32::from(seat.has_won());
            entrants[place].was_present |= seat.role != Role::Absent;
        }
        let is_league = mode == MatchKind::League.name();
        Self {
            id: match_id(seats),
            kind: if is_league {
                MatchKind::League
            } else {
                MatchKind::Room
            },
            entrants,
        }
    }

    /// The id of a seat's account. In old replays only the list of players has it.
    pub fn account_id(&self, seat: &Seat) -> Option<String> {
        let entrant = self
            .entrants
            .iter()
            .find(|entrant| entrant.is(&seat.account))?;
        entrant.account.id.clone()
    }

    /// The match as the player in `seat` saw it.
    pub fn match_for(&self, seat: &Seat) -> MatchInfo {
        let (own, mut others): (Vec<_>, Vec<_>) = self
            .entrants
            .iter()
            .partition(|entrant| entrant.is(&seat.account));
        if others.iter().any(|other| other.was_present) {
            others.retain(|other| other.was_present);
        }
        let most_wins = |side: &[&Entrant]| side.iter().map(|one| one.wins()).max().unwrap_or(0);
        MatchInfo {
            score: Some(MatchScore {
                won: most_wins(&own),
                lost: most_wins(&others),
            }),
            opponent: match others[..] {
                [opponent] => Some(opponent.account.clone()),
                _ => None,
            },
            ..MatchInfo::new(self.id, self.kind)
        }
    }
}

impl Entrant {
    /// Reads an entry of a leaderboard or of a list of users, in either layout.
    fn read(entry: Json) -> Self {
        let [user, wins] = entry.pick(["user", "wins"]);
        let [id, old_id, name] = user.or(entry).pick(["id", "_id", "username"]);
        Self {
            account: Account {
                name: excerpt(name.text().trim(), MAX_NAME_LENGTH),
                id: account_id(id.or(old_id)),
            },
            stated_wins: wins.whole(),
            counted_wins: 0,
            was_present: false,
        }
    }

    /// Makes an entrant for a seat's account, and fills in what the `listed` entries add.
    fn new(account: &Account, listed: &[Self]) -> Self {
        let entries = || listed.iter().filter(|entry| entry.is(account));
        let listed_id = || entries().find_map(|entry| entry.account.id.clone());
        Self {
            account: Account {
                name: account.name.clone(),
                id: account.id.clone().or_else(listed_id),
            },
            stated_wins: entries().find_map(|entry| entry.stated_wins),
            counted_wins: 0,
            was_present: false,
        }
    }

    fn is(&self, account: &Account) -> bool {
        match (&self.account.id, &account.id) {
            (Some(own), Some(other)) => own == other,
            _ => self.account.name == account.name,
        }
    }

    fn wins(&self) -> u32 {
        self.stated_wins.unwrap_or(self.counted_wins)
    }
}

pub fn account_id(field: Json) -> Option<String> {
    Some(field.text().into_owned()).filter(|id| !id.is_empty())
}

/// Makes an id that every player's copy of a match shares.
///
/// A room's replay has no id of its own, and its copies differ in their dates and in the last
/// moments of each round. They agree on how the first round begins. Its seed alone would not do,
/// because a room can be set to use the same seed every time.
fn match_id(seats: &[Seat]) -> MatchId {
    let beginning = |seat: &Seat| {
        let presses = seat.press_frames().take(IDENTIFYING_PRESSES);
        MatchId::from_numbers(presses.chain(seat.seed())).0
    };
    let first_round = seats.iter().take_while(|seat| seat.round == seats[0].round);
    // A sum does not depend on the order of the seats.
    MatchId(first_round.map(beginning).fold(0, u64::wrapping_add))
}

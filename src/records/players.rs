//! Tells whose game a record is. An imported player is known by their account, where the replay has
//! it, so that they keep their history when they are renamed.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::Record;
use crate::formats::header::MAX_NAME_LENGTH;
use crate::formats::text::excerpt;
use crate::sorting::SortOn;

/// One person, with every name and account that they have had in the games at hand.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Player {
    /// The user has also played every game that was not imported.
    is_user: bool,
    names: Vec<String>,
    accounts: Vec<String>,
}

/// How one side of a game is identified.
#[derive(Clone, Copy)]
struct Seat<'a> {
    name: &'a str,
    account: Option<&'a str>,
}

impl Player {
    /// The user, who may have said what their `name` is in imported games.
    pub fn user(name: Option<&str>, records: &[&[Record]]) -> Self {
        Self {
            is_user: true,
            ..name.map_or_else(Self::default, |name| Self::named(name, records))
        }
    }

    /// Whoever has had this name in any of the lists of `records`.
    pub fn named(name: &str, records: &[&[Record]]) -> Self {
        let seats = || {
            let records = records.iter().copied().flatten();
            records
                .flat_map(|record| [own_seat(record), other_seat(record)])
                .flatten()
        };
        let mut player = Self {
            names: vec![name.into()],
            ..Self::default()
        };
        for seat in seats().filter(|seat| is_same_name(seat.name, name)) {
            if let Some(account) = seat.account.filter(|_| !player.sits_in(seat)) {
                player.accounts.push(account.into());
            }
        }
        for seat in seats() {
            if player.sits_in(seat) && !player.is_called(seat.name) {
                player.names.push(seat.name.into());
            }
        }
        player
    }

    /// Returns the index of the player with this name in imported games, or of the user if `name`
    /// is `None`.
    pub fn find(name: Option<&str>, players: &[Self]) -> Option<usize> {
        players
            .iter()
            .position(|player| name.map_or(player.is_user, |name| player.is_called(name)))
    }

    pub fn is_user(&self) -> bool {
        self.is_user
    }

    pub fn has_name(&self) -> bool {
        !self.names.is_empty()
    }

    pub fn has_account(&self) -> bool {
        !self.accounts.is_empty()
    }

    /// Whether this is their name, or ever was.
    pub fn is_called(&self, name: &str) -> bool {
        self.names.iter().any(|known| is_same_name(known, name))
    }

    pub fn played(&self, record: &Record) -> bool {
        own_seat(record).map_or(self.is_user, |seat| self.sits_in(seat))
    }

    pub fn is_opponent_in(&self, record: &Record) -> bool {
        other_seat(record).is_some_and(|seat| self.sits_in(seat))
    }

    fn sits_in(&self, seat: Seat) -> bool {
        match seat.account {
            Some(account) => self.accounts.iter().any(|own| own == account),
            None => self.is_called(seat.name),
        }
    }
}

fn own_seat(record: &Record) -> Option<Seat<'_>> {
    let imported = record.header.imported.as_ref()?;
    Some(Seat {
        name: &imported.player,
        account: imported.account.as_deref(),
    })
}

fn other_seat(record: &Record) -> Option<Seat<'_>> {
    let opponent = record
        .header
        .in_match
        .as_ref()
        .and_then(|info| info.opponent.as_ref());
    Some(Seat {
        name: record.opponent()?,
        account: opponent.and_then(|opponent| opponent.id.as_deref()),
    })
}

impl Record {
    pub(super) fn has_same_player(&self, other: &Self) -> bool {
        is_same_seat(own_seat(self), own_seat(other))
    }

    pub(super) fn has_same_opponent(&self, other: &Self) -> bool {
        is_same_seat(other_seat(self), other_seat(other))
    }
}

fn is_same_seat(one: Option<Seat>, other: Option<Seat>) -> bool {
    let (Some(one), Some(other)) = (one, other) else {
        return one.is_none() && other.is_none();
    };
    match one.account.zip(other.account) {
        Some((one, other)) => one == other,
        None => is_same_name(one.name, other.name),
    }
}

/// Whether two names are the same, ignoring case and anything past the length that files store.
pub fn is_same_name(one: &str, other: &str) -> bool {
    let key = |name| excerpt(name, MAX_NAME_LENGTH).to_lowercase();
    let is_plain = |name: &str| {
        name.len() <= MAX_NAME_LENGTH && name.bytes().all(|byte| byte.is_ascii_graphic())
    };
    // Avoid allocating for ASCII names like TETR.IO's, since a large folder compares millions.
    if is_plain(one) && is_plain(other) {
        return one.eq_ignore_ascii_case(other);
    }
    key(one) == key(other)
}

/// Lists each name once, starting with the commonest, which is likely to be the user's own.
pub fn by_games_played<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let mut games = BTreeMap::<_, usize>::new();
    for name in names {
        *games.entry(name).or_default() += 1;
    }
    let mut names: Vec<_> = games.keys().map(|&name| name.to_owned()).collect();
    names.sort_on(|name| Reverse(games[name.as_str()]));
    names
}

//! Players' names in imported games.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::formats::header::MAX_NAME_LENGTH;
use crate::formats::text::excerpt;

/// Whether two names are one player's. Case does not matter, nor the end that files cut off.
pub fn is_same_name(one: &str, other: &str) -> bool {
    let key = |name| excerpt(name, MAX_NAME_LENGTH).to_lowercase();
    key(one) == key(other)
}

/// Each name once, from the one with the most games, which is likely to be the player's own.
pub fn by_games_played<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let mut games = BTreeMap::<_, usize>::new();
    for name in names {
        *games.entry(name).or_default() += 1;
    }
    let mut names: Vec<_> = games.keys().map(|&name| name.to_owned()).collect();
    names.sort_by_key(|name| Reverse(games[name.as_str()]));
    names
}

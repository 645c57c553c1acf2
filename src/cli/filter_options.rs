//! The options with which `review` and `stats` choose which games count.

use clap::Args;
use jiff::civil::Date;

use super::import::list_of_names;
use super::output::{CliResult, Failure};
use super::values;
use crate::records::{Filter, Record, Scope, by_games_played, is_same_name};

/// The command line's form of a [`Filter`].
#[derive(Args)]
pub struct FilterOptions {
    /// Count only this kind of game [default: league matches, or all games if you have none]
    #[arg(long, value_name = "KIND", value_parser = values::named::<Scope>(), ignore_case = true)]
    games: Option<Scope>,
    /// Count only the matches against this player
    #[arg(long, value_name = "NAME")]
    opponent: Option<String>,
    /// Count only the games played on or after this day, such as 2026-05-09
    #[arg(long, value_name = "DATE", value_parser = parse_date)]
    since: Option<Date>,
}

impl FilterOptions {
    pub fn filter(&self) -> Filter {
        Filter {
            scope: self.games,
            opponent: self.opponent.as_deref().map(|name| name.trim().into()),
            since: self.since,
        }
    }
}

/// Fails if the filter's opponent is in none of the player's `games`, which is likely to be a typo.
pub fn check_opponent<'a>(filter: &Filter, games: impl Iterator<Item = &'a Record>) -> CliResult {
    let Some(wanted) = &filter.opponent else {
        return Ok(());
    };
    let names = by_games_played(games.filter_map(Record::opponent));
    if names.iter().any(|name| is_same_name(name, wanted)) {
        return Ok(());
    }
    Err(Failure::Usage(match names[..] {
        [] => format!("you have no matches against {wanted}, or against anybody else"),
        _ => format!(
            "you have no matches against {wanted}. Your opponents are {}",
            list_of_names(&names)
        ),
    }))
}

fn parse_date(text: &str) -> Result<Date, &'static str> {
    Date::strptime("%Y-%m-%d", text.trim().replace(['/', '.'], "-"))
        .ok()
        // "09/05/26" could be meant in several ways, and none of them is the year 9.
        .filter(|date| date.year() >= 1970)
        .ok_or("write the date as year, month and day, such as 2026-05-09")
}

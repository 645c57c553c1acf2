//! Stored games: what each is, which is best, whose they are, and what they add up to.
//!
//! It is the model alone. Screens and commands read it, and `runtime::store` does its I/O.

mod chosen_games;
mod found_games;
pub mod imports;
mod listing;
mod matches;
mod medals;
mod older_games;
mod played;
mod players;
pub mod practice;
mod progress;
mod ranked_by;
mod ranking;
mod record;
pub mod report;
mod request;
mod selection;
pub mod session;
pub mod statistic;
pub mod stats;
pub mod story;
pub mod timeline;
mod top_ten;

pub use chosen_games::{ChosenGame, ChosenGames};
pub use found_games::{FoundGames, GameCollector};
pub use listing::{Listing, PastGames};
pub use matches::Row;
pub use medals::{Medal, MedalTargets, Target};
pub use older_games::{find_copies, infer_matches};
pub use played::PlayedGame;
pub use players::{Player, by_games_played, is_same_name};
pub use progress::{DailyDays, Ladder};
pub use ranked_by::RankedBy;
pub use ranking::is_ranked;
pub use record::{Record, title_of};
pub use request::{Opened, Request, Resumed};
pub use selection::{Filter, MAX_STUDIED_PIECES, Scope, Selection};
pub use timeline::Timeline;
pub use top_ten::TopTen;

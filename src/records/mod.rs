//! Stored games: what each is, which is best, whose they are, and what they add up to.
//!
//! It is the model alone. Screens and commands read it, and `runtime::store` does its I/O.

mod found_games;
pub mod imports;
mod listing;
mod matches;
mod names;
mod played;
pub mod practice;
mod progress;
mod ranking;
mod record;
pub mod report;
mod request;
pub mod stats;
pub mod timeline;

pub use found_games::{ChosenGame, ChosenGames, FoundGames, MAX_GAMES, Player};
pub use listing::{Listing, PastGames};
pub use matches::Row;
pub use names::{by_games_played, is_same_name};
pub use played::PlayedGame;
pub use progress::{DailyDays, Ladder};
pub use ranking::is_ranked;
pub use record::{Record, title_of};
pub use request::{Opened, Request, Resumed};
pub use timeline::Timeline;

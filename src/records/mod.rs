//! Stored games: what each is, which is best, whose they are, and what they add up to.
//!
//! It is the model alone. Screens and commands read it, and `runtime::store` does its I/O.

mod found_games;
pub mod imports;
mod listing;
mod matches;
mod names;
mod progress;
mod ranking;
mod record;
mod request;
pub mod stats;

pub use found_games::{ChosenGame, ChosenGames, FoundGames, Player};
pub use listing::{Listing, PastGames};
pub use matches::files_around;
pub use names::{by_games_played, is_same_name};
pub use progress::{DailyDays, Ladder};
pub use ranking::is_ranked;
pub use record::{EXTENSION, Record, title_of};
pub use request::{Blunder, Opened, Request, Resumed};

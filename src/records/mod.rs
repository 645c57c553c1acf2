//! Stored games: what each is, which is best, whose they are, and what they add up to.
//!
//! This module is only the model. Screens and commands read it, and `runtime::store` does its I/O.

mod found_games;
pub mod imports;
mod listing;
mod loaded_game;
mod matches;
mod medals;
mod older_games;
mod players;
pub mod practice;
mod progress;
mod ranked_by;
mod ranking;
mod record;
pub mod report;
mod report_games;
pub mod report_text;
mod request;
mod selection;
pub mod session;
pub mod statistic;
pub mod stats;
pub mod timeline;
mod top_ten;

pub use found_games::{FoundGames, GameCollector};
pub use listing::{Listing, PastGames};
pub use loaded_game::LoadedGame;
pub use matches::RecordRow;
pub use medals::{Medal, MedalTarget, MedalTargets};
pub use older_games::{find_copies, infer_matches};
pub use players::{Player, by_games_played, is_same_name};
pub use progress::{DailyDays, Ladder};
pub use ranked_by::RankedBy;
pub use ranking::is_ranked;
pub use record::{Record, title_of};
pub use report_games::{ReportGame, ReportGames};
pub use request::{OpenedFile, Request, Resumed};
pub use selection::{Filter, MAX_STUDIED_PIECES, Scope, Selection};
pub use timeline::Timeline;
pub use top_ten::TopTen;

//! The rules of tetroid, a falling-block game for the terminal, and its bot.
//!
//! The whole game is one pure function, [`update`], from a [`GameState`] and an [`Event`] to the
//! next state. A front end sends it the player's keys, and sends [`Event::Tick`] and
//! [`Event::Lock`] as often as the [`Rules`] say. A bot sends the same events: [`placements`]
//! lists what it can do, and [`best_placement`] is the built-in bot's choice.
//!
//! ```
//! use tetroid::{Event, GameState, Mode, Setup, Status, Tetromino, update};
//!
//! let mut setup = Setup::new(Mode::Marathon, 1);
//! setup.board = "GGG....GGG".parse()?;
//! setup.queue = vec![Tetromino::I];
//!
//! let state = update(GameState::new(&setup), Event::Drop);
//! assert_eq!((state.lines(), state.status()), (1, Status::Playing));
//! assert!(state.board().is_empty());
//! # Ok::<(), tetroid::BoardError>(())
//! ```

mod app;
mod cancel;
mod cli;
mod coach;
mod engine;
mod fingerprint;
mod formats;
mod game;
mod import;
mod names;
mod rng;
mod runtime;
mod timing;
mod tumble;
mod versus;
mod view;

/// The maintainers' tools, benchmarks and fuzz targets. No part of the library's interface.
#[cfg(feature = "workshop")]
#[doc(hidden)]
pub mod workshop;

pub use engine::{Placement, best_placement, placements};
pub use formats::board_text::BoardError;
pub use game::{
    Board, Cell, Clear, Event, GameState, Landing, Mode, Orientation, Piece, Rules, Setup, Spin,
    Status, Tetromino, Tile, update,
};

/// The binary's way in. No part of the library's interface.
#[doc(hidden)]
pub use cli::main;

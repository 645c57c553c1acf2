//! The rules of tetroid, a falling-block game for the terminal, and its bot.
//!
//! - The whole game is one pure function, [`update`], from a [`GameState`] and an [`Event`] to the
//!   next state.
//! - A front end runs it in real time with a [`GameSession`], which takes keys and says when it
//!   next needs to wake. `examples/window` does that, and `examples/terminal.rs` is a whole game
//!   that needs only `update`.
//! - A bot sends the same events as a person: [`placements`] lists what it can do, and
//!   [`best_placement`] is the built-in bot's choice.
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
//!
//! The default feature, `terminal`, is the `tetroid` program, and adds nothing to the library. With
//! `default-features = false` there is no I/O, and it builds for `wasm32-unknown-unknown`.

mod fingerprint;
mod names;
mod rng;
mod sorting;

// The library shares these modules with the program. Some of their items only the program uses.
#[cfg_attr(not(feature = "terminal"), expect(dead_code))]
mod cancel;
#[cfg_attr(not(feature = "terminal"), expect(dead_code, unused_imports))]
mod engine;
#[cfg_attr(not(feature = "terminal"), expect(dead_code, unused_imports))]
mod formats;
#[cfg_attr(not(feature = "terminal"), expect(dead_code, unused_imports))]
mod game;
#[cfg_attr(not(feature = "terminal"), expect(dead_code, unused_imports))]
mod timing;

#[cfg(feature = "terminal")]
mod app;
#[cfg(feature = "terminal")]
mod cli;
#[cfg(feature = "terminal")]
mod coach;
#[cfg(feature = "terminal")]
mod import;
#[cfg(feature = "terminal")]
mod records;
#[cfg(feature = "terminal")]
mod runtime;
#[cfg(feature = "terminal")]
mod task;
#[cfg(feature = "terminal")]
mod tumble;
#[cfg(feature = "terminal")]
mod versus;
#[cfg(feature = "terminal")]
mod view;

/// The maintainers' tools, benchmarks and fuzz targets. They are not part of the library's API.
#[cfg(feature = "workshop")]
#[doc(hidden)]
pub mod workshop;

pub use engine::{Placement, best_placement, placements};
pub use formats::board_text::BoardError;
pub use game::{
    Board, Cell, Clear, Event, GameState, Landing, Mode, Orientation, Piece, Rules, Setup, Spin,
    Status, Tetromino, Tile, update,
};
pub use timing::{GameSession, Handling, HandlingTime};

/// The program's entry point. It is not part of the library's API.
#[cfg(feature = "terminal")]
#[doc(hidden)]
pub use cli::main;

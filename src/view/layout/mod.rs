//! Lays out a game in the window: one board with its stats, or two boards side by side.

mod board_view;
mod fit;
mod headroom;
mod one_board;
mod result_columns;
mod side_column;
mod stats;
mod streaks;
mod two_boards;

pub use board_view::BoardView;
pub use headroom::piece_in_view;
pub use one_board::{announcements, draw_board_with_panel, draw_one_board};
pub use result_columns::{ResultLayout, Row, Section};
pub use stats::{Prominence, Stat};
pub use two_boards::{draw_two_boards, gap_between_boards};

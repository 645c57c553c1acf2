//! The sizes of the review's parts, which grow with the window.

use crate::app::Size;
use crate::view::geometry::Rect;

/// What differs between the layouts for windows of different sizes.
#[derive(Clone, Copy)]
pub struct ReviewLayout {
    /// The least area above the footer that it is used in.
    min_size: Size,
    /// The most that it spreads over.
    pub max_size: Size,
    /// Whether the summary has a second line, for the player's costliest habit.
    pub shows_habit: bool,
    pub chart_height: i32,
    /// Goes before the number of the piece.
    pub piece_prefix: &'static str,
    pub board_scale: i32,
    /// The columns between the two boards.
    pub board_gap: i32,
}

const fn size(width: i32, height: i32) -> Size {
    Size { width, height }
}

impl ReviewLayout {
    const COMPACT: Self = Self {
        min_size: size(0, 0),
        max_size: size(78, 33),
        shows_habit: false,
        chart_height: 1,
        piece_prefix: "",
        board_scale: 1,
        board_gap: 2,
    };
    const USUAL: Self = Self {
        min_size: size(50, 20),
        shows_habit: true,
        chart_height: 2,
        piece_prefix: "Piece ",
        board_scale: 2,
        board_gap: 4,
        ..Self::COMPACT
    };
    const LARGE: Self = Self {
        min_size: size(92, 42),
        max_size: size(140, 54),
        chart_height: 4,
        board_scale: 4,
        board_gap: 6,
        ..Self::USUAL
    };
    const HUGE: Self = Self {
        min_size: size(134, 60),
        max_size: size(200, 78),
        chart_height: 6,
        board_scale: 6,
        board_gap: 8,
        ..Self::USUAL
    };

    /// The largest layout that fits.
    pub fn fit(body: Rect) -> Self {
        [Self::HUGE, Self::LARGE, Self::USUAL]
            .into_iter()
            .find(|layout| size(body.width, body.height).holds(layout.min_size))
            .unwrap_or(Self::COMPACT)
    }
}

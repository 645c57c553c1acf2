//! Chooses the largest scale at which a layout fits the window.

use crate::app::scale::COMPACT_SCALE;
use crate::game::HEIGHT;
use crate::view::geometry::{Point, Rect};
use crate::view::painter::Painter;
use crate::view::well::{MAX_VISIBLE_ROWS, Well};

/// The rows of the well, and one above its walls.
const MIN_VISIBLE_ROWS: i32 = HEIGHT + 1;

/// The size and position at which a layout fits the window.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    /// The wells and everything beside them, centred in the window.
    pub area: Rect,
    pub scale: i32,
    visible_rows: i32,
}

impl Layout {
    /// The largest scale that fits, with as many rows as fit at that scale. `width_at` gives the
    /// width of the whole layout at a scale.
    pub fn fit(painter: &Painter, width_at: impl Fn(i32) -> i32) -> Self {
        let body = painter.body();
        let rows_fit = |rows, scale| Well::height(rows, scale) <= body.height;
        let scale = painter.largest_scale(|scale| {
            width_at(scale) <= body.width && rows_fit(MIN_VISIBLE_ROWS, scale)
        });
        let visible_rows = (MIN_VISIBLE_ROWS..=MAX_VISIBLE_ROWS)
            .rfind(|&rows| rows_fit(rows, scale))
            .unwrap_or(MIN_VISIBLE_ROWS);
        Self {
            area: painter.centred_area(width_at(scale), Well::height(visible_rows, scale)),
            scale,
            visible_rows,
        }
    }

    pub fn is_compact(self) -> bool {
        self.scale == COMPACT_SCALE
    }

    /// A well whose left wall is in column `x`.
    pub fn well_at(self, x: i32) -> Well {
        Well::new(Point::new(x, self.area.y), self.scale, self.visible_rows)
    }

    /// The line on which the columns beside a well start.
    pub fn side_column_top(self, well: Well) -> i32 {
        if self.is_compact() {
            well.area.y
        } else {
            well.wall_top()
        }
    }
}

//! Where the panel and the boards go: side by side if they fit, or else one over the other.

use super::boards;
use crate::app::scale::{COMPACT_SCALE, USUAL_SCALE};
use crate::game::HEIGHT;
use crate::view::geometry::Rect;
use crate::view::painter::Painter;
use crate::view::well::MAX_VISIBLE_ROWS;

const MIN_PANEL_WIDTH: i32 = 30;
const MAX_PANEL_WIDTH: i32 = 60;
/// The lines that a panel with all its parts may need.
const FULL_PANEL_HEIGHT: i32 = 28;
/// The columns between the boards and a panel beside them.
const PANEL_GAP: i32 = 1;
/// The usual scale gives way to the compact one if it would show fewer rows than this.
const MIN_ROWS: i32 = 12;
/// A panel over compact boards leaves them this many rows, unless the reason needs their room.
const MIN_COMPACT_ROWS: i32 = 10;

/// How the panel and the boards share the window.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arrangement {
    PanelBeside,
    PanelAbove,
}

/// The layout that fits a window.
#[derive(Clone, Copy)]
pub struct Layout {
    pub arrangement: Arrangement,
    pub scale: i32,
    /// The room that the panel may fill.
    pub panel: Rect,
    /// The column and the scale of the other board of a round, if there is room for it.
    pub opponent: Option<(Rect, i32)>,
    /// The panel and the boards together.
    area: Rect,
}

impl Layout {
    pub fn fit(has_opponent: bool, painter: &Painter) -> Self {
        let body = painter.body();
        let fits = |scale, rows, other_columns| {
            boards::width(scale) + other_columns <= body.width
                && boards::height(rows, scale) <= body.height
        };
        let fits_beside = |scale, rows| fits(scale, rows, PANEL_GAP + MIN_PANEL_WIDTH);
        let scale = painter.largest_scale(|scale| fits_beside(scale, HEIGHT));

        if scale > USUAL_SCALE {
            Self::beside(scale, has_opponent, painter)
        } else if fits_beside(USUAL_SCALE, MIN_ROWS) {
            Self::beside(USUAL_SCALE, has_opponent, painter)
        } else if fits(USUAL_SCALE, HEIGHT - 2, 0) {
            Self::above(USUAL_SCALE, MIN_ROWS, painter)
        } else if fits_beside(COMPACT_SCALE, 0) {
            Self::beside(COMPACT_SCALE, has_opponent, painter)
        } else {
            Self::above(COMPACT_SCALE, MIN_COMPACT_ROWS, painter)
        }
    }

    fn beside(scale: i32, has_opponent: bool, painter: &Painter) -> Self {
        let spare = painter.body().width - boards::width(scale) - PANEL_GAP - MIN_PANEL_WIDTH;
        let fits =
            |&other: &i32| has_opponent && other <= scale && boards::column_width(other) <= spare;
        let opponent_scale = [scale, USUAL_SCALE, COMPACT_SCALE].into_iter().find(fits);
        let opponent_width = opponent_scale.map_or(0, boards::column_width);
        let to_panel = boards::width(scale) + opponent_width + PANEL_GAP;

        let height = boards::height(MAX_VISIBLE_ROWS, scale).max(FULL_PANEL_HEIGHT);
        let area = painter.centred_area(to_panel + MAX_PANEL_WIDTH, height);
        Self {
            arrangement: Arrangement::PanelBeside,
            scale,
            opponent: opponent_scale.map(|opponent_scale| {
                let x = area.x + boards::width(scale);
                (
                    Rect {
                        x,
                        width: opponent_width,
                        ..area
                    },
                    opponent_scale,
                )
            }),
            panel: Rect {
                x: area.x + to_panel,
                width: area.width - to_panel,
                ..area
            },
            area,
        }
    }

    fn above(scale: i32, min_rows: i32, painter: &Painter) -> Self {
        let height = FULL_PANEL_HEIGHT + boards::height(MAX_VISIBLE_ROWS, scale);
        let area = painter.centred_area(MAX_PANEL_WIDTH, height);
        Self {
            arrangement: Arrangement::PanelAbove,
            scale,
            opponent: None,
            panel: area.with_lines(area.y, area.height - boards::height(min_rows, scale)),
            area,
        }
    }

    /// The room for the boards, once the panel has been drawn down to this line.
    pub fn boards(self, panel_bottom: i32) -> Rect {
        let width = boards::width(self.scale);
        match self.arrangement {
            Arrangement::PanelBeside => Rect { width, ..self.area },
            Arrangement::PanelAbove => self
                .area
                .centred_columns(width)
                .starting_at_line(panel_bottom),
        }
    }
}

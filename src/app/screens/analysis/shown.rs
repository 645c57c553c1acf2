//! What is on show: which position, which of its rows, and the pieces that are drawn on it.

use super::{AnalysisScreen, Focus, Geometry, Position};
use crate::app::Size;
use crate::game::{HEIGHT, Piece};

impl AnalysisScreen {
    pub fn geometry(&self, window: Size) -> Geometry {
        match self.focus {
            Focus::Paint => Geometry::for_painting(window),
            _ => Geometry::for_play(window),
        }
    }

    /// The lowest row on show. Unless the player is painting, the well scrolls up to show the top
    /// of a tall stack, and down again to follow the piece that the keys are on.
    pub fn lowest_row(&self, geometry: Geometry) -> i32 {
        if self.focus == Focus::Paint {
            return self.brush.lowest_row(geometry);
        }
        let position = self.shown_position();
        let active = position.state.active_piece();
        let followed = match self.focus {
            Focus::Line(_) => self.suggested_piece(),
            _ => active,
        };
        let stack = position.setup.board.height();
        // Over a lower stack, a piece that spawns out of view is drawn at the top edge.
        let high_piece = active.filter(|_| stack >= HEIGHT);
        let pieces = [high_piece, self.suggested_piece(), self.page_piece()];
        let cells = pieces.into_iter().flatten().flat_map(|piece| piece.cells());
        let height = cells.map(|cell| cell.y + 1).fold(stack, i32::max);
        let highest_allowed = followed.map_or(height, |piece| piece.lowest_row() - 1);
        (height - geometry.rows).min(highest_allowed).max(0)
    }

    /// The position that is on the board just now.
    pub fn shown_position(&self) -> Position {
        match self.focus {
            Focus::Line(step) => self.position_after(step),
            _ if self.has_moved_piece() => self.tree.position().after(self.session.state()),
            _ => self.tree.position().clone(),
        }
    }

    /// Where the engine's selected line puts the next piece.
    pub fn suggested_piece(&self) -> Option<Piece> {
        let step = match self.focus {
            Focus::Line(step) => step,
            Focus::Play | Focus::Form(_) => 0,
            Focus::Paint => return None,
        };
        Some(self.steps().get(step)?.placement.piece)
    }

    /// The piece that the fumen's page shows, until the player does something else there.
    pub fn page_piece(&self) -> Option<Piece> {
        let is_untouched =
            self.focus == Focus::Play && self.tree.is_at_root() && !self.has_moved_piece();
        self.pages.open()?.piece.filter(|_| is_untouched)
    }
}

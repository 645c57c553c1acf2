//! What a screen passes to a layout for each board.

use crate::app::animation::celebrated;
use crate::game::{Millis, Piece};
use crate::timing::{Milestone, TimedGame};
use crate::view::painter::Painter;
use crate::view::well::{Well, WellContents};

/// A game as it is to be drawn.
pub struct BoardView<'a> {
    /// The name of the mode or of the player.
    pub title: &'a str,
    pub game: &'a TimedGame,
    /// The game's time, if it is running. Only a running game shows effects.
    pub running_time: Option<Millis>,
    /// Where a hint or an exercise says that the piece should go.
    pub target: Option<Piece>,
    /// Whether the blocks and all pieces are left out, as in the pause of a ranked game.
    pub is_hidden: bool,
}

impl BoardView<'_> {
    pub(super) fn draw_well(&self, well: Well, painter: &mut Painter) {
        let since_lock = match self.running_time {
            Some(time) if painter.context.settings.effects => {
                Some(time.saturating_sub(self.game.locked_at))
            }
            _ => None,
        };
        let contents = if self.is_hidden {
            WellContents::empty()
        } else {
            WellContents::of_game(&self.game.state, since_lock, self.target)
        };
        well.draw(&contents, painter);
        // The left wall is also the garbage meter, which must stay in view.
        if let Some((_, age)) = self.celebrated()
            && self.game.state.waiting_garbage() == 0
        {
            painter.celebrate(well, age);
        }
    }

    /// The milestone that is being celebrated, and for how long it has been.
    pub(super) fn celebrated(&self) -> Option<(Milestone, Millis)> {
        celebrated(self.game, self.running_time?)
    }
}

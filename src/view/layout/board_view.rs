//! What a screen passes to a layout for each board.

use super::headroom::{following_stack, piece_in_view};
use crate::app::animation::celebrated;
use crate::app::rule_sets::Bonuses;
use crate::game::{Millis, Piece};
use crate::timing::{Milestone, TimedGame};
use crate::view::painter::Painter;
use crate::view::span::TextStyle;
use crate::view::text::width_of;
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
        let state = &self.game.state;
        let well = following_stack(well, state);
        let mut contents = WellContents::empty();
        if !self.is_hidden {
            contents = WellContents::of_game(state, since_lock, self.target);
            if let Some(piece) = piece_in_view(state, well) {
                contents.add_active_piece(piece);
            }
        }
        well.draw(&contents, painter);
        draw_chain(Bonuses::of(state), well, painter);
        // The left wall is also the garbage meter, which must stay in view.
        if let Some((_, age)) = self.celebrated()
            && state.waiting_garbage() == 0
        {
            painter.celebrate(well, age);
        }
    }

    /// The milestone that is being celebrated, and for how long it has been.
    pub(super) fn celebrated(&self) -> Option<(Milestone, Millis)> {
        celebrated(self.game, self.running_time?)
    }
}

/// Writes the back-to-back count and any surge on the floor, which every layout has room for.
fn draw_chain(bonuses: Bonuses, well: Well, painter: &mut Painter) {
    let Some(count) = bonuses.back_to_backs else {
        return;
    };
    let (long, short, style) = match bonuses.surge {
        Some(rows) => (
            format!(" B2B ×{count} surge {rows} "),
            format!("B2B×{count} +{rows}"),
            TextStyle::Good,
        ),
        None => (
            format!(" B2B ×{count} "),
            format!("B2B×{count}"),
            TextStyle::Warning,
        ),
    };
    let text = if width_of(&long) < well.area.width {
        long
    } else {
        short
    };
    painter.centred(well.area, well.floor_line(), &text, style);
}

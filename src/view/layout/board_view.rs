//! What a screen passes to a layout for each board.

use super::headroom::{following_stack, piece_in_view};
use super::streaks::draw_chain;
use crate::game::{Millis, Piece};
use crate::timing::TimedGame;
use crate::view::effects::{Effects, Reward};
use crate::view::painter::Painter;
use crate::view::well::{Lighting, Well, WellContents};

/// A game as it is to be drawn.
pub struct BoardView<'a> {
    /// The name of the mode or of the player.
    pub title: &'a str,
    pub game: &'a TimedGame,
    /// The game's time, which runs on after its end. While it is `None`, no effect moves.
    pub running_time: Option<Millis>,
    /// Where a hint or an exercise says that the piece should go.
    pub target: Option<Piece>,
    /// Whether the blocks and all pieces are left out, as in the pause of a ranked game.
    pub is_hidden: bool,
}

impl BoardView<'_> {
    /// Draws the well of a solo game.
    pub(super) fn draw_well(&self, well: Well, painter: &mut Painter) {
        let reward = match self.game.state.lines_left() {
            Some(_) => Reward::Lines,
            None => Reward::Points,
        };
        self.draw_well_with(reward, well, painter);
    }

    pub(super) fn draw_well_with(&self, reward: Reward, well: Well, painter: &mut Painter) {
        let state = &self.game.state;
        let well = following_stack(well, state);
        let mut lighting = Lighting::for_level(state.level(), painter.palette);
        if self.is_hidden {
            return well.draw_lit(&WellContents::empty(), &lighting, painter);
        }
        let mut contents = WellContents::from_game(state, self.target);
        let effects = self.effects(painter);
        if let Some(effects) = effects {
            effects.light(&mut contents, &mut lighting);
        }
        if let Some(piece) = piece_in_view(state, well) {
            contents.add_active_piece(piece);
            lighting.shade_around(piece);
        }
        well.draw_lit(&contents, &lighting, painter);
        draw_chain(self.game, well, painter);
        if let Some(effects) = effects {
            effects.draw_popup(well, &contents, reward, painter);
        }
    }

    /// Sparks keep to blank cells, so they are drawn after everything around the well.
    pub(super) fn draw_sparks(&self, well: Well, painter: &mut Painter) {
        if let Some(effects) = self.effects(painter) {
            effects.draw_sparks(following_stack(well, &self.game.state), painter);
        }
    }

    fn effects(&self, painter: &Painter) -> Option<Effects<'_>> {
        painter.context.settings.effects.then_some(Effects {
            game: self.game,
            time: self.running_time,
            palette: painter.palette,
        })
    }
}

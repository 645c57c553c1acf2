//! What the app asks of every screen.

use super::input::{Mouse, Pressed};
use super::screens::AnalysisScreen;
use super::{Context, Size};
use crate::formats::fumen;
use crate::timing::{GameSession, Millis};

/// A screen's behaviour. The app handles Esc, quit, help and the menu before a screen sees them.
pub trait Component {
    /// A key that the app has not used itself.
    fn on_key(&mut self, _: Pressed, _: &mut Context) {}

    /// Sees every key, releases included, before it is acted on.
    fn on_raw_key(&mut self, _: Pressed, _: &mut Context) {}

    /// Esc was pressed. Returns whether the screen went up a level of its own, and so stays open.
    fn go_up(&mut self) -> bool {
        false
    }

    /// A fumen opens on the analysis board. Only a text field takes any other text.
    fn on_paste(&mut self, text: &str, context: &mut Context) {
        if !fumen::contains_fumen(text) || !self.may_be_covered() {
            return context.notify("Pasted text is not played as keys");
        }
        match AnalysisScreen::pasted(text, context) {
            Ok(screen) => context.push(screen),
            Err(cause) => {
                self.interrupt(context);
                context.notify(cause);
            }
        }
    }

    /// Whether the terminal should report the mouse, which stops it from selecting text.
    fn wants_mouse(&self) -> bool {
        false
    }

    fn on_mouse(&mut self, _: Mouse, _: &mut Context) {}

    /// The game whose piece the player's keys move just now.
    fn controlled_game(&mut self) -> Option<&mut GameSession> {
        None
    }

    /// Whether a game is running on it, so that nothing may be drawn over the board.
    fn is_in_play(&self) -> bool {
        false
    }

    /// Whether the player has a game on it to come back to.
    fn has_unfinished_game(&self) -> bool {
        false
    }

    /// Whether it is reading text or a key to bind, so that no key has its usual meaning.
    fn takes_every_key(&self) -> bool {
        false
    }

    /// When it next needs an [`update`](Self::update), if no input comes.
    fn deadline(&self, _: &Context) -> Option<Millis> {
        None
    }

    /// Called after each input and at each deadline. Afterwards the deadline lies in the future.
    fn update(&mut self, _: &mut Context) {}

    /// The player cannot see the screen, or is not at the keys.
    fn interrupt(&mut self, _: &mut Context) {}

    /// Whether help or the menu may open over it.
    fn may_be_covered(&self) -> bool {
        true
    }

    /// Another screen is about to open over it.
    fn cover(&mut self, context: &mut Context) {
        self.interrupt(context);
    }

    /// The screens over it have closed.
    fn reveal(&mut self, _: &mut Context) {}

    /// It is about to be dropped.
    fn close(&mut self, _: &mut Context) {}

    /// The smallest window that it can be drawn in.
    fn min_size(&self) -> Size {
        Size::MIN
    }
}

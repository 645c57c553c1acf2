//! What the app asks of every screen.

use super::input::Pressed;
use super::{Context, Size};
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

    /// Only a text field takes pasted text.
    fn on_paste(&mut self, _: &str, context: &mut Context) {
        context.notify("Pasted text is not played as keys");
    }

    /// The game whose piece the player's keys move just now.
    fn controlled_game(&mut self) -> Option<&mut GameSession> {
        None
    }

    /// Whether a game is running on it, so that nothing may be drawn over the board.
    fn is_in_play(&self) -> bool {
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

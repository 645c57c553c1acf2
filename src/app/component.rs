//! What the app asks of every screen.

use super::glossary::Term;
use super::input::{Mouse, Pressed};
use super::{Context, KeyTable, Size};
use crate::game::Side;
use crate::timing::{GameSession, Millis};

/// A screen's behaviour. The app handles Esc, quit, help and the menu before a screen sees them.
pub trait Component {
    /// What each key does just now, and the words for that.
    fn keys(&self, context: &Context) -> KeyTable<Self>
    where
        Self: Sized;

    /// The words that its help explains.
    fn terms(&self) -> Vec<Term> {
        Vec::new()
    }

    /// Sees every key, releases included, before it is acted on.
    fn on_raw_key(&mut self, _: Pressed, _: &mut Context) {}

    /// Whether Esc goes up a level of the screen's own, and so leaves it open.
    fn can_go_up(&self) -> bool {
        false
    }

    fn go_up(&mut self) {}

    /// Text was pasted. Returns whether the screen has a use of its own for it.
    fn on_paste(&mut self, _: &str, _: &mut Context) -> bool {
        false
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

    /// Whether two players share the keyboard, each with their own keys.
    fn has_two_players(&self) -> bool {
        false
    }

    /// The game whose piece one of those players moves just now.
    fn player_game(&mut self, _: Side) -> Option<&mut GameSession> {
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

    /// When it next needs an [`update`](Self::update), if no input comes.
    fn deadline(&self, _: &Context) -> Option<Millis> {
        None
    }

    /// Whether its deadline counts even while it cannot be seen.
    fn runs_hidden(&self) -> bool {
        false
    }

    /// Called after each input and at each deadline. Afterwards the deadline lies in the future.
    fn update(&mut self, _: &mut Context) {}

    /// The player cannot see the screen, or is not at the keys.
    fn interrupt(&mut self, _: &mut Context) {}

    /// Whether help or the menu may open over it.
    fn may_be_covered(&self) -> bool {
        true
    }

    /// Another screen is about to open over it, or the window is too small for it.
    fn cover(&mut self, context: &mut Context) {
        self.interrupt(context);
    }

    /// It can be seen again.
    fn reveal(&mut self, _: &mut Context) {}

    /// It is about to be dropped.
    fn close(&mut self, _: &mut Context) {}

    /// The smallest window that it can be drawn in.
    fn min_size(&self) -> Size {
        Size::MIN
    }
}

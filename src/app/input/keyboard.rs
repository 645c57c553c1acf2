//! Passes keys to a game. The game repeats them only once the terminal has shown a release.

use super::{Action, Code, Key, Phase, Pressed};
use crate::app::Context;
use crate::game::Event;
use crate::timing::{GameSession, KeyOrigin, Millis};

/// No terminal waits longer than this before it repeats a held key.
const MAX_REPEAT_DELAY: Millis = 700;
/// The events that repeat while their key is down.
const MOVES: [Event; 3] = [Event::Left, Event::Right, Event::Down];

/// A key that moved the piece, and when.
#[derive(Clone, Copy, Debug)]
struct Press {
    event: Event,
    at: Millis,
}

/// Remembers which keys are down, since that outlasts any one game.
#[derive(Debug, Default)]
pub struct Keyboard {
    /// In the order that they were pressed.
    held: Vec<Press>,
    last_press: Option<Press>,
}

impl Keyboard {
    /// Sees every key, whichever screen it is for.
    pub fn observe(&mut self, pressed: Pressed, context: &mut Context) {
        context.has_releases |= pressed.key.phase != Phase::Press;
        if let Some(event) = pressed.action.and_then(Action::event)
            && pressed.key.phase == Phase::Release
        {
            self.held.retain(|held| held.event != event);
        }
    }

    /// Plays a key that is bound to `event`.
    pub fn play(&mut self, key: Key, event: Event, session: &mut GameSession, context: &Context) {
        if key.phase != Phase::Press {
            return;
        }
        let now = context.now;
        let press = Press { event, at: now };
        let previous = self.last_press.replace(press);
        if !MOVES.contains(&event) {
            return session.tap(event, KeyOrigin::Press, now);
        }
        // Caps Lock looks like Shift on a letter, so only the arrows have this meaning.
        if key.shift && matches!(key.code, Code::Left | Code::Right | Code::Down) {
            return session.slide(event, now);
        }
        self.held.retain(|held| held.event != event);
        self.held.push(press);
        if context.has_releases {
            return session.key_down(event, now);
        }
        let may_be_repeat =
            previous.is_some_and(|last| last.event == event && now - last.at <= MAX_REPEAT_DELAY);
        let origin = if may_be_repeat {
            KeyOrigin::Unsure
        } else {
            KeyOrigin::Press
        };
        session.tap(event, origin, now);
    }

    /// Makes the keys that a game takes to be down the ones that are.
    pub fn sync(&self, session: &mut GameSession, context: &Context) {
        session.set_handling(context.settings.handling);
        if !context.has_releases {
            return;
        }
        for event in MOVES {
            if !self.held.iter().any(|held| held.event == event) {
                session.key_up(event, context.now);
            }
        }
        for held in &self.held {
            session.key_already_down(held.event, held.at, context.now);
        }
    }

    /// A release can be lost while the player is elsewhere.
    pub fn release_all(&mut self) {
        *self = Self::default();
    }
}

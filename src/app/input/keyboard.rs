//! Turns keys into strokes. It repeats them itself only once the terminal has shown a release.

use super::{Action, Code, Key, Phase};
use crate::app::Context;
use crate::game::Event;
use crate::timing::{KeyOrigin, Millis, Reach, Repeater, Stroke};

/// No terminal waits longer than this before it repeats a held key.
const SLOWEST_REPEAT: Millis = 700;

#[derive(Debug, Default)]
pub struct Keyboard {
    repeater: Repeater,
    repeats_itself: bool,
    last_press: Option<(Event, Millis)>,
}

impl Keyboard {
    /// Sees every key, whichever screen it is for.
    pub fn observe(&mut self, key: Key, action: Option<Action>, context: &mut Context) {
        if key.phase != Phase::Press && !self.repeats_itself {
            (self.repeats_itself, context.has_releases) = (true, true);
            self.repeater.skip_to(context.now);
        }
        // The release counts whatever modifiers came with it, or the key would stick.
        let action = action.or_else(|| context.settings.bindings.action(key.code));
        if let Some(event) = action
            .and_then(Action::event)
            .filter(|_| key.phase == Phase::Release)
        {
            self.repeater
                .release(event, context.now, context.settings.handling);
        }
    }

    pub fn press(&mut self, key: Key, action: Action, context: &Context) -> Option<Stroke> {
        let event = action.event().filter(|_| key.phase == Phase::Press)?;
        let travels = matches!(event, Event::Left | Event::Right | Event::Down);
        let is_again = self
            .last_press
            .replace((event, context.now))
            .is_some_and(|(last, at)| last == event && context.now - at <= SLOWEST_REPEAT);
        // Caps Lock looks like Shift on a letter, so only the arrows have this meaning.
        if travels && key.shift && matches!(key.code, Code::Left | Code::Right | Code::Down) {
            return Some(Stroke {
                event,
                origin: KeyOrigin::Press,
                reach: Reach::AllTheWay,
            });
        }
        self.repeater
            .press(event, context.now, context.settings.handling);
        let origin = if travels && is_again && !self.repeats_itself {
            KeyOrigin::Unsure
        } else {
            KeyOrigin::Press
        };
        Some(Stroke {
            event,
            origin,
            reach: Reach::Once,
        })
    }

    /// A release can be lost while the player is elsewhere.
    pub fn forget(&mut self) {
        (self.repeater, self.last_press) = (Repeater::default(), None);
    }

    pub fn deadline(&self) -> Option<Millis> {
        self.repeater.deadline().filter(|_| self.repeats_itself)
    }

    pub fn take_due(&mut self, context: &Context) -> Option<Stroke> {
        self.repeats_itself.then(|| {
            self.repeater
                .take_due(context.now, context.settings.handling)
        })?
    }

    pub fn pinned(&self) -> impl Iterator<Item = Stroke> + use<> {
        self.repeater.pinned()
    }
}

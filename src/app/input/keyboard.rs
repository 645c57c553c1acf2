//! Works out what each report of a key means, and passes those that move the piece to a game.

use super::held_keys::HeldKeys;
use super::repeat_filter::RepeatFilter;
use super::{Action, Bindings, Code, Control, Key, KeyProtocol, Phase, Pressed};
use crate::app::Context;
use crate::app::settings::Settings;
use crate::game::{Event, Side};
use crate::names::Named;
use crate::timing::{GameSession, KeyOrigin, Millis};

/// A press this soon after the last of the same key may be the terminal's first repeat.
const MAX_REPEAT_DELAY: Millis = 700;
/// Some Windows terminals report a release this soon after every press, held or not.
const MAX_FAKE_RELEASE_DELAY: Millis = 2;

/// What the screen on show does with keys.
#[derive(Clone, Copy, Debug, Default)]
pub struct KeyTarget {
    /// Whether they control a piece just now.
    pub is_in_play: bool,
    pub has_two_players: bool,
}

/// The state of the keyboard, which outlasts any one game or screen.
#[derive(Debug, Default)]
pub struct Keyboard {
    /// `None` until the terminal has said.
    protocol: Option<KeyProtocol>,
    held: HeldKeys,
    repeats: RepeatFilter,
    /// Whether the last release came too soon to be a real one.
    fakes_releases: bool,
    /// The modifiers whose last press was during play.
    pressed_in_play: Vec<Code>,
    /// Whether the player has been told that a modifier which they bound does not work here.
    has_warned_of_modifiers: bool,
    /// A direction that one player was holding when the other player's key stopped its repeats.
    interrupted_move: Option<(Side, Event)>,
}

impl Keyboard {
    pub fn set_protocol(&mut self, protocol: KeyProtocol, context: &mut Context) {
        // A terminal that speaks the kitty protocol gives the other answer too, afterwards.
        if self.protocol.is_none() {
            self.protocol = Some(protocol);
            self.held.set_protocol(protocol);
            context.has_releases = self.held.reports_any_release();
            context.has_modifier_keys = protocol == KeyProtocol::Kitty;
            self.warn_of_modifiers(context);
        }
    }

    /// Says once which keys to use instead of a bound Shift or Ctrl that the terminal does not
    /// report. It waits until no other notice is on show.
    fn warn_of_modifiers(&mut self, context: &mut Context) {
        let is_unsupported = self.knows_protocol() && !context.has_modifier_keys;
        if !is_unsupported || self.has_warned_of_modifiers || context.notice().is_some() {
            return;
        }
        let (mut names, mut substitutes) = (Vec::new(), Vec::new());
        for modifier in [Code::Shift, Code::Control] {
            if let Some(action) = context.settings.bindings.action(modifier) {
                names.push(modifier.label());
                let usable = context.usable_bindings();
                substitutes.extend(usable.keys(action).first().map(|key| key.label()));
            }
        }
        if names.is_empty() {
            return;
        }
        let advice = if substitutes.len() == names.len() {
            format!("Use {} instead.", substitutes.join(" and "))
        } else {
            "Choose another key in the settings.".into()
        };
        context.notify(format!(
            "This terminal doesn't report {}. {advice}",
            names.join(" or ")
        ));
        self.has_warned_of_modifiers = true;
    }

    pub fn knows_protocol(&self) -> bool {
        self.protocol.is_some()
    }

    /// Takes in every key, whichever screen it is for.
    pub fn read(&mut self, key: Key, target: KeyTarget, context: &mut Context) -> Pressed {
        let now = context.now;
        let is_in_play = target.is_in_play;
        if key.code.is_modifier() && key.phase == Phase::Press {
            context.has_modifier_keys = true;
            self.pressed_in_play.retain(|&code| code != key.code);
            if is_in_play {
                self.pressed_in_play.push(key.code);
            }
        }
        if is_in_play {
            self.warn_of_modifiers(context);
        }
        let typed = key.code;
        let mut key = key.normalised();
        key.shift &= !self.is_game_key(Code::Shift, is_in_play, context);
        key.control &= !self.is_game_key(Code::Control, is_in_play, context);

        if self.protocol == Some(KeyProtocol::Windows) {
            key.phase = self.phase_on_windows(key, now);
        }
        let (action, control) = meaning(key, target, &context.settings);
        let side = control.map_or(Side::Home, |(side, _)| side);
        let event = action.and_then(Action::event).map(|event| (side, event));
        self.held.track(key, event, now);
        context.has_releases = self.held.reports_any_release();

        let hides_repeats = self.hides_repeats(key.code);
        let mut may_be_repeat = false;
        if key.phase == Phase::Press {
            let gap = self.repeats.gap(key.code, now);
            may_be_repeat = hides_repeats && gap.is_some_and(|gap| gap <= MAX_REPEAT_DELAY);
            if target.has_two_players {
                self.interrupted_move = self
                    .held_move(context)
                    .filter(|&(holder, _)| control.is_none_or(|(presser, _)| presser != holder));
            }
            self.repeats.on_press(key.code, now);
        }
        // Some terminals send Backspace as Ctrl-H.
        if key.control && key.code == Code::Char('h') {
            key = Key {
                code: Code::Backspace,
                control: false,
                ..key
            };
        }
        let (action, control) = meaning(key, target, &context.settings);
        // Nobody can tell which player is holding Shift.
        key.shift &= control.is_none();
        // Moves are meant to repeat, and rotations are tapped as fast as any terminal repeats.
        if may_be_repeat && self.repeats.is_repeating() && !action.is_some_and(Action::steers) {
            key.phase = Phase::Repeat;
        }
        Pressed {
            key,
            typed,
            action,
            control,
            may_be_repeat,
        }
    }

    /// Whether a held key looks like a series of presses, which ends when another key goes down.
    fn hides_repeats(&self, code: Code) -> bool {
        self.fakes_releases || !self.held.reports_release(code)
    }

    /// The direction that one of two players is holding, if only the terminal's repeats show that.
    fn held_move(&self, context: &Context) -> Option<(Side, Event)> {
        let code = self.repeats.repeating_key(context.now)?;
        match context.settings.player_keys.control(code)? {
            _ if !self.hides_repeats(code) => None,
            (side, Control::Left) => Some((side, Event::Left)),
            (side, Control::Right) => Some((side, Event::Right)),
            _ => None,
        }
    }

    /// Returns a direction whose repeats the last key cut off. They will not start again, so the
    /// piece should be taken to the wall, where it was heading.
    pub fn take_interrupted_move(&mut self) -> Option<(Side, Event)> {
        self.interrupted_move.take()
    }

    /// Plays the press of one of two players' keys.
    pub fn play_control(
        &self,
        pressed: Pressed,
        control: Control,
        session: &mut GameSession,
        now: Millis,
    ) {
        let origin = if pressed.may_be_repeat {
            KeyOrigin::Unsure
        } else {
            KeyOrigin::Press
        };
        match control {
            Control::LeftWall => session.slide(Event::Left, origin, now),
            Control::RightWall => session.slide(Event::Right, origin, now),
            // It cannot be held for long enough to reach the stack.
            Control::SoftDrop if self.hides_repeats(pressed.key.code) => {
                session.slide(Event::Down, origin, now)
            }
            _ => {
                if let Some(event) = control.action().and_then(Action::event) {
                    self.play(pressed, event, session, now);
                }
            }
        }
    }

    /// Whether a modifier is bound and so modifies nothing: during play, and until it is let go
    /// if it went down then.
    fn is_game_key(&self, modifier: Code, is_in_play: bool, context: &Context) -> bool {
        let is_bound = context.settings.bindings.action(modifier).is_some();
        let went_down_in_play = self.pressed_in_play.contains(&modifier);
        context.has_modifier_keys && is_bound && (is_in_play || went_down_in_play)
    }

    fn phase_on_windows(&mut self, key: Key, now: Millis) -> Phase {
        match (key.phase, self.held.get(key.code)) {
            (Phase::Press, Some(_)) => return Phase::Repeat,
            (Phase::Release, Some(held)) => {
                self.fakes_releases = now - held.since <= MAX_FAKE_RELEASE_DELAY
            }
            _ => {}
        }
        key.phase
    }

    /// Plays the press of a key that is bound to `event`.
    pub fn play(&self, pressed: Pressed, event: Event, session: &mut GameSession, now: Millis) {
        let key = pressed.key;
        let is_move = matches!(event, Event::Left | Event::Right | Event::Down);
        let origin = if is_move && pressed.may_be_repeat {
            KeyOrigin::Unsure
        } else {
            KeyOrigin::Press
        };
        // Caps Lock looks like Shift on a letter, so only the arrows have this meaning.
        if is_move && key.shift && matches!(key.code, Code::Left | Code::Right | Code::Down) {
            session.slide(event, origin, now);
        } else if self.held.reports_release(key.code) && origin == KeyOrigin::Press {
            session.key_down(event, now);
        } else {
            session.tap(event, origin, now);
        }
    }

    /// Tells a side's game which of its keys are really down.
    pub fn sync(&self, side: Side, session: &mut GameSession, context: &Context) {
        session.set_handling(context.settings.handling);
        for event in Action::ALL.iter().filter_map(|action| action.event()) {
            if !self
                .held
                .iter()
                .any(|held| held.event == Some((side, event)))
            {
                session.key_up(event, context.now);
            }
        }
        for held in self.held.iter() {
            if let Some((holder, event)) = held.event
                && holder == side
            {
                session.key_already_down(event, held.since, context.now);
            }
        }
    }

    /// When a key whose release was lost is given up.
    pub fn deadline(&self) -> Option<Millis> {
        self.held.deadline()
    }

    pub fn update(&mut self, now: Millis) {
        self.held.drop_expired(now);
    }

    /// Whether the terminal has yet to report the release of some key.
    pub fn awaits_release(&self) -> bool {
        self.held.awaits_release()
    }

    /// Releases are lost while the terminal is not the program's.
    pub fn release_all(&mut self) {
        self.held.clear();
    }
}

/// The action that a key is bound to and, on a shared keyboard, whose key it is.
fn meaning(
    key: Key,
    target: KeyTarget,
    settings: &Settings,
) -> (Option<Action>, Option<(Side, Control)>) {
    let action = action_of(key, &settings.bindings);
    if !target.has_two_players || key.is_shortcut() {
        return (action, None);
    }
    if let Some((side, control)) = settings.player_keys.control(key.code) {
        return (control.action(), Some((side, control)));
    }
    // With four hands on the keys, a slip must not end the round for both players.
    let is_allowed = |action: &Action| match action {
        Action::Pause | Action::Help => true,
        _ => action.event().is_none() && !target.is_in_play,
    };
    (action.filter(is_allowed), None)
}

fn action_of(key: Key, bindings: &Bindings) -> Option<Action> {
    if key.is_shortcut() {
        return None;
    }
    bindings
        .action(key.code)
        .or_else(|| bindings.action(key.code.on_us_keyboard()))
}

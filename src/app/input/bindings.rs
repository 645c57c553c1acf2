//! Which key does what.

use super::Code;
use crate::game::Event;
use crate::names::{Named, named};

named! {
    /// What a key can be bound to, by its name in the settings file.
    pub enum Action {
        Left = "left",
        Right = "right",
        SoftDrop = "soft_drop",
        HardDrop = "hard_drop",
        Clockwise = "clockwise",
        Anticlockwise = "anticlockwise",
        Flip = "flip",
        Hold = "hold",
        Rewind = "rewind",
        Hint = "hint",
        Review = "review",
        Pause = "pause",
        Restart = "restart",
        Menu = "menu",
        Help = "help",
        Quit = "quit",
    }
}

named! {
    /// A set of keys to start from.
    #[derive(Default)]
    pub enum Preset {
        #[default]
        Arrows = "arrows",
        Wasd = "wasd",
        Vi = "vi",
        Guideline = "guideline",
    }
}

impl Action {
    /// What it does to the piece, if anything.
    pub fn event(self) -> Option<Event> {
        Some(match self {
            Self::Left => Event::Left,
            Self::Right => Event::Right,
            Self::SoftDrop => Event::Down,
            Self::HardDrop => Event::Drop,
            Self::Clockwise => Event::Clockwise,
            Self::Anticlockwise => Event::Anticlockwise,
            Self::Flip => Event::Flip,
            Self::Hold => Event::Hold,
            _ => return None,
        })
    }

    /// Whether it moves or rotates the piece, as opposed to dropping or holding it.
    pub fn steers(self) -> bool {
        self.event().is_some() && !matches!(self, Self::HardDrop | Self::Hold)
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::Left => "move left",
            Self::Right => "move right",
            Self::SoftDrop => "soft drop",
            Self::HardDrop => "hard drop",
            Self::Clockwise => "turn clockwise",
            Self::Anticlockwise => "turn anticlockwise",
            Self::Flip => "flip (half turn)",
            Self::Hold => "hold",
            Self::Rewind => "rewind a piece",
            Self::Hint => "hint",
            Self::Review => "review the game",
            Self::Pause => "pause or resume",
            Self::Restart => "restart",
            Self::Menu => "menu",
            Self::Help => "help",
            Self::Quit => "quit",
        }
    }
}

impl Preset {
    fn keys(self, action: Action) -> &'static [Code] {
        use Code::{Backspace, Char, Control, Down, Enter, Function, Left, Right, Shift, Tab, Up};
        match (self, action) {
            (Self::Wasd, Action::Left) => &[Char('a'), Left],
            (Self::Wasd, Action::Right) => &[Char('d'), Right],
            (Self::Wasd, Action::SoftDrop) => &[Char('s'), Down],
            (Self::Wasd, Action::Clockwise) => &[Char('w'), Up, Char('x')],
            (Self::Wasd, Action::Flip) => &[Char('e')],
            // Q is too near W to be safe.
            (Self::Wasd, Action::Quit) => &[],
            (Self::Vi, Action::Left) => &[Char('h'), Left],
            (Self::Vi, Action::Right) => &[Char('l'), Right],
            (Self::Vi, Action::SoftDrop) => &[Char('j'), Down],
            (Self::Vi, Action::Clockwise) => &[Char('k'), Up, Char('x')],
            (Self::Vi, Action::Hint) => &[Char('i')],
            (Self::Guideline, Action::Hold) => &[Char('c'), Shift, Tab],
            (Self::Guideline, Action::Anticlockwise) => &[Char('z'), Control],
            (_, Action::Left) => &[Left],
            (_, Action::Right) => &[Right],
            (_, Action::SoftDrop) => &[Down],
            (_, Action::HardDrop) => &[Code::SPACE],
            (_, Action::Clockwise) => &[Up, Char('x')],
            (_, Action::Anticlockwise) => &[Char('z')],
            (_, Action::Flip) => &[Char('a')],
            (_, Action::Hold) => &[Char('c'), Tab],
            (_, Action::Rewind) => &[Backspace, Char('u')],
            (_, Action::Hint) => &[Char('h')],
            (_, Action::Review) => &[Char('v')],
            (_, Action::Pause) => &[Char('p'), Enter],
            (_, Action::Restart) => &[Char('r')],
            (_, Action::Menu) => &[Char('m')],
            (_, Action::Help) => &[Char('?'), Function(1)],
            (_, Action::Quit) => &[Char('q')],
        }
    }
}

/// A preset, and the player's changes to it. Esc and Ctrl-C are fixed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bindings {
    pub preset: Preset,
    /// The keys of each action, indexed by [`Action`].
    keys: Vec<Vec<Code>>,
}

impl Bindings {
    /// The first of these that is not bound drops the piece to the floor without locking it.
    /// Shift+Down does that too, but Apple's Terminal sends it as a plain Down.
    pub const FLOOR_KEYS: &[Code] = &[Code::Char('d'), Code::Char('b')];

    pub fn from_preset(preset: Preset) -> Self {
        Self {
            preset,
            keys: Action::ALL
                .iter()
                .map(|&action| preset.keys(action).to_vec())
                .collect(),
        }
    }

    /// Another preset with the player's own changes kept, which win any key that both want.
    pub fn moved_to(&self, preset: Preset) -> Self {
        let mut moved = Self::from_preset(preset);
        for &action in Action::ALL
            .iter()
            .filter(|&&action| self.is_changed(action))
        {
            for &code in self.keys(action) {
                moved.unbind(code);
            }
            moved.set(action, self.keys(action).to_vec());
        }
        moved
    }

    /// The same bindings for a terminal that does not report Shift and Ctrl as keys.
    pub fn without_modifiers(mut self) -> Self {
        self.unbind(Code::Shift);
        self.unbind(Code::Control);
        self
    }

    /// The one of [`Self::FLOOR_KEYS`] that is in use, unless the player has bound them all.
    pub fn floor_key(&self) -> Option<Code> {
        Self::FLOOR_KEYS
            .iter()
            .copied()
            .find(|&code| self.action(code).is_none())
    }

    pub fn keys(&self, action: Action) -> &[Code] {
        &self.keys[action as usize]
    }

    pub fn set(&mut self, action: Action, keys: Vec<Code>) {
        self.keys[action as usize] = keys;
    }

    /// Whether no key does this. Esc leads out of every screen, so quitting needs no key.
    pub fn is_unbound(&self, action: Action) -> bool {
        action != Action::Quit && self.keys(action).is_empty()
    }

    /// Whether the action's keys differ from the preset's.
    pub fn is_changed(&self, action: Action) -> bool {
        self.keys(action) != self.preset.keys(action)
    }

    pub fn actions(&self, code: Code) -> impl Iterator<Item = Action> {
        Action::ALL
            .iter()
            .copied()
            .filter(move |&action| self.keys(action).contains(&code))
    }

    pub fn action(&self, code: Code) -> Option<Action> {
        self.actions(code).next()
    }

    /// The letters that stand for an arrow outside a game, since they make its move in one.
    pub fn letters_for(&self, arrow: Code) -> impl Iterator<Item = Code> {
        let keys = match arrow {
            Code::Left => self.keys(Action::Left),
            Code::Right => self.keys(Action::Right),
            Code::Up => self.keys(Action::Clockwise),
            Code::Down => self.keys(Action::SoftDrop),
            _ => &[],
        };
        let is_letter = |code: &Code| matches!(code, Code::Char(symbol) if *symbol != ' ');
        keys.iter().copied().filter(is_letter)
    }

    fn unbind(&mut self, code: Code) {
        for keys in &mut self.keys {
            keys.retain(|&key| key != code);
        }
    }

    /// The first key of an action, as it is shown.
    pub fn label(&self, action: Action) -> String {
        self.keys(action)
            .first()
            .map_or_else(|| "-".into(), |code| code.label())
    }

    /// All the keys of an action, as they are shown.
    pub fn labels(&self, action: Action) -> String {
        let fixed = (action == Action::Quit).then_some(Code::Esc);
        fixed
            .iter()
            .chain(self.keys(action))
            .map(|code| code.label())
            .collect::<Vec<_>>()
            .join(" ")
    }
}

//! Keys that are no bindings, and that give way to the player's own.
//!
//! A new default binding could clash with a settings file. Each of these has a short list of keys
//! instead, and takes the first that is free.

use super::{Bindings, Code, Pressed};

/// Something that a spare key does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpareKey {
    /// Opens the analysis board. The others work on that board.
    Analyse,
    Paint,
    Pieces,
    Forward,
    Branch,
    PlayOn,
    Copy,
    CopyMoves,
}

impl SpareKey {
    const ALL: [Self; 8] = [
        Self::Analyse,
        Self::Paint,
        Self::Pieces,
        Self::Forward,
        Self::Branch,
        Self::PlayOn,
        Self::Copy,
        Self::CopyMoves,
    ];

    /// What a key does, if the player has not bound it.
    pub fn of(pressed: Pressed, bindings: &Bindings) -> Option<Self> {
        if pressed.action.is_some() {
            return None;
        }
        let code = pressed.key.code.on_us_keyboard();
        Self::ALL
            .into_iter()
            .find(|key| key.code(bindings) == Some(code))
    }

    pub fn is(self, pressed: Pressed, bindings: &Bindings) -> bool {
        Self::of(pressed, bindings) == Some(self)
    }

    /// Its key, as it is shown.
    pub fn label(self, bindings: &Bindings) -> String {
        self.code(bindings)
            .map_or_else(|| "-".into(), |code| code.label())
    }

    fn code(self, bindings: &Bindings) -> Option<Code> {
        use Code::{Char, Function};
        let choices: &[Code] = match self {
            // It works during play, so it is away from the keys that a hand could slip from.
            Self::Analyse => &[Char('l'), Function(2)],
            Self::Paint => &[Char('e'), Char('g'), Function(3)],
            Self::Pieces => &[Char('n'), Function(4)],
            Self::Forward => &[Char('.'), Function(5)],
            Self::Branch => &[Char('o'), Function(6)],
            Self::PlayOn => &[Char('t'), Function(7)],
            Self::Copy => &[Char('f'), Function(8)],
            Self::CopyMoves => &[Char('y'), Function(9)],
        };
        choices
            .iter()
            .copied()
            .find(|&code| bindings.action(code).is_none())
    }
}

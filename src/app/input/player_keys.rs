//! The keys of two players who share a keyboard.

use super::{Action, Code};
use crate::game::Side;
use crate::names::{Named, named};

named! {
    /// What one of two players can do with a key, by its name in the settings file.
    pub enum Control {
        Left = "left",
        Right = "right",
        SoftDrop = "soft_drop",
        HardDrop = "hard_drop",
        Clockwise = "clockwise",
        Anticlockwise = "anticlockwise",
        Flip = "flip",
        Hold = "hold",
        /// Most terminals cannot report two held keys, so one press has to do the job of holding.
        LeftWall = "left_wall",
        RightWall = "right_wall",
    }
}

impl Control {
    /// The same action in a game for one, if there is one.
    pub fn action(self) -> Option<Action> {
        Some(match self {
            Self::Left => Action::Left,
            Self::Right => Action::Right,
            Self::SoftDrop => Action::SoftDrop,
            Self::HardDrop => Action::HardDrop,
            Self::Clockwise => Action::Clockwise,
            Self::Anticlockwise => Action::Anticlockwise,
            Self::Flip => Action::Flip,
            Self::Hold => Action::Hold,
            Self::LeftWall | Self::RightWall => return None,
        })
    }

    pub fn description(self) -> &'static str {
        match self.action() {
            Some(action) => action.description(),
            None if self == Self::LeftWall => "to the left wall",
            None => "to the right wall",
        }
    }

    /// Each player has one end of the keyboard.
    pub fn default_keys(self, side: Side) -> &'static [Code] {
        use Code::{Char, Down, Enter, Left, Right, Up};
        let both: [&[Code]; 2] = match self {
            Self::Left => [&[Char('a')], &[Left]],
            Self::Right => [&[Char('d')], &[Right]],
            Self::SoftDrop => [&[Char('s')], &[Down]],
            Self::HardDrop => [&[Code::SPACE], &[Enter]],
            Self::Clockwise => [&[Char('w')], &[Up]],
            Self::Anticlockwise => [&[Char('q')], &[Char('k')]],
            Self::Flip => [&[], &[]],
            Self::Hold => [&[Char('e')], &[Char('l')]],
            Self::LeftWall => [&[Char('z')], &[Char(',')]],
            Self::RightWall => [&[Char('c')], &[Char('.')]],
        };
        both[side as usize]
    }
}

/// Both players' keys. In their match, these come before the keys that work on every screen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayerKeys {
    /// Indexed by [`Side`], and then by [`Control`].
    keys: [Vec<Vec<Code>>; 2],
}

impl Default for PlayerKeys {
    fn default() -> Self {
        let for_side = |side| {
            let defaults = Control::ALL
                .iter()
                .map(|control| control.default_keys(side));
            defaults.map(<[Code]>::to_vec).collect()
        };
        Self {
            keys: Side::BOTH.map(for_side),
        }
    }
}

impl PlayerKeys {
    /// Every control of player 1, and then of player 2.
    pub fn all() -> impl Iterator<Item = (Side, Control)> + Clone {
        let for_side = |side| Control::ALL.iter().map(move |&control| (side, control));
        Side::BOTH.into_iter().flat_map(for_side)
    }

    pub fn keys(&self, side: Side, control: Control) -> &[Code] {
        &self.keys[side as usize][control as usize]
    }

    pub fn set(&mut self, side: Side, control: Control, keys: Vec<Code>) {
        self.keys[side as usize][control as usize] = keys;
    }

    /// Whose key this is, and what it does.
    pub fn control(&self, code: Code) -> Option<(Side, Control)> {
        let find =
            |code| Self::all().find(|&(side, control)| self.keys(side, control).contains(&code));
        find(code).or_else(|| find(code.on_us_keyboard()))
    }

    /// The first key of a control, as it is shown.
    pub fn label(&self, side: Side, control: Control) -> Option<String> {
        self.keys(side, control).first().map(|code| code.label())
    }
}

/// What a player on a shared keyboard is called. Player 1 has the left board.
pub fn player_name(side: Side) -> &'static str {
    match side {
        Side::Home => "Player 1",
        Side::Away => "Player 2",
    }
}

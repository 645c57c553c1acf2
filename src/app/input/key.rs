//! Keys, and their names in settings and on screen.

use super::layouts;
use crate::names::did_you_mean;

/// Which key it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Code {
    Char(char),
    Function(u8),
    Left,
    Right,
    Up,
    Down,
    Enter,
    Tab,
    Backspace,
    Esc,
    Home,
    End,
    PageUp,
    PageDown,
    Insert,
    Delete,
    Shift,
    Control,
    /// Caps Lock, say. It shows that the terminal reports releases, and does nothing else.
    Other,
}

/// What a key did. Most terminals report everything as a press.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Press,
    Repeat,
    Release,
}

/// One report of a key from the terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key {
    pub code: Code,
    pub phase: Phase,
    pub shift: bool,
    pub control: bool,
    /// Alt, Super or the like. Such combinations belong to the desktop.
    pub alt: bool,
}

/// Each key that is not a plain character, with its names in settings and on screen.
const NAMES: [(Code, &str, &str); 17] = [
    (Code::Left, "left", "←"),
    (Code::Right, "right", "→"),
    (Code::Up, "up", "↑"),
    (Code::Down, "down", "↓"),
    (Code::SPACE, "space", "Space"),
    (Code::Enter, "enter", "Enter"),
    (Code::Tab, "tab", "Tab"),
    (Code::Backspace, "backspace", "Bksp"),
    (Code::Esc, "esc", "Esc"),
    (Code::Home, "home", "Home"),
    (Code::End, "end", "End"),
    (Code::PageUp, "pageup", "PgUp"),
    (Code::PageDown, "pagedown", "PgDn"),
    (Code::Insert, "insert", "Ins"),
    (Code::Delete, "delete", "Del"),
    (Code::Shift, "shift", "Shift"),
    (Code::Control, "ctrl", "Ctrl"),
];

/// Modifiers that the game does not use, by the names that people give them.
const OTHER_MODIFIERS: [&str; 11] = [
    "alt", "altgr", "option", "meta", "super", "cmd", "command", "win", "windows", "capslock", "fn",
];

impl Code {
    pub const SPACE: Self = Self::Char(' ');

    /// The key that a settings file names, or advice on what would be right.
    pub fn from_name(name: &str) -> Result<Self, String> {
        let mut letters = name.chars();
        if let (Some(letter), None) = (letters.next(), letters.next())
            && !letter.is_control()
        {
            return Ok(Self::Char(layouts::normalised(letter)));
        }
        let words = name.to_lowercase().replace("control", "ctrl");
        let name = words.replace(is_separator, "");
        let function = name
            .strip_prefix('f')
            .and_then(|number| number.parse().ok())
            .filter(|number| (1..=12).contains(number));
        let named = NAMES
            .iter()
            .find(|(_, known, _)| *known == name)
            .map(|&(code, ..)| code);
        let names = NAMES
            .iter()
            .map(|&(_, name, _)| name)
            .filter(|&name| name != "esc");
        named.or(function.map(Self::Function)).ok_or_else(|| {
            advice_on_modifier(&words).unwrap_or_else(|| {
                format!(
                    "{}, f1 to f12, or one character",
                    did_you_mean(&name, &Vec::from_iter(names))
                )
            })
        })
    }

    /// Whether holding it moves on through a list or a history. Any other key acts once.
    pub fn scrolls(self) -> bool {
        use Code::{Char, Down, Left, PageDown, PageUp, Right, Up};
        matches!(
            self,
            Left | Right | Up | Down | PageUp | PageDown | Char('[' | ']')
        )
    }

    pub fn is_modifier(self) -> bool {
        matches!(self, Self::Shift | Self::Control)
    }

    /// The key in the same place on a US keyboard, for a letter of another alphabet.
    pub fn on_us_keyboard(self) -> Self {
        match self {
            Self::Char(character) => Self::Char(layouts::on_us_keyboard(character)),
            code => code,
        }
    }

    /// Its name in a settings file.
    pub fn name(self) -> String {
        NAMES
            .iter()
            .find(|(code, ..)| *code == self)
            .map_or_else(|| self.label().to_lowercase(), |&(_, name, _)| name.into())
    }

    /// Its name on screen.
    pub fn label(self) -> String {
        match (NAMES.iter().find(|(code, ..)| *code == self), self) {
            (Some(&(.., label)), _) => label.into(),
            (_, Self::Char(letter)) => letter.to_ascii_uppercase().into(),
            (_, Self::Function(number)) => format!("F{number}"),
            _ => "another key".into(),
        }
    }
}

/// Whether a character only parts the words of a key's name, as in "page up".
fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, '_' | '-')
}

/// Why a lower-case name that is not a key cannot be bound, if it has a modifier in it.
fn advice_on_modifier(name: &str) -> Option<String> {
    let is_modifier =
        |word: &str| matches!(word, "shift" | "ctrl") || OTHER_MODIFIERS.contains(&word);
    let joined = name.replace(is_separator, "");
    let without_side = ["left", "right", "l", "r"]
        .iter()
        .filter_map(|side| joined.strip_prefix(side).or(joined.strip_suffix(side)))
        .find(|rest| is_modifier(rest));
    let first_word = name.split(|c| c == '+' || is_separator(c)).next()?;

    if is_modifier(first_word) && first_word != name {
        Some("key combinations can't be bound, so use a single key".into())
    } else if let Some(key @ ("shift" | "ctrl")) = without_side {
        Some(format!(
            "write \"{key}\", which covers both the left and the right key"
        ))
    } else if is_modifier(without_side.unwrap_or(&joined)) {
        Some("the only modifiers that can be bound are \"shift\" and \"ctrl\"".into())
    } else {
        None
    }
}

impl Key {
    pub const fn pressed(code: Code) -> Self {
        Self {
            code,
            phase: Phase::Press,
            shift: false,
            control: false,
            alt: false,
        }
    }

    /// The key itself, whatever Shift, Caps Lock or the layout made of it.
    pub fn normalised(self) -> Self {
        let code = match self.code {
            Code::Char(character) => Code::Char(layouts::normalised(character)),
            code => code,
        };
        // Ctrl and Shift are reported as modifying themselves.
        Self {
            code,
            shift: self.shift && code != Code::Shift,
            control: self.control && code != Code::Control,
            ..self
        }
    }

    /// The character that it types, if it goes down and is part of some text.
    pub fn text(self) -> Option<char> {
        match self.code {
            _ if self.phase != Phase::Press || self.alt => None,
            // A line feed is Ctrl-J.
            Code::Char('j') if self.control => Some('\n'),
            _ if self.control => None,
            Code::Char(character) => Some(character),
            Code::Enter => Some('\n'),
            Code::Tab => Some('\t'),
            _ => None,
        }
    }

    /// Whether it is pressed with a modifier that makes it a shortcut, and not a game key.
    pub fn is_shortcut(self) -> bool {
        self.control || self.alt
    }
}

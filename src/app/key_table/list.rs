//! The rows of a table of keys, and the hints and help that they make.

use std::cmp::Reverse;

use super::clash::EVERYWHERE;
use super::{Keys, Row};
use crate::app::Context;
use crate::app::input::{Action, Bindings, Code};
use crate::game::Rules;
use crate::sorting::SortOn;

/// Stands for the key of something that has none.
const NO_KEY: &str = "-";

/// A table of keys without its handlers, which is all that the view needs.
#[derive(Clone, Debug)]
pub struct KeyList {
    pub title: &'static str,
    /// What the player is entering, if anything. Meanwhile no key has its bound meaning.
    pub entry: Option<Entry>,
    pub(super) rows: Vec<Row>,
    pub(super) sections: Vec<Section>,
}

/// What the player is entering.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    Text,
    /// A key to bind, which may be Shift or Ctrl.
    Key,
}

/// The rows for one state of a screen.
#[derive(Clone, Copy, Debug)]
pub(super) struct Section {
    /// Its heading in the help, which may be empty.
    heading: &'static str,
    pub is_current: bool,
}

/// A key as it is shown to the player, and what it does.
#[derive(Clone, Debug)]
pub struct KeyHint {
    pub key: String,
    pub description: &'static str,
}

/// A line of the keys in help.
pub enum HelpLine {
    /// It may be empty.
    Heading(&'static str),
    Keys(KeyHint),
}

impl KeyList {
    pub fn new(title: &'static str) -> Self {
        Self {
            title,
            entry: None,
            rows: Vec::new(),
            sections: vec![Section {
                heading: "",
                is_current: true,
            }],
        }
    }

    /// Adds keys that are handled elsewhere.
    pub fn describe(&mut self, keys: impl Into<Keys>, meaning: &'static str) -> &mut Row {
        let index = self.rows.len();
        let section = self.sections.len() - 1;
        self.rows.push(Row {
            keys: vec![keys.into()],
            unlisted: &[],
            meaning,
            footer: "",
            panel: "",
            is_active: self.sections[section].is_current,
            section,
        });
        &mut self.rows[index]
    }

    /// Adds a hint for an action that is handled elsewhere, and that help has already.
    pub fn mention(&mut self, action: Action) -> &mut Row {
        self.describe(action, "").footer(action.description())
    }

    /// The rows that follow work only in one state of the screen. Their hints then come first.
    pub fn section(&mut self, heading: &'static str, is_current: bool) {
        self.sections.push(Section {
            heading,
            is_current,
        });
    }

    /// Adds the keys that move a piece, which the app sends to the screen's game.
    pub fn describe_piece_keys(&mut self, rules: &Rules, has_hints: bool, context: &Context) {
        for (action, hint) in [
            (Action::Left, "move"),
            (Action::Right, "move"),
            (Action::Clockwise, "turn"),
            (Action::Anticlockwise, ""),
            (Action::Flip, ""),
            (Action::HardDrop, "drop"),
            (Action::SoftDrop, "down"),
        ] {
            self.describe(action, action.description())
                .footer_if(has_hints, hint);
        }
        self.describe(Keys::Spare(Bindings::FLOOR_KEYS), "to the floor");
        if context.usable_bindings().action(Code::Shift).is_none() {
            self.describe(Keys::Described("Shift+←→"), "to the wall");
        }
        let hold = if rules.hold { "hold" } else { "" };
        self.describe(Action::Hold, hold).footer_if(has_hints, hold);
    }

    pub fn footer_hints(&self, bindings: &Bindings) -> Vec<KeyHint> {
        self.hints(|row| row.footer, bindings)
    }

    pub fn panel_hints(&self, bindings: &Bindings) -> Vec<KeyHint> {
        self.hints(|row| row.panel, bindings)
    }

    /// Rows in a run with the same words, such as those for left and right, make one hint.
    fn hints(&self, words: fn(&Row) -> &'static str, bindings: &Bindings) -> Vec<KeyHint> {
        let is_shown = |row: &&Row| row.is_active && !words(row).is_empty();
        let mut rows: Vec<_> = self.rows.iter().filter(is_shown).collect();
        rows.sort_on(|row| Reverse(row.section));
        let hint = |run: &[&Row]| KeyHint {
            key: run
                .iter()
                .map(|row| self.hint_label(row.keys[0], row, bindings))
                .collect(),
            description: words(run[0]),
        };
        rows.chunk_by(|a, b| words(a) == words(b))
            .map(hint)
            .collect()
    }

    /// What to press for some of its keys, for text that names them.
    pub fn label(&self, keys: impl Into<Keys>, bindings: &Bindings) -> String {
        let keys = keys.into();
        let row = self.rows.iter().find(|row| row.keys.contains(&keys));
        row.map_or(NO_KEY.into(), |row| self.hint_label(keys, row, bindings))
    }

    fn hint_label(&self, keys: Keys, row: &Row, bindings: &Bindings) -> String {
        let mut labels = self.labels(keys, row, bindings);
        if matches!(keys, Keys::Bound(_)) {
            labels.truncate(1);
        }
        match labels.concat() {
            label if label.is_empty() => NO_KEY.into(),
            arrows if !arrows.is_ascii() => arrows,
            _ => labels.join(" "),
        }
    }

    fn labels(&self, keys: Keys, row: &Row, bindings: &Bindings) -> Vec<String> {
        let real = self.real_keys(keys, row, bindings);
        match keys {
            Keys::Described(text) => vec![text.into()],
            Keys::Digits(first, last) if real.len() == (first..=last).count().max(3) => {
                vec![format!("{first}-{last}")]
            }
            _ => real.iter().map(|real| real.code.label()).collect(),
        }
    }

    /// Every row that has words for help, and then the keys that work on every screen.
    pub fn help(&self, bindings: &Bindings) -> Vec<HelpLine> {
        let mut all = self.clone();
        all.section("", true);
        for action in EVERYWHERE {
            all.describe(action, action.description());
        }
        all.describe(Keys::Described("Esc"), "back, menu or quit");

        let mut lines = Vec::new();
        let mut section = None;
        for row in all.rows.iter().filter(|row| !row.meaning.is_empty()) {
            if section
                .replace(row.section)
                .is_some_and(|last| last != row.section)
            {
                lines.push(HelpLine::Heading(all.sections[row.section].heading));
            }
            let mut labels = Vec::new();
            for &keys in &row.keys {
                labels.extend(all.labels(keys, row, bindings));
                // Letters are named only if every arrow has one.
                let letter = |arrow| all.letters_for(arrow, row, bindings).next();
                let letters: Option<Vec<_>> = keys.fixed().map(letter).collect();
                labels.extend(letters.into_iter().flatten().map(Code::label));
            }
            if !labels.is_empty() {
                lines.push(HelpLine::Keys(KeyHint {
                    key: labels.join(" "),
                    description: row.meaning,
                }));
            }
        }
        lines
    }
}

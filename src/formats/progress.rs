//! What the profile keeps of each drill, opener and lesson.

use serde::{Deserialize, Serialize};

/// Something that the player makes progress in, by its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Track {
    Drill(&'static str),
    Opener(&'static str),
    Lesson(&'static str),
    /// A drill that is played against the clock for a score.
    Live(&'static str),
}

impl Track {
    /// Its key in the profile, such as "drill/finesse".
    pub(super) fn key(self) -> String {
        match self {
            Self::Drill(name) => format!("drill/{name}"),
            Self::Opener(name) => format!("opener/{name}"),
            Self::Lesson(name) => format!("lesson/{name}"),
            Self::Live(name) => format!("live/{name}"),
        }
    }
}

/// How far the player has come on one track.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// How hard its next exercise is, from 0.
    pub level: u32,
    pub tries: u32,
    /// Version 2 counted only openers, and had another name for this.
    #[serde(alias = "built")]
    pub passed: u32,
    /// It rises with each success, and falls with each miss.
    form: u32,
    /// The best score. For a lesson, that is its stars.
    pub best: u32,
}

/// One change to a track's progress.
#[derive(Clone, Copy, Debug)]
pub enum Update {
    Level(u32),
    /// A try that passed or did not.
    Tried(bool),
    /// It is kept only if it is a new best.
    Scored(u32),
}

impl Progress {
    /// The form from which something counts as learnt.
    const LEARNT: u32 = 3;
    /// With this limit, three misses in a row always make it new again.
    const MAX_FORM: u32 = 5;

    pub fn is_learnt(self) -> bool {
        self.form >= Self::LEARNT
    }

    /// The success rate, if there has been a try.
    pub fn percent(self) -> Option<u64> {
        (100 * u64::from(self.passed.min(self.tries))).checked_div(self.tries.into())
    }

    pub(super) fn apply(&mut self, update: Update) {
        match update {
            Update::Level(level) => self.level = level,
            Update::Scored(score) => self.best = self.best.max(score),
            Update::Tried(has_passed) => {
                self.tries = self.tries.saturating_add(1);
                self.passed = self.passed.saturating_add(has_passed.into());
                let change = if has_passed { 1 } else { -1 };
                self.form = self.form.saturating_add_signed(change).min(Self::MAX_FORM);
            }
        }
    }
}

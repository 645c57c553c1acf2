//! What both players agree on before a match.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::game::RuleSetName;

/// The rules and the length of a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MatchTerms {
    pub rules: RuleSetName,
    /// With `None`, rounds go on until a player leaves.
    pub first_to: Option<FirstTo>,
}

impl From<RuleSetName> for MatchTerms {
    fn from(rules: RuleSetName) -> Self {
        Self {
            rules,
            first_to: None,
        }
    }
}

/// The number of rounds that a player must win to take the match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u32")]
pub struct FirstTo(u32);

/// A number that cannot be the length of a match.
#[derive(Debug, thiserror::Error)]
#[error("give a whole number of rounds from 1 to {}", FirstTo::MAX)]
pub struct FirstToError;

impl FirstTo {
    const MAX: u32 = 99;

    pub fn wins(self) -> u32 {
        self.0
    }
}

impl TryFrom<u32> for FirstTo {
    type Error = FirstToError;

    fn try_from(wins: u32) -> Result<Self, FirstToError> {
        let is_valid = (1..=Self::MAX).contains(&wins);
        is_valid.then_some(Self(wins)).ok_or(FirstToError)
    }
}

impl FromStr for FirstTo {
    type Err = FirstToError;

    fn from_str(text: &str) -> Result<Self, FirstToError> {
        text.parse::<u32>().map_err(|_| FirstToError)?.try_into()
    }
}

impl fmt::Display for FirstTo {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "first to {}", self.0)
    }
}

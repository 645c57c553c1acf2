//! The ‹values› on the menu's entries that the profile keeps from one visit to the next.

use super::custom_game::stepped;
use crate::app::Context;
use crate::formats::profile::ProfileChange;
use crate::game::{Mode, RuleSetName};
use crate::names::Named;
use crate::tumble::{DEFAULT_SIZE, SIZES};

/// What the entries for dig, Tumble and matches start their games with.
pub struct Choices {
    pub dig_rows: u32,
    pub tumble_size: usize,
    pub match_rules: RuleSetName,
}

impl Choices {
    /// A remembered value that the menu does not offer is named, and gives way to the usual one.
    pub(super) fn recalled(context: &mut Context) -> Self {
        let mut choices = Self {
            dig_rows: Mode::USUAL_DIG_ROWS,
            tumble_size: DEFAULT_SIZE,
            match_rules: RuleSetName::Standard,
        };
        match context.profile.dig_rows {
            Some(rows) if Mode::RANKED_DIG_ROWS.contains(&rows) => choices.dig_rows = rows,
            Some(rows) => context.notify(format!("The menu has no dig of {rows} rows")),
            None => {}
        }
        match context.profile.tumble_size {
            Some(size) if SIZES.contains(&size) => choices.tumble_size = size,
            Some(size) => context.notify(format!("The menu has no Tumble of size {size}")),
            None => {}
        }
        if let Some(name) = &context.profile.bot_rules {
            match RuleSetName::from_name(name) {
                Ok(rules) => choices.match_rules = rules,
                Err(cause) => context.notify(format!("The last rules cannot be used: {cause}")),
            }
        }
        choices
    }

    pub(super) fn step_dig_rows(&mut self, steps: isize, context: &mut Context) {
        self.dig_rows = stepped(&Mode::RANKED_DIG_ROWS, self.dig_rows, steps);
        context.remember(ProfileChange::DigRows(self.dig_rows));
    }

    pub(super) fn step_tumble_size(&mut self, steps: isize, context: &mut Context) {
        let size = self.tumble_size.saturating_add_signed(steps);
        self.tumble_size = size.clamp(*SIZES.start(), *SIZES.end());
        context.remember(ProfileChange::TumbleSize(self.tumble_size));
    }

    pub(super) fn step_match_rules(&mut self, steps: isize, context: &mut Context) {
        self.match_rules = self.match_rules.cycled(steps);
        context.remember(ProfileChange::BotRules(self.match_rules.name()));
    }
}

//! `--rules`, for the commands that always have one rule set.

use clap::Args;

use super::values;
use crate::game::RuleSetName;

/// The choice of a rule set. The field's doc comment is the help text that users see.
#[derive(Args)]
pub struct RulesOption {
    /// The rules to play by. Choose tetrio for TETR.IO's kicks, spins and attacks
    #[arg(long = "rules", value_name = "RULES", default_value = "standard")]
    #[arg(value_parser = values::named::<RuleSetName>(), ignore_case = true)]
    pub rule_set: RuleSetName,
}

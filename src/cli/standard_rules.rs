//! A hidden `--rules` for the commands that have only the standard rules. It is there only to say
//! why it refuses others, which an unknown flag could not.

use clap::Args;
use clap::builder::TypedValueParser;

use super::values;
use crate::game::RuleSetName;

/// For the commands that play over the network.
#[derive(Args)]
pub struct NetworkRules {
    #[arg(long = "rules", value_name = "RULES", hide = true, ignore_case = true)]
    #[arg(value_parser = standard_only("a match over the network has only the standard rules"))]
    _rules: Option<RuleSetName>,
}

/// For the commands that only search.
#[derive(Args)]
pub struct EngineRules {
    #[arg(long = "rules", value_name = "RULES", hide = true, ignore_case = true)]
    #[arg(value_parser = standard_only("this command knows only the standard rules"))]
    _rules: Option<RuleSetName>,
}

fn standard_only(reason: &'static str) -> impl TypedValueParser<Value = RuleSetName> {
    values::named().try_map(move |rules| match rules {
        RuleSetName::Standard => Ok(rules),
        RuleSetName::Tetrio => Err(format!("{reason}; leave --rules out")),
    })
}

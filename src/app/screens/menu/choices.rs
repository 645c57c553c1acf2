//! The ‹values› on the menu's entries that the profile keeps from one visit to the next.

use std::fmt::{self, Display, Formatter};

use super::custom_game::stepped;
use crate::app::Context;
use crate::app::screens::Tumble;
use crate::coach::drill::Kind;
use crate::coach::live::LiveDrill;
use crate::coach::opener::Opener;
use crate::formats::profile::ProfileChange;
use crate::game::{Mode, RuleSetName};
use crate::names::{Named, cycled};
use crate::tumble::SIZES;
use crate::versus::{FirstTo, MatchTerms, Rank};

/// The wins that a match can be set to need. 0 stands for no limit.
const MATCH_LENGTHS: [u32; 7] = [0, 1, 2, 3, 5, 7, 10];

/// Whom a sparring partner is to play like.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PartnerModel {
    Rank(Rank),
    Rival(String),
}

impl Display for PartnerModel {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Rank(rank) => write!(f, "rank {rank}"),
            Self::Rival(name) => f.write_str(name),
        }
    }
}

/// What the entries for dig, Tumble, drills and matches start their games with.
pub struct Choices {
    pub dig_rows: u32,
    pub tumble_size: usize,
    pub match_terms: MatchTerms,
    pub partner: PartnerModel,
    /// `None` lets the partner choose its own openers.
    pub partner_opener: Option<&'static str>,
    pub drill: Kind,
    pub live_drill: LiveDrill,
}

impl Choices {
    /// Reads the last choices from the profile. If the menu does not offer one of them, the player
    /// is told, and gets the usual value.
    pub(super) fn recalled(context: &mut Context) -> Self {
        let opener = context.profile.partner_opener.as_deref();
        let mut choices = Self {
            dig_rows: Mode::USUAL_DIG_ROWS,
            tumble_size: Tumble::usual_size(context),
            match_terms: RuleSetName::Standard.into(),
            partner: PartnerModel::Rank(Rank::C),
            partner_opener: Opener::names().find(|&name| Some(name) == opener),
            drill: (by_name(&context.profile.drill))
                .filter(|&kind| kind != Kind::Pace)
                .unwrap_or(Kind::Finesse),
            live_drill: by_name(&context.profile.live_drill).unwrap_or(LiveDrill::Clean),
        };
        if let Some(name) = &context.profile.partner {
            let rank = ranks().find(|rank| rank.to_string() == *name);
            choices.partner = rank.unwrap_or(PartnerModel::Rival(name.clone()));
        }
        match context.profile.dig_rows {
            Some(rows) if Mode::RANKED_DIG_ROWS.contains(&rows) => choices.dig_rows = rows,
            Some(rows) => context.notify(format!(
                "Your last choice, a dig of {rows} rows, is not in the menu"
            )),
            None => {}
        }
        if let Some(size) = context
            .profile
            .tumble_size
            .filter(|size| !SIZES.contains(size))
        {
            context.notify(format!(
                "Your last choice, a Tumble of size {size}, is not in the menu"
            ));
        }
        if let Some(name) = &context.profile.bot_rules {
            match RuleSetName::from_name(name) {
                Ok(rules) => choices.match_terms.rules = rules,
                Err(cause) => context.notify(format!(
                    "The rules that you chose last time can't be used: {cause}"
                )),
            }
        }
        if let Some(wins) = context.profile.first_to {
            match FirstTo::try_from(wins) {
                Ok(first_to) => choices.match_terms.first_to = Some(first_to),
                Err(_) => context.notify(format!(
                    "Your last choice, a match to {wins} wins, is not in the menu"
                )),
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

    /// The rivals come after the ranks. The one who was played most comes last, and so is only one
    /// step back from the first rank.
    pub(super) fn step_partner(&mut self, rivals: &[String], steps: isize, context: &mut Context) {
        let all: Vec<_> = ranks()
            .chain(rivals.iter().rev().cloned().map(PartnerModel::Rival))
            .collect();
        self.partner = cycled(&all, &self.partner, steps);
        context.remember(ProfileChange::Partner(self.partner.to_string()));
    }

    pub(super) fn step_partner_opener(&mut self, steps: isize, context: &mut Context) {
        let all: Vec<_> = [None]
            .into_iter()
            .chain(Opener::names().map(Some))
            .collect();
        self.partner_opener = cycled(&all, &self.partner_opener, steps);
        context.remember(ProfileChange::PartnerOpener(self.partner_opener));
    }

    /// Skips the pace drill, which the menu offers as a live drill.
    pub(super) fn step_drill(&mut self, steps: isize, context: &mut Context) {
        self.drill = match self.drill.cycled(steps) {
            Kind::Pace => Kind::Pace.cycled(steps),
            kind => kind,
        };
        context.remember(ProfileChange::Drill(self.drill.name()));
    }

    pub(super) fn step_live_drill(&mut self, steps: isize, context: &mut Context) {
        self.live_drill = self.live_drill.cycled(steps);
        context.remember(ProfileChange::LiveDrill(self.live_drill.name()));
    }

    pub(super) fn step_match_rules(&mut self, steps: isize, context: &mut Context) {
        let rules = &mut self.match_terms.rules;
        *rules = rules.cycled(steps);
        context.remember(ProfileChange::BotRules(rules.name()));
    }

    pub(super) fn step_match_length(&mut self, steps: isize, context: &mut Context) {
        let wins = self.match_terms.first_to.map_or(0, FirstTo::wins);
        let first_to = FirstTo::try_from(stepped(&MATCH_LENGTHS, wins, steps)).ok();
        self.match_terms.first_to = first_to;
        context.remember(ProfileChange::FirstTo(first_to.map(FirstTo::wins)));
    }
}

fn by_name<T: Named>(name: &Option<String>) -> Option<T> {
    T::from_name(name.as_ref()?).ok()
}

fn ranks() -> impl Iterator<Item = PartnerModel> {
    Rank::ALL.iter().copied().map(PartnerModel::Rank)
}

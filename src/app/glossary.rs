//! The words of the game that a new player does not know, and the tips that explain them.

use super::rule_sets::{Bonuses, counts_chain};
use crate::game::{
    BackToBack, Clear, GameState, Gravity, Hazard, QUAD, Randomizer, Rules, Spin, Tetromino,
};
use crate::names::{Named, named};

named! {
    /// A word that is explained the first time it shows, and in help. The profile stores its name.
    pub enum Term {
        Finesse = "finesse",
        LongPress = "long ←",
        Flip = "flip",
        SevenBag = "7-bag",
        InstantGravity = "20G",
        TopOut = "top out",
        Quad = "quad",
        TSpin = "T-spin",
        OtherSpin = "spin",
        BackToBack = "back-to-back",
        Chain = "B2B",
        Surge = "surge",
        Overtime = "overtime",
        Combo = "combo",
        PerfectClear = "perfect clear",
        Attack = "attack",
        Garbage = "garbage",
        Spike = "spike",
        Opener = "opener",
        Midgame = "midgame",
        Apm = "APM",
        Pps = "PPS",
        Vs = "VS",
        AttackPerPiece = "APP",
        Digging = "DS/P",
        Cancel = "cancel",
        Efficiency = "T, I efficiency",
        Rank = "rank",
        Accuracy = "accuracy",
        Turn = "turned",
        Crusher = "crusher",
        Par = "par",
        Fumen = "fumen",
    }
}

impl Term {
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Finesse => "placing a piece with as few key presses as possible",
            Self::LongPress => "hold the key down until the piece stops",
            Self::Flip => "turning a piece upside down with one key",
            Self::SevenBag => "pieces come in shuffled sets of all seven",
            Self::InstantGravity => "pieces drop onto the stack as soon as they appear",
            Self::TopOut => "you lose when the stack reaches the top",
            Self::Quad => "four lines cleared at once",
            Self::TSpin => "turning a T into a tight gap, for extra points",
            Self::OtherSpin => "any piece, turned into a gap that it can't slide out of",
            Self::BackToBack => "quads or spins with no easier clear between them",
            Self::Chain => "how many back-to-backs you have made in a row",
            Self::Surge => "extra rows that you send when a long B2B ends",
            Self::Overtime => "late in a game, attacks get stronger every second",
            Self::Combo => "clearing lines with several pieces in a row",
            Self::PerfectClear => "a clear that leaves the well empty",
            Self::Attack => "the rows that your clears send to your opponent",
            Self::Garbage => "grey rows with a hole, which rise from below",
            Self::Spike => "a lot of garbage sent in a few pieces",
            Self::Opener => "a well-known way to place the first pieces",
            Self::Midgame => "the part of a round after you first dig out",
            Self::Apm => "attack per minute",
            Self::Pps => "pieces per second",
            Self::Vs => "rows sent and garbage cleared per 100 seconds",
            Self::AttackPerPiece => "attack per piece",
            Self::Digging => "garbage rows cleared per piece",
            Self::Cancel => "using your attack to stop garbage before it rises",
            Self::Efficiency => "how many of your Ts make T-spins, and Is make quads",
            Self::Rank => "a TETR.IO league rank, from D up to X+",
            Self::Accuracy => "how close your moves were to the coach's",
            Self::Turn => "after this, the loser's stack stayed above halfway",
            Self::Crusher => "after each turn, it eats the block below if their colours match",
            Self::Par => "the fewest turns known to solve a Tumble board",
            Self::Fumen => "a board written as text, which other tools can open",
        }
    }

    /// The kinds of clear that earn more than their lines.
    const CLEARS: [Self; 5] = [
        Self::Quad,
        Self::TSpin,
        Self::BackToBack,
        Self::Combo,
        Self::PerfectClear,
    ];

    /// The words that a solo game under these rules needs.
    pub fn for_game(rules: &Rules) -> Vec<Self> {
        let has_garbage = matches!(rules.hazard, Hazard::Dig { .. } | Hazard::RisingGarbage);
        let mut terms = vec![Self::Flip, Self::Finesse, Self::LongPress];
        terms.extend((rules.randomizer == Randomizer::Bag).then_some(Self::SevenBag));
        terms.push(Self::TopOut);
        if rules.scores_bonuses() {
            terms.extend(Self::CLEARS);
        }
        terms.extend(has_garbage.then_some(Self::Garbage));
        terms.extend(Self::for_rules(rules));
        terms
    }

    /// These words, the kinds of clear, and what else a game under these rules may show.
    pub fn with_clears(terms: &[Self], rules: &Rules) -> Vec<Self> {
        let terms = terms.iter().copied().chain(Self::CLEARS);
        terms.chain(Self::for_rules(rules)).collect()
    }

    /// The words that a clear is announced with.
    pub fn for_clear(clear: Clear) -> impl Iterator<Item = Self> {
        let is_t_spin = clear.spun == Some(Tetromino::T);
        Self::those_that_apply([
            (Self::Quad, clear.lines == QUAD),
            (Self::TSpin, is_t_spin),
            (Self::OtherSpin, clear.spun.is_some() && !is_t_spin),
            (Self::BackToBack, clear.back_to_back),
            (Self::Combo, clear.combo > 0),
            (Self::PerfectClear, clear.perfect),
        ])
    }

    /// The words that a game's [`Bonuses`] are shown with just now.
    pub fn for_bonuses(state: &GameState) -> impl Iterator<Item = Self> + use<> {
        let bonuses = Bonuses::from_state(state);
        Self::those_that_apply([
            (Self::Chain, bonuses.back_to_backs.is_some()),
            (Self::Surge, bonuses.surge.is_some()),
            (Self::Overtime, bonuses.overtime.is_some()),
        ])
    }

    /// The words that these rules need, and the standard ones do not.
    pub fn for_rules(rules: &Rules) -> impl Iterator<Item = Self> + use<> {
        let charges = matches!(rules.attack.back_to_back, BackToBack::Charging { .. });
        Self::those_that_apply([
            (
                Self::OtherSpin,
                rules.movement.spins.immobile_other != Spin::None,
            ),
            (Self::InstantGravity, rules.gravity == Gravity::Instant),
            (Self::Chain, counts_chain(rules)),
            (Self::Surge, charges),
            (Self::Overtime, rules.attack.overtime.is_some()),
        ])
    }

    fn those_that_apply<const N: usize>(terms: [(Self, bool); N]) -> impl Iterator<Item = Self> {
        terms
            .into_iter()
            .filter_map(|(term, applies)| applies.then_some(term))
    }
}

/// A short note beside a board, at the moment when it matters. Only one is on show at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tip {
    /// A word has appeared for the first time.
    Word(Term),
    /// A ranked game has just stopped being one.
    Unranked(Assist),
}

/// Help that a player can take during a game, at the cost of its ranking.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Assist {
    Hint,
    Rewind,
}

impl Tip {
    pub fn title(self) -> &'static str {
        match self {
            Self::Word(term) => term.name(),
            Self::Unranked(_) => "Not ranked",
        }
    }

    pub fn text(self) -> &'static str {
        match self {
            Self::Word(term) => term.meaning(),
            Self::Unranked(Assist::Hint) => "You used a hint, so this game won't set a record.",
            Self::Unranked(Assist::Rewind) => "You rewound, so this game won't set a record.",
        }
    }

    /// The title and the text on one line.
    pub fn line(self) -> String {
        format!("{}: {}", self.title(), self.text())
    }
}

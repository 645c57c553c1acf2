//! The words of the game that a new player does not know, and what they mean.

use super::rule_sets::{Bonuses, counts_chain};
use crate::game::{
    BackToBack, Clear, GameState, Gravity, Hazard, QUAD, Randomizer, Rules, Spin, Tetromino,
};
use crate::names::named;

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
            Self::Finesse => "placing a piece with the fewest keys",
            Self::LongPress => "keep the key down until the piece stops",
            Self::Flip => "a 180-degree turn, with one key",
            Self::SevenBag => "pieces come in shuffled sets of all seven",
            Self::InstantGravity => "instant gravity: a piece is always on the stack",
            Self::TopOut => "to lose at the top of the well",
            Self::Quad => "four lines at once",
            Self::TSpin => "a T turned into a tight gap; it scores more",
            Self::OtherSpin => "any piece turned in where it cannot slide or rise",
            Self::BackToBack => "a quad or spin, when your last clear was one too",
            Self::Chain => "how many back-to-backs you have made in a row",
            Self::Surge => "the rows that a long B2B sends when it ends",
            Self::Overtime => "late in a game, attacks grow by the second",
            Self::Combo => "a line cleared with each piece in a row",
            Self::PerfectClear => "a clear that empties the well; an all clear",
            Self::Attack => "the rows that your clears send to an opponent",
            Self::Garbage => "grey rows with a hole, which rise from below",
            Self::Spike => "many rows of garbage within a few pieces",
            Self::Opener => "a well-known way to place the first pieces",
            Self::Midgame => "all after the first digging ends",
            Self::Apm => "attack a minute",
            Self::Pps => "pieces a second",
            Self::Vs => "attack and rows dug in 100 s",
            Self::AttackPerPiece => "attack a piece",
            Self::Digging => "digging: garbage rows a piece",
            Self::Cancel => "to spend attack on garbage before it rises",
            Self::Efficiency => "the Ts that T-spin, and the Is that make quads",
            Self::Rank => "TETR.IO's, from C up to X+",
            Self::Accuracy => "how near to the coach's moves",
            Self::Turn => "from here the loser never got back to the lower half",
            Self::Crusher => "after each turn, it eats a block of its colour that lies under it",
            Self::Par => "the fewest turns known to solve a Tumble board",
            Self::Fumen => "a line of text that other tools open as a board",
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
    pub fn of_game(rules: &Rules) -> Vec<Self> {
        let has_garbage = matches!(rules.hazard, Hazard::Dig { .. } | Hazard::RisingGarbage);
        let mut terms = vec![Self::Flip, Self::Finesse, Self::LongPress];
        terms.extend((rules.randomizer == Randomizer::Bag).then_some(Self::SevenBag));
        terms.push(Self::TopOut);
        if rules.scores_bonuses() {
            terms.extend(Self::CLEARS);
        }
        terms.extend(has_garbage.then_some(Self::Garbage));
        terms.extend(Self::of_rules(rules));
        terms
    }

    /// These words, the kinds of clear, and what else a game under these rules may show.
    pub fn with_clears(terms: &[Self], rules: &Rules) -> Vec<Self> {
        let terms = terms.iter().copied().chain(Self::CLEARS);
        terms.chain(Self::of_rules(rules)).collect()
    }

    /// The words that a clear is announced with.
    pub fn of_clear(clear: Clear) -> impl Iterator<Item = Self> {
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
    pub fn of_bonuses(state: &GameState) -> impl Iterator<Item = Self> + use<> {
        let bonuses = Bonuses::of(state);
        Self::those_that_apply([
            (Self::Chain, bonuses.back_to_backs.is_some()),
            (Self::Surge, bonuses.surge.is_some()),
            (Self::Overtime, bonuses.overtime.is_some()),
        ])
    }

    /// The words that these rules need, and the standard ones do not.
    pub fn of_rules(rules: &Rules) -> impl Iterator<Item = Self> + use<> {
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

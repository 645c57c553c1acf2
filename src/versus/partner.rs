//! A sparring partner: a bot with the speed and attack of a rank or a player, and human mistakes.

use super::{Rank, Rates};
use crate::cancel::CancelToken;
use crate::coach::opener::Repertoire;
use crate::engine::{Budget, HumanModel, MoveFeatures, Placement, Position, Weights, search};
use crate::game::{GameState, Millis};
use crate::rng::SeededRng;
use crate::sorting::SortOn;
use crate::timing::History;

/// The search budget for each row of attack that it is behind its target.
const POSITIONS_PER_ROW: f64 = 500.0;
const MAX_POSITIONS: f64 = 12_000.0;
/// The scale of the random noise in its choice of move. It is divided by the attack per piece, so
/// that weaker partners slip more. A result of 100 is as random as people are.
const NOISE_SCALE: f64 = 35.0;
/// How much a move's logit is lowered for each row that it sends, per row that the partner is ahead
/// of its target.
const ATTACK_PENALTY: f64 = 60.0;
/// Attack comes several rows at a time, so a partner ends up about this many rows past its target.
const USUAL_OVERSHOOT: f64 = 2.0;
/// The slowest speed, in pieces per second. Any slower, and gravity would place its pieces.
const MIN_PPS: f64 = 0.3;

/// A bot that plays like a person. It usually picks moves from the model of human play. When its
/// attack falls behind its target or garbage is coming, it searches ahead. When it runs ahead of
/// its target, it prefers plain clears.
#[derive(Clone, Debug, PartialEq)]
pub struct Partner {
    /// The opponent's name in stored rounds.
    pub name: String,
    pub rates: Rates,
    pub openers: Repertoire,
}

impl Partner {
    pub fn from_rank(rank: Rank) -> Self {
        Self {
            name: format!("rank {rank} bot"),
            rates: rank.medians(),
            openers: Repertoire::default(),
        }
    }

    pub fn like_player(name: &str, rates: Rates, openers: Repertoire) -> Self {
        Self {
            name: format!("{name} bot"),
            rates,
            openers,
        }
    }

    /// A warning for the player, if the target stats are outside the range that it can match.
    pub fn caveat(&self) -> Option<String> {
        let [least, most] = [Rank::D, Rank::XPlus].map(Rank::medians);
        let (own, name) = (self.rates, &self.name);
        if own.attack_per_piece() > most.attack_per_piece() {
            Some(format!("The {name} may attack less than the player does"))
        } else if own.attack_per_piece() < least.attack_per_piece() || own.pps < MIN_PPS {
            Some(format!("The {name} may attack more than the player does"))
        } else {
            None
        }
    }

    /// The time that it takes over each piece.
    pub fn pace(&self) -> Millis {
        (1000.0 / self.rates.pps.max(MIN_PPS)) as Millis
    }

    /// What it tells the player before the first round.
    pub fn introduction(&self) -> String {
        let Rates { apm, pps, .. } = self.rates;
        let aim = format!("The {} aims for {apm:.0} APM at {pps:.2} PPS", self.name);
        let start = self.caveat().unwrap_or(aim);
        match self.openers.favourite() {
            Some(opener) => format!("{start}. Opener: {opener}"),
            None => start,
        }
    }

    /// Its moves in a round, best first. If it is playing an opener, that move comes first.
    pub fn choose_in(&self, round: &History, cancel: &CancelToken) -> Vec<Placement> {
        let book_move = self.openers.book_move(round);
        let mut moves = self.choose(round.state(), cancel);
        moves.splice(..0, book_move);
        moves
    }

    /// Its moves outside an opener, best first. Unless it is cancelled, a position always gets the
    /// same answer.
    pub fn choose(&self, state: &GameState, cancel: &CancelToken) -> Vec<Placement> {
        let position = Position::from_state(state);
        let model = HumanModel::with_versus_score(self.rates.vs);
        let due = self.rates.attack_per_piece() * f64::from(state.pieces() + 1) - USUAL_OVERSHOOT;
        let lead = f64::from(state.attack()) - due;
        if lead < 0.0 || state.waiting_garbage() > 0 {
            let weights = Weights::suited_to(state.rules()).as_played_by(model);
            let positions = (-lead * POSITIONS_PER_ROW).clamp(POSITIONS_PER_ROW, MAX_POSITIONS);
            let budget = Budget::positions(positions as u64).cancelled_by(cancel);
            return search(&position, &weights, budget).moves;
        }

        // Sorting by the logit plus Gumbel noise picks each move with the model's probability.
        let mut rng = SeededRng::new(position.field.fingerprint(state.pieces().into()));
        let noise_scale = NOISE_SCALE
            / self
                .rates
                .attack_per_piece()
                .max(Rank::D.medians().attack_per_piece());
        let mut moves = position.first_moves.clone();
        moves.sort_on(|&placement| {
            let chance = (1 + rng.below(9_999)) as f64 / 10_000.0;
            let noise = -noise_scale * (-chance.ln()).ln();
            let clears = position.field.after(placement.piece).1 > 0;
            let after = clears.then(|| placement.played(state)).flatten();
            let attack = after.map_or(0, |after| after.attack() - state.attack());
            let penalty = ATTACK_PENALTY * lead * f64::from(attack);
            let logit = f64::from(model.logit(&MoveFeatures::new(placement, &position)));
            (penalty - noise - logit) as i64
        });
        moves
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::coach::Opening;
    use crate::engine::Route;
    use crate::game::{Mode, RuleSetName, Setup};
    use crate::timing::TimedEvent;

    fn opening_of(partner: &Partner, seed: u64) -> Option<Opening> {
        let setup = Setup::new(Mode::Versus, seed).under(RuleSetName::Tetrio);
        let mut round = History::new(GameState::new(&setup));
        while round.pieces() < 9 {
            let best = partner.choose_in(&round, &CancelToken::new())[0];
            for (press, repeats) in Route::to(best, round.state()).unwrap().counted_presses() {
                TimedEvent::from_press(0, press.event(), repeats)
                    .for_each(|timed| round.push(timed));
            }
        }
        Opening::from_game(&round)
    }

    #[test]
    fn a_partner_plays_the_opener_that_it_is_given_and_its_double_does_too() {
        let mut partner = Partner::from_rank(Rank::C);
        let rounds = |partner: &Partner, seeds: std::ops::Range<u64>| -> Vec<_> {
            seeds.map(|seed| opening_of(partner, seed)).collect()
        };
        let is_dt = |opening: &&Opening| opening.name == "DT cannon";
        let count = |rounds: &[Option<Opening>]| rounds.iter().flatten().filter(is_dt).count();
        assert_eq!(count(&rounds(&partner, 0..2)), 0);

        partner.openers = Repertoire::only("DT cannon");
        let real = rounds(&partner, 0..6);
        assert!(count(&real) >= 5, "{real:?}");

        partner.openers = Repertoire::from_rounds(real.into_iter());
        assert!(count(&rounds(&partner, 6..12)) >= 4);
    }

    #[test]
    fn a_partner_attacks_about_as_much_a_piece_as_its_rank() {
        for rank in [Rank::B, Rank::Ss] {
            let partner = Partner::from_rank(rank);
            let mut state = GameState::new(&Setup::new(Mode::Versus, 5).under(RuleSetName::Tetrio));
            while state.pieces() < 250 {
                let best = partner.choose(&state, &CancelToken::new())[0];
                state = best.played(&state).unwrap();
            }
            let ratio = f64::from(state.attack()) / 250.0 / partner.rates.attack_per_piece();
            assert!((0.9..1.1).contains(&ratio), "{rank}: {ratio}");
            assert_eq!(partner.caveat(), None);
        }
    }

    #[test]
    fn one_beyond_every_rank_says_so() {
        for (apm, words) in [(200.0, "attack less"), (0.0, "attack more")] {
            let partner = Partner::like_player(
                "ada",
                Rates {
                    apm,
                    pps: 1.0,
                    vs: 0.0,
                },
                Repertoire::default(),
            );
            assert!(partner.caveat().unwrap().contains(words));
        }
    }
}

//! How somebody plays in their real games, which is what a live drill's targets start from.

use super::Challenge;
use crate::coach::Moment;
use crate::coach::moment::is_outside_event;
use crate::coach::summary::stall_limit;
use crate::game::{Event, Millis, RuleSetName};
use crate::timing::{Figures, History};

/// Fewer pieces than this say too little, so a beginner's figures are used.
const MIN_PIECES: usize = 20;
/// A few rows can be dug by luck. After this many, the player's own rate counts as much as a
/// beginner's.
const ROWS_TO_HALF_TRUST: u32 = 20;
/// The least garbage that a drill is based on, in rows per second. It is what rank D sends.
const MIN_INCOMING: f64 = 0.1;

/// A player's usual pace and results.
#[derive(Clone, Debug)]
pub struct Baseline {
    /// Pieces per second, without stalls and idle time.
    pub pace: f64,
    pub attack_per_piece: f64,
    pub holes_per_piece: f64,
    pub quads_per_piece: f64,
    pub t_spins_per_piece: f64,
    pub pieces_per_row_dug: f64,
    /// The rows per second that opponents send. With no matches, it is the player's own attack.
    pub incoming: f64,
    /// The rows of each attack that they have received.
    pub attacks: Vec<u8>,
    /// Whether they mostly play matches under TETR.IO's rules.
    pub is_league: bool,
}

impl Default for Baseline {
    /// The figures of a beginner.
    fn default() -> Self {
        Self {
            pace: 0.5,
            attack_per_piece: 0.1,
            holes_per_piece: 0.12,
            quads_per_piece: 0.0,
            t_spins_per_piece: 0.0,
            pieces_per_row_dug: 6.0,
            incoming: MIN_INCOMING,
            attacks: vec![1, 1, 2, 2, 4],
            is_league: false,
        }
    }
}

impl Baseline {
    /// Each game comes with whether it is a round of a match.
    pub fn new(games: &[(&History, bool)]) -> Self {
        let beginner = Self::default();
        let mut times: Vec<Millis> = games.iter().flat_map(|game| active_times(game.0)).collect();
        let longest = stall_limit(&mut times);
        times.retain(|&time| time <= longest);
        if times.len() < MIN_PIECES {
            return beginner;
        }
        let pace = 1000.0 * times.len() as f64 / times.iter().sum::<Millis>().max(1) as f64;

        let (mut all, mut rounds) = (Figures::default(), Figures::default());
        let (mut holes, mut league_pieces, mut attacks) = (0, 0, Vec::new());
        for &(history, is_round) in games {
            all.add(*history.figures());
            for step in Moment::all_steps(history) {
                holes += Challenge::holes(&[step]);
            }
            if is_round {
                rounds.add(*history.figures());
                attacks.extend(attacks_in(history));
                if history.state().rules().rule_set == RuleSetName::Tetrio {
                    league_pieces += history.figures().totals.pieces;
                }
            }
        }
        let per_piece = |count: u32| f64::from(count) / f64::from(all.totals.pieces.max(1));
        // Going by pieces keeps the time of a stall out of this rate too.
        let incoming_per_piece = if attacks.is_empty() {
            attacks = beginner.attacks;
            all.attack_per_piece()
        } else {
            f64::from(rounds.garbage_received) / f64::from(rounds.totals.pieces.max(1))
        };
        let own_rate = all.pieces_per_row_dug().unwrap_or_default();
        let trust = f64::from(all.garbage_dug) / f64::from(all.garbage_dug + ROWS_TO_HALF_TRUST);
        Self {
            pace,
            attack_per_piece: all.attack_per_piece(),
            holes_per_piece: per_piece(holes),
            quads_per_piece: per_piece(all.plain_clears[3]),
            t_spins_per_piece: per_piece(all.t_spins),
            pieces_per_row_dug: trust * own_rate + (1.0 - trust) * beginner.pieces_per_row_dug,
            incoming: (incoming_per_piece * pace).max(MIN_INCOMING),
            attacks,
            is_league: per_piece(league_pieces) > 0.5,
        }
    }

    /// The rules that they are used to.
    pub fn rules(&self) -> RuleSetName {
        if self.is_league {
            RuleSetName::Tetrio
        } else {
            RuleSetName::Standard
        }
    }
}

/// The time of each piece that the player pressed a key for.
fn active_times(history: &History) -> impl Iterator<Item = Millis> {
    let is_key = |event| !is_outside_event(event) && !matches!(event, Event::Tick | Event::Lock);
    (0..history.pieces())
        .filter(move |&piece| (history.events_of(piece).iter()).any(|timed| is_key(timed.event)))
        .map(|piece| history.start_time_of(piece + 1) - history.start_time_of(piece))
}

fn attacks_in(history: &History) -> impl Iterator<Item = u8> {
    (history.events().iter()).filter_map(|timed| match timed.event {
        Event::Attack(rows @ 1..)
        | Event::AimedAttack {
            rows: rows @ 1.., ..
        } => Some(rows),
        _ => None,
    })
}

//! Measures the stats of each sparring partner and level, in rounds against a copy of itself.

use super::map_in_parallel;
use super::round::{Seat, play_round};
use crate::cancel::CancelToken;
use crate::game::{GameState, Millis, RuleSetName, Side};
use crate::names::Named;
use crate::timing::Figures;
use crate::versus::{Level, Partner, Rank, Rates};

/// Two bots last far longer than people do. After this time, overtime would swell their attack and
/// gravity would force the slow ones to hurry.
const BEFORE_OVERTIME: Millis = 3 * 60_000;

pub fn partners(rounds: usize, first_seed: u64) {
    for &rank in Rank::ALL {
        let partner = Partner::from_rank(rank);
        let choose = |state: &GameState| partner.choose(state, &CancelToken::new());
        let seat = Seat {
            choose: &choose,
            pace: partner.pace(),
        };
        let (own, seconds) = rates_of(seat, rounds, first_seed);
        let target = partner.rates;
        let [apm, pps, vs] = [
            (own.apm, target.apm),
            (own.pps, target.pps),
            (own.vs, target.vs),
        ]
        .map(|(own, target)| format!("{own:.2} ({:+.0}%)", 100.0 * (own / target - 1.0)));
        println!("{rank}: {apm} APM, {pps} PPS, {vs} VS, {seconds:.0} s a round");
    }
}

pub fn ranks_of_levels(rounds: usize) {
    for level in Level::all() {
        let choose = |state: &GameState| level.choose(state, &CancelToken::new());
        let (own, _) = rates_of(
            Seat {
                choose: &choose,
                pace: level.pace(),
            },
            rounds,
            0,
        );
        let Rates { apm, pps, vs } = own;
        println!(
            "level {level}: {apm:.1} APM, {pps:.2} PPS, {vs:.1} VS, like {}",
            Rank::nearest(own)
        );
    }
}

/// Plays a bot against itself. Returns the rates over both boards, and a round's mean seconds.
fn rates_of(seat: Seat, rounds: usize, first_seed: u64) -> (Rates, f64) {
    let seats = seat.against_itself();
    let mut figures = Figures::default();
    let boards = map_in_parallel(rounds, |round| {
        let played = play_round(
            RuleSetName::Tetrio,
            first_seed + round as u64,
            seats,
            BEFORE_OVERTIME,
        );
        Side::BOTH.map(|side| *played.board(side).figures())
    });
    for board in boards.into_iter().flatten() {
        figures.add(board);
    }
    (
        Rates::from_figures(&figures),
        figures.totals.time as f64 / 2000.0 / rounds as f64,
    )
}

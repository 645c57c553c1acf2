//! Measures whether the first target of each live drill can be reached.

use super::map_in_parallel;
use super::round::{Seat, play_round, take_turn};
use crate::cancel::CancelToken;
use crate::coach::exercise::steps_of;
use crate::coach::live::{Baseline, Challenge, LiveDrill, START_LEVEL};
use crate::engine::{Budget, Placement, Position, Weights, search};
use crate::game::{GameState, Millis, QUAD, RuleSetName, Side, WIDTH};
use crate::names::Named;
use crate::timing::{GameSession, History, earliest};
use crate::versus::{InputPlanner, Partner, Rank};

const RANKS: [Rank; 3] = [Rank::DPlus, Rank::B, Rank::S];
/// A partner's baseline is taken from this many rounds, each about as long as a real one.
const ROUNDS: usize = 4;
const ROUND_LIMIT: Millis = 90_000;
/// The search budget of the player who goes for the drill's score.
const POSITIONS: u64 = 1_000;
/// Below this height, that player can afford to wait for a better clear.
const SAFE_HEIGHT: i32 = 12;

/// Each drill is played by a sparring partner as it always plays, and by a bot that tries hard for
/// the score at the same pace. Both keep to the pace that a drill asks for, if it asks for one.
pub fn measure(runs: usize) {
    for rank in RANKS {
        let partner = Partner::from_rank(rank);
        let as_usual = |state: &GameState| partner.choose(state, &CancelToken::new());
        let seat = Seat {
            choose: &as_usual,
            pace: partner.pace(),
        };
        let baseline = baseline(seat);
        for &drill in LiveDrill::ALL {
            let challenge = Challenge::new(drill, START_LEVEL, baseline.clone());
            let target = challenge.target();
            let pace = (challenge.target_pace()).map_or(seat.pace, |pace| (980.0 / pace) as Millis);
            let trying = |state: &GameState| moves_for_score(drill, state);
            let seats = [seat.choose, &trying].map(|choose| Seat { choose, pace });
            let [usual, tried] = seats.map(|seat| {
                let scores = map_in_parallel(runs, |seed| score(&challenge, seat, seed as u64));
                let passes = scores.iter().filter(|&&score| score >= Some(target));
                let mean = scores.iter().flatten().sum::<u32>() as f64 / runs as f64;
                format!("{mean:.1} ({} of {runs} pass)", passes.count())
            });
            println!("{rank} {drill}: target {target}, as usual {usual}, trying {tried}");
        }
    }
}

/// The search's moves, with those that suit the drill first while the stack is low.
fn moves_for_score(drill: LiveDrill, state: &GameState) -> Vec<Placement> {
    let weights = match drill {
        LiveDrill::Clean | LiveDrill::Pace => Weights::LINES,
        LiveDrill::Quads => Weights::QUADS,
        LiveDrill::Rescue | LiveDrill::Downstack => Weights::DIG,
        _ => Weights::suited_to(state.rules()),
    };
    let position = Position::from_state(state);
    let mut moves = search(&position, &weights, Budget::positions(POSITIONS)).moves;
    let is_wasteful = |placement: &Placement| {
        let (after, lines) = position.field.after(placement.piece);
        let goes_in_well = (placement.piece.cells().iter()).any(|cell| cell.x == WIDTH - 1);
        match drill {
            LiveDrill::Quads => {
                after.holes() > position.field.holes() || (goes_in_well && lines < QUAD)
            }
            LiveDrill::Cancel => (lines > 1) != (state.waiting_garbage() > 0),
            _ => false,
        }
    };
    if state.board().height() < SAFE_HEIGHT {
        moves.sort_by_key(is_wasteful);
    }
    moves
}

fn baseline(seat: Seat) -> Baseline {
    let rounds = map_in_parallel(ROUNDS, |seed| {
        let seats = seat.against_itself();
        play_round(RuleSetName::Tetrio, seed as u64, seats, ROUND_LIMIT)
    });
    let boards = (rounds.iter()).flat_map(|round| Side::BOTH.map(|side| (round.board(side), true)));
    Baseline::new(&boards.collect::<Vec<_>>())
}

/// Plays one run on a simulated clock. Returns `None` if the player tops out.
fn score(challenge: &Challenge, seat: Seat, seed: u64) -> Option<u32> {
    let exercise = challenge.exercise(RuleSetName::Tetrio, seed);
    let limit = exercise.time_limit()?;
    let mut session = GameSession::continuing(History::starting_at(exercise.start), 0);
    session.start(0);
    let mut planner = InputPlanner::new(seat.pace);
    let mut attacks = exercise.attacks.iter().peekable();
    let mut now = 0;
    while now < limit && !session.is_over() {
        take_turn(seat, &mut planner, &mut session, now);
        while let Some(attack) = attacks.next_if(|attack| attack.at <= now) {
            session.apply(attack.event, now);
        }
        let next_attack = attacks.peek().map(|attack| attack.at);
        let next = earliest([planner.deadline(&session), session.deadline(), next_attack]);
        now = next.unwrap_or(limit).max(now + 1);
    }
    (!session.is_over()).then(|| challenge.score(&steps_of(session.history())))
}

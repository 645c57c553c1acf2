//! How the two stacks of a round rose and fell, and where the round turned.

use super::LoadedGame;
use crate::coach::summary::is_safe;
use crate::game::{Millis, Mode, Status};
use crate::timing::History;

/// A board at the start, or just after a piece has locked.
#[derive(Clone, Copy, Debug)]
pub struct StackSample {
    pub time: Millis,
    pub height: u32,
    /// The rows of that height which are garbage.
    pub garbage: u32,
    is_safe: bool,
    /// The rows that the piece sent to the other board.
    pub sent: u32,
}

/// The moment from which the loser never came back down to safety.
#[derive(Clone, Copy, Debug)]
pub struct TurningPoint {
    pub time: Millis,
    /// The number of the player's piece at that time, counted from 0.
    pub piece: usize,
}

/// How each stack's height changed over a game.
#[derive(Clone, Debug)]
pub struct Timeline {
    /// The player's stack at the start, and after each piece.
    pub own: Vec<StackSample>,
    /// The same for the opponent. It is empty in a solo game.
    pub opponent: Vec<StackSample>,
    /// `None` unless it is a round that somebody lost by a high stack.
    pub turning_point: Option<TurningPoint>,
    pub length: Millis,
}

impl Timeline {
    pub fn new(game: &LoadedGame) -> Self {
        let own = samples(&game.history);
        let opponent = game.opponent.as_deref().map(samples).unwrap_or_default();
        let boards = [
            (Some(&game.history), &own),
            (game.opponent.as_ref(), &opponent),
        ];
        let boards = || {
            boards
                .iter()
                .filter_map(|&(history, samples)| Some((history?.latest(), samples)))
        };
        // If both topped out, the first to do so lost.
        let losers = boards().filter(|(end, _)| end.state.status() == Status::Lost);
        let loser = losers
            .min_by_key(|(end, _)| end.time)
            .filter(|_| game.setup.mode == Mode::Versus);
        let turning_point = loser.and_then(|(_, samples)| {
            let last_safe = samples.iter().rposition(|sample| sample.is_safe)?;
            let time = samples.get(last_safe + 1)?.time;
            let piece = own[1..].partition_point(|sample| sample.time < time);
            Some(TurningPoint {
                time,
                piece: piece.min(game.history.pieces().checked_sub(1)?),
            })
        });
        let length = boards().map(|(end, _)| end.time).max().unwrap_or(0);
        Self {
            own,
            opponent,
            turning_point,
            length,
        }
    }
}

/// The latest sample at or before `time`.
pub fn sample_at(samples: &[StackSample], time: Millis) -> Option<&StackSample> {
    samples[..samples.partition_point(|sample| sample.time <= time)].last()
}

fn samples(history: &History) -> Vec<StackSample> {
    let games = history.after_each_lock();
    games
        .map(|game| StackSample {
            time: game.time,
            height: game.state.board().height() as u32,
            garbage: game.state.board().garbage_rows(),
            is_safe: is_safe(&game.state),
            sent: game.state.last_landing().map_or(0, |landing| landing.sent),
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::game::tests::setup;
    use crate::game::{Event, GameState};
    use crate::timing::TimedEvent;

    /// A round in which each side has an event a second, and every piece is an O.
    fn round(own: &[Event], other: &[Event]) -> Timeline {
        let setup = setup(Mode::Versus, "", &"O".repeat(20));
        let history = |events: &[Event]| {
            let timed: Vec<_> = (1..)
                .zip(events)
                .map(|(second, &event)| TimedEvent::new(1_000 * second, event))
                .collect();
            Arc::new(History::from_events(GameState::new(&setup), &timed))
        };
        let mut game = LoadedGame::just_played(setup.clone(), history(own));
        game.opponent = Some(history(other));
        Timeline::new(&game)
    }

    #[test]
    fn a_round_turns_where_its_loser_last_left_the_lower_half() {
        let tower = [Event::Drop; 11];
        let turn = round(&tower, &[Event::Drop]).turning_point.unwrap();
        assert_eq!((turn.piece, turn.time), (5, 6_000));

        // The winner is shown their own piece of that moment.
        let slow = [
            Event::Left,
            Event::Drop,
            Event::Right,
            Event::Drop,
            Event::Right,
            Event::Right,
            Event::Drop,
        ];
        assert_eq!(round(&slow, &tower).turning_point.unwrap().piece, 2);
        assert!(
            round(&[Event::Drop, Event::Resign], &[Event::Drop])
                .turning_point
                .is_none()
        );
    }
}

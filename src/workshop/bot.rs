//! How strong the bots are.

use std::time::{Duration, Instant};

use super::gather;
use crate::game::{Event, GameState, Millis, Mode, Setup, Side};
use crate::runtime::tbp_client::TbpClient;
use crate::runtime::think_for;
use crate::timing::{TimedEvent, earliest};
use crate::versus::duel::Tally;
use crate::versus::{InputPlanner, Level, Match, MatchMove, Outcome};

/// A round that lasts this long is a draw.
const LONGEST_ROUND: Millis = 15 * 60_000;

pub fn solo(pieces: u32, think: u64, seed: u64, engine: Option<&str>) -> Result<(), String> {
    let (mut state, think) = (
        GameState::new(&Setup::new(Mode::Versus, seed)),
        Duration::from_millis(think),
    );
    let mut engine = engine
        .map(|command| TbpClient::start(command, &state, think))
        .transpose()
        .map_err(|error| error.to_string())?;
    let (started, mut positions) = (Instant::now(), 0);
    while state.pieces() < pieces && !state.status().is_over() {
        let moves = match &mut engine {
            Some(engine) => engine.choose(&state)?,
            None => {
                let verdict = think_for(think, &state);
                positions += verdict.positions;
                verdict.moves
            }
        };
        state = moves
            .iter()
            .find_map(|placement| placement.played(&state))
            .ok_or("no move could be played")?;
    }
    let (placed, seconds) = (f64::from(state.pieces()), started.elapsed().as_secs_f64());
    let (attack, speed) = (
        f64::from(state.attack()) / placed,
        positions as f64 / seconds / 1e6,
    );
    println!(
        "{placed} pieces, {}: {attack:.3} attack a piece, {:.1} ms a piece, {speed:.1} million positions a second",
        state.status(),
        1e3 * seconds / placed
    );
    Ok(())
}

pub fn levels(games: usize) {
    let player = |level: Level| Player {
        level,
        pace: level.pace(),
    };
    let levels: Vec<_> = (1..).map_while(Level::new).collect();
    // Level 2's eye and slips, at a piece every three seconds.
    let newcomer = Player {
        level: levels[1],
        pace: 3_000,
    };
    let pairs = levels
        .windows(2)
        .map(|pair| (format!("level {}", pair[1]), player(pair[1]), pair[0]));
    for (name, home, away) in [("newcomer".to_owned(), newcomer, levels[0])]
        .into_iter()
        .chain(pairs)
    {
        let rounds = gather(games, |seed| round(seed as u64, [home, player(away)]));
        let mut tally = Tally::default();
        rounds.iter().for_each(|&(outcome, _)| tally.add(outcome));
        let seconds = rounds.iter().map(|&(_, time)| time).sum::<Millis>() / 1000 / games as Millis;
        println!("{name} against level {away}: {tally}; {seconds} s a round");
    }
}

#[derive(Clone, Copy)]
struct Player {
    level: Level,
    pace: Millis,
}

/// One round in game time, by the same steps and timers as on screen.
fn round(seed: u64, players: [Player; 2]) -> (Outcome, Millis) {
    let (mut match_state, mut pilots, mut time) = (
        Match::new(seed),
        players.map(|player| InputPlanner::new(player.pace)),
        0,
    );
    let play = |match_state: &mut Match, side, played| match_state.play(side, played).is_ok();
    Side::BOTH
        .into_iter()
        .for_each(|side| _ = play(&mut match_state, side, MatchMove::Ready));
    while match_state.outcome().is_none() && time < LONGEST_ROUND {
        for side in Side::BOTH {
            while match_state
                .due_by(side, time)
                .is_some_and(|step| play(&mut match_state, side, MatchMove::Step(step)))
            {
            }
            let (run, planner) = (match_state.board(side).latest(), &mut pilots[side as usize]);
            let can_play = planner.deadline(&run.state).is_some()
                || planner.aim(
                    &players[side as usize].level.choose(&run.state),
                    &run.state,
                    time,
                );
            let steps = if can_play {
                planner.press(&run.state, run.locked_at, time)
            } else {
                vec![TimedEvent::new(time, Event::Drop)]
            };
            steps
                .into_iter()
                .for_each(|step| _ = play(&mut match_state, side, MatchMove::Step(step)));
        }
        let next = |side: Side| {
            let run = match_state.board(side).latest();
            [
                run.due().map(|step| step.at),
                pilots[side as usize].deadline(&run.state).or(Some(time)),
            ]
        };
        time = earliest(Side::BOTH.into_iter().flat_map(next)).unwrap_or(time);
    }
    (match_state.outcome().unwrap_or(Outcome::Draw), time)
}

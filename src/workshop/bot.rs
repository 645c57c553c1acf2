//! How strong the bots are.

use std::time::{Duration, Instant};

use super::gather;
use crate::game::{Event, GameState, Millis, Mode, Setup, Side};
use crate::runtime::engine::Engine;
use crate::runtime::think_for;
use crate::timing::{Step, earliest};
use crate::versus::duel::Tally;
use crate::versus::{Contest, Level, Move, Outcome, Pilot};

/// A round that lasts this long is a draw.
const LONGEST_ROUND: Millis = 15 * 60_000;

pub fn solo(pieces: u32, think: u64, seed: u64, engine: Option<&str>) -> Result<(), String> {
    let (mut state, think) = (
        GameState::new(&Setup::new(Mode::Versus, seed)),
        Duration::from_millis(think),
    );
    let mut engine = engine
        .map(|command| Engine::start(command, &state, think))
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
    let (mut contest, mut pilots, mut time) = (
        Contest::new(seed),
        players.map(|player| Pilot::new(player.pace)),
        0,
    );
    let play = |contest: &mut Contest, side, played| contest.play(side, played).is_ok();
    Side::BOTH
        .into_iter()
        .for_each(|side| _ = play(&mut contest, side, Move::Ready));
    while contest.outcome().is_none() && time < LONGEST_ROUND {
        for side in Side::BOTH {
            while contest
                .due_by(side, time)
                .is_some_and(|step| play(&mut contest, side, Move::Step(step)))
            {}
            let (run, pilot) = (contest.board(side).run(), &mut pilots[side as usize]);
            let can_play = pilot.deadline(&run.state).is_some()
                || pilot.aim(
                    &players[side as usize].level.choose(&run.state),
                    &run.state,
                    time,
                );
            let steps = if can_play {
                pilot.press(&run.state, run.landed_at, time)
            } else {
                vec![Step::new(time, Event::Drop)]
            };
            steps
                .into_iter()
                .for_each(|step| _ = play(&mut contest, side, Move::Step(step)));
        }
        let next = |side: Side| {
            let run = contest.board(side).run();
            [
                run.due().map(|step| step.at),
                pilots[side as usize].deadline(&run.state).or(Some(time)),
            ]
        };
        time = earliest(Side::BOTH.into_iter().flat_map(next)).unwrap_or(time);
    }
    (contest.outcome().unwrap_or(Outcome::Draw), time)
}

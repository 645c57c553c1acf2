//! The size of stored games, and the time to move about in a long one.

use std::path::Path;
use std::time::Instant;
use std::{fs, io};

use super::resident_megabytes;
use crate::engine::{Budget, Position, Weights, search};
use crate::formats::header::{Game, Header};
use crate::formats::recording::{Recording, Writer};
use crate::formats::summary::{Marks, Summary};
use crate::formats::time::Timestamp;
use crate::game::{GameState, Mode, Setup, Side};
use crate::rng::SeededRng;
use crate::timing::{TimedGame, earliest};
use crate::versus::InputPlanner;

pub fn measure(folder: &Path) -> io::Result<()> {
    let games = folder.join("tetroid").join("games");
    fs::create_dir(folder).and_then(|()| fs::create_dir_all(&games))?;
    println!(
        "ten minutes at level 1 and a piece a second: {} bytes a minute",
        played(Mode::Versus, 1, 600).len() / 10
    );

    let long = played(Mode::Versus, 2, 100_000);
    fs::write(folder.join("long.tetroid"), &long)?;
    let started = Instant::now();
    let recording = Recording::read(&long).map_err(io::Error::other)?;
    let history = recording.history(&Setup::new(Mode::Versus, 2), Side::Home);
    drop(recording);
    let (opening, mut rng) = (started.elapsed(), SeededRng::new(1));
    let seek = |_| {
        let (time, started) = (
            rng.below(history.latest().time as usize) as u64,
            Instant::now(),
        );
        std::hint::black_box(history.after(history.events_by(time)));
        started.elapsed()
    };
    let slowest = (0..1000).map(seek).max().unwrap_or_default();
    println!(
        "{} pieces in {} bytes: open in {opening:.1?}, slowest of 1000 seeks {slowest:.1?}, {:.0} MB resident",
        history.pieces(),
        long.len(),
        resident_megabytes()
    );

    let kinds = [
        (Mode::Marathon, 300),
        (Mode::Sprint, 200),
        (Mode::Ultra, 200),
        (Mode::Dig, 200),
    ]
    .map(|(mode, pieces)| played(mode, 3, pieces));
    (0..10_000).try_for_each(|number| {
        fs::write(
            games.join(format!("{number:05}.tetroid")),
            &kinds[number % kinds.len()],
        )
    })?;
    println!(
        "wrote 10,000 games; time the program with XDG_DATA_HOME={}",
        folder.display()
    );
    Ok(())
}

/// The file of a game that a steady player plays at a piece a second.
pub fn played(mode: Mode, seed: u64, pieces: u32) -> Vec<u8> {
    let setup = Setup::new(mode, seed);
    let mut writer = Writer::new(&Header {
        started: Timestamp(seed),
        game: Game::Solo(setup.clone()),
    });
    let (mut run, mut planner, mut file) = (
        TimedGame::new(GameState::new(&setup)),
        InputPlanner::new(1_000),
        Vec::new(),
    );
    let weights = Weights::suited_to(&Mode::Sprint.rules());
    while run.state.pieces() < pieces && !run.state.status().is_over() {
        if planner.deadline(&run.state).is_none() {
            planner.aim(
                &search(&Position::of(&run.state), &weights, Budget::positions(500)).moves,
                &run.state,
                run.time,
            );
            file.extend(writer.take());
        }
        let time = earliest([planner.deadline(&run.state), run.due().map(|step| step.at)])
            .unwrap_or(run.time);
        for step in run.due_by(time).map_or_else(
            || planner.press(&run.state, run.locked_at, time),
            |step| vec![step],
        ) {
            writer.event(Side::Home, step);
            run = run.after(step);
        }
    }
    writer.summary(Summary::of(&run.state, run.time, Marks::default()));
    [file, writer.take()].concat()
}

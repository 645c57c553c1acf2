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
use crate::timing::{GameSession, earliest};
use crate::versus::InputPlanner;

/// Prints the figures, and fills a new data folder with 10,000 games.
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
    let opening = started.elapsed();
    let mut rng = SeededRng::new(1);
    let seek = |_| {
        let time = rng.below(history.latest().time as usize) as u64;
        let started = Instant::now();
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
    for number in 0..10_000 {
        let path = games.join(format!("{number:05}.tetroid"));
        fs::write(path, &kinds[number % kinds.len()])?;
    }
    println!(
        "wrote 10,000 games; time the program with XDG_DATA_HOME={}",
        folder.display()
    );
    Ok(())
}

/// The file of a game that a bot plays at a piece a second.
fn played(mode: Mode, seed: u64, pieces: u32) -> Vec<u8> {
    let setup = Setup::new(mode, seed);
    let mut session = GameSession::new(GameState::new(&setup));
    let mut planner = InputPlanner::new(1_000);
    // Clearing lines as they come, it never tops out.
    let weights = Weights::suited_to(&Mode::Sprint.rules());
    let mut now = 0;
    session.start(now);
    while session.state().pieces() < pieces && !session.is_over() {
        if planner.needs_target(&session) {
            let position = Position::of(session.state());
            let result = search(&position, &weights, Budget::positions(500));
            planner.aim(&result.moves, &session, now);
        }
        now = earliest([planner.deadline(&session), session.deadline()]).unwrap_or(now);
        planner.play(&mut session, now);
    }

    let history = session.history();
    let mut writer = Writer::new(&Header::new(Timestamp(seed), Game::Solo(setup)));
    let mut file = Vec::new();
    for piece in 0..=history.pieces() {
        for &event in history.events_of(piece) {
            writer.event(Side::Home, event);
        }
        file.extend(writer.take());
    }
    writer.summary(Summary::of(
        history.state(),
        history.latest().time,
        Marks::default(),
    ));
    file.extend(writer.take());
    file
}

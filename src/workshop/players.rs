//! The players of some replays, whom the coach is fitted on and held against.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use clap::Args;

use super::map_in_parallel;
use crate::formats::recording::Recording;
use crate::game::Side;
use crate::import::import;
use crate::timing::{Figures, History};

/// The files that a job takes its players from.
#[derive(Args)]
pub struct Replays {
    /// TETR.IO replays of matches
    #[arg(required = true)]
    replays: Vec<PathBuf>,
}

/// One player's side of a round.
pub struct Round {
    pub history: History,
}

/// Everything that one name has played.
pub struct Player {
    pub name: String,
    pub matches: Vec<Vec<Round>>,
    pub figures: Figures,
    /// Every second player, by strength, is kept for testing what is fitted on the others.
    pub is_held_out: bool,
}

impl Player {
    pub fn rounds(&self) -> impl Iterator<Item = &Round> {
        self.matches.iter().flatten()
    }

    /// About so many pieces' worth of rounds, spread evenly over the matches.
    pub fn sample(&self, pieces: u32) -> impl Iterator<Item = &Round> {
        self.rounds()
            .step_by(self.figures.totals.pieces.div_ceil(pieces).max(1) as usize)
    }
}

impl Replays {
    /// From the weakest.
    pub fn players(&self) -> Result<Vec<Player>, String> {
        let mut by_name: BTreeMap<String, Vec<Vec<Round>>> = BTreeMap::new();
        for sides in map_in_parallel(self.replays.len(), |index| {
            let path = &self.replays[index];
            sides_of(path).map_err(|cause| format!("{}: {cause}", path.display()))
        }) {
            for (name, rounds) in sides? {
                by_name.entry(name).or_default().push(rounds);
            }
        }
        let mut players = Vec::new();
        for (name, matches) in by_name {
            let mut figures = Figures::default();
            for round in matches.iter().flatten() {
                figures.add(*round.history.figures());
            }
            players.push(Player {
                name,
                matches,
                figures,
                is_held_out: false,
            });
        }
        players.sort_by(|a, b| {
            a.figures
                .versus_score()
                .total_cmp(&b.figures.versus_score())
        });
        for player in players.iter_mut().skip(1).step_by(2) {
            player.is_held_out = true;
        }
        Ok(players)
    }
}

/// Each player's rounds in one file, as far as they are exact.
fn sides_of(path: &Path) -> Result<BTreeMap<String, Vec<Round>>, String> {
    let text = fs::read_to_string(path).map_err(|error| error.to_string())?;
    let mut sides: BTreeMap<String, Vec<Round>> = BTreeMap::new();
    for game in import(&text).map_err(|error| error.to_string())? {
        let Ok(file) = game.file else { continue };
        let recording = Recording::read(&file.bytes).map_err(|error| error.to_string())?;
        let played = &recording.header.game;
        if let (Some(setup), Some(_)) = (played.setup(), played.opponent()) {
            let history = recording.history(setup, Side::Home);
            sides
                .entry(game.player)
                .or_default()
                .push(Round { history });
        }
    }
    Ok(sides)
}

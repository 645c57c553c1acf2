//! Reads the real players in some replays, who are used to fit and to test the coach.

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

/// Everything that one name has played.
pub struct Player {
    pub name: String,
    /// The player's own side of each round, grouped by match.
    pub matches: Vec<Vec<History>>,
    pub figures: Figures,
    /// Every second player, by strength, is kept for testing what is fitted on the others.
    pub is_held_out: bool,
}

impl Player {
    pub fn rounds(&self) -> impl Iterator<Item = &History> {
        self.matches.iter().flatten()
    }

    /// Picks rounds evenly from all the matches, so that they add up to about `pieces`.
    pub fn sample(&self, pieces: u32) -> impl Iterator<Item = &History> {
        self.rounds()
            .step_by(self.figures.totals.pieces.div_ceil(pieces).max(1) as usize)
    }
}

impl Replays {
    /// Every player in the replays, starting with the weakest.
    pub fn players(&self) -> Result<Vec<Player>, String> {
        let mut by_name: BTreeMap<String, Vec<Vec<History>>> = BTreeMap::new();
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
                figures.add(*round.figures());
            }
            players.push(Player {
                name,
                matches,
                figures,
                is_held_out: false,
            });
        }
        let strength = |player: &Player| player.figures.versus_score();
        players.sort_by(|a, b| strength(a).total_cmp(&strength(b)));
        for player in players.iter_mut().skip(1).step_by(2) {
            player.is_held_out = true;
        }
        Ok(players)
    }
}

/// Each player's rounds in one file, without those that don't replay exactly.
fn sides_of(path: &Path) -> Result<BTreeMap<String, Vec<History>>, String> {
    let text = fs::read_to_string(path).map_err(|error| error.to_string())?;
    let mut sides: BTreeMap<String, Vec<History>> = BTreeMap::new();
    for game in import(&text).map_err(|error| error.to_string())? {
        let Ok(file) = game.file else { continue };
        let recording = Recording::read(&file.bytes).map_err(|error| error.to_string())?;
        let played = &recording.header.game;
        if let (Some(setup), Some(_)) = (played.setup(), played.opponent()) {
            let history = recording.history(setup, Side::Home);
            sides.entry(game.player).or_default().push(history);
        }
    }
    Ok(sides)
}

//! Measures one player over their latest stored games: the user, or a rival.

use super::Archive;
use super::reading::read_plain;
use crate::cancel::CancelToken;
use crate::coach::diagnosis::Skill;
use crate::formats::text::plain;
use crate::formats::training::Training;
use crate::names::{Named, did_you_mean};
use crate::records::practice::{Change, Form};
use crate::records::{ChosenGame, MAX_GAMES, Player, Record, is_same_name};
use crate::timing::Figures;
use crate::versus::{Partner, Rates};

impl Archive {
    /// If any of the player's games were imported, only those count: a terminal has other handling,
    /// so its games would muddle their figures.
    pub fn form(&self, training: &Training, cancel: &CancelToken) -> Form {
        let listing = self.list_while_playing(&[], cancel);
        let is_imported = |record: &Record| record.header.imported.is_some();
        let has_imported = listing.own().any(is_imported);
        let real = || {
            listing
                .own()
                .filter(|record| is_imported(record) == has_imported && !record.is_taken_over())
        };
        let change_in = |&skill: &Skill| {
            let since = *training.since.get(skill.name())?;
            // With no later game there is no change, and no need to replay the earlier ones.
            real().find(|record| record.header.started > since)?;
            let [before, after] = [false, true].map(|is_later| {
                let records = real().filter(|record| (record.header.started > since) == is_later);
                self.replayed(records, &Player::Own, cancel)
            });
            Change::of(skill, &before, &after, cancel)
        };
        let games = self.replayed(real(), &Player::Own, cancel);
        let latest = games.iter().max_by_key(|one| one.record.header.started);
        Form {
            diagnosis: ChosenGame::diagnose(&games, cancel),
            latest: latest.map(|one| (one.record.header.started, one.game.setup.rules().rule_set)),
            changes: Skill::ALL.iter().filter_map(change_in).collect(),
            needs_own_name: listing.needs_own_name(),
        }
    }

    /// The error lists the names that there are.
    pub fn rival(&self, name: &str, cancel: &CancelToken) -> Result<Partner, String> {
        let listing = self.list_while_playing(&[], cancel);
        let is_theirs = |record: &&Record| {
            record.is_round()
                && record
                    .player()
                    .is_some_and(|player| is_same_name(player, name))
        };
        let records = listing.records.iter().filter(is_theirs);
        let games = self.replayed(records, &Player::Named(name.into()), cancel);
        let mut figures = Figures::default();
        for game in &games {
            figures.add(game.facts.figures);
        }
        if let Some(game) = games.first().filter(|_| figures.totals.time > 0) {
            return Ok(Partner::like_player(
                game.game.player(),
                Rates::of(&figures),
            ));
        }
        let rivals = listing.rivals();
        let advice = match listing.folder_fault {
            Some(fault) => fault,
            None if rivals.is_empty() => "`tetroid import` brings in your matches".into(),
            None => did_you_mean(name, rivals.iter().map(String::as_str)),
        };
        Err(plain(&format!(
            "no imported match has a player called \"{name}\"; {advice}"
        )))
    }

    /// As many of the first of these as a report takes. One that cannot be read is in the listing's
    /// faults.
    fn replayed<'a>(
        &self,
        records: impl Iterator<Item = &'a Record>,
        player: &Player,
        cancel: &CancelToken,
    ) -> Vec<ChosenGame> {
        let mut found = self.no_games_found();
        for record in records.take(MAX_GAMES) {
            if let Ok(bytes) = read_plain(&record.path) {
                found.add(record.clone(), bytes, Some(record.file()));
            }
        }
        found.choose(player, cancel).games
    }
}

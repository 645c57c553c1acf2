//! Measures one player over their latest stored games: the user, or a rival.

use super::Archive;
use crate::cancel::CancelToken;
use crate::coach::diagnosis::Skill;
use crate::formats::text::plain;
use crate::formats::time::Timestamp;
use crate::formats::training::Training;
use crate::names::{Named, did_you_mean};
use crate::records::practice::{Change, Form};
use crate::records::{ChosenGame, ChosenGames, Filter, Player, Record, Selection};
use crate::timing::Figures;
use crate::versus::{Partner, Rates};

impl Archive {
    /// How the user stands in the games that count.
    pub fn form(&self, training: &Training, now: Timestamp, cancel: &CancelToken) -> Form {
        let listing = self.list_while_playing(&[], cancel);
        let selection = listing.select(&|_| true, &Filter::default());
        let change_in = |&skill: &Skill| {
            let since = *training.since.get(skill.name())?;
            // A game with a date in the future is neither before nor after.
            let [before, after] =
                [(Timestamp(0), since), (since, now)].map(|(from, to)| selection.between(from, to));
            // With no later game there is no change, and no need to replay the earlier ones.
            after.games().next()?;
            let [before, after] = [before, after].map(|part| self.load(part, cancel).games);
            Change::of(skill, &before, &after, cancel)
        };
        let chosen = self.load(selection.clone(), cancel);
        let latest = selection.games().rfind(|game| game.header.started <= now);
        Form {
            diagnosis: ChosenGame::diagnose(&chosen.games, cancel),
            games: (!chosen.games.is_empty()).then_some(chosen.description),
            latest_rules: latest.and_then(|game| Some(game.header.game.setup()?.rules().rule_set)),
            changes: Skill::ALL.iter().filter_map(change_in).collect(),
            needs_own_name: listing.needs_own_name(),
            fault: listing.first_fault(),
        }
    }

    /// The error lists the names that there are.
    pub fn rival(&self, name: &str, cancel: &CancelToken) -> Result<Partner, String> {
        let listing = self.list_while_playing(&[], cancel);
        let rival = Player::named(name, &[&listing.records]);
        let is_theirs = |record: &Record| record.is_round() && rival.played(record);
        let selection = Selection::new(
            &listing.records,
            &is_theirs,
            &Filter::default(),
            &listing.time_zone,
        );
        let games = self.load(selection.or_fragments(), cancel).games;
        let mut figures = Figures::default();
        for game in &games {
            figures.add(game.facts.figures);
        }
        if let Some(game) = games.last().filter(|_| figures.totals.time > 0) {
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

    /// Replays the latest games of a selection from the stored ones.
    fn load(&self, selection: Selection, cancel: &CancelToken) -> ChosenGames {
        let open = |place| self.open(&selection.record(place).path);
        ChosenGames::load(selection.clone(), &open, cancel)
    }
}

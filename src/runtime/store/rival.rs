//! Makes a sparring partner who plays like somebody in the imported matches.

use super::Archive;
use crate::cancel::CancelToken;
use crate::coach::opener::Repertoire;
use crate::formats::text::plain;
use crate::names::did_you_mean;
use crate::records::{Filter, Player, Record, ReportGames, Selection};
use crate::timing::Figures;
use crate::versus::{Partner, Rates};

impl Archive {
    /// If nobody has this name, the error suggests the names that are there.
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
        let open = |place: usize| self.open(&listing.records[place].path);
        let games = ReportGames::load(selection.or_fragments(), &open, cancel).games;
        let mut figures = Figures::default();
        for game in &games {
            figures.add(game.facts.figures);
        }
        if let Some(game) = games.last().filter(|_| figures.totals.time > 0) {
            return Ok(Partner::like_player(
                game.game.player(),
                Rates::from_figures(&figures),
                Repertoire::from_rounds(games.iter().map(|game| game.facts.opening)),
            ));
        }
        let rivals = listing.rivals();
        let advice = match listing.folder_fault {
            Some(fault) => fault,
            None if rivals.is_empty() => "you can add your matches with `tetroid import`".into(),
            None => did_you_mean(name, &Vec::from_iter(rivals.iter().map(String::as_str))),
        };
        Err(plain(&format!(
            "no imported match has a player called \"{name}\"; {advice}"
        )))
    }
}

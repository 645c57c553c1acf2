//! Stores each round of a match in a file of its own.

use super::{Versus, VersusKind};
use crate::app::Context;
use crate::app::recorder::Recorder;
use crate::formats::header::{Game, Header, MatchId, MatchInfo, MatchKind};
use crate::formats::summary::{Mark, Summary};
use crate::game::{Side, Status};
use crate::records::Request;
use crate::versus::Outcome;

impl Versus {
    /// Closes the last round's file, and starts this round's.
    pub(super) fn open_file(&mut self, context: &mut Context) {
        self.close_file(context);
        let match_state = self.peer.match_state();
        let game = Game::Round {
            setup: match_state.setup(),
            opponent: self.name.clone(),
        };
        let header = Header {
            in_match: Some(self.match_info()),
            ..Header::new(context.wall(), game)
        };
        let tag = self.round_tag().unwrap_or_default();
        self.recorder = Some(Recorder::tagged(header, &tag, context));
    }

    /// A guest who joins again gets the same id as before, and never the host's.
    fn match_info(&self) -> MatchInfo {
        let id = MatchId::from_numbers([
            self.series,
            self.peer.is_guest().into(),
            self.match_state().rematches().into(),
        ]);
        let kind = match self.kind {
            VersusKind::Bot(_) => MatchKind::Bot,
            VersusKind::Online | VersusKind::Local => MatchKind::Friend,
        };
        MatchInfo::new(id, kind)
    }

    /// What a guest's files of this round have in their names. One who quits or crashes and joins
    /// again stores the round anew.
    fn round_tag(&self) -> Option<String> {
        let seed = self.match_state().setup().seed;
        self.peer.is_guest().then(|| format!("{:08x}", seed as u32))
    }

    fn remove_earlier_copies(&self, context: &mut Context) {
        if let Some(recorder) = &self.recorder
            && let Some(tag) = self.round_tag()
        {
            context.submit(Request::RemoveEarlierCopies {
                file: recorder.file.clone(),
                tag,
            });
        }
    }

    /// Hands the recorder all that has been played on both boards.
    pub(super) fn store(&mut self, context: &mut Context) {
        let is_abandoned = self.is_abandoned();
        let Some(recorder) = &mut self.recorder else {
            return;
        };
        let match_state = self.peer.match_state();
        let had_file = recorder.has_file();
        for side in Side::BOTH {
            recorder.follow(side, match_state.board(side), context);
        }
        let outcome = match_state.outcome();
        if outcome == Some(Outcome::Draw) {
            recorder.mark(Mark::Drawn, context);
        }
        if outcome.is_some() || is_abandoned {
            let home = match_state.board(Side::Home).latest();
            let mut summary = Summary::from_state(&home.state, home.time, recorder.marks);
            // The board alone does not tell: if both top out, the winner's board is lost too.
            summary.status = match outcome {
                Some(Outcome::WonBy(Side::Home)) => Status::Won,
                Some(_) => Status::Lost,
                None => Status::Playing,
            };
            recorder.summarise(summary, context);
        }
        if recorder.has_file() && !had_file {
            self.files.push(recorder.file.clone().into());
            self.remove_earlier_copies(context);
        }
    }

    pub(super) fn close_file(&mut self, context: &mut Context) {
        if let Some(recorder) = self.recorder.take() {
            recorder.close(context);
        }
    }
}

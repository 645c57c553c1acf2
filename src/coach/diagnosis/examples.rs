//! The moves that show a lack of a skill.

use std::cmp::Reverse;

use super::counts::OPENER_PIECES;
use super::{Diagnosis, Skill};
use crate::coach::{PieceReview, Review};
use crate::formats::time::seconds;
use crate::game::Mode;
use crate::timing::History;

const MAX_EXAMPLES: usize = 2;

/// A move that shows a lack of a skill.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Example {
    /// Both count from 0.
    pub game: usize,
    pub piece: usize,
    pub words: String,
}

impl Diagnosis {
    /// The clearest examples of the focus, each from another game.
    pub fn examples<'a>(
        &self,
        games: impl Iterator<Item = (Mode, &'a History, &'a Review)>,
    ) -> Vec<Example> {
        let mut examples = Vec::new();
        for (game, (mode, history, review)) in games.enumerate() {
            if (mode == Mode::Versus) != self.is_of_rounds {
                continue;
            }
            let lapses = review.moves().filter_map(|reviewed| {
                Some((
                    self.focus()?.skill.lapse(reviewed, history)?,
                    reviewed.piece,
                ))
            });
            if let Some(((size, words), piece)) = lapses.max() {
                examples.push((size, Example { game, piece, words }));
            }
        }
        examples.sort_by_key(|&(size, _)| Reverse(size));
        examples.truncate(MAX_EXAMPLES);
        examples.into_iter().map(|(_, example)| example).collect()
    }
}

impl Skill {
    /// How clearly a move shows a lack of the skill, if it does, and what it does.
    fn lapse(self, reviewed: &PieceReview, history: &History) -> Option<(u64, String)> {
        let PieceReview {
            piece,
            judgement,
            finesse,
            ..
        } = reviewed;
        match self {
            // The first piece waits for the countdown, and the last may be a round given up.
            Self::Pace if *piece == 0 || *piece + 1 == history.pieces() => None,
            Self::Pace => {
                let [start, end] = [*piece, piece + 1].map(|piece| history.start_time_of(piece));
                let time = end.checked_sub(start)?;
                Some((time, format!("takes {} over one piece", seconds(time))))
            }
            Self::Finesse => {
                let finesse = finesse.filter(|finesse| finesse.is_fault())?;
                Some((
                    (finesse.presses - finesse.fewest) as u64,
                    finesse.to_string(),
                ))
            }
            _ => {
                let lacking = Self::lacking_in(judgement.reason.habit()?)?;
                let shows_it = match self {
                    Self::Opener => lacking == Self::Attack && *piece < OPENER_PIECES,
                    Self::Digging => lacking == self && garbage_rows(history, *piece) > 0,
                    _ => lacking == self,
                };
                shows_it.then(|| (judgement.loss as u64, judgement.reason.to_string()))
            }
        }
    }
}

fn garbage_rows(history: &History, piece: usize) -> u32 {
    history.at_start_of(piece).state.board().garbage_rows()
}

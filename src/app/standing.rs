//! How a finished game compares with the player's earlier ones: its place, and its medal.

use super::card_animation::Mood;
use crate::formats::header::Game;
use crate::formats::summary::Mark;
use crate::game::Status;
use crate::records::{Medal, MedalTargets, RankedBy, Record, TopTen};
use crate::tumble::DEFAULT_SIZE;

/// Where a game stands among the player's others in its category.
#[derive(Clone, Debug)]
pub struct Standing {
    pub placing: Placing,
    /// The game's result, if it is ranked.
    pub figure: Option<i64>,
    /// It includes this game, if that is good enough.
    pub top_ten: TopTen,
    /// `None` if no game with these rules can win a medal.
    pub targets: Option<MedalTargets>,
    /// The medal that this game won, if the player did not have it before.
    pub new_medal: Option<Medal>,
    pub mood: Mood,
}

/// A game's place in the top ten, or why it has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placing {
    /// The game is not ranked, for a reason that can follow "because".
    Unranked(&'static str),
    /// There is no earlier game to compare it with.
    First,
    NewBest,
    /// The game is at this index in the top ten, which is at least 1.
    InTopTen(usize),
    OutsideTopTen,
}

impl Standing {
    pub fn new(record: &Record, earlier: &TopTen) -> Self {
        let today = record.header.started;
        let figure = record.ranked_figure();
        let mut top_ten = earlier.clone();
        let placing = match top_ten.add(record, today) {
            Some(0) if earlier.best().is_none() => Placing::First,
            Some(0) => Placing::NewBest,
            Some(index) => Placing::InTopTen(index),
            None if figure.is_some() => Placing::OutsideTopTen,
            None => Placing::Unranked(why_unranked(record)),
        };
        let targets = MedalTargets::for_category(record.category())
            .filter(|_| why_rules_are_unranked(record).is_none());
        let medal_for = |figure| targets?.medal_for(figure);
        let new_medal = medal_for(figure).filter(|&won| Some(won) > medal_for(earlier.figure(0)));
        let is_triumph = match placing {
            Placing::NewBest => true,
            Placing::First => new_medal.is_some() || record.summary.status == Status::Won,
            _ => false,
        };
        Self {
            placing,
            figure,
            top_ten,
            targets,
            new_medal,
            mood: if is_triumph {
                Mood::Triumph
            } else {
                Mood::Calm
            },
        }
    }

    /// The game's index in the top ten.
    pub fn index(&self) -> Option<usize> {
        match self.placing {
            Placing::First | Placing::NewBest => Some(0),
            Placing::InTopTen(index) => Some(index),
            Placing::Unranked(_) | Placing::OutsideTopTen => None,
        }
    }
}

/// Why the game could not have been ranked, however it was played.
fn why_rules_are_unranked(record: &Record) -> Option<&'static str> {
    if RankedBy::for_category(record.category()).is_none() {
        return Some("this mode is just for fun");
    }
    match &record.header.game {
        Game::Tumble(deal) => {
            (deal.board.size() != DEFAULT_SIZE).then_some("only 8×8 boards count")
        }
        Game::Solo(setup) | Game::Round { setup, .. } => {
            if setup.custom.rule_set.is_some() {
                Some("it used TETR.IO rules")
            } else {
                setup.is_custom().then_some("it was a custom game")
            }
        }
    }
}

fn why_unranked(record: &Record) -> &'static str {
    let has = |mark| record.summary.marks.has(mark);
    if let Some(reason) = why_rules_are_unranked(record) {
        reason
    } else if has(Mark::Chosen) && record.header.game.setup().is_none() {
        "you chose the board"
    } else if has(Mark::Chosen) {
        "you chose the seed"
    } else if has(Mark::TakenOver) {
        "you took over from a replay"
    } else if has(Mark::Rewound) {
        "you rewound"
    } else if has(Mark::Hinted) {
        "you took a hint"
    } else if record.figure().is_some() {
        "it was another day's daily"
    } else {
        "you didn't reach the goal"
    }
}

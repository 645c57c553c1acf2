//! A match in the figures that league players use: both sides, what decided it, and a yardstick.

use super::ChosenGame;
use super::matches::score;
use crate::formats::header::MatchScore;
use crate::timing::Figures;
use crate::versus::{Rank, Rates};

/// A figure leads or lags if it is off its rank's median by this share.
const NOTABLE: f64 = 0.1;
/// How many figures are said to have decided a match.
const DECIDERS: usize = 2;

/// One of the figures that a report sets side by side.
pub struct Measure {
    pub name: &'static str,
    /// For the head of a column.
    pub short_name: &'static str,
    value: fn(&Figures) -> Option<f64>,
    form: Form,
    median: Option<fn(Rates) -> f64>,
    /// For a skill that wins rounds, the median gap between the two sides of a public round.
    /// A gap counts as so many of these. APM and VS have none, being results of the others.
    usual_gap: Option<f64>,
}

/// How a figure is written.
#[derive(Clone, Copy)]
enum Form {
    Decimals(usize),
    Percent,
}

/// The first [`HEADLINE`] are always on show.
pub const MEASURES: [Measure; 16] = {
    use Form::{Decimals, Percent};
    [
        Measure::new("APM", "APM", Decimals(1), |f| Some(f.attack_per_minute()))
            .ranked(|rank| rank.apm),
        Measure::new("PPS", "PPS", Decimals(2), |f| {
            Some(f.totals.pieces_per_second())
        })
        .ranked(|rank| rank.pps)
        .deciding(0.17),
        Measure::new("VS", "VS", Decimals(1), |f| Some(f.versus_score())).ranked(|rank| rank.vs),
        Measure::new("attack a piece", "APP", Decimals(2), |f| {
            Some(f.attack_per_piece())
        })
        .ranked(Rates::attack_per_piece)
        .deciding(0.15),
        Measure::new("digging", "DS/P", Decimals(2), |f| {
            Some(f.rows_dug_per_piece())
        })
        .ranked(Rates::rows_dug_per_piece)
        .deciding(0.06),
        Measure::new("garbage received", "", Decimals(0), |f| {
            Some(f.garbage_received.into())
        }),
        Measure::new("garbage cancelled", "", Decimals(0), |f| {
            Some(f.garbage_cancelled.into())
        }),
        Measure::new("garbage dug", "", Decimals(0), |f| {
            Some(f.garbage_dug.into())
        }),
        Measure::new("largest spike", "spike", Decimals(0), |f| {
            Some(f.largest_spike.into())
        })
        .deciding(3.0),
        Measure::new("longest B2B", "", Decimals(0), |f| {
            Some(f.longest_back_to_back.into())
        }),
        Measure::new("T efficiency", "T eff.", Percent, Figures::t_efficiency).deciding(0.17),
        Measure::new("I efficiency", "I eff.", Percent, Figures::i_efficiency).deciding(0.12),
        Measure::new("opener APM", "opener", Decimals(1), |f| {
            f.opener.attack_per_minute()
        })
        .deciding(14.0),
        Measure::new("opener PPS", "", Decimals(2), |f| {
            f.opener.pieces_per_second()
        }),
        Measure::new("midgame APM", "", Decimals(1), |f| {
            f.midgame().attack_per_minute()
        }),
        Measure::new("midgame PPS", "", Decimals(2), |f| {
            f.midgame().pieces_per_second()
        }),
    ]
};
pub const HEADLINE: usize = 4;

impl Measure {
    const fn new(
        name: &'static str,
        short_name: &'static str,
        form: Form,
        value: fn(&Figures) -> Option<f64>,
    ) -> Self {
        Self {
            name,
            short_name,
            value,
            form,
            median: None,
            usual_gap: None,
        }
    }

    const fn ranked(mut self, median: fn(Rates) -> f64) -> Self {
        self.median = Some(median);
        self
    }

    const fn deciding(mut self, usual_gap: f64) -> Self {
        self.usual_gap = Some(usual_gap);
        self
    }

    /// A dash if there are no figures, or they do not have this one.
    pub fn text(&self, figures: Option<&Figures>) -> String {
        figures
            .and_then(self.value)
            .map_or("-".into(), |value| self.written(value))
    }

    /// It is empty if the ranks were not measured by this.
    pub fn text_of_rank(&self, rank: Rank) -> String {
        self.median
            .map(|median| self.written(median(rank.medians())))
            .unwrap_or_default()
    }

    fn written(&self, value: f64) -> String {
        match self.form {
            Form::Decimals(places) => format!("{value:.places$}"),
            Form::Percent => format!("{:.0}%", 100.0 * value),
        }
    }
}

/// One player's rounds, and the opponents' sides of them.
#[derive(Clone, Debug)]
pub struct Report {
    pub player: String,
    /// "opponents", if there are several or none is known.
    pub opponent: String,
    pub won: u32,
    pub lost: u32,
    pub own: Figures,
    /// `None` if no round has the other board.
    pub theirs: Option<Figures>,
    /// An estimate.
    pub rank: Rank,
}

impl Report {
    /// Of those of the games that are rounds, if any is.
    pub fn of(games: &[ChosenGame]) -> Option<Self> {
        let rounds = || games.iter().filter(|game| game.record.is_round());
        let last = rounds().next_back()?;
        let player = last.game.player().to_owned();
        let mut own = Figures::default();
        let mut theirs = None;
        for round in rounds() {
            own.add(round.facts.figures);
            if let Some(board) = &round.game.opponent {
                theirs
                    .get_or_insert_with(Figures::default)
                    .add(*board.figures());
            }
        }
        let has_one_opponent = rounds().all(|round| round.record.has_same_opponent(&last.record));
        let MatchScore { won, lost } = score(rounds().map(|round| &round.record));
        Some(Self {
            player,
            opponent: last
                .record
                .opponent()
                .filter(|_| has_one_opponent)
                .unwrap_or("opponents")
                .to_owned(),
            won,
            lost,
            own,
            theirs,
            rank: Rank::like(Rates::of(&own)),
        })
    }

    /// Such as "45.1 APM, 1.60 PPS, 99.0 VS, 0.47 APP".
    pub fn headline(figures: &Figures) -> String {
        let named =
            |measure: &Measure| format!("{} {}", measure.text(Some(figures)), measure.short_name);
        MEASURES[..HEADLINE]
            .iter()
            .map(named)
            .collect::<Vec<_>>()
            .join(", ")
    }

    /// Such as "ada 3-1 bo".
    pub fn score(&self) -> String {
        format!(
            "{} {}-{} {}",
            self.player, self.won, self.lost, self.opponent
        )
    }

    /// The skills in which the winner was furthest ahead, or after a draw either side.
    pub fn deciders(&self) -> Vec<&'static Measure> {
        let mut leads = Vec::new();
        for measure in &MEASURES {
            let theirs = self.theirs.as_ref().and_then(measure.value);
            if let (Some(own), Some(theirs), Some(usual)) =
                ((measure.value)(&self.own), theirs, measure.usual_gap)
                && measure.written(own) != measure.written(theirs)
                && (self.won == self.lost || (own > theirs) == (self.won > self.lost))
            {
                leads.push(((own - theirs).abs() / usual, measure));
            }
        }
        leads.sort_by_cached_key(|&(lead, _)| (-1000.0 * lead) as i64);
        leads
            .into_iter()
            .take(DECIDERS)
            .map(|(_, measure)| measure)
            .collect()
    }

    /// The headline, and then any other figure that decided it.
    pub fn leading_measures(&self) -> Vec<&'static Measure> {
        let mut measures: Vec<_> = MEASURES[..HEADLINE].iter().collect();
        for decider in self.deciders() {
            if measures.iter().all(|shown| shown.name != decider.name) {
                measures.push(decider);
            }
        }
        measures
    }

    /// Such as "bo led in PPS (1.21 to 0.95) and digging (0.14 to 0.08)".
    pub fn what_decided_it(&self) -> Option<String> {
        let (own, theirs) = (Some(&self.own), Some(self.theirs.as_ref()?));
        let (winner, first, second) = if self.won < self.lost {
            (&self.opponent, theirs, own)
        } else {
            (&self.player, own, theirs)
        };
        let describe = |measure: &Measure| {
            format!(
                "{} ({} to {})",
                measure.name,
                measure.text(first),
                measure.text(second)
            )
        };
        let gaps: Vec<_> = self.deciders().into_iter().map(describe).collect();
        Some(match gaps.join(" and ") {
            none if none.is_empty() => {
                "no figure tells the two apart in the winner's favour".into()
            }
            gaps if self.won == self.lost => format!("the widest gaps were {gaps}"),
            gaps => format!("{winner} led in {gaps}"),
        })
    }

    /// Such as "rank A, an estimate; ahead in APP; behind in PPS".
    pub fn yardstick(&self) -> String {
        let (mut ahead, mut behind) = (Vec::new(), Vec::new());
        for measure in &MEASURES {
            let Some((own, median)) = (measure.value)(&self.own).zip(measure.median) else {
                continue;
            };
            match own / median(self.rank.medians()) - 1.0 {
                off if off >= NOTABLE => ahead.push(measure.short_name),
                off if off <= -NOTABLE => behind.push(measure.short_name),
                _ => {}
            }
        }
        let mut parts = vec![format!("rank {}, an estimate", self.rank)];
        for (words, names) in [("ahead in", ahead), ("behind in", behind)] {
            parts.extend((!names.is_empty()).then(|| format!("{words} {}", names.join(", "))));
        }
        parts.join("; ")
    }
}

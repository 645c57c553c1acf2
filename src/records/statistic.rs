//! The statistics that reports and charts show. Each is defined once, for screens, text and JSON.

use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::formats::text::hundredths;
use crate::formats::time::{minutes, tenths};
use crate::game::Millis;
use crate::timing::Figures;
use crate::versus::{Rank, Rates};
use Unit::{Count, Percent, Rate, Share, Tenths};

/// One measure of play.
#[derive(Clone, Copy, Debug)]
pub struct Statistic {
    /// Its name in JSON.
    pub key: &'static str,
    pub name: &'static str,
    /// What league players call it, if they have a short name for it.
    pub short_name: &'static str,
    pub unit: Unit,
    /// Computes the value. It returns `None` if there is none, or if `Figures` alone can't give it.
    pub value: fn(&Figures) -> Option<f64>,
    /// Picks this stat out of a rank's medians. It is `None` for a stat that has no known median.
    pub median: Option<fn(Rates) -> f64>,
}

pub const APM: Statistic = stat("apm", "attack per minute", Tenths, |f| {
    Some(f.attack_per_minute())
})
.ranked("APM", |rank| rank.apm);
pub const PPS: Statistic = stat("pps", "pieces per second", Rate, |f| {
    Some(f.totals.pieces_per_second())
})
.ranked("PPS", |rank| rank.pps);
pub const VS: Statistic =
    stat("vs", "versus score", Tenths, |f| Some(f.versus_score())).ranked("VS", |rank| rank.vs);
pub const APP: Statistic = stat("attack_a_piece", "attack per piece", Rate, |f| {
    Some(f.attack_per_piece())
})
.ranked("APP", Rates::attack_per_piece);
pub const DIGGING: Statistic = stat("digging", "rows dug per piece", Rate, |f| {
    Some(f.rows_dug_per_piece())
})
.ranked("DS/P", Rates::rows_dug_per_piece);
pub const OPENER_APM: Statistic = stat("opener_apm", "opener APM", Tenths, |f| {
    f.opener.attack_per_minute()
});
pub const FINESSE: Statistic = stat("finesse", "finesse", Percent, |_| None);
pub const KEYS: Statistic = stat("keys_a_piece", "keys per piece", Rate, |_| None);
pub const ACCURACY: Statistic = stat("accuracy", "accuracy in reviews", Percent, |_| None);
pub const WINS: Statistic = stat("wins", "rounds won", Percent, |_| None);
pub const RESULT: Statistic = stat("result", "ranked results", Count, |_| None);

/// The statistics that a report of a match always shows.
pub const HEADLINE: [Statistic; 4] = [APM, PPS, VS, APP];

/// All the statistics of a match.
#[rustfmt::skip]
pub const LEAGUE: [Statistic; 16] = [
    APM, PPS, VS, APP, DIGGING,
    stat("garbage_received", "garbage received", Count, |f| Some(f.garbage_received.into())),
    stat("garbage_cancelled", "garbage cancelled", Count, |f| Some(f.garbage_cancelled.into())),
    stat("garbage_dug", "garbage dug", Count, |f| Some(f.garbage_dug.into())),
    stat("largest_spike", "largest spike", Count, |f| Some(f.largest_spike.into())),
    stat("longest_back_to_back", "longest B2B", Count, |f| Some(f.longest_back_to_back.into())),
    stat("t_efficiency", "T efficiency", Share, Figures::t_efficiency),
    stat("i_efficiency", "I efficiency", Share, Figures::i_efficiency),
    OPENER_APM,
    stat("opener_pps", "opener PPS", Rate, |f| f.opener.pieces_per_second()),
    stat("midgame_apm", "midgame APM", Tenths, |f| f.midgame().attack_per_minute()),
    stat("midgame_pps", "midgame PPS", Rate, |f| f.midgame().pieces_per_second()),
];

const fn stat(
    key: &'static str,
    name: &'static str,
    unit: Unit,
    value: fn(&Figures) -> Option<f64>,
) -> Statistic {
    Statistic {
        key,
        name,
        short_name: name,
        unit,
        value,
        median: None,
    }
}

impl Statistic {
    const fn ranked(mut self, short_name: &'static str, median: fn(Rates) -> f64) -> Self {
        (self.short_name, self.median) = (short_name, Some(median));
        self
    }

    /// Its value as text, which is a dash if there is none.
    pub fn text(&self, figures: Option<&Figures>) -> String {
        figures
            .and_then(self.value)
            .map_or("-".into(), |value| self.unit.label(value))
    }

    /// The median among players of this rank, if it is known.
    pub fn median(&self, rank: Rank) -> Option<f64> {
        Some(self.median?(rank.medians()))
    }
}

/// The [`HEADLINE`] stats on one line, such as "45.1 APM, 1.60 PPS, 99.0 VS, 0.47 APP".
pub fn headline(figures: &Figures) -> String {
    let parts = HEADLINE.map(|one| format!("{} {}", one.text(Some(figures)), one.short_name));
    parts.join(", ")
}

/// Serialises as an object with each of the [`LEAGUE`] statistics.
pub struct LeagueJson(pub Figures);

impl Serialize for LeagueJson {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        for statistic in LEAGUE {
            match (statistic.value)(&self.0) {
                Some(value) if statistic.unit == Count => {
                    map.serialize_entry(statistic.key, &(value as u64))?
                }
                value => map.serialize_entry(statistic.key, &value.map(hundredths))?,
            }
        }
        map.end()
    }
}

/// How a statistic's values are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Count,
    /// With one decimal place.
    Tenths,
    /// With two decimal places.
    Rate,
    Percent,
    /// A value from 0 to 1, which is shown as a percentage.
    Share,
    Seconds,
}

impl Unit {
    /// The least difference that [`Self::label`] shows.
    pub fn resolution(self) -> f64 {
        match self {
            Rate | Share => 0.01,
            Tenths => 0.1,
            Percent | Self::Seconds | Count => 1.0,
        }
    }

    pub fn label(self, value: f64) -> String {
        match self {
            Count => format!("{value:.0}"),
            Tenths => format!("{value:.1}"),
            Rate => format!("{value:.2}"),
            Percent => format!("{value:.0}%"),
            Share => Percent.label(100.0 * value),
            Self::Seconds => minutes((value * 1000.0) as Millis),
        }
    }

    /// Writes a mean, which may need more digits than a label.
    pub fn mean(self, value: f64) -> String {
        match self {
            Self::Seconds => tenths((value * 1000.0) as Millis),
            Count if value < 100.0 => Tenths.label(value),
            _ => self.label(value),
        }
    }
}

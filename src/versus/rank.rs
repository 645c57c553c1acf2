//! The ranks of TETR.IO's league, and the stats of a typical player of each.
//!
//! The figures are derived from the medians in DameDeveloper/tetrio-coach and the percentile
//! cut-offs in dan63047/TetraStats. docs/reports.md gives the method.

use crate::names::{Named, named};
use crate::timing::Figures;

named! {
    /// A league rank, from the lowest to the highest.
    pub enum Rank {
        D = "D",
        DPlus = "D+",
        CMinus = "C-",
        C = "C",
        CPlus = "C+",
        BMinus = "B-",
        B = "B",
        BPlus = "B+",
        AMinus = "A-",
        A = "A",
        APlus = "A+",
        SMinus = "S-",
        S = "S",
        SPlus = "S+",
        Ss = "SS",
        U = "U",
        X = "X",
        XPlus = "X+",
    }
}

/// The three stats by which league players compare themselves: APM, PPS and VS.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rates {
    pub apm: f64,
    pub pps: f64,
    pub vs: f64,
}

impl Rates {
    pub fn from_figures(figures: &Figures) -> Self {
        Self {
            apm: figures.attack_per_minute(),
            pps: figures.totals.pieces_per_second(),
            vs: figures.versus_score(),
        }
    }

    pub fn attack_per_piece(self) -> f64 {
        self.apm / 60.0 / self.pps
    }

    /// VS measures attack plus digging, so taking away the attack leaves the digging.
    pub fn rows_dug_per_piece(self) -> f64 {
        (self.vs / 100.0 - self.apm / 60.0) / self.pps
    }
}

impl Rank {
    pub fn medians(self) -> Rates {
        let (apm, pps, vs) = match self {
            Self::D => (6.2, 0.65, 12.0),
            Self::DPlus => (8.1, 0.72, 16.0),
            Self::CMinus => (9.8, 0.78, 20.0),
            Self::C => (11.8, 0.84, 25.0),
            Self::CPlus => (13.6, 0.89, 29.0),
            Self::BMinus => (15.6, 0.94, 33.0),
            Self::B => (17.8, 0.99, 38.0),
            Self::BPlus => (19.7, 1.05, 43.0),
            Self::AMinus => (21.9, 1.12, 48.0),
            Self::A => (24.9, 1.19, 55.0),
            Self::APlus => (30.2, 1.29, 66.0),
            Self::SMinus => (37.0, 1.43, 78.0),
            Self::S => (43.5, 1.57, 92.0),
            Self::SPlus => (52.0, 1.69, 110.0),
            Self::Ss => (67.0, 1.88, 140.0),
            Self::U => (91.0, 2.25, 188.0),
            Self::X => (129.0, 2.80, 261.0),
            Self::XPlus => (168.0, 3.23, 333.0),
        };
        Rates { apm, pps, vs }
    }

    /// The rank whose medians are nearest to these rates, comparing by ratio.
    pub fn nearest(rates: Rates) -> Self {
        let gap = |own: f64, median: f64| (own.max(0.01) / median).ln().powi(2);
        let distance = |rank: &Self| {
            let Rates { apm, pps, vs } = rank.medians();
            gap(rates.apm, apm) + gap(rates.pps, pps) + gap(rates.vs, vs)
        };
        let nearest = Self::ALL
            .iter()
            .copied()
            .min_by(|a, b| distance(a).total_cmp(&distance(b)));
        nearest.unwrap_or(Self::D)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_typical_player_is_not_told_the_rank_below() {
        let estimate = |apm, pps, vs| Rank::nearest(Rates { apm, pps, vs });
        assert_eq!(estimate(91.0, 2.25, 188.0), Rank::U);
        assert_eq!(estimate(67.0, 1.88, 140.0), Rank::Ss);
    }

    #[test]
    fn a_ranks_own_figures_are_like_it_and_any_beyond_the_ends_are_like_those() {
        for &rank in Rank::ALL {
            assert_eq!(Rank::nearest(rank.medians()), rank);
            assert_eq!(Rank::from_name(rank.name()), Ok(rank));
        }
        let all = |figure| Rates {
            apm: figure,
            pps: figure,
            vs: figure,
        };
        assert_eq!(
            [all(0.0), all(900.0)].map(Rank::nearest),
            [Rank::D, Rank::XPlus]
        );
        assert_eq!(
            format!("{:.2}", Rank::A.medians().rows_dug_per_piece()),
            "0.11"
        );
    }
}

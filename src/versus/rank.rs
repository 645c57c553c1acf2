//! The ranks of TETR.IO's league, as a yardstick for a player's figures.
//!
//! The medians are from DameDeveloper/tetrio-coach. docs/reports.md gives their bias.

use crate::names::{Named, named};
use crate::timing::Figures;

named! {
    /// The ranks that were measured, from the lowest. The league has others between them.
    pub enum Rank {
        C = "C",
        B = "B",
        BPlus = "B+",
        A = "A",
        APlus = "A+",
        S = "S",
        SPlus = "S+",
        Ss = "SS",
        U = "U",
        X = "X",
        XPlus = "X+",
    }
}

/// The three figures by which league players know themselves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rates {
    pub apm: f64,
    pub pps: f64,
    pub vs: f64,
}

impl Rates {
    pub fn of(figures: &Figures) -> Self {
        Self {
            apm: figures.attack_per_minute(),
            pps: figures.totals.pieces_per_second(),
            vs: figures.versus_score(),
        }
    }

    pub fn attack_per_piece(self) -> f64 {
        self.apm / 60.0 / self.pps
    }

    /// What is left of VS without the attack is the digging.
    pub fn rows_dug_per_piece(self) -> f64 {
        (self.vs / 100.0 - self.apm / 60.0) / self.pps
    }
}

impl Rank {
    pub fn medians(self) -> Rates {
        let (apm, pps, vs) = match self {
            Self::C => (12.6, 0.86, 26.3),
            Self::B => (18.8, 1.01, 40.4),
            Self::BPlus => (20.4, 1.08, 44.5),
            Self::A => (26.5, 1.22, 58.9),
            Self::APlus => (33.9, 1.36, 71.9),
            Self::S => (46.8, 1.64, 99.2),
            Self::SPlus => (57.2, 1.74, 121.1),
            Self::Ss => (78.8, 2.04, 163.2),
            Self::U => (108.1, 2.52, 222.5),
            Self::X => (129.8, 2.81, 263.5),
            Self::XPlus => (167.8, 3.23, 332.9),
        };
        Rates { apm, pps, vs }
    }

    /// The rank whose medians are nearest, by ratio.
    pub fn like(rates: Rates) -> Self {
        let gap = |own: f64, median: f64| (own.max(0.01) / median).ln().powi(2);
        let distance = |rank: &Self| {
            let Rates { apm, pps, vs } = rank.medians();
            gap(rates.apm, apm) + gap(rates.pps, pps) + gap(rates.vs, vs)
        };
        let nearest = Self::ALL
            .iter()
            .copied()
            .min_by(|a, b| distance(a).total_cmp(&distance(b)));
        nearest.unwrap_or(Self::C)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ranks_own_figures_are_like_it_and_any_beyond_the_ends_are_like_those() {
        for &rank in Rank::ALL {
            assert_eq!(Rank::like(rank.medians()), rank);
        }
        let all = |figure| Rates {
            apm: figure,
            pps: figure,
            vs: figure,
        };
        assert_eq!(
            [all(0.0), all(900.0)].map(Rank::like),
            [Rank::C, Rank::XPlus]
        );
        assert_eq!(
            format!("{:.2}", Rank::A.medians().rows_dug_per_piece()),
            "0.12"
        );
    }
}

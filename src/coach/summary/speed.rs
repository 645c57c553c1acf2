//! Where a player's time goes. It needs no search.

use std::fmt::{self, Display, Formatter};

use crate::coach::drill::Kind;
use crate::coach::exercise::danger;
use crate::coach::{FinesseTotals, Moment, Step};
use crate::game::{Millis, Tetromino};
use crate::sorting::SortOn;
use crate::timing::History;

/// A piece is a stall, and is left out, if it takes this long and this many times the median.
const STALL: Millis = 3_000;
const STALL_RATIO: Millis = 5;
/// A situation is only named if it comes up this often, and takes this many times as long.
const MIN_CASES: f64 = 10.0;
const MIN_RATIO: f64 = 1.2;
/// Wasted keys are only named if fewer than this percentage of pieces are free of them.
const GOOD_FINESSE: f64 = 80.0;

/// A situation in which a player may be slow. It has the words that follow "You take 2 s", and a
/// test of the previous step and the current one.
type Situation = (&'static str, fn(&Step, &Step) -> bool);

const SITUATIONS: [Situation; 8] = [
    ("on the piece after garbage rises", |last, _| {
        last.rows_risen() > 0
    }),
    ("on the piece after a clear", |last, _| last.clear.lines > 0),
    ("per piece when your stack is high", |_, step| {
        danger(&step.before) > 10
    }),
    ("when you use hold", |_, step| step.holds()),
    ("on a T", |_, step| step.piece().kind == Tetromino::T),
    ("on an I", |_, step| step.piece().kind == Tetromino::I),
    ("on an S or a Z", |_, step| {
        matches!(step.piece().kind, Tetromino::S | Tetromino::Z)
    }),
    ("on an L or a J", |_, step| {
        matches!(step.piece().kind, Tetromino::L | Tetromino::J)
    }),
];

/// The longest time that is not a stall, given the `times` of all the pieces. It sorts `times`.
pub fn stall_limit(times: &mut [Millis]) -> Millis {
    times.sort_on(|&time| time);
    let median = times.get(times.len() / 2);
    median.map_or(0, |median| STALL.max(STALL_RATIO * median))
}

/// For each situation, the time spent on the pieces outside it, and on those in it.
#[derive(Clone, Debug, Default)]
pub struct PieceTimes([[TimeSpent; 2]; SITUATIONS.len()]);

/// A number of pieces, and how long they took altogether.
#[derive(Clone, Copy, Debug, Default)]
struct TimeSpent {
    pieces: f64,
    seconds: f64,
}

impl PieceTimes {
    pub fn new(history: &History) -> Self {
        let time_of = |piece| history.start_time_of(piece + 1) - history.start_time_of(piece);
        let mut times: Vec<Millis> = (0..history.pieces()).map(time_of).collect();
        let longest = stall_limit(&mut times);
        let mut piece_times = Self::default();
        let mut previous = None;
        for (piece, step) in Moment::all_steps(history).enumerate() {
            // The first piece is left out, because it waits for the countdown.
            if let Some(last) = previous.as_ref().filter(|_| time_of(piece) <= longest) {
                for (sums, (_, applies)) in piece_times.0.iter_mut().zip(SITUATIONS) {
                    let spent = &mut sums[usize::from(applies(last, &step))];
                    spent.pieces += 1.0;
                    spent.seconds += time_of(piece) as f64 / 1000.0;
                }
            }
            previous = Some(step);
        }
        piece_times
    }

    pub fn add(&mut self, other: &Self) {
        let sums = self.0.as_flattened_mut().iter_mut();
        for (sum, more) in sums.zip(other.0.as_flattened()) {
            sum.pieces += more.pieces;
            sum.seconds += more.seconds;
        }
    }
}

/// The one thing about a player's speed that is most worth changing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SpeedAdvice {
    /// The mean seconds that a piece takes in some situation, and otherwise.
    Hesitation {
        situation: &'static str,
        slow: f64,
        usual: f64,
    },
    /// The percentage of pieces that take more keys than they need.
    ExtraKeys(f64),
}

impl SpeedAdvice {
    /// The id and the drill of each variant, in order.
    pub const DRILLS: [(&str, Kind); 2] =
        [("hesitation", Kind::Pace), ("extra-keys", Kind::Finesse)];

    /// Names the situation that loses the most time in all, or else the wasted keys.
    pub(super) fn new(piece_times: &PieceTimes, finesse: FinesseTotals) -> Option<Self> {
        let mut worst = finesse
            .percent()
            .filter(|&good| good < GOOD_FINESSE)
            .map(|good| Self::ExtraKeys(100.0 - good));
        let mut most_lost = 0.0;
        for ([outside, inside], (situation, _)) in piece_times.0.into_iter().zip(SITUATIONS) {
            let [usual, slow] = [outside, inside].map(|spent| spent.seconds / spent.pieces);
            let lost = inside.pieces * (slow - usual);
            let is_common = inside.pieces.min(outside.pieces) >= MIN_CASES;
            if is_common && slow >= MIN_RATIO * usual && lost > most_lost {
                most_lost = lost;
                worst = Some(Self::Hesitation {
                    situation,
                    slow,
                    usual,
                });
            }
        }
        worst
    }

    /// Its id, and the drill that practises it.
    pub fn drill(self) -> (&'static str, Kind) {
        Self::DRILLS[usize::from(matches!(self, Self::ExtraKeys(_)))]
    }
}

impl Display for SpeedAdvice {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Hesitation {
                situation,
                slow,
                usual,
            } => write!(
                f,
                "You take {slow:.2} s {situation}, and {usual:.2} s otherwise. Try to decide that move one piece earlier."
            ),
            Self::ExtraKeys(percent) => write!(
                f,
                "You press more keys than you need on {percent:.0}% of your pieces. Turn both ways, and hold an arrow to reach the wall."
            ),
        }
    }
}

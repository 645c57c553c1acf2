//! Exercises. Each comes with a solution that the engine found and the rules accepted.

mod clears;
mod finesse;
mod spins;

use super::judge::Judge;
use super::{Finesse, Moment};
use crate::engine::{Field, Placement, Route, placements};
use crate::game::{Custom, GameState, Mode, Setup, Spin, Tetromino};
use crate::names::named;
use crate::rng::SeededRng;
use crate::timing::{History, TimedEvent};

named! {
    pub enum Kind {
        Finesse = "finesse",
        Spins = "spins",
        Clears = "clears",
        Mistakes = "mistakes",
    }
}

impl Kind {
    pub fn description(self) -> &'static str {
        match self {
            Self::Finesse => "Reach the outline with the fewest key presses",
            Self::Spins => "Twist the piece into a gap that no drop can reach",
            Self::Clears => "Clear the whole board with the pieces given",
            Self::Mistakes => "Replay the blunders of your own games until you get them right",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Exercise {
    pub start: GameState,
    pub goal: Goal,
    pub solution: Vec<Placement>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Reach this place in the fewest presses.
    Finesse(Placement),
    /// Clear at least so many rows with one piece, and with this spin.
    Clear {
        lines: u32,
        spin: Spin,
    },
    PerfectClear {
        pieces: usize,
    },
    /// Make any of these moves.
    Sound(Vec<Placement>),
}

/// How an attempt ended: well, or why not.
pub type Verdict = Result<(), String>;

impl Exercise {
    /// The exercise of this number, from 0; later ones are harder. Mistakes come from games instead.
    pub fn generate(kind: Kind, seed: u64, number: u32) -> Option<Self> {
        let attempt = match kind {
            Kind::Finesse => finesse::attempt,
            Kind::Spins => spins::attempt,
            Kind::Clears => clears::attempt,
            Kind::Mistakes => return None,
        };
        let mut rng = SeededRng::stream(seed, number.into());
        std::iter::repeat_with(|| attempt(&mut rng, number))
            .flatten()
            .find(Self::is_proved)
    }

    /// The position of a blunder. Any move that the review would call good puts it right.
    pub fn of_mistake(moment: &Moment) -> Option<Self> {
        let start = moment.state.clone().untimed();
        let judge = Judge::new(&moment.state);
        let best = judge.best()?;
        let sound = placements(&start)
            .into_iter()
            .filter(|&other| judge.judge(other).grade.is_sound())
            .collect();
        Some(Self {
            goal: Goal::Sound(sound),
            solution: vec![best],
            start,
        })
        .filter(Self::is_proved)
    }

    /// The solution played out, a key at a time.
    pub fn solved(&self) -> Option<History> {
        let mut history = History::new(self.start.clone());
        for &placement in &self.solution {
            for (press, events) in Route::to(placement, history.state())?.counted_presses() {
                TimedEvent::of_press(0, press.event(), events).for_each(|step| history.push(step));
            }
        }
        Some(history)
    }

    fn is_proved(&self) -> bool {
        self.solved()
            .is_some_and(|history| self.verdict(&history) == Some(Ok(())))
    }

    /// `None` while the attempt goes on.
    pub fn verdict(&self, attempt: &History) -> Option<Verdict> {
        let state = attempt.state();
        let Some(landing) = state.last_landing().filter(|_| attempt.pieces() > 0) else {
            return state
                .status()
                .is_over()
                .then(|| Err("There was no room for the piece".into()));
        };
        let unless = |is_met: bool, why: String| if is_met { Ok(()) } else { Err(why) };
        Some(match &self.goal {
            Goal::Finesse(target) if !target.is_same_as(landing.into()) => {
                Err("That is not the outlined place".into())
            }
            Goal::Finesse(_) => {
                let finesse = Finesse::of(&self.start, attempt.events_of(0))?;
                unless(
                    !finesse.is_fault(),
                    format!(
                        "{} presses, where {} will do",
                        finesse.presses, finesse.fewest
                    ),
                )
            }
            Goal::Clear { lines, .. } if landing.clear.lines < *lines => {
                Err(format!("That cleared {} of {lines}", landing.clear.lines))
            }
            Goal::Clear { spin, .. } => unless(
                landing.clear.spin >= *spin,
                "That was no T-spin: turn last".into(),
            ),
            Goal::PerfectClear { .. } if landing.clear.perfect => Ok(()),
            Goal::PerfectClear { pieces }
                if attempt.pieces() < *pieces && !state.status().is_over() =>
            {
                return None;
            }
            Goal::PerfectClear { .. } => Err("Blocks are left".into()),
            Goal::Sound(moves) => unless(
                moves.iter().any(|sound| sound.is_same_as(landing.into())),
                "There is a better move".into(),
            ),
        })
    }
}

/// A position with no gravity, in which only the given pieces are shown.
fn staged(field: Field, queue: &[Tetromino]) -> GameState {
    let custom = Custom {
        previews: Some(queue.len() as u8 - 1),
        no_hold: queue.len() == 1,
        ..Custom::default()
    };
    GameState::new(&Setup {
        board: field.to_board(),
        queue: queue.to_vec(),
        custom,
        ..Setup::new(Mode::Practice, 0)
    })
}

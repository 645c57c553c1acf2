//! An opener with pieces that allow it, and how a player's try at it stands.

use super::book::{Opener, PlannedClear};
use super::finish::Hand;
use super::plan::{MAX_PIECES, Plan};
use super::progress::PlanProgress;
use crate::cancel::CancelToken;
use crate::coach::{Moment, Step};
use crate::engine::Placement;
use crate::game::{Cell, GameState, Mode, RuleSetName, Setup, Tetromino};
use crate::rng::SeededRng;
use crate::timing::History;

/// A game whose pieces, from real bags, allow an opener or its mirror image to the end.
#[derive(Clone, Debug)]
pub struct Deal {
    pub name: &'static str,
    pub start: GameState,
    plans: Vec<Plan>,
}

/// How a try at a deal stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OpenerStatus {
    Building(Directions),
    Built,
    /// The opener can no longer be built, for the reason that the message gives.
    Missed(String),
    /// The player's way was right for the pieces in view, but those that came next rule it out.
    Unlucky,
}

/// One way to go on building an opener.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Directions {
    /// The clear that comes next.
    pub aim: PlannedClear,
    /// Where the rest of this bag goes.
    pub outlines: Vec<(Tetromino, [Cell; 4])>,
    pub next_move: Option<Placement>,
}

impl Deal {
    /// Tries random games until one allows the opener. `None` if it is cancelled.
    pub fn new(
        opener: &Opener,
        rules: RuleSetName,
        rng: &mut SeededRng,
        cancel: &CancelToken,
    ) -> Option<Self> {
        let mut plans = opener.plans();
        plans.retain(|plan| plan.is_longest);
        while !cancel.is_cancelled() {
            let start = GameState::new(&Setup::new(Mode::Practice, rng.next_seed()).under(rules));
            let hand = Hand::new(&start, MAX_PIECES);
            let can_be_built = |plan: &Plan| hand.line(PlanProgress::start(plan)).is_some();
            if let Some(first) = plans.iter().position(can_be_built) {
                // Any plan may be built, but the guide tries them in order.
                plans.rotate_left(first);
                let name = opener.name;
                return Some(Self { name, start, plans });
            }
        }
        None
    }

    pub fn status(&self, attempt: &History) -> OpenerStatus {
        let steps = Moment::steps(attempt, 0, attempt.pieces());
        let ways = self.ways_after(&steps);
        if ways.iter().any(|way| way.target().is_none()) {
            return OpenerStatus::Built;
        }
        let state = attempt.state();
        for hand in [Hand::new(state, MAX_PIECES), Hand::visible(state)] {
            for &way in &ways {
                if let Some(line) = hand.line(way)
                    && let Some(directions) = Directions::along(way, &line, state)
                {
                    return OpenerStatus::Building(directions);
                }
            }
        }
        let Some((last, earlier)) = steps.split_last() else {
            return OpenerStatus::Missed(self.ruled_out_by_hold());
        };
        if last.after.held() != state.held() {
            return OpenerStatus::Missed(self.ruled_out_by_hold());
        }
        // A first hold brings one more piece into view.
        let is_first_hold = last.before.held().is_none() && state.held().is_some();
        let unseen = 1 + usize::from(is_first_hold);
        let seen = Hand::new(state, state.rules().previews.saturating_sub(unseen));
        if ways.iter().any(|&way| seen.line(way).is_some()) {
            return OpenerStatus::Unlucky;
        }
        OpenerStatus::Missed(self.fault(&self.ways_after(earlier), last, !ways.is_empty()))
    }

    /// The progress of each plan that these moves keep to.
    fn ways_after(&self, steps: &[Step]) -> Vec<PlanProgress<'_>> {
        let movement = &self.start.rules().movement;
        let follow = |plan| {
            (steps.iter()).try_fold(PlanProgress::start(plan), |progress, step| {
                progress.after(step.placement, movement)
            })
        };
        self.plans.iter().filter_map(follow).collect()
    }

    fn ruled_out_by_hold(&self) -> String {
        format!("After that hold, the {} cannot be built", self.name)
    }

    /// Says what is wrong with a move, given the ways that were open before it.
    fn fault(&self, ways: &[PlanProgress], step: &Step, is_in_picture: bool) -> String {
        let piece = step.placement.piece;
        let letter = piece.kind.letter();
        for way in ways {
            let Some(target) = way.target() else { continue };
            let cells = way.stack.cells_of(piece);
            let is_in_spin_slot = (way.open_slots()).any(|s| s.is_spin && Some(s.cells) == cells);
            let is_awaited = way.is_free() && piece.kind == Tetromino::T;
            if target.aim != PlannedClear::PerfectClear
                && !is_in_picture
                && (is_in_spin_slot || is_awaited)
            {
                return format!("That was not a {}", target.aim);
            }
            if way.is_free() {
                return format!("That {letter} rules out the {}", target.aim);
            }
        }
        if is_in_picture {
            format!("The {letter} can go there, but the rest cannot follow in this order")
        } else {
            format!("The {letter} does not go there in the {}", self.name)
        }
    }
}

impl Directions {
    fn along(way: PlanProgress, line: &[Placement], state: &GameState) -> Option<Self> {
        let mut outlines = Vec::new();
        for bag in &way.plan.bags {
            // The last piece of a bag can wait in hold, so the next bag is shown with it.
            if outlines.len() > 1 {
                break;
            }
            for slot in bag.iter().filter(|slot| way.stack.has_room_for(slot)) {
                outlines.push((slot.kind, way.stack.on_board(slot.cells)));
            }
        }
        let first = Step::along(&line[..line.len().min(1)], state);
        Some(Self {
            aim: way.target()?.aim,
            outlines,
            next_move: first.first().map(|step| step.placement),
        })
    }
}

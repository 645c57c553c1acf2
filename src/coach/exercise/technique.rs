//! Finds the technique that a solution needed and a failed attempt left out.

use crate::coach::Step;
use crate::game::Tetromino;

/// Something that a move needs, beyond turning a piece and dropping it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Technique {
    /// Put this piece in hold.
    Hold(Tetromino),
    /// Take this piece out of hold.
    SwapBack(Tetromino),
    /// Slide this piece under a ledge.
    Slide(Tetromino),
    TSpin,
}

impl Technique {
    /// Looks at the first move at which the attempt left the solution.
    pub fn missed(attempt: &[Step], solution: &[Step]) -> Option<Self> {
        let (own, planned) = (attempt.iter().zip(solution))
            .find(|(own, planned)| !own.placement.is_same_as(planned.placement))?;
        let kind = planned.piece().kind;
        if planned.holds() && !own.holds() {
            Some(match planned.before.held() {
                Some(_) => Self::SwapBack(kind),
                None => Self::Hold(own.piece().kind),
            })
        } else if own.piece().kind != kind {
            None
        } else if planned.placement.is_t_spin() {
            (!own.placement.is_t_spin()).then_some(Self::TSpin)
        } else {
            (planned.is_under_ledge() && !own.is_under_ledge()).then_some(Self::Slide(kind))
        }
    }
}

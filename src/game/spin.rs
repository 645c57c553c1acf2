//! What counts as a spin.

use serde::{Deserialize, Serialize};

use super::{LastRotation, Piece, Space, Tetromino};
use crate::names::{by_name, named};

/// The corners of a T's box, clockwise from the top left. A T points between the corner at its
/// orientation's index and the next.
const T_CORNERS: [(i32, i32); 4] = [(0, 2), (2, 2), (2, 0), (0, 0)];
/// A T-spin needs at least this many blocked corners.
const MIN_SPIN_CORNERS: usize = 3;

named! {
    /// The kind of spin. A T spins when it is rotated into a place with three blocked corners.
    /// Under some rules, any piece that is rotated into a place where it cannot move makes a mini.
    #[derive(PartialOrd, Ord)]
    pub enum Spin {
        /// No spin.
        None = "none",
        /// Three corners are blocked, but not both of those that it points to.
        Mini = "mini",
        /// A T-spin.
        Full = "full",
    }
}

/// Which spin a piece gets if its last move was a rotation. A piece is *immobile* if it cannot move
/// left, right or up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SpinRules {
    /// The best spin that a T can get by the three-corner rule.
    #[serde(with = "by_name")]
    pub corners: Spin,
    /// The spin that an immobile T gets, unless its corners give it a better one.
    #[serde(with = "by_name")]
    pub immobile_t: Spin,
    /// The spin that any other piece gets if it is immobile.
    #[serde(with = "by_name")]
    pub immobile_other: Spin,
}

impl SpinRules {
    pub const NONE: Self = Self {
        corners: Spin::None,
        immobile_t: Spin::None,
        immobile_other: Spin::None,
    };
    pub const T_SPINS: Self = Self {
        corners: Spin::Full,
        ..Self::NONE
    };
    pub const ALL_MINI: Self = Self {
        corners: Spin::Full,
        immobile_t: Spin::Mini,
        immobile_other: Spin::Mini,
    };

    /// The spin that a resting piece would lock with.
    pub fn spin(self, piece: Piece, last_rotation: LastRotation, space: &impl Space) -> Spin {
        if last_rotation == LastRotation::None {
            return Spin::None;
        }
        let by_corners = three_corner_spin(piece, last_rotation, space).min(self.corners);
        let if_immobile = self.if_immobile(piece.kind);
        if if_immobile > by_corners && piece.is_immobile(space) {
            if_immobile
        } else {
            by_corners
        }
    }

    #[inline]
    pub fn if_immobile(self, kind: Tetromino) -> Spin {
        match kind {
            Tetromino::T => self.immobile_t,
            _ => self.immobile_other,
        }
    }
}

fn three_corner_spin(piece: Piece, last_rotation: LastRotation, space: &impl Space) -> Spin {
    if piece.kind != Tetromino::T {
        return Spin::None;
    }
    let blocked = T_CORNERS.map(|(dx, dy)| space.is_blocked(piece.offset(dx, dy).at));
    if blocked.iter().filter(|&&is_blocked| is_blocked).count() < MIN_SPIN_CORNERS {
        return Spin::None;
    }
    let front = piece.orientation as usize;
    let is_front_blocked = blocked[front] && blocked[(front + 1) % T_CORNERS.len()];
    if is_front_blocked || last_rotation == LastRotation::FifthKick {
        Spin::Full
    } else {
        Spin::Mini
    }
}

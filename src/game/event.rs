//! The events that [`update`](super::update()) takes.

/// Something that happens to a game. Time is an event too: the core has no clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Event {
    /// Move one column left.
    Left,
    /// Move one column right.
    Right,
    /// Rotate 90° clockwise.
    Clockwise,
    /// Rotate 90° anticlockwise.
    Anticlockwise,
    /// A 180° rotation.
    Flip,
    /// Soft drop by one row.
    Down,
    /// Hard drop: fall all the way and lock.
    Drop,
    /// Swap with the held piece.
    Hold,
    /// Gravity moves the piece down one row.
    Tick,
    /// Lock the piece, if it is resting on the stack or the floor.
    Lock,
    /// Pause, or resume.
    Pause,
    /// An attack of this many rows of garbage arrives. They rise after a lock that clears nothing.
    Attack(u8),
    /// A row of garbage rises at once.
    Rise,
    /// End the game as won: its time is up, or the opponent lost.
    Win,
    /// End the game as lost.
    Resign,
    /// An [`Attack`](Self::Attack) whose sender chose its hole.
    #[non_exhaustive]
    AimedAttack {
        /// The number of rows of garbage.
        rows: u8,
        /// The column that is empty in each row.
        hole: u8,
    },
    /// The oldest travelling attack arrives. Only rules in which garbage takes time need this.
    Arrive,
    /// Overtime has now lasted this many sixtieths of a second. Under some rules, attacks grow
    /// stronger in overtime.
    Overtime(u32),
    /// This many rows of an opponent's attack crossed the player's own attack on the network, and
    /// were cancelled before they arrived.
    CancelInFlight(u8),
}

impl Event {
    /// Whether it sends rows of garbage to this player.
    pub(crate) fn is_attack(self) -> bool {
        matches!(self, Self::Attack(_) | Self::AimedAttack { .. })
    }
}

//! TETR.IO's DAS: how the held left and right keys repeat. Times are in frames, with fractions.

use crate::game::{Event, WIDTH};

/// A player's handling settings, under TETR.IO's names.
#[derive(Clone, Copy)]
pub struct TetrioHandling {
    /// The delay before a held direction repeats.
    pub das: f64,
    /// The time between repeats. With 0 the piece goes to the wall at once.
    pub arr: f64,
    /// The pause in the repeats after a piece that was against a wall rotates or is replaced.
    pub dcd: f64,
    /// Whether letting go of one direction restarts the other's delay.
    pub cancel: bool,
    /// The factor by which a soft drop multiplies gravity.
    pub sdf: f64,
    /// Whether a hard drop is ignored for a moment after a piece locks by itself.
    pub safelock: bool,
    /// Whether an instant soft drop comes before each repeat of a direction.
    pub may20g: bool,
    pub irs: Initial,
    pub ihs: Initial,
}

/// Whether a rotation or hold key that is down acts on a new piece.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Initial {
    /// A key that is held down acts.
    Hold,
    /// It does not act. TETR.IO's other settings only matter during an entry delay.
    No,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Left,
    Right,
}

impl Direction {
    pub fn event(self) -> Event {
        match self {
            Self::Left => Event::Left,
            Self::Right => Event::Right,
        }
    }

    pub fn dx(self) -> i32 {
        match self {
            Self::Left => -1,
            Self::Right => 1,
        }
    }

    fn opposite(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }
}

/// The two direction keys. If both are held, only the one that was pressed later charges.
pub struct AutoShift {
    handling: TetrioHandling,
    /// Indexed by [`Direction`].
    keys: [Charge; 2],
    latest: Direction,
}

/// The timers of one key.
#[derive(Clone, Copy, Default)]
struct Charge {
    is_held: bool,
    /// The frames for which it has been held, up to `das`.
    delay: f64,
    /// The frames since its last repeat.
    repeat: f64,
}

impl AutoShift {
    pub fn new(handling: TetrioHandling) -> Self {
        Self {
            handling,
            keys: Default::default(),
            latest: Direction::Left,
        }
    }

    /// Presses a key. A *hoisted* key was down before the game began, and is already charged.
    pub fn press(&mut self, direction: Direction, is_hoisted: bool) {
        let TetrioHandling { das, arr, dcd, .. } = self.handling;
        self.keys[direction as usize] = Charge {
            is_held: true,
            delay: if is_hoisted { das - dcd } else { 0.0 },
            repeat: arr,
        };
        self.latest = direction;
    }

    pub fn release(&mut self, direction: Direction) {
        self.keys[direction as usize].is_held = false;
        let other = &mut self.keys[direction.opposite() as usize];
        if other.is_held {
            self.latest = direction.opposite();
        }
        if self.handling.cancel {
            other.delay = 0.0;
            other.repeat = self.handling.arr;
        }
    }

    /// Pauses the repeats for `dcd`.
    pub fn cut(&mut self) {
        let TetrioHandling { das, arr, dcd, .. } = self.handling;
        if dcd > 0.0 {
            for key in &mut self.keys {
                key.delay = key.delay.min(das - dcd);
                key.repeat = arr;
            }
        }
    }

    /// Lets `frames` pass, and returns the direction and number of the repeats in that time.
    pub fn advance(&mut self, frames: f64) -> Option<(Direction, u32)> {
        let TetrioHandling { das, arr, .. } = self.handling;
        let key = &mut self.keys[self.latest as usize];
        if !key.is_held {
            return None;
        }
        let after_delay = (frames - (das - key.delay).max(0.0)).max(0.0);
        key.delay = (key.delay + frames).min(das);
        if key.delay < das {
            return None;
        }
        key.repeat += after_delay;
        if key.repeat < arr {
            return None;
        }
        let repeats = if arr == 0.0 {
            WIDTH.into()
        } else {
            (key.repeat / arr).floor()
        };
        key.repeat -= arr * repeats;
        Some((self.latest, repeats as u32))
    }
}

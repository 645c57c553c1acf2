//! Attacks from an opponent: how they travel, wait, are cancelled and rise.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::{Attack, Board, Millionths, WIDTH};
use crate::rng::{Minstd, SeededRng};

/// How an opponent's attacks enter the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct GarbageRules {
    /// The most rows that rise after one lock.
    pub cap: u8,
    /// The milliseconds for which an attack can be cancelled but cannot rise yet.
    pub travel: u16,
    pub holes: Holes,
    /// The length of the opener phase, in pieces. During it, an attack cancels twice its rows if
    /// the player has at least as many rows waiting as they have sent.
    pub opener_pieces: u16,
    /// Whether two attacks that cross on the network cancel each other. Files from before format
    /// version 5 do not have this field.
    #[serde(default)]
    pub cancels_in_flight: bool,
}

/// How the holes in attacks are placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Holes {
    /// Each attack has one hole column, chosen at random when it is received.
    PerAttack,
    /// As in TETR.IO, all rows share one hole column. It has a chance of being chosen again after
    /// each attack, and another between the rows of an attack.
    Wandering {
        after_attack: Millionths,
        within_attack: Millionths,
        /// Whether the `after_attack` chance also applies when an attack is cancelled.
        after_cancel: bool,
    },
}

impl GarbageRules {
    pub const STANDARD: Self = Self {
        cap: 8,
        travel: 0,
        holes: Holes::PerAttack,
        opener_pieces: 0,
        cancels_in_flight: false,
    };
    pub const TETRIO: Self = Self {
        cap: 8,
        travel: 333,
        holes: Holes::Wandering {
            after_attack: Millionths::ONE,
            within_attack: Millionths::ZERO,
            after_cancel: true,
        },
        opener_pieces: 14,
        cancels_in_flight: true,
    };
}

/// What is left of the opener phase: the first pieces, when an attack may cancel twice its rows.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct OpenerPhase {
    pieces_left: u32,
    /// The rows that this player has sent.
    sent: u32,
}

impl OpenerPhase {
    /// The phase after `pieces` more pieces, if none of them sends anything.
    pub fn after(self, pieces: u32) -> Self {
        Self {
            pieces_left: self.pieces_left.saturating_sub(pieces),
            ..self
        }
    }

    /// How many of the `waiting` rows one part of an [`Attack`] cancels.
    #[inline]
    pub fn cancelled(self, part: u8, waiting: u32) -> u32 {
        let is_doubled = self.pieces_left > 0 && waiting >= self.sent;
        let power = u32::from(part) * if is_doubled { 2 } else { 1 };
        power.min(waiting)
    }
}

/// The attacks that have yet to rise.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Incoming {
    rules: GarbageRules,
    /// The waiting attacks, oldest first.
    queue: VecDeque<WaitingAttack>,
    /// The number of attacks received so far.
    received: u32,
    /// How many of those have finished travelling. They arrive in order.
    arrived: u32,
    /// The rows that this player has sent.
    sent: u32,
    /// The rows that have risen.
    pub risen: u32,
    /// The rows that were cancelled on the network, before they reached the queue.
    pub cancelled_in_flight: u32,
    column: WanderingColumn,
}

/// What is left of one attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct WaitingAttack {
    /// How many attacks were received before it.
    number: u32,
    rows: u32,
    /// The hole's column, or `None` if it is chosen as each row rises.
    hole: Option<i32>,
}

impl Incoming {
    pub fn new(seed: u64, rules: GarbageRules) -> Self {
        Self {
            rules,
            queue: VecDeque::new(),
            received: 0,
            arrived: 0,
            sent: 0,
            risen: 0,
            cancelled_in_flight: 0,
            column: WanderingColumn {
                rng: Minstd::new(seed),
                x: None,
                is_unused: false,
            },
        }
    }

    /// The rows of all the attacks, arrived or not.
    pub fn rows(&self) -> u32 {
        self.queue.iter().map(|attack| attack.rows).sum()
    }

    /// The rows that cannot rise yet.
    pub fn travelling_rows(&self) -> u32 {
        let travelling = self
            .queue
            .iter()
            .filter(|attack| attack.number >= self.arrived);
        travelling.map(|attack| attack.rows).sum()
    }

    /// Queues an attack. If it has no `hole` of its own, the rules choose.
    pub fn receive(&mut self, rows: u32, mut hole: Option<i32>, rng: &mut SeededRng) {
        if hole.is_none() && self.rules.holes == Holes::PerAttack {
            hole = Some(rng.below(WIDTH as usize) as i32);
        }
        if rows > 0 {
            let number = self.received;
            self.queue.push_back(WaitingAttack { number, rows, hole });
        }
        self.received += 1;
        if self.rules.travel == 0 {
            self.arrive();
        }
    }

    /// Ends the travel of the oldest attack that is on its way, even if it has been cancelled.
    pub fn arrive(&mut self) {
        self.arrived = self.received.min(self.arrived + 1);
    }

    #[cfg(feature = "workshop")]
    pub fn reseed(&mut self, rng: &mut SeededRng) {
        self.column.rng = Minstd::new(rng.next_seed());
        if self.column.is_unused {
            self.column.draw();
        }
        for attack in &mut self.queue {
            attack.hole = attack.hole.map(|_| rng.below(WIDTH as usize) as i32);
        }
    }

    /// Makes all attacks arrive at once, both those in the queue and later ones.
    pub fn stop_travel(&mut self) {
        self.rules.travel = 0;
        self.arrived = self.received;
    }

    /// What is left of the opener phase after `pieces_placed` pieces.
    pub fn opener_phase(&self, pieces_placed: u32) -> OpenerPhase {
        let at_start = OpenerPhase {
            pieces_left: self.rules.opener_pieces.into(),
            sent: self.sent,
        };
        at_start.after(pieces_placed)
    }

    /// Cancels waiting rows, oldest first, and returns what is left of the attack.
    pub fn cancel(&mut self, attack: Attack, pieces_placed: u32) -> Attack {
        Attack(attack.0.map(|rows| {
            let cancelled = self
                .opener_phase(pieces_placed)
                .cancelled(rows, self.rows());
            for _ in 0..cancelled {
                if self.remove_row() {
                    self.column.after_cancel(self.rules.holes);
                }
            }
            let left = u32::from(rows).saturating_sub(cancelled);
            self.sent = self.sent.saturating_add(left);
            left as u8
        }))
    }

    /// Raises as many of the rows that have arrived as one lock allows.
    pub fn raise(&mut self, board: Board) -> Board {
        let mut holes = Vec::new();
        while holes.len() < self.rules.cap.into()
            && let Some(&WaitingAttack { number, hole, .. }) = self.queue.front()
            && number < self.arrived
        {
            holes.push(hole.unwrap_or_else(|| self.column.for_row(self.rules.holes)));
            if self.remove_row() {
                self.column.after_attack(self.rules.holes);
            }
        }
        self.risen += holes.len() as u32;
        if holes.is_empty() {
            board
        } else {
            board.raised(&holes)
        }
    }

    /// Removes a row from the oldest attack, and returns whether that was its last.
    fn remove_row(&mut self) -> bool {
        let Some(oldest) = self.queue.front_mut() else {
            return false;
        };
        oldest.rows -= 1;
        let was_last = oldest.rows == 0;
        if was_last {
            self.queue.pop_front();
        }
        was_last
    }
}

/// The hole column of [`Holes::Wandering`]. It draws random numbers exactly when TETR.IO does, even
/// those that it never uses, so that imported replays get the same holes.
#[derive(Clone, Debug, PartialEq, Eq)]
struct WanderingColumn {
    rng: Minstd,
    x: Option<i32>,
    /// Whether no row has used this column yet. If so, the next row will.
    is_unused: bool,
}

impl WanderingColumn {
    fn for_row(&mut self, holes: Holes) -> i32 {
        let chance = match holes {
            Holes::Wandering { within_attack, .. } => within_attack,
            Holes::PerAttack => Millionths::ZERO,
        };
        let moves = self.x.is_some() && self.happens(chance) && !self.is_unused;
        let x = match self.x {
            Some(x) if !moves => x,
            _ => self.draw(),
        };
        self.is_unused = false;
        x
    }

    fn after_attack(&mut self, holes: Holes) {
        if let Holes::Wandering { after_attack, .. } = holes
            && self.happens(after_attack)
        {
            self.draw();
        }
    }

    fn after_cancel(&mut self, holes: Holes) {
        if let Holes::Wandering {
            after_cancel: true, ..
        } = holes
        {
            self.after_attack(holes);
        }
    }

    fn happens(&mut self, chance: Millionths) -> bool {
        self.rng.fraction() < chance.to_f64()
    }

    fn draw(&mut self) -> i32 {
        let x = self.rng.below(WIDTH as usize) as i32;
        self.x = Some(x);
        self.is_unused = true;
        x
    }
}

//! TETR.IO's rule that two attacks cancel each other if they cross on the network. The importer
//! and live matches share it.

use std::collections::VecDeque;

/// A player's attacks that the opponent has not yet acknowledged, oldest first.
#[derive(Clone, Debug, Default)]
pub struct AttacksInFlight(VecDeque<SentAttack>);

/// What is left of one attack.
#[derive(Clone, Copy, Debug)]
struct SentAttack {
    number: u64,
    rows: u8,
}

impl AttacksInFlight {
    /// Adds an attack. Numbers start at 1, and only go up.
    pub fn send(&mut self, number: u64, rows: u8) {
        self.0.push_back(SentAttack { number, rows });
    }

    /// Returns how many `rows` of an opponent's attack would be cancelled. The opponent made it
    /// after receiving the attacks up to number `acknowledged`, so it crosses only later ones.
    pub fn would_cancel(&self, rows: u8, acknowledged: u64) -> u8 {
        let crossed = self.0.iter().filter(|sent| sent.number > acknowledged);
        let total = crossed.fold(0, |total, sent| sent.rows.saturating_add(total));
        total.min(rows)
    }

    /// Cancels the rows that [`Self::would_cancel`] counts, and returns their number.
    pub fn cancel(&mut self, rows: u8, acknowledged: u64) -> u8 {
        let mut left = rows;
        while let Some(oldest) = self.0.front_mut() {
            if oldest.number > acknowledged {
                let crossed = oldest.rows.min(left);
                oldest.rows -= crossed;
                left -= crossed;
                if oldest.rows > 0 {
                    break;
                }
            }
            self.0.pop_front();
        }
        rows - left
    }
}

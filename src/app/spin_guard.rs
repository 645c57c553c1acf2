//! Makes sure that the loop cannot spin on a deadline that does not move.

use crate::timing::Millis;

/// A few updates may share a moment, as when one screen opens another. This many is a fault.
const MAX_UPDATES_AT_ONCE: u32 = 100;

/// Counts the updates that are made without time moving on.
#[derive(Debug, Default)]
pub struct SpinGuard {
    time: Millis,
    updates: u32,
}

impl SpinGuard {
    /// Notes an update at this time. An error means that there have been too many.
    pub fn count(&mut self, time: Millis) -> Result<(), String> {
        if time != self.time {
            *self = Self { time, updates: 0 };
        }
        self.updates += 1;
        if self.updates > MAX_UPDATES_AT_ONCE {
            return Err("a timer got stuck. This is a bug in tetroid".into());
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_time_that_stands_still_is_a_fault() {
        let mut guard = SpinGuard::default();
        for time in 1..1_000 {
            assert_eq!(guard.count(time / 10), Ok(()));
        }
        let first_fault = (0..1_000).position(|_| guard.count(500).is_err());
        assert_eq!(first_fault, Some(MAX_UPDATES_AT_ONCE as usize));
    }
}

//! Durations and dates as text. Dates are in UTC.

use std::fmt;

use crate::game::Millis;

/// "1:05".
pub fn minutes(time: Millis) -> String {
    format!("{}:{:02}", time / 60_000, time / 1000 % 60)
}

/// "1:05.250".
pub fn precise(time: Millis) -> String {
    format!("{}.{:03}", minutes(time), time % 1000)
}

/// Milliseconds since 1970.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    serde::Serialize,
    serde::Deserialize,
)]
pub struct Timestamp(pub u64);

impl Timestamp {
    /// The date as a number such as 20261225, which is also the day's seed.
    pub fn day(self) -> u64 {
        // Years that begin in March end with their leap day, and repeat every 146,097 days.
        let days = self.0 / 86_400_000 + 719_468;
        let (era, day_of_era) = (days / 146_097, days % 146_097);
        let year_of_era =
            (day_of_era - day_of_era / 1460 + day_of_era / 36_524 - day_of_era / 146_096) / 365;
        let day_of_year = day_of_era - (365 * year_of_era + year_of_era / 4 - year_of_era / 100);
        let months_from_march = (5 * day_of_year + 2) / 153;
        let day = day_of_year - (153 * months_from_march + 2) / 5 + 1;
        let (year, month) = (
            era * 400 + year_of_era + months_from_march / 10,
            (months_from_march + 2) % 12 + 1,
        );
        year * 10_000 + month * 100 + day
    }

    fn parts(self) -> [u64; 6] {
        let (day, seconds) = (self.day(), self.0 / 1000);
        [
            day / 10_000,
            day / 100 % 100,
            day % 100,
            seconds / 3600 % 24,
            seconds / 60 % 60,
            seconds % 60,
        ]
    }

    /// "20261225-080852", for the names of files.
    pub fn compact(self) -> String {
        let [.., hour, minute, second] = self.parts();
        format!("{}-{hour:02}{minute:02}{second:02}", self.day())
    }

    /// "2026-12-25T08:08:52Z".
    pub fn rfc3339(self) -> String {
        format!(
            "{}:{:02}Z",
            self.to_string().replace(' ', "T"),
            self.parts()[5]
        )
    }
}

impl fmt::Display for Timestamp {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [year, month, day, hour, minute, _] = self.parts();
        write!(f, "{year}-{month:02}-{day:02} {hour:02}:{minute:02}")
    }
}

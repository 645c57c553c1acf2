//! Durations and dates as text.

use jiff::ZonedDateTime;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};

use crate::game::Millis;

const MILLIS_PER_DAY: u64 = 24 * 3_600_000;

/// Formats a time like "6.5 s".
pub fn seconds(time: Millis) -> String {
    format!("{:.1} s", time as f64 / 1000.0)
}

/// Formats a time like "1:05".
pub fn minutes(time: Millis) -> String {
    format!("{}:{:02}", time / 60_000, time / 1000 % 60)
}

/// Formats a time like "1:05.2".
pub fn tenths(time: Millis) -> String {
    format!("{}.{}", minutes(time), time % 1000 / 100)
}

/// Formats a time like "1:05.250".
pub fn precise(time: Millis) -> String {
    format!("{}.{:03}", minutes(time), time % 1000)
}

/// Formats a range like "9 to 10 May 2026", without repeating what the two dates share.
pub fn date_range(first: Date, last: Date) -> String {
    let end = last.strftime("%-d %B %Y");
    let start_pattern = if first == last {
        return end.to_string();
    } else if first.year() != last.year() {
        "%-d %B %Y"
    } else if first.month() != last.month() {
        "%-d %B"
    } else {
        "%-d"
    };
    format!("{} to {end}", first.strftime(start_pattern))
}

/// A moment as files store it: milliseconds since 1970.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Timestamp(pub u64);

/// A date in the player's own time zone, as the number of days since 1970.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct LocalDay(pub u64);

impl Timestamp {
    /// Reads a moment such as "2026-12-25T08:08:52.000Z". Returns `None` if it is invalid or before
    /// 1970.
    pub fn from_rfc3339(text: &str) -> Option<Self> {
        Self::from_moment(text.parse().ok()?)
    }

    /// Reads a moment as JavaScript prints it: "Wed Jul 08 2026 17:29:50 GMT+0900 (Japan Time)".
    pub fn from_javascript(text: &str) -> Option<Self> {
        let (moment, _zone_name) = text.split_once(" (").unwrap_or((text, ""));
        Self::from_moment(jiff::Timestamp::strptime("%a %b %d %Y %H:%M:%S GMT%z", moment).ok()?)
    }

    fn from_moment(moment: jiff::Timestamp) -> Option<Self> {
        Some(Self(moment.as_millisecond().try_into().ok()?))
    }

    /// The date that a calendar in `zone` shows at this moment.
    pub fn local_date(self, zone: &TimeZone) -> Date {
        self.in_zone(zone).date()
    }

    /// Converts to a zoned time. A file may hold any number, so it is clamped to the calendar's
    /// end.
    fn in_zone(self, zone: &TimeZone) -> ZonedDateTime {
        let millis = i64::try_from(self.0).unwrap_or(i64::MAX);
        let moment = jiff::Timestamp::from_millisecond(millis).unwrap_or(jiff::Timestamp::MAX);
        moment.to_zoned_datetime(zone.clone())
    }

    /// The date in UTC as a number such as 20261225, which is also the daily's seed.
    pub fn day(self) -> u64 {
        let date = self.in_zone(&TimeZone::UTC);
        date.year() as u64 * 10_000 + date.month() as u64 * 100 + date.day() as u64
    }

    /// The days since 1970, in UTC.
    pub fn day_count(self) -> u64 {
        self.0 / MILLIS_PER_DAY
    }

    /// The day that the player's own calendar shows at this moment.
    pub fn local_day(self, zone: &TimeZone) -> LocalDay {
        let offset = i64::from(self.in_zone(zone).offset().seconds()) * 1000;
        LocalDay(self.0.saturating_add_signed(offset) / MILLIS_PER_DAY)
    }

    /// The date in UTC, like "2026-12-25". This is the date of the daily game.
    pub fn utc_date(self) -> String {
        self.date(&TimeZone::UTC)
    }

    /// The time in UTC, like "20261225-080852", for file names.
    pub fn compact(self) -> String {
        self.format("%Y%m%d-%H%M%S", &TimeZone::UTC)
    }

    /// The time in UTC, like "2026-12-25T08:08:52Z".
    pub fn rfc3339(self) -> String {
        self.format("%Y-%m-%dT%H:%M:%SZ", &TimeZone::UTC)
    }

    /// Formats it like "2026-12-25 09:08".
    pub fn date_and_time(self, zone: &TimeZone) -> String {
        self.format("%Y-%m-%d %H:%M", zone)
    }

    /// Formats it like "2026-12-25".
    pub fn date(self, zone: &TimeZone) -> String {
        self.format("%Y-%m-%d", zone)
    }

    /// Formats it like "12-25".
    pub fn month_and_day(self, zone: &TimeZone) -> String {
        self.format("%m-%d", zone)
    }

    fn format(self, pattern: &str, zone: &TimeZone) -> String {
        self.in_zone(zone).strftime(pattern).to_string()
    }
}

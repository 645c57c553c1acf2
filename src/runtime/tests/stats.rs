//! The records and the stats.

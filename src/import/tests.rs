//! The importer, on small made-up replays.

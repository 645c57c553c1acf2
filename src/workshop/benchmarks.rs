//! The private work that `benches/` times.

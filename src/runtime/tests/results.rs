//! The end of a solo game, restarts, celebrations and tips.

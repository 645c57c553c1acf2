//! The menu, custom games and help.

//! What a user can observe, by topic, from the real binary. The terminal tests need Unix.
#![cfg(unix)]

mod bots;
mod commands;
mod fixtures;
mod network;
mod storage;
mod support;
mod terminal;

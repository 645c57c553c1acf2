//! Tests of the real binary, by topic, that check only what a user can observe. They need Unix.
#![cfg(unix)]

mod bots;
mod commands;
mod fixtures;
mod import;
mod network;
mod pasting;
mod patterns;
mod positions;
mod results;
mod review;
mod rule_sets;
mod settings;
mod stats;
mod storage;
mod support;
mod terminal;

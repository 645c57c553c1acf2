//! `tetroid simulate`: applies a list of events to a new game, and prints the state as JSON.

use std::io::{self, Read};

use super::game_options::GameOptions;
use super::output::{self, CliResult, Failure};
use crate::formats::state_json::{StateJson, parse_event};
use crate::formats::text::{decode, excerpt};
use crate::game::{GameState, Mode, update};

const MAX_INPUT_MIB: usize = 64;
const MAX_INPUT_BYTES: usize = MAX_INPUT_MIB << 20;
/// An error quotes no more of an unknown event than this. Every valid one is shorter.
const MAX_QUOTED_CHARS: usize = 30;

/// The events come from standard input if `events` is `None`.
pub fn run(mode: Mode, game: &GameOptions, events: Option<String>) -> CliResult {
    let (setup, _) = game.repeatable_setup(mode)?;
    let text = match events {
        Some(text) => text,
        None => read_input()?,
    };
    let mut state = GameState::new(&setup);
    for (number, word) in (1..).zip(text.split_whitespace()) {
        let word = excerpt(word, MAX_QUOTED_CHARS);
        let event = parse_event(&word).map_err(|advice| {
            Failure::Usage(format!(
                "event {number} is {word:?}, which is not a known event; {advice}"
            ))
        })?;
        state = update(state, event);
    }
    output::json(&StateJson::from(&state))
}

fn read_input() -> Result<String, Failure> {
    let mut bytes = Vec::new();
    io::stdin()
        .take(MAX_INPUT_BYTES as u64 + 1)
        .read_to_end(&mut bytes)?;
    if bytes.len() > MAX_INPUT_BYTES {
        return Err(Failure::Usage(format!(
            "standard input has more than {MAX_INPUT_MIB} MiB of events"
        )));
    }
    decode(&bytes).map_err(|cause| Failure::Usage(format!("standard input: {cause}")))
}

//! `tetroid simulate`.

use std::io::{self, Read};

use super::args::GameOptions;
use super::output::{self, CliResult, Failure};
use crate::formats::state_json::{StateJson, parse_event};
use crate::formats::text::{decode, excerpt};
use crate::game::{GameState, Mode, update};
use crate::runtime::wall_clock;

const LARGEST_INPUT: usize = 64 << 20;

pub fn run(mode: Mode, game: &GameOptions, events: Option<String>) -> CliResult {
    let mut setup = game.setup(mode)?;
    if mode == Mode::Daily && game.seed.is_none() {
        setup.seed = wall_clock().day();
    }
    let text = events.map_or_else(read_input, Ok)?;
    let mut state = GameState::new(&setup);
    for (number, word) in (1..).zip(text.split_whitespace()) {
        let word = excerpt(word, 30);
        state = update(
            state,
            parse_event(&word).map_err(|advice| {
                Failure::Usage(format!("event {number} is {word:?}; {advice}"))
            })?,
        );
    }
    output::json(&StateJson::from(&state))
}

fn read_input() -> Result<String, Failure> {
    let mut bytes = Vec::new();
    if io::stdin()
        .take(LARGEST_INPUT as u64 + 1)
        .read_to_end(&mut bytes)?
        > LARGEST_INPUT
    {
        return Err(Failure::Usage(
            "standard input has more than 64 MiB of events".into(),
        ));
    }
    decode(&bytes).map_err(|cause| Failure::Usage(format!("standard input: {cause}")))
}

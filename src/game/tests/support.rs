//! Builders and proptest strategies for games, which the tests of other layers share.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::formats::board_text::parse_pieces;
use crate::game::Event::{
    Anticlockwise, Clockwise, Down, Drop, Flip, Hold, Left, Lock, Right, Tick,
};
use crate::game::{Board, Cell, Event, GameState, Mode, RuleSetName, Setup, Tile, WIDTH, update};
use crate::names::Named;

/// A proptest configuration that tries the same cases every time.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// A setup with seed 1, and a board and a queue given as text.
pub fn setup(mode: Mode, board: &str, queue: &str) -> Setup {
    Setup {
        board: board.parse().unwrap(),
        queue: parse_pieces(queue).unwrap(),
        ..Setup::new(mode, 1)
    }
}

/// The start of a marathon game, with a board and a queue given as text.
pub fn start(board: &str, queue: &str) -> GameState {
    GameState::new(&setup(Mode::Marathon, board, queue))
}

/// The game after all the events.
pub fn play(state: GameState, events: &[Event]) -> GameState {
    events.iter().copied().fold(state, update)
}

/// The text of a board with `count` copies of a row.
pub fn stack(row: &str, count: usize) -> String {
    vec![row; count].join("/")
}

pub fn any_mode() -> impl Strategy<Value = Mode> {
    prop::sample::select(Mode::ALL)
}

pub fn any_rule_set() -> impl Strategy<Value = RuleSetName> {
    prop::sample::select(RuleSetName::ALL)
}

/// An event from the player's keys or the timers, but not a pause.
pub fn any_event() -> impl Strategy<Value = Event> {
    // Those that are listed twice are twice as likely.
    const EVENTS: &[Event] = &[
        Left,
        Left,
        Right,
        Right,
        Clockwise,
        Anticlockwise,
        Flip,
        Down,
        Down,
        Drop,
        Hold,
        Tick,
        Tick,
        Lock,
    ];
    prop::sample::select(EVENTS)
}

/// Up to `height` rows of scattered blocks, none of them full.
pub fn rough_board(height: usize) -> impl Strategy<Value = Board> {
    // Three random bit masks, and a column that stays empty.
    let row = (any::<u16>(), any::<u16>(), any::<u16>(), 0..WIDTH);
    let rows = prop::collection::vec(row, 0..=height);
    let density = 0..3;
    (rows, density).prop_map(|(rows, density)| {
        let mut blocks = Vec::new();
        for (y, (a, b, c, gap)) in (0..).zip(rows) {
            let filled = match density {
                0 => a & b,
                1 => a,
                _ => a | b | c,
            };
            for x in 0..WIDTH {
                if x != gap && filled & (1 << x) != 0 {
                    blocks.push((Cell { x, y }, Tile::Garbage));
                }
            }
        }
        Board::default().with(blocks)
    })
}

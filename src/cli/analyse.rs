//! `tetroid analyse`: opens a position on the analysis board, or prints the engine's best moves.

use serde::Serialize;

use super::game_options::GameOptions;
use super::output::{self, CliResult, Failure};
use super::screen::{prepare, run_app};
use super::values::{ModeOrBoard, field};
use crate::app::Seeding;
use crate::app::screens::AnalysisScreen;
use crate::cancel::CancelToken;
use crate::coach::analysis::{Analysis, ROUNDS, Variation};
use crate::formats::state_json::PieceJson;
use crate::game::{GameState, Mode, Setup};
use crate::runtime::Services;

/// The search budget for `--json`. It is a number of boards rather than a time, so that the output
/// is the same on every run.
const POSITIONS: u64 = ROUNDS[3];

/// What `--json` prints.
#[derive(Serialize)]
struct AnalysisJson<'a> {
    /// The best moves, best first.
    moves: Vec<MoveJson<'a>>,
    /// The fewest pieces in which one of the lines empties the board.
    perfect_clear_in: Option<usize>,
}

/// A [`Variation`] as JSON.
#[derive(Serialize)]
struct MoveJson<'a> {
    /// The pieces of the line, starting with the move itself.
    line: Vec<PieceJson>,
    summary: &'a str,
    /// The line's value, in rows of attack.
    worth: f64,
}

pub fn run(subject: ModeOrBoard, mut game: GameOptions, is_json: bool) -> CliResult {
    let mode = match subject {
        ModeOrBoard::Mode(mode) => mode,
        ModeOrBoard::Board(_) if game.board.board.is_some() => {
            let advice = "you gave two boards. Leave out one of them";
            return Err(Failure::Usage(advice.into()));
        }
        ModeOrBoard::Board(diagrams) => {
            game.board.board = Some(diagrams);
            Mode::Marathon
        }
    };
    if is_json {
        print_json(mode, &game)
    } else {
        open(mode, &game)
    }
}

fn open(mode: Mode, game: &GameOptions) -> CliResult {
    // The notes are dropped, because the screen explains pages, their pieces and full rows itself.
    let (setup, _) = game.repeatable_setup(mode)?;
    field(GameState::new(&setup).board())?;
    let (pages, page) = game.board.pages()?;
    let left_out = game
        .board
        .board
        .as_ref()
        .and_then(|board| board.left_out.clone());
    run_app(prepare()?, Services::new(), |context| {
        let previews = known_previews(&setup);
        let setup = Seeding::Chosen.apply(setup, context);
        AnalysisScreen::new(setup, previews, pages, page, context).noting(left_out)
    })
}

fn print_json(mode: Mode, game: &GameOptions) -> CliResult {
    let (setup, _) = game.repeatable_setup(mode)?;
    let state = GameState::new(&setup);
    field(state.board())?;
    let previews = known_previews(&setup).unwrap_or(state.rules().previews);
    let analysis = Analysis::new(&state, previews, POSITIONS, &CancelToken::new());
    if analysis.moves.is_empty() {
        output::remark("note: every move loses from this position");
    }
    output::json(&AnalysisJson {
        moves: analysis.moves.iter().map(move_json).collect(),
        perfect_clear_in: analysis.perfect_clear_in(),
    })
}

/// The number of pieces after the active one, if a queue was given. The engine then sees no others.
fn known_previews(setup: &Setup) -> Option<usize> {
    setup.queue.len().checked_sub(1)
}

fn move_json(variation: &Variation) -> MoveJson<'_> {
    let steps = variation.steps.iter();
    MoveJson {
        line: steps.map(|step| step.placement.piece.into()).collect(),
        summary: &variation.summary,
        worth: variation.worth,
    }
}

//! `tetroid tumble`: plays the puzzle on screen or in plain text, or prints its solution.

use std::io::{self, BufRead, IsTerminal};

use clap::Args;

use super::output::{self, CliResult, Failure};
use super::screen::{prepare, run_app};
use super::values;
use crate::app::screens::Tumble;
use crate::cancel::CancelToken;
use crate::formats::text::counted;
use crate::runtime::{Services, entropy, read_line};
use crate::tumble::{Board, DEFAULT_SIZE, Deal, SIZES, Turn, solve};

const MAX_LINE_BYTES: usize = 1 << 20;
const BYTE_ORDER_MARK: char = '\u{FEFF}';

/// The flags of `tetroid tumble`.
#[derive(Args)]
pub struct TumbleOptions {
    /// Choose the board by number. The same seed and size give the same board
    #[arg(long, value_name = "N", value_parser = values::seed)]
    pub seed: Option<u64>,
    /// The width and height of the board [default: 8, but new players start at 4 and work up]
    #[arg(long, value_name = "N", value_parser = values::number(SIZES))]
    pub size: Option<usize>,
    /// The board to play: its rows from top to bottom separated by /, or a file of rows. Use 0 for
    /// an empty cell, 1 to 4 for blocks and a to d for crushers
    #[arg(long, value_name = "B")]
    #[arg(value_parser = values::tumble_board, conflicts_with_all = ["seed", "size"])]
    pub board: Option<Board>,
    /// Play in plain text, by typing l, r or exit
    #[arg(long, conflicts_with = "solve")]
    pub plain: bool,
    /// Print a solution instead of playing
    #[arg(long)]
    pub solve: bool,
}

pub fn run(options: &TumbleOptions) -> CliResult {
    if options.solve {
        output::line(deal(options)?.par.word())
    } else if options.plain {
        // Plain text shows no par, so a given board need not be solved first.
        match options.board {
            Some(board) => play_in_text(board),
            None => play_in_text(deal(options)?.board),
        }
    } else {
        play_on_screen(options)
    }
}

/// The given board with its solution, or else a new deal.
fn deal(options: &TumbleOptions) -> Result<Deal, Failure> {
    let Some(board) = options.board else {
        let seed = options.seed.unwrap_or_else(entropy);
        return Ok(Deal::new(seed, options.size.unwrap_or(DEFAULT_SIZE)));
    };
    let par = solve(board, &CancelToken::new())
        .map_err(|unsolved| Failure::Other(unsolved.to_string()))?;
    Ok(Deal { board, par })
}

fn play_on_screen(options: &TumbleOptions) -> CliResult {
    if options.board.is_some() {
        let deal = deal(options)?;
        run_app(prepare()?, Services::new(), |context| {
            Tumble::from_deal(deal, context)
        })
    } else {
        // The screen deals in the background, so that it appears at once.
        run_app(prepare()?, Services::new(), |context| {
            // With a seed the size must not depend on the player, so that everybody gets the same
            // board.
            let size = options.size.or(options.seed.map(|_| DEFAULT_SIZE));
            Tumble::dealing(
                size.unwrap_or(Tumble::usual_size(context)),
                options.seed,
                context,
            )
        })
    }
}

/// Plays in plain text. Standard output has only boards, so that a script can read it.
fn play_in_text(mut board: Board) -> CliResult {
    print_board(board)?;
    let mut input = io::stdin().lock();
    let mut turns = 0_u64;
    while let Some(turn) = read_turn(&mut input)? {
        board = board.turned(turn);
        turns += 1;
        print_board(board)?;
        if board.is_solved() {
            output::remark(format_args!("Solved in {}.", counted(turns, "turn")));
            break;
        }
    }
    Ok(())
}

/// Reads lines until one is a turn. Returns `None` at `exit` or at the end of the input.
fn read_turn(input: &mut impl BufRead) -> Result<Option<Turn>, Failure> {
    while let Some(line) = read_line(input, MAX_LINE_BYTES)? {
        let line = String::from_utf8_lossy(&line);
        let word = line.trim().trim_start_matches(BYTE_ORDER_MARK);
        match word.to_lowercase().as_str() {
            "l" => return Ok(Some(Turn::Left)),
            "r" => return Ok(Some(Turn::Right)),
            "exit" => break,
            _ => output::remark("Type l to turn left, r to turn right, or exit to stop."),
        }
    }
    Ok(None)
}

/// Prints a board. In a terminal, a blank line separates it from the next.
fn print_board(board: Board) -> CliResult {
    let mut text = board.rows().join("\n");
    if io::stdout().is_terminal() {
        text.push('\n');
    }
    output::line(text)
}

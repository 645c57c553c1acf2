//! `tetroid tumble`.

use std::io::{self, IsTerminal};

use super::args::TumbleOptions;
use super::output::{self, CliResult, Failure};
use super::screen::{prepare, show};
use crate::app::screens::Tumble;
use crate::formats::text::counted;
use crate::runtime::{Services, entropy, read_line};
use crate::tumble::{self, Deal, Turn, solve};

pub fn run(options: &TumbleOptions) -> CliResult {
    let deal = || match options.board {
        Some(board) => solve(board)
            .map(|par| Deal { board, par })
            .map_err(|unsolved| Failure::Other(unsolved.to_string())),
        None => Ok(Deal::new(
            options.seed.unwrap_or_else(entropy),
            options.size,
        )),
    };
    match options.board {
        _ if options.solve => output::line(deal()?.par.word()),
        Some(board) if options.plain => plain(board),
        None if options.plain => plain(deal()?.board),
        Some(_) => {
            let deal = deal()?;
            show(prepare()?, Services::new(), |context| {
                Tumble::of_board(deal, context)
            })
        }
        None => show(prepare()?, Services::new(), |context| {
            Tumble::dealing(options.size, options.seed, context)
        }),
    }
}

/// Standard output has boards and nothing else, so that a script can read it.
fn plain(mut board: tumble::Board) -> CliResult {
    let print = |board: tumble::Board| {
        output::line(board.rows().join("\n") + if io::stdout().is_terminal() { "\n" } else { "" })
    };
    print(board)?;
    let (mut input, mut turns) = (io::stdin().lock(), 0_u64);
    while let Some(line) = read_line(&mut input, 1 << 20)? {
        board = board.turned(
            match String::from_utf8_lossy(&line)
                .trim()
                .trim_start_matches('\u{FEFF}')
                .to_lowercase()
                .as_str()
            {
                "l" => Turn::Left,
                "r" => Turn::Right,
                "exit" => break,
                _ => {
                    output::remark("Type l to turn left, r to turn right, or exit.");
                    continue;
                }
            },
        );
        turns += 1;
        print(board)?;
        if board.is_solved() {
            output::remark(format_args!("Solved in {}.", counted(turns, "turn")));
            break;
        }
    }
    Ok(())
}

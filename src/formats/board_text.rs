//! Boards and piece orders as people type them.

use std::fmt;
use std::str::FromStr;

use super::fumen;
use crate::game::{Board, Cell, HEIGHT, Setup, Tetromino, Tile, WIDTH};

const TALLEST: usize = 2 * HEIGHT as usize;

/// Why some text is no board. It prints as a sentence that names the row and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BoardError(String);

impl FromStr for Board {
    type Err = BoardError;

    /// Takes rows joined by `/` or by line breaks, or a fumen, whose first page counts.
    fn from_str(text: &str) -> Result<Self, BoardError> {
        let board = if fumen::is_in(text) {
            fumen::first_board(text).map_err(|error| error.to_string())
        } else {
            from_rows(text)
        };
        board.and_then(without_full_rows).map_err(BoardError)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&rows(self).join("/"))
    }
}

/// From the highest row with a block down to the floor.
pub fn rows(board: &Board) -> Vec<String> {
    board
        .rows()
        .iter()
        .rev()
        .map(|row| row.iter().map(|&tile| symbol(tile)).collect())
        .collect()
}

pub fn symbol(tile: Option<Tile>) -> char {
    match tile {
        None => '.',
        Some(Tile::Garbage) => 'G',
        Some(Tile::Piece(kind)) => kind.letter(),
    }
}

/// Play never leaves a full row, so the rules do not say what one would be worth.
pub fn without_full_rows(board: Board) -> Result<Board, String> {
    match (0..board.height()).rev().find(|&y| board.is_full(y)) {
        Some(y) => Err(format!(
            "row {} from the floor is full; leave a gap in it",
            y + 1
        )),
        None => Ok(board),
    }
}

fn from_rows(text: &str) -> Result<Board, String> {
    let is_border = |line: &str| {
        let is_ruled = line.contains(['-', '=']);
        line.chars()
            .all(|symbol| symbol.is_whitespace() || (is_ruled && "+-=|".contains(symbol)))
    };
    let lines = text
        .split(['/', '\n', '\r'])
        .filter(|line| !is_border(line));
    let rows: Vec<_> = (1..)
        .zip(lines)
        .take(TALLEST + 1)
        .map(|(number, line)| parse_row(number, line))
        .collect::<Result<_, _>>()?;
    if rows.len() > TALLEST {
        return Err(format!("a board has at most {TALLEST} rows"));
    }
    let cells = (0..)
        .zip(rows.into_iter().rev())
        .flat_map(|(y, row)| (0..).zip(row).map(move |(x, tile)| (Cell { x, y }, tile)));
    Ok(Board::default().with(cells.filter_map(|(cell, tile)| Some((cell, tile?)))))
}

fn parse_row(number: usize, line: &str) -> Result<Vec<Option<Tile>>, String> {
    // Between two borders exactly ten apart a space is a cell. Anywhere else it is only spacing.
    let inside = line
        .trim()
        .strip_prefix('|')
        .and_then(|rest| rest.strip_suffix('|'));
    let symbols: Vec<char> = match inside.filter(|inside| inside.chars().count() == WIDTH as usize)
    {
        Some(inside) => inside.chars().collect(),
        None => line
            .chars()
            .filter(|&symbol| !symbol.is_whitespace() && symbol != '|')
            .collect(),
    };
    let tile = |&symbol: &char| match (symbol.to_ascii_uppercase(), Tetromino::from_letter(symbol))
    {
        (_, Some(kind)) => Ok(Some(Tile::Piece(kind))),
        ('.' | '_' | ' ', _) => Ok(None),
        ('G' | 'X' | '#', _) => Ok(Some(Tile::Garbage)),
        _ => Err(format!(
            "row {number} has {symbol:?}; use . for empty, G for garbage, or one of I O T S Z J L"
        )),
    };
    let row: Vec<_> = symbols.iter().map(tile).collect::<Result<_, _>>()?;
    if row.len() != WIDTH as usize {
        return Err(format!(
            "row {number} has {} cells; each row needs {WIDTH}, such as GGG...GGGG",
            row.len()
        ));
    }
    Ok(row)
}

/// Letters such as `TIO`, in either case, perhaps with spaces or commas between.
pub fn parse_pieces(text: &str) -> Result<Vec<Tetromino>, String> {
    let letters = text
        .chars()
        .filter(|&letter| !letter.is_whitespace() && letter != ',');
    let piece = |letter| {
        Tetromino::from_letter(letter)
            .ok_or_else(|| format!("{letter:?} is no piece; use the letters I O T S Z J L"))
    };
    let pieces: Vec<_> = letters.map(piece).collect::<Result<_, _>>()?;
    if pieces.len() > Setup::MAX_QUEUE {
        return Err(format!("give at most {} pieces", Setup::MAX_QUEUE));
    }
    Ok(pieces)
}

pub fn letters(pieces: &[Tetromino]) -> String {
    pieces.iter().map(|kind| kind.letter()).collect()
}

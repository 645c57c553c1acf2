//! solution-finder's notation for a set of piece orders, such as `I,*p4` or `[^T]p3;[SZ]!`.

use std::iter::Peekable;
use std::str::FromStr;
use std::vec;

use super::text::{counted, excerpt};
use crate::game::Tetromino;

/// The most orders that a pattern may stand for.
pub const MAX_ORDERS: u64 = 1_000_000;
/// The most pieces in one order. It is enough for the tallest perfect clear and a piece in hold.
const MAX_PIECES: usize = 21;
/// The most characters of a part that an error quotes.
const MAX_QUOTED_LENGTH: usize = 24;
/// Quotes are ignored, because Windows leaves single quotes on an argument and editors curl them.
pub const QUOTES: [char; 6] = ['\'', '"', '‘', '’', '“', '”'];
/// The start of a fumen quiz. As a pattern, a quiz means its pieces in order, the held one first.
const QUIZ_PREFIX: &str = "#Q=";

/// A list of alternatives, each of which is a sequence of parts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern(Vec<Vec<Part>>);

/// `count` different pieces from `choices`, in every order.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Part {
    choices: Vec<Tetromino>,
    count: usize,
}

impl Pattern {
    /// The pattern `*pN`: any `count` different pieces.
    pub fn any(count: usize) -> Self {
        let choices = Tetromino::ALL.to_vec();
        Self(vec![vec![Part { choices, count }]])
    }

    /// Every order that it stands for, sorted, and each only once.
    pub fn orders(&self) -> Vec<Vec<Tetromino>> {
        let mut all = Vec::new();
        for parts in &self.0 {
            let mut orders = vec![Vec::new()];
            for part in parts {
                for drawn in 0..part.count {
                    orders = part.with_one_more(&orders, drawn);
                }
            }
            all.append(&mut orders);
        }
        all.sort_unstable();
        all.dedup();
        all
    }

    /// The number of pieces in its longest order.
    pub fn longest(&self) -> usize {
        let length = |parts: &Vec<Part>| parts.iter().map(|part| part.count).sum();
        self.0.iter().map(length).max().unwrap_or(0)
    }

    /// Checks that the pattern is not too large, without listing its orders.
    fn check_limits(&self) -> Result<(), String> {
        let pieces = self.longest();
        if pieces > MAX_PIECES {
            return Err(format!(
                "it has {pieces} pieces in a row, and the limit is {MAX_PIECES}"
            ));
        }
        let mut total: u64 = 0;
        for parts in &self.0 {
            total = total.saturating_add(parts.iter().map(Part::order_count).product());
        }
        if total > MAX_ORDERS {
            return Err(format!(
                "it matches {total} orders, and the limit is {MAX_ORDERS}"
            ));
        }
        Ok(())
    }
}

impl Part {
    /// Extends each order by each piece of this part that it has not used yet. The orders already
    /// end with `drawn` pieces of this part.
    fn with_one_more(&self, orders: &[Vec<Tetromino>], drawn: usize) -> Vec<Vec<Tetromino>> {
        let mut longer = Vec::new();
        for order in orders {
            for &kind in &self.choices {
                if !order[order.len() - drawn..].contains(&kind) {
                    longer.push([&order[..], &[kind]].concat());
                }
            }
        }
        longer
    }

    fn order_count(&self) -> u64 {
        (1..=self.choices.len() as u64)
            .rev()
            .take(self.count)
            .product()
    }
}

impl FromStr for Pattern {
    type Err = String;

    /// As in solution-finder's files, a line break is a `;`, and `#` starts a comment.
    fn from_str(text: &str) -> Result<Self, String> {
        let mut alternatives = Vec::new();
        for (number, line) in (1..).zip(text.lines()) {
            let mut parser = Parser::new(line);
            let parsed = parser.alternatives().map_err(|fault| {
                if text.lines().count() > 1 {
                    format!("line {number}, {fault}")
                } else {
                    fault
                }
            });
            alternatives.extend(parsed?);
        }
        if alternatives.is_empty() {
            return Err("it has no pieces. Write a pattern such as I,*p4".into());
        }
        let pattern = Self(alternatives);
        pattern.check_limits()?;
        Ok(pattern)
    }
}

/// Reads one line of a pattern.
struct Parser {
    /// The characters that matter, each with its position in the line, from 1.
    symbols: Peekable<vec::IntoIter<(usize, char)>>,
    /// The text of the part that is being read, so far.
    part: String,
}

impl Parser {
    fn new(line: &str) -> Self {
        let mut symbols = Vec::new();
        let mut is_in_quiz = false;
        let mut end_of_prefix = 0;
        for (place, (at, symbol)) in (1..).zip(line.char_indices()) {
            let is_at_start = symbols.last().is_none_or(|&(_, last)| last == ';');
            match symbol {
                '#' if is_at_start && line[at..].starts_with(QUIZ_PREFIX) => {
                    is_in_quiz = true;
                    end_of_prefix = at + QUIZ_PREFIX.len();
                }
                '#' => break,
                '[' | ']' | '(' | ')' if is_in_quiz => {}
                _ if at < end_of_prefix => {}
                _ if symbol.is_whitespace() || symbol == ',' || QUOTES.contains(&symbol) => {}
                _ => symbols.push((place, symbol)),
            }
            is_in_quiz &= symbol != ';';
        }
        Self {
            symbols: symbols.into_iter().peekable(),
            part: String::new(),
        }
    }

    fn alternatives(&mut self) -> Result<Vec<Vec<Part>>, String> {
        let mut alternatives = Vec::new();
        let mut parts = Vec::new();
        while let Some(&(place, _)) = self.symbols.peek() {
            if self.take_if(|symbol| symbol == ';').is_some() {
                alternatives.push(std::mem::take(&mut parts));
                continue;
            }
            self.part.clear();
            let part = self.part().map_err(|cause| {
                let part = excerpt(&self.part, MAX_QUOTED_LENGTH);
                format!("{part} at character {place}: {cause}")
            });
            parts.push(part?);
        }
        alternatives.push(parts);
        alternatives.retain(|parts| !parts.is_empty());
        Ok(alternatives)
    }

    fn take_if(&mut self, is_wanted: impl Fn(char) -> bool) -> Option<char> {
        let (_, symbol) = self.symbols.next_if(|&(_, symbol)| is_wanted(symbol))?;
        self.part.push(symbol);
        Some(symbol)
    }

    fn part(&mut self) -> Result<Part, String> {
        let choices = match self.take_if(|_| true).unwrap_or_default() {
            '*' => Tetromino::ALL.to_vec(),
            '[' => self.set()?,
            letter => match Tetromino::from_letter(letter) {
                Some(kind) => vec![kind],
                None => return Err("each part must start with one of I O T S Z J L, * or [".into()),
            },
        };
        let count = self.count(choices.len())?;
        Ok(Part { choices, count })
    }

    /// Parses the set that follows a `[`.
    fn set(&mut self) -> Result<Vec<Tetromino>, String> {
        let is_negated = self.take_if(|symbol| symbol == '^').is_some();
        let mut named = Vec::new();
        loop {
            let letter = self
                .take_if(|symbol| symbol != ';')
                .ok_or("the closing ] is missing")?;
            if letter == ']' {
                break;
            }
            let kind =
                Tetromino::from_letter(letter).ok_or(format!("{letter:?} is not a piece"))?;
            if named.contains(&kind) {
                return Err(format!("{} is in the set twice", kind.letter()));
            }
            named.push(kind);
        }
        let mut choices = Tetromino::ALL.to_vec();
        choices.retain(|kind| named.contains(kind) != is_negated);
        if choices.is_empty() {
            return Err("the set has no pieces".into());
        }
        Ok(choices)
    }

    /// Parses how many pieces to draw from a set of `size` pieces.
    fn count(&mut self, size: usize) -> Result<usize, String> {
        if self.take_if(|symbol| symbol == '!').is_some() {
            return Ok(size);
        }
        if self
            .take_if(|symbol| symbol.eq_ignore_ascii_case(&'p'))
            .is_none()
        {
            return Ok(1);
        }
        let mut digits = String::new();
        while let Some(digit) = self.take_if(|symbol| symbol.is_ascii_digit()) {
            digits.push(digit);
        }
        match digits.parse() {
            Ok(count) if (1..=size).contains(&count) => Ok(count),
            _ => Err(format!(
                "the set has {}, so p needs a number from 1 to {size}",
                counted(size as u64, "piece")
            )),
        }
    }
}

#[cfg(test)]
mod tests {
    //! Patterns by example.

    use super::*;
    use crate::formats::board_text::letters;

    fn orders(text: &str) -> Vec<String> {
        let orders = text.parse::<Pattern>().unwrap().orders();
        orders.iter().map(|order| letters(order)).collect()
    }

    #[test]
    fn a_pattern_stands_for_every_combination_of_its_parts() {
        assert_eq!(orders("T,[SZ]!"), ["TSZ", "TZS"]);
        assert_eq!(orders("[^iotsz] p2 i"), ["JLI", "LJI"]);
        assert_eq!(orders("[IO][IO]"), ["II", "IO", "OI", "OO"]);
        assert_eq!(
            orders("T;[IT];\r\n# a comment\nO # another"),
            ["I", "O", "T"]
        );
        assert_eq!(orders("'T,O; I,O'"), ["IO", "TO"]);
        assert_eq!(orders("'#Q=[S](Z)IO';[TL]"), ["T", "SZIO", "L"]);
        assert_eq!(orders("#Q=[](Z)I*J # seven").len(), 7);
        for (text, count) in [("*!", 5040), ("i*p4", 840), ("*,*", 49), ("[^T]p3", 120)] {
            assert_eq!(orders(text).len(), count, "{text}");
        }
    }

    #[test]
    fn a_bad_pattern_names_the_place_and_a_large_one_the_limit() {
        for (text, wanted) in [
            ("I, [IT]p3", "[IT]p3 at character 4: the set has 2 pieces"),
            ("*p", "*p at character 1"),
            ("*p99999999999999999999999", "from 1 to 7"),
            ("TX", "X at character 2"),
            (
                "T\n[SZ;I",
                "line 2, [SZ at character 1: the closing ] is missing",
            ),
            ("[SS]", "twice"),
            ("[^IOTSZJL]", "no pieces"),
            (" ; ", "no pieces"),
            ("*!*!", "25401600 orders, and the limit is 1000000"),
            ("*!*!*!*!", "28 pieces in a row"),
        ] {
            let message = text.parse::<Pattern>().unwrap_err();
            assert!(message.contains(wanted), "{text}: {message}");
        }
    }
}

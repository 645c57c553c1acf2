//! The chance of a perfect clear over many orders and, with `--all`, every solution.

use rayon::prelude::*;
use serde::Serialize;

use super::survey::Survey;
use super::{MAX_BOARDS, Sequence, SolveOptions};
use crate::cli::output::{self, CliResult, Failure};
use crate::engine::{PerfectClearQuery, Solution, Verdict, small_cover};
use crate::formats::board_text::{letters, rows};
use crate::formats::fumen;
use crate::formats::text::counted;
use crate::game::{Board, Tetromino, Tile};
use crate::runtime::interrupt::until_interrupted;

/// The most failed orders, and solutions, that the text shows. The JSON has them all.
const FAILED_IN_TEXT: usize = 60;
const SOLUTIONS_IN_TEXT: usize = 24;
const PICTURES_IN_A_ROW: usize = 6;
const ORDERS_IN_A_ROW: usize = 6;

/// What was found, with what is needed to print it.
struct Answer<'a> {
    question: &'a PerfectClearQuery,
    board: &'a Board,
    orders: &'a [Vec<Tetromino>],
    /// The verdict on each order.
    verdicts: Vec<Verdict>,
    /// Whether the failed orders are printed. `--any` gives only their number.
    lists_failed: bool,
    /// With `--all`, every solution, the most useful first.
    solutions: Option<Vec<Solution>>,
    is_interrupted: bool,
}

/// What `--json` prints. The fields about solutions are there only with `--all`.
#[derive(Serialize)]
struct AnswerJson {
    /// A small set of solutions that covers every solvable order, as indices into `ways`.
    #[serde(skip_serializing_if = "Option::is_none")]
    cover: Option<Vec<usize>>,
    /// The orders that have no perfect clear. `--any` leaves them out.
    #[serde(skip_serializing_if = "Option::is_none")]
    failed: Option<Vec<String>>,
    /// A fumen with a page for each solution, or null if there are none.
    #[serde(skip_serializing_if = "Option::is_none")]
    fumen: Option<Option<String>>,
    /// Whether Ctrl-C stopped the work.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    interrupted: bool,
    orders: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    solutions: Option<usize>,
    /// The number of orders that have a perfect clear.
    solved: usize,
    /// The orders whose search reached its limit.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    too_hard: Vec<String>,
    /// The number of orders that are neither solved nor failed: too hard, or not reached.
    #[serde(skip_serializing_if = "Option::is_none")]
    undecided: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ways: Option<Vec<WayJson>>,
}

/// One solution as JSON.
#[derive(Serialize)]
struct WayJson {
    /// A fumen with a page for each piece.
    fumen: String,
    /// The number of orders that it solves.
    orders: usize,
}

pub fn run(
    question: &PerfectClearQuery,
    board: &Board,
    orders: &[Vec<Tetromino>],
    options: &SolveOptions,
) -> CliResult {
    let Survey {
        verdicts,
        solutions,
        is_interrupted,
    } = until_interrupted(|cancel| {
        if options.all {
            Survey::with_solutions(question, orders, cancel)
        } else {
            Ok(Survey::new(question, orders, MAX_BOARDS, cancel))
        }
    })??;
    let answer = Answer {
        question,
        board,
        orders,
        verdicts,
        lists_failed: options.any.is_none(),
        solutions,
        is_interrupted,
    };
    if options.json {
        output::json(&answer.to_json())?;
    } else {
        answer.print()?;
    }
    let undecided = counted(answer.undecided() as u64, "order");
    if answer.is_interrupted {
        output::remark(format_args!(
            "note: the search was interrupted, with {undecided} still undecided"
        ));
        return Err(Failure::Interrupted);
    }
    if answer.undecided() > 0 {
        output::remark(format_args!(
            "note: the search gives up on an order after {MAX_BOARDS} boards, which left \
             {undecided} undecided"
        ));
    }
    Ok(())
}

impl Answer<'_> {
    fn count(&self, wanted: Verdict) -> usize {
        self.verdicts
            .iter()
            .filter(|&&verdict| verdict == wanted)
            .count()
    }

    fn undecided(&self) -> usize {
        self.count(Verdict::TooHard) + self.count(Verdict::NotReached)
    }

    /// The orders with this verdict, as letters.
    fn list(&self, wanted: Verdict) -> Vec<String> {
        let orders = self.orders.iter().zip(&self.verdicts);
        orders
            .filter(|&(_, &verdict)| verdict == wanted)
            .map(|(order, _)| letters(order))
            .collect()
    }

    fn percent(&self, orders: usize) -> String {
        format!("{:.2}%", 100.0 * orders as f64 / self.orders.len() as f64)
    }

    /// The board with the whole solution on it, and no row cleared.
    fn picture(&self, solution: &Solution) -> Board {
        let blocks = solution
            .picture()
            .map(|(cell, kind)| (cell, Tile::Piece(kind)));
        self.board.clone().with(blocks)
    }

    /// A fumen with a page for each solution. `cover` has the indices of those in the covering set.
    fn fumen(&self, solutions: &[Solution], cover: &[usize]) -> String {
        let page = |(index, solution): (usize, &Solution)| {
            let share = self.percent(solution.orders());
            let place = if cover.contains(&index) {
                "in"
            } else {
                "not in"
            };
            fumen::Page {
                comment: format!(
                    "Solution {}: {share} of orders, {place} the cover",
                    index + 1
                ),
                ..fumen::Page::new(self.picture(solution), None)
            }
        };
        fumen::encode(solutions.iter().enumerate().map(page))
    }

    fn to_json(&self) -> AnswerJson {
        let way = |solution: &Solution| {
            let pieces = self.question.placements(solution, self.orders);
            WayJson {
                fumen: Sequence::new(self.board.clone(), &pieces).fumen(),
                orders: solution.orders(),
            }
        };
        let solutions = self.solutions.as_deref();
        let cover = solutions.map(|all| small_cover(all, self.orders.len()));
        let pages = |(all, cover): (&[_], _)| (!all.is_empty()).then(|| self.fumen(all, cover));
        AnswerJson {
            fumen: solutions.zip(cover.as_deref()).map(pages),
            cover,
            failed: self.lists_failed.then(|| self.list(Verdict::Failed)),
            interrupted: self.is_interrupted,
            orders: self.orders.len(),
            solutions: solutions.map(<[_]>::len),
            solved: self.count(Verdict::Solved),
            too_hard: self.list(Verdict::TooHard),
            undecided: Some(self.undecided()).filter(|&count| count > 0),
            ways: solutions.map(|all| all.par_iter().map(way).collect()),
        }
    }

    fn print(&self) -> CliResult {
        let solved = self.count(Verdict::Solved);
        output::line(self.summary())?;
        if self.lists_failed && solved > 0 {
            print_orders(
                "These orders have no perfect clear:",
                &self.list(Verdict::Failed),
            )?;
        }
        print_orders(
            "These orders were too hard to decide:",
            &self.list(Verdict::TooHard),
        )?;
        match &self.solutions {
            Some(solutions) if !solutions.is_empty() => self.print_solutions(solutions),
            _ => Ok(()),
        }
    }

    fn summary(&self) -> String {
        let (solved, undecided) = (self.count(Verdict::Solved), self.undecided());
        let total = self.orders.len();
        let least = self.percent(solved);
        if undecided == 0 {
            return format!("{solved} of {total} orders have a perfect clear: {least}");
        }
        format!(
            "At least {solved} of {total} orders have a perfect clear: {least} to {}\n\
             Failed: {}. Undecided: {undecided}.",
            self.percent(solved + undecided),
            self.count(Verdict::Failed)
        )
    }

    fn print_solutions(&self, solutions: &[Solution]) -> CliResult {
        let count = counted(solutions.len() as u64, "solution");
        output::line(format_args!(
            "\nFound {count}. Each one shows the share of orders that it solves:"
        ))?;
        let shown: Vec<_> = (1..).zip(solutions).take(SOLUTIONS_IN_TEXT).collect();
        for row in shown.chunks(PICTURES_IN_A_ROW) {
            self.print_side_by_side(row)?;
        }
        let cover = small_cover(solutions, self.orders.len());
        let numbers: Vec<_> = cover.iter().map(|index| (index + 1).to_string()).collect();
        output::line(format_args!(
            "\nYou need only {} of them to cover every order that can be solved: {}",
            cover.len(),
            numbers.join(", ")
        ))?;
        output::line(
            "\nThis fumen has a page for each solution. Open it with `tetroid analyse FUMEN`.",
        )?;
        output::line(self.fumen(solutions, &cover))
    }

    fn print_side_by_side(&self, numbered: &[(usize, &Solution)]) -> CliResult {
        let mut columns = Vec::new();
        for &(number, solution) in numbered {
            let mut column = vec![format!("{number}. {}", self.percent(solution.orders()))];
            // The board is drawn without its own colours, so that the solution stands out.
            let plain = self.board.blocks().map(|(cell, _)| (cell, Tile::Garbage));
            let picture = self.picture(solution).with(plain);
            column.extend(rows(&picture).iter().map(|row| row.replace('G', "#")));
            columns.push(column);
        }
        output::line("")?;
        for line in 0..columns.iter().map(Vec::len).max().unwrap_or(0) {
            let cell = |column: &Vec<String>| {
                format!("  {:<11}", column.get(line).map_or("", String::as_str))
            };
            output::line(columns.iter().map(cell).collect::<String>().trim_end())?;
        }
        Ok(())
    }
}

/// Prints a heading and a list of orders, or nothing if the list is empty.
fn print_orders(heading: &str, orders: &[String]) -> CliResult {
    if orders.is_empty() {
        return Ok(());
    }
    output::line(format_args!("\n{heading}"))?;
    let (shown, others) = orders.split_at(orders.len().min(FAILED_IN_TEXT));
    for row in shown.chunks(ORDERS_IN_A_ROW) {
        output::line(format_args!("  {}", row.join("  ")))?;
    }
    if !others.is_empty() {
        output::line(format_args!(
            "  and {} more (add --json to see them all)",
            others.len()
        ))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cancel::CancelToken;
    use crate::engine::{Field, Hold};
    use crate::formats::pattern::Pattern;
    use crate::game::Rules;

    #[test]
    fn an_order_past_the_limit_is_undecided_and_the_others_are_finished() {
        // Eight boards are enough for a row of Os, and for no clear of four lines.
        let orders = "IIIIIIIIII;OOOOO;SSSSS"
            .parse::<Pattern>()
            .unwrap()
            .orders();
        let rules = Rules::MODERN.as_published();
        let question = PerfectClearQuery::new(rules, Field::default(), Hold::EMPTY, 1..5, 10);
        let answer = Answer {
            question: &question,
            board: &Board::default(),
            orders: &orders,
            verdicts: Survey::new(&question, &orders, 8, &CancelToken::new()).verdicts,
            lists_failed: true,
            solutions: None,
            is_interrupted: false,
        };
        assert_eq!(
            serde_json::to_string(&answer.to_json()).unwrap(),
            r#"{"failed":["SSSSS"],"orders":3,"solved":1,"too_hard":["IIIIIIIIII"],"undecided":1}"#
        );
        assert_eq!(
            answer.summary(),
            "At least 1 of 3 orders have a perfect clear: 33.33% to 66.67%\nFailed: 1. Undecided: 1."
        );
    }
}

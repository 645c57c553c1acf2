//! A report's figures as a table, with a line for each figure and a column for each side.

use crate::records::report::MatchReport;
use crate::records::statistic::Statistic;
use crate::view::span::{Span, TextStyle};
use crate::view::text::{truncate, width_of};

const NAME_WIDTH: i32 = 18;
const SIDE_WIDTH: i32 = 11;
/// The width of one side in a narrow window, which is enough for any figure.
const MIN_SIDE_WIDTH: i32 = 6;

/// The columns of a table without the rank's.
pub const WIDTH: i32 = NAME_WIDTH + 2 * SIDE_WIDTH;

/// A line of headings, and then one for each statistic. The rank's medians are there if they fit.
pub fn table(report: &MatchReport, statistics: &[Statistic], width: i32) -> Vec<Span> {
    let sides = if width < WIDTH + SIDE_WIDTH { 2 } else { 3 };
    let side_width = ((width - NAME_WIDTH) / 2).clamp(MIN_SIDE_WIDTH, SIDE_WIDTH);
    let name_width = (width - 2 * side_width).clamp(1, NAME_WIDTH);
    let line = |name: &str, cells: [String; 3], style| {
        let mut line = format!("{:1$}", truncate(name, name_width), name_width as usize);
        for cell in &cells[..sides] {
            let cell = truncate(cell, side_width - 1);
            line += &" ".repeat((side_width - width_of(&cell)) as usize);
            line += &cell;
        }
        Span::new(line.trim_end(), style)
    };
    let headings = [
        report.player.clone(),
        report.opponent.clone(),
        format!("rank {}", report.rank),
    ];
    let mut lines = vec![line("", headings, TextStyle::Dim)];
    for statistic in statistics {
        let median = statistic.median(report.rank);
        let cells = [
            statistic.text(Some(&report.own)),
            statistic.text(report.theirs.as_ref()),
            median
                .map(|median| statistic.unit.label(median))
                .unwrap_or_default(),
        ];
        lines.push(line(statistic.name, cells, TextStyle::Plain));
    }
    lines
}

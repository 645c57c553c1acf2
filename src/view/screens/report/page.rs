//! What the report says, as paragraphs that each have a label.

use crate::app::screens::report::{CursorStop, PlayerReport, ReportScreen};
use crate::coach::summary::ReviewedGame;
use crate::formats::text::{capitalised, counted};
use crate::formats::time::minutes;
use crate::game::Status;
use crate::records::ReportGame;
use crate::records::statistic::{HEADLINE, LEAGUE, Statistic};
use crate::view::painter::Painter;
use crate::view::screens::shared::figures;
use crate::view::span::{Span, TextStyle};

/// The columns of a paragraph's label.
const LABEL_WIDTH: usize = 9;

/// Some text, which is wrapped beside its label.
pub struct Paragraph {
    pub label: Span,
    pub text: Span,
    /// Where the cursor is when this is selected, if it can be.
    pub stop: Option<CursorStop>,
}

impl Paragraph {
    fn labelled(label: &str, text: String, stop: Option<CursorStop>) -> Self {
        Self {
            label: Span::new(format!("{label:<LABEL_WIDTH$}"), TextStyle::Dim),
            text: Span::new(text, TextStyle::Plain),
            stop,
        }
    }

    fn plain(text: impl Into<String>, style: TextStyle) -> Self {
        Self {
            label: Span::new("", style),
            text: Span::new(text, style),
            stop: None,
        }
    }

    /// A line of a table, which is cut and not wrapped.
    fn row(label: Span, stop: Option<CursorStop>) -> Self {
        Self {
            label,
            stop,
            ..Self::gap()
        }
    }

    fn gap() -> Self {
        Self::plain("", TextStyle::Plain)
    }
}

pub fn heading(report: &PlayerReport) -> String {
    match &report.match_report {
        Some(match_report) => match_report.score(),
        None => format!(
            "SUMMARY  {}",
            report.chosen.name.as_deref().unwrap_or("you")
        ),
    }
}

pub fn paragraphs(
    screen: &ReportScreen,
    report: &PlayerReport,
    painter: &Painter,
) -> Vec<Paragraph> {
    let mut page = Vec::new();
    let omissions = &report.chosen.omissions;
    if screen.is_guess {
        let key = painter.key_label(ReportScreen::PLAYER_KEY);
        let text = format!("The coach does not know which player you are. Press {key} to switch.");
        page.push(Paragraph::plain(text, TextStyle::Warning));
    }
    if !omissions.is_empty() {
        page.push(Paragraph::plain(
            "Some games are left out. They are listed at the end.",
            TextStyle::Warning,
        ));
    }
    if let Some(caveat) = report.chosen.caveat {
        page.push(Paragraph::plain(caveat, TextStyle::Warning));
    }
    let match_report = report.match_report.as_ref();
    let shows_stats = screen.shows_all_figures || match_report.is_some_and(|one| !one.is_casual);
    if let Some(match_report) = match_report.filter(|_| shows_stats) {
        let statistics: &[_] = if screen.shows_all_figures {
            &LEAGUE
        } else {
            &HEADLINE
        };
        let table = figures::table(
            match_report,
            statistics,
            painter.window().width - super::MARGINS,
        );
        page.extend(table.into_iter().map(|line| Paragraph::row(line, None)));
    }
    page.push(Paragraph::gap());
    let paragraphs = report.paragraphs.iter();
    page.extend(paragraphs.map(|(label, text)| Paragraph::labelled(label, text.clone(), None)));
    page.push(Paragraph::labelled("Coach", coach(report), None));
    page.extend(habit_rows(report));
    page.extend(game_rows(report, shows_stats));
    for (index, omission) in omissions.iter().enumerate() {
        let stop = Some(CursorStop::Omission(index));
        page.push(Paragraph::labelled("Left out", omission.clone(), stop));
    }
    page
}

fn coach(report: &PlayerReport) -> String {
    let reviewed: usize = report
        .jobs
        .iter()
        .map(|job| job.review.reviewed_pieces())
        .sum();
    match report.summary.accuracy.unwrap_or(100.0) {
        accuracy if report.is_done() => format!("Your moves were {accuracy:.0}% accurate."),
        _ => format!(
            "Reviewing piece {reviewed} of {}…",
            report.summary.figures.totals.pieces
        ),
    }
}

/// A row for each habit, numbered with the digit that starts its drill.
fn habit_rows(report: &PlayerReport) -> Vec<Paragraph> {
    let mut rows = Vec::new();
    for (index, count) in report.habits().iter().enumerate() {
        if index == 0 {
            let stronger = count.stronger.map_or("", |_| "  stronger players");
            let heading = format!(
                "{:31}times  per 100 pieces{stronger}",
                "YOUR COSTLIEST HABITS"
            );
            rows.extend([
                Paragraph::gap(),
                Paragraph::row(Span::new(heading, TextStyle::Dim), None),
            ]);
        }
        let (name, times, rate) = (capitalised(count.habit), count.cases.len(), count.rate);
        let trend = count.trend.map_or("", |trend| trend.direction());
        let stronger = count
            .stronger
            .map_or(String::new(), |rate| format!("{rate:18.1}"));
        let text = format!(
            "{} {name:<30}{times:>4}{rate:8.1} {trend:<7}{stronger}",
            index + 1
        );
        rows.push(Paragraph::row(
            Span::new(text, TextStyle::Plain),
            Some(CursorStop::Habit(index)),
        ));
    }
    rows
}

/// A row for each game. With `shows_stats`, rounds are a table of both sides' statistics.
fn game_rows(report: &PlayerReport, shows_stats: bool) -> Vec<Paragraph> {
    let mut rows = vec![Paragraph::gap()];
    if let Some(match_report) = report.match_report.as_ref().filter(|_| shows_stats) {
        let names = columns(|statistic| statistic.short_name.into());
        let opponent = format!("{:39}│  {}", "", match_report.opponent);
        let headings = [opponent, format!("{:14}{names} │{names}  accuracy", "")];
        rows.extend(headings.map(|text| Paragraph::row(Span::new(text, TextStyle::Dim), None)));
    }
    let mut last_match = None;
    for (index, (chosen, job)) in report.chosen.games.iter().zip(&report.jobs).enumerate() {
        let ReportGame {
            record,
            game,
            facts,
        } = chosen;
        let result = facts.status.is_over().then(|| record.status_name());
        let style = if facts.status == Status::Won {
            TextStyle::Good
        } else {
            TextStyle::Plain
        };
        let (review, stop) = (&job.review, Some(CursorStop::Game(index)));
        let accuracy = match job.is_done() {
            true => format!("{:.0}%", review.accuracy()),
            false => "…".to_owned(),
        };
        let Some(round) = game.round.filter(|_| record.is_round() && shows_stats) else {
            let totals = facts.figures.totals;
            let (lines, time) = (counted(totals.lines, "line"), minutes(totals.time));
            let mut text = format!("{lines} in {time}, {accuracy} accurate.");
            let death = ReviewedGame { facts, review }.death();
            text.extend(death.map(|death| format!(" {death}")));
            let name = report.chosen.name_of(index);
            let result = result.map_or(String::new(), |result| format!(" {result}"));
            rows.push(Paragraph {
                label: Span::new(format!("{name}:{result}  "), style),
                text: Span::new(text, TextStyle::Plain),
                stop,
            });
            continue;
        };
        if report.chosen.matches > 1 && record.match_id() != last_match {
            rows.push(Paragraph::plain(
                game.name_of_match().unwrap_or_default(),
                TextStyle::Bold,
            ));
        }
        last_match = record.match_id();
        let own = columns(|statistic| statistic.text(Some(&facts.figures)));
        let theirs = columns(|statistic| {
            statistic.text(game.opponent.as_ref().map(|board| board.figures()))
        });
        let result = result.unwrap_or("-");
        let text = format!("round {round:<3}{result:<5}{own} │{theirs}{accuracy:>10}");
        rows.push(Paragraph::row(Span::new(text, style), stop));
    }
    rows
}

/// A cell for each of the headline statistics.
fn columns(cell: impl Fn(&Statistic) -> String) -> String {
    HEADLINE
        .map(|statistic| format!("{:>6}", cell(&statistic)))
        .concat()
}

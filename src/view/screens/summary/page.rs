//! What the summary says, as paragraphs that each have a label.

use crate::app::screens::summary::{Sheet, Stop, SummaryScreen};
use crate::coach::summary::{CostlyHabit, GamesSummary};
use crate::formats::text::counted;
use crate::game::Status;
use crate::records::title_of;
use crate::timing::Figures;
use crate::view::painter::Painter;
use crate::view::span::{Span, TextStyle};

/// The columns of the labels of the figures and of the habits' rows.
const LABEL_WIDTH: usize = 10;
/// The most openers that are named.
const MAX_OPENERS: usize = 3;

/// Some text, which is wrapped beside its label.
pub struct Paragraph {
    pub label: Span,
    pub text: Span,
    /// Where the cursor is when this is selected, if it can be.
    pub stop: Option<Stop>,
}

impl Paragraph {
    fn labelled(label: &str, text: String, stop: Option<Stop>) -> Self {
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

    fn gap() -> Self {
        Self::plain("", TextStyle::Plain)
    }
}

/// Whose games they are, and against whom if that is one opponent.
pub fn subject(sheet: &Sheet) -> String {
    let name = sheet.chosen.name.as_deref().unwrap_or("you");
    match only_opponent(sheet) {
        Some(opponent) => format!("{name} against {opponent}"),
        None => format!("{name}, {}", counted(sheet.jobs.len() as u64, "game")),
    }
}

fn only_opponent(sheet: &Sheet) -> Option<&str> {
    let mut opponents = sheet.chosen.games.iter().map(|game| game.record.opponent());
    let first = opponents.next()?;
    first.filter(|_| opponents.all(|other| other == first))
}

/// Whether the games are the rounds of one imported match, which have numbers of their own.
fn has_round_numbers(sheet: &Sheet) -> bool {
    let rounds = || sheet.chosen.games.iter().map(|game| game.record.round());
    only_opponent(sheet).is_some()
        && rounds().all(|round| round.is_some())
        && rounds().is_sorted_by(|earlier, later| earlier < later)
}

/// Such as "round 3" or "game 12".
fn name_of_game(sheet: &Sheet, index: usize) -> String {
    match sheet.chosen.games[index].record.round() {
        Some(round) if has_round_numbers(sheet) => format!("round {round}"),
        _ => format!("game {}", index + 1),
    }
}

pub fn paragraphs(screen: &SummaryScreen, sheet: &Sheet, painter: &Painter) -> Vec<Paragraph> {
    let mut page = Vec::new();
    let omissions = &sheet.chosen.omissions;
    if screen.is_guess {
        let key = painter.key_label(SummaryScreen::PLAYER_KEY);
        let text = format!("No name here is known to be yours. {key} changes player.");
        page.push(Paragraph::plain(text, TextStyle::Warning));
    }
    if !omissions.is_empty() {
        let text = "Not everything is in this summary: see the end.";
        page.push(Paragraph::plain(text, TextStyle::Warning));
    }
    page.extend(figures(&sheet.summary, sheet.jobs.len()));
    for (index, habit) in sheet.summary.habits.iter().enumerate() {
        page.push(Paragraph::gap());
        page.extend(habit_paragraphs(sheet, index, habit));
    }
    if sheet.is_done() && sheet.summary.habits.is_empty() {
        let text = "No habit cost anything";
        page.extend([Paragraph::gap(), Paragraph::plain(text, TextStyle::Good)]);
    }
    page.push(Paragraph::gap());
    let columns = format!("{:>19}  attack", "accuracy");
    page.push(Paragraph::plain(columns, TextStyle::Dim));
    page.extend((0..sheet.jobs.len()).map(|index| game_paragraph(sheet, index)));
    for (index, omission) in omissions.iter().enumerate() {
        let stop = Some(Stop::Omission(index));
        page.push(Paragraph::labelled("Left out", omission.clone(), stop));
    }
    page
}

fn figures(summary: &GamesSummary, games: usize) -> Vec<Paragraph> {
    let figures = &summary.figures;
    let mut result = format!("won {} of {games}", summary.won);
    if let Some(accuracy) = summary.accuracy {
        result += &format!(", with {accuracy:.0}% accuracy");
    }
    let attack = format!(
        "{:.2} a piece, at {:.2} pieces a second",
        figures.attack_per_piece(),
        figures.totals.pieces_per_second()
    );
    let rows = [
        ("Result", Some(result)),
        ("Attack", Some(attack)),
        ("Digging", digging(figures)),
        ("Openers", openers(summary)),
        ("Killed by", killer(summary)),
    ];
    let paragraph = |(label, text): (_, Option<_>)| Some(Paragraph::labelled(label, text?, None));
    rows.into_iter().filter_map(paragraph).collect()
}

fn digging(figures: &Figures) -> Option<String> {
    let taken = counted(figures.garbage_taken, "row");
    match figures.pieces_per_row_dug() {
        Some(pieces) => Some(format!(
            "took {taken} and dug {}, at {pieces:.1} pieces a row",
            figures.garbage_dug
        )),
        None => (figures.garbage_taken > 0).then(|| format!("took {taken} and dug none")),
    }
}

fn openers(summary: &GamesSummary) -> Option<String> {
    let mut names = Vec::new();
    for (name, games) in summary.openers.iter().take(MAX_OPENERS) {
        names.push(format!("{name} ×{games}"));
    }
    if summary.openers.len() > MAX_OPENERS {
        names.push(format!("{} more", summary.openers.len() - MAX_OPENERS));
    }
    (!names.is_empty()).then(|| names.join(", "))
}

fn killer(summary: &GamesSummary) -> Option<String> {
    let (cause, count) = summary.deaths.first()?;
    Some(format!("{cause}, in {count} of {} lost", summary.lost))
}

fn habit_paragraphs(sheet: &Sheet, index: usize, habit: &CostlyHabit) -> [Paragraph; 3] {
    let title = format!(
        "Habit {}: {} ({}, {:.1} points of accuracy)",
        index + 1,
        habit.habit.name(),
        counted(habit.moves.len() as u64, "move"),
        habit.accuracy_lost
    );
    let at = habit.example();
    let mut example = format!("{}, piece {}", name_of_game(sheet, at.game), at.piece + 1);
    if let Some(reviewed) = sheet.game(at.game).review.get(at.piece) {
        example += &format!(": {}", reviewed.judgement.reason);
    }
    let drill = format!("open it here, or run: {}", habit.drill_command());
    [
        Paragraph::plain(title, TextStyle::Bold),
        Paragraph::labelled("Example", example, Some(Stop::Example(index))),
        Paragraph::labelled("Drill", drill, Some(Stop::Drill(index))),
    ]
}

fn game_paragraph(sheet: &Sheet, index: usize) -> Paragraph {
    let game = sheet.game(index);
    let record = &sheet.chosen.games[index].record;
    let (result, style) = match game.facts.status {
        Status::Won => (record.status_name(), TextStyle::Good),
        Status::Lost => (record.status_name(), TextStyle::Plain),
        Status::Playing | Status::Paused => ("-", TextStyle::Plain),
    };
    let accuracy = if sheet.jobs[index].is_done() {
        format!("{:.0}%", game.review.accuracy())
    } else {
        "…".to_owned()
    };
    let attack = game.facts.figures.attack_per_piece();
    let name = name_of_game(sheet, index);
    let label = format!("{name:<9}{result:<6}{accuracy:>4}  {attack:.2}  ");

    let mut details = Vec::new();
    if only_opponent(sheet).is_none() {
        details.push(match record.opponent() {
            Some(opponent) => format!("against {opponent}"),
            None => title_of(&record.header),
        });
    }
    details.extend(game.facts.opening.map(|opening| opening.name.to_owned()));
    details.extend(game.death().map(|death| death.to_string()));
    Paragraph {
        label: Span::new(label, style),
        text: Span::new(details.join("; "), TextStyle::Plain),
        stop: Some(Stop::Game(index)),
    }
}

//! What the report says, as paragraphs that each have a label.

use crate::app::screens::report::{ReportScreen, Sheet, Stop};
use crate::coach::diagnosis::Diagnosis;
use crate::coach::summary::GamesSummary;
use crate::formats::text::counted;
use crate::game::Status;
use crate::names::Named;
use crate::records::ChosenGame;
use crate::records::report::{HEADLINE, MEASURES, Measure};
use crate::timing::Figures;
use crate::view::painter::Painter;
use crate::view::screens::shared::figures;
use crate::view::span::{Span, TextStyle};

/// The columns of a paragraph's label.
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

    /// A line of a table, which is cut and not wrapped.
    fn row(label: Span, stop: Option<Stop>) -> Self {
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

pub fn heading(sheet: &Sheet) -> String {
    match &sheet.report {
        Some(report) => report.score(),
        None => format!("SUMMARY  {}", sheet.chosen.name.as_deref().unwrap_or("you")),
    }
}

pub fn paragraphs(screen: &ReportScreen, sheet: &Sheet, painter: &Painter) -> Vec<Paragraph> {
    let mut page = Vec::new();
    let omissions = &sheet.chosen.omissions;
    if screen.is_guess {
        let key = painter.key_label(ReportScreen::PLAYER_KEY);
        let text = format!("No name here is known to be yours. {key} changes player.");
        page.push(Paragraph::plain(text, TextStyle::Warning));
    }
    if !omissions.is_empty() {
        page.push(Paragraph::plain(
            "Some games are left out. They are listed at the end.",
            TextStyle::Warning,
        ));
    }
    page.extend(
        sheet
            .chosen
            .caveat
            .map(|text| Paragraph::plain(text, TextStyle::Warning)),
    );
    if let Some(report) = &sheet.report {
        let measures = if screen.shows_all_figures {
            MEASURES.iter().collect()
        } else {
            report.leading_measures()
        };
        let table = figures::table(report, measures, painter.window().width - super::MARGINS);
        page.extend(table.into_iter().map(|line| Paragraph::row(line, None)));
        page.push(Paragraph::gap());
    }
    page.extend(findings(sheet));
    page.extend(game_rows(sheet));
    page.extend(examples(sheet));
    page.extend(skill_rows(sheet));
    for (index, omission) in omissions.iter().enumerate() {
        let stop = Some(Stop::Omission(index));
        page.push(Paragraph::labelled("Left out", omission.clone(), stop));
    }
    page
}

fn findings(sheet: &Sheet) -> Vec<Paragraph> {
    let summary = &sheet.summary;
    let figures = &summary.figures;
    let mut rows = match &sheet.report {
        Some(report) => vec![
            ("Decided", report.what_decided_it()),
            ("Yardstick", Some(report.yardstick())),
        ],
        None => {
            let totals = figures.totals;
            let lines = counted(totals.lines, "line");
            let pace = format!(
                "{lines}, at {:.2} pieces a second",
                totals.pieces_per_second()
            );
            let attack = format!("{:.2} a piece", figures.attack_per_piece());
            vec![
                ("Cleared", Some(pace)),
                ("Attack", Some(attack)),
                ("Digging", digging(figures)),
            ]
        }
    };
    rows.extend([
        ("Openers", openers(summary)),
        ("Killed by", killer(summary)),
        ("Coach", Some(coach(sheet))),
        (
            "Focus",
            Some(
                sheet
                    .diagnosis
                    .as_ref()
                    .map_or("…".into(), Diagnosis::to_string),
            ),
        ),
    ]);
    let paragraph = |(label, text): (_, Option<_>)| Some(Paragraph::labelled(label, text?, None));
    rows.into_iter().filter_map(paragraph).collect()
}

fn coach(sheet: &Sheet) -> String {
    let summary = &sheet.summary;
    if !sheet.is_done() {
        return format!(
            "Reviewing {} of {} pieces",
            sheet.reviewed(),
            summary.figures.totals.pieces
        );
    }
    format!("{:.0}% accuracy", summary.accuracy.unwrap_or(100.0))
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

fn examples(sheet: &Sheet) -> Vec<Paragraph> {
    let mut rows = Vec::from_iter((!sheet.examples.is_empty()).then(Paragraph::gap));
    for (index, example) in sheet.examples.iter().enumerate() {
        let text = sheet.chosen.describe(example);
        rows.push(Paragraph::labelled(
            "Example",
            text,
            Some(Stop::Example(index)),
        ));
    }
    rows
}

/// Each has the digit that starts its drill.
fn skill_rows(sheet: &Sheet) -> Vec<Paragraph> {
    let name = sheet.chosen.name.as_deref().unwrap_or("you");
    let heading = Span::new(format!("{name:>26}{:>10}", "stronger"), TextStyle::Dim);
    let mut rows = Vec::new();
    for (index, standing) in sheet.skills().iter().enumerate() {
        if index == 0 {
            rows.extend([Paragraph::gap(), Paragraph::row(heading.clone(), None)]);
        }
        let skill = standing.skill;
        let own = standing
            .value
            .map_or("-".into(), |value| skill.written(value));
        let theirs = skill.written(standing.reference);
        let text = format!(
            "{} {:<18}{own:>6}{theirs:>10}  {}",
            index + 1,
            skill.name(),
            skill.unit()
        );
        rows.push(Paragraph::row(
            Span::new(text, TextStyle::Plain),
            Some(Stop::Skill(index)),
        ));
    }
    rows
}

/// A row for each game. Rounds are a table, with a heading for each match if there are several.
fn game_rows(sheet: &Sheet) -> Vec<Paragraph> {
    let mut rows = vec![Paragraph::gap()];
    if let Some(report) = &sheet.report {
        let names = columns(|measure| measure.short_name.into());
        let opponent = format!("{:39}│  {}", "", report.opponent);
        let headings = [opponent, format!("{:14}{names} │{names}  accuracy", "")];
        rows = headings
            .map(|text| Paragraph::row(Span::new(text, TextStyle::Dim), None))
            .into();
    }
    let mut last_match = None;
    for (
        index,
        ChosenGame {
            record,
            game,
            facts,
        },
    ) in sheet.chosen.games.iter().enumerate()
    {
        let result = if facts.status.is_over() {
            record.status_name()
        } else {
            "-"
        };
        let style = if facts.status == Status::Won {
            TextStyle::Good
        } else {
            TextStyle::Plain
        };
        let reviewed = sheet.game(index);
        let accuracy = match sheet.jobs[index].is_done() {
            true => format!("{:.0}%", reviewed.review.accuracy()),
            false => "…".to_owned(),
        };
        let stop = Some(Stop::Game(index));
        let Some(round) = game.round.filter(|_| record.is_round()) else {
            let mut details = vec![format!("{accuracy} accuracy")];
            details.extend(facts.opening.map(|opening| opening.name.to_owned()));
            details.extend(reviewed.death().map(|death| death.to_string()));
            let label = Span::new(
                format!("{}: {result}  ", sheet.chosen.name_of(index)),
                style,
            );
            rows.push(Paragraph {
                label,
                text: Span::new(details.join("; "), TextStyle::Plain),
                stop,
            });
            continue;
        };
        if sheet.chosen.matches > 1 && record.match_id() != last_match {
            rows.push(Paragraph::plain(
                game.name_of_match().unwrap_or_default(),
                TextStyle::Bold,
            ));
        }
        last_match = record.match_id();
        let own = columns(|measure| measure.text(Some(&facts.figures)));
        let theirs =
            columns(|measure| measure.text(game.opponent.as_ref().map(|board| board.figures())));
        let text = format!("round {round:<3}{result:<5}{own} │{theirs}{accuracy:>10}");
        rows.push(Paragraph::row(Span::new(text, style), stop));
    }
    rows
}

/// A cell for each of the headline figures.
fn columns(cell: impl Fn(&Measure) -> String) -> String {
    let cells = MEASURES[..HEADLINE]
        .iter()
        .map(|measure| format!("{:>6}", cell(measure)));
    cells.collect::<Vec<_>>().concat()
}

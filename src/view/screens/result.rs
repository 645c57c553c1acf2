//! The end of a solo game: the board as it was left, beside the result. The figures that players
//! compare are on further pages.

use super::shared::finesse::finesse_texts;
use super::shared::stats::versus_best;
use crate::app::animation::CELEBRATION;
use crate::app::game_result::{GameResult, Standing};
use crate::app::glossary::Term;
use crate::app::screens::Play;
use crate::coach::FinesseTotals;
use crate::formats::text::counted;
use crate::formats::time::{minutes, precise, tenths};
use crate::game::{Millis, Status};
use crate::records::Record;
use crate::timing::Figures;
use crate::view::layout::{BoardView, ResultLayout, Row, Section};
use crate::view::painter::Painter;
use crate::view::span::{Span, TextStyle};

/// The lines between two splits.
const LINES_PER_SPLIT: usize = 10;

pub fn draw(play: &Play, result: &GameResult, board: &BoardView, painter: &mut Painter) {
    let standing = play.standing();
    let figures = &board.game.figures;
    let mut sections = vec![totals(play, figures), pace(figures, result.finesse)];
    sections.extend(split_times(play));
    sections.extend(clears(figures));
    let finesse = Term::Finesse;
    sections.push(vec![note(format!("{finesse}: {}", finesse.meaning()))]);
    if let Some(path) = &result.replay_path {
        sections.push(vec![heading("REPLAY"), note(path.display().to_string())]);
    }
    let layout = ResultLayout::fit(painter);
    let mut pages = layout.pages(&[headline(play, &result.record, standing)]);
    pages.extend(layout.pages(&sections));
    layout.draw(board, &pages[result.page_turns % pages.len()], painter);

    if let Some(ended_at) = play.ended_at() {
        let age = painter.context.now - ended_at;
        if standing == Some(Standing::NewBest) && age < CELEBRATION {
            painter.celebrate(layout.well, age);
        }
    }
    painter.footer();
}

fn heading(text: impl Into<String>) -> Row {
    Row::Text(Span::new(text, TextStyle::Accent))
}

fn note(text: impl Into<String>) -> Row {
    Row::Text(Span::new(text, TextStyle::Dim))
}

/// How the game ended, its result, and how that compares with the player's best.
fn headline(play: &Play, record: &Record, standing: Option<Standing>) -> Section {
    let state = play.session.state();
    if let Some(rerun) = &play.rerun {
        let [own, real] = rerun.verdict(state);
        let has_survived = state.status() == Status::Won;
        let style = if has_survived {
            TextStyle::Good
        } else {
            TextStyle::Bad
        };
        return vec![
            heading("TAKEN OVER"),
            Row::Text(Span::new(own, style)),
            Row::Text(Span::new(real, TextStyle::Plain)),
        ];
    }
    let ending = match state.status() {
        Status::Won if state.lines_left() == Some(0) => Span::new("YOU WIN!", TextStyle::Good),
        Status::Won => Span::new("TIME! YOU WIN", TextStyle::Good),
        _ => Span::new("GAME OVER", TextStyle::Bad),
    };
    let mut rows = vec![
        heading(play.title.to_uppercase()),
        Row::Text(ending),
        Row::Text(Span::new(record.result(), TextStyle::Bold)),
    ];
    let best = play.past_games.best.as_ref().map(Record::result);
    match standing {
        Some(Standing::Unranked(reason)) => rows.push(note(format!("not ranked: {reason}"))),
        Some(Standing::First) => rows.push(note("your first: now beat it")),
        Some(Standing::NewBest) => {
            rows.push(Row::Text(Span::new("New best!", TextStyle::Good)));
            rows.extend(best.map(|best| note(format!("was {best}"))));
        }
        Some(Standing::NotBest) => rows.extend(best.map(|best| note(format!("best {best}")))),
        None => {}
    }
    if record.is_daily() {
        rows.push(Row::figure(
            "streak",
            counted(play.daily_streak(record) as u64, "day"),
        ));
    }
    rows
}

/// How fast and how cleanly it was played.
fn pace(figures: &Figures, finesse: FinesseTotals) -> Section {
    let (percent, keys) = finesse_texts(finesse);
    vec![
        Row::figure(
            "pieces/s",
            format!("{:.2}", figures.totals.pieces_per_second()),
        ),
        Row::figure("keys/piece", keys),
        Row::figure("attack/min", format!("{:.1}", figures.attack_per_minute())),
        Row::figure("finesse", percent),
    ]
}

fn totals(play: &Play, Figures { totals, .. }: &Figures) -> Section {
    let state = play.session.state();
    let time = totals.time;
    let mut rows = vec![
        Row::figure(
            "time",
            if play.is_timed() {
                precise(time)
            } else {
                minutes(time)
            },
        ),
        Row::figure("score", totals.score),
        Row::figure("lines", totals.lines),
        Row::figure("pieces", totals.pieces),
    ];
    if state.rules().levels_rise() {
        rows.push(Row::figure("level", state.level()));
    }
    rows
}

/// The time at every tenth line, against that of the best game before this one.
fn split_times(play: &Play) -> Option<Section> {
    if !play.setup.mode.traits().shows_splits {
        return None;
    }
    let best: Vec<Millis> = splits(play.best_line_times()).collect();
    let mut rows = vec![heading("SPLITS")];
    for (index, time) in splits(play.session.history().line_times()).enumerate() {
        let mut value = vec![Span::new(tenths(time), TextStyle::Bold)];
        if let Some(&best) = best.get(index) {
            let difference = versus_best(time as i64 - best as i64);
            value.push(Span::new(
                format!(" {:>6}", difference.text),
                difference.style,
            ));
        }
        let label = ((index + 1) * LINES_PER_SPLIT).to_string();
        rows.push(Row::Figure { label, value });
    }
    (rows.len() > 1).then_some(rows)
}

/// The time at every tenth line, from the time at each line.
fn splits(line_times: &[Millis]) -> impl Iterator<Item = Millis> {
    let tens = line_times.chunks_exact(LINES_PER_SPLIT);
    tens.map(|times| times[LINES_PER_SPLIT - 1])
}

/// How many there were of each kind that there was any of.
fn clears(figures: &Figures) -> Option<Section> {
    let [singles, doubles, triples, quads] = figures.plain_clears;
    let kinds = [
        ("singles", singles),
        ("doubles", doubles),
        ("triples", triples),
        ("quads", quads),
        ("T-spins", figures.t_spins),
        ("other spins", figures.other_spins),
        ("perfect clears", figures.perfect_clears),
        ("best combo", figures.totals.combo),
    ];
    let mut rows = vec![heading("CLEARS")];
    for (label, count) in kinds {
        if count > 0 {
            rows.push(Row::figure(label, count));
        }
    }
    (rows.len() > 1).then_some(rows)
}

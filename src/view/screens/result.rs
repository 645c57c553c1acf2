//! The end of a solo game: the board as it was left, between the player's top ten and the result
//! card. The detailed stats are on further pages.

use super::shared::card::{Card, Figure, MAX_CARD_WIDTH, draw_top_ten, top_ten_frame};
use super::shared::finesse::finesse_texts;
use super::shared::stats::versus_best;
use crate::app::card_animation::CardAnimation;
use crate::app::game_result::GameResult;
use crate::app::screens::Play;
use crate::app::standing::{Placing, Standing};
use crate::coach::FinesseTotals;
use crate::formats::text::{counted, with_commas};
use crate::formats::time::{minutes, precise, tenths};
use crate::game::{Millis, Status};
use crate::records::{RankedBy, Record};
use crate::timing::Figures;
use crate::view::geometry::Rect;
use crate::view::layout::{BoardView, ResultLayout, Row, Section};
use crate::view::painter::Painter;
use crate::view::span::{Span, TextStyle};

/// The lines between two splits.
const LINES_PER_SPLIT: usize = 10;
/// In a lower window, a tip would take the room of the score's big digits.
const MIN_HEIGHT_FOR_TIP: i32 = 16;
/// The card and the top ten are as high as the well, up to this many lines.
const MAX_PADDED_HEIGHT: i32 = 41;

pub fn draw(play: &Play, result: &GameResult, board: &BoardView, painter: &mut Painter) {
    let Some(animation) = play.card_animation() else {
        return;
    };
    painter.footer();
    let standing = play.standing();
    let mut card = card(play, &result.record, standing.as_ref(), animation);
    let has_room_for_tip = painter.window().height >= MIN_HEIGHT_FOR_TIP;
    let suggestion = result
        .suggestion(painter.context)
        .filter(|_| has_room_for_tip);
    card.tip = suggestion.map(|suggestion| {
        let key = painter.key_label(Play::LESSON_KEY);
        format!("{} Press {key} for a short lesson.", suggestion.reason)
    });
    let areas = ResultLayout::around_card(card.min_width(painter), painter);
    let card_area = Rect {
        width: areas.card.width.min(MAX_CARD_WIDTH),
        ..areas.card
    };
    let top_ten = standing
        .as_ref()
        .filter(|standing| standing.targets.is_some());
    if top_ten.is_some() && areas.top_ten.is_some() {
        card.min_height = card_area.height.min(MAX_PADDED_HEIGHT);
    }
    // Where the top ten does not fit beside the card, it is the second page.
    let card_pages = 1 + usize::from(top_ten.is_some() && areas.top_ten.is_none());
    let layout = ResultLayout::fit(painter);
    let stat_pages = layout.pages(&stat_sections(play, result, &board.game.figures));
    let page = result.page_turns % (card_pages + stat_pages.len());
    if let Some(index) = page.checked_sub(card_pages) {
        return layout.draw(board, &stat_pages[index], painter);
    }
    areas.draw_well(board, painter);
    let card_frame = card.frame(card_area, painter);
    match (top_ten, areas.top_ten) {
        (Some(standing), Some(area)) => {
            draw_top_ten(standing, top_ten_frame(area, card_frame), painter)
        }
        (Some(standing), None) if page == 1 => {
            return draw_top_ten(standing, top_ten_frame(card_frame, card_frame), painter);
        }
        _ => {}
    }
    painter.card(card_area, &card);
}

fn card(
    play: &Play,
    record: &Record,
    standing: Option<&Standing>,
    animation: CardAnimation,
) -> Card {
    let state = play.session.state();
    let has_won = state.status() == Status::Won;
    let is_new_best = standing.is_some_and(|standing| standing.placing == Placing::NewBest);
    let headline = match state.lines_left() {
        _ if is_new_best => Span::new("NEW BEST!", TextStyle::Good),
        _ if !has_won => Span::new("GAME OVER", TextStyle::Bad),
        Some(0) => Span::new("YOU WIN!", TextStyle::Good),
        // With no lines to clear, the player's own goal was to last this long.
        None if play.setup.custom.seconds.is_some() => Span::new("YOU WIN!", TextStyle::Good),
        _ => Span::new("TIME IS UP!", TextStyle::Good),
    };
    let totals = record.summary.totals;
    let mut card = Card::new(&play.title, headline, figure(play, record), animation);
    card.stats = vec![
        ("LINES", totals.lines.to_string()),
        if state.rules().levels_rise() {
            ("LEVEL", state.level().to_string())
        } else {
            ("PIECES", totals.pieces.to_string())
        },
        ("TIME", time_text(play, totals.time)),
    ];
    if let Some(standing) = standing {
        card.add_standing(standing);
    }
    if record.is_daily() {
        let days = counted(play.daily_streak(record) as u64, "day");
        let streak = format!("Your streak is {days}.");
        card.lines.push(Span::new(streak, TextStyle::Plain));
    }
    card
}

/// The result that the game's mode is about.
fn figure(play: &Play, record: &Record) -> Figure {
    let totals = record.summary.totals;
    let state = play.session.state();
    // Thousandths would not fit a narrow card, so they are left to the stats.
    let time = format!("{}.{:02}", minutes(totals.time), totals.time % 1000 / 10);
    match RankedBy::for_category(record.category()) {
        Some(RankedBy::Fastest) => match state.lines_left() {
            Some(left @ 1..) => Figure::Text(format!("{left} LEFT")),
            _ => Figure::Text(time),
        },
        Some(RankedBy::Longest) => Figure::Text(time),
        Some(RankedBy::Combo) => Figure::Text(format!("×{}", totals.combo)),
        Some(RankedBy::Score | RankedBy::OverPar) | None => Figure::Count(totals.score),
    }
}

fn time_text(play: &Play, time: Millis) -> String {
    if play.is_timed() {
        precise(time)
    } else {
        minutes(time)
    }
}

fn stat_sections(play: &Play, result: &GameResult, figures: &Figures) -> Vec<Section> {
    let mut sections = vec![totals(play, figures), pace(figures, result.finesse)];
    sections.extend(split_times(play));
    sections.extend(clears(figures));
    let meaning = "Finesse is the share of pieces that you placed with the fewest keys.";
    sections.push(vec![Row::Text(Span::new(meaning, TextStyle::Dim))]);
    sections
}

fn heading(text: impl Into<String>) -> Row {
    Row::Text(Span::new(text, TextStyle::Accent))
}

/// How fast and how cleanly the game was played.
fn pace(figures: &Figures, finesse: FinesseTotals) -> Section {
    let (percent, keys) = finesse_texts(finesse);
    vec![
        heading("SPEED AND ACCURACY"),
        Row::figure(
            "pieces per second",
            format!("{:.2}", figures.totals.pieces_per_second()),
        ),
        Row::figure("keys per piece", keys),
        Row::figure(
            "attack per minute",
            format!("{:.1}", figures.attack_per_minute()),
        ),
        Row::figure("finesse", percent),
    ]
}

fn totals(play: &Play, Figures { totals, .. }: &Figures) -> Section {
    let state = play.session.state();
    let mut rows = vec![
        heading("THIS GAME"),
        Row::figure("time", time_text(play, totals.time)),
        Row::figure("score", with_commas(totals.score)),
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
    let mut rows = vec![heading("TIME AT EVERY 10 LINES")];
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

/// The count of each kind of clear that the game had.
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

//! A game that a bot plays while the player watches.

use super::shared::panels::draw_paused;
use super::shared::stats::{Timing, game_stats};
use crate::app::animation::effect_time;
use crate::app::screens::Watch;
use crate::formats::text::capitalised;
use crate::formats::time::minutes;
use crate::game::{Millis, Status};
use crate::view::layout::{BoardView, ResultLayout, Row, Section, Stat, draw_one_board};
use crate::view::painter::Painter;
use crate::view::span::{Span, TextStyle};

/// The bot's speed comes early among the stats, so that a small window shows it.
const SPEED_STAT_INDEX: usize = 2;

pub fn draw(watch: &Watch, painter: &mut Painter) {
    let time = watch.bot.session.clock().time(painter.context.now);
    // The clock also stops while the bot thinks, and effects stay on show through that.
    let is_running = !watch.bot.session.is_paused() && !watch.is_over();
    let time_after_end = effect_time(
        watch.bot.session.clock(),
        watch.ended_at,
        painter.context.now,
    );
    let board = BoardView {
        title: &watch.bot.kind.title(),
        game: watch.bot.session.game(),
        running_time: is_running.then_some(time).or(time_after_end),
        target: None,
        is_hidden: false,
    };
    if let Some(headline) = headline(watch) {
        return draw_result(headline, &board, painter);
    }
    let well = draw_one_board(&board, &stats(watch, time), painter);
    if watch.bot.session.is_paused() {
        draw_paused(well, painter);
    }
    painter.footer();
}

fn stats(watch: &Watch, time: Millis) -> Vec<Stat> {
    let state = watch.bot.session.state();
    let pieces_per_second = 1000.0 / watch.bot.planner.pace as f64;
    let speed = Stat::new("PIECES/S", format!("{pieces_per_second:.1}"));

    let mut stats = game_stats(state, time, Timing::Untimed);
    stats.insert(SPEED_STAT_INDEX.min(stats.len()), speed);
    stats.push(Stat::new("ATTACK", state.attack()));
    stats
}

/// How the game ended, if it has.
fn headline(watch: &Watch) -> Option<Section> {
    if let Some(cause) = &watch.forfeit {
        return Some(vec![
            Row::Text(Span::new("THE BOT GAVE UP", TextStyle::Bad)),
            Row::Text(Span::new(capitalised(cause), TextStyle::Plain)),
        ]);
    }
    let title = match watch.bot.session.state().status() {
        Status::Won => Span::new("THE BOT WINS", TextStyle::Good),
        Status::Lost => Span::new("GAME OVER", TextStyle::Bad),
        Status::Playing | Status::Paused => return None,
    };
    Some(vec![
        Row::Text(title),
        Row::Text(Span::new(watch.bot.kind.title(), TextStyle::Dim)),
    ])
}

/// Draws the board as it was left, with the result beside it.
fn draw_result(headline: Section, board: &BoardView, painter: &mut Painter) {
    let figures = &board.game.figures;
    let totals = figures.totals;
    let rows = vec![
        Row::figure("score", totals.score),
        Row::figure("lines", totals.lines),
        Row::figure("time", minutes(totals.time)),
        Row::figure("pieces", totals.pieces),
        Row::figure("pieces/s", format!("{:.2}", totals.pieces_per_second())),
        Row::figure("rows sent", figures.attack),
    ];
    let layout = ResultLayout::fit(painter);
    layout.draw(board, &layout.pages(&[headline, rows])[0], painter);
    painter.footer();
}

//! A game for one player, with the coach's hints.

use super::result;
use super::shared::keys::describe_presses;
use super::shared::panels::{draw_countdown, draw_paused, draw_paused_on_floor};
use super::shared::stats::{Timing, game_stats, versus_best};
use crate::app::HintState;
use crate::app::animation::effect_time;
use crate::app::scale::COMPACT_SCALE;
use crate::app::screens::Play;
use crate::coach::{Hint, ShortestRoute};
use crate::engine::Route;
use crate::formats::text::counted;
use crate::game::{GameState, Millis, Piece, Ranking};
use crate::view::geometry::Rect;
use crate::view::layout::{BoardView, Stat, announcements, draw_one_board};
use crate::view::painter::Painter;
use crate::view::span::{Span, TextStyle};
use crate::view::well::Well;

pub fn draw(play: &Play, painter: &mut Painter) {
    let now = painter.context.now;
    let time = play.session.clock().time(now);
    let board = BoardView {
        title: &play.title,
        game: play.session.game(),
        running_time: effect_time(play.session.clock(), play.ended_at(), now),
        target: hint_target(play),
        is_hidden: play.session.is_paused() && play.hides_pause(),
    };
    if let Some(game_result) = &play.result {
        return result::draw(play, game_result, &board, painter);
    }
    let well = draw_one_board(&board, &stats(play, time, painter), painter);

    if play.session.is_paused() && play.is_taken_over() {
        draw_paused_on_floor(well, painter);
    } else if play.session.is_paused() {
        draw_paused(well, painter);
    } else {
        draw_countdown(play.session.clock(), well, painter);
    }
    draw_footer(play, &board, well, painter);
}

/// Where the coach's hint puts the piece, if it has given one.
fn hint_target(play: &Play) -> Option<Piece> {
    match play.coach.hint {
        HintState::Given(hint) if !play.session.is_over() => Some(hint.placement.piece),
        _ => None,
    }
}

fn stats(play: &Play, time: Millis, painter: &Painter) -> Vec<Stat> {
    let state = play.session.state();
    let timing = if play.is_timed() {
        Timing::Timed
    } else {
        Timing::Untimed
    };
    let mut stats = game_stats(state, time, timing);
    if let Some(millis_behind) = play.behind_best() {
        let Span { text, style } = versus_best(millis_behind);
        stats.push(Stat::styled("VS BEST", text, style));
    }
    if let Some(faults) = play.coach.faults
        && painter.context.settings.finesse
    {
        stats.push(Stat::new("FAULTS", faults));
    }
    if !play.is_ranked() && play.setup.mode.traits().ranking != Ranking::None {
        stats.push(Stat::styled("", "unranked", TextStyle::Dim));
    } else if let Some(best) = play.past_games.top_ten.best() {
        let result = best.result();
        let result = result.trim_end_matches(" points");
        stats.push(Stat::styled("BEST", result, TextStyle::Dim));
    }
    stats
}

/// Draws a message if the game is running and has one, or else the key hints.
fn draw_footer(play: &Play, board: &BoardView, well: Rect, painter: &mut Painter) {
    if !play.session.is_paused()
        && let Some(message) = coach_message(play, painter).or_else(|| clear_message(board, well))
    {
        painter.footer_message(&message.text, message.style);
        return;
    }
    painter.footer_with_help();
}

/// A hint, or else the last finesse fault.
fn coach_message(play: &Play, painter: &Painter) -> Option<Span> {
    match &play.coach.hint {
        HintState::Wanted | HintState::Thinking(_) => Some(Span::new("Thinking…", TextStyle::Dim)),
        HintState::Given(hint) => Some(hint_message(hint, play.session.state(), painter)),
        HintState::None => {
            let fault = play.coach.last_fault.as_ref()?;
            let is_wanted = painter.context.settings.finesse;
            is_wanted.then(|| fault_message(fault, painter))
        }
    }
}

fn hint_message(hint: &Hint, state: &GameState, painter: &Painter) -> Span {
    let goal = match hint.perfect_clear_in {
        Some(pieces) => format!("Perfect clear in {}", counted(pieces as u64, "piece")),
        None => "Hint".to_owned(),
    };
    let keys = match Route::to(hint.placement, state) {
        Some(route) => describe_presses(route.presses(), painter),
        None => "the piece can't get there now".to_owned(),
    };
    Span::new(format!("{goal}: {keys}"), TextStyle::Accent)
}

fn fault_message(route: &ShortestRoute, painter: &Painter) -> Span {
    let fault = route.finesse;
    let keys = if fault.fewest == 0 {
        "just drop it".to_owned()
    } else {
        describe_presses(route.presses(), painter)
    };
    let used = counted(fault.presses as u64, "key");
    let text = format!("You used {used}. A quicker way: {keys}");
    Span::new(text, TextStyle::Warning)
}

/// A new level or the last piece's clear, in the compact layout, which has no other room for them.
fn clear_message(board: &BoardView, well: Rect) -> Option<Span> {
    if well.width > Well::width(COMPACT_SCALE) {
        return None;
    }
    announcements(board).into_iter().next()
}

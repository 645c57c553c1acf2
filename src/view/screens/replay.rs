//! The replay of a stored game: one board, or both boards of a round of versus.

use super::shared::stats::{Timing, game_stats};
use crate::app::Size;
use crate::app::screens::Replay;
use crate::formats::time::minutes;
use crate::timing::{Millis, TimedGame};
use crate::view::layout::{BoardView, Stat, draw_one_board, draw_two_boards};
use crate::view::painter::Painter;
use crate::view::span::{Span, TextStyle};

/// In a smaller window the gap between two boards is too narrow for a date.
const MIN_SIZE_FOR_DATE: Size = Size {
    width: 78,
    height: 23,
};

pub fn draw(replay: &Replay, painter: &mut Painter) {
    match replay.opponent.as_ref().zip(replay.game.opponent_name()) {
        Some((session, name)) => draw_round(replay, name, session.game(), painter),
        None => draw_single_game(replay, painter),
    }
    painter.footer();
}

fn draw_round(replay: &Replay, opponent: &str, opponent_game: &TimedGame, painter: &mut Painter) {
    let now = painter.context.now;
    let home = board_view(replay.game.player(), replay.session.game(), replay, now);
    let away = board_view(opponent, opponent_game, replay, now);
    let mut between = vec![
        Span::new(minutes(replay.time(now)), TextStyle::Bold),
        Span::new(speed_label(replay), TextStyle::Dim),
    ];
    if let Some(date) = replay.game.date()
        && painter.context.size.holds(MIN_SIZE_FOR_DATE)
    {
        between.extend([
            Span::new("", TextStyle::Plain),
            Span::new(
                replay
                    .game
                    .round
                    .map(|round| format!("round {round}"))
                    .unwrap_or_default(),
                TextStyle::Plain,
            ),
            Span::new(date, TextStyle::Dim),
        ]);
    }
    draw_two_boards(&home, &away, &between, painter);
}

fn draw_single_game(replay: &Replay, painter: &mut Painter) {
    let now = painter.context.now;
    let game = replay.session.game();
    let progress = format!(
        "{}/{}",
        game.state.pieces(),
        replay.session.history().pieces()
    );
    let mut stats = vec![
        Stat::new("PIECE", progress),
        Stat::new("REPLAY", speed_label(replay)),
    ];
    stats.extend(game_stats(&game.state, replay.time(now), Timing::Untimed));
    if game.state.status().is_over() {
        stats.push(Stat::new("RESULT", game.state.status()));
    }
    let mut title = replay.game.setup.mode.to_string();
    if let Some(imported) = &replay.game.header.imported {
        title.clone_from(&imported.player);
        stats.extend(replay.game.date().map(|date| Stat::new("PLAYED", date)));
    }
    draw_one_board(&board_view(&title, game, replay, now), &stats, painter);
}

fn board_view<'a>(
    title: &'a str,
    game: &'a TimedGame,
    replay: &Replay,
    now: Millis,
) -> BoardView<'a> {
    BoardView {
        title,
        game,
        running_time: replay.effect_time(now),
        target: None,
        is_hidden: false,
    }
}

fn speed_label(replay: &Replay) -> String {
    if replay.is_playing() {
        format!("×{}", replay.speed())
    } else {
        "paused".to_owned()
    }
}

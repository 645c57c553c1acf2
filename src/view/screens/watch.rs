//! A game that a bot plays while the player watches.

use super::shared::panels::draw_paused;
use super::shared::stats::{Timing, game_stats};
use crate::app::input::Action;
use crate::app::screens::Watch;
use crate::game::{Millis, Status};
use crate::view::key_hint::KeyHint;
use crate::view::layout::{BoardView, Stat, draw_one_board};
use crate::view::painter::Painter;
use crate::view::panel::Panel;
use crate::view::span::{Span, TextStyle};

/// The bot's speed comes early among the stats, so that a small window shows it.
const SPEED_STAT_INDEX: usize = 2;

pub fn draw(watch: &Watch, painter: &mut Painter) {
    let time = watch.bot.session.clock().time(painter.context.now);
    let is_running = !watch.bot.session.is_paused() && !watch.is_over();
    let board = BoardView {
        title: &watch.bot.kind.name(),
        game: watch.bot.session.game(),
        running_time: is_running.then_some(time),
        target: None,
        is_hidden: false,
    };
    let well = draw_one_board(&board, &stats(watch, time), painter);

    if let Some(panel) = result_panel(watch, painter) {
        painter.panel(well, &panel);
    } else if watch.bot.session.is_paused() {
        draw_paused(well, painter);
    }
    painter.footer(&[
        KeyHint::new("↑↓", "speed"),
        painter.key_hint(Action::Pause, "pause"),
        painter.key_hint(Action::Restart, "restart"),
        painter.key_hint(Action::Menu, "menu"),
    ]);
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

/// The panel that says how the game ended, if it has.
fn result_panel(watch: &Watch, painter: &Painter) -> Option<Panel> {
    if let Some(cause) = &watch.forfeit {
        return Some(Panel {
            lines: vec![
                Span::new("FORFEIT", TextStyle::Bad),
                Span::new(cause, TextStyle::Plain),
            ],
            hints: vec![painter.escape_hint()],
        });
    }
    let title = match watch.bot.session.state().status() {
        Status::Won => Span::new("THE BOT WINS", TextStyle::Good),
        Status::Lost => Span::new("GAME OVER", TextStyle::Bad),
        Status::Playing | Status::Paused => return None,
    };
    Some(Panel {
        lines: vec![title],
        hints: vec![KeyHint::new("Space", "again"), painter.escape_hint()],
    })
}

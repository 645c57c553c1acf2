//! Draws the app's state on a canvas of character cells, and turns changed cells into bytes.
//!
//! [`draw`] gives a [`Painter`] to the current screen's module in `screens`, which fills the whole
//! [`Canvas`]. [`write_changes`] then compares that canvas with the last one shown.

mod ansi;
mod big_text;
mod blocks;
mod canvas;
mod chart;
mod effects;
mod footer;
mod geometry;
mod layout;
mod list;
mod painter;
mod palette;
mod panel;
mod screens;
mod span;
mod text;
mod text_field;
mod tips;
mod tumble_box;
mod well;

pub use ansi::write_changes;
#[cfg(any(test, feature = "workshop"))]
pub use canvas::Colour;
pub use canvas::{Canvas, Charset};
pub use palette::{Capabilities, Depth};
pub use text::wrap;

use crate::app::glossary::Tip;
use crate::app::screens::Screen;
use crate::app::{App, Size};
use painter::Painter;
use palette::Palette;
use span::TextStyle;

/// A notice that needs more lines than this is cut short.
const MAX_NOTICE_LINES: i32 = 3;

/// The whole screen as it should be now.
pub fn draw(app: &App, capabilities: Capabilities) -> Canvas {
    let palette = Palette::new(&app.context.settings, capabilities);
    let Some(screen) = app.screen() else {
        return Canvas::new(app.context.size, palette.charset);
    };
    let mut painter = Painter::new(screen, &app.context, palette, app.escape());
    if app.is_too_small() {
        draw_too_small(screen.min_size(), &mut painter);
    } else {
        screens::draw(screen, &mut painter);
        draw_notice(screen, &mut painter);
    }
    painter.finish()
}

/// Says how large the window must be, in place of a screen that does not fit.
fn draw_too_small(needed: Size, painter: &mut Painter) {
    let window = painter.context.size;
    let text = format!(
        "Enlarge to {}x{}\nThis window is {}x{}",
        needed.width, needed.height, window.width, window.height
    );
    painter.paragraph((window.height - 2).max(0) / 2, &text, TextStyle::Plain);
}

/// Draws the app's notice, if it has one, over the top lines of the screen. That is where pieces
/// spawn, so during play it takes the footer instead. A tip that found no room is drawn in the same
/// way, except that one which only explains a word never hides the footer's keys.
fn draw_notice(screen: &Screen, painter: &mut Painter) {
    let is_wanted = |tip: &Tip| !screen.is_in_play() || matches!(tip, Tip::Unranked(_));
    let tip = painter.context.tip().filter(|_| !painter.has_drawn_tips);
    let tip = tip.filter(is_wanted).map(Tip::line);
    let Some(notice) = painter.context.notice().or(tip.as_deref()) else {
        return;
    };
    let window = painter.window();
    if screen.is_in_play() {
        let blank = " ".repeat(window.width as usize);
        painter.text(0, painter.body().bottom(), &blank, TextStyle::Plain);
        return painter.footer_message(notice, TextStyle::Warning);
    }
    for (y, line) in (0..MAX_NOTICE_LINES).zip(text::wrap(notice, window.width - 2)) {
        painter.centred(window, y, &format!(" {line} "), TextStyle::Warning);
    }
}

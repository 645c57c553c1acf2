//! From the app's state to character cells, and from changed cells to bytes.

mod ansi;
mod blocks;
mod canvas;
mod chart;
mod layout;
mod list;
mod page;
mod palette;
mod screens;
mod well;

pub use ansi::write_changes;
pub use canvas::Canvas;
#[cfg(feature = "workshop")]
pub use canvas::Colour;
pub use palette::{Capabilities, Depth};

use crate::app::App;
use page::{Page, Tone};
use palette::Palette;

/// The whole screen as it should be now.
pub fn draw(app: &App, capabilities: Capabilities) -> Canvas {
    let context = &app.context;
    let palette = Palette::new(&context.settings, capabilities);
    let mut page = Page::new(context, palette, app.can_go_back());
    match app.screen() {
        Some(screen) if app.is_too_small() => {
            let (need, have) = (screen.least_size(), context.size);
            let text = format!(
                "Needs {}x{}\nThis window is {}x{}",
                need.width, need.height, have.width, have.height
            );
            page.paragraph((have.height - 2).max(0) / 2, &text, Tone::Plain);
        }
        Some(screen) => {
            screens::draw(screen, &mut page);
            page.notice();
        }
        None => {}
    }
    page.canvas
}

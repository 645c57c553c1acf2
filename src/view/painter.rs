//! The [`Painter`] that every screen draws with, and its methods for text and borders.
//!
//! Other modules, such as `blocks`, `footer` and `panel`, add methods of their own.

use super::canvas::{Canvas, Glyph, Style};
use super::geometry::Rect;
use super::palette::{Palette, ThemeColour};
use super::span::{Span, TextStyle, total_width};
use super::text::{truncate, width_of, wrap};
use crate::app::scale::largest_scale;
use crate::app::screens::Screen;
use crate::app::{Context, Escape};

/// Prose is wrapped at this width, however wide the window is.
const MAX_PARAGRAPH_WIDTH: i32 = 78;
const FOOTER_HEIGHT: i32 = 1;

/// The canvas of the frame being drawn, with the colours and settings needed to draw on it.
pub struct Painter<'a> {
    pub canvas: Canvas,
    /// The screen being drawn, whose table of keys gives the hints.
    pub screen: &'a Screen,
    pub context: &'a Context,
    pub palette: Palette,
    pub escape: Escape,
    /// Whether the screen found room for the tips.
    pub has_drawn_tips: bool,
}

impl<'a> Painter<'a> {
    pub fn new(screen: &'a Screen, context: &'a Context, palette: Palette, escape: Escape) -> Self {
        Self {
            canvas: Canvas::new(context.size, palette.charset),
            screen,
            context,
            palette,
            escape,
            has_drawn_tips: false,
        }
    }

    /// The finished frame, on the theme's background.
    pub fn finish(mut self) -> Canvas {
        if let Some(screen) = self.palette.screen_style() {
            for glyph in &mut self.canvas.glyphs {
                glyph.style = glyph.style.or(screen);
            }
        }
        self.canvas
    }

    /// The whole canvas.
    pub fn window(&self) -> Rect {
        Rect {
            x: 0,
            y: 0,
            width: self.canvas.size.width,
            height: self.canvas.size.height,
        }
    }

    /// The canvas above the footer.
    pub fn body(&self) -> Rect {
        let window = self.window();
        window.with_lines(0, window.height - FOOTER_HEIGHT)
    }

    /// An area of at most this size, in the middle of the body.
    pub fn centred_area(&self, max_width: i32, max_height: i32) -> Rect {
        let body = self.body();
        let height = max_height.min(body.height);
        body.centred_columns(max_width.min(body.width))
            .with_lines((body.height - height) / 2, height)
    }

    /// The style with this foreground colour, as near as the terminal can show it.
    pub fn foreground(&self, colour: ThemeColour) -> Style {
        Style::foreground(self.palette.resolve(colour))
    }

    /// The colours and attributes of a text style in this terminal.
    pub fn style(&self, style: TextStyle) -> Style {
        let scheme = self.palette.scheme;
        match style {
            TextStyle::Plain => Style::PLAIN,
            TextStyle::Bold => Style::PLAIN.bold(),
            TextStyle::Dim => self.foreground(scheme.dim),
            TextStyle::Accent => self.foreground(scheme.accent).bold(),
            TextStyle::Good => self.foreground(scheme.good).bold(),
            TextStyle::Warning => self.foreground(scheme.warning).bold(),
            TextStyle::Bad => self.foreground(scheme.bad).bold(),
            TextStyle::Selected => Style::PLAIN.reversed(),
        }
    }

    /// Draws text that starts at column `x`, and returns the column after it.
    pub fn text(&mut self, x: i32, y: i32, text: &str, style: TextStyle) -> i32 {
        self.canvas.text(x, y, text, self.style(style))
    }

    /// Draws spans side by side from column `x`, and returns the column after them.
    pub fn spans(&mut self, mut x: i32, y: i32, spans: &[Span]) -> i32 {
        for span in spans {
            x = self.text(x, y, &span.text, span.style);
        }
        x
    }

    /// Draws text whose last character is just left of column `end`.
    pub fn right_aligned(&mut self, end: i32, y: i32, text: &str, style: TextStyle) {
        self.text(end - width_of(text), y, text, style);
    }

    /// Draws text in the middle of the columns of `within`, truncated to fit them.
    pub fn centred(&mut self, within: Rect, y: i32, text: &str, style: TextStyle) {
        let span = Span::new(truncate(text, within.width), style);
        self.centred_spans(within, y, &[span]);
    }

    /// Draws spans side by side, in the middle of the columns of `within`.
    pub fn centred_spans(&mut self, within: Rect, y: i32, spans: &[Span]) {
        let x = within.x + (within.width - total_width(spans)).max(0) / 2;
        self.spans(x, y, spans);
    }

    /// Draws each span on a line of its own, from the top left of `area` until it is full.
    pub fn lines(&mut self, area: Rect, lines: &[Span]) {
        for (y, line) in (area.y..area.bottom()).zip(lines) {
            self.text(area.x, y, &line.text, line.style);
        }
    }

    /// Draws each span centred on a line of its own, from the top of `area` until it is full.
    pub fn centred_lines(&mut self, area: Rect, lines: &[Span]) {
        for (y, line) in (area.y..area.bottom()).zip(lines) {
            self.centred(area, y, &line.text, line.style);
        }
    }

    /// The largest scale of board that fits, and that the terminal can draw.
    pub fn largest_scale(&self, fits: impl Fn(i32) -> bool) -> i32 {
        largest_scale(|scale| self.palette.can_draw_at(scale) && fits(scale))
    }

    /// The width at which prose is wrapped in this window.
    pub fn paragraph_width(&self) -> i32 {
        self.window().width.min(MAX_PARAGRAPH_WIDTH)
    }

    /// Draws text wrapped and centred in the window, and returns the line below it.
    pub fn paragraph(&mut self, top: i32, text: &str, style: TextStyle) -> i32 {
        let mut y = top;
        for line in wrap(text, self.paragraph_width()) {
            self.centred(self.window(), y, &line, style);
            y += 1;
        }
        y
    }

    /// Draws a border along the edge of `area`, and clears the inside.
    pub fn border(&mut self, area: Rect) {
        let style = self.foreground(self.palette.scheme.border);
        let [top, middle, bottom] = [['╭', '─', '╮'], ['│', ' ', '│'], ['╰', '─', '╯']];
        for y in area.y..area.bottom() {
            let [left, fill, right] = match y {
                _ if y == area.y => top,
                _ if y == area.bottom() - 1 => bottom,
                _ => middle,
            };
            self.canvas.erase_labels(y, area.x..area.right());
            self.canvas.put(area.x, y, Glyph::new(left, style));
            for x in area.x + 1..area.right() - 1 {
                self.canvas.put(x, y, Glyph::new(fill, style));
            }
            self.canvas
                .put(area.right() - 1, y, Glyph::new(right, style));
        }
    }

    /// Draws a border with a title in its top edge.
    pub fn titled_border(&mut self, area: Rect, title: &str, style: TextStyle) {
        self.border(area);
        self.border_title(area, title, style);
    }

    /// Writes a title in capitals, between the top corners of a border that has been drawn.
    pub fn border_title(&mut self, area: Rect, title: &str, style: TextStyle) {
        let title = format!(" {} ", title.to_uppercase());
        self.centred(area.centred_columns(area.width - 2), area.y, &title, style);
    }
}

/// The text that `draw` leaves in an empty window of this size, with the default settings.
#[cfg(test)]
pub fn painted_text(
    size: crate::app::Size,
    charset: super::Charset,
    draw: impl FnOnce(&mut Painter),
) -> String {
    use super::{Capabilities, Depth};
    use crate::app::Now;
    use crate::app::screens::Doctor;
    use crate::app::settings::Settings;

    let wake = std::sync::Arc::new(|| {});
    let context = Context::new(Settings::default(), size, Now::default(), 0, wake);
    let depth = Depth::TrueColour;
    let palette = Palette::new(&context.settings, Capabilities { depth, charset });
    let screen = Screen::from(Doctor::default());
    let mut painter = Painter::new(&screen, &context, palette, Escape::Quit);
    draw(&mut painter);
    painter.canvas.to_text()
}

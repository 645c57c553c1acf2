//! What every screen is drawn with: text, boxes, panels and the line of keys.

use super::canvas::{Canvas, Style, width_of};
use super::palette::{Hue, Palette};
use crate::app::input::Action;
use crate::app::{Context, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Strong,
    Dim,
    Accent,
    Good,
    Warning,
    Bad,
    Selected,
}

/// A key as it is shown, and what it does.
pub type KeyHint = (String, &'static str);

/// A run of text in one tone.
pub type Span = (String, Tone);

#[derive(Clone, Copy, Debug)]
pub struct Area {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

pub struct Page<'a> {
    pub canvas: Canvas,
    pub context: &'a Context,
    pub palette: Palette,
    can_go_back: bool,
}

impl<'a> Page<'a> {
    pub fn new(context: &'a Context, palette: Palette, can_go_back: bool) -> Self {
        Self {
            canvas: Canvas::new(context.size, !palette.has_unicode),
            context,
            palette,
            can_go_back,
        }
    }

    pub fn size(&self) -> Size {
        self.canvas.size
    }

    pub fn area(&self) -> Area {
        Area {
            x: 0,
            y: 0,
            width: self.size().width,
            height: self.size().height,
        }
    }

    /// A centred area of at most this size, over the line of keys.
    pub fn middle(&self, width: i32, height: i32) -> Area {
        let (width, height) = (
            width.min(self.size().width),
            height.min(self.size().height - 1),
        );
        Area {
            x: (self.size().width - width) / 2,
            y: (self.size().height - 1 - height) / 2,
            width,
            height,
        }
    }

    pub fn foreground(&self, hue: Hue) -> Style {
        Style::foreground(self.palette.colour(hue))
    }

    pub fn style(&self, tone: Tone) -> Style {
        let bold = |style| Style {
            bold: true,
            ..style
        };
        match tone {
            Tone::Plain => Style::PLAIN,
            Tone::Strong => bold(Style::PLAIN),
            Tone::Dim => self.foreground(Hue::DIM),
            Tone::Accent => bold(self.foreground(Hue::ACCENT)),
            Tone::Good => bold(self.foreground(Hue::GOOD)),
            Tone::Warning => bold(self.foreground(Hue::WARNING)),
            Tone::Bad => bold(self.foreground(Hue::BAD)),
            Tone::Selected => Style {
                reversed: true,
                ..Style::PLAIN
            },
        }
    }

    /// Returns the column after the text.
    pub fn text(&mut self, x: i32, y: i32, text: &str, tone: Tone) -> i32 {
        self.canvas.text(x, y, text, self.style(tone))
    }

    /// Text whose last character is just left of `end`.
    pub fn right(&mut self, end: i32, y: i32, text: &str, tone: Tone) {
        self.text(end - width_of(text), y, text, tone);
    }

    pub fn centred(&mut self, within: Area, y: i32, text: &str, tone: Tone) {
        self.spans(within, y, &[(cut(text, within.width), tone)]);
    }

    /// Several runs of text, centred as one.
    pub fn spans(&mut self, within: Area, y: i32, spans: &[Span]) {
        let start = within.x + (within.width - spans_width(spans)).max(0) / 2;
        spans
            .iter()
            .fold(start, |x, (text, tone)| self.text(x, y, text, *tone));
    }

    /// Wrapped and centred. Returns the row after it.
    pub fn paragraph(&mut self, y: i32, text: &str, tone: Tone) -> i32 {
        wrap(text, self.size().width.min(78))
            .iter()
            .fold(y, |y, line| {
                self.centred(self.area(), y, line, tone);
                y + 1
            })
    }

    /// An empty box, with a title in its top edge.
    pub fn frame(&mut self, area: Area, title: &str) {
        let (inside, style) = (
            (area.width - 2).max(0) as usize,
            self.foreground(Hue::FRAME),
        );
        for y in area.y..area.y + area.height {
            let [left, fill, right] = match y - area.y {
                0 => ["╭", "─", "╮"],
                row if row == area.height - 1 => ["╰", "─", "╯"],
                _ => ["│", " ", "│"],
            };
            self.canvas.text(
                area.x,
                y,
                &format!("{left}{}{right}", fill.repeat(inside)),
                style,
            );
        }
        if !title.is_empty() {
            self.centred(area, area.y, &format!(" {title} "), Tone::Dim);
        }
    }

    /// A box over the middle of `over`, with some lines and then some keys. Lines give way to keys.
    pub fn panel(&mut self, over: Area, lines: &[Span], keys: &[KeyHint]) {
        let Size {
            width: widest,
            height: tallest,
        } = self.size();
        let wrapped = |(text, tone): &Span| {
            wrap(text, (widest - 4).min(over.width.max(22) + 12))
                .into_iter()
                .map(|line| (line, *tone))
                .collect::<Vec<_>>()
        };
        let mut lines: Vec<Span> = lines.iter().flat_map(wrapped).collect();
        let gap = usize::from(!keys.is_empty() && (lines.len() + keys.len()) as i32 + 4 <= tallest);
        lines.truncate(((tallest - 3) as usize).saturating_sub(keys.len()));

        let key_width = keys.iter().map(|(key, _)| width_of(key)).max().unwrap_or(0);
        let keys_width = key_width
            + 1
            + keys
                .iter()
                .map(|(_, what)| width_of(what))
                .max()
                .unwrap_or(0);
        let width = 4 + lines
            .iter()
            .map(|(line, _)| width_of(line))
            .fold(keys_width, i32::max);
        let width = (width + (width + over.width) % 2).min(widest);
        let height = 2 + (lines.len() + gap + keys.len()) as i32;
        let x = (over.x + (over.width - width) / 2).clamp(0, widest - width);
        let area = Area {
            x,
            y: (over.y + (over.height - height) / 2)
                .min(tallest - 1 - height)
                .max(0),
            width,
            height,
        };

        self.frame(area, "");
        (area.y + 1..)
            .zip(&lines)
            .for_each(|(y, (line, tone))| self.centred(area, y, line, *tone));
        let column = area.x + (width - keys_width) / 2 + key_width;
        for (y, (key, what)) in (area.y + 1 + (lines.len() + gap) as i32..).zip(keys) {
            self.right(column, y, key, Tone::Strong);
            self.text(column + 1, y, what, Tone::Dim);
        }
    }

    pub fn key(&self, action: Action, what: &'static str) -> KeyHint {
        (self.context.settings.bindings.label(action), what)
    }

    pub fn escape(&self) -> KeyHint {
        ("Esc".into(), if self.can_go_back { "back" } else { "quit" })
    }

    /// The bottom line: as many of the keys as fit, in order, and always what Esc does.
    pub fn footer(&mut self, keys: &[KeyHint]) {
        let groups = keys.iter().map(|(key, what)| {
            vec![
                (format!("{key} "), Tone::Strong),
                (format!("{what}  "), Tone::Dim),
            ]
        });
        self.footer_of(groups);
    }

    /// The bottom line with a remark in place of the keys.
    pub fn remark(&mut self, text: &str, tone: Tone) {
        self.footer_of([vec![(cut(text, self.size().width - 10) + "  ", tone)]]);
    }

    fn footer_of(&mut self, groups: impl IntoIterator<Item = Vec<Span>>) {
        let (key, what) = self.escape();
        let escape = [
            (format!("{key} "), Tone::Strong),
            (what.to_owned(), Tone::Dim),
        ];
        let mut spans = Vec::new();
        for group in groups {
            if spans_width(&spans) + spans_width(&group) + spans_width(&escape) > self.size().width
            {
                break;
            }
            spans.extend(group);
        }
        spans.extend(escape);
        self.spans(self.area(), self.size().height - 1, &spans);
    }

    /// The app's notice, if it has one, over the top of the screen.
    pub fn notice(&mut self) {
        let Some(text) = self.context.notice() else {
            return;
        };
        for (y, line) in (0..3).zip(wrap(text, self.size().width - 2)) {
            self.centred(self.area(), y, &format!(" {line} "), Tone::Warning);
        }
    }
}

fn spans_width(spans: &[Span]) -> i32 {
    spans.iter().map(|(text, _)| width_of(text)).sum()
}

/// The text, or as much as fits and an ellipsis.
pub fn cut(text: &str, width: i32) -> String {
    if width_of(text) <= width {
        text.to_owned()
    } else {
        format!("{}…", &text[..fitting(text, width - 1)])
    }
}

/// The length in bytes of the longest start of the text that fits.
fn fitting(text: &str, width: i32) -> usize {
    let mut ends = text
        .char_indices()
        .map(|(at, symbol)| at + symbol.len_utf8());
    ends.by_ref()
        .take_while(|&end| width_of(&text[..end]) <= width)
        .last()
        .unwrap_or(0)
}

/// Breaks at spaces and line breaks, and within a word only if it is longer than a line.
pub fn wrap(text: &str, width: i32) -> Vec<String> {
    let mut lines = Vec::new();
    for mut rest in text.split('\n') {
        while width_of(rest) > width.max(2) {
            let end = fitting(rest, width.max(2));
            let end = if rest[end..].starts_with(' ') {
                end
            } else {
                rest[..end]
                    .rfind(' ')
                    .filter(|&space| space > 0)
                    .unwrap_or(end)
            };
            lines.push(rest[..end].to_owned());
            rest = rest[end..].trim_start();
        }
        lines.push(rest.to_owned());
    }
    lines
}

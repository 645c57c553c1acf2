//! Draws screens as SVG images, still or moving, that look as they would in a terminal.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;
use std::ops::Range;

use crate::timing::Millis;
use crate::view::{Canvas, Colour};

// Sizes in pixels.
const CELL_WIDTH: usize = 10;
const CELL_HEIGHT: usize = 20;
const HALF_WIDTH: usize = CELL_WIDTH / 2;
const HALF_HEIGHT: usize = CELL_HEIGHT / 2;
/// From the top of a cell to the baseline of its text.
const BASELINE: usize = 15;
const MARGIN: usize = 10;

const FONTS: &str = "DejaVu Sans Mono, Menlo, Consolas, monospace";
const DEFAULT_BACKGROUND: &str = "#14161b";
const DEFAULT_FOREGROUND: &str = "#d8dce4";
/// The opacity of `░`, as two hex digits that follow a colour.
const LIGHT_SHADE_ALPHA: &str = "50";

/// A position in the image, in pixels from its top left.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Point {
    x: usize,
    y: usize,
}

/// In pixels, from the top left of a cell or of the image. Neighbours in a line sort together.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rectangle {
    top: usize,
    height: usize,
    left: usize,
    width: usize,
}

impl Rectangle {
    const WHOLE_CELL: Self = Self::new(0, 0, CELL_WIDTH, CELL_HEIGHT);

    const fn new(left: usize, top: usize, width: usize, height: usize) -> Self {
        Self {
            left,
            top,
            width,
            height,
        }
    }

    /// Where this part of a cell is in the image.
    fn within(self, cell: Point) -> Self {
        Self::new(
            cell.x + self.left,
            cell.y + self.top,
            self.width,
            self.height,
        )
    }

    /// The two as one, if `next` continues this one to the right.
    fn joined(self, next: Self) -> Option<Self> {
        let continues =
            (next.top, next.height, next.left) == (self.top, self.height, self.left + self.width);
        continues.then(|| Self::new(self.left, self.top, self.width + next.width, self.height))
    }

    fn path(self) -> String {
        let Self {
            left,
            top,
            width,
            height,
        } = self;
        format!("M{left} {top}h{width}v{height}h-{width}z")
    }
}

/// One thing that is drawn. They sort so that no background covers what lies on it.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Mark {
    Background {
        colour: String,
        area: Rectangle,
    },
    Block {
        colour: String,
        area: Rectangle,
    },
    Letter {
        colour: String,
        is_bold: bool,
        cell: Point,
        symbol: char,
    },
}

/// What the screen shows from some time on.
pub struct Frame {
    pub at: Millis,
    pub canvas: Canvas,
}

/// A picture of one screen.
pub fn still(canvas: &Canvas) -> String {
    document(canvas, &elements(marks(canvas)))
}

/// A picture that plays the frames in a loop, up to the time of the last.
///
/// Most of a screen stays as it is, so each mark is written once, with the times that it is shown.
pub fn moving(frames: &[Frame]) -> String {
    let (Some(first), Some(last)) = (frames.first(), frames.last()) else {
        return String::new();
    };
    let mut shown: BTreeMap<Mark, Vec<Range<Millis>>> = BTreeMap::new();
    for pair in frames.windows(2).filter(|pair| pair[0].at < pair[1].at) {
        let span = pair[0].at - first.at..pair[1].at - first.at;
        for mark in marks(&pair[0].canvas) {
            let spans = shown.entry(mark).or_default();
            match spans.last_mut() {
                Some(earlier) if earlier.end == span.start => earlier.end = span.end,
                _ => spans.push(span.clone()),
            }
        }
    }

    // Marks that come and go together share one group.
    let mut groups: BTreeMap<_, BTreeSet<Mark>> = BTreeMap::new();
    for (mark, spans) in shown {
        let is_over_background = !matches!(mark, Mark::Background { .. });
        for Range { start, end } in spans {
            groups
                .entry((is_over_background, start, end))
                .or_default()
                .insert(mark.clone());
        }
    }
    let length = last.at - first.at;
    let mut body = String::new();
    for ((_, start, end), marks) in groups {
        // A viewer that does not animate shows the first frame.
        let visibility = if start == 0 { "visible" } else { "hidden" };
        let [from, to] = [start, end].map(|time| time as f64 / length as f64);
        body += &format!(
            "<g visibility=\"{visibility}\"><animate attributeName=\"visibility\" \
             values=\"hidden;visible;hidden\" keyTimes=\"0;{from:.4};{to:.4}\" \
             calcMode=\"discrete\" dur=\"{length}ms\" repeatCount=\"indefinite\"/>\n{}</g>\n",
            elements(marks)
        );
    }
    document(&first.canvas, &body)
}

fn marks(canvas: &Canvas) -> BTreeSet<Mark> {
    let columns = canvas.size.width as usize;
    let mut marks = BTreeSet::new();
    for (index, glyph) in canvas.glyphs.iter().enumerate() {
        let cell = Point {
            x: index % columns * CELL_WIDTH,
            y: index / columns * CELL_HEIGHT,
        };
        let whole_cell = Rectangle::WHOLE_CELL.within(cell);
        let mut colour = css_colour(glyph.style.foreground, DEFAULT_FOREGROUND);
        let mut background = css_colour(glyph.style.background, DEFAULT_BACKGROUND);
        if glyph.style.reversed {
            mem::swap(&mut colour, &mut background);
        }
        if background != DEFAULT_BACKGROUND {
            marks.insert(Mark::Background {
                colour: background,
                area: whole_cell,
            });
        }
        if glyph.symbol == '░' {
            marks.insert(Mark::Block {
                colour: colour + LIGHT_SHADE_ALPHA,
                area: whole_cell,
            });
        } else if let Some(parts) = as_rectangles(glyph.symbol) {
            for part in parts {
                marks.insert(Mark::Block {
                    colour: colour.clone(),
                    area: part.within(cell),
                });
            }
        } else {
            marks.insert(Mark::Letter {
                colour,
                is_bold: glyph.style.bold,
                cell,
                symbol: glyph.symbol,
            });
        }
    }
    marks
}

/// One element for each colour of rectangles, and for each style of letters.
fn elements(marks: BTreeSet<Mark>) -> String {
    let mut paths: Vec<(String, Vec<Rectangle>)> = Vec::new();
    let mut texts: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for mark in marks {
        match mark {
            Mark::Background { colour, area } | Mark::Block { colour, area } => {
                match paths.last_mut() {
                    Some((last_colour, areas)) if *last_colour == colour => {
                        let joined = areas.last().and_then(|last| last.joined(area));
                        areas.pop_if(|_| joined.is_some());
                        areas.push(joined.unwrap_or(area));
                    }
                    _ => paths.push((colour, vec![area])),
                }
            }
            Mark::Letter {
                colour,
                is_bold,
                cell,
                symbol,
            } => {
                texts
                    .entry((colour, is_bold))
                    .or_default()
                    .push((cell, symbol));
            }
        }
    }

    let mut elements = String::new();
    for (colour, areas) in paths {
        let path: String = areas.into_iter().map(Rectangle::path).collect();
        elements += &format!("<path fill=\"{colour}\" d=\"{path}\"/>\n");
    }
    for ((colour, is_bold), letters) in texts {
        // Each letter has its own position, so the grid holds in any font.
        let mut xs = Vec::new();
        let mut ys = Vec::new();
        let mut text = String::new();
        for (cell, symbol) in letters {
            xs.push((cell.x + HALF_WIDTH).to_string());
            ys.push((cell.y + BASELINE).to_string());
            text += &format!("&#{};", u32::from(symbol));
        }
        let weight = if is_bold { " font-weight=\"bold\"" } else { "" };
        let position = format!("x=\"{}\" y=\"{}\"", xs.join(" "), ys.join(" "));
        elements += &format!("<text fill=\"{colour}\"{weight} {position}>{text}</text>\n");
    }
    elements
}

fn document(canvas: &Canvas, body: &str) -> String {
    let width = canvas.size.width as usize * CELL_WIDTH + 2 * MARGIN;
    let height = canvas.size.height as usize * CELL_HEIGHT + 2 * MARGIN;
    let size = format!(r#"width="{width}" height="{height}""#);
    let view_box = format!("-{MARGIN} -{MARGIN} {width} {height}");
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view_box}" {size}>
<rect x="-{MARGIN}" y="-{MARGIN}" {size} rx="8" fill="{DEFAULT_BACKGROUND}"/>
<g shape-rendering="crispEdges" font-family="{FONTS}" font-size="16" text-anchor="middle">
{body}</g>
</svg>
"#
    )
}

/// A block or box character as rectangles, since fonts leave gaps between them. `None` for text.
fn as_rectangles(symbol: char) -> Option<Vec<Rectangle>> {
    // Thin lines from the middle of the cell to each edge.
    let left = Rectangle::new(0, HALF_HEIGHT, HALF_WIDTH + 1, 1);
    let right = Rectangle::new(HALF_WIDTH, HALF_HEIGHT, HALF_WIDTH, 1);
    let up = Rectangle::new(HALF_WIDTH, 0, 1, HALF_HEIGHT);
    let down = Rectangle::new(HALF_WIDTH, HALF_HEIGHT, 1, HALF_HEIGHT);
    let parts = match symbol {
        ' ' => Vec::new(),
        '▁'..='█' => {
            let eighths = symbol as usize - '▁' as usize + 1;
            let height = eighths * CELL_HEIGHT / 8;
            vec![Rectangle::new(0, CELL_HEIGHT - height, CELL_WIDTH, height)]
        }
        '▀' => vec![Rectangle::new(0, 0, CELL_WIDTH, HALF_HEIGHT)],
        '▌' => vec![Rectangle::new(0, 0, HALF_WIDTH, CELL_HEIGHT)],
        '▐' => vec![Rectangle::new(HALF_WIDTH, 0, HALF_WIDTH, CELL_HEIGHT)],
        '▘' => vec![Rectangle::new(0, 0, HALF_WIDTH, HALF_HEIGHT)],
        '▝' => vec![Rectangle::new(HALF_WIDTH, 0, HALF_WIDTH, HALF_HEIGHT)],
        '■' => vec![Rectangle::new(1, HALF_HEIGHT - 4, 8, 8)],
        '─' => vec![left, right],
        '│' => vec![up, down],
        '╭' => vec![right, down],
        '╮' => vec![left, down],
        '╰' => vec![right, up],
        '╯' => vec![left, up],
        _ => return None,
    };
    Some(parts)
}

fn css_colour(colour: Colour, default: &str) -> String {
    match colour {
        Colour::Rgb(red, green, blue) => format!("#{red:02x}{green:02x}{blue:02x}"),
        _ => default.to_owned(),
    }
}

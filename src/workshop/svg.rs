//! Draws a canvas as an SVG image that looks as it would in a terminal.

use std::mem;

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
#[derive(Clone, Copy)]
struct Point {
    x: usize,
    y: usize,
}

/// A part of a cell, in pixels from the cell's top left.
#[derive(Clone, Copy)]
struct Rectangle {
    left: usize,
    top: usize,
    width: usize,
    height: usize,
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
}

/// The elements drawn so far, in two layers so that no background covers a letter.
#[derive(Default)]
struct Layers {
    rectangles: String,
    letters: String,
}

pub fn of(canvas: &Canvas) -> String {
    let columns = canvas.size.width as usize;
    let rows = canvas.size.height as usize;
    let mut layers = Layers::default();
    for (index, glyph) in canvas.glyphs.iter().enumerate() {
        let cell = Point {
            x: index % columns * CELL_WIDTH,
            y: index / columns * CELL_HEIGHT,
        };
        let mut foreground = css_colour(glyph.style.foreground, DEFAULT_FOREGROUND);
        let mut background = css_colour(glyph.style.background, DEFAULT_BACKGROUND);
        if glyph.style.reversed {
            mem::swap(&mut foreground, &mut background);
        }
        if background != DEFAULT_BACKGROUND {
            layers.fill(cell, Rectangle::WHOLE_CELL, &background);
        }
        if glyph.symbol == '░' {
            let shade = format!("{foreground}{LIGHT_SHADE_ALPHA}");
            layers.fill(cell, Rectangle::WHOLE_CELL, &shade);
        } else if let Some(parts) = as_rectangles(glyph.symbol) {
            for part in parts {
                layers.fill(cell, part, &foreground);
            }
        } else {
            let weight = if glyph.style.bold {
                r#" font-weight="bold""#
            } else {
                ""
            };
            let attributes = format!(r#"fill="{foreground}"{weight}"#);
            layers.write(cell, glyph.symbol, &attributes);
        }
    }
    layers.into_document(columns, rows)
}

impl Layers {
    fn fill(&mut self, cell: Point, part: Rectangle, colour: &str) {
        let x = cell.x + part.left;
        let y = cell.y + part.top;
        let Rectangle { width, height, .. } = part;
        self.rectangles += &format!(
            "<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" fill=\"{colour}\"/>\n"
        );
    }

    fn write(&mut self, cell: Point, symbol: char, attributes: &str) {
        let x = cell.x + HALF_WIDTH;
        let y = cell.y + BASELINE;
        let code = u32::from(symbol);
        self.letters += &format!("<text x=\"{x}\" y=\"{y}\" {attributes}>&#{code};</text>\n");
    }

    fn into_document(self, columns: usize, rows: usize) -> String {
        let Self {
            rectangles,
            letters,
        } = self;
        let width = columns * CELL_WIDTH + 2 * MARGIN;
        let height = rows * CELL_HEIGHT + 2 * MARGIN;
        let size = format!(r#"width="{width}" height="{height}""#);
        let view_box = format!("-{MARGIN} -{MARGIN} {width} {height}");
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view_box}" {size}>
<rect x="-{MARGIN}" y="-{MARGIN}" {size} rx="8" fill="{DEFAULT_BACKGROUND}"/>
<g shape-rendering="crispEdges">
{rectangles}</g>
<g font-family="{FONTS}" font-size="16" text-anchor="middle">
{letters}</g>
</svg>
"#
        )
    }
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

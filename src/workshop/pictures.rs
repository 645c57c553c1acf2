//! Draws the pictures in the docs as SVG, from the cells that the game would send to a terminal.

use std::fmt::Write;
use std::sync::Arc;
use std::{fs, io};

use super::bot_game;
use crate::app::Context;
use crate::app::input::Code;
use crate::app::screens::{Play, ReviewScreen, Screen, Tumble};
use crate::game::{Mode, Setup};
use crate::runtime::random_input::press;
use crate::runtime::script::{ScriptEvent, ScriptSetup};
use crate::versus::Level;
use crate::view::{self, Canvas, Capabilities, Colour, Depth};

const CELL: (usize, usize) = (10, 20);
const BACKGROUND: &str = "#14161b";
const FOREGROUND: &str = "#d8dce4";

pub fn draw() -> io::Result<()> {
    let setup = Setup::new(Mode::Marathon, 4);
    let steps =
        |level: u8, pieces| bot_game(&setup, Level::new(level).unwrap_or(Level::DEFAULT), pieces);
    let (strong, weak) = (steps(10, 61), Arc::new(steps(3, 70)));
    let go_on = [press(Code::Enter), ScriptEvent::Wait(1_300)];
    save(
        "game",
        |context| Play::taking_over(setup.clone(), strong.events(), context).into(),
        &go_on,
    )?;
    save(
        "review",
        |context| ReviewScreen::new(setup.clone(), weak, None, context).into(),
        &[press(Code::Down)],
    )?;
    save(
        "tumble",
        |context| Tumble::dealing(8, Some(3), context).into(),
        &[press(Code::Right), ScriptEvent::Wait(3_000)],
    )
}

fn save(
    name: &str,
    first: impl FnOnce(&mut Context) -> Screen,
    cues: &[ScriptEvent],
) -> io::Result<()> {
    let mut last = String::new();
    ScriptSetup::default().run_script(
        |context, _| first(context),
        cues.to_vec(),
        |app| {
            last = svg(&view::draw(
                app,
                Capabilities {
                    depth: Depth::TrueColour,
                    has_unicode: true,
                },
            ));
        },
    );
    fs::write(format!("docs/pictures/{name}.svg"), last)
}

fn svg(canvas: &Canvas) -> String {
    let (width, height) = (
        canvas.size.width as usize * CELL.0,
        canvas.size.height as usize * CELL.1,
    );
    let (mut shapes, mut letters) = (String::new(), String::new());
    for (index, glyph) in canvas.glyphs.iter().enumerate() {
        let (x, y) = (
            index % canvas.size.width as usize * CELL.0,
            index / canvas.size.width as usize * CELL.1,
        );
        let (foreground, background) = (
            css(glyph.style.foreground, FOREGROUND),
            css(glyph.style.background, BACKGROUND),
        );
        let (foreground, background) = if glyph.style.reversed {
            (background, foreground)
        } else {
            (foreground, background)
        };
        let mut fill = |[left, top, wide, high]: [usize; 4], colour: &str| {
            let _ = writeln!(
                shapes,
                r#"<rect x="{}" y="{}" width="{wide}" height="{high}" fill="{colour}"/>"#,
                x + left,
                y + top
            );
        };
        if background != BACKGROUND {
            fill([0, 0, CELL.0, CELL.1], &background);
        }
        match (glyph.symbol, strokes(glyph.symbol)) {
            (' ', _) => {}
            ('░', _) => fill([0, 0, CELL.0, CELL.1], &format!("{foreground}50")),
            (symbol, strokes) if strokes.is_empty() => {
                let weight = if glyph.style.bold {
                    r#" font-weight="bold""#
                } else {
                    ""
                };
                let _ = writeln!(
                    letters,
                    r#"<text x="{}" y="{}" fill="{foreground}"{weight}>&#{};</text>"#,
                    x + CELL.0 / 2,
                    y + 15,
                    symbol as u32
                );
            }
            (_, strokes) => strokes
                .into_iter()
                .for_each(|stroke| fill(stroke, &foreground)),
        }
    }
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"-10 -10 {0} {1}\" width=\"{0}\" height=\"{1}\">\n\
         <rect x=\"-10\" y=\"-10\" width=\"{0}\" height=\"{1}\" rx=\"8\" fill=\"{BACKGROUND}\"/>\n\
         <g shape-rendering=\"crispEdges\">\n{shapes}</g>\n\
         <g font-family=\"DejaVu Sans Mono, Menlo, Consolas, monospace\" font-size=\"16\" text-anchor=\"middle\">\n{letters}</g>\n</svg>\n",
        width + 20,
        height + 20,
    )
}

/// Block and box characters as rectangles, since fonts leave gaps between them.
fn strokes(symbol: char) -> Vec<[usize; 4]> {
    let [left, right, up, down] = [[0, 10, 6, 1], [5, 10, 5, 1], [5, 0, 1, 10], [5, 10, 1, 10]];
    match symbol {
        '▁'..='█' => {
            let high = (symbol as usize - '▀' as usize) * CELL.1 / 8;
            vec![[0, CELL.1 - high, CELL.0, high]]
        }
        '▀' => vec![[0, 0, 10, 10]],
        '▌' => vec![[0, 0, 5, 20]],
        '▐' => vec![[5, 0, 5, 20]],
        '▘' => vec![[0, 0, 5, 10]],
        '▝' => vec![[5, 0, 5, 10]],
        '─' => vec![left, right],
        '│' => vec![up, down],
        '╭' => vec![right, down],
        '╮' => vec![left, down],
        '╰' => vec![right, up],
        '╯' => vec![left, up],
        _ => Vec::new(),
    }
}

fn css(colour: Colour, default: &str) -> String {
    match colour {
        Colour::Rgb(red, green, blue) => format!("#{red:02x}{green:02x}{blue:02x}"),
        _ => default.to_owned(),
    }
}

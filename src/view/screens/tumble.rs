//! The Tumble box. Each colour has a shape too, and a crusher has teeth.

use super::{fixed, sideways};
use crate::app::input::Action;
use crate::app::screens::{Tumble, TumbleSession};
use crate::formats::text::counted;
use crate::game::Tile;
use crate::tumble::{self, Frame, Square, Turn, Unsolved};
use crate::view::blocks::Look;
use crate::view::canvas::Style;
use crate::view::page::{Area, Page, Tone};
use crate::view::palette::{Hue, TUMBLE_COLOURS};

/// Of each quarter of a right angle. Calling `sin` would load the whole maths library into memory.
const SINES: [f64; 5] = [0.0, 0.383, 0.707, 0.924, 1.0];
const SHAPES: [char; 4] = ['●', '▲', '■', '◆'];

pub fn draw(tumble: &Tumble, page: &mut Page) {
    let Some(session) = &tumble.session else {
        page.paragraph(page.middle(1, 1).y, "Dealing…", Tone::Plain);
        return page.footer(&[]);
    };
    let (size, window) = (session.board().size() as i32, page.size());
    let scale = [8, 6, 4]
        .into_iter()
        .find(|scale| size * scale + 22 <= window.width && size * scale / 2 + 3 <= window.height)
        .unwrap_or(2);
    let mut area = page.middle(size * scale + 2, size * scale / 2 + 2);
    area.x = area.x.max(8);
    page.frame(area, "TUMBLE");

    let corner = (area.x + 1, area.y + 1);
    match session.frame().copied() {
        Some(Frame::Turning(board, turn, quarters)) if page.palette.has_half_blocks() => {
            turning(board, turn, quarters, corner, scale, page)
        }
        Some(Frame::Turning(board, ..) | Frame::Hanging(board) | Frame::Falling(board)) => {
            squares(board, board, corner, scale, page)
        }
        Some(Frame::Crushing { before, after }) => squares(before, after, corner, scale, page),
        None => squares(session.board(), session.board(), corner, scale, page),
    }
    figures(session, area, page);
    if session.board().is_solved() && session.frame().is_none() {
        solved(session, area, page);
    }
    footer(session, page);
}

/// What is in `board` but not in `after` is being crushed.
fn squares(
    board: tumble::Board,
    after: tumble::Board,
    (left, top): (i32, i32),
    scale: i32,
    page: &mut Page,
) {
    let (size, lines) = (board.size(), scale / 2);
    for (x, y) in (0..size).flat_map(|x| (0..size).map(move |y| (x, y))) {
        for (across, down) in
            (0..scale).flat_map(|across| (0..lines).map(move |down| (across, down)))
        {
            let is_middle = (across == scale / 2 - 1 || (across == scale / 2 && scale > 2))
                && down == (lines - 1) / 2;
            let (symbol, style) = match board.get(x, y) {
                Square::Empty => continue,
                Square::Block(colour) if after.get(x, y) == Square::Empty => {
                    ('×', page.foreground(page.palette.tumble_hue(colour)))
                }
                Square::Block(colour) => (
                    if is_middle {
                        SHAPES[usize::from(colour)]
                    } else {
                        ' '
                    },
                    block_style(colour, x + y, page),
                ),
                Square::Crusher(colour) => {
                    let symbol = if is_middle {
                        SHAPES[usize::from(colour)]
                    } else if down == lines - 1 {
                        '▼'
                    } else {
                        ' '
                    };
                    (
                        symbol,
                        Style {
                            reversed: true,
                            bold: true,
                            ..Style::background(
                                page.palette
                                    .colour(page.palette.tumble_hue(colour).towards(Hue::DARK, 20)),
                            )
                        },
                    )
                }
            };
            page.canvas.put(
                left + x as i32 * scale + across,
                top + (size - 1 - y) as i32 * lines + down,
                symbol,
                style,
            );
        }
    }
}

fn block_style(colour: u8, parity: usize, page: &Page) -> Style {
    let hue = page.palette.tumble_hue(colour);
    let background = page
        .palette
        .colour(hue.towards(Hue::DARK, 10 * (parity % 2) as u32));
    Style {
        background,
        ..page.foreground(hue.towards(Hue::DARK, 55))
    }
}

/// The box part of the way round, shrunk so that its corners stay inside the frame.
fn turning(
    board: tumble::Board,
    turn: Turn,
    quarters: usize,
    corner: (i32, i32),
    scale: i32,
    page: &mut Page,
) {
    let (size, pixels) = (board.size() as f64, board.size() as i32 * scale);
    let (sin, cos) = (
        SINES[quarters] * if turn == Turn::Right { 1.0 } else { -1.0 },
        SINES[4 - quarters],
    );
    let zoom = (sin.abs() + cos) / f64::from(scale);
    page.blocks(corner, (pixels, pixels), 1, |x, y| {
        let [x, y] = [x, y].map(|pixel| (f64::from(pixel) + 0.5 - f64::from(pixels) / 2.0) * zoom);
        let [x, y] = [x * cos - y * sin, x * sin + y * cos].map(|along| along + size / 2.0);
        let is_inside = [x, y].iter().all(|along| (0.0..size).contains(along));
        match if is_inside {
            board.get(x as usize, y as usize)
        } else {
            Square::Empty
        } {
            Square::Empty => Look::Nothing,
            Square::Block(colour) => Look::Active(Tile::Piece(TUMBLE_COLOURS[usize::from(colour)])),
            Square::Crusher(_) => Look::Flash,
        }
    });
}

fn figures(session: &TumbleSession, area: Area, page: &mut Page) {
    let par = &session.deal.par;
    let par_label = if par.is_shortest && area.x >= 10 {
        "SHORTEST"
    } else {
        "PAR"
    };
    let figures = [
        ("TURNS", session.turns.len()),
        ("BLOCKS", session.board().blocks() as usize),
        (par_label, par.turns.len()),
    ];
    let top = area.y + (area.height - 8) / 2;
    for (y, (label, value)) in (top..).step_by(3).zip(figures) {
        page.right(area.x - 2, y, label, Tone::Dim);
        page.right(area.x - 2, y + 1, &value.to_string(), Tone::Strong);
    }
    let right = area.x + area.width + 2;
    let rule = [
        "Turn the box.",
        "A crusher ▼▼▼",
        "eats the block",
        "under it, if",
        "they match.",
    ];
    for (y, line) in (top..)
        .zip(rule)
        .filter(|_| right + 14 <= page.context.size.width)
    {
        page.text(right, y, line, Tone::Dim);
    }
}

fn solved(session: &TumbleSession, area: Area, page: &mut Page) {
    let (turns, par) = (session.turns.len(), session.deal.par.turns.len());
    let against_par = match turns.cmp(&par) {
        std::cmp::Ordering::Less => format!("{} under par", par - turns),
        std::cmp::Ordering::Equal => "level with par".into(),
        std::cmp::Ordering::Greater => format!("{} over par", turns - par),
    };
    let lines = [
        ("SOLVED!".into(), Tone::Good),
        (
            format!("{}, par {par}", counted(turns as u64, "turn")),
            Tone::Strong,
        ),
        (against_par, Tone::Dim),
    ];
    let again = (!session.is_replay()).then(|| fixed("Space", "new board"));
    page.panel(
        area,
        &lines,
        &again.into_iter().chain([page.escape()]).collect::<Vec<_>>(),
    );
}

fn footer(session: &TumbleSession, page: &mut Page) {
    let undo = page.key(Action::Rewind, "undo");
    match &session.hint {
        _ if session.is_replay() => {
            page.footer(&[fixed("←→", "step"), fixed("Space", "play, pause")])
        }
        _ if session.is_thinking() => page.remark("Thinking…", Tone::Dim),
        Some(Ok(way)) => {
            let turn = if way.first() == Some(&Turn::Left) {
                "← left"
            } else {
                "→ right"
            };
            page.remark(&format!("{turn}, {} to go", way.len()), Tone::Accent);
        }
        Some(Err(Unsolved::Impossible)) => page.remark("No way out: undo", Tone::Warning),
        Some(Err(Unsolved::GaveUp)) => page.remark("No way found: undo", Tone::Warning),
        None => {
            let others = [
                page.key(Action::Hint, "hint"),
                page.key(Action::Restart, "restart"),
                fixed("N", "new"),
                page.key(Action::Menu, "menu"),
            ];
            page.footer(&[&[sideways(page, "turn"), undo][..], &others].concat());
        }
    }
}

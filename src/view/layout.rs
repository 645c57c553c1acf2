//! The layout of a game: one well with its panels, or two face to face.

use super::blocks::Look;
use super::page::{Area, Page, Span, Tone, cut, wrap};
use super::well::{MOST_SKY, Picture, Well};
use crate::game::{Clear, GameState, HEIGHT, Millis, Piece, Side, Tetromino, Tile};
use crate::timing::TimedGame;

/// A label, and its value.
pub type Stat = (&'static str, Span);

pub fn stat(label: &'static str, value: impl ToString) -> Stat {
    (label, (value.to_string(), Tone::Strong))
}

/// A game as it is to be drawn.
pub struct BoardView<'a> {
    pub run: &'a TimedGame,
    /// The game's time, if it is running and so shows effects.
    pub time: Option<Millis>,
    pub target: Option<Piece>,
}

impl BoardView<'_> {
    fn draw_well(&self, well: Well, page: &mut Page) {
        let age = self
            .time
            .filter(|_| page.context.settings.effects)
            .map(|time| time.saturating_sub(self.run.locked_at));
        well.draw(&Picture::of_game(&self.run.state, age, self.target), page);
    }
}

/// The scale of the pieces beside a well, and the width of their column.
fn column_for(scale: i32) -> (i32, i32) {
    match scale {
        1 => (1, 5),
        2 | 3 => (2, 12),
        _ => (4, 20),
    }
}

/// The centred area, the largest scale at which `width(scale)` fits, and the rows that can be shown.
fn fit(page: &Page, width: impl Fn(i32) -> i32) -> (Area, i32, i32) {
    let size = page.size();
    let fits = |&scale: &i32| {
        let can_be_drawn = scale % 2 == 0 || page.palette.has_half_blocks();
        can_be_drawn && width(scale) <= size.width && Well::height(HEIGHT + 1, scale) < size.height
    };
    let scale = [6, 4, 3, 2].into_iter().find(fits).unwrap_or(1);
    let rows = (HEIGHT + 1..=HEIGHT + MOST_SKY)
        .rfind(|&rows| Well::height(rows, scale) < size.height)
        .unwrap_or(HEIGHT + 1);
    (
        page.middle(width(scale), Well::height(rows, scale)),
        scale,
        rows,
    )
}

/// Draws one game with its hold, previews and figures, and returns where the well is.
pub fn solo(page: &mut Page, seat: &BoardView, title: &str, stats: &[Stat]) -> Area {
    let side = |scale| {
        if scale == 1 {
            9
        } else {
            column_for(scale).1 + 1
        }
    };
    let (area, scale, rows) = fit(page, |scale| Well::width(scale) + 2 * side(scale));
    let well = Well::new((area.x + side(scale), area.y), scale, rows);
    seat.draw_well(well, page);

    let (left_end, right, state) = (
        well.area.x - 1,
        well.area.x + well.area.width + 1,
        &seat.run.state,
    );
    let top = if scale == 1 { well.area.y } else { well.rim() };
    let below_hold = hold(page, state, (left_end - column_for(scale).1, top), scale);
    let below_next = previews(page, state, (right, top), scale);

    let (spacing, bottom) = (if scale > 2 { 3 } else { 2 }, well.floor() + 1);
    let first = below_hold + i32::from(scale > 1 && below_hold > top);
    for (y, (label, (value, tone))) in (first..bottom - 1).step_by(spacing).zip(stats) {
        page.right(left_end, y, &cut(label, left_end), Tone::Dim);
        page.right(left_end, y + 1, &cut(value, left_end), *tone);
    }
    if scale > 1 {
        let column = Area {
            x: right,
            y: top,
            width: column_for(scale).1,
            height: 1,
        };
        page.right(
            left_end,
            (top - 1).max(0),
            &cut(&title.to_uppercase(), left_end),
            Tone::Accent,
        );
        let names = seat.run.last_clear.map(clear_names).unwrap_or_default();
        let lines = names.iter().flat_map(|(name, tone)| {
            wrap(name, column.width)
                .into_iter()
                .map(move |line| (line, *tone))
        });
        (below_next..bottom)
            .zip(lines)
            .for_each(|(y, (line, tone))| page.centred(column, y, &line, tone));
    }
    well.area
}

/// Draws two games with `between` in the gap, and returns where the wells are.
pub fn pair(page: &mut Page, seats: [(&str, BoardView); 2], between: &[Span]) -> [Area; 2] {
    let gap = |scale| if scale == 1 { 4 } else { 10 };
    let (area, scale, rows) = fit(page, |scale| {
        2 * (Well::width(scale) + column_for(scale).1) + gap(scale)
    });
    let (well_width, (_, column_width)) = (Well::width(scale), column_for(scale));
    let wells = [
        area.x + column_width,
        area.x + area.width - column_width - well_width,
    ]
    .map(|x| Well::new((x, area.y), scale, rows));
    for ((side, (name, seat)), well) in Side::BOTH.into_iter().zip(&seats).zip(wells) {
        seat.draw_well(well, page);
        let x = if side == Side::Home {
            area.x
        } else {
            well.area.x + well_width
        };
        let column = Area {
            x,
            y: area.y,
            width: column_width,
            height: 1,
        };
        let top = if scale == 1 { area.y } else { well.rim() };
        let below_hold = hold(page, &seat.run.state, (x, top), scale);
        previews(page, &seat.run.state, (x, below_hold), scale);
        if scale > 1 {
            page.centred(column, top - 1, name, Tone::Accent);
            page.centred(
                column,
                well.floor(),
                &format!("attack {}", seat.run.state.attack()),
                Tone::Dim,
            );
        }
    }
    let middle = Area {
        x: wells[0].area.x + well_width,
        width: gap(scale),
        ..area
    };
    (wells[0].rim() + 1..)
        .zip(between)
        .for_each(|(y, (text, tone))| page.centred(middle, y, text, *tone));
    wells.map(|well| well.area)
}

/// Returns the line below what it drew.
fn hold(page: &mut Page, state: &GameState, at: (i32, i32), scale: i32) -> i32 {
    let look = |tile| {
        Look::Active(if state.can_hold() {
            tile
        } else {
            Tile::Garbage
        })
    };
    let slots = usize::from(state.rules().hold);
    column(
        page,
        "HOLD",
        state.held().map(|kind| (kind, look(Tile::Piece(kind)))),
        slots,
        at,
        scale,
    )
}

fn previews(page: &mut Page, state: &GameState, at: (i32, i32), scale: i32) -> i32 {
    let pieces = state
        .previews()
        .map(|kind| (kind, Look::Active(Tile::Piece(kind))));
    column(page, "NEXT", pieces, state.rules().previews, at, scale)
}

/// A titled box with room for `slots` pieces. Returns the line below it.
fn column(
    page: &mut Page,
    title: &str,
    pieces: impl IntoIterator<Item = (Tetromino, Look)>,
    slots: usize,
    (x, y): (i32, i32),
    well_scale: i32,
) -> i32 {
    if slots == 0 {
        return y;
    }
    let (scale, width) = column_for(well_scale);
    let pitch = scale + (scale + 1) / 2;
    let height = 1 + slots as i32 * pitch - (scale + 1) / 2 + i32::from(scale > 1);
    match scale {
        1 => _ = page.text(x + 1, y, title, Tone::Dim),
        _ => page.frame(
            Area {
                x,
                y,
                width,
                height,
            },
            title,
        ),
    }
    for (top, (kind, look)) in (y + 1..).step_by(pitch as usize).zip(pieces) {
        page.tetromino((x + (width - 4 * scale + 1) / 2, top), kind, scale, look);
    }
    y + height
}

/// The name of a clear and of the streaks that it is part of.
pub fn clear_names(clear: Clear) -> Vec<Span> {
    let name = clear.name().map(|name| {
        (
            name.to_uppercase(),
            if clear.is_difficult() {
                Tone::Accent
            } else {
                Tone::Strong
            },
        )
    });
    let perfect = clear.perfect.then(|| ("PERFECT!".to_owned(), Tone::Good));
    let chain = clear
        .back_to_back
        .then(|| ("back-to-back".to_owned(), Tone::Warning));
    let combo = (clear.combo > 0).then(|| (format!("combo {}", clear.combo), Tone::Good));
    [name, perfect, chain, combo]
        .into_iter()
        .flatten()
        .collect()
}

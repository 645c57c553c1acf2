//! The menu: the logo, a page of entries, and a description of the selected one.

mod logo;
mod rows;

use logo::{Logo, piece_style};

use super::shared::card::medal_marks;
use crate::app::screens::{Menu, Page};
use crate::game::Tetromino;
use crate::view::canvas::Charset;
use crate::view::geometry::{Point, Rect};
use crate::view::list::{ListState, spaced_height};
use crate::view::painter::Painter;
use crate::view::palette::RAINBOW;
use crate::view::span::{Span, TextStyle, wrap_spans};

const MAIN_WIDTH: i32 = 24;
/// The columns on the left of the main page's entries, for a piece beside each.
const ICON_WIDTH: i32 = 6;
const BOX_WIDTH: i32 = 48;
/// The columns on the right of a mode, for a mark for each medal and a margin.
const MEDALS_WIDTH: i32 = 6;
/// The lines that hold the longest page in its box. Every page gets as many, so that the logo stays
/// where it is from page to page.
const PAGE_HEIGHT: i32 = 15;
/// The height of a page beside the large logo, with room for padding.
const LARGE_PAGE_HEIGHT: i32 = 17;
/// No description is longer.
const DESCRIPTION_LENGTH: i32 = 76;

/// Where the parts of the screen go.
struct Layout {
    logo: Option<Logo>,
    logo_top: i32,
    page: Rect,
    description_height: i32,
}

pub fn draw(menu: &Menu, painter: &mut Painter) {
    let layout = Layout::new(menu.place.page, painter);
    if let Some(logo) = layout.logo {
        logo.draw(layout.logo_top, painter);
    }
    let bottom = match menu.place.page {
        Page::Main => draw_main_page(menu, layout.page, painter),
        _ => draw_lower_page(menu, layout.page, painter),
    };

    let mut text = vec![Span::new(rows::description(menu), TextStyle::Good)];
    text.extend(rows::goal(menu).map(|goal| Span::new(goal, TextStyle::Bold)));
    let body = painter.body();
    let has_line_to_spare = bottom + layout.description_height < body.bottom();
    let below = body.starting_at_line(bottom + i32::from(has_line_to_spare));
    painter.centred_lines(below, &wrap_spans(&text, painter.paragraph_width()));
    painter.footer();
}

impl Layout {
    fn new(page: Page, painter: &Painter) -> Self {
        let body = painter.body();
        let mut description_height = (DESCRIPTION_LENGTH + body.width - 1) / body.width;
        if page == Page::Main {
            // The main page's descriptions are short.
            description_height = description_height.min(2);
        }
        // A mode has one more line, for its next medal. Only the smallest window cannot spare it
        // on every page.
        if page != Page::Main || body.height > PAGE_HEIGHT {
            description_height += 1;
        }
        let around = |logo: Option<Logo>, page_top: i32, page_height: i32| {
            let height = page_top + page_height + description_height;
            let area = painter.centred_area(body.width, height);
            Self {
                logo,
                logo_top: area.y,
                page: area.with_lines(
                    area.y + page_top,
                    area.height - page_top - description_height,
                ),
                description_height,
            }
        };
        for (logo, gap, page_height) in [
            (Logo::Large, 3, LARGE_PAGE_HEIGHT),
            (Logo::Medium, 1, PAGE_HEIGHT),
            (Logo::Small, 1, PAGE_HEIGHT),
        ] {
            let page_top = logo.height() + gap;
            let height = page_top + page_height + description_height;
            if logo.width() <= body.width && height <= body.height {
                return around(Some(logo), page_top, page_height);
            }
        }
        match page {
            Page::Main => around(
                Some(Logo::Small),
                Logo::Small.height(),
                RAINBOW.len() as i32,
            ),
            _ => around(None, 0, PAGE_HEIGHT),
        }
    }
}

/// Returns the line below the entries.
fn draw_main_page(menu: &Menu, area: Rect, painter: &mut Painter) -> i32 {
    let length = menu.entries().len();
    let has_icons =
        area.height >= spaced_height(length) && painter.palette.charset != Charset::Ascii;
    let mut list = area.centred_columns(MAIN_WIDTH);
    if has_icons {
        list.x += ICON_WIDTH / 2;
        for (y, kind) in (area.y..).step_by(2).zip(RAINBOW).take(length) {
            let style = piece_style(kind, painter);
            painter
                .canvas
                .text(list.x - ICON_WIDTH + 1, y, icon(kind), style);
        }
    }
    draw_entries(menu, list, painter)
}

/// Draws a page under its title, in a box if there is room. Returns the line below it.
fn draw_lower_page(menu: &Menu, area: Rect, painter: &mut Painter) -> i32 {
    let title = menu.place.page.title().to_uppercase();
    if area.width < BOX_WIDTH || area.height < PAGE_HEIGHT {
        painter.centred(area, area.y, &title, TextStyle::Accent);
        let list = area.centred_columns(BOX_WIDTH.min(area.width));
        return draw_entries(menu, list.starting_at_line(area.y + 1), painter);
    }
    let length = menu.entries().len();
    let room = area.height - 2;
    let list_height = if spaced_height(length) <= room {
        spaced_height(length)
    } else {
        room.min(length as i32)
    };
    let padding = i32::from(list_height + 2 <= room);
    let frame = area
        .centred_columns(BOX_WIDTH)
        .with_lines(area.y, list_height + 2 + 2 * padding);
    painter.titled_border(frame, &title, TextStyle::Accent);
    // The list keeps its own last column free, which makes the margin on the right.
    let list = Rect {
        x: frame.x + 2,
        y: frame.y + 1 + padding,
        width: frame.width - 3,
        height: list_height,
    };
    draw_entries(menu, list, painter);
    frame.bottom()
}

/// Returns the line below the entries.
fn draw_entries(menu: &Menu, area: Rect, painter: &mut Painter) -> i32 {
    let entries = menu.entries();
    let context = painter.context;
    let state = ListState {
        length: entries.len(),
        cursor: menu.place.cursor,
    };
    let row_at = |index: usize| rows::row(entries[index], menu, context);
    let has_medals = entries.iter().any(|&entry| menu.category(entry).is_some());
    let list = Rect {
        width: area.width - if has_medals { MEDALS_WIDTH } else { 0 },
        ..area
    };
    let is_spaced = spaced_height(state.length) <= area.height;
    let (step, (top, visible)) = if is_spaced {
        painter.spaced_list(list, state, row_at);
        (2, (area.y, 0..state.length))
    } else {
        painter.list(list, state, row_at);
        (1, state.visible_rows(list))
    };
    for (y, &entry) in (top..).step_by(step).zip(&entries[visible]) {
        if let Some((targets, best)) = rows::medals(entry, menu) {
            medal_marks(
                targets.medal_for(best),
                Point::new(list.right(), y),
                1,
                painter,
            );
        }
    }
    if is_spaced {
        area.y + spaced_height(state.length)
    } else {
        area.y + area.height.min(state.length as i32)
    }
}

/// A piece on one line of half blocks.
fn icon(kind: Tetromino) -> &'static str {
    match kind {
        Tetromino::I => "▄▄▄▄",
        Tetromino::O => " ██",
        Tetromino::T => " ▄█▄",
        Tetromino::S => " ▄█▀",
        Tetromino::Z => " ▀█▄",
        Tetromino::J => " █▄▄",
        Tetromino::L => " ▄▄█",
    }
}

//! The menu: the logo, a page of entries, and a description of the selected one.

mod logo;
mod rows;

use logo::{Logo, piece_style};

use crate::app::screens::{Menu, Page};
use crate::game::Tetromino;
use crate::view::canvas::Charset;
use crate::view::geometry::Rect;
use crate::view::list::{ListState, spaced_height};
use crate::view::painter::Painter;
use crate::view::palette::RAINBOW;
use crate::view::span::TextStyle;
use crate::view::text::wrap;

const MAIN_WIDTH: i32 = 24;
/// The columns on the left of the main page's entries, for a piece beside each.
const ICON_WIDTH: i32 = 6;
const BOX_WIDTH: i32 = 48;
/// The lines that hold the longest page in its box. Every page gets as many, so that the logo stays
/// where it is from page to page.
const PAGE_HEIGHT: i32 = 15;
/// The same beside the large logo, with room for padding.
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

    let lines = wrap(&rows::description(menu), painter.paragraph_width());
    let has_line_to_spare = bottom + layout.description_height + 1 < painter.body().bottom();
    let top = bottom + i32::from(has_line_to_spare);
    for (y, line) in (top..painter.body().bottom()).zip(lines) {
        painter.centred(painter.window(), y, &line, TextStyle::Good);
    }
    painter.footer();
}

impl Layout {
    fn new(page: Page, painter: &Painter) -> Self {
        let body = painter.body();
        let mut description_height = (DESCRIPTION_LENGTH + body.width - 1) / body.width;
        if page == Page::Main {
            // Its descriptions are short.
            description_height = description_height.min(2);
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
    painter.border(frame);
    painter.centred(frame, frame.y, &format!(" {title} "), TextStyle::Accent);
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
    if spaced_height(state.length) <= area.height {
        painter.spaced_list(area, state, row_at);
        area.y + spaced_height(state.length)
    } else {
        painter.list(area, state, row_at);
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

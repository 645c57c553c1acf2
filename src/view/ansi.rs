//! The fewest bytes that turn one screen into the next.

use std::fmt::Write;

use super::canvas::{COVERED, Canvas, Colour, Glyph, Style, width_of};

/// One frame, inside a synchronized update; nothing if the screens are the same.
///
/// A colour costs more than a jump of the cursor, so changed cells go out grouped by style.
pub fn write_changes(shown: Option<&Canvas>, next: &Canvas) -> String {
    let shown = shown.filter(|shown| shown.size == next.size);
    let was = |index: usize| shown.map_or(Glyph::BLANK, |shown| shown.glyphs[index]);
    let mut changed: Vec<_> = next
        .glyphs
        .iter()
        .enumerate()
        .filter(|&(index, &glyph)| glyph != was(index) && glyph.symbol != COVERED)
        .collect();
    if changed.is_empty() && shown.is_some() {
        return String::new();
    }
    changed.sort_by_key(|(_, glyph)| glyph.style);

    let mut out = String::from(if shown.is_some() {
        "\x1b[?2026h"
    } else {
        "\x1b[?2026h\x1b[0m\x1b[2J"
    });
    let (width, mut style, mut cursor) = (next.size.width as usize, Style::PLAIN, None);
    for (index, glyph) in changed {
        let (row, column) = (index / width, index % width);
        let _ = match cursor {
            Some(at) if at == (row, column) => Ok(()),
            Some((same, left)) if same == row && left < column => {
                write!(out, "\x1b[{}C", column - left)
            }
            _ => write!(out, "\x1b[{};{}H", row + 1, column + 1),
        };
        if glyph.style != style {
            write_style(&mut out, style, glyph.style);
            style = glyph.style;
        }
        out.push(glyph.symbol);
        cursor = Some((
            row,
            column + width_of(glyph.symbol.encode_utf8(&mut [0; 4])) as usize,
        ));
    }
    out + if style == Style::PLAIN {
        "\x1b[?2026l"
    } else {
        "\x1b[m\x1b[?2026l"
    }
}

fn write_style(out: &mut String, from: Style, to: Style) {
    let must_reset = (from.bold && !to.bold) || (from.reversed && !to.reversed);
    let from = if must_reset { Style::PLAIN } else { from };
    let codes = [
        must_reset.then(|| "0".to_owned()),
        (to.bold && !from.bold).then(|| "1".to_owned()),
        (to.reversed && !from.reversed).then(|| "7".to_owned()),
        (to.foreground != from.foreground).then(|| colour_code(to.foreground, 30)),
        (to.background != from.background).then(|| colour_code(to.background, 40)),
    ];
    let _ = write!(
        out,
        "\x1b[{}m",
        codes.into_iter().flatten().collect::<Vec<_>>().join(";")
    );
}

/// `base` is 30 for ink and 40 for paper.
fn colour_code(colour: Colour, base: u8) -> String {
    match colour {
        Colour::Default => (base + 9).to_string(),
        Colour::Basic(number @ 0..8) => (base + number).to_string(),
        Colour::Basic(number) => (base + 60 + number - 8).to_string(),
        Colour::Indexed(number) => format!("{};5;{number}", base + 8),
        Colour::Rgb(red, green, blue) => format!("{};2;{red};{green};{blue}", base + 8),
    }
}

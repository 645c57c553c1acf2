//! The doctor screen: the latest keys that were pressed, and what the terminal supports.

use crate::app::input::{Key, Phase};
use crate::app::screens::Doctor;
use crate::view::geometry::Rect;
use crate::view::painter::Painter;
use crate::view::span::TextStyle;
use crate::view::text::wrap;

const MAX_WIDTH: i32 = 76;
const MAX_HEIGHT: i32 = 21;
/// From this height there is a blank line under the title.
const MIN_HEIGHT_FOR_MARGIN: i32 = 17;
const LABEL_WIDTH: i32 = 10;
/// The keys always take this many lines, so that the findings stay still as keys are pressed.
const KEY_LINES: usize = 2;

pub fn draw(doctor: &Doctor, painter: &mut Painter) {
    let area = painter.centred_area(MAX_WIDTH, MAX_HEIGHT);
    painter.centred(area, area.y, "DOCTOR", TextStyle::Accent);

    let margin = i32::from(area.height >= MIN_HEIGHT_FOR_MARGIN);
    let mut rest = area.starting_at_line(area.y + 1 + margin);
    let text_width = area.width - LABEL_WIDTH;

    let mut keys = wrap(&describe_keys(&doctor.keys), text_width);
    keys.resize(KEY_LINES, String::new());
    rest = draw_entry("keys", &keys, TextStyle::Bold, rest, painter);

    for (label, finding) in doctor.findings(painter.context) {
        let lines = wrap(&finding, text_width);
        rest = draw_entry(label, &lines, TextStyle::Plain, rest, painter);
    }
    painter.footer();
}

/// Draws a label and as many of its lines as fit, at the top of `area`. Returns the area below.
fn draw_entry(
    label: &str,
    lines: &[String],
    style: TextStyle,
    area: Rect,
    painter: &mut Painter,
) -> Rect {
    if area.height > 0 {
        painter.text(area.x, area.y, label, TextStyle::Dim);
    }
    for (y, line) in (area.y..area.bottom()).zip(lines) {
        painter.text(area.x + LABEL_WIDTH, y, line, style);
    }
    area.starting_at_line(area.y + lines.len() as i32)
}

fn describe_keys(keys: &[Key]) -> String {
    if keys.is_empty() {
        return "Press any key to see what your terminal sends".to_owned();
    }
    let descriptions: Vec<_> = keys.iter().map(describe_key).collect();
    descriptions.join(", ")
}

fn describe_key(key: &Key) -> String {
    let control = if key.control { "ctrl+" } else { "" };
    let alt = if key.alt { "alt+" } else { "" };
    let shift = if key.shift { "shift+" } else { "" };
    let phase = match key.phase {
        Phase::Press => "",
        Phase::Repeat => " repeated",
        Phase::Release => " released",
    };
    format!("{control}{alt}{shift}{}{phase}", key.code.name())
}

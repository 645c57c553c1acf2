//! Screens that only tell: help and the doctor.

use super::fixed;
use crate::app::input::{Action, Key, Phase};
use crate::app::screens::{Doctor, Help};
use crate::names::Named;
use crate::view::page::{Page, Tone, cut, wrap};

pub fn help(help: &Help, page: &mut Page) {
    let bindings = &page.context.settings.bindings;
    let mut rows: Vec<_> = Action::ALL
        .iter()
        .map(|&action| (bindings.labels(action), action.description()))
        .collect();
    rows.insert(3, ("Shift+←→↓".into(), "to wall or floor"));

    let area = page.middle(36, rows.len() as i32 + 4);
    let room = (area.height as usize - 2).min(rows.len());
    let (first, column) = (
        help.scroll.min(rows.len() - room),
        area.x + (area.width - 19).min(15),
    );
    page.centred(area, area.y, "KEYS", Tone::Accent);
    for (y, (keys, what)) in (area.y + 2..).zip(&rows[first..][..room]) {
        page.right(column, y, &cut(keys, column), Tone::Strong);
        page.text(column + 1, y, what, Tone::Plain);
    }
    if area.height as usize == rows.len() + 4 {
        page.centred(
            page.area(),
            area.y + area.height - 1,
            "Fill a row to clear it.",
            Tone::Dim,
        );
    }
    page.footer(
        (room < rows.len())
            .then(|| fixed("↑↓", "scroll"))
            .as_slice(),
    );
}

pub fn doctor(doctor: &Doctor, page: &mut Page) {
    let area = page.middle(76, 21);
    let keys = doctor
        .keys
        .iter()
        .map(|&key| describe(key))
        .collect::<Vec<_>>()
        .join(", ");
    let keys = (
        "keys",
        if keys.is_empty() {
            "press any key to see what it sends".into()
        } else {
            keys
        },
    );
    page.centred(area, area.y, "DOCTOR", Tone::Accent);
    let mut y = area.y + 1 + i32::from(area.height > 16);
    for (label, text) in [keys].into_iter().chain(doctor.findings(page.context)) {
        let lines = wrap(&text, area.width - 10);
        let is_keys = label == "keys";
        for row in 0..if is_keys { 2 } else { lines.len() } {
            if y < area.y + area.height {
                page.text(area.x, y, if row == 0 { label } else { "" }, Tone::Dim);
                page.text(
                    area.x + 10,
                    y,
                    lines.get(row).map_or("", String::as_str),
                    if is_keys { Tone::Strong } else { Tone::Plain },
                );
            }
            y += 1;
        }
    }
    page.footer(&[]);
}

fn describe(key: Key) -> String {
    let (control, shift) = (
        if key.control { "ctrl+" } else { "" },
        if key.shift { "shift+" } else { "" },
    );
    let phase = match key.phase {
        Phase::Press => "",
        Phase::Repeat => " repeated",
        Phase::Release => " released",
    };
    format!("{control}{shift}{}{phase}", key.code.name())
}

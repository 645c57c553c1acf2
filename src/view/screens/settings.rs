//! The settings screen: a list of settings, and a sample of the theme.

use crate::app::Context;
use crate::app::input::Control;
use crate::app::screens::SettingsScreen;
use crate::app::settings::{Setting, Timing};
use crate::game::{Side, Tetromino, Tile};
use crate::view::blocks::BlockStyle;
use crate::view::geometry::Point;
use crate::view::list::{ListRow, ListState};
use crate::view::painter::Painter;

const NO_MODIFIERS: &str =
    "Shift and Ctrl cannot be used here, because this terminal does not report them";

/// The area that the list and the theme's sample need together.
const WIDTH_WITH_SAMPLE: i32 = 72;
const HEIGHT_WITH_SAMPLE: i32 = 21;
const SAMPLE_WIDTH: i32 = 10;
const SAMPLE_SCALE: i32 = 2;
/// A piece, and a blank line under it.
const LINES_PER_PIECE: usize = 3;

pub fn draw(screen: &SettingsScreen, painter: &mut Painter) {
    let context = painter.context;
    let settings: Vec<_> = Setting::all().collect();
    let state = ListState {
        length: settings.len(),
        cursor: screen.cursor,
    };
    let row_at = |index: usize| {
        let setting = settings[index];
        ListRow {
            heading: heading(setting),
            label: setting.label(),
            value: context.settings.shown(setting),
        }
    };
    let description = description(screen, context);
    painter.menu("SETTINGS", state, &description, row_at);
    draw_theme_sample(painter);

    painter.footer();
}

/// The heading of the group that starts with this setting, if one does.
fn heading(setting: Setting) -> Option<&'static str> {
    match setting {
        Setting::Theme => Some("DISPLAY"),
        Setting::Countdown => Some("GAME"),
        Setting::Time(Timing::Das) => Some("HANDLING"),
        Setting::Preset => Some("KEYS"),
        Setting::PlayerKeys(Side::Home, Control::Left) => Some("PLAYER 1"),
        Setting::PlayerKeys(Side::Away, Control::Left) => Some("PLAYER 2"),
        _ => None,
    }
}

/// The text under the list, about the selected setting.
fn description(screen: &SettingsScreen, context: &Context) -> String {
    let setting = screen.setting();
    let keys = context.settings.keys(setting);
    let involves_modifier = screen.listening.is_some() || keys.iter().any(|key| key.is_modifier());
    let no_modifiers = involves_modifier && !context.has_modifier_keys;
    if let Some(warning) = &screen.warning {
        warning.clone()
    } else if screen.listening.is_some() {
        let prompt = "Press a new key to add it, or a key that is listed to remove it";
        if no_modifiers {
            format!("{prompt}\n{NO_MODIFIERS}")
        } else {
            prompt.to_owned()
        }
    } else if no_modifiers {
        NO_MODIFIERS.to_owned()
    } else if setting.needs_releases() && !context.has_releases {
        "This has no effect here, because your terminal repeats keys by itself".to_owned()
    } else {
        setting.description()
    }
}

/// Draws the seven pieces beside the list, if there is room.
fn draw_theme_sample(painter: &mut Painter) {
    let area = painter.centred_area(WIDTH_WITH_SAMPLE, HEIGHT_WITH_SAMPLE);
    if area.width < WIDTH_WITH_SAMPLE || area.height < HEIGHT_WITH_SAMPLE {
        return;
    }
    let x = area.right() - SAMPLE_WIDTH;
    for (y, kind) in (area.y..).step_by(LINES_PER_PIECE).zip(Tetromino::ALL) {
        let style = BlockStyle::Active(Tile::Piece(kind));
        painter.tetromino(Point::new(x, y), kind, SAMPLE_SCALE, style);
    }
}

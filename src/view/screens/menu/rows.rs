//! The text of the menu's entries: what is chosen on each, and what the player has achieved.

use super::BOX_WIDTH;
use crate::app::Context;
use crate::app::screens::{Achievements, Entry, Menu, Model};
use crate::formats::header::Category;
use crate::game::Mode;
use crate::names::Named;
use crate::tumble::DEFAULT_SIZE;
use crate::versus::Level;
use crate::view::list::ListRow;

pub fn row(entry: Entry, menu: &Menu, context: &Context) -> ListRow {
    ListRow {
        heading: None,
        label: label(entry, menu, context),
        value: value(entry, menu, context).unwrap_or_default(),
    }
}

fn label(entry: Entry, menu: &Menu, context: &Context) -> String {
    let name = entry.name();
    match entry {
        Entry::Play(Mode::Zen) => format!("{name} ‹speed {}›", context.settings.zen_speed.number()),
        Entry::Play(Mode::Dig) => format!("{name} ‹{} rows›", menu.choices.dig_rows),
        Entry::Play(Mode::Daily) => format!("{name} {}", context.wall().utc_date()),
        Entry::Tumble => format!("{name} ‹{0}×{0}›", menu.choices.tumble_size),
        Entry::Bot => format!("{name} ‹level {}›", menu.bot_level()),
        Entry::Spar => format!("{name} ‹{}›", menu.choices.partner),
        Entry::Drill => format!("{name} ‹{}›", menu.choices.drill),
        _ => name,
    }
}

/// The text on the right of an entry.
fn value(entry: Entry, menu: &Menu, context: &Context) -> Option<String> {
    let achievements = menu.achievements.as_ref();
    let best = |category| Some(best_text(achievements?.best(category)?, context));
    match entry {
        Entry::Play(mode) => best(Category::of(&menu.setup(mode))),
        // Only the usual size is ranked.
        Entry::Tumble if menu.choices.tumble_size == DEFAULT_SIZE => best(Category::Tumble),
        Entry::Resume => Some(achievements?.latest_unfinished?.name().to_owned()),
        Entry::Bot => achievements.map(ladder_marks),
        Entry::MatchRules => Some(format!("‹{}›", menu.choices.match_rules)),
        Entry::Spar => match menu.choices.partner {
            Model::Rank(rank) => Some(format!("{:.0} APM", rank.medians().apm)),
            Model::Rival(_) => None,
        },
        Entry::Train => match context.profile.training.percent_done(context.wall()) {
            0 => None,
            done => Some(format!("{done}% of today's")),
        },
        Entry::Drill => {
            // Levels are stored from 0, and the drill shows them as exercises from 1.
            let level = context
                .profile
                .drill_levels
                .get(menu.choices.drill.name())?;
            Some(format!("exercise {}", level.saturating_add(1)))
        }
        Entry::Rule(rule) => {
            let value = menu.custom_game.value(rule, context.settings.zen_speed);
            Some(format!("‹{value}›"))
        }
        _ => None,
    }
}

/// A narrow window has room only for the figure.
fn best_text(result: &str, context: &Context) -> String {
    if context.size.width >= BOX_WIDTH {
        format!("best {result}")
    } else {
        result.trim_end_matches(" points").to_owned()
    }
}

/// A mark for each level of the bot, which is solid if that level is beaten.
fn ladder_marks(achievements: &Achievements) -> String {
    let ladder = &achievements.ladder;
    Level::all()
        .map(|level| {
            if ladder.has_beaten(level) {
                '■'
            } else {
                '·'
            }
        })
        .collect()
}

/// The text under the list, about the selected entry.
pub fn description(menu: &Menu) -> String {
    let entry = menu.selected();
    let usual = match entry {
        Entry::Drill => menu.choices.drill.description().into(),
        Entry::Bot => format!("{} {}", entry.description(), menu.bot_level().likeness()),
        _ => entry.description().to_owned(),
    };
    let Some(achievements) = &menu.achievements else {
        return usual;
    };
    match entry {
        Entry::Resume if menu.resumes_covered_game() => "Go back to your game".into(),
        Entry::Resume if menu.covers_game => {
            "Go on with an earlier game. Esc goes back to this one".into()
        }
        Entry::Resume if achievements.latest_unfinished.is_none() => {
            "There is no unfinished game to go on with".into()
        }
        Entry::Play(Mode::Daily) if achievements.daily_streak > 0 => {
            format!(
                "{usual}. You have a {}-day streak",
                achievements.daily_streak
            )
        }
        Entry::Bot if achievements.ladder.has_beaten(menu.bot_level()) => {
            format!("{usual}. Beaten")
        }
        Entry::Bot => format!("{usual}. Not yet beaten"),
        _ => usual,
    }
}

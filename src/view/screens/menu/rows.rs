//! The text of the menu's entries: what is chosen on each, and what the player has achieved.

use crate::app::Context;
use crate::app::screens::{Achievements, Entry, Menu, Page, PartnerModel};
use crate::coach::course::Lesson;
use crate::formats::progress::Track;
use crate::formats::text::counted;
use crate::game::{Mode, RuleSetName};
use crate::names::Named;
use crate::records::MedalTargets;
use crate::versus::Level;
use crate::view::list::ListRow;
use crate::view::screens::shared::card::next_medal;

pub fn row(entry: Entry, menu: &Menu, context: &Context) -> ListRow {
    let value = value(entry, menu, context).unwrap_or_default();
    ListRow::new(label(entry, menu, context), value)
}

fn label(entry: Entry, menu: &Menu, context: &Context) -> String {
    let name = entry.name();
    match entry {
        Entry::Play(Mode::Zen) => format!("{name} ‹speed {}›", context.settings.zen_speed.number()),
        Entry::Play(Mode::Dig) => format!("{name} ‹{} rows›", menu.choices.dig_rows),
        Entry::Play(Mode::Daily) => format!("{name} {}", context.wall().utc_date()),
        Entry::Tumble => format!("{name} ‹{0}×{0}›", menu.choices.tumble_size),
        Entry::Bot => format!("{name} ‹{}›", menu.bot_level().name()),
        Entry::Spar => format!("{name} ‹{}›", menu.choices.partner),
        Entry::Drill => format!("{name} ‹{}›", menu.choices.drill),
        Entry::LiveDrill => format!("{name} ‹{}›", menu.choices.live_drill),
        _ => name,
    }
}

/// The text on the right of an entry.
fn value(entry: Entry, menu: &Menu, context: &Context) -> Option<String> {
    let achievements = menu.achievements.as_ref();
    match entry {
        Entry::Play(_) | Entry::Tumble => {
            let (targets, best) = medals(entry, menu)?;
            Some(targets.ranked_by.format(best?))
        }
        Entry::Open(_) if menu.place.page != Page::Main => Some("…".into()),
        Entry::Resume => Some(achievements?.latest_unfinished?.name().to_owned()),
        Entry::Bot => achievements.map(ladder_marks),
        Entry::MatchRules => Some(format!("‹{}›", menu.choices.match_terms.rules)),
        Entry::MatchLength => Some(match menu.choices.match_terms.first_to {
            Some(first_to) => format!("‹{first_to}›"),
            None => "‹no limit›".into(),
        }),
        Entry::Spar => match menu.choices.partner {
            PartnerModel::Rank(rank) => Some(format!("{:.0} APM", rank.medians().apm)),
            PartnerModel::Rival(_) => None,
        },
        Entry::SparOpener => Some(format!(
            "‹{}›",
            menu.choices.partner_opener.unwrap_or("as usual")
        )),
        Entry::Learn => match Lesson::total_stars(&context.profile) {
            (0, _) => None,
            (won, all) => Some(format!("★ {won}/{all}")),
        },
        Entry::Train => match context.profile.training.percent_done(context.today()) {
            0 => None,
            done => Some(format!("{done}% done today")),
        },
        Entry::Drill => {
            // Levels are stored from 0, and the drill shows them as exercises from 1.
            let track = Track::Drill(menu.choices.drill.name());
            let level = context.profile.progress(track).level;
            (level > 0).then(|| format!("exercise {}", level.saturating_add(1)))
        }
        Entry::LiveDrill => {
            let track = Track::Live(menu.choices.live_drill.name());
            let best = context.profile.progress(track).best;
            (best > 0).then(|| format!("best {best}"))
        }
        Entry::Rule(rule) => {
            let value = menu.custom_game.value(rule, context.settings.zen_speed);
            Some(format!("‹{value}›"))
        }
        _ => None,
    }
}

/// The medals of an entry's mode and the player's best result in it, once the games have been read.
pub fn medals(entry: Entry, menu: &Menu) -> Option<(MedalTargets, Option<i64>)> {
    let category = menu.category(entry)?;
    let best = menu.achievements.as_ref()?.best(category);
    Some((MedalTargets::for_category(category)?, best))
}

/// What there is to aim for in the selected mode.
pub fn goal(menu: &Menu) -> Option<String> {
    let entry = menu.selected();
    if entry == Entry::Tumble && menu.category(entry).is_none() {
        return Some("Medals are for 8×8 boards".into());
    }
    let (targets, best) = medals(entry, menu)?;
    let goal = next_medal(targets.next_after(best));
    Some(match menu.achievements.as_ref()?.daily_streak {
        days @ 1.. if entry == Entry::Play(Mode::Daily) => {
            format!("{goal}. Your streak is {}", counted(days as u64, "day"))
        }
        _ => goal,
    })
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
        Entry::LiveDrill => menu.choices.live_drill.description().into(),
        Entry::Bot => {
            let level = menu.bot_level();
            let about = match menu.choices.match_terms.rules {
                RuleSetName::Standard => entry.description().into(),
                RuleSetName::Tetrio => format!("It plays {}", level.likeness()),
            };
            format!("Level {level} of {}. {about}", Level::STRONGEST)
        }
        _ => entry.description().to_owned(),
    };
    let Some(achievements) = &menu.achievements else {
        return usual;
    };
    match entry {
        Entry::Resume if menu.resumes_covered_game() => "Go back to your game".into(),
        Entry::Resume if menu.covers_game => {
            "Resume an earlier game. Esc goes back to this one".into()
        }
        Entry::Resume if achievements.latest_unfinished.is_none() => {
            "You have no saved game to resume".into()
        }
        Entry::Spar if !achievements.rivals.is_empty() => {
            "Play a bot that plays like a TETR.IO rank, or like one of your opponents".into()
        }
        Entry::Bot if achievements.ladder.has_beaten(menu.bot_level()) => {
            format!("{usual}. You have beaten it")
        }
        _ => usual,
    }
}

//! The line that a player sends to a friend: their result, and the command for the same game.

use super::Context;
use crate::formats::board_text::{letters, rows};
use crate::formats::header::{Game, format_lock_resets};
use crate::formats::text::{counted, with_commas};
use crate::formats::time::precise;
use crate::game::{Setup, Status, Streak};
use crate::records::{RankedBy, Record, title_of};

/// Puts the line on the clipboard, and shows it.
pub fn copy_result(record: &Record, daily_streak: usize, context: &mut Context) {
    let line = share_line(record, daily_streak);
    context.notify(format!("Copied: {line}"));
    context.copy(line);
}

/// Such as "I scored 12,345 in tetroid marathon (bronze medal). Play the same pieces: tetroid play
/// marathon --seed 7".
fn share_line(record: &Record, daily_streak: usize) -> String {
    let mut remarks: Vec<_> = record.marks().into_iter().map(String::from).collect();
    if let Some(medal) = record.medal() {
        remarks.push(format!("{medal} medal"));
    }
    if record.is_daily() {
        remarks.push(format!("{daily_streak}-day streak"));
    }
    let mut line = achievement(record);
    if !remarks.is_empty() {
        line += &format!(" ({})", remarks.join(", "));
    }
    let invitation = match &record.header.game {
        Game::Tumble(deal) => Some(format!(
            "Try the same board: tetroid tumble --board {}",
            deal.board
        )),
        Game::Solo(setup) | Game::Round { setup, .. } => {
            play_command(setup).map(|command| format!("Play the same pieces: {command}"))
        }
    };
    match invitation {
        Some(invitation) => format!("{line}. {invitation}"),
        None => format!("{line}."),
    }
}

fn achievement(record: &Record) -> String {
    let game = format!("tetroid {}", title_of(&record.header));
    let totals = record.summary.totals;
    let time = precise(totals.time);
    match RankedBy::for_category(record.category()) {
        Some(RankedBy::Fastest) if record.summary.status == Status::Won => {
            format!("I finished {game} in {time}")
        }
        Some(RankedBy::Fastest) => format!("I cleared {} in {game}", counted(totals.lines, "line")),
        Some(RankedBy::Longest) => format!("I survived {time} in {game}"),
        Some(RankedBy::Combo) => format!("I reached combo {} in {game}", totals.combo),
        Some(RankedBy::OverPar) => format!("I solved {game} in {}", record.result()),
        Some(RankedBy::Score) | None => format!("I scored {} in {game}", with_commas(totals.score)),
    }
}

/// The command that starts a game with exactly this setup. Returns `None` if no flags can, as for
/// a game that began with a combo or waiting garbage, or under a TETR.IO replay's own rules.
pub fn play_command(setup: &Setup) -> Option<String> {
    let custom = setup.custom;
    let rules = custom.rule_set.map(|set| set.name);
    let has_flags = !setup.mode.traits().needs_opponent
        && custom.rule_set == rules.and_then(|name| name.rule_set())
        && custom.levels.is_none()
        && setup.streak == Streak::default()
        && setup.waiting_garbage == 0;
    if !has_flags {
        return None;
    }
    let mut command = format!("tetroid play {} --seed {}", setup.mode, setup.seed);
    let mut flag = |name: &str, value: Option<String>| {
        if let Some(value) = value {
            command += format!(" --{name} {value}").trim_end();
        }
    };
    let unless_empty = |text: String| Some(text).filter(|text| !text.is_empty());
    flag("rules", text(rules));
    flag("level", text(Some(setup.level).filter(|&level| level > 1)));
    flag("queue", unless_empty(letters(&setup.queue)));
    flag("hold", text(setup.held.map(|kind| kind.letter())));
    flag("board", unless_empty(rows(&setup.board).join("/")));
    flag("lines", text(custom.lines));
    flag("time", text(custom.seconds));
    flag("previews", text(custom.previews));
    flag("no-hold", custom.no_hold.then(String::new));
    flag("no-ghost", custom.no_ghost.then(String::new));
    flag("randomizer", text(custom.randomizer));
    flag("kicks", text(custom.kicks));
    flag("lock-resets", custom.lock_resets.map(format_lock_resets));
    flag("garbage", text(custom.garbage));
    flag("speed", text(custom.speed.map(|speed| speed.number())));
    Some(command)
}

fn text(value: Option<impl ToString>) -> Option<String> {
    value.map(|value| value.to_string())
}

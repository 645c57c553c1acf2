//! Matches against a person and a bot, and watching a bot.

use std::sync::mpsc::channel;

use super::*;
use crate::app::link::{Connection, LinkEvent};
use crate::app::screens::{Versus, Watch};
use crate::app::{BotKind, Command};
use crate::runtime::store::Archive;
use crate::versus::protocol::{Message, WireMove};
use crate::versus::{Level, Peer};

fn heard(message: Message) -> LinkEvent {
    LinkEvent::Received { id: 0, message }
}

fn moves(played: WireMove) -> Message {
    Message::Moves {
        yours: false,
        moves: vec![played],
    }
}

/// A match against Ada, who says that she is ready. Then `next` happens to the link.
fn against_ada(next: Option<LinkEvent>, script: &str) -> Frames {
    let first = |context: &mut Context, _: &mut Services| {
        let link = context.request(|sender| {
            sender.send(heard(Message::Have { mine: 0, yours: 0 }));
            sender.send(heard(Message::CaughtUp));
            sender.send(heard(moves(WireMove::Ready)));
            Command::Compute(Box::new(move || {
                if let Some(event) = next {
                    sender.send(event);
                }
            }))
        });
        let connection = Connection {
            id: 0,
            outbox: channel().0,
            name: "Ada".into(),
            seed: 1,
        };
        Versus::against_person(Peer::new(1), link, connection)
    };
    Frames::of(ScriptSetup::default(), first, script)
}

fn level_seven() -> BotKind {
    BotKind::BuiltIn(Level::new(7).unwrap())
}

#[test]
fn nothing_stops_a_match_against_a_person() {
    let frames = against_ada(None, "2000 p backspace h m ? @blur 3000");
    frames.last().shows("0:03").lacks("PAUSED");
}

#[test]
fn a_dropped_link_stops_the_clock_and_after_thirty_seconds_the_other_wins() {
    let frames = against_ada(Some(LinkEvent::Dropped { id: 0 }), "31000");
    frames.at(29_999).shows("Waiting 1 s for Ada").shows("0:00");
    frames
        .last()
        .shows("YOU WIN")
        .shows("Ada lost the link and did not come back within 30 s");
}

#[test]
fn an_illegal_move_ends_the_match_and_says_why() {
    let claimed_win = moves(WireMove::Step(0, 17, 0));
    let frames = against_ada(Some(heard(claimed_win)), "10");
    frames.last().shows("YOU WIN").shows("claimed a win");
}

#[test]
fn a_pause_stops_the_bot_too_and_ends_with_a_countdown() {
    let versus = |context: &mut Context, _: &mut Services| {
        Versus::against_bot(level_seven(), Some(1), context)
    };
    let unpaused = Frames::of(ScriptSetup::default(), versus, "7800");
    let paused = Frames::of(ScriptSetup::default(), versus, "4800 p 60000 p 1800 3000");
    paused.at(60_000).shows("PAUSED");
    assert_eq!(paused.last().text, unpaused.last().text);
}

#[test]
fn a_bot_moves_its_piece_visibly_wins_rounds_and_gives_a_rematch() {
    let folder = tempfile::tempdir().unwrap();
    let frames = Frames::of(
        storing_in(folder.path(), 1),
        |context, _| Versus::against_bot(level_seven(), Some(1), context),
        "60000 space 1900",
    );
    let mut times = frames.times();
    times.retain(|time| (1_800..5_000).contains(time));
    assert!(times.len() > 30);
    frames.at(59_000).shows("YOU LOSE");
    frames.last().shows("0-1").lacks("YOU LOSE");

    let archive = Archive::new(Some(folder.path().into()));
    let record = &archive.list().records[0];
    assert_eq!(record.result(), "lost to level 7 bot");

    let replay = Frames::of(
        ScriptSetup::default(),
        |context, _| Screen::replaying(archive.open(&record.path).unwrap(), context),
        "end",
    );
    // The rows above the result's panel, without the gap between the wells.
    let boards = |text: &str| -> Vec<String> {
        let without_gap = |line: &str| line.chars().take(34).chain(line.chars().skip(46)).collect();
        text.lines().take(7).map(without_gap).collect()
    };
    assert_eq!(boards(&replay.last().text), boards(&frames.at(59_000).text));
}

#[test]
fn the_bot_can_be_watched_in_every_mode_and_the_arrows_set_its_speed() {
    let pieces = |mode, script| {
        let mut pieces = 0;
        let first = |context: &mut Context, _: &mut Services| {
            Watch::new(Setup::new(mode, 1), Seeding::Chosen, level_seven(), context)
        };
        script::run(ScriptSetup::default(), first, script, |app, _| {
            if let Some(Screen::Watch(watch)) = app.screen() {
                pieces = watch.bot.session.state().pieces();
            }
        });
        pieces
    };
    for mode in Mode::solo() {
        assert!(pieces(mode, "3100") >= 6, "{mode}");
    }
    assert_eq!(pieces(Mode::Marathon, "down 3100"), 3);
    assert_eq!(pieces(Mode::Marathon, "up up 3100"), 15);
    assert_eq!(pieces(Mode::Marathon, "p 3100"), 0);
}

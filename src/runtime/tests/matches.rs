use std::sync::mpsc::channel;

use super::*;
use crate::app::link::{Connection, LinkEvent};
use crate::app::screens::{Versus, Watch};
use crate::app::{BotKind, Command};
use crate::versus::protocol::{Message, WireMove};
use crate::versus::{Level, Peer};

/// A match against someone who says that they are ready, and then does `next`.
fn against(name: &str, next: Option<LinkEvent>, cues: &[ScriptEvent]) -> Frames {
    let first = |context: &mut Context, _: &mut Services| {
        let link = context.ask(|sender| {
            let greeting = [
                Message::Have { mine: 0, yours: 0 },
                Message::CaughtUp,
                Message::Moves {
                    yours: false,
                    moves: vec![WireMove::Ready],
                },
            ];
            greeting
                .into_iter()
                .for_each(|message| sender.send(LinkEvent::Heard { id: 0, message }));
            Command::Compute(Box::new(move || {
                next.into_iter().for_each(|event| sender.send(event))
            }))
        });
        let mut versus = Versus::against_person(
            Peer::new(1),
            link,
            Connection {
                id: 0,
                outbox: channel().0,
                name: name.into(),
                seed: 1,
            },
        );
        crate::app::screens::Component::update(&mut versus, context);
        versus
    };
    Frames::of(ScriptSetup::default(), first, cues)
}

#[test]
fn nothing_stops_a_match_against_a_person() {
    let frames = against(
        "Ada",
        None,
        &[
            cues("2000 p backspace h m ?"),
            vec![ScriptEvent::Input(Input::FocusLost)],
            cues("3000"),
        ]
        .concat(),
    );
    assert!(
        frames.last().text.contains("0:03") && !frames.last().text.contains("PAUSED"),
        "{}",
        frames.last().text
    );
}

#[test]
fn a_dropped_link_stops_the_clock_and_after_thirty_seconds_the_other_wins() {
    let frames = against("Ada", Some(LinkEvent::Dropped { id: 0 }), &cues("31000"));
    assert!(
        frames.at(29_999).text.contains("Waiting 1 s for Ada")
            && frames.at(29_999).text.contains("0:00")
    );
    assert!(
        frames.last().text.contains("YOU WIN")
            && frames
                .last()
                .text
                .contains("Ada lost the link and did not come back within 30 s")
    );
}

#[test]
fn a_foul_ends_the_match_and_says_why() {
    let message = Message::Moves {
        yours: false,
        moves: vec![WireMove::Step(0, 17, 0)],
    };
    let frames = against(
        "Ada",
        Some(LinkEvent::Heard { id: 0, message }),
        &cues("10"),
    );
    assert!(frames.last().text.contains("YOU WIN") && frames.last().text.contains("claimed a win"));
}

#[test]
fn a_bot_moves_its_piece_visibly_wins_rounds_and_gives_a_rematch() {
    let folder = tempfile::tempdir().unwrap();
    let stage = ScriptSetup {
        folder: Some(folder.path()),
        ..ScriptSetup::default()
    };
    let frames = Frames::of(
        stage,
        |context, _| {
            Versus::against_bot(BotKind::BuiltIn(Level::new(7).unwrap()), Some(1), context)
        },
        &cues("60000 space 1900"),
    );
    assert!(
        frames
            .times()
            .iter()
            .filter(|&&time| (1_800..5_000).contains(&time))
            .count()
            > 30
    );
    assert!(frames.at(59_000).text.contains("YOU LOSE"));
    assert!(frames.last().text.contains("0-1") && !frames.last().text.contains("YOU LOSE"));

    let archive = Services::storing_in(Some(folder.path().into()))
        .archive
        .clone();
    let record = &archive.list().records[0];
    let replay = Frames::of(
        ScriptSetup::default(),
        |context, _| Screen::replaying(archive.open(&record.path).unwrap(), context),
        &cues("end"),
    );
    let boards = |text: &str| {
        text.lines()
            .take(7)
            .map(|line| line.chars().take(34).chain(line.chars().skip(46)).collect())
            .collect::<Vec<String>>()
    };
    assert_eq!(
        (record.result(), boards(&replay.last().text)),
        (
            "lost to level 7 bot".to_owned(),
            boards(&frames.at(59_000).text)
        )
    );
}

#[test]
fn the_bot_can_be_watched_in_every_mode_and_the_arrows_set_its_speed() {
    let pieces = |mode, script| {
        let mut pieces = 0;
        let first = |context: &mut Context, _: &mut Services| {
            Watch::new(
                Setup::new(mode, 1),
                Seeding::Chosen,
                BotKind::BuiltIn(Level::new(7).unwrap()),
                context,
            )
        };
        ScriptSetup::default().run_script(first, cues(script), |app| {
            if let Some(Screen::Watch(watch)) = app.screen() {
                pieces = watch.run.state.pieces()
            }
        });
        pieces
    };
    for mode in Mode::solo() {
        assert!(pieces(mode, "3100") >= 6, "{mode}");
    }
    assert_eq!(
        [
            pieces(Mode::Marathon, "down 3100"),
            pieces(Mode::Marathon, "up up 3100"),
            pieces(Mode::Marathon, "p 3100")
        ],
        [3, 15, 0]
    );
}

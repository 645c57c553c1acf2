//! Matches against a person and a bot, and watching a bot.

use std::cell::Cell;
use std::iter;
use std::path::Path;
use std::sync::mpsc::channel;

use super::*;
use crate::app::input::Code;
use crate::app::link::{Connection, LinkEvent};
use crate::app::screens::{Versus, Watch};
use crate::app::{BotKind, Command};
use crate::game::{Event, Side};
use crate::records::Record;
use crate::runtime::random_input::press;
use crate::runtime::script::ScriptEvent;
use crate::runtime::store::Archive;
use crate::task::Task;
use crate::timing::TimedEvent;
use crate::versus::protocol::{Message, WireMove};
use crate::versus::{Level, MAX_ROUND_EVENTS, MatchMove, MatchTerms, Peer};

fn heard(message: Message) -> LinkEvent {
    LinkEvent::Received { id: 0, message }
}

fn moves(played: WireMove) -> Message {
    Message::Moves {
        yours: false,
        moves: vec![played],
    }
}

/// The other side's messages on connecting: that it lacks nothing, and then both sides' moves so
/// far.
fn greeting(own_moves: &[WireMove], their_moves: &[WireMove]) -> Vec<LinkEvent> {
    let moves = |yours, moves: &[WireMove]| Message::Moves {
        yours,
        moves: moves.to_vec(),
    };
    let mut messages = vec![
        Message::Have { mine: 0, yours: 0 },
        moves(false, their_moves),
    ];
    if !own_moves.is_empty() {
        messages.push(moves(true, own_moves));
    }
    messages.push(Message::CaughtUp);
    messages.into_iter().map(heard).collect()
}

/// A match against Ada. After the greeting, and a frame, `next` happens to the link.
fn match_with_ada(
    peer: Peer,
    greeting: Vec<LinkEvent>,
    next: Option<LinkEvent>,
    context: &mut Context,
) -> Versus {
    let link = context.request(|sender| {
        for event in greeting {
            sender.send(event);
        }
        Command::Compute(Box::new(move || {
            if let Some(event) = next {
                sender.send(event);
            }
        }))
    });
    match_over(link, peer)
}

fn match_over(link: Task<LinkEvent>, peer: Peer) -> Versus {
    let connection = Connection {
        id: 0,
        outbox: channel().0,
        name: "Ada".into(),
        seed: 1,
        terms: peer.match_state().terms(),
    };
    Versus::online(peer, link, connection)
}

/// A match in which both players have said that they are ready.
fn against_ada(next: Option<LinkEvent>, script: &str) -> Frames {
    let ready = greeting(&[WireMove::Ready], &[WireMove::Ready]);
    Frames::record(
        ScriptSetup::default(),
        |context, _| match_with_ada(Peer::guest(1, RuleSetName::Standard), ready, next, context),
        script,
    )
}

/// The result of each stored game, newest first.
fn results(folder: &Path) -> Vec<String> {
    let records = Archive::new(Some(folder.into())).list().records;
    records.iter().map(Record::result).collect()
}

fn level_seven() -> BotKind {
    BotKind::BuiltIn(Level::new(7).unwrap())
}

#[test]
fn the_first_countdown_waits_until_the_player_is_ready() {
    let hosting = |their_moves: &[WireMove]| {
        let greeting = greeting(&[], their_moves);
        let peer = Peer::new(1, RuleSetName::Standard);
        let first =
            |context: &mut Context, _: &mut Services| match_with_ada(peer, greeting, None, context);
        Frames::record(ScriptSetup::default(), first, "60000 space 4500")
    };
    let frames = hosting(&[WireMove::Ready]);
    let waiting = frames.at(59_999);
    waiting.shows("Ada is ready!").shows("Press Space when");
    frames.last().shows("0:02").lacks("ready");
    hosting(&[]).last().shows("Waiting for Ada").shows("0:00");
}

#[test]
fn the_rounds_of_a_match_share_an_id_and_a_rematch_gets_another() {
    let folder = tempfile::tempdir().unwrap();
    let terms = MatchTerms {
        rules: RuleSetName::Standard,
        first_to: "2".parse().ok(),
    };
    let first = |context: &mut Context, _: &mut Services| {
        Versus::against_bot(BotKind::BuiltIn(Level::WEAKEST), terms, Some(1), context)
    };
    let lose_round = format!("2000 {} 2000", "x space ".repeat(14));
    let script = [&lose_round[..]; 3].join(" space ");
    let frames = Frames::record(storing_in(folder.path(), 1), first, &script);
    let after_round = |round: Millis| frames.at(4_000 * round - 1);
    after_round(1)
        .shows("ROUND LOST")
        .shows("Match point for Beginner")
        .shows("Space next round");
    after_round(2)
        .shows("FINAL SCORE")
        .shows("You lost to the Beginner")
        .shows("Space rematch");
    after_round(3).shows("ROUND 1");

    // The same chosen seed is another match.
    Frames::record(storing_in(folder.path(), 2), first, &lose_round);
    let listing = Archive::new(Some(folder.path().into())).list();
    let mut lengths: Vec<_> = listing
        .matches()
        .iter()
        .map(|one| one.rounds.len())
        .collect();
    lengths.sort();
    assert_eq!(lengths, [1, 1, 2]);
}

#[test]
fn nothing_stops_a_match_against_a_person() {
    let frames = against_ada(None, "2000 p backspace h m ? @blur 3000");
    frames.last().shows("0:03").lacks("PAUSED");
}

#[test]
fn a_dropped_link_stops_the_clock_and_after_thirty_seconds_nobody_wins() {
    let frames = against_ada(Some(LinkEvent::Dropped { id: 0 }), "31000");
    frames.at(29_999).shows("Waiting 1 s for Ada").shows("0:00");
    frames
        .last()
        .lacks("You beat")
        .shows("Lost the connection to Ada");
}

#[test]
fn a_round_whose_link_was_lost_has_a_result_only_if_it_is_known() {
    use WireMove::{Ready, Step};
    let result = |own_moves: &[WireMove], their_moves: &[WireMove], script| {
        let folder = tempfile::tempdir().unwrap();
        let link_sender = Cell::new(None);
        let first = |context: &mut Context, _: &mut Services| {
            let link = context.request(|sender| {
                for event in greeting(own_moves, &[Ready]) {
                    sender.send(event);
                }
                for &played in their_moves {
                    sender.send(heard(moves(played)));
                }
                link_sender.set(Some(sender));
                Command::Repaint
            });
            match_over(link, Peer::guest(1, RuleSetName::Standard))
        };
        script::run(storing_in(folder.path(), 1), first, script, |app, _| {
            if let Some(Screen::Versus(versus)) = app.screen()
                && versus.session.history().pieces() > 0
                && let Some(sender) = link_sender.take()
            {
                sender.send(LinkEvent::Dropped { id: 0 });
            }
        });
        results(folder.path())
    };
    // The player waits for Ada to come back, or gives up on her early.
    for script in ["1 a 31000", "1 a 5000"] {
        assert_eq!(result(&[Ready, DROP], &[], script), ["against Ada"]);
        let topped_out = [Ready, DROP, Step(100, 18, 0)];
        let [before, after] = [50, 200].map(|time| [Step(time, 7, 0)]);
        assert_eq!(result(&topped_out, &before, script), ["against Ada"]);
        assert_eq!(result(&topped_out, &after, script), ["lost to Ada"]);
    }
}

#[test]
fn an_illegal_move_ends_the_match_and_says_why() {
    let claimed_win = moves(WireMove::Step(0, 17, 0));
    let frames = against_ada(Some(heard(claimed_win.clone())), "10");
    frames.last().shows("YOU WIN");
    let frames = against_ada(Some(heard(claimed_win)), "1000");
    frames.last().shows("claiming a win");
}

#[test]
fn a_pause_stops_the_bot_too_and_ends_with_a_countdown() {
    let versus = |context: &mut Context, _: &mut Services| {
        Versus::against_bot(level_seven(), RuleSetName::Standard, Some(1), context)
    };
    let unpaused = Frames::record(ScriptSetup::default(), versus, "7800");
    let paused = Frames::record(ScriptSetup::default(), versus, "4800 p 60000 p 1800 3000");
    paused.at(60_000).shows("PAUSED");
    // The footers differ, since a tip lasts for a time that no pause stops.
    let above_footer = |frames: &Frames| -> Vec<String> {
        frames
            .last()
            .text
            .lines()
            .take(23)
            .map(str::to_owned)
            .collect()
    };
    assert_eq!(above_footer(&paused), above_footer(&unpaused));
}

#[test]
fn a_bot_moves_its_piece_visibly_wins_rounds_and_gives_a_rematch() {
    let folder = tempfile::tempdir().unwrap();
    let frames = Frames::record(
        storing_in(folder.path(), 1),
        |context, _| Versus::against_bot(level_seven(), RuleSetName::Standard, Some(1), context),
        "60000 space 500",
    );
    let mut times = frames.times();
    times.retain(|time| (1_800..5_000).contains(time));
    assert!(times.len() > 30);
    frames.at(59_000).shows("You lost to the Expert");
    frames.last().shows("0-1").lacks("You lost");

    let archive = Archive::new(Some(folder.path().into()));
    let record = &archive.list().records[0];
    assert_eq!(record.result(), "lost to Expert");

    let replay = Frames::record(
        ScriptSetup::default(),
        |context, _| Screen::replaying(archive.open(&record.path).unwrap(), context),
        "end",
    );
    // The top rows, without the middle of the screen, which the card covers.
    let boards = |text: &str| -> Vec<String> {
        let without_gap = |line: &str| line.chars().take(22).chain(line.chars().skip(58)).collect();
        // The stack of a game that has just been lost turns grey.
        let text = text.replace('▓', "▒");
        text.lines().skip(2).take(7).map(without_gap).collect()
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

const DROP: WireMove = WireMove::Step(0, 2, 0);
const RESIGN: WireMove = WireMove::Step(0, 18, 0);

#[test]
fn a_guest_who_quits_and_joins_again_has_the_round_stored_once() {
    let folder = tempfile::tempdir().unwrap();
    let play = |seed, peer, own_moves: &[WireMove], next| {
        let greeting = greeting(own_moves, &[WireMove::Ready]);
        Frames::record(
            storing_in(folder.path(), seed),
            |context, _| match_with_ada(peer, greeting, next, context),
            "space 1800 space",
        );
    };
    // The host keeps its games in the same folder, and its opponent has the same name.
    play(1, Peer::new(1, RuleSetName::Standard), &[], None);
    play(2, Peer::guest(1, RuleSetName::Standard), &[], None);
    assert_eq!(results(folder.path()), ["lost to Ada"; 2]);

    play(
        3,
        Peer::guest(1, RuleSetName::Standard),
        &[WireMove::Ready, DROP],
        Some(heard(moves(RESIGN))),
    );
    let mut results = results(folder.path());
    results.sort();
    assert_eq!(results, ["beat Ada", "lost to Ada"]);
}

#[test]
fn a_draw_is_stored_as_a_draw() {
    let folder = tempfile::tempdir().unwrap();
    let mut both_resign = greeting(&[WireMove::Ready, DROP, RESIGN], &[WireMove::Ready]);
    both_resign.push(heard(moves(RESIGN)));
    let frames = Frames::record(
        storing_in(folder.path(), 1),
        |context, _| {
            match_with_ada(
                Peer::guest(1, RuleSetName::Standard),
                both_resign,
                None,
                context,
            )
        },
        "1",
    );
    frames.last().shows("A DRAW");
    let record = &Archive::new(Some(folder.path().into())).list().records[0];
    assert_eq!(
        (record.status_name(), &record.result()[..]),
        ("drawn", "drew with Ada")
    );
    assert!(record.marks().is_empty());
}

#[test]
fn quitting_in_a_round_prints_the_score_that_the_records_have() {
    for (script, score, stored) in [("100", 0, 0), ("1800 space", 1, 1)] {
        let folder = tempfile::tempdir().unwrap();
        let first = |context: &mut Context, _: &mut Services| {
            Versus::against_bot(level_seven(), RuleSetName::Standard, Some(1), context)
        };
        let context = script::run(storing_in(folder.path(), 1), first, script, |_, _| {});
        assert_eq!(
            context.exit_summary.unwrap(),
            format!("Final score: you 0, Expert {score}.")
        );
        assert_eq!(results(folder.path()), vec!["lost to Expert"; stored]);
        for record in Archive::new(Some(folder.path().into())).list().records {
            assert_eq!(record.header.game.opponent(), Some("level 7 bot"));
        }
    }
}

#[test]
fn a_watched_bot_has_the_same_name_on_exit_as_on_screen() {
    let first = |context: &mut Context, _: &mut Services| {
        let setup = Setup::new(Mode::Marathon, 1);
        Watch::new(setup, Seeding::Chosen, level_seven(), context)
    };
    let context = script::run(ScriptSetup::default(), first, "1", |_, _| {});
    assert_eq!(
        context.exit_summary.unwrap(),
        "Expert scored 0 (0 lines, 0 pieces)."
    );
}

#[test]
fn a_flood_of_keys_ends_the_round() {
    let folder = tempfile::tempdir().unwrap();
    let start = [ScriptEvent::Wait(1_800), press(Code::SPACE)];
    let flood = iter::repeat_n(press(Code::Char('x')), MAX_ROUND_EVENTS + 10);
    let context = storing_in(folder.path(), 1).run_script(
        |context, _| Versus::against_bot(level_seven(), RuleSetName::Standard, Some(1), context),
        start.into_iter().chain(flood),
        |_| {},
    );
    assert_eq!(context.failure, None);
    assert_eq!(
        context.notice(),
        Some("The round has reached its limit of moves")
    );
    assert_eq!(results(folder.path()), ["lost to Expert"]);
}

#[test]
fn a_match_ends_when_it_has_no_room_for_another_round() {
    let mut peer = Peer::new(1, RuleSetName::Standard);
    let hold = MatchMove::Event(TimedEvent::new(0, Event::Hold));
    while peer.has_room_for_round() {
        for side in Side::BOTH {
            peer.play(side, MatchMove::Ready).unwrap();
        }
        for side in Side::BOTH {
            for _ in 1..MAX_ROUND_EVENTS {
                peer.play(side, hold).unwrap();
            }
            peer.end_board(side, Event::Resign);
        }
    }
    // Ada has all of those moves already.
    let mine = 3 * (MAX_ROUND_EVENTS + 1);
    let greeting = vec![
        heard(Message::Have { mine, yours: mine }),
        heard(Message::CaughtUp),
    ];
    let frames = Frames::record(
        ScriptSetup::default(),
        |context, _| match_with_ada(peer, greeting, None, context),
        "1000",
    );
    frames.last().shows("The match has reached its");
}

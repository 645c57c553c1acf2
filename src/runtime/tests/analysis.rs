//! The analysis board: its ways in, its edits, its tree of moves and the engine's lines.

use std::sync::Arc;

use super::*;
use crate::app::input::{Code, Input, Key, Pressed, TimedInput};
use crate::app::screens::AnalysisScreen;
use crate::app::{App, Command, Component, Now, Size};
use crate::formats::diagrams::Diagrams;
use crate::formats::fumen::{self, Page};
use crate::view;

/// Six pieces clear this board.
const OPENER: &str = "GGGG....../GGGG....../GGGG....../GGGG......";

fn board(board: &str, queue: &str) -> impl FnOnce(&mut Context, &mut Services) -> AnalysisScreen {
    let start = setup(Mode::Practice, board, queue);
    let previews = queue.len().checked_sub(1);
    move |context, _| AnalysisScreen::new(start, previews, Vec::new(), 0, context)
}

fn frames(start: &str, queue: &str, script: &str) -> Frames {
    Frames::record(ScriptSetup::default(), board(start, queue), script)
}

/// The pages of the last fumen that the script copies.
fn copied(start: &str, queue: &str, script: &str) -> Vec<Page> {
    let context = script::run(
        ScriptSetup::default(),
        board(start, queue),
        script,
        |_, _| {},
    );
    let diagrams: Diagrams = context.exit_lines.last().unwrap().parse().unwrap();
    diagrams.pages
}

fn painted(start: &str, script: &str) -> String {
    copied(start, "T", &format!("{script} f"))[0]
        .board
        .to_string()
}

/// A script word that pastes a fumen with a page of full rows, and then a quiz.
fn paste() -> String {
    let page = |board: &str, comment: &str| Page {
        comment: comment.into(),
        ..board.parse::<Diagrams>().unwrap().pages.remove(0)
    };
    let pages = [
        page("IIIIGGGGGG", "Solved"),
        page("G.........", "#Q=[L](T)SZ"),
    ];
    format!("@paste={}", fumen::encode(pages))
}

#[test]
fn the_engine_finds_a_perfect_clear_and_says_when_it_has_stopped() {
    let run = frames(OPENER, "SZOLJIT", "1");
    run.first().shows("Thinking 1/7");
    run.last().shows("Perfect clear in 6");

    // A script stops the search early, but with only one piece known it still finishes.
    let context = Context::new(
        Default::default(),
        Size::USUAL,
        Now::default(),
        1,
        Arc::new(|| {}),
    );
    let start = setup(Mode::Practice, "", "O");
    let mut app = App::new(context, |context| {
        AnalysisScreen::new(start, Some(0), Vec::new(), 0, context).into()
    });
    while let Some(Command::Compute(work)) = app.context.take_commands().pop() {
        work();
        app.handle(
            TimedInput {
                at: 0,
                input: Input::TaskReady,
            },
            Now::default(),
        );
    }
    assert!(view::draw(&app, MONO).to_text().contains("Stopped 7/7"));
}

#[test]
fn the_engine_waits_under_a_game_even_after_that_is_restarted() {
    let waker = Arc::new(|| {});
    let context = Context::new(Default::default(), Size::USUAL, Now::default(), 1, waker);
    let mut app = App::new(context, |context| AnalysisScreen::empty(context).into());
    let mut searches_after = |code| {
        app.context.take_commands();
        let at = app.context.now;
        let input = Input::Key(Key::pressed(code));
        let now = Now {
            elapsed: at + 100,
            ..Now::default()
        };
        app.handle(TimedInput { at, input }, now);
        app.advance(now);
        let mut commands = app.context.take_commands();
        commands.retain(|command| matches!(command, Command::Compute(_)));
        commands.len()
    };
    let [play_on, restart] = ['t', 'r'].map(Code::Char);
    assert_eq!(
        [play_on, restart, Code::Esc].map(&mut searches_after),
        [0, 0, 1]
    );
}

#[test]
fn a_line_can_be_stepped_through_copied_and_played() {
    let shown = |script| frames(OPENER, "SZOLJIT", script);
    shown("h right right left").last().shows("Piece 2/");
    shown("h right right enter").last().shows("Move 2");
    let pages = copied(OPENER, "SZOLJIT", "h f");
    assert_eq!(pages[0].comment, "#Q=[](S)ZOLJIT");
    assert!(pages[0].piece.is_some() && pages[6].board.is_empty());
}

#[test]
fn a_deeper_answer_waits_while_a_line_is_stepped_through() {
    let waker = Arc::new(|| {});
    let context = &mut Context::new(Default::default(), Size::USUAL, Now::default(), 1, waker);
    let start = setup(Mode::Practice, "", "SZOLJIT");
    let mut screen = AnalysisScreen::new(start, Some(6), Vec::new(), 0, context);
    let mut round_after = |keys: &[Code]| {
        for &code in keys {
            let pressed = Pressed {
                control: None,
                key: Key::pressed(code),
                typed: code,
                action: None,
                may_be_repeat: false,
            };
            screen.keys(context).dispatch(&mut screen, pressed, context);
        }
        for command in context.take_commands() {
            if let Command::Compute(work) = command {
                work();
            }
        }
        screen.update(context);
        screen.thinker.analysis.clone()
    };
    let first = round_after(&[]);
    assert_eq!(round_after(&[Code::Enter, Code::Right]), first);
    assert_ne!(round_after(&[Code::Down]), first);
}

#[test]
fn keys_and_the_mouse_paint_and_erase() {
    assert_eq!(painted("", "e space right '4 space"), "GT........");
    assert_eq!(painted("", "e right enter"), "G.GGGGGGGG");
    assert_eq!(painted("", "@click=12,21 @drag=19,21"), "GGGG......");
    assert_eq!(
        painted("GGG.G.....", "@click=14,21 @drag=18,21"),
        "G...G....."
    );
    assert_eq!(
        painted("G.........", "@click=11,21 @click=12,22"),
        "G........."
    );
    assert_eq!(painted("G.........", "e delete backspace"), "G.........");
    assert_eq!(painted("", "esc '[<0;13;22M"), "G.........");
    // In the smallest window the first click only enlarges the board.
    assert_eq!(
        painted("", "@size=30x13 @click=3,10 @click=3,10"),
        ".G........"
    );
}

#[test]
fn the_form_sets_the_pieces_of_the_game_that_is_played_on() {
    let script = "e up enter space e n 'tiq down l down '3 down right down '4 enter t";
    let run = frames("G.........", "", script);
    let state = run.last().state();
    assert_eq!(state.board().to_string(), "G.........");
    assert_eq!(run.last().piece().0, 'T');
    assert_eq!(state.held().map(|kind| kind.letter()), Some('L'));
    assert_eq!(state.streak().clears_in_a_row, 3);
    assert!(state.streak().last_was_difficult());
    assert_eq!(state.waiting_garbage(), 4);
    frames("", "", "n q").last().shows("'q' is not a piece");
}

#[test]
fn trying_another_move_keeps_the_first_line() {
    let two_lines = "space space backspace backspace shift+left space";
    frames("", "OOO", two_lines).last().shows("branch 2/2");
    let pages = copied("", "OOO", &format!("{two_lines} o . y"));
    assert_eq!(pages.len(), 3);
    assert_eq!(pages[2].board.height(), 4);
}

#[test]
fn a_pasted_fumen_opens_with_its_pages_and_pauses_a_game() {
    let after = |keys: &str| Frames::marathon(&format!("{} {keys}", paste()));
    after("").last().shows("Solved").shows("1 full row");
    after("]").last().shows("Queue TSZ").shows("Hold L");
    after("] space [ ]").last().shows("Move 1");
    assert_eq!(after("esc 100").last().status(), Status::Paused);
    Frames::marathon(&format!("m {}", paste()))
        .last()
        .shows("page 1/2");
    frames("", "", &paste()).last().shows("page 1/2");
    frames("", "", "@paste=v115@vh")
        .last()
        .shows("Can't open that");
}

#[test]
fn a_pasted_pages_piece_is_placed_or_said_not_to_be() {
    let locking = "v115@RhF8DeF8NeTMJ";
    let board = &copied("", "", &format!("@paste={locking} f"))[0].board;
    assert_eq!(board.to_string(), "GGGGGGOO../GGGGGGOO..");
    frames("", "", &format!("@paste={locking}"))
        .last()
        .shows("page 2/2");
    let shown = frames("", "", "@paste=v115@RhF8DeF8NeTMn_try_it");
    shown.last().shows("placed").shows("try it");
}

#[test]
fn one_key_opens_it_from_practice_a_review_and_a_replay_unless_it_is_bound() {
    let practice = |settings, script| Frames::practice(settings, "OTISZJL", script);
    practice("", "space l").last().shows("Random TISZJL");
    practice("keys.hold = 'l'", "l").last().lacks("ANALYSIS");
    practice("keys.hold = 'l'", "f2").last().shows("ANALYSIS");
    Frames::marathon("l").last().lacks("ANALYSIS");

    let over = format!("{} 600", "space ".repeat(12));
    for way in ["v l", "m >records enter enter end l"] {
        let folder = tempfile::tempdir().unwrap();
        let game = setup(Mode::Marathon, "", "OOOOOOOOOOOOOOO");
        let run = Frames::game(storing_in(folder.path(), 1), game, &format!("{over} {way}"));
        run.last().shows("ANALYSIS").shows("Random OO");
    }
}

#[test]
fn the_well_scrolls_to_the_top_of_a_tall_stack_and_follows_the_piece_down() {
    // Only the highest block is not garbage, which has another symbol.
    let tower = format!("I........./{}", ["G........."; 25].join("/"));
    frames(&tower, "O", "").last().shows("▓▓").shows("└····");
    frames(&tower, "O", "shift+down").last().shows("└────");
    let line_of_hold = |board: &str| {
        let run = frames(board, "O", "");
        let mut lines = run.last().text.lines();
        lines.position(|line| line.contains("HOLD"))
    };
    assert_eq!(line_of_hold(&tower), line_of_hold(""));

    // The first click only scrolls to the brush, so it paints nothing.
    let before = frames(&tower, "O", "@click=20,21");
    before.last().lacks("Edited");
}

#[test]
fn a_slip_from_space_or_a_rotation_key_does_not_leave_practice() {
    for slip in ["s", "d", "f", "v", "b", "n"] {
        let frames = Frames::practice("", "OT", &format!("{slip} space"));
        assert_eq!(frames.last().lacks("ANALYSIS").pieces(), 1, "{slip}");
    }
}

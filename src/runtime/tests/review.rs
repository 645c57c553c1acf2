//! The review screen. These tests pin none of the engine's figures.

use std::sync::Arc;

use super::*;
use crate::app::screens::ReviewScreen;
use crate::cancel::CancelToken;
use crate::coach::Review;
use crate::formats::header::Imported;
use crate::formats::state_json::parse_event;
use crate::game::{Event, GameState};
use crate::records::LoadedGame;
use crate::runtime::review;
use crate::timing::{History, TimedEvent};

/// A game with an event each second.
struct Played {
    setup: Setup,
    history: Arc<History>,
}

impl Played {
    fn new(setup: Setup, events: &[Event]) -> Self {
        let mut history = History::new(GameState::new(&setup));
        for (second, &event) in (1..).zip(events) {
            history.push(TimedEvent::new(1_000 * second, event));
        }
        Self {
            setup,
            history: Arc::new(history),
        }
    }

    /// Every piece is dropped where it spawns.
    fn careless() -> Self {
        let setup = setup(Mode::Versus, "GGGG.GGGGG", "SZLJTOISZLJ");
        Self::new(setup, &[Event::Drop; 9])
    }

    /// Five rows come while its second piece falls.
    fn attacked() -> Self {
        let events = [Event::Drop, Event::Attack(5), Event::Left, Event::Drop];
        Self::new(setup(Mode::Versus, "", "ITOSZ"), &events)
    }

    fn review(&self) -> Review {
        review(&self.history, &CancelToken::new(), |_| {})
    }

    fn screen(&self, context: &mut Context) -> ReviewScreen {
        ReviewScreen::new(
            LoadedGame::just_played(self.setup.clone(), self.history.clone()),
            context,
        )
    }

    fn frames(&self, script: &str) -> Frames {
        let script = format!("1 {script}");
        Frames::record(
            ScriptSetup::default(),
            |context, _| self.screen(context),
            &script,
        )
    }
}

#[test]
fn it_opens_on_the_costliest_moment_and_tab_goes_round_them() {
    let game = Played::careless();
    let moments = game.review().key_moments();
    assert!(moments.len() > 1);
    for (tabs, piece) in moments.iter().chain(&moments[..1]).enumerate() {
        game.frames(&"tab ".repeat(tabs))
            .last()
            .shows("KEY MOMENTS")
            .shows(&format!("Piece {}/9", piece + 1));
    }
    let second = format!("Piece {}/9", moments[1] + 1);
    game.frames("'2").last().shows(&second);
    game.frames("home right").last().shows("Piece 2/9");
}

#[test]
fn both_lines_step_together_to_their_end_and_round_again() {
    let game = Played::careless();
    let review = game.review();
    let first = review
        .moves()
        .find_map(|one| Some((one.piece, one.lines(&game.history)?)));
    let (piece, lines) = first.unwrap();
    let steps = lines.coach.len();
    let later = if lines.was_played {
        "YOUR LINE"
    } else {
        "YOUR BEST"
    };
    for (keys, own, step) in [
        ("]".to_owned(), later, format!("2/{steps}")),
        ("] [ [".to_owned(), "YOUR MOVE", format!("1/{steps}")),
        ("] ".repeat(steps + 2), later, "end".to_owned()),
        (
            "space ".repeat(steps + 1),
            "YOUR MOVE",
            format!("1/{steps}"),
        ),
    ] {
        game.frames(&format!("home {} {keys}", "right ".repeat(piece)))
            .last()
            .shows(&format!("{own} {step}"))
            .shows(&format!("COACH {step}"))
            .shows("queue")
            .shows("sent");
    }
}

#[test]
fn the_whole_reason_is_on_show_at_every_size() {
    let game = Played::careless();
    let mut script = String::from("1");
    for size in [
        "80x24", "79x20", "61x13", "60x24", "48x23", "30x13", "30x40", "130x45",
    ] {
        script += &format!(" @size={size} home {}", "right ".repeat(8));
    }
    let first = |context: &mut Context, _: &mut Services| game.screen(context);
    script::run(ScriptSetup::default(), first, &script, |app, text| {
        let Some(Screen::Review(screen)) = app.screen() else {
            return;
        };
        let mut rest = text;
        for word in screen.advice.split(' ') {
            let found = rest.split_once(word);
            rest = found.unwrap_or_else(|| panic!("no {word} in\n{text}")).1;
        }
        assert!(text.contains("YOUR MOVE") && text.contains('┘'), "{text}");
    });
}

#[test]
fn garbage_that_came_while_the_piece_fell_is_drawn_and_kept() {
    let game = Played::attacked();
    game.frames("end").last().shows("garbage 5").shows("█ ·");
    let taken_over = game.frames("end enter");
    assert_eq!(taken_over.last().pieces(), 1);
    assert_eq!(taken_over.last().state().waiting_garbage(), 5);
    game.frames("end l").last().shows("ANALYSIS").shows("█ ·");
}

#[test]
fn a_piece_above_the_walls_is_in_view() {
    let mut tall = setup(Mode::Versus, &["GGGGGGGGG."; 20].join("/"), "OOO");
    tall.custom.rule_set = RuleSetName::Tetrio.rule_set();
    let game = Played::new(tall, &[Event::Left, Event::Left, Event::Left, Event::Drop]);
    let frames = game.frames("home");
    assert!(frames.last().text.matches("████").count() >= 2);
}

#[test]
fn an_imported_game_has_its_players_name_and_the_note_keeps_off_the_boards() {
    let game = Played::careless();
    let first = |context: &mut Context, _: &mut Services| {
        let imported = Imported {
            player: "ada".into(),
            account: None,
            round: 2,
            replay_length: None,
        };
        let note = "This is ada's side.".to_owned();
        let mut screen = game.screen(context).with_note(Some(note));
        screen.job.game.header.imported = Some(imported);
        screen
    };
    let frames = Frames::record(ScriptSetup::default(), first, "1");
    let frame = frames.last().shows("This is ada's side.").lacks("YOUR");
    let titles = frame.text.lines().next().unwrap();
    assert!(titles.contains("ada 1/") && titles.contains("COACH"));
}

#[test]
fn it_names_the_opener_and_shows_the_books_move_where_that_was_left() {
    // The first bag of a DT cannon, but for its T.
    let keys = "left left left left drop cw right drop drop right right right right drop drop \
                right right right right drop left left left drop";
    let events: Vec<_> = keys.split(' ').flat_map(parse_event).collect();
    let game = Played::new(setup(Mode::Versus, "", "OILJSZT"), &events);
    game.frames("").last().shows("Opener: DT cannon");
    game.frames("o")
        .last()
        .shows("BOOK")
        .shows("This move leaves the");
}

#[test]
fn a_player_who_is_told_to_hold_is_given_the_key_and_sees_the_gap() {
    Played::new(setup(Mode::Sprint, "", "SLJOIT"), &[Event::Drop])
        .frames("")
        .last()
        .shows("press C to hold")
        .shows("××");
}

#[test]
fn garbage_is_told_from_the_players_own_blocks() {
    Played::careless()
        .frames("end")
        .last()
        .shows("▒▒")
        .shows("▓▓");
}

#[test]
fn a_review_with_no_criticism_says_so_and_opens_on_the_last_piece() {
    let events = [
        &[Event::Left; 4][..],
        &[Event::Drop],
        &[Event::Right; 4],
        &[Event::Drop],
    ]
    .concat();
    let game = Played::new(setup(Mode::Marathon, "....GG....", "IIII"), &events);
    game.frames("")
        .last()
        .shows("The coach found no bad habits")
        .shows("Piece 2/2");
}

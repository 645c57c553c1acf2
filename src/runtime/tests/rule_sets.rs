//! Games under TETR.IO's rules, as a player meets them.

use super::*;
use crate::app::BotKind;
use crate::app::screens::{AnalysisScreen, LobbyState, Menu, Versus, Watch};
use crate::game::tests::stack;
use crate::game::{Event, GameState, Kicks, RuleSet, Side};
use crate::runtime::store::Archive;
use crate::timing::{History, TimedEvent};
use crate::versus::Level;

/// An S that is let down on its side and turned clears two lines here.
const S_SLOT: &str = "GGGG..GGGG/GGG..GGGGG/.GGGGGGGGG";
/// In monochrome, only the active piece and the previews are solid.
const SOLID_I: &str = "████████";

fn tetrio(mode: Mode, board: &str, queue: &str) -> Setup {
    let mut setup = setup(mode, board, queue);
    setup.custom.rule_set = Some(RuleSet::TETRIO);
    setup
}

fn playing(setup: Setup, script: &str) -> Frames {
    Frames::game(ScriptSetup::default(), setup, script)
}

/// The game that takes over after these events, all at time 0.
fn after(script_setup: ScriptSetup, setup: Setup, events: &[Event], script: &str) -> Frames {
    let events: Vec<_> = events.iter().map(|&e| TimedEvent::new(0, e)).collect();
    let first =
        |context: &mut Context, _: &mut Services| Play::taking_over(setup, &events, context);
    Frames::record(script_setup, first, script)
}

#[test]
fn each_new_piece_steps_down_in_the_next_frame_and_then_falls_at_the_modes_speed() {
    let frames = playing(tetrio(Mode::Marathon, "", "OTIL"), "450 space 100 c 400");
    let rows = [0, 16, 315, 316, 450, 466, 550, 566, 866].map(|time| frames.at(time).corner().1);
    assert_eq!(rows, [21, 20, 20, 19, 21, 20, 21, 20, 19]);
}

#[test]
fn a_new_piece_is_on_show_in_every_window_however_high_the_stack() {
    let tall = stack("GG.......G", 22);
    for board in ["", &tall] {
        for (width, height, piece) in [(80, 23, SOLID_I), (80, 24, SOLID_I), (120, 46, SOLID_I)] {
            let mut setup = tetrio(Mode::Practice, board, "I");
            setup.custom.previews = Some(0);
            let frames = Frames::game(sized(width, height), setup.clone(), "");
            assert_eq!(frames.first().corner().1, 21);
            frames.first().shows(piece);

            let analysis = |context: &mut Context, _: &mut Services| {
                AnalysisScreen::new(setup, None, Vec::new(), 0, context)
            };
            Frames::record(sized(width, height), analysis, "")
                .first()
                .shows(piece);
        }
    }
    let smallest = |script| Frames::game(sized(30, 13), tetrio(Mode::Practice, "", "I"), script);
    let top_line = |frames: Frames| frames.last().text.lines().next().unwrap().to_owned();
    assert_ne!(top_line(smallest("")), top_line(smallest("left")));
}

#[test]
fn any_piece_spins_and_is_explained_and_counted() {
    let mut setup = tetrio(Mode::Practice, S_SLOT, "S");
    setup.custom.lines = Some(3);
    let script = "3000 x left shift+down x space";
    playing(setup.clone(), script)
        .last()
        .shows("MINI S-SPIN")
        .shows("any piece")
        .lacks("T-spin");
    setup.custom.lines = Some(2);
    playing(setup, &format!("{script} 2000 down"))
        .last()
        .shows("other spins")
        .lacks("T-spins");
}

#[test]
fn the_chain_and_its_surge_are_on_show_in_every_window() {
    let chained = |chain| {
        let mut setup = tetrio(Mode::Marathon, "", "");
        setup.streak.chain = chain;
        setup
    };
    playing(chained(1), "").last().lacks("B2B").shows("tetrio");
    playing(chained(4), "")
        .last()
        .shows("B2B ×3")
        .lacks("surge");
    playing(chained(6), "").last().shows("B2B ×5 surge 5");
    let smallest = Frames::game(sized(30, 13), chained(6), "");
    smallest.last().shows("B2B×5 +5");
}

#[test]
fn garbage_is_shaded_until_it_can_rise() {
    let setup = tetrio(Mode::Marathon, "", "T");
    let frames = after(ScriptSetup::default(), setup, &[Event::Attack(2)], "p 400");
    frames.at(332).shows("▒");
    frames.at(333).lacks("▒");
}

#[test]
fn overtime_comes_after_three_minutes_but_not_without_a_clock() {
    let mut zen = tetrio(Mode::Zen, "", "");
    zen.custom.speed = crate::game::Speed::new(1);
    let frames = playing(zen, &"left 10000 ".repeat(19));
    frames.at(180_999).lacks("OVERTIME");
    frames.last().shows("OVERTIME").shows("×1.08");

    let practice = playing(tetrio(Mode::Practice, "", ""), "200000");
    assert_eq!(practice.last().state().overtime(), 0);
}

#[test]
fn a_game_is_stored_unranked_by_name_and_is_rewound_and_resumed_exactly() {
    let folder = tempfile::tempdir().unwrap();
    let mut setup = Setup::new(Mode::Marathon, 0);
    setup.custom.rule_set = Some(RuleSet::TETRIO);
    let first = |context: &mut Context, _: &mut Services| Play::new(setup, Seeding::Fresh, context);
    let script = "400 space 400 left space 400 backspace 400 right space";
    let played = Frames::record(storing_in(folder.path(), 1), first, script);

    let records = Archive::new(Some(folder.path().into())).list().records;
    assert_eq!(records[0].marks(), ["tetrio", "rewound"]);
    assert!(!records[0].is_ranked());

    let menu = |context: &mut Context, _: &mut Services| Menu::new(context);
    let resumed = Frames::record(storing_in(folder.path(), 2), menu, ">resume enter");
    assert_eq!(resumed.last().state(), played.last().state());
}

#[test]
fn the_menu_offers_the_rules_for_a_custom_game_and_a_match() {
    let custom = "m >custom enter >rules right";
    let frames = Frames::marathon(&format!("{custom} 1 >start enter"));
    frames.at(0).shows("‹tetrio›").shows("‹srs+›");
    assert_eq!(
        frames.last().state().rules().movement,
        RuleSet::TETRIO.movement
    );

    let frames = Frames::marathon(&format!("{custom} >kicks left >start enter"));
    assert_eq!(frames.last().state().rules().movement.kicks, Kicks::Srs);

    let frames = Frames::marathon(&format!("{custom} >mode right 1 >start enter"));
    frames.at(0).shows("‹classic›").lacks("tetrio");
    assert_eq!(frames.last().state().rules(), &Mode::Classic.rules());

    let versus = Frames::marathon("m >versus enter >rules right >bot enter");
    versus.last().shows("Beginner").shows("tetrio");

    let host = "m >versus enter >rules right >host enter";
    let mut hosted = None;
    let marathon = |context: &mut Context, _: &mut Services| {
        Play::new(Setup::new(Mode::Marathon, 1), Seeding::Chosen, context)
    };
    script::run(ScriptSetup::default(), marathon, host, |app, _| {
        if let Some(Screen::Lobby(lobby)) = app.screen()
            && let LobbyState::Hosting { terms, .. } = lobby.state
        {
            hosted = Some(terms.rules);
        }
    });
    assert_eq!(hosted, Some(RuleSetName::Tetrio));
}

#[test]
fn a_round_is_stored_and_replayed_but_does_not_climb_the_ladder() {
    let folder = tempfile::tempdir().unwrap();
    let versus = |context: &mut Context, _: &mut Services| {
        let bot = BotKind::BuiltIn(Level::new(7).unwrap());
        Versus::against_bot(bot, RuleSetName::Tetrio, Some(1), context)
    };
    let frames = Frames::record(storing_in(folder.path(), 1), versus, "90000");
    frames.last().shows("You lost to");

    let archive = Archive::new(Some(folder.path().into()));
    let mut listing = archive.list();
    let opened = archive.open(&listing.records[0].path).unwrap();
    let events = &opened.recording.events[Side::Home as usize];
    assert!(events.iter().any(|timed| timed.event == Event::Arrive));
    let replay = |context: &mut Context, _: &mut Services| Screen::replaying(opened, context);
    Frames::record(ScriptSetup::default(), replay, "end")
        .last()
        .shows("tetrio");

    listing.records[0].summary.status = Status::Won;
    assert_eq!(listing.ladder().beaten().count(), 0);
}

#[test]
fn the_bot_plays_hundreds_of_pieces() {
    let watch = |context: &mut Context, _: &mut Services| {
        let bot = BotKind::BuiltIn(Level::new(7).unwrap());
        Watch::new(
            tetrio(Mode::Marathon, "", ""),
            Seeding::Chosen,
            bot,
            context,
        )
    };
    let mut pieces = 0;
    script::run(ScriptSetup::default(), watch, "up up 60000", |app, _| {
        if let Some(Screen::Watch(watch)) = app.screen() {
            assert!(!watch.is_over());
            pieces = watch.bot.session.state().pieces();
        }
    });
    assert!(pieces >= 290, "{pieces}");
}

#[test]
fn the_analysis_board_keeps_a_games_rules_and_can_switch_them() {
    let analysed = |script: &str| {
        let mut setup = tetrio(Mode::Versus, "", "");
        setup.streak.chain = 6;
        let attack = TimedEvent::new(0, Event::Attack(3));
        let drop = TimedEvent::new(0, Event::Drop);
        let history = History::from_events(GameState::new(&setup), &[attack, drop]);
        let first = |context: &mut Context, _: &mut Services| {
            AnalysisScreen::from_game(&setup, &history, 1, context)
        };
        Frames::record(ScriptSetup::default(), first, script)
    };
    for script in ["", "n down t enter"] {
        analysed(script)
            .last()
            .shows("Rules tetrio  Surge 5")
            .shows("Chain 6")
            .shows("Garbage 3");
    }
    analysed("@paste=GGG.......").last().shows("Rules tetrio");
    analysed("n up right enter")
        .last()
        .lacks("tetrio")
        .shows("B2B yes");
    analysed("n up right right enter")
        .last()
        .shows("Rules tetrio");
}

#[test]
fn help_has_the_words_of_the_rules_in_force() {
    let help = |setup| Frames::game(sized(120, 46), setup, "?");
    help(tetrio(Mode::Marathon, "", "")).last().shows("surge");
    help(setup(Mode::Marathon, "", "")).last().lacks("surge");
}

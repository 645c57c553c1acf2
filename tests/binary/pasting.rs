//! What players drag or paste into a terminal, whether or not it marks pastes.

use crate::support::*;

const LEAGUE: &str = include_str!("../fixtures/replays/league.ttrm");
/// What a terminal with neither releases nor bracketed paste answers, and a key to show that the
/// answer has been read.
const ANSWER_AND_MENU: &str = "\x1b[?62;22cm";

fn import_list(home: &Home) -> Session {
    let mut game = home.play(&["play", "practice"]);
    game.expect("PRACTICE")
        .send(ANSWER_AND_MENU)
        .select("Your Games")
        .send(" ")
        .expect("›Records")
        .send(ENTER)
        .expect("RECORDS");
    game.send("i").expect("Type or paste a path");
    game
}

#[test]
fn a_path_that_arrives_as_keys_is_text_whatever_its_letters() {
    let home = Home::new();
    home.write(r"Q:\quinn\a.ttrm", LEAGUE);
    home.write(r"m:\b.ttrm", LEAGUE);
    let mut game = import_list(&home);
    game.send(r"Q:\quinn\a.ttrm m:\b.ttrm")
        .expect(r"m:\b.ttrm_");
    // The field has the terminal send text, and afterwards every key again.
    assert!(game.raw_output().contains("\x1b[<u\x1b[>0u"));
    game.send(ENTER).expect("Which name is yours?");
    assert!(game.raw_output().contains("\x1b[<u\x1b[>15u"));
    game.quit();
    assert_eq!(home.records().len(), 4);
}

#[test]
fn a_fumen_that_arrives_as_keys_opens_on_the_analysis_board() {
    let home = Home::new();
    let mut game = home.play(&["analyse"]);
    game.expect("ANALYSIS")
        .send("\x1b[?62;22ce")
        .expect("PAINT");
    // Its comment is "Quick", and its text has a Q.
    game.send("v115@vhAAgWFARQukDLBAAA").expect("Quick");
    game.quit();
}

#[test]
fn play_that_arrives_all_at_once_is_still_play() {
    let home = Home::new();
    let mut game = home.play(&["play", "practice"]);
    game.expect("PRACTICE")
        .send("\x1b[?62;22cp")
        .expect("PAUSED");
    game.send("pz cx a zz p").expect("PAUSED").quit();
    assert_eq!(home.records()[0]["pieces"], 4);
}

#[test]
fn control_l_draws_the_whole_screen_again() {
    const CLEAR: &str = "\x1b[2J";
    let home = Home::new();
    let mut game = home.play(&["play", "practice"]);
    game.expect("PRACTICE").send("\x0cp").expect("PAUSED");
    assert_eq!(game.raw_output().matches(CLEAR).count(), 2);
}

//! `--rules` on the command line.

use crate::support::*;

#[test]
fn tetrio_rules_spawn_higher_and_let_any_piece_spin() {
    let home = Home::new();
    let start = home.json(&words("simulate --rules TETRIO --queue I --events pause"));
    assert_eq!(start["active"]["cells"][0][1], 21);

    let slot = "analyse --json --board GGGG..GGGG/GGG..GGGGG/.GGGGGGGGG --queue S --rules";
    let moves = |rules| home.json(&words(&format!("{slot} {rules}"))).to_string();
    assert!(moves("tetrio").contains("mini S-spin double now"));
    assert!(!moves("standard").contains("spin"));
}

#[test]
fn they_are_refused_with_the_cause_where_they_cannot_hold() {
    let home = Home::new();
    for (command, cause) in [
        ("play classic", "classic has only its own rules"),
        ("host --bind 127.0.0.1:0", "over the network"),
        ("join 127.0.0.1:0 code", "over the network"),
        ("versus --engine none", "Tetris Bot Protocol"),
        ("watch --engine none --kicks srs", "Tetris Bot Protocol"),
        ("perft I", "only the standard rules"),
        ("solve --any 2", "only the standard rules"),
        ("duel", "only the standard rules"),
    ] {
        let output = home.run(&words(&format!("{command} --rules tetrio")));
        assert_eq!(output.status, 2, "{command}");
        assert!(output.stderr.contains(cause), "{}", output.stderr);
    }
    assert_eq!(home.run(&words("perft I --rules standard")).stdout, "17\n");
}

#[test]
fn a_game_under_them_is_stored_and_reviewed() {
    let home = Home::new();
    let mut game = home.play(&words("--rules tetrio --queue I --board GGG....GGG"));
    game.expect("tetrio").send(" ").expect("PERFECT");
    game.quit();
    assert_eq!(home.records()[0]["marks"][0], "tetrio");
    assert_eq!(home.last_state()["lines"], 1);
    let review = home.json(&words("review last --json"));
    assert_eq!(review["moves"][0]["grade"], "best");
}

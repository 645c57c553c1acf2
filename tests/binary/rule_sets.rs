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
        ("play classic", "classic always uses its own rules"),
        ("watch --engine none --kicks srs", "Tetris Bot Protocol"),
    ] {
        let output = home.run(&words(&format!("{command} --rules tetrio")));
        assert_eq!(output.status, 2, "{command}");
        assert!(output.stderr.contains(cause), "{}", output.stderr);
    }
}

#[test]
fn perft_and_the_solver_count_on_a_flip_only_under_them() {
    let home = Home::new();
    let under =
        |rules: &str, command: &str| home.json(&words(&format!("{command} --rules {rules}")));
    assert_eq!(under("standard", "perft IOLJ"), 188_374);
    assert!(under("tetrio", "perft IOLJ").as_u64() > Some(188_374));

    let chance = "solve --json --board GGGG....GG/GGG.....GG/GGGGG..GGG/GGGG.....G --any 4";
    assert_eq!(under("standard", chance)["solved"], 82);
    let solved = &under("tetrio", chance)["solved"];
    assert!(solved.as_u64() > Some(82));
    assert_eq!(
        &under("tetrio", &format!("{chance} --all"))["solved"],
        solved
    );
}

#[test]
fn each_drill_that_makes_its_exercises_takes_them() {
    for kind in ["finesse", "spins", "clears", "openers dt", "digging"] {
        let home = Home::new();
        let mut drill = home.play(&words(&format!("drill {kind} --rules tetrio --seed 1")));
        drill.expect("tetrio").quit();
    }
}

#[test]
fn the_drill_of_mistakes_takes_only_games_under_the_rules_that_are_given() {
    let home = Home::new();
    let mut game = home.play(&words("--rules tetrio --seed 1"));
    game.expect("tetrio").drop_until("GAME OVER").quit();
    let drill = |flags: &str| home.play(&words(&format!("drill mistakes{flags}")));
    drill(" --rules standard").expect("no blunders").quit();
    drill(" --rules tetrio").expect("PIECES").quit();
    drill("").expect("PIECES").quit();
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

#[test]
fn a_rank_or_a_rival_plays_under_them_and_an_unknown_one_gets_the_list() {
    let home = Home::new();
    home.write("a.ttrm", include_str!("../fixtures/replays/league.ttrm"));
    home.run(&words("import a.ttrm --player bo"));
    for (flags, name) in [("--rank s-", "rank S- bot"), ("--rival ADA", "ada bot")] {
        home.play(&words(&format!("versus {flags}")))
            .expect(name)
            .expect("tetrio")
            .quit();
    }
    for (flags, advice) in [
        (
            "--rank Z",
            "D, D+, C-, C, C+, B-, B, B+, A-, A, A+, S-, S, S+, SS, U, X, X+",
        ),
        ("--rival cy", "choose from: ada"),
        ("--rank A --rules standard", "leave out --rules"),
    ] {
        let output = home.run(&words(&format!("versus {flags}")));
        assert!(
            output.status == 2 && output.stderr.contains(advice),
            "{}",
            output.stderr
        );
    }
}

//! Positions as people have them, in each command that takes `--board`, and `analyse --json`.

use serde_json::json;

use crate::support::*;

/// An I, an O and a T, a page each.
const THREE_PAGES: &str = "v115@vhCRQJTpBVyB";
/// Four rows with six columns open, an L in hold, and a queue that starts with T.
const QUIZ: &str = "v115@9gD8FeD8FeD8FeD8PeAgWaAFLDmClcJSAVzbSAVG88?AYe88A5tytC6/AAA";

#[test]
fn a_page_can_be_chosen_and_the_others_are_mentioned() {
    let home = Home::new();
    let simulate = |more: &str| format!("simulate --board {THREE_PAGES} {more}");
    let board = |more| home.json(&words(&simulate(more)))["board"].clone();
    assert_eq!(board("--page 3"), json!(["OO........", "OO.IIII..."]));
    assert_eq!(board("--page end"), json!(["OO......T.", "OO.IIIITTT"]));
    for command in ["simulate", "perft T", "solve --any 4"] {
        let output = home.run(&words(&format!("{command} --board {THREE_PAGES}")));
        assert!(output.stderr.contains("page 1 of 3"), "{command}");
    }
    home.play(&["--board", THREE_PAGES]).expect("page 1 of 3");
}

#[test]
fn a_damaged_later_page_is_named_and_leaves_the_first_usable() {
    let output = Home::new().run(&words("perft T --board v115@vhCRQJTp"));
    assert_eq!(output.status, 0);
    assert!(output.stderr.contains("at page 2"), "{}", output.stderr);
}

#[test]
fn a_quiz_gives_the_hold_and_queue_unless_a_flag_does() {
    let home = Home::new();
    let pieces = |flags: &str| {
        let state = home.json(&words(&format!("simulate --board {QUIZ} {flags}")));
        json!([state["hold"], state["active"]["type"]])
    };
    assert_eq!(pieces("--seed 1"), json!(["L", "T"]));
    assert_eq!(pieces("--hold Z"), json!(["Z", "T"]));
    assert_eq!(pieces("--queue O"), json!(["L", "O"]));
    let without_hold = home.run(&["simulate", "--board", QUIZ, "--no-hold"]);
    assert!(without_hold.stderr.contains("L that the quiz has in hold"));

    let solve = |position: &str| home.json(&words(&format!("solve --json --board {position}")));
    let answer = solve(QUIZ);
    assert_eq!(answer["solved"], true);
    let rows = ["GGGG......"; 4].join("/");
    assert_eq!(answer, solve(&format!("{rows} --hold L --queue TIOSZJ")));
    assert_eq!(solve(&format!("{QUIZ} --no-hold"))["solved"], false);
}

#[test]
fn a_field_files_height_limits_the_lines_and_its_full_rows_are_cleared() {
    let home = Home::new();
    let file = home.write("field.txt", "3\r\nXXXXXX____\r\nXXXXXXXXXX\r\nXXXXXX____");
    let solve = |more: &str| home.run(&words(&format!("solve --board {file} --json {more}")));
    let within_two_lines = solve("--queue OO");
    assert!(within_two_lines.stdout.contains(r#""solved":true"#));
    assert!(within_two_lines.stderr.contains("cleared 1 full row"));

    let file = home.write("empty.txt", "2\n");
    let solve = |more: &str| format!("solve --board {file} --queue IIIIIIIIII --json{more}");
    assert_eq!(home.json(&words(&solve("")))["solved"], false);
    assert_eq!(home.json(&words(&solve(" --lines 4")))["solved"], true);
}

#[test]
fn a_flag_that_cannot_apply_is_refused() {
    let home = Home::new();
    for (line, cause) in [
        ("simulate --page 1", "only a fumen"),
        ("perft T --board GGG...GGGG --page end", "only a fumen"),
        ("simulate --board v115@vhCRQJTpBVyB --page 4", "3 pages"),
        (
            "simulate --board v115@vhCRQJTpBVyB --page 0",
            "the first is 1",
        ),
        ("simulate classic --hold T", "no hold"),
        ("simulate --no-hold --hold T", "no hold"),
        ("solve --board GGG...GGGG", "--queue"),
        ("solve --board 9 --any 4", "from 1 to 8"),
        ("perft", "pieces"),
    ] {
        let output = home.run(&words(line));
        assert_eq!(output.status, 2, "{line}");
        assert!(output.stderr.contains(cause), "{line}: {}", output.stderr);
    }
}

#[test]
fn an_analysis_knows_only_the_queue_and_is_the_same_each_time() {
    let home = Home::new();
    let position = "--board GGGGGG..../GGGGGG.... --queue OO --json";
    let analysis = home.json(&words(&format!("analyse {position}")));
    assert_eq!(analysis, home.json(&words(&format!("analyze {position}"))));
    assert_eq!(analysis["perfect_clear_in"], 2);
    let best = &analysis["moves"][0];
    assert_eq!(best["summary"], "perfect clear on piece 2");
    assert_eq!(best["line"].as_array().unwrap().len(), 2);
    assert!(best["worth"].is_number());
}

#[test]
fn the_piece_of_an_only_page_is_placed_and_any_other_is_named() {
    /// Two rows with four columns open, and an O in the first two of them.
    const LOCKING: &str = "v115@RhF8DeF8NeTMJ";
    const ONLY_SHOWN: &str = "v115@RhF8DeF8NeTMn";
    let home = Home::new();
    let run = |line: String| home.run(&words(&line));
    let solve = |board: &str| run(format!("solve --queue O --json --board {board}"));
    assert!(solve(LOCKING).stdout.contains(r#""solved":true"#));
    for board in [ONLY_SHOWN, &format!("{LOCKING} --page 1")] {
        let output = solve(board);
        assert!(output.stdout.contains(r#""solved":false"#), "{board}");
        assert!(
            output.stderr.contains("O on this page has not been placed"),
            "{board}"
        );
    }
    assert!(
        solve(THREE_PAGES)
            .stderr
            .contains("not been placed (use --page 2")
    );

    let state = run(format!("simulate --board {LOCKING}"));
    assert!(state.stdout.contains("GGGGGGOO..") && state.stderr.contains("O has been placed"));
    let analysis = home.json(&["analyse", LOCKING, "--queue", "O", "--json"]);
    assert_eq!(analysis["perfect_clear_in"], 1);
    home.play(&["analyse", LOCKING]).expect("page 2/2");

    let page = &home.json(&["fumen", "decode", ONLY_SHOWN])["pages"][0];
    assert_eq!(
        page["piece"]["cells"],
        json!([[6, 0], [6, 1], [7, 0], [7, 1]])
    );
    assert_eq!(page["locks"], false);
}

#[test]
fn the_options_in_a_comment_apply_unless_a_flag_does() {
    /// Two rows with four columns open, and the comment `2 -p [OT],O,O -H no -d hard`.
    const OPTIONS: &str =
        "v115@RhF8DeF8NeAgWvAyno2ANI98AwXfzBveEHBEow2BPow2BPoo2ANM88AQlrTASo9lDFbkzDB8aCA";
    let home = Home::new();
    let solve = |flags: &str| format!("solve --board {OPTIONS} --json{flags}");
    for (flags, solved, orders) in [
        ("", 1, 2),
        (" --use-hold", 2, 2),
        (" --hold O", 2, 2),
        (" --pattern [IOT]O", 1, 3),
        (" --pattern TTLIIOJ,*", 0, 7),
        (" --pattern TTLIIOJ,* --lines 4", 7, 7),
    ] {
        let answer = home.json(&words(&solve(flags)));
        assert_eq!(
            [&answer["solved"], &answer["orders"]],
            [solved, orders],
            "{flags}"
        );
    }
    assert!(
        home.run(&words(&solve("")))
            .stderr
            .contains("ignored: -d hard")
    );
    let simulation = home.run(&["simulate", "--board", OPTIONS]);
    assert!(simulation.stderr.contains("only `tetroid solve`"));
}

#[test]
fn analyse_takes_a_position_or_a_mode_and_says_which_is_wrong() {
    let home = Home::new();
    let file = home.write("my field.txt", "GGGGGG....\nGGGGGG....");
    let link = format!("file://{}", file.replace(' ', "%20"));
    for position in [&file, &link, "GGGGGG..../GGGGGG...."] {
        let analysis = home.json(&["analyse", position, "--queue", "OO", "--json"]);
        assert_eq!(analysis["perfect_clear_in"], 2, "{position}");
    }
    for (line, cause) in [
        ("analyse sprnt", "'sprint'"),
        ("analyse v115@vh", "cut short"),
        ("analyse https://example.org/a.php", "link has no fumen"),
        ("analyse v115@vhAAgH --board G.........", "two boards"),
    ] {
        let output = home.run(&words(line));
        assert_eq!(output.status, 2, "{line}");
        assert!(output.stderr.contains(cause), "{line}: {}", output.stderr);
    }
}

//! `solve --pattern`, as a script or a player calls it.

use serde_json::json;

use crate::support::*;

const TWO_LINES: &str = "XXXXXX____/XXXXXX____";

#[test]
fn a_pattern_gives_its_chance_and_the_orders_that_fail() {
    let home = Home::new();
    let solve = |more: &str| format!("solve --board {TWO_LINES} --pattern {more}");
    assert_eq!(
        home.json(&words(&solve("[OT],O,O --no-hold --json"))),
        json!({"solved": 1, "orders": 2, "failed": ["TOO"]})
    );
    assert_eq!(home.json(&words(&solve("[OT],O,O --json")))["solved"], 2);

    let file = home.write("patterns.txt", "\u{feff}# Two of them\r\nO,O\r\nT,O\r\n");
    let text = home.run(&words(&solve(&file))).stdout;
    assert!(
        text.contains("50.00%") && text.contains("no perfect clear:\n  TO\n"),
        "{text}"
    );
}

#[test]
fn all_solutions_come_most_useful_first_with_fumens_that_clear_the_board() {
    let home = Home::new();
    let answer = home.json(&words(&format!(
        "solve --board {TWO_LINES} --pattern OO[IT];II --all --json"
    )));
    assert_eq!(
        (&answer["solutions"], &answer["cover"]),
        (&json!(2), &json!([0, 1]))
    );
    assert_eq!(
        [0, 1].map(|way| answer["ways"][way]["orders"].as_u64().unwrap()),
        [2, 1]
    );

    let pages = |fumen: &serde_json::Value| {
        home.json(&["fumen", "decode", fumen.as_str().unwrap()])["pages"].clone()
    };
    assert_eq!(
        pages(&answer["fumen"])[1]["board"],
        json!(["GGGGGGIIII", "GGGGGGIIII"])
    );
    assert_eq!(
        pages(&answer["ways"][0]["fumen"]).as_array().unwrap().len(),
        2
    );
}

#[test]
fn a_question_that_cannot_be_answered_says_why() {
    let home = Home::new();
    for (arguments, status, cause) in [
        ("--pattern *p4", 0, "takes 5 pieces"),
        ("--pattern *!,*!", 2, "the limit is 1000000"),
        ("--pattern I,[SZ]p3", 2, "[SZ]p3 at character 3"),
    ] {
        let output = home.run(&words(&format!("solve {arguments}")));
        assert_eq!(output.status, status);
        assert!(output.stderr.contains(cause), "{}", output.stderr);
    }
}

#[test]
fn a_pattern_may_be_in_quotes_or_a_quiz() {
    let home = Home::new();
    let file = home.write("patterns.txt", "#Q=[T](O)*\n");
    let board = format!("'{TWO_LINES}'");
    for pattern in ["'T,O,*'", "#Q=[T](O)*", &format!("'{file}'")] {
        let answer = home.json(&["solve", "--board", &board, "--pattern", pattern, "--json"]);
        assert_eq!([&answer["solved"], &answer["orders"]], [1, 7], "{pattern}");
    }
}

#[test]
fn long_work_shows_the_time_left_and_gives_its_count_on_ctrl_c() {
    let solve = "--pattern '*p7,*p2,[TIOL],SZOTIL' --lines 6";
    Home::new()
        .shell(&format!(
            "trap : INT; \"$0\" solve {solve}; echo status $?; read _"
        ))
        .expect(" left")
        .send(CTRL_C)
        .expect("status 130")
        .expect("of 846720 orders have a perfect clear")
        .expect("Undecided: ");
}

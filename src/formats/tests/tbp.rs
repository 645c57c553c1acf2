//! Moves in the Tetris Bot Protocol.

use crate::engine::{Placement, Position, placements};
use crate::formats::tbp::{FromBot, Start, TbpMove, ToBot, unsupported_rule};
use crate::game::tests::start;
use crate::game::{Kicks, RuleSetName};
use crate::names::Named;

#[test]
fn every_placement_converts_to_a_move_and_back() {
    for queue in ["IO", "TS", "ZJ", "LL"] {
        for placement in placements(&start("", queue)) {
            assert_eq!(Placement::from(TbpMove::from(placement)), placement);
        }
    }
}

#[test]
fn an_i_is_positioned_by_its_second_cell() {
    let json = r#"{"location":{"type":"I","orientation":"north","x":1,"y":0},"spin":"none"}"#;
    let flat: TbpMove = serde_json::from_str(json).unwrap();
    let cells = Placement::from(flat).piece.footprint();
    assert_eq!(
        cells.map(|cell| (cell.x, cell.y)),
        [(0, 0), (1, 0), (2, 0), (3, 0)]
    );
}

#[test]
fn the_protocol_can_state_each_rule_set_but_no_change_to_its_kicks() {
    for rule_set in RuleSetName::ALL {
        let mut rules = rule_set.rules();
        assert_eq!(unsupported_rule(&rules), None);
        rules.movement.kicks = Kicks::Srs180;
        assert_eq!(unsupported_rule(&rules), Some("custom kicks or spins"));
    }
}

#[test]
fn a_bot_knows_which_rows_are_garbage_before_and_after_a_clear() {
    let state = start("GGGGGGGGG./GGGGGGGGG./LLL.LLLLLL/GG.GGGGGGG", "IO");
    let mut game = Start::from_state(&state).to_game(RuleSetName::Standard);
    assert_eq!(game.position().garbage_rows, 0b1101);

    let clears = |placement: &Placement| game.field.after(placement.piece).1 > 0;
    let clear = placements(&state).into_iter().find(clears).unwrap();
    game.play(clear).unwrap();
    let expected = Position::from_state(&clear.played(&state).unwrap()).garbage_rows;
    assert_eq!([game.position().garbage_rows, expected], [0b1; 2]);
}

#[test]
fn null_is_the_same_as_leaving_a_field_out() {
    let with_and_without = |known: &str, optional: &str| {
        let nulls: String = optional
            .split(' ')
            .map(|name| format!(r#""{name}":null,"#))
            .collect();
        [format!("{{{nulls}{known}}}"), format!("{{{known}}}")]
    };
    let start = r#""type":"start","queue":["T"],"board":[]"#;
    let to_bot = |json: String| serde_json::from_str::<ToBot>(&json).unwrap();
    for (known, optional) in [
        (start, "hold combo back_to_back chain randomizer"),
        (r#""type":"rules""#, "randomizer rule_set"),
    ] {
        let [with, without] = with_and_without(known, optional).map(to_bot);
        assert_eq!(with, without);
    }
    let no_bag = format!(r#"{{{start},"randomizer":{{"type":"seven_bag","bag_state":null}}}}"#);
    assert_eq!(to_bot(no_bag), to_bot(format!("{{{start}}}")));

    let location = r#""location":{"type":"I","orientation":"north","x":1,"y":0}"#;
    let [with, without] = with_and_without(location, "spin")
        .map(|json| serde_json::from_str::<TbpMove>(&json).unwrap());
    assert_eq!(with, without);
    let [with, without] = with_and_without(r#""type":"info""#, "name version author features")
        .map(|json| serde_json::from_str::<FromBot>(&json).unwrap());
    assert_eq!(with, without);
}

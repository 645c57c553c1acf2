//! Moves in the Tetris Bot Protocol.

use crate::engine::{Placement, placements};
use crate::formats::tbp::{TbpMove, unsupported_rule};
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
        assert_eq!(
            unsupported_rule(&rules),
            Some("kicks other than its rule set's")
        );
    }
}

//! Moves in the Tetris Bot Protocol.

use crate::engine::{Placement, placements};
use crate::formats::tbp::{TbpMove, unsupported_rule};
use crate::game::tests::start;
use crate::game::{RuleSet, Rules};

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
fn each_of_tetrios_rules_is_one_that_the_protocol_cannot_state() {
    let RuleSet {
        movement, attack, ..
    } = RuleSet::TETRIO;
    let mut rules = Rules::MODERN;
    assert_eq!(unsupported_rule(&rules), None);
    rules.attack = attack;
    assert_eq!(unsupported_rule(&rules), Some("another attack table"));
    rules.movement.spins = movement.spins;
    assert_eq!(unsupported_rule(&rules), Some("spins other than T-spins"));
    rules.movement.spawn = movement.spawn;
    assert_eq!(unsupported_rule(&rules), Some("a spawn in other rows"));
}

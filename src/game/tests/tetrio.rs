//! TETR.IO's rules by example.

use super::{play, setup, stack};
use crate::game::Event::{
    Anticlockwise, Arrive, Attack, Clockwise, Down, Drop, Flip, Left, Overtime,
};
use crate::game::{
    AttackContext, AttackRules, BackToBack, Clear, Event, GameState, Mode, RuleSet, RuleSetName,
    Spin, Status, Streak, Tetromino,
};
use crate::names::Named;

/// Drops a new I, upright, at the left wall.
const I_AT_LEFT_WALL: [Event; 6] = [Anticlockwise, Left, Left, Left, Left, Drop];
const CHAINING: AttackRules = AttackRules {
    back_to_back: BackToBack::Chaining,
    ..AttackRules::TETRIO
};

fn start(board: &str, queue: &str) -> GameState {
    let mut setup = setup(Mode::Versus, board, queue);
    setup.custom.rule_set = Some(RuleSet::TETRIO);
    GameState::new(&setup)
}

/// The parts of a clear's attack, given the combo and the back-to-back chain before it.
fn parts(rules: &AttackRules, clear: Clear, clears_in_a_row: u32, chain: u32) -> [u8; 5] {
    let streak = Streak {
        clears_in_a_row,
        chain,
    };
    let (_, clear) = streak.after(clear, rules);
    rules
        .attack(
            clear,
            AttackContext {
                streak,
                ..AttackContext::default()
            },
        )
        .0
}

fn clear(spin: Spin, lines: u32) -> Clear {
    Clear::new(Tetromino::T, spin, lines, false)
}

#[test]
fn a_combo_multiplies_the_attack_and_has_a_floor() {
    let in_combo =
        |clear| [0, 1, 2, 4, 6, 16].map(|combo| parts(&AttackRules::TETRIO, clear, combo, 0)[3]);
    assert_eq!(in_combo(clear(Spin::Full, 2)), [4, 5, 6, 8, 10, 20]);
    assert_eq!(in_combo(clear(Spin::None, 1)), [0, 0, 1, 1, 2, 3]);
}

#[test]
fn chaining_adds_ever_more_and_charging_saves_it_for_a_surge() {
    let quad = clear(Spin::None, 4);
    let chains = [0, 1, 2, 3, 7, 8, 23, 24];
    assert_eq!(
        chains.map(|chain| parts(&CHAINING, quad, 0, chain)[3]),
        [4, 5, 5, 6, 6, 7, 7, 8]
    );
    assert_eq!(parts(&AttackRules::TETRIO, quad, 0, 24), [0, 0, 0, 5, 0]);

    let broken = |chain| parts(&AttackRules::TETRIO, clear(Spin::None, 2), 0, chain);
    assert_eq!(
        [broken(4), broken(5), broken(9)],
        [[0, 0, 0, 1, 0], [1, 1, 2, 1, 0], [3, 3, 2, 1, 0]]
    );
}

#[test]
fn a_perfect_clear_adds_five_rows_and_keeps_the_chain() {
    let perfect_double = Clear::new(Tetromino::O, Spin::None, 2, true);
    assert_eq!(
        parts(&AttackRules::TETRIO, perfect_double, 0, 9),
        [0, 0, 0, 2, 5]
    );
}

#[test]
fn a_difficult_clear_of_garbage_earns_a_row_and_overtime_scales_the_rest() {
    let attack = |row, first: &[Event]| {
        let board = format!(".L......../{}", stack(row, 4));
        play(play(start(&board, "I"), first), &I_AT_LEFT_WALL).attack()
    };
    assert_eq!(attack(".LLLLLLLLL", &[]), 4);
    assert_eq!(attack(".GGGGGGGGG", &[]), 5);
    // A minute and five seconds make it 1.52 times as much.
    assert_eq!(attack(".GGGGGGGGG", &[Overtime(65 * 60)]), 7);
}

#[test]
fn any_piece_that_is_rotated_until_it_cannot_move_is_a_mini_spin() {
    let mut events = vec![Clockwise, Left];
    events.extend([Down; 22]);
    events.extend([Clockwise, Drop]);
    let state = play(start("LLLL..LLLL/LLL..LLLLL/.LLLLLLLLL", "S"), &events);
    let clear = state.last_landing().unwrap().clear;
    assert_eq!(clear.name().unwrap(), "mini S-spin double");
    assert!(state.streak().last_was_difficult());
}

#[test]
fn a_180_degree_rotation_has_six_kicks() {
    // The T is wedged so that only the third kick, which lifts it by two rows, fits.
    let shaft = "LLLL...LLL/LLLL..LLLL/LLLLL.LLLL";
    let mut events = vec![Anticlockwise, Event::Right];
    events.extend([Down; 22]);
    let before = play(start(shaft, "T"), &events);
    let after = play(before.clone(), &[Flip]);
    let (before, after) = (
        before.active_piece().unwrap(),
        after.active_piece().unwrap(),
    );
    assert_eq!(
        (after.at.x - before.at.x, after.at.y - before.at.y),
        (-1, 2)
    );
}

#[test]
fn garbage_can_be_cancelled_on_its_way_but_rises_only_after_it_arrives() {
    let travelling = play(start("", "OO"), &[Attack(10), Drop]);
    assert_eq!(
        (travelling.board().height(), travelling.travelling_garbage()),
        (2, 10)
    );
    let risen = play(travelling, &[Arrive, Drop]);
    assert_eq!((risen.board().height(), risen.waiting_garbage()), (12, 2));

    // In the opener phase a quad cancels twice its four rows.
    let quad_ready = start(&format!(".L......../{}", stack(".LLLLLLLLL", 4)), "I");
    let cancelled = play(play(quad_ready, &[Attack(10)]), &I_AT_LEFT_WALL);
    assert_eq!(
        (
            cancelled.waiting_garbage(),
            cancelled.last_landing().unwrap().sent
        ),
        (2, 0)
    );
}

#[test]
fn a_piece_may_lock_above_the_well_and_a_clear_lifts_a_blocked_one() {
    let high = play(start(&stack("...LLLL...", 20), "IO"), &[Drop]);
    assert_eq!(
        (high.status(), high.board().height()),
        (Status::Playing, 21)
    );
    assert_eq!(play(high, &[Drop]).status(), Status::Lost);

    // The I stands in the spawn's columns, and clears one row with its foot.
    let board = format!("LLLL.LLLLL/{}", stack(".LLLLLLLLL", 19));
    let clutched = play(start(&board, "IO"), &[Anticlockwise, Drop]);
    assert_eq!((clutched.lines(), clutched.status()), (1, Status::Playing));
    assert_eq!(clutched.active_piece().unwrap().lowest_row(), 22);
}

#[cfg(feature = "terminal")]
#[test]
fn a_rule_set_knows_its_name_whatever_its_tables_and_old_files_imply_the_rest() {
    let mut variant = RuleSet::TETRIO;
    variant.attack = AttackRules::STANDARD;
    let mut stored = serde_json::to_value(variant).unwrap();
    let remove = |from: &mut serde_json::Value, field| {
        from.as_object_mut().unwrap().remove(field).unwrap();
    };
    remove(&mut stored, "name");
    remove(&mut stored, "timing");
    remove(&mut stored["garbage"], "cancels_in_flight");

    let mut setup = setup(Mode::Versus, "", "");
    setup.custom.rule_set = Some(serde_json::from_value(stored).unwrap());
    assert_eq!(setup.rules().tick_interval(1), Some(300));
    assert!(!setup.rules().garbage.cancels_in_flight);
    assert_eq!(setup.rules().rule_set, RuleSetName::Tetrio);
    for &name in RuleSetName::ALL {
        assert_eq!(name.rules().rule_set, name);
    }
}

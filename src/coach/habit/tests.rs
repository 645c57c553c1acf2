//! Tests each habit in a position that shows it, and checks every claim against the core's boards.

use std::collections::HashSet;

use super::*;
use crate::coach::exercise::Exercise;
use crate::coach::review::ComparedLines;
use crate::coach::tests::sloppy_game;
use crate::coach::{Judge, Objective, PieceReview};
use crate::engine::placements;
use crate::formats::state_json::parse_event;
use crate::game::tests::{play, setup, stack};
use crate::game::{
    Board, Cell, Event, GameState, Mode, Orientation, RuleSet, Space, Spin, Tetromino, WIDTH,
};
use crate::timing::{History, TimedEvent};

/// The habit and the advice for the move that these keys make, and the coach's own move.
fn criticism(
    mode: Mode,
    standard: Standard,
    board: &str,
    queue: &str,
    keys: &str,
) -> (&'static str, Advice, Step) {
    let state = GameState::new(&setup(mode, board, queue));
    let events: Vec<_> = keys.split(' ').flat_map(parse_event).collect();
    let played = play(state.clone(), &events).last_landing().unwrap().into();
    let judgement = Judge::new(&state, standard).judge_move(played);
    let finding = judgement.finding().expect("the move is criticised");
    let [own, coach] = [&finding.own_line, &finding.line].map(|line| Step::along(line, &state));
    let habit = finding.habit.expect("it has a habit");
    let advice = (habit.detect)(&Case::new(&own, &coach).unwrap()).unwrap();
    (habit.id, advice, coach[0].clone())
}

#[test]
fn a_move_that_tops_out_says_so_and_names_the_garbage() {
    let board = [".GGGGGGGGG"; 14].join("/");
    let start = GameState::new(&setup(Mode::Versus, &board, "IIIIII"));
    let events = [Event::Attack(8), Event::Drop].map(|event| TimedEvent::new(0, event));
    let history = History::from_events(start, &events);
    let advice = PieceReview::new(&history, 0)
        .unwrap()
        .advice(&history, Objective::Attack);
    let warning = "This move tops out under 8 rows of garbage.";
    assert!(advice.text.starts_with(warning), "{}", advice.text);
}

#[test]
fn a_hole_is_marked_and_the_coachs_move_makes_none() {
    let (id, advice, coach) = criticism(
        Mode::Sprint,
        Standard::Beginner,
        "....I.....",
        "OOOOOO",
        "drop",
    );
    assert_eq!((id, advice.marks), ("hole", vec![Cell { x: 5, y: 0 }]));
    assert!(
        advice
            .text
            .starts_with("This makes a hole. Play the O further"),
        "{}",
        advice.text
    );
    assert_eq!(covered(coach.after.board()), 0);
}

#[test]
fn a_piece_with_no_place_should_be_held() {
    let (id, advice, coach) = criticism(Mode::Sprint, Standard::Beginner, "", "SLJOIT", "drop");
    assert_eq!(id, "forced-piece");
    assert!(
        advice.text.contains("Hold the S and play the L"),
        "{}",
        advice.text
    );
    assert_eq!(covered(coach.after.board()), 0);
}

#[test]
fn the_coachs_move_is_explained_by_its_big_clear_whatever_the_habit() {
    let board = format!("L.L.L.L.L./{}", stack("LLLLLLLLL.", 4));
    let (id, advice, _) = criticism(Mode::Marathon, Standard::Beginner, &board, "OIOOOO", "drop");
    assert_eq!(id, "forced-piece");
    let instruction = "Hold the O and play the I on the right for a quad.";
    assert!(advice.text.ends_with(instruction), "{}", advice.text);
}

#[test]
fn a_deep_gap_that_was_there_before_is_not_blamed_on_the_move() {
    let board = format!("LLLLLLLL../{}", stack("LLLLLLLLL.", 3));
    let state = GameState::new(&setup(Mode::Sprint, &board, "OIOOOO"));
    let first = |is_wanted: fn(&Step) -> bool| {
        let steps = placements(&state).into_iter();
        let mut lines = steps.map(|placement| Step::along(&[placement], &state));
        lines.find(|line| is_wanted(&line[0])).unwrap()
    };
    let own = first(|step| !step.holds() && !step.makes_hole());
    let coach = first(|step| step.clear.lines == 3);
    assert_eq!(
        (stacking::PIT.detect)(&Case::new(&own, &coach).unwrap()),
        None
    );
}

#[test]
fn a_clear_that_both_lines_make_is_not_given_as_the_coachs_gain() {
    let state = GameState::new(&setup(Mode::Versus, "", "T"));
    let step = |lines, spin, attack| {
        let mut step = Step::between(state.clone(), play(state.clone(), &[Event::Drop])).unwrap();
        (step.clear.lines, step.clear.spin, step.attack) = (lines, spin, attack);
        step
    };
    let (plain, quad) = (step(0, Spin::None, 0), step(4, Spin::None, 5));
    let own = [plain.clone(), quad.clone(), plain.clone()];
    let coach = [plain, quad, step(2, Spin::Full, 4)];
    let case = Case::new(&own, &coach).unwrap();
    let text = case.compare(Objective::Attack).text;
    assert!(text.ends_with("double 2 moves later."), "{text}");
}

#[test]
fn a_move_in_the_same_columns_is_described_by_what_differs() {
    let state = GameState::new(&setup(Mode::Versus, "", "T"));
    let dropped = Step::between(state.clone(), play(state, &[Event::Drop])).unwrap();
    let line = |(kind, turns, y, spin): (Tetromino, usize, i32, Spin)| {
        let mut step = dropped.clone();
        let piece = &mut step.placement.piece;
        (piece.kind, piece.orientation) = (kind, Orientation::CLOCKWISE[turns]);
        (piece.at.y, step.placement.spin) = (y, spin);
        [step]
    };
    let t = |turns| (Tetromino::T, turns, 5, Spin::None);
    let o = |y| (Tetromino::O, 0, y, Spin::None);
    let spun = (Tetromino::T, 2, 5, Spin::Full);
    for (own, coach, words) in [
        (t(0), t(1), "Play the T vertically"),
        (t(3), t(2), "Play the T horizontally"),
        (t(0), t(2), "Play the T the other way round"),
        (o(5), o(2), "Play the O lower down"),
        (t(2), spun, "Turn the T as your last move"),
    ] {
        let (own, coach) = (line(own), line(coach));
        let advice = Case::new(&own, &coach).unwrap().advise_move("No.", "");
        assert_eq!(advice.unwrap().text, format!("No. {words}."));
    }
}

#[test]
fn a_piece_on_top_of_a_tall_tower_is_no_slip_and_its_hole_is_beside_the_point() {
    let (id, ..) = criticism(
        Mode::Sprint,
        Standard::Beginner,
        &stack("....L.....", 10),
        "OOOOOO",
        "drop",
    );
    assert_eq!(id, "tower");
}

#[test]
fn a_blocked_well_is_marked_and_the_coach_leaves_it_open() {
    let keys = "right right right right drop";
    let (id, advice, coach) = criticism(
        Mode::Marathon,
        Standard::Beginner,
        &stack("LLLLLLLLL.", 4),
        "OOIJLS",
        keys,
    );
    assert_eq!(id, "blocked-well");
    assert_eq!(
        advice.marks,
        Vec::from_iter((0..4).map(|y| Cell { x: 9, y }))
    );
    assert_eq!(heights(coach.after.board())[9], 0);
}

#[test]
fn a_ready_t_spin_is_named_and_the_coachs_line_makes_it() {
    let (board, keys) = (
        "GGGG....../GGG...GGGG/GGGG.GGGGG",
        "right right right right drop",
    );
    let (id, advice, _) = criticism(
        Mode::Marathon,
        Standard::Experienced,
        board,
        "TOJLSZI",
        keys,
    );
    assert!(["missed-t-spin", "wasted-t"].contains(&id), "{id}");
    assert!(advice.text.contains("T-spin double"), "{}", advice.text);
}

#[test]
fn a_hole_that_the_move_digs_out_is_not_buried() {
    let dig = setup(Mode::Versus, "GGGGGGGG.G/GGGGG.GGGG", "IOOOOO");
    let state = GameState::new(&dig);
    let line = |keys: &str| {
        let after = play(
            state.clone(),
            &Vec::from_iter(keys.split(' ').flat_map(parse_event)),
        );
        Vec::from_iter(Step::between(state.clone(), after))
    };
    let (digs, stacks) = (
        line("cw right right right drop"),
        line("left left left drop"),
    );
    assert_eq!(digs[0].rows_dug(), 1);
    let detect = |own, coach| (digging::BURIED_HOLE.detect)(&Case::new(own, coach).unwrap());
    assert_eq!(detect(&digs, &stacks), None);
    let covers = line("right right right drop");
    assert_eq!(
        detect(&covers, &stacks).unwrap().marks,
        [Cell { x: 8, y: 1 }]
    );
}

#[test]
fn a_perfect_clear_at_hand_is_named_when_it_is_missed() {
    let (board, keys) = ("LLLL..LLLL/LLLL..LLLL", "left left left drop");
    let (id, advice, coach) =
        criticism(Mode::Marathon, Standard::Experienced, board, "OJLSZT", keys);
    assert_eq!(id, "missed-clear");
    assert!(advice.text.contains("a perfect clear") && coach.after.board().is_empty());
}

#[test]
fn neither_a_beginner_nor_a_sprinter_is_sent_after_t_spins() {
    let board = "LLLLL...../LLL...LLLL/LLLL.LLLLL";
    for (mode, standard) in [
        (Mode::Sprint, Standard::Experienced),
        (Mode::Marathon, Standard::Beginner),
    ] {
        let setup = setup(mode, board, "LJOSZIT");
        let state = GameState::new(&setup);
        let judge = Judge::new(&state, standard);
        let mut criticisms = 0;
        for judgement in placements(&state)
            .into_iter()
            .step_by(4)
            .map(|one| judge.judge_move(one))
        {
            let Some(finding) = judgement.finding() else {
                continue;
            };
            let [own, coach] =
                [&finding.own_line, &finding.line].map(|line| Step::along(line, &state));
            let case = Case::new(&own, &coach).unwrap();
            let advice = finding.habit.and_then(|habit| (habit.detect)(&case));
            let text = advice
                .unwrap_or_else(|| case.compare(Objective::new(&setup)))
                .text;
            assert!(
                !["spin", "sent", "attack"]
                    .iter()
                    .any(|word| text.contains(word)),
                "{text}"
            );
            criticisms += 1;
        }
        assert!(criticisms > 0);
    }
}

fn heights(board: &Board) -> Vec<i32> {
    let height = |x| {
        board
            .blocks()
            .filter(|(cell, _)| cell.x == x)
            .map(|(cell, _)| cell.y + 1)
            .max()
    };
    (0..WIDTH).map(|x| height(x).unwrap_or(0)).collect()
}

fn covered(board: &Board) -> usize {
    heights(board).iter().sum::<i32>() as usize - board.blocks().count()
}

fn deep_gaps(board: &Board) -> usize {
    let tops = [&[99], &heights(board)[..], &[99]].concat();
    tops.windows(3)
        .filter(|three| three[0].min(three[2]) - three[1] >= 3)
        .count()
}

/// Checks a habit's claim on the core's boards, independently of the features that the habits use.
fn is_true(habit: Habit, ComparedLines { own, coach, .. }: &ComparedLines) -> bool {
    let (played, advised) = (&own[0], &coach[0]);
    let [after, better] = [played, advised].map(|step| {
        step.before
            .board()
            .clone()
            .with_piece(step.piece())
            .without_full_rows()
            .0
    });
    let gained = |measure: fn(&GameState) -> u32| {
        let [own, coach] = [own, coach].map(|line| measure(&line[line.len() - 1].after));
        i64::from(coach) - i64::from(own)
    };
    let spins = |step: &Step| step.clear.spin != Spin::None && step.clear.lines > 0;
    let quads = |line: &[Step]| line.iter().filter(|step| step.clear.lines == 4).count();
    match habit.id {
        "hole" | "misdrop" | "overhang" | "forced-t-spin" => covered(&after) > covered(&better),
        "pit" => deep_gaps(&after) > deep_gaps(&better),
        "forced-piece" => {
            played.after.held() == played.before.held()
                && advised.after.held() != played.before.held()
        }
        "blocked-well" => covered(&after) > covered(played.before.board()),
        "tower" => {
            after.height() > better.height()
                || heights(&after)[3..7].iter().max() > heights(&better)[3..7].iter().max()
        }
        "greed" => advised.clear.lines > played.clear.lines,
        "missed-clear" => {
            advised.clear.lines > played.clear.lines || advised.attack > played.attack
        }
        "early-clear" => played.clear.lines > 0,
        "no-cancel" => gained(GameState::attack_rows_risen) < 0 || played.loses(),
        "missed-dig" => advised.clear.lines > played.clear.lines,
        "wasted-i" => quads(coach) > quads(own),
        "missed-t-spin" | "wasted-t" => coach.iter().any(spins) && !played.is_t_spin_clear(),
        "missed-overhang" => coach[1..].iter().any(spins) && !spins(played),
        "wrong-order" => {
            let kind = played.piece().kind;
            let clears_more = |step: &Step| step.clear.lines > played.clear.lines;
            let mut later = coach.iter().filter(|step| step.piece().kind == kind);
            advised.piece().kind != kind && later.any(clears_more)
        }
        "upstacking" => played.clear.lines == 0 && covered(played.before.board()) > 0,
        "buried-hole" => {
            let columns = |step: &Step| step.piece().cells().map(|cell| cell.x);
            let is_spared = |x: &i32| !columns(advised).contains(x) || advised.clear.lines > 0;
            columns(played).iter().any(is_spared)
        }
        "broken-chain" => {
            !played.after.streak().last_was_difficult()
                && coach
                    .iter()
                    .all(|step| step.after.streak().last_was_difficult())
        }
        _ => true,
    }
}

fn games() -> impl Iterator<Item = (Mode, History)> {
    let kinds = [
        (Mode::Versus, Some(RuleSet::TETRIO)),
        (Mode::Marathon, None),
        (Mode::Dig, None),
        (Mode::Combo, None),
    ];
    let game = |(mode, rules)| (0..3).map(move |seed| (mode, sloppy_game(mode, rules, seed, 70)));
    kinds.into_iter().flat_map(game)
}

#[test]
fn every_criticism_is_true_of_its_lines_marks_empty_cells_and_says_when_to_hold() {
    let (mut found, mut exercises) = (HashSet::new(), 0);
    for (mode, game) in games() {
        let objective = Objective::new(&setup(mode, "", ""));
        for (piece, standard) in (0..game.pieces()).zip(
            [Standard::Beginner, Standard::Experienced]
                .into_iter()
                .cycle(),
        ) {
            let reviewed = PieceReview::by_standard(standard, &game, piece).unwrap();
            let Some(lines) = reviewed.lines(&game) else {
                continue;
            };
            let Advice { text, marks } = reviewed.advice(&game, objective);
            let (played, advised) = (&lines.own[0], &lines.coach[0]);
            let board = played.before.board().clone().with_piece(played.piece());
            assert!(marks.iter().all(|&cell| !board.is_blocked(cell)), "{text}");
            let differs = played.piece().kind != advised.piece().kind;
            assert!(!differs || text.to_lowercase().contains("hold "), "{text}");
            if let Some(habit) = reviewed.judgement.habit() {
                assert!(is_true(habit, &lines), "{mode}, piece {piece}: {text}");
                // A hole that the move itself fills would leave nothing to mark.
                assert!(habit.id != "buried-hole" || !marks.is_empty(), "{text}");
                found.insert(habit.id);
                if let Some((exercise, _)) = Exercise::from_finding(&game, piece) {
                    assert_eq!(exercise.verdict(&exercise.solved().unwrap()), Some(Ok(())));
                    exercises += 1;
                }
            }
        }
    }
    assert!(
        found.len() >= 8 && exercises >= 10,
        "{found:?}, {exercises} exercises"
    );
}

#[test]
fn no_two_drills_share_a_name() {
    let names: Vec<_> = crate::coach::drill::Topic::all()
        .map(|(name, _)| name)
        .collect();
    assert_eq!(names.iter().collect::<HashSet<_>>().len(), names.len());
}

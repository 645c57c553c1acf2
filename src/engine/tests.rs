//! Move generation against a search through `update`, and the bot and solver on known positions.

use std::collections::{BTreeSet, HashSet};

use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::formats::board_text::parse_pieces;
use crate::formats::pattern::Pattern;
use crate::game::tests::{play, rough_board, seeded, setup, stack, start};
use crate::game::{
    Board, Cell, Clear, Custom, Event, GameState, Kicks, Mode, Movement, Randomizer, RuleSet,
    RuleSetName, Rules, Setup, Spin, SpinRules, Status, Tetromino, update,
};
use crate::names::Named;

/// The events that move a piece, but for the 180° rotation.
const MOVES_WITHOUT_180: &[Event] = &[
    Event::Left,
    Event::Right,
    Event::Down,
    Event::Clockwise,
    Event::Anticlockwise,
];

/// Placements as their cells and spin, so that orientations that cover the same cells are equal.
type PlacementSet = BTreeSet<([Cell; 4], Spin)>;

fn as_set(placements: &[Placement]) -> PlacementSet {
    placements
        .iter()
        .map(|placement| (placement.piece.footprint(), placement.spin))
        .collect()
}

/// Every lock that these events can reach, found one position at a time through the core.
fn plain_search(start: &GameState, events: &[Event]) -> PlacementSet {
    let mut seen = HashSet::new();
    let mut open = vec![start.clone()];
    let mut found = Vec::new();
    while let Some(state) = open.pop() {
        let Some(piece) = state.active_piece() else {
            continue;
        };
        let is_new = seen.insert((piece, state.last_rotation()));
        if !is_new {
            continue;
        }
        if state.is_resting() {
            let locked = update(state.clone(), Event::Lock);
            found.push(Placement::from(locked.last_landing().unwrap()));
        }
        open.extend(events.iter().map(|&event| update(state.clone(), event)));
    }
    as_set(&found)
}

fn field(board: &str) -> Field {
    Field::from(&board.parse::<Board>().unwrap())
}

/// Any tetromino, with T twice as likely, since it has the most ways to spin.
fn any_kind() -> impl Strategy<Value = Tetromino> {
    use Tetromino::{I, J, L, O, S, T, Z};
    select(&[T, T, I, O, S, Z, J, L][..])
}

/// Modes with the modern rules, instant gravity and the classic rules.
fn any_mode() -> impl Strategy<Value = Mode> {
    select(&[Mode::Marathon, Mode::Marathon, Mode::Master, Mode::Classic][..])
}

/// Kicks to use in place of the mode's own, half of the time.
fn any_custom_kicks() -> impl Strategy<Value = Option<Kicks>> {
    prop::option::of(select(Kicks::ALL))
}

/// The mode's own rules, TETR.IO's, or TETR.IO's with any spins.
fn any_variant() -> impl Strategy<Value = Option<RuleSet>> {
    let spin = || select(Spin::ALL);
    let with_any_spins =
        (spin(), spin(), spin()).prop_map(|(corners, immobile_t, immobile_other)| {
            let mut rule_set = RuleSet::TETRIO;
            rule_set.movement.spins = SpinRules {
                corners,
                immobile_t,
                immobile_other,
            };
            Some(rule_set)
        });
    prop_oneof![Just(None), Just(Some(RuleSet::TETRIO)), with_any_spins]
}

#[test]
fn counts_match_those_published_for_cobra() {
    let counts = ["I", "O", "T", "IO", "IOL", "IOLJ", "IOLJS", "IIIIII"].map(|pieces| {
        perft(
            &Field::default(),
            &parse_pieces(pieces).unwrap(),
            &Rules::MODERN,
        )
    });
    assert_eq!(
        counts,
        [17, 9, 34, 153, 5_266, 188_374, 3_497_187, 33_325_345]
    );
}

/// The count that perft should give, found through the core.
fn ways_through_update(state: &GameState, pieces: usize) -> u64 {
    if pieces == 0 {
        return 1;
    }
    let mut all = placements(state);
    all.sort_by_key(|placement| placement.piece.footprint());
    all.dedup_by_key(|placement| placement.piece.footprint());
    let ways =
        |placement: &Placement| ways_through_update(&placement.played(state).unwrap(), pieces - 1);
    all.iter().map(ways).sum()
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn perft_follows_tetrios_kicks_spawn_and_clutch(
        top in rough_board(6),
        base in select(&[0, 16, 18][..]),
        queue in prop::collection::vec(any_kind(), 2),
    ) {
        let board = top.raised(&vec![0; base]);
        let tetrio = Setup::new(Mode::Versus, 1).under(RuleSetName::Tetrio);
        let mut setup = Setup { board, queue, ..tetrio };
        setup.custom.no_hold = true;
        let state = GameState::new(&setup);
        let counted = perft(&state.board().into(), &setup.queue, state.rules());
        prop_assert_eq!(counted, ways_through_update(&state, 2));
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn hold_allows_the_pieces_that_update_allows(
        seed: u64,
        no_hold: bool,
        held in prop::option::of(any_kind()),
        kind in any_kind(),
    ) {
        let custom = Custom { no_hold, randomizer: Some(Randomizer::Uniform), ..Custom::default() };
        let state = GameState::new(&Setup { held, custom, ..Setup::new(Mode::Marathon, seed) });
        let queue = state.pieces_in_view(5);
        let placement = placements(&state).into_iter().find(|found| found.piece.kind == kind);
        let planned = Hold::from_state(&state).play(kind, &queue);
        prop_assert_eq!(planned.is_some(), placement.is_some());
        if let Some(((hold, rest), placement)) = planned.zip(placement) {
            let after = placement.played(&state).unwrap();
            prop_assert_eq!(hold, Hold::from_state(&after));
            prop_assert_eq!(rest, after.pieces_in_view(rest.len() - 1));
        }
    }
}

proptest! {
    #![proptest_config(seeded(1_200))]

    #[test]
    fn the_flood_fill_finds_what_a_plain_search_finds(
        board in rough_board(22),
        kind in any_kind(),
        rule_set in any_variant(),
        kicks in any_custom_kicks(),
    ) {
        let mut setup = Setup { board, queue: vec![kind, kind], ..Setup::new(Mode::Marathon, 1) };
        setup.custom = Custom { rule_set, kicks, ..Custom::default() };
        // As after a clear, so that a clutch applies.
        setup.streak.clears_in_a_row = 1;
        let state = GameState::new(&setup);
        let field = Field::from(state.board());
        let movement = state.rules().movement;

        let all_moves = [MOVES_WITHOUT_180, &[Event::Flip]].concat();
        let expected = plain_search(&state, &all_moves);
        let generated = MoveSet::new(kind, &field, &movement).to_vec();
        prop_assert_eq!(&as_set(&placements(&state)), &expected);
        prop_assert_eq!(generated.len(), as_set(&generated).len());
        // The fill takes an immobile piece to have rotated there, which a new one has not.
        if state.active_piece().is_some_and(|piece| !piece.is_immobile(&field)) {
            prop_assert_eq!(&as_set(&generated), &expected);
            let without_180 = MoveSet::new(kind, &field, &Movement { flips: false, ..movement });
            prop_assert_eq!(as_set(&without_180.to_vec()), plain_search(&state, MOVES_WITHOUT_180));
        }
    }
}

proptest! {
    #![proptest_config(seeded(240))]

    #[test]
    fn every_route_ends_where_it_says_under_any_rules(
        board in rough_board(18),
        seed: u64,
        mode in any_mode(),
        kicks in any_custom_kicks(),
        rule_set in any_variant(),
        first_events in prop::collection::vec(select(MOVES_WITHOUT_180), 0..4),
    ) {
        let custom = Custom { kicks, rule_set, ..Custom::default() };
        let setup = Setup { board, custom, ..Setup::new(mode, seed) };
        let state = play(GameState::new(&setup), &first_events);
        for placement in placements(&state) {
            let end = play(state.clone(), &placement.events(&state).unwrap());
            prop_assert_eq!(end.pieces(), state.pieces() + 1);
            prop_assert!(Placement::from(end.last_landing().unwrap()).is_same_as(placement));
        }
    }
}

/// The game after the bot places one piece.
fn after_bot_move(state: &GameState, positions: u64) -> GameState {
    let placement = best_placement(state, positions).unwrap();
    placement.played(state).unwrap()
}

/// What each lock achieves when the bot plays a versus game alone.
fn clears_by_bot(pieces: usize) -> Vec<Clear> {
    let mut state = GameState::new(&Setup::new(Mode::Versus, 1));
    let mut clears = Vec::new();
    for _ in 0..pieces {
        state = after_bot_move(&state, 4_000);
        clears.push(state.last_landing().unwrap().clear);
    }
    clears
}

#[test]
fn the_bot_attacks_with_spins_and_chains_and_repeats_itself() {
    let clears = clears_by_bot(300);
    assert!(clears.iter().map(|clear| clear.attack()).sum::<u32>() > 180);
    assert!(
        clears
            .iter()
            .any(|clear| clear.spin == Spin::Full && clear.back_to_back)
    );
    assert!(clears.iter().any(|clear| clear.combo >= 2));
    assert_eq!(clears_by_bot(40), clears[..40]);
}

#[test]
fn the_network_attacks_more_than_the_weights_and_survives_garbage() {
    let attack_with = |weights: Weights, garbage: u8| {
        let setup = Setup::new(Mode::Versus, 1).under(RuleSetName::Tetrio);
        let mut state = GameState::new(&setup).untimed();
        for piece in 1..=300 {
            let position = Position::from_state(&state);
            let moves = search(&position, &weights, Budget::positions(4_000)).moves;
            state = moves[0].played(&state).unwrap();
            if garbage > 0 && piece % 5 == 0 {
                state = update(state, Event::Attack(garbage));
            }
        }
        assert_eq!(state.status(), Status::Playing);
        state.attack()
    };
    let weights = Weights::suited_to(&RuleSetName::Tetrio.rules());
    assert!(attack_with(Weights::NETWORK, 0) > attack_with(weights, 0) + 30);
    assert!(attack_with(Weights::NETWORK, 3) > 300);
}

#[test]
fn the_network_plays_only_under_the_rules_that_it_was_trained_for() {
    let tetrio = RuleSetName::Tetrio.rules();
    assert!(Weights::strongest_for(&tetrio).uses_network);
    assert!(Weights::strongest_for(&tetrio.as_published()).uses_network);
    let no_hold = Rules {
        hold: false,
        ..tetrio
    };
    let sprint = Setup::new(Mode::Sprint, 1)
        .under(RuleSetName::Tetrio)
        .rules();
    for rules in [Rules::MODERN, no_hold, sprint] {
        assert_eq!(Weights::strongest_for(&rules), Weights::suited_to(&rules));
    }
}

#[test]
fn the_search_beyond_the_previews_keeps_to_its_budget_and_sees_no_hidden_piece() {
    let budget = Budget::positions(80_000);
    let position_before = |unseen: &str| {
        let setup = setup(Mode::Versus, "GGG..GGG..", &format!("SZOJLI{unseen}"));
        Position::from_state(&GameState::new(&setup.under(RuleSetName::Tetrio)))
    };
    let position = position_before("TTTT");
    let found = search(&position, &Weights::NETWORK, budget);
    assert!((70_000..81_000).contains(&found.positions), "{found:?}");
    let other = search(&position_before("IOSZ"), &Weights::NETWORK, budget);
    assert_eq!(found.moves, other.moves);

    // A front end can send an empty bag, or a queue of any length.
    for pieces in 0..3 {
        let position = Position {
            bag: Some(Vec::new()),
            queue: position.queue[..pieces].to_vec(),
            ..position.clone()
        };
        let moves = search(&position, &Weights::NETWORK, budget).moves;
        assert_eq!(moves.len(), position.first_moves.len());
    }
}

#[test]
fn every_ply_of_the_search_follows_the_games_own_rules() {
    // The S-spin is the second move, and is worth something only where it keeps the chain.
    let line_under = |rule_set| {
        let mut setup = setup(Mode::Versus, "LLLL..LLLL/LLL..LLLLL/.LLLLLLLLL", "OS");
        setup.custom = Custom {
            rule_set,
            no_hold: true,
            previews: Some(1),
            ..Custom::default()
        };
        setup.streak.chain = 1;
        let position = Position::from_state(&GameState::new(&setup));
        let is_at_wall = |placement: &&Placement| placement.piece.at.x == 8;
        let first = *position.first_moves.iter().find(is_at_wall).unwrap();
        let line = best_line(
            &position,
            &[first],
            Horizon::Queue,
            &Weights::ATTACK,
            Budget::positions(1_000),
        );
        line.unwrap().placements[1].spin
    };
    assert_eq!(line_under(Some(RuleSet::TETRIO)), Spin::Mini);
    assert_eq!(line_under(None), Spin::None);
}

#[test]
fn the_evaluation_sees_both_spins_of_a_dt_cannon() {
    let rows = "..GG....../...GGGGGGG/GG.GGGGGGG/G..GGGGGGG/G...GGGGGG/GG.GGGGGGG/GG.GGGGGGG";
    assert_eq!(
        best_t_slot(field(rows), &Rules::MODERN).map(|slot| slot.lines),
        Some(2)
    );

    // With no T in view only the evaluation can know, and it leaves the way in open.
    let mut state = start(rows, "OJLSZIT");
    let mut spins = Vec::new();
    for _ in 0..16 {
        state = after_bot_move(&state, 4_000);
        let clear = state.last_landing().unwrap().clear;
        if clear.spin == Spin::Full {
            spins.push(clear.lines);
        }
    }
    assert_eq!(spins[..2], [2, 3]);
}

#[test]
fn a_t_slot_counts_only_where_the_rules_let_a_t_spin_into_it() {
    let double = "GGG......./GG...GGGGG/GGG.GGGGGG";
    let triple = "GG......../G........./G.GGGGGGGG/G..GGGGGGG/G.GGGGGGGG";
    // Under instant gravity a T cannot climb the tower between its spawn and this slot.
    let tower = "......G.../......G.../......G.../......G.../GGGGGGGG../GGGGGGG.../GGGGGGGG.G";
    for (board, mode, kicks, lines) in [
        (double, Mode::Marathon, Kicks::None, Some(2)),
        (double, Mode::Classic, Kicks::Srs, None),
        (triple, Mode::Marathon, Kicks::SrsPlus, Some(3)),
        (triple, Mode::Marathon, Kicks::None, None),
        (triple, Mode::Marathon, Kicks::Sideways, None),
        (tower, Mode::Marathon, Kicks::Srs, Some(2)),
        (tower, Mode::Master, Kicks::Srs, None),
    ] {
        let mut rules = mode.rules();
        rules.movement.kicks = kicks;
        assert_eq!(
            best_t_slot(field(board), &rules).map(|slot| slot.lines),
            lines,
            "{mode} {kicks} {board}"
        );
    }
}

#[test]
fn the_bot_sees_no_further_than_the_previews() {
    let search_before = |unseen: &str| {
        let position = Position::from_state(&start("GGG..GGG..", &format!("SZOJLI{unseen}")));
        let budget = Budget::positions(20_000);
        let moves = search(&position, &Weights::ATTACK, budget).moves;
        let line = best_line(
            &position,
            &moves[..1],
            Horizon::Queue,
            &Weights::ATTACK,
            budget,
        );
        (moves, line.unwrap())
    };
    assert_eq!(search_before("TTTT"), search_before("IOSZ"));
}

#[test]
fn the_bot_digs_when_in_danger() {
    let garbage = [
        stack("GGGG.GGGGG", 6),
        stack("G.GGGGGGGG", 5),
        stack("GGGGGGG.GG", 6),
    ];
    let mut state = start(&garbage.join("/"), "");
    for _ in 0..40 {
        state = after_bot_move(&state, 10_000);
    }
    assert_eq!(state.status(), Status::Playing, "{}", state.board());
    assert!(state.board().height() < 13, "{}", state.board());
}

#[test]
fn the_bot_answers_with_no_time_at_all() {
    let no_time = Budget::positions(u64::MAX).timed_by(&|| 1.0);
    let result = search(
        &Position::from_state(&start("", "")),
        &Weights::ATTACK,
        no_time,
    );
    assert!(!result.moves.is_empty());
    assert!(result.positions < 1_000);
}

/// The number of orders of four different pieces for which the solver clears four lines.
fn solvable_orders(board: &str, held: Option<Tetromino>) -> usize {
    let field = field(board);
    let mut solver = Solver::new(Rules::MODERN.as_published(), 1_000_000);
    let mut solved = 0;
    for pieces in Pattern::any(4).orders() {
        let solution = solver.solve(field, Hold::On(held), &pieces, [4]);
        if solution.unwrap().is_some() {
            solved += 1;
        }
    }
    solved
}

/// Whether any order that hold allows clears four lines, played out with no pruning.
fn can_clear(field: Field, spare: Tetromino, queue: &[Tetromino]) -> bool {
    let fields_after = |kind| {
        MoveSet::new(kind, &field, &Rules::MODERN.as_published().movement)
            .to_vec()
            .into_iter()
            .map(|placement| field.after(placement.piece).0)
            .filter(|after| after.height() <= 4)
    };
    match queue {
        [] => fields_after(spare).any(|after| after.is_empty()),
        [next, rest @ ..] => {
            fields_after(*next).any(|after| can_clear(after, spare, rest))
                || fields_after(spare).any(|after| can_clear(after, *next, rest))
        }
    }
}

#[test]
fn solver_counts_match_those_published_for_solution_finder() {
    let closed = "XXXXX____X/XXXXXX___X/XXXXXXX__X/XXXXXX___X";
    let open = "XXXXX_____/XXXXXX____/XXXXXXX___/XXXXXX____";
    let square = stack("XXXXXX____", 4);
    assert_eq!(solvable_orders(closed, None), 514);
    assert_eq!(solvable_orders(open, Some(Tetromino::I)), 711);
    assert_eq!(solvable_orders(&square, Some(Tetromino::T)), 744);
}

#[test]
fn the_solver_counts_what_a_search_without_pruning_counts() {
    let square = stack("XXXXXX____", 4);
    let expected = Pattern::any(4)
        .orders()
        .iter()
        .filter(|order| can_clear(field(&square), order[0], &order[1..]))
        .count();
    assert_eq!(solvable_orders(&square, None), expected);
}

#[test]
fn a_solution_clears_the_board_through_update_and_a_vast_search_is_refused() {
    const QUEUE: &str = "TILJSZOTILJ";
    let pieces = parse_pieces(QUEUE).unwrap();
    let solve = |limit| {
        let empty = Field::default();
        let heights = Solver::heights(&empty, pieces.len());
        Solver::new(Rules::MODERN.as_published(), limit).solve(empty, Hold::EMPTY, &pieces, heights)
    };

    let mut state = start("", QUEUE);
    for placement in solve(5_000_000).unwrap().unwrap() {
        let reachable = placements(&state)
            .into_iter()
            .find(|other| other.piece.footprint() == placement.piece.footprint());
        state = reachable.unwrap().played(&state).unwrap();
    }
    assert!(state.board().is_empty());
    assert_eq!(state.lines(), 4);
    assert_eq!(solve(3), Err(TooLarge));
}

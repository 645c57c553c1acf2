//! Proves the book by playing it, and checks what reviews and lessons make of games.

use super::book::PlannedClear;
use super::book::parse;
use super::finish::Hand;
use super::plan::{MAX_PIECES, Plan};
use super::progress::PlanProgress;
use super::start::Start;
use super::{Deal, Opener, OpenerStatus, Opening};
use crate::cancel::CancelToken;
use crate::coach::{Moment, PieceReview, Reason, Step};
use crate::engine::{Placement, placements};
use crate::game::{Event, GameState, Mode, RuleSetName, Setup, Spin};
use crate::names::Named;
use crate::rng::SeededRng;
use crate::timing::{History, TimedEvent};

/// The seeds that are tried for a plan before it is called impossible.
const SEEDS: u64 = 4_000;

fn opener(name: &str) -> Opener {
    Opener::all().swap_remove(Opener::find(name).unwrap())
}

fn send(history: &mut History, event: Event) {
    for timed in TimedEvent::from_press(0, event, 1) {
        history.push(timed);
    }
}

fn play(history: &mut History, planned: Placement) {
    let placement = Step::along(&[planned], history.state())[0].placement;
    for event in placement.events(history.state()).unwrap() {
        send(history, event);
    }
}

fn played(start: &GameState, line: &[Placement]) -> History {
    let mut history = History::new(start.clone());
    for &placement in line {
        play(&mut history, placement);
    }
    history
}

/// A game from real bags in which a plan can be built, and the moves that do so.
fn way_to_build(plan: &Plan, mode: Mode) -> Option<(GameState, Vec<Placement>)> {
    (0..SEEDS).find_map(|seed| {
        let start = GameState::new(&Setup::new(mode, seed));
        let line = Hand::new(&start, MAX_PIECES).line(PlanProgress::start(plan))?;
        Some((start, line))
    })
}

fn dt_cannon(mode: Mode) -> (GameState, Vec<Placement>) {
    way_to_build(&opener("DT cannon").plans()[0], mode).unwrap()
}

/// A move that puts a piece on top of the stack's highest point.
fn stray_move(state: &GameState) -> Placement {
    let moves = placements(state).into_iter();
    moves.max_by_key(|stray| stray.piece.lowest_row()).unwrap()
}

#[test]
fn every_plan_can_be_played_and_clears_what_it_says() {
    let mut faults = Vec::new();
    for opener in Opener::all() {
        for plan in opener.plans() {
            let Some((start, line)) = way_to_build(&plan, Mode::Practice) else {
                faults.push(format!("{} cannot be built: {:?}", opener.name, plan.bags));
                continue;
            };
            let history = played(&start, &line);
            let mut clears = Vec::new();
            for Step { clear, .. } in Moment::steps(&history, 0, line.len()) {
                let aim = plan.targets[clears.len()].aim;
                if clear.perfect {
                    clears.push(PlannedClear::PerfectClear);
                } else if clear.lines > 0 && aim != PlannedClear::PerfectClear {
                    assert_eq!(clear.spin, Spin::Full, "{}", opener.name);
                    clears.push(PlannedClear::Spin { lines: clear.lines });
                }
            }
            let aims: Vec<_> = plan.targets.iter().map(|target| target.aim).collect();
            assert_eq!(clears, aims, "{}", opener.name);

            let expected = Opening {
                name: opener.name,
                is_mirrored: plan.is_mirrored,
                pieces: line.len(),
                departure: None,
            };
            let found = Opening::from_game(&history);
            if found != Some(expected) {
                faults.push(format!("{expected:?} is reviewed as {found:?}"));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_picture_is_part_of_a_plan() {
    for opener in Opener::all() {
        assert!(!opener.about.is_empty(), "{}", opener.name);
        let plans = opener.plans();
        for picture in opener.stages.iter().flat_map(|stage| &stage.pictures) {
            let is_used = plans.iter().any(|plan| plan.bags.contains(&picture.slots));
            assert!(is_used, "{}: {picture:?}", opener.name);
        }
    }
}

#[test]
fn a_faulty_book_is_refused_with_its_line() {
    let error = |text| parse(text).unwrap_err();
    assert_eq!(error("bag 1"), "line 1: `= NAME` must come first");
    assert!(error("= a\nbag 1: quad").contains("`quad` is not a T-spin"));
    assert!(error("= a\nbag 1\nIII.......").contains("`I` has 3 cells"));
    assert!(error("= a\nbag 1\nIIII").contains("not 10 cells wide"));
    assert!(error("= a\nbag 1\n***.......\n.*........").contains("no T-spin"));
}

#[test]
fn an_opener_is_found_by_its_name_its_start_or_its_initials() {
    for (text, name) in [
        ("dt-cannon", "DT cannon"),
        ("TKI", "TKI 3"),
        ("pco", "perfect clear opener"),
        ("mountainous", "Mountainous stacking"),
        ("ms2", "Mountainous stacking 2"),
    ] {
        assert_eq!(opener(text).name, name);
    }
    assert_eq!(Opener::find("-"), None);
    assert_eq!(Opener::find("zipper"), None);
}

#[test]
fn a_review_calls_book_moves_sound_and_shows_where_the_player_left() {
    let (start, line) = dt_cannon(Mode::Practice);
    let mut history = played(&start, &line[..9]);
    let at_departure = history.state().clone();
    play(&mut history, stray_move(&at_departure));

    let opening = Opening::from_game(&history).unwrap();
    let departure = opening.departure.unwrap();
    assert_eq!((opening.pieces, departure.piece), (9, 9));
    let mut corrected = played(&start, &line[..9]);
    play(&mut corrected, departure.book_move.unwrap());
    assert_eq!(Opening::from_game(&corrected).unwrap().pieces, 10);

    let reason = |piece| PieceReview::new(&history, piece).unwrap().judgement.reason;
    assert_eq!(reason(8), Reason::Opener);
    assert_ne!(reason(9), Reason::Opener);
}

#[test]
fn a_few_pieces_or_a_race_for_lines_name_no_opener() {
    let (start, line) = dt_cannon(Mode::Practice);
    assert_eq!(Opening::from_game(&played(&start, &line[..5])), None);
    let (start, line) = dt_cannon(Mode::Sprint);
    assert_eq!(Opening::from_game(&played(&start, &line)), None);
}

#[test]
fn garbage_that_rises_under_an_opener_does_not_end_it() {
    let (start, line) = dt_cannon(Mode::Practice);
    let mut history = played(&start, &line[..3]);
    send(&mut history, Event::Attack(2));
    for planned in &line[3..] {
        let risen = history.state().board().garbage_rows() as i32;
        let piece = planned.piece.offset(0, risen);
        play(&mut history, Placement { piece, ..*planned });
    }
    assert_eq!(history.state().board().garbage_rows(), 2);
    assert_eq!(Opening::from_game(&history).unwrap().pieces, line.len());
}

#[test]
fn a_second_bag_that_is_not_listed_counts_once_its_spins_fire() {
    // The book's first picture of the bag, but with the S on top of the I.
    let unlisted = "= unlisted
        bag 1
        ....T.....
        ...TTTI...
        ....SSIZZ.
        OO.SSLIJZZ
        OO.LLLIJJJ

        bag 2: T-spin double, T-spin triple
        ........S.
        ........SS
        ..LL.....S
        ...LZZ...I
        JJ.L#ZZOOI
        J..####OOI
        J***#####I
        ##*#######
        ##.#######";
    let plan = &parse(unlisted).unwrap()[0].plans()[0];
    let (start, line) = way_to_build(plan, Mode::Practice).unwrap();
    let opening = Opening::from_game(&played(&start, &line)).unwrap();
    assert_eq!((opening.name, opening.pieces), ("DT cannon", line.len()));
    assert_eq!(opening.departure, None);
}

#[test]
fn a_double_has_the_signature_of_a_dt_cannon_only_if_it_leaves_the_triple_ready() {
    let signature = opener("DT cannon").signature;
    for (name, has_signature) in [("BT cannon", true), ("Albatross", false)] {
        let (start, line) = way_to_build(&opener(name).plans()[0], Mode::Practice).unwrap();
        let start = Start::at(&played(&start, &line), 0).unwrap();
        let expected = has_signature.then_some(line.len());
        assert_eq!(start.pieces_in_signature(&signature), expected);
    }
}

#[test]
fn an_opener_counts_again_after_a_perfect_clear() {
    let plan = &opener("pco").plans()[0];
    let (_, line) = way_to_build(plan, Mode::Practice).unwrap();
    let (_, second) = dt_cannon(Mode::Practice);
    let kinds = line.iter().chain(&second).map(|moved| moved.piece.kind);
    let setup = Setup {
        queue: kinds.collect(),
        ..Setup::new(Mode::Practice, 0)
    };
    let history = played(&GameState::new(&setup), &[line.clone(), second].concat());
    let name = Opening::name_at(&history, line.len() + 2);
    assert_eq!(name, Some("DT cannon"));
}

fn deal(opener: &Opener, rules: RuleSetName, seed: u64) -> Deal {
    Deal::new(
        opener,
        rules,
        &mut SeededRng::new(seed),
        &CancelToken::default(),
    )
    .unwrap()
}

#[test]
fn the_guide_builds_every_opener_from_any_lesson() {
    for opener in Opener::all() {
        for (&rules, seed) in RuleSetName::ALL.iter().cycle().zip(0..8) {
            let deal = deal(&opener, rules, seed);
            assert_eq!(deal.start.rules().rule_set, rules);
            let mut history = History::new(deal.start.clone());
            while let OpenerStatus::Building(guide) = deal.status(&history) {
                assert!(history.pieces() < MAX_PIECES);
                play(&mut history, guide.next_move.unwrap());
            }
            assert_eq!(
                deal.status(&history),
                OpenerStatus::Built,
                "{}",
                opener.name
            );
        }
    }
}

#[test]
fn a_move_outside_the_shape_ends_a_lesson() {
    let deal = deal(&opener("dt"), RuleSetName::Standard, 1);
    let mut history = History::new(deal.start.clone());
    for _ in 0..2 {
        let OpenerStatus::Building(guide) = deal.status(&history) else {
            panic!("it ended early");
        };
        play(&mut history, guide.next_move.unwrap());
    }
    let stray = stray_move(history.state());
    play(&mut history, stray);
    let letter = stray.piece.kind.letter();
    let fault = format!("The {letter} does not go there in the DT cannon");
    assert_eq!(deal.status(&history), OpenerStatus::Missed(fault));
}

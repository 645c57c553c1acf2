use std::path::Path;

use proptest::prelude::*;

use super::*;
use crate::app::records::Record;
use crate::app::screens::{Drill, Tumble};
use crate::coach::drill::Kind;
use crate::game::tests::{any_mode, seeded};
use crate::game::{Custom, Event, Side};
use crate::runtime::store::Archive;

fn stage(folder: &Path, seed: u64) -> ScriptSetup<'_> {
    ScriptSetup {
        folder: Some(folder),
        seed,
        ..ScriptSetup::default()
    }
}

fn archive(folder: &Path) -> Archive {
    Archive::new(Some(folder.into()))
}

fn records(folder: &Path) -> Vec<Record> {
    archive(folder).list().records
}

fn fresh(folder: &Path, seed: u64, setup: Setup, script: &str) -> Frames {
    Frames::of(
        stage(folder, seed),
        |context, _| Play::new(setup, Seeding::Fresh, context),
        &cues(script),
    )
}

fn resume(folder: &Path, script: &str) -> Frames {
    Frames::of(
        stage(folder, 9),
        |context, services| {
            Screen::resuming(services.journal.resume_latest(|_| {}).unwrap(), context)
        },
        &cues(script),
    )
}

fn any_script() -> impl Strategy<Value = String> {
    let words = &[
        "left",
        "right",
        "up",
        "z",
        "a",
        "down",
        "c",
        "backspace",
        "40",
        "333",
        "700",
        "space backspace",
        "left left left space",
    ][..];
    prop::collection::vec(prop::sample::select(words), 0..40).prop_map(|words| words.join(" "))
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn a_game_played_in_two_sittings_is_the_game_played_in_one_and_replays_the_same(mode in any_mode(), seed: u64, first in any_script(), second in any_script()) {
        let folders = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let ([split, whole], first) = (folders.each_ref().map(|folder| folder.path()), format!("1800 space backspace {first} p"));
        let before = fresh(split, seed, Setup::new(mode, 0), &first);
        prop_assume!(before.last().status() == Status::Paused);
        // Space after a game over would start another game.
        let second = format!("p {} 100 p", second.replace("space", "space backspace"));
        let after = resume(split, &second);
        prop_assert_eq!(after.0[0].state(), before.last().state());
        let in_one = fresh(whole, seed, Setup::new(mode, 0), &format!("{first} {second}"));
        prop_assume!(records(whole).len() == 1);
        prop_assert_eq!(after.last().state(), in_one.last().state());

        let record = &records(split)[0];
        let replayed = Frames::of(ScriptSetup::default(), |context, _| Screen::replaying(archive(split).open(&record.path).unwrap(), context), &cues("end t"));
        let recording = archive(split).open(&record.path).unwrap().recording;
        let history = recording.history(recording.header.game.setup().unwrap(), Side::Home);
        prop_assert_eq!(history.state(), &after.last().state().clone().unpaused());
        prop_assert!(history.state().status().is_over() || replayed.last().state() == after.last().state());
        prop_assert_eq!(record.summary, recording.summary());
    }
}

#[test]
fn only_a_plain_game_is_ranked_and_only_one_with_a_piece_is_stored() {
    let ranked = |setup: Setup, seeding, script| {
        let folder = tempfile::tempdir().unwrap();
        Frames::of(
            stage(folder.path(), 1),
            |context, _| Play::new(setup, seeding, context),
            &cues(script),
        );
        records(folder.path()).first().map(Record::is_ranked)
    };
    let plain = || Setup::new(Mode::Marathon, 0);
    assert_eq!(ranked(plain(), Seeding::Fresh, "left h 900"), None);
    assert_eq!(ranked(plain(), Seeding::Fresh, "space"), Some(true));
    let unranked = [
        ranked(plain(), Seeding::Chosen, "space"),
        ranked(plain(), Seeding::Fresh, "space backspace"),
        ranked(plain(), Seeding::Fresh, "h space"),
        ranked(setup(Mode::Marathon, "", "T"), Seeding::Fresh, "space"),
        ranked(
            Setup {
                custom: Custom {
                    no_hold: true,
                    ..Custom::default()
                },
                ..plain()
            },
            Seeding::Fresh,
            "space",
        ),
        ranked(Setup::new(Mode::Practice, 0), Seeding::Fresh, "space"),
    ];
    assert_eq!(unranked, [Some(false); 6]);
}

#[test]
fn a_new_game_mentions_an_unfinished_one_and_the_menu_resumes_it() {
    let folder = tempfile::tempdir().unwrap();
    let old = fresh(
        folder.path(),
        1,
        Setup::new(Mode::Classic, 0),
        "space left p",
    );
    let new = fresh(
        folder.path(),
        2,
        Setup::new(Mode::Marathon, 0),
        "1 m pagedown enter",
    );
    assert!(
        new.at(0)
            .text
            .contains("An unfinished classic game is kept")
    );
    assert_eq!(new.last().state(), old.last().state());
}

#[test]
fn a_sprint_shows_how_far_behind_the_best_it_is() {
    let folder = tempfile::tempdir().unwrap();
    // Finds the keys for a seed by letting the bot play it, at a piece every `pace` milliseconds.
    let sprint = |seed, pace: Millis, pieces| {
        let mut state = fresh(folder.path(), seed, Setup::new(Mode::Sprint, 0), "")
            .last()
            .state()
            .clone();
        let mut script = "1800".to_owned();
        while let Some(placement) =
            crate::best_placement(&state, 1_000).filter(|_| state.pieces() < pieces)
        {
            let names = [
                (Event::Left, "left"),
                (Event::Right, "right"),
                (Event::Clockwise, "up"),
                (Event::Anticlockwise, "z"),
                (Event::Flip, "a"),
            ];
            let names = [
                &names[..],
                &[
                    (Event::Down, "down"),
                    (Event::Hold, "c"),
                    (Event::Drop, "space"),
                ],
            ]
            .concat();
            let keys = placement
                .events(&state)
                .unwrap()
                .into_iter()
                .map(|event| names.iter().find(|(other, _)| *other == event).unwrap().1);
            script += &format!(" {} {pace}", keys.collect::<Vec<_>>().join(" "));
            state = placement.played(&state).unwrap();
        }
        fresh(folder.path(), seed, Setup::new(Mode::Sprint, 0), &script)
    };
    assert!(sprint(1, 10, 999).last().text.contains("New best!"));
    let slower = sprint(2, 100, 20);
    let line = slower
        .last()
        .text
        .lines()
        .skip_while(|line| !line.contains("VS BEST"))
        .nth(1)
        .unwrap();
    assert!(
        line.trim_start().starts_with("+1."),
        "{}",
        slower.last().text
    );
}

#[test]
fn a_replay_steps_seeks_and_is_taken_over_as_a_new_unranked_game() {
    let folder = tempfile::tempdir().unwrap();
    let game = fresh(
        folder.path(),
        1,
        Setup::new(Mode::Marathon, 0),
        "1000 space 1000 left space 1000 right space 1000 space",
    );
    let path = records(folder.path())[0].path.clone();
    let replay = |script| {
        Frames::of(
            stage(folder.path(), 2),
            |context, services| Screen::replaying(services.archive.open(&path).unwrap(), context),
            &cues(script),
        )
    };
    for (script, piece) in [
        ("2500", 2),
        ("up 1600", 3),
        ("1500 space 9000", 1),
        ("right right right left", 2),
        ("end", 4),
        ("end [", 0),
    ] {
        assert!(
            replay(script).last().text.contains(&format!("{piece}/4")),
            "{script}"
        );
    }
    assert_eq!(
        replay("right right t p").last().state(),
        game.at(2_000).state()
    );
    replay("right t p space");
    assert_eq!(
        records(folder.path())
            .iter()
            .filter(|record| record.remarks().contains("taken over"))
            .count(),
        1
    );
}

#[test]
fn a_review_leaves_notes_and_the_drill_repeats_a_blunder_until_it_is_put_right() {
    let folder = tempfile::tempdir().unwrap();
    let over = Frames::of_game(
        stage(folder.path(), 1),
        setup(Mode::Classic, "GGGG..GGGG/GGGG..GGGG", "OOOOOOOOOOO"),
        &cues(&format!("left {} v 1 enter", "space ".repeat(9))),
    );
    assert_eq!(
        over.last().state().pieces(),
        0,
        "the review plays again from its first turning point"
    );
    let notes = || records(folder.path())[0].notes.clone().unwrap();
    assert_eq!((notes().blunders[0], notes().mastered), (1, vec![]));

    let drill = |script| {
        Frames::of(
            stage(folder.path(), 2),
            |context, _| Drill::new(Kind::Mistakes, 1, context),
            &cues(script),
        )
    };
    assert!(
        drill("1 left space")
            .last()
            .text
            .contains("There is a better move")
    );
    assert!(drill("1 h space").last().text.contains("RIGHT!") && notes().mastered.is_empty());
    assert!(drill("1 space").last().text.contains("RIGHT!") && notes().mastered == [1]);
}

#[test]
fn tumble_takes_keys_during_its_animation_undoes_resumes_and_is_recorded() {
    let folder = tempfile::tempdir().unwrap();
    let way: Vec<_> = crate::tumble::Deal::new(1, 4)
        .par
        .word()
        .chars()
        .map(|turn| if turn == 'l' { "left" } else { "right" })
        .collect();
    let script = format!("1 {} left left backspace backspace h", way[..2].join(" "));
    let frames = Frames::of(
        stage(folder.path(), 1),
        |context, _| Tumble::dealing(4, Some(1), context),
        &cues(&script),
    );
    assert!(
        frames
            .last()
            .text
            .contains(&format!("{}, {} to go", way[2], way.len() - 2)),
        "{}",
        frames.last().text
    );

    let solved = resume(folder.path(), &format!("{} 5000", way[2..].join(" ")));
    assert!(solved.last().text.contains("level with par") && solved.times().len() > 4);
    assert_eq!(
        records(folder.path())[0].result(),
        format!("{0} turns, par {0}", way.len())
    );
}

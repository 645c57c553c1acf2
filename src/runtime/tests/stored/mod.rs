//! Games that are stored, and then resumed, replayed, reviewed or drilled.

mod limits;
mod saving;

use std::path::Path;

use proptest::prelude::*;

use super::*;
use crate::app::screens::{Drill, Tumble};
use crate::coach::drill::Kind;
use crate::formats::notes::Notes;
use crate::game::tests::{any_mode, seeded};
use crate::game::{Custom, Event, Side};
use crate::records::Record;
use crate::runtime::store::Archive;
use crate::tumble::{Deal, Turn};

fn archive(folder: &Path) -> Archive {
    Archive::new(Some(folder.into()))
}

fn records(folder: &Path) -> Vec<Record> {
    archive(folder).list().records
}

fn resume(folder: &Path, script: &str) -> Frames {
    let first = |context: &mut Context, services: &mut Services| {
        Screen::resuming(
            services.store.journal.resume_latest(|_| {}).unwrap(),
            context,
        )
    };
    Frames::record(storing_in(folder, 9), first, script)
}

fn replay(script_setup: ScriptSetup, record: &Record, script: &str) -> Frames {
    let first = |context: &mut Context, services: &mut Services| {
        Screen::replaying(services.store.archive.open(&record.path).unwrap(), context)
    };
    Frames::record(script_setup, first, script)
}

fn any_script() -> impl Strategy<Value = String> {
    const WORDS: &[&str] = &[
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
    ];
    prop::collection::vec(prop::sample::select(WORDS), 0..40).prop_map(|words| words.join(" "))
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn a_game_played_in_two_sittings_is_the_game_played_in_one_and_replays_the_same(
        mode in any_mode(),
        seed: u64,
        first in any_script(),
        second in any_script(),
    ) {
        let split = tempfile::tempdir().unwrap();
        let first = format!("1800 space backspace {first} p");
        let before = fresh(split.path(), seed, mode, &first);
        prop_assume!(records(split.path()).iter().all(Record::can_resume));
        // Space after a game over would start another game.
        let second = format!("p {} 100 p", second.replace("space", "space backspace"));
        let after = resume(split.path(), &second);
        prop_assert_eq!(after.first().state(), before.last().state());

        let whole = tempfile::tempdir().unwrap();
        let in_one = fresh(whole.path(), seed, mode, &format!("{first} {second}"));
        prop_assume!(records(whole.path()).len() == 1);
        let end = after.last().state();
        prop_assert_eq!(end, in_one.last().state());

        let record = &records(split.path())[0];
        let recording = archive(split.path()).open(&record.path).unwrap().recording;
        let history = recording.history(recording.header.game.setup().unwrap(), Side::Home);
        prop_assert_eq!(history.state(), end);
        prop_assert_eq!(record.summary, recording.summary());
        let taken_over = replay(ScriptSetup::default(), record, "end t");
        // A round is taken over from the start of its piece.
        prop_assert!(end.status().is_over() || mode == Mode::Versus || taken_over.last().state() == end);
    }
}

#[test]
fn only_a_plain_game_is_ranked_and_only_one_with_a_piece_is_stored() {
    let ranked = |setup: Setup, seeding, script| {
        let folder = tempfile::tempdir().unwrap();
        Frames::record(
            storing_in(folder.path(), 1),
            |context, _| Play::new(setup, seeding, context),
            script,
        );
        records(folder.path()).first().map(Record::is_ranked)
    };
    let plain = || Setup::new(Mode::Marathon, 0);
    assert_eq!(ranked(plain(), Seeding::Fresh, "left h 900"), None);
    assert_eq!(ranked(plain(), Seeding::Fresh, "space"), Some(true));

    let custom = Custom {
        no_hold: true,
        ..Custom::default()
    };
    let unranked = [
        ranked(plain(), Seeding::Chosen, "space"),
        ranked(plain(), Seeding::Fresh, "space backspace"),
        ranked(plain(), Seeding::Fresh, "h space"),
        ranked(setup(Mode::Marathon, "", "T"), Seeding::Fresh, "space"),
        ranked(Setup { custom, ..plain() }, Seeding::Fresh, "space"),
        ranked(Setup::new(Mode::Practice, 0), Seeding::Fresh, "space"),
    ];
    assert_eq!(unranked, [Some(false); 6]);
}

#[test]
fn a_new_game_mentions_an_unfinished_one_and_the_menu_resumes_it() {
    let folder = tempfile::tempdir().unwrap();
    let old = fresh(folder.path(), 1, Mode::Classic, "space left p");
    let new = fresh(folder.path(), 2, Mode::Marathon, "1 m >resume enter");
    new.at(0).shows("You have a saved classic game");
    assert_eq!(new.last().state(), old.last().state());
    let chosen = fresh(folder.path(), 3, Mode::Marathon, "1 m 1 >resume");
    chosen.last().shows("an earlier game. Esc goes back");
}

/// Plays a sprint by the bot's moves, at a piece every `pace` milliseconds.
fn sprint(folder: &Path, entropy: u64, pace: Millis, pieces: u32) -> Frames {
    let mut state = fresh(folder, entropy, Mode::Sprint, "")
        .last()
        .state()
        .clone();
    let mut script = "1800".to_owned();
    while state.pieces() < pieces
        && let Some(placement) = crate::best_placement(&state, 1_000)
    {
        for event in placement.events(&state).unwrap() {
            script += match event {
                Event::Left => " left",
                Event::Right => " right",
                Event::Clockwise => " up",
                Event::Anticlockwise => " z",
                Event::Flip => " a",
                Event::Down => " down",
                Event::Hold => " c",
                _ => " space",
            };
        }
        script += &format!(" {pace}");
        state = placement.played(&state).unwrap();
    }
    fresh(folder, entropy, Mode::Sprint, &script)
}

#[test]
fn a_sprint_shows_how_far_behind_the_best_it_is() {
    let folder = tempfile::tempdir().unwrap();
    sprint(folder.path(), 1, 10, 999)
        .last()
        .shows("Your first result!");
    let slower = sprint(folder.path(), 2, 100, 20);
    let text = &slower.last().text;
    let mut from_label = text.lines().skip_while(|line| !line.contains("VS BEST"));
    assert!(
        from_label.nth(1).unwrap().trim_start().starts_with("+1."),
        "{text}"
    );
}

#[test]
fn a_replay_steps_seeks_and_is_taken_over_as_a_new_unranked_game() {
    let folder = tempfile::tempdir().unwrap();
    let script = "1000 space 1000 left space 1000 right space 1000 space";
    let game = fresh(folder.path(), 1, Mode::Marathon, script);
    let record = &records(folder.path())[0];
    let replay = |script| replay(storing_in(folder.path(), 2), record, script);
    let cases = [
        ("2500", 2),
        ("up 1600", 3),
        ("1500 space 9000", 1),
        ("right right right left", 2),
        ("end", 4),
        ("end [", 0),
        ("9000 space 1100", 1),
    ];
    for (script, piece) in cases {
        replay(script).last().shows(&format!("{piece}/4"));
    }
    assert_eq!(
        replay("right right t p").last().state(),
        game.at(2_000).state()
    );

    replay("right t p space");
    let mut taken_over = records(folder.path());
    taken_over.retain(|record| record.tags().contains("taken over"));
    assert_eq!(taken_over.len(), 1);
}

#[test]
fn a_review_leaves_notes_and_the_drill_repeats_a_blunder_unless_it_is_mastered() {
    let folder = tempfile::tempdir().unwrap();
    let over = Frames::game(
        storing_in(folder.path(), 1),
        setup(Mode::Classic, &["GGGG..GGGG"; 4].join("/"), "OOOOOOOOOOO"),
        &format!("left {} v 1 home enter", "space ".repeat(8)),
    );
    assert_eq!(
        over.last().state().pieces(),
        0,
        "the review plays again from the piece on show"
    );
    let notes = || records(folder.path())[0].notes.clone().unwrap();
    assert_eq!((notes().blunders[0], notes().mastered), (1, vec![]));

    let drill = |script: &str| {
        Frames::record(
            storing_in(folder.path(), 2),
            |context, _| Drill::new(Kind::Mistakes, 1, context),
            script,
        )
    };
    let miss = "1 left space left space left space";
    drill(&format!("{miss} space"))
        .last()
        .shows("SOLUTION")
        .shows("You dug out no grey rows")
        .shows("piece 1");
    drill(&format!("{miss} 1000 space")).last().shows("0/3");
    drill("1 space space").last().shows("RIGHT!");
    drill("1").last().lacks("Dig out");

    // Release 1.1.0 kept what was mastered in the notes.
    std::fs::remove_file(folder.path().join("profile.json")).unwrap();
    let archive = Archive::new(Some(folder.path().into()));
    let path = folder
        .path()
        .join("notes")
        .join(records(folder.path())[0].file())
        .with_extension("json");
    let mastered = Notes {
        mastered: notes().blunders,
        ..notes()
    };
    std::fs::write(path, mastered.to_json()).unwrap();
    drill("1").last().shows("no blunders");
    archive
        .save_notes(
            &records(folder.path())[0].file(),
            Notes {
                mastered: Vec::new(),
                ..mastered.clone()
            },
        )
        .unwrap();
    assert_eq!(notes(), mastered);
}

#[test]
fn tumble_takes_keys_during_its_animation_rewinds_resumes_and_is_recorded() {
    let folder = tempfile::tempdir().unwrap();
    let key = |turn| if turn == Turn::Left { "left" } else { "right" };
    let keys: Vec<_> = Deal::new(1, 4).par.turns.into_iter().map(key).collect();
    let (first, rest) = keys.split_at(2);

    let script = format!("1 {} left left backspace backspace h", first.join(" "));
    let frames = Frames::record(
        storing_in(folder.path(), 1),
        |context, _| Tumble::dealing(4, Some(1), context),
        &script,
    );
    frames
        .last()
        .shows(&format!("{} ({} to go)", rest[0], rest.len()));

    let solved = resume(folder.path(), &format!("{} 5000", rest.join(" ")));
    solved.last().shows("Right on par");
    assert!(solved.times().len() > 4);
    assert_eq!(
        records(folder.path())[0].result(),
        format!("{0} turns, par {0}", keys.len())
    );
}

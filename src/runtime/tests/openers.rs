//! The drill of openers, as a player meets it.

use super::frames::key_for;
use super::{Context, Frames, ScriptSetup, Services, script};
use crate::app::screens::Drill;
use crate::cancel::CancelToken;
use crate::coach::drill::Kind;
use crate::coach::opener::{Deal, Opener, OpenerStatus};
use crate::formats::profile::{Profile, ProfileChange};
use crate::formats::progress::{Track, Update};
use crate::game::RuleSetName;
use crate::rng::SeededRng;
use crate::timing::{History, TimedEvent};

const SEED: u64 = 1;
const TKI: Track = Track::Opener("TKI 3");
/// Long enough that no press is taken for a repeat or a slip.
const PAUSE: &str = "600";

/// The list of openers, for a player who has built the first one `successes` times.
fn list_after(successes: u32) -> impl FnOnce(&mut Context, &mut Services) -> Drill {
    move |context, _| {
        for _ in 0..successes {
            context
                .profile
                .apply(ProfileChange::Progressed(TKI, Update::Tried(true)));
        }
        Drill::new(Kind::Openers, SEED, context)
    }
}

fn profile_after(script: &str) -> Profile {
    script::run(ScriptSetup::default(), list_after(0), script, |_, _| {}).profile
}

/// The keys that build the first deal.
fn winning_keys() -> String {
    let mut rng = SeededRng::stream(SEED, 0);
    let deal = Deal::new(
        &Opener::all()[0],
        RuleSetName::Standard,
        &mut rng,
        &CancelToken::default(),
    )
    .unwrap();
    let mut history = History::new(deal.start.clone());
    let mut keys = String::new();
    while let OpenerStatus::Building(guide) = deal.status(&history) {
        for event in guide.next_move.unwrap().events(history.state()).unwrap() {
            let key = key_for(event).unwrap();
            keys += &format!("{key} {PAUSE} ");
            for timed in TimedEvent::from_press(0, event, 1) {
                history.push(timed);
            }
        }
    }
    keys
}

#[test]
fn a_built_opener_raises_its_rate_unless_a_move_was_shown() {
    let keys = winning_keys();
    let record = profile_after(&format!("enter {PAUSE} {keys}")).progress(TKI);
    assert_eq!((record.passed, record.tries), (1, 1));
    let record = profile_after(&format!("enter {PAUSE} h {keys}")).progress(TKI);
    assert_eq!((record.passed, record.tries), (0, 1));
}

#[test]
fn a_miss_says_why_and_counts_once_for_a_bag() {
    let miss = format!("up {PAUSE} right {PAUSE} space {PAUSE}");
    let script = format!("enter {PAUSE} {miss} r {PAUSE} {miss}");
    let frames = Frames::record(ScriptSetup::default(), list_after(0), &script);
    frames.last().shows("does not go").shows("0%");
    let profile = profile_after(&script);
    assert_eq!(profile.progress(TKI).tries, 1);
    assert_eq!(Profile::from_json(&profile.to_json()), Ok(profile));
}

#[test]
fn the_list_shows_the_rate_and_a_learnt_opener_has_no_outlines() {
    let run =
        |successes, script| Frames::record(ScriptSetup::default(), list_after(successes), script);
    run(3, "1").last().shows("100% of 3");
    let bottom_of_well = |successes| {
        let mut bottom = String::new();
        let first = list_after(successes);
        script::run(ScriptSetup::default(), first, "enter 1", |_, text| {
            bottom = text.lines().rev().take(5).collect();
        });
        bottom
    };
    assert_eq!(bottom_of_well(0), bottom_of_well(2));
    assert_ne!(bottom_of_well(2), bottom_of_well(3));
}

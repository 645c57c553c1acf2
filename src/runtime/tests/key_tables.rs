//! A screen's own keys, where the player's bindings clash with them.

use super::*;
use crate::app::screens::Records;

const ESDF: &str = "[keys]\nclockwise = ['e']\nleft = ['s']\nsoft_drop = ['d']\nright = ['f']";

/// A script that starts in the records, which hold a restarted run and a game.
fn in_records(settings: &str, script: &str) -> Frames {
    let folder = tempfile::tempdir().unwrap();
    fresh(folder.path(), 1, Mode::Practice, "space r space space");
    let script_setup = ScriptSetup {
        folder: Some(folder.path()),
        ..with_settings(settings)
    };
    Frames::record(script_setup, |context, _| Records::new(context), script)
}

#[test]
fn a_key_that_stands_for_an_arrow_moves_the_screens_own_to_a_function_key() {
    in_records("", "").last().shows("E shows");
    in_records(ESDF, "e").last().shows("F2 shows");
    in_records(ESDF, "f2").last().shows("F2 hides");
    in_records(ESDF, "?")
        .last()
        .shows("F2 show restarted games")
        .shows("↑ ↓ E D choose a game");

    in_records(ESDF, "enter f")
        .last()
        .shows("1/2")
        .lacks("printed when you quit");
    in_records(ESDF, "enter ?")
        .last()
        .shows("F3 export as a fumen");
    in_records(ESDF, "enter f3")
        .last()
        .shows("printed when you quit");
}

#[test]
fn a_key_moves_only_for_a_binding_that_has_a_use_on_its_screen() {
    in_records("keys.hold = ['i']", "i").last().shows("IMPORT");
    let menu_on_i = "keys.menu = ['i']";
    in_records(menu_on_i, "?").last().shows("F2 import");
    in_records(menu_on_i, "f2").last().shows("IMPORT");
    in_records("keys.review = ['t']", "enter")
        .last()
        .shows("T review")
        .shows("F3 take over");
}

#[test]
fn help_leaves_out_the_digits_that_are_taken() {
    let number_pad = "[keys]\nleft = ['4']\nright = ['6']";
    in_records(number_pad, "enter ?")
        .last()
        .shows("0 1 2 3 5 7 8 jump to");
}

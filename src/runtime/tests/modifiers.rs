//! Shift and Ctrl as keys of the game, and binding keys in the menu.

use super::*;

const GUIDELINE: &str = "keys.preset = 'guideline'";

#[test]
fn a_bound_modifier_acts_and_loses_its_other_meanings_during_play() {
    let frames = Frames::practice(GUIDELINE, "TO", "shift shift+left -shift+left -shift");
    assert_eq!((frames.last().piece().0, frames.last().column()), ('O', 3));

    let frames = Frames::practice(GUIDELINE, "TJ", "ctrl ctrl+c ctrl+z 10 ctrl+left");
    assert_eq!((frames.last().now, frames.last().piece()), (10, ('J', 3)));

    let vi = "keys = { preset = 'vi', anticlockwise = 'ctrl' }";
    assert_eq!(Frames::practice(vi, "O", "ctrl ctrl+h").last().column(), 3);
}

#[test]
fn a_modifier_keeps_its_meanings_outside_play_and_where_it_is_not_reported() {
    for script in ["@kitty p ctrl ctrl+c", "ctrl+c"] {
        let frames = Frames::practice(GUIDELINE, "O", &format!("{script} 10 p"));
        assert_eq!(frames.times(), [0], "{script}");
    }
    assert_eq!(
        Frames::practice(GUIDELINE, "O", "shift+left")
            .last()
            .column(),
        0
    );

    let held_through_top_out = format!("ctrl {} ctrl+c 10 ctrl+left", "ctrl+space ".repeat(11));
    let frames = Frames::practice(GUIDELINE, &"O".repeat(12), &held_through_top_out);
    assert_eq!(
        (frames.last().now, frames.last().status()),
        (10, Status::Lost)
    );
}

#[test]
fn modifiers_that_the_terminal_does_not_report_are_explained_and_not_listed() {
    let play = |script| Frames::practice(GUIDELINE, "O", script);
    let advice = "This terminal doesn't report Shift or Ctrl. Use C and Z instead.";
    play("@windows").last().shows(advice);
    play("@windows ?").last().shows("C Tab").lacks("Z Ctrl");
    play("@kitty").last().lacks("doesn't report");
    play("@kitty ?").last().shows("C Shift Tab").shows("Z Ctrl");
}

#[test]
fn a_key_without_shift_drops_to_the_floor_and_gives_way_to_the_players_own() {
    let piece = |settings, script| {
        Frames::practice(settings, "OT", script)
            .last()
            .state()
            .active_piece()
    };
    let on_floor = piece("", "shift+down");
    assert_eq!(on_floor.unwrap().lowest_row(), 0);
    assert_eq!(piece("", "d"), on_floor);
    assert_eq!(piece("keys.hold = 'd'", "d"), piece("", "c"));
    assert_eq!(piece("keys.preset = 'wasd'", "b"), on_floor);
}

/// The settings screen, after `keys` were pressed to bind to the action with this label.
fn binding(before: &str, label: &str, keys: &str) -> Frames {
    Frames::marathon(&format!("{before} m >settings enter >{label} enter {keys}"))
}

#[test]
fn the_menu_binds_a_modifier_by_itself_or_says_why_it_cannot() {
    binding("", "hold", "shift -shift")
        .last()
        .shows("Shift C Tab");
    binding("", "hold", "ctrl -ctrl").last().shows("Ctrl C Tab");
    binding("", "hold", "shift ! -! -shift")
        .last()
        .shows(" ! C Tab")
        .lacks("Shift C");
    binding("", "hold", "")
        .last()
        .shows("this terminal does not report them");
    binding("@kitty", "hold", "")
        .last()
        .lacks("does not report");
}

#[test]
fn binding_a_key_that_is_in_use_says_so() {
    binding("", "hold", "x")
        .last()
        .shows("X was a key for \"turn clockwise\", which still has ↑");
    binding("", "hold", "z")
        .last()
        .shows("Z is the only key for \"turn anticlockwise\"")
        .lacks("Z C Tab");
    binding("", "hold", "z 300 z")
        .last()
        .shows("Z C Tab")
        .shows("There is now no key for \"turn anticlockwise\"");
    binding("", "flip", "a")
        .last()
        .shows("There is now no key for \"flip (half turn)\"");
    // The next preset has flip on E alone.
    binding("", "hold", "e home >key_preset right")
        .last()
        .shows("There is now no key for \"flip (half turn)\"");
}

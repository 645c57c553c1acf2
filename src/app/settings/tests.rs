//! Reading and editing the settings file.

use super::*;
use crate::app::input::{Action, Code};

fn fault(text: &str) -> String {
    Settings::from_toml(text).unwrap_err().to_string()
}

#[test]
fn the_printed_file_reads_back_and_no_preset_binds_a_key_twice() {
    for &preset in Preset::ALL {
        let mut settings = Settings {
            bindings: Bindings::from_preset(preset),
            theme: Theme::ColourBlind,
            effects: false,
            ..Settings::default()
        };
        settings.toggle_key(Setting::Keys(Action::Hold), Code::Char('"'));
        settings.toggle_key(Setting::Keys(Action::Flip), Code::SPACE);
        assert_eq!(
            Settings::from_toml(&settings.to_toml()),
            Ok(settings.clone())
        );
        for &action in Action::ALL {
            for &code in settings.bindings.keys(action) {
                assert_eq!(settings.bindings.actions(code).count(), 1);
            }
        }
    }
}

#[test]
fn a_turn_is_known_by_any_of_its_names_and_never_taken_for_the_other() {
    let (anticlockwise, clockwise) = (Action::Anticlockwise, Action::Clockwise);
    for (name, action) in [
        ("counterclockwise", anticlockwise),
        ("Counter-Clockwise", anticlockwise),
        ("anti_clockwise", anticlockwise),
        ("rotate_ccw", anticlockwise),
        ("rotate_left", anticlockwise),
        ("cw", clockwise),
        ("rotateRight", clockwise),
        ("rotate_180", Action::Flip),
        ("harddrop", Action::HardDrop),
    ] {
        let text = format!("[keys]\n{name} = ['b']\n");
        let before = Settings::from_toml(&text).unwrap();
        assert_eq!(before.bindings.keys(action), [Code::Char('b')], "{name}");
        let mut after = before.clone();
        after.bindings.set(action, vec![Code::Char('n')]);
        let edited = after.edit_toml(&before, &text).unwrap();
        assert_eq!(edited, text.replace("['b']", "[\"n\"]"));
    }
    for typo in ["counterclockwize", "countercw", "rotate_counterclock"] {
        let message = fault(&format!("keys.{typo} = 'b'"));
        assert!(message.contains("mean \"anticlockwise\""), "{message}");
    }
    assert!(fault("[keys]\nccw = 'b'\nanticlockwise = 'n'").contains("set twice"));
}

#[test]
fn names_may_come_in_any_case_and_order() {
    let settings = Settings::from_toml(
        "[Keys]\r\nHard-Drop = ['Page Up', 'F5', 'B']\r\nPRESET = 'WASD'\r\n\
         [display]\r\ncolors = 256\r\n",
    )
    .unwrap();
    assert_eq!(
        settings.bindings.keys(Action::HardDrop),
        [Code::PageUp, Code::Function(5), Code::Char('b')]
    );
    assert_eq!(
        (settings.bindings.action(Code::Char('a')), settings.colours),
        (Some(Action::Left), Colours::Indexed)
    );
}

#[test]
fn a_wrong_file_gets_its_line_its_cause_and_the_nearest_name() {
    let cases = [
        (
            "\n[display]\ntheme = 'pastle'",
            "line 3: theme: \"pastle\" is not recognised; did you mean \"pastel\"?",
        ),
        (
            "[handling]\n\ndaz = 1",
            "line 3: \"daz\" is not a setting here; did you mean \"das\"?",
        ),
        (
            "[handeling]",
            "line 1: \"handeling\" is not a setting here; did you mean \"handling\"?",
        ),
        ("theme = 'neon'", "line 1: theme belongs under [display]"),
        (
            "[handling]\narr = -1",
            "line 2: arr: write a time in milliseconds from 0 to 1000",
        ),
        (
            "[keys]\nhold = 'spcae'",
            "line 2: hold: \"spcae\" is not a key; did you mean \"space\"?",
        ),
        (
            "[keys]\nhold = 'b'\nflip = ['B']",
            "line 3: the key \"b\" is bound twice, to flip and to hold",
        ),
        ("[keys]\nhold = 'z'", "line 2: the key \"z\" is bound twice"),
        (
            "[keys]\nhold = 'b'\nHOLD = 'n'",
            "line 3: hold is set twice",
        ),
        (
            "display.theme = ''",
            "line 1: theme: the name is empty; choose from: standard,",
        ),
        (
            "display.theme = 'dark'",
            "line 1: theme: \"dark\" is not recognised; choose from: standard,",
        ),
        ("[display]\ntheme =\n", "line 2: theme has no value"),
        (
            "[display]\r\ntheme = # none\r\n",
            "line 2: theme has no value",
        ),
        (
            "keys.hold = ''",
            "line 1: hold: the name is empty. If you want no key",
        ),
        ("[display]\ntheme = neon", "line 2: this is not valid TOML"),
        (
            "version = 2\nnew = 1",
            "line 1: this file is from a newer version",
        ),
    ];
    for (text, wanted) in cases {
        assert!(fault(text).starts_with(wanted), "{}", fault(text));
    }
}

#[test]
fn a_modifier_that_cannot_be_bound_is_told_why() {
    let cases = [
        ("Alt", "are \"shift\" and \"ctrl\""),
        ("Caps Lock", "are \"shift\" and \"ctrl\""),
        ("right alt", "are \"shift\" and \"ctrl\""),
        ("ctrl+x", "key combinations"),
        ("Shift-Left", "key combinations"),
        ("alt + r", "key combinations"),
        ("left shift", "write \"shift\""),
        ("RControl", "write \"ctrl\""),
    ];
    for (name, wanted) in cases {
        let message = fault(&format!("keys.hold = '{name}'"));
        assert!(message.contains(wanted), "{message}");
    }
}

#[test]
fn pasted_spaces_and_quotes_read_as_plain_ones() {
    let plain = "[display]\n theme = \"neon\" # it’s “mine”\n\
                 [keys]\nhold = ['b', \"”\", \"#\"]\n";
    let pasted = "[display]\u{200b}\n\u{a0}theme\u{a0}= “neon” # it’s “mine”\n\
                  [keys]\nhold =\u{202f}[‘b’, \"”\", \"#”]\n";
    let settings = Settings::from_toml(plain).unwrap();
    assert_eq!(Settings::from_toml(pasted).as_ref(), Ok(&settings));
    assert_eq!(settings.edit_toml(&settings, pasted).unwrap(), plain);

    let message = fault("[handling]\ndas ＝ 1");
    assert!(message.contains("'＝' (U+FF1D)"), "{message}");
}

#[test]
fn an_edit_changes_only_its_value() {
    let text = "# mine\r\n[Display]\r\nTheme = 'neon' # bright\r\n\r\n\
                [handling]\r\n# quick\r\ndas = 90\r\n";
    let before = Settings::from_toml(text).unwrap();
    let mut after = Settings {
        theme: Theme::Pastel,
        ..before.clone()
    };
    assert_eq!(
        after.edit_toml(&before, text).unwrap(),
        text.replace("'neon'", "\"pastel\"")
    );

    after.toggle_key(Setting::Keys(Action::Hold), Code::Char('a'));
    let edited = after.edit_toml(&before, text).unwrap();
    assert_eq!(Settings::from_toml(&edited), Ok(after.clone()));
    assert!(after.edit_toml(&before, "[display").is_err());
}

#[test]
fn stepping_through_the_presets_keeps_the_file_and_the_settings_in_step() {
    let mut settings = Settings::default();
    let mut text = settings.to_toml();
    for step in 0..8 {
        let before = settings.clone();
        if step % 4 == 1 {
            settings.toggle_key(Setting::Keys(Action::Hold), Code::Char('d'))
        } else {
            settings.adjust(Setting::Preset, 1)
        }
        text = settings.edit_toml(&before, &text).unwrap();
        assert_eq!(
            Settings::from_toml(&text).as_ref(),
            Ok(&settings),
            "step {step}"
        );
    }
}

#[test]
fn times_may_be_fractions_or_frames_and_are_written_back_as_given() {
    let cases = [
        ("16.7", "16.7"),
        ("83.0", "83"),
        ("'120 ms'", "120"),
        ("'7f'", "\"7f\""),
        ("' 0.5 Frames '", "\"0.5f\""),
    ];
    for (given, written) in cases {
        let settings = Settings::from_toml(&format!("handling.das = {given}")).unwrap();
        assert!(
            settings.to_toml().contains(&format!("\ndas = {written}\n")),
            "{given}"
        );
        assert_eq!(Settings::from_toml(&settings.to_toml()), Ok(settings));
    }
    for wrong in ["1000.5", "'61f'", "'-1f'", "nan", "'7s'", "'f'", "true"] {
        let message = fault(&format!("handling.das = {wrong}"));
        assert!(
            message.contains("das: write a time in milliseconds"),
            "{wrong}: {message}"
        );
    }
}

#[test]
fn the_countdown_and_the_zen_speed_are_held_to_their_ranges() {
    let settings = Settings::from_toml("[game]\ncountdown = \"600 ms\"\nzen_speed = 10").unwrap();
    assert_eq!((settings.countdown, settings.zen_speed.number()), (600, 10));
    for (line, advice) in [
        ("countdown = 3", "milliseconds from 100"),
        ("countdown = -1", "or 0 for no countdown"),
        ("zen_speed = 0", "from 1 to 10"),
        ("zen_speed = 257", "from 1 to 10"),
    ] {
        let error = Settings::from_toml(&format!("[game]\n{line}")).unwrap_err();
        assert!(error.line == 2 && error.cause.contains(advice), "{error}");
    }
}

#[test]
fn the_menu_never_steps_to_a_countdown_that_the_file_would_refuse() {
    let text = "[game]\ncountdown = 350\n";
    let before = Settings::from_toml(text).unwrap();
    let mut after = before.clone();
    after.adjust(Setting::Countdown, -1);
    assert_eq!(
        after.edit_toml(&before, text).unwrap(),
        "[game]\ncountdown = 0\n"
    );
}

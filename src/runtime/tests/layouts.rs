//! Keyboards other than the US one.

use super::*;

#[test]
fn letters_work_in_capitals_and_in_other_alphabets() {
    for hold in ["C", "с", "С", "ψ", "ב"] {
        assert!(
            Frames::marathon(hold).last().state().held().is_some(),
            "{hold}"
        );
    }
}

#[test]
fn ctrl_c_quits_on_russian_greek_and_hebrew_layouts() {
    for letter in ["с", "ψ", "ב"] {
        assert_eq!(
            Frames::marathon(&format!("ctrl+{letter} 999")).times(),
            [0],
            "{letter}"
        );
    }
}

#[test]
fn a_symbol_is_the_one_that_the_terminal_names_whichever_key_makes_it() {
    // Shift with ß, the comma and 7: German, French and Russian.
    for key in [223, 44, 55] {
        Frames::marathon(&format!("esc '[{key}:63;2u"))
            .last()
            .shows("KEYS");
    }
    Frames::marathon("shift+/").last().lacks("KEYS");
}

#[test]
fn a_bound_character_wins_over_the_us_key_in_its_place() {
    let column = |settings, key| Frames::practice(settings, "O", key).last().column();
    assert_eq!(column("keys.left = ','", "б"), 3);
    assert_eq!(column("keys = { left = ',', right = 'б' }", "б"), 5);
    assert_eq!(column("keys.right = 'ψ'", "ψ"), 5);
}

#[test]
fn the_join_form_takes_what_each_layout_types() {
    // French has its digits and full stop under Shift, and German its colon.
    let typed = "esc '[38:49;2u esc '[59:46;2u esc '[46:58;2u shift+; ф ψ";
    Frames::marathon(&format!("m >join enter {typed}"))
        .last()
        .shows("1.:;ac_");
}

//! Nothing hides a running game, and a pause gives no time to think in a ranked one.

use super::*;
use crate::app::Size;
use crate::view::{self, Capabilities, Charset, Depth};

#[test]
fn a_notice_leaves_the_piece_in_view() {
    let frames = Frames::practice("", "T", "@paste=text");
    let above_footer = |text: &str| text.trim_end().rsplit_once('\n').unwrap().0.to_owned();
    frames.last().shows("Pasted text");
    assert_eq!(
        above_footer(&frames.last().text),
        above_footer(&frames.first().text)
    );
}

#[test]
fn pausing_a_ranked_game_against_the_clock_hides_it_and_counts_down_to_go_on() {
    let paused = |mode, seeding| {
        let first = |context: &mut Context, _: &mut Services| {
            Play::new(Setup::new(mode, 1), seeding, context)
        };
        Frames::record(
            ScriptSetup::default(),
            first,
            "1800 space c 1 p 999 p 899 space 1 space",
        )
    };
    for mode in [Mode::Sprint, Mode::Ultra, Mode::Dig] {
        let frames = paused(mode, Seeding::Fresh);
        frames
            .at(2_000)
            .shows("PAUSED")
            .lacks("██")
            .lacks("▓")
            .lacks("▒")
            .lacks("░");
        frames.at(2_800).shows("│   3   ").shows("██");
        frames.at(3_400).shows("│   1   ");
        assert_eq!([3_699, 3_700].map(|time| frames.at(time).pieces()), [1, 2]);
    }
    for frames in [
        paused(Mode::Marathon, Seeding::Fresh),
        paused(Mode::Sprint, Seeding::Chosen),
    ] {
        frames.at(2_000).shows("PAUSED").shows("██");
        frames.at(2_800).lacks("│   3   ");
    }
}

#[test]
fn with_sixteen_colours_o_and_l_differ_by_more_than_brightness() {
    // The Linux console shows each bright colour as the plain one.
    let colours_in_well = |queue: &str, size| {
        let setup = Setup {
            custom: crate::game::Custom {
                previews: Some(0),
                no_ghost: true,
                ..Default::default()
            },
            ..setup(Mode::Practice, "", queue)
        };
        let mut bytes = String::new();
        let first =
            |context: &mut Context, _: &mut Services| Play::new(setup, Seeding::Chosen, context);
        script::run(
            ScriptSetup {
                size,
                ..ScriptSetup::default()
            },
            first,
            "",
            |app, _| {
                let basic = Capabilities {
                    depth: Depth::Basic,
                    charset: Charset::Unicode,
                };
                bytes = view::write_changes(None, &view::draw(app, basic));
            },
        );
        let mut codes = std::collections::BTreeSet::new();
        for sequence in bytes.split("\x1b[") {
            let parameters = sequence
                .split_once('m')
                .map_or("", |(parameters, _)| parameters);
            for code in parameters
                .split(';')
                .filter_map(|code| code.parse::<u8>().ok())
            {
                if code >= 30 && code % 10 < 8 {
                    codes.insert(code % 10);
                }
            }
        }
        codes
    };
    for size in [
        Size::MIN,
        Size::USUAL,
        Size {
            width: 100,
            height: 36,
        },
    ] {
        assert_ne!(
            colours_in_well("O", size),
            colours_in_well("L", size),
            "{size:?}"
        );
    }
}

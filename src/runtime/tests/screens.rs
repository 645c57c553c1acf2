use super::*;
use crate::app::screens::{Drill, Tumble, Versus};
use crate::app::settings::Settings;
use crate::app::{BotKind, Size};
use crate::coach::drill::Kind;
use crate::versus::Level;
use crate::view::write_changes;

type First = fn(&mut Context, &mut Services) -> Screen;

fn marathon(context: &mut Context, _: &mut Services) -> Screen {
    Play::new(
        setup(Mode::Marathon, "SS......../GGG....GGG/GGGG.GGGGG", "ITOZ"),
        Seeding::Chosen,
        context,
    )
    .into()
}

/// Each screen, and the keys that lead to it.
fn tour() -> Vec<(&'static str, First, String)> {
    let over = format!("{} 600", "space ".repeat(12));
    vec![
        ("playing", marathon, "space c 1000".into()),
        ("paused", marathon, "p".into()),
        ("over", marathon, over.clone()),
        ("help", marathon, "?".into()),
        ("menu", marathon, "m down".into()),
        ("settings", marathon, "m up up up enter".into()),
        ("records", marathon, format!("{over} m up up up up enter")),
        (
            "replay",
            marathon,
            format!("{over} m up up up up enter enter right right"),
        ),
        ("review", marathon, format!("{over} v 1")),
        (
            "join",
            marathon,
            "m pagedown down down down down enter a enter".into(),
        ),
        ("doctor", marathon, "m up enter left".into()),
        (
            "versus",
            |context, _| {
                Versus::against_bot(BotKind::BuiltIn(Level::DEFAULT), Some(1), context).into()
            },
            "2000 space 2000".into(),
        ),
        (
            "tumble",
            |context, _| Tumble::dealing(8, Some(1), context).into(),
            "1".into(),
        ),
        (
            "drill",
            |context, _| Drill::new(Kind::Spins, 1, context).into(),
            "1 h".into(),
        ),
    ]
}

#[test]
fn each_screen_looks_as_it_should_in_a_usual_window_and_the_smallest() {
    for (name, first, script) in tour() {
        let texts = [
            Size::USUAL,
            Size {
                width: if name == "versus" { 38 } else { 30 },
                height: 13,
            },
        ]
        .map(|size| {
            let folder = tempfile::tempdir().unwrap();
            Frames::of(
                ScriptSetup {
                    size,
                    folder: Some(folder.path()),
                    ..ScriptSetup::default()
                },
                first,
                &cues(&script),
            )
            .last()
            .text
            .clone()
        });
        assert!(
            texts
                .iter()
                .all(|text| text.contains("Esc quit") || text.contains("Esc back")),
            "{name}"
        );
        insta::assert_snapshot!(name, texts.join("\n"));
    }
}

#[test]
fn every_screen_draws_at_every_size_and_in_plain_ascii() {
    let sizes = [1, 2, 29, 30, 37, 38, 47, 48, 61, 79, 121, 250]
        .into_iter()
        .flat_map(|width| [1, 12, 13, 14, 22, 23, 35, 47, 70].map(|height| Size { width, height }));
    for (name, first, script) in tour() {
        let folder = tempfile::tempdir().unwrap();
        let cues = cues(&script).into_iter().chain(
            sizes
                .clone()
                .map(|size| ScriptEvent::Input(Input::Resize(size))),
        );
        ScriptSetup {
            folder: Some(folder.path()),
            ..ScriptSetup::default()
        }
        .run_script(first, cues, |app| {
            assert_eq!(view::draw(app, COLOUR).size, app.context.size);
            let text = view::draw(
                app,
                Capabilities {
                    depth: Depth::Basic,
                    has_unicode: false,
                },
            )
            .to_text();
            assert!(
                text.is_ascii() && (app.is_too_small() || text.contains("Esc")),
                "{name}\n{text}"
            );
        });
    }
}

#[test]
fn blocks_grow_with_the_window_and_a_tiny_one_says_what_it_needs() {
    let text = |width, height| {
        Frames::of(
            ScriptSetup {
                size: Size { width, height },
                ..ScriptSetup::default()
            },
            marathon,
            &[],
        )
        .last()
        .text
        .clone()
    };
    let floor = |width, height| {
        text(width, height)
            .lines()
            .find_map(|line| Some(line.split_once('└')?.1.split_once('┘')?.0.chars().count()))
    };
    assert_eq!(
        [
            floor(30, 13),
            floor(80, 22),
            floor(80, 23),
            floor(160, 50),
            floor(250, 70)
        ],
        [10, 10, 20, 40, 60].map(Some)
    );
    assert!(text(29, 13).contains("Needs 30x13"));
}

#[test]
fn each_depth_of_colour_uses_only_its_own_codes_and_a_move_is_few_bytes() {
    for (depth, wanted, unwanted) in [
        (Depth::TrueColour, "48;2;", "48;5;"),
        (Depth::Indexed, "48;5;", "8;2;"),
        (Depth::Basic, "[46m", "8;5;"),
        (Depth::None, "░", "8;"),
    ] {
        let (mut shown, mut frames) = (None, Vec::new());
        ScriptSetup::default().run_script(marathon, cues("left c left right"), |app| {
            let canvas = view::draw(
                app,
                Capabilities {
                    depth,
                    has_unicode: true,
                },
            );
            frames.push(write_changes(
                shown.replace(canvas.clone()).as_ref(),
                &canvas,
            ));
        });
        let styles: String = frames[0]
            .split('\x1b')
            .filter_map(|code| code.split_once('m'))
            .map(|(style, _)| style)
            .collect();
        assert!(
            frames[0].replace("39;46", "46").contains(wanted) && !styles.contains(unwanted),
            "{depth}"
        );
        assert!(frames.iter().rev().take(2).all(|frame| frame.len() <= 250
            && frame.starts_with("\x1b[?2026h")
            && frame.ends_with("\x1b[?2026l")));
    }
}

#[test]
fn settings_take_effect_at_once_and_help_shows_the_keys_in_force() {
    let frames = Frames::of(
        ScriptSetup::default(),
        marathon,
        &cues("m up up up enter pageup down down down down down down down right down enter j ?"),
    );
    assert!(
        frames.last().text.contains("J A ← move left"),
        "{}",
        frames.last().text
    );
    let vi = ScriptSetup {
        settings: Settings::from_toml("keys.preset = 'vi'").unwrap(),
        ..ScriptSetup::default()
    };
    assert_eq!(
        Frames::of(vi, marathon, &cues("h h j")).last().corner(),
        (1, 18)
    );
}

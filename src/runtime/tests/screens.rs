//! Every screen: how it looks, at any size, and that no input breaks it.

use super::*;
use crate::app::input::Code;
use crate::app::screens::{Drill, ImportScreen, Tumble, Watch};
use crate::app::{BotKind, Component, Size};
use crate::coach::drill::Kind;
use crate::import::sample;
use crate::runtime::random_input;
use crate::runtime::store::Archive;
use crate::versus::Level;
use crate::view::{self, Capabilities, Charset, Depth, write_changes};

/// Makes the screen that a script starts on.
type First = fn(&mut Context, &mut Services) -> Screen;

/// A screen, and the script that reaches it.
struct Visit {
    name: &'static str,
    first: First,
    script: String,
}

fn marathon(context: &mut Context, _: &mut Services) -> Screen {
    let setup = setup(Mode::Marathon, "SS......../GGG....GGG/GGGG.GGGGG", "ITOZ");
    Play::new(setup, Seeding::Chosen, context).into()
}

fn watch(context: &mut Context, _: &mut Services) -> Screen {
    let bot = BotKind::BuiltIn(Level::DEFAULT);
    Watch::new(Setup::new(Mode::Marathon, 1), Seeding::Chosen, bot, context).into()
}

fn tumble(context: &mut Context, _: &mut Services) -> Screen {
    Tumble::dealing(8, Some(1), context).into()
}

fn drill(context: &mut Context, _: &mut Services) -> Screen {
    Drill::new(Kind::Spins, 1, context).into()
}

/// The import screen, with the path of a match pasted in.
fn import(context: &mut Context, services: &mut Services) -> Screen {
    let games = services.store.archive.games_folder().unwrap();
    let path = games.with_file_name("match.ttrm");
    std::fs::write(&path, sample::league()).unwrap();
    let mut screen = ImportScreen::new(context);
    screen.on_paste(path.to_str().unwrap(), context);
    screen.into()
}

fn tour() -> Vec<Visit> {
    let visit = |name, first: First, script: &str| Visit {
        name,
        first,
        script: script.to_owned(),
    };
    let over = format!("{} 600", "space ".repeat(12));
    let records = format!("{over} m >records enter");
    vec![
        visit("playing", marathon, "space c 1000"),
        visit("paused", marathon, "p"),
        visit("over", marathon, &over),
        visit("help", marathon, "?"),
        visit("menu", marathon, "m"),
        visit("modes", marathon, "m >classic"),
        visit("custom", marathon, "m >custom enter >level right"),
        visit("stats", marathon, &format!("{over} m >stats enter")),
        visit("filter", marathon, "m >stats enter 1 g right"),
        visit("settings", marathon, "m >settings enter"),
        visit("records", marathon, &records),
        visit("replay", marathon, &format!("{records} enter right right")),
        visit("review", marathon, &format!("{over} v 1")),
        visit("join", marathon, "m >join enter a enter"),
        visit("doctor", marathon, "m >doctor enter left"),
        visit(
            "versus",
            |context, services| versus(context, services).into(),
            "2000 space 2000",
        ),
        visit("watch", watch, "2000"),
        visit("tumble", tumble, "1"),
        visit("live", marathon, "m >live_drill enter 1 enter 3000 space"),
        visit("training", marathon, &format!("{over} m >train enter 1")),
        visit("course", marathon, "m >learn enter down"),
        visit("lesson", marathon, "m >learn enter 600 enter 600 enter 1"),
        visit("drill", drill, "1 h"),
        visit(
            "analysis",
            marathon,
            "m >analysis enter n 'tiol enter space h right",
        ),
        visit(
            "painting",
            marathon,
            "m >analysis enter e enter up '4 space",
        ),
        visit("import", marathon, "m >import enter 1"),
        visit("name", import, "enter 1"),
        visit("imported", import, "enter 300 enter"),
        visit("summary", marathon, &format!("{records} o 1")),
        visit("report", import, "enter 300 enter enter 1"),
        visit("round", import, "enter 300 enter enter 1 enter enter"),
        visit("moment", import, "enter 300 enter enter 1 enter enter t"),
    ]
}

#[test]
fn each_screen_looks_as_it_should_in_a_usual_window_and_the_smallest() {
    for Visit {
        name,
        first,
        script,
    } in tour()
    {
        let smallest = if matches!(name, "versus" | "round" | "moment") {
            Size::TWO_BOARDS
        } else {
            Size::MIN
        };
        let texts = [Size::USUAL, smallest].map(|size| {
            let folder = tempfile::tempdir().unwrap();
            let script_setup = ScriptSetup {
                size,
                ..storing_in(folder.path(), 1)
            };
            Frames::record(script_setup, first, &script)
                .last()
                .text
                .clone()
        });
        for text in &texts {
            assert!(
                text.contains("Esc quit") || text.contains("Esc back"),
                "{name}"
            );
        }
        insta::assert_snapshot!(name, texts.join("\n"));
    }
}

#[test]
fn every_screen_draws_at_every_size_and_in_plain_ascii() {
    const ASCII: Capabilities = Capabilities {
        depth: Depth::Basic,
        charset: Charset::Ascii,
    };
    let mut resizes = String::new();
    for width in [1, 2, 29, 30, 37, 38, 47, 48, 61, 79, 121, 250] {
        for height in [1, 12, 13, 14, 22, 23, 35, 47, 70] {
            resizes += &format!(" @size={width}x{height}");
        }
    }
    for Visit {
        name,
        first,
        script,
    } in tour()
    {
        let folder = tempfile::tempdir().unwrap();
        script::run(
            storing_in(folder.path(), 1),
            first,
            &(script + &resizes),
            |app, _| {
                assert_eq!(view::draw(app, COLOUR).size, app.context.size);
                let text = view::draw(app, ASCII).to_text();
                // A question mark stands for a symbol that has no ASCII form.
                assert!(
                    text.is_ascii() && !text.contains("? garbage"),
                    "{name}\n{text}"
                );
                let on_console = view::draw(
                    app,
                    Capabilities {
                        charset: Charset::Console,
                        ..COLOUR
                    },
                )
                .to_text();
                assert!(
                    !on_console.contains(['▁', '▂', '▃', '▅', '▆', '▇', '▔', '▏', '▕']),
                    "{name}"
                );
                assert!(app.is_too_small() || text.contains("Esc"), "{name}\n{text}");
            },
        );
    }
}

/// Random keys alone seldom find the deeper screens, so they start from each one in turn.
#[test]
fn random_input_on_every_screen_breaks_nothing() {
    let mut screens = std::collections::HashSet::new();
    for (
        seed,
        Visit {
            name,
            first,
            script,
        },
    ) in (1..)
        .step_by(2)
        .zip(tour())
        .chain((0..).step_by(2).zip(tour()))
    {
        let folder = tempfile::tempdir().unwrap();
        let mut random = random_input::events(seed).take(200);
        // The first event may be the terminal saying that it reports releases.
        let mut events = Vec::from_iter(random.next());
        events.extend(random_input::hold_through_resizes(Code::Left));
        events.extend(random);
        let context = script::run_then(
            storing_in(folder.path(), seed),
            first,
            &script,
            events,
            |app, _| {
                assert_eq!(view::draw(app, COLOUR).size, app.context.size);
                if let Some(screen) = app.screen() {
                    screens.insert(screen.name());
                }
            },
        );
        assert_eq!(context.failure, None, "{name}");
        let faults = Archive::new(Some(folder.path().into())).list().faults;
        assert!(faults.is_empty(), "{name}: {faults:?}");
    }
    assert_eq!(screens.len(), Screen::KINDS);
}

#[test]
fn a_screen_that_the_window_cannot_hold_has_no_deadline() {
    for Visit {
        name,
        first,
        script,
    } in tour()
    {
        let folder = tempfile::tempdir().unwrap();
        let script = format!("{script} @kitty left 200 @size=29x12 400 -left 5000");
        let mut wakes = 0;
        let context = script::run(storing_in(folder.path(), 1), first, &script, |app, _| {
            wakes += usize::from(app.is_too_small());
        });
        assert_eq!(context.failure, None, "{name}");
        assert_eq!(wakes, 2, "{name}: only the resize and the release wake it");
    }
}

#[test]
fn blocks_grow_with_the_window_and_a_tiny_one_says_what_it_needs() {
    let at_size = |width, height| {
        let size = Size { width, height };
        Frames::record(
            ScriptSetup {
                size,
                ..ScriptSetup::default()
            },
            marathon,
            "",
        )
    };
    let sizes = [
        (30, 13, 10),
        (80, 22, 10),
        (80, 23, 20),
        (160, 50, 40),
        (250, 70, 60),
    ];
    for (width, height, well_width) in sizes {
        at_size(width, height)
            .last()
            .shows(&format!("└{}┘", "─".repeat(well_width)));
    }
    at_size(29, 13).last().shows("Enlarge to 30x13");
}

#[test]
fn each_depth_of_colour_uses_only_its_own_codes_and_a_move_is_few_bytes() {
    let depths = [
        (Depth::TrueColour, "48;2;", "48;5;"),
        (Depth::Indexed, "48;5;", "8;2;"),
        (Depth::Basic, "[46m", "8;5;"),
        (Depth::None, "░", "8;"),
    ];
    for (depth, wanted, unwanted) in depths {
        let mut shown = None;
        let mut frames = Vec::new();
        script::run(
            ScriptSetup::default(),
            marathon,
            "left c left right",
            |app, _| {
                let canvas = view::draw(
                    app,
                    Capabilities {
                        depth,
                        charset: Charset::Unicode,
                    },
                );
                frames.push(write_changes(shown.as_ref(), &canvas));
                shown = Some(canvas);
            },
        );
        let styles: String = frames[0]
            .split('\x1b')
            .filter_map(|code| Some(code.split_once('m')?.0))
            .collect();
        assert!(frames[0].replace("39;46", "46").contains(wanted), "{depth}");
        assert!(!styles.contains(unwanted), "{depth}");
        for frame in frames.iter().rev().take(2) {
            assert!(frame.len() <= 250);
            assert!(frame.starts_with("\x1b[?2026h") && frame.ends_with("\x1b[?2026l"));
        }
    }
}

#[test]
fn settings_take_effect_at_once_and_help_shows_the_keys_in_force() {
    let script = "m >settings enter >key_preset right >move_left enter j ?";
    Frames::record(ScriptSetup::default(), marathon, script)
        .last()
        .shows("J A ← move left");
    let vi = Frames::record(with_settings("keys.preset = 'vi'"), marathon, "h h j");
    assert_eq!(vi.last().corner(), (1, 18));
}

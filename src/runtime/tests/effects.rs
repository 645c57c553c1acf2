//! Effects reward good moves, and never delay a key, hide a block or strobe.

use super::*;
use crate::app::Size;
use crate::app::screens::Replay;
use crate::app::settings::Theme;
use crate::game::tests::stack;
use crate::game::{Event, GameState};
use crate::names::Named;
use crate::records::LoadedGame;
use crate::timing::{History, TimedEvent};
use crate::view::{self, Canvas, Capabilities, Charset, Colour, Depth};

const OFF: &str = "display.effects = false";
const SIZES: [(i32, i32); 4] = [(30, 13), (80, 24), (120, 40), (160, 48)];
/// Rows that fall into the cleared ones, so that the flash has blocks to keep clear of.
const RUBBLE: &str = "GG.G..GG.G/GG.G..GG.G";

/// A game and the keys that make its clear.
struct Move {
    setup: Setup,
    keys: String,
}

/// An I clears `lines` lines, and an O follows it.
fn clear(lines: usize) -> Move {
    let board = format!("{RUBBLE}/{}", stack("GGGGG.GGGG", lines));
    Move {
        setup: setup(Mode::Practice, &board, "IO"),
        keys: "up space".into(),
    }
}

fn t_spin() -> Move {
    let board = "GGG......./GG...GGGGG/GGG.GGGGGG";
    Move {
        setup: setup(Mode::Practice, board, "TO"),
        keys: format!("up left {} up space", "down ".repeat(20)),
    }
}

fn perfect_clear() -> Move {
    Move {
        setup: setup(Mode::Practice, "GGG....GGG", "IO"),
        keys: "space".into(),
    }
}

/// Each frame from the last key on, with its time.
fn film(
    Move { setup, keys }: Move,
    settings: &str,
    (width, height): (i32, i32),
    capabilities: Capabilities,
) -> Vec<(Millis, Canvas)> {
    let script_setup = ScriptSetup {
        size: Size { width, height },
        ..with_settings(settings)
    };
    let first =
        |context: &mut Context, _: &mut Services| Play::new(setup, Seeding::Chosen, context);
    let mut frames: Vec<(Millis, Canvas)> = Vec::new();
    script::run(script_setup, first, &format!("{keys} 1900"), |app, _| {
        frames.pop_if(|(time, _)| *time == app.context.now);
        frames.push((app.context.now, view::draw(app, capabilities)));
    });
    frames
}

/// The colour of the top and the bottom half of each cell. Thin characters count as background.
fn pixels(canvas: &Canvas) -> Vec<[u8; 3]> {
    let rgb = |colour| match colour {
        Colour::Rgb(red, green, blue) => [red, green, blue],
        _ => [0; 3],
    };
    let halves = canvas.glyphs.iter().flat_map(|glyph| {
        let (ink, paper) = (glyph.style.foreground, glyph.style.background);
        match glyph.symbol {
            '█' => [ink, ink],
            '▀' => [ink, paper],
            '▄' => [paper, ink],
            _ => [paper, paper],
        }
    });
    halves.map(rgb).collect()
}

fn brightness(canvas: &Canvas) -> i64 {
    pixels(canvas).into_iter().flatten().map(i64::from).sum()
}

/// The colours of the standard theme.
const O_COLOUR: [u8; 3] = [0xF2, 0xC9, 0x1D];
const GARBAGE_COLOUR: [u8; 3] = [0x85, 0x8A, 0x92];

#[test]
fn no_effect_changes_the_active_piece_or_more_than_tints_the_stack() {
    for size in SIZES {
        for play in [|| clear(1), || clear(4), t_spin, perfect_clear] {
            let plain = pixels(&film(play(), OFF, size, COLOUR)[0].1);
            assert!(plain.contains(&O_COLOUR));
            for (time, frame) in film(play(), "", size, COLOUR) {
                for (&was, is) in plain.iter().zip(pixels(&frame)) {
                    let is_tinted = (0..3).all(|channel| was[channel].abs_diff(is[channel]) < 56);
                    assert!(was != O_COLOUR || is == was, "{size:?} at {time}");
                    assert!(was != GARBAGE_COLOUR || is_tinted, "{size:?} at {time}");
                }
            }
        }
    }
}

#[test]
fn the_active_piece_is_never_lost_in_a_light_of_its_own_colour() {
    let plain = pixels(&film(perfect_clear(), OFF, SIZES[1], COLOUR)[0].1);
    // Each cell has two pixels, so this is the one just left of the piece.
    let beside_piece = |&index: &usize| plain[index] != O_COLOUR && plain[index + 2] == O_COLOUR;
    let neighbours: Vec<_> = (0..plain.len() - 2).filter(beside_piece).collect();
    for (time, frame) in film(perfect_clear(), "", SIZES[1], COLOUR) {
        let frame = pixels(&frame);
        let is_unlit = |&index: &usize| frame[index] == plain[index];
        assert!(neighbours.iter().all(is_unlit), "at {time}");
    }
}

#[test]
fn with_few_colours_or_characters_effects_show_and_leave_every_block_alone() {
    let terminals = [
        (Depth::Basic, Charset::Unicode),
        (Depth::Basic, Charset::Ascii),
        (Depth::None, Charset::Unicode),
        (Depth::None, Charset::Ascii),
    ];
    for (depth, charset) in terminals {
        for size in [SIZES[0], SIZES[1]] {
            let capabilities = Capabilities { depth, charset };
            let plain = film(clear(4), OFF, size, capabilities).remove(0).1;
            let frames = film(clear(4), "", size, capabilities);
            assert_ne!(frames[0].1.glyphs, plain.glyphs);
            for (time, frame) in frames {
                for (was, is) in plain.glyphs.iter().zip(&frame.glyphs) {
                    let is_block = was.style.background != Colour::Default
                        || "█▓▒░▀▄[]X#\"o:,'".contains(was.symbol);
                    assert!(
                        !is_block || was == is,
                        "{depth} at {time}\n{}",
                        frame.to_text()
                    );
                }
            }
        }
    }
}

#[test]
fn a_better_clear_has_a_bigger_show_which_ends_and_can_be_turned_off() {
    let size_of_show = |play: &dyn Fn() -> Move| {
        let plain = film(play(), OFF, SIZES[1], COLOUR);
        assert_eq!(plain.len(), 2, "only the clock wakes it");
        let frames = film(play(), "", SIZES[1], COLOUR);
        assert_eq!(frames.last().unwrap().1.glyphs, plain[1].1.glyphs);
        let changed_cells = |(_, frame): &(Millis, Canvas)| {
            let pairs = frame.glyphs.iter().zip(&plain[0].1.glyphs);
            pairs.filter(|(is, was)| is != was).count()
        };
        frames.iter().map(changed_cells).sum::<usize>()
    };
    let mut sizes: Vec<_> = (1..=4)
        .map(|lines| size_of_show(&|| clear(lines)))
        .collect();
    sizes.push(size_of_show(&perfect_clear));
    assert!(sizes.is_sorted_by(|small, big| small < big), "{sizes:?}");
    assert!(size_of_show(&t_spin) > sizes[2]);
}

#[test]
fn points_pop_up_and_go_away() {
    let Move { setup, keys } = clear(2);
    let frames = Frames::game(ScriptSetup::default(), setup, &format!("{keys} 900"));
    frames.at(300).shows(" +300 ");
    frames.last().lacks("+300");
}

#[test]
fn however_fast_the_clears_come_no_second_has_more_than_three_flashes() {
    for interval in [120, 250, 400] {
        let doubles = Move {
            setup: setup(Mode::Practice, &stack("GGGG..GGGG", 19), &"O".repeat(12)),
            keys: format!("space {interval} ").repeat(8),
        };
        let frames = film(doubles, "", SIZES[1], COLOUR);
        // Only a flash makes whole squares of the well nearly white.
        let is_flash = |(_, frame): &(Millis, Canvas)| {
            let painted = frame.glyphs.iter().filter(|glyph| glyph.symbol == ' ');
            let is_white = |colour| matches!(colour, Colour::Rgb(r, g, b) if r.min(g).min(b) > 170);
            painted
                .filter(|glyph| is_white(glyph.style.background))
                .count()
                >= 16
        };
        let starts: Vec<_> = frames
            .windows(2)
            .filter(|pair| !is_flash(&pair[0]) && is_flash(&pair[1]))
            .map(|pair| pair[1].0)
            .collect();
        assert!(!starts.is_empty());
        assert!(
            starts.windows(4).all(|four| four[3] - four[0] > 1_000),
            "{starts:?}"
        );
    }
}

#[test]
fn one_clear_flashes_only_once() {
    for lines in 1..=4 {
        let frames = film(clear(lines), "", SIZES[1], COLOUR);
        let levels: Vec<_> = frames.iter().map(|(_, frame)| brightness(frame)).collect();
        let flash = levels[0] - levels[levels.len() - 1];
        assert!(flash > 0);
        assert!(
            levels.windows(2).all(|pair| pair[1] - pair[0] < flash / 5),
            "{levels:?}"
        );
    }
}

#[test]
fn keys_act_at_once_during_every_effect() {
    let keys = "up space left 40 up 40 c 100 right 20 space 200 left space";
    let states = |settings| {
        let frames = Frames::game(with_settings(settings), clear(4).setup, keys);
        [0, 40, 80, 180, 200, 400].map(|time| frames.at(time).state().clone())
    };
    assert_eq!(states(""), states(OFF));
    assert_eq!(states("")[0].active_piece().unwrap().footprint()[0].x, 3);
}

#[test]
fn a_combo_and_back_to_backs_build_up_until_they_are_broken() {
    let game = setup(Mode::Practice, &stack("GGGGG.GGGG", 13), "IIIO");
    let script = "up space 2000 up space 2000 up space 2000 space 2000";
    let frames = Frames::game(ScriptSetup::default(), game, script);
    let meter = |time| {
        frames.at(time).text.matches("·█").count() + frames.at(time).text.matches("▒█").count()
    };
    frames.at(1_999).lacks("COMBO").lacks("back-to-back ×");
    frames.at(3_999).shows("COMBO").shows("back-to-back ×1");
    frames.at(5_999).shows("back-to-back ×2");
    frames.last().lacks("COMBO").shows("back-to-back ×2");
    assert_eq!(meter(3_999), meter(1_999) + 2);
    assert_eq!(meter(5_999), meter(1_999) + 4);
}

#[test]
fn a_new_level_is_announced_and_changes_the_colour_of_the_well() {
    let doubles = |count| Move {
        setup: setup(Mode::Marathon, &stack("GGGG..GGGG", 12), &"O".repeat(9)),
        keys: "space ".repeat(count),
    };
    let wall_colour = |count| {
        let (_, last) = film(doubles(count), OFF, SIZES[1], COLOUR).pop().unwrap();
        let wall = last.glyphs.iter().find(|glyph| glyph.symbol == '▐');
        wall.unwrap().style.foreground
    };
    assert_eq!(wall_colour(1), wall_colour(4));
    assert_ne!(wall_colour(4), wall_colour(5));
    let frames = film(doubles(5), "", SIZES[1], MONO);
    assert!(frames[0].1.to_text().contains("LEVEL 2!"));
}

#[test]
fn a_high_stack_brings_a_warning_that_needs_no_wake_ups() {
    let play = |rows, settings| {
        let game = setup(Mode::Marathon, &stack("GG........", rows), "O");
        Frames::game(with_settings(settings), game, "1300")
    };
    play(13, "").last().lacks("!");
    play(17, OFF).last().lacks("!");
    let marks = |rows| play(rows, "").last().text.matches('!').count();
    assert!(0 < marks(14) && marks(14) < marks(17));
    assert_eq!(play(17, "").times(), [0, 300, 600, 900, 1_200]);
}

#[test]
fn a_top_out_turns_the_stack_grey_from_the_floor_up_and_then_rests() {
    let frames = Frames::marathon(&format!("{} 60000", "space ".repeat(11)));
    let coloured = |time| frames.at(time).text.matches('▓').count();
    assert!(coloured(0) > coloured(400) && coloured(400) > 0);
    assert_eq!(coloured(800), 0);
    assert!(frames.last().now < 10_000);
}

#[test]
fn a_replay_has_the_effects_unless_it_is_fast() {
    let replay = |keys: &str| {
        let setup = clear(2).setup;
        let events = [
            (1_000, Event::Clockwise),
            (1_000, Event::Drop),
            (4_000, Event::Left),
        ];
        let events = events.map(|(at, event)| TimedEvent::new(at, event));
        let history = History::from_events(GameState::new(&setup), &events);
        let game = LoadedGame::just_played(setup, history.into());
        let first = |context: &mut Context, _: &mut Services| Replay::new(game, context);
        let frames = Frames::record(ScriptSetup::default(), first, &format!("{keys} 5000"));
        let has_popup = |&time: &Millis| frames.at(time).text.contains("+300");
        frames.times().into_iter().filter(has_popup).count()
    };
    assert!(replay("") > 0);
    assert_eq!(replay("up"), 0);
}

#[test]
fn a_ghost_is_never_filled_like_a_block() {
    for size in SIZES {
        let waiting = Move {
            setup: setup(Mode::Practice, "", "O"),
            keys: String::new(),
        };
        let (_, frame) = film(waiting, "", size, COLOUR).remove(0);
        let width = frame.size.width as usize;
        let floor = frame.glyphs.iter().position(|glyph| glyph.symbol == '▝');
        let middle_above_floor = floor.unwrap() / width * width - width / 2;
        let ghost = &pixels(&frame)[2 * (middle_above_floor - 1)..2 * (middle_above_floor + 1)];
        let is_shaded = frame.glyphs[middle_above_floor].symbol == '░';
        assert!(
            is_shaded || ghost.iter().any(|pixel| pixel[0] > 60),
            "{size:?}"
        );
        for pixel in ghost {
            assert!(
                pixel.iter().all(|&channel| channel < 100),
                "{size:?} {pixel:?}"
            );
        }
    }
}

#[test]
fn a_theme_with_a_background_paints_every_cell_of_every_screen() {
    let basic = Capabilities {
        depth: Depth::Basic,
        ..COLOUR
    };
    for theme in Theme::ALL {
        let has_background = !matches!(theme, Theme::Standard | Theme::ColourBlind);
        let first = |context: &mut Context, _: &mut Services| {
            Play::new(Setup::new(Mode::Marathon, 1), Seeding::Chosen, context)
        };
        let settings = format!("display.theme = '{theme}'");
        script::run(
            with_settings(&settings),
            first,
            "? esc 50 m @size=9x9",
            |app, _| {
                let is_painted = |capabilities| {
                    let canvas = view::draw(app, capabilities);
                    let mut styles = canvas.glyphs.iter().map(|glyph| glyph.style);
                    styles.all(|style| {
                        ![style.foreground, style.background].contains(&Colour::Default)
                    })
                };
                assert_eq!(is_painted(COLOUR), has_background, "{theme}");
                assert!(!is_painted(basic));
            },
        );
    }
}

#[test]
fn the_score_grows_with_the_window() {
    let lines_of_score = |size| {
        let text = film(clear(1), OFF, size, MONO)[0].1.to_text();
        let lines = text.lines().skip_while(|line| !line.contains("SCORE"));
        lines
            .skip(1)
            .take_while(|line| !line.contains("LEVEL"))
            .count()
    };
    assert_eq!(
        [SIZES[0], SIZES[1], SIZES[3]].map(lines_of_score),
        [1, 3, 6]
    );
}

//! Scripts as words with spaces between them.
//!
//! | Word | Means |
//! | --- | --- |
//! | `250` | That number of milliseconds passes |
//! | `left`, `shift+left`, `ctrl+c`, `alt+tab` | A key is pressed |
//! | `-left`, `*left` | It is released, or repeats |
//! | `~left` | It is read, but reaches the loop only after the stalls that follow |
//! | `'text` | Each character is pressed, as when an escape sequence arrives in parts |
//! | `>settings` | Down is pressed until the cursor is on this label; `_` stands for a space |
//! | `m >sprint` | From the menu's main page, the pages that lead to the label are opened first |
//! | `@size=30x13`, `@stall=500`, `@sleep=500` | A resize, a stall of the loop, or a sleep |
//! | `@kitty`, `@windows` | The terminal says how it reports keys |
//! | `@paste=some_text` | Text is pasted; `_` stands for a space |
//! | `@click=3,5`, `@drag=4,5` | The mouse clicks or drags at this column and line |
//! | `@blur`, `@suspend`, `@continue` | The focus is lost, or a signal comes |

use std::cell::RefCell;
use std::collections::VecDeque;
use std::iter;

use super::{Context, MONO, Screen, ScriptSetup, Services};
use crate::app::input::{Code, Gesture, Input, Key, KeyProtocol, Mouse, Phase, Signal};
use crate::app::screens::{Entry, Menu, Page};
use crate::app::{App, Size};
use crate::runtime::random_input::press;
use crate::runtime::script::ScriptEvent;
use crate::view;

/// More rows than any list has.
const MAX_ROWS: usize = 100;

/// What a script can see of the last frame.
#[derive(Default)]
struct Shown {
    text: String,
    /// On the menu's main page: the name of each entry below it, and the pages that lead there.
    entries_below: Vec<(String, Vec<Page>)>,
}

/// Runs a script, and shows `observe` each frame with its text.
pub fn run<S: Into<Screen>>(
    script_setup: ScriptSetup,
    first: impl FnOnce(&mut Context, &mut Services) -> S,
    script: &str,
    observe: impl FnMut(&App, &str),
) -> Context {
    run_then(script_setup, first, script, [], observe)
}

/// Like [`run`], with more events after the script.
pub fn run_then<S: Into<Screen>>(
    script_setup: ScriptSetup,
    first: impl FnOnce(&mut Context, &mut Services) -> S,
    script: &str,
    afterwards: impl IntoIterator<Item = ScriptEvent>,
    mut observe: impl FnMut(&App, &str),
) -> Context {
    let on_screen = RefCell::new(Shown::default());
    let events = script
        .split_whitespace()
        .flat_map(|word| events(word, &on_screen));
    script_setup.run_script(first, events.chain(afterwards), |app| {
        on_screen.replace(Shown {
            text: view::draw(app, MONO).to_text(),
            entries_below: match app.screen() {
                Some(Screen::Menu(menu)) if menu.place.page == Page::Main => entries_below(menu),
                _ => Vec::new(),
            },
        });
        observe(app, &on_screen.borrow().text);
    })
}

/// The entries below the menu's main page, each with the pages that lead to it, nearest first.
fn entries_below(menu: &Menu) -> Vec<(String, Vec<Page>)> {
    let mut names = Vec::new();
    let mut paths = VecDeque::from([Vec::new()]);
    while let Some(path) = paths.pop_front() {
        for entry in path
            .last()
            .unwrap_or(&Page::Main)
            .entries(&menu.custom_game)
        {
            if let Entry::Open(page) = entry {
                paths.push_back([&path[..], &[page]].concat());
            }
            names.push((entry.name().to_lowercase(), path.clone()));
        }
    }
    names
}

/// Presses Down until the cursor is on a label that starts with `label`, ignoring case.
fn move_to<'a>(
    label: &str,
    on_screen: &'a RefCell<Shown>,
) -> impl Iterator<Item = ScriptEvent> + use<'a> {
    let selected = format!("›{}", label.to_lowercase());
    (0..).map_while(move |presses| {
        let text = &on_screen.borrow().text;
        assert!(presses < MAX_ROWS, "no {selected} in\n{text}");
        (!text.to_lowercase().contains(&selected)).then(|| press(Code::Down))
    })
}

fn events<'a>(
    word: &'a str,
    on_screen: &'a RefCell<Shown>,
) -> Box<dyn Iterator<Item = ScriptEvent> + 'a> {
    if let Some(text) = word.strip_prefix('\'') {
        Box::new(text.chars().map(|symbol| press(Code::Char(symbol))))
    } else if let Some(label) = word.strip_prefix('>') {
        let label = label.replace('_', " ");
        let to_label = move_to(&label, on_screen);
        let below = &on_screen.borrow().entries_below;
        match below.iter().find(|(name, _)| name.starts_with(&label)) {
            Some((_, path)) => {
                let open =
                    |page: Page| move_to(page.title(), on_screen).chain([press(Code::Enter)]);
                Box::new(path.clone().into_iter().flat_map(open).chain(to_label))
            }
            None => Box::new(to_label),
        }
    } else {
        Box::new(iter::once(event(word)))
    }
}

fn event(word: &str) -> ScriptEvent {
    if let Ok(time) = word.parse() {
        return ScriptEvent::Wait(time);
    }
    let (name, value) = word.split_once('=').unwrap_or((word, ""));
    ScriptEvent::Input(match name {
        "@stall" => return ScriptEvent::Stall(value.parse().unwrap()),
        "@sleep" => return ScriptEvent::Sleep(value.parse().unwrap()),
        "@kitty" => Input::Protocol(KeyProtocol::Kitty),
        "@windows" => Input::Protocol(KeyProtocol::Windows),
        "@paste" => Input::Paste(value.replace('_', " ")),
        "@click" => mouse(Gesture::Press, value),
        "@drag" => mouse(Gesture::Drag, value),
        "@blur" => Input::FocusLost,
        "@suspend" => Input::Signal(Signal::Suspend),
        "@continue" => Input::Signal(Signal::Continue),
        "@size" => {
            let (width, height) = value.split_once('x').unwrap();
            Input::Resize(Size {
                width: width.parse().unwrap(),
                height: height.parse().unwrap(),
            })
        }
        _ => match word.strip_prefix('~') {
            Some(word) => return ScriptEvent::Queued(Input::Key(key(word))),
            None => Input::Key(key(word)),
        },
    })
}

fn mouse(gesture: Gesture, place: &str) -> Input {
    let (column, line) = place.split_once(',').unwrap();
    Input::Mouse(Mouse {
        gesture,
        column: column.parse().unwrap(),
        line: line.parse().unwrap(),
    })
}

fn key(word: &str) -> Key {
    if let Some(rest) = word.strip_prefix('-') {
        Key {
            phase: Phase::Release,
            ..key(rest)
        }
    } else if let Some(rest) = word.strip_prefix('*') {
        Key {
            phase: Phase::Repeat,
            ..key(rest)
        }
    } else if let Some(rest) = word.strip_prefix("shift+") {
        Key {
            shift: true,
            ..key(rest)
        }
    } else if let Some(rest) = word.strip_prefix("ctrl+") {
        Key {
            control: true,
            ..key(rest)
        }
    } else if let Some(rest) = word.strip_prefix("alt+") {
        Key {
            alt: true,
            ..key(rest)
        }
    } else if let Ok(symbol) = word.parse() {
        Key::pressed(Code::Char(symbol))
    } else {
        Key::pressed(Code::from_name(word).unwrap())
    }
}

//! Draws the pictures in docs/pictures by running the real app on a short script.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;
use std::{fs, io};

use jiff::tz::TimeZone;

use super::round::{MAX_ROUND, Seat, play_round};
use super::{bot_game, svg};
use crate::app::animation::LONGEST_EFFECT;
use crate::app::input::{Action, Bindings, Code, Input, Key, KeyProtocol, Phase};
use crate::app::screens::{Menu, Play, ReportScreen, ReviewScreen, Screen, Tumble};
use crate::app::settings::Settings;
use crate::app::{Context, Seeding};
use crate::cancel::CancelToken;
use crate::formats::header::{Game, Header};
use crate::formats::recording::Writer;
use crate::formats::time::Timestamp;
use crate::game::{Event, GameState, Millis, Mode, Piece, RuleSetName, Setup, Side, update};
use crate::names::Named;
use crate::records::{Filter, GameCollector, LoadedGame, Player, Record};
use crate::rng::{SeededRng, short_seed};
use crate::runtime::random_input::press;
use crate::runtime::script::{ScriptEvent, ScriptSetup};
use crate::timing::{GameSession, History, TimedEvent};
use crate::versus::{Level, Partner, Rank};
use crate::view::{self, Capabilities, Charset, Depth};

const BEST_TERMINAL: Capabilities = Capabilities {
    depth: Depth::TrueColour,
    charset: Charset::Unicode,
};

/// The pieces of its game that the moving picture shows.
const SHOWN_PIECES: Range<usize> = 53..70;

/// When the match in the picture of a report was played.
const MATCH_START: u64 = 1_798_200_000_000;

/// The seeds, lengths and waits here have no meaning, except that they give good pictures.
pub fn draw() -> io::Result<()> {
    save_game()?;
    save_loop()?;

    let setup = Setup::new(Mode::Marathon, 3);
    let weak_level = Level::new(2).unwrap_or(Level::DEFAULT);
    let weak_game = Arc::new(bot_game(&setup, weak_level, 70));
    let mut four_steps = vec![ScriptEvent::Wait(1)];
    four_steps.extend((0..4).flat_map(|_| [press(Code::SPACE), ScriptEvent::Wait(1_000)]));
    save(
        "review",
        |context| {
            ReviewScreen::new(LoadedGame::just_played(setup.clone(), weak_game), context).into()
        },
        &four_steps,
    )?;

    save(
        "menu",
        |context| Menu::new(context).into(),
        &[ScriptEvent::Wait(1)],
    )?;

    save(
        "tumble",
        |context| Tumble::dealing(8, Some(3), context).into(),
        &[press(Code::Right), ScriptEvent::Wait(3_000)],
    )
}

/// The moving picture: the bot's moves, played as key presses on the screen that a person plays on.
/// The game is played from its start, so that it is a ranked one, but only a part of it is shown.
fn save_game() -> io::Result<()> {
    let seed = short_seed(SeededRng::new(ScriptSetup::default().seed).next_seed());
    let setup = Setup::new(Mode::Marathon, seed);
    let game = bot_game(&setup, Level::STRONGEST, SHOWN_PIECES.end as u64);

    let presses = timed_presses(&setup, &game)?;
    let mut drops = presses.iter().filter(|press| press.event == Event::Drop);
    let shown_from = drops.nth(SHOWN_PIECES.start - 1).map_or(0, |drop| drop.at);

    let bindings = Settings::default().bindings;
    let mut script = vec![ScriptEvent::Input(Input::Protocol(KeyProtocol::Kitty))];
    let mut now = 0;
    for TimedEvent { at, event, .. } in presses {
        script.push(ScriptEvent::Wait(at - now));
        script.extend(key_for(event, &bindings).into_iter().flat_map(tap));
        now = at;
    }
    script.push(ScriptEvent::Wait(LONGEST_EFFECT));

    let play = |context: &mut Context| Play::new(setup, Seeding::Fresh, context).into();
    save_moving("game", shown_from, play, script)
}

/// The bot's moves at a pace that can be followed, with a pause after each clear. The bot played
/// without gravity, so the rows that a piece falls by itself are left out of its soft drops.
fn timed_presses(setup: &Setup, game: &History) -> io::Result<Vec<TimedEvent>> {
    let row = |state: &GameState| state.active_piece().map(Piece::lowest_row);
    let mut planned = GameState::new(setup);
    let mut session = GameSession::new(planned.clone());
    session.start(0);
    let mut presses = Vec::new();
    let mut now = 0;
    for &TimedEvent { event, .. } in game.events() {
        let lines_before = planned.lines();
        planned = update(planned, event);
        session.advance(now);
        if event == Event::Down && row(session.state()) <= row(&planned) {
            continue;
        }
        session.apply(event, now);
        presses.push(TimedEvent::new(now, event));
        now += match event {
            Event::Drop if planned.lines() > lines_before => 650,
            Event::Drop => 200,
            Event::Down => 15,
            _ => 60,
        };
    }
    if session.state().board() != planned.board() {
        return Err(io::Error::other(
            "gravity changed the bot's game; try another pace",
        ));
    }
    Ok(presses)
}

/// A match's report, and then an exercise for its focus.
fn save_loop() -> io::Result<()> {
    let mut found = GameCollector::default();
    for number in 1..=5 {
        let bytes = sparring_round(number);
        let record = Record::read(PathBuf::new(), &bytes).map_err(io::Error::other)?;
        found.add(record, bytes, None);
    }
    let found = found.finish(Player::user(None, &[]), TimeZone::UTC);
    let script = vec![
        ScriptEvent::Wait(7_000),
        press(Code::Char('1')),
        ScriptEvent::Wait(5_000),
        press(Code::Right),
    ];
    save_moving(
        "loop",
        0,
        |context| ReportScreen::new(found, None, Filter::default(), context).into(),
        script,
    )
}

/// The file of a round between two sparring partners.
fn sparring_round(number: u64) -> Vec<u8> {
    let partners = [Rank::BPlus, Rank::A].map(Partner::from_rank);
    let choosers = partners
        .each_ref()
        .map(|partner| |state: &GameState| partner.choose(state, &CancelToken::new()));
    let seats = [0, 1].map(|seat| Seat {
        choose: &choosers[seat],
        pace: partners[seat].pace(),
    });
    let round = play_round(RuleSetName::Tetrio, number, seats, MAX_ROUND);

    let game = Game::Round {
        setup: round.setup(),
        opponent: partners[1].name.clone(),
    };
    let mut writer = Writer::new(&Header::new(
        Timestamp(MATCH_START + number * 120_000),
        game,
    ));
    for side in Side::BOTH {
        for &event in round.board(side).events() {
            writer.event(side, event);
        }
    }
    writer.take()
}

fn key_for(event: Event, bindings: &Bindings) -> Option<Code> {
    let action = Action::ALL
        .iter()
        .find(|action| action.event() == Some(event))?;
    bindings.keys(*action).first().copied()
}

fn tap(code: Code) -> [ScriptEvent; 2] {
    let release = Key {
        phase: Phase::Release,
        ..Key::pressed(code)
    };
    [press(code), ScriptEvent::Input(Input::Key(release))]
}

/// Runs the script, and saves its last frame.
fn save(
    name: &str,
    first_screen: impl FnOnce(&mut Context) -> Screen,
    script: &[ScriptEvent],
) -> io::Result<()> {
    let mut last_frame = String::new();
    ScriptSetup::default().run_script(
        |context, _| first_screen(context),
        script.to_vec(),
        |app| last_frame = svg::still(&view::draw(app, BEST_TERMINAL)),
    );
    fs::write(format!("docs/pictures/{name}.svg"), last_frame)
}

/// Runs the script, and saves its frames from a time on.
fn save_moving(
    name: &str,
    from: Millis,
    first_screen: impl FnOnce(&mut Context) -> Screen,
    script: Vec<ScriptEvent>,
) -> io::Result<()> {
    let mut frames = Vec::new();
    ScriptSetup::default().run_script(
        |context, _| first_screen(context),
        script,
        |app| {
            let at = app.context.now;
            if at >= from {
                let canvas = view::draw(app, BEST_TERMINAL);
                frames.push(svg::Frame { at, canvas });
            }
        },
    );
    fs::write(format!("docs/pictures/{name}.svg"), svg::moving(&frames))
}

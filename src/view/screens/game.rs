//! One board, whether played, watched or replayed.

use super::{fixed, spelled, steering_keys, versus};
use crate::app::animation::COUNT;
use crate::app::input::Action;
use crate::app::screens::{Advice, Play, Replay, Watch};
use crate::engine::Route;
use crate::formats::text::counted;
use crate::formats::time::{minutes, precise};
use crate::game::{GameState, Hazard, Millis, Status};
use crate::timing::{Clock, per_second};
use crate::view::layout::{BoardView, Stat, clear_names, solo, stat};
use crate::view::page::{Area, Page, Span, Tone};

pub fn play(play: &Play, page: &mut Page) {
    let (run, now) = (play.history.latest(), page.context.now);
    let (state, time) = (&run.state, play.clock.time(now));
    let target = match play.live_coach.advice {
        Advice::Given(hint) if !state.status().is_over() => Some(hint.placement.piece),
        _ => None,
    };
    let mut stats = figures(state, time, play.is_timed());
    stats.extend(play.behind_best().map(|behind| {
        (
            "VS BEST",
            (
                format!("{:+.3}", behind as f64 / 1000.0),
                if behind > 0 { Tone::Bad } else { Tone::Good },
            ),
        )
    }));
    stats.extend(play.live_coach.faults.map(|faults| stat("FAULTS", faults)));
    stats.extend(play.survey.best.as_ref().map(|best| {
        (
            "BEST",
            (
                best.result().trim_end_matches(" points").to_owned(),
                Tone::Dim,
            ),
        )
    }));
    let seat = BoardView {
        run,
        time: play.clock.is_running(now).then_some(time),
        target,
    };
    let well = solo(page, &seat, &play.setup.mode.to_string(), &stats);

    match state.status() {
        Status::Playing => countdown(play.clock, well, page),
        Status::Paused => paused(well, page),
        Status::Won | Status::Lost => result(play, well, page),
    }
    match coaching(play, page).or_else(|| compact_clear(play, well)) {
        Some((text, tone)) if state.status() == Status::Playing => page.remark(&text, tone),
        _ => {
            let others = [
                (Action::Pause, "pause"),
                (Action::Menu, "menu"),
                (Action::Help, "help"),
            ];
            let keys = steering_keys(page, state.rules().hold)
                .into_iter()
                .chain(others.map(|(action, what)| page.key(action, what)));
            page.footer(&keys.collect::<Vec<_>>());
        }
    }
}

/// What matters most in this kind of game comes first, since a small window shows only the first few.
fn figures(state: &GameState, time: Millis, is_timed: bool) -> Vec<Stat> {
    let rules = state.rules();
    let shown_time = rules
        .time_goal
        .map_or(time, |goal| goal.saturating_sub(time));
    let speed = per_second(state.pieces(), time);
    let figures = [
        state.lines_left().map(|left| stat("TO GO", left)),
        (rules.hazard == Hazard::FourWide).then(|| stat("COMBO", state.best_combo())),
        state
            .lines_left()
            .is_none()
            .then(|| stat("SCORE", state.score())),
        (rules.levels_rise || !is_timed).then(|| stat("LEVEL", state.level())),
        state
            .lines_left()
            .is_none()
            .then(|| stat("LINES", state.lines())),
        Some(stat(
            "TIME",
            if is_timed {
                precise(shown_time)
            } else {
                minutes(shown_time)
            },
        )),
        is_timed.then(|| stat("PIECES/S", format!("{speed:.2}"))),
    ];
    figures.into_iter().flatten().collect()
}

/// A hint, or else the last finesse fault.
fn coaching(play: &Play, page: &Page) -> Option<Span> {
    match (&play.live_coach.advice, &play.live_coach.last_fault) {
        (Advice::Wanted | Advice::Thinking(_), _) => Some(("Thinking…".into(), Tone::Dim)),
        (Advice::Given(hint), _) => {
            let goal = hint.perfect_clear_in.map_or_else(
                || "Hint".into(),
                |pieces| format!("Perfect clear in {pieces}"),
            );
            let way = Route::to(hint.placement, play.history.state()).map_or_else(
                || "now out of reach".into(),
                |route| spelled(route.presses(), page),
            );
            Some((format!("{goal}: {way}"), Tone::Accent))
        }
        (Advice::None, Some(fault)) => {
            let way = if fault.fewest == 0 {
                "just drop".into()
            } else {
                spelled(fault.shorter_way(), page)
            };
            Some((
                format!(
                    "Finesse: {way} ({}, not {})",
                    counted(fault.fewest as u64, "key"),
                    fault.presses
                ),
                Tone::Warning,
            ))
        }
        (Advice::None, None) => None,
    }
}

/// The compact layout has no room beside the well to name a clear.
fn compact_clear(play: &Play, well: Area) -> Option<Span> {
    let landing = play
        .history
        .state()
        .last_landing()
        .filter(|_| well.width < 20)?;
    clear_names(landing.clear).into_iter().next()
}

pub fn countdown(clock: Clock, well: Area, page: &mut Page) {
    if let Some(wait) = clock.starts_in(page.context.now) {
        page.panel(
            well,
            &[(format!("  {}  ", wait.div_ceil(COUNT)), Tone::Accent)],
            &[],
        );
    }
}

fn paused(well: Area, page: &mut Page) {
    let keys = [
        page.key(Action::Pause, "go on"),
        page.key(Action::Restart, "restart"),
        page.key(Action::Menu, "menu"),
        page.escape(),
    ];
    page.panel(well, &[("PAUSED".into(), Tone::Accent)], &keys);
}

fn result(play: &Play, well: Area, page: &mut Page) {
    let (record, state) = (play.record(page.context), play.history.state());
    let title = match state.status() {
        Status::Won if state.lines_left() != Some(0) => ("TIME! YOU WIN".into(), Tone::Good),
        Status::Won => ("YOU WIN!".into(), Tone::Good),
        _ => ("GAME OVER".into(), Tone::Bad),
    };
    let standing = match play.survey.best.as_ref() {
        _ if !record.is_ranked() => Some(("not ranked".into(), Tone::Dim)),
        _ if play.is_new_best(page.context) => Some(("New best!".into(), Tone::Good)),
        best => best.map(|best| (format!("best {}", best.result()), Tone::Dim)),
    };
    let lines: Vec<_> = [title, (record.result(), Tone::Strong)]
        .into_iter()
        .chain(standing)
        .collect();
    let keys = [
        (Action::HardDrop, "play again"),
        (Action::Review, "review"),
        (Action::Rewind, "rewind"),
        (Action::Menu, "menu"),
    ];
    let keys: Vec<_> = keys
        .map(|(action, what)| page.key(action, what))
        .into_iter()
        .chain([page.escape()])
        .collect();
    page.panel(well, &lines, &keys);
}

pub fn watch(watch: &Watch, page: &mut Page) {
    let (state, now) = (&watch.run.state, page.context.now);
    let mut stats = figures(state, watch.clock.time(now), false);
    stats.insert(
        2.min(stats.len()),
        stat(
            "SPEED",
            format!("{:.1}/s", 1000.0 / watch.bot.planner.pace as f64),
        ),
    );
    stats.push(stat("ATTACK", state.attack()));
    let seat = BoardView {
        run: &watch.run,
        time: (!watch.is_paused && !watch.is_over()).then(|| watch.clock.time(now)),
        target: None,
    };
    let well = solo(page, &seat, &watch.bot.kind.name(), &stats);
    match (&watch.forfeit, state.status()) {
        (Some(cause), _) => page.panel(
            well,
            &[("FORFEIT".into(), Tone::Bad), (cause.clone(), Tone::Plain)],
            &[page.escape()],
        ),
        (_, Status::Won) => page.panel(
            well,
            &[("THE BOT WINS".into(), Tone::Good)],
            &[fixed("Space", "again"), page.escape()],
        ),
        (_, Status::Lost) => page.panel(
            well,
            &[("GAME OVER".into(), Tone::Bad)],
            &[fixed("Space", "again"), page.escape()],
        ),
        _ if watch.is_paused => paused(well, page),
        _ => {}
    }
    page.footer(&[
        fixed("↑↓", "speed"),
        page.key(Action::Pause, "pause"),
        page.key(Action::Restart, "restart"),
        page.key(Action::Menu, "menu"),
    ]);
}

pub fn replay(replay: &Replay, page: &mut Page) {
    let seat = |run| BoardView {
        run,
        time: replay.is_playing().then_some(replay.time),
        target: None,
    };
    let (state, pieces) = (&replay.home.run.state, replay.home.history.pieces());
    let speed = if replay.is_playing() {
        format!("×{}", replay.speed())
    } else {
        "paused".into()
    };
    match &replay.away {
        Some((name, away)) => versus::replay(
            [("you", seat(&replay.home.run)), (name, seat(&away.run))],
            replay.time,
            speed,
            page,
        ),
        None => {
            let progress = [
                stat("PIECE", format!("{}/{pieces}", state.pieces())),
                stat("REPLAY", speed),
            ];
            let mut stats: Vec<_> = progress
                .into_iter()
                .chain(figures(state, replay.time, false))
                .collect();
            stats.extend(
                state
                    .status()
                    .is_over()
                    .then(|| stat("RESULT", state.status())),
            );
            solo(
                page,
                &seat(&replay.home.run),
                &replay.setup.mode.to_string(),
                &stats,
            );
        }
    }
    let pause = fixed("Space", if replay.is_playing() { "pause" } else { "play" });
    let keys = [
        fixed("←→", "step"),
        fixed("↑↓", "speed"),
        fixed("0-9", "seek"),
        fixed("T", "take over"),
        fixed("F", "fumen"),
        page.key(Action::Review, "coach"),
    ];
    page.footer(&[&[pause][..], &keys].concat());
}

//! A match, and the wait before one.

use super::game::countdown;
use super::{fixed, steering_keys};
use crate::app::input::Action;
use crate::app::screens::{Lobby, LobbyState, Versus};
use crate::formats::time::minutes;
use crate::game::{Millis, Side};
use crate::versus::Outcome;
use crate::view::layout::{BoardView, pair};
use crate::view::page::{Area, KeyHint, Page, Span, Tone};

pub fn draw(versus: &Versus, page: &mut Page) {
    let (match_state, now) = (versus.match_state(), page.context.now);
    let time = versus.clock.time(now);
    let seat = |side| BoardView {
        run: match_state.board(side).latest(),
        time: versus.clock.is_running(now).then_some(time),
        target: None,
    };
    let score = format!(
        "{}-{}",
        match_state.wins(Side::Home),
        match_state.wins(Side::Away)
    );
    let between = [
        (score, Tone::Strong),
        (String::new(), Tone::Dim),
        (minutes(time), Tone::Dim),
    ];
    let [home, _] = pair(
        page,
        [("you", seat(Side::Home)), (&versus.name, seat(Side::Away))],
        &between,
    );

    match interlude(versus, page) {
        Some((lines, keys)) => page.panel(
            Area {
                y: home.y,
                height: home.height,
                ..page.area()
            },
            &lines,
            &keys,
        ),
        None => countdown(versus.clock, home, page),
    }
    let mut keys = steering_keys(page, true);
    if !versus.is_against_person() {
        keys.extend([
            page.key(Action::Pause, "pause"),
            page.key(Action::Menu, "menu"),
        ]);
    }
    page.footer(&keys);
}

/// What to say while no round is running.
fn interlude(versus: &Versus, page: &Page) -> Option<(Vec<Span>, Vec<KeyHint>)> {
    let (match_state, name) = (versus.match_state(), &versus.name);
    let mut lines = Vec::from_iter(match_state.outcome().map(|outcome| match outcome {
        Outcome::WonBy(Side::Home) => ("YOU WIN!".to_owned(), Tone::Good),
        Outcome::WonBy(Side::Away) => ("YOU LOSE".to_owned(), Tone::Bad),
        Outcome::Draw => ("A DRAW".to_owned(), Tone::Warning),
    }));
    let mut keys = Vec::new();
    if let Some(why) = versus.ending() {
        lines.push((why.to_owned(), Tone::Plain));
        keys.push(page.key(Action::Menu, "menu"));
    } else if let Some(at) = versus.gives_up_at() {
        let seconds = at.saturating_sub(page.context.now).div_ceil(1000);
        let title = if match_state.round() == 0 {
            "CONNECTING"
        } else {
            "LINK LOST"
        };
        lines = vec![
            (title.to_owned(), Tone::Warning),
            (format!("Waiting {seconds} s for {name}"), Tone::Plain),
        ];
    } else if match_state.is_ready(Side::Home)
        || (lines.is_empty() && !match_state.is_live(Side::Home))
    {
        lines.push((format!("Waiting for {name}"), Tone::Plain));
    } else if !lines.is_empty() {
        lines.push((
            format!(
                "you {}, {name} {}",
                match_state.wins(Side::Home),
                match_state.wins(Side::Away)
            ),
            Tone::Strong,
        ));
        lines.extend(
            match_state
                .is_ready(Side::Away)
                .then(|| (format!("{name} wants a rematch"), Tone::Accent)),
        );
        keys.extend([
            page.key(Action::HardDrop, "rematch"),
            page.key(Action::Review, "review"),
            page.key(Action::Menu, "menu"),
        ]);
    } else if versus.is_paused {
        lines.push(("PAUSED".to_owned(), Tone::Accent));
        keys.extend([
            page.key(Action::Pause, "go on"),
            page.key(Action::Menu, "menu"),
        ]);
    } else {
        return None;
    }
    keys.push(page.escape());
    Some((lines, keys))
}

pub fn replay(seats: [(&str, BoardView); 2], time: Millis, speed: String, page: &mut Page) {
    pair(
        page,
        seats,
        &[(minutes(time), Tone::Strong), (speed, Tone::Dim)],
    );
}

pub fn lobby(lobby: &Lobby, page: &mut Page) {
    let (title, lines, keys): (_, Vec<Span>, _) = match &lobby.state {
        LobbyState::Hosting(None) => ("HOST", vec![("Opening a port…".into(), Tone::Plain)], None),
        LobbyState::Hosting(Some(invitation)) => {
            let lines = [
                ("Ask your friend to run:", Tone::Plain),
                (&invitation.to_string(), Tone::Strong),
                ("Waiting. The link is not encrypted.", Tone::Dim),
            ];
            (
                "HOST",
                lines.map(|(text, tone)| (text.to_owned(), tone)).into(),
                None,
            )
        }
        LobbyState::Typing { line, error } => {
            let lines = [
                ("Type or paste the line from the host:".into(), Tone::Plain),
                (format!("{line}_"), Tone::Strong),
            ];
            (
                "JOIN",
                lines
                    .into_iter()
                    .chain(error.clone().map(|error| (error, Tone::Bad)))
                    .collect(),
                Some(fixed("Enter", "join")),
            )
        }
        LobbyState::Joining(invitation) => (
            "JOIN",
            vec![(
                format!("Connecting to {}…", invitation.address),
                Tone::Plain,
            )],
            None,
        ),
    };
    let top = page.middle(1, 10).y;
    page.centred(page.area(), top, title, Tone::Accent);
    lines.iter().fold(top + 1, |y, (text, tone)| {
        page.paragraph(y + 1, text, *tone)
    });
    page.footer(keys.as_slice());
}

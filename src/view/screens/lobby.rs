//! Hosting or joining a match over the network, before the two players are connected.

use super::versus::describe_terms;
use crate::app::screens::{Lobby, LobbyState};
use crate::view::painter::Painter;
use crate::view::span::{Span, TextStyle};

/// The text is centred as if it had this many lines, so the title stays still as the text changes.
const HEIGHT: i32 = 12;

pub fn draw(lobby: &Lobby, painter: &mut Painter) {
    let title = match lobby.state {
        LobbyState::Hosting { .. } => "HOST A MATCH",
        LobbyState::Typing { .. } | LobbyState::Joining(_) => "JOIN A MATCH",
    };
    let top = painter.centred_area(1, HEIGHT).y;
    painter.centred(painter.window(), top, title, TextStyle::Accent);

    let mut y = top + 1;
    for paragraph in paragraphs(&lobby.state) {
        // Each has a blank line above it.
        y = painter.paragraph(y + 1, &paragraph.text, paragraph.style);
    }
    if let LobbyState::Typing { line, error } = &lobby.state {
        let area = painter.body().centred_columns(painter.paragraph_width());
        y = painter.text_field(area.starting_at_line(y + 1), line);
        if let Some(error) = error {
            painter.paragraph(y + 1, error, TextStyle::Bad);
        }
    }

    painter.footer();
}

fn paragraphs(state: &LobbyState) -> Vec<Span> {
    match state {
        LobbyState::Hosting {
            invitation: None, ..
        } => vec![Span::new("Setting up the match…", TextStyle::Plain)],
        LobbyState::Hosting {
            terms,
            invitation: Some(invitation),
        } => vec![
            Span::new("Ask your friend to run this command:", TextStyle::Plain),
            Span::new(invitation.to_string(), TextStyle::Bold),
            Span::new(describe_terms(*terms), TextStyle::Plain),
            Span::new(
                "Waiting for them to join. The match starts when you both say that you are ready. \
                 The connection is not encrypted.",
                TextStyle::Dim,
            ),
        ],
        LobbyState::Typing { .. } => {
            vec![Span::new(
                "Type or paste your friend's invitation:",
                TextStyle::Plain,
            )]
        }
        LobbyState::Joining(invitation) => {
            let text = format!("Connecting to {}…", invitation.address);
            vec![Span::new(text, TextStyle::Plain)]
        }
    }
}

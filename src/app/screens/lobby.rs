//! Before a match against a person: hosting, or joining.

use super::Versus;
use crate::app::input::{Code, Pressed};
use crate::app::link::{Connection, Invitation, LinkEvent};
use crate::app::navigation::Navigation;
use crate::app::{Command, Component, Context, KeyTable, TextField};
use crate::formats::text::capitalised;
use crate::task::Task;
use crate::versus::{MatchTerms, Peer};

const MAX_LINE_LENGTH: usize = 300;

/// What the lobby is waiting for.
pub enum LobbyState {
    /// The host waits for a guest.
    Hosting {
        terms: MatchTerms,
        /// The line to pass on, once the port is open.
        invitation: Option<Invitation>,
    },
    /// The guest is typing the host's invitation.
    Typing {
        line: TextField,
        error: Option<String>,
    },
    /// The guest waits for the host to answer.
    Joining(Invitation),
}

/// The screen that sets up a link, and opens the match once there is one.
pub struct Lobby {
    pub state: LobbyState,
    link: Option<Task<LinkEvent>>,
    /// Whether the invitation came from the command line, where a failure should be reported.
    is_from_shell: bool,
}

impl Lobby {
    pub fn hosting(terms: impl Into<MatchTerms>, context: &mut Context) -> Self {
        let terms = terms.into();
        Self {
            state: LobbyState::Hosting {
                terms,
                invitation: None,
            },
            link: Some(context.request(|sender| Command::Host(terms, sender))),
            is_from_shell: false,
        }
    }

    /// Asks the player for an invitation.
    pub fn asking() -> Self {
        Self {
            state: LobbyState::Typing {
                line: TextField::new("", MAX_LINE_LENGTH),
                error: None,
            },
            link: None,
            is_from_shell: false,
        }
    }

    /// Joins at once, with an invitation from the command line.
    pub fn joining(invitation: Invitation, context: &mut Context) -> Self {
        let mut lobby = Self {
            is_from_shell: true,
            ..Self::asking()
        };
        lobby.join(invitation, context);
        lobby
    }

    fn join(&mut self, invitation: Invitation, context: &mut Context) {
        self.link = Some(context.request(|sender| Command::Join(invitation.clone(), sender)));
        self.state = LobbyState::Joining(invitation);
    }

    fn type_invitation(&mut self, pressed: Pressed, _: &mut Context) {
        let LobbyState::Typing { line, .. } = &mut self.state else {
            return;
        };
        // An address and a code have only Latin letters, whatever the layout.
        line.on_key(match pressed.key.code.on_us_keyboard() {
            Code::Char(latin) if latin.is_ascii_alphabetic() => Code::Char(latin),
            _ => pressed.key.code,
        });
    }

    fn join_typed(&mut self, context: &mut Context) {
        if let LobbyState::Typing { line, error } = &mut self.state {
            match Invitation::parse(line.text()) {
                Some(invitation) => self.join(invitation, context),
                None => *error = Some("Type the address, then a space, then the code.".into()),
            }
        }
    }

    fn start_match(&mut self, connection: Connection, context: &mut Context) {
        let Some(link) = self.link.take() else { return };
        let peer = match self.state {
            LobbyState::Hosting { .. } => Peer::new(connection.seed, connection.terms),
            _ => Peer::guest(connection.seed, connection.terms),
        };
        context.replace_all(Versus::online(peer, link, connection));
    }

    fn fail(&mut self, cause: String, context: &mut Context) {
        match &self.state {
            _ if self.is_from_shell => context.fail(cause),
            LobbyState::Joining(Invitation { address, code }) => {
                self.state = LobbyState::Typing {
                    line: TextField::new(format!("{address} {code}"), MAX_LINE_LENGTH),
                    error: Some(capitalised(cause)),
                };
            }
            LobbyState::Hosting { .. } | LobbyState::Typing { .. } => {
                context.notify(capitalised(cause));
                context.navigate(Navigation::Back);
            }
        }
    }
}

impl Component for Lobby {
    fn keys(&self, _: &Context) -> KeyTable<Self> {
        let mut keys = KeyTable::new("Waiting for a match");
        if matches!(self.state, LobbyState::Typing { .. }) {
            keys.on(Code::Enter, "", Self::join_typed).footer("join");
            keys.on_text(Self::type_invitation);
        }
        keys
    }

    fn on_paste(&mut self, text: &str, _: &mut Context) -> bool {
        let LobbyState::Typing { line, error } = &mut self.state else {
            return false;
        };
        if line
            .insert(&text.replace(char::is_whitespace, " "))
            .is_err()
        {
            *error = Some("That is too long to be an invitation.".into());
        }
        true
    }

    /// A friend may connect at any moment, and the match must then be on show.
    fn may_be_covered(&self) -> bool {
        false
    }

    fn update(&mut self, context: &mut Context) {
        while let Some(event) = self.link.as_ref().and_then(Task::poll) {
            match event {
                LinkEvent::Listening(line) => {
                    if let LobbyState::Hosting { invitation, .. } = &mut self.state {
                        *invitation = Some(line);
                    }
                }
                LinkEvent::Notice(text) => context.notify(text),
                LinkEvent::Failed(cause) => self.fail(cause, context),
                LinkEvent::Connected(connection) => self.start_match(connection, context),
                LinkEvent::Received { .. } | LinkEvent::Dropped { .. } => {}
            }
        }
    }
}

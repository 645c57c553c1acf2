//! Before a match against a person: hosting, or joining.

use super::Versus;
use crate::app::input::{Code, Phase, Pressed};
use crate::app::link::{Connection, Invitation, LinkEvent};
use crate::app::navigation::Navigation;
use crate::app::{Command, Component, Context};
use crate::game::RuleSetName;
use crate::task::Task;
use crate::versus::Peer;

const MAX_LINE_LENGTH: usize = 300;

/// What the lobby is waiting for.
pub enum LobbyState {
    /// A guest.
    Hosting {
        rules: RuleSetName,
        /// The line to pass on, once the port is open.
        invitation: Option<Invitation>,
    },
    /// The player, to type the host's line.
    Typing { line: String, error: Option<String> },
    /// The host, to answer.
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
    pub fn hosting(rules: RuleSetName, context: &mut Context) -> Self {
        Self {
            state: LobbyState::Hosting {
                rules,
                invitation: None,
            },
            link: Some(context.request(|sender| Command::Host(rules, sender))),
            is_from_shell: false,
        }
    }

    /// Asks the player for an invitation.
    pub fn asking() -> Self {
        Self {
            state: LobbyState::Typing {
                line: String::new(),
                error: None,
            },
            link: None,
            is_from_shell: false,
        }
    }

    /// With an invitation from the command line.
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

    fn start_match(&mut self, connection: Connection, context: &mut Context) {
        let Some(link) = self.link.take() else { return };
        let peer = match self.state {
            LobbyState::Hosting { .. } => Peer::new(connection.seed, connection.rules),
            _ => Peer::guest(connection.seed, connection.rules),
        };
        context.replace_all(Versus::against_person(peer, link, connection));
    }

    fn fail(&mut self, cause: String, context: &mut Context) {
        match &self.state {
            _ if self.is_from_shell => context.fail(cause),
            LobbyState::Joining(Invitation { address, code }) => {
                self.state = LobbyState::Typing {
                    line: format!("{address} {code}"),
                    error: Some(cause),
                };
            }
            LobbyState::Hosting { .. } | LobbyState::Typing { .. } => {
                context.notify(cause);
                context.navigate(Navigation::Back);
            }
        }
    }
}

impl Component for Lobby {
    fn on_key(&mut self, pressed: Pressed, context: &mut Context) {
        let LobbyState::Typing { line, error } = &mut self.state else {
            return;
        };
        let is_press = pressed.key.phase == Phase::Press;
        match pressed.key.code {
            Code::Esc if is_press => context.navigate(Navigation::Back),
            Code::Char(character) if line.len() < MAX_LINE_LENGTH => {
                // An address and a code have only Latin letters, whatever the layout.
                line.push(match pressed.key.code.on_us_keyboard() {
                    Code::Char(latin) if latin.is_ascii_alphabetic() => latin,
                    _ => character,
                });
            }
            Code::Backspace => {
                line.pop();
            }
            Code::Enter if is_press => match Invitation::parse(line) {
                Some(invitation) => self.join(invitation, context),
                None => *error = Some("give the address, a space, and the code".into()),
            },
            _ => {}
        }
    }

    fn on_paste(&mut self, text: &str, _: &mut Context) {
        let LobbyState::Typing { line, error } = &mut self.state else {
            return;
        };
        if line.len() + text.len() > MAX_LINE_LENGTH {
            *error = Some("that is too long to be the host's line".into());
        } else {
            line.extend(text.chars().map(|character| {
                if character.is_whitespace() {
                    ' '
                } else {
                    character
                }
            }));
        }
    }

    fn takes_every_key(&self) -> bool {
        matches!(self.state, LobbyState::Typing { .. })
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

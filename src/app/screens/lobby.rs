//! Before a match against a person: hosting, or joining.

use super::{Component, Versus};
use crate::app::context::Navigation;
use crate::app::input::{Code, Pressed};
use crate::app::link::{Invitation, LinkEvent};
use crate::app::task::Task;
use crate::app::{Command, Context};
use crate::versus::Peer;

const LONGEST_LINE: usize = 300;

pub enum LobbyState {
    /// With the line to pass on, once the port is open.
    Hosting(Option<Invitation>),
    Typing {
        line: String,
        error: Option<String>,
    },
    Joining(Invitation),
}

pub struct Lobby {
    pub state: LobbyState,
    link: Option<Task<LinkEvent>>,
    /// Whether the invitation came from the command line, where a failure should be reported.
    is_from_shell: bool,
}

impl Lobby {
    pub fn hosting(context: &mut Context) -> Self {
        Self {
            state: LobbyState::Hosting(None),
            link: Some(context.ask(Command::Host)),
            is_from_shell: false,
        }
    }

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

    pub fn joining(invitation: Invitation, context: &mut Context) -> Self {
        let link = Some(context.ask(|sender| Command::Join(invitation.clone(), sender)));
        Self {
            state: LobbyState::Joining(invitation),
            link,
            is_from_shell: true,
        }
    }

    fn fail(&mut self, cause: String, context: &mut Context) {
        match &self.state {
            _ if self.is_from_shell => context.fail(cause),
            LobbyState::Joining(Invitation { address, code }) => {
                self.state = LobbyState::Typing {
                    line: format!("{address} {code}"),
                    error: Some(cause),
                }
            }
            LobbyState::Hosting(_) | LobbyState::Typing { .. } => {
                context.notify(cause);
                context.navigate(Navigation::Back);
            }
        }
    }
}

impl Component for Lobby {
    fn key(&mut self, pressed: Pressed, context: &mut Context) {
        let LobbyState::Typing { line, error } = &mut self.state else {
            return;
        };
        match pressed.key.code {
            Code::Esc => context.navigate(Navigation::Back),
            // The kitty protocol names the key, not the character that Shift makes of it.
            Code::Char(';') if pressed.key.shift => line.push(':'),
            Code::Char(letter) if line.len() < LONGEST_LINE => line.push(letter),
            Code::Backspace => _ = line.pop(),
            Code::Enter => match Invitation::parse(line) {
                Some(invitation) => {
                    *self = Self {
                        is_from_shell: false,
                        ..Self::joining(invitation, context)
                    }
                }
                None => *error = Some("give the address, a space, and the code".into()),
            },
            _ => {}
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
                LinkEvent::Listening(invitation) => {
                    self.state = LobbyState::Hosting(Some(invitation))
                }
                LinkEvent::Notice(text) => context.notify(text),
                LinkEvent::Failed(cause) => self.fail(cause, context),
                LinkEvent::Connected(connection) => {
                    let Some(link) = self.link.take() else { return };
                    let peer = if matches!(self.state, LobbyState::Hosting(_)) {
                        Peer::new
                    } else {
                        Peer::guest
                    };
                    let versus = Versus::against_person(peer(connection.seed), link, connection);
                    context.start(versus);
                }
                LinkEvent::Heard { .. } | LinkEvent::Dropped { .. } => {}
            }
        }
    }
}

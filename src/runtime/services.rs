//! Carries out the app's orders.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use super::input_queue::InputSender;
use super::net::Network;
use super::store::{Archive, Journal};
use super::tbp_client::TbpClient;
use super::terminal;
use super::{children, files, parallel, review_jobs, settings_file};
use crate::app::Command;
use crate::app::input::Input;
use crate::names::Named;

pub struct Services {
    pub archive: Archive,
    pub journal: Journal,
    pub network: Network,
    engine: Option<Arc<Mutex<TbpClient>>>,
}

impl Services {
    pub fn new() -> Self {
        Self::storing_in(files::data_folder())
    }

    pub fn storing_in(folder: Option<PathBuf>) -> Self {
        let archive = Archive::new(folder);
        Self {
            journal: Journal::new(archive.clone()),
            archive,
            network: Network::default(),
            engine: None,
        }
    }

    pub fn with_outside_bot(mut self, engine: Option<TbpClient>) -> Self {
        self.engine = engine.map(|engine| Arc::new(Mutex::new(engine)));
        self
    }

    /// What the doctor tells.
    pub fn diagnostics(&self) -> Vec<(&'static str, String)> {
        let capabilities = terminal::capabilities();
        let variables = ["TERM", "COLORTERM", "NO_COLOR", "LC_ALL", "LANG"]
            .map(|name| Some(format!("{name}={}", terminal::variable(name)?)));
        let place = |path: Option<PathBuf>| {
            path.map_or_else(
                || "nowhere: there is no home folder".into(),
                |path| path.display().to_string(),
            )
        };
        vec![
            ("colours", capabilities.depth.name().into()),
            (
                "glyphs",
                (if capabilities.has_unicode {
                    "unicode"
                } else {
                    "ascii"
                })
                .into(),
            ),
            (
                "terminal",
                variables
                    .into_iter()
                    .flatten()
                    .collect::<Vec<_>>()
                    .join(" "),
            ),
            ("settings", place(files::settings_path())),
            ("games", place(self.archive.games_folder())),
        ]
    }

    /// Whatever may take long goes to a thread. A small write does not: it must be done before the next.
    pub(super) fn carry_out(&mut self, command: Command, inputs: &InputSender) {
        let archive = self.archive.clone();
        let tell = |what: &str, done: Result<(), String>| {
            done.unwrap_or_else(|cause| inputs.offer(Input::Notice(format!("{what}: {cause}"))))
        };
        match command {
            Command::Compute(work) => inputs.spawn(|_| work()),
            Command::ComputeOnAllCores(work) => vec![work; parallel::cores()]
                .into_iter()
                .for_each(|work| inputs.spawn(move |_| work())),

            Command::Append { file, bytes } => tell(
                "This game cannot be saved",
                self.journal.append(&file, &bytes),
            ),
            Command::Close { file } => self.journal.close(&file),
            Command::PastGames {
                category,
                today,
                file,
                reply,
            } => inputs.spawn(move |_| reply.send(archive.survey(category, today, &file))),
            Command::List(reply) => {
                let own_files = self.journal.open_files();
                inputs.spawn(move |_| reply.send(archive.list_while_playing(&own_files)));
            }
            Command::Open(path, reply) => reply.send(archive.open(&path)),
            Command::Resume(Some(path), reply) => reply.send(self.journal.resume(&path)),
            Command::Resume(None, reply) => reply.send(
                self.journal
                    .resume_latest(|fault| tell("Skipped", Err(fault))),
            ),
            Command::SaveNotes { file, notes } => tell(
                "The review cannot be saved",
                archive.save_notes(&file, notes),
            ),
            Command::FindBlunder { tried, reply } => inputs.spawn(move |_| {
                reply.send(review_jobs::find_blunder(&archive, &tried, || {
                    reply.is_wanted()
                }))
            }),
            Command::Master(blunder) => tell(
                "Your progress cannot be saved",
                review_jobs::master(&archive, &blunder),
            ),
            Command::SaveSettings { before, after } => tell(
                "The change cannot be saved",
                settings_file::save(&before, &after),
            ),

            Command::AskOutsideBot(state, reply) => match self.engine.clone() {
                Some(engine) => inputs.spawn(move |_| {
                    reply.send(
                        engine
                            .lock()
                            .unwrap_or_else(PoisonError::into_inner)
                            .choose(&state),
                    )
                }),
                None => reply.send(Err("no engine was started".into())),
            },
            Command::Host(sender) => self.network.host(sender, inputs),
            Command::Join(invitation, sender) => self.network.join(invitation, sender, inputs),

            // These are for whoever has the terminal.
            Command::Suspend | Command::RetakeTerminal => {}
        }
    }

    /// Lets last words reach the other player.
    pub(super) fn finish(self) {
        self.network.linger();
    }
}

/// A thread may still hold the engine, so its own clean-up cannot be relied on.
impl Drop for Services {
    fn drop(&mut self) {
        children::kill_all();
    }
}

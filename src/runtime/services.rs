//! Carries out the app's orders.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use super::engine::Engine;
use super::inbox::Post;
use super::net::Network;
use super::store::{Archive, Journal};
use super::terminal;
use super::{children, files, parallel, settings_file, study};
use crate::app::Order;
use crate::app::input::Input;
use crate::names::Named;

pub struct Services {
    pub archive: Archive,
    pub journal: Journal,
    pub network: Network,
    engine: Option<Arc<Mutex<Engine>>>,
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

    pub fn with_engine(mut self, engine: Option<Engine>) -> Self {
        self.engine = engine.map(|engine| Arc::new(Mutex::new(engine)));
        self
    }

    /// What the doctor tells.
    pub fn facts(&self) -> Vec<(&'static str, String)> {
        let abilities = terminal::abilities();
        let variables = ["TERM", "COLORTERM", "NO_COLOR", "LC_ALL", "LANG"]
            .map(|name| Some(format!("{name}={}", terminal::variable(name)?)));
        let place = |path: Option<PathBuf>| {
            path.map_or_else(
                || "nowhere: there is no home folder".into(),
                |path| path.display().to_string(),
            )
        };
        vec![
            ("colours", abilities.depth.name().into()),
            (
                "glyphs",
                (if abilities.has_unicode {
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
    pub(super) fn carry_out(&mut self, order: Order, post: &Post) {
        let archive = self.archive.clone();
        let tell = |what: &str, done: Result<(), String>| {
            done.unwrap_or_else(|cause| post.offer(Input::Notice(format!("{what}: {cause}"))))
        };
        match order {
            Order::Compute(work) => post.spawn(|_| work()),
            Order::ComputeOnAllCores(work) => vec![work; parallel::cores()]
                .into_iter()
                .for_each(|work| post.spawn(move |_| work())),

            Order::Append { file, bytes } => tell(
                "This game cannot be saved",
                self.journal.append(&file, &bytes),
            ),
            Order::Close { file } => self.journal.close(&file),
            Order::Survey {
                category,
                today,
                file,
                reply,
            } => post.spawn(move |_| reply.report(archive.survey(category, today, &file))),
            Order::List(reply) => {
                let own_files = self.journal.open_files();
                post.spawn(move |_| reply.report(archive.list_while_playing(&own_files)));
            }
            Order::Open(path, reply) => reply.report(archive.open(&path)),
            Order::Resume(Some(path), reply) => reply.report(self.journal.resume(&path)),
            Order::Resume(None, reply) => reply.report(
                self.journal
                    .resume_latest(|fault| tell("Skipped", Err(fault))),
            ),
            Order::SaveNotes { file, notes } => tell(
                "The review cannot be saved",
                archive.save_notes(&file, notes),
            ),
            Order::FindBlunder { tried, reply } => post.spawn(move |_| {
                reply.report(study::find_blunder(&archive, &tried, || reply.is_wanted()))
            }),
            Order::Master(blunder) => tell(
                "Your progress cannot be saved",
                study::master(&archive, &blunder),
            ),
            Order::SaveSettings { before, after } => tell(
                "The change cannot be saved",
                settings_file::save(&before, &after),
            ),

            Order::AskEngine(state, reply) => match self.engine.clone() {
                Some(engine) => post.spawn(move |_| {
                    reply.report(
                        engine
                            .lock()
                            .unwrap_or_else(PoisonError::into_inner)
                            .choose(&state),
                    )
                }),
                None => reply.report(Err("no engine was started".into())),
            },
            Order::Host(reporter) => self.network.host(reporter, post),
            Order::Join(invitation, reporter) => self.network.join(invitation, reporter, post),

            // These are for whoever has the terminal.
            Order::Suspend | Order::RetakeTerminal => {}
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

//! Carries out the app's commands.

use std::path::PathBuf;
use std::sync::mpsc::{Sender, channel};

use super::input_queue::InputSender;
use super::net::Network;
use super::store::{Store, import};
use super::tbp_client::TbpClient;
use super::{children, files, settings_file, terminal};
use crate::app::input::Input;
use crate::app::{Command, Context};
use crate::engine::Placement;
use crate::game::GameState;
use crate::names::Named;
use crate::task::{Executor, Reply};
use crate::view::Charset;

/// A position for the outside bot, and where its moves go.
type BotRequest = (Box<GameState>, Reply<Vec<Placement>>);

/// The files, network and outside bot that commands act on.
pub struct Services {
    pub store: Store,
    pub network: Network,
    /// The thread pool, except in scripts, where work is done on the spot.
    pub(super) executor: Executor,
    /// It is kept here until its first move is asked for, and then gets a thread of its own.
    outside_bot: Option<TbpClient>,
    bot_requests: Option<Sender<BotRequest>>,
}

impl Services {
    /// Services that use the player's own data folder.
    pub fn new() -> Self {
        let mut services = Self::storing_in(files::data_folder());
        services.store.replay_folders = import::usual_folders();
        services
    }

    pub fn storing_in(folder: Option<PathBuf>) -> Self {
        Self {
            store: Store::new(folder),
            network: Network::default(),
            executor: rayon::spawn,
            outside_bot: None,
            bot_requests: None,
        }
    }

    pub fn with_outside_bot(mut self, bot: Option<TbpClient>) -> Self {
        self.outside_bot = bot;
        self
    }

    /// What `tetroid doctor` shows, as label and text.
    pub fn diagnostics(&self) -> Vec<(&'static str, String)> {
        let capabilities = terminal::capabilities();
        let glyphs = match capabilities.charset {
            Charset::Unicode => "unicode",
            Charset::Console => "unicode, without eighth blocks",
            Charset::Ascii => "ascii",
        };
        let variables: Vec<_> = ["TERM", "COLORTERM", "NO_COLOR", "LC_ALL", "LANG"]
            .into_iter()
            .filter_map(|name| Some(format!("{name}={}", terminal::variable(name)?)))
            .collect();
        let place = |path: Option<PathBuf>| match path {
            Some(path) => path.display().to_string(),
            None => "not saved, because there is no home folder".into(),
        };
        vec![
            ("colours", capabilities.depth.name().into()),
            ("glyphs", glyphs.into()),
            ("terminal", variables.join(" ")),
            ("settings", place(files::settings_path())),
            ("games", place(self.store.archive.games_folder())),
        ]
    }

    /// A profile that cannot be read is no reason not to play.
    pub(super) fn load_profile(&self, context: &mut Context) {
        match self.store.archive.profile() {
            Ok(profile) => context.profile = profile,
            Err(fault) => context.notify(format!("Skipped {fault}")),
        }
    }

    pub(super) fn execute(&mut self, command: Command, inputs: &InputSender) {
        let warn = |what: &str, result: Result<(), String>| {
            if let Err(cause) = result {
                inputs.offer(Input::Notice(format!("{what}: {cause}")));
            }
        };
        match command {
            Command::Compute(work) => (self.executor)(work),
            Command::Store(request) => self.store.serve(request, self.executor, &warn),
            Command::SaveSettings { before, after } => warn(
                "The change cannot be saved",
                settings_file::save(&before, &after),
            ),
            Command::AskOutsideBot(state, reply) => self.ask_outside_bot((state, reply), inputs),
            Command::Host(terms, sender) => self.network.host(terms, sender, inputs),
            Command::Join(invitation, sender) => self.network.join(invitation, sender, inputs),
            // These are for whoever has the terminal.
            Command::Copy(_)
            | Command::Repaint
            | Command::SuspendJob
            | Command::Suspend
            | Command::RetakeTerminal => {}
        }
    }

    /// Waiting for another process is no work for the pool, so the bot has one thread to itself.
    fn ask_outside_bot(&mut self, request: BotRequest, inputs: &InputSender) {
        if let Some(mut bot) = self.outside_bot.take() {
            let (sender, requests) = channel::<BotRequest>();
            self.bot_requests = Some(sender);
            inputs.spawn(move |_| {
                for (state, reply) in requests {
                    reply.answer_with(|_| bot.choose(&state));
                }
            });
        }
        match &self.bot_requests {
            Some(requests) => {
                let _ = requests.send(request);
            }
            None => request.1.send(Err("no engine was started".into())),
        }
    }

    /// Makes a last try to save all play, and has the exit lines say what the disk then holds.
    pub(super) fn settle(&mut self, context: &mut Context) {
        self.store.journal.retry();
        if let Some(cause) = self.store.journal.failure() {
            let line = format!("Some of your moves could not be saved: {cause}.");
            context.exit_lines.push(line);
        }
        let Some(file) = context.left_unfinished() else {
            return;
        };
        match self.store.archive.record(file) {
            None => context.replace_resume_advice("The game could not be saved."),
            Some(_) if self.store.journal.is_failing(file) => {
                context.replace_resume_advice("Your latest moves could not be saved.");
            }
            Some(record) if !record.can_resume() => {
                context
                    .replace_resume_advice("The game has since been finished in another window.");
            }
            Some(_) => {}
        }
    }

    /// Gives the last messages time to reach the other player.
    pub(super) fn finish(self) {
        self.network.linger();
    }
}

/// A thread may still hold the outside bot, so its own clean-up cannot be relied on.
impl Drop for Services {
    fn drop(&mut self) {
        children::kill_all();
    }
}

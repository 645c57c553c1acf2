//! `watch`, `versus`, `host` and `join`: games with someone else at the keys.

use std::net::SocketAddr;
use std::time::Duration;

use super::args::{EngineOptions, GameOptions};
use super::output::{self, CliResult, Failure};
use super::screen::{prepare, show};
use crate::app::BotKind;
use crate::app::link::Invitation;
use crate::app::screens::{Lobby, Seeding, Versus, Watch};
use crate::game::{GameState, Mode, Setup};
use crate::runtime::Services;
use crate::runtime::net::Host;
use crate::runtime::tbp_client::TbpClient;
use crate::versus::Level;

/// About as long as the built-in bot takes at full strength.
const THINK: Duration = Duration::from_millis(50);

pub fn watch(mode: Mode, game: &GameOptions, engine: &EngineOptions) -> CliResult {
    let setup = game.setup(mode)?;
    let settings = prepare()?;
    let (services, kind) = seat(engine, Level::STRONGEST, &setup)?;
    show(settings, services, |context| {
        Watch::new(setup, Seeding::of(game.seed), kind, context)
    })
}

pub fn against_bot(level: Level, engine: &EngineOptions, seed: Option<u64>) -> CliResult {
    let settings = prepare()?;
    let (services, kind) = seat(engine, level, &Setup::new(Mode::Versus, 0))?;
    show(settings, services, |context| {
        Versus::against_bot(kind, seed, context)
    })
}

/// Starts the outside engine, if one was asked for.
fn seat(
    options: &EngineOptions,
    level: Level,
    setup: &Setup,
) -> Result<(Services, BotKind), Failure> {
    let start = |command| {
        TbpClient::start(command, &GameState::new(setup), THINK).map_err(|error| error.to_string())
    };
    let engine = options.engine.as_deref().map(start).transpose()?;
    let kind = engine.as_ref().map_or(BotKind::BuiltIn(level), |engine| {
        BotKind::Outside(engine.name.clone())
    });
    Ok((Services::new().with_outside_bot(engine), kind))
}

pub fn host(bind: SocketAddr, name: Option<String>) -> CliResult {
    let (settings, mut services) = (prepare()?, Services::new());
    let host = Host::bind(bind)?;
    output::line(&host.invitation)?;
    (services.network.host, services.network.name) = (Some(host), name);
    show(settings, services, Lobby::hosting)
}

pub fn join(address: String, code: String, name: Option<String>) -> CliResult {
    let mut services = Services::new();
    services.network.name = name;
    show(prepare()?, services, |context| {
        Lobby::joining(Invitation { address, code }, context)
    })
}

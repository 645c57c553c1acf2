//! The commands in which a bot or a friend plays: `watch`, `versus`, `host` and `join`.

use std::net::SocketAddr;
use std::time::Duration;

use clap::Args;

use super::game_options::GameOptions;
use super::output::{self, CliResult, Failure};
use super::screen::{prepare, run_app};
use super::values;
use crate::app::link::Invitation;
use crate::app::screens::{Lobby, Versus, Watch};
use crate::app::{BotKind, Seeding};
use crate::cancel::CancelToken;
use crate::coach::opener::{Opener, Repertoire};
use crate::formats::tbp::unsupported_rule;
use crate::game::{GameState, Mode, RuleSetName, Setup};
use crate::runtime::net::Host;
use crate::runtime::tbp_client::TbpClient;
use crate::runtime::{Services, exit_on_signal};
use crate::versus::{FirstTo, Level, MatchTerms, Partner, Rank};

/// The time that an outside bot gets for each piece, which is about what the built-in bot takes at
/// full strength.
const THINK_TIME: Duration = Duration::from_millis(50);

/// The choice of an outside bot, for the commands in which a bot plays.
#[derive(Args)]
pub struct OutsideBotOptions {
    /// The command that runs another bot, to use instead of the built-in one. It must speak the
    /// Tetris Bot Protocol
    #[arg(long, value_name = "COMMAND")]
    pub engine: Option<String>,
}

/// `--first-to`, for the commands that start a match.
#[derive(Args)]
pub struct LengthOption {
    /// End the match when a player has won N rounds [default: no limit]
    #[arg(long, value_name = "N")]
    pub first_to: Option<FirstTo>,
}

/// The flags of `tetroid versus`.
#[derive(Args)]
pub struct VersusOptions {
    /// Play a friend on this keyboard
    #[arg(long, conflicts_with_all = ["bot", "engine", "rank", "rival"])]
    local: bool,
    /// The bot's level, as a number or a name, from 1 (Beginner) to 10 (Legend)
    #[arg(long, value_name = "LEVEL", default_value_t = Level::DEFAULT)]
    #[arg(value_parser = values::level, conflicts_with = "engine")]
    bot: Level,
    /// Play a bot that is as fast and attacks as hard as this TETR.IO rank
    #[arg(long, value_parser = values::named::<Rank>(), ignore_case = true)]
    #[arg(conflicts_with_all = ["bot", "engine", "rival"])]
    rank: Option<Rank>,
    /// Play a bot that plays like this opponent from your imported matches
    #[arg(long, value_name = "NAME", conflicts_with_all = ["bot", "engine"])]
    rival: Option<String>,
    /// The opener that a --rank or --rival bot plays, such as dt, tki or pco, or none
    /// [default: a rival's own]
    #[arg(long, value_name = "NAME", value_parser = repertoire, conflicts_with = "local")]
    opener: Option<Repertoire>,
    #[command(flatten)]
    outside_bot: OutsideBotOptions,
    /// The rules to play by [default: standard, or tetrio for a rank or a rival]
    #[arg(long, value_parser = values::named::<RuleSetName>(), ignore_case = true)]
    rules: Option<RuleSetName>,
    #[command(flatten)]
    length: LengthOption,
    /// Use the same seed again to get the same pieces
    #[arg(long, value_name = "N", value_parser = values::seed)]
    seed: Option<u64>,
}

fn repertoire(name: &str) -> Result<Repertoire, String> {
    if name.eq_ignore_ascii_case("none") {
        return Ok(Repertoire::default());
    }
    let found = Opener::find(name).and_then(|place| Opener::names().nth(place));
    found.map(Repertoire::only).ok_or_else(|| {
        let names = Opener::names().collect::<Vec<_>>().join(", ");
        format!("give none, or one of {names}")
    })
}

pub fn watch(mode: Mode, game: &GameOptions, options: &OutsideBotOptions) -> CliResult {
    let (setup, notes) = game.setup(mode)?;
    refuse_unsupported_rules(options, &setup)?;
    let settings = prepare()?;
    let outside_bot = start_outside_bot(options, &setup)?;
    let kind = bot_kind(outside_bot.as_ref(), Level::STRONGEST);
    let caveat = outside_bot.as_ref().and_then(TbpClient::caveat);
    let services = Services::new().with_outside_bot(outside_bot);
    run_app(settings, services, |context| {
        notes.show(context);
        if let Some(caveat) = caveat {
            context.notify(caveat);
        }
        Watch::new(setup, Seeding::from_option(game.seed), kind, context)
    })
}

pub fn against_bot(options: &VersusOptions) -> CliResult {
    let (seed, first_to) = (options.seed, options.length.first_to);
    let rules = options.rules.unwrap_or(RuleSetName::Standard);
    let terms = MatchTerms { rules, first_to };
    if options.local {
        return run_app(prepare()?, Services::new(), |context| {
            Versus::local(terms, seed, context)
        });
    }
    let services = Services::new();
    let mut partner = match (&options.rank, &options.rival) {
        (Some(rank), _) => Partner::from_rank(*rank),
        (None, Some(name)) => (services.store.archive.rival(name, &CancelToken::new()))
            .map_err(|cause| Failure::Usage(format!("--rival: {cause}")))?,
        (None, None) if options.opener.is_some() => {
            let cause = "--opener is for a sparring partner, so add --rank or --rival";
            return Err(Failure::Usage(cause.into()));
        }
        (None, None) => return against_level(options.bot, &options.outside_bot, terms, seed),
    };
    if let Some(openers) = &options.opener {
        partner.openers = openers.clone();
    }
    if options.rules == Some(RuleSetName::Standard) {
        let cause = "--rank and --rival always play by the tetrio rules, so leave out --rules";
        return Err(Failure::Usage(cause.into()));
    }
    run_app(prepare()?, services, |context| {
        Versus::sparring(partner, first_to, seed, context)
    })
}

fn against_level(
    level: Level,
    options: &OutsideBotOptions,
    terms: MatchTerms,
    seed: Option<u64>,
) -> CliResult {
    let setup = Setup::new(Mode::Versus, 0).under(terms.rules);
    let settings = prepare()?;
    let outside_bot = start_outside_bot(options, &setup)?;
    let kind = bot_kind(outside_bot.as_ref(), level);
    let caveat = outside_bot.as_ref().and_then(TbpClient::caveat);
    let services = Services::new().with_outside_bot(outside_bot);
    run_app(settings, services, |context| {
        if let Some(caveat) = caveat {
            context.notify(caveat);
        }
        Versus::against_bot(kind, terms, seed, context)
    })
}

fn refuse_unsupported_rules(options: &OutsideBotOptions, setup: &Setup) -> CliResult {
    if options.engine.is_some()
        && let Some(rule) = unsupported_rule(&setup.rules())
    {
        return Err(Failure::Usage(format!(
            "--engine: this game has {rule}, and the Tetris Bot Protocol has no way to tell a \
             bot that. Choose another game, or leave out --engine"
        )));
    }
    Ok(())
}

/// Starts the outside bot, if one was asked for.
fn start_outside_bot(
    options: &OutsideBotOptions,
    setup: &Setup,
) -> Result<Option<TbpClient>, Failure> {
    let Some(command) = &options.engine else {
        return Ok(None);
    };
    exit_on_signal()?;
    match TbpClient::start(command, &GameState::new(setup), THINK_TIME) {
        Ok(outside_bot) => Ok(Some(outside_bot)),
        Err(error) => Err(Failure::Other(error.to_string())),
    }
}

/// The outside bot if there is one, or else the built-in bot at this level.
fn bot_kind(outside_bot: Option<&TbpClient>, level: Level) -> BotKind {
    match outside_bot {
        Some(outside_bot) => BotKind::Outside(outside_bot.name.clone()),
        None => BotKind::BuiltIn(level),
    }
}

pub fn host(
    bind: SocketAddr,
    name: Option<String>,
    rules: RuleSetName,
    first_to: Option<FirstTo>,
) -> CliResult {
    let settings = prepare()?;
    let mut services = Services::new();
    let host = Host::bind(bind)?;
    output::line(&host.invitation)?;
    services.network.host = Some(host);
    services.network.name = name;
    run_app(settings, services, |context| {
        Lobby::hosting(MatchTerms { rules, first_to }, context)
    })
}

pub fn join(
    address: String,
    code: String,
    name: Option<String>,
    rules: Option<RuleSetName>,
) -> CliResult {
    let mut services = Services::new();
    services.network.name = name;
    services.network.wanted_rules = rules;
    run_app(prepare()?, services, |context| {
        Lobby::joining(Invitation { address, code }, context)
    })
}

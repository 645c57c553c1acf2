//! The flags that customise a game, and the [`Setup`] that they describe.
//!
//! The doc comments of the fields are the help text that users see.

use clap::Args;

use super::board_options::{BoardOptions, PositionNotes};
use super::output::Failure;
use super::values::{self, Pieces};
use crate::app::rule_sets::takes_rule_set;
use crate::formats::board_text::refuse_full_rows;
use crate::formats::header::parse_lock_resets;
use crate::game::{
    Custom, GameState, Kicks, LockResets, Mode, Randomizer, RuleSetName, SeedSource, Setup, Speed,
    Tetromino,
};
use crate::runtime::wall_clock;

/// The flags that every command which starts a solo game shares.
#[derive(Args)]
#[command(next_help_heading = "Custom game (saved, but it can't set a record)")]
pub struct GameOptions {
    /// Choose the pieces by number. The same seed gives the same game on any computer
    #[arg(long, value_name = "N", value_parser = values::seed)]
    pub seed: Option<u64>,
    /// The rules to play by. Choose tetrio for TETR.IO's kicks, spins and attacks
    #[arg(long, value_parser = values::named::<RuleSetName>(), ignore_case = true)]
    pub rules: Option<RuleSetName>,
    /// The level to start at
    #[arg(long, value_name = "N", value_parser = values::number(1..=Setup::MAX_LEVEL))]
    pub level: Option<u32>,
    /// The pieces to start with, such as TIO
    #[arg(long, value_name = "PIECES", value_parser = values::pieces)]
    pub queue: Option<Pieces>,
    /// Start with this piece in hold
    #[arg(long, value_name = "P", value_parser = values::piece)]
    pub hold: Option<Tetromino>,
    #[command(flatten)]
    pub board: BoardOptions,
    /// Win by clearing this many lines
    #[arg(long, value_name = "N", value_parser = values::number(1..=Setup::MAX_GOAL_LINES))]
    pub lines: Option<u32>,
    /// Win by lasting this many seconds
    #[arg(long, value_name = "SECONDS", value_parser = values::number(1..=Setup::MAX_GOAL_SECONDS))]
    pub time: Option<u32>,
    /// How many of the next pieces you can see
    #[arg(long, value_name = "N", value_parser = values::number(0..=Setup::MAX_PREVIEWS))]
    pub previews: Option<u8>,
    /// Play without hold
    #[arg(long)]
    pub no_hold: bool,
    /// Do not show where the piece will land
    #[arg(long)]
    pub no_ghost: bool,
    /// How pieces are dealt. With bag you get all seven before any repeats, and uniform is pure
    /// chance
    #[arg(long, value_parser = values::named::<Randomizer>(), ignore_case = true)]
    pub randomizer: Option<Randomizer>,
    /// How a piece shifts when it has no room to turn. Most games use srs, and TETR.IO uses srs+ or
    /// srs-180
    #[arg(long, value_parser = values::named::<Kicks>(), ignore_case = true)]
    pub kicks: Option<Kicks>,
    /// How many times you can move a landed piece before it sticks
    #[arg(long, value_name = "N|unlimited", value_parser = parse_lock_resets)]
    pub lock_resets: Option<LockResets>,
    /// How many rows to dig through in dig. You can set records with 10, 18 or 100
    #[arg(long, value_name = "N", value_parser = values::number(1..=Setup::MAX_GOAL_LINES))]
    #[arg(help_heading = "Options for a single mode")]
    pub garbage: Option<u32>,
    /// How fast pieces fall in zen, from 1 (one row every two seconds) to 10
    #[arg(long, value_name = "N", value_parser = values::number(Speed::NUMBERS))]
    #[arg(help_heading = "Options for a single mode")]
    pub speed: Option<u8>,
}

impl GameOptions {
    /// The setup of a game in this mode, with seed 0 if none was chosen. Any notes about `--board`
    /// are printed, and also returned for a screen to show.
    pub fn setup(&self, mode: Mode) -> Result<(Setup, PositionNotes), Failure> {
        self.refuse_ignored_flags(mode)?;
        let mut position = self.board.position()?;
        position.leave_out_lines();
        if !self.has_hold(mode) {
            position.leave_out_hold();
        }
        let setup = Setup {
            level: self.level.unwrap_or(1),
            queue: self.queue.clone().map_or(position.queue, |pieces| pieces.0),
            board: position.board,
            held: self.hold.or(position.held),
            custom: self.custom(),
            ..Setup::new(mode, self.seed.unwrap_or(0))
        };
        // A mode's own walls can complete a row of `--board`.
        let starting_board = GameState::new(&setup).board().clone();
        if let Err(cause) = refuse_full_rows(starting_board) {
            return Err(Failure::Usage(format!(
                "--board: once the walls of {mode} are added, {cause}"
            )));
        }
        position.notes.print();
        Ok((setup, position.notes))
    }

    /// Like [`Self::setup`], for a command that does not choose a random seed. The daily gets
    /// today's seed.
    pub fn repeatable_setup(&self, mode: Mode) -> Result<(Setup, PositionNotes), Failure> {
        let (mut setup, notes) = self.setup(mode)?;
        if mode.traits().seed_source == SeedSource::Date && self.seed.is_none() {
            setup.seed = wall_clock().day();
        }
        Ok((setup, notes))
    }

    fn has_hold(&self, mode: Mode) -> bool {
        mode.rules().hold && !self.no_hold
    }

    /// Fails if a flag was given that would have no effect in this mode.
    fn refuse_ignored_flags(&self, mode: Mode) -> Result<(), Failure> {
        let rules = mode.rules();
        if self.custom().rule_set.is_some() && !takes_rule_set(mode) {
            return Err(Failure::Usage(format!(
                "--rules: {mode} always uses its own rules. Choose another mode, or leave out \
                 --rules"
            )));
        }
        if self.level.is_some_and(|level| level > 1) && !rules.has_levels() {
            return Err(Failure::Usage(format!(
                "--level: {mode} has no levels, so leave out --level"
            )));
        }
        if self.hold.is_some() && !self.has_hold(mode) {
            return Err(Failure::Usage(
                "--hold: this game has no hold, so leave out --hold".into(),
            ));
        }
        if self.lock_resets.is_some() && !rules.has_lock_delay() {
            return Err(Failure::Usage(format!(
                "--lock-resets: {mode} has no lock delay, so leave out --lock-resets"
            )));
        }
        if self.garbage.is_some() && !rules.has_rows_to_dig() {
            return Err(Failure::Usage(format!(
                "--garbage: {mode} has no rows to dig through. This option only works in dig"
            )));
        }
        if self.speed.is_some() && !rules.has_steady_speed() {
            return Err(Failure::Usage(format!(
                "--speed: {mode} has no speed to choose. This option only works in zen"
            )));
        }
        Ok(())
    }

    fn custom(&self) -> Custom {
        Custom {
            lines: self.lines,
            seconds: self.time,
            previews: self.previews,
            no_hold: self.no_hold,
            no_ghost: self.no_ghost,
            randomizer: self.randomizer,
            kicks: self.kicks,
            lock_resets: self.lock_resets,
            garbage: self.garbage.filter(|&rows| rows != Mode::USUAL_DIG_ROWS),
            speed: self.speed.and_then(Speed::new),
            rule_set: self.rules.and_then(RuleSetName::rule_set),
            ..Custom::default()
        }
    }
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;
    use crate::app::share::play_command;
    use crate::cli::args::{Cli, CliCommand, PlayCommand};

    /// The setup that a `tetroid play` command starts, or `None` if the mode refuses a flag.
    fn started_by(command: &str) -> Option<Setup> {
        let cli = Cli::try_parse_from(command.split(' ')).unwrap();
        let Some(CliCommand::Play(PlayCommand::Play { mode, game })) = cli.command else {
            panic!("{command} does not start a game");
        };
        assert!(game.seed.is_some(), "{command}");
        Some(game.setup(mode).ok()?.0)
    }

    #[test]
    fn a_shared_command_starts_the_same_game_with_any_options() {
        let options = [
            "--rules tetrio",
            "--level 7",
            "--queue TIO",
            "--hold S",
            "--board ....T...../...GT.....",
            "--lines 12",
            "--time 45",
            "--previews 0",
            "--no-hold",
            "--no-ghost",
            "--randomizer uniform",
            "--kicks srs+",
            "--lock-resets unlimited",
            "--lock-resets 3",
            "--garbage 100",
            "--speed 9",
        ];
        let mut accepted = vec![false; options.len()];
        for mode in Mode::solo() {
            for (index, first) in options.iter().enumerate() {
                let flag = first.split(' ').next().unwrap();
                for second in options[..index]
                    .iter()
                    .filter(|other| !other.starts_with(flag))
                    .chain([&""])
                {
                    let typed = format!("tetroid play {mode} --seed {} {first} {second}", u32::MAX);
                    if let Some(setup) = started_by(typed.trim_end()) {
                        let shared = play_command(&setup).unwrap();
                        assert_eq!(started_by(&shared), Some(setup), "{shared}");
                        accepted[index] = true;
                    }
                }
            }
        }
        assert!(accepted.iter().all(|&was_accepted| was_accepted));
    }

    #[test]
    fn a_game_that_no_flags_can_start_has_no_command() {
        let mut under_attack = Setup::new(Mode::Practice, 1);
        under_attack.waiting_garbage = 2;
        assert_eq!(play_command(&under_attack), None);
        assert_eq!(play_command(&Setup::new(Mode::Versus, 1)), None);
    }
}

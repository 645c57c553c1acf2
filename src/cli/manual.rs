//! `tetroid completions` and `tetroid man`, from the same definitions as `--help`.

use std::io::{self, Write};

use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;

use super::args::Cli;
use super::output::CliResult;

pub fn completions(shell: Shell) -> CliResult {
    // The generator panics on a failed write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "tetroid", &mut script);
    Ok(io::stdout().write_all(&script)?)
}

/// One page, with a section for each command.
pub fn page() -> CliResult {
    let (mut command, mut out) = (
        Cli::command().disable_help_subcommand(true),
        io::stdout().lock(),
    );
    command.build();
    let main = Man::new(command.clone());
    for section in [
        Man::render_title,
        Man::render_name_section,
        Man::render_synopsis_section,
        Man::render_description_section,
        Man::render_options_section,
    ] {
        section(&main, &mut out)?;
    }
    writeln!(out, ".SH COMMANDS")?;
    for command in command
        .get_subcommands()
        .flat_map(|command| [command].into_iter().chain(command.get_subcommands()))
    {
        // The options of a custom game stand once, above.
        let command = command.clone().mut_args(|arg| {
            let is_shared = arg.get_help_heading().is_some() || arg.get_id() == "help";
            arg.hide(is_shared)
        });
        let mut section = Vec::new();
        let man = Man::new(command.clone());
        man.render_description_section(&mut section)?;
        man.render_options_section(&mut section)?;
        writeln!(
            out,
            ".SS \"{}\"",
            command.get_bin_name().unwrap_or_default()
        )?;
        String::from_utf8_lossy(&section)
            .lines()
            .filter(|line| !line.starts_with(".SH"))
            .try_for_each(|line| writeln!(out, "{line}"))?;
    }
    Ok(())
}

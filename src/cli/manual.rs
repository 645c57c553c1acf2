//! `tetroid completions` and `tetroid man`, from the same definitions as `--help`.

use std::io::{self, Write};

use clap::{Command, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;

use super::args::Cli;
use super::help::GROUPS;
use super::output::CliResult;

pub fn completions(shell: Shell) -> CliResult {
    // The generator panics on a failed write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "tetroid", &mut script);
    io::stdout().write_all(&script)?;
    Ok(())
}

/// Prints one man page, with a section for each group and a subsection for each command.
pub fn page() -> CliResult {
    let mut program = Cli::command().disable_help_subcommand(true);
    program.build();
    let mut out = io::stdout().lock();
    write_overview(&program, &mut out)?;
    for group in &GROUPS {
        writeln!(out, ".SH \"COMMANDS: {}\"", group.heading.to_uppercase())?;
        for command in group.commands(&program) {
            write_command(command, &mut out)?;
            for subcommand in command.get_subcommands() {
                write_command(subcommand, &mut out)?;
            }
        }
    }
    Ok(())
}

fn write_overview(program: &Command, out: &mut impl Write) -> io::Result<()> {
    let man = Man::new(program.clone());
    man.render_title(out)?;
    man.render_name_section(out)?;
    man.render_synopsis_section(out)?;
    man.render_description_section(out)?;
    man.render_options_section(out)
}

fn write_command(command: &Command, out: &mut impl Write) -> io::Result<()> {
    // The overview already lists `--help` and the custom game's options, which have a heading.
    let man = Man::new(command.clone().mut_args(|arg| {
        let is_shared = arg.get_help_heading().is_some() || arg.get_id() == "help";
        arg.hide(is_shared)
    }));
    let mut sections = Vec::new();
    man.render_description_section(&mut sections)?;
    man.render_options_section(&mut sections)?;

    // One subsection heading (`.SS`) replaces the section headings (`.SH`).
    let name = command.get_bin_name().unwrap_or_default();
    writeln!(out, ".SS \"{name}\"")?;
    for line in String::from_utf8_lossy(&sections).lines() {
        if !line.starts_with(".SH") {
            writeln!(out, "{line}")?;
        }
    }
    Ok(())
}

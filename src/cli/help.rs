//! The program's own `--help`, with the commands under headings, which clap cannot do itself.
//!
//! The names and descriptions are read from the definitions in [`super::args`].

use clap::{Command, CommandFactory, Subcommand};

use super::args::{Cli, ImproveCommand, PlayCommand, SetupCommand, ToolCommand};

/// The columns that the text keeps within.
const WIDTH: usize = 80;
const INDENT: &str = "  ";

/// The commands under one heading.
pub struct Group {
    pub heading: &'static str,
    has_command: fn(&str) -> bool,
}

/// In the order of `--help` and the man page.
pub const GROUPS: [Group; 4] = [
    Group::of::<PlayCommand>("Play"),
    Group::of::<ImproveCommand>("Look back and improve"),
    Group::of::<ToolCommand>("Tools for scripts and bots"),
    Group::of::<SetupCommand>("Setting up"),
];

impl Group {
    const fn of<C: Subcommand>(heading: &'static str) -> Self {
        Self {
            heading,
            has_command: C::has_subcommand,
        }
    }

    pub fn commands<'a>(&self, program: &'a Command) -> impl Iterator<Item = &'a Command> {
        let commands = program.get_subcommands();
        commands.filter(|command| (self.has_command)(command.get_name()))
    }
}

/// The definition to parse the arguments with.
pub fn program() -> Command {
    let program = Cli::command();
    let about = program.get_long_about().unwrap_or_default().to_string();
    let paragraphs: Vec<_> = about.lines().map(|line| wrapped(line, "")).collect();
    let template = format!(
        "{about}\n\n\
         {{usage-heading}} {{usage}}\n\n\
         {commands}\
         Options for a custom game, which `tetroid help play` explains:\n{flags}\n\n\
         `tetroid help COMMAND` explains a command. -V or --version prints the version.",
        about = paragraphs.join("\n"),
        commands = command_list(&program),
        flags = wrapped(&flag_names(&program), INDENT),
    );
    program.help_template(template)
}

/// Each group's heading, a line for each of its commands, and a blank line.
fn command_list(program: &Command) -> String {
    let names = program.get_subcommands().map(Command::get_name);
    let name_width = names.map(str::len).max().unwrap_or(0);
    let mut text = String::new();
    for group in &GROUPS {
        text += &format!("{}:\n", group.heading);
        for command in group.commands(program) {
            let name = command.get_name();
            let about = command.get_about().unwrap_or_default();
            text += &format!("{INDENT}{name:name_width$}  {about}");
            for alias in command.get_visible_aliases() {
                text += &format!(" (or {alias})");
            }
            text.push('\n');
        }
        text.push('\n');
    }
    text
}

fn flag_names(program: &Command) -> String {
    let names = program.get_arguments().filter_map(|flag| flag.get_long());
    let flags: Vec<_> = names.map(|name| format!("--{name}")).collect();
    flags.join(" ")
}

fn wrapped(text: &str, indent: &str) -> String {
    let lines = crate::view::wrap(text, (WIDTH - indent.len()) as i32);
    let lines: Vec<_> = lines.iter().map(|line| format!("{indent}{line}")).collect();
    lines.join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::screens::SHELL_COMMANDS;

    #[test]
    fn every_command_is_in_one_group() {
        for command in Cli::command().get_subcommands() {
            let name = command.get_name();
            let groups = GROUPS.iter().filter(|group| (group.has_command)(name));
            assert_eq!(groups.count(), 1, "{name}");
        }
    }

    #[test]
    fn playing_comes_first_and_no_line_is_too_long() {
        let help = program().render_long_help().to_string();
        assert_eq!(help, program().render_help().to_string());
        assert!(help.contains("<COMMAND>\n\nPlay:\n  play "), "{help}");
        assert!(help.contains("(or analyze)"), "{help}");
        for line in help.lines() {
            assert!(line.len() <= WIDTH, "{line}");
        }
    }

    #[test]
    fn the_menu_has_or_names_every_command() {
        let in_menu = "play resume versus host join tumble watch \
                       records stats replay review import train drill analyse doctor";
        let for_developers = ["perft", "workshop"];
        let mut found: Vec<_> = in_menu.split(' ').chain(for_developers).collect();
        let program = Cli::command();
        for example in SHELL_COMMANDS.iter().flat_map(|list| list.examples) {
            let mut words = example.command.split(' ').skip(1);
            let name = words.next().unwrap();
            let command = program.find_subcommand(name).expect(name);
            for flag in words.filter_map(|word| word.strip_prefix("--")) {
                let mut flags = command.get_arguments();
                assert!(flags.any(|known| known.get_long() == Some(flag)), "{flag}");
            }
            found.push(name);
        }
        for command in program.get_subcommands() {
            assert!(found.contains(&command.get_name()), "{command}");
        }
    }
}

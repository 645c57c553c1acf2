//! The layout of `--help`: commands under headings, and descriptions that fit in 80 columns.
//!
//! The names and descriptions are read from the definitions in [`super::args`].

use clap::{Arg, Command, CommandFactory, Subcommand};

use super::args::{Cli, ImproveCommand, PlayCommand, SetupCommand, ToolCommand};

/// The maximum width of the text, in columns.
const WIDTH: usize = 80;
const INDENT: &str = "  ";
/// The column at which clap starts an option's description when it has a line of its own.
const DESCRIPTION_COLUMN: usize = 10;

/// The commands under one heading.
pub struct Group {
    pub heading: &'static str,
    has_command: fn(&str) -> bool,
}

/// The groups, in the order that `--help` and the man page list them.
pub const GROUPS: [Group; 4] = [
    Group::new::<PlayCommand>("Play"),
    Group::new::<ImproveCommand>("Look back and improve"),
    Group::new::<ToolCommand>("Tools for scripts and bots"),
    Group::new::<SetupCommand>("Setting up"),
];

impl Group {
    const fn new<C: Subcommand>(heading: &'static str) -> Self {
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

/// The clap command that parses the arguments, with the layout of the main help page.
pub fn program() -> Command {
    let program = Cli::command();
    let about = program.get_long_about().unwrap_or_default().to_string();
    let paragraphs: Vec<_> = about.lines().map(|line| wrapped(line, "")).collect();
    let template = format!(
        "{about}\n\n\
         {{usage-heading}} {{usage}}\n\n\
         {commands}\
         Options for a custom game (`tetroid help play` explains them):\n{flags}\n\n\
         Run `tetroid help COMMAND` to learn more about a command, `tetroid FILE` to\n\
         review a TETR.IO replay, or `tetroid --version` (-V) to see the version.",
        about = paragraphs.join("\n"),
        commands = command_list(&program),
        flags = wrapped(&flag_names(&program), INDENT),
    );
    program.help_template(template)
}

/// Wraps the description of every option, which clap can only do with an extra crate.
pub fn wrap_descriptions(command: Command) -> Command {
    command
        .next_line_help(true)
        .mut_args(wrap_description)
        .mut_subcommands(wrap_descriptions)
}

/// Wraps one option's description. Its default and choices become part of it, so that they wrap
/// too.
fn wrap_description(option: Arg) -> Arg {
    let mut lines = Vec::from_iter(option.get_help().map(ToString::to_string));
    let takes_value = option.get_action().takes_values();
    if takes_value {
        let values = option.get_possible_values();
        let choices: Vec<_> = values.iter().map(|value| value.get_name()).collect();
        if !choices.is_empty() {
            lines.push(format!("[possible values: {}]", choices.join(", ")));
        }
        if let [default] = option.get_default_values() {
            lines.push(format!("[default: {}]", default.to_string_lossy()));
        }
    }
    let lines = crate::view::wrap(&lines.join("\n"), (WIDTH - DESCRIPTION_COLUMN) as i32);
    option
        .help(lines.join("\n"))
        .hide_possible_values(takes_value)
        .hide_default_value(takes_value)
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
    fn the_help_of_every_command_fits_and_keeps_its_choices() {
        let mut program = wrap_descriptions(program());
        let commands = program.get_subcommands_mut();
        for command in commands.filter(|command| command.get_name() != "workshop") {
            for line in command.render_long_help().to_string().lines() {
                assert!(line.len() <= WIDTH, "{line}");
            }
        }
        let help = program.find_subcommand_mut("play").unwrap().render_help();
        let help = help.to_string();
        assert_eq!(help.matches("[possible values: bag, uniform]").count(), 1);
        assert_eq!(help.matches("[default: marathon]").count(), 1);
    }

    #[test]
    fn the_menu_has_or_names_every_command() {
        let in_menu = "play resume versus host join tumble watch \
                       records stats replay review import learn train drill analyse doctor";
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

//! Turns the text of `--engine` into a running process.

use std::path::Path;

use crate::runtime::children::{Child, ChildPipes};
use crate::runtime::files::cause;

/// Stands in for a backslash while a command is split. No real argument can contain it.
const PLACEHOLDER: &str = "\0";

/// What a backslash means in a command.
#[derive(Clone, Copy)]
enum Backslash {
    /// It escapes the next character, as in a Unix shell.
    Escape,
    /// It is an ordinary character, as in a Windows path.
    Literal,
}

/// Runs a command, which is either the path of a file or words quoted as in a shell.
pub fn spawn(command: &str) -> Result<(Child, ChildPipes), String> {
    let words = if Path::new(command).is_file() {
        vec![command.to_owned()]
    } else if cfg!(windows) {
        split(command, Backslash::Literal)?
    } else {
        split(command, Backslash::Escape)?
    };
    let (program, arguments) = words.split_first().ok_or("the command is empty")?;
    Child::spawn(program, arguments).map_err(|error| cause(&error))
}

fn split(command: &str, backslash: Backslash) -> Result<Vec<String>, String> {
    let command = match backslash {
        Backslash::Escape => command.to_owned(),
        Backslash::Literal => command.replace('\\', PLACEHOLDER),
    };
    let words = shell_words::split(&command).map_err(|error| error.to_string())?;
    let restore = |word: &String| word.replace(PLACEHOLDER, "\\");
    Ok(words.iter().map(restore).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_path_keeps_its_backslashes() {
        let command = r#"C:\bots\a.exe "\\host\my bots\" '.\b c'"#;
        assert_eq!(
            split(command, Backslash::Literal).unwrap(),
            [r"C:\bots\a.exe", r"\\host\my bots\", r".\b c"]
        );
    }

    #[test]
    fn elsewhere_a_backslash_escapes() {
        let words = split(r"my\ bot -v", Backslash::Escape).unwrap();
        assert_eq!(words, ["my bot", "-v"]);
    }
}

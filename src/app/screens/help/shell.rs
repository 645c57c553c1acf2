//! What help says about the things that only the command line can do.

/// A command to type, and what it does.
pub struct Example {
    pub command: &'static str,
    pub meaning: &'static str,
}

/// The examples under one heading.
pub struct ExampleList {
    pub heading: &'static str,
    pub examples: &'static [Example],
}

/// Between them, these and the menu have every command.
pub const SHELL_COMMANDS: [ExampleList; 2] = [
    ExampleList {
        heading: "FOR PLAYERS",
        examples: &[
            example(
                "tetroid versus --engine BOT",
                "play against another program",
            ),
            example(
                "tetroid review FILE",
                "get a report on a TETR.IO replay, without importing it",
            ),
            example("tetroid solve", "find a way to clear the whole board"),
            example(
                "tetroid fumen encode last",
                "write your last game as a fumen",
            ),
            example("tetroid play --seed N", "play the same pieces again"),
            example("tetroid config", "print your settings"),
            example("tetroid man", "print the man page"),
            example("tetroid completions SHELL", "set up tab completion"),
        ],
    },
    ExampleList {
        heading: "FOR SCRIPTS AND BOTS",
        examples: &[
            example("tetroid records --json", "list your games as JSON"),
            example("tetroid fumen decode TEXT", "turn a shared board into JSON"),
            example("tetroid simulate", "play some moves and print the result"),
            example("tetroid bot", "run as a Tetris Bot Protocol bot"),
            example("tetroid duel", "play one bot against another"),
        ],
    },
];

const fn example(command: &'static str, meaning: &'static str) -> Example {
    Example { command, meaning }
}

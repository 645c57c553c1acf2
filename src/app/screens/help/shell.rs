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
                "play any Tetris Bot Protocol bot",
            ),
            example(
                "tetroid review FILE",
                "sum up a TETR.IO match or a folder, without storing it",
            ),
            example(
                "tetroid solve",
                "find a perfect clear (all clear), or the chance of one",
            ),
            example("tetroid fumen encode last", "your last game as a fumen"),
            example("tetroid play --seed N", "the same pieces again"),
            example("tetroid config", "print the settings"),
            example("tetroid man", "print the man page"),
            example("tetroid completions SHELL", "print a shell's completions"),
        ],
    },
    ExampleList {
        heading: "FOR SCRIPTS AND BOTS",
        examples: &[
            example("tetroid records --json", "your games as JSON"),
            example("tetroid fumen decode TEXT", "a fumen's pages as JSON"),
            example("tetroid simulate", "apply moves, and print the state"),
            example("tetroid perft PIECES", "count the ways to place them"),
            example("tetroid bot", "be a Tetris Bot Protocol bot"),
            example("tetroid duel", "play one bot against another"),
        ],
    },
];

const fn example(command: &'static str, meaning: &'static str) -> Example {
    Example { command, meaning }
}

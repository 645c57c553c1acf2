//! The lessons of the course. [`Puzzle`] explains how their solutions are written.

use super::Lesson;
use super::game::{ShortGame, Shuffle};
use super::puzzle::Puzzle;
use crate::coach::exercise::Aim;
use crate::coach::exercise::Measure::{
    Attack, BackToBacks, Cancelled, CleanPieces, Dug, Lines, Quads, TSpinDoubles, TSpins, Tucks,
};
use crate::game::{QUAD, Spin};

const QUAD_AIM: Aim = Aim::Clear {
    lines: QUAD,
    spin: Spin::None,
};
const T_SPIN_DOUBLE_AIM: Aim = Aim::Clear {
    lines: 2,
    spin: Spin::Full,
};

pub const FIRST_LINE: Lesson = Lesson {
    id: "first-line",
    title: "Clear your first line",
    heading: Some("The basics"),
    idea: "Move and turn each piece, then drop it. When a row is full from wall to wall, it \
            disappears.",
    advice: "Now the pieces fall by themselves. Fill in the bottom rows, and leave no gaps.",
    puzzle: Puzzle {
        board: "GG..GGG.GG",
        queue: "OIL",
        aim: Aim::Reach(Lines, 1),
        pieces: 3,
        solution: "ON2 IE7",
        has_hold: false,
        ..Puzzle::DEFAULTS
    },
    mirrors_to_solve: true,
    game: ShortGame {
        example: Puzzle {
            queue: "IOLJTSZOZITJLS",
            aim: Aim::Reach(Lines, 3),
            pieces: 25,
            solution: "IN3 ON1 LN7 JE0 TN6 SN4 ZE3 ON8 ZE2",
            has_hold: false,
            speed: 3,
            ..Puzzle::DEFAULTS
        },
        shuffle: Shuffle::After(1),
    },
};

pub const FLAT: Lesson = Lesson {
    id: "flat",
    title: "Keep the stack flat",
    heading: None,
    idea: "Almost any piece fits on a flat stack. Fill the low places first, and turn each piece \
            to match the ground.",
    advice: "Look for a place that matches the piece's shape. Low places come first.",
    puzzle: Puzzle {
        board: "GGG......./\
                GGGG...G../\
                GGGGG.GG..",
        queue: "TIOL",
        aim: Aim::NoPits,
        pieces: 4,
        solution: "TS4 IN3 ON8 LN7",
        has_hold: false,
        ..Puzzle::DEFAULTS
    },
    mirrors_to_solve: true,
    game: ShortGame {
        example: Puzzle {
            queue: "JTOLSIZLIJZOSTTZOILSJ",
            aim: Aim::Reach(CleanPieces, 15),
            pieces: 18,
            solution: "JN7 TN0 ON8 LN4 SE2 IE0 ZN3 LN5 IN2 JE1 ZE6 ON8 SN4 TS2 TN2",
            has_hold: false,
            speed: 3,
            ..Puzzle::DEFAULTS
        },
        shuffle: Shuffle::After(1),
    },
};

pub const HOLD: Lesson = Lesson {
    id: "hold",
    title: "Look ahead and hold",
    heading: None,
    idea: "NEXT shows what is coming. If a piece doesn't fit yet, hold it, and swap it back in \
            when it does.",
    advice: "When a piece has no good place, hold it instead of forcing it in.",
    puzzle: Puzzle {
        board: "G..GGGGGGG/\
                G..GGGGGGG/\
                GGGGG..GGG",
        queue: "SOI",
        aim: Aim::Reach(Lines, 3),
        pieces: 2,
        solution: "ON1 SN5",
        ..Puzzle::DEFAULTS
    },
    mirrors_to_solve: true,
    game: ShortGame {
        example: Puzzle {
            queue: "SLZTOJIOZJLSTIZISTLJO",
            aim: Aim::Reach(CleanPieces, 16),
            pieces: 18,
            solution: "LN5 SN3 ZE2 TS5 ON0 JW8 IE8 ON6 ZE4 JN0 LW8 SE0 TS2 IN4 ZE2 IN4",
            speed: 3,
            ..Puzzle::DEFAULTS
        },
        shuffle: Shuffle::After(1),
    },
};

pub const HOLES: Lesson = Lesson {
    id: "holes",
    title: "Fix a hole",
    heading: None,
    idea: "A hole is a gap with a block over it. Don't pile more on top: clear the row above it, \
            and it opens up again.",
    advice: "Work from the top down. Each row that you clear opens the hole below it.",
    puzzle: Puzzle {
        board: "GGGGGG...G/\
                GG.GGGGGGG",
        queue: "JTO",
        aim: Aim::Reach(Dug, 2),
        pieces: 3,
        solution: "JN6 TS1",
        ..Puzzle::DEFAULTS
    },
    mirrors_to_solve: true,
    game: ShortGame {
        example: Puzzle {
            board: "GGG...GGG./\
                    GG.GGGGGGG/\
                    GGGGGG.GGG",
            queue: "JTLOISZOTISLZJ",
            aim: Aim::Reach(Dug, 3),
            pieces: 20,
            solution: "JN3 TW8 LW1 ON4 IE6",
            speed: 3,
            ..Puzzle::DEFAULTS
        },
        shuffle: Shuffle::After(1),
    },
};

pub const QUADS: Lesson = Lesson {
    id: "quads",
    title: "Four lines at once",
    heading: None,
    idea: "Stack nine columns and leave one empty, as a well. An I in the well clears four lines, \
            for twice the points of four singles.",
    advice: "Keep the right column empty, and stack the rest flat. Save an I in hold until four \
              rows are ready.",
    puzzle: Puzzle {
        board: "GG..GG..../\
                GG..GGGGG./\
                GGGGGGGGG./\
                GGGGGGGGG.",
        queue: "OLI",
        aim: QUAD_AIM,
        pieces: 3,
        solution: "ON2 LN6 IE9",
        ..Puzzle::DEFAULTS
    },
    mirrors_to_solve: true,
    game: ShortGame {
        example: Puzzle {
            queue: "ILJOTSZJLOTZSIZTJIOSL",
            aim: Aim::Reach(Quads, 1),
            pieces: 35,
            solution: "IN3 LN0 JW7 ON0 TN3 SN2 ZN5 JS5 LN0 ON0 TW7 ZN2 SN5 IE9",
            speed: 3,
            ..Puzzle::DEFAULTS
        },
        shuffle: Shuffle::After(0),
    },
};

pub const DANGER: Lesson = Lesson {
    id: "danger",
    title: "Get out of danger",
    heading: Some("Staying alive"),
    idea: "When your stack is high, stop waiting for the perfect piece. Take every clear that you \
            can, however small.",
    advice: "You don't have much room, so clear a line whenever you can.",
    puzzle: Puzzle {
        board: "GG...GGGGG/\
                GGG.GGGGGG/\
                GGGGGG..GG/\
                GGGGGG..GG/\
                G.GGGGGGGG/\
                G.GGGGGGGG/\
                G.GGGGGGGG/\
                G.GGGGGGGG/\
                GGGGGGGGG./\
                GGGGGGGGG./\
                GGGGGGGGG./\
                GGGGGGGGG./\
                GGGGGGGGG.",
        queue: "TOS",
        aim: Aim::Survive(10),
        pieces: 2,
        solution: "TS2 ON6",
        ..Puzzle::DEFAULTS
    },
    mirrors_to_solve: true,
    game: ShortGame {
        example: Puzzle {
            board: "GGG....GGG/\
                    GGGG..GGGG/\
                    GGGG.GGGGG/\
                    GG.GGGGGGG/\
                    GG.GGGGGGG/\
                    GGGGGGG.GG/\
                    GGGGGGG.GG/\
                    G.GGGGGGGG/\
                    G.GGGGGGGG/\
                    GGGGG.GGGG/\
                    GGGGG.GGGG",
            queue: "TLJIOSZLZIOTJS",
            aim: Aim::Reach(Lines, 6),
            pieces: 25,
            solution: "TE5 LW3 JE2 IE7",
            speed: 3,
            ..Puzzle::DEFAULTS
        },
        shuffle: Shuffle::After(1),
    },
};

pub const DIG: Lesson = Lesson {
    id: "dig",
    title: "Dig through garbage",
    heading: None,
    idea: "Each grey row of garbage has one gap. Fill the top gap first, and never stack over the \
            gap that comes next.",
    advice: "Before you place a piece, check where the next two gaps are, and keep those columns \
              clear.",
    puzzle: Puzzle {
        board: "GGGGGGG.GG/\
                GG.GGGGGGG",
        queue: "OJLS",
        aim: Aim::Reach(Dug, 2),
        pieces: 4,
        solution: "ON8 JS5 LS2",
        ..Puzzle::DEFAULTS
    },
    mirrors_to_solve: true,
    game: ShortGame {
        example: Puzzle {
            board: "GGGGGGG.GG/\
                    GG.GGGGGGG/\
                    GGGGG.GGGG/\
                    GGGGGGGG.G/\
                    GGG.GGGGGG",
            queue: "JOLTISZTOSIZLJ",
            aim: Aim::Reach(Dug, 5),
            pieces: 35,
            solution: "JN4 ON0 LS7 TE2 IE7 SE2 ZE5 TE8 ON0 SN4 IE9 ZE3",
            speed: 3,
            ..Puzzle::DEFAULTS
        },
        shuffle: Shuffle::After(1),
    },
};

pub const SLIDE: Lesson = Lesson {
    id: "slide",
    title: "Slide under a ledge",
    heading: None,
    idea: "The down key lowers a piece without locking it. Take it to the floor, then slide it \
            sideways under a ledge.",
    advice: "A piece sticks half a second after it lands, so slide it as soon as it touches down.",
    puzzle: Puzzle {
        board: "GGGG...G../\
                GGG....GGG",
        queue: "LI",
        aim: Aim::Reach(Lines, 1),
        pieces: 2,
        solution: "LN3/0 IE6",
        has_hold: false,
        ..Puzzle::DEFAULTS
    },
    mirrors_to_solve: true,
    game: ShortGame {
        example: Puzzle {
            board: "GG......GG/\
                    G........G",
            queue: "LOJTISZ",
            aim: Aim::Reach(Tucks, 2),
            pieces: 15,
            solution: "LN1/0 ON0 JN6/0",
            speed: 3,
            ..Puzzle::DEFAULTS
        },
        shuffle: Shuffle::After(1),
    },
};

pub const FEWER_KEYS: Lesson = Lesson {
    id: "fewer-keys",
    title: "Use fewer keys",
    heading: None,
    idea: "Keep a move key down to reach the wall in one press, and turn the short way round. \
            Fewer keys make you faster.",
    advice: "Take your time. Choose the place first, then go straight there.",
    puzzle: Puzzle {
        board: "..GGGGGGG./\
                ..GGGGGGG.",
        queue: "OL",
        aim: Aim::FewestKeys {
            lines: 2,
            spare_faults: 0,
        },
        pieces: 2,
        solution: "ON0 LW8",
        has_hold: false,
        ..Puzzle::DEFAULTS
    },
    mirrors_to_solve: true,
    game: ShortGame {
        example: Puzzle {
            queue: "OIJLTZSOTSLIJZ",
            aim: Aim::FewestKeys {
                lines: 3,
                spare_faults: 4,
            },
            pieces: 25,
            solution: "ON0 IN6 JN2 LN7 TS4 ZE3 SN7 ON5 TN0",
            speed: 3,
            ..Puzzle::DEFAULTS
        },
        shuffle: Shuffle::After(0),
    },
};

pub const T_SPIN: Lesson = Lesson {
    id: "t-spin",
    title: "Turn a T into a slot",
    heading: Some("Scoring big"),
    idea: "A T can twist into a slot that it can't drop into. Lower it upright, then turn it as \
            your last move. That is a T-spin.",
    advice: "Keep the slot open until your T comes. Turn it as soon as it lands, before it sticks.",
    puzzle: Puzzle {
        board: "GGGG....../\
                GGG...GGGG/\
                GGGG.GGGGG",
        queue: "T",
        aim: T_SPIN_DOUBLE_AIM,
        pieces: 1,
        solution: "TS3/0",
        has_hold: false,
        ..Puzzle::DEFAULTS
    },
    mirrors_to_solve: true,
    game: ShortGame {
        example: Puzzle {
            board: "......GGGG/\
                    GGGG...GGG/\
                    GGGGG.GGGG",
            queue: "OLTISZJTOLJISZ",
            aim: Aim::Reach(TSpins, 1),
            pieces: 15,
            solution: "ON0 LN7 TS4/0",
            speed: 2,
            ..Puzzle::DEFAULTS
        },
        shuffle: Shuffle::After(2),
    },
};

pub const T_SPIN_DOUBLE: Lesson = Lesson {
    id: "t-spin-double",
    title: "Build a T-spin double",
    heading: None,
    idea: "Leave a gap in the shape of a T, and hang one block over its corner. A T-spin double \
            scores more than four lines do.",
    advice: "The gap in the bottom row is the foot of your slot. Fill in around it, add the \
              overhang, and hold the T until then.",
    puzzle: Puzzle {
        board: "GGG...GG../\
                GGGG.GGGGG",
        queue: "OJT",
        aim: T_SPIN_DOUBLE_AIM,
        pieces: 3,
        solution: "ON8 JN1 TS3/0",
        ..Puzzle::DEFAULTS
    },
    mirrors_to_solve: true,
    game: ShortGame {
        example: Puzzle {
            board: "GGGG.GGGGG",
            queue: "IJOLTSZJLOISZT",
            aim: Aim::Reach(TSpinDoubles, 1),
            pieces: 30,
            solution: "IN6 JN0 ON8 LN1 TS3/0",
            speed: 2,
            ..Puzzle::DEFAULTS
        },
        shuffle: Shuffle::After(0),
    },
};

pub const BACK_TO_BACK: Lesson = Lesson {
    id: "back-to-back",
    title: "Keep a streak going",
    heading: None,
    idea: "Follow a T-spin or a four-line clear with another for a back-to-back bonus. \
            Clear lines with two pieces in a row, and you get a combo.",
    advice: "Make two four-line clears or T-spins, with no smaller clear between them.",
    puzzle: Puzzle {
        board: "GGGG....../\
                GGG...GGGG/\
                GGGG.GGGGG/\
                GGGG.GGGGG/\
                GGGG.GGGGG/\
                GGGG.GGGGG/\
                GGGG.GGGGG",
        queue: "TI",
        aim: Aim::Reach(BackToBacks, 1),
        pieces: 2,
        solution: "TS3/4 IE4",
        ..Puzzle::DEFAULTS
    },
    mirrors_to_solve: true,
    game: ShortGame {
        example: Puzzle {
            board: "GGGGG...../\
                    GGGGGGG.../\
                    GGGGGGGGG./\
                    GGGGGGGGG./\
                    GGGGGGGGG./\
                    GGGGGGGGG.",
            queue: "OLJITSZSZTJILO",
            aim: Aim::Reach(BackToBacks, 1),
            pieces: 35,
            solution: "ON7 LS6 JW7 IE9 TW4 SN2 ZE6 SN4 ZE1 TS2 JE0 IE9",
            speed: 4,
            ..Puzzle::DEFAULTS
        },
        shuffle: Shuffle::After(0),
    },
};

pub const VERSUS: Lesson = Lesson {
    id: "versus",
    title: "Attack and defend",
    heading: None,
    idea: "In versus, big clears send garbage. The bar on the wall is garbage coming at you: \
            attack before it rises, and you cancel it.",
    advice: "Garbage is on its way. A four-line clear sends four rows, a triple two and a double \
              one.",
    puzzle: Puzzle {
        board: "GGG......./\
                GGGGGGGGG./\
                GGGGGGGGG./\
                GGGGGGGGG./\
                GGGGGGGGG.",
        queue: "OI",
        aim: Aim::Reach(Cancelled, 4),
        pieces: 1,
        solution: "IE9",
        attacks: &[(0, 4)],
        ..Puzzle::DEFAULTS
    },
    mirrors_to_solve: true,
    game: ShortGame {
        example: Puzzle {
            board: "GGGG....../\
                    GGGGGGG.../\
                    GGGGGGGGG./\
                    GGGGGGGGG.",
            queue: "OJLITZSZISLTJOSLTOIJZ",
            aim: Aim::Reach(Attack, 8),
            pieces: 45,
            solution: "ON4 JW7 LE6 IE9 TN0 ZE7 SE2 ZN3 IE0 SN6 LS6 TE1 JS3 ON2 SN0 LW3 TE5 ON7 IE9",
            speed: 4,
            attacks: &[(3, 2), (7, 2)],
            ..Puzzle::DEFAULTS
        },
        shuffle: Shuffle::After(0),
    },
};

pub const OPENER: Lesson = Lesson {
    id: "opener",
    title: "Your first opener",
    heading: None,
    idea: "An opener is a plan for the first pieces. This one, the TKI, turns the first seven \
            into a T-spin double.",
    advice: "Remember the shape, and build it from another order. If a piece comes too early, \
              hold it.",
    puzzle: Puzzle {
        queue: "ILOSZJT",
        aim: T_SPIN_DOUBLE_AIM,
        pieces: 7,
        solution: "IN3 LE0 ON8 SE6 ZN3 JS3 TS1/0",
        ..Puzzle::DEFAULTS
    },
    mirrors_to_solve: false,
    game: ShortGame {
        example: Puzzle {
            queue: "LIOZSTJOLSIZJT",
            aim: Aim::Reach(TSpinDoubles, 1),
            pieces: 14,
            solution: "LE0 IN3 ON8 ZN3 SE6 JS3 TS1/0",
            speed: 2,
            ..Puzzle::DEFAULTS
        },
        shuffle: Shuffle::SameShape,
    },
};

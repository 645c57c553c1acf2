//! A [`Reason`] in words.

use std::fmt::{self, Display, Formatter};

use super::reason::{Cost, Counts, Criticism, Fault, Reason};

/// Less waiting garbage than this is mentioned only where it is the cause.
const NOTABLE_GARBAGE: u32 = 3;

impl Display for Reason {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match *self {
            Self::Best => write!(f, "as good as the engine's move"),
            Self::NearlyBest => write!(f, "nearly as good as the engine's move"),
            Self::CameOutAsWell => write!(f, "came out as well as the engine's line"),
            Self::LedToPerfectClear => write!(f, "led to a perfect clear"),
            Self::Opener(name) => write!(f, "builds the {name}"),
            Self::Hopeless { garbage: 0 } => write!(f, "the position was lost before this move"),
            Self::Hopeless { garbage } => {
                write!(
                    f,
                    "every line of play tops out under {}",
                    rows_of_garbage(garbage)
                )
            }
            Self::AllButLost { garbage: 0 } => write!(f, "tops out, but the game was all but lost"),
            Self::AllButLost { garbage } => write!(
                f,
                "tops out under {}, but the game was all but lost",
                rows_of_garbage(garbage)
            ),
            Self::Ambushed { garbage } => write!(
                f,
                "tops out under {} that came too late to answer",
                rows_of_garbage(garbage)
            ),
            Self::Worse(criticism) => criticism.fmt(f),
            Self::Kept { ref words, .. } => f.write_str(words),
        }
    }
}

impl Display for Criticism {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Self {
            fault,
            cost,
            garbage,
        } = *self;
        if let Some(fault) = fault {
            write!(f, "{fault}; ")?;
        }
        write!(f, "{cost}")?;
        match cost {
            Cost::TakesGarbage(_) => Ok(()),
            Cost::TopsOut { .. } if garbage > 0 => write!(f, " under {}", rows_of_garbage(garbage)),
            _ if garbage >= NOTABLE_GARBAGE => {
                write!(f, ", with {} waiting", rows_of_garbage(garbage))
            }
            _ => Ok(()),
        }
    }
}

impl Display for Fault {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match *self {
            Self::CoversHoles(holes) => write!(f, "covers {}", spelled(holes, "hole")),
            Self::SpoilsSlot => write!(f, "spoils the T-spin slot"),
            Self::BlocksWell => write!(f, "blocks the well"),
            Self::BreaksBackToBack => write!(f, "breaks back-to-back"),
            Self::BuriesHole => write!(f, "stacks over the next hole to dig"),
            Self::SpendsT => write!(f, "spends the T"),
            Self::MakesPit => write!(f, "makes a pit that needs an I"),
        }
    }
}

impl Display for Cost {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match *self {
            Self::TopsOut { away } => write!(f, "tops out{}", later(away)),
            Self::EndsCombo { away } => {
                write!(f, "ends the combo{}, when it could go on", later(away))
            }
            Self::MissedClear { clear, away } => {
                let name = if clear.perfect {
                    Some("perfect clear".into())
                } else {
                    clear.name()
                };
                let name = name.unwrap_or_default();
                // "An S-spin", "an L-spin", "an I-spin", "an O-spin".
                let article = if name.starts_with(['S', 'L', 'I', 'O']) {
                    "an"
                } else {
                    "a"
                };
                match away {
                    0 => write!(f, "{article} {name} was ready"),
                    _ => write!(f, "{article} {name} was {} away", pieces(away)),
                }
            }
            Self::TakesGarbage(Counts { own, engine, .. }) => write!(
                f,
                "lets {} rise, where the engine takes {}",
                rows_of_garbage(own),
                number(engine)
            ),
            Self::DigsLess(counts) => counts.could(f, "dig out", "row"),
            Self::AttacksLess(counts) => counts.could(f, "send", "row"),
            Self::ClearsLess(counts) => counts.could(f, "clear", "line"),
            Self::NoFlatPlace { kind, away: 1 } => {
                write!(f, "the {} that comes next has no flat place", kind.letter())
            }
            Self::NoFlatPlace { kind, away } => {
                write!(f, "the {}{} has no flat place", kind.letter(), later(away))
            }
            Self::LosesChain { away } => write!(
                f,
                "back-to-back is lost{}, when it could be kept",
                later(away)
            ),
            Self::Uncovered { away } => write!(f, "the repair takes {}", pieces(away)),
            Self::StillCovered { pieces: 1 } => write!(f, "the engine's move does not"),
            Self::StillCovered { pieces: count } => {
                write!(f, "that is not repaired {} later", pieces(count - 1))
            }
            Self::MoreHoles(Counts {
                own,
                engine,
                pieces: count,
            }) => write!(
                f,
                "{} {} more than the engine's",
                these_leave(count),
                spelled(own - engine, "hole")
            ),
            Self::NoSlot {
                lines,
                pieces: count,
            } => {
                let size = if lines == 2 { "double" } else { "triple" };
                write!(f, "{} could have set up a T-spin {size}", these(count))
            }
            Self::NoQuadReady { pieces: count } => {
                write!(f, "{} could have set up a quad", these(count))
            }
            Self::Higher(Counts {
                own,
                engine,
                pieces: count,
            }) => write!(
                f,
                "{} the stack {} higher than the engine's",
                these_leave(count),
                spelled(own - engine, "row")
            ),
            Self::DeeperHole(Counts {
                own,
                engine,
                pieces: count,
            }) => write!(
                f,
                "after {} the next hole is under {}, not {}",
                these(count),
                spelled(own, "block"),
                number(engine)
            ),
            Self::Pit { pieces: count } => {
                write!(f, "after {} a pit still waits for an I", these(count))
            }
            Self::Rougher(Counts {
                own,
                engine,
                pieces: count,
            }) => write!(
                f,
                "after {} the surface steps by {own} rows in all, not {engine}",
                these(count)
            ),
        }
    }
}

impl Counts {
    /// Such as "these six pieces could send five rows, not two".
    fn could(self, f: &mut Formatter, verb: &str, noun: &str) -> fmt::Result {
        write!(
            f,
            "{} could {verb} {}",
            these(self.pieces),
            spelled(self.engine, noun)
        )?;
        match self.own {
            0 => Ok(()),
            own => write!(f, ", not {}", number(own)),
        }
    }
}

fn number(count: u32) -> String {
    const WORDS: [&str; 11] = [
        "none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    ];
    WORDS
        .get(count as usize)
        .map_or_else(|| count.to_string(), |&word| word.into())
}

/// Such as "a hole", "two holes" or "11 holes".
fn spelled(count: u32, noun: &str) -> String {
    match count {
        1 => format!("a {noun}"),
        _ => format!("{} {noun}s", number(count)),
    }
}

fn pieces(count: usize) -> String {
    match count {
        1 => "one piece".into(),
        _ => spelled(count as u32, "piece"),
    }
}

/// The pieces of a line.
fn these(count: usize) -> String {
    match count {
        1 => "this piece".into(),
        _ => format!("these {}", pieces(count)),
    }
}

fn these_leave(count: usize) -> String {
    let verb = if count == 1 { "leaves" } else { "leave" };
    format!("{} {verb}", these(count))
}

/// Nothing for this piece itself, and otherwise such as " two pieces later".
fn later(away: usize) -> String {
    match away {
        0 => String::new(),
        _ => format!(" {} later", pieces(away)),
    }
}

fn rows_of_garbage(rows: u32) -> String {
    format!("{} of garbage", spelled(rows, "row"))
}

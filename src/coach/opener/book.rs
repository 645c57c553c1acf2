//! The book of openers, and how it is read from `book.txt`, which explains its format.

use std::fmt::{self, Display, Formatter};

use super::picture::Picture;

const BOOK: &str = include_str!("book.txt");

/// A known way to start a game.
#[derive(Clone, Debug)]
pub struct Opener {
    pub name: &'static str,
    /// One line that says what it is for.
    pub about: &'static str,
    pub(super) stages: Vec<Stage>,
    /// Spins that make any stack this opener, if each is ready once the one before is made.
    pub(super) signature: Vec<PlannedClear>,
}

/// Some ways to place one bag, and what they all achieve.
#[derive(Clone, Debug)]
pub(super) struct Stage {
    /// Whether the opener is complete without it.
    pub is_follow_up: bool,
    pub aims: Vec<PlannedClear>,
    pub pictures: Vec<Picture>,
}

/// A clear that an opener is built for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlannedClear {
    Spin { lines: u32 },
    PerfectClear,
}

impl PlannedClear {
    const NAMES: [(Self, &'static str); 4] = [
        (Self::Spin { lines: 1 }, "T-spin single"),
        (Self::Spin { lines: 2 }, "T-spin double"),
        (Self::Spin { lines: 3 }, "T-spin triple"),
        (Self::PerfectClear, "perfect clear"),
    ];

    fn parse(text: &str) -> Result<Self, String> {
        match Self::NAMES.iter().find(|(_, name)| *name == text) {
            Some(&(aim, _)) => Ok(aim),
            None => Err(format!("`{text}` is not a T-spin or a perfect clear")),
        }
    }
}

impl Display for PlannedClear {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let named = Self::NAMES.iter().find(|(aim, _)| aim == self);
        f.write_str(named.map_or("T-spin", |(_, name)| name))
    }
}

impl Opener {
    /// Reads the whole book. That is cheap enough to do for each piece of a review.
    pub fn all() -> Vec<Self> {
        parse(BOOK).expect("a test reads the book")
    }

    /// The names in the book's order, without reading any picture.
    pub fn names() -> impl Iterator<Item = &'static str> {
        BOOK.lines().filter_map(|line| line.strip_prefix("= "))
    }

    /// The place in the book of the first opener whose name starts so, or has these initials.
    /// Only letters and digits count, in either case.
    pub fn find(text: &str) -> Option<usize> {
        let wanted = simplified(text.chars());
        if wanted.is_empty() {
            return None;
        }
        Self::names().position(|name| {
            let initials = name.split(' ').filter_map(|word| word.chars().next());
            simplified(name.chars()).starts_with(&wanted) || simplified(initials) == wanted
        })
    }
}

fn simplified(text: impl Iterator<Item = char>) -> String {
    let kept: String = text.filter(|symbol| symbol.is_alphanumeric()).collect();
    kept.to_lowercase()
}

/// Reads a book. An error names the line.
pub(super) fn parse(text: &'static str) -> Result<Vec<Opener>, String> {
    let mut openers = Vec::new();
    let mut rows = Vec::new();
    // The empty line at the end closes the last pictures.
    for (number, line) in (1..).zip(text.lines().chain([""])) {
        read_line(line.trim(), &mut rows, &mut openers)
            .map_err(|error| format!("line {number}: {error}"))?;
    }
    Ok(openers)
}

/// `rows` gathers the lines of pictures that stand side by side, until an empty line ends them.
fn read_line(
    line: &'static str,
    rows: &mut Vec<Vec<&'static str>>,
    openers: &mut Vec<Opener>,
) -> Result<(), String> {
    if line.starts_with(';') || (line.is_empty() && rows.is_empty()) {
        return Ok(());
    }
    if let Some(name) = line.strip_prefix("= ") {
        openers.push(Opener {
            name,
            about: "",
            stages: Vec::new(),
            signature: Vec::new(),
        });
        return Ok(());
    }
    let opener = openers.last_mut().ok_or("`= NAME` must come first")?;
    if let Some(about) = line.strip_prefix("> ") {
        opener.about = about;
    } else if line.starts_with("any stack:") {
        opener.signature = Stage::parse_heading(line)?.aims;
    } else if line.starts_with("bag ") || line.starts_with("follow-up") {
        opener.stages.push(Stage::parse_heading(line)?);
    } else if line.is_empty() {
        let stage = opener.stages.last_mut().ok_or("`bag 1` must come first")?;
        stage.add_pictures(rows)?;
        rows.clear();
    } else {
        rows.push(line.split_whitespace().collect());
    }
    Ok(())
}

impl Stage {
    fn parse_heading(line: &str) -> Result<Self, String> {
        let mut aims = Vec::new();
        if let Some((_, list)) = line.split_once(':') {
            for aim in list.split(',') {
                aims.push(PlannedClear::parse(aim.trim())?);
            }
        }
        Ok(Self {
            is_follow_up: line.starts_with("follow-up"),
            aims,
            pictures: Vec::new(),
        })
    }

    fn add_pictures(&mut self, rows: &[Vec<&str>]) -> Result<(), String> {
        let count = rows[0].len();
        if rows.iter().any(|row| row.len() != count) {
            return Err("pictures side by side must be equally tall".into());
        }
        for index in 0..count {
            let rows: Vec<_> = rows.iter().map(|row| row[index]).collect();
            let picture = Picture::parse(&rows)?;
            if picture.has_spin() && !matches!(self.aims.first(), Some(PlannedClear::Spin { .. })) {
                return Err("a picture has `*`, but its heading starts with no T-spin".into());
            }
            self.pictures.push(picture);
        }
        Ok(())
    }
}

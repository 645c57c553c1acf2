//! Reads positions as people share them: rows, a solution-finder field file, a fumen or a link.

use std::str::FromStr;

use super::board_text::{from_rows, parse_rows};
use super::fumen::{self, Page};

/// The most pages that are kept. That is about 100 MB with the fullest boards and longest comments.
const MAX_PAGES: usize = 5_000;

/// The diagrams that some text holds. Their boards may have full rows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagrams {
    /// There is at least one page. A board that is given as rows makes exactly one.
    pub pages: Vec<Page>,
    /// The most lines to clear, from the first line of a field file.
    pub lines: Option<u32>,
    /// For a fumen, the position after its last piece, or the reason why some pages were not read.
    pub end: Option<Result<Page, String>>,
    /// A note about any text beside the fumen that was ignored.
    pub left_out: Option<String>,
}

impl Diagrams {
    /// Reads as many pages as it can, for a caller that needs only one. See [`Self::end`].
    pub fn read_partly(text: &str) -> Result<Self, String> {
        if fumen::contains_fumen(text) {
            Self::from_fumen(text)
        } else {
            Self::from_field_file(text)
        }
    }

    /// The pages, and the index of the one to start on.
    ///
    /// In a one-page fumen, people mean the piece as part of the board, and solution-finder reads
    /// it that way. Such a fumen gets a second page with the piece placed, and starts there.
    pub fn to_open(&self) -> (Vec<Page>, usize) {
        let mut pages = self.pages.clone();
        if let ([page], Some(Ok(_))) = (&pages[..], &self.end)
            && let Some(placed) = page.with_piece_placed()
        {
            pages.push(placed);
            return (pages, 1);
        }
        (pages, 0)
    }

    fn from_fumen(text: &str) -> Result<Self, String> {
        let mut reader = fumen::decode(text).map_err(|error| error.to_string())?;
        let mut pages = Vec::new();
        let end = loop {
            match reader.next() {
                None => break Ok(reader.current()),
                Some(Err(error)) if pages.is_empty() => return Err(error.to_string()),
                Some(Err(error)) => break Err(format!("at page {}, {error}", pages.len() + 1)),
                Some(Ok(_)) if pages.len() == MAX_PAGES => {
                    break Err(format!(
                        "this fumen has more pages than the limit of {MAX_PAGES}"
                    ));
                }
                Some(Ok(page)) => pages.push(page),
            }
        };
        Ok(Self {
            pages,
            lines: None,
            end: Some(end),
            left_out: reader.left_out,
        })
    }

    /// Parses rows, which may come after a line that gives a height.
    fn from_field_file(text: &str) -> Result<Self, String> {
        let bare = text
            .split(['\n', '\r'])
            .map(without_comment)
            .collect::<Vec<_>>()
            .join("\n");
        let bare = bare.trim_start();
        let (first, rest) = bare.split_once(['/', '\n']).unwrap_or((bare, ""));
        // Ten digits are more likely a row in another tool's notation than a height.
        let lines = first
            .trim()
            .parse()
            .ok()
            .filter(|_| first.trim().len() <= 2);
        let rows = if lines.is_some() { rest } else { text };
        Ok(Self {
            pages: vec![Page::new(from_rows(rows)?, None)],
            lines,
            end: None,
            left_out: None,
        })
    }
}

/// Removes a field file's `#` comment. `#` also means garbage, so anything like a row is kept.
fn without_comment(line: &str) -> &str {
    match line.split_once('#') {
        Some((_, after)) if after.trim_start_matches('#').starts_with(['.', '_']) => line,
        Some((before, _)) if parse_rows(line).is_err() => before,
        _ => line,
    }
}

impl FromStr for Diagrams {
    type Err = String;

    /// Fails unless every page can be read.
    fn from_str(text: &str) -> Result<Self, String> {
        let diagrams = Self::read_partly(text)?;
        match diagrams.end {
            Some(Err(cause)) => Err(cause),
            _ => Ok(diagrams),
        }
    }
}

//! From a fumen string, or a link that holds one, to its pages.

use super::sheet::{CELLS, GARBAGE, PIECES, Sheet, piece_from};
use super::{DIGITS, FumenError, Page, flag, quiz};
use crate::game::Board;

/// A comment's characters are packed four at a time, in this base.
const COMMENT_BASE: usize = 96;

/// Whether the text holds a fumen of any version.
pub fn is_in(text: &str) -> bool {
    !matches!(Reader::new(text), Err(FumenError::Missing))
}

/// The pages, one at a time, since a long game has more of them than is good to hold.
pub fn decode(
    text: &str,
) -> Result<impl Iterator<Item = Result<Page, FumenError>> + use<>, FumenError> {
    let mut reader = Reader::new(text)?;
    Ok(std::iter::from_fn(move || {
        let page = (reader.digits.len() > 0).then(|| reader.page())?;
        if page.is_err() {
            reader.digits = Vec::new().into_iter();
        }
        Some(page)
    }))
}

pub fn first_board(text: &str) -> Result<Board, FumenError> {
    Ok(Reader::new(text)?.page()?.board)
}

struct Reader {
    digits: std::vec::IntoIter<usize>,
    sheet: Sheet,
    /// The pages to come that do not change the sheet, and so do not describe it.
    unchanged: usize,
    comment: String,
}

impl Reader {
    fn new(text: &str) -> Result<Self, FumenError> {
        let text = unescape(text);
        let tagged = text.match_indices('@').find_map(|(at, _)| {
            let tag = text.get(at.checked_sub(4)?..at)?;
            let version = tag.strip_prefix(['v', 'm', 'd', 'V', 'M', 'D'])?;
            version
                .bytes()
                .all(|byte| byte.is_ascii_digit())
                .then(|| (version, &text[at + 1..]))
        });
        let (version, rest) = tagged.ok_or(FumenError::Missing)?;
        if version != "115" {
            return Err(FumenError::Version(version.to_owned()));
        }
        let symbols = rest
            .chars()
            .take_while(|symbol| !"&#".contains(*symbol))
            .filter(|&symbol| symbol != '?' && !symbol.is_whitespace());
        let digit = |symbol| {
            DIGITS
                .iter()
                .position(|&digit| char::from(digit) == symbol)
                .ok_or(FumenError::Character(symbol))
        };
        let digits: Vec<_> = symbols.map(digit).collect::<Result<_, _>>()?;
        if digits.is_empty() {
            return Err(FumenError::Cut);
        }
        Ok(Self {
            digits: digits.into_iter(),
            sheet: Sheet::EMPTY,
            unchanged: 0,
            comment: String::new(),
        })
    }

    fn number(&mut self, digits: usize) -> Result<usize, FumenError> {
        (0..digits)
            .map(|place| Ok(self.digits.next().ok_or(FumenError::Cut)? << (6 * place)))
            .sum()
    }

    fn page(&mut self) -> Result<Page, FumenError> {
        match self.unchanged.checked_sub(1) {
            Some(left) => self.unchanged = left,
            None => self.read_changes()?,
        }
        let number = self.number(3)?;
        let (piece, has) = (piece_from(number % PIECES), |flag| {
            (number / PIECES) & flag != 0
        });
        if has(flag::COMMENT) {
            self.comment = self.read_comment()?;
        }
        let page = Page {
            board: self.sheet.board(),
            comment: self.comment.clone(),
        };
        if !has(flag::NO_LOCK) {
            self.sheet = self
                .sheet
                .locked(piece)
                .ok_or(FumenError::Damaged("a piece lies outside the board"))?;
            if has(flag::RISE) {
                self.sheet.rise();
            }
            if has(flag::MIRROR) {
                self.sheet.mirror();
            }
            if let Some(piece) = piece {
                self.comment = quiz::advanced(&self.comment, piece.kind);
            }
        }
        Ok(page)
    }

    /// Runs of cells that each differ from the page before by the same amount.
    fn read_changes(&mut self) -> Result<(), FumenError> {
        let mut done = 0;
        while done < CELLS {
            let run = self.number(2)?;
            let (change, length) = ((run / CELLS) as u8, run % CELLS + 1);
            let cells = self
                .sheet
                .0
                .get_mut(done..done + length)
                .ok_or(FumenError::Damaged("a board has too many cells"))?;
            for cell in cells {
                let changed = (*cell + change)
                    .checked_sub(GARBAGE)
                    .filter(|&number| number <= GARBAGE);
                *cell = changed.ok_or(FumenError::Damaged("a block has no known colour"))?;
            }
            if (change, length) == (GARBAGE, CELLS) {
                self.unchanged = self.number(1)?;
            }
            done += length;
        }
        Ok(())
    }

    fn read_comment(&mut self) -> Result<String, FumenError> {
        let length = self.number(2)?;
        let mut escaped = String::new();
        for _ in 0..length.div_ceil(4) {
            let four = self.number(5)?;
            escaped.extend((0..4).map(|place| {
                char::from(b' ' + (four / COMMENT_BASE.pow(place) % COMMENT_BASE) as u8)
            }));
        }
        Ok(unescape(&escaped[..length]))
    }
}

/// Undoes `%40` and `%u3042`, as links and comments have them.
fn unescape(text: &str) -> String {
    let mut parts = text.split('%');
    let mut units: Vec<u16> = parts.next().unwrap_or_default().encode_utf16().collect();
    for part in parts {
        let (digits, rest) = part
            .strip_prefix('u')
            .map_or(part.split_at_checked(2), |wide| wide.split_at_checked(4))
            .unwrap_or_default();
        match u16::from_str_radix(digits, 16) {
            Ok(unit) => units.extend([unit].into_iter().chain(rest.encode_utf16())),
            Err(_) => units.extend("%".encode_utf16().chain(part.encode_utf16())),
        }
    }
    String::from_utf16_lossy(&units)
}

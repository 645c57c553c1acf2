//! Finds a fumen in the text that it came with: a link, a chat message or a file with comments.

use super::comment::unescape;
use super::{DIGITS, FumenError, VERSION};
use crate::formats::board_text::has_words;
use crate::formats::text::excerpt;

/// The length of a tag such as `v115`, which comes before the `@`.
const TAG_LENGTH: usize = 4;
/// These end a fumen in a link, or close a link in chat, Markdown or HTML.
const CLOSERS: [char; 8] = ['&', '#', '>', ')', ']', '"', '\'', '`'];
/// The most characters of other text that a note quotes.
const MAX_QUOTED_LENGTH: usize = 40;

/// Whether the text holds a fumen of any version, other than in a `#` comment.
pub fn contains_fumen(text: &str) -> bool {
    tags(&without_comments(text)).next().is_some()
}

/// If text with no usable fumen looks like an attempt at one, returns what is wrong with it.
pub fn diagnose_missing(text: &str) -> Option<FumenError> {
    if tags(&unescape(text)).next().is_some() {
        Some(FumenError::InComment)
    } else {
        (text.split_whitespace().any(is_link)).then_some(FumenError::Link)
    }
}

/// Whether a word is a link, such as `https://example.org` or `example.org/abc`. Rows of a board
/// have dots and slashes too, and must not match.
fn is_link(word: &str) -> bool {
    let is_label = |label: &str| {
        let is_allowed = |symbol| matches!(symbol, 'a'..='z' | '0'..='9' | '-');
        !label.is_empty() && label.chars().all(is_allowed)
    };
    let is_host = |host: &str| host.contains('.') && host.split('.').all(is_label);
    let has_host = (word.split_once('/')).is_some_and(|(host, _)| is_host(host) && has_words(host));
    has_host || word.contains("://") || word.starts_with("www.")
}

/// Decodes escapes and removes `#` comments. A `#` after words is kept, as it may be in a link.
fn without_comments(text: &str) -> String {
    let text = unescape(text);
    let lines = text
        .split(['\n', '\r'])
        .map(|line| match line.split_once('#') {
            Some((before, _)) if !has_words(before) || tags(before).next().is_some() => before,
            _ => line,
        });
    lines.collect::<Vec<_>>().join("\n")
}

/// Where each tag such as `v115@` starts. Links to the editor's other views have `m` or `d`.
fn tags(text: &str) -> impl Iterator<Item = usize> {
    text.match_indices('@').filter_map(|(at, _)| {
        let start = at.checked_sub(TAG_LENGTH)?;
        let tag = text.get(start..at)?;
        let version = tag.strip_prefix(['v', 'm', 'd', 'V', 'M', 'D'])?;
        (version.bytes().all(|byte| byte.is_ascii_digit())).then_some(start)
    })
}

/// The first fumen in some text. Letters are also fumen digits, and a long fumen may be broken over
/// lines, so only decoding it shows where it ends.
pub struct FoundFumen {
    text: String,
    /// Where its tag starts in the text.
    start: usize,
    /// The value of each digit that may belong to it.
    pub digits: Vec<usize>,
    /// The places where it may end, in order. There is at least one.
    pub breaks: Vec<Break>,
}

/// The end of a run of digits.
#[derive(Clone, Copy)]
pub struct Break {
    /// How many digits come before it.
    pub digits: usize,
    /// Its byte offset in the text.
    place: usize,
}

impl FoundFumen {
    pub fn in_text(given: &str) -> Result<Self, FumenError> {
        let text = without_comments(given);
        let mut starts = tags(&text);
        let start = (starts.next())
            .ok_or_else(|| diagnose_missing(given).unwrap_or(FumenError::Missing))?;
        let limit = starts.next().unwrap_or(text.len());
        drop(starts);
        let version = &text[start + 1..start + TAG_LENGTH];
        if version != VERSION {
            return Err(FumenError::Version(version.to_owned()));
        }

        let data = start + TAG_LENGTH + 1;
        let mut digits = Vec::new();
        let mut breaks: Vec<Break> = Vec::new();
        let symbols = (text[data..limit].char_indices()).map(|(at, symbol)| (data + at, symbol));
        for (place, symbol) in symbols.chain([(limit, '#')]) {
            if let Some(value) = DIGITS.iter().position(|&digit| char::from(digit) == symbol) {
                digits.push(value);
                continue;
            }
            // The editor breaks up a long fumen with question marks.
            let may_go_on = symbol == '?' || symbol.is_whitespace();
            let is_new = breaks.last().is_none_or(|last| last.digits < digits.len());
            if is_new && symbol != '?' && (!digits.is_empty() || !may_go_on) {
                let digits = digits.len();
                breaks.push(Break { digits, place });
            }
            if !may_go_on {
                break;
            }
        }
        Ok(Self {
            text,
            start,
            digits,
            breaks,
        })
    }

    /// Guesses where a fumen that does not decode was meant to end: before the first line with a
    /// space.
    pub fn apparent_end(&self) -> Result<Break, FumenError> {
        let is_own_line = |pair: &&[Break]| {
            let (gap, after) = self.text.split_at(pair[1].place);
            let ends_line = after.trim_start_matches([' ', '\t']).len() == after.len()
                || after.trim_start_matches([' ', '\t']).starts_with('\n');
            gap[pair[0].place..].contains('\n') && ends_line
        };
        let wrapped = self.breaks.windows(2).take_while(is_own_line).count();
        let end = self.breaks[wrapped];
        match self.text[end.place..].chars().next() {
            Some(symbol) if !is_break(symbol) && tags(&self.text).all(|tag| tag != end.place) => {
                Err(FumenError::Character(symbol))
            }
            _ if end.digits == 0 => Err(FumenError::Cut),
            _ => Ok(end),
        }
    }

    /// A note about what else the text holds, if the fumen ends at `end`. The rest of the fumen's
    /// own link does not count.
    pub fn left_out(&self, end: Break) -> Option<String> {
        let count = tags(&self.text).count();
        if count > 1 {
            return Some(format!(
                "there are {count} fumens, and only the first is used"
            ));
        }
        let is_in_word = |symbol: char| !symbol.is_whitespace();
        let before = self.text[..self.start].trim_end_matches(is_in_word);
        let mut after = &self.text[end.place..];
        if after.starts_with(CLOSERS) {
            after = after.trim_start_matches(is_in_word);
        }
        let words = before.split_whitespace().chain(after.split_whitespace());
        let words = words.collect::<Vec<_>>().join(" ");
        words.contains(char::is_alphanumeric).then(|| {
            let words = excerpt(&words, MAX_QUOTED_LENGTH);
            format!("the text beside the fumen is ignored: {words}")
        })
    }
}

fn is_break(symbol: char) -> bool {
    symbol.is_whitespace() || CLOSERS.contains(&symbol)
}

//! Text from files, peers and bots: decoding it, and making it safe to show.

/// Reads UTF-8, or UTF-16 that starts with a byte-order mark.
#[cfg(feature = "terminal")]
pub fn decode(bytes: &[u8]) -> Result<String, String> {
    use encoding_rs::{Encoding, UTF_8};

    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
    // Replacing each bad byte would take a minute for a large file that is not text.
    match encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark..]) {
        Some(text) => Ok(text.into_owned()),
        None if encoding == UTF_8 => {
            let valid = &bytes[..Encoding::utf8_valid_up_to(bytes)];
            let line = valid.split(|&byte| byte == b'\n').count();
            Err(format!("line {line} is not UTF-8. Save the file as UTF-8"))
        }
        None => Err("the text is not valid UTF-16. Save the file as UTF-8".into()),
    }
}

/// Whether a terminal might act on a character rather than show it.
pub fn is_terminal_control(character: char) -> bool {
    let is_line_separator = matches!(character, '\u{2028}' | '\u{2029}');
    let sets_text_direction = matches!(
        character,
        '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}'
    );
    character.is_control() || is_line_separator || sets_text_direction
}

/// The text with `?` in place of each character that a terminal might act on, except `\n`.
pub fn plain(text: &str) -> String {
    text.chars()
        .map(|character| {
            if character != '\n' && is_terminal_control(character) {
                '?'
            } else {
                character
            }
        })
        .collect()
}

/// Untrusted text as one line that is safe to show, of at most `length` characters.
pub fn excerpt(text: &str, length: usize) -> String {
    let start: String = text.chars().take(length).collect();
    plain(&start).replace('\n', " ")
}

/// A count and its noun, such as "1 line" or "2 lines".
pub fn counted(count: impl Into<u64>, noun: &str) -> String {
    let count = count.into();
    let plural = if count == 1 { "" } else { "s" };
    format!("{count} {noun}{plural}")
}

/// Formats a number with commas, such as "12,345".
pub fn with_commas(number: u64) -> String {
    match number / 1_000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", with_commas(thousands), number % 1_000),
    }
}

/// Rounds a number to two decimals, for JSON output.
pub fn hundredths(value: f64) -> f64 {
    (100.0 * value).round() / 100.0
}

/// Returns `name` with its first letter in upper case.
pub fn capitalised(name: impl ToString) -> String {
    let mut name = name.to_string();
    if let Some(first) = name.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    name
}

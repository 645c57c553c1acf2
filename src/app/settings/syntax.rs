//! Help with TOML's syntax: mending pasted text, and plain words for what is still wrong.

use toml_edit::{Document, TomlError};

/// The text with plain spaces and quotes where a web page or a word processor put its own.
///
/// Valid TOML, comments and the insides of strings are left as they are, and so are line numbers.
pub fn mended(text: &str) -> String {
    if Document::parse(text).is_ok() {
        return text.to_owned();
    }
    text.split_inclusive('\n').map(mended_line).collect()
}

fn mended_line(line: &str) -> String {
    let mut mended = String::new();
    let mut rest = line.chars();
    while let Some(character) = rest.next() {
        if character == '#' {
            mended.push(character);
            mended.extend(&mut rest);
        } else if let Some(quote) = plain_quote(character) {
            mended.push(quote);
            copy_string(quote, &mut rest, &mut mended);
        } else if character.is_whitespace() && !character.is_ascii() {
            mended.push(' ');
        } else if !has_no_width(character) {
            mended.push(character);
        }
    }
    mended
}

/// Copies the rest of a string that `quote` opened, and closes it with the same.
fn copy_string(quote: char, rest: &mut std::str::Chars, mended: &mut String) {
    while let Some(character) = rest.next() {
        // In `"”"` the curly quote is the name of a key, and the plain one closes.
        let is_content = character != quote && rest.as_str().starts_with(quote);
        if plain_quote(character) == Some(quote) && !is_content {
            mended.push(quote);
            return;
        }
        mended.push(character);
        if character == '\\' && quote == '"' {
            mended.extend(rest.next());
        }
    }
}

/// The quote of TOML's that a character stands for.
fn plain_quote(character: char) -> Option<char> {
    match character {
        '"' | '“' | '”' | '„' => Some('"'),
        '\'' | '‘' | '’' | '‚' => Some('\''),
        _ => None,
    }
}

/// A zero-width space, a word joiner, or a byte-order mark.
fn has_no_width(character: char) -> bool {
    matches!(character, '\u{200B}' | '\u{2060}' | '\u{FEFF}')
}

/// Why the text is not TOML. The parser's own words mislead for a missing value or a look-alike.
pub fn cause(text: &str, error: &TomlError) -> String {
    let start = error.span().map_or(0, |span| span.start);
    let line_start = text
        .get(..start)
        .and_then(|before| before.rfind('\n'))
        .map_or(0, |end| end + 1);
    let line = text[line_start..].lines().next().unwrap_or_default();
    let code = line.split('#').next().unwrap_or_default().trim();

    if let Some(name) = code.strip_suffix('=')
        && !name.is_empty()
        && !name.contains('=')
    {
        return format!("{} has no value. Add one, or delete the line", name.trim());
    }
    let cause = format!("this is not valid TOML: {}", error.message().trim());
    match code.chars().find(|character| !character.is_ascii()) {
        Some(odd) => format!("{cause}. The line contains {odd:?} (U+{:04X})", odd as u32),
        None => cause,
    }
}

//! Text as people's editors save it, and text that cannot be trusted.

/// How a text file was saved, so that it can be written back the same way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Encoding {
    #[default]
    Utf8,
    Utf8WithMark,
    Utf16Little,
    Utf16Big,
}

/// Reads UTF-8 or UTF-16, with or without a byte-order mark.
pub fn decode(bytes: &[u8]) -> Result<(String, Encoding), String> {
    let (encoding, body) = match bytes {
        [0xEF, 0xBB, 0xBF, body @ ..] => (Encoding::Utf8WithMark, body),
        [0xFF, 0xFE, body @ ..] => (Encoding::Utf16Little, body),
        [0xFE, 0xFF, body @ ..] => (Encoding::Utf16Big, body),
        [1..=0x7F, 0, ..] => (Encoding::Utf16Little, bytes),
        [0, 1..=0x7F, ..] => (Encoding::Utf16Big, bytes),
        _ => (Encoding::Utf8, bytes),
    };
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let units: Vec<_> = body
            .chunks_exact(2)
            .map(|pair| unit([pair[0], pair[1]]))
            .collect();
        let text = String::from_utf16(&units)
            .ok()
            .filter(|_| body.len().is_multiple_of(2));
        text.ok_or_else(|| "it starts as UTF-16 but is not; save it as UTF-8".to_owned())
    };
    let text = match encoding {
        Encoding::Utf16Little => utf16(u16::from_le_bytes)?,
        Encoding::Utf16Big => utf16(u16::from_be_bytes)?,
        Encoding::Utf8 | Encoding::Utf8WithMark => {
            String::from_utf8(body.to_vec()).map_err(|error| {
                let line = 1 + body[..error.utf8_error().valid_up_to()]
                    .iter()
                    .filter(|&&byte| byte == b'\n')
                    .count();
                format!("line {line} is not UTF-8; save the file as UTF-8")
            })?
        }
    };
    Ok((text, encoding))
}

impl Encoding {
    pub fn encode(self, text: &str) -> Vec<u8> {
        let marked = format!("\u{FEFF}{text}");
        match self {
            Self::Utf8 => text.into(),
            Self::Utf8WithMark => marked.into(),
            Self::Utf16Little => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Self::Utf16Big => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }
}

/// Whether a terminal might act on a character rather than show it.
pub fn is_hazardous(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{200E}' | '\u{200F}' | '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// The text with all that a terminal might act on replaced, line breaks aside.
pub fn plain(text: &str) -> String {
    text.chars()
        .map(|character| {
            if character != '\n' && is_hazardous(character) {
                '?'
            } else {
                character
            }
        })
        .collect()
}

/// Someone else's words, made one plain line of at most `length` characters.
pub fn excerpt(text: &str, length: usize) -> String {
    plain(&text.chars().take(length).collect::<String>()).replace('\n', " ")
}

/// "1 line", "2 lines".
pub fn counted(count: impl Into<u64>, noun: &str) -> String {
    let count = count.into();
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

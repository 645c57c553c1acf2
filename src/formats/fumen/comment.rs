//! How a comment is stored: escaped into ASCII as by JavaScript's `escape`, and packed in groups.

/// A comment's characters are packed into numbers this many at a time.
pub const GROUP_SIZE: usize = 4;
/// Each character in a group is a digit in this base, counted from the space in ASCII.
pub const BASE: usize = 96;
/// The most characters of an escaped comment, whose length is stored in two digits.
const MAX_LENGTH: usize = 4095;

/// Escapes a comment into ASCII. One that is too long for a fumen is cut after a whole character.
pub fn escape(comment: &str) -> String {
    let mut escaped = String::new();
    for symbol in comment.chars() {
        let length_before = escaped.len();
        if symbol.is_ascii_alphanumeric() || "@*_+-./".contains(symbol) {
            escaped.push(symbol);
        } else if let Ok(byte) = u8::try_from(symbol) {
            escaped += &format!("%{byte:02X}");
        } else {
            for unit in symbol.encode_utf16(&mut [0; 2]) {
                escaped += &format!("%u{unit:04X}");
            }
        }
        if escaped.len() > MAX_LENGTH {
            escaped.truncate(length_before);
            break;
        }
    }
    escaped
}

/// Decodes escapes such as `%40` and `%u3042`, which links and comments have. Any other `%` stays.
pub fn unescape(text: &str) -> String {
    let mut parts = text.split('%');
    // The escapes are UTF-16 code units, so one character may take two of them.
    let mut units: Vec<u16> = parts.next().unwrap_or_default().encode_utf16().collect();
    for part in parts {
        let escape = match part.strip_prefix('u') {
            Some(wide) => wide.split_at_checked(4),
            None => part.split_at_checked(2),
        };
        if let Some((hex, rest)) = escape
            && let Ok(unit) = u16::from_str_radix(hex, 16)
        {
            units.push(unit);
            units.extend(rest.encode_utf16());
        } else {
            units.push(u16::from(b'%'));
            units.extend(part.encode_utf16());
        }
    }
    String::from_utf16_lossy(&units)
}

//! Text encodings, untrusted text, dates and times.

use crate::formats::text;
use crate::formats::time::{Timestamp, precise};

#[test]
fn text_is_read_from_utf_8_and_from_marked_utf_16() {
    let files: [&[u8]; 4] = [
        b"\xC3\xA9\r\n",
        b"\xEF\xBB\xBF\xC3\xA9\r\n",
        b"\xFF\xFE\xE9\0\r\0\n\0",
        b"\xFE\xFF\0\xE9\0\r\0\n",
    ];
    for bytes in files {
        assert_eq!(text::decode(bytes).unwrap(), "é\r\n");
    }
}

#[test]
fn bad_text_is_refused_with_the_line_of_its_first_bad_byte() {
    // The second starts with a real replacement character, which is not a fault.
    for bytes in [&b"a\n\xE9"[..], b"\xEF\xBF\xBD\n\xE9\n\xE9"] {
        let error = text::decode(bytes).unwrap_err();
        assert_eq!(error, "line 2 is not UTF-8. Save the file as UTF-8");
    }
    let error = text::decode(b"\xFF\xFE\0\xD8a\0").unwrap_err();
    assert!(error.contains("not valid UTF-16"), "{error}");
}

#[test]
fn an_excerpt_is_one_short_line_with_no_control_characters() {
    assert_eq!(
        text::excerpt("\x1b[2J\u{9b}a\nb\u{202e}cdef", 9),
        "?[2J?a b?"
    );
}

#[test]
fn dates_and_times_are_right_round_a_leap_day() {
    let days = [0, 951_782_400_000, 1_709_251_199_999, 1_709_251_200_000]
        .map(|time| Timestamp(time).day());
    assert_eq!(days, [19_700_101, 20_000_229, 20_240_229, 20_240_301]);
    assert_eq!(
        Timestamp(1_709_251_199_999).rfc3339(),
        "2024-02-29T23:59:59Z"
    );
    assert_eq!(precise(65_004), "1:05.004");
}

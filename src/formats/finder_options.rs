//! The options of solution-finder in a fumen's comment, such as `4 -p *p7 -H avoid`.

use super::text::excerpt;

/// The most characters of an unknown option that are kept for the warning.
const MAX_QUOTED_LENGTH: usize = 40;
/// The values that solution-finder takes for yes and for no.
const YES: [&str; 10] = [
    "use", "true", "t", "y", "ok", "yes", "on", "allow", "enable", "visible",
];
const NO: [&str; 9] = [
    "avoid", "false", "f", "n", "ng", "no", "off", "disable", "hidden",
];

/// The solver options in a comment. A comment of plain words has none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FinderOptions {
    /// `-c`, or a number at the start: the most lines to clear, full rows included.
    pub lines: Option<u32>,
    /// Every `-p`, joined by `;`. It is not checked here, since the command line may override it.
    pub pattern: Option<String>,
    /// `-H`: whether hold may be used.
    pub uses_hold: Option<bool>,
    /// The options that tetroid does not support or cannot read, each with its value.
    pub unknown: Vec<String>,
}

impl FinderOptions {
    pub fn from_comment(comment: &str) -> Self {
        let mut options = Self::default();
        if let Some(quiz) = comment.strip_prefix("#Q=") {
            // A quiz that has `*` in place of a piece is a pattern. Its hold is read like any other
            // quiz's.
            let pieces = quiz.split(';').next().unwrap_or_default();
            if let Some((_, queue)) = pieces.split_once(']')
                && queue.contains('*')
            {
                options.pattern = Some(queue.replace(['(', ')'], ""));
            }
            return options;
        }
        let words = words(comment);
        let mut groups = words.chunk_by(|_, next| !is_option(next));
        if words.first().is_some_and(|first| !is_option(first)) {
            let opening = groups.next().unwrap_or_default();
            // In a comment such as "2 ways to go on", the number is not a height.
            if opening.len() == 1 || opening.len() < words.len() {
                options.lines = opening[0].parse().ok();
            }
        }
        for group in groups {
            if options.apply(group[0], &group[1..]).is_none() {
                let option = excerpt(&group.join(" "), MAX_QUOTED_LENGTH);
                options.unknown.push(option);
            }
        }
        options
    }

    /// Applies one option, given the words up to the next. Returns `None` if it is not understood.
    fn apply(&mut self, option: &str, words: &[&str]) -> Option<()> {
        let option = option.trim_start_matches('-');
        // The value may be attached, as in `--hold=no` or `-c4`.
        let end_of_name = option.find(|symbol: char| !symbol.is_alphabetic() && symbol != '-');
        let (name, attached) = option.split_at(end_of_name.unwrap_or(option.len()));
        let value = match attached.trim_start_matches('=') {
            "" => words.first()?,
            attached => attached,
        };
        let word = value.to_lowercase();
        match (name, word.as_str()) {
            ("c" | "clear-line", _) => self.lines = Some(value.parse().ok()?),
            ("p" | "patterns" | "pattern", _) => {
                // A pattern such as `T, *p4` goes on after a space.
                let rest = &words[usize::from(attached.is_empty())..];
                let mut pattern = value.to_owned();
                for more in rest {
                    if !pattern.ends_with([',', ';']) {
                        break;
                    }
                    pattern += more;
                }
                let earlier = self.pattern.take().map(|earlier| earlier + ";");
                self.pattern = Some(earlier.unwrap_or_default() + &pattern);
            }
            ("H" | "hold", word) if YES.contains(&word) => self.uses_hold = Some(true),
            ("H" | "hold", word) if NO.contains(&word) => self.uses_hold = Some(false),
            // These are the defaults of both solution-finder and tetroid.
            ("d" | "drop", "soft" | "softdrop") | ("K" | "kicks", "srs" | "default") => {}
            _ => return None,
        }
        Some(())
    }
}

/// Whether a word is an option, such as `-p` or `--hold`, rather than a dash or a negative number.
fn is_option(word: &str) -> bool {
    let name = word.trim_start_matches('-');
    name.len() < word.len() && name.starts_with(|symbol: char| symbol.is_ascii_alphabetic())
}

/// Splits at spaces, but not within a word that starts with a quote.
fn words(comment: &str) -> Vec<&str> {
    let mut words = Vec::new();
    let mut rest = comment.trim_start();
    while !rest.is_empty() {
        let quoted = ['\'', '"']
            .into_iter()
            .find_map(|quote| rest.strip_prefix(quote)?.split_once(quote));
        let (word, after) = quoted
            .or_else(|| rest.split_once(char::is_whitespace))
            .unwrap_or((rest, ""));
        words.push(word);
        rest = after.trim_start();
    }
    words
}

#[cfg(test)]
mod tests {
    //! Comments by example.

    use super::*;

    #[test]
    fn options_are_read_in_each_of_their_spellings() {
        let wanted = FinderOptions {
            lines: Some(4),
            pattern: Some("T,*;I,*".into()),
            uses_hold: Some(false),
            unknown: Vec::new(),
        };
        for comment in [
            "4 -p T,*;I,* -H no",
            " 4  --hold AVOID --patterns 'T,*;I,*' -d softdrop",
            "PCO --clear-line=4 -p T, * -p I,* -H=off",
            "-c4 -H f -p T,*; I,*",
        ] {
            assert_eq!(FinderOptions::from_comment(comment), wanted, "{comment}");
        }
    }

    #[test]
    fn what_cannot_be_followed_is_named_and_plain_words_ask_nothing() {
        let options = FinderOptions::from_comment("4 -d hard -H maybe -c x --kicks @nokicks -p");
        let unknown = ["-d hard", "-H maybe", "-c x", "--kicks @nokicks", "-p"];
        assert_eq!(options.unknown, unknown);
        for comment in ["", "2 ways - T-spin or -1", "1ページ目", "#Q=[](T)I;4"] {
            let options = FinderOptions::from_comment(comment);
            assert_eq!(options, FinderOptions::default(), "{comment}");
        }
    }
}

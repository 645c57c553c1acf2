//! Comments such as `#Q=[L](T)IJ`, which list hold, piece and queue, and follow the pages.

use crate::game::Tetromino;

#[derive(Clone, Default)]
struct Quiz {
    held: Option<char>,
    /// The piece in play, then those to come.
    queue: Vec<char>,
    /// After a `;`: the comment that takes over once the pieces run out.
    afterwards: Option<String>,
}

/// The comment of the page after one that locked a piece.
pub fn advanced(comment: &str, locked: Tetromino) -> String {
    match Quiz::parse(comment) {
        Some(quiz) => quiz.after(locked.letter()).text(),
        None => comment.to_owned(),
    }
}

impl Quiz {
    fn parse(comment: &str) -> Option<Self> {
        let body = comment.strip_prefix("#Q=")?;
        let (pieces, afterwards) = body.split_once(';').map_or((body, None), |(pieces, rest)| {
            (pieces, Some(rest.to_owned()))
        });
        let pieces: String = pieces.split_whitespace().collect();
        let (held, rest) = pieces.strip_prefix('[')?.split_once("](")?;
        let (current, next) = rest.split_once(')')?;
        Some(Self {
            held: held.chars().next(),
            queue: current.chars().chain(next.chars()).collect(),
            afterwards,
        })
    }

    fn after(mut self, locked: char) -> Self {
        let current = self.queue.first().copied();
        let (held, used) = match self.held {
            held if current == Some(locked) => (held, 1),
            Some(held) if held == locked => (current, 1),
            None if self.queue.get(1) == Some(&locked) => (current, 2),
            held => (held, 0),
        };
        self.queue.drain(..used.min(self.queue.len()));
        Self { held, ..self }
    }

    fn text(mut self) -> String {
        if self.queue.is_empty() {
            self.queue.extend(self.held.take());
        }
        let Some((current, next)) = self.queue.split_first() else {
            return self.afterwards.unwrap_or_default();
        };
        let (held, next) = (String::from_iter(self.held), String::from_iter(next));
        let afterwards = self
            .afterwards
            .map(|text| format!(";{text}"))
            .unwrap_or_default();
        format!("#Q=[{held}]({current}){next}{afterwards}")
    }
}

#[cfg(test)]
mod tests {
    use super::advanced;
    use crate::game::Tetromino::{I, L, T};

    #[test]
    fn a_quiz_follows_the_piece_that_was_played() {
        let cases = [
            ("#Q=[](T)IL", T, "#Q=[](I)L"),
            ("#Q=[](T)IL", I, "#Q=[T](L)"),
            ("#Q=[L](T)I", L, "#Q=[T](I)"),
            ("#Q=[L](T)", T, "#Q=[](L)"),
            ("#Q=[](T);done", T, "done"),
            ("no quiz", T, "no quiz"),
        ];
        for (comment, piece, next) in cases {
            assert_eq!(advanced(comment, piece), next);
        }
    }
}

//! Quiz comments such as `#Q=[L](T)IJ`, which list the held piece, the active piece and the queue.
//!
//! A fumen stores such a comment once, and a reader updates it as each page locks a piece.

use std::collections::VecDeque;

use crate::game::Tetromino;

/// The pieces that a quiz gives.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Quiz {
    pub held: Option<Tetromino>,
    /// The active piece, then those to come.
    pub queue: Vec<Tetromino>,
}

impl Quiz {
    /// Returns `None` if the comment is not a quiz or has no pieces. Any other text ends the queue.
    pub(super) fn from_comment(comment: &str) -> Option<Self> {
        let QuizComment { held, queue, .. } = QuizComment::parse(comment)?;
        let quiz = Self {
            held: held.and_then(Tetromino::from_letter),
            queue: queue
                .into_iter()
                .map_while(Tetromino::from_letter)
                .collect(),
        };
        (quiz != Self::default()).then_some(quiz)
    }

    /// The comment that gives these pieces. It is empty if there are none.
    pub fn comment(&self) -> String {
        let comment = QuizComment {
            held: self.held.map(Tetromino::letter),
            queue: self.queue.iter().map(|kind| kind.letter()).collect(),
            afterwards: None,
        };
        comment.into_comment()
    }
}

/// A parsed quiz comment. Pieces are letters, as the comment has them.
#[derive(Clone, Default)]
struct QuizComment {
    held: Option<char>,
    /// The active piece, then those to come.
    queue: VecDeque<char>,
    /// After a `;`: the comment that replaces the quiz once the pieces run out.
    afterwards: Option<String>,
}

/// The comment of the next page, after this page has locked the piece `locked`.
pub fn advanced(comment: &str, locked: Tetromino) -> String {
    match QuizComment::parse(comment) {
        Some(quiz) => quiz.after(locked.letter()).into_comment(),
        None => comment.to_owned(),
    }
}

impl QuizComment {
    fn parse(comment: &str) -> Option<Self> {
        let body = comment.strip_prefix("#Q=")?;
        let (pieces, afterwards) = match body.split_once(';') {
            Some((pieces, afterwards)) => (pieces, Some(afterwards.to_owned())),
            None => (body, None),
        };
        let pieces: String = pieces.split_whitespace().collect();
        let (held, rest) = pieces.strip_prefix('[')?.split_once("](")?;
        let (current, next) = rest.split_once(')')?;
        Some(Self {
            held: held.chars().next(),
            queue: current.chars().chain(next.chars()).collect(),
            afterwards,
        })
    }

    /// The quiz once `locked` has been played. It is unchanged if that piece was not available.
    fn after(mut self, locked: char) -> Self {
        let current = self.queue.front().copied();
        if current == Some(locked) {
            self.queue.pop_front();
        } else if self.held == Some(locked) {
            // The active piece was swapped with the held one.
            self.held = self.queue.pop_front();
        } else if self.held.is_none() && self.queue.get(1) == Some(&locked) {
            // The active piece went into the empty hold, and the next one was played.
            self.held = self.queue.pop_front();
            self.queue.pop_front();
        }
        self
    }

    fn into_comment(mut self) -> String {
        if self.queue.is_empty()
            && let Some(held) = self.held
        {
            // The held piece is the only one left, so it becomes the active one.
            self.held = None;
            self.queue.push_back(held);
        }
        let Some(current) = self.queue.pop_front() else {
            return self.afterwards.unwrap_or_default();
        };
        let held = self.held.map(String::from).unwrap_or_default();
        let next = String::from_iter(self.queue);
        let quiz = format!("#Q=[{held}]({current}){next}");
        match self.afterwards {
            Some(afterwards) => format!("{quiz};{afterwards}"),
            None => quiz,
        }
    }
}

#[cfg(test)]
mod tests {
    //! Quiz comments by example.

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

//! A line of text that the player types or pastes, with a cursor.

use super::input::Code;

/// Text that is being edited.
pub struct TextField {
    text: String,
    /// A byte index of the text, at the boundary of a character.
    cursor: usize,
    max_bytes: usize,
}

/// The text would not have fitted in its field, so none of it was inserted.
pub struct TooLong;

impl TextField {
    /// A field that starts with this text, and with the cursor at its end.
    pub fn new(text: impl Into<String>, max_bytes: usize) -> Self {
        let text = text.into();
        Self {
            cursor: text.len(),
            text,
            max_bytes,
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The byte index of the cursor in the text.
    pub fn cursor(&self) -> usize {
        self.cursor
    }

    pub fn insert(&mut self, text: &str) -> Result<(), TooLong> {
        if self.text.len() + text.len() > self.max_bytes {
            return Err(TooLong);
        }
        self.text.insert_str(self.cursor, text);
        self.cursor += text.len();
        Ok(())
    }

    /// Types a character, deletes one, or moves the cursor. A full field takes no more characters.
    pub fn on_key(&mut self, code: Code) {
        let (before, after) = self.text.split_at(self.cursor);
        let previous = self.cursor - before.chars().next_back().map_or(0, char::len_utf8);
        let next = self.cursor + after.chars().next().map_or(0, char::len_utf8);
        match code {
            Code::Char(character) => _ = self.insert(&character.to_string()),
            Code::Backspace => {
                self.text.replace_range(previous..self.cursor, "");
                self.cursor = previous;
            }
            Code::Delete => self.text.replace_range(self.cursor..next, ""),
            Code::Left => self.cursor = previous,
            Code::Right => self.cursor = next,
            Code::Home => self.cursor = 0,
            Code::End => self.cursor = self.text.len(),
            _ => {}
        }
    }
}

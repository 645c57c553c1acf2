//! Where the letters of other alphabets lie on the keyboard.
//!
//! The kitty protocol says that for every key, but crossterm leaves it out.

/// Each layout's characters, and those on the same keys of a US keyboard.
type Layout = (&'static str, &'static str);

const RUSSIAN_LETTERS: Layout = ("йцукенгшщзфывапролдячсмить", "qwertyuiopasdfghjklzxcvbnm");
const OTHERS: [Layout; 3] = [
    // The rest of the Russian layout, and what the Ukrainian one changes.
    ("ёхъжэбюіїє", "`[];',.s]'"),
    ("ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm"),
    ("קראטוןםפשדגכעיחלךזסבהנמצ", "ertyuiopasdfghjklzxcvbnm"),
];

/// The character in lower case. A Russian letter is the same key as its Latin one in every way.
pub fn normalised(character: char) -> char {
    let lower = character.to_lowercase().next().unwrap_or(character);
    look_up(RUSSIAN_LETTERS, lower).unwrap_or(lower)
}

/// What a US keyboard has where a normalised character lies. It counts only for a character that
/// is not bound itself.
pub fn on_us_keyboard(character: char) -> char {
    OTHERS
        .into_iter()
        .find_map(|layout| look_up(layout, character))
        .unwrap_or(character)
}

fn look_up((foreign, us): Layout, character: char) -> Option<char> {
    let index = foreign.chars().position(|other| other == character)?;
    us.chars().nth(index)
}

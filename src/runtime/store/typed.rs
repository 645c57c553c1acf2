//! Paths as people type them, and as terminals paste the files that are dragged in.

use std::path::{Path, PathBuf};

use crate::runtime::files;

/// The paths in some text, which has one or more on each line.
pub fn typed_paths(text: &str) -> Vec<PathBuf> {
    let lines = text.split(['\r', '\n']).map(str::trim);
    lines
        .filter(|line| !line.is_empty())
        .flat_map(paths_in_line)
        .collect()
}

/// Splits a line into paths, in whichever way gives the most that exist.
fn paths_in_line(line: &str) -> Vec<PathBuf> {
    let path = |text: &str| files::expanded(Path::new(text));
    let mut best = vec![path(line.trim_matches(['"', '\'']))];
    let existing = |paths: &[PathBuf]| paths.iter().filter(|path| path.exists()).count();
    // A Unix shell escapes with backslashes. In Windows they and apostrophes are part of a path.
    let literal = line.replace('\\', r"\\");
    let without_apostrophes = literal
        .split('"')
        .enumerate()
        .map(|(index, part)| match index % 2 {
            0 => part.replace('\'', r"\'"),
            _ => part.to_owned(),
        });
    for quoted in [
        line.to_owned(),
        without_apostrophes.collect::<Vec<_>>().join("\""),
    ] {
        let words = shell_words::split(&quoted).unwrap_or_default();
        let paths: Vec<_> = words.iter().map(|word| path(word)).collect();
        if existing(&paths) > existing(&best) {
            best = paths;
        }
    }
    best
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_path_may_be_bare_quoted_escaped_a_link_or_one_of_several() {
        let folder = tempfile::tempdir().unwrap();
        // On Unix the backslash is part of a name, and on Windows there are more in the folder.
        let odd = if cfg!(unix) {
            r"o'neil\a.ttr"
        } else {
            "o'neil.ttr"
        };
        let [spaced, odd] = ["my game.ttrm", odd].map(|name| folder.path().join(name));
        for path in [&spaced, &odd] {
            fs::write(path, "").unwrap();
        }
        let [text, odd_text] = [&spaced, &odd].map(|path| path.to_str().unwrap());
        let link = text.replace('\\', "/").replace(' ', "%20");
        let link = link.trim_start_matches('/');
        for line in [
            format!(" {text} "),
            format!("'{text}' "),
            format!("\"{text}\""),
            text.replace('\\', r"\\").replace(' ', "\\ "),
            format!("file:///{link}"),
            format!("FILE://localhost/{link}"),
        ] {
            assert_eq!(typed_paths(&line), [spaced.as_path()], "{line}");
        }
        for several in [
            format!("{odd_text} \"{text}\""),
            format!("{odd_text}\r\n{text}\n"),
        ] {
            assert_eq!(typed_paths(&several), [odd.as_path(), &spaced], "{several}");
        }
        assert_eq!(typed_paths(&format!("'{text}' '{text}'")).len(), 2);
        assert_eq!(typed_paths("no such file"), [Path::new("no such file")]);
        assert_eq!(typed_paths("~"), [dirs::home_dir().unwrap()]);
    }
}

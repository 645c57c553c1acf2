//! Tells from a file's name what it is likely to hold.

use crate::formats::header::EXTENSION;

/// What a file's name says about it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FileKind {
    Replay,
    Game,
    Zip,
    /// macOS keeps a file's attributes under the file's own name with `._` in front, whenever it
    /// writes to a zip or to another system's disk.
    MacAttributes,
    Other,
}

impl FileKind {
    /// Takes a name or a whole path. It looks only at ASCII, so the name may be in any encoding.
    pub fn from_name(path: &[u8]) -> Self {
        let name = path
            .rsplit(|byte| b"/\\".contains(byte))
            .next()
            .unwrap_or_default();
        let extension = match name.iter().rposition(|&byte| byte == b'.') {
            Some(dot) => name[dot + 1..].to_ascii_lowercase(),
            None => Vec::new(),
        };
        match &extension[..] {
            _ if name.starts_with(b"._") => Self::MacAttributes,
            b"ttr" | b"ttrm" => Self::Replay,
            b"zip" => Self::Zip,
            other if other == EXTENSION.as_bytes() => Self::Game,
            _ => Self::Other,
        }
    }

    pub fn from_path(path: &std::path::Path) -> Self {
        Self::from_name(path.as_os_str().as_encoded_bytes())
    }
}

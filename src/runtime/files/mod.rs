//! Where files are kept, how to read one with a size limit, and how to replace one atomically.

mod replace;

use std::env;
use std::fmt::Display;
use std::fs::{self, File};
use std::io::ErrorKind::{NotADirectory, NotFound};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use percent_encoding::percent_decode_str;

pub use replace::{replace, replace_and_sync};

use crate::formats::text::decode;

/// The size limit for settings, boards and notes: 1 MiB.
const MAX_TEXT_BYTES: u64 = 1 << 20;

/// The path of the settings file, or `None` if there is no home folder.
pub fn settings_path() -> Option<PathBuf> {
    let file_in = |folder: PathBuf| folder.join("tetroid").join("config.toml");
    let native = file_in(app_data().or_else(dirs::preference_dir)?);
    if !cfg!(target_os = "macos") {
        return Some(native);
    }
    let usual = named_folder("XDG_CONFIG_HOME").unwrap_or_else(|| expanded(Path::new("~/.config")));
    Some(existing_or_first(native, file_in(usual)))
}

/// `%APPDATA%` on Windows. It overrides the system's folder, as the XDG variables do elsewhere.
fn app_data() -> Option<PathBuf> {
    named_folder("APPDATA").filter(|_| cfg!(windows))
}

fn named_folder(variable: &str) -> Option<PathBuf> {
    Some(PathBuf::from(env::var_os(variable)?)).filter(|folder| folder.is_absolute())
}

/// The first path, unless only the second exists. A dangling link counts as existing.
fn existing_or_first(first: PathBuf, second: PathBuf) -> PathBuf {
    if first.symlink_metadata().is_err() && second.symlink_metadata().is_ok() {
        second
    } else {
        first
    }
}

/// The folder for stored games and their notes, or `None` if there is no home folder.
pub fn data_folder() -> Option<PathBuf> {
    Some(app_data().or_else(dirs::data_dir)?.join("tetroid"))
}

/// Expands a path that the user gave, which may start with `~` or be a `file://` link.
pub fn expanded(path: &Path) -> PathBuf {
    if let Some(path) = path.to_str().and_then(path_in_link) {
        return path.into();
    }
    match (path.strip_prefix("~"), dirs::home_dir()) {
        (Ok(inside), Some(home)) => home.join(inside),
        _ => path.to_owned(),
    }
}

fn path_in_link(link: &str) -> Option<String> {
    let (_, rest) = link
        .split_once("://")
        .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("file"))?;
    let path =
        percent_decode_str(rest.strip_prefix("localhost").unwrap_or(rest)).decode_utf8_lossy();
    Some(match path.as_bytes() {
        [b'/', _, b':', ..] if cfg!(windows) => path[1..].to_owned(),
        [b'/', ..] | [_, b':', ..] => path.into_owned(),
        // It starts with the name of a machine.
        _ => format!("//{path}"),
    })
}

/// The path with `~` for the home folder, for screens that are short of room.
pub fn abbreviated(path: PathBuf) -> PathBuf {
    match dirs::home_dir().map(|home| path.strip_prefix(home)) {
        Some(Ok(inside)) if cfg!(unix) => Path::new("~").join(inside),
        _ => path,
    }
}

/// The whole file, or `None` if it has more than `limit` bytes.
pub fn read_at_most(file: &File, limit: u64) -> io::Result<Option<Vec<u8>>> {
    let length = file.metadata()?.len();
    if length > limit {
        return Ok(None);
    }
    // A device or a pipe has no length, so the limit applies while reading too.
    let mut bytes = Vec::with_capacity(length as usize + 1);
    file.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit {
        return Ok(None);
    }
    Ok(Some(bytes))
}

/// Reads and decodes a small text file. It refuses a pipe or a device, which might never end.
pub fn read_text(path: &Path) -> io::Result<String> {
    // A link to `/dev/null` is a usual way to say "no settings".
    if fs::canonicalize(path).is_ok_and(|target| target == Path::new("/dev/null")) {
        return Ok(String::new());
    }
    refuse_pipe_or_device(path)?;
    read_and_decode(&File::open(path)?)
}

/// Whether a file's text holds nothing. A power cut can leave a file empty, or full of zeros.
pub fn is_blank(text: &str) -> bool {
    text.chars()
        .all(|character| character == '\0' || character.is_whitespace())
}

/// Like [`read_text`], but a missing or blank file is `None`, and an error names the path.
pub fn read_text_if_any(path: &Path) -> Result<Option<String>, String> {
    match read_text(path) {
        Ok(text) => Ok(Some(text).filter(|text| !is_blank(text))),
        Err(error) if matches!(error.kind(), NotFound | NotADirectory) => Ok(None),
        Err(error) => Err(fault(path, cause(&error))),
    }
}

/// Like [`read_text`], for a path that the user typed, which may be a pipe such as `/dev/stdin`.
pub fn read_text_or_pipe(path: &Path) -> io::Result<String> {
    read_and_decode(&open_file_or_pipe(path)?)
}

fn read_and_decode(file: &File) -> io::Result<String> {
    let bytes = read_at_most(file, MAX_TEXT_BYTES)?
        .ok_or_else(|| io::Error::other("it is larger than 1 MiB"))?;
    decode(&bytes).map_err(io::Error::other)
}

fn refuse_pipe_or_device(path: &Path) -> io::Result<()> {
    if fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir()) {
        return Err(io::Error::other("it is a pipe or a device, not a file"));
    }
    Ok(())
}

/// Opens a file or a pipe. A pipe with no writer reads as empty, where `File::open` would wait for
/// ever.
#[cfg(unix)]
fn open_file_or_pipe(path: &Path) -> io::Result<File> {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    use rustix::fs::{Mode, OFlags, fcntl_setfl, open};

    /// A writer that was started together with this program may not have opened the pipe yet.
    const WAIT_FOR_WRITER: Timespec = Timespec {
        tv_sec: 1,
        tv_nsec: 0,
    };

    let flags = OFlags::RDONLY | OFlags::NONBLOCK | OFlags::CLOEXEC;
    let file = File::from(open(path, flags, Mode::empty())?);
    poll(
        &mut [PollFd::new(&file, PollFlags::IN)],
        Some(&WAIT_FOR_WRITER),
    )?;
    // Make reads block again, so that the writer may be as slow as it likes.
    fcntl_setfl(&file, OFlags::empty())?;
    Ok(file)
}

#[cfg(not(unix))]
fn open_file_or_pipe(path: &Path) -> io::Result<File> {
    File::open(path)
}

/// An error's message without "(os error 2)" at its end, which tells a player nothing.
pub fn cause(error: &io::Error) -> String {
    let text = error.to_string();
    match text.split_once(" (os error") {
        Some((message, _)) => message.to_owned(),
        None => text,
    }
}

/// An error message about a file, in the form "path: cause".
pub fn fault(path: &Path, cause: impl Display) -> String {
    format!("{}: {cause}", path.display())
}

#[cfg(test)]
mod tests {
    use tempfile::TempDir;

    use super::*;

    #[test]
    fn the_second_path_is_used_only_if_it_alone_exists() {
        let folder = TempDir::new().unwrap();
        let first = folder.path().join("first");
        let second = folder.path().join("second");
        let chosen = || existing_or_first(first.clone(), second.clone());
        assert_eq!(chosen(), first);
        fs::write(&second, "").unwrap();
        assert_eq!(chosen(), second);
        fs::write(&first, "").unwrap();
        assert_eq!(chosen(), first);
    }
}

//! Replays in a zip, which is how several are usually passed on. Nothing is unpacked to the disk.

use std::io::{self, Read};
use std::path::Path;

use zip::ZipArchive;

use super::reading::open_plain;
use super::sources::has_replay_extension;
use crate::import::{ImportError, MAX_REPLAY_BYTES};

/// A zip may be as large as a replay, and hold so many files, of so many bytes in all.
const MAX_FILES: usize = 2_000;
const MAX_UNPACKED_BYTES: u64 = 1 << 30;

/// A replay in a zip.
pub struct Entry {
    pub index: usize,
    pub name: String,
    /// Unpacked.
    pub size: u64,
}

/// Whether a file starts as a zip does, whatever its name. A pipe is never read to find out.
pub fn is_zip(path: &Path) -> bool {
    let mut start = [0; 4];
    let read = open_plain(path).and_then(|mut file| file.read_exact(&mut start));
    // The second is that of a zip with nothing in it.
    read.is_ok() && matches!(&start, b"PK\x03\x04" | b"PK\x05\x06")
}

/// The replays in a zip, and the number of its other files.
pub fn entries(path: &Path) -> io::Result<(Vec<Entry>, usize)> {
    let mut zip = open(path)?;
    let mut replays = Vec::new();
    let mut others = 0;
    for index in 0..zip.len() {
        let file = zip.by_index_raw(index)?;
        let name = file.name()?.replace('\\', "/");
        // macOS adds a folder of notes, under the same names as the files.
        if file.is_dir() || name.starts_with("__MACOSX/") {
            continue;
        }
        if has_replay_extension(Path::new(&name)) {
            let size = file.size();
            replays.push(Entry { index, name, size });
        } else {
            others += 1;
        }
    }
    let unpacked = replays
        .iter()
        .map(|entry| entry.size)
        .fold(0, u64::saturating_add);
    if unpacked > MAX_UNPACKED_BYTES {
        return Err(too_large("its replays unpack to more than 1 GiB"));
    }
    Ok((replays, others))
}

/// The crate fails as soon as an entry unpacks to more than it says that it holds.
pub fn read(path: &Path, entry: &Entry) -> io::Result<Vec<u8>> {
    if entry.size > MAX_REPLAY_BYTES {
        return Err(io::Error::other(ImportError::TOO_MANY_BYTES.to_string()));
    }
    let mut bytes = Vec::with_capacity(entry.size as usize);
    open(path)?.by_index(entry.index)?.read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn open(path: &Path) -> io::Result<ZipArchive<impl Read + io::Seek + use<>>> {
    let file = open_plain(path)?;
    if file.metadata()?.len() > MAX_REPLAY_BYTES {
        return Err(too_large("it has more than 32 MiB"));
    }
    let zip = ZipArchive::new(io::BufReader::new(file))
        .map_err(|error| io::Error::other(format!("this zip is damaged or cut short: {error}")))?;
    if zip.len() > MAX_FILES {
        return Err(too_large(&format!("it has more than {MAX_FILES} files")));
    }
    Ok(zip)
}

fn too_large(reason: &str) -> io::Error {
    io::Error::other(format!(
        "this zip is too large, as {reason}; unpack it, and give its folder"
    ))
}

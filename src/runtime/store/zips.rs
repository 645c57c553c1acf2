//! Replays in a zip, which is how several are usually passed on. Nothing is unpacked to the disk.

use std::io::{self, Read};
use std::path::Path;

use zip::ZipArchive;

use super::file_names::FileKind;
use super::reading::open_plain;
use crate::import::{ImportError, MAX_REPLAY_BYTES};

/// A zip of replays may be as large as one replay. These limit its files and their total size.
const MAX_FILES: usize = 2_000;
const MAX_UNPACKED_BYTES: u64 = 1 << 30;

/// A replay in a zip.
pub struct Entry {
    pub index: usize,
    pub name: String,
    /// Its size once it is unpacked.
    pub size: u64,
}

/// What a zip holds.
#[derive(Default)]
pub struct Contents {
    pub replays: Vec<Entry>,
    /// The names of the zips inside it, which are not opened.
    pub inner_zips: Vec<String>,
    pub other_files: usize,
}

impl Contents {
    pub fn may_have_replays(&self) -> bool {
        !self.replays.is_empty() || !self.inner_zips.is_empty()
    }
}

/// Whether a file starts as a zip does, whatever its name. A pipe is never read to find out.
pub fn is_zip(path: &Path) -> bool {
    let mut start = [0; 4];
    let read = open_plain(path).and_then(|mut file| file.read_exact(&mut start));
    // The second is that of a zip with nothing in it.
    read.is_ok() && matches!(&start, b"PK\x03\x04" | b"PK\x05\x06")
}

/// Lists a zip. The limits apply only if it has replays, since a folder of downloads has many large
/// zips that are nothing to do with this game.
pub fn list(path: &Path) -> io::Result<Contents> {
    let mut zip = open(path)?;
    let mut contents = Contents::default();
    for index in 0..zip.len() {
        let file = zip.by_index_raw(index)?;
        let name = String::from_utf8_lossy(file.name_raw());
        let name = name.trim_start_matches(['/', '\\']).to_owned();
        match FileKind::from_name(file.name_raw()) {
            _ if file.is_dir() => {}
            FileKind::MacAttributes => {}
            FileKind::Replay => contents.replays.push(Entry {
                index,
                name,
                size: file.size(),
            }),
            FileKind::Zip => contents.inner_zips.push(name),
            FileKind::Game | FileKind::Other => contents.other_files += 1,
        }
    }
    let unpacked = contents
        .replays
        .iter()
        .map(|entry| entry.size)
        .fold(0, u64::saturating_add);
    if contents.replays.is_empty() {
        Ok(contents)
    } else if path.metadata()?.len() > MAX_REPLAY_BYTES {
        Err(too_large("it is larger than 32 MiB"))
    } else if zip.len() > MAX_FILES {
        Err(too_large(&format!("it has more than {MAX_FILES} files")))
    } else if unpacked > MAX_UNPACKED_BYTES {
        Err(too_large("its replays unpack to more than 1 GiB"))
    } else {
        Ok(contents)
    }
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
    ZipArchive::new(io::BufReader::new(open_plain(path)?))
        .map_err(|error| io::Error::other(format!("this zip is damaged or cut short: {error}")))
}

fn too_large(reason: &str) -> io::Error {
    io::Error::other(format!(
        "this zip is too large, because {reason}. Unpack it, and use the folder"
    ))
}

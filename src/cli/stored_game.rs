//! Opens the stored game that a `FILE|last` argument names.

use std::path::Path;

use super::output::{self, Failure};
use crate::app::records::{Opened, Record};
use crate::game::{Setup, Side};
use crate::runtime::files::fault;
use crate::runtime::store::Archive;
use crate::timing::History;

/// Opens a game of any kind.
pub fn open(archive: &Archive, game: &Path) -> Result<Opened, Failure> {
    open_matching(archive, game, |_| true)
}

/// Opens a file or, for `last`, the latest stored game that is wanted.
fn open_matching(
    archive: &Archive,
    game: &Path,
    is_wanted: impl Fn(&Record) -> bool,
) -> Result<Opened, Failure> {
    if game != Path::new("last") {
        return Ok(archive.open_named(game)?);
    }
    for record in archive.records()? {
        match record {
            Ok(record) if is_wanted(&record) => return Ok(archive.open(&record.path)?),
            Ok(_) => {}
            Err(fault) => output::remark(format_args!("skipped {fault}")),
        }
    }
    let cause = "there is no last game: none is stored yet";
    Err(Failure::Other(cause.into()))
}

/// A stored falling-block game, for the commands that need pieces and so cannot take Tumble.
pub struct PlayedGame {
    pub setup: Setup,
    /// The player's own board, not an opponent's.
    pub history: History,
    /// Its name in the data folder, if it is there.
    pub file: Option<String>,
}

impl PlayedGame {
    pub fn open(archive: &Archive, game: &Path) -> Result<Self, Failure> {
        let has_pieces = |record: &Record| record.header.game.setup().is_some();
        let Opened { recording, file } = open_matching(archive, game, has_pieces)?;
        let Some(setup) = recording.header.game.setup() else {
            return Err(fault(game, "it is a game of Tumble, which has no pieces").into());
        };
        Ok(Self {
            setup: setup.clone(),
            history: recording.history(setup, Side::Home),
            file,
        })
    }
}

//! Reads lines with a length limit, since a peer or a bot may never send a line break.

use std::io::{self, BufRead, Read};

/// The next line with its line break, or `None` at the end of the input.
///
/// A line over `limit` bytes is an error of kind `InvalidData`, and its rest is left unread.
pub fn read_line(reader: &mut impl BufRead, limit: usize) -> io::Result<Option<Vec<u8>>> {
    let mut line = Vec::new();
    reader.take(limit as u64).read_until(b'\n', &mut line)?;
    if line.len() == limit && !line.ends_with(b"\n") {
        return Err(io::Error::new(
            io::ErrorKind::InvalidData,
            format!("a line is longer than {limit} bytes"),
        ));
    }
    if line.is_empty() {
        return Ok(None);
    }
    Ok(Some(line))
}

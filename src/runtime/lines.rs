//! Lines from a stream that cannot be trusted to end them.

use std::io::{self, BufRead, Read};

/// The next line, or `None` at the end. One over `limit` bytes is an error of kind `InvalidData`.
pub fn read_line(reader: &mut impl BufRead, limit: usize) -> io::Result<Option<Vec<u8>>> {
    let mut line = Vec::new();
    reader.take(limit as u64).read_until(b'\n', &mut line)?;
    if line.len() == limit && !line.ends_with(b"\n") {
        return Err(io::Error::new(
            io::ErrorKind::InvalidData,
            format!("a line is longer than {limit} bytes"),
        ));
    }
    Ok(Some(line).filter(|line| !line.is_empty()))
}

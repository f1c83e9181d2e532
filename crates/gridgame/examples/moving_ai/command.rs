//! What the `paths` and `sight` programs share.

use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::Path;
use std::process::ExitCode;

use gridgame::Invalid;
use gridgame::lab::{Error, read_text};

/// In mebibytes. A map of the largest size is just over 256.
const LARGEST_FILE: u64 = 260;

/// Reads a file, and names it in any error.
pub fn read<T>(path: &Path, parse: impl FnOnce(&str) -> Result<T, Invalid>) -> Result<T, Error> {
    parse(&read_text(path, LARGEST_FILE)?).map_err(|error| Error::in_file(path, error))
}

/// Prints the lines or the error, and gives the exit status.
pub fn finish(lines: Result<Vec<String>, Error>) -> ExitCode {
    let print = |lines: Vec<String>| {
        let mut out = BufWriter::new(io::stdout().lock());
        lines.iter().try_for_each(|line| writeln!(out, "{line}")).and_then(|()| out.flush())
    };
    let message = match lines.map(print) {
        Err(error) => error.to_string(),
        Ok(Err(error)) if error.kind() != ErrorKind::BrokenPipe => error.to_string(),
        Ok(_) => return ExitCode::SUCCESS,
    };
    eprintln!("error: {message}");
    ExitCode::from(2)
}

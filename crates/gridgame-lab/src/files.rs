//! Reading users' files.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::Error;

/// Reads a text file of at most `limit` mebibytes, or standard input if the path is `-`.
///
/// # Errors
/// If it cannot be read or is too large.
pub fn read_text(path: &Path, limit: u64) -> Result<String, Error> {
    let too_large = || io::Error::other(format!("it is larger than the limit of {limit} MiB"));
    let read = || {
        let source: Box<dyn Read> = if path == Path::new("-") {
            Box::new(io::stdin())
        } else if path.metadata()?.len() > limit << 20 {
            return Err(too_large());
        } else {
            Box::new(File::open(path)?)
        };
        // A pipe or a device has no length to ask for.
        let mut bytes = Vec::new();
        let length = source.take((limit << 20) + 1).read_to_end(&mut bytes)?;
        if length as u64 > limit << 20 { Err(too_large()) } else { Ok(bytes) }
    };
    let bytes = read().map_err(|error| Error::in_file(path, error))?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// The line, counted from 1, that holds a byte of `text`.
pub fn line_at(text: &str, offset: usize) -> u32 {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count() as u32
}

/// A file's ending, in lower case.
pub(crate) fn ending(name: impl AsRef<Path>) -> String {
    name.as_ref().extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// `path` itself, or if it is a folder, the files below it that have one of the `endings`, in
/// order of name.
///
/// # Errors
/// If a folder cannot be read, or holds no such file.
pub fn files_under(path: &Path, endings: &[&str]) -> Result<Vec<PathBuf>, Error> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut files = Vec::new();
    for entry in WalkDir::new(path).sort_by_file_name() {
        let file = entry.map_err(Error::unusable)?.into_path();
        if file.is_file() && endings.contains(&ending(&file).as_str()) {
            files.push(file);
        }
    }
    if files.is_empty() {
        let endings = endings.join(" or .");
        return Err(Error::in_file(
            path,
            format_args!("there is no .{endings} file in this folder"),
        ));
    }
    Ok(files)
}

//! Reading and writing users' files.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use encoding_rs::UTF_8;
use encoding_rs_io::DecodeReaderBytesBuilder;
use gridgame_content::ending;
use walkdir::WalkDir;

use crate::{Disk, Error, Storage};

/// Opens a text file, or standard input if the path is `-`, as UTF-8 without a byte order mark.
fn open(storage: &dyn Storage, path: &Path) -> io::Result<impl Read + use<>> {
    let source = storage.open(path)?;
    Ok(DecodeReaderBytesBuilder::new().encoding(Some(UTF_8)).bom_override(true).build(source))
}

/// Reads a text file of at most `limit` mebibytes, or standard input if the path is `-`.
///
/// # Errors
/// If it cannot be read or is too large.
pub fn read_text(path: &Path, limit: u64) -> Result<String, Error> {
    read_stored(&Disk, path, limit)
}

pub(crate) fn read_stored(storage: &dyn Storage, path: &Path, limit: u64) -> Result<String, Error> {
    let too_large = || io::Error::other(format!("it is larger than the limit of {limit} MiB"));
    let read = || {
        if path.metadata().is_ok_and(|file| file.len() > limit << 20) {
            return Err(too_large());
        }
        // A pipe or a device has no length to ask for.
        let mut bytes = Vec::new();
        let length = open(storage, path)?.take((limit << 20) + 1).read_to_end(&mut bytes)?;
        if length as u64 > limit << 20 {
            return Err(too_large());
        }
        String::from_utf8(bytes).map_err(io::Error::other)
    };
    read().map_err(|error| Error::in_file(path, error))
}

/// The lines of a file or of standard input, each as soon as it has arrived.
///
/// # Errors
/// If the file cannot be opened. A line is an error if it cannot be read or is over 4 MiB.
pub fn read_lines(
    path: &Path,
) -> Result<impl Iterator<Item = Result<String, Error>> + use<>, Error> {
    const LONGEST_LINE: u64 = 4 << 20;
    let mut reader =
        BufReader::new(open(&Disk, path).map_err(|error| Error::in_file(path, error))?);
    Ok(std::iter::from_fn(move || {
        let mut line = Vec::new();
        match reader.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line) {
            Ok(0) => None,
            Ok(length) if length as u64 == LONGEST_LINE => {
                Some(Err(Error::unusable("the line is longer than the limit of 4 MiB")))
            }
            Ok(_) => Some(String::from_utf8(line).map_err(Error::unusable)),
            Err(error) => Some(Err(Error::unusable(error))),
        }
    }))
}

/// Writes a whole file or none of it: one that is already there is replaced only at the end.
///
/// # Errors
/// If it cannot be written. An [`Error`] that `write` wraps in its own is passed on as it is.
pub fn write_file(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Error> {
    let fill = |file: File| {
        let mut file = BufWriter::new(file);
        write(&mut file).and_then(|()| file.flush())
    };
    let replace = || {
        // Opening it first keeps a read-only file from being replaced by a rename.
        let target = match File::options().write(true).open(path) {
            Ok(device) if !device.metadata()?.is_file() => return fill(device),
            Ok(_) => path.canonicalize()?,
            Err(error) if error.kind() == io::ErrorKind::NotFound => path.to_owned(),
            Err(error) => return Err(error),
        };
        let draft = target.with_added_extension(format!("{}.part", std::process::id()));
        let written = fill(File::create_new(&draft)?).and_then(|()| fs::rename(&draft, target));
        written.inspect_err(|_| _ = fs::remove_file(&draft))
    };
    let unwritable = |error| Error::in_file(path, format_args!("cannot write here: {error}"));
    replace().map_err(|error| error.downcast().unwrap_or_else(unwritable))
}

/// The line, counted from 1, that holds a byte of `text`.
pub fn line_at(text: &str, offset: usize) -> u32 {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count() as u32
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

//! Where recordings are kept.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

/// A service that keeps files: the [`Disk`], or a browser's storage.
#[allow(clippy::missing_errors_doc)]
pub trait Storage: Send + Sync {
    /// Opens a file for reading.
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>>;

    /// Makes an empty file, and its folder. It fails with `AlreadyExists` if the name is taken.
    fn claim(&self, path: &Path) -> io::Result<()>;

    /// Opens an empty or new file for writing.
    fn write(&self, path: &Path) -> io::Result<Box<dyn Write + Send>>;

    /// The files in a folder, in any order.
    fn list(&self, folder: &Path) -> Vec<PathBuf>;

    /// Removes a file.
    fn remove(&self, path: &Path) -> io::Result<()>;

    /// Whether the program can end with no chance to write again, as a page does when it is closed
    /// or panics. A recording then always has a [tail](Self::set_tail): its closing line, or while
    /// a turn runs, the line that says that this turn failed.
    fn needs_tail(&self) -> bool {
        false
    }

    /// Sets the bytes that end a file until it is next written to.
    fn set_tail(&self, _path: &Path, _tail: &[u8]) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

/// The file system.
#[derive(Clone, Copy, Debug)]
pub struct Disk;

impl Storage for Disk {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>> {
        Ok(if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
    }

    fn claim(&self, path: &Path) -> io::Result<()> {
        // A file in the folder's place must not pass for a name that is taken.
        let in_the_way = |error: io::Error| io::Error::other(error.to_string());
        path.parent().map_or(Ok(()), fs::create_dir_all).map_err(in_the_way)?;
        File::create_new(path).map(drop)
    }

    fn write(&self, path: &Path) -> io::Result<Box<dyn Write + Send>> {
        Ok(Box::new(File::create(path)?))
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        fs::read_dir(folder).into_iter().flatten().flatten().map(|file| file.path()).collect()
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        fs::remove_file(path)
    }
}

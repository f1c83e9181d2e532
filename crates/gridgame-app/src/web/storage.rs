//! Files in the browser's local storage, which alone has them safe before a write returns.
//!
//! A value can only be replaced whole, so a file is a row of pieces, `PATH#0`, `PATH#1` and so on,
//! and then `PATH#tail`.

use std::cell::RefCell;
use std::io::{self, Cursor, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use gridgame_lab::Storage;

use super::{thrown, window};

/// The length from which a piece is not added to.
const PIECE: usize = 2048;

thread_local! {
    /// The file that the player last opened. It takes none of the storage's little room.
    static LENT: RefCell<(PathBuf, Vec<u8>)> = RefCell::default();
}

pub struct LocalStorage;

fn items() -> io::Result<web_sys::Storage> {
    let items = window().local_storage().map_err(|error| io::Error::other(thrown(error)))?;
    items.ok_or_else(|| io::Error::other("this browser has no storage"))
}

fn key(path: &Path, piece: impl std::fmt::Display) -> String {
    format!("{}#{piece}", path.display())
}

fn get(key: &str) -> Option<String> {
    items().ok()?.get_item(key).ok()?
}

fn unset(key: &str) -> io::Result<()> {
    items()?.remove_item(key).map_err(|error| io::Error::other(thrown(error)))
}

fn pieces(path: &Path) -> impl Iterator<Item = String> {
    (0..).map_while(|piece: u32| get(&key(path, piece)))
}

impl LocalStorage {
    pub fn lend(&self, path: &Path, bytes: Vec<u8>) {
        LENT.set((path.to_owned(), bytes));
    }

    pub fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        if let Some(lent) = LENT.with_borrow(|(name, bytes)| (name == path).then(|| bytes.clone()))
        {
            return Ok(lent);
        }
        get(&key(path, 0)).ok_or(ErrorKind::NotFound)?;
        Ok(pieces(path).chain(get(&key(path, "tail"))).collect::<String>().into_bytes())
    }

    /// Sets a piece of a file. To make room it removes the files of that folder whose names come
    /// earlier, which are the older recordings.
    fn set(&self, path: &Path, piece: impl std::fmt::Display, text: &[u8]) -> io::Result<()> {
        let (key, text) = (key(path, piece), str::from_utf8(text).map_err(io::Error::other)?);
        while items()?.set_item(&key, text).is_err() {
            let oldest = self.list(path.parent().unwrap_or(path)).into_iter().min();
            let full = || io::Error::other("the browser's storage is full");
            self.remove(&oldest.filter(|oldest| oldest.as_path() < path).ok_or_else(full)?)?;
        }
        Ok(())
    }
}

impl Storage for LocalStorage {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>> {
        Ok(Box::new(Cursor::new(self.read(path)?)))
    }

    fn claim(&self, path: &Path) -> io::Result<()> {
        match get(&key(path, 0)) {
            Some(_) => Err(ErrorKind::AlreadyExists.into()),
            None => self.set(path, 0, b""),
        }
    }

    fn write(&self, path: &Path) -> io::Result<Box<dyn Write + Send>> {
        Ok(Box::new(Writer { path: path.to_owned(), number: 0, piece: Vec::new(), stored: 0 }))
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let keys = items().map(|items| js_sys::Object::keys(&items)).unwrap_or_default();
        let files = keys.iter().filter_map(|key| Some(key.as_string()?.strip_suffix("#0")?.into()));
        files.filter(|file: &PathBuf| file.parent() == Some(folder)).collect()
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        unset(&key(path, "tail"))?;
        (0..pieces(path).count()).rev().try_for_each(|piece| unset(&key(path, piece)))
    }

    fn needs_tail(&self) -> bool {
        true
    }

    fn set_tail(&self, path: &Path, tail: &[u8]) -> io::Result<()> {
        self.set(path, "tail", tail)
    }
}

/// Stores what was written at each flush, which must come between two characters.
struct Writer {
    path: PathBuf,
    number: u32,
    piece: Vec<u8>,
    /// How much of the piece is in the storage.
    stored: usize,
}

impl Write for Writer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.piece.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        if self.stored < self.piece.len() {
            unset(&key(&self.path, "tail"))?;
            LocalStorage.set(&self.path, self.number, &self.piece)?;
            if self.piece.len() >= PIECE {
                self.number += 1;
                self.piece.clear();
            }
            self.stored = self.piece.len();
        }
        Ok(())
    }
}

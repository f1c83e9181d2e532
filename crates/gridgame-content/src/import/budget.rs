//! Limits on what a small file can make the importer do.

use std::io::{self, Write};

use gridgame_core::Invalid;
use serde::Serialize;

/// The most cells in one layer or chunk: 4096 by 4096.
pub const MOST_IN_LAYER: u64 = 1 << 24;
/// The most cells in all layers together, empty ones included.
const MOST_CELLS: u64 = 1 << 27;
/// The most memory for cells that are not empty, objects, properties and other files' texts.
const MOST_MEBIBYTES: usize = 128;

#[derive(Default)]
pub struct Budget {
    cells: u64,
    bytes: usize,
}

impl Budget {
    /// Takes the cells of a layer, before any is decoded, and returns how many they are.
    pub fn decode(&mut self, width: u32, height: u32) -> Result<usize, Invalid> {
        let cells = u64::from(width) * u64::from(height);
        if cells > MOST_IN_LAYER {
            let error = format!("{width}x{height} is over the limit of {MOST_IN_LAYER} cells");
            return Err(Invalid::new(error));
        }
        self.cells += cells;
        if self.cells > MOST_CELLS {
            return Err(Invalid::new(format!(
                "the layers are over the limit of {MOST_CELLS} cells"
            )));
        }
        Ok(cells as usize)
    }

    /// Takes memory, before it is allocated.
    pub fn keep(&mut self, bytes: usize) -> Result<(), Invalid> {
        self.bytes = self.bytes.saturating_add(bytes);
        if self.bytes > MOST_MEBIBYTES << 20 {
            let error = format!("unpacked, the level is over the limit of {MOST_MEBIBYTES} MiB");
            return Err(Invalid::new(error));
        }
        Ok(())
    }

    /// Takes the memory of a value that one file can have copied many times, as a template is.
    pub fn keep_copy<T: Serialize>(&mut self, value: T) -> Result<T, Invalid> {
        /// How much larger than its JSON a value of small parts is in memory.
        const GROWTH: usize = 4;
        let mut length = Length(0);
        _ = serde_json::to_writer(&mut length, &value);
        self.keep(size_of::<T>() + length.0 * GROWTH).map(|()| value)
    }
}

struct Length(usize);

impl Write for Length {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0 += bytes.len();
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

//! A tile layer's data, in each of its encodings.

use std::io::{self, Read};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::read::{GzDecoder, ZlibDecoder};
use gridgame_core::Invalid;
use ruzstd::decoding::StreamingDecoder;

use super::format::{Chunk, Data};
use crate::import::Budget;
use crate::{Cell, MapLayer};

/// The top four bits of a GID flip or turn its tile. The fourth is for hexes.
const FLAG_SHIFT: u32 = 28;

pub fn without_flags(gid: u32) -> u32 {
    gid & ((1 << FLAG_SHIFT) - 1)
}

/// Fills the layer's cells and flips.
pub fn read(
    chunks: Vec<Chunk>,
    compression: &str,
    layer: &mut MapLayer,
    budget: &mut Budget,
) -> Result<(), Invalid> {
    for Chunk { x: left, y: top, width, height, data } in chunks {
        let count = budget.decode(width, height)?;
        if left.checked_add_unsigned(width).and(top.checked_add_unsigned(height)).is_none() {
            return Err(Invalid::new(format!("the chunk at {left},{top} is too far out")));
        }
        let mut found = 0;
        let mut take = |gid: u32| {
            if found == count {
                return Err(Invalid::new(format!("there are more tiles than {width}x{height}")));
            }
            if without_flags(gid) != 0 {
                let (x, y) = (found as u32 % width, found as u32 / width);
                let (x, y, flags) = (left + x as i32, top + y as i32, gid >> FLAG_SHIFT);
                budget.keep(size_of::<Cell>() << u32::from(flags != 0))?;
                layer.cells.push(Cell(x, y, without_flags(gid)));
                layer.flips.extend((flags != 0).then_some(Cell(x, y, flags)));
            }
            found += 1;
            Ok(())
        };
        match data {
            Data::Gids(gids) => gids.into_iter().try_for_each(take)?,
            Data::Base64(text) => unpack(&text, compression, &mut take)?,
        }
        if found != count {
            return Err(Invalid::new(format!("there are {found} tiles, not {width}x{height}")));
        }
    }
    for cells in [&mut layer.cells, &mut layer.flips] {
        cells.sort_by_key(|&Cell(x, y, _)| (y, x));
    }
    Ok(())
}

/// Unpacks a piece at a time, so that data that is too long is refused before it takes memory.
fn unpack(
    text: &str,
    compression: &str,
    take: &mut impl FnMut(u32) -> Result<(), Invalid>,
) -> Result<(), Invalid> {
    const PIECE: u64 = 1 << 16;
    let damaged =
        |error: io::Error| Invalid::new(format!("the {compression} data is damaged: {error}"));
    let packed = STANDARD.decode(text.split_ascii_whitespace().collect::<String>());
    let packed = packed.map_err(|error| Invalid::new(format!("the Base64 is damaged: {error}")))?;
    let mut reader: Box<dyn Read> = match compression {
        _ if packed.is_empty() => return Ok(()),
        "" => Box::new(&packed[..]),
        "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(GzDecoder::new(&packed[..])),
        "zstd" => {
            Box::new(StreamingDecoder::new(&packed[..]).map_err(io::Error::other).map_err(damaged)?)
        }
        other => return Err(Invalid::expected("the compression zlib, gzip or zstd", other)),
    };
    let mut piece = Vec::new();
    while reader.by_ref().take(PIECE).read_to_end(&mut piece).map_err(damaged)? > 0 {
        let (gids, []) = piece.as_chunks() else {
            return Err("the data ends within a tile".into());
        };
        gids.iter().try_for_each(|&gid| take(u32::from_le_bytes(gid)))?;
        piece.clear();
    }
    Ok(())
}

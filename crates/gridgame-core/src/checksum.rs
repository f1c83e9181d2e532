//! Checksums that are the same on every platform and compiler.

use alloc::string::{String, ToString};
use core::fmt::{self, Debug, Display, Formatter};

use crate::{Invalid, State, Text};

/// The XXH64 hash of a state's little-endian bytes. Its text form is 16 hex digits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Checksum(pub u64);

impl Checksum {
    /// The checksum of everything in `state`.
    #[inline]
    pub fn of(state: &(impl State + ?Sized)) -> Self {
        let mut hasher = Hasher::new();
        state.hash_into(&mut hasher);
        hasher.finish()
    }

    /// A key for search, which leaves out the fields marked `#[state(history)]`.
    #[inline]
    pub fn of_position(state: &(impl State + ?Sized)) -> Self {
        let mut hasher = Hasher { covers_history: false, ..Hasher::new() };
        state.hash_into(&mut hasher);
        hasher.finish()
    }
}

impl Display for Checksum {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl Debug for Checksum {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl Text for Checksum {
    fn to_text(&self) -> String {
        self.to_string()
    }

    fn from_text(text: &str) -> Result<Self, Invalid> {
        let value = u64::from_str_radix(text, 16).ok().filter(|_| text.len() == 16);
        value.map(Self).ok_or_else(|| Invalid::expected("a checksum of 16 hex digits", text))
    }
}

const PRIME: [u64; 5] = [
    0x9e37_79b1_85eb_ca87,
    0xc2b2_ae3d_27d4_eb4f,
    0x1656_67b1_9e37_79f9,
    0x85eb_ca77_c2b2_ae63,
    0x27d4_eb2f_1656_67c5,
];
const STRIPE: usize = 32;
/// Several stripes are gathered before any is mixed, so that a small write is only a store.
const BUFFER: usize = 8 * STRIPE;

/// Streaming XXH64 with seed 0. You need it only to implement [`State`] by hand.
pub struct Hasher {
    lanes: [u64; 4],
    mixed: u64,
    buffer: [u8; BUFFER],
    buffered: usize,
    covers_history: bool,
}

impl Default for Hasher {
    #[inline]
    fn default() -> Self {
        Self::new()
    }
}

impl Hasher {
    /// A hasher that has seen nothing.
    #[inline]
    pub fn new() -> Self {
        let lanes = [PRIME[0].wrapping_add(PRIME[1]), PRIME[1], 0, PRIME[0].wrapping_neg()];
        Self { lanes, mixed: 0, buffer: [0; BUFFER], buffered: 0, covers_history: true }
    }

    /// False while a position key is being made, which leaves out counters and past positions.
    #[inline]
    pub fn covers_history(&self) -> bool {
        self.covers_history
    }

    /// Adds bytes. How they are split between calls makes no difference.
    #[inline]
    pub fn write(&mut self, bytes: &[u8]) {
        match self.reserve(bytes.len()) {
            Some(room) => room.copy_from_slice(bytes),
            None => self.write_past_buffer(bytes),
        }
    }

    /// Adds a collection's length, as 64 bits on every platform.
    #[inline]
    pub fn write_len(&mut self, len: usize) {
        self.write(&(len as u64).to_le_bytes());
    }

    /// Adds `N` bytes for each item, in a loop that the compiler can vectorise.
    #[inline]
    pub fn write_each<T, const N: usize>(&mut self, items: &[T], bytes: impl Fn(&T) -> [u8; N]) {
        let fill = |room: &mut [u8], items: &[T]| {
            for (slot, item) in room.as_chunks_mut().0.iter_mut().zip(items) {
                *slot = bytes(item);
            }
        };
        if let Some(room) = self.reserve(items.len().saturating_mul(N)) {
            return fill(room, items);
        }
        let mut batch = [0; 4 * BUFFER];
        for items in items.chunks(batch.len() / N) {
            fill(&mut batch, items);
            self.write(&batch[..items.len() * N]);
        }
    }

    #[inline]
    fn reserve(&mut self, len: usize) -> Option<&mut [u8]> {
        let end = self.buffered.wrapping_add(len);
        let room = self.buffer.get_mut(self.buffered..end)?;
        self.buffered = end;
        Some(room)
    }

    #[cold]
    fn write_past_buffer(&mut self, bytes: &[u8]) {
        let (head, rest) = bytes.split_at(BUFFER - self.buffered);
        self.buffer[self.buffered..].copy_from_slice(head);
        mix_stripes(&mut self.lanes, &self.buffer);
        let tail = mix_stripes(&mut self.lanes, rest);
        self.mixed += (BUFFER + rest.len() - tail.len()) as u64;
        self.buffer[..tail.len()].copy_from_slice(tail);
        self.buffered = tail.len();
    }

    /// The checksum of the bytes so far.
    #[inline]
    pub fn finish(&self) -> Checksum {
        let mut lanes = self.lanes;
        let tail = mix_stripes(&mut lanes, &self.buffer[..self.buffered]);
        let total = self.mixed.wrapping_add(self.buffered as u64);
        let start = if total < STRIPE as u64 { PRIME[4] } else { merge(lanes) };
        let hash = mix_tail(start.wrapping_add(total), tail);
        let hash = (hash ^ (hash >> 33)).wrapping_mul(PRIME[1]);
        let hash = (hash ^ (hash >> 29)).wrapping_mul(PRIME[2]);
        Checksum(hash ^ (hash >> 32))
    }
}

#[inline]
fn round(lane: u64, word: u64) -> u64 {
    lane.wrapping_add(word.wrapping_mul(PRIME[1])).rotate_left(31).wrapping_mul(PRIME[0])
}

/// Mixes the whole stripes in `bytes` and returns what is left over.
#[inline]
fn mix_stripes<'a>(lanes: &mut [u64; 4], bytes: &'a [u8]) -> &'a [u8] {
    let (stripes, rest) = bytes.as_chunks::<STRIPE>();
    for stripe in stripes {
        for (lane, &word) in lanes.iter_mut().zip(stripe.as_chunks().0) {
            *lane = round(*lane, u64::from_le_bytes(word));
        }
    }
    rest
}

#[inline]
fn merge(lanes: [u64; 4]) -> u64 {
    let turned = lanes.iter().zip([1, 7, 12, 18]).map(|(lane, by)| lane.rotate_left(by));
    lanes.iter().fold(turned.fold(0, u64::wrapping_add), |hash, &lane| {
        (hash ^ round(0, lane)).wrapping_mul(PRIME[0]).wrapping_add(PRIME[3])
    })
}

#[inline]
fn mix_tail(mut hash: u64, tail: &[u8]) -> u64 {
    let (words, rest) = tail.as_chunks();
    for &word in words {
        hash ^= round(0, u64::from_le_bytes(word));
        hash = hash.rotate_left(27).wrapping_mul(PRIME[0]).wrapping_add(PRIME[3]);
    }
    let (halves, bytes) = rest.as_chunks();
    for &half in halves {
        hash ^= u64::from(u32::from_le_bytes(half)).wrapping_mul(PRIME[0]);
        hash = hash.rotate_left(23).wrapping_mul(PRIME[1]).wrapping_add(PRIME[2]);
    }
    for &byte in bytes {
        hash ^= u64::from(byte).wrapping_mul(PRIME[4]);
        hash = hash.rotate_left(11).wrapping_mul(PRIME[0]);
    }
    hash
}

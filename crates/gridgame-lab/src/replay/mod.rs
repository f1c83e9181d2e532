//! Replay files: JSON Lines that are appended as a game is played.

mod playback;
mod read;
mod record;
mod rewrite;

use std::borrow::Cow;
use std::collections::BTreeMap;

use gridgame_core::Seat;
use serde::{Deserialize, Serialize};

pub use playback::{Mismatch, Playback};
pub use read::Replay;
pub(crate) use record::Recorder;
pub use rewrite::Rewritten;

/// The newest format that can be read, and the one that is written.
pub(crate) const FORMAT_VERSION: u32 = 1;

/// The first line.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Header {
    pub format_version: u32,
    pub game: String,
    pub rules_version: u32,
    pub seed: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level: Option<String>,
    pub setup: BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub bots: BTreeMap<Seat, String>,
    pub checksum: String,
}

/// Any later line. Which fields it has tells what kind it is.
#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
struct Line<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    turn: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    input: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    checksum: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    failed: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    undo_to: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    end: Option<u32>,
    /// On the closing line of a game that is over, how it ended.
    #[serde(skip_serializing_if = "Option::is_none")]
    status: Option<Cow<'a, str>>,
}

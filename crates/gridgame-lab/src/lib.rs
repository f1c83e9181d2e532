//! Games as data: levels, sessions, replays and scenarios, and the tools that check and explain
//! them.
//!
//! A game's type is erased here, once, by [`Rules::of`]. Everything else in this crate, and the
//! front ends above it, is compiled once for all games.

pub mod check;
mod erased;
mod error;
pub mod explain;
mod files;
mod levels;
mod panics;
mod replay;
mod rules;
mod scenario;
mod session;
mod settings_file;
mod sources;
mod storage;
mod verify;

pub use erased::{AnyEvent, AnyLog, AnyTimeline, Audience};
pub use error::{Error, Fault, TurnFailure, counted};
pub use files::{files_under, line_at, read_lines, read_text, write_file};
pub use gridgame_content::lookup;
pub use levels::{LevelEntry, Levels, read_maps};
pub use panics::{catch, is_catching};
pub use replay::{Mismatch, Playback, Replay, Rewritten};
pub use rules::{Rules, Start};
pub use scenario::Scenario;
pub use session::Session;
pub use sources::{CONTENT_KEY, LEVELS_FOLDER, Sources, Stamp};
pub use storage::{Disk, Storage};
pub use verify::{Case, assert_verifies};

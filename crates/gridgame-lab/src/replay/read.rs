//! Reading a replay file, which may have been cut short.

use std::collections::BTreeMap;
use std::path::Path;

use gridgame_core::{Checksum, Invalid, Seat, Text};
use serde::Deserialize;

use super::{FORMAT_VERSION, Header, Line};
use crate::files::read_stored;
use crate::{Disk, Error, Storage};

/// The largest replay, in mebibytes: about four million turns.
const LARGEST_FILE: u64 = 256;

/// A recorded game. Reading one checks its form; [`play`](Self::play) checks it against the rules.
#[derive(Clone, Debug)]
pub struct Replay {
    pub(super) origin: String,
    pub(super) header: Header,
    /// Each with its line number.
    pub(super) steps: Vec<(u32, Step)>,
    turns: u32,
    closed: bool,
    ending: Option<String>,
}

#[derive(Clone, Debug)]
pub(super) enum Step {
    Turn { input: String, checksum: Checksum },
    Failure { input: String },
    UndoTo(u32),
}

impl Replay {
    /// Reads a file. One that was cut short opens up to its last whole turn.
    ///
    /// # Errors
    /// If the file is unreadable, damaged, not a replay, or of a newer format.
    pub fn read(path: &Path) -> Result<Self, Error> {
        Self::read_from(&Disk, path)
    }

    /// Reads a file of `storage`.
    ///
    /// # Errors
    /// As for [`read`](Self::read).
    pub fn read_from(storage: &dyn Storage, path: &Path) -> Result<Self, Error> {
        Self::parse(&read_stored(storage, path, LARGEST_FILE)?, &path.to_string_lossy())
    }

    /// Reads the text of a file, which errors call `origin`.
    ///
    /// # Errors
    /// As for [`read`](Self::read).
    pub fn parse(text: &str, origin: &str) -> Result<Self, Error> {
        let blame = |error: Invalid| Error::unusable(error).within(origin);
        let mut lines =
            (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()).peekable();
        let (number, first) = lines.next().ok_or_else(|| blame("the file is empty".into()))?;
        let header = read_header(first).map_err(|error| blame(error.at_line(number)))?;
        let mut replay = Self {
            origin: origin.into(),
            header,
            steps: Vec::new(),
            turns: 0,
            closed: false,
            ending: None,
        };
        while let Some((number, line)) = lines.next() {
            // A power cut can leave zeros in place of the last write.
            let result = match serde_json::from_str(line.trim_end_matches('\0')) {
                Err(error) if error.is_eof() && lines.peek().is_none() && !replay.closed => break,
                Err(error) => Err(damaged(&error)),
                Ok(line) => replay.add(number, line),
            };
            result.map_err(|error| blame(error.at_line(number)))?;
        }
        Ok(replay)
    }

    fn add(&mut self, number: u32, line: Line<'_>) -> Result<(), Invalid> {
        let turns = self.turns;
        let out_of_order = |what: String| Invalid::new(format!("{what} follows turn {turns}"));
        if self.closed {
            return Err("there is more after the closing line".into());
        }
        if let Some(turn) = line.turn.filter(|&turn| turn != turns + 1) {
            return Err(out_of_order(format!("turn {turn}")));
        }
        let Line { turn, input, checksum, failed, undo_to, end, status } = line;
        let step = match (turn, input, checksum, failed, undo_to, end) {
            (Some(turn), Some(input), Some(checksum), None, None, None) => {
                self.turns = turn;
                Step::Turn { input: input.into(), checksum: Checksum::from_text(&checksum)? }
            }
            (Some(_), Some(input), None, Some(_), None, None) => {
                Step::Failure { input: input.into() }
            }
            (None, None, None, None, Some(turn), None) if turn <= turns => {
                self.turns = turn;
                Step::UndoTo(turn)
            }
            (None, None, None, None, None, Some(turn)) if turn == turns => {
                (self.closed, self.ending) = (true, status.map(Into::into));
                return Ok(());
            }
            (.., Some(turn), None) => return Err(out_of_order(format!("an undo to turn {turn}"))),
            (.., Some(turn)) => return Err(out_of_order(format!("the end at turn {turn}"))),
            _ => {
                return Err(
                    "expected a turn with its input and checksum, an undo or the end".into()
                );
            }
        };
        self.steps.push((number, step));
        Ok(())
    }

    /// The name of its game.
    pub fn game(&self) -> &str {
        &self.header.game
    }

    /// The level's name, if it had one.
    pub fn level(&self) -> Option<&str> {
        self.header.level.as_deref()
    }

    /// The bot that played each seat that had one.
    pub fn bots(&self) -> &BTreeMap<Seat, String> {
        &self.header.bots
    }

    /// How many turns stand at its end, after any undoing.
    pub fn turns(&self) -> u32 {
        self.turns
    }

    /// `won`, `lost` or `draw`, if the closing line says that the game was over.
    pub fn ending(&self) -> Option<&str> {
        self.ending.as_deref()
    }

    /// Whether it has its closing line. If not, it was cut short or is still being written.
    pub fn is_closed(&self) -> bool {
        self.closed
    }
}

fn damaged(error: &serde_json::Error) -> Invalid {
    // The library counts lines within the one line that it was given.
    let place = format!(" at line {} column", error.line());
    Invalid::new(format!(
        "the line is damaged: {}",
        error.to_string().replace(&place, " at column")
    ))
}

fn read_header(line: &str) -> Result<Header, Invalid> {
    #[derive(Deserialize)]
    struct Version {
        format_version: u64,
    }

    match serde_json::from_str(line) {
        Ok(Version { format_version }) if format_version > u64::from(FORMAT_VERSION) => {
            Err(Invalid::new(format!(
                "this replay is in format version {format_version}, which is newer than this \
                 program's {FORMAT_VERSION}; it needs a newer release"
            )))
        }
        Ok(Version { format_version: 0 }) => Err("there is no format version 0".into()),
        Ok(_) => {
            let header: Header = serde_json::from_str(line).map_err(|error| damaged(&error))?;
            Checksum::from_text(&header.checksum).map(|_| header)
        }
        Err(error) if error.is_eof() => Err("the file ends within its first line".into()),
        Err(_) => Err("this is not a replay: its first line has no format_version".into()),
    }
}

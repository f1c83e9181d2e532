//! Writing a replay as the game goes.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gridgame_core::{Moment, Status};
use serde::Serialize;

use super::{Header, Line};
use crate::{AnyTimeline, Error, Storage};

pub struct Recorder {
    storage: Arc<dyn Storage>,
    path: PathBuf,
    file: BufWriter<Box<dyn Write + Send>>,
    /// How many turns stand in the file.
    turns: u32,
    replaced: Option<Replaced>,
}

/// The replay that was at the path before. It is put back unless the new one is completed.
struct Replaced {
    original: PathBuf,
    set_aside: Option<PathBuf>,
}

impl Replaced {
    fn set_aside(path: &Path) -> io::Result<Option<Self>> {
        if !path.is_file() || path.metadata()?.len() == 0 {
            return Ok(None);
        }
        // Opening for writing first keeps a read-only file from being replaced by a rename.
        let mut start = Vec::new();
        File::options().read(true).write(true).open(path)?.take(256).read_to_end(&mut start)?;
        if !String::from_utf8_lossy(&start).contains("\"format_version\"") {
            return Err(io::Error::other("the file exists and is not a replay"));
        }
        let original = path.canonicalize()?;
        let names = (1..).map(|n: u64| original.with_added_extension(format!("old{n}")));
        let set_aside = names.into_iter().find(|name| !name.exists()).expect("an endless list");
        fs::rename(&original, &set_aside)?;
        Ok(Some(Self { original, set_aside: Some(set_aside) }))
    }
}

impl Drop for Replaced {
    fn drop(&mut self) {
        if let Some(set_aside) = &self.set_aside {
            let _ = fs::rename(set_aside, &self.original);
        }
    }
}

impl Recorder {
    pub fn create(storage: Arc<dyn Storage>, path: &Path, header: &Header) -> Result<Self, Error> {
        let replaced = Replaced::set_aside(path).map_err(|error| unwritable(path, &error))?;
        let file = BufWriter::new(storage.write(path).map_err(|error| unwritable(path, &error))?);
        let mut recorder = Self { storage, path: path.to_owned(), file, turns: 0, replaced };
        recorder.append([header])?;
        Ok(recorder)
    }

    pub fn needs_tail(&self) -> bool {
        self.storage.needs_tail()
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Makes the file stand at `turns`, by an undo or by adding the timeline's turns.
    pub fn move_to(&mut self, timeline: &dyn AnyTimeline, turns: u32) -> Result<(), Error> {
        let written = std::mem::replace(&mut self.turns, turns);
        if turns < written {
            return self.append([Line { undo_to: Some(turns), ..Line::default() }]);
        }
        self.append((written + 1..=turns).map(|turn| Line {
            turn: Some(turn),
            input: timeline.input(turn).map(Into::into),
            checksum: Some(timeline.checksums()[turn as usize].to_string().into()),
            ..Line::default()
        }))
    }

    /// Adds `turn`, in place of any turn of that number that the file has.
    pub fn add_turn(&mut self, timeline: &dyn AnyTimeline, turn: u32) -> Result<(), Error> {
        self.move_to(timeline, turn - 1)?;
        self.move_to(timeline, turn)
    }

    pub fn add_failure(
        &mut self,
        timeline: &dyn AnyTimeline,
        turn: u32,
        input: &str,
        failure: &str,
    ) -> Result<(), Error> {
        self.move_to(timeline, turn - 1)?;
        self.append([failure_line(turn, input, failure)])
    }

    /// Leaves `turn` in the file as failed, in case the program does not live through it.
    pub fn expect_failure(
        &mut self,
        timeline: &dyn AnyTimeline,
        turn: u32,
        input: &str,
    ) -> Result<(), Error> {
        self.move_to(timeline, turn - 1)?;
        self.set_tail(&failure_line(turn, input, "the program stopped during this turn"))
    }

    /// Leaves the file closed, in case the program is given no time to close it.
    pub fn expect_end(&mut self, timeline: &dyn AnyTimeline) -> Result<(), Error> {
        self.set_tail(&self.closing_line(timeline))
    }

    fn set_tail(&self, line: &Line<'_>) -> Result<(), Error> {
        let line = serde_json::to_string(line).map_err(io::Error::from);
        line.and_then(|line| self.storage.set_tail(&self.path, (line + "\n").as_bytes()))
            .map_err(|error| unwritable(&self.path, &error))
    }

    fn closing_line(&self, timeline: &dyn AnyTimeline) -> Line<'static> {
        let is_over =
            timeline.now() == Moment::after(self.turns) && timeline.status() != Status::Playing;
        let status = is_over.then(|| timeline.status().name().into());
        Line { end: Some(self.turns), status, ..Line::default() }
    }

    pub fn close(&mut self, timeline: &dyn AnyTimeline) -> Result<(), Error> {
        self.append([self.closing_line(timeline)])
    }

    /// Where the replay that was at the path now is. It will no longer be put back.
    pub fn release_replaced(self) -> Option<PathBuf> {
        self.replaced?.set_aside.take()
    }

    /// Hands the lines to the system at once, so that a crash of the program loses none.
    fn append(&mut self, lines: impl IntoIterator<Item = impl Serialize>) -> Result<(), Error> {
        let written = lines.into_iter().try_for_each(|line| {
            serde_json::to_writer(&mut self.file, &line)?;
            self.file.write_all(b"\n")
        });
        written.and_then(|()| self.file.flush()).map_err(|error| unwritable(&self.path, &error))
    }
}

fn failure_line<'a>(turn: u32, input: &'a str, failure: &'a str) -> Line<'a> {
    let (input, failed) = (Some(input.into()), Some(failure.into()));
    Line { turn: Some(turn), input, failed, ..Line::default() }
}

fn unwritable(path: &Path, error: &io::Error) -> Error {
    Error::in_file(path, format_args!("cannot record here: {error}"))
}

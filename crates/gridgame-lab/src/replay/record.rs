//! Writing a replay as the game goes.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use gridgame_core::{Moment, Status};
use serde::Serialize;

use super::{Header, Line};
use crate::{AnyTimeline, Error};

pub struct Recorder {
    path: PathBuf,
    file: BufWriter<File>,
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
    pub fn create(path: &Path, header: &Header) -> Result<Self, Error> {
        let replaced = Replaced::set_aside(path).map_err(|error| unwritable(path, &error))?;
        let file = BufWriter::new(File::create(path).map_err(|error| unwritable(path, &error))?);
        let mut recorder = Self { path: path.to_owned(), file, turns: 0, replaced };
        recorder.append([header])?;
        Ok(recorder)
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
        let (input, failed) = (Some(input.into()), Some(failure.into()));
        self.append([Line { turn: Some(turn), input, failed, ..Line::default() }])
    }

    pub fn close(&mut self, timeline: &dyn AnyTimeline) -> Result<(), Error> {
        let is_over =
            timeline.now() == Moment::after(self.turns) && timeline.status() != Status::Playing;
        let status = is_over.then(|| timeline.status().name().into());
        self.append([Line { end: Some(self.turns), status, ..Line::default() }])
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

fn unwritable(path: &Path, error: &io::Error) -> Error {
    Error::in_file(path, format_args!("cannot record here: {error}"))
}

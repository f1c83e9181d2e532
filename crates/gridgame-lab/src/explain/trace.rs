//! Trace files: every tick of a run with what it changed, for comparing two builds or machines.

use std::io::{self, Write};
use std::ops::Range;
use std::path::Path;

use gridgame_core::grid::Pos;
use gridgame_core::{Checksum, Moment, Text};
use serde::{Deserialize, Serialize};

use super::dump::{Dump, Trackers};
use super::parting::Ticks;
use super::tracker::Value;
use super::{Run, Standing};
use crate::{AnyTimeline, Audience, Error, Session, read_lines, write_file};

const TRACE_VERSION: u32 = 1;
/// Longer lists of changes take several lines, so that no line passes the reader's limit.
const CHANGES_A_LINE: usize = 256;

#[derive(Serialize, Deserialize)]
struct Header {
    trace_version: u32,
    game: String,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum Line {
    /// New values, which hold from the next `Tick` on.
    Set(Vec<Entry>),
    Tick {
        at: String,
        input: Option<String>,
        phase: Option<String>,
        checksums: [String; 2],
    },
    End(u32),
}

/// A field, a cell, the value as shown (none if the field is gone), and its exact form.
#[derive(Serialize, Deserialize)]
struct Entry(String, Option<(i32, i32)>, Option<String>, String);

/// Writes every tick of `session` to a new file, or over an older trace. `progress` is called for
/// each turn.
///
/// # Errors
/// If the file cannot be written, or holds something else.
pub fn write_trace(session: &mut Session, path: &Path, progress: impl Fn()) -> Result<(), Error> {
    let is_filled = path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
    if is_filled && Run::open_trace(path).is_ok_and(|trace| trace.is_none()) {
        return Err(Error::in_file(path, "the file exists and is not a trace"));
    }
    let game = session.rules().name;
    write_file(path, |file| {
        let written =
            session.travel(|timeline| write_ticks(timeline, game, 0..u32::MAX, file, &progress));
        written.map_err(|panic| io::Error::other(Error::wrong(panic)))?
    })
}

/// The text of a trace of one turn alone, counted from 1.
///
/// # Errors
/// If the rules panic.
pub fn trace_of_turn(session: &Session, turn: u32) -> Result<String, Error> {
    let (mut text, game, turns) = (Vec::new(), session.rules().name, turn.saturating_sub(1)..turn);
    let write =
        |timeline: &mut dyn AnyTimeline| write_ticks(timeline, game, turns, &mut text, &|| {});
    session.fork().travel(write).map_err(Error::wrong)?.map_err(Error::wrong)?;
    String::from_utf8(text).map_err(Error::wrong)
}

fn write_ticks(
    timeline: &mut dyn AnyTimeline,
    game: &str,
    turns: Range<u32>,
    file: &mut dyn Write,
    progress: &dyn Fn(),
) -> io::Result<()> {
    append(file, &Header { trace_version: TRACE_VERSION, game: game.into() })?;
    timeline.seek(Moment::after(turns.start));
    let (mut cursor, mut trackers) = (timeline.cursor(Audience::Author), Trackers::default());
    loop {
        let mut entries = Vec::new();
        trackers.update((cursor.whole(), cursor.model()), |field, cell, value| {
            let (shown, exact) = value.cloned().map(|v| (v.shown, v.exact)).unzip();
            let cell = cell.map(|cell| (cell.x, cell.y));
            entries.push(Entry(field.into(), cell, shown, exact.unwrap_or_default()));
        });
        let mut entries = entries.into_iter().peekable();
        while entries.peek().is_some() {
            append(file, &Line::Set(entries.by_ref().take(CHANGES_A_LINE).collect()))?;
        }
        let (at, input, phase) = (cursor.now().to_text(), cursor.input(), cursor.phase());
        let checksums = cursor.checksums().map(|checksum| checksum.to_string());
        append(file, &Line::Tick { at, input, phase, checksums })?;
        if cursor.now().turns == turns.end || !cursor.step(None) {
            return append(file, &Line::End(cursor.now().turns));
        }
        if cursor.now().ticks == 0 {
            progress();
        }
    }
}

fn append(file: &mut dyn Write, line: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *file, line)?;
    file.write_all(b"\n")
}

struct Reader {
    origin: String,
    /// A trace may start at any turn.
    has_begun: bool,
    lines: Box<dyn Iterator<Item = (u64, Result<String, Error>)>>,
    side: Standing,
    checksums: [Checksum; 2],
    dump: Dump,
}

impl Run<'static> {
    /// The name of a trace's game, and its ticks. `None` if the file is not a trace.
    ///
    /// # Errors
    /// If the file is unreadable, or a trace that is damaged or of a newer format.
    pub fn open_trace(path: &Path) -> Result<Option<(String, Self)>, Error> {
        Self::read_trace(&path.display().to_string(), read_lines(path)?)
    }

    /// Does as [`open_trace`](Self::open_trace) with lines from elsewhere, which errors call `origin`.
    ///
    /// # Errors
    /// If it is a trace that is damaged or of a newer format.
    pub fn read_trace(
        origin: &str,
        lines: impl Iterator<Item = Result<String, Error>> + 'static,
    ) -> Result<Option<(String, Self)>, Error> {
        let is_blank = |line: &String| line.trim().is_empty();
        let lines = (1..).zip(lines);
        let mut lines = lines.filter(move |(_, line)| !line.as_ref().is_ok_and(is_blank));
        let header = lines.next().and_then(|(_, line)| serde_json::from_str(&line.ok()?).ok());
        let Some(Header { trace_version, game }) = header else { return Ok(None) };
        if trace_version != TRACE_VERSION {
            let versions = format!("version {trace_version}; this program reads {TRACE_VERSION}");
            return Err(Error::unusable(format_args!("this trace is in {versions}")).within(origin));
        }
        let mut reader = Reader {
            origin: origin.into(),
            has_begun: false,
            lines: Box::new(lines),
            side: Standing::default(),
            checksums: [Checksum(0); 2],
            dump: Dump::default(),
        };
        reader.advance()?;
        Ok(Some((game, Self(Box::new(reader)))))
    }
}

impl Reader {
    /// Takes in a line. `None` if the tick has more lines.
    fn take(&mut self, line: &str) -> Result<Option<bool>, Error> {
        let damaged = |error| Error::unusable(format_args!("the line is damaged: {error}"));
        match serde_json::from_str(line).map_err(damaged)? {
            Line::Set(entries) => {
                for Entry(field, cell, shown, exact) in entries {
                    let value = shown.map(|shown| Value { shown, exact });
                    self.dump.set(&field, cell.map(|(x, y)| Pos::new(x, y)), value.as_ref());
                }
                Ok(None)
            }
            Line::Tick { at, input, phase, checksums } => {
                let moment = Moment::from_text(&at).map_err(Error::unusable)?;
                let last = self.side.moment;
                let jumps = moment < last || moment.turns - last.turns > 1;
                if std::mem::replace(&mut self.has_begun, true) && jumps {
                    return Err(Error::unusable(format!("{moment} follows {last}")));
                }
                self.side = Standing { moment, input, phase, has_ended: false };
                let [a, b] = checksums.map(|text| Checksum::from_text(&text));
                self.checksums = [a.map_err(Error::unusable)?, b.map_err(Error::unusable)?];
                Ok(Some(true))
            }
            Line::End(_) => Ok(Some(false)),
        }
    }
}

impl Ticks for Reader {
    fn advance(&mut self) -> Result<bool, Error> {
        while let Some((number, line)) = self.lines.next() {
            let taken = line.and_then(|line| self.take(&line));
            let place = || format!("{}: line {number}", self.origin);
            if let Some(goes_on) = taken.map_err(|error| error.within(place()))? {
                return Ok(goes_on);
            }
        }
        let cut = format!("the trace is cut short after {}", self.side.moment);
        Err(Error::unusable(cut).within(&self.origin))
    }

    fn side(&self) -> Standing {
        self.side.clone()
    }

    fn checksums(&self) -> [Checksum; 2] {
        self.checksums
    }

    fn dump(&self) -> Dump {
        self.dump.clone()
    }
}

//! `why`: the ticks that changed a cell or a field.

use std::fmt::Write;
use std::ops::ControlFlow;
use std::path::PathBuf;

use gridgame_core::Moment;
use gridgame_core::grid::Pos;
use gridgame_lab::explain::{Cause, Target};
use gridgame_lab::{Audience, Error, Session, counted};

use super::Console;
use super::recorded::{Recorded, from_text};
use crate::Entry;

/// Lines are printed in batches of about this many bytes.
const BATCH: usize = 1 << 15;

/// List the ticks that changed a cell or a field, from what to what
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("target").required(true).args(["cell", "field"]))]
pub struct Why {
    /// The replay
    file: PathBuf,
    /// The cell, counting from 0,0 at the top left
    #[arg(long, value_name = "X,Y", value_parser = from_text::<Pos>, allow_hyphen_values = true)]
    cell: Option<Pos>,
    /// The cell's layer [default: the one that is shown]
    #[arg(long, value_name = "NAME", conflicts_with = "field")]
    layer: Option<String>,
    /// A field or an actor instead, such as score or units.3
    #[arg(long, value_name = "PATH")]
    field: Option<String>,
    /// Look only as far as this moment: 5 is the end of turn 5, and 5.3 is after its third tick
    #[arg(long, value_name = "TURN[.TICK]", value_parser = from_text::<Moment>)]
    at: Option<Moment>,
}

impl Why {
    pub fn run(self, games: &[Entry], console: &mut Console) -> Result<(), Error> {
        let mut replay = Recorded::open(games, &self.file, console)?.with_last_ticks();
        let end = replay.go_to("--at", self.at.unwrap_or(replay.session.end()))?;
        let session = &mut replay.session;
        let blame = |error| Error::in_file(&self.file, error);
        let target = match self.cell {
            Some(cell) => Target::cell_in(session.model(), self.layer.as_deref(), cell),
            None => Ok(Target::field(self.field.as_deref().unwrap_or_default())),
        };
        let target = target.map_err(blame)?;
        let (count, last) = (list(&target, session, end, console)?, target.value(session.model()));
        console.line(match (count, last) {
            (0, last) => format!("{target} never changed: it is {} at {end}", last.map_err(blame)?),
            (_, last) => {
                let (ticks, last) = (counted(count, "tick"), last.unwrap_or("gone".into()));
                format!("{ticks} changed {target}; it is {last} at {end}")
            }
        })
    }
}

/// Prints each cause up to `end`, and returns how many there are.
fn list(
    target: &Target,
    session: &mut Session,
    end: Moment,
    console: &mut Console,
) -> Result<u64, Error> {
    let (name, mut text, mut count, mut printed) = (target.to_string(), String::new(), 0, Ok(()));
    let searched = session.travel(|timeline| {
        target.causes(timeline, Audience::Author, Moment::default()..end, |cause| {
            if text.len() > BATCH {
                printed = console.line(text.trim_end());
                text.clear();
            }
            count += 1;
            _ = describe(&cause, &name, &mut text);
            if printed.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
    });
    printed?;
    if count > 0 {
        console.line(text.trim_end())?;
    }
    searched.map(|()| count).map_err(Error::wrong)
}

fn describe(cause: &Cause, target: &str, text: &mut String) -> std::fmt::Result {
    let [input, phase] = [&cause.input, &cause.phase].map(|word| word.as_deref().unwrap_or("?"));
    write!(text, "turn {} ({input}), tick {}, phase {phase}:", cause.turn(), cause.tick())?;
    match &cause.changes[..] {
        [only] if only.place() == target => {
            writeln!(text, " {} -> {}", only.values[0], only.values[1])?;
        }
        changes => {
            text.push('\n');
            changes.iter().try_for_each(|change| writeln!(text, "  {change}"))?;
        }
    }
    if cause.count > cause.changes.len() {
        writeln!(text, "  and {} more", cause.count - cause.changes.len())?;
    }
    cause.notes.iter().try_for_each(|note| writeln!(text, "  note: {note}"))
}

//! `diff` and `trace`: where two runs part, in one build or between two.

use std::path::{Path, PathBuf};

use gridgame_core::Moment;
use gridgame_lab::explain::{Parting, Run, Standing, first_difference, write_trace};
use gridgame_lab::{Audience, Error, Fault, catch, counted};

use super::Console;
use super::recorded::Recorded;
use crate::Entry;

const TITLES: [&str; 2] = ["A", "B"];

/// Show the first turn, phase, tick, field and cell where two runs part
#[derive(clap::Args)]
pub struct Diff {
    /// A replay, or a trace from any build
    a: PathBuf,
    /// Another
    b: PathBuf,
}

/// Write every tick of a replay as this build plays it, for `diff` in another build
#[derive(clap::Args)]
pub struct Trace {
    /// The replay
    file: PathBuf,
    /// The trace to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

impl Trace {
    pub fn run(self, games: &[Entry], console: &mut Console) -> Result<(), Error> {
        let mut session = Recorded::open(games, &self.file, console)?.session;
        let (name, turns) = (self.out.to_string_lossy(), session.end().turns);
        let progress = console.progress(&name, turns.into());
        write_trace(&mut session, &self.out, || progress.inc(1))?;
        drop(progress);
        console.line(format_args!("{name}: a trace of {}", counted(turns, "turn")))
    }
}

enum Source<'a> {
    Replay(Box<Recorded<'a>>),
    Trace(Run<'static>),
}

impl<'a> Source<'a> {
    /// Also returns the name of its game.
    fn open(games: &'a [Entry], path: &Path, console: &Console) -> Result<(String, Self), Error> {
        // Looking at the first line would use it up if this were a pipe.
        if path.is_file()
            && let Some((game, run)) = Run::open_trace(path)?
        {
            return Ok((game, Self::Trace(run)));
        }
        let replay = Recorded::open(games, path, console)?;
        Ok((replay.game.rules.name.into(), Self::Replay(Box::new(replay))))
    }

    /// The turn from which this build does not play the replay as it was recorded.
    fn strays_at(&self) -> Option<u32> {
        let Self::Replay(replay) = self else { return None };
        Some(replay.mismatch.as_ref().filter(|mismatch| !mismatch.failed_before)?.turn)
    }
}

impl Diff {
    pub fn run(self, games: &[Entry], console: &mut Console) -> Result<(), Error> {
        let (game, a) = Source::open(games, &self.a, console)?;
        let (other_game, b) = Source::open(games, &self.b, console)?;
        let names = [self.a.display(), self.b.display()];
        if game != other_game {
            let [a, b] = names;
            let message = format!("{a} is a run of {game}, and {b} of another game, {other_game}");
            return Err(Error::unusable(message));
        }
        let strays = [a.strays_at(), b.strays_at()].into_iter().zip(&names);
        let stray = strays.filter_map(|(turn, name)| Some((turn?, name))).min_by_key(|s| s.0);
        match (catch(|| compare(a, b)).map_err(Error::wrong)??, stray) {
            (None, None) => console.line("the runs are the same"),
            (Some(parting), _) if stray.is_none_or(|(turn, _)| parting.turn <= turn) => {
                console.fail(Fault::Wrong);
                console.line(format_args!("A: {}\nB: {}", names[0], names[1]))?;
                console.line(describe("the runs part at", &parting))?;
                let later =
                    parting.later.map(|later| describe("the models first differ at", &later));
                later.map_or(Ok(()), |later| console.line(format_args!("\n{later}")))
            }
            (_, stray) => Err(Error::wrong(stray.map_or(String::new(), |(turn, name)| {
                format!(
                    "{name}: turn {turn} was recorded differently from how this build plays it, \
                     and nothing differs before. To see the tick and the cell, run `trace` on it \
                     with the build that recorded it, and `diff` that trace with the replay here"
                )
            }))),
        }
    }
}

fn compare(a: Source<'_>, b: Source<'_>) -> Result<Option<Parting>, Error> {
    match (a, b) {
        (Source::Replay(mut a), Source::Replay(mut b)) => {
            let found = a.session.travel(|a| {
                b.session.travel(|b| first_difference([a, b], Audience::Author, TITLES))
            });
            found.flatten().map_err(Error::wrong)
        }
        (a, b) => with_ticks(a, |a| with_ticks(b, |b| a.compare(b, TITLES))),
    }
}

fn with_ticks<T>(
    source: Source<'_>,
    work: impl FnOnce(Run<'_>) -> Result<T, Error>,
) -> Result<T, Error> {
    match source {
        Source::Trace(run) => work(run),
        Source::Replay(mut replay) => {
            let done = replay.session.travel(|timeline| {
                timeline.seek(Moment::default());
                work(Run::ahead_of(timeline, Audience::Author))
            });
            done.map_err(Error::wrong)?
        }
    }
}

fn describe(opening: &str, parting: &Parting) -> String {
    let Parting { turn, tick, .. } = *parting;
    let mut lines = vec![format!("{opening} turn 0, the start")];
    if turn > 0 {
        lines = vec![format!("{opening} turn {turn}, tick {tick}")];
        lines.extend(TITLES.iter().zip(&parting.sides).map(|(title, side)| match side {
            Standing { has_ended: true, moment, .. } => format!("  {title}: stops at {moment}"),
            Standing { input, phase, .. } => {
                let phase = phase.as_ref().map(|phase| format!("phase {phase}"));
                let phase = phase.as_deref().unwrap_or("the turn is already over");
                format!("  {title}: input {}, {phase}", input.as_deref().unwrap_or("?"))
            }
        }));
    }
    lines.extend(parting.differences.iter().map(|difference| {
        let [a, b] = &difference.values;
        format!("  {}: {a} in A, {b} in B", difference.place())
    }));
    if parting.count > parting.differences.len() {
        lines.push(format!("  and {} more", parting.count - parting.differences.len()));
    }
    // Two boards that are alike say nothing if a later pair is about to be shown.
    let boards = parting.boards.iter().filter(|_| parting.later.is_none());
    lines.extend(boards.map(|(layer, boards)| format!("\n{layer}:\n{boards}")));
    lines.join("\n")
}

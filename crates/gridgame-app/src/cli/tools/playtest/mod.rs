//! `playtest`: many games by bots, and `merge`, which joins its shards.

mod html;
mod output;
mod tables;

use std::path::{Path, PathBuf};

use gridgame_bots::BotSpec;
use gridgame_bots::playtest::{Plan, Report, Shard};
use gridgame_lab::{Error, Levels, Session, files_under, read_text};

use super::Console;
use super::setup::SetupArgs;
use crate::Entry;
use crate::analyses::NamedStart;
use crate::players::seat_bots;
use output::Output;

/// The files of a folder that are taken for levels.
const LEVEL_ENDINGS: &[&str] = &["json", "toml", "xsb", "sok", "txt", "tmx", "tmj", "ldtk"];
/// The largest shard, in mebibytes.
const LARGEST_SHARD: u64 = 256;

/// Measure difficulty and balance with many games by bots. Given a folder or a collection as
/// --level, rank its levels
#[derive(clap::Args)]
pub struct Playtest {
    #[command(flatten)]
    setup: SetupArgs,
    /// Rank the game's own levels
    #[arg(long, conflicts_with_all = ["level", "index"])]
    all_levels: bool,
    /// Who plays: one bot for all seats, or one for each. In a game of one seat, each bot plays
    /// all the games
    #[arg(long = "bot", value_name = "BOT", num_args = 1.., default_value = "random")]
    bots: Vec<String>,
    /// How many games on each level, over all shards. Their seeds count up from --seed
    #[arg(long, value_name = "N", default_value_t = 100)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// Stop a game after this turn
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    turns: u32,
    /// Play only the Ith of every N games. Keep each shard's --json, and join them with `merge`
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    #[command(flatten)]
    output: Output,
}

impl Playtest {
    pub fn run(self, games: &[Entry], console: &mut Console) -> Result<(), Error> {
        let game = self.setup.game(games)?;
        self.output.check()?;
        let starts = self.starts(game, console)?;
        let (_, first) = starts.first().ok_or_else(|| Error::unusable("no level can be played"))?;
        let bots = self.bots(game, Session::new(&game.rules, first)?.seats())?;
        let plan = Plan { bots, games: self.games, seed: first.seed, turns: self.turns };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, usize::from));
        let pool = pool.build().map_err(Error::unusable)?;
        let (shard, bar) = (self.shard.unwrap_or(Shard::WHOLE), console.progress("games", 1));
        let playtest = game.analyses.playtest;
        let report = pool.install(move || playtest(&starts, &plan, shard, &bar))?;
        self.output.show(game, &report, console)
    }

    fn bots(&self, game: &Entry, seats: u8) -> Result<Vec<BotSpec>, Error> {
        let lineups = self.bots.chunks(if seats == 1 { 1 } else { self.bots.len() });
        let mut bots = Vec::new();
        for lineup in lineups {
            let seating = seat_bots(game, seats, lineup, 0..seats)?;
            if seating.len() < usize::from(seats) {
                return Err(Error::unusable("a playtest needs a bot in every seat"));
            }
            bots.extend(seating.into_values());
        }
        Ok(bots)
    }

    /// The levels to play. One that is broken is reported, and the others go on.
    fn starts(&self, game: &Entry, console: &mut Console) -> Result<Vec<NamedStart>, Error> {
        let folder = self.setup.level.as_deref().filter(|path| path.is_dir());
        let collections = match folder {
            Some(folder) if self.setup.index.is_some() => {
                return Err(Error::in_file(folder, "--index needs a file, and this is a folder"));
            }
            Some(folder) => read_folder(game, folder, console)?,
            None if self.all_levels || self.setup.level.is_some() && self.setup.index.is_none() => {
                vec![(None, self.setup.levels(game)?)]
            }
            None => {
                let start = self.setup.start(game)?;
                return Ok(vec![(start.level.clone().unwrap_or_default(), start)]);
            }
        };
        // A fault in --set is the same on every level, so it is reported once.
        let (mut starts, mut last_error) = (Vec::new(), None);
        for (file, Levels(levels)) in collections {
            for (number, level) in (1..).zip(&levels) {
                let name = match (&file, levels.len()) {
                    (None, 1) => level.name().to_owned(),
                    (None, _) => format!("#{number} {}", level.name()),
                    (Some(file), 1) => format!("{file}: {}", level.name()),
                    (Some(file), _) => format!("{file} #{number} {}", level.name()),
                };
                let start = self.setup.start_on(Some(level));
                match start.and_then(|start| Session::new(&game.rules, &start).map(|_| start)) {
                    Ok(start) => starts.push((name, start)),
                    Err(error) if last_error.as_ref() == Some(&error) => {}
                    Err(error) => console.report(last_error.insert(error)),
                }
            }
        }
        Ok(starts)
    }
}

/// The levels of each file, with its name below the folder, spelt alike on every platform.
fn read_folder(
    game: &Entry,
    folder: &Path,
    console: &mut Console,
) -> Result<Vec<(Option<String>, Levels)>, Error> {
    let files = files_under(folder, LEVEL_ENDINGS)?;
    let read = files.iter().filter_map(|file| {
        let levels = Levels::read(&game.rules, file).inspect_err(|error| console.report(error));
        let name = file.strip_prefix(folder).unwrap_or(file).to_string_lossy().replace('\\', "/");
        Some((Some(name), levels.ok()?))
    });
    Ok(read.collect())
}

/// Join the shards of a playtest into the result of a single run
#[derive(clap::Args)]
pub struct Merge {
    /// What `playtest --shard I/N --json` printed
    #[arg(required = true, value_name = "FILE")]
    shards: Vec<PathBuf>,
    #[command(flatten)]
    output: Output,
}

impl Merge {
    pub fn run(self, games: &[Entry], console: &mut Console) -> Result<(), Error> {
        self.output.check()?;
        let first = &self.shards[0];
        let mut report = read_shard(first)?;
        for path in &self.shards[1..] {
            report.merge(read_shard(path)?).map_err(|error| Error::in_file(path, error))?;
        }
        let game = Entry::named(games, &report.game).map_err(|e| e.within(first.display()))?;
        if report.rules_version != game.rules.version {
            return Err(Error::in_file(first, "it was played under another version of the rules"));
        }
        if report.shard_count > 1 {
            let (found, all) = (report.shards.len(), report.shard_count);
            console.remark(format_args!("warning: this is only {found} of {all} shards"));
        }
        self.output.show(game, &report, console)
    }
}

/// What every version of a shard holds.
#[derive(serde::Deserialize)]
#[serde(expecting = "an object")]
struct Versioned {
    format_version: u32,
}

fn read_shard(path: &Path) -> Result<Report, Error> {
    let unusable = |cause: &dyn std::fmt::Display| {
        Error::in_file(path, format_args!("this is not the output of `playtest --json`: {cause}"))
    };
    let text = read_text(path, LARGEST_SHARD)?;
    let Versioned { format_version } = serde_json::from_str(&text).map_err(|e| unusable(&e))?;
    if format_version != Report::FORMAT_VERSION {
        let ours = Report::FORMAT_VERSION;
        let cause = format!("it has format version {format_version}; this program reads {ours}");
        return Err(Error::in_file(path, cause));
    }
    let report: Report = serde_json::from_str(&text).map_err(|error| unusable(&error))?;
    if report.is_consistent() { Ok(report) } else { Err(unusable(&"its figures do not add up")) }
}

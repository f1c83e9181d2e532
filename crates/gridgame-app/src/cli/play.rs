//! `play`, `replay` and the launcher: the commands that open a window or take over the terminal.

use std::fs::File;
use std::path::PathBuf;

use gridgame_lab::Error;
use gridgame_view::Services;
use gridgame_view::audio::{Audio, Logged};

use super::setup::SetupArgs;
use crate::Entry;
use crate::home::Home;
use crate::players::seat_bots;
use crate::shell::{Plan, Shell};

/// Play, with the debugger one key away
#[derive(clap::Args)]
pub struct Play {
    #[command(flatten)]
    setup: SetupArgs,
    /// Give a seat to a bot: random, greedy, search or mcts, with a budget as in 1=mcts:5000
    #[arg(long = "bot", value_name = "SEAT=BOT")]
    bots: Vec<String>,
    /// Go on with the game that was played last
    #[arg(long = "continue", conflicts_with_all = ["seed", "level", "index", "settings", "bots", "record"])]
    resume: bool,
    /// Record to this file, instead of the data folder
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    display: Display,
}

/// Watch a replay, scrub through it, or take over from any turn
#[derive(clap::Args)]
pub struct Watch {
    /// The replay
    file: PathBuf,
    /// Show this replay beside it, starting where the two part
    #[arg(long, value_name = "FILE")]
    beside: Option<PathBuf>,
    #[command(flatten)]
    display: Display,
}

#[derive(clap::Args)]
pub struct Display {
    /// Use the terminal, even where a window could be opened
    #[arg(long)]
    terminal: bool,
    /// Add a line to this file for each sound that is played
    #[arg(long, value_name = "FILE")]
    log_sound: Option<PathBuf>,
}

impl Play {
    pub fn run(self, games: &'static [Entry]) -> Result<(), Error> {
        let game = self.setup.game(games)?;
        let (levels, settings) = (self.setup.levels(game)?, self.setup.settings.clone());
        let (sources, seed) = (self.setup.sources(), self.setup.seed);
        let mut plan = Plan { levels, sources, settings, seed, ..Plan::of(game) };
        let offers_choice =
            self.setup.level.is_some() && self.setup.index.is_none() && plan.levels.0.len() > 1;
        let level = self.setup.level_place(&plan.levels)?;
        let session = plan.session(level, plan.next_seed());
        if !offers_choice || !self.bots.is_empty() {
            let seats = session.as_ref().map_err(Error::clone)?.seats();
            plan.seating = seat_bots(game, seats, &self.bots, 1.min(seats - 1)..seats)?;
        }
        self.display.show(games, |shell| {
            shell.choose(plan);
            if self.resume {
                shell.continue_last()
            } else if offers_choice && self.record.is_none() {
                shell.show_levels(None);
                Ok(())
            } else {
                shell.play(session?, self.record.as_deref())
            }
        })
    }
}

impl Watch {
    pub fn run(self, games: &'static [Entry]) -> Result<(), Error> {
        self.display.show(games, |shell| match &self.beside {
            Some(other) => shell.compare([&self.file, other]),
            None => shell.watch(&self.file),
        })
    }
}

type FrontEnd = fn(&mut Shell) -> Result<(), Error>;

impl Display {
    /// Opens the shell at the screen where `prepare` leaves it.
    pub fn show(
        &self,
        games: &'static [Entry],
        prepare: impl FnOnce(&mut Shell) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let window = self.window();
        let mut home = Home::of_user(games)?;
        self.provide_audio(&mut home.services)?;
        let mut shell = Shell::new(home, window.is_none());
        prepare(&mut shell)?;
        let shown = window.unwrap_or(TERMINAL)(&mut shell);
        shown.and(shell.close())
    }

    fn provide_audio(&self, services: &mut Services) -> Result<(), Error> {
        #[cfg(feature = "sound")]
        if let Some(speaker) = crate::speaker::Speaker::open() {
            services.provide::<dyn Audio>(Box::new(speaker));
        }
        if let Some(path) = &self.log_sound {
            let log = File::options().create(true).append(true).open(path);
            let log = log.map_err(|error| Error::in_file(path, error))?;
            services.decorate::<dyn Audio>(|audio| Box::new(Logged::new(audio, log)));
        }
        Ok(())
    }

    fn window(&self) -> Option<FrontEnd> {
        #[cfg(feature = "window")]
        if !self.terminal && crate::window::has_display() {
            return Some(crate::window::run);
        }
        None
    }
}

#[cfg(feature = "terminal")]
const TERMINAL: FrontEnd = crate::terminal::run;
#[cfg(not(feature = "terminal"))]
const TERMINAL: FrontEnd =
    |_| Err(Error::unusable("this program was built without the terminal view"));

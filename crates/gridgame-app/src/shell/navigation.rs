//! Moving between screens, and starting games.

use std::path::Path;

use gridgame_core::Moment;
use gridgame_core::realtime::Transition;
use gridgame_lab::{Error, Playback, Replay, Session, Start};

use super::menus::LEVELS_ON_A_PAGE;
use super::screen::{Kind, Screen};
use super::{Command, Plan, Role, Shell, Table, Watch};
use crate::players::Seating;
use crate::{Entry, IN_BROWSER};

impl Shell {
    /// Does what a button or a key asks for.
    pub fn command(&mut self, command: Command) {
        self.backdrop.wake(self.time);
        if let Err(error) = self.obey(command) {
            self.report(error);
        }
    }

    /// Shows an error for a moment.
    pub fn report(&mut self, error: Error) {
        self.errors.push(error);
    }

    fn obey(&mut self, command: Command) -> Result<(), Error> {
        match command {
            Command::Action("quit") => self.wants_to_quit = !IN_BROWSER,
            Command::Action("menu") if self.screens.current().table().is_some() => {
                self.push(Kind::Pause)
            }
            Command::Action("menu") | Command::Back => self.pop(),
            Command::Action("mute") => self.toggle_mute(),
            Command::Action("restart") => self.restart()?,
            Command::Action("type") if self.is_running() => self.typing = Some(String::new()),
            Command::Leave => self.leave(),
            Command::ChooseGame(place) => self.choose(Plan::of(&self.home.games[place])),
            Command::ShowLevels(level) => self.show_levels(level),
            Command::ShowRecordings => self.show_recordings(),
            Command::ShowKeys => self.push(Kind::Keys),
            Command::Start(seating) => {
                self.plan.seating = seating;
                self.play(self.plan.session(None, self.plan.next_seed())?, None)?;
            }
            Command::StartLevel(level) => {
                self.play(self.plan.session(Some(level), self.plan.next_seed())?, None)?;
            }
            Command::Continue(path) => self.continue_from(&path)?,
            Command::Watch(path) => self.watch(&path)?,
            #[cfg(feature = "net")]
            Command::Network(request) => self.request(request)?,
            #[cfg(target_arch = "wasm32")]
            Command::Download(path) => crate::web::download(&path)?,
            #[cfg(target_arch = "wasm32")]
            Command::OpenReplay => crate::web::pick_file()?,
            Command::TakeOver => {
                if let Some(table) = self.screens.current_mut().table_mut() {
                    table.take_over(|session| self.home.record(session));
                }
            }
            command => {
                if matches!(self.screens.current().kind, Kind::Dialog(_) | Kind::Pause) {
                    self.pop();
                }
                self.table_mut().into_iter().for_each(|table| table.command(&command));
            }
        }
        Ok(())
    }

    pub(super) fn push(&mut self, kind: Kind) {
        self.release_keys();
        let screen = Screen { kind, cursor: 0, opened: self.time };
        self.screens.apply(Transition::Push(screen), &mut self.errors);
    }

    pub(super) fn pop(&mut self) {
        if let Kind::HandOver(seat) = self.screens.current().kind {
            self.table_mut().into_iter().for_each(|table| table.hand_to(seat));
        }
        self.screens.apply(Transition::Pop, &mut self.errors);
        if let Kind::Menu(_) = self.screens.current().kind {
            self.screens.current_mut().kind = self.game_menu();
        }
    }

    /// Goes back to the game's menu.
    fn leave(&mut self) {
        while !matches!(self.screens.current().kind, Kind::Menu(_) | Kind::Launcher) {
            self.pop();
        }
    }

    /// Opens the menu of a game.
    pub fn choose(&mut self, plan: Plan) {
        self.leave();
        (self.watch, self.plan) = (Watch::of(&plan), plan);
        if self.home.games.len() > 1 {
            self.pop();
            let is_chosen = |game: &Entry| std::ptr::eq(game, self.plan.game);
            self.screens.current_mut().cursor =
                self.home.games.iter().position(is_chosen).unwrap_or(0);
            self.push(self.game_menu());
        }
    }

    pub(super) fn game_menu(&self) -> Kind {
        let last = self.home.recordings.of(self.plan.game.rules.name).into_iter().next();
        Kind::Menu(last.and_then(|last| {
            let replay = Replay::read_from(self.home.storage(), &last.path).ok()?;
            (replay.ending().is_none() && replay.turns() > 0).then(|| (last.path, replay.turns()))
        }))
    }

    /// Opens the level picker at `level`.
    pub fn show_levels(&mut self, level: Option<usize>) {
        let level = level.or_else(|| self.plan.level_of(&self.table()?.session)).unwrap_or(0);
        self.leave();
        self.push(Kind::Levels(level - level % LEVELS_ON_A_PAGE));
        self.screens.current_mut().cursor = level % LEVELS_ON_A_PAGE;
    }

    fn show_recordings(&mut self) {
        let recordings = self.home.recordings.of(self.plan.game.rules.name).into_iter();
        let named = recordings.map(|recording| {
            let stamp = humantime::format_rfc3339_seconds(recording.started).to_string();
            (format!("{} UTC", stamp[..16].replace('T', " ")), recording.path)
        });
        self.push(Kind::Recordings(named.collect()));
    }

    /// Plays the chosen game, and records it to `file` or else automatically.
    pub fn play(&mut self, mut session: Session, file: Option<&Path>) -> Result<(), Error> {
        let seating = self.plan.seating.clone();
        session.set_bots(seating.iter().map(|(&seat, bot)| (seat, bot.to_string())).collect());
        match file {
            Some(file) => session.record(file)?,
            None => self.home.record(&mut session),
        }
        self.sit_down(session, Role::Playing, None);
        Ok(())
    }

    fn restart(&mut self) -> Result<(), Error> {
        let Some(table) = self.table().filter(|table| table.is_ours()) else {
            return Ok(());
        };
        let start = Start { seed: self.plan.next_seed(), ..table.session.start() };
        self.play(Session::new(&self.plan.game.rules, &start)?, None)
    }

    /// Plays on from where the chosen game was left.
    pub fn continue_last(&mut self) -> Result<(), Error> {
        match self.game_menu() {
            Kind::Menu(Some((path, _))) => self.continue_from(&path),
            _ => Err(Error::unusable("there is no unfinished game to continue")),
        }
    }

    /// Plays on from the end of a recording, in a new one.
    fn continue_from(&mut self, path: &Path) -> Result<(), Error> {
        let (Playback { mut session, .. }, notice) = self.load(path)?;
        self.home.record(&mut session);
        self.sit_down(session, Role::Playing, notice);
        self.table_mut().into_iter().for_each(|table| table.replay = Some(path.to_owned()));
        Ok(())
    }

    /// Shows a replay from its start, or from just before the failure with which it ends.
    pub fn watch(&mut self, path: &Path) -> Result<(), Error> {
        let (Playback { mut session, failing_input, .. }, notice) = self.load(path)?;
        if failing_input.is_none() {
            session.travel(|timeline| timeline.seek(Moment::default())).map_err(Error::wrong)?;
        }
        self.sit_down(session, Role::Watching, notice);
        self.table_mut().into_iter().for_each(|table| table.replay = Some(path.to_owned()));
        if let Some((table, input)) = self.table_mut().zip(failing_input) {
            table.show_failure(&input);
        }
        Ok(())
    }

    /// Shows two replays of one game side by side, where they part.
    pub fn compare(&mut self, paths: [&Path; 2]) -> Result<(), Error> {
        self.watch(paths[0])?;
        let other = Replay::read_from(self.home.storage(), paths[1])?
            .play(&self.plan.game.rules, || {})?
            .session;
        if let Some(table) = self.table_mut() {
            table.keep_branch(other, paths.map(|path| path.display().to_string()));
            table.show_parting();
        }
        Ok(())
    }

    /// A replay's game at its end, and whatever the player should know about it.
    fn load(&mut self, path: &Path) -> Result<(Playback, Option<String>), Error> {
        let (game, replay) = Entry::replay_in(self.home.storage(), self.home.games, path)?;
        let mut playback = replay.play(&game.rules, || {})?;
        let bots = replay.bots().iter().map(|(&seat, bot)| bot.parse().map(|bot| (seat, bot)));
        let seating =
            bots.collect::<Result<Seating, _>>().map_err(|error| Error::in_file(path, error))?;
        playback.session.set_bots(replay.bots().clone());
        if !std::ptr::eq(game, self.plan.game) || self.screens.stack().count() == 1 {
            self.choose(Plan::of(game));
        }
        self.plan.seating = seating;
        let cut = format!("This recording was cut short after turn {}.", replay.turns());
        let mismatch = playback
            .mismatch
            .as_ref()
            .map(|mismatch| format!("This replay goes wrong at {mismatch}"));
        Ok((playback, mismatch.or((!replay.is_closed()).then_some(cut))))
    }

    pub(super) fn sit_down(&mut self, session: Session, role: Role, notice: Option<String>) {
        self.leave();
        let (game, seating) = (self.plan.game, self.plan.seating.clone());
        self.watch.iter_mut().for_each(|watch| watch.level = self.plan.level_of(&session));
        let keys = self.home.keys.bindings(Some(game));
        let mut table = Table::new(game, session, seating, role, keys, self.is_terminal);
        table.notice = notice;
        (self.backdrop, self.toast) = (Default::default(), None);
        self.push(Kind::Play(Box::new(table)));
    }
}

//! Hosting and joining from the shell, and carrying turns between the network and the table.

mod menus;

use std::path::PathBuf;
use std::time::Duration;

use gridgame_lab::{Error, Session};
use gridgame_net::{Choice, Invite};
use gridgame_view::Color;

use super::screen::{Kind, Screen};
use super::table::Remote;
use super::{Plan, Role, Shell, Table};
use crate::online::Online;
use crate::{Entry, IN_BROWSER};

/// How often a game that is not in real time looks for news.
const POLL: Duration = Duration::from_millis(50);

/// What a button of network play asks for.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    ShowMenu,
    /// Hosts the chosen game, listening at this address.
    #[cfg(not(target_arch = "wasm32"))]
    Host(std::net::Ipv4Addr),
    AskForInvite,
    Copy(String),
}

pub struct Network {
    online: Online,
    is_seated: bool,
    has_concluded: bool,
    stepped_at: Duration,
}

impl Shell {
    pub(super) fn request(&mut self, request: Request) -> Result<(), Error> {
        match request {
            Request::ShowMenu => self.push(Kind::Network),
            #[cfg(not(target_arch = "wasm32"))]
            Request::Host(address) => self.host(address)?,
            // The browser's own dialog brings up a phone's keyboard.
            #[cfg(target_arch = "wasm32")]
            Request::AskForInvite => crate::web::ask("Invite").iter().for_each(|it| self.join(it)),
            #[cfg(not(target_arch = "wasm32"))]
            Request::AskForInvite => self.typing = Some(String::new()),
            Request::Copy(invite) => {
                self.copied = Some(invite);
                self.say("The invite is on the clipboard.".into(), Color::GREEN);
            }
        }
        Ok(())
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn host(&mut self, address: std::net::Ipv4Addr) -> Result<(), Error> {
        let Plan { game, ref sources, ref settings, .. } = self.plan;
        let second_seat = crate::online::second_seat(game);
        let settings: Vec<_> = settings.iter().cloned().chain(second_seat).collect();
        let mut session =
            Session::new(&game.rules, &sources.start(None, self.plan.next_seed(), &settings)?)?;
        self.record(&mut session);
        let door = gridgame_net::websocket::listen((address, 0).into())?;
        self.go_online(Online::host(game, session, 0, u32::MAX, door)?);
        Ok(())
    }

    /// Starts to join the game of an invite that was typed or pasted.
    pub fn join(&mut self, invite: &str) {
        match invite.parse::<Invite>() {
            Ok(invite) => {
                self.go_online(self.dial(&invite, u32::MAX, None));
                self.say(format!("Joining {}…", invite.address), Color::TEXT);
            }
            Err(error) => self.errors.push(error),
        }
    }

    /// A guest whose game is recorded to `file`, or else automatically.
    pub fn dial(&self, invite: &Invite, last_turn: u32, file: Option<PathBuf>) -> Online {
        let automatically = self.home.recorder();
        Online::join(self.home.games, invite, last_turn, move |session| {
            if let Some(file) = &file {
                return session.record(file);
            }
            automatically(session);
            // A game with secrets arrives whole, and nothing more is played.
            if session.end().turns > 0 {
                session.keep_place(session.end().turns);
            }
            Ok(())
        })
    }

    /// Has a game recorded automatically.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn record(&self, session: &mut Session) {
        self.home.record(session);
    }

    /// Plays this network game, as soon as it has arrived.
    pub fn go_online(&mut self, online: Online) {
        self.go_offline();
        let (is_seated, has_concluded, stepped_at) = Default::default();
        self.network = Some(Network { online, is_seated, has_concluded, stepped_at });
        self.update_network();
    }

    pub(super) fn go_offline(&mut self) {
        self.network.take().iter_mut().for_each(|network| network.online.leave());
    }

    pub(super) fn network_patience(&self) -> Option<Duration> {
        let network = self.network.as_ref().filter(|network| !network.online.peer.is_done())?;
        Some(if network.is_seated && self.plan.game.is_real_time() { Duration::ZERO } else { POLL })
    }

    /// Sends, receives and takes the time steps that are due, by a clock of its own.
    pub fn update_network(&mut self) {
        let Some(mut network) = self.network.take() else { return };
        let now = network.online.poll();
        if !network.is_seated && self.table().is_none() {
            network.is_seated = self.sit_down_online(&network.online);
        }
        let ending = (!network.has_concluded)
            .then(|| network.online.conclude(self.home.recordings.folder()));
        let ending = ending.flatten().inspect(|_| network.has_concluded = true);
        match self.screens.stack_mut().find_map(Screen::table_mut) {
            Some(table) if table.remote.is_some() => {
                network.serve(table, now);
                if IN_BROWSER && matches!(ending, Some(Ok(()))) && table.replay.is_none() {
                    // A game with secrets is recorded and closed within one poll.
                    let newest = self.home.recordings.of(table.game.rules.name).into_iter().next();
                    table.replay = newest.map(|recording| recording.path);
                }
                ending
                    .and_then(Result::err)
                    .iter()
                    .for_each(|error| table.show_problem(&error.message));
            }
            None if !network.is_seated && ending.is_none() => {}
            // The player has gone elsewhere, or was turned away.
            _ => {
                self.errors.extend(ending.and_then(Result::err));
                return network.online.leave();
            }
        }
        self.network = Some(network);
    }

    /// False if the game has yet to arrive.
    fn sit_down_online(&mut self, online: &Online) -> bool {
        let Some(state) = online.peer.game() else { return false };
        let game = Entry::named(self.home.games, state.session().rules().name);
        self.choose(Plan::of(game.expect("a peer plays one of the program's games")));
        self.sit_down(state.session().fork(), Role::Playing, None);
        if let Some(table) = self.table_mut() {
            table.remote = Some(Remote { seat: state.seat(), ..Remote::default() });
            table.is_paused = false;
        }
        true
    }
}

impl Network {
    /// Sends what the player has chosen, and shows what has come of it.
    fn serve(&mut self, table: &mut Table, now: Duration) {
        let (peer, elapsed) =
            (&mut self.online.peer, now - std::mem::replace(&mut self.stepped_at, now));
        if let Some(input) = table.remote.as_mut().and_then(|remote| remote.outbox.take()) {
            peer.give(Choice::Once(&input));
        }
        let due = if table.game.is_real_time() { table.steps_due(elapsed) } else { 0 };
        for _ in 0..peer.game_mut().map_or(0, |game| game.pace(due)) {
            if peer.wants_input() {
                let choice = table.choice_of_step();
                peer.give(match &choice {
                    Some((input, true)) => Choice::Held(input),
                    Some((input, false)) => Choice::Once(input),
                    None => Choice::Nothing,
                });
            }
        }
        peer.poll(now);
        let (wants_input, is_open) = (peer.wants_input(), peer.ending().is_none());
        let Some(game) = peer.game_mut() else { return };
        if let Some((input, reason)) = game.take_rejection() {
            table.show_rejection(&input, reason);
        }
        table.follow(game.session(), game.ahead());
        table.replay = game.session().recording().map(PathBuf::from).or(table.replay.take());
        // In real time a command waits for the next step, even if that is late.
        let takes_input = wants_input || is_open && game.ahead().is_some();
        let (seat, panel) = (game.seat(), menus::panel(&self.online, table.game));
        table.remote = Some(Remote { seat, takes_input, outbox: None, panel });
    }
}

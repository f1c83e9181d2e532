//! A network game on real sockets and the real clock, for the shell and for headless play.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io, thread};

use gridgame_core::Seat;
use gridgame_lab::{Error, Session};
use gridgame_net::{Desync, Guest, Invite, Joining, Peer, websocket};
use web_time::Instant;

use crate::{Entry, IN_BROWSER};

/// How long to wait between polls while an answer may come at any moment.
pub const BLINK: Duration = Duration::from_millis(1);
/// How long a host that leaves keeps sending its last words.
const FAREWELL: Duration = Duration::from_secs(2);

pub struct Online {
    pub peer: Box<dyn Peer>,
    /// A host's invite for each seat, and last the one for spectators.
    pub invites: Vec<(Option<Seat>, Invite)>,
    started: Instant,
}

impl Online {
    #[cfg(not(target_arch = "wasm32"))]
    pub fn host(
        game: &Entry,
        session: Session,
        seat: Seat,
        last_turn: u32,
        (door, address): (gridgame_net::Door, impl ToString),
    ) -> Result<Self, Error> {
        let host = gridgame_net::Host::new(game.netcode, session, seat, last_turn, door)?;
        let invite = |(seat, token)| (seat, Invite { address: address.to_string(), token });
        let invites = host.tokens().map(invite).collect();
        Ok(Self { peer: Box::new(host), invites, started: Instant::now() })
    }

    pub fn join(
        games: &[Entry],
        invite: &Invite,
        last_turn: u32,
        record: impl FnMut(&mut Session) -> Result<(), Error> + 'static,
    ) -> Self {
        let (games, dial) =
            (games.iter().map(|game| game.netcode).collect(), websocket::dial(invite));
        let joining =
            Joining { games, token: invite.token, dial, last_turn, record: Box::new(record) };
        Self { peer: Box::new(Guest::new(joining)), invites: Vec::new(), started: Instant::now() }
    }

    /// Sends and receives, and returns the time since the start.
    pub fn poll(&mut self) -> Duration {
        let now = self.started.elapsed();
        self.peer.poll(now);
        now
    }

    /// Waits until the game has arrived.
    pub fn await_game(&mut self) -> Result<(), Error> {
        while self.peer.game().is_none() {
            self.peer.ending().cloned().transpose()?;
            thread::sleep(BLINK);
            self.poll();
        }
        Ok(())
    }

    /// Ends the game for this peer, if it has not ended.
    pub fn leave(&mut self) {
        self.peer.stop(Error::wrong("the host has left"));
        let deadline = self.poll() + FAREWELL;
        // A page cannot sleep, and is never the host.
        while !IN_BROWSER && !self.peer.is_done() && self.poll() < deadline {
            thread::sleep(BLINK);
        }
    }

    /// How the game ended, once it has. Both sides of a desync are saved in a new folder in `parent`.
    pub fn conclude(&self, parent: &Path) -> Option<Result<(), Error>> {
        let (ending, game) = (self.peer.ending()?.clone(), self.peer.game());
        let Some((game, desync)) = game.and_then(|game| Some((game, game.desync()?))) else {
            return Some(ending);
        };
        let saved = match save(desync, game.session(), parent) {
            Ok(folder) => format!("both sides are saved in {}", folder.display()),
            Err(error) => format!("it cannot be saved in {}: {error}", parent.display()),
        };
        Some(ending.map_err(|error| Error::wrong(format_args!("{error}; {saved}"))))
    }
}

fn save(desync: &Desync, session: &Session, parent: &Path) -> io::Result<PathBuf> {
    fs::create_dir_all(parent)?;
    let mut attempt = 1;
    let folder = loop {
        let folder = parent.join(format!("desync-{attempt}"));
        match fs::create_dir(&folder) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => attempt += 1,
            made => break made.map(|()| folder)?,
        }
    };
    for (side, trace) in Desync::SIDES.iter().zip(&desync.traces).filter(|side| !side.1.is_empty())
    {
        fs::write(folder.join(format!("{side}.trace")), trace)?;
    }
    let mut copy = session.fork();
    copy.record(&folder.join("replay.jsonl"))
        .and_then(|()| copy.close())
        .map_err(io::Error::other)?;
    Ok(folder)
}

/// The setting that opens a second seat in a game that is played alone by default.
#[cfg(not(target_arch = "wasm32"))]
pub fn second_seat(game: &Entry) -> Option<gridgame_core::Setting> {
    const KEY: &str = "players";
    let has_key = game.is_real_time() && game.rules.keys.iter().any(|key| key.name == KEY);
    has_key.then(|| gridgame_core::Setting::new(KEY, "2"))
}

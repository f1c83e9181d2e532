//! The peer that joins a game, and rejoins it after a drop.

mod news;

use std::time::Duration;

use gridgame_core::Seat;
use gridgame_lab::{Error, Session, catch};

use crate::channel::{Channel, LARGEST_MESSAGE};
use crate::message::{ToHost, VERSION};
use crate::{Choice, Dial, Match, Netcode, PATIENCE, Peer, Token};

const REDIAL: Duration = Duration::from_secs(1);

/// What it takes to join a game.
pub struct Joining {
    /// The games that this program can play.
    pub games: Vec<Netcode>,
    /// The invite's token.
    pub token: Token,
    /// A way to the invite's address.
    pub dial: Dial,
    /// The turn after which a player has the game stopped, or a spectator leaves.
    pub last_turn: u32,
    /// Starts the recording. In a game with secrets it is called only at the end.
    pub record: Record,
}

type Record = Box<dyn FnMut(&mut Session) -> Result<(), Error>>;

/// A player or a spectator of a hosted game.
pub struct Guest {
    joining: Joining,
    channel: Option<Channel>,
    welcome: Option<Welcome>,
    game: Option<Match>,
    /// Whether the game's session holds views.
    sees_views: bool,
    /// The whole of a game with secrets, while it arrives.
    revealed: Option<Session>,
    /// What the host has said of the end. It is acted on when the host hangs up.
    told_ending: Option<Result<(), Error>>,
    ending: Option<Result<(), Error>>,
    dial_at: Duration,
    dropped_at: Option<Duration>,
}

#[derive(Clone, Copy)]
struct Welcome {
    netcode: Netcode,
    seat: Option<Seat>,
    turns: u32,
}

impl Guest {
    /// A guest that connects when it is first polled.
    pub fn new(joining: Joining) -> Self {
        let (channel, welcome, game, sees_views, revealed) = Default::default();
        let (told_ending, ending, dial_at, dropped_at) = Default::default();
        Self {
            joining,
            channel,
            welcome,
            game,
            sees_views,
            revealed,
            told_ending,
            ending,
            dial_at,
            dropped_at,
        }
    }

    fn send(&mut self, message: &ToHost) {
        self.channel.iter_mut().for_each(|channel| channel.send(message));
    }

    fn dial(&mut self, now: Duration) {
        self.channel = Some(Channel::new((self.joining.dial)(), LARGEST_MESSAGE, now));
        let Joining { token, last_turn, .. } = self.joining;
        let lacks = self.game.as_ref().map_or(0, |game| game.session.end().turns + 1);
        self.send(&ToHost::Hello { version: VERSION, token, lacks, last_turn });
    }

    /// Ends the game if that is what the host meant, or else gets ready to rejoin it.
    fn hang_up(&mut self, reason: &str, now: Duration) {
        (self.channel, self.revealed, self.dial_at) = (None, None, now + REDIAL);
        let dropped_at = *self.dropped_at.get_or_insert(now);
        let Some(game) = &mut self.game else {
            return self.stop(Error::unusable(format_args!("cannot join the host: {reason}")));
        };
        (game.round, game.pending, game.is_current) = (None, None, false);
        if let Some(ending) = self.told_ending.take() {
            self.end(ending);
        } else if game.desync.is_some() || now > dropped_at + PATIENCE {
            self.stop(Error::wrong(format_args!("the host is lost: {reason}")));
        }
    }

    fn end(&mut self, ending: Result<(), Error>) {
        self.channel = None;
        self.ending = Some(match &mut self.game {
            Some(game) => game.close(ending),
            None => ending,
        });
    }

    fn exchange(&mut self, now: Duration) -> Result<(), Error> {
        while let Some(channel) = &mut self.channel {
            match channel.receive(now) {
                Ok(Some(message)) => catch(|| self.take(message)).map_err(Error::wrong)??,
                Ok(None) => break,
                Err(reason) => self.hang_up(&reason, now),
            }
        }
        if let Some(round) = self.game.as_mut().and_then(|game| game.round.as_mut()) {
            let packets = round.poll().map_err(Error::wrong)?;
            packets.into_iter().for_each(|relay| self.send(&ToHost::Relay(relay)));
        }
        self.channel.iter_mut().for_each(Channel::flush);
        Ok(())
    }
}

impl Peer for Guest {
    fn poll(&mut self, now: Duration) {
        if self.ending.is_none() && self.channel.is_none() && now >= self.dial_at {
            self.dial(now);
        }
        if let Err(error) = self.exchange(now) {
            self.stop(error);
        }
    }

    fn game(&self) -> Option<&Match> {
        self.game.as_ref()
    }

    fn game_mut(&mut self) -> Option<&mut Match> {
        self.game.as_mut()
    }

    fn give(&mut self, choice: Choice<'_>) {
        let is_wanted = self.wants_input();
        let Some(game) = self.game.as_mut().filter(|_| is_wanted) else { return };
        let choice = game.bounded(choice);
        if let Some(round) = &mut game.round {
            // A guest's confirmed turns are the host's, which it checks when they come.
            round.advance(choice);
        } else if choice != Choice::Nothing {
            let (turn, text) = (game.session.end().turns + 1, choice.text().to_owned());
            game.pending = Some(text.clone());
            self.send(&ToHost::Input { turn, text });
        }
    }

    fn ending(&self) -> Option<&Result<(), Error>> {
        self.ending.as_ref()
    }

    fn stop(&mut self, reason: Error) {
        if self.ending.is_none() {
            let ending = self.told_ending.take().unwrap_or(Err(reason));
            self.end(ending);
        }
    }

    fn is_done(&self) -> bool {
        self.ending.is_some()
    }
}

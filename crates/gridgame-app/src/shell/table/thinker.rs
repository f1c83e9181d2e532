//! Bots and hints, worked out away from the thread that draws.

use std::collections::BTreeMap;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use gridgame_bots::BotSpec;
use gridgame_core::Seat;
use gridgame_lab::{Audience, Session};

use crate::Entry;
use crate::players::Chooser;

/// A bot's seat, or `None` for the adviser who gives hints.
type Asker = Option<Seat>;
type Answer = Result<String, String>;

pub struct Thinker {
    game: &'static Entry,
    seed: u64,
    idle: BTreeMap<Asker, Chooser>,
    working: Option<(Asker, Receiver<(Chooser, Answer)>)>,
    /// Set when a turn has failed, until the game is moved to another moment.
    pub is_stuck: bool,
}

impl Thinker {
    pub fn new(game: &'static Entry, seed: u64) -> Self {
        Self { game, seed, idle: BTreeMap::new(), working: None, is_stuck: false }
    }

    pub fn is_busy(&self) -> bool {
        self.working.is_some()
    }

    /// Starts on an input for the seat to move, by `bot` or else as a hint.
    pub fn ask(&mut self, session: &Session, bot: Option<BotSpec>) {
        if self.is_busy() || self.is_stuck && bot.is_some() {
            return;
        }
        let (asker, players) = (bot.map(|_| session.player()), &self.game.players);
        let fresh = || {
            bot.map_or_else(|| (players.adviser)(self.seed), |bot| (players.bot)(bot, self.seed))
        };
        let mut chooser = self.idle.remove(&asker).unwrap_or_else(fresh);
        // Bots hide the secrets from themselves.
        let model = session.model_for(Audience::Author);
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || {
            let answer = chooser(&*model);
            let _ = sender.send((chooser, answer));
        });
        self.working = Some((asker, receiver));
    }

    /// The answer of `asker`, if it comes within `wait`.
    pub fn answer(&mut self, asker: Asker, wait: Duration) -> Option<Answer> {
        let (_, receiver) = self.working.as_ref().filter(|working| working.0 == asker)?;
        let (chooser, answer) = receiver.recv_timeout(wait).ok()?;
        self.idle.insert(asker, chooser);
        self.working = None;
        Some(answer)
    }

    /// Gives up on the question under way, because the position has changed.
    pub fn forget(&mut self) {
        (self.working, self.is_stuck) = (None, false);
    }
}

//! Bots and hints, worked out away from the thread that draws.

use std::time::Duration;

use gridgame_bots::BotSpec;
use gridgame_lab::Session;

use crate::Entry;
use crate::background::Mind;
use crate::players::{Answer, Asker};

pub struct Thinker {
    mind: Mind,
    working: Option<Asker>,
    /// Set when a turn has failed, until the game is moved to another moment.
    pub is_stuck: bool,
}

impl Thinker {
    pub fn new(game: &'static Entry, seed: u64) -> Self {
        Self { mind: Mind::new(game, seed), working: None, is_stuck: false }
    }

    pub fn is_busy(&self) -> bool {
        self.working.is_some()
    }

    /// Starts on an input for the seat to move, by `bot` or else as a hint.
    pub fn ask(&mut self, session: &Session, bot: Option<BotSpec>) {
        if self.is_busy() || self.is_stuck && bot.is_some() {
            return;
        }
        let asker = bot.map(|_| session.player());
        self.mind.ask(session, asker, bot);
        self.working = Some(asker);
    }

    /// The answer of `asker`, if it comes within `wait`.
    pub fn answer(&mut self, asker: Asker, wait: Duration) -> Option<Answer> {
        self.working.filter(|&working| working == asker)?;
        self.mind.answer(wait).inspect(|_| self.working = None)
    }

    /// Gives up on the question under way, because the position has changed.
    pub fn forget(&mut self) {
        if self.working.take().is_some() {
            self.mind.give_up();
        }
        self.is_stuck = false;
    }
}

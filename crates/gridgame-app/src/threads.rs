//! Work that must not hold up the screen. A browser has `web::background` in place of this.

use std::collections::BTreeMap;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::task::Poll;
use std::thread;
use std::time::Duration;

use gridgame_bots::BotSpec;
use gridgame_lab::{Audience, Session};

use crate::Entry;
use crate::players::{Answer, Asker, Chooser};

/// The most turns that one item of a [`Stream`] should take.
pub const LONGEST_SPAN: u32 = 512;

/// The items of a slow iterator. It stops soon after it is dropped.
pub struct Stream<T>(Receiver<T>);

impl<T: Send + 'static> Stream<T> {
    pub fn new(mut items: impl Iterator<Item = T> + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || items.all(|item| sender.send(item).is_ok()));
        Self(receiver)
    }

    pub fn poll(&mut self) -> Poll<Option<T>> {
        match self.0.try_recv() {
            Err(TryRecvError::Empty) => Poll::Pending,
            received => Poll::Ready(received.ok()),
        }
    }
}

/// The bots of one game, which take one question at a time.
pub struct Mind {
    game: &'static Entry,
    seed: u64,
    idle: BTreeMap<Asker, Chooser>,
    working: Option<Receiver<(Asker, Chooser, Answer)>>,
}

impl Mind {
    pub fn new(game: &'static Entry, seed: u64) -> Self {
        Self { game, seed, idle: BTreeMap::new(), working: None }
    }

    pub fn ask(&mut self, session: &Session, asker: Asker, bot: Option<BotSpec>) {
        let fresh = || self.game.players.chooser(bot, self.seed);
        let mut chooser = self.idle.remove(&asker).unwrap_or_else(fresh);
        // Bots hide the secrets from themselves.
        let model = session.model_for(Audience::Author);
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || {
            let answer = chooser(&*model);
            let _ = sender.send((asker, chooser, answer));
        });
        self.working = Some(receiver);
    }

    pub fn answer(&mut self, wait: Duration) -> Option<Answer> {
        let (asker, chooser, answer) = self.working.as_ref()?.recv_timeout(wait).ok()?;
        self.idle.insert(asker, chooser);
        Some(answer)
    }

    pub fn give_up(&mut self) {
        self.working = None;
    }
}

//! The shipped games over a simulated network.

#![cfg(feature = "net")]

mod bad_weather;
mod secrets;

use std::any::Any;
use std::time::Duration;

use gridgame::Setting;
use gridgame::lab::{Session, Start};
use gridgame::net::simulation::Network;
use gridgame::net::{Choice, Dial, Guest, Host, Joining, Netcode, Peer, Token};
use gridgame::prelude::*;

const STEP: Duration = Duration::from_millis(20);

/// A game, with its setup and the turn after which it is stopped.
#[derive(Clone, Copy)]
struct Fixture {
    netcode: Netcode,
    settings: &'static [(&'static str, &'static str)],
    last_turn: u32,
    random_input: fn(&dyn State, &mut Rng) -> String,
}

impl Fixture {
    const fn of<G: View>(settings: &'static [(&str, &str)], last_turn: u32) -> Self {
        let random_input = |model: &dyn State, rng: &mut Rng| {
            let model: &G = (model as &dyn Any).downcast_ref().unwrap();
            model.random_input(rng, &mut Inputs::default()).unwrap().to_text()
        };
        Self { netcode: Netcode::of::<G>(G::TURNS_PER_SECOND), settings, last_turn, random_input }
    }

    /// A host in seat 0, and its tokens.
    fn host(&self, seed: u64, network: &Network) -> (Host, Vec<Token>) {
        let settings = self.settings.iter().map(|&(key, value)| Setting::new(key, value)).collect();
        let start = Start { seed, settings, ..Start::default() };
        let session = Session::new(self.netcode.rules(), &start).unwrap();
        let host = Host::new(self.netcode, session, 0, self.last_turn, network.door()).unwrap();
        let tokens = host.tokens().map(|(_, token)| token).collect();
        (host, tokens)
    }

    fn guest(&self, token: Token, dial: Dial) -> Guest {
        let record = Box::new(|_: &mut Session| Ok(()));
        Guest::new(Joining { games: vec![self.netcode], token, dial, last_turn: u32::MAX, record })
    }

    fn step(&self, now: Duration, peer: &mut dyn Peer, rng: &mut Rng) {
        peer.poll(now);
        if peer.wants_input() {
            let model = peer.game().unwrap().model_for_bot();
            let input = model.map(|model| (self.random_input)(&*model, rng));
            peer.give(input.as_deref().map_or(Choice::Nothing, Choice::Once));
        }
    }
}

fn session(peer: &dyn Peer) -> &Session {
    peer.game().unwrap().session()
}

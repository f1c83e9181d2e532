//! A host against peers that are broken on purpose.

mod desyncs;
mod misbehaviour;
mod sockets;

use std::time::Duration;

use gridgame_core::prelude::*;
use gridgame_core::realtime::Together;
use gridgame_lab::{Error, Session, Start};

use crate::simulation::{Network, Weather};
use crate::{Choice, Dial, Door, Guest, Host, Joining, Netcode, Peer, Token};

const STEP: Duration = Duration::from_millis(20);
const NEVER: u32 = u32::MAX;
const LENGTH: u32 = 60;

/// Each turn, two cells of three in a row grow. A build has a bug at turn `BUG`; 0 is the start.
#[derive(State, Clone, Default)]
struct Garden<const BUG: u32 = NEVER, const RULES: u32 = 1> {
    beds: InlineGrid<u32, 3, 2>,
    turn: u32,
}

impl<const BUG: u32, const RULES: u32> Game for Garden<BUG, RULES> {
    const NAME: &str = "garden";
    const RULES_VERSION: u32 = RULES;
    const TOGETHER: Option<Together<Self>> = Some(Together {
        merge: |_, inputs| (inputs[0].unwrap_or_default().0, inputs[1].unwrap_or_default().1),
        sit: |_, _| {},
        rollback: true,
    });
    type Setup = ();
    type Input = (u8, u8);
    type Phase = (u8, u8);
    type Event = ();

    fn new(_: &(), _: &mut Rng) -> Result<Self, Invalid> {
        Ok(Self { turn: (BUG == 0).into(), ..Self::default() })
    }

    fn begin(&self, &(a, b): &(u8, u8)) -> Result<(u8, u8), Refusal> {
        require(a.max(b) < 3, "there is no such bed")?;
        Ok((a, b))
    }

    fn tick(&mut self, (a, b): (u8, u8), cx: &mut impl Context<Self>) -> Option<(u8, u8)> {
        self.turn += 1;
        self.beds[Pos::new(a.into(), 0)] += cx.rng().range(1..9_u32);
        self.beds[Pos::new(b.into(), 0)] += 1;
        self.beds[Pos::new(2, 1)] += u32::from(self.turn == BUG);
        None
    }

    fn status(&self) -> Status {
        if self.turn < LENGTH { Status::Playing } else { Status::Draw }
    }

    fn seats(&self) -> Seat {
        2
    }

    fn player(&self) -> Seat {
        (self.turn % 2) as Seat
    }
}

const IN_TURNS: Netcode = Netcode::of::<Garden>(0);
const IN_REAL_TIME: Netcode = Netcode::of::<Garden>(50);

/// A host in seat 0, with the tokens of seat 1 and of spectators.
fn host(netcode: Netcode, door: Door) -> (Host, [Token; 2]) {
    let session = Session::new(netcode.rules(), &Start::default()).unwrap();
    let host = Host::new(netcode, session, 0, NEVER, door).unwrap();
    let tokens: Vec<_> = host.tokens().map(|(_, token)| token).collect();
    (host, tokens.try_into().unwrap())
}

fn guest(netcode: Netcode, token: Token, dial: Dial) -> Guest {
    let record = Box::new(|_: &mut Session| Ok(()));
    Guest::new(Joining { games: vec![netcode], token, dial, last_turn: NEVER, record })
}

fn calm() -> Network {
    Network::new(0, Weather::default())
}

/// Polls and plays once. True if all are done.
fn step(now: Duration, peers: &mut [&mut dyn Peer]) -> bool {
    for peer in &mut *peers {
        peer.poll(now);
        peer.give(Choice::Once("1 2"));
    }
    peers.iter().all(|peer| peer.is_done())
}

#[track_caller]
fn finish(network: &Network, peers: &mut [&mut dyn Peer]) {
    assert!((0..10_000).any(|_| step(network.pass(STEP), peers)), "the game never ends");
}

fn turns(peer: &dyn Peer) -> u32 {
    peer.game().unwrap().session().end().turns
}

#[track_caller]
fn error(peer: &dyn Peer) -> Error {
    peer.ending().unwrap().clone().unwrap_err()
}

#[track_caller]
fn assert_played_out(host: &dyn Peer, guest: &dyn Peer) {
    assert_eq!([host.ending(), guest.ending()], [Some(&Ok(())); 2]);
    let [ours, theirs] = [host, guest].map(|peer| peer.game().unwrap().session().checksums());
    assert_eq!((ours, turns(host)), (theirs, LENGTH));
}

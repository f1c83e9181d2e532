use std::cell::RefCell;
use std::rc::Rc;

use gridgame::lab::Audience;
use gridgame::net::Link;
use gridgame::net::simulation::Weather;
use gridgame::{Checksum, Moment};
use gridgame_games::battleship::Battleship;

use super::*;

const GAME: Fixture = Fixture::of::<Battleship>(&[], 1000);

/// A link that keeps all that arrives.
struct Tap(Box<dyn Link>, Rc<RefCell<Vec<u8>>>);

impl Link for Tap {
    fn send(&mut self, packet: &[u8]) {
        self.0.send(packet);
    }

    fn receive(&mut self) -> Result<Option<Vec<u8>>, String> {
        self.0.receive().inspect(|packet| self.1.borrow_mut().extend(packet.iter().flatten()))
    }
}

/// The host lays its ships in five rows from `top`, and the guest fires at `target`. Returns the
/// peers, and the bytes that the guest and a spectator were sent.
fn opening(seed: u64, top: u32, target: &str) -> (Host, Vec<Guest>, Vec<Vec<u8>>) {
    let network = Network::new(0, Weather::default());
    let (mut host, tokens) = GAME.host(seed, &network);
    let taps = [Rc::default(), Rc::default()];
    let join = |(&token, tap): (&Token, &Rc<_>)| {
        let (mut dial, tap) = (network.dial(), Rc::clone(tap));
        GAME.guest(token, Box::new(move || Box::new(Tap(dial(), Rc::clone(&tap)))))
    };
    let mut guests: Vec<_> = tokens.iter().zip(&taps).map(join).collect();
    let fleet = |x, top| (top..top + 5).map(move |y| format!("place {x},{y} right"));
    let shots = ["11,0", target, "20,9"].map(String::from);
    for input in fleet(0, top).chain(fleet(11, 0)).chain(shots) {
        for beat in 0..6 {
            let now = network.pass(STEP);
            host.poll(now);
            guests.iter_mut().for_each(|guest| guest.poll(now));
            if beat == 3 {
                guests[0].give(Choice::Once(&input));
                host.give(Choice::Once(&input));
            }
        }
    }
    assert_eq!(session(&guests[1]).end().turns, 13);
    (host, guests, taps.iter().map(|tap| tap.take()).collect())
}

#[test]
fn games_that_differ_only_in_secrets_and_seed_send_the_same_bytes() {
    let bytes = |seed, top, target| opening(seed, top, target).2;
    assert_eq!(bytes(1, 0, "9,9"), bytes(2, 3, "9,9"));
    assert_ne!(bytes(1, 0, "0,0"), bytes(1, 3, "0,0"), "a hit is no secret");
}

#[test]
fn a_guest_can_step_through_its_views_and_holds_nothing_else() {
    let (host, guests, _) = opening(7, 0, "0,0");
    for (guest, seat) in guests.iter().zip([Some(1), None]) {
        let (mut truth, mut seen) = (session(&host).fork(), session(guest).fork());
        assert_eq!(
            (seen.start().seed, seen.input(1), seen.input(12)),
            (0, None, Some("0,0".into()))
        );
        while truth.travel(|line| line.step_back()).unwrap() {
            seen.travel(|line| line.step_back()).unwrap();
            let view = truth.model_for(Audience::Seat(seat));
            assert_eq!(
                (seen.now(), Checksum::of(seen.controller())),
                (truth.now(), Checksum::of(&*view))
            );
        }
        assert_eq!(seen.now(), Moment::default());
        let events = |line: &mut dyn gridgame::lab::AnyTimeline| {
            let logs = std::iter::from_fn(|| line.step(Audience::Seat(seat)));
            format!("{:?}", logs.flat_map(|log| log.events).collect::<Vec<_>>())
        };
        assert_eq!(seen.travel(events), truth.travel(events));
    }
}

use gridgame_core::Wire;
use serde_json::json;

use super::*;
use crate::channel::{Channel, LARGEST_MESSAGE, Packet, SILENCE};
use crate::message::{Relay, ToGuest, ToHost, VERSION};

/// A peer that says what it is told to.
struct Puppet(Channel);

impl Puppet {
    fn stranger(network: &Network) -> Self {
        Self(Channel::new(network.dial()(), LARGEST_MESSAGE, network.pass(Duration::ZERO)))
    }

    fn member(network: &Network, host: &mut Host, token: Token) -> Self {
        let mut puppet = Self::stranger(network);
        puppet.0.send(&ToHost::Hello { version: VERSION, token, lacks: 0, last_turn: NEVER });
        puppet.say(network, host, &ToHost::Ready).unwrap();
        puppet
    }

    /// The host's answers, or an error if it hangs up.
    fn say(
        &mut self,
        network: &Network,
        host: &mut Host,
        message: &impl Wire,
    ) -> Result<Vec<ToGuest>, String> {
        self.0.send(message);
        self.0.flush();
        let now = network.pass(STEP);
        host.poll(now);
        std::iter::from_fn(|| self.0.receive(now).transpose()).collect()
    }
}

fn input(turn: u32, text: &str) -> ToHost {
    ToHost::Input { turn, text: text.into() }
}

#[track_caller]
fn a_true_guest_can_finish(network: &Network, mut host: Host, token: Token) {
    let mut guest = guest(host.game().unwrap().netcode, token, network.dial());
    finish(network, &mut [&mut host, &mut guest]);
    assert_played_out(&host, &guest);
}

#[test]
fn the_host_checks_the_seat_the_turn_and_the_input() {
    let network = calm();
    let (mut host, [seat, _]) = host(IN_TURNS, network.door());
    let mut puppet = Puppet::member(&network, &mut host, seat);
    let mut rejection = |host: &mut Host, message| {
        let answers = puppet.say(&network, host, &message).unwrap().into_iter();
        answers
            .filter_map(|answer| if let ToGuest::Rejected(why) = answer { Some(why) } else { None })
            .collect::<String>()
    };
    assert_eq!(rejection(&mut host, input(1, "0 0")), "it is not your turn");
    host.give(Choice::Once("0 0"));
    assert_eq!(rejection(&mut host, input(1, "0 0")), "that turn has been played");
    assert_eq!(rejection(&mut host, input(2, "0 7")), "there is no such bed");
    assert!(rejection(&mut host, input(2, "\u{1b}[2J")).contains("expected"));
    assert_eq!(turns(&host), 1);
    assert_eq!((rejection(&mut host, input(2, "0 1")).as_str(), turns(&host)), ("", 2));
}

#[test]
fn a_message_out_of_place_drops_only_its_sender() {
    let network = calm();
    let (mut host, [seat, gallery]) = host(IN_TURNS, network.door());
    host.give(Choice::Once("0 0"));
    let desync = |turn| ToHost::Desync { turn, trace: String::new() };
    let relay = |seat| ToHost::Relay(Relay { round: 1, seat, packet: "{".into() });
    for (token, message) in [
        (None, input(2, "0 0")),
        (None, ToHost::Ready),
        (Some(gallery), input(2, "0 0")),
        (Some(gallery), desync(1)),
        (Some(gallery), relay(0)),
        (Some(gallery), ToHost::Done),
        (Some(seat), input(2, &" ".repeat(2000))),
        (Some(seat), desync(NEVER)),
        (Some(seat), relay(1)),
        (Some(seat), relay(200)),
        (Some(seat), ToHost::Ready),
    ] {
        let member = token.map(|token| Puppet::member(&network, &mut host, token));
        let mut puppet = member.unwrap_or_else(|| Puppet::stranger(&network));
        assert!(puppet.say(&network, &mut host, &message).is_err());
        assert_eq!((turns(&host), host.ending()), (1, None));
    }
    a_true_guest_can_finish(&network, host, seat);
}

#[test]
fn garbled_messages_and_packets_do_no_harm() {
    let (network, mut rng) = (calm(), Rng::new(5));
    let (mut host, [seat, gallery]) = host(IN_TURNS, network.door());
    let hello = ToHost::Hello { version: VERSION, token: gallery, lacks: 0, last_turn: 9 };
    let bytes = [hello, ToHost::Ready, input(1, "0 0")].map(|m| m.to_wire().to_wire()).concat();
    let sound = Packet { received: 0, offset: 0, bytes }.to_wire();
    for _ in 0..3000 {
        let mut packet = sound.clone();
        (0..rng.range(1..4)).for_each(|_| packet[rng.range(0..sound.len())] = rng.range(0..=255));
        packet.truncate(if rng.chance(1, 8) { rng.range(0..sound.len()) } else { sound.len() });
        network.dial()().send(&packet);
        host.poll(network.pass(STEP));
    }
    assert_eq!((turns(&host), host.ending()), (0, None));
    a_true_guest_can_finish(&network, host, seat);
}

#[test]
fn a_message_that_is_too_large_is_refused_by_its_length() {
    let network = calm();
    let (mut host, _) = host(IN_TURNS, network.door());
    let mut link = network.dial()();
    link.send(&Packet { received: 0, offset: 0, bytes: 5000_u32.to_wire() }.to_wire());
    host.poll(network.pass(STEP));
    assert!(link.receive().is_err());
}

#[test]
fn silent_peers_are_dropped_and_keep_nobody_out() {
    let network = calm();
    let (mut host, [seat, gallery]) = host(IN_TURNS, network.door());
    let _mute = [seat, gallery].map(|token| Puppet::member(&network, &mut host, token));
    let mut crowd: Vec<_> = (0..200).map(|_| network.dial()()).collect();
    let mut still_in = |host: &mut Host, wait: Duration| {
        (0..100).for_each(|_| host.poll(network.pass(wait / 100)));
        crowd.retain_mut(|link| {
            std::iter::repeat_with(|| link.receive())
                .find(|got| !matches!(got, Ok(Some(_))))
                .unwrap()
                .is_ok()
        });
        (crowd.len(), host.game().unwrap().company().clone())
    };
    let (strangers, company) = still_in(&mut host, STEP);
    assert_eq!((strangers, company.absent.len(), company.spectators), (32, 0, 1));
    let (strangers, company) = still_in(&mut host, SILENCE);
    assert_eq!((strangers, company.absent.len(), company.spectators), (0, 1, 0));
    let _crowd: Vec<_> = (0..200).map(|_| network.dial()()).collect();
    a_true_guest_can_finish(&network, host, seat);
}

#[test]
fn a_spectator_that_talks_but_takes_nothing_holds_nobody_up() {
    let network = calm();
    let (mut host, [seat, token]) = host(IN_TURNS, network.door());
    let hello = ToHost::Hello { version: VERSION, token, lacks: 0, last_turn: NEVER };
    let bytes = [hello, ToHost::Ready].map(|message| message.to_wire().to_wire()).concat();
    let (mut slow, packet) = (network.dial()(), Packet { received: 0, offset: 0, bytes }.to_wire());
    let mut guest = guest(IN_TURNS, seat, network.dial());
    let mut talk = |peers: &mut [&mut dyn Peer]| {
        slow.send(&packet);
        step(network.pass(STEP), peers)
    };
    (0..100).for_each(|_| _ = talk(&mut [&mut host, &mut guest]));
    assert_played_out(&host, &guest);
    assert_eq!((host.game().unwrap().company().spectators, host.is_done()), (1, false));
    assert!((0..SILENCE.div_duration_f32(STEP) as u32).any(|_| talk(&mut [&mut host])));
}

#[test]
fn a_flood_is_read_at_the_limit_and_spectators_are_counted() {
    let network = calm();
    let (mut host, [_, gallery]) = host(IN_TURNS, network.door());
    let mut sender = network.dial()();
    let mut channel = Channel::new(network.door()().unwrap(), 16, Duration::ZERO);
    for offset in 0..50_000 {
        sender.send(
            &Packet { received: 0, offset: offset * 5, bytes: 7_u8.to_wire().to_wire() }.to_wire(),
        );
    }
    let mut read_by = |now| std::iter::from_fn(|| channel.receive::<u8>(now).unwrap()).count();
    let in_a_second: usize = (1..=50).map(|step| read_by(STEP * step)).sum();
    assert!((7000..9000).contains(&in_a_second), "{in_a_second}");

    let _gallery: Vec<_> = (0..32).map(|_| Puppet::member(&network, &mut host, gallery)).collect();
    let mut late = guest(IN_TURNS, gallery, network.dial());
    (0..5).for_each(|_| _ = step(network.pass(STEP), &mut [&mut host, &mut late]));
    assert_eq!(error(&late).message, "the host refuses: there is no room");
}

#[test]
fn inputs_that_unpack_to_a_terabyte_drop_their_sender() {
    let packet = |bytes: &[u8]| {
        let inputs = json!({"peer_connect_status": [], "disconnect_requested": true, "start_frame": 0, "ack_frame": 0, "bytes": bytes});
        json!({"header": {"magic": 1}, "body": {"Input": inputs}}).to_string()
    };
    assert!(crate::rollback::read_packet(&packet(&[0x41])).is_some());
    let network = calm();
    let (mut host, [seat, _]) = host(IN_REAL_TIME, network.door());
    let huge = [0x81, 0x80, 0x80, 0x80, 0x80, 0x80, 0x01];
    for (round, bytes) in (1..).zip([&huge[..], &[0xff; 40], &[0x80]]) {
        let relay = ToHost::Relay(Relay { round, seat: 0, packet: packet(bytes) });
        let mut puppet = Puppet::member(&network, &mut host, seat);
        host.poll(network.pass(STEP));
        assert!(host.game().unwrap().ahead().is_some());
        assert!(puppet.say(&network, &mut host, &relay).is_err());
    }
    a_true_guest_can_finish(&network, host, seat);
}

#[test]
fn in_real_time_a_seat_commands_only_its_part_and_cannot_spoil_a_turn() {
    for (theirs, merged) in [("2 1", "0 1"), ("0 9", "0 0"), ("nonsense", "0 0")] {
        let network = calm();
        let (mut host, [seat, _]) = host(IN_REAL_TIME, network.door());
        let mut guest = guest(IN_REAL_TIME, seat, network.dial());
        for _ in 0..200 {
            for (peer, input) in [(&mut host as &mut dyn Peer, "0 2"), (&mut guest, theirs)] {
                peer.poll(network.pass(STEP));
                peer.give(Choice::Held(input));
            }
        }
        assert_played_out(&host, &guest);
        assert_eq!(host.game().unwrap().session().input(LENGTH).unwrap(), merged);
    }
}

#[test]
fn a_second_connection_takes_a_seat_over() {
    let network = calm();
    let (mut host, [seat, _]) = host(IN_REAL_TIME, network.door());
    let [mut first, mut second] = [(); 2].map(|()| guest(IN_REAL_TIME, seat, network.dial()));
    (0..30).for_each(|_| _ = step(network.pass(STEP), &mut [&mut host, &mut first]));
    assert!((1..LENGTH).contains(&turns(&host)));
    finish(&network, &mut [&mut host, &mut first, &mut second]);
    assert!(error(&first).message.contains("taken over"));
    assert_played_out(&host, &second);
}

use std::io::{Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::time::Instant;

use tungstenite::Message;

use super::*;
use crate::{Invite, LARGEST_PACKET, websocket};

#[test]
fn a_game_goes_on_beside_sockets_that_misbehave() {
    let (door, address) = websocket::listen((Ipv4Addr::LOCALHOST, 0).into()).unwrap();
    let (mut host, [token, _]) = host(IN_TURNS, door);
    let invite = Invite { address: address.to_string(), token };
    let connect = move || TcpStream::connect(address).unwrap();
    let url = invite.url();
    let rude = std::thread::spawn(move || {
        let open = || tungstenite::client(&url, connect()).unwrap().0;
        let mut unfinished = connect();
        unfinished.write_all(b"GET / HTTP/1.1\r\nHost: ").unwrap();
        let mut stranger = connect();
        stranger.write_all(b"\0\xffnot a request\r\n\r\n").unwrap();
        assert_eq!(stranger.read(&mut [0]).unwrap_or(0), 0);
        let large = Message::binary(vec![0; LARGEST_PACKET + 1]);
        for message in [large, Message::text("hello"), Message::binary(vec![1, 2, 3])] {
            let mut socket = open();
            socket.send(message).unwrap();
            assert!((0..4).any(|_| socket.read().is_err()));
        }
        // A message that never ends: its first fragment, and then empty ones.
        let mut endless = open().into_inner();
        endless.write_all(&[0x02, 0x80, 0, 0, 0, 0]).unwrap();
        endless.write_all(&[0x00, 0x80, 0, 0, 0, 0].repeat(100_000)).unwrap();
        (connect(), unfinished, endless)
    });
    let start = Instant::now();
    let tick = |peers: &mut [&mut dyn Peer]| {
        assert!(start.elapsed().as_secs() < 60);
        std::thread::sleep(Duration::from_millis(1));
        step(start.elapsed(), peers)
    };
    while !rude.is_finished() {
        tick(&mut [&mut host]);
    }
    let _still_open = rude.join().unwrap();
    let mut guest = guest(IN_TURNS, token, websocket::dial(&invite));
    while !tick(&mut [&mut host, &mut guest]) {}
    assert_played_out(&host, &guest);
}

#[test]
fn an_invite_reads_back_as_people_paste_it() {
    let invite = Invite { address: "[::1]:4000".into(), token: Token(0xab) };
    let text = invite.to_string();
    for pasted in [
        format!("Invite for East: {text}\r\n"),
        format!("<{text}>."),
        text.to_uppercase(),
        text[5..].into(),
    ] {
        assert_eq!(pasted.parse(), Ok(invite.clone()));
    }
    for broken in
        ["", "ws://", &text[..text.len() - 1], &text.replace(":4000", ""), &text.replace('[', "a@")]
    {
        assert!(broken.parse::<Invite>().is_err(), "{broken}");
    }
}

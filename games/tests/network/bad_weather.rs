use std::collections::BTreeMap;

use gridgame::net::simulation::Weather;
use gridgame_games::{battleship, chess, hex, platformer, rts, tictactoe, twenty48};

use super::*;

const STORM: Weather = Weather { delay: Duration::from_millis(200), lost: 10, repeated: 5 };

const BATTLESHIP: Fixture = Fixture::of::<battleship::Battleship>(&[], 1000);
const CHESS: Fixture = Fixture::of::<chess::Chess>(&[], 80);
const PLATFORMER: Fixture = Fixture::of::<platformer::Platformer>(&[("players", "2")], 200);
const RTS: Fixture = Fixture::of::<rts::Rts>(&[("players", "2"), ("units", "20")], 80);
const GAMES: [Fixture; 7] = [
    BATTLESHIP,
    CHESS,
    PLATFORMER,
    RTS,
    Fixture::of::<tictactoe::TicTacToe>(&[], 9),
    Fixture::of::<hex::Hex>(&[("size", "6")], 36),
    Fixture::of::<twenty48::Twenty48>(&[], 500),
];

/// What is done to a game when the host has played 40 turns.
#[derive(Clone, Copy, PartialEq, Debug)]
enum Mishap {
    None,
    LinksCut,
    GuestsRestarted,
}

/// Plays a game with every seat and a spectator, and checks that all end with the same checksums.
/// Returns how many of the turns that were shown ahead of the host were wrong guesses.
fn play(game: Fixture, seed: u64, mut mishap: Mishap) -> usize {
    let name = format!("{} with seed {seed}", game.netcode.rules().name);
    let (network, mut rng) = (Network::new(seed, STORM), Rng::new(seed));
    let (mut host, tokens) = game.host(seed, &network);
    let join = || tokens.iter().map(|&token| game.guest(token, network.dial())).collect::<Vec<_>>();
    let (mut guests, mut shown, mut has_begun) = (join(), BTreeMap::new(), false);
    let mut last_turn = (0, Duration::ZERO);
    while !(host.is_done() && guests.iter().all(Peer::is_done)) {
        let now = network.pass(STEP);
        assert!(now.as_secs() < 3600, "{name} never ends");
        if session(&host).end().turns != last_turn.0 {
            last_turn = (session(&host).end().turns, now);
        } else if host.game().unwrap().ahead().is_some() && (now - last_turn.1).as_secs() > 20 {
            // ggrs sends its first inputs again after 200 ms by the real clock.
            std::thread::sleep(STEP);
        }
        has_begun |= host.game().unwrap().company().spectators > 0;
        if has_begun {
            game.step(now, &mut host, &mut rng)
        } else {
            host.poll(now)
        }
        guests.iter_mut().for_each(|guest| game.step(now, guest, &mut rng));
        if let Some(ahead) = guests[0].game().and_then(|game| game.ahead()) {
            shown.insert(ahead.now().turns as usize, *ahead.checksums().last().unwrap());
            let confirmed = session(&guests[0]).checksums();
            let mut both = confirmed.iter().zip(ahead.checksums()).rev().skip(32);
            assert!(both.all(|(ours, theirs)| ours == theirs), "{name}: a wrong guess has stayed");
        }
        if session(&host).end().turns >= 40 {
            match std::mem::replace(&mut mishap, Mishap::None) {
                Mishap::None => {}
                Mishap::LinksCut => network.cut(),
                Mishap::GuestsRestarted => guests = join(),
            }
        }
    }
    assert_eq!((host.ending(), mishap), (Some(&Ok(())), Mishap::None), "{name}");
    let checksums = session(&host).checksums();
    assert!(checksums.len() > 5, "{name}");
    for guest in &guests {
        assert_eq!(
            (guest.ending(), session(guest).checksums()),
            (Some(&Ok(())), checksums),
            "{name}"
        );
    }
    shown
        .iter()
        .filter(|(turn, shown)| checksums.get(**turn).is_some_and(|it| it != *shown))
        .count()
}

#[test]
fn a_thousand_games_end_with_equal_checksums() {
    let count = if std::env::var_os("GRIDGAME_FULL").is_some() { 1000 } else { 28 };
    for (seed, &game) in (0..count).zip(GAMES.iter().cycle()) {
        play(game, seed, Mishap::None);
    }
}

#[test]
fn wrong_guesses_are_rolled_back_without_a_desync_and_lockstep_makes_none() {
    assert!(play(PLATFORMER, 1, Mishap::None) > 50);
    assert_eq!(play(RTS, 1, Mishap::None), 0);
}

#[test]
fn a_player_who_drops_at_turn_40_rejoins_and_finishes() {
    for game in [BATTLESHIP, CHESS, PLATFORMER, RTS] {
        play(game, 3, Mishap::LinksCut);
        play(game, 3, Mishap::GuestsRestarted);
    }
}

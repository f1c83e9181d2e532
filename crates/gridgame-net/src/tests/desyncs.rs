use gridgame_lab::Fault;

use super::*;

#[test]
fn a_desync_stops_both_sides_and_names_the_turn_field_and_cell() {
    let builds = [
        (IN_TURNS, Netcode::of::<Garden<7>>(0), 7),
        (IN_REAL_TIME, Netcode::of::<Garden<7>>(50), 7),
        (IN_TURNS, Netcode::of::<Garden<LENGTH>>(0), LENGTH),
    ];
    for (sound, buggy, turn) in builds {
        let delay = Duration::from_millis(100);
        let network = Network::new(1, Weather { delay, lost: 10, repeated: 10 });
        let (mut host, [token, _]) = host(sound, network.door());
        let mut guest = guest(buggy, token, network.dial());
        finish(&network, &mut [&mut host, &mut guest]);
        let report = format!(
            "desync at turn {turn}, tick 1: beds at 2,1 is 0 at the host and 1 at the guest"
        );
        assert_eq!([error(&host), error(&guest)], [Error::wrong(&report), Error::wrong(&report)]);
        let traces =
            [host.game(), guest.game()].map(|game| &game.unwrap().desync().unwrap().traces);
        assert_eq!(traces[0], traces[1]);
        assert!(turn == LENGTH || turns(&host) < LENGTH);
    }
}

#[test]
fn a_spectator_that_desyncs_leaves_and_the_game_goes_on() {
    let network = calm();
    let (mut host, [seat, gallery]) = host(IN_TURNS, network.door());
    let mut player = guest(IN_TURNS, seat, network.dial());
    let mut spectator = guest(Netcode::of::<Garden<7>>(0), gallery, network.dial());
    finish(&network, &mut [&mut host, &mut player, &mut spectator]);
    assert!(error(&spectator).message.starts_with("desync at turn 7"));
    assert_played_out(&host, &player);
}

#[test]
fn a_guest_with_other_rules_or_content_is_told_and_leaves_the_seat_free() {
    let network = calm();
    let (mut host, [token, _]) = host(IN_TURNS, network.door());
    let mut another_game = IN_TURNS;
    another_game.rules.name = "orchard";
    for (netcode, token, words) in [
        (another_game, token, "the host plays \"garden\", which this program does not"),
        (
            Netcode::of::<Garden<NEVER, 2>>(0),
            token,
            "rules version 1, and this program has version 2",
        ),
        (Netcode::of::<Garden<0>>(0), token, "its content or rules are not these"),
        (IN_TURNS, Token(token.0 ^ 1), "the invite is not one of this game's"),
    ] {
        let mut guest = guest(netcode, token, network.dial());
        (0..10).for_each(|_| _ = step(network.pass(STEP), &mut [&mut host, &mut guest]));
        assert!(error(&guest).message.contains(words), "{}", error(&guest));
        assert_eq!(error(&guest).fault, Fault::Unusable);
        assert_eq!(host.game().unwrap().company().absent, [1]);
    }
    let mut guest = guest(IN_TURNS, token, network.dial());
    finish(&network, &mut [&mut host, &mut guest]);
    assert_played_out(&host, &guest);
}

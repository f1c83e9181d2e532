//! What a unit costs in a battle that is ten times as large.

use gridgame::prelude::*;
use gridgame_games::rts::{Options, Orders, Rts, SECOND};
use harness::{Costs, Row, Unit, time};

/// By then the armies have met, and the first of the fallen have come back.
const OPENING: u32 = 15 * SECOND;
const SECONDS: u32 = 10;

/// A battle under way. Each call plays on for a second.
fn battle(units: u32, seed: u64) -> impl FnMut() -> u64 {
    let mut game = Controller::<Rts>::new(&Options { units, ..Options::default() }, seed).unwrap();
    let mut play = move |turns: u32| {
        (0..turns).for_each(|_| game.play(&Orders::default()).unwrap());
        let players = &game.model().players;
        assert_eq!(players[0].units + players[1].units, units);
        assert!(players[0].kills + players[1].kills > units / 10, "they are fighting");
        u64::from(turns * units)
    };
    play(OPENING);
    move || play(SECOND)
}

pub fn battles(options: &harness::Options) -> Row {
    let (mut large, mut small) = (battle(100_000, options.seed), battle(10_000, options.seed));
    // The mean, since the best of rounds would favour the side whose rounds are shorter.
    let mut costs = Costs { ours: 0.0, peer: 0.0 };
    for _ in 0..SECONDS {
        costs.ours += time(&mut large) / f64::from(SECONDS);
        costs.peer += time(&mut small) / f64::from(SECONDS);
    }
    Row::new("a battle of 10,000", Unit::Nanoseconds, costs)
}

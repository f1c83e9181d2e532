//! Whole turns of 2048 and match-3: bare, through the controller, and through the timeline.

mod bare;
#[path = "../../../../games/tests/puzzles/match3_reference.rs"]
mod reference;

use std::hint::black_box;

use gridgame::prelude::*;
use gridgame::{Checksum, Moment};
use gridgame_games::match3::{self, Match3};
use gridgame_games::twenty48::Twenty48;
use harness::{Costs, Options, Row, Unit, race, race_timed, time};
use reference::Reference;

const MOVES: Unit = Unit::Rate("moves/s");

fn main() {
    harness::run(&[
        ("play-2048", play_2048),
        ("overhead", overhead),
        ("play-match3", play_match3),
        ("history", history),
        ("record", record),
        ("seek", seek),
    ]);
}

/// What a batch of random games came to, so that two ways of playing them can be compared.
#[derive(Debug, Default, PartialEq)]
struct Totals {
    moves: u64,
    score: i64,
}

fn seeds(options: &Options, games: u64) -> impl Iterator<Item = u64> + use<> {
    let first = options.seed;
    (0..games).map(move |game| first.wrapping_add(game))
}

fn chooser(seed: u64) -> Rng {
    Rng::stream(seed, 1)
}

fn through_controller<G: Game>(seeds: impl Iterator<Item = u64>) -> Totals {
    let (mut totals, mut buffer, setup) = Default::default();
    for seed in seeds {
        let (mut game, mut rng) = (Controller::<G>::new(&setup, seed).unwrap(), chooser(seed));
        let Totals { moves, score } = &mut totals;
        while let Some(input) = game.random_input(&mut rng, &mut buffer) {
            game.play(&input).unwrap();
            *moves += 1;
        }
        *score += game.model().score();
    }
    totals
}

fn recorded<G: Game>(setup: &G::Setup, seed: u64, buffer: &mut Inputs<G::Input>) -> Timeline<G> {
    let (mut timeline, mut rng) =
        (Timeline::new(Controller::new(setup, seed).unwrap()), chooser(seed));
    while let Some(input) = timeline.controller().random_input(&mut rng, buffer) {
        timeline.play(input).unwrap();
    }
    timeline
}

fn play_2048(options: &Options) -> Row {
    let ours = || time(|| through_controller::<Twenty48>(seeds(options, 10_000)).moves);
    let peer = || {
        let result = harness::open_spiel(&["play", "2048", &options.seed.to_string()]);
        // Random games of 2048 last about 118 moves, so both sides are doing the same work.
        assert!((100.0..140.0).contains(&result["moves_per_game"].as_f64().unwrap()));
        result["seconds_per_move"].as_f64().unwrap()
    };
    Row::new("OpenSpiel 2.0.2", MOVES, race_timed(3, ours, peer))
}

fn overhead(options: &Options) -> Row {
    fn costs<G: Game>(options: &Options, games: u64) -> (String, Costs) {
        let ours = || through_controller::<G>(seeds(options, games));
        let peer = || bare::play::<G>(seeds(options, games));
        assert_eq!(ours(), peer());
        (G::NAME.into(), race(25, || ours().moves, || peer().moves))
    }
    let inputs = vec![costs::<Twenty48>(options, 1000), costs::<Match3>(options, 1000)];
    Row { peer_name: "the same rules in a bare loop", unit: MOVES, inputs }
}

/// The reference takes over each of our starts. It cannot shuffle, so the rare game that needs a
/// shuffle is left out on both sides.
fn play_match3(options: &Options) -> Row {
    let setup = match3::Options::default();
    let start = |seed| {
        let mut rng = Rng::new(seed);
        let gems = Match3::new(&setup, &mut rng).unwrap().gems.values().map(|&g| g as u8).collect();
        (Reference { width: 7, height: 7, colors: 5, gems, cleared: 0 }, rng)
    };
    let play = |seed, (mut game, mut rng): (Reference, Rng), totals: &mut Totals| {
        let (mut chooser, mut moves) = (chooser(seed), 0);
        while moves < setup.moves && game.cleared * setup.gem_value < setup.target {
            let swap = *chooser.pick(&game.swaps())?;
            game.play(swap, &mut rng);
            moves += 1;
        }
        totals.moves += u64::from(moves);
        totals.score += game.cleared * setup.gem_value;
        Some(())
    };
    let unshuffled = |&seed: &u64| play(seed, start(seed), &mut Totals::default()).is_some();
    let seeds: Vec<u64> = seeds(options, 400).filter(unshuffled).collect();
    let ours = || through_controller::<Match3>(seeds.iter().copied());
    let starts: Vec<_> = seeds.iter().map(|&seed| (seed, start(seed))).collect();
    let peer = || {
        let mut totals = Totals::default();
        starts.iter().for_each(|(seed, start)| play(*seed, start.clone(), &mut totals).unwrap());
        totals
    };
    assert_eq!(ours(), peer());
    Row::new("the tests' scanning reference", MOVES, race(7, || ours().moves, || peer().moves))
}

fn history(options: &Options) -> Row {
    /// What boardgame.io's undo stack and log hold for a turn of 2048. It is stated, not measured.
    const BASELINE: f64 = 1061.0;
    let mut games = Vec::with_capacity(100);
    let (setup, mut buffer) = Default::default();
    let heap = allocation_counter::measure(|| {
        games.extend(
            seeds(options, 100).map(|seed| recorded::<Twenty48>(&setup, seed, &mut buffer)),
        );
    });
    let turns: u32 = games.iter().map(|timeline| timeline.end().turns).sum();
    let bytes = heap.bytes_current as usize + size_of_val(&games[..]);
    let costs = Costs { ours: bytes as f64 / f64::from(turns), peer: BASELINE };
    Row::new("boardgame.io 0.50.2 (stated baseline)", Unit::Bytes, costs)
}

fn record(options: &Options) -> Row {
    let ours = || {
        let (mut totals, (setup, mut buffer)) = (Totals::default(), Default::default());
        for seed in seeds(options, 1000) {
            let timeline = black_box(recorded::<Twenty48>(&setup, seed, &mut buffer));
            totals.moves += u64::from(timeline.end().turns);
            totals.score += timeline.model().score();
        }
        totals
    };
    let peer = || through_controller::<Twenty48>(seeds(options, 1000));
    assert_eq!(ours(), peer());
    Row::new("bare Controller", MOVES, race(25, || ours().moves, || peer().moves))
}

fn seek(options: &Options) -> Row {
    const TURNS: u32 = 100_000;
    let setup = match3::Options { moves: TURNS, target: i64::MAX, ..Default::default() };
    let mut timeline = recorded::<Match3>(&setup, options.seed, &mut Inputs::default());
    let inputs = timeline.inputs().to_vec();
    let mut rng = chooser(options.seed);
    let targets: Vec<u32> = (0..12).map(|_| rng.range(0..=TURNS)).collect();
    let mut seek = |&turns: &u32| {
        timeline.seek(Moment::after(turns));
        timeline.controller().checksum()
    };
    let replay = |&turns: &u32| {
        let mut game = Controller::<Match3>::new(&setup, options.seed).unwrap();
        inputs[..turns as usize].iter().for_each(|input| game.play(input).unwrap());
        game.checksum()
    };
    let count = |checksums: Vec<Checksum>| black_box(checksums).len() as u64;
    assert!(targets.iter().map(&mut seek).eq(targets.iter().map(replay)));
    let ours = || count(targets.iter().map(&mut seek).collect());
    let costs = race(2, ours, || count(targets.iter().map(replay).collect()));
    Row::new("replaying from the start", Unit::Microseconds, costs)
}

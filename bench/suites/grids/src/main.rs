//! Huge boards, paths, distance fields and sight.

mod hex;
mod huge;
mod life;
#[path = "../../../../crates/gridgame/examples/moving_ai/map.rs"]
mod map;
mod maps;
mod paths;
#[path = "../../../../crates/gridgame/examples/life/rle.rs"]
mod rle;
#[path = "../../../../crates/gridgame/examples/life/rules.rs"]
mod rules;
#[path = "../../../../crates/gridgame/examples/moving_ai/scenario.rs"]
mod scenario;
mod sight;
#[path = "../../../../crates/gridgame/examples/life/view.rs"]
mod view;

use std::hint::black_box;

fn main() {
    harness::run(&[
        ("snapshot", huge::snapshot),
        ("checksum", huge::checksum),
        ("huge-step", life::step),
        ("huge-scrub", life::scrub),
        ("huge-history", life::history),
        ("path-weighted", paths::weighted),
        ("path-uniform", paths::uniform),
        ("flow-field", paths::flow_field),
        ("fov", sight::fov),
        ("hex-path", hex::path),
        ("hex-range", hex::range),
    ]);
}

/// Races two sides over the same queries.
fn race_over<Q: Copy, A, B>(
    rounds: u32,
    queries: &[Q],
    mut ours: impl FnMut(Q) -> A,
    mut peer: impl FnMut(Q) -> B,
) -> harness::Costs {
    harness::race(rounds, || ask_all(queries, &mut ours), || ask_all(queries, &mut peer))
}

fn ask_all<Q: Copy, A>(queries: &[Q], mut ask: impl FnMut(Q) -> A) -> u64 {
    queries.iter().for_each(|&query| drop(black_box(ask(query))));
    queries.len() as u64
}

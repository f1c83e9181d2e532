//! Times our side against a peer, and prints each row as a line of JSON for `bench/run`.

use std::env;
use std::path::PathBuf;
use std::process::Command;

use cpu_time::ThreadTime;
use serde_json::{Value, json};

/// The inputs that `bench/run` was asked to use.
pub struct Options {
    pub seed: u64,
    /// A folder of Moving AI maps and scenarios.
    pub maps: PathBuf,
}

/// A row's name, and what measures it.
pub type Entry = (&'static str, fn(&Options) -> Row);

/// Measures the rows named on the command line.
pub fn run(entries: &[Entry]) {
    let variable = |name| env::var(name).expect("start benchmarks with bench/run");
    let seed = variable("BENCH_SEED").parse().expect("the seed is a number");
    let options = Options { seed, maps: variable("BENCH_MAPS").into() };
    for name in env::args().skip(1) {
        let (_, measure) = entries.iter().find(|entry| entry.0 == name).expect("a known row");
        println!("{}", measure(&options).to_json(&name));
    }
}

/// What one unit of work costs each side on one input, usually in seconds.
#[derive(Clone, Copy, Debug)]
pub struct Costs {
    pub ours: f64,
    pub peer: f64,
}

/// The seconds that each unit took in one call of `work`, which returns how many units it did.
/// The thread's own clock leaves out the time that other programs take.
pub fn time(work: impl FnOnce() -> u64) -> f64 {
    let start = ThreadTime::now();
    let units = std::hint::black_box(work());
    start.elapsed().as_secs_f64() / units as f64
}

/// Runs the two sides in turn, `rounds` times, and keeps each side's best round.
pub fn race(rounds: u32, mut ours: impl FnMut() -> u64, mut peer: impl FnMut() -> u64) -> Costs {
    race_timed(rounds, || time(&mut ours), || time(&mut peer))
}

/// Like [`race`], for sides that time themselves and return seconds a unit.
pub fn race_timed(
    rounds: u32,
    mut ours: impl FnMut() -> f64,
    mut peer: impl FnMut() -> f64,
) -> Costs {
    let worst = Costs { ours: f64::INFINITY, peer: f64::INFINITY };
    (0..rounds)
        .fold(worst, |best, _| Costs { ours: best.ours.min(ours()), peer: best.peer.min(peer()) })
}

/// Runs `open_spiel_peer.py` with these arguments, and returns the JSON that it prints.
pub fn open_spiel(arguments: &[&str]) -> Value {
    let python = env::var("BENCH_PYTHON").expect("start benchmarks with bench/run");
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../open_spiel_peer.py");
    let output = Command::new(python).arg(script).args(arguments).output().expect("Python starts");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).expect("the script prints JSON")
}

/// How a cost is shown.
#[derive(Clone, Copy)]
pub enum Unit {
    /// Units of work a second, such as `moves/s`.
    Rate(&'static str),
    Nanoseconds,
    Microseconds,
    Milliseconds,
    Bytes,
}

/// One line of results.
pub struct Row {
    pub peer_name: &'static str,
    pub unit: Unit,
    /// The costs on each input, with its name.
    pub inputs: Vec<(String, Costs)>,
}

impl Row {
    /// A row with a single input.
    pub fn new(peer_name: &'static str, unit: Unit, costs: Costs) -> Self {
        Self { peer_name, unit, inputs: vec![(String::new(), costs)] }
    }

    fn to_json(&self, name: &str) -> Value {
        let mean = |side: fn(&Costs) -> f64| {
            let logs: f64 = self.inputs.iter().map(|(_, costs)| side(costs).ln()).sum();
            (logs / self.inputs.len() as f64).exp()
        };
        let (ours, peer) = (mean(|costs| costs.ours), mean(|costs| costs.peer));
        let (unit, show): (_, fn(f64) -> f64) = match self.unit {
            Unit::Rate(unit) => (unit, f64::recip),
            Unit::Nanoseconds => ("ns", |seconds| seconds * 1e9),
            Unit::Microseconds => ("µs", |seconds| seconds * 1e6),
            Unit::Milliseconds => ("ms", |seconds| seconds * 1e3),
            Unit::Bytes => ("B", |bytes| bytes),
        };
        let mut row = json!({
            "row": name, "ours": round(show(ours)), "peer": round(show(peer)),
            "peer_name": self.peer_name, "unit": unit, "ratio": round(peer / ours),
        });
        if self.inputs.len() > 1 {
            let ratios = self.inputs.iter().map(|(name, costs)| (name, costs.peer / costs.ours));
            row["worst"] = round(ratios.clone().map(|(_, r)| r).fold(f64::MAX, f64::min)).into();
            row["each"] = ratios.map(|(name, ratio)| (name, round(ratio))).collect();
        }
        row
    }
}

/// Four significant digits.
fn round(value: f64) -> f64 {
    format!("{value:.3e}").parse().expect("a formatted number reads back")
}

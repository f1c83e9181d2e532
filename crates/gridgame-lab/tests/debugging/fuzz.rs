//! Damaged files give an error that names them, and never a panic.

use std::fs;

use gridgame_core::{Moment, Rng};
use gridgame_lab::explain::{Run, write_trace};
use gridgame_lab::{Error, Replay, Scenario};
use tempfile::TempDir;

use crate::{RULES, played, scenarios};

const SNIPPETS: [&str; 16] = [
    "\n",
    "\r",
    "\0",
    " ",
    "\u{a0}",
    "é",
    ":",
    "\"",
    "[[[[",
    "}",
    "-1",
    "0",
    "4294967295",
    "99999999999999999999",
    "null",
    "1e9",
];

fn mutate(sample: &str, rng: &mut Rng) -> String {
    let mut letters: Vec<char> = sample.chars().collect();
    for _ in 0..rng.range(1..4) {
        let mut span = || {
            let start = rng.range(0..=letters.len());
            let most: usize = if rng.chance(1, 4) { 80 } else { 2 };
            start..letters.len().min(start + rng.range(0..=most))
        };
        let (target, source) = (span(), span());
        let patch = match rng.range(0..3) {
            0 => Vec::new(),
            1 => letters[source].to_vec(),
            _ => rng.pick(&SNIPPETS).unwrap().chars().collect(),
        };
        letters.splice(target, patch);
    }
    String::from_iter(letters)
}

/// Tries damaged copies of `sample`, which errors must call `name`.
fn fuzz(sample: &str, name: &str, rounds: u32, read: impl Fn(&str) -> Result<(), Error>) {
    read(sample).unwrap();
    let rounds = if std::env::var_os("GRIDGAME_FULL").is_some() { rounds * 50 } else { rounds };
    let (mut rng, mut refused) = (Rng::new(7), 0);
    for _ in 0..rounds {
        let text = mutate(sample, &mut rng);
        if let Err(Error { message, .. }) = read(&text) {
            assert!(message.starts_with(name) && !message.contains("panic"), "{message}\n{text}");
            refused += 1;
        }
    }
    assert!((rounds / 2..rounds).contains(&refused), "{refused} of {rounds} were refused");
}

#[test]
fn replays() {
    let folder = TempDir::new().unwrap();
    let (path, mut session) = (folder.path().join("file"), played("none", "0,0 1,1"));
    session.record(&path).unwrap();
    session.travel(|timeline| timeline.seek(Moment::after(1))).unwrap();
    session.play("2,1").unwrap();
    session.close().unwrap();
    fuzz(&fs::read_to_string(path).unwrap(), "file: ", 20_000, |text| {
        Replay::parse(text, "file")?.verify(&RULES, || {}).map(drop)
    });
}

#[test]
fn scenarios() {
    fuzz(scenarios::SAMPLE, "file: ", 10_000, |text| {
        Scenario::parse(text, "file")?.verify(&[RULES]).map(drop)
    });
}

#[test]
fn traces() {
    let folder = TempDir::new().unwrap();
    let [good, bad] = ["good", "bad"].map(|name| folder.path().join(name));
    write_trace(&mut played("none", "0,0 1,1"), &good, || {}).unwrap();
    fuzz(&fs::read_to_string(&good).unwrap(), bad.to_str().unwrap(), 2000, |text| {
        fs::write(&bad, text).unwrap();
        let (Some(a), Some(b)) = (Run::open_trace(&good)?, Run::open_trace(&bad)?) else {
            return Ok(());
        };
        a.1.compare(b.1, ["A", "B"]).map(drop)
    });
}

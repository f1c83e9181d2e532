//! The tools that find and explain bugs, tried on a game that has them on purpose.

mod check;
mod explain;
mod fuzz;
mod lamps;
mod scenarios;

use gridgame_core::Setting;
use gridgame_lab::{Rules, Session, Start};

const RULES: Rules = Rules::of::<lamps::Lamps>();

fn with_bug(bug: &str) -> Start {
    Start { settings: vec![Setting::new("bug", bug)], ..Start::default() }
}

/// A game with these inputs, which are separated by spaces.
fn played(bug: &str, inputs: &str) -> Session {
    let mut session = Session::new(&RULES, &with_bug(bug)).unwrap();
    inputs.split_whitespace().for_each(|input| session.play(input).unwrap());
    session
}

#[track_caller]
fn assert_says(text: impl ToString, parts: &[&str]) {
    let text = text.to_string();
    parts.iter().for_each(|part| assert!(text.contains(part), "no {part:?} in:\n{text}"));
}

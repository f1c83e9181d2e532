use std::fs;
use std::ops::ControlFlow;

use gridgame_core::grid::Pos;
use gridgame_core::state::layers;
use gridgame_core::{Moment, Rng, Text};
use gridgame_lab::explain::{Cause, Parting, Run, Target, first_difference, write_trace};
use gridgame_lab::{Audience, Replay, Session};
use tempfile::TempDir;

use crate::{RULES, assert_says, played};

fn causes(session: &mut Session, target: &Target, audience: Audience) -> Vec<Cause> {
    let (mut found, span) = (Vec::new(), Moment::default()..session.end());
    let visit = |cause| {
        found.push(cause);
        ControlFlow::Continue(())
    };
    session.travel(|timeline| target.causes(timeline, audience, span, visit)).unwrap();
    found
}

fn parting(mut a: Session, mut b: Session) -> Option<Parting> {
    let compare = |a: &mut _| b.travel(|b| first_difference([a, b], Audience::Author, ["A", "B"]));
    a.travel(compare).unwrap().unwrap()
}

#[test]
fn why_names_the_turn_tick_phase_and_values() {
    let mut session = played("none", "0,0 2,2 1,0");
    let found = causes(&mut session, &Target::cell("lit", Pos::ZERO), Audience::Author);
    let told = found.iter().map(|cause| {
        let (phase, change) = (cause.phase.as_deref().unwrap(), &cause.changes[0]);
        format!("{}.{} {phase} {change} {:?}", cause.turn(), cause.tick(), cause.notes)
    });
    let expected = [
        r#"1.1 Flip(0,0) lit at 0,0: . -> # ["pressed"]"#,
        "3.2 Spread(1,0) lit at 0,0: # -> . []",
    ];
    assert_eq!(told.collect::<Vec<_>>(), expected);
    assert_eq!(session.now(), Moment::after(3));
}

#[test]
fn why_agrees_with_watching_every_tick() {
    let mut rng = Rng::new(1);
    let inputs = (0..150).map(|_| Pos::new(rng.range(0..3), rng.range(0..3)).to_text() + " ");
    let (mut session, cell) = (played("none", &inputs.collect::<String>()), Pos::new(2, 1));
    let target = Target::cell("lit", cell);
    let found = causes(&mut session, &target, Audience::Author);
    let checked = session.travel(|timeline| {
        let (mut watched, mut held) = (Vec::new(), ".".to_owned());
        timeline.seek(Moment::default());
        while timeline.step(Audience::Author).is_some() {
            let label = layers(timeline.model())[0].label(cell);
            watched.extend((std::mem::replace(&mut held, label) != held).then(|| timeline.now()));
        }
        assert_eq!(found.iter().map(|cause| cause.after).collect::<Vec<_>>(), watched);
    });
    checked.unwrap();
}

#[test]
fn why_keeps_secrets() {
    let (mut session, card) = (played("none", "0,0 2,2 1,0"), Target::field("card"));
    assert!(!causes(&mut session, &card, Audience::Seat(Some(0))).is_empty());
    assert_eq!(causes(&mut session, &card, Audience::Seat(None)), []);
}

#[test]
fn diff_finds_the_first_tick_and_cell() {
    assert_eq!(parting(played("none", "0,0 1,1"), played("none", "0,0 1,1")), None);
    let found = parting(played("none", "0,0 2,2 1,1"), played("none", "0,0 2,1 1,1")).unwrap();
    assert_eq!((found.turn, found.tick), (2, 1));
    assert_eq!(found.differences[0].to_string(), "lit at 2,1: . -> #");
    assert_says(found.boards.unwrap().1, &["[#]", "[.]"]);
    let found = parting(played("none", "0,0 1,1"), played("none", "0,0")).unwrap();
    assert_eq!((found.turn, found.sides.map(|side| side.has_ended)), (2, [false, true]));
}

#[test]
fn traces_show_where_two_builds_part() {
    let folder = TempDir::new().unwrap();
    // Each run of these rules goes differently, as it would in another build.
    let [a, b] = ["a", "b"].map(|name| {
        let path = folder.path().join(name);
        write_trace(&mut played("counter", "0,0 1,1"), &path, || {}).unwrap();
        path
    });
    let open = |path| Run::open_trace(path).unwrap().unwrap().1;
    assert_eq!(open(&a).compare(open(&a), ["A", "B"]), Ok(None));
    let found = open(&a).compare(open(&b), ["A", "B"]).unwrap().unwrap();
    assert_eq!((found.turn, found.tick, found.count), (1, 2, 1));
    assert_eq!(found.differences[0].field, "points");
    assert_eq!(found.sides[0].phase.as_deref(), Some("Spread(0,0)"));
}

#[test]
fn a_trace_tells_what_the_replay_would() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("trace");
    let (a, mut b) = (|| played("none", "0,0 2,2 1,1"), played("none", "0,0 2,2 0,1"));
    write_trace(&mut a(), &path, || {}).unwrap();
    let trace = Run::open_trace(&path).unwrap().unwrap().1;
    let traced = b.travel(|timeline| {
        timeline.seek(Moment::default());
        trace.compare(Run::ahead_of(timeline, Audience::Author), ["A", "B"]).unwrap()
    });
    assert_eq!(traced.unwrap(), parting(a(), b));
}

#[test]
fn rewriting_keeps_the_original_and_stops_at_a_refused_input() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("old.jsonl");
    let mut session = played("none", "0,0 1,1 2,2");
    session.record(&path).and_then(|()| session.close()).unwrap();
    let recorded = fs::read_to_string(&path).unwrap();
    for (bug, turns, kept) in [("overflow", 3, "old.jsonl.old1"), ("refused", 2, "old.jsonl.old2")]
    {
        let stale = recorded.replace("none", bug);
        fs::write(&path, &stale).unwrap();
        let replay = Replay::read(&path).unwrap();
        assert!(replay.verify(&RULES, || {}).is_err());
        let rewritten = replay.rewrite(&RULES, &path).unwrap();
        assert_eq!((rewritten.turns, rewritten.cut_short.is_some()), (turns, turns < 3));
        assert_eq!(fs::read_to_string(folder.path().join(kept)).unwrap(), stale);
        let again = Replay::read(&path).unwrap().verify(&RULES, || {}).unwrap();
        assert_eq!(again.now().turns, turns);
    }
}

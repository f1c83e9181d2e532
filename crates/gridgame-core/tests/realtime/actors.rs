use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use gridgame_core::prelude::*;
use gridgame_core::realtime::*;
use gridgame_core::{Checksum, Moment, conformance, state};

#[derive(State, Clone, Actor)]
struct Ant {
    load: u32,
}

#[derive(State, Clone, Actor)]
struct Bee {
    load: u32,
    trail: Vec<u8>,
}

#[derive(Actor)]
enum Bug {
    Ant(Ant),
    Bee(Bee),
}

fn bug(flies: bool, load: u32) -> Bug {
    if flies { Bee { load, trail: vec![1; 3] }.into() } else { Ant { load }.into() }
}

fn listed(bugs: &Actors<Bug>) -> Vec<(Id, u32)> {
    bugs.parts::<u32>().map(|(id, &load)| (id, load)).collect()
}

#[test]
fn agree_with_a_map_through_random_changes() {
    let (mut rng, mut bugs) = (Rng::new(1), Actors::<Bug>::default());
    let (mut expected, mut ever) = (BTreeMap::new(), Vec::new());
    for load in 0..3000 {
        let flies = rng.chance(1, 2);
        match (rng.range(0..4), rng.pick(&ever[ever.len().saturating_sub(40)..]).copied()) {
            (0 | 1, Some(id)) => assert_eq!(bugs.remove(id), expected.remove(&id).is_some()),
            (2, Some(id)) => {
                let there = expected.get_mut(&id).map(|old| *old = (flies, load)).is_some();
                assert_eq!(bugs.replace(id, bug(flies, load)), there);
            }
            _ => {
                let id = bugs.spawn(bug(flies, load));
                assert!(!ever.contains(&id));
                ever.push(id);
                expected.insert(id, (flies, load));
            }
        }
        assert_eq!(bugs.len(), expected.len());
    }
    for id in ever {
        let load = |flies| expected.get(&id).filter(|bug| bug.0 == flies).map(|bug| bug.1);
        assert_eq!(bugs.get::<Ant>(id).map(|ant| ant.load), load(false));
        assert_eq!(bugs.get::<Bee>(id).map(|bee| bee.load), load(true));
        assert_eq!(bugs.part::<u32>(id).copied(), load(false).or(load(true)));
        assert_eq!(bugs.contains(id), expected.contains_key(&id));
    }
    assert_eq!(bugs.parts::<Vec<u8>>().count(), bugs.iter::<Bee>().count());
}

#[test]
fn an_id_is_never_given_twice_however_often_its_slot_is_reused() {
    let (mut ants, mut seen) = (Actors::<Ant>::default(), BTreeSet::new());
    for load in 0..5000 {
        let id = ants.spawn(Ant { load });
        assert!(seen.insert(id) && ants.remove(id));
    }
    ants.spawn(Ant { load: 0 });
    assert!(seen.iter().all(|&id| !ants.contains(id) && ants.get(id).is_none()));
}

#[test]
fn an_id_from_an_undone_future_finds_nothing() {
    let mut bugs = Actors::<Bug>::default();
    let [first, _] = [1, 2].map(|load| bugs.spawn(Ant { load }));
    bugs.remove(first);
    let mut future = bugs.clone();
    for id in [3, 4].map(|load| future.spawn(Ant { load })) {
        assert!(bugs.get::<Ant>(id).is_none() && bugs.part::<u32>(id).is_none());
        assert!(bugs.inspect(id).is_none() && !bugs.remove(id) && !bugs.replace(id, bug(true, 0)));
        assert_eq!(Id::from_text(&id.to_text()), Ok(id));
    }
    assert!(
        ["0", "-1", "4194304", "4294967295", "x"].iter().all(|text| Id::from_text(text).is_err())
    );
}

#[test]
fn only_a_living_id_finds_an_actor_among_those_that_share_its_low_bits() {
    let mut ants = Actors::<Ant>::default();
    let ids = [0, 1, 2, 3, 4].map(|load| ants.spawn(Ant { load }));
    ants.remove(ids[1]);
    let numbers =
        (0..64).flat_map(|low| (6..32).map(move |bit| [low, low | 1 << bit, !low ^ 1 << bit]));
    for id in numbers.flatten().filter_map(|number: u32| Id::from_text(&number.to_string()).ok()) {
        let is_living = ids.contains(&id) && id != ids[1];
        assert_eq!([ants.contains(id), ants.get(id).is_some()], [is_living; 2], "{id}");
    }
    assert!(!Actors::<Ant>::default().contains(ids[0]));
}

#[test]
fn changes_wait_for_the_end_of_an_update() {
    let mut bugs = Actors::<Bug>::default();
    let ids = [0, 1, 2].map(|load| bugs.spawn(Ant { load }));
    let mut visited = Vec::new();
    bugs.for_each(|ant: &mut Ant, cx| {
        visited.push(cx.id());
        cx.remove(ids[1]);
        cx.turn_into(bug(true, ant.load + 10));
        cx.spawn(Ant { load: 7 });
    });
    assert_eq!(visited, ids);
    assert_eq!(ids.map(|id| bugs.get::<Bee>(id).map(|bee| bee.load)), [Some(10), None, Some(12)]);
    assert_eq!(bugs.iter::<Ant>().count(), 3);
}

#[test]
fn the_checksum_covers_which_id_comes_next() {
    let emptied = |order: [usize; 2]| {
        let mut ants = Actors::<Ant>::default();
        let ids = [0, 0].map(|load| ants.spawn(Ant { load }));
        assert!(order.iter().all(|&index| ants.remove(ids[index])));
        Checksum::of(&ants)
    };
    assert_ne!(emptied([0, 1]), emptied([1, 0]));
}

#[test]
fn a_diff_follows_ids_not_rows() {
    let mut old = Actors::<Bug>::default();
    let ids = [5, 6, 7].map(|load| old.spawn(Ant { load }));
    let mut new = old.clone();
    new.remove(ids[0]);
    new.get_mut::<Ant>(ids[2]).unwrap().load = 8;
    let mut changes = Vec::new();
    state::diff(&old, &new, |change| {
        changes.push(change.to_string());
        ControlFlow::Continue(())
    });
    assert_eq!(changes, ["1: Ant(load: 5) -> (absent)", "3.load: 7 -> 8"]);
}

#[test]
fn heap_bytes_count_what_actors_own() {
    let mut bugs = Actors::<Bug>::default();
    bugs.spawn(Bee { load: 0, trail: vec![0; 1000] });
    assert_eq!(bugs.heap_bytes(None), 1000 + size_of::<Bee>() + size_of::<Id>() + 2 * 5);
}

/// Bugs breed, die and take wing at random.
#[derive(State, Clone)]
struct Nest {
    bugs: Actors<Bug>,
}

impl Game for Nest {
    const NAME: &str = "nest";
    type Setup = ();
    type Input = ();
    type Phase = ();
    type Event = ();

    fn new(_: &(), _: &mut Rng) -> Result<Self, Invalid> {
        Ok(Self { bugs: Actors::default() })
    }

    fn begin(&self, _: &()) -> Result<(), Refusal> {
        Ok(())
    }

    fn tick(&mut self, _: (), cx: &mut impl Context<Self>) -> Option<()> {
        self.bugs.spawn(Ant { load: cx.rng().range(0..1000) });
        self.bugs.for_each(|ant: &mut Ant, bugs| match cx.rng().range(0..20) {
            0 | 1 => bugs.remove(bugs.id()),
            2 => bugs.spawn(ant.clone()),
            3 => bugs.turn_into(bug(true, ant.load)),
            _ => {}
        });
        None
    }

    fn status(&self) -> Status {
        Status::Playing
    }

    fn legal(&self, inputs: &mut Inputs<()>) {
        inputs.push(());
    }
}

#[test]
fn spawn_rewind_spawn_again_gives_the_ids_and_order_of_a_straight_run() {
    let mut timeline = Timeline::new(Controller::<Nest>::new(&(), 3).unwrap());
    let play = |timeline: &mut Timeline<Nest>| {
        timeline.play(()).unwrap();
        listed(&timeline.model().bugs)
    };
    let straight: Vec<_> = (0..200).map(|_| play(&mut timeline)).collect();
    for turn in [150, 70, 3] {
        timeline.seek(Moment::after(turn));
        straight[turn as usize..].iter().for_each(|bugs| assert_eq!(play(&mut timeline), *bugs));
    }
    conformance::check::<Nest>(&(), 200).unwrap();
}

#[test]
fn components_agree_with_a_map() {
    let (mut rng, mut ants) = (Rng::new(2), Actors::<Ant>::default());
    let ids: Vec<_> = (0..30).map(|load| ants.spawn(Ant { load })).collect();
    let (mut marks, mut expected) = (Components::default(), BTreeMap::new());
    for mark in 0..2000u32 {
        let id = *rng.pick(&ids).unwrap();
        match rng.range(0..20) {
            0 => {
                marks.retain(|_, mark| *mark % 3 != 0);
                expected.retain(|_, mark| *mark % 3 != 0);
            }
            1..8 => assert_eq!(marks.remove(id), expected.remove(&id)),
            _ => assert_eq!(marks.insert(id, mark), expected.insert(id, mark)),
        }
        assert!(ids.iter().all(|id| marks.get(*id) == expected.get(id)));
        assert_eq!(marks.iter().count(), expected.len());
    }
}

#[test]
fn a_component_is_not_inherited_with_a_slot() {
    let (mut ants, mut names) = (Actors::<Ant>::default(), Components::default());
    let old = ants.spawn(Ant { load: 0 });
    names.insert(old, 'a');
    ants.remove(old);
    let new = ants.spawn(Ant { load: 0 });
    assert_eq!((names.remove(new), names.insert(new, 'b')), (None, None));
    names.insert(old, 'c');
    assert_eq!((names.get(old), names.get(new)), (None, Some(&'b')));
}

#[test]
fn sorting_one_kind_keeps_every_id() {
    let mut bugs = Actors::<Bug>::default();
    let ids = [(false, 7), (true, 1), (false, 2), (false, 7)].map(|it| bugs.spawn(bug(it.0, it.1)));
    bugs.sort_by_key(|ant: &Ant| ant.load);
    assert_eq!(listed(&bugs), [(ids[2], 2), (ids[0], 7), (ids[3], 7), (ids[1], 1)]);
    assert_eq!(ids.map(|id| *bugs.part::<u32>(id).unwrap()), [7, 1, 2, 7]);
}

use gridgame_core::prelude::*;
use gridgame_core::realtime::*;

type Cx<'a> = Scope<Thing, &'a mut Vec<String>>;

#[derive(State, Clone, Mixin)]
struct Speed(i32);

#[derive(State, Clone, Mixin)]
struct Sail;

#[derive(State, Clone)]
struct Engine(i32);

impl Mixin<Cx<'_>> for Engine {
    type Needs<'a> = (&'a mut Speed, Option<&'a mut Sail>);

    fn update(&mut self, (speed, sail): Self::Needs<'_>, cx: &mut Cx<'_>) {
        speed.0 += self.0 * if sail.is_some() { 10 } else { 1 };
        let id = cx.id();
        cx.push(format!("{id} engine"));
    }
}

#[derive(State, Clone)]
struct Gauge;

impl Mixin<Cx<'_>> for Gauge {
    type Needs<'a> = &'a Speed;

    fn update(&mut self, speed: Self::Needs<'_>, cx: &mut Cx<'_>) {
        let id = cx.id();
        cx.push(format!("{id} reads {}", speed.0));
    }
}

#[derive(State, Clone, Actor)]
struct Car(Gauge, Engine, Speed);

#[derive(State, Clone, Actor)]
struct Boat(Speed, Sail, Option<Engine>, Gauge);

#[derive(State, Clone, Actor)]
struct Rock;

#[derive(Actor)]
enum Thing {
    Car(Car),
    Rock(Rock),
    Boat(Boat),
}

fn update(things: &mut Actors<Thing>) -> Vec<String> {
    let mut log = Vec::new();
    things.update(&mut log);
    log
}

#[test]
fn each_hook_runs_once_in_the_declared_order() {
    let mut things = Actors::default();
    things.spawn(Boat(Speed(0), Sail, Some(Engine(1)), Gauge));
    things.spawn(Car(Gauge, Engine(1), Speed(0)));
    assert_eq!(update(&mut things), ["2 reads 0", "2 engine", "1 engine", "1 reads 10"]);
}

#[test]
fn an_optional_part_is_added_swapped_and_removed() {
    let mut things = Actors::<Thing>::default();
    let boat = things.spawn(Boat(Speed(0), Sail, None, Gauge));
    let speeds = [None, Some(Engine(1)), Some(Engine(5)), None].map(|engine| {
        *things.part_mut(boat).unwrap() = engine;
        update(&mut things);
        things.part::<Speed>(boat).unwrap().0
    });
    assert_eq!(speeds, [0, 10, 60, 60]);
}

#[test]
fn a_storm_pushes_whatever_moves() {
    let mut things = Actors::<Thing>::default();
    let rock = things.spawn(Rock);
    let boat = things.spawn(Boat(Speed(1), Sail, None, Gauge));
    let car = things.spawn(Car(Gauge, Engine(1), Speed(2)));
    things.parts_mut::<Speed>().for_each(|(_, speed)| speed.0 += 10);
    let speeds: Vec<_> = things.parts::<Speed>().map(|(id, speed)| (id, speed.0)).collect();
    assert_eq!(speeds, [(car, 12), (boat, 11)]);
    assert!(things.part::<Speed>(rock).is_none());
}

//! Actors of three mix-ins, against plain vectors and `hecs`.

use std::hint::black_box;

use gridgame::prelude::*;
use gridgame::realtime::{Actor, Actors, Id, Mixin};
use harness::{Costs, Options, Row, Unit, race, race_timed, time};
use hecs::{ColumnBatchType, Entity, World};

const COUNT: usize = 100_000;
const HECS: &str = "hecs 0.11";

#[derive(State, Clone, Copy, PartialEq)]
struct Falling {
    velocity: Pos,
}

#[derive(State, Clone, Copy, PartialEq)]
struct Moving {
    at: Pos,
}

#[derive(State, Clone, Copy, PartialEq)]
struct Health(i32);

#[derive(State, Clone, Copy, PartialEq, Actor)]
struct Body {
    falling: Falling,
    moving: Moving,
    health: Health,
}

fn fall(velocity: &mut Pos) {
    velocity.y = (velocity.y + 1).min(500);
}

fn travel(at: &mut Pos, velocity: Pos) {
    *at = Pos::new((at.x + velocity.x) & 0xffff, (at.y + velocity.y) & 0xffff);
}

fn heal(health: &mut i32) {
    *health = (*health + 1).min(1000);
}

impl<C> Mixin<C> for Falling {
    type Needs<'a> = ();

    fn update(&mut self, (): Self::Needs<'_>, _: &mut C) {
        fall(&mut self.velocity);
    }
}

impl<C> Mixin<C> for Moving {
    type Needs<'a> = &'a Falling;

    fn update(&mut self, falling: Self::Needs<'_>, _: &mut C) {
        travel(&mut self.at, falling.velocity);
    }
}

impl<C> Mixin<C> for Health {
    type Needs<'a> = ();

    fn update(&mut self, (): Self::Needs<'_>, _: &mut C) {
        heal(&mut self.0);
    }
}

fn bodies(rng: &mut Rng) -> Vec<Body> {
    let body = |_| {
        let [velocity, at] =
            [99, 0xffff].map(|most| Pos::new(rng.range(0..most), rng.range(0..most)));
        Body {
            falling: Falling { velocity },
            moving: Moving { at },
            health: Health(rng.range(0..1000)),
        }
    };
    (0..COUNT).map(body).collect()
}

/// The same bodies on both sides, with their ids in one shuffled order.
struct Sides {
    bodies: Vec<Body>,
    actors: Actors<Body>,
    world: World,
    ids: Vec<Id>,
    entities: Vec<Entity>,
}

impl Sides {
    fn new(options: &Options) -> Self {
        let mut rng = Rng::new(options.seed);
        let (bodies, mut actors, mut world) = (bodies(&mut rng), Actors::default(), World::new());
        let spawn = |&body| (actors.spawn(body), world.spawn(parts(body)));
        let mut both: Vec<_> = bodies.iter().map(spawn).collect();
        rng.shuffle(&mut both);
        let (ids, entities) = both.into_iter().unzip();
        Self { bodies, actors, world, ids, entities }
    }

    fn assert_equal(&self, actors: &Actors<Body>, world: &World) {
        assert_eq!((actors.len(), world.len() as usize), (COUNT, COUNT));
        let view = &mut world.view::<(&Falling, &Moving, &Health)>();
        for (&id, &entity) in self.ids.iter().zip(&self.entities) {
            let Body { falling, moving, health } = actors.get(id).unwrap();
            assert!(view.get(entity) == Some((falling, moving, health)));
        }
    }
}

fn parts(Body { falling, moving, health }: Body) -> (Falling, Moving, Health) {
    (falling, moving, health)
}

fn repeat(times: u64, units: usize, mut work: impl FnMut()) -> u64 {
    (0..times).for_each(|_| work());
    times * units as u64
}

/// The peer is the faster of one vector of structs and a vector for each field.
pub fn update(options: &Options) -> Row {
    let Sides { mut bodies, mut actors, .. } = Sides::new(options);
    let (mut velocities, (mut places, mut healths)): (Vec<_>, (Vec<_>, Vec<_>)) =
        bodies.iter().map(|body| (body.falling.velocity, (body.moving.at, body.health.0))).unzip();
    let mut structs = || {
        for Body { falling, moving, health } in black_box(&mut bodies) {
            fall(&mut falling.velocity);
            travel(&mut moving.at, falling.velocity);
            heal(&mut health.0);
        }
    };
    let mut fields = || {
        for ((velocity, at), health) in
            black_box(&mut velocities).iter_mut().zip(&mut places).zip(&mut healths)
        {
            fall(velocity);
            travel(at, *velocity);
            heal(health);
        }
    };
    let costs = race_timed(
        30,
        || time(|| repeat(20, COUNT, || black_box(&mut actors).update(()))),
        || time(|| repeat(20, COUNT, &mut structs)).min(time(|| repeat(20, COUNT, &mut fields))),
    );
    assert!(actors.iter::<Body>().map(|(_, body)| body).eq(&bodies));
    assert!(
        bodies.iter().map(|body| (&body.moving.at, &body.health.0)).eq(places.iter().zip(&healths))
    );
    Row::new("plain vectors", Unit::Nanoseconds, costs)
}

/// Removes `at_once` actors and spawns as many, until all have been replaced.
fn replace_all(sides: &mut Sides, at_once: usize) -> Costs {
    let Sides { bodies, actors, world, ids, entities } = sides;
    let ours = || {
        for (ids, bodies) in ids.chunks_mut(at_once).zip(bodies.chunks(at_once)) {
            ids.iter().for_each(|&id| assert!(actors.remove(id)));
            ids.iter_mut().zip(bodies).for_each(|(id, &body)| *id = actors.spawn(body));
        }
        COUNT as u64
    };
    let peer = || {
        for (ids, bodies) in entities.chunks_mut(at_once).zip(bodies.chunks(at_once)) {
            ids.iter().for_each(|&id| world.despawn(id).unwrap());
            ids.iter_mut().zip(bodies).for_each(|(id, &body)| *id = world.spawn(parts(body)));
        }
        COUNT as u64
    };
    let costs = race(30, ours, peer);
    sides.assert_equal(&sides.actors, &sides.world);
    costs
}

pub fn churn(options: &Options) -> Row {
    let (mut shuffled, mut ordered) = (Sides::new(options), Sides::new(options));
    ordered.ids.sort();
    ordered.entities.sort();
    let inputs = vec![
        ("all in order".into(), replace_all(&mut ordered, COUNT)),
        ("100 at random".into(), replace_all(&mut shuffled, 100)),
    ];
    Row { peer_name: HECS, unit: Unit::Nanoseconds, inputs }
}

/// The seconds a unit in a call of `work`, after one that warms the caches.
fn warm(units: usize, mut work: impl FnMut()) -> f64 {
    work();
    time(|| repeat(2, units, work))
}

pub fn lookup(options: &Options) -> Row {
    let Sides { actors, mut world, ids, entities, .. } = Sides::new(options);
    let view = world.view_mut::<&Moving>();
    let sum = |sum: i32, moving: Option<&Moving>| sum.wrapping_add(moving.unwrap().at.x);
    let ours = || black_box(&ids).iter().map(|&id| actors.part(id)).fold(0, sum);
    let peer = || black_box(&entities).iter().map(|&entity| view.get(entity)).fold(0, sum);
    assert_eq!(ours(), peer());
    let costs = race_timed(
        200,
        || warm(COUNT, || _ = black_box(ours())),
        || warm(COUNT, || _ = black_box(peer())),
    );
    Row::new(HECS, Unit::Nanoseconds, costs)
}

/// Copies a world column by column, as `hecs`'s own example of cloning does.
fn copy_world(world: &World, into: &mut World) {
    into.clear();
    for archetype in world.archetypes().filter(|archetype| !archetype.is_empty()) {
        let mut kinds = ColumnBatchType::new();
        kinds.add::<Falling>().add::<Moving>().add::<Health>();
        let batch = kinds.into_batch(archetype.len());
        macro_rules! copy_columns {
            ($($part:ty),*) => {$({
                let mut writer = batch.writer::<$part>().unwrap();
                archetype.get::<&$part>().unwrap().iter().for_each(|&part| _ = writer.push(part));
            })*};
        }
        copy_columns!(Falling, Moving, Health);
        // SAFETY: every id of an archetype belongs to a living entity.
        let entity = |&id| unsafe { world.find_entity_from_id(id) };
        let entities: Vec<_> = archetype.ids().iter().map(entity).collect();
        into.spawn_column_batch_at(&entities, batch.build().unwrap());
    }
}

/// We copy over our last copy. The peer gets the faster of doing so and filling a new world.
pub fn snapshot(options: &Options) -> Row {
    let sides = Sides::new(options);
    let (mut actors, mut world) = (Actors::default(), World::new());
    let ours = || warm(1, || black_box(&mut actors).copy_from(&sides.actors));
    let peer = || {
        let fresh = warm(1, || copy_world(&sides.world, black_box(&mut World::new())));
        fresh.min(warm(1, || copy_world(&sides.world, black_box(&mut world))))
    };
    let costs = race_timed(40, ours, peer);
    sides.assert_equal(&actors, &world);
    Row::new(HECS, Unit::Milliseconds, costs)
}

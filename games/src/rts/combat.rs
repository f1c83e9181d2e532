//! Moving and fighting. Every piece reads the map as it was before the turn and writes the next
//! one, so none gains by acting first, and two can strike each other down at once.

use gridgame::board::Side;
use gridgame::prelude::*;
use gridgame::realtime::{Actors, Fixed, Id, Pool, QuadTree, Region, Spatial, UniformGrid, Vec2};

use super::land::FULL_PACE;
use super::task::Mind;
use super::{Blocks, Body, Building, Class, Event, Fog, Piece, Player, Route, Rts, Task, Unit};

/// Friends who are nearer than this push each other apart.
const ELBOW_ROOM: Fixed = Fixed::lit("1");
const HARDEST_PUSH: Fixed = Fixed::lit("0.3");
/// A catapult's stone hurts every enemy this near to where it lands.
const BLAST: Fixed = Fixed::lit("1.5");

/// The turns between two sorts of the units by place, which keep a large battle in the cache.
const MUSTER: u32 = 64;

/// A blow on its way. One that is struck hand to hand lands in the same turn.
#[derive(State, Clone, Copy)]
pub struct Shot {
    pub by: Body,
    pub target: Id,
    pub aim: Vec2,
    pub turns_left: u8,
}

/// Where each side's pieces are, rebuilt by each phase that needs it.
#[derive(Default)]
pub struct Indexes {
    /// Each unit's id, and its place in `pushes`.
    crowds: [UniformGrid<(Id, u32), Vec2>; 2],
    /// Buildings are few and far between, which suits a tree.
    towns: [QuadTree<Id, Vec2>; 2],
}

/// All that a piece can see as it decides.
pub struct Battlefield<'a> {
    pub before: &'a Actors<Piece>,
    pub players: &'a [Player; 2],
    pub routes: &'a [Route],
    pub turn: u32,
    paces: &'a Blocks<u8>,
    indexes: &'a Indexes,
}

impl Battlefield<'_> {
    #[inline]
    pub fn pace(&self, at: Vec2) -> u8 {
        self.paces.get(at.cell()).copied().unwrap_or(0)
    }

    /// The nearest enemy unit, or failing that the nearest enemy building.
    pub fn nearest_foe(&self, Body { at, side, .. }: Body, within: Fixed) -> Option<Id> {
        // Whoever is out of the enemy's sight has no enemy near.
        (self.players[!side].fog[at.cell()] == Fog::Clear).then_some(())?;
        let unit = self.indexes.crowds[!side].nearest(at, within, |_| true).map(|foe| foe.item.0);
        unit.or_else(|| Some(self.indexes.towns[!side].nearest(at, within, |_| true)?.item))
    }

    #[inline]
    fn act(&self, id: Id, body: Body, unit: &mut Unit, push: Vec2, shots: &mut Pool<Shot>) {
        let Body { at, class, .. } = body;
        let mut mind = Mind { field: self, id, body, heading: Vec2::ZERO, target: None };
        unit.tasks.update(&mut mind);
        let mut step =
            if push.is_within(HARDEST_PUSH) { push } else { push.with_rough_length(HARDEST_PUSH) };
        if mind.heading.x != 0 {
            unit.faces_left = mind.heading.x < 0;
        }
        if mind.target.is_none() && mind.heading != Vec2::ZERO {
            // Those behind wait, or they would crush the ranks in front.
            let waits = step.opposes(mind.heading) & !step.is_within(HARDEST_PUSH / 5);
            let pace =
                i32::from(self.pace(at)) * if waits & (class != Class::Worker) { 1 } else { 4 };
            let speed = class.stats().speed * pace / (4 * i32::from(FULL_PACE));
            step += mind.heading.with_rough_length(speed);
        }
        let slides = [step, Vec2 { y: Fixed::ZERO, ..step }, Vec2 { x: Fixed::ZERO, ..step }];
        unit.body.at +=
            slides.into_iter().find(|&step| self.pace(at + step) > 0).unwrap_or_default();
        shoot(mind.body, &mut unit.reload, mind.target, shots);
    }
}

/// Whoever finds the pool full tries again in the next turn.
#[inline]
fn shoot(by: Body, reload: &mut u8, target: Option<(Id, Vec2)>, shots: &mut Pool<Shot>) {
    *reload = reload.saturating_sub(1);
    if let (0, Some((target, aim))) = (*reload, target)
        && shots.add(Shot { by, target, aim, turns_left: by.class.stats().flight }).is_none()
    {
        *reload = by.class.stats().reload;
    }
}

impl Rts {
    pub(super) fn fight(&mut self, cx: &mut impl Context<Self>) {
        if self.turn % MUSTER == 2 {
            self.pieces.sort_by_key(|Unit { body, .. }| {
                let Pos { x, y } = body.at.cell();
                (y / 4) << 16 | x
            });
        }
        self.index_towns();
        self.index_crowds();
        self.jostle();
        let Self { pieces, players, routes, paces, shots, turn, .. } = self;
        let (indexes, pushes) = (self.indexes.get_mut(), self.pushes.get_mut());
        pieces.step(|before, after| {
            let field = Battlefield { before, players, routes, turn: *turn, paces, indexes };
            // Reading the old units in order also brings each one's foe into the cache.
            let units = after.iter_mut().zip(before.iter::<Unit>()).zip(&*pushes);
            for (((id, unit), (_, was)), &push) in units {
                field.act(id, was.body, unit, push, shots);
            }
            for (_, tower) in after.iter_mut::<Building>().filter(|b| b.1.is_ready(Class::Tower)) {
                let foe = field.nearest_foe(tower.body, Class::Tower.stats().range);
                let target = foe.and_then(|foe| Some((foe, before.part::<Body>(foe)?.at)));
                shoot(tower.body, &mut tower.reload, target, shots);
            }
        });
        self.land_shots(cx);
    }

    fn index_towns(&self) {
        for side in Side::BOTH {
            let places = self.buildings(side).map(|(id, town)| (town.body.at, id));
            self.indexes.borrow_mut().towns[side].rebuild(Fixed::ONE, places);
        }
    }

    fn index_crowds(&mut self) {
        for side in Side::BOTH {
            let units =
                self.pieces.iter::<Unit>().zip(0..).filter(|((_, unit), _)| unit.body.side == side);
            let places = units.map(|((id, unit), row)| (unit.body.at, (id, row)));
            self.indexes.get_mut().crowds[side].rebuild(ELBOW_ROOM, places);
        }
    }

    /// Adds up how each unit is pushed by its friends, and by mines and buildings.
    fn jostle(&self) {
        let (indexes, mut pushes) = (self.indexes.borrow_mut(), self.pushes.borrow_mut());
        pushes.clear();
        pushes.resize(self.players.iter().map(|player| player.units as usize).sum(), Vec2::ZERO);
        // A nudge to the right parts two that stand on the very same spot.
        let apart =
            |from, to| if to == from { Vec2::new(Fixed::DELTA, Fixed::ZERO) } else { to - from };
        let push = |apart: Vec2, room: Fixed| apart.with_rough_length(room - apart.rough_length());
        for crowd in &indexes.crowds {
            crowd.pairs(ELBOW_ROOM, |a, b| {
                let push = push(apart(a.pos, b.pos), ELBOW_ROOM) / 3;
                pushes[a.item.1 as usize] -= push;
                pushes[b.item.1 as usize] += push;
            });
            for (at, radius) in self.obstacles() {
                crowd.in_range(at, radius + ELBOW_ROOM / 2, |unit| {
                    let Vec2 { x, y } = push(apart(at, unit.pos), radius + ELBOW_ROOM / 2);
                    // A little to one side, so that nobody stalls against the middle of a wall.
                    pushes[unit.item.1 as usize] += Vec2::new(x - y / 4, y + x / 4);
                });
            }
        }
    }

    fn land_shots(&mut self, cx: &mut impl Context<Self>) {
        let crowds = &self.indexes.get_mut().crowds;
        self.shots.retain(|Shot { by, target, aim, turns_left }| {
            if let Some(left) = turns_left.checked_sub(1) {
                *turns_left = left;
                return true;
            }
            let mut wound = |id| {
                let body = self.pieces.part_mut::<Body>(id)?;
                body.health = body.health.saturating_sub(by.class.damage_to(body.class));
                body.class.school().is_none().then_some(*body)
            };
            if by.class == Class::Catapult {
                crowds[!by.side].in_range(*aim, BLAST, |unit| {
                    Some(unit.item.0).filter(|id| id != target).and_then(&mut wound);
                });
                cx.emit(Event::Blast(*aim));
            }
            wound(*target).into_iter().for_each(|building| cx.emit(Event::Besieged(building)));
            false
        });
    }

    /// Removes the dead. While a side has reserves, its fallen come back at the nearest camp.
    pub(super) fn bury(&mut self, cx: &mut impl Context<Self>) {
        let players = &mut self.players;
        self.pieces.for_each(|&mut Building { body, .. }, scope| {
            if body.health == 0 {
                players[!body.side].is_front_stale = true;
                cx.emit(Event::Fell(body));
                cx.note(body.at.cell(), format_args!("a {} is razed", body.class.to_text()));
                scope.remove(scope.id());
            }
        });
        self.index_towns();
        let (towns, players) = (&self.indexes.get_mut().towns, &mut self.players);
        self.pieces.for_each(|&mut Unit { body, .. }, scope| {
            if body.health > 0 {
                return;
            }
            let Body { at, class, side, .. } = body;
            let camp = || towns[side].nearest(at, Fixed::MAX, |_| true);
            if players[side].reserves > 0
                && let Some(camp) = camp()
            {
                players[side].reserves -= 1;
                let at = camp.pos + Self::doorway(cx.rng());
                // The newcomer goes last, and so takes the very row that is freed next.
                scope.spawn(Unit::new(Body::new(class, side, at), Task::Charge));
            } else {
                players[side].units -= 1;
            }
            players[!side].kills += 1;
            cx.emit(Event::Fell(body));
            scope.remove(scope.id());
        });
    }

    /// Where a new unit appears, from the middle of its building, which then pushes it out.
    pub(super) fn doorway(rng: &mut Rng) -> Vec2 {
        Vec2::from(Pos::new(rng.range(-256..=256), rng.range(-256..=256))) / 1024
    }
}

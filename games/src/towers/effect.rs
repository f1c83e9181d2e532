//! All that a tower's or a spell's script can do. A creep is a number from 0 to `creeps()`.

use gridgame::content::Kind;
use gridgame::prelude::*;
use gridgame::script::{Function, Vm, host_functions};

use super::field::distance;
use super::{Catalog, Creep, Event, Field, Place, Rgb, SpellType, Towers};

#[derive(Default)]
pub struct Workshop {
    vm: Vm,
    events: Vec<Event>,
    /// The creeps that this call has hurt.
    struck: Vec<bool>,
}

/// The tower or spell that a script runs for.
#[derive(Clone, Copy)]
struct Source {
    pos: Pos,
    power: u32,
    radius: u16,
    color: Rgb,
}

pub struct Effect<'a> {
    source: Source,
    catalog: &'a Catalog,
    field: &'a Field,
    creeps: &'a mut [Creep],
    gold: &'a mut i64,
    rng: &'a mut Rng,
    events: &'a mut Vec<Event>,
    struck: &'a mut [bool],
}

const HERE: i32 = -1;

host_functions! {
    impl Effect<'_> {
        fn power(&mut self) -> u32 { self.source.power }
        fn radius(&mut self) -> u16 { self.source.radius }
        fn creeps(&mut self) -> u32 { self.creeps.len() as u32 }
        /// Stands for the tower or the spell's cell wherever a place is wanted.
        fn here(&mut self) -> i32 { HERE }
        fn distance(&mut self, a: i32, b: i32) -> i32 { distance(self.point(a)?, self.point(b)?) }
        /// The nearest living creep within `radius` that this call has not hurt yet, or -1.
        fn nearest(&mut self, place: i32, radius: i32) -> i32 { self.find(self.point(place)?, radius) }
        fn health(&mut self, creep: i32) -> i64 { self.creep(creep)?.health }
        fn full_health(&mut self, creep: i32) -> i64 { self.creep(creep)?.full_health }
        fn flies(&mut self, creep: i32) -> bool { self.catalog.creeps[self.creep(creep)?.kind].flies }
        fn hurt(&mut self, creep: i32, damage: u32) {
            let armor = self.catalog.creeps[self.creep(creep)?.kind].armor;
            self.pierce(creep, damage.saturating_sub(armor.into()).max(damage.div_ceil(4)))?
        }
        /// Hurts it whatever its armour.
        fn pierce(&mut self, creep: i32, damage: u32) {
            let health = &mut self.creep(creep)?.health;
            *health = (*health - i64::from(damage)).max(0);
            self.struck[creep as usize] = true;
        }
        fn slow(&mut self, creep: i32, percent: u32, turns: u32) {
            self.creep(creep)?.slow.inflict(percent.min(100), turns)
        }
        fn poison(&mut self, creep: i32, each_second: u32, turns: u32) {
            self.creep(creep)?.poison.inflict(each_second, turns)
        }
        fn earn(&mut self, gold: u16) {
            *self.gold += i64::from(gold);
            self.events.push(Event::Earned(self.source.pos.into(), gold.into()))
        }
        fn chance(&mut self, percent: u32) -> bool { self.rng.chance(percent.min(100), 100) }
        fn beam(&mut self, from: i32, to: i32) {
            self.events.push(Event::Beam(self.place(from)?, self.place(to)?, self.source.color))
        }
        fn blast(&mut self, place: i32, radius: u16) {
            self.events.push(Event::Blast(self.place(place)?, radius, self.source.color))
        }
    }
}

impl Effect<'_> {
    fn index(&self, creep: i32) -> Result<usize, String> {
        let index = usize::try_from(creep).ok().filter(|&index| index < self.creeps.len());
        index.ok_or_else(|| format!("there is no creep {creep}"))
    }

    fn creep(&mut self, creep: i32) -> Result<&mut Creep, String> {
        Ok(&mut self.creeps[self.index(creep)?])
    }

    fn place(&self, place: i32) -> Result<Place, String> {
        Ok(if place == HERE {
            self.source.pos.into()
        } else {
            self.creeps[self.index(place)?].place
        })
    }

    fn point(&self, place: i32) -> Result<Pos, String> {
        Ok(self.place(place)?.point(self.field))
    }

    fn find(&self, center: Pos, radius: i32) -> i32 {
        let fresh = self.creeps.iter().zip(0..).filter(|&(c, n)| c.health > 0 && !self.struck[n]);
        let gaps = fresh.map(|(creep, n)| (distance(center, creep.place.point(self.field)), n));
        gaps.min().filter(|&(gap, _)| gap <= radius).map_or(-1, |(_, creep)| creep as i32)
    }
}

impl Towers {
    pub(super) fn fire(&mut self, tower: usize, cx: &mut impl Context<Self>) {
        let tower = &mut self.towers[tower];
        let (kind, target) = (tower.kind, tower.target.take().expect("it has aimed"));
        let stats = &self.catalog.towers[kind];
        (tower.reload, tower.facing) = (stats.reload, self.creeps[target as usize].place.to);
        let source =
            Source { pos: tower.pos, power: stats.power, radius: stats.radius, color: stats.color };
        self.run(source, |catalog| &catalog.shots[kind], &[target.into()], cx);
    }

    pub(super) fn cast(&mut self, kind: Kind<SpellType>, pos: Pos, cx: &mut impl Context<Self>) {
        let SpellType { power, radius, color, .. } = self.catalog.spells[kind];
        self.run(Source { pos, power, radius, color }, |catalog| &catalog.casts[kind], &[], cx);
    }

    fn run(
        &mut self,
        source: Source,
        function: impl FnOnce(&Catalog) -> &Function,
        arguments: &[i64],
        cx: &mut impl Context<Self>,
    ) {
        let Self { catalog, field, creeps, gold, workshop, .. } = self;
        let Workshop { vm, events, struck } = workshop.get_mut();
        struck.clear();
        struck.resize(creeps.len(), false);
        let (function, is_traced) = (function(catalog), cx.keeps_notes());
        let mut effect =
            Effect { source, catalog, field, creeps, gold, rng: cx.rng(), events, struck };
        let result = if is_traced {
            let (result, trace) = vm.trace(function, arguments, &mut effect);
            cx.note(source.pos, trace);
            result
        } else {
            vm.call(function, arguments, &mut effect)
        };
        events.drain(..).for_each(|event| cx.emit(event));
        if let Err(error) = result {
            cx.fail(error);
        }
    }
}

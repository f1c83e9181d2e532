//! What happens each turn, whatever the player does: creeps arrive, march, are shot at and fall.

use gridgame::content::Kind;
use gridgame::prelude::*;
use gridgame::realtime::Spatial;

use super::{
    Cell, CreepType, Event, Field, Phase, REST, TURNS_PER_SECOND, TowerType, Towers, WaveType,
};

/// A step from one cell to the next, in the units of [`Place::progress`].
const STEP: i32 = 1000;
/// Creeps that split without end stop here.
const MOST_CREEPS: usize = 1000;
/// The longest wait for a wave once the field is clear.
const LULL: u32 = 8 * TURNS_PER_SECOND;
/// How much further a tower on a hill reaches.
const HILL_BONUS: i32 = 60;

#[derive(State, Clone, Copy)]
pub struct Tower {
    pub kind: Kind<TowerType>,
    pub pos: Pos,
    /// What it was built on.
    pub ground: Cell,
    /// 1 when it is built, and one more for each upgrade.
    pub tier: u32,
    pub spent: i64,
    /// The turns until it can shoot.
    pub reload: u32,
    /// The creep that it is about to shoot at, as a place in the list.
    pub target: Option<u32>,
    /// The cell that it last shot toward.
    pub facing: Pos,
}

impl Tower {
    pub fn new(kind: Kind<TowerType>, pos: Pos, ground: Cell) -> Self {
        Self { kind, pos, ground, tier: 0, spent: 0, reload: 0, target: None, facing: pos - (1, 0) }
    }
}

impl TowerType {
    pub fn range_on(&self, ground: Cell) -> i32 {
        self.range + if ground == Cell::Hill { HILL_BONUS } else { 0 }
    }
}

/// A point on the way between two neighbouring cells.
#[derive(State, Clone, Copy, PartialEq, Debug)]
pub struct Place {
    pub from: Pos,
    pub to: Pos,
    /// In thousandths.
    pub progress: i32,
}

impl From<Pos> for Place {
    fn from(pos: Pos) -> Self {
        Self { from: pos, to: pos, progress: 0 }
    }
}

impl Place {
    pub fn point(self, field: &Field) -> Pos {
        let (from, to) = (field.point(self.from), field.point(self.to));
        let moved = (to - from) * self.progress;
        from + (moved.x / STEP, moved.y / STEP)
    }
}

#[derive(State, Clone, Copy)]
pub struct Creep {
    pub id: u32,
    pub kind: Kind<CreepType>,
    pub place: Place,
    pub health: i64,
    pub full_health: i64,
    /// Its wave's health as a percentage, which it hands on to what it becomes.
    toughness: i64,
    /// The percentage of its speed that it has lost.
    pub slow: Ailment,
    /// The health that it loses each second.
    pub poison: Ailment,
}

#[derive(State, Clone, Copy, Default)]
pub struct Ailment {
    pub strength: u32,
    turns: u32,
}

impl Ailment {
    /// A stronger one replaces it, and a weaker one does nothing.
    pub fn inflict(&mut self, strength: u32, turns: u32) {
        if (strength, turns) > (self.strength, self.turns) && turns > 0 {
            *self = Self { strength, turns };
        }
    }

    fn wear_off(&mut self) {
        self.turns = self.turns.saturating_sub(1);
        self.strength *= u32::from(self.turns > 0);
    }
}

impl CreepType {
    fn spawn(&self, kind: Kind<Self>, id: u32, place: Place, toughness: i64) -> Creep {
        let (health, (slow, poison)) = ((self.health * toughness / 100).max(1), Default::default());
        Creep { id, kind, place, health, full_health: health, toughness, slow, poison }
    }
}

impl Towers {
    pub fn coming_wave(&self) -> Option<Kind<WaveType>> {
        self.catalog.waves.kinds().nth(self.wave as usize)
    }

    pub(super) fn send_creeps(&mut self, cx: &mut impl Context<Self>) {
        if self.unsent == 0 && self.wave > 0 && self.creeps.is_empty() {
            self.countdown = self.countdown.min(LULL);
        }
        self.countdown = self.countdown.saturating_sub(1);
        if self.countdown > 0 {
            return;
        }
        if self.unsent == 0 {
            let Some(kind) = self.coming_wave() else { return };
            let wave = &self.catalog.waves[kind];
            (self.wave, self.unsent) = (self.wave + 1, wave.repeat * wave.creeps.len() as u32);
            self.gold += i64::from(wave.pay);
            cx.emit(Event::WaveStarted(self.wave));
        }
        let kind = self.catalog.waves.kinds().nth(self.wave as usize - 1).expect("it has started");
        let (wave, ranks) = (&self.catalog.waves[kind], &self.catalog.ranks[kind]);
        self.unsent -= 1;
        self.countdown = if self.unsent == 0 { REST } else { wave.gap };
        let gate = *cx.rng().pick(&self.field.gates).expect("a map has a gate");
        let creep = ranks[ranks.len() - 1 - self.unsent as usize % ranks.len()];
        self.spawn(creep, gate.into(), wave.toughness * self.toughness / 100);
    }

    fn spawn(&mut self, kind: Kind<CreepType>, place: Place, toughness: i64) {
        if self.creeps.len() < MOST_CREEPS {
            self.spawned += 1;
            self.creeps.push(self.catalog.creeps[kind].spawn(kind, self.spawned, place, toughness));
        }
    }

    pub(super) fn march(&mut self, cx: &mut impl Context<Self>) {
        let is_full_second = self.turn.is_multiple_of(TURNS_PER_SECOND);
        self.creeps.retain_mut(|creep| {
            let (kind, place) = (&self.catalog.creeps[creep.kind], &mut creep.place);
            if is_full_second && creep.health > 0 {
                // Poison stops regrowth.
                creep.health = match creep.poison.strength {
                    0 => creep.full_health.min(creep.health + i64::from(kind.regrowth)),
                    poison => (creep.health - i64::from(poison)).max(0),
                };
            }
            place.progress += kind.speed * (100 - creep.slow.strength as i32) / 100;
            creep.slow.wear_off();
            creep.poison.wear_off();
            if place.progress < STEP && place.from != place.to {
                return true;
            }
            match self.field.flow(kind.flies).next(place.to) {
                Some(to) => *place = Place { from: place.to, to, progress: place.progress % STEP },
                None if creep.health == 0 => place.progress = STEP,
                None => {
                    self.lives = (self.lives - i64::from(kind.harm)).max(0);
                    cx.emit(Event::Breached(place.to, kind.harm));
                    return false;
                }
            }
            true
        });
    }

    /// Each tower that is loaded picks the creep in its range that is nearest to the keep.
    pub(super) fn aim(&mut self) {
        let (field, index) = (&self.field, self.index.get_mut());
        let points = self.creeps.iter().map(|creep| creep.place.point(field));
        index.rebuild(250, points.zip(0..));
        for tower in &mut self.towers {
            tower.reload = tower.reload.saturating_sub(1);
            if tower.reload > 0 {
                continue;
            }
            let (kind, mut best) = (&self.catalog.towers[tower.kind], None);
            index.in_range(field.point(tower.pos), kind.range_on(tower.ground), |found| {
                let Creep { kind: breed, place, health, .. } = self.creeps[found.item as usize];
                let flies = self.catalog.creeps[breed].flies;
                let rank = (field.flow(flies).cost(place.to), -place.progress, found.item);
                if health > 0 && (kind.air || !flies) && best.is_none_or(|best| rank < best) {
                    best = Some(rank);
                }
            });
            tower.target = best.map(|(.., creep)| creep);
        }
    }

    /// The next tower from `first` on that has a target. One whose target has just fallen waits.
    pub(super) fn next_shot(&mut self, first: usize) -> Phase {
        for (number, tower) in self.towers.iter_mut().enumerate().skip(first) {
            tower.target.take_if(|creep| self.creeps[*creep as usize].health == 0);
            if tower.target.is_some() {
                return Phase::Fire(number as u32);
            }
        }
        Phase::Reap
    }

    pub(super) fn reap(&mut self, cx: &mut impl Context<Self>) {
        for index in 0..self.creeps.len() {
            let Creep { id, kind, place, health: 0, toughness, .. } = self.creeps[index] else {
                continue;
            };
            cx.emit(Event::Beaten(place, kind));
            self.earn(place, self.catalog.creeps[kind].bounty.into(), cx);
            for nth in 0..self.catalog.remains[kind].len() {
                let heir = self.catalog.remains[kind][nth];
                // What cannot fly is lost if it falls where no way leads on.
                if self.field.flow(self.catalog.creeps[heir].flies).cost(place.to).is_none() {
                    continue;
                } else if nth == 0 {
                    self.creeps[index] =
                        self.catalog.creeps[heir].spawn(heir, id, place, toughness);
                } else {
                    let progress = (place.progress + 330 * nth as i32) % STEP;
                    self.spawn(heir, Place { progress, ..place }, toughness);
                }
            }
        }
        self.creeps.retain(|creep| creep.health > 0);
    }
}

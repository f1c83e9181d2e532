//! What bots need: the legal orders, and a sense of what a position is worth.

use gridgame::prelude::*;

use super::{Catalog, Order, Tower, Towers};

/// The worth of the towers of one type levels off toward this, which favours a mix.
const PLENTY: i64 = 6000;

impl Towers {
    pub(super) fn list_orders(&self, orders: &mut Inputs<Order>) {
        let Catalog { towers, spells, upgrades, buildable, .. } = &*self.catalog;
        let cells = || self.field.cells.size().cells();
        let is_affordable = |kind: &&_| towers[**kind].cost <= self.gold;
        orders.push(Order::Wait);
        let affordable = buildable.iter().filter(is_affordable);
        if affordable.clone().next().is_some() {
            for pos in cells().filter(|&pos| self.check_site(pos).is_ok()) {
                orders.extend(affordable.clone().map(|&kind| Order::Build(towers.name(kind), pos)));
            }
        }
        for &Tower { kind, pos, .. } in &self.towers {
            let heirs = upgrades[kind].iter().filter(is_affordable);
            orders.extend(heirs.map(|&heir| Order::Upgrade(towers.name(heir), pos)));
            orders.push(Order::Sell(pos));
        }
        for spell in spells.kinds().filter(|&spell| self.can_cast(spell)) {
            let targets = cells().filter(|&pos| self.has_creep_near(pos, spells[spell].radius));
            orders.extend(targets.map(|pos| Order::Cast(spells.name(spell), pos)));
        }
        orders.extend(self.begin(&Order::Next).ok().map(|_| Order::Next));
    }

    /// Mostly waits and seldom sells, so that random play builds up a defence to test.
    pub(super) fn random_order(&self, rng: &mut Rng, buffer: &mut Inputs<Order>) -> Order {
        let listed = if rng.chance(1, 10) { buffer.list(self) } else { None };
        match listed.and_then(|orders| rng.pick(orders)) {
            Some(Order::Sell(_) | Order::Next) if rng.chance(29, 30) => Order::Wait,
            order => order.copied().unwrap_or(Order::Wait),
        }
    }

    pub(super) fn outlook(&self) -> i64 {
        let defence = self.catalog.towers.kinds().map(|kind| {
            let of_kind = self.towers.iter().filter(|tower| tower.kind == kind);
            let worth: i64 = of_kind.map(|tower| self.worth(tower)).sum();
            worth * PLENTY / (worth + PLENTY)
        });
        let threat = self.creeps.iter().map(|creep| creep.health).sum::<i64>();
        // An early wave is never worth its few coins to a bot that cannot see it arrive.
        let haste = 1000 * i64::from(self.wave);
        let means = 5 * self.gold + i64::from(self.mana) / 4;
        defence.sum::<i64>() + means + 500 * self.lives - threat - haste
    }

    /// Ten times a tower's price, if it covers as much of the way as one beside a straight road.
    fn worth(&self, tower: &Tower) -> i64 {
        let (field, kind) = (&self.field, &self.catalog.towers[tower.kind]);
        let (center, range) = (field.point(tower.pos), kind.range_on(tower.ground));
        let way = field.gates.iter().flat_map(|&gate| field.ground.descent(gate));
        let offsets = way.map(|pos| field.point(pos) - center);
        let covered = offsets.filter(|Pos { x, y }| x * x + y * y <= range * range).count() as i64;
        500 * tower.spent * covered / (i64::from(kind.range) * field.gates.len() as i64)
    }
}

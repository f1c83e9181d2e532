//! The computer opponent. It gives the commands that a player does, and pays the same prices.

use gridgame::board::Side;
use gridgame::prelude::*;
use gridgame::realtime::{Fixed, Vec2};

use super::{Body, Class, Command, Orders, Rts, SECOND};

const WORKERS: usize = 12;
/// Enemies this near to one of its buildings are attacked.
const BORDER: Fixed = Fixed::lit("22");
/// It builds a hall at a mine that is further than this from any.
const LONG_HAUL: Fixed = Fixed::lit("25");

impl Rts {
    /// What the computer does this second, if it may add `growth` soldiers a minute to its army.
    pub(super) fn plan(&self, side: Side, growth: u32, rng: &mut Rng) -> Vec<Command> {
        let Some((_, home)) = self.buildings(side).find(|(_, b)| b.body.class != Class::Camp)
        else {
            return Vec::new();
        };
        let allowed = (growth * (self.turn / SECOND + 30) / 60).min(120) as usize;
        let orders = self.mission(side, allowed).map(|order| [Command::Idlers, order]);
        let purchase = self.purchase(side, home.body.at, allowed, rng);
        orders.into_iter().flatten().chain(purchase).collect()
    }

    /// Its soldiers wait at home until they are enough for a wave.
    fn mission(&self, side: Side, allowed: usize) -> Option<Command> {
        let soldiers = self.units(side).filter(|(_, unit)| unit.body.class.is_soldier());
        let idle = soldiers.filter(|(_, unit)| unit.is_idle()).count();
        let is_near =
            |at: Vec2| self.buildings(side).any(|(_, b)| (b.body.at - at).is_within(BORDER));
        let mut enemies = self.units(!side).map(|(_, unit)| unit.body);
        match enemies.find(|body| idle > 0 && self.knows(side, body) && is_near(body.at)) {
            Some(intruder) => Some(Command::Attack(intruder.at.cell())),
            None => (idle >= (allowed * 2 / 3).clamp(12, 40)).then_some(Command::Charge),
        }
    }

    fn purchase(&self, side: Side, home: Vec2, allowed: usize, rng: &mut Rng) -> Option<Command> {
        let own = || self.pieces.parts::<Body>().filter(|(_, body)| body.side == side);
        let queued = || self.buildings(side).flat_map(|(_, building)| building.queue.clone());
        let classes = || own().map(|(_, body)| body.class).chain(queued());
        let count = |class| classes().filter(|&other| other == class).count();
        let soldiers = classes().filter(|class| class.is_soldier()).count();
        let (mine, minutes) =
            (self.nearest_mine(home), self.turn as usize / (60 * SECOND) as usize);
        let is_served = |at: Vec2| {
            own().any(|(_, b)| b.class == Class::Hall && (b.at - at).is_within(LONG_HAUL))
        };
        let mut build = |class, near: Vec2, reach: i32| {
            let mut cells = (0..8)
                .map(|_| near.cell() + (rng.range(-reach..=reach), rng.range(-reach..=reach)));
            let cell = cells.find(|&cell| self.check_site(side, class, cell).is_ok());
            cell.map(|cell| Command::Build(class, cell))
        };
        if count(Class::Worker) < WORKERS && queued().all(|class| class != Class::Worker) {
            Some(Command::Train(Class::Worker))
        } else if count(Class::Barracks) < (1 + minutes / 3).min(3) {
            build(Class::Barracks, home, 13)
        } else if let Some(hall) =
            mine.filter(|mine| !is_served(mine.1)).and_then(|mine| build(Class::Hall, mine.1, 9))
        {
            Some(hall)
        } else if count(Class::Tower) < (minutes / 2).min(4) {
            build(Class::Tower, home, 15)
        } else if soldiers < allowed {
            use Class::{Archer, Catapult, Knight, Spearman};
            let mix =
                [Spearman, Archer, Spearman, Archer, Knight, Spearman, Archer, Knight, Catapult];
            // A choice made afresh each second would always end at the cheapest.
            Some(Command::Train(mix[(soldiers + minutes) % mix.len()]))
        } else {
            None
        }
    }

    /// Mostly nothing, and otherwise any command, about a place near one of the side's pieces.
    pub(super) fn whim(&self, side: Side, rng: &mut Rng) -> Option<Orders> {
        if !rng.chance(1, SECOND / 2) {
            return Some(Orders::default());
        }
        let own = || self.pieces.parts::<Body>().filter(|(_, body)| body.side == side);
        let near = own().nth(rng.range(0..own().count().max(1)))?.1.at.cell();
        let [from, to] = [(); 2].map(|()| {
            let cell = near + (rng.range(-20..=20), rng.range(-20..=20));
            if self.terrain.contains(cell) { cell } else { near }
        });
        let (unit, building) = (*rng.pick(&Class::UNITS)?, *rng.pick(&Class::BUILDINGS)?);
        let choices: [&[Command]; 8] = [
            &[Command::Select(from, to), Command::Work(to)],
            &[Command::Select(near, near), Command::Move(to)],
            &[Command::Select(from, to), Command::Attack(to)],
            &[Command::Army, Command::Attack(to)],
            &[Command::Idlers, Command::Charge],
            &[Command::Stop],
            &[Command::Build(building, to)],
            &[Command::Train(unit)],
        ];
        Some(rng.pick(&choices)?.iter().map(|command| command.by(side)).collect())
    }
}

//! The two ways to start: a skirmish from one hall each, and a battle of any size.

use gridgame::board::Side;
use gridgame::prelude::*;
use gridgame::realtime::{Fixed, Pool, Vec2, WhenFull};

use super::land::{self, BLOCK};
use super::{Blocks, Body, Building, Class, Fog, Mine, Player, Rts, Task};

#[derive(Setup)]
pub struct Options {
    /// Starts a battle of so many units, on a map grown to fit. 0 is a skirmish.
    #[setup(range = 0..=250_000)]
    pub units: u32,
    /// How many times over a side's fallen are replaced in a battle.
    #[setup(default = 30, range = 0..=1000)]
    pub reserves: u32,
    /// The soldiers that the computer may add to its army each minute of a skirmish.
    #[setup(default = 6, range = 0..=100)]
    pub growth: u32,
    /// With 2, a second player takes the place of the computer.
    #[setup(default = 1, range = 1..=2)]
    pub players: Seat,
    /// Lets the computer play your side too.
    pub autopilot: bool,
}

const SIDE: i32 = 512;
/// The units around one camp.
const REGIMENT: u32 = 100;
/// The land that a camp of each side takes up, which sets a battle's density.
const PITCH: Size = Size::new(256, 20);

impl Rts {
    pub(super) fn start(options: &Options, rng: &mut Rng) -> Result<Self, Invalid> {
        require(options.units != 1, "units: a battle needs at least 2")?;
        let (size, sites) = match options.units {
            0 => (Size::new(SIDE, SIDE), [vec![Pos::new(176, 335)], vec![Pos::new(335, 176)]]),
            units => camps(units.div_ceil(2 * REGIMENT) as i32),
        };
        let terrain = land::generate(size, &sites.concat(), rng);
        let paces = Shared::new(land::paces(&terrain, sites[0][0]));
        let players = [options.autopilot, options.players == 1].map(|is_computer| Player {
            gold: 0,
            units: 0,
            reserves: 0,
            kills: 0,
            computer: is_computer.then_some(options.growth),
            fog: Blocks::new(paces.blocks.map(|_| Fog::Unknown)),
            front: Shared::new(Blocks::new(Grid::default())),
            is_front_stale: true,
        });
        let shots = Pool::new(options.units.max(512), WhenFull::Refuse);
        let (pieces, jobs, routes, indexes, pushes, field, held) = Default::default();
        let mut game = Self {
            terrain,
            paces,
            players,
            pieces,
            jobs,
            shots,
            routes,
            turn: 0,
            seats: options.players,
            chooser: 0,
            indexes,
            pushes,
            field,
            held,
        };
        if options.units == 0 {
            game.settle(sites.map(|halls| halls[0]), rng);
        } else {
            Side::BOTH.into_iter().for_each(|side| game.deploy(side, &sites[side], options));
        }
        Side::BOTH.into_iter().for_each(|side| game.renew_front(side));
        game.look_around();
        Ok(game)
    }

    fn settle(&mut self, halls: [Pos; 2], rng: &mut Rng) {
        let mirrored = |cell: Pos| [cell, Pos::new(SIDE - 1, SIDE - 1) - cell];
        let home = [(-10, -4), (-3, 10)].map(|offset| halls[0] + offset);
        let wild =
            (0..40).map(|_| Pos::new(rng.range(40..SIDE - 40), rng.range(40..SIDE / 2 - 20)));
        for (number, cell) in home.into_iter().chain(wild).enumerate() {
            let is_alone = |cell: Pos| {
                let at = Vec2::center_of(cell);
                self.obstacles().all(|other| !(other.0 - at).is_within(Fixed::lit("40")))
            };
            if mirrored(cell)
                .iter()
                .all(|&cell| self.is_open(cell) && (number < 2 || is_alone(cell)))
            {
                for at in mirrored(cell).map(Vec2::center_of) {
                    self.pieces.spawn(Mine { at, gold: Mine::GOLD });
                }
            }
        }
        let workers =
            [(-4, -2), (-4, -1), (-4, 0), (-2, 4), (-1, 4), (0, 4)].map(|at| (Class::Worker, at));
        let guards = [(4, -5), (5, -4), (6, -3)].map(|at| (Class::Spearman, at));
        for side in Side::BOTH {
            let body = |class, offset| {
                Body::new(class, side, Vec2::center_of(mirrored(halls[0] + offset)[side]))
            };
            self.players[side].gold = 200;
            self.erect(Building::new(body(Class::Hall, (0, 0)), 0));
            for (class, offset) in workers.into_iter().chain(guards) {
                self.add_unit(body(class, offset), Task::Idle);
            }
        }
    }

    /// Ranks of ten before each camp, the spears in front.
    fn deploy(&mut self, side: Side, camps: &[Pos], options: &Options) {
        use Class::{Archer, Catapult, Knight, Spearman};
        let count = (options.units + u32::from(side == Side::First)) / 2;
        self.players[side].reserves = count * options.reserves;
        for (number, &camp) in (0..).zip(camps) {
            let at = Vec2::center_of(camp);
            self.erect(Building::new(Body::new(Class::Camp, side, at), 0));
            for place in 0..(count + camps.len() as u32 - 1 - number) as i32 / camps.len() as i32 {
                let class = match place {
                    0..40 => Spearman,
                    40..80 => Archer,
                    84 | 85 => Catapult,
                    _ => Knight,
                };
                let offset = Vec2::from(Pos::new(28 - place / 10 * 2, place % 10 * 3 - 13)) / 2;
                self.add_unit(
                    Body::new(class, side, at + [offset, Vec2 { x: -offset.x, ..offset }][side]),
                    Task::Charge,
                );
            }
        }
    }
}

/// A map that holds so many pairs of camps, and each side's camps. They face each other along fronts
/// that run from north to south.
fn camps(pairs: i32) -> (Size, [Vec<Pos>; 2]) {
    let fronts =
        (1..).find(|fronts| fronts * fronts * PITCH.width >= pairs * PITCH.height).unwrap_or(1);
    let rows = (pairs + fronts - 1) / fronts;
    let size = Size::new(SIDE.max(fronts * PITCH.width), SIDE.max(rows * PITCH.height + 3 * BLOCK));
    let middle = |pair: i32| {
        let (front, row) = (pair / rows, pair % rows);
        let x = size.width + (2 * front + 1 - fronts) * PITCH.width;
        Pos::new(x / 2, (size.height + (2 * row + 1 - rows) * PITCH.height) / 2)
    };
    (size, [-36, 36].map(|x| (0..pairs).map(|pair| middle(pair) + (x, 0)).collect()))
}

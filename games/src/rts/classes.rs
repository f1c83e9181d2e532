//! The types of unit and building. A piece holds only its class, one byte that leads to this table.

use gridgame::prelude::*;
use gridgame::realtime::Fixed;

#[derive(State, Text, Clone, Copy, PartialEq, Debug)]
pub enum Class {
    Worker,
    Spearman,
    Archer,
    Knight,
    Catapult,
    Barracks,
    Tower,
    Hall,
    /// Where the fallen of a battle come back.
    Camp,
}

pub struct Stats {
    pub cost: u32,
    /// The turns that it takes to train, or for one worker to build.
    pub work: u16,
    pub health: u16,
    pub radius: Fixed,
    pub speed: Fixed,
    pub damage: u16,
    /// How far it strikes, from its middle to its target's edge.
    pub range: Fixed,
    pub reload: u8,
    /// The turns that its shot is in the air.
    pub flight: u8,
}

const fn stats([cost, work, health, damage, reload, flight]: [u16; 6], cells: [&str; 3]) -> Stats {
    let [radius, speed, range] = [Fixed::lit(cells[0]), Fixed::lit(cells[1]), Fixed::lit(cells[2])];
    let (cost, reload, flight) = (cost as u32, reload as u8, flight as u8);
    Stats { cost, work, health, radius, speed, damage, range, reload, flight }
}

#[rustfmt::skip]
static TABLE: [Stats; 9] = [
    //    cost work health damage reload flight  radius speed   range
    stats([ 50, 100,    40,     3,    20,     0], ["0.5", "0.22", "0.9"]), // worker
    stats([ 50,  80,   100,     9,    20,     0], ["0.5", "0.21", "1.1"]), // spearman
    stats([ 60,  90,    50,     8,    26,     8], ["0.5", "0.2",  "7"  ]), // archer
    stats([110, 130,   170,    15,    22,     0], ["0.5", "0.32", "0.9"]), // knight
    stats([180, 200,    80,    22,    80,    24], ["0.5", "0.14", "10" ]), // catapult
    stats([150, 400,   900,     0,     0,     0], ["1.8", "0",    "0"  ]), // barracks
    stats([120, 360,   600,    14,    18,     6], ["1.2", "0",    "9"  ]), // tower
    stats([350, 700,  2000,     0,     0,     0], ["2.2", "0",    "0"  ]), // hall
    stats([  0,   1,  9000,     0,     0,     0], ["1.5", "0",    "0"  ]), // camp
];

impl Class {
    pub const UNITS: [Self; 5] =
        [Self::Worker, Self::Spearman, Self::Archer, Self::Knight, Self::Catapult];
    pub const BUILDINGS: [Self; 3] = [Self::Barracks, Self::Tower, Self::Hall];

    pub fn stats(self) -> &'static Stats {
        &TABLE[self as usize]
    }

    /// The building that trains it, if it is a unit.
    pub fn school(self) -> Option<Self> {
        match self {
            Self::Worker => Some(Self::Hall),
            Self::Spearman | Self::Archer | Self::Knight | Self::Catapult => Some(Self::Barracks),
            Self::Barracks | Self::Tower | Self::Hall | Self::Camp => None,
        }
    }

    pub fn is_soldier(self) -> bool {
        self.school() == Some(Self::Barracks)
    }

    /// Spears beat knights, knights beat archers, archers beat spears, and catapults beat walls.
    pub fn damage_to(self, target: Self) -> u16 {
        let times = match (self, target) {
            (Self::Spearman, Self::Knight)
            | (Self::Knight, Self::Archer | Self::Catapult)
            | (Self::Archer, Self::Spearman) => 2,
            (Self::Catapult, _) if target.school().is_none() => 5,
            _ => 1,
        };
        self.stats().damage * times
    }
}

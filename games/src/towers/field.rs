//! The map, and the ways across it.

use gridgame::content::Map;
use gridgame::prelude::*;
use gridgame::query::{DistanceField, Flood};
use gridgame::topology::{HexLayout, HexMap};

#[derive(State, Text, Clone, Copy, Default, PartialEq, Debug)]
pub enum Cell {
    #[default]
    #[text(".")]
    Grass,
    /// Creeps walk on it, and nothing is built on it.
    #[text(":")]
    Road,
    /// No creep climbs it, and a tower on it reaches further.
    #[text("^")]
    Hill,
    #[text("#")]
    Forest,
    #[text("~")]
    Water,
    #[text("G")]
    Gate,
    #[text("K")]
    Keep,
    #[text("T")]
    Tower,
}

/// The classes of tiles and objects in an editor.
const CLASSES: &[(&str, Cell)] = &[
    ("grass", Cell::Grass),
    ("road", Cell::Road),
    ("hill", Cell::Hill),
    ("forest", Cell::Forest),
    ("water", Cell::Water),
    ("gate", Cell::Gate),
    ("keep", Cell::Keep),
];

impl Cell {
    fn is_open(self) -> bool {
        matches!(self, Self::Grass | Self::Road | Self::Gate | Self::Keep)
    }

    pub fn is_site(self) -> bool {
        matches!(self, Self::Grass | Self::Hill)
    }
}

#[derive(State, Clone)]
pub struct Field {
    pub cells: Grid<Cell>,
    pub hexes: HexMap,
    pub gates: Vec<Pos>,
    keeps: Vec<Pos>,
    /// The flow toward the keep on foot, and on the wing.
    pub ground: DistanceField,
    air: Shared<DistanceField>,
    flood: Scratch<Flood>,
}

impl Field {
    pub fn new(map: &Map) -> Result<Self, Invalid> {
        let mut cells = map.grid("terrain", CLASSES)?;
        for (pos, cell, _) in map.spawns(CLASSES)? {
            cells[pos] = cell;
        }
        let size = cells.size();
        require(size.width.max(size.height) <= 64, "a map is at most 64 cells each way")?;
        let [gates, keeps, towers]: [Vec<Pos>; 3] =
            [Cell::Gate, Cell::Keep, Cell::Tower].map(|cell| cells.find(cell).collect());
        require(!gates.is_empty() && !keeps.is_empty(), "a map needs a gate and a keep")?;
        require(towers.is_empty(), "a map starts without towers")?;
        let hexes = HexMap::new(size, map.hex_layout().unwrap_or(HexLayout::OddRows));
        let (ground, mut air, flood): (_, DistanceField, _) = Default::default();
        air.flow_to(hexes, keeps.iter().copied(), |_| true);
        let mut field = Self { cells, hexes, gates, keeps, ground, air: Shared::new(air), flood };
        field.reroute();
        match field.gates.iter().find(|&&gate| field.ground.cost(gate).is_none()) {
            Some(gate) => {
                Err(Invalid::new(format!("no way leads from the gate at {gate} to a keep")))
            }
            None => Ok(field),
        }
    }

    /// Changes a cell, and returns what it was.
    pub fn replace(&mut self, pos: Pos, cell: Cell) -> Cell {
        let old = std::mem::replace(&mut self.cells[pos], cell);
        self.reroute();
        old
    }

    fn reroute(&mut self) {
        self.ground
            .flow_to(self.hexes, self.keeps.iter().copied(), |pos| self.cells[pos].is_open());
    }

    pub fn flow(&self, flies: bool) -> &DistanceField {
        if flies { &self.air } else { &self.ground }
    }

    /// Whether a tower on `site` would cut off a gate, or one of the `walkers`, from every keep.
    pub fn is_sealed_by(&self, site: Pos, walkers: impl Iterator<Item = Pos>) -> bool {
        let is_open = |pos| pos != site && self.cells[pos].is_open();
        // Only a cell through which something flows can be the last way through.
        if !self.hexes.neighbors(site).any(|pos| self.ground.next(pos) == Some(site)) {
            return false;
        }
        let mut flood = self.flood.borrow_mut();
        let mut cut_off = self.gates.iter().copied().chain(walkers);
        flood.fill(self.hexes, self.keeps.iter().copied(), is_open);
        cut_off.any(|pos| !flood.has(pos))
    }

    /// The middle of a cell in a plane where neighbours are 100 apart.
    pub fn point(&self, pos: Pos) -> Pos {
        let Pos { x: q, y: r } = self.hexes.point_of(pos);
        Pos::new(100 * q + 50 * r, 866 * r / 10)
    }
}

/// The distance between two points of the plane.
pub fn distance(a: Pos, b: Pos) -> i32 {
    let Pos { x, y } = a - b;
    (x * x + y * y).isqrt()
}

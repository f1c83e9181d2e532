use gridgame::prelude::*;
use gridgame::query::{DistanceField, Regions, Sight, in_sight};
use gridgame::topology::{Diagonals, HexLayout, HexMap, SquareMap};

const SIGHT: u32 = 5;
/// What the scout may spend on a turn's walk, and how many cells a wolf runs.
const STAMINA: u32 = 4;
const WOLF_PACE: u8 = 2;

/// A shape for the island. Nothing else in the rules knows which it is.
pub trait Island: Topology + State + Send {
    const NAME: &str;
    const MAP: Self;
}

pub type Hexes = HexMap;
pub type Squares = SquareMap;

impl Island for Hexes {
    const NAME: &str = "hex";
    const MAP: Self = Self::hexagon(9, HexLayout::OddRows);
}

impl Island for Squares {
    const NAME: &str = "isometric";
    const MAP: Self = Self::new(Size::new(17, 17), Diagonals::Never);
}

#[derive(State, Text, Clone, Copy, PartialEq)]
pub enum Terrain {
    #[text("~")]
    Water,
    #[text(".")]
    Grass,
    #[text("T")]
    Forest,
    #[text("#")]
    Rock,
}

impl Terrain {
    pub fn toll(self) -> Option<u32> {
        match self {
            Self::Grass => Some(1),
            Self::Forest => Some(2),
            Self::Water | Self::Rock => None,
        }
    }

    fn is_opaque(self) -> bool {
        matches!(self, Self::Forest | Self::Rock)
    }
}

#[derive(State, Clone)]
pub struct Scout<M: Island> {
    pub terrain: Shared<Grid<Terrain>>,
    pub charted: BitGrid,
    pub sight: Sight,
    /// Where the scout can walk this turn.
    pub range: DistanceField,
    /// The way to where the wolves last saw the scout.
    pub trail: DistanceField,
    pub scout: Pos,
    pub wolves: Vec<Pos>,
    pub beacons: Vec<Pos>,
    pub map: M,
}

#[derive(State, Clone)]
pub enum Phase {
    Walk { goal: Pos },
    Hunt { steps: u8 },
}

#[derive(Debug)]
pub enum Event {
    Moved(Pos, Pos),
    Lit(Pos),
    Spotted(Pos),
}

impl<M: Island> Game for Scout<M> {
    const NAME: &str = M::NAME;
    type Setup = ();
    type Input = Pos;
    type Phase = Phase;
    type Event = Event;

    fn new(_: &(), rng: &mut Rng) -> Result<Self, Invalid> {
        let (map, size) = (M::MAP, M::MAP.size());
        let scout = Pos::new(size.width / 2, size.height / 2);
        let (mut terrain, mut regions) = (Grid::new(size, Terrain::Grass), Regions::default());
        let far = loop {
            scatter(map, scout, &mut terrain, rng);
            regions.find(map, |pos| terrain[pos].toll().map(drop));
            let home = |&pos: &Pos| regions.label_of(pos) == regions.label_of(scout);
            let mut far: Vec<_> =
                map.cells().filter(home).filter(|&pos| map.distance(scout, pos) > SIGHT).collect();
            if far.len() >= 60 {
                rng.shuffle(&mut far);
                break far;
            }
        };
        let (sight, range, trail) = Default::default();
        let (wolves, beacons) = (far[..4].to_vec(), far[4..9].to_vec());
        let (terrain, charted) = (Shared::new(terrain), BitGrid::new(size));
        let mut game = Self { terrain, charted, sight, range, trail, scout, wolves, beacons, map };
        game.look();
        game.plan();
        Ok(game)
    }

    fn begin(&self, &goal: &Pos) -> Result<Phase, Refusal> {
        require(self.range.cost(goal).is_some(), "the scout cannot get there this turn")?;
        Ok(Phase::Walk { goal })
    }

    fn tick(&mut self, phase: Phase, cx: &mut impl Context<Self>) -> Option<Phase> {
        match phase {
            Phase::Walk { goal } if goal != self.scout => {
                let next = self
                    .range
                    .descent(goal)
                    .find(|&pos| self.range.next(pos) == Some(self.scout))?;
                cx.emit(Event::Moved(std::mem::replace(&mut self.scout, next), next));
                self.beacons
                    .extract_if(.., |&mut beacon| beacon == next)
                    .for_each(|at| cx.emit(Event::Lit(at)));
                self.look();
                Some(Phase::Walk { goal })
            }
            Phase::Walk { .. } if self.beacons.is_empty() => None,
            Phase::Walk { .. } => {
                if let Some(wolf) = self.watcher(self.scout) {
                    cx.emit(Event::Spotted(wolf));
                    self.trail.flow_to(self.map, [self.scout], |pos| self.terrain[pos].toll());
                }
                Some(Phase::Hunt { steps: WOLF_PACE })
            }
            Phase::Hunt { steps: 0 } => {
                self.plan();
                None
            }
            Phase::Hunt { steps } => {
                for wolf in 0..self.wolves.len() {
                    let from = self.wolves[wolf];
                    let to = self
                        .trail
                        .next(from)
                        .filter(|to| !self.wolves.contains(to))
                        .unwrap_or(from);
                    self.wolves[wolf] = to;
                    cx.emit(Event::Moved(from, to));
                }
                Some(Phase::Hunt { steps: steps - 1 })
            }
        }
    }

    fn status(&self) -> Status {
        match () {
            () if self.wolves.contains(&self.scout) => Status::Lost,
            () if self.beacons.is_empty() => Status::Won(0),
            () => Status::Playing,
        }
    }

    fn legal(&self, inputs: &mut Inputs<Pos>) {
        inputs.extend(self.range.reached().iter().copied());
    }
}

impl<M: Island> Scout<M> {
    /// A wolf that can see `pos`.
    fn watcher(&self, pos: Pos) -> Option<Pos> {
        let sees = |&wolf: &Pos| {
            self.map.distance(wolf, pos) <= SIGHT
                && in_sight(self.map, wolf, pos, |pos| self.terrain[pos].is_opaque())
        };
        self.wolves.iter().copied().find(sees)
    }

    fn look(&mut self) {
        self.sight.look(self.map, self.scout, SIGHT, |pos| self.terrain[pos].is_opaque());
        self.sight.cells().for_each(|pos| self.charted.set(pos, true));
    }

    fn plan(&mut self) {
        let free = |pos| self.charted[pos] && !self.wolves.contains(&pos);
        self.range.spread_within(self.map, [self.scout], STAMINA, |pos| {
            self.terrain[pos].toll().filter(|_| free(pos))
        });
    }
}

/// Lays ponds, woods and ridges, each with a twin across `center`, where it leaves a clearing.
fn scatter(map: impl Topology, center: Pos, terrain: &mut Grid<Terrain>, rng: &mut Rng) {
    let cells: Vec<_> = map.cells().collect();
    terrain.fill(Terrain::Grass);
    for kind in [Terrain::Forest, Terrain::Water, Terrain::Rock, Terrain::Forest].repeat(3) {
        let at = *rng.pick(&cells).expect("the island has cells");
        let patch: Vec<_> = match kind {
            Terrain::Rock => map.line(at, center).take(4).collect(),
            _ => map.range(at, 1).filter(|_| rng.chance(3, 4)).collect(),
        };
        for pos in
            patch.into_iter().flat_map(|pos| [Some(pos), map.reflected(pos, center, 0)]).flatten()
        {
            terrain[pos] = kind;
        }
    }
    map.range(center, 1).for_each(|pos| terrain[pos] = Terrain::Grass);
}

//! The map: its terrain, and how fast each block of it can be crossed.

use gridgame::prelude::*;
use gridgame::query::Flood;
use gridgame::realtime::CoarseGrid;

/// The side of the blocks in which ways are found and sight is kept.
pub const BLOCK: i32 = 4;
pub type Blocks<T> = CoarseGrid<T, BLOCK>;

/// The pace on open ground. Nothing enters a block whose pace is 0.
pub const FULL_PACE: u8 = 8;

#[derive(State, Text, Clone, Copy, Default, PartialEq, Debug)]
pub enum Terrain {
    #[default]
    #[text(".")]
    Grass,
    #[text(",")]
    Meadow,
    #[text("T")]
    Forest,
    #[text(":")]
    Sand,
    #[text("-")]
    Shallows,
    #[text("~")]
    Water,
    #[text("n")]
    Hills,
    #[text("^")]
    Rock,
    /// Trodden around a building.
    #[text("=")]
    Yard,
}

impl Terrain {
    fn pace(self) -> u8 {
        match self {
            Self::Grass | Self::Meadow | Self::Yard => FULL_PACE,
            Self::Sand | Self::Hills => 6,
            Self::Forest => 5,
            Self::Shallows => 4,
            Self::Water | Self::Rock => 0,
        }
    }

    fn of(height: i32, growth: i32) -> Self {
        match (height, growth) {
            (..-88, _) => Self::Water,
            (..-72, _) => Self::Shallows,
            (..-62, _) => Self::Sand,
            (96.., _) => Self::Rock,
            (78.., _) => Self::Hills,
            (_, 52..) => Self::Forest,
            (_, ..-30) => Self::Meadow,
            _ => Self::Grass,
        }
    }
}

/// A random land that is the same turned half round, with clearings at `sites` and a dry way from
/// each to the next.
pub fn generate(size: Size, sites: &[Pos], rng: &mut Rng) -> ChunkGrid<Terrain> {
    let mut heights = noise(size, &[(6, 100), (4, 32), (2, 5)], rng);
    let mut growth = noise(size, &[(5, 100), (3, 35), (1, 10)], rng);
    for (&from, &to) in sites.iter().zip(sites.iter().skip(1).chain(sites.last())) {
        flatten(&mut heights, from, 22, 50);
        flatten(&mut growth, from, 11, 25);
        let (way, steps) = (to - from, (to.x - from.x).abs().max((to.y - from.y).abs()) / 4);
        for step in 1..steps {
            flatten(&mut heights, from + (way.x * step / steps, way.y * step / steps), 9, 80);
        }
    }
    ChunkGrid::from_fn(size, |pos| Terrain::of(heights[pos], growth[pos]))
}

/// Smooth noise. Each octave is the logarithm of its period, and its strength.
fn noise(size: Size, octaves: &[(u32, i32)], rng: &mut Rng) -> Grid<i32> {
    const FINE: i32 = 16;
    let mut sums = vec![0; size.area()];
    for &(bits, strength) in octaves {
        let (period, most) = (1 << bits, strength * FINE);
        let ease =
            |a: i32, b: i32, t: i32| a + (((b - a) * t * t * (3 * period - 2 * t)) >> (3 * bits));
        let corners = Size::new((size.width >> bits) + 2, (size.height >> bits) + 2);
        let corners = Grid::from_fn(corners, |_| rng.range(-most..=most));
        for (y, row) in (0..).zip(sums.chunks_mut(size.width as usize)) {
            let above = |x| Pos::new(x, y >> bits);
            let edge = |x| ease(corners[above(x)], corners[above(x) + Dir::Down], y % period);
            for (x, cells) in (0..).zip(row.chunks_mut(period as usize)) {
                let (left, right) = (edge(x), edge(x + 1));
                (0..).zip(cells).for_each(|(t, sum)| *sum += ease(left, right, t));
            }
        }
    }
    let mirrored = sums.iter().zip(sums.iter().rev()).map(|(a, b)| (a + b) / FINE);
    Grid::from_cells(size, mirrored.collect())
}

/// Keeps values within `most` of zero up to `radius` from `center`, and less strictly beyond.
fn flatten(values: &mut Grid<i32>, center: Pos, radius: i32, most: i32) {
    let reach = (radius * radius + 400).isqrt();
    for Pos { x, y } in Size::new(2 * reach + 1, 2 * reach + 1).cells().map(|p| p - (reach, reach))
    {
        let (pos, limit) = (center + (x, y), most + (x * x + y * y - radius * radius).max(0) / 2);
        if values.contains(pos) {
            values[pos] = values[pos].clamp(-limit, limit);
        }
    }
}

/// Each block's mean pace. It is 0 if any cell bars the way, or no way leads there from `home`, so
/// every open block can be reached from every other.
pub fn paces(terrain: &ChunkGrid<Terrain>, home: Pos) -> Blocks<u8> {
    let size = Size::new(terrain.size().width / BLOCK, terrain.size().height / BLOCK);
    let paces = Grid::from_fn(size, |block| {
        let cells =
            Size::new(BLOCK, BLOCK).cells().map(|cell| terrain[block * BLOCK + cell].pace());
        let (least, sum) =
            cells.fold((u8::MAX, 0), |(least, sum), pace| (pace.min(least), sum + pace));
        if least == 0 { 0 } else { sum / (BLOCK * BLOCK) as u8 }
    });
    let mut flood = Flood::default();
    flood.fill(size, [Blocks::<u8>::block_of(home)], |block| paces[block] > 0);
    Blocks::new(Grid::from_fn(size, |block| if flood.has(block) { paces[block] } else { 0 }))
}

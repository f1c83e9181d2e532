//! Flood fill and connected regions.

use alloc::vec::Vec;

use super::{query_state, wipe};
use crate::grid::{Grid, Layer, Pos};
use crate::topology::Topology;

/// Adds to `cells` whatever can be reached from those at `next` and after. `claim` marks a cell,
/// and tells whether it was new.
#[inline]
fn grow(
    map: impl Topology,
    cells: &mut Vec<Pos>,
    mut next: usize,
    open: impl Fn(Pos) -> bool,
    mut claim: impl FnMut(Pos) -> bool,
) {
    while let Some(&from) = cells.get(next) {
        map.for_each_step(
            from,
            |pos| open(pos).then_some(1),
            #[cfg_attr(not(debug_assertions), inline(always))]
            |pos, _, toll| {
                if toll.is_some() && claim(pos) {
                    cells.push(pos);
                }
            },
        );
        next += 1;
    }
}

/// The cells that can be reached from some starts. It takes time only for those cells.
///
/// ```
/// use gridgame_core::prelude::*;
/// use gridgame_core::query::Flood;
///
/// let walls = BitGrid::from_ascii("..#.\n.#..")?;
/// let mut flood = Flood::default();
/// assert_eq!(flood.fill(walls.size(), [Pos::ZERO], |pos| !walls[pos]).len(), 3);
/// assert_eq!(flood.filled().to_ascii(), "##..\n#...");
/// # Ok::<(), Invalid>(())
/// ```
#[derive(Default)]
pub struct Flood {
    filled: Grid<bool>,
    cells: Vec<Pos>,
}

query_state!(Flood { shown: filled; hidden: cells });

impl Flood {
    /// Fills through the `open` cells, and returns those reached, fewest steps first. The starts
    /// need not be open, and those off the board are ignored.
    pub fn fill(
        &mut self,
        map: impl Topology,
        starts: impl IntoIterator<Item = Pos>,
        open: impl Fn(Pos) -> bool,
    ) -> &[Pos] {
        wipe(&mut self.filled, map.size(), &self.cells, false);
        self.cells.clear();
        let mut claim = |pos| !core::mem::replace(&mut self.filled[pos], true);
        self.cells.extend(starts.into_iter().filter(|&pos| map.contains(pos) && claim(pos)));
        grow(map, &mut self.cells, 0, open, claim);
        &self.cells
    }

    /// Whether the last fill reached `pos`.
    #[inline]
    pub fn has(&self, pos: Pos) -> bool {
        self.filled.get(pos) == Some(&true)
    }

    /// The cells that the last fill reached, fewest steps first.
    #[inline]
    pub fn cells(&self) -> &[Pos] {
        &self.cells
    }

    /// The same cells, as a layer.
    #[inline]
    pub fn filled(&self) -> &Grid<bool> {
        &self.filled
    }
}

/// The connected groups of like cells, numbered from 0 in the reading order of their first cells.
///
/// ```
/// use gridgame_core::prelude::*;
/// use gridgame_core::query::Regions;
///
/// let stones = Grid::<Option<char>>::from_ascii("XXO\n.OX")?;
/// let mut chains = Regions::default();
/// chains.find(stones.size(), |pos| stones[pos]);
/// assert_eq!(chains.labels().to_ascii(), "001\n.23");
/// assert_eq!(chains.iter().map(<[Pos]>::len).max(), Some(2));
/// # Ok::<(), Invalid>(())
/// ```
#[derive(Default)]
pub struct Regions {
    labels: Grid<Option<u32>>,
    /// The cells of each region in turn, and where each region lies among them.
    cells: Vec<Pos>,
    spans: Vec<[u32; 2]>,
}

query_state!(Regions { shown: labels; hidden: cells, spans });

impl Regions {
    /// Groups the neighbours whose `kind` is equal. A cell of no kind is in no region.
    pub fn find<K: PartialEq>(&mut self, map: impl Topology, kind: impl Fn(Pos) -> Option<K>) {
        wipe(&mut self.labels, map.size(), &self.cells, None);
        self.cells.clear();
        self.spans.clear();
        for first in map.cells() {
            if self.labels[first].is_none()
                && let own @ Some(_) = kind(first)
            {
                let (label, start) = (self.spans.len() as u32, self.cells.len());
                self.labels[first] = Some(label);
                self.cells.push(first);
                let claim = |pos| self.labels[pos].replace(label).is_none();
                grow(map, &mut self.cells, start, |pos| kind(pos) == own, claim);
                self.spans.push([start as u32, self.cells.len() as u32]);
            }
        }
    }

    /// The number of the region that holds `pos`, if one does.
    #[inline]
    pub fn label_of(&self, pos: Pos) -> Option<u32> {
        *self.labels.get(pos)?
    }

    /// The cells of each region, in the order of their numbers.
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[Pos]> + Clone {
        self.spans.iter().map(|&[start, end]| &self.cells[start as usize..end as usize])
    }

    /// Each cell's region, as a layer.
    #[inline]
    pub fn labels(&self) -> &Grid<Option<u32>> {
        &self.labels
    }
}

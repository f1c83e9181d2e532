//! Boxes that move through tiles without passing through a wall, however fast they go.

use alloc::string::String;

use super::{Fixed, Position, Vec2};
use crate::grid::{Dir, Pos};
use crate::state::{Form, Part, summarize};
use crate::{Hasher, State};

/// An upright box. It covers its top and left edges but not the other two, so a box that rests on
/// a floor is not in it.
///
/// ```
/// use gridgame_core::prelude::*;
/// use gridgame_core::realtime::{Hitbox, Vec2};
///
/// let walls = BitGrid::from_ascii("....\n....\n####")?;
/// let mut hero = Hitbox::new(Vec2::lit("0.5", "0.5"), Vec2::lit("0.5", "1"));
/// let swept = hero.sweep(Vec2::lit("2", "100"), |cell, _| walls.has(cell));
/// assert_eq!(hero.center, Vec2::lit("2.5", "1.5"));
/// assert_eq!((swept.across, swept.upright), (None, Some(Pos::new(0, 2))));
/// # Ok::<(), Invalid>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hitbox {
    /// Its middle.
    pub center: Vec2,
    /// The distance from its middle to its sides.
    pub half: Vec2,
}

/// The cells that stopped a [`Hitbox::sweep`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Swept {
    /// The wall that ended its motion to the left or right.
    pub across: Option<Pos>,
    /// The floor or ceiling that ended its motion down or up.
    pub upright: Option<Pos>,
}

impl Hitbox {
    /// A box of `size` around `center`.
    #[inline]
    pub fn new(center: Vec2, size: Vec2) -> Self {
        Self { center, half: size / 2 }
    }

    /// The top left corner.
    #[inline]
    pub fn min(self) -> Vec2 {
        self.center - self.half
    }

    /// The bottom right corner.
    #[inline]
    pub fn max(self) -> Vec2 {
        self.center + self.half
    }

    /// Whether two boxes share any area.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        let (apart, reach) = (self.center - other.center, self.half + other.half);
        apart.x.abs() < reach.x && apart.y.abs() < reach.y
    }

    /// The first and last cells that it covers.
    #[inline]
    fn span(self) -> (Pos, Pos) {
        (self.min().cell(), (self.max() - Vec2::new(Fixed::DELTA, Fixed::DELTA)).cell())
    }

    /// The cells that it covers, in reading order.
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = Pos> {
        let (first, last) = self.span();
        (first.y..last.y + 1).flat_map(move |y| (first.x..last.x + 1).map(move |x| Pos::new(x, y)))
    }

    /// Moves by `motion`, sliding along the cells that stop it.
    ///
    /// `blocks` is asked about each cell that the box is about to enter, with the way that it is
    /// going, so a platform can be solid from above alone. Cells that it already covers never stop it.
    #[inline]
    pub fn sweep(&mut self, motion: Vec2, mut blocks: impl FnMut(Pos, Dir) -> bool) -> Swept {
        // Steps of under half a cell keep to the line, and cross at most one edge on each axis.
        let steps = motion.x.abs().max(motion.y.abs()).to_bits() / (Fixed::ONE.to_bits() / 2) + 1;
        let (mut swept, mut left) = (Swept::default(), motion);
        for steps_left in (1..steps + 1).rev() {
            let step = if steps_left == 1 { left } else { left / steps_left };
            left -= step;
            if swept.across.is_none() {
                let dir = if step.x < Fixed::ZERO { Dir::Left } else { Dir::Right };
                swept.across = self.slide(dir, step.x.abs(), &mut blocks);
            }
            if swept.upright.is_none() {
                let dir = if step.y < Fixed::ZERO { Dir::Up } else { Dir::Down };
                swept.upright = self.slide(dir, step.y.abs(), &mut blocks);
            }
        }
        swept
    }

    /// Moves less than a cell along one axis, and returns the cell that stopped it.
    #[inline]
    fn slide(
        &mut self,
        dir: Dir,
        distance: Fixed,
        blocks: &mut impl FnMut(Pos, Dir) -> bool,
    ) -> Option<Pos> {
        let (first, last) = self.span();
        let (gap, next) = match dir {
            Dir::Left => (self.min().x.frac(), first),
            Dir::Up => (self.min().y.frac(), first),
            Dir::Right => ((-self.max().x).frac(), Pos::new(last.x, first.y)),
            Dir::Down => ((-self.max().y).frac(), Pos::new(first.x, last.y)),
        };
        let (along, count) = match dir {
            Dir::Left | Dir::Right => (Pos::new(0, 1), last.y - first.y + 1),
            Dir::Up | Dir::Down => (Pos::new(1, 0), last.x - first.x + 1),
        };
        let entered = 0..if distance > gap { count } else { 0 };
        let wall = entered.map(|index| next + dir + along * index).find(|&cell| blocks(cell, dir));
        let moved = if wall.is_some() { gap } else { distance };
        self.center += Vec2::from_bits(dir.offset() * moved.to_bits());
        wall
    }
}

impl State for Hitbox {
    #[inline]
    fn hash_into(&self, hasher: &mut Hasher) {
        (self.center, self.half).hash_into(hasher);
    }

    fn form(&self) -> Form<'_> {
        Form::Record("Hitbox")
    }

    fn visit_parts<'a>(&'a self, visit: &mut dyn FnMut(Part<'a>)) {
        visit(Part::field("center", &self.center));
        visit(Part::field("half", &self.half));
    }

    fn label(&self) -> String {
        summarize(self)
    }
}

/// As a part of an actor, a box is only data.
impl<C> super::Mixin<C> for Hitbox {
    type Needs<'a> = ();

    #[inline]
    fn update(&mut self, (): Self::Needs<'_>, _: &mut C) {}
}

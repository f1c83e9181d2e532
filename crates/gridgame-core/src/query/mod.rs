//! Paths, regions and sight, on any [`Topology`](crate::topology::Topology).
//!
//! Each query is a value that holds its answer and its buffers. Keep it, as a field of the model
//! or in a [`Scratch`](crate::state::Scratch), and asking again allocates nothing. The board is
//! described by a closure, so a query works on any layer, or on several at once.
//!
//! | Query | Answers |
//! |---|---|
//! | [`Flood`] | which cells can be reached |
//! | [`Regions`] | which cells belong together |
//! | [`DistanceField`] | how far each cell is from some sources, and which way leads there |
//! | [`PathFinder`] | the cheapest path between two cells |
//! | [`PreparedFinder`] | the same, much faster, where every open cell costs the same |
//! | [`Sight`], [`in_sight`] | what can be seen from a cell |

mod field;
mod flood;
mod path;
mod prepared;
mod queue;
mod shadows;
mod sight;

pub use field::{Cost, DistanceField, Flow};
pub use flood::{Flood, Regions};
pub use path::{Path, PathFinder};
pub use prepared::PreparedFinder;
pub use sight::{Sight, in_sight};

/// What a terrain closure says about entering a cell. A step costs its length times this toll.
///
/// `true` is a toll of 1 and `false` a wall. With `Option<u32>`, `None` is a wall. A toll of 0
/// counts as 1. A cell that would cost `u32::MAX` or more to reach is out of reach.
pub trait Toll {
    /// Whether the toll is always 1, which makes a field quicker to find.
    const EVEN: bool = false;

    /// The toll, or `None` for a wall.
    fn toll(self) -> Option<u32>;
}

impl Toll for bool {
    const EVEN: bool = true;

    #[inline]
    fn toll(self) -> Option<u32> {
        self.then_some(1)
    }
}

impl Toll for Option<u32> {
    #[inline]
    fn toll(self) -> Option<u32> {
        self.map(|toll| toll.max(1))
    }
}

/// Implements `State` and a buffer-keeping `Clone` for a query. The debugger sees the `shown`
/// fields; the checksum covers the `hidden` ones too.
macro_rules! query_state {
    ($type:ident { shown: $($shown:ident),*; hidden: $($hidden:ident),* }) => {
        impl $crate::State for $type {
            fn hash_into(&self, hasher: &mut $crate::Hasher) {
                $(self.$shown.hash_into(hasher);)*
                $(self.$hidden.hash_into(hasher);)*
            }

            fn form(&self) -> $crate::state::Form<'_> {
                $crate::state::Form::Record(stringify!($type))
            }

            fn visit_parts<'a>(&'a self, visit: &mut dyn FnMut($crate::state::Part<'a>)) {
                $(visit($crate::state::Part::field(stringify!($shown), &self.$shown));)*
            }

            fn label(&self) -> alloc::string::String {
                $crate::state::summarize(self)
            }

            fn heap_bytes(&self, _: Option<&Self>) -> usize {
                0 $(+ self.$shown.heap_bytes(None))* $(+ self.$hidden.heap_bytes(None))*
            }
        }

        impl Clone for $type {
            fn clone(&self) -> Self {
                let mut copy = Self::default();
                copy.clone_from(self);
                copy
            }

            fn clone_from(&mut self, source: &Self) {
                $(self.$shown.clone_from(&source.$shown);)*
                $(self.$hidden.clone_from(&source.$hidden);)*
            }
        }
    };
}

use query_state;

use crate::grid::{Grid, Layer, Pos, Size};

/// Makes `layer` a board of `size` that is all `blank`, given the only cells that may not be.
#[inline]
fn wipe<T: Copy>(layer: &mut Grid<T>, size: Size, written: &[Pos], blank: T) {
    if layer.size() != size {
        *layer = Grid::new(size, blank);
    } else if written.len() > size.area() / 16 {
        layer.fill(blank);
    } else {
        written.iter().for_each(|&pos| layer[pos] = blank);
    }
}

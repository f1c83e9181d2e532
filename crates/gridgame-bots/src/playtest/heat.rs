//! Where on the board the play happens.

use std::any::Any;
use std::collections::BTreeMap;
use std::ops::ControlFlow;

use gridgame_core::State;
use gridgame_core::grid::{AnyLayer, Grid, Layer, Pos, Size};
use gridgame_core::state::Form;
use serde::{Deserialize, Serialize};

/// How often each cell was played: named by an input or, where an input names none, changed in the
/// shown layer.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Heat {
    /// The width of the shown layer.
    pub width: i32,
    /// Its height.
    pub height: i32,
    /// The counts that are not zero, by row and then by column.
    pub rows: BTreeMap<i32, BTreeMap<i32, u64>>,
}

/// A heat map that is small enough to draw.
#[derive(Clone)]
pub struct Overview {
    /// The count of each block.
    pub blocks: Grid<u64>,
    /// How many cells of the board a block covers across.
    pub scale: i32,
    /// The least count that is not zero.
    pub least: u64,
    /// The greatest count.
    pub most: u64,
}

impl Overview {
    /// Where a count stands from the least, 0, to the most, 1. `None` for a block never played.
    pub fn glow(&self, count: u64) -> Option<f64> {
        let short_of_most = self.most.saturating_sub(count) as f64;
        (count > 0).then(|| 1.0 - short_of_most / (self.most - self.least).max(1) as f64)
    }
}

impl Heat {
    /// Each cell that was played and how often, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (Pos, u64)> {
        let rows = self.rows.iter();
        rows.flat_map(|(&y, row)| row.iter().map(move |(&x, &count)| (Pos::new(x, y), count)))
    }

    /// The counts in at most `side` blocks each way, or `None` if no cell was played.
    pub fn overview(&self, side: u8) -> Option<Overview> {
        let (width, height) = (self.width.max(1), self.height.max(1));
        let scale = (width.max(height) - 1) / i32::from(side.max(1)) + 1;
        let size = Size::new((width - 1) / scale + 1, (height - 1) / scale + 1);
        let mut blocks = Grid::new(size, 0_u64);
        for (pos, count) in self.cells() {
            let block = Pos::new(pos.x / scale, pos.y / scale);
            if blocks.contains(block) {
                blocks[block] = blocks[block].saturating_add(count);
            }
        }
        let played = || blocks.values().copied().filter(|&count| count > 0);
        let (least, most) = (played().min()?, played().max()?);
        Some(Overview { blocks, scale, least, most })
    }

    pub(super) fn add_turn(&mut self, before: &dyn State, input: &dyn State, after: &dyn State) {
        let (Some(old), Some(new)) = (shown_layer(before), shown_layer(after)) else { return };
        let size = new.extent();
        self.cover(size.width, size.height);
        let mut named = false;
        visit_cells(input, &mut |pos| {
            if size.contains(pos) {
                named = true;
                self.add(pos, 1);
            }
        });
        if !named && old.extent() == size {
            let _ = old.changed_cells(new, &mut |pos| {
                self.add(pos, 1);
                ControlFlow::Continue(())
            });
        }
    }

    pub(super) fn merge(&mut self, other: &Self) {
        self.cover(other.width, other.height);
        other.cells().for_each(|(pos, count)| self.add(pos, count));
    }

    fn cover(&mut self, width: i32, height: i32) {
        (self.width, self.height) = (self.width.max(width), self.height.max(height));
    }

    fn add(&mut self, pos: Pos, count: u64) {
        let total = self.rows.entry(pos.y).or_default().entry(pos.x).or_default();
        *total = total.saturating_add(count);
    }
}

/// The first layer. Unlike `state::layers` this allocates nothing, as it runs every turn.
fn shown_layer(state: &dyn State) -> Option<&dyn AnyLayer> {
    let mut found = None;
    match state.form() {
        Form::Layer(layer) => return Some(layer),
        Form::Value => {}
        _ => state.visit_parts(&mut |part| found = found.or_else(|| shown_layer(part.value))),
    }
    found
}

fn visit_cells(input: &dyn State, visit: &mut dyn FnMut(Pos)) {
    match (input as &dyn Any).downcast_ref() {
        Some(&pos) => visit(pos),
        None => input.visit_parts(&mut |part| visit_cells(part.value, visit)),
    }
}

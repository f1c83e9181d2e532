//! One set of rules on two boards: `scout play hex` and `scout play isometric`.
//!
//! It uses regions, ranges of movement, sight and a flow field. Open the debugger to see each of
//! them as a layer.

mod rules;
mod view;

use gridgame::Entry;
use rules::Scout;

fn main() -> std::process::ExitCode {
    gridgame::main_of(
        const { &[Entry::of::<Scout<rules::Hexes>>(), Entry::of::<Scout<rules::Squares>>()] },
    )
}

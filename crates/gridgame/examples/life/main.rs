//! Conway's Life and its relatives, on a board of 16 million cells.
//!
//! `life play --level FILE.rle` opens a pattern. `life run --level FILE.rle --bot random --turns N`
//! gives its population after `N` generations, as the score.

mod rle;
mod rules;
mod view;

fn main() -> std::process::ExitCode {
    gridgame::main::<rules::Life>()
}

//! Match-3: swap neighbouring gems into lines and blocks, and reach the target in time.

mod rules;
mod view;

pub use rules::*;

//! Battleship: hide a fleet, and sink the other one first.

mod rules;
mod secrets;
mod ship;
mod view;

pub use rules::{Battleship, Cell, Event, Order};
pub use ship::{FLEET, Ship, sea};

//! The parts that every turn relies on: chance, checksums, layers, state, the controller and history.

mod checksums;
mod compiling;
mod conformance;
mod controller;
mod derives;
mod layers;
mod rain;
mod rng;
mod shapes;
mod state;
mod timeline;
mod wire;

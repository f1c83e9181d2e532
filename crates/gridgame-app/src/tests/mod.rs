//! The app, driven as a player drives it, on small games of its own.

mod branches;
mod debugger;
mod driver;
mod files;
mod front_ends;
#[cfg(feature = "net")]
mod network;
mod play;
mod reload;
mod sound;
mod toys;

//! The app, driven as a player drives it, on small games of its own.

mod branches;
mod debugger;
mod driver;
mod files;
mod front_ends;
mod play;
mod toys;

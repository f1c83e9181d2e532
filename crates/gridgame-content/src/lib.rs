//! A game's content as data: type objects, scripts, and levels from Tiled and LDtk.
//!
//! Both [`Content`] and [`Map`] are values of a game's setup, so a replay carries them whole.
//! Nothing here opens a file. `docs/content.md` is the guide.
//!
//! ```
//! use gridgame_content::{Files, Types};
//! use gridgame_core::prelude::*;
//!
//! #[derive(Setup, State, Clone)]
//! struct Breed {
//!     #[setup(default = 1, range = 1..=1000)]
//!     health: i32,
//!     armor: i32,
//! }
//!
//! let text = "
//!     [troll]
//!     health = 48
//!     armor = 2
//!
//!     [troll_archer]
//!     prototype = 'troll'
//!     armor = 0
//! ";
//! let breeds: Types<Breed> = Files::of(&[LevelFile { name: "breeds.toml", text }]).types("breeds")?;
//! let archer = breeds.find("Troll archer")?;
//! assert_eq!((breeds[archer].health, breeds[archer].armor), (48, 0));
//! # Ok::<(), Invalid>(())
//! ```

mod content;
mod document;
mod files;
mod import;
mod kind;
mod lookup;
mod map;
mod name;
mod types;

pub use content::{Content, Load};
pub use document::{ending, read_settings};
pub use files::Files;
pub use import::{Editor, import, import_built_in};
pub use kind::{Kind, Table};
pub use lookup::{lookup, plain};
pub use map::{Cell, LayerKind, Map, MapLayer, Object, Orientation, Properties, TileType};
pub use name::Name;
pub use types::Types;

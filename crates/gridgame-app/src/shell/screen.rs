//! The stack of screens.

use std::path::PathBuf;
use std::time::Duration;

use gridgame_core::Seat;
use gridgame_core::realtime::{Mode, Pushdown};
use gridgame_lab::Error;
use gridgame_view::Dialog;

use super::Table;

pub type Screens = Pushdown<Screen>;

pub struct Screen {
    pub kind: Kind,
    /// The chosen line of its menu.
    pub cursor: usize,
    pub opened: Duration,
}

pub enum Kind {
    Launcher,
    /// A game's own menu, with the recording that can be continued and its length.
    Menu(Option<(PathBuf, u32)>),
    /// A page of levels, from this one on.
    Levels(usize),
    Recordings(Vec<(String, PathBuf)>),
    Keys,
    #[cfg(feature = "net")]
    Network,
    Play(Box<Table>),
    Pause,
    /// The end of a match, with the level that follows.
    Over(Option<usize>),
    Dialog(Dialog),
    /// Hides one player's secrets until the next, at the same screen, is ready.
    HandOver(Seat),
}

/// The context collects what went wrong.
impl Mode<Vec<Error>> for Screen {
    fn exit(&mut self, errors: &mut Vec<Error>) {
        errors.extend(self.table_mut().and_then(|table| table.close().err()));
    }
}

impl Screen {
    pub fn table(&self) -> Option<&Table> {
        if let Kind::Play(table) = &self.kind { Some(table) } else { None }
    }

    pub fn table_mut(&mut self) -> Option<&mut Table> {
        if let Kind::Play(table) = &mut self.kind { Some(table) } else { None }
    }
}

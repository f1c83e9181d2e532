//! A game as the app knows it.

use std::path::Path;

use gridgame_lab::{Disk, Error, Replay, Rules, Storage, lookup};
use gridgame_view::{AnyView, View, erase};

#[cfg(all(feature = "tools", not(target_arch = "wasm32")))]
use crate::analyses::Analyses;
use crate::players::Players;

/// One game of a program, with its type erased. Whatever must run at full speed is compiled for
/// the game here, and kept as a function pointer.
pub struct Entry {
    pub(crate) rules: Rules,
    pub(crate) view: &'static dyn AnyView,
    pub(crate) players: Players,
    #[cfg(all(feature = "tools", not(target_arch = "wasm32")))]
    pub(crate) analyses: Analyses,
    #[cfg(feature = "net")]
    pub(crate) netcode: gridgame_net::Netcode,
}

impl Entry {
    /// The entry of `G`.
    pub const fn of<G: View>() -> Self {
        Self {
            rules: Rules::of::<G>(),
            view: erase::<G>(),
            players: Players::of::<G>(),
            #[cfg(all(feature = "tools", not(target_arch = "wasm32")))]
            analyses: Analyses::of::<G>(),
            #[cfg(feature = "net")]
            netcode: gridgame_net::Netcode::of::<G>(G::TURNS_PER_SECOND),
        }
    }

    /// What a program of these games calls its folders.
    pub(crate) fn program_name(games: &[Self]) -> &'static str {
        if let [game] = games { game.rules.name } else { "gridgame" }
    }

    /// What a program of these games calls its window or page.
    pub(crate) fn program_title(games: &[Self]) -> &'static str {
        if let [game] = games { game.view.title() } else { "GridGame" }
    }

    /// The game of this name among `games`.
    pub(crate) fn named<'a>(games: &'a [Self], name: &str) -> Result<&'a Self, Error> {
        let names = games.iter().map(|game| game.rules.name);
        Ok(&games[lookup("game", name, names).map_err(Error::unusable)?])
    }

    /// Reads a replay, and finds its game among `games`.
    pub(crate) fn replay<'a>(games: &'a [Self], path: &Path) -> Result<(&'a Self, Replay), Error> {
        Self::replay_in(&Disk, games, path)
    }

    pub(crate) fn replay_in<'a>(
        storage: &dyn Storage,
        games: &'a [Self],
        path: &Path,
    ) -> Result<(&'a Self, Replay), Error> {
        let replay = Replay::read_from(storage, path)?;
        Ok((&games[replay.find_game(games.iter().map(|game| &game.rules))?], replay))
    }

    pub(crate) fn is_real_time(&self) -> bool {
        self.view.turns_per_second() > 0
    }
}

//! What rules must do, and the words for when they do not.

use alloc::string::{String, ToString};
use core::fmt::{self, Display, Formatter};
use core::ops::ControlFlow;

use crate::State;
use crate::state::diff;

/// What the framework relies on a game's rules to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Promise {
    /// The setup gives a game with every seed.
    Starts,
    /// The same setup, seed and inputs give the same game.
    Repeatable,
    /// A turn ends within its tick limit.
    TurnsEnd,
    /// No phase calls [`Context::fail`](crate::Context::fail).
    PhasesSucceed,
    /// A game that goes on has a legal input.
    NeverStuck,
    /// A turn ends alike whether it is played whole or a tick at a time.
    SteppedEqualsWhole,
    /// A turn ends alike whether or not it is watched.
    SilentEqualsWatched,
    /// A snapshot taken at any tick has the same future, whatever its scratch holds.
    SnapshotsHaveSameFuture,
    /// States with the same checksum have the same future.
    ChecksumCoversState,
    /// A refused input changes nothing.
    RefusalChangesNothing,
    /// An input's text reads back as the same input.
    InputsRoundTrip,
    /// The listed inputs are the accepted ones.
    ListedAreAccepted,
    /// A seat learns nothing that [`Game::SECRETS`](crate::Game::SECRETS) keep from it.
    SecretsAreKept,
    /// [`Game::invariants`](crate::Game::invariants) hold between turns.
    InvariantsHold,
}

impl Promise {
    /// A breach of this promise.
    pub fn broken(self, detail: impl Display) -> Breach {
        Breach { promise: self, detail: detail.to_string() }
    }
}

impl Display for Promise {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Starts => "the game cannot start",
            Self::Repeatable => {
                "the rules are not deterministic (do they read a static, a clock or a hash order?)"
            }
            Self::TurnsEnd => "a turn never ends",
            Self::PhasesSucceed => "a phase fails its turn",
            Self::NeverStuck => "the game is stuck, neither over nor with a legal input",
            Self::SteppedEqualsWhole => "a stepped turn differs from the same turn played whole",
            Self::SilentEqualsWatched => "a watched turn differs from the same turn unwatched",
            Self::SnapshotsHaveSameFuture => {
                "a snapshot has a different future (is a field left out of the state, in scratch?)"
            }
            Self::ChecksumCoversState => "a field is left out of the state's checksum",
            Self::RefusalChangesNothing => "a refused input changed the game",
            Self::InputsRoundTrip => "an input does not read back from its text",
            Self::ListedAreAccepted => "the listed inputs are not the accepted ones",
            Self::SecretsAreKept => "a secret leaks",
            Self::InvariantsHold => "an invariant is broken",
        })
    }
}

/// A promise that was broken.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Breach {
    /// Which one.
    pub promise: Promise,
    /// The input, field or cell that shows it.
    pub detail: String,
}

impl Display for Breach {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.promise, self.detail)
    }
}

/// The first field or cell in which two states differ.
pub(super) fn first_change(a: &dyn State, b: &dyn State) -> String {
    let mut found = String::from("the difference is in no field that can be inspected");
    diff(a, b, |change| {
        found = change.to_string();
        ControlFlow::Break(())
    });
    found
}

//! Errors that are ready to show to a person.

use std::fmt::Display;
use std::path::Path;

use gridgame_core::TurnError;

/// What kind of thing went wrong, which decides a command's exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fault {
    /// The thing checked is wrong: a refused input, a mismatch, no solution.
    Wrong = 1,
    /// The call or a file cannot be used.
    Unusable = 2,
}

/// A message that names the file, the place and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    /// What kind of thing went wrong.
    pub fault: Fault,
    /// What to tell the person.
    pub message: String,
}

impl Error {
    /// The thing checked is wrong.
    pub fn wrong(message: impl Display) -> Self {
        Self { fault: Fault::Wrong, message: message.to_string() }
    }

    /// The call or a file cannot be used.
    pub fn unusable(message: impl Display) -> Self {
        Self { fault: Fault::Unusable, message: message.to_string() }
    }

    /// This file cannot be used.
    pub fn in_file(path: &Path, message: impl Display) -> Self {
        Self::unusable(message).within(path.display())
    }

    /// Puts a file or a place in front of the message.
    pub fn within(self, place: impl Display) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }
}

/// Why a [`Session`](crate::Session) did not play a turn. The last finished turn is still in place.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TurnFailure {
    /// The input is malformed or not allowed.
    #[error("{0}")]
    Refused(String),
    /// The rules panicked or never finished the turn.
    #[error("{0}")]
    Crashed(String),
}

impl From<TurnError> for TurnFailure {
    fn from(error: TurnError) -> Self {
        match error {
            TurnError::Refused(_) => Self::Refused(error.to_string()),
            TurnError::Endless { .. } | TurnError::Failed(_) => Self::Crashed(error.to_string()),
        }
    }
}

impl TurnFailure {
    /// The failure as a sentence about `input`.
    pub fn describe(&self, input: &str) -> String {
        let input: String = input.chars().take(80).collect();
        match self {
            Self::Refused(reason) => format!("{input:?} is refused: {reason}"),
            Self::Crashed(reason) => format!("{input:?} fails: {reason}"),
        }
    }
}

/// `1 turn`, or `2 turns`.
pub fn counted(count: impl Into<u64>, noun: &str) -> String {
    let count = count.into();
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

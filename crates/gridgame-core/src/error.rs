//! The three ways in which the core says no.

use alloc::borrow::Cow;
use alloc::string::String;
use core::error::Error;
use core::fmt::{self, Display, Formatter};

/// Why an input is not allowed, in words for the player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal(Cow<'static, str>);

impl Refusal {
    /// A refusal with this reason. A literal costs no allocation.
    #[inline]
    pub fn new(reason: impl Into<Cow<'static, str>>) -> Self {
        Self(reason.into())
    }
}

impl From<&'static str> for Refusal {
    #[inline]
    fn from(reason: &'static str) -> Self {
        Self::new(reason)
    }
}

impl Display for Refusal {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Error for Refusal {}

/// Refuses with `reason` unless `condition` holds. With `?` it also serves in [`Game::new`].
///
/// [`Game::new`]: crate::Game::new
#[inline]
pub fn require(condition: bool, reason: &'static str) -> Result<(), Refusal> {
    if condition { Ok(()) } else { Err(Refusal::new(reason)) }
}

/// A setup, level or text that cannot be used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invalid {
    /// What is wrong.
    pub reason: String,
    /// The line of the file, counted from 1, where that is known.
    pub line: Option<u32>,
}

impl Invalid {
    /// An error with this reason and no line.
    pub fn new(reason: impl Into<String>) -> Self {
        Self { reason: reason.into(), line: None }
    }

    /// Places the error on a line, counted from 1.
    pub fn at_line(self, line: u32) -> Self {
        Self { line: Some(line), ..self }
    }

    /// Puts `place`, such as a key or a row, in front of the reason.
    pub fn within(self, place: impl Display) -> Self {
        Self { reason: alloc::format!("{place}: {}", self.reason), ..self }
    }

    /// Says that `found` is not what was `expected`, quoting only the start of a long text.
    pub fn expected(expected: impl Display, found: &str) -> Self {
        let start: String = found.chars().take(40).collect();
        let more = if start.len() < found.len() { "..." } else { "" };
        Self::new(alloc::format!("expected {expected}, found {start:?}{more}"))
    }
}

impl From<&'static str> for Invalid {
    fn from(reason: &'static str) -> Self {
        Self::new(reason)
    }
}

impl From<Refusal> for Invalid {
    fn from(refusal: Refusal) -> Self {
        Self::new(refusal.0)
    }
}

impl Display for Invalid {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.reason)
    }
}

impl Error for Invalid {}

/// Why a turn was not played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TurnError {
    /// The input is not allowed, and nothing changed.
    Refused(Refusal),
    /// The turn reached [`Game::TICK_LIMIT`](crate::Game::TICK_LIMIT), which is a bug in the rules.
    Endless {
        /// The phase that would have run next.
        phase: String,
        /// The number of ticks that ran.
        limit: u32,
    },
    /// A phase gave up for this reason: see [`Context::fail`](crate::Context::fail).
    Failed(String),
}

impl From<Refusal> for TurnError {
    #[inline]
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl Display for TurnError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refused(refusal) => refusal.fmt(f),
            Self::Failed(reason) => f.write_str(reason),
            Self::Endless { phase, limit } => {
                write!(f, "the turn hit its limit of {limit} ticks in phase {phase}")
            }
        }
    }
}

impl Error for TurnError {}

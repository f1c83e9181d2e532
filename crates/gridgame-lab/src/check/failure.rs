//! What a check found.

use std::fmt::{self, Display, Formatter};
use std::path::Path;

use gridgame_core::conformance::Breach;

use crate::{Error, Rules, Session, Start, counted};

/// What is wrong with the rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// They broke a promise.
    Breach(Breach),
    /// They panicked, with this place and message.
    Panic(String),
    /// They did not return.
    Hang,
}

/// How far a failure's inputs were cut down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shrinking {
    /// This kind of failure cannot be tried again and again.
    NotTried,
    /// The same inputs did not fail a second time.
    DidNotRecur,
    /// Time ran out. There were this many inputs at first.
    Partly(usize),
    /// No input, and no short run of inputs, can be left out. There were this many at first.
    Fully(usize),
}

/// A flaw, and a game that shows it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    /// What is wrong.
    pub flaw: Flaw,
    /// The game's start.
    pub start: Start,
    /// The game's inputs. The flaw shows in the last turn, or in the position after it.
    pub inputs: Vec<String>,
    /// How far they were cut down.
    pub shrinking: Shrinking,
}

impl Flaw {
    /// Whether both are of one promise or one place in the source, whatever the values.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Breach(a), Self::Breach(b)) => a.promise == b.promise,
            (Self::Panic(a), Self::Panic(b)) => a.split(": ").next() == b.split(": ").next(),
            _ => self == other,
        }
    }
}

impl Display for Flaw {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Breach(breach) => breach.fmt(f),
            Self::Panic(message) => f.write_str(message),
            Self::Hang => f.write_str("a turn never ends: the rules hang within one call"),
        }
    }
}

impl Failure {
    /// Writes the game as a replay, without the turn that hangs if one does. A panic gains its tick
    /// and phase on the way.
    ///
    /// # Errors
    /// If the game does not start, or the file cannot be written.
    pub fn record(&mut self, rules: &Rules, path: &Path) -> Result<(), Error> {
        let safe = self.inputs.len().checked_sub(usize::from(self.flaw == Flaw::Hang));
        let safe = safe.ok_or_else(|| Error::wrong("the game does not start"))?;
        let mut session = Session::new(rules, &self.start)?;
        session.record(path)?;
        let failed = self.inputs[..safe].iter().find(|input| session.play(input).is_err());
        if let (Some(input), Flaw::Panic(message)) = (failed, &mut self.flaw) {
            message.extend(session.place_failure(input));
        }
        session.close()
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        const MOST_SHOWN: usize = 12;
        let (count, seed) = (self.inputs.len(), self.start.seed);
        write!(f, "{}\nseed {seed}, {}", self.flaw, counted(count as u64, "input"))?;
        match self.shrinking {
            Shrinking::Fully(from) if from > count => write!(f, " (shrunk from {from})")?,
            Shrinking::Partly(from) => write!(f, " (shrunk from {from} until time ran out)")?,
            _ => {}
        }
        let skipped = count.saturating_sub(MOST_SHOWN);
        f.write_str(if skipped > 0 { "\n  ..." } else { "" })?;
        for (turn, input) in (1..).zip(&self.inputs).skip(skipped) {
            write!(f, "\n  turn {turn}: {input}")?;
        }
        if self.shrinking == Shrinking::DidNotRecur {
            f.write_str(
                "\nThe same inputs did not fail again, so the rules may depend on something \
                 outside their state.",
            )?;
        }
        Ok(())
    }
}

//! The input of one real-time turn.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Deref;

use crate::state::{Form, Part};
use crate::{Hasher, Invalid, Refusal, State, Text, require};

/// The commands given during one time step: at most `MAX`, and usually none.
///
/// Its text form is the commands with `;` between them, or `wait` if there are none. A command's
/// own text must therefore hold no `;` and must not be `wait`. An empty batch allocates nothing.
///
/// ```
/// use gridgame_core::prelude::*;
/// use gridgame_core::realtime::Batch;
///
/// let mut batch = Batch::<Dir>::default();
/// assert_eq!(batch.to_text(), "wait");
/// batch.push(Dir::Left)?;
/// batch.push(Dir::Up)?;
/// assert_eq!(batch.to_text(), "left; up");
/// # Ok::<(), Refusal>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Batch<C, const MAX: usize = 16>(Vec<C>);

const WAIT: &str = "wait";

impl<C, const MAX: usize> Batch<C, MAX> {
    /// Adds a command after the others.
    ///
    /// # Errors
    /// If the batch already holds `MAX`.
    pub fn push(&mut self, command: C) -> Result<(), Refusal> {
        require(self.0.len() < MAX, "too many commands for one turn")?;
        self.0.push(command);
        Ok(())
    }
}

impl<C, const MAX: usize> Default for Batch<C, MAX> {
    #[inline]
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<C, const MAX: usize> Deref for Batch<C, MAX> {
    type Target = [C];

    #[inline]
    fn deref(&self) -> &[C] {
        &self.0
    }
}

/// Takes the first `MAX` commands. Collect from `by_ref()` to keep the rest for the next turn.
impl<C, const MAX: usize> FromIterator<C> for Batch<C, MAX> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = C>>(commands: I) -> Self {
        Self(commands.into_iter().take(MAX).collect())
    }
}

impl<C: Text, const MAX: usize> Text for Batch<C, MAX> {
    fn to_text(&self) -> String {
        if self.is_empty() {
            return WAIT.into();
        }
        self.iter().map(C::to_text).collect::<Vec<_>>().join("; ")
    }

    fn from_text(text: &str) -> Result<Self, Invalid> {
        if text.eq_ignore_ascii_case(WAIT) {
            return Ok(Self::default());
        }
        if text.split(';').nth(MAX).is_some() {
            return Err(Invalid::new(format!("a turn takes at most {MAX} commands")));
        }
        text.split(';').map(|command| C::from_text(command.trim())).collect()
    }
}

impl<C: State + Clone, const MAX: usize> State for Batch<C, MAX> {
    #[inline]
    fn hash_into(&self, hasher: &mut Hasher) {
        self.0.hash_into(hasher);
    }

    fn form(&self) -> Form<'_> {
        self.0.form()
    }

    fn visit_parts<'a>(&'a self, visit: &mut dyn FnMut(Part<'a>)) {
        self.0.visit_parts(visit);
    }

    fn label(&self) -> String {
        if self.is_empty() { WAIT.into() } else { self.0.label() }
    }

    #[inline]
    fn heap_bytes(&self, _: Option<&Self>) -> usize {
        self.0.heap_bytes(None)
    }
}

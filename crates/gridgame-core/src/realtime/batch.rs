//! The input of one real-time turn.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::state::{Form, Part, summarize};
use crate::{Hasher, Invalid, Refusal, State, Text};

/// The commands given during one time step: at most `MAX`, and usually none.
///
/// Its text form is the commands with `;` between them, or `wait` if there are none. A command's
/// own text must therefore hold no `;` and must not be `wait`. It never allocates, and it is
/// `Copy` if its commands are.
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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Batch<C, const MAX: usize = 8>([Option<C>; MAX]);

const WAIT: &str = "wait";

impl<C, const MAX: usize> Batch<C, MAX> {
    /// Adds a command after the others.
    ///
    /// # Errors
    /// If the batch already holds `MAX`.
    pub fn push(&mut self, command: C) -> Result<(), Refusal> {
        let room = self.0.iter_mut().find(|room| room.is_none());
        *room.ok_or("too many commands for one turn")? = Some(command);
        Ok(())
    }

    /// The commands, in the order in which they were given.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = &C> + Clone {
        self.0.iter().map_while(Option::as_ref)
    }

    /// The number of commands.
    #[inline]
    pub fn len(&self) -> usize {
        self.iter().count()
    }

    /// Whether there is no command.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.iter().next().is_none()
    }
}

impl<C, const MAX: usize> Default for Batch<C, MAX> {
    #[inline]
    fn default() -> Self {
        Self([const { None }; MAX])
    }
}

/// Takes the first `MAX` commands. Collect from `by_ref()` to keep the rest for the next turn.
impl<C, const MAX: usize> FromIterator<C> for Batch<C, MAX> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = C>>(commands: I) -> Self {
        let mut commands = commands.into_iter().fuse();
        Self(core::array::from_fn(|_| commands.next()))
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
        hasher.write_len(self.len());
        self.iter().for_each(|command| command.hash_into(hasher));
    }

    fn form(&self) -> Form<'_> {
        Form::List(self.len())
    }

    fn visit_parts<'a>(&'a self, visit: &mut dyn FnMut(Part<'a>)) {
        self.iter().enumerate().for_each(|(index, command)| visit(Part::item(index, command)));
    }

    fn label(&self) -> String {
        if self.is_empty() { WAIT.into() } else { summarize(self) }
    }

    #[inline]
    fn heap_bytes(&self, _: Option<&Self>) -> usize {
        // Asking the array instead crashes rustc 1.95 in a release build.
        self.iter().map(|command| command.heap_bytes(None)).sum()
    }
}

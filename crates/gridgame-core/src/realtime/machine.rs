//! State machines: flat, nested, concurrent and pushdown.

use alloc::string::String;
use alloc::vec::Vec;
use core::mem::replace;

use crate::state::{Form, Part};
use crate::{Hasher, State};

/// What a machine does next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transition<S> {
    /// Keeps the current state.
    Stay,
    /// Exits the current state and enters this one.
    To(S),
    /// Enters this state, and keeps the current one beneath it without exiting it.
    Push(S),
    /// Exits the current state and goes on with the one beneath. With none there, it stays.
    Pop,
}

/// The states of a [`Machine`]: usually an enum whose variants hold each state's own data. `C` is
/// whatever the states may read and change.
pub trait Mode<C>: Sized {
    /// Runs when the state is entered, before any [`inner`](Self::inner) state is.
    fn enter(&mut self, _cx: &mut C) {}

    /// Runs when the state is left, after any [`inner`](Self::inner) state was.
    fn exit(&mut self, _cx: &mut C) {}

    /// Runs once a step. The [`inner`](Self::inner) machine runs next, unless the state changed.
    fn update(&mut self, _cx: &mut C) -> Transition<Self> {
        Transition::Stay
    }

    /// The machine nested in this state, or a pair of them that run side by side.
    #[inline]
    fn inner(&mut self) -> Option<&mut dyn Region<C>> {
        None
    }
}

/// A [`Machine`], or a pair of regions that run concurrently, the first before the second.
pub trait Region<C> {
    /// Runs the enter actions of the states that it is in, the outermost first.
    fn enter(&mut self, cx: &mut C);

    /// Runs the exit actions of the states that it is in, the innermost first.
    fn exit(&mut self, cx: &mut C);

    /// Runs one step, and makes the transitions that the states ask for.
    fn update(&mut self, cx: &mut C);
}

/// A state machine, with room for `DEPTH` states beneath the current one. It never allocates.
///
/// ```
/// use gridgame_core::realtime::{Machine, Mode, Region, Transition};
///
/// #[derive(PartialEq, Debug)]
/// enum Door {
///     Open { turns: u8 },
///     Shut,
/// }
///
/// impl Mode<Vec<&str>> for Door {
///     fn exit(&mut self, sounds: &mut Vec<&str>) {
///         sounds.push(if *self == Self::Shut { "creak" } else { "slam" });
///     }
///
///     fn update(&mut self, _: &mut Vec<&str>) -> Transition<Self> {
///         match self {
///             Self::Open { turns: 0 } => return Transition::To(Self::Shut),
///             Self::Open { turns } => *turns -= 1,
///             Self::Shut => {}
///         }
///         Transition::Stay
///     }
/// }
///
/// let (mut door, mut sounds) = (Machine::<Door>::new(Door::Shut), Vec::new());
/// door.apply(Transition::To(Door::Open { turns: 1 }), &mut sounds);
/// door.update(&mut sounds);
/// door.update(&mut sounds);
/// assert_eq!(*door.current(), Door::Shut);
/// assert_eq!(sounds, ["creak", "slam"]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Machine<S, const DEPTH: usize = 0> {
    current: S,
    /// Filled from the front, the oldest first.
    beneath: [Option<S>; DEPTH],
}

/// A [`Machine`] that can be interrupted and then go back to what it was doing.
pub type Pushdown<S, const DEPTH: usize = 8> = Machine<S, DEPTH>;

impl<S, const DEPTH: usize> Machine<S, DEPTH> {
    /// A machine in `state`, whose enter action has not run: [`Region::enter`] does that.
    #[inline]
    pub const fn new(state: S) -> Self {
        Self { current: state, beneath: [const { None }; DEPTH] }
    }

    /// The state on top.
    #[inline]
    pub fn current(&self) -> &S {
        &self.current
    }

    /// The state on top.
    #[inline]
    pub fn current_mut(&mut self) -> &mut S {
        &mut self.current
    }

    /// Every state, from the bottom of the stack to the current one.
    #[inline]
    pub fn stack(&self) -> impl DoubleEndedIterator<Item = &S> {
        self.beneath.iter().flatten().chain([&self.current])
    }

    /// Every state, from the bottom of the stack to the current one.
    #[inline]
    pub fn stack_mut(&mut self) -> impl DoubleEndedIterator<Item = &mut S> {
        self.beneath.iter_mut().flatten().chain([&mut self.current])
    }

    /// Makes a transition, with its exit and enter actions.
    ///
    /// # Panics
    /// On a push when `DEPTH` states are already waiting.
    #[inline]
    pub fn apply<C>(&mut self, transition: Transition<S>, cx: &mut C)
    where
        S: Mode<C>,
    {
        match transition {
            Transition::Stay => {}
            Transition::To(next) => {
                exit(&mut self.current, cx);
                self.current = next;
                enter(&mut self.current, cx);
            }
            Transition::Push(next) => {
                let room = self.beneath.iter_mut().find(|room| room.is_none());
                let room = room.expect("no room to push a state: give the machine a greater DEPTH");
                *room = Some(replace(&mut self.current, next));
                enter(&mut self.current, cx);
            }
            Transition::Pop => {
                if let Some(waiting) = self.beneath.iter_mut().rev().find_map(Option::take) {
                    exit(&mut replace(&mut self.current, waiting), cx);
                }
            }
        }
    }

    /// Exits every state, from the top down, and enters `state`.
    pub fn reset<C>(&mut self, state: S, cx: &mut C)
    where
        S: Mode<C>,
    {
        self.exit(cx);
        *self = Self::new(state);
        self.enter(cx);
    }
}

#[inline]
fn enter<C>(state: &mut impl Mode<C>, cx: &mut C) {
    state.enter(cx);
    if let Some(inner) = state.inner() {
        inner.enter(cx);
    }
}

#[inline]
fn exit<C>(state: &mut impl Mode<C>, cx: &mut C) {
    if let Some(inner) = state.inner() {
        inner.exit(cx);
    }
    state.exit(cx);
}

impl<C, S: Mode<C>, const DEPTH: usize> Region<C> for Machine<S, DEPTH> {
    fn enter(&mut self, cx: &mut C) {
        self.stack_mut().for_each(|state| enter(state, cx));
    }

    fn exit(&mut self, cx: &mut C) {
        self.stack_mut().rev().for_each(|state| exit(state, cx));
    }

    #[inline]
    fn update(&mut self, cx: &mut C) {
        match self.current.update(cx) {
            Transition::Stay => self.current.inner().into_iter().for_each(|inner| inner.update(cx)),
            transition => self.apply(transition, cx),
        }
    }
}

impl<C, A: Region<C>, B: Region<C>> Region<C> for (A, B) {
    fn enter(&mut self, cx: &mut C) {
        self.0.enter(cx);
        self.1.enter(cx);
    }

    fn exit(&mut self, cx: &mut C) {
        self.1.exit(cx);
        self.0.exit(cx);
    }

    #[inline]
    fn update(&mut self, cx: &mut C) {
        self.0.update(cx);
        self.1.update(cx);
    }
}

/// A machine without a stack is shown as its state, and a pushdown as a list from the bottom up.
impl<S: State + Clone, const DEPTH: usize> State for Machine<S, DEPTH> {
    #[inline]
    fn hash_into(&self, hasher: &mut Hasher) {
        self.current.hash_into(hasher);
        self.beneath.hash_into(hasher);
    }

    fn form(&self) -> Form<'_> {
        if DEPTH == 0 { self.current.form() } else { Form::List(self.stack().count()) }
    }

    fn visit_parts<'a>(&'a self, visit: &mut dyn FnMut(Part<'a>)) {
        if DEPTH == 0 {
            return self.current.visit_parts(visit);
        }
        self.stack().enumerate().for_each(|(level, state)| visit(Part::item(level, state)));
    }

    fn label(&self) -> String {
        self.stack().map(S::label).collect::<Vec<_>>().join(" > ")
    }

    #[inline]
    fn heap_bytes(&self, _: Option<&Self>) -> usize {
        self.stack().map(|state| state.heap_bytes(None)).sum()
    }
}

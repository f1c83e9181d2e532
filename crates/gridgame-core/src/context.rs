//! What a phase can reach besides the model, and where its events and notes go.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Display;

use crate::grid::Pos;
use crate::{Game, Rng};

/// The surroundings of one tick. When nobody watches, events and notes compile to nothing.
///
/// ```
/// use gridgame_core::prelude::*;
///
/// fn roll<G: Game<Event = u8>>(at: Pos, cx: &mut impl Context<G>) -> u8 {
///     let pips = cx.rng().range(1..=6);
///     cx.emit(pips);
///     cx.note(at, format_args!("rolled {pips}"));
///     pips
/// }
/// ```
pub trait Context<G: Game> {
    /// The game's only source of chance.
    fn rng(&mut self) -> &mut Rng;

    /// Tells the view that something happened.
    fn emit(&mut self, event: G::Event);

    /// Leaves a remark on a cell, for the debugger. `format_args!` costs nothing unwatched.
    fn note(&mut self, cell: Pos, text: impl Display);

    /// Whether notes are kept. Ask before working out one that is costly, such as a script's trace.
    fn keeps_notes(&self) -> bool;

    /// Fails the turn once this tick is over, for a fault in the content, such as a script's.
    /// Recorded play keeps the last finished turn, and a replay that shows the failure.
    fn fail(&mut self, reason: impl Display);
}

/// Receives the events and notes of the ticks that it watches.
pub trait Sink<E> {
    /// Whether [`note`](Self::note) does anything.
    const KEEPS_NOTES: bool = false;

    /// Takes an event.
    fn event(&mut self, event: E);

    /// Takes a note.
    fn note(&mut self, _cell: Pos, _text: impl Display) {}
}

/// The sink of unwatched play.
#[derive(Clone, Copy, Debug, Default)]
pub struct Silent;

impl<E> Sink<E> for Silent {
    #[inline]
    fn event(&mut self, _: E) {}
}

/// A remark that a phase left on a cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    /// The cell.
    pub cell: Pos,
    /// The remark.
    pub text: String,
}

/// A sink that keeps everything.
#[derive(Clone, Debug)]
pub struct Log<E> {
    /// The events, oldest first.
    pub events: Vec<E>,
    /// The notes, oldest first.
    pub notes: Vec<Note>,
}

impl<E> Default for Log<E> {
    fn default() -> Self {
        Self { events: Vec::new(), notes: Vec::new() }
    }
}

impl<E> Sink<E> for Log<E> {
    const KEEPS_NOTES: bool = true;

    fn event(&mut self, event: E) {
        self.events.push(event);
    }

    fn note(&mut self, cell: Pos, text: impl Display) {
        self.notes.push(Note { cell, text: text.to_string() });
    }
}

pub(crate) struct Surroundings<'a, S> {
    pub rng: &'a mut Rng,
    pub sink: &'a mut S,
    pub failure: Option<String>,
}

impl<G: Game, S: Sink<G::Event>> Context<G> for Surroundings<'_, S> {
    #[inline]
    fn rng(&mut self) -> &mut Rng {
        self.rng
    }

    #[inline]
    fn emit(&mut self, event: G::Event) {
        self.sink.event(event);
    }

    #[inline]
    fn note(&mut self, cell: Pos, text: impl Display) {
        self.sink.note(cell, text);
    }

    #[inline]
    fn keeps_notes(&self) -> bool {
        S::KEEPS_NOTES
    }

    #[cold]
    fn fail(&mut self, reason: impl Display) {
        self.failure.get_or_insert_with(|| reason.to_string());
    }
}

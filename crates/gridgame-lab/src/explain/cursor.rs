//! Running a history a tick at a time, without moving its timeline.

use std::fmt::Display;

use gridgame_core::grid::Pos;
use gridgame_core::{Controller, Game, Moment, Sink, State, Text, Timeline};

use crate::Audience;

/// A copy of a game that runs ahead of its timeline, and shows only what its audience may see.
pub trait Cursor {
    /// Runs the next recorded tick, and keeps the notes that it leaves on `cell`. False at the end.
    fn step(&mut self, cell: Option<Pos>) -> bool;
    /// Where it has got to.
    fn now(&self) -> Moment;
    /// The model.
    fn model(&self) -> &dyn State;
    /// The model, the phase and the RNG, or only the model if there are secrets to keep.
    fn whole(&self) -> &dyn State;
    /// The phase that the last tick ran.
    fn phase(&self) -> Option<String>;
    /// The input of the last tick's turn, if the cursor saw that turn start.
    fn input(&self) -> Option<String>;
    /// The notes that the last tick left.
    fn notes(&self) -> &[String];
}

struct Ahead<'a, G: Game> {
    timeline: &'a Timeline<G>,
    game: Controller<G>,
    now: Moment,
    /// The audience's seat and what it sees, if there are secrets to keep from it.
    censored: Option<(Option<gridgame_core::Seat>, G)>,
    phase: Option<G::Phase>,
    input: Option<G::Input>,
    notes: Notes,
}

#[derive(Default)]
struct Notes {
    cell: Option<Pos>,
    texts: Vec<String>,
}

impl<E> Sink<E> for Notes {
    fn event(&mut self, _: E) {}

    fn note(&mut self, cell: Pos, text: impl Display) {
        if self.cell == Some(cell) {
            self.texts.push(text.to_string());
        }
    }
}

pub fn cursor<G: Game>(timeline: &Timeline<G>, audience: Audience) -> Box<dyn Cursor + '_> {
    let censored = match audience {
        Audience::Seat(seat) if G::HAS_SECRETS => Some((seat, timeline.model().seen_by(seat))),
        _ => None,
    };
    let (game, now) = (timeline.controller().clone(), timeline.now());
    let notes = Notes::default();
    Box::new(Ahead { timeline, game, now, censored, phase: None, input: None, notes })
}

impl<G: Game> Cursor for Ahead<'_, G> {
    fn step(&mut self, cell: Option<Pos>) -> bool {
        const CHANGED: &str = "a recorded turn went differently when it was played again";
        let input = self.timeline.input_after(self.now.turns);
        let Some(input) = input.filter(|_| self.now < self.timeline.end()) else { return false };
        if self.now.ticks == 0 {
            self.input = match self.censored {
                Some((seat, _)) => self.game.model().input_seen_by(input, seat),
                None => Some(input.clone()),
            };
            self.game.submit(input).expect(CHANGED);
        }
        // Phases and notes are the author's own, and may mention anything.
        self.phase = self.game.phase().filter(|_| self.censored.is_none()).cloned();
        self.notes.cell = cell.filter(|_| self.censored.is_none());
        self.notes.texts.clear();
        self.game.tick(&mut self.notes).expect(CHANGED);
        self.now = match self.game.phase() {
            Some(_) => Moment { ticks: self.now.ticks + 1, ..self.now },
            None => Moment::after(self.now.turns + 1),
        };
        if let Some((seat, seen)) = &mut self.censored {
            *seen = self.game.model().seen_by(*seat);
        }
        true
    }

    fn now(&self) -> Moment {
        self.now
    }

    fn model(&self) -> &dyn State {
        self.censored.as_ref().map_or(self.game.model(), |(_, seen)| seen)
    }

    fn whole(&self) -> &dyn State {
        if self.censored.is_some() { self.model() } else { &self.game }
    }

    fn phase(&self) -> Option<String> {
        self.phase.as_ref().map(State::label)
    }

    fn input(&self) -> Option<String> {
        self.input.as_ref().map(Text::to_text)
    }

    fn notes(&self) -> &[String] {
        &self.notes.texts
    }
}

//! What network play needs of a game beyond its rules, with its type erased.

use std::any::Any;

use gridgame_core::{Game, Seat, State, Text};
use gridgame_lab::{AnyTimeline, Rules};

use crate::seen::{self, SeenTurn};

/// One game's part in network play.
#[derive(Clone, Copy)]
pub struct Netcode {
    pub(crate) rules: Rules,
    pub(crate) views: Option<Views>,
    pub(crate) together: Option<Merger>,
}

/// How a game with secrets is shown to guests.
#[derive(Clone, Copy)]
pub(crate) struct Views {
    /// What each of these audiences sees of the next recorded turn.
    pub of_turn: fn(&dyn AnyTimeline, &[Option<Seat>]) -> Vec<SeenTurn>,
    pub of_start: fn(&dyn AnyTimeline, Option<Seat>) -> SeenTurn,
    pub open: fn(SeenTurn) -> Option<Box<dyn AnyTimeline>>,
    /// Adds a turn to a timeline that `open` made. `None` if it is not of this game.
    pub add: fn(&mut dyn AnyTimeline, SeenTurn) -> Option<()>,
}

/// How the seats of a real-time game share a turn.
#[derive(Clone, Copy)]
pub(crate) struct Merger {
    pub turns_per_second: u32,
    pub rollback: bool,
    /// The turn's input, given each seat's text.
    pub merge: fn(&dyn State, &[&str]) -> String,
    /// A copy of the model in which this seat is the player.
    pub sit: fn(&dyn State, Seat) -> Box<dyn State + Send>,
}

impl Netcode {
    /// The netcode of `G`. A turn-based game has 0 `turns_per_second`.
    pub const fn of<G: Game>(turns_per_second: u32) -> Self {
        let together = match G::TOGETHER {
            Some(together) if turns_per_second > 0 => {
                let rollback = together.rollback;
                Some(Merger { turns_per_second, rollback, merge: merge::<G>, sit: sit::<G> })
            }
            _ => None,
        };
        let views = const { if G::WIRE.is_some() { Some(seen::views::<G>()) } else { None } };
        Self { rules: Rules::of::<G>(), views, together }
    }

    /// The game's rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Whether guests are sent views. Peers that play together in real time need the whole state.
    pub(crate) fn hides_state(&self) -> bool {
        self.rules.has_secrets && self.together.is_none()
    }
}

fn typed<G: Game>(model: &dyn State) -> &G {
    (model as &dyn Any).downcast_ref().expect("netcode is given its own game's model")
}

/// Leaves out each seat whose input is malformed or would have the turn refused, so that no seat
/// can spoil the others' turn.
fn merge<G: Game>(model: &dyn State, texts: &[&str]) -> String {
    let (model, merge) = (typed::<G>(model), G::TOGETHER.expect("it was declared").merge);
    let mut inputs = vec![None; texts.len()];
    for (seat, text) in texts.iter().enumerate().filter(|(_, text)| !text.is_empty()) {
        inputs[seat] = G::Input::from_text(text.trim()).ok();
        if model.begin(&merge(model, &inputs)).is_err() {
            inputs[seat] = None;
        }
    }
    merge(model, &inputs).to_text()
}

fn sit<G: Game>(model: &dyn State, seat: Seat) -> Box<dyn State + Send> {
    let mut copy = typed::<G>(model).clone();
    (G::TOGETHER.expect("it was declared").sit)(&mut copy, seat);
    Box::new(copy)
}

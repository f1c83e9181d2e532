//! A table whose turns are decided elsewhere. Its session is a copy of the confirmed turns, so the
//! debugger can wander through it while the game goes on.

#![cfg_attr(not(feature = "net"), allow(dead_code))]

use std::time::Duration;

use gridgame_core::{Moment, Seat};
use gridgame_lab::{Session, TurnFailure};

use super::Table;
use crate::shell::Widget;

/// The most turns that are shown one by one when they arrive together: in turns, and in real time.
const MOST_SHOWN: [u32; 2] = [6, 60];

/// What a table and its network game tell each other.
#[derive(Default)]
pub struct Remote {
    /// The seat that is played here, if one is.
    pub seat: Option<Seat>,
    pub takes_input: bool,
    /// The input that is to be sent.
    pub outbox: Option<String>,
    /// Who is connected, and the invites.
    pub panel: Vec<Widget>,
}

/// Whether an action would bend a game that others share.
pub fn is_for_local_play(action: &str) -> bool {
    matches!(action, "undo" | "redo" | "rewind" | "hint" | "slower" | "faster")
}

impl Table {
    /// Takes in the turns that have been confirmed. In real time it shows `ahead` in their place.
    pub fn follow(&mut self, confirmed: &Session, ahead: Option<&Session>) {
        let is_real_time = self.game.is_real_time();
        let ahead = ahead.filter(|_| !self.is_paused);
        let has_news = confirmed.checksums().last() != self.session.checksums().last()
            || confirmed.end() != self.session.end();
        let (now, end) = (self.session.now(), confirmed.end());
        let is_far =
            !self.is_paused && end.turns > now.turns + MOST_SHOWN[usize::from(is_real_time)];
        if is_real_time && self.is_paused {
            // The picture stands still, and catches up afterward.
        } else if is_real_time && !is_far && now == self.present && !self.game.rules.has_secrets {
            // Events, and so achievements, come from confirmed turns only.
            (now.turns + 1..=end.turns).filter_map(|turn| confirmed.input(turn)).for_each(
                |input| {
                    self.session.show_ahead(None);
                    self.play_at_once(&input);
                },
            );
        } else if has_news || is_real_time && now != end {
            let moment = if is_far || is_real_time { end } else { now };
            self.copy(confirmed, moment);
        }
        self.session.show_ahead(ahead);
    }

    fn copy(&mut self, confirmed: &Session, moment: Moment) {
        self.session.change(|session| {
            *session = confirmed.fork();
            // These turns have been played once already.
            _ = session.travel(|timeline| timeline.seek(moment));
        });
        self.take_new_turn();
    }

    /// How many time steps are due.
    pub fn steps_due(&mut self, elapsed: Duration) -> u32 {
        self.clock.advance(elapsed)
    }

    /// The input of a time step, and whether it comes from keys that are held.
    pub fn choice_of_step(&mut self) -> Option<(String, bool)> {
        let is_held = self.wishes.is_empty();
        Some((self.input_of_step()?, is_held))
    }

    /// Tells the player why the host did not play an input.
    pub fn show_rejection(&mut self, input: &str, reason: String) {
        self.report(input, &TurnFailure::Refused(reason));
    }

    /// Says why the network game has stopped.
    pub fn show_problem(&mut self, problem: &str) {
        self.complain(super::sentence(problem));
    }
}

//! The game loop of a real-time game.

use std::time::Duration;

use gridgame_core::Moment;
use web_time::Instant;

use super::Table;
use super::turns::FRAME_WORK;

/// How many times faster than play a held key rewinds.
const REWIND_SPEED: u32 = 2;
/// How long a frame waits for a bot. A slower one slows the game, and changes nothing in it.
const BOT_WAIT: Duration = Duration::from_millis(8);

impl Table {
    pub(super) fn run_real_time(&mut self, elapsed: Duration) {
        if self.ui.held("rewind") {
            self.ui.forget_presses();
            let turns =
                self.session.now().turns.saturating_sub(self.clock.advance(elapsed) * REWIND_SPEED);
            return self.go_back_to(Moment::after(turns));
        }
        if self.is_paused {
            return self.obey_in_pause();
        }
        let (due, start) = (self.clock.advance(elapsed), Instant::now());
        for _ in 0..due {
            if start.elapsed() > FRAME_WORK || self.is_paused {
                break;
            } else if self.session.now() < self.present {
                self.show_rest_of_turn();
            } else if let Some(input) = self.input_of_step() {
                if !self.debugger.breaks.set.is_empty() {
                    self.submit(&input);
                    self.show_rest_of_turn();
                    continue;
                }
                self.play_at_once(&input);
            }
        }
    }

    /// An order gets its one turn at once, or the player would think it lost.
    fn obey_in_pause(&mut self) {
        if self.session.now() == self.present
            && self.awaits_person()
            && let Some(input) = self.next_wish()
        {
            self.play_at_once(&input);
        }
    }

    pub(super) fn play_at_once(&mut self, input: &str) {
        let audience = self.session.audience();
        match self.session.change(|session| session.play_watched(input, audience)) {
            Ok(log) => {
                self.take_new_turn();
                self.animate(&log);
            }
            Err(failure) => self.report(input, &failure),
        }
    }

    fn show_rest_of_turn(&mut self) {
        let end = self.present.min(Moment::after(self.session.now().turns + 1));
        while self.session.now() < end && !self.is_paused {
            self.show_tick();
        }
    }

    /// The input of the next time step: a bot's, a gesture's, or else what the held keys make.
    pub(super) fn input_of_step(&mut self) -> Option<String> {
        let input = self.next_input(BOT_WAIT).or_else(|| {
            self.awaits_person().then(|| self.game.view.steer(self.session.seen(), &mut self.ui))?
        });
        self.ui.forget_presses();
        input
    }
}

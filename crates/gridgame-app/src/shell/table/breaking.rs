//! Stopping in the debugger: at a breakpoint, or just before the rules fail.

use gridgame_core::Moment;
use gridgame_lab::AnyLog;
use gridgame_view::Color;

use super::{Table, sentence};
use crate::shell::debugger::{Break, HAS_DEBUGGER, step};

impl Table {
    /// Runs the next recorded tick, and pauses if it hits a breakpoint.
    pub(super) fn step_to_break(&mut self) -> Result<AnyLog, String> {
        let (audience, debugger) = (self.session.audience(), &mut self.debugger);
        if !debugger.is_open() && debugger.breaks.set.is_empty() {
            let log = self.session.change(|session| session.travel(|line| line.step(audience)));
            return Ok(log?.unwrap_or_default());
        }
        let breaks = &debugger.breaks.set;
        let tick =
            self.session.change(|session| session.travel(|line| step(line, audience, breaks)));
        let Some(tick) = tick? else { return Ok(AnyLog::default()) };
        debugger.breaks.names.extend(tick.names);
        tick.hit.iter().for_each(|hit| self.stop_at(hit));
        Ok(tick.log)
    }

    /// Starts a run to the next or the previous break. With none set, it stops where the selection
    /// changes.
    pub(super) fn run_to_break(&mut self, is_forward: bool) {
        let mut breaks = self.debugger.breaks.set.clone();
        breaks.extend(self.debugger.selection().filter(|_| breaks.is_empty()));
        self.debugger.is_wanted = true;
        if breaks.is_empty() {
            self.message = Some(("Choose what to break on first.".into(), Color::ORANGE));
        } else {
            let limit = if is_forward { self.session.end() } else { Moment::default() };
            self.is_paused = true;
            self.debugger.breaks.run(breaks, limit, &self.session);
        }
    }

    /// Goes where a run has led.
    pub(super) fn follow_run(&mut self) {
        if !self.is_paused {
            self.debugger.breaks.stop();
        }
        let was_running = self.debugger.breaks.is_running();
        match self.debugger.breaks.poll() {
            Ok(Some((moment, hit))) => {
                self.look(|timeline| timeline.seek(moment));
                self.stop_at(&hit);
            }
            Ok(None) if was_running && !self.debugger.breaks.is_running() => {
                self.message = Some(("There is no break that way.".into(), Color::ORANGE));
            }
            Ok(None) => {}
            Err(panic) => self.complain(sentence(&panic)),
        }
    }

    fn stop_at(&mut self, hit: &Break) {
        (self.is_paused, self.debugger.is_wanted) = (true, true);
        self.message = Some((format!("Break: {hit}"), Color::PINK));
    }

    /// Shows the last good tick of the turn that `input` starts here, and that fails.
    pub fn show_failure(&mut self, input: &str) {
        // The failure is reported already, and happens once more on the way.
        if HAS_DEBUGGER {
            _ = self.session.change(|session| session.travel(|timeline| timeline.probe(input)));
        }
        self.present = Moment::after(self.session.now().turns);
        self.ui.settle();
        self.wishes.clear();
        (self.is_paused, self.debugger.is_wanted) = (true, true);
    }
}

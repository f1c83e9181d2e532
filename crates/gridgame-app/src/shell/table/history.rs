//! Moving through time: undo and redo, which the recording follows, and the debugger's steps,
//! which only look.

use gridgame_core::{Moment, Status};
use gridgame_lab::{AnyTimeline, Session};

use super::{Role, Table, sentence};
use crate::shell::debugger::bare_name;

impl Table {
    /// Moves without animation, and leaves the present where it is.
    fn jump(&mut self, go: impl FnOnce(&mut dyn AnyTimeline)) {
        if let Err(panic) = self.session.change(|session| session.travel(go)) {
            self.complain(sentence(&panic));
        }
        self.ui.settle();
        self.thinker.forget();
        self.debugger.breaks.stop();
        self.wishes.clear();
        self.hint = None;
        // Looking past an undo redoes it.
        if self.session.now() > self.present {
            let now = self.session.now();
            self.make_present(self.session.end().turns.min(now.turns + u32::from(now.ticks > 0)));
        }
    }

    /// Pauses, and shows another moment.
    pub(super) fn look(&mut self, go: impl FnOnce(&mut dyn AnyTimeline)) {
        self.is_paused = true;
        self.jump(go);
    }

    fn make_present(&mut self, turns: u32) {
        if self.role != Role::Watching && self.present.turns != turns {
            self.present = Moment::after(turns);
            self.session.change(|session| session.keep_place(turns));
        }
    }

    /// Takes back everything after `moment`.
    pub(super) fn go_back_to(&mut self, moment: Moment) {
        self.jump(|timeline| timeline.seek(moment));
        self.make_present(self.session.now().turns);
    }

    /// Goes back or forward to the nearest turn of a person, or by a second in real time.
    pub(super) fn undo_or_redo(&mut self, is_undo: bool) {
        let (people, second) =
            (self.people().collect::<Vec<_>>(), self.game.view.turns_per_second());
        self.jump(|timeline| {
            let mut turns = timeline.now().turns + u32::from(is_undo && timeline.now().ticks > 0);
            loop {
                let stride = second.max(1);
                turns = if is_undo { turns.saturating_sub(stride) } else { turns + stride };
                timeline.seek(Moment::after(turns));
                let is_theirs =
                    people.contains(&timeline.player()) && timeline.status() == Status::Playing;
                if is_theirs || people.is_empty() || turns == 0 || turns >= timeline.end().turns {
                    break;
                }
            }
        });
        self.make_present(self.session.now().turns);
        self.is_paused |= people.is_empty();
    }

    pub fn can_take_over(&self) -> bool {
        let is_past = self.is_paused && self.session.now().turns + 1 < self.present.turns;
        self.role == Role::Watching || is_past && self.game.is_real_time() && self.remote.is_none()
    }

    /// Plays on from the turn that is shown, and keeps the old line as a branch. `record` starts a
    /// recording for a replay's new line.
    pub fn take_over(&mut self, record: impl FnOnce(&mut Session)) {
        let turns = self.session.now().turns;
        self.keep_branch(self.session.fork(), ["New line".into(), "Original".into()]);
        if std::mem::replace(&mut self.role, Role::Playing) == Role::Watching {
            self.present = Moment::after(turns);
            self.session.change(record);
            if self.people().next().is_none() {
                self.seating.remove(&self.session.player());
                let bots =
                    self.seating.iter().map(|(&seat, bot)| (seat, bot.to_string())).collect();
                self.session.change(|session| session.set_bots(bots));
            }
        }
        self.go_back_to(Moment::after(turns));
        _ = self.session.change(|session| session.travel(|timeline| timeline.truncate()));
        (self.is_paused, self.notice) = (false, None);
    }

    /// Steps by a tick, a phase or a turn, or to a break, if `action` names such a step.
    pub(super) fn step(&mut self, action: &str) {
        let end = self.session.end();
        match action {
            "tick-back" => self.look(|timeline| _ = timeline.step_back()),
            "phase-back" => self.look(phase_back),
            "turn-back" => self.look(|timeline| _ = timeline.undo()),
            "to-start" => self.look(|timeline| timeline.seek(Moment::default())),
            "to-end" => self.look(|timeline| timeline.seek(end)),
            "run-back" | "run-forward" => self.run_to_break(action == "run-forward"),
            "tick-forward" | "phase-forward" | "turn-forward" => {
                self.is_paused = true;
                self.ui.settle();
                if self.game.is_real_time() && self.session.now() == self.present {
                    self.input_of_step().into_iter().for_each(|input| self.submit(&input));
                }
                self.step_forward(action);
            }
            _ => {}
        }
    }

    fn step_forward(&mut self, action: &str) {
        let now = self.session.now();
        match action {
            "tick-forward" if now < self.present => self.show_tick(),
            "tick-forward" => {
                self.look(|timeline| timeline.seek(Moment { ticks: now.ticks + 1, ..now }))
            }
            "phase-forward" => self.look(phase_forward),
            _ => self.look(|timeline| timeline.seek(Moment::after(now.turns + 1))),
        }
    }
}

/// The next tick's phase, without its loop variables.
fn phase_name(timeline: &dyn AnyTimeline) -> Option<String> {
    Some(bare_name(&timeline.next_phase()?).to_owned())
}

fn phase_forward(timeline: &mut dyn AnyTimeline) {
    let name = phase_name(timeline);
    while timeline.step(gridgame_lab::Audience::Author).is_some()
        && timeline.now().ticks > 0
        && phase_name(timeline) == name
    {}
}

/// Goes to the first tick of the run of one phase that ends here.
fn phase_back(timeline: &mut dyn AnyTimeline) {
    timeline.step_back();
    let last = timeline.now();
    let mut start = Moment::after(last.turns);
    timeline.seek(start);
    while timeline.now() < last {
        phase_forward(timeline);
        start = Some(timeline.now()).filter(|&now| now <= last).unwrap_or(start);
    }
    timeline.seek(start);
}

//! A stretch of a replay as frames, animated as the window would.

use std::io;
use std::ops::Range;

use gridgame_core::Moment;
use gridgame_lab::AnyTimeline;
use vello_cpu::Pixmap;

use super::{Studio, fresh_ui};

pub const FRAMES_A_SECOND: u32 = 30;
const FRAME: f32 = 1.0 / FRAMES_A_SECOND as f32;
/// Any faster, and animations would only flicker, so the film becomes a series of stills.
const TOP_SPEED: f32 = 6.0;
/// Seconds for a still of such a series, for the pause after a turn, and for each end of a film.
const STILL: f32 = 0.1;
const BREATH: f32 = 0.3;
/// Seconds for a step backward.
const STEP: f32 = 0.45;
const FIRST_LOOK: f32 = 0.6;
const LAST_LOOK: f32 = 1.5;

/// Takes a picture, its moment, and for how many seconds it stays.
type Frames<'a> = dyn FnMut(&Pixmap, Moment, f32) -> io::Result<()> + 'a;

impl Studio<'_> {
    /// Films `span`, sped up to last no more than about `seconds`.
    pub fn film(&mut self, span: Range<Moment>, seconds: f32, add: &mut Frames) -> io::Result<()> {
        let speed = (self.natural_length(&span, seconds * TOP_SPEED) / seconds).max(1.0);
        self.travel(|timeline| timeline.seek(span.start));
        (self.ui, self.owed) = (fresh_ui(self.look.audience), 1.0);
        self.add_frame(add, FIRST_LOOK)?;
        if speed > TOP_SPEED {
            let turns = span.end.turns - span.start.turns;
            let stride = (turns as f32 * STILL / seconds).ceil().max(1.0);
            for turn in (span.start.turns..span.end.turns).step_by(stride as usize).skip(1) {
                self.travel(|timeline| timeline.seek(Moment::after(turn)));
                self.add_frame(add, STILL)?;
            }
            self.travel(|timeline| timeline.seek(span.end));
        }
        while self.pass(FRAME * speed, span.end, true) {
            self.add_frame(add, FRAME)?;
        }
        self.owed = 1.0;
        self.add_frame(add, LAST_LOOK)
    }

    /// Films the debugger's steps from the end of `span` back to its start: a tick at a time within
    /// a few turns, and otherwise by as many turns as fit in `seconds`.
    pub fn rewind(
        &mut self,
        span: Range<Moment>,
        seconds: f32,
        add: &mut Frames,
    ) -> io::Result<()> {
        const TICKS_A_TURN: f32 = 20.0;
        let turns_a_step = (span.end.turns - span.start.turns) as f32 * STEP / seconds;
        self.travel(|timeline| timeline.seek(span.end));
        while self.session.now() > span.start {
            self.add_frame(add, STEP)?;
            let turn = self.session.now().turns.saturating_sub(turns_a_step.ceil() as u32);
            self.travel(|timeline| match turns_a_step * TICKS_A_TURN <= 1.0 {
                true => _ = timeline.step_back(),
                false => timeline.seek(span.start.max(Moment::after(turn))),
            });
        }
        self.add_frame(add, LAST_LOOK)
    }

    fn add_frame(&mut self, add: &mut Frames, seconds: f32) -> io::Result<()> {
        let now = self.session.now();
        add(self.shoot(), now, seconds)
    }

    /// The seconds that `span` takes at its own pace, or else a little more than `most`.
    fn natural_length(&mut self, span: &Range<Moment>, most: f32) -> f32 {
        self.travel(|timeline| timeline.seek(span.start));
        let mut frames = 0.0;
        while frames * FRAME < most + 1.0 && self.pass(FRAME, span.end, false) {
            frames += 1.0;
        }
        frames * FRAME
    }

    /// Lets some seconds of play go by. False once `end` is reached and all is still.
    fn pass(&mut self, seconds: f32, end: Moment, is_drawn: bool) -> bool {
        self.ui.pass_time(seconds);
        if self.game.is_real_time() {
            self.ui.finish_motions(seconds);
            self.owed += seconds * self.game.view.turns_per_second() as f32;
            while self.owed >= 1.0 && self.session.now() < end {
                self.tick();
                self.owed -= f32::from(self.session.now().ticks == 0);
            }
            return self.session.now() < end;
        }
        let mut left = seconds;
        while let Some(rest) = self.ui.finish_motions(left) {
            if self.session.now() >= end {
                return self.ui.is_animating();
            }
            if is_drawn {
                self.describe();
                self.ui.remember(&self.scene);
            }
            self.tick();
            if self.session.now().ticks == 0 {
                self.ui.wait(BREATH);
            }
            left = rest;
        }
        true
    }

    fn tick(&mut self) {
        let audience = self.look.audience;
        let log = self.travel(|timeline| timeline.step(audience));
        let events = log.expect("the replay goes on").events;
        if !events.is_empty() {
            let model = self.session.model_for(audience);
            events.iter().for_each(|event| self.game.view.animate(&*model, &**event, &mut self.ui));
        }
    }

    fn travel<T>(&mut self, go: impl FnOnce(&mut dyn AnyTimeline) -> T) -> T {
        self.session.travel(go).expect("these turns have been played once already")
    }
}

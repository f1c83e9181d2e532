//! A game with its history.

mod checkpoints;
mod moment;

use alloc::vec::Vec;

use checkpoints::Checkpoints;
pub use moment::Moment;

use crate::{Checksum, Controller, Game, Silent, Sink, State, TurnError};

/// A [`Controller`] that remembers its inputs, so that it can go to any turn and tick.
///
/// It goes back by restoring a checkpoint and ticking forward in silence. The history holds whole
/// turns only: a turn that is refused or fails leaves it as it was. Playing a turn in the past
/// replaces the turns that came after; clone the timeline first to keep both lines. The
/// [front page](crate) of `gridgame_core` has an example.
#[derive(Clone)]
pub struct Timeline<G: Game> {
    cursor: Controller<G>,
    now: Moment,
    inputs: Vec<G::Input>,
    input_heap_bytes: usize,
    /// The checksum of the start, then one for the end of each turn.
    checksums: Vec<Checksum>,
    /// The input of a failed turn after the last, and how many of its ticks run without fault.
    failed: Option<(G::Input, u32)>,
    checkpoints: Checkpoints<G>,
    budget: usize,
}

const NOT_DETERMINISTIC: &str = "a recorded turn went differently when it was played again: the \
    rules depend on something outside their state";

impl<G: Game> Timeline<G> {
    /// The memory budget of a new timeline, in bytes.
    pub const DEFAULT_BUDGET: usize = 256 << 20;

    /// A history that starts at `start`.
    ///
    /// # Panics
    /// If `start` is in the middle of a turn.
    pub fn new(start: Controller<G>) -> Self {
        assert!(start.phase().is_none(), "a timeline must start between turns");
        Self {
            now: Moment::default(),
            inputs: Vec::new(),
            input_heap_bytes: 0,
            checksums: alloc::vec![start.checksum()],
            failed: None,
            checkpoints: Checkpoints::new(&start),
            budget: Self::DEFAULT_BUDGET,
            cursor: start,
        }
    }

    /// Limits [`bytes`](Self::bytes) by keeping fewer checkpoints, which makes seeks slower. The
    /// start, the inputs and the checksums are kept whatever the budget.
    pub fn with_budget(mut self, bytes: usize) -> Self {
        self.budget = bytes;
        self.checkpoints.thin(self.checkpoint_budget());
        self
    }

    /// The memory that the history holds.
    pub fn bytes(&self) -> usize {
        self.log_bytes() + self.checkpoints.bytes()
    }

    fn log_bytes(&self) -> usize {
        let inputs = self.inputs.capacity() * size_of::<G::Input>() + self.input_heap_bytes;
        inputs + self.checksums.capacity() * size_of::<Checksum>()
    }

    fn checkpoint_budget(&self) -> usize {
        self.budget.saturating_sub(self.log_bytes())
    }

    /// The game at the current moment.
    #[inline]
    pub fn controller(&self) -> &Controller<G> {
        &self.cursor
    }

    /// The model at the current moment.
    #[inline]
    pub fn model(&self) -> &G {
        self.cursor.model()
    }

    /// The current moment.
    #[inline]
    pub fn now(&self) -> Moment {
        self.now
    }

    /// The end of the last recorded turn, or the last good tick of a [probed](Self::probe) one.
    #[inline]
    pub fn end(&self) -> Moment {
        let ticks = self.failed.as_ref().map_or(0, |failed| failed.1);
        Moment { turns: self.inputs.len() as u32, ticks }
    }

    /// The input of the turn that starts when `turns` are finished, be it recorded or probed.
    pub fn input_after(&self, turns: u32) -> Option<&G::Input> {
        let failed = self.failed.as_ref().filter(|_| turns as usize == self.inputs.len());
        self.inputs.get(turns as usize).or(failed.map(|failed| &failed.0))
    }

    /// The input of every recorded turn, undone ones included.
    pub fn inputs(&self) -> &[G::Input] {
        &self.inputs
    }

    /// The checksum of the start, then that of the end of each recorded turn.
    pub fn checksums(&self) -> &[Checksum] {
        &self.checksums
    }

    /// Plays and records a whole turn, unwatched.
    ///
    /// # Errors
    /// If the turn is refused or endless. Nothing changes.
    #[inline]
    pub fn play(&mut self, input: G::Input) -> Result<(), TurnError> {
        self.play_watched(input, &mut Silent)
    }

    /// Plays and records a whole turn, and gives its events and notes to `sink`.
    ///
    /// # Errors
    /// If the turn is refused or endless. Nothing changes.
    #[inline]
    pub fn play_watched(
        &mut self,
        input: G::Input,
        sink: &mut impl Sink<G::Event>,
    ) -> Result<(), TurnError> {
        match self.cursor.play_watched(&input, sink) {
            Ok(()) => {
                self.record(input);
                Ok(())
            }
            Err(error @ TurnError::Refused(_)) => Err(error),
            Err(error @ (TurnError::Endless { .. } | TurnError::Failed(_))) => {
                self.recover();
                Err(error)
            }
        }
    }

    /// Records a whole turn but stays at its start, so that [`step`](Self::step) can show it.
    ///
    /// # Errors
    /// If the turn is refused or endless. Nothing changes.
    pub fn submit(&mut self, input: G::Input) -> Result<(), TurnError> {
        let (start, now) = (self.cursor.clone(), self.now);
        self.play(input)?;
        self.cursor.copy_from(&start);
        self.now = now;
        Ok(())
    }

    /// Runs a turn that is known to fail, a tick at a time, and stays before the tick that does.
    /// The good ticks can then be stepped through, until another turn is played. If the rules
    /// panic, [`recover`](Self::recover) leads to the same place.
    pub fn probe(&mut self, input: G::Input) {
        self.truncate();
        if self.cursor.submit(&input).is_ok() {
            let (_, good_ticks) = self.failed.insert((input, 0));
            while self.cursor.tick(&mut Silent).is_ok() && self.cursor.phase().is_some() {
                *good_ticks += 1;
                self.now.ticks += 1;
            }
            self.recover();
        }
    }

    #[inline]
    fn record(&mut self, input: G::Input) {
        if self.now.turns as usize != self.inputs.len() || self.failed.is_some() {
            self.forget_future();
        }
        self.input_heap_bytes += input.heap_bytes(None);
        let log_grows = self.checksums.len() == self.checksums.capacity()
            || self.inputs.len() == self.inputs.capacity();
        self.inputs.push(input);
        self.checksums.push(self.cursor.checksum());
        self.now = Moment::after(self.inputs.len() as u32);
        let due = self.checkpoints.is_due(self.now.turns);
        if due {
            self.checkpoints.add(self.now.turns, &self.cursor);
        }
        if due || log_grows {
            self.checkpoints.thin(self.checkpoint_budget());
        }
    }

    /// Drops the turns that are not finished at the current moment, so that they cannot be redone.
    pub fn truncate(&mut self) {
        self.seek(Moment::after(self.now.turns));
        self.forget_future();
    }

    #[cold]
    fn forget_future(&mut self) {
        let kept = self.now.turns as usize;
        let freed: usize = self.inputs.drain(kept..).map(|input| input.heap_bytes(None)).sum();
        self.input_heap_bytes -= freed;
        self.failed = None;
        self.checksums.truncate(kept + 1);
        self.checkpoints.truncate(self.now.turns);
    }

    /// Runs the next recorded tick, watched by `sink`. False at the end of the history.
    ///
    /// # Panics
    /// This and every other way of moving panic if the rules are not deterministic enough to
    /// finish a turn that they finished before.
    pub fn step(&mut self, sink: &mut impl Sink<G::Event>) -> bool {
        if self.now >= self.end() {
            return false;
        }
        if self.now.ticks == 0
            && let Some(input) = self.input_after(self.now.turns).cloned()
        {
            self.cursor.submit(&input).expect(NOT_DETERMINISTIC);
        }
        self.cursor.tick(sink).expect(NOT_DETERMINISTIC);
        self.now = match self.cursor.phase() {
            Some(_) => Moment { ticks: self.now.ticks + 1, ..self.now },
            None => Moment::after(self.now.turns + 1),
        };
        true
    }

    /// Goes back one tick. False at the start.
    pub fn step_back(&mut self) -> bool {
        let target = match self.now {
            Moment { turns: 0, ticks: 0 } => return false,
            Moment { turns, ticks: 0 } => {
                // Only running a turn tells how many ticks it has.
                self.seek(Moment::after(turns - 1));
                let mut last = self.now;
                while self.step(&mut Silent) && self.now.ticks > 0 {
                    last = self.now;
                }
                last
            }
            Moment { turns, ticks } => Moment { turns, ticks: ticks - 1 },
        };
        self.seek(target);
        true
    }

    /// Goes back to the start of the turn under way, or else of the last one. False at the start.
    pub fn undo(&mut self) -> bool {
        let from = self.now;
        self.seek(Moment::after(from.turns.saturating_sub(u32::from(from.ticks == 0))));
        self.now != from
    }

    /// Goes on to the end of the turn under way, or else of the next one. False at the end.
    pub fn redo(&mut self) -> bool {
        let from = self.now;
        self.seek(Moment::after(from.turns + 1));
        self.now != from
    }

    /// Goes to `target` in silence, or as near as there is: a tick past the end of its turn means
    /// the end of that turn.
    pub fn seek(&mut self, target: Moment) {
        let target = target.min(self.end());
        let stepping_back = target < self.now && self.now.turns - target.turns <= 2;
        if stepping_back {
            self.checkpoints.center_on(target.turns);
        }
        if target < self.now || self.checkpoints.before(target.turns).turns > self.now.turns {
            self.restore(target.turns);
        }
        self.run_to(target, stepping_back);
    }

    /// Rebuilds the current moment from a checkpoint. Call it after catching a panic in the rules.
    pub fn recover(&mut self) {
        let target = self.now;
        self.restore(target.turns);
        self.run_to(target, false);
    }

    fn restore(&mut self, turns: u32) {
        let checkpoint = self.checkpoints.before(turns);
        self.cursor.copy_from(&checkpoint.controller);
        self.now = Moment::after(checkpoint.turns);
    }

    fn run_to(&mut self, target: Moment, stepping_back: bool) {
        while self.now.ticks > 0 && self.now < target {
            self.step(&mut Silent);
        }
        while self.now.turns < target.turns {
            self.cursor.play(&self.inputs[self.now.turns as usize]).expect(NOT_DETERMINISTIC);
            self.now.turns += 1;
            // Checkpoints 0, 1, 3, 7... turns behind make a long rewind cost log n turns a step.
            if stepping_back && (target.turns - self.now.turns + 1).is_power_of_two() {
                let budget = self.checkpoint_budget();
                self.checkpoints.add_nearby(self.now.turns, &self.cursor, budget);
            }
        }
        while self.now < target {
            self.step(&mut Silent);
        }
    }
}

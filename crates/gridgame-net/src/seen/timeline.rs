//! The views that a guest has been sent, as a timeline that the debugger can walk.

use std::sync::Arc;

use gridgame_core::grid::Pos;
use gridgame_core::{Checksum, Game, Inputs, Invalid, Moment, Seat, State, Status, Text};
use gridgame_lab::explain::Cursor;
use gridgame_lab::{AnyLog, AnyTimeline, Audience, TurnFailure};

use super::{SeenTick, SeenTurn, codec};

const CHECKED: &str = "it was read when it arrived";

#[derive(Clone)]
pub struct SeenTimeline<G> {
    /// The start, and then each turn.
    turns: Vec<Arc<SeenTurn>>,
    checksums: Vec<Checksum>,
    now: Moment,
    model: G,
    /// As of the last finished turn.
    status: Status,
}

impl<G: Game> SeenTimeline<G> {
    pub fn new(start: SeenTurn) -> Option<Self> {
        let (model, checksums) = (Self::last_view(&start)?, vec![start.checksum]);
        let (turns, status) = (vec![Arc::new(start)], model.status());
        Some(Self { turns, checksums, now: Moment::default(), model, status })
    }

    /// Adds a turn at the end, and goes there.
    pub fn add(&mut self, turn: SeenTurn) -> Option<()> {
        Self::last_view(&turn)?;
        self.checksums.push(turn.checksum);
        self.turns.push(Arc::new(turn));
        self.seek(self.end());
        Some(())
    }

    /// `None` unless all of the turn can be read, and it ends with its checksum.
    fn last_view(turn: &SeenTurn) -> Option<G> {
        let (codec, mut last) = (codec::<G>(), None);
        for SeenTick { model, events } in &turn.ticks {
            events.iter().try_for_each(|event| (codec.event_from_wire)(event).map(drop))?;
            last = Some((codec.model_from_wire)(model)?);
        }
        last.filter(|last| Checksum::of(last) == turn.checksum)
    }

    /// The ticks of the turn that follows so many.
    fn ticks_after(&self, turns: u32) -> &[SeenTick] {
        self.turns.get(turns as usize + 1).map_or(&[], |turn| &turn.ticks)
    }

    /// The tick that led to `moment`.
    fn tick_before(&self, Moment { turns, ticks }: Moment) -> &SeenTick {
        match ticks {
            0 => self.turns[turns as usize].ticks.last().expect(CHECKED),
            _ => &self.ticks_after(turns)[ticks as usize - 1],
        }
    }

    fn view_at(&self, moment: Moment) -> G {
        (codec::<G>().model_from_wire)(&self.tick_before(moment).model).expect(CHECKED)
    }
}

fn not_ours<T>() -> Result<T, TurnFailure> {
    Err(TurnFailure::Refused("only the host can play a turn of a game with secrets".into()))
}

/// Whoever the audience is, this is all that there is to see.
impl<G: Game> AnyTimeline for SeenTimeline<G> {
    fn now(&self) -> Moment {
        self.now
    }

    fn end(&self) -> Moment {
        Moment::after(self.turns.len() as u32 - 1)
    }

    fn bytes(&self) -> usize {
        self.turns.iter().flat_map(|turn| &turn.ticks).map(|tick| tick.model.len()).sum()
    }

    fn checksums(&self) -> &[Checksum] {
        &self.checksums
    }

    fn controller(&self) -> &dyn State {
        &self.model
    }

    fn model(&self) -> &dyn State {
        &self.model
    }

    fn model_for(&self, _: Audience) -> Box<dyn State + Send> {
        Box::new(self.model.clone())
    }

    fn phase(&self) -> Option<&dyn State> {
        None
    }

    fn next_phase(&self) -> Option<String> {
        None
    }

    fn status(&self) -> Status {
        self.status
    }

    fn seats(&self) -> Seat {
        self.model.seats()
    }

    fn player(&self) -> Seat {
        self.model.player()
    }

    fn score(&self) -> i64 {
        self.model.score()
    }

    /// A model with its secrets blanked need not keep them.
    fn invariants(&self) -> Result<(), Invalid> {
        Ok(())
    }

    fn legal(&self) -> Option<Vec<String>> {
        let mut buffer = Inputs::default();
        let is_open = self.status == Status::Playing && self.now.ticks == 0;
        Some(buffer.list(&self.model)?.iter().filter(|_| is_open).map(Text::to_text).collect())
    }

    fn input(&self, turn: u32) -> Option<String> {
        self.turns.get(turn as usize)?.input.clone()
    }

    fn next_input_for(&self, _: Audience) -> Option<String> {
        AnyTimeline::input(self, self.now.turns + 1)
    }

    fn read_inputs(&self, line: &str) -> Result<Vec<String>, Invalid> {
        Ok(G::read_inputs(line)?.iter().map(Text::to_text).collect())
    }

    fn play(&mut self, _: &str) -> Result<(), TurnFailure> {
        not_ours()
    }

    fn play_watched(&mut self, _: &str, _: Audience) -> Result<AnyLog, TurnFailure> {
        not_ours()
    }

    fn submit(&mut self, _: &str) -> Result<(), TurnFailure> {
        not_ours()
    }

    fn step(&mut self, _: Audience) -> Option<AnyLog> {
        let tick = self.ticks_after(self.now.turns).get(self.now.ticks as usize)?;
        let read = |bytes: &Vec<u8>| (codec::<G>().event_from_wire)(bytes).expect(CHECKED);
        let events = tick.events.iter().map(|bytes| Box::new(read(bytes)) as _).collect();
        self.seek(Moment { ticks: self.now.ticks + 1, ..self.now });
        Some(AnyLog { events, notes: Vec::new() })
    }

    fn cursor(&self, _: Audience) -> Box<dyn Cursor + '_> {
        Box::new(Ahead(self.clone()))
    }

    fn common_inputs(&self, other: &dyn AnyTimeline) -> u32 {
        let is_alike = |&turn: &u32| AnyTimeline::input(self, turn) == other.input(turn);
        (1..=self.end().min(other.end()).turns).take_while(is_alike).count() as u32
    }

    fn step_back(&mut self) -> bool {
        let target = match self.now {
            Moment { turns: 0, ticks: 0 } => return false,
            Moment { turns, ticks: 0 } => {
                Moment { turns: turns - 1, ticks: self.ticks_after(turns - 1).len() as u32 - 1 }
            }
            Moment { turns, ticks } => Moment { turns, ticks: ticks - 1 },
        };
        self.seek(target);
        true
    }

    fn undo(&mut self) -> bool {
        let from = self.now;
        self.seek(Moment::after(from.turns.saturating_sub(u32::from(from.ticks == 0))));
        self.now != from
    }

    fn seek(&mut self, target: Moment) {
        let Moment { turns, ticks } = target.min(self.end());
        let is_past_turn = ticks > 0 && ticks as usize >= self.ticks_after(turns).len();
        self.now = if is_past_turn { Moment::after(turns + 1) } else { Moment { turns, ticks } };
        self.status = self.view_at(Moment::after(self.now.turns)).status();
        self.model = self.view_at(self.now);
    }

    fn truncate(&mut self) {
        self.seek(Moment::after(self.now.turns));
        self.turns.truncate(self.now.turns as usize + 1);
        self.checksums.truncate(self.turns.len());
    }

    fn recover(&mut self) {}

    fn probe(&mut self, _: &str) {}

    fn fork(&self) -> Box<dyn AnyTimeline> {
        Box::new(self.clone())
    }
}

struct Ahead<G>(SeenTimeline<G>);

impl<G: Game> Cursor for Ahead<G> {
    fn step(&mut self, _: Option<Pos>) -> bool {
        self.0.step(Audience::Author).is_some()
    }

    fn now(&self) -> Moment {
        self.0.now
    }

    fn model(&self) -> &dyn State {
        &self.0.model
    }

    fn whole(&self) -> &dyn State {
        &self.0.model
    }

    fn phase(&self) -> Option<String> {
        None
    }

    fn input(&self) -> Option<String> {
        self.0.input(self.0.now.turns + u32::from(self.0.now.ticks > 0))
    }

    fn notes(&self) -> &[String] {
        &[]
    }
}

//! The first tick at which two runs differ.

use std::collections::BTreeSet;

use gridgame_core::grid::Pos;
use gridgame_core::{Checksum, Moment};

use super::dump::{Dump, Trackers};
use super::{Cursor, Difference, side_by_side};
use crate::{AnyTimeline, Audience, Error};

/// How many differences are put in words.
const MOST_LISTED: usize = 12;
/// How many turns to look on for a difference that at first shows only in the RNG or the phase.
const LOOK_AHEAD: u32 = 1000;

/// Where two runs part.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parting {
    /// The turn, counted from 1; 0 is the start.
    pub turn: u32,
    /// The tick within the turn, counted from 1; 0 at the start.
    pub tick: u32,
    /// Each run just after that tick.
    pub sides: [Standing; 2],
    /// The first few fields and cells that differ. There are none if one run simply ends, or if
    /// only the inputs differ.
    pub differences: Vec<Difference>,
    /// How many there are.
    pub count: usize,
    /// The name of the layer that shows it best, and that layer of both runs, side by side.
    pub boards: Option<(String, String)>,
    /// If the models are still alike here, the later tick at which they are not.
    pub later: Option<Box<Parting>>,
}

/// One run at a tick.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Standing {
    /// The moment to seek to.
    pub moment: Moment,
    /// The turn's input, unless it is secret.
    pub input: Option<String>,
    /// The phase that ran, unless it is secret or this run's turn was already over.
    pub phase: Option<String>,
    /// Whether the run has no such turn.
    pub has_ended: bool,
}

/// The ticks of one run, from a timeline or a trace.
pub struct Run<'a>(pub(super) Box<dyn Ticks + 'a>);

pub(super) trait Ticks {
    /// Goes on one tick. False at the end.
    fn advance(&mut self) -> Result<bool, Error>;
    fn side(&self) -> Standing;
    /// Of the model, and of the whole state.
    fn checksums(&self) -> [Checksum; 2];
    fn dump(&self) -> Dump;
}

impl Ticks for Box<dyn Cursor + '_> {
    fn advance(&mut self) -> Result<bool, Error> {
        Ok(self.step(None))
    }

    fn side(&self) -> Standing {
        Standing { moment: self.now(), input: self.input(), phase: self.phase(), has_ended: false }
    }

    fn checksums(&self) -> [Checksum; 2] {
        [self.model(), self.whole()].map(Checksum::of)
    }

    fn dump(&self) -> Dump {
        let mut dump = Dump::default();
        let state = (self.whole(), self.model());
        Trackers::default().update(state, |field, cell, value| dump.set(field, cell, value));
        dump
    }
}

/// Where two timelines of one game part, as far as `audience` can see. `titles` head the boards.
///
/// Both are left where they were. It runs the rules, so call it within [`catch`](crate::catch).
pub fn first_difference(
    mut timelines: [&mut dyn AnyTimeline; 2],
    audience: Audience,
    titles: [&str; 2],
) -> Option<Parting> {
    let [a, b] = &timelines;
    // In one build, the same state and input give the same ticks, so whole turns can be skipped.
    let same = a.checksums().iter().zip(b.checksums()).take_while(|(a, b)| a == b).count();
    let turns = (same.saturating_sub(1) as u32).min(a.common_inputs(&**b));
    let homes = [a.now(), b.now()];
    timelines.iter_mut().for_each(|timeline| timeline.seek(Moment::after(turns)));
    let [a, b] = timelines.each_ref().map(|timeline| Run::ahead_of(&**timeline, audience));
    let parting = a.compare(b, titles).expect("only a trace can be unreadable");
    timelines.into_iter().zip(homes).for_each(|(timeline, home)| timeline.seek(home));
    parting
}

impl<'a> Run<'a> {
    /// The ticks from a timeline's current moment on.
    pub fn ahead_of(timeline: &'a dyn AnyTimeline, audience: Audience) -> Self {
        Self(Box::new(timeline.cursor(audience)))
    }

    /// Where this run and `other` part, comparing every tick. `titles` head the boards.
    ///
    /// # Errors
    /// If a trace is damaged.
    pub fn compare(self, other: Self, titles: [&str; 2]) -> Result<Option<Parting>, Error> {
        let mut runs = [self.0, other.0];
        let mut sides = runs.each_ref().map(|run| run.side());
        let (mut turn, mut tick) = (sides[0].moment.turns, 0);
        let mut first: Option<Parting> = None;
        loop {
            let [a, b] = runs.each_ref().map(|run| run.checksums());
            let has_ended = sides.iter().any(|side| side.has_ended);
            let describe = || describe(&runs, (turn, tick), &sides, titles);
            match &mut first {
                Some(found) if has_ended || turn > found.turn.saturating_add(LOOK_AHEAD) => break,
                Some(found) if a[0] != b[0] => {
                    found.later = Some(Box::new(describe()));
                    break;
                }
                None if sides.iter().all(|side| side.has_ended) => break,
                None if has_ended || a[0] != b[0] => return Ok(Some(describe())),
                None if a != b || sides[0].input != sides[1].input => first = Some(describe()),
                _ => {}
            }
            let starts_turn = sides.iter().all(|side| side.moment.ticks == 0);
            (turn, tick) = if starts_turn { (turn + 1, 1) } else { (turn, tick + 1) };
            for (run, side) in runs.iter_mut().zip(&mut sides) {
                // A run whose turn is shorter waits at its end for the other.
                if !starts_turn && side.moment.ticks == 0 {
                    side.phase = None;
                } else if run.advance()? {
                    *side = run.side();
                } else {
                    *side =
                        Standing { moment: side.moment, has_ended: true, ..Standing::default() };
                }
            }
        }
        Ok(first)
    }
}

fn describe(
    runs: &[Box<dyn Ticks + '_>; 2],
    (turn, tick): (u32, u32),
    sides: &[Standing; 2],
    titles: [&str; 2],
) -> Parting {
    let (sides, differences) = (sides.clone(), Vec::new());
    let mut parting =
        Parting { turn, tick, sides, differences, count: 0, boards: None, later: None };
    if parting.sides.iter().any(|side| side.has_ended) {
        return parting;
    }
    let [a, b] = runs.each_ref().map(|run| run.dump());
    let (mut first_cell, mut marked) = (None, BTreeSet::new());
    a.compare(&b, |difference| {
        if let Some(cell) = difference.cell
            && first_cell.get_or_insert((difference.field.clone(), cell)).0 == difference.field
        {
            marked.insert((cell.x, cell.y));
        }
        parting.count += 1;
        if parting.count <= MOST_LISTED {
            parting.differences.push(difference);
        }
    });
    let shown = first_cell.or_else(|| Some((a.shown_layer()?.to_owned(), Pos::ZERO)));
    parting.boards = shown.map(|(layer, focus)| {
        let (a, b) = (a.board(&layer), b.board(&layer));
        let is_marked = |pos: Pos| marked.contains(&(pos.x, pos.y));
        let drawn =
            side_by_side([(titles[0], a.0, &a.1), (titles[1], b.0, &b.1)], focus, &is_marked);
        (layer, drawn)
    });
    parting
}

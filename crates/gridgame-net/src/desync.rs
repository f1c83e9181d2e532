//! A turn that went differently on two machines.

use gridgame_lab::explain::{Parting, Run, trace_of_turn};
use gridgame_lab::{Error, Session, catch};

use crate::channel::LARGEST_MESSAGE;

/// Both sides of a turn that went differently.
#[derive(Clone, Debug)]
pub struct Desync {
    /// The turn, counted from 1.
    pub turn: u32,
    /// A trace of that turn at the host, and one at the guest. One that is missing is empty.
    pub traces: [String; 2],
}

/// A trace that fits a message, or else an empty one.
pub(crate) fn trace(session: &Session, turn: u32) -> String {
    let trace = trace_of_turn(session, turn).ok();
    trace.filter(|trace| trace.len() < LARGEST_MESSAGE / 2).unwrap_or_default()
}

impl Desync {
    /// Whose each trace is.
    pub const SIDES: [&str; 2] = ["host", "guest"];

    /// The turn, and if the traces show them, the tick, the field and the cell.
    pub(crate) fn error(&self) -> Error {
        let parting = catch(|| self.parting()).ok().flatten();
        let place = parting.and_then(|first| {
            let Parting { tick, differences, .. } = first.later.as_deref().unwrap_or(&first);
            let difference = differences.first()?;
            let (place, [host, guest]) = (difference.place(), &difference.values);
            Some(format!(", tick {tick}: {place} is {host} at the host and {guest} at the guest"))
        });
        let place = place.unwrap_or_else(|| ": the checksums differ".into());
        Error::wrong(format_args!("desync at turn {}{place}", self.turn))
    }

    fn parting(&self) -> Option<Parting> {
        let [host, guest] = self.traces.each_ref().map(|trace| {
            let lines: Vec<_> = trace.lines().map(|line| Ok(line.to_owned())).collect();
            Some(Run::read_trace("", lines.into_iter()).ok()??.1)
        });
        host?.compare(guest?, Self::SIDES).ok()?
    }
}

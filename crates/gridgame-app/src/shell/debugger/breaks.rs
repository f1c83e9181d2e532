//! Breakpoints: stopping just after a tick of some phase, with some event, or that changes something.

use std::collections::BTreeSet;
use std::fmt::{self, Display, Formatter};

use gridgame_core::{Checksum, Moment, State};
use gridgame_lab::explain::Target;
use gridgame_lab::{AnyLog, AnyTimeline, Audience};

use super::search::{Search, spans};
use crate::shell::table::Watched;

/// How many turns around the moment shown are searched for the names of phases and events.
const SURVEYED: u32 = 200;

#[derive(Clone, Debug, PartialEq)]
pub enum Break {
    Name(Name),
    Change(Target),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Name {
    Phase(String),
    Event(String),
}

impl Display for Break {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(Name::Phase(name)) => write!(f, "phase {name}"),
            Self::Name(Name::Event(name)) => write!(f, "event {name}"),
            Self::Change(target) => write!(f, "change of {target}"),
        }
    }
}

/// A phase or an event without its data.
pub fn bare_name(label: &str) -> &str {
    label.split(['(', '{']).next().unwrap_or(label).trim_end()
}

/// The moment just after a tick, and the break that it hit.
pub type Hit = (Moment, Break);

/// One tick, as far as breaks are concerned.
pub struct Tick {
    pub log: AnyLog,
    pub names: BTreeSet<Name>,
    pub hit: Option<Break>,
}

/// Runs the next recorded tick, if there is one.
pub fn step(timeline: &mut dyn AnyTimeline, audience: Audience, breaks: &[Break]) -> Option<Tick> {
    let phase = timeline.next_phase().filter(|_| audience == Audience::Author);
    let before = watched_values(timeline, audience, breaks);
    let log = timeline.step(audience)?;
    let events = log.events.iter().map(|event| format!("{event:?}"));
    let names = events.map(|event| Name::Event(bare_name(&event).into()));
    let names: BTreeSet<_> =
        names.chain(phase.map(|phase| Name::Phase(bare_name(&phase).into()))).collect();
    let after = watched_values(timeline, audience, breaks);
    let hit = breaks.iter().enumerate().find(|&(place, each)| match each {
        Break::Name(name) => names.contains(name),
        Break::Change(_) => before[place] != after[place],
    });
    Some(Tick { hit: hit.map(|hit| hit.1.clone()), log, names })
}

fn watched_values(
    timeline: &dyn AnyTimeline,
    audience: Audience,
    breaks: &[Break],
) -> Vec<Option<Checksum>> {
    let censored = (audience != Audience::Author).then(|| timeline.model_for(audience));
    let model: &dyn State = censored.as_deref().map_or(timeline.model(), |censored| censored);
    let value = |each: &Break| match each {
        Break::Change(target) => target.checksum(model),
        Break::Name(_) => None,
    };
    breaks.iter().map(value).collect()
}

#[derive(Default)]
pub struct Breaks {
    pub set: Vec<Break>,
    /// The phases and events that this game is known to have.
    pub names: BTreeSet<Name>,
    survey: Search<BTreeSet<Name>>,
    run: Search<Option<Hit>>,
}

impl Breaks {
    pub fn toggle(&mut self, which: &Break) {
        match self.set.iter().position(|each| each == which) {
            Some(place) => _ = self.set.remove(place),
            None => self.set.push(which.clone()),
        }
    }

    pub fn is_busy(&self) -> bool {
        self.survey.is_busy() || self.run.is_busy()
    }

    pub fn is_running(&self) -> bool {
        self.run.is_busy()
    }

    /// Starts to collect the names of the phases and events near the moment shown.
    pub fn survey(&mut self, session: &Watched) {
        let (turns, audience) = (session.now().turns, session.audience());
        let mut first = Some(Moment::after(turns.saturating_sub(SURVEYED)));
        self.survey = Search::start(session, move |timeline| {
            first.take().into_iter().for_each(|first| timeline.seek(first));
            let is_near = timeline.now().turns < turns + SURVEYED;
            Some(is_near.then(|| step(timeline, audience, &[]))??.names)
        });
    }

    /// Starts to seek the nearest hit of `breaks` between the moment shown and `limit`.
    pub fn run(&mut self, breaks: Vec<Break>, limit: Moment, session: &Watched) {
        let (now, audience) = (session.now(), session.audience());
        let mut spans = Some(spans(now, limit));
        self.run = Search::start(session, move |timeline| {
            let span = spans.as_mut()?.next()?;
            timeline.seek(span.start);
            let mut nearest = None;
            while timeline.now() < span.end
                && (limit < now || nearest.is_none())
                && let Some(tick) = step(timeline, audience, &breaks)
            {
                let hit = tick.hit.filter(|_| timeline.now() != now);
                nearest = hit.map(|hit| (timeline.now(), hit)).or(nearest);
            }
            spans.take_if(|_| nearest.is_some());
            Some(nearest)
        });
    }

    pub fn stop(&mut self) {
        self.run = Search::default();
    }

    /// The hit that a run has found, if it has.
    pub fn poll(&mut self) -> Result<Option<Hit>, String> {
        while let Some(names) = self.survey.poll()? {
            self.names.extend(names);
        }
        while let Some(finding) = self.run.poll()? {
            if finding.is_some() {
                self.stop();
                return Ok(finding);
            }
        }
        Ok(None)
    }
}

//! The ticks that changed the selected cell, field or actor.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};

use gridgame_core::{Checksum, Moment};
use gridgame_lab::Audience;
use gridgame_lab::explain::{Cause, Target};
use gridgame_view::Color;

use super::search::{Search, spans};
use super::tree::Row;
use crate::shell::table::Watched;
use crate::shell::{Command, Control};

/// How many changes are sought on each side of the moment shown, and how many are listed.
const MOST_SOUGHT: usize = 1000;
const LISTED_BEFORE: usize = 6;
const LISTED_AFTER: usize = 3;

/// The question, and the history that it was asked of.
type Question = (Target, Audience, Moment, Option<Checksum>);

#[derive(Default)]
pub struct Why {
    question: Option<Question>,
    search: Search<(Range<Moment>, Vec<Cause>)>,
    searched: Range<Moment>,
    /// By the moment just after each.
    causes: BTreeMap<Moment, Cause>,
}

impl Why {
    pub fn target(&self) -> Option<&Target> {
        self.question.as_ref().map(|question| &question.0)
    }

    pub fn is_busy(&self) -> bool {
        self.search.is_busy()
    }

    /// Takes in what was found, and starts again if the question or the history has changed.
    pub fn follow(&mut self, target: Option<Target>, session: &Watched) -> Result<(), String> {
        while let Some((span, causes)) = self.search.poll()? {
            self.searched = self.searched.start.min(span.start)..self.searched.end.max(span.end);
            self.causes.extend(causes.into_iter().map(|cause| (cause.after, cause)));
        }
        let (now, end, audience) = (session.now(), session.end(), session.audience());
        let last = session.checksums().last().copied();
        let question = target.map(|target| (target, audience, end, last));
        let has_left = !self.is_busy() && !(self.searched.start..=self.searched.end).contains(&now);
        if question != self.question || has_left {
            let search = question.as_ref().map(|question| seek_causes(question, session));
            let search = search.unwrap_or_default();
            *self = Self { question, search, searched: now..now, causes: BTreeMap::new() };
        }
        Ok(())
    }

    /// The changes nearest to `now`, each a way to go there.
    pub fn rows(&self, now: Moment, end: Moment, indent: &str) -> Vec<Row> {
        let (before, after) = (self.causes.range(..=now), self.causes.range(now..));
        let skipped = before.count().saturating_sub(LISTED_BEFORE);
        let ahead = after.filter(|cause| *cause.0 != now).count();
        let shown = self.causes.len() - skipped - ahead.saturating_sub(LISTED_AFTER);
        let row = |text: String, to, ink| (Control::new(format!("{indent}{text}"), to), ink);
        let more = |count: usize, is_all: bool, way: &str, nearest: Option<&Moment>| {
            let text = format!("{count}{} {way}", if is_all { "" } else { "+" });
            nearest.map(|&moment| row(text, Command::Seek(moment), Color::DIM))
        };
        let earlier = skipped.checked_sub(1).and_then(|place| self.causes.keys().nth(place));
        let mut rows =
            Vec::from_iter(more(skipped, self.searched.start.turns == 0, "earlier", earlier));
        rows.extend(self.causes.values().skip(skipped).take(shown).map(|cause| {
            let ink = match cause.after {
                after if after == now => Color::CYAN,
                after if after < now => Color::TEXT,
                _ => Color::DIM,
            };
            row(self.describe(cause), Command::Seek(cause.after), ink)
        }));
        let (left, later) =
            (self.causes.len() - skipped - shown, self.causes.keys().nth(skipped + shown));
        rows.extend(more(left, self.searched.end == end, "later", later));
        if self.is_busy() || rows.is_empty() {
            let text = if self.is_busy() { "Searching…" } else { "It never changes." };
            rows.push(row(text.into(), Command::Seek(now), Color::DIM));
        }
        rows
    }

    fn describe(&self, cause: &Cause) -> String {
        let phase = cause.phase.as_deref().map_or("", super::breaks::bare_name);
        let mut text = format!("{}.{} {phase}", cause.turn(), cause.tick());
        if let (Some(change), Some(target)) = (cause.changes.first(), self.target()) {
            let (place, [old, new]) = (change.place(), &change.values);
            let inner = place.strip_prefix(&target.to_string()).unwrap_or(&place);
            text += &format!("{}: {old} -> {new}", inner.replacen('.', " ", 1));
        }
        if cause.count > 1 { format!("{text} (+{})", cause.count - 1) } else { text }
    }
}

fn seek_causes(question: &Question, session: &Watched) -> Search<(Range<Moment>, Vec<Cause>)> {
    let ((target, audience, end, _), now) = (question.clone(), session.now());
    let mut sides = [Moment::default(), end].map(|limit| (spans(now, limit), 0));
    Search::start(session, move |timeline| {
        let mut open = sides.iter_mut().filter(|(_, count)| *count < MOST_SOUGHT);
        let (span, count) = open.find_map(|(spans, count)| Some((spans.next()?, count)))?;
        let mut causes = Vec::new();
        timeline.seek(span.start);
        target.causes(timeline, audience, span.clone(), |cause| {
            causes.push(cause);
            ControlFlow::Continue(())
        });
        *count += causes.len();
        Some((span, causes))
    })
}

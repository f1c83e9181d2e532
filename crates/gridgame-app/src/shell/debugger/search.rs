//! Searching a copy of the history in the background, so that the screen never waits.

use std::ops::Range;
use std::task::Poll;

use gridgame_core::Moment;
use gridgame_lab::{AnyTimeline, Session};

use crate::background::{LONGEST_SPAN, Stream};

/// A search, which ends soon after it is dropped.
pub struct Search<T> {
    /// Gone once the search is over.
    findings: Option<Stream<Result<T, String>>>,
}

impl<T> Default for Search<T> {
    fn default() -> Self {
        Self { findings: None }
    }
}

impl<T: Send + 'static> Search<T> {
    /// Calls `next`, which should take no more than one of [`spans`], until it returns `None`.
    pub fn start(
        session: &Session,
        mut next: impl FnMut(&mut dyn AnyTimeline) -> Option<T> + Send + 'static,
    ) -> Self {
        let mut copy = Some(session.fork());
        let findings = std::iter::from_fn(move || {
            copy.as_mut()?.travel(&mut next).inspect_err(|_| copy = None).transpose()
        });
        Self { findings: Some(Stream::new(findings)) }
    }

    pub fn is_busy(&self) -> bool {
        self.findings.is_some()
    }

    /// The next finding that is ready, or the panic that ended the search.
    pub fn poll(&mut self) -> Result<Option<T>, String> {
        let Some(Poll::Ready(finding)) = self.findings.as_mut().map(Stream::poll) else {
            return Ok(None);
        };
        self.findings.take_if(|_| finding.is_none());
        finding.transpose()
    }
}

/// The stretches of history from `from` to `to`, which may lie before it. They grow, so that the
/// cost of a search follows the distance to what it finds.
pub fn spans(mut from: Moment, to: Moment) -> impl Iterator<Item = Range<Moment>> {
    let mut length = 2;
    std::iter::from_fn(move || {
        length = LONGEST_SPAN.min(2 * length);
        let next = match from < to {
            true => to.min(Moment::after(from.turns + length)),
            false => to.max(Moment::after(from.turns.saturating_sub(length))),
        };
        let last = std::mem::replace(&mut from, next);
        (last != next).then(|| last.min(next)..last.max(next))
    })
}

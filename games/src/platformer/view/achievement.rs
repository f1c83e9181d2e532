//! An achievement, which is fed by events.

use std::collections::BTreeSet;

use gridgame::realtime::Id;
use gridgame::view::realtime::{Events, Subscription};

use crate::platformer::Event;

/// Pogo: stomp on three enemies without landing. The rules know nothing of it.
pub struct Achievement {
    events: Events,
    /// Who was stomped on since the last landing. A set, so that a rewind counts nobody twice.
    stomped: Option<Subscription<BTreeSet<Id>>>,
}

impl Default for Achievement {
    fn default() -> Self {
        let mut events = Events::default();
        let stomped = events.subscribe(BTreeSet::new(), |stomped, event| match *event {
            Event::Stomped(id) => _ = stomped.insert(id),
            Event::Landed(_) => stomped.clear(),
            _ => {}
        });
        Self { events, stomped: Some(stomped) }
    }
}

impl Achievement {
    pub fn is_earned(&self) -> bool {
        self.stomped.is_none()
    }

    /// Earning it drops the subscription, so it is earned once.
    pub fn is_earned_by(&mut self, event: &Event) -> bool {
        self.events.publish(event);
        self.stomped.take_if(|stomped| stomped.state().len() >= 3).is_some()
    }
}

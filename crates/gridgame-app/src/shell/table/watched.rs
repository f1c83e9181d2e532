//! A session as its audience may see it.

use std::ops::Deref;

use gridgame_core::{Checksum, Moment, State};
use gridgame_lab::{Audience, Error, Session};

/// A session whose model reaches the view and the debugger only with its secrets hidden.
pub struct Watched {
    session: Session,
    audience: Audience,
    /// The model without its secrets, if it has any from this audience.
    censored: Option<Box<dyn State + Send>>,
    /// In a network game in real time, what is shown instead: a later turn, with its checksum.
    ahead: Option<((u32, Checksum), Box<dyn State + Send>)>,
    version: u64,
}

impl Watched {
    pub fn new(session: Session) -> Self {
        Self { session, audience: Audience::Author, censored: None, ahead: None, version: 0 }
    }

    pub fn seen(&self) -> &dyn State {
        let other = self.ahead.as_ref().map(|ahead| &ahead.1).or(self.censored.as_ref());
        other.map_or(self.session.model(), |model| &**model)
    }

    /// How many turns are finished in what is seen.
    pub fn turns_seen(&self) -> u32 {
        self.ahead.as_ref().map_or(self.session.now().turns, |((turns, _), _)| *turns)
    }

    pub fn show_ahead(&mut self, ahead: Option<&Session>) {
        let place =
            |ahead: &Session| (ahead.now().turns, ahead.checksums()[ahead.now().turns as usize]);
        if ahead.map(place) != self.ahead.as_ref().map(|shown| shown.0) {
            self.ahead = ahead.map(|ahead| (place(ahead), ahead.model_for(self.audience)));
            self.version += 1;
        }
    }

    pub fn audience(&self) -> Audience {
        self.audience
    }

    /// A number that differs whenever what is seen may differ.
    pub fn version(&self) -> u64 {
        self.version
    }

    pub fn show_to(&mut self, audience: Audience) {
        if std::mem::replace(&mut self.audience, audience) != audience {
            self.change(|_| {});
        }
    }

    pub fn change<T>(&mut self, change: impl FnOnce(&mut Session) -> T) -> T {
        let result = change(&mut self.session);
        self.censored =
            (self.audience != Audience::Author).then(|| self.session.model_for(self.audience));
        self.version += 1;
        result
    }

    /// Trades sessions with `other`. Each keeps its audience.
    pub fn swap(&mut self, other: &mut Self) {
        self.change(|ours| other.change(|theirs| std::mem::swap(ours, theirs)));
    }

    /// Ends the recording, with play standing at `present`.
    pub fn close_at(&mut self, present: Moment) -> Result<(), Error> {
        self.change(|session| {
            if session.recording().is_some() {
                // Failing here only leaves the ending out of the closing line.
                let _ = session.travel(|timeline| timeline.seek(present));
            }
            session.close()
        })
    }

    pub fn take_recording_error(&mut self) -> Option<Error> {
        self.session.take_recording_error()
    }
}

impl Deref for Watched {
    type Target = Session;

    fn deref(&self) -> &Session {
        &self.session
    }
}

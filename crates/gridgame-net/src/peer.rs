//! What a host and a guest have in common.

use std::time::Duration;

use gridgame_core::{Seat, State, Status};
use gridgame_lab::{Audience, Error, Session};

use crate::message::LONGEST_INPUT;
use crate::netcode::Merger;
use crate::rollback::Round;
use crate::{Company, Desync, Netcode};

/// How long a guest tries to rejoin, and a host that has finished waits for it.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// One end of a network game.
pub trait Peer {
    /// Receives and sends what is due by `now`, on a clock that never goes back. Call it often.
    fn poll(&mut self, now: Duration);

    /// The game, once it has arrived.
    fn game(&self) -> Option<&Match>;

    /// The game, once it has arrived.
    fn game_mut(&mut self) -> Option<&mut Match>;

    /// Plays for this peer's seat, if [`wants_input`](Self::wants_input). Where the seats play
    /// together, each call is one time step.
    fn give(&mut self, choice: Choice<'_>);

    /// How the game ended, once no more turns will come. Its recording is closed by then.
    fn ending(&self) -> Option<&Result<(), Error>>;

    /// Leaves the game because of `reason`. A host's guests are told.
    fn stop(&mut self, reason: Error);

    /// Whether there is nothing left to send or wait for.
    fn is_done(&self) -> bool;

    /// Whether it is this peer's move, or in real time, whether a time step can be taken.
    fn wants_input(&self) -> bool {
        self.ending().is_none() && self.game().is_some_and(Match::wants_input)
    }
}

/// What a player does with its move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice<'a> {
    /// Gives this input. The other peers predict that nothing follows it.
    Once(&'a str),
    /// Holds the keys that make this input. The other peers predict that they stay down.
    Held(&'a str),
    /// Lets a time step pass.
    Nothing,
}

impl<'a> Choice<'a> {
    pub(crate) fn text(self) -> &'a str {
        if let Self::Once(text) | Self::Held(text) = self { text } else { "" }
    }
}

/// A network game as one peer knows it.
pub struct Match {
    pub(crate) netcode: Netcode,
    pub(crate) session: Session,
    pub(crate) seat: Option<Seat>,
    pub(crate) company: Company,
    pub(crate) round: Option<Round>,
    /// The input that the host has yet to answer.
    pub(crate) pending: Option<String>,
    pub(crate) rejection: Option<(String, String)>,
    /// Whether the host has all our inputs, and we have all its turns.
    pub(crate) is_current: bool,
    pub(crate) desync: Option<Desync>,
}

impl Match {
    pub(crate) fn new(netcode: Netcode, session: Session, seat: Option<Seat>) -> Self {
        let (company, round, pending, rejection, desync) = Default::default();
        Self {
            netcode,
            session,
            seat,
            company,
            round,
            pending,
            rejection,
            is_current: true,
            desync,
        }
    }

    /// The confirmed turns. A guest of a game with secrets has only its views until the end.
    pub fn session(&self) -> &Session {
        &self.session
    }

    /// In real time, the game as it is to be shown: past the confirmed turns, perhaps on guesses.
    pub fn ahead(&self) -> Option<&Session> {
        self.round.as_ref().map(|round| &round.ahead)
    }

    /// This peer's seat, or `None` for a spectator.
    pub fn seat(&self) -> Option<Seat> {
        self.seat
    }

    /// Who is connected.
    pub fn company(&self) -> &Company {
        &self.company
    }

    /// False while a guest is rejoining or catching up.
    pub fn is_current(&self) -> bool {
        self.is_current
    }

    /// The desync that stopped the game, if one did.
    pub fn desync(&self) -> Option<&Desync> {
        self.desync.as_ref()
    }

    /// Whether every seat acts in every turn.
    pub fn is_played_together(&self) -> bool {
        self.merger().is_some()
    }

    /// A copy of the model for a bot to choose this seat's input from, unless the game is over there.
    pub fn model_for_bot(&self) -> Option<Box<dyn State + Send>> {
        let session = self.ahead().unwrap_or(&self.session);
        (session.status() == Status::Playing).then(|| match self.merger().zip(self.seat) {
            Some((merger, seat)) => (merger.sit)(session.model(), seat),
            None => session.model_for(Audience::Author),
        })
    }

    /// Takes the input that was not played, and the reason.
    pub fn take_rejection(&mut self) -> Option<(String, String)> {
        self.rejection.take()
    }

    /// How many of the time steps that are `due` to take. A peer that leads sits some out.
    pub fn pace(&mut self, due: u32) -> u32 {
        let Some(round) = &mut self.round else { return due };
        let skipped = due.min(round.lead).min(1);
        round.lead -= skipped;
        due - skipped
    }

    pub(crate) fn merger(&self) -> Option<Merger> {
        self.netcode.together.filter(|_| self.session.seats() > 1)
    }

    fn wants_input(&self) -> bool {
        if self.is_played_together() {
            return self.round.as_ref().is_some_and(Round::can_advance);
        }
        let is_ours = self.seat == Some(self.session.player()) && self.pending.is_none();
        is_ours && self.is_current && self.session.status() == Status::Playing
    }

    /// The choice, or nothing in place of one that is too long to send.
    pub(crate) fn bounded<'a>(&mut self, choice: Choice<'a>) -> Choice<'a> {
        if choice.text().len() <= LONGEST_INPUT {
            return choice;
        }
        let reason = format!("over a network an input is at most {LONGEST_INPUT} bytes");
        self.rejection = Some((choice.text().into(), reason));
        Choice::Nothing
    }

    /// Closes the recording, and returns the worse of its failure and `ending`.
    pub(crate) fn close(&mut self, ending: Result<(), Error>) -> Result<(), Error> {
        self.round = None;
        let ending = self.desync.as_ref().map_or(ending, |desync| Err(desync.error()));
        ending.and(self.session.close())
    }
}

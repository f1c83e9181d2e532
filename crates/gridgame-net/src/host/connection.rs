//! One guest as the host sees it, and how far it has been told the game.

use std::time::Duration;

use gridgame_core::Seat;
use gridgame_lab::{Error, Session};

use super::Place;
use crate::channel::{Channel, WINDOW};
use crate::message::{LONGEST_INPUT, ToGuest};
use crate::seen::SeenTurn;
use crate::{Company, Link, Match};

/// How long a connection is kept without a token, or once it has been told to go.
const GRACE: Duration = Duration::from_secs(10);

pub struct Connection {
    pub channel: Channel,
    /// `None` before it has shown a token, and again once it is on its way out.
    pub member: Option<Member>,
    pub was_admitted: bool,
    pub is_dismissed: bool,
    pub is_lost: bool,
    /// When it arrived, or was dismissed.
    since: Duration,
}

pub struct Member {
    pub seat: Option<Seat>,
    pub last_turn: u32,
    /// Whether it has found the game, the rules and the start to be its own.
    pub is_ready: bool,
    /// Whether it is being sent the whole game, and not views.
    pub knows_all: bool,
    /// The first turn that has not been sent; 0 is the start.
    pub next: u32,
    pub was_told_end: bool,
    pub company: Option<Company>,
}

impl Connection {
    pub fn new(link: Box<dyn Link>, now: Duration) -> Self {
        let channel = Channel::new(link, 2 * LONGEST_INPUT, now);
        let (member, was_admitted, is_dismissed, is_lost) = Default::default();
        Self { channel, member, was_admitted, is_dismissed, is_lost, since: now }
    }

    /// Closes the connection once what has been sent has arrived.
    pub fn dismiss(&mut self, now: Duration) {
        (self.member, self.is_dismissed, self.since) = (None, true, now);
    }

    pub fn refuse(&mut self, reason: impl Into<String>, now: Duration) {
        self.channel.send(&ToGuest::Refused(reason.into()));
        self.dismiss(now);
    }

    pub fn is_finished(&self, now: Duration) -> bool {
        let has_overstayed = !self.member.as_ref().is_some_and(|member| member.is_ready)
            && now > self.since + if self.was_admitted { 3 * GRACE } else { GRACE };
        self.is_lost || has_overstayed || self.is_dismissed && self.channel.backlog() == 0
    }

    /// Its seat, or `Some(None)` for a spectator, once it is ready.
    pub fn place_taken(&self) -> Option<Option<Seat>> {
        self.member.as_ref().filter(|member| member.is_ready).map(|member| member.seat)
    }

    pub fn is_player(&self) -> bool {
        self.place_taken().flatten().is_some()
    }

    pub fn has_turn(&self, turn: u32) -> bool {
        self.member.as_ref().is_some_and(|member| member.next > turn)
    }

    /// Queues the news, but only as fast as the guest takes it.
    pub fn feed(&mut self, game: &Match, places: &[Place], ending: Option<&Result<(), Error>>) {
        let Some(member) = &mut self.member else { return };
        let place = places.iter().find(|place| place.seat == member.seat);
        let views = &place.expect("a member has shown a place's token").views;
        while self.channel.backlog() < WINDOW
            && let Some(message) = member.news(game, views, ending)
        {
            self.channel.send(&message);
        }
    }
}

impl Member {
    fn news(
        &mut self,
        game: &Match,
        views: &[SeenTurn],
        ending: Option<&Result<(), Error>>,
    ) -> Option<ToGuest> {
        if self.next > 0 && ending.is_none() && self.company.as_ref() != Some(&game.company) {
            return Some(ToGuest::Company(self.company.insert(game.company.clone()).clone()));
        }
        if !self.knows_all && self.next as usize >= views.len() {
            // The secrets are told once the game has ended.
            ending?;
            (self.knows_all, self.next) = (true, 0);
        }
        let message = match self.next {
            next if !self.knows_all => ToGuest::View(views[next as usize].clone()),
            next if next <= game.session.end().turns => whole_turn(&game.session, next),
            _ if self.was_told_end => return None,
            _ => {
                let problem = ending?.as_ref().err().map(Error::to_string);
                self.was_told_end = true;
                return Some(ToGuest::End(problem));
            }
        };
        self.next += 1;
        Some(message)
    }
}

fn whole_turn(session: &Session, turn: u32) -> ToGuest {
    let checksum = session.checksums()[turn as usize];
    if let Some(input) = session.input(turn) {
        return ToGuest::Turn { input, checksum };
    }
    let start = session.start();
    let settings = start.settings.into_iter().map(|setting| (setting.key, setting.value)).collect();
    ToGuest::Start { seed: start.seed, level: start.level, settings, checksum }
}

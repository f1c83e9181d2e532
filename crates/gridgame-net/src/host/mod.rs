//! The peer that holds the true game.

mod connection;
mod requests;

use std::time::Duration;

use gridgame_core::{Moment, Seat, Status};
use gridgame_lab::{Error, Session, TurnFailure, catch};

use crate::message::{Relay, ToGuest};
use crate::rollback::Round;
use crate::seen::SeenTurn;
use crate::{Choice, Company, Door, Match, Netcode, PATIENCE, Peer, Token};
use connection::Connection;

/// The most connections that have yet to show a token. A new one pushes out the oldest.
const MOST_STRANGERS: usize = 32;
/// The most connections that are taken in one poll, so that a newcomer is heard before a crowd
/// can push it out.
const MOST_ARRIVALS: usize = 4;

/// A game that guests can join. The host plays one seat, and each other seat has a token.
pub struct Host {
    game: Match,
    door: Door,
    connections: Vec<Connection>,
    /// One for each seat of a guest, and then one for spectators.
    places: Vec<Place>,
    last_turn: u32,
    rounds: u32,
    ending: Option<Result<(), Error>>,
    now: Duration,
    ended_at: Duration,
}

struct Place {
    seat: Option<Seat>,
    token: Token,
    /// In a game with secrets, what is seen from here of the start and of each turn.
    views: Vec<SeenTurn>,
    /// Whether someone has joined here, and not yet received the end.
    awaits_end: bool,
}

impl Host {
    /// Hosts `session`, which has no turns yet, and plays `seat` of it. The game stops after
    /// `last_turn`, if it lasts that long.
    ///
    /// # Errors
    /// If there is no such seat, or the game has secrets and no [`WIRE`](gridgame_core::Game::WIRE).
    pub fn new(
        netcode: Netcode,
        session: Session,
        seat: Seat,
        last_turn: u32,
        door: Door,
    ) -> Result<Self, Error> {
        let (name, seats) = (netcode.rules.name, session.seats());
        let views = netcode.views.filter(|_| netcode.hides_state());
        if seat >= seats || session.end().turns > 0 {
            return Err(Error::unusable("a host needs a new game, and one of its seats"));
        } else if netcode.hides_state() && views.is_none() {
            let reason = format!("{name} has secrets, so it needs Game::WIRE to be hosted");
            return Err(Error::unusable(reason));
        }
        let place = |seat| {
            let mut bytes = [0; 16];
            getrandom::fill(&mut bytes).map_err(Error::unusable)?;
            let start = catch(|| views.map(|views| (views.of_start)(&*session, seat)));
            let views = start.map_err(Error::wrong)?.into_iter().collect();
            Ok(Place { seat, token: Token(u128::from_le_bytes(bytes)), views, awaits_end: false })
        };
        let guests = (0..seats).filter(|&other| other != seat).map(Some).chain([None]);
        let places = guests.map(place).collect::<Result<_, Error>>()?;
        let (connections, rounds, ending, now, ended_at) = Default::default();
        let game = Match::new(netcode, session, Some(seat));
        let mut host =
            Self { game, door, connections, places, last_turn, rounds, ending, now, ended_at };
        host.count_company();
        Ok(host)
    }

    /// The token of each guest's seat, and last the one that spectators share.
    pub fn tokens(&self) -> impl Iterator<Item = (Option<Seat>, Token)> {
        self.places.iter().map(|place| (place.seat, place.token))
    }

    /// Plays a turn. If the rules fail, that ends the game.
    fn play(&mut self, input: &str) -> Result<(), String> {
        let turn = self.game.session.end().turns + 1;
        let played = match self.game.netcode.hides_state() {
            true => self.play_hidden(input, turn),
            false => self.game.session.play(input),
        };
        match played {
            Err(TurnFailure::Refused(reason)) => return Err(reason),
            Err(failure) => self.stop(failed_turn(turn, input, &failure)),
            Ok(()) => self.end_if_over(),
        }
        Ok(())
    }

    fn play_hidden(&mut self, input: &str, turn: u32) -> Result<(), TurnFailure> {
        let views = self.game.netcode.views.expect("it was checked at the start");
        let seats: Vec<_> = self.places.iter().map(|place| place.seat).collect();
        self.game.session.submit(input)?;
        let seen = self.game.session.travel(|timeline| {
            let seen = (views.of_turn)(timeline, &seats);
            timeline.seek(Moment::after(turn));
            seen
        });
        let seen = seen.map_err(TurnFailure::Crashed)?;
        self.places.iter_mut().zip(seen).for_each(|(place, turn)| place.views.push(turn));
        Ok(())
    }

    fn end_if_over(&mut self) {
        let session = &self.game.session;
        let is_over = session.status() != Status::Playing || session.end().turns >= self.last_turn;
        if is_over && self.ending.is_none() {
            self.end(Ok(()));
        }
    }

    fn end(&mut self, ending: Result<(), Error>) {
        (self.ending, self.ended_at) = (Some(self.game.close(ending)), self.now);
    }

    fn admit_arrivals(&mut self) {
        for link in std::iter::from_fn(&mut self.door).take(MOST_ARRIVALS) {
            self.connections.push(Connection::new(link, self.now));
        }
        let strangers = self.connections.iter_mut().rev().filter(|other| other.member.is_none());
        strangers.skip(MOST_STRANGERS).for_each(|oldest| oldest.is_lost = true);
    }

    fn count_company(&mut self) {
        let present = || self.connections.iter().filter_map(Connection::place_taken);
        let is_absent = |&seat: &Seat| present().all(|taken| taken != Some(seat));
        let absent = self.places.iter().filter_map(|place| place.seat).filter(is_absent).collect();
        let spectators = present().filter(Option::is_none).count() as u32;
        self.game.company = Company { absent, spectators };
    }

    fn player(&mut self, seat: Seat) -> Option<&mut Connection> {
        self.connections.iter_mut().find(|other| other.place_taken() == Some(Some(seat)))
    }

    /// Real-time play runs while every seat is taken, and starts afresh when a player is back.
    fn run_round(&mut self) -> Result<(), String> {
        let (Some(merger), Some(seat)) = (self.game.merger(), self.game.seat) else {
            return Ok(());
        };
        let turns = self.game.session.end().turns;
        let players = || self.connections.iter().filter(|other| other.is_player());
        if self.ending.is_some() || !self.game.company.absent.is_empty() {
            self.game.round = None;
        } else if self.game.round.is_none() && players().all(|player| player.has_turn(turns)) {
            self.rounds += 1;
            self.game.round = Some(Round::new(self.rounds, merger, &self.game.session, seat)?);
            let players = self.connections.iter_mut().filter(|other| other.is_player());
            players.for_each(|player| player.channel.send(&ToGuest::Go(self.rounds)));
        }
        for relay in self.game.round.as_mut().map(Round::poll).transpose()?.unwrap_or_default() {
            self.pass_on(relay, seat);
        }
        Ok(())
    }

    fn pass_on(&mut self, relay: Relay, from: Seat) {
        if let Some(player) = self.player(relay.seat) {
            player.channel.send(&ToGuest::Relay(Relay { seat: from, ..relay }));
        }
    }
}

fn failed_turn(turn: u32, input: &str, failure: &TurnFailure) -> Error {
    Error::wrong(format_args!("turn {turn}: {}", failure.describe(input)))
}

impl Peer for Host {
    fn poll(&mut self, now: Duration) {
        self.now = now;
        self.admit_arrivals();
        for place in 0..self.connections.len() {
            self.connections[place].is_lost |= self.hear(place).is_err();
        }
        self.connections.retain(|connection| !connection.is_finished(now));
        self.count_company();
        if let Err(failure) = self.run_round() {
            self.stop(Error::wrong(failure));
        }
        for connection in &mut self.connections {
            connection.feed(&self.game, &self.places, self.ending.as_ref());
            connection.channel.flush();
        }
    }

    fn game(&self) -> Option<&Match> {
        Some(&self.game)
    }

    fn game_mut(&mut self) -> Option<&mut Match> {
        Some(&mut self.game)
    }

    fn give(&mut self, choice: Choice<'_>) {
        self.end_if_over();
        if !self.wants_input() {
            return;
        }
        let choice = self.game.bounded(choice);
        if let Some(round) = &mut self.game.round {
            for input in round.advance(choice) {
                if self.ending.is_none()
                    && let Err(reason) = self.play(&input)
                {
                    let turn = self.game.session.end().turns + 1;
                    self.stop(failed_turn(turn, &input, &TurnFailure::Refused(reason)));
                }
            }
        } else if choice != Choice::Nothing
            && let Err(reason) = self.play(choice.text())
        {
            self.game.rejection = Some((choice.text().into(), reason));
        }
    }

    fn ending(&self) -> Option<&Result<(), Error>> {
        self.ending.as_ref()
    }

    fn stop(&mut self, reason: Error) {
        if self.ending.is_none() {
            self.end(Err(reason));
        }
    }

    fn is_done(&self) -> bool {
        let Some(ending) = &self.ending else { return false };
        let is_missed = |place: &Place| place.awaits_end && place.seat.is_some();
        let awaits_return = ending.is_ok() && self.places.iter().any(is_missed);
        let is_alone = self.connections.iter().all(|connection| !connection.was_admitted);
        is_alone && !awaits_return || self.now > self.ended_at + PATIENCE
    }
}

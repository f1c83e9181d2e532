//! Checking and answering what guests send. An error drops that guest's connection, and no more.

use gridgame_core::Seat;

use super::Host;
use super::connection::Member;
use crate::channel::{LARGEST_MESSAGE, MALFORMED, WINDOW};
use crate::desync::trace;
use crate::message::{LONGEST_INPUT, Relay, ToGuest, ToHost, VERSION};
use crate::rollback::read_packet;
use crate::{Desync, Token};

const MOST_SPECTATORS: usize = 32;
/// The most connections that may be taking one seat over at a time.
const MOST_FOR_A_SEAT: usize = 4;

impl Host {
    /// Takes what has arrived on the connection at `from`.
    pub(super) fn hear(&mut self, from: usize) -> Result<(), String> {
        while let Some(message) = self.connections[from].channel.receive(self.now)? {
            let connection = &self.connections[from];
            match (message, &connection.member) {
                _ if connection.is_dismissed => {}
                (ToHost::Hello { version, token, lacks, last_turn }, None) => {
                    if let Err(reason) = self.admit(from, version, token, lacks, last_turn) {
                        self.connections[from].refuse(reason, self.now);
                    }
                }
                (ToHost::Ready, Some(member)) if !member.is_ready => self.seat(from),
                (message, Some(member)) if member.is_ready => self.obey(from, message)?,
                _ => return Err(MALFORMED.into()),
            }
        }
        Ok(())
    }

    fn admit(
        &mut self,
        from: usize,
        version: u32,
        token: Token,
        lacks: u32,
        last_turn: u32,
    ) -> Result<(), String> {
        if version != VERSION {
            return Err(format!(
                "it speaks protocol version {VERSION}, and this program {version}"
            ));
        }
        let place = self.places.iter().find(|place| place.token == token);
        let seat = place.ok_or("the invite is not one of this game's")?.seat;
        let members = self.connections.iter().filter_map(|other| other.member.as_ref());
        let room = if seat.is_some() { MOST_FOR_A_SEAT } else { MOST_SPECTATORS };
        if members.filter(|member| member.seat == seat).count() >= room {
            return Err("there is no room".into());
        }
        let (rules, turns) = (self.game.netcode.rules, self.game.session.end().turns);
        let connection = &mut self.connections[from];
        let (game, rules_version) = (rules.name.into(), rules.version);
        connection.channel.send(&ToGuest::Welcome { game, rules_version, seat, turns });
        connection.was_admitted = true;
        connection.member = Some(Member {
            seat,
            last_turn,
            is_ready: false,
            knows_all: !self.game.netcode.hides_state(),
            next: lacks.min(turns + 1),
            was_told_end: false,
            company: None,
        });
        Ok(())
    }

    /// Gives a guest its place. A player that rejoins takes over from its old connection, which
    /// may not yet be known to be dead.
    fn seat(&mut self, from: usize) {
        let (seat, now) = (self.member(from).seat, self.now);
        if let Some(seat) = seat {
            if let Some(old) = self.player(seat) {
                old.refuse("the seat was taken over by another connection", now);
            }
            self.game.round = None;
            self.connections[from].channel.largest_message = LARGEST_MESSAGE;
            self.last_turn = self.last_turn.min(self.member(from).last_turn);
            self.end_if_over();
        }
        self.member(from).is_ready = true;
        self.expect_at_end(seat, true);
    }

    fn member(&mut self, from: usize) -> &mut Member {
        self.connections[from].member.as_mut().expect("only a member is obeyed")
    }

    fn expect_at_end(&mut self, seat: Option<Seat>, awaits_end: bool) {
        let places = self.places.iter_mut().filter(|place| place.seat == seat);
        places.for_each(|place| place.awaits_end = awaits_end);
    }

    fn obey(&mut self, from: usize, message: ToHost) -> Result<(), String> {
        let &mut Member { seat, knows_all, next, was_told_end, .. } = self.member(from);
        match (message, seat) {
            (ToHost::Input { turn, text }, Some(seat)) if text.len() <= LONGEST_INPUT => {
                if let Err(reason) = self.play_for(seat, turn, &text) {
                    self.connections[from].channel.send(&ToGuest::Rejected(reason));
                }
            }
            (ToHost::Relay(relay), Some(seat)) => self.relay(relay, seat)?,
            // A trace holds the whole state, so it goes only to a guest that has that already.
            (ToHost::Desync { turn, trace: theirs }, Some(_)) if knows_all && turn < next => {
                if self.game.desync.is_none() {
                    let ours = trace(&self.game.session, turn);
                    self.connections[from].channel.send(&ToGuest::Trace(ours.clone()));
                    self.game.desync = Some(Desync { turn, traces: [ours, theirs] });
                    self.end(Ok(()));
                }
            }
            (ToHost::Done, _) if was_told_end => {
                self.expect_at_end(seat, false);
                self.connections[from].dismiss(self.now);
            }
            _ => return Err(MALFORMED.into()),
        }
        Ok(())
    }

    fn play_for(&mut self, seat: Seat, turn: u32, input: &str) -> Result<(), String> {
        let session = &self.game.session;
        if self.ending.is_some() {
            // The end is on its way to the guest.
            Ok(())
        } else if self.game.is_played_together() || session.player() != seat {
            Err("it is not your turn".into())
        } else if turn != session.end().turns + 1 {
            Err("that turn has been played".into())
        } else {
            self.play(input)
        }
    }

    /// The sender of a packet is the seat whose token its connection showed, whatever it says.
    fn relay(&mut self, relay: Relay, from: Seat) -> Result<(), String> {
        if relay.packet.len() > 4 * WINDOW || relay.seat == from {
            return Err(MALFORMED.into());
        } else if Some(relay.seat) != self.game.seat {
            read_packet(&relay.packet).ok_or(MALFORMED)?;
            self.pass_on(relay, from);
        } else if let Some(round) = &mut self.game.round {
            round.deliver(&Relay { seat: from, ..relay })?;
        }
        Ok(())
    }
}

//! Whole messages, once each and in order, over a link that promises none of that.
//!
//! It also sets every limit on one connection: size, rate, backlog and silence.

use std::collections::VecDeque;
use std::time::Duration;

use gridgame_core::Wire;

use crate::{LARGEST_PACKET, Link};

/// The most bytes in a message: a start with all its content, a turn's views, or a trace.
pub const LARGEST_MESSAGE: usize = 16 << 20;
/// The most bytes that are sent before the first of them is acknowledged.
pub const WINDOW: usize = 256 << 10;
/// A peer is given up when it says nothing, or takes nothing, for this long.
pub const SILENCE: Duration = Duration::from_secs(15);
/// How much is read from a peer. The rest waits in its own buffers.
const BYTES_A_SECOND: f64 = (4 << 20) as f64;
const LONGEST_BURST: f64 = BYTES_A_SECOND / 8.0;
/// What a packet or a message counts for beyond its bytes.
const HANDLING: usize = 256;
const PAYLOAD: usize = LARGEST_PACKET - 64;
const HEARTBEAT: Duration = Duration::from_millis(500);
const FIRST_RESEND: Duration = Duration::from_millis(600);
const LAST_RESEND: Duration = Duration::from_millis(2400);
const LENGTH: usize = size_of::<u32>();

pub const MALFORMED: &str = "it sent something malformed";

/// A piece of one side's stream of bytes, and how much it has of the other's.
#[derive(Wire)]
pub struct Packet {
    pub received: u64,
    pub offset: u64,
    pub bytes: Vec<u8>,
}

pub struct Channel {
    link: Box<dyn Link>,
    /// The most bytes in a message from the peer.
    pub largest_message: usize,
    /// What the peer has not yet acknowledged, which starts at `acknowledged` in our stream.
    outgoing: VecDeque<u8>,
    acknowledged: u64,
    /// How much of `outgoing` is on its way.
    sent: usize,
    resend_wait: Duration,
    incoming: VecDeque<u8>,
    received: u64,
    owes_answer: bool,
    allowance: f64,
    now: Duration,
    heard_at: Duration,
    spoke_at: Duration,
    /// When the peer last took something, or had nothing to take.
    progressed_at: Duration,
    resend_at: Duration,
}

impl Channel {
    pub fn new(link: Box<dyn Link>, largest_message: usize, now: Duration) -> Self {
        Self {
            link,
            largest_message,
            outgoing: VecDeque::new(),
            acknowledged: 0,
            sent: 0,
            resend_wait: FIRST_RESEND,
            incoming: VecDeque::new(),
            received: 0,
            owes_answer: false,
            allowance: LONGEST_BURST,
            now,
            heard_at: now,
            spoke_at: now,
            progressed_at: now,
            resend_at: now,
        }
    }

    /// The bytes that the peer has yet to take.
    pub fn backlog(&self) -> usize {
        self.outgoing.len()
    }

    /// Queues a message for [`flush`](Self::flush).
    pub fn send(&mut self, message: &impl Wire) {
        if self.outgoing.is_empty() {
            self.progressed_at = self.now;
        }
        self.outgoing.extend(message.to_wire().to_wire());
    }

    /// The next message, or why the connection is of no more use.
    pub fn receive<M: Wire>(&mut self, now: Duration) -> Result<Option<M>, String> {
        let elapsed = now.saturating_sub(std::mem::replace(&mut self.now, now));
        self.allowance = LONGEST_BURST.min(self.allowance + elapsed.as_secs_f64() * BYTES_A_SECOND);
        while self.allowance > 0.0 {
            if let Some(bytes) = self.whole_message()? {
                self.allowance -= HANDLING as f64;
                return M::from_wire(&bytes).map(Some).ok_or_else(|| MALFORMED.into());
            }
            let Some(packet) = self.link.receive()? else { break };
            self.allowance -= (HANDLING + packet.len()) as f64;
            self.take(&packet).ok_or(MALFORMED)?;
        }
        let is_clogged = self.backlog() > 2 * LARGEST_MESSAGE;
        if now > self.heard_at + SILENCE {
            Err("it fell silent".into())
        } else if is_clogged || self.backlog() > 0 && now > self.progressed_at + SILENCE {
            Err("it is too slow".into())
        } else {
            Ok(None)
        }
    }

    fn whole_message(&mut self) -> Result<Option<Vec<u8>>, String> {
        if self.incoming.len() < LENGTH {
            return Ok(None);
        }
        let length = u32::from_le_bytes(std::array::from_fn(|place| self.incoming[place])) as usize;
        if length > self.largest_message {
            return Err(format!("it sent a message of over {} bytes", self.largest_message));
        }
        let is_whole = self.incoming.len() >= LENGTH + length;
        Ok(is_whole.then(|| self.incoming.drain(..LENGTH + length).skip(LENGTH).collect()))
    }

    fn take(&mut self, packet: &[u8]) -> Option<()> {
        let Packet { received, offset, bytes } = Packet::from_wire(packet)?;
        self.heard_at = self.now;
        let taken = usize::try_from(received.saturating_sub(self.acknowledged)).ok()?;
        if taken > self.outgoing.len() {
            return None;
        } else if taken > 0 {
            self.outgoing.drain(..taken);
            (self.acknowledged, self.sent) = (received, self.sent.saturating_sub(taken));
            (self.progressed_at, self.resend_wait) = (self.now, FIRST_RESEND);
            self.resend_at = self.now + FIRST_RESEND;
        }
        self.owes_answer |= !bytes.is_empty();
        // What lies beyond a gap will be sent again.
        let known = self.received.checked_sub(offset).and_then(|known| known.try_into().ok());
        let fresh = known.and_then(|known: usize| bytes.get(known..)).unwrap_or_default();
        self.incoming.extend(fresh);
        self.received += fresh.len() as u64;
        Some(())
    }

    /// Sends what is new or overdue, or else a sign of life if one is due.
    pub fn flush(&mut self) {
        if self.sent > 0 && self.now >= self.resend_at {
            (self.sent, self.resend_wait) = (0, LAST_RESEND.min(self.resend_wait * 2));
        }
        if self.sent == 0 {
            self.resend_at = self.now + self.resend_wait;
        }
        let end = self.outgoing.len().min(WINDOW);
        while self.sent < end || self.owes_answer || self.now >= self.spoke_at + HEARTBEAT {
            let piece = self.sent..end.min(self.sent + PAYLOAD);
            let offset = self.acknowledged + self.sent as u64;
            (self.sent, self.owes_answer, self.spoke_at) = (piece.end, false, self.now);
            let bytes = self.outgoing.range(piece).copied().collect();
            self.link.send(&Packet { received: self.received, offset, bytes }.to_wire());
        }
    }
}

//! Real-time play through `ggrs`: the seats' inputs are exchanged, and each peer runs a copy of the
//! game ahead of the turns that the host has confirmed.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

use arrayvec::ArrayString;
use ggrs::{GgrsEvent, GgrsRequest, Message, P2PSession, PlayerType, SessionBuilder, SessionState};
use gridgame_core::{Moment, Seat};
use gridgame_lab::{Session, catch};
use serde::{Deserialize, Serialize};

use crate::Choice;
use crate::channel::MALFORMED;
use crate::message::{LONGEST_INPUT, Relay};
use crate::netcode::Merger;

/// The window that `ggrs` is told of. It also forgets inputs by it, and then stalls on a packet
/// that refers to one, so we stay within a smaller window of our own, which is 0 in lockstep.
const OUTER_WINDOW: usize = 32;
/// `ggrs` holds at most 128 unacknowledged inputs, each with a few bytes of lengths.
const LARGEST_INPUTS: usize = 128 * (LONGEST_INPUT + 16);

/// One seat's part of a turn.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
struct Commands {
    text: ArrayString<LONGEST_INPUT>,
    is_held: bool,
}

struct Config;

impl ggrs::Config for Config {
    type Input = Commands;
    type InputPredictor = Self;
    /// The timeline keeps the snapshots.
    type State = ();
    type Address = Seat;
}

/// A command is given once, but a key that is down usually stays down.
impl ggrs::InputPredictor<Commands> for Config {
    fn predict(previous: Commands) -> Commands {
        if previous.is_held { previous } else { Commands::default() }
    }
}

#[derive(Default)]
struct Mail {
    arrived: Vec<(Seat, Message)>,
    to_send: Vec<(Seat, String)>,
}

struct Socket(Rc<RefCell<Mail>>);

impl ggrs::NonBlockingSocket<Seat> for Socket {
    fn send_to(&mut self, message: &Message, &seat: &Seat) {
        let packet = serde_json::to_string(message).expect("plain data can be written");
        self.0.borrow_mut().to_send.push((seat, packet));
    }

    fn receive_all_messages(&mut self) -> Vec<(Seat, Message)> {
        std::mem::take(&mut self.0.borrow_mut().arrived)
    }
}

/// Play from one confirmed turn on, for as long as every seat stays connected.
pub struct Round {
    number: u32,
    ggrs: P2PSession<Config>,
    mail: Rc<RefCell<Mail>>,
    merger: Merger,
    seat: Seat,
    /// How many turns may be played on guesses.
    window: i32,
    pub ahead: Session,
    /// How many turns were played before the round.
    first: u32,
    /// The merged input of each frame from `confirmed` on.
    inputs: VecDeque<String>,
    confirmed: i32,
    /// Time steps to sit out, so that a slower peer can catch up.
    pub lead: u32,
    failure: Option<String>,
}

impl Round {
    pub fn new(number: u32, merger: Merger, session: &Session, seat: Seat) -> Result<Self, String> {
        let (rate, mail) = (merger.turns_per_second as usize, Rc::<RefCell<Mail>>::default());
        let (window, delay) = match merger.rollback {
            true => ((rate / 3).clamp(4, 24), (rate / 30).clamp(1, 4)),
            false => (0, (rate / 5).clamp(2, 12)),
        };
        let start = || {
            // The channel decides when a peer is gone.
            let builder =
                SessionBuilder::new().with_disconnect_timeout(Duration::from_secs(1 << 20));
            let builder = builder.with_max_prediction_window(OUTER_WINDOW).with_input_delay(delay);
            let mut builder = builder.with_fps(rate)?.with_num_players(session.seats().into())?;
            for other in 0..session.seats() {
                let kind =
                    if other == seat { PlayerType::Local } else { PlayerType::Remote(other) };
                builder = builder.add_player(kind, other.into())?;
            }
            builder.start_p2p_session(Socket(Rc::clone(&mail)))
        };
        Ok(Self {
            number,
            ggrs: start().map_err(|error| error.to_string())?,
            mail,
            merger,
            seat,
            window: window as i32,
            ahead: session.fork(),
            first: session.end().turns,
            inputs: VecDeque::new(),
            confirmed: 0,
            lead: 0,
            failure: None,
        })
    }

    /// Takes a packet that has arrived. One of an earlier round is ignored.
    pub fn deliver(&mut self, relay: &Relay) -> Result<(), String> {
        if relay.round == self.number {
            let message = read_packet(&relay.packet).ok_or(MALFORMED)?;
            self.mail.borrow_mut().arrived.push((relay.seat, message));
        }
        Ok(())
    }

    /// Handles what has arrived, and returns the packets to send.
    pub fn poll(&mut self) -> Result<Vec<Relay>, String> {
        let mut failure =
            self.failure.take().or_else(|| catch(|| self.ggrs.poll_remote_clients()).err());
        for event in self.ggrs.events() {
            match event {
                GgrsEvent::WaitRecommendation { skip_frames } => self.lead = skip_frames.min(8),
                GgrsEvent::Disconnected { .. } => failure = Some("a player broke off".into()),
                _ => {}
            }
        }
        if let Some(failure) = failure {
            return Err(format!("the players' inputs cannot be put together: {failure}"));
        }
        let packets = std::mem::take(&mut self.mail.borrow_mut().to_send).into_iter();
        Ok(packets.map(|(seat, packet)| Relay { round: self.number, seat, packet }).collect())
    }

    pub fn can_advance(&self) -> bool {
        let is_running =
            self.failure.is_none() && self.ggrs.current_state() == SessionState::Running;
        // The first frame falls within the input delay, so its inputs are known to be empty.
        let frame = self.ggrs.current_frame();
        is_running && (frame == 0 || frame - self.ggrs.confirmed_frame() <= self.window)
    }

    /// Plays a time step, and returns the inputs of the turns that are now certain.
    pub fn advance(&mut self, choice: Choice<'_>) -> Vec<String> {
        let text = ArrayString::from(choice.text()).unwrap_or_default();
        let commands = Commands { text, is_held: matches!(choice, Choice::Held(_)) };
        let advanced = catch(|| {
            self.ggrs.add_local_input(self.seat.into(), commands)?;
            let mut frame = self.ggrs.current_frame();
            for request in self.ggrs.advance_frame()? {
                self.obey(request, &mut frame);
            }
            let certain = frame.min(self.ggrs.confirmed_frame() + 1);
            let count = certain - std::mem::replace(&mut self.confirmed, certain);
            Ok(self.inputs.drain(..count as usize).collect())
        });
        let advanced =
            advanced.and_then(|result| result.map_err(|e: ggrs::GgrsError| e.to_string()));
        advanced.map_err(|failure| self.failure = Some(failure)).unwrap_or_default()
    }

    fn obey(&mut self, request: GgrsRequest<Config>, frame: &mut i32) {
        match request {
            GgrsRequest::SaveGameState { cell, frame } => cell.save(frame, Some(()), None),
            GgrsRequest::LoadGameState { frame: earlier, .. } => {
                let moment = Moment::after(self.first + earlier as u32);
                // Rules that panic here will do so at the host too, which stops the game.
                _ = self.ahead.travel(|timeline| {
                    timeline.seek(moment);
                    timeline.truncate();
                });
                self.inputs.truncate((earlier - self.confirmed) as usize);
                *frame = earlier;
            }
            GgrsRequest::AdvanceFrame { inputs } => {
                let texts: Vec<_> = inputs.iter().map(|input| input.0.text.as_str()).collect();
                let input = (self.merger.merge)(self.ahead.model(), &texts);
                // After a turn that ended the game or failed, the copy waits for a rollback.
                if self.ahead.now().turns == self.first + *frame as u32 {
                    _ = self.ahead.play(&input);
                }
                self.inputs.push_back(input);
                *frame += 1;
            }
        }
    }
}

/// `ggrs` unpacks inputs without a limit, so a few bytes could ask it for all of the memory.
pub fn read_packet(packet: &str) -> Option<Message> {
    let packet: serde_json::Value = serde_json::from_str(packet).ok()?;
    if let Some(inputs) = packet.pointer("/body/Input") {
        let packed = Vec::<u8>::deserialize(inputs.get("bytes")?).ok()?;
        let length = catch(|| bitfield_rle::decode_len(packed)).ok()?;
        length.ok().filter(|&length| length <= LARGEST_INPUTS)?;
    }
    Message::deserialize(packet).ok()
}

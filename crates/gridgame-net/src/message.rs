//! What hosts and guests say to each other.
//!
//! The first variant of each side keeps its form in every version, so that a mismatch of versions
//! can be told.

use gridgame_core::{Checksum, Seat, Wire};

use crate::Token;
use crate::seen::SeenTurn;

pub const VERSION: u32 = 1;
/// The most bytes in one seat's input.
pub const LONGEST_INPUT: usize = 1024;

#[derive(Wire)]
pub enum ToHost {
    Hello {
        version: u32,
        token: Token,
        /// The first turn that the guest lacks; 0 is the start.
        lacks: u32,
        /// The turn after which the guest wants to stop.
        last_turn: u32,
    },
    /// The game, the rules and the start are the same here.
    Ready,
    Input {
        turn: u32,
        text: String,
    },
    Relay(Relay),
    /// This turn went differently here.
    Desync {
        turn: u32,
        trace: String,
    },
    /// The end has arrived.
    Done,
}

#[derive(Wire)]
pub enum ToGuest {
    Refused(String),
    Welcome {
        game: String,
        rules_version: u32,
        seat: Option<Seat>,
        /// How many turns have been played.
        turns: u32,
    },
    /// All that the game starts from. In a game with secrets it comes after the last view.
    Start {
        seed: u64,
        level: Option<String>,
        settings: Vec<(String, String)>,
        checksum: Checksum,
    },
    Turn {
        input: String,
        checksum: Checksum,
    },
    /// The start or a turn of a game with secrets.
    View(SeenTurn),
    Company(Company),
    /// Why the guest's input was not played.
    Rejected(String),
    /// Real-time play starts from the last turn, as a round of this number.
    Go(u32),
    Relay(Relay),
    /// How the turn of a desync went at the host.
    Trace(String),
    /// No more turns will come, and if something went wrong, what.
    End(Option<String>),
}

/// A packet of `ggrs` on its way through the host.
#[derive(Wire)]
pub struct Relay {
    pub round: u32,
    /// Whom it is for when it is sent, and whom it is from when it arrives.
    pub seat: Seat,
    pub packet: String,
}

/// Who is connected.
#[derive(Wire, Clone, Debug, Default, PartialEq, Eq)]
pub struct Company {
    /// The seats whose players are not there.
    pub absent: Vec<Seat>,
    /// How many are watching.
    pub spectators: u32,
}

//! All that hosts and guests need of a network.

/// The most bytes in a packet.
pub const LARGEST_PACKET: usize = 16 << 10;

/// One connection. It may lose, delay, repeat and reorder packets, and must never block.
/// Dropping it closes it.
pub trait Link {
    /// Sends a packet, or drops it if it cannot. One that is sent before the connection is open
    /// is best kept until then.
    fn send(&mut self, packet: &[u8]);

    /// The next packet that has arrived, if any has.
    ///
    /// # Errors
    /// Why the connection has ended, or could not be made.
    fn receive(&mut self) -> Result<Option<Vec<u8>>, String>;
}

/// Starts a new connection to the host, each time that a guest needs one.
pub type Dial = Box<dyn FnMut() -> Box<dyn Link>>;

/// Gives a host the next connection that is waiting, if one is.
pub type Door = Box<dyn FnMut() -> Option<Box<dyn Link>>>;

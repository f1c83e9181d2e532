//! Links over WebSocket, on sockets that never block.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{IpAddr, SocketAddr, TcpListener, TcpStream, ToSocketAddrs};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::{mem, thread};

use gridgame_lab::Error;
use tungstenite::handshake::MidHandshake;
use tungstenite::handshake::server::{NoCallback, ServerHandshake};
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{HandshakeError, Message, WebSocket};

use crate::channel::{SILENCE, WINDOW};
use crate::{Dial, Door, Invite, LARGEST_PACKET, Link};

/// Listens at `address`, where port 0 is any free one. Returns the door for a
/// [`Host`](crate::Host), and the address for its invites.
///
/// # Errors
/// If the address cannot be listened at.
pub fn listen(address: SocketAddr) -> Result<(Door, SocketAddr), Error> {
    let open = || {
        let listener = TcpListener::bind(address)?;
        listener.set_nonblocking(true)?;
        let mut bound = listener.local_addr()?;
        if bound.ip().is_unspecified() {
            bound.set_ip(own_address(bound.is_ipv4())?);
        }
        io::Result::Ok((listener, bound))
    };
    let cannot = |error| Error::unusable(format_args!("cannot listen at {address}: {error}"));
    let (listener, bound) = open().map_err(cannot)?;
    let door = move || {
        let stream = Metered::new(listener.accept().ok()?.0).ok()?;
        stream.stream.set_nonblocking(true).ok()?;
        let accepted = tungstenite::accept_with_config(stream, Some(config()));
        Some(Box::new(Socket::after(accepted)) as Box<dyn Link>)
    };
    Ok((Box::new(door), bound))
}

/// The address of this machine that others are most likely to reach.
fn own_address(is_ipv4: bool) -> io::Result<IpAddr> {
    let interfaces = if_addrs::get_if_addrs()?.into_iter();
    let fitting = interfaces.filter(|interface| interface.ip().is_ipv4() == is_ipv4);
    let best = fitting
        .min_by_key(|found| (found.is_loopback(), !found.is_oper_up(), found.is_link_local()));
    best.map(|interface| interface.ip()).ok_or_else(|| io::Error::other("there is no network"))
}

/// A way to the host of `invite`. Each connection is opened by a short-lived thread.
pub fn dial(invite: &Invite) -> Dial {
    let invite = invite.clone();
    Box::new(move || {
        let ((sender, receiver), invite) = (mpsc::channel(), invite.clone());
        thread::spawn(move || {
            _ = sender
                .send(connect(&invite).map_err(|error| format!("{}: {error}", invite.address)));
        });
        Box::new(Socket::Dialling(receiver, Vec::new()))
    })
}

fn connect(invite: &Invite) -> io::Result<Box<WebSocket<Metered>>> {
    let mut stream = Err(io::Error::other("the name has no address"));
    for address in invite.address.to_socket_addrs()? {
        stream = stream.or_else(|_| TcpStream::connect_timeout(&address, SILENCE));
    }
    let stream = Metered::new(stream?)?;
    stream.stream.set_read_timeout(Some(SILENCE))?;
    let opened = tungstenite::client::client_with_config(invite.url(), stream, Some(config()));
    let (socket, _) = opened.map_err(|error| io::Error::other(error.to_string()))?;
    socket.get_ref().stream.set_nonblocking(true)?;
    Ok(Box::new(socket))
}

fn config() -> WebSocketConfig {
    let reading = WebSocketConfig::default().read_buffer_size(LARGEST_PACKET);
    let reading =
        reading.max_message_size(Some(LARGEST_PACKET)).max_frame_size(Some(LARGEST_PACKET));
    reading.write_buffer_size(0).max_write_buffer_size(2 * WINDOW)
}

/// A stream that gives only so many bytes for each packet that is asked for, so that an endless
/// run of empty fragments cannot hold the reader.
struct Metered {
    stream: TcpStream,
    allowance: usize,
}

impl Metered {
    const ALLOWANCE: usize = 2 * LARGEST_PACKET;

    fn new(stream: TcpStream) -> io::Result<Self> {
        stream.set_nodelay(true)?;
        Ok(Self { stream, allowance: Self::ALLOWANCE })
    }
}

impl Read for Metered {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.allowance == 0 {
            return Err(ErrorKind::WouldBlock.into());
        }
        let count = self.stream.read(buffer)?;
        self.allowance = self.allowance.saturating_sub(count);
        Ok(count)
    }
}

impl Write for Metered {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}

type Accepting = ServerHandshake<Metered, NoCallback>;

enum Socket {
    /// With the packets that wait to be sent.
    Dialling(Receiver<Result<Box<WebSocket<Metered>>, String>>, Vec<Vec<u8>>),
    Accepting(Box<MidHandshake<Accepting>>),
    Open(Box<WebSocket<Metered>>),
    Closed(String),
}

impl Socket {
    fn after(handshake: Result<WebSocket<Metered>, HandshakeError<Accepting>>) -> Self {
        match handshake {
            Ok(socket) => Self::Open(Box::new(socket)),
            Err(HandshakeError::Interrupted(partway)) => Self::Accepting(Box::new(partway)),
            Err(HandshakeError::Failure(error)) => Self::Closed(error.to_string()),
        }
    }

    /// Takes the opening as far as it goes without waiting.
    fn open(self) -> Self {
        match self {
            Self::Accepting(partway) => Self::after(partway.handshake()),
            Self::Dialling(receiver, waiting) => match receiver.try_recv() {
                Ok(Ok(socket)) => {
                    let mut open = Self::Open(socket);
                    waiting.iter().for_each(|packet| open.send(packet));
                    open
                }
                Ok(Err(reason)) => Self::Closed(reason),
                Err(TryRecvError::Empty) => Self::Dialling(receiver, waiting),
                Err(error) => Self::Closed(error.to_string()),
            },
            settled => settled,
        }
    }
}

impl Link for Socket {
    fn send(&mut self, packet: &[u8]) {
        match self {
            // A full buffer loses the packet, and a broken socket shows when it is read.
            Self::Open(socket) => _ = socket.send(Message::binary(packet.to_vec())),
            Self::Dialling(_, waiting) => waiting.push(packet.to_vec()),
            Self::Accepting(_) | Self::Closed(_) => {}
        }
    }

    fn receive(&mut self) -> Result<Option<Vec<u8>>, String> {
        *self = mem::replace(self, Self::Closed(String::new())).open();
        let socket = match self {
            Self::Open(socket) => socket,
            Self::Closed(reason) => return Err(reason.clone()),
            Self::Dialling(..) | Self::Accepting(_) => return Ok(None),
        };
        socket.get_mut().allowance = Metered::ALLOWANCE;
        _ = socket.flush();
        match socket.read() {
            Ok(Message::Binary(packet)) => Ok(Some(packet.into())),
            Ok(Message::Ping(_) | Message::Pong(_)) => Ok(None),
            Err(tungstenite::Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => Ok(None),
            Ok(_) => Err("the connection was closed".into()),
            Err(error) => Err(error.to_string()),
        }
    }
}

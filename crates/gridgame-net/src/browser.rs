//! Links over a browser's WebSocket.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use js_sys::{ArrayBuffer, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::{BinaryType, MessageEvent, WebSocket};

use crate::channel::WINDOW;
use crate::{Dial, Invite, LARGEST_PACKET, Link};

/// The most packets that wait, as they do while the page is hidden. Later ones are lost.
const MOST_WAITING: usize = 256;

/// A way to the host of `invite`.
pub fn dial(invite: &Invite) -> Dial {
    let invite = invite.clone();
    Box::new(move || Box::new(Socket::open(&invite)))
}

struct Socket {
    address: String,
    /// `None` if the browser would not even try.
    socket: Option<WebSocket>,
    unsent: Vec<Vec<u8>>,
    arrived: Rc<RefCell<VecDeque<Vec<u8>>>>,
    _listener: Closure<dyn Fn(MessageEvent)>,
}

impl Socket {
    fn open(invite: &Invite) -> Self {
        let arrived = Rc::new(RefCell::new(VecDeque::new()));
        let queue = arrived.clone();
        let listener = Closure::<dyn Fn(_)>::new(move |message: MessageEvent| {
            if let Ok(packet) = message.data().dyn_into::<ArrayBuffer>()
                && packet.byte_length() as usize <= LARGEST_PACKET
                && queue.borrow().len() < MOST_WAITING
            {
                queue.borrow_mut().push_back(Uint8Array::new(&packet).to_vec());
            }
        });
        let socket = WebSocket::new(&invite.url()).ok().inspect(|socket| {
            socket.set_binary_type(BinaryType::Arraybuffer);
            socket.set_onmessage(Some(listener.as_ref().unchecked_ref()));
        });
        let address = invite.address.clone();
        Self { address, socket, unsent: Vec::new(), arrived, _listener: listener }
    }

    fn flush(&mut self) {
        let is_settled = |socket: &&WebSocket| socket.ready_state() != WebSocket::CONNECTING;
        let Some(socket) = self.socket.as_ref().filter(is_settled) else { return };
        for packet in self.unsent.drain(..) {
            // A full buffer loses the packet, and a broken socket shows when it is read.
            if (socket.buffered_amount() as usize) < 2 * WINDOW {
                _ = socket.send_with_u8_array(&packet);
            }
        }
    }
}

impl Link for Socket {
    fn send(&mut self, packet: &[u8]) {
        self.unsent.push(packet.to_vec());
        self.flush();
    }

    fn receive(&mut self) -> Result<Option<Vec<u8>>, String> {
        self.flush();
        let packet = self.arrived.borrow_mut().pop_front();
        let reason = match self.socket.as_ref().map(WebSocket::ready_state) {
            None => "a page that came over https cannot connect to ws://",
            // A browser does not tell a page why.
            Some(WebSocket::CLOSED) if packet.is_none() => "the connection failed or was closed",
            Some(_) => return Ok(packet),
        };
        Err(format!("{}: {reason}", self.address))
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        if let Some(socket) = &self.socket {
            socket.set_onmessage(None);
            _ = socket.close();
        }
    }
}

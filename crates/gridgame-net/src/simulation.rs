//! A seeded network in memory that delays, drops, repeats and reorders packets, for tests.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, VecDeque};
use std::rc::{Rc, Weak};
use std::time::Duration;

use gridgame_core::Rng;

use crate::{Dial, Door, Link};

/// How bad a [`Network`] is. The default is perfect.
#[derive(Clone, Copy, Debug, Default)]
pub struct Weather {
    /// The mean time that a packet takes. Each takes from half of this to one and a half times it.
    pub delay: Duration,
    /// Of a hundred packets, how many are lost.
    pub lost: u32,
    /// Of a hundred packets, how many arrive twice.
    pub repeated: u32,
}

/// The network between one host and its guests, with a clock of its own.
#[derive(Clone)]
pub struct Network(Rc<Air>);

struct Air {
    weather: Weather,
    rng: RefCell<Rng>,
    now: Cell<Duration>,
    packets: Cell<u64>,
    /// How often all the links have been cut.
    cuts: Cell<u32>,
    callers: RefCell<VecDeque<End>>,
}

/// Packets on their way in one direction, by time of arrival.
type Lane = Rc<RefCell<BTreeMap<(Duration, u64), Vec<u8>>>>;

struct End {
    air: Weak<Air>,
    cuts: u32,
    inward: Lane,
    outward: Lane,
}

impl Network {
    /// A network whose mishaps follow from `seed`.
    pub fn new(seed: u64, weather: Weather) -> Self {
        let (now, packets, cuts, callers) = Default::default();
        Self(Rc::new(Air { weather, rng: Rng::new(seed).into(), now, packets, cuts, callers }))
    }

    /// Lets time pass, and returns the time.
    pub fn pass(&self, time: Duration) -> Duration {
        self.0.now.update(|now| now + time);
        self.0.now.get()
    }

    /// Breaks every link that is open.
    pub fn cut(&self) {
        self.0.cuts.update(|cuts| cuts + 1);
    }

    /// The host's door.
    pub fn door(&self) -> Door {
        let air = Rc::clone(&self.0);
        Box::new(move || Some(Box::new(air.callers.borrow_mut().pop_front()?)))
    }

    /// A guest's way to the host.
    pub fn dial(&self) -> Dial {
        let air = Rc::clone(&self.0);
        Box::new(move || {
            let lanes = [Lane::default(), Lane::default()];
            let [guest, host] = [0, 1].map(|side| End {
                air: Rc::downgrade(&air),
                cuts: air.cuts.get(),
                inward: Rc::clone(&lanes[side]),
                outward: Rc::clone(&lanes[1 - side]),
            });
            air.callers.borrow_mut().push_back(host);
            Box::new(guest)
        })
    }
}

impl Link for End {
    fn send(&mut self, packet: &[u8]) {
        let Some(air) = self.air.upgrade() else { return };
        let (Weather { delay, lost, repeated }, mut rng) = (air.weather, air.rng.borrow_mut());
        let copies =
            if rng.chance(lost, 100) { 0 } else { 1 + u32::from(rng.chance(repeated, 100)) };
        for _ in 0..copies {
            let arrival = air.now.get() + delay * rng.range(50..=150) / 100;
            air.packets.update(|count| count + 1);
            self.outward.borrow_mut().insert((arrival, air.packets.get()), packet.to_vec());
        }
    }

    fn receive(&mut self) -> Result<Option<Vec<u8>>, String> {
        let air = self.air.upgrade().filter(|air| air.cuts.get() == self.cuts);
        let (now, mut lane) = (air.ok_or("the link was cut")?.now.get(), self.inward.borrow_mut());
        match lane.first_entry() {
            Some(first) => Ok((first.key().0 <= now).then(|| first.remove())),
            None if Rc::strong_count(&self.inward) == 1 => Err("the connection was closed".into()),
            None => Ok(None),
        }
    }
}

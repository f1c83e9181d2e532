//! Each side in turn places its five ships, which may touch. Then they take one shot each, until a
//! fleet is sunk. A ship that sinks is shown to both.

use gridgame::board::Side;
use gridgame::prelude::*;

use super::ship::owner;
use super::{FLEET, Ship, sea};

#[derive(State, Text, Wire, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    #[text(".")]
    Water,
    #[text("|")]
    Shore,
    #[text("S")]
    Ship,
    #[text("o")]
    Miss,
    #[text("X")]
    Hit,
    #[text("#")]
    Wreck,
}

#[derive(State, Text, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// Lays the next ship, from this cell to the right or down.
    Place(Pos, Dir),
    /// Lays the rest of the fleet at random.
    Scatter,
    #[text("")]
    Fire(Pos),
}

#[derive(State, Clone, Copy)]
pub enum Phase {
    Place(Ship),
    Scatter,
    Fire(Pos),
    Sink(Ship),
}

#[derive(Wire, Debug, PartialEq)]
pub enum Event {
    Placed(Ship),
    Missed(Pos),
    Hit(Pos),
    Sank(Ship),
}

#[derive(State, Wire, Clone)]
pub struct Battleship {
    pub ocean: InlineGrid<Cell, 21, 10>,
    /// A ship is `None` until it is placed, and wherever it is a secret.
    pub fleets: [[Option<Ship>; 5]; 2],
    pub placed: [u8; 2],
    pub sunk: [u8; 2],
    /// The hits that each side has scored.
    pub hits: [u8; 2],
    pub turn: Side,
}

impl Game for Battleship {
    const NAME: &str = "battleship";
    const SECRETS: Option<Secrets<Self>> = Some(super::secrets::SECRETS);
    const WIRE: Option<Codec<Self>> = Codec::DERIVED;
    type Setup = ();
    type Input = Order;
    type Phase = Phase;
    type Event = Event;

    fn new(_: &(), _: &mut Rng) -> Result<Self, Invalid> {
        Ok(Self {
            ocean: InlineGrid::from_fn(|pos| owner(pos).map_or(Cell::Shore, |_| Cell::Water)),
            fleets: Default::default(),
            placed: [0, 0],
            sunk: [0, 0],
            hits: [0, 0],
            turn: Side::First,
        })
    }

    fn begin(&self, &order: &Order) -> Result<Phase, Refusal> {
        const WRONG_SEA: [&str; 2] =
            ["fire at the other sea, columns 11 to 20", "fire at the other sea, columns 0 to 9"];
        match (order, self.next_kind()) {
            (Order::Place(stern, heading), Some(kind)) => {
                let ship = Ship { kind, stern, heading };
                require(matches!(heading, Dir::Right | Dir::Down), "a ship points right or down")?;
                require(self.has_room(ship), "the ship must lie in open water in your own sea")?;
                Ok(Phase::Place(ship))
            }
            (Order::Scatter, Some(_)) => Ok(Phase::Scatter),
            (Order::Fire(_), Some(_)) => Err("place your ships first".into()),
            (Order::Fire(pos), None) => {
                require(owner(pos) == Some(!self.turn), WRONG_SEA[self.turn])?;
                require(self.is_untried(pos), "you have already fired there")?;
                Ok(Phase::Fire(pos))
            }
            (_, None) => Err("your ships are all placed".into()),
        }
    }

    fn tick(&mut self, phase: Phase, cx: &mut impl Context<Self>) -> Option<Phase> {
        match phase {
            Phase::Place(ship) => return self.launch(ship, cx),
            Phase::Scatter => {
                let berths: Vec<_> = self.berths().collect();
                let ship = *cx.rng().pick(&berths).expect("four ships cannot fill a sea");
                self.launch(ship, cx);
                return (usize::from(ship.kind) + 1 < FLEET.len()).then_some(Phase::Scatter);
            }
            Phase::Fire(pos) if self.ocean[pos] == Cell::Water => {
                self.ocean[pos] = Cell::Miss;
                cx.emit(Event::Missed(pos));
            }
            Phase::Fire(pos) => {
                self.ocean[pos] = Cell::Hit;
                self.hits[self.turn] += 1;
                cx.emit(Event::Hit(pos));
                if let Some(ship) = self.ships(!self.turn).find(|&ship| self.is_riddled(ship)) {
                    return Some(Phase::Sink(ship));
                }
            }
            Phase::Sink(ship) => {
                ship.cells().for_each(|pos| self.ocean[pos] = Cell::Wreck);
                self.sunk[!self.turn] += 1;
                cx.emit(Event::Sank(ship));
            }
        }
        self.turn = !self.turn;
        None
    }

    fn status(&self) -> Status {
        let is_beaten = usize::from(self.sunk[self.turn]) == FLEET.len();
        if is_beaten { Status::Won((!self.turn).seat()) } else { Status::Playing }
    }

    fn seats(&self) -> Seat {
        2
    }

    fn player(&self) -> Seat {
        self.turn.seat()
    }

    /// The first seat's lead in hits.
    fn score(&self) -> i64 {
        self.evaluate(0)
    }

    fn evaluate(&self, seat: Seat) -> i64 {
        Side::of(seat).lead(|side| self.hits[side].into())
    }

    fn invariants(&self) -> Result<(), Invalid> {
        Ok(Side::BOTH.into_iter().try_for_each(|side| {
            let hits = sea(!side).filter(|&pos| matches!(self.ocean[pos], Cell::Hit | Cell::Wreck));
            require(hits.count() == usize::from(self.hits[side]), "the count of hits is wrong")
        })?)
    }

    fn legal(&self, inputs: &mut Inputs<Order>) {
        if self.next_kind().is_none() {
            return inputs
                .extend(sea(!self.turn).filter(|&pos| self.is_untried(pos)).map(Order::Fire));
        }
        inputs.push(Order::Scatter);
        inputs.extend(self.berths().map(|ship| Order::Place(ship.stern, ship.heading)));
    }
}

impl Battleship {
    /// The ship that the player must place next, if any is left.
    pub fn next_kind(&self) -> Option<u8> {
        Some(self.placed[self.turn]).filter(|&kind| usize::from(kind) < FLEET.len())
    }

    pub fn ships(&self, side: Side) -> impl Iterator<Item = Ship> + use<> {
        self.fleets[side].into_iter().flatten()
    }

    pub fn is_untried(&self, pos: Pos) -> bool {
        matches!(self.ocean[pos], Cell::Water | Cell::Ship)
    }

    pub fn has_room(&self, ship: Ship) -> bool {
        ship.cells().all(|pos| owner(pos) == Some(self.turn) && self.ocean[pos] == Cell::Water)
    }

    pub(super) fn is_riddled(&self, ship: Ship) -> bool {
        ship.cells().all(|pos| self.ocean[pos] == Cell::Hit)
    }

    /// Where the next ship can go.
    fn berths(&self) -> impl Iterator<Item = Ship> {
        Ship::all(self.placed[self.turn], sea(self.turn)).filter(|&ship| self.has_room(ship))
    }

    fn launch(&mut self, ship: Ship, cx: &mut impl Context<Self>) -> Option<Phase> {
        ship.cells().for_each(|pos| self.ocean[pos] = Cell::Ship);
        self.fleets[self.turn][usize::from(ship.kind)] = Some(ship);
        self.placed[self.turn] += 1;
        cx.emit(Event::Placed(ship));
        if self.next_kind().is_none() {
            self.turn = !self.turn;
        }
        None
    }
}

use gridgame::prelude::*;
use gridgame::realtime::*;

use super::hero::{Autopilot, Hero, Legs};
use super::kinds::{Missile, Thing};
use super::parts::{Fuse, Gift, Health, HurtsPlayer, Moving, Purpose, Stage, cells};
use super::{Level, Options, Pad, Pads, Start, Tile, level};

#[derive(State, Clone)]
pub struct Platformer {
    pub tiles: Grid<Tile>,
    pub things: Actors<Thing>,
    pub effects: Components<Effect>,
    /// One for each seat.
    pub players: Vec<Player>,
    pub bag: Bag,
    pub turn: u32,
    /// The seat that a bot chooses for. It is 0 in all but a bot's own copy.
    chooser: Seat,
    enemies: Scratch<QuadTree<Id, Vec2>>,
    touched: Scratch<Vec<Id>>,
}

#[derive(State, Clone, Copy)]
pub struct Player {
    pub hero: Id,
    /// Where the hero comes back after a fall.
    pub foothold: Vec2,
}

#[derive(State, Clone, Default)]
pub struct Bag {
    pub hearts: u8,
    pub coins: u32,
    pub keys: u32,
    pub potions: u32,
    pub rockets: u32,
}

/// A passing state of any actor, with the turns that it has left.
#[derive(State, Clone, Copy, Debug)]
pub enum Effect {
    Stunned(u16),
    /// Just hurt, and safe for now.
    Blinking(u16),
    /// Safe, and deadly to touch.
    Starred(u16),
}

#[derive(State, Clone)]
pub enum Phase {
    Move(Pads),
    Touch,
    Strike,
}

#[derive(Debug, PartialEq)]
pub enum Event {
    Jumped,
    Fired,
    Landed(Vec2),
    Splashed(Vec2),
    Smashed(Pos),
    Exploded(Vec2),
    Stomped(Id),
    Defeated(Vec2),
    Took(Gift, Vec2),
    Hurt(Vec2),
    Finished(Vec2),
}

pub const HEARTS: u8 = 3;

impl Game for Platformer {
    const NAME: &str = "platformer";
    const LEVELS: &[LevelFile<'static>] = level::BUILT_IN;
    const TOGETHER: Option<Together<Self>> = Some(Together {
        merge: |_, wishes| Pads([0, 1].map(|seat| wishes[seat].unwrap_or_default().0[seat])),
        sit: |game, seat| game.chooser = seat,
        rollback: true,
    });
    type Setup = Options;
    type Input = Pads;
    type Phase = Phase;
    type Event = Event;

    fn new(options: &Options, _: &mut Rng) -> Result<Self, Invalid> {
        let Level { tiles, spawns } = Level::load(options)?;
        let count = |start| spawns.iter().filter(|spawn| spawn.start == start).count();
        require(count(Start::Hero) == 1, "a level needs exactly one hero")?;
        require(count(Start::Flag) > 0, "a level needs a flag")?;
        let Size { width, height } = tiles.size();
        require(width.max(height) <= 8192, "a level is at most 8192 cells each way")?;
        let mut things = Actors::default();
        spawns.into_iter().for_each(|spawn| _ = things.spawn(Thing::new(spawn)));
        let (_, hero) = things.iter::<Hero>().next().expect("there is a hero");
        let partner = (options.players == 2).then(|| Thing::Hero(hero.clone()));
        partner.into_iter().for_each(|partner| _ = things.spawn(partner));
        let player =
            |(hero, Hero { body, .. }): (Id, &Hero)| Player { hero, foothold: body.center };
        let players = things.iter().map(player).collect();
        let bag = Bag { hearts: HEARTS, ..Bag::default() };
        let (effects, enemies, touched) = Default::default();
        Ok(Self { tiles, things, effects, players, bag, turn: 0, chooser: 0, enemies, touched })
    }

    fn begin(&self, &pads: &Pads) -> Result<Phase, Refusal> {
        require(self.seats() == 2 || pads == pads.0[0].of(0), "there is no second hero")?;
        Ok(Phase::Move(pads))
    }

    fn tick(&mut self, phase: Phase, cx: &mut impl Context<Self>) -> Option<Phase> {
        match phase {
            Phase::Move(pads) => {
                self.pass_time(pads);
                self.move_things(pads, cx);
                Some(Phase::Touch)
            }
            Phase::Touch => {
                for seat in 0..self.seats() {
                    self.touch_things(seat, cx);
                    self.touch_tiles(seat, cx);
                }
                self.things.iter::<Missile>().next().map(|_| Phase::Strike)
            }
            Phase::Strike => {
                self.strike(cx);
                None
            }
        }
    }

    /// Two heroes lose together, and the first at the flag wins.
    fn status(&self) -> Status {
        let has_danced = |&seat: &Seat| {
            self.hero(seat).autopilot.as_ref().is_some_and(|dance| dance.turns >= 75)
        };
        match (0..self.seats()).find(has_danced) {
            Some(seat) => Status::Won(seat),
            _ if self.bag.hearts == 0 => Status::Lost,
            _ => Status::Playing,
        }
    }

    fn seats(&self) -> Seat {
        self.players.len() as Seat
    }

    fn player(&self) -> Seat {
        self.chooser
    }

    fn score(&self) -> i64 {
        self.bag.coins.into()
    }

    fn evaluate(&self, seat: Seat) -> i64 {
        let progress = i64::from(self.hero(seat).body.center.x.to_bits() >> 10);
        progress + 20 * self.score() + 500 * i64::from(self.bag.hearts)
    }

    fn invariants(&self) -> Result<(), Invalid> {
        require(self.bag.hearts <= HEARTS, "there are too many hearts")?;
        let across = 0..self.tiles.size().width;
        let is_inside = |seat| across.contains(&self.hero(seat).body.center.cell().x);
        Ok(require((0..self.seats()).all(is_inside), "a hero has left by the side")?)
    }

    fn legal(&self, inputs: &mut Inputs<Pads>) {
        inputs.extend(Pad::all().map(|pad| pad.of(self.chooser)));
    }
}

impl Platformer {
    pub fn id(&self, seat: Seat) -> Id {
        self.players[usize::from(seat)].hero
    }

    pub fn hero(&self, seat: Seat) -> &Hero {
        self.things.get(self.id(seat)).expect("a hero is never removed")
    }

    fn hero_mut(&mut self, seat: Seat) -> &mut Hero {
        self.things.get_mut(self.id(seat)).expect("a hero is never removed")
    }

    /// A level with a vane has a gust in the last two of every six seconds.
    pub fn is_gusty(&self) -> bool {
        self.turn % 360 >= 240 && self.things.parts().any(|(_, purpose)| Purpose::Vane == *purpose)
    }

    fn pass_time(&mut self, pads: Pads) {
        self.turn += 1;
        self.effects.retain(|_, effect| {
            let (Effect::Stunned(left) | Effect::Blinking(left) | Effect::Starred(left)) = effect;
            *left -= 1;
            *left > 0
        });
        if pads.0.iter().any(|pad| pad.drink) && self.bag.potions > 0 && self.bag.hearts < HEARTS {
            (self.bag.potions, self.bag.hearts) = (self.bag.potions - 1, HEARTS);
        }
        if self.is_gusty() {
            for (_, moving) in self.things.parts_mut::<Moving>().filter(|part| !part.1.wet) {
                moving.drift = const { cells("-0.03") };
            }
        }
    }

    fn index_enemies(&mut self) {
        let place = |(id, _)| Some((self.things.part::<Hitbox>(id)?.center, id));
        self.enemies.get_mut().rebuild(Fixed::ONE, self.things.parts::<Health>().filter_map(place));
    }

    fn move_things(&mut self, pads: Pads, cx: &mut impl Context<Self>) {
        self.index_enemies();
        let seats = self.seats();
        let cast = |seat| (self.id(seat), self.hero(seat).body.center, pads.0[usize::from(seat)]);
        let heroes = &[0, seats - 1].map(cast)[..seats.into()];
        let Self { tiles, bag, effects, enemies, things, .. } = self;
        let (enemies, emit) = (enemies.get_mut(), &mut |event| cx.emit(event));
        things.update(Stage { tiles, bag, effects, heroes, enemies, emit });
        (0..seats).for_each(|seat| self.end_dive(seat, cx));
    }

    /// A dive that meets the floor stuns the enemies around.
    fn end_dive(&mut self, seat: Seat, cx: &mut impl Context<Self>) {
        let Hero { body, moving, states, .. } = self.hero(seat).clone();
        if matches!(states.legs.current(), Legs::Diving) && moving.floor.is_some() {
            cx.emit(Event::Exploded(body.max() - Vec2::new(body.half.x, Fixed::ZERO)));
            self.enemies.get_mut().in_range(body.center, const { cells("3") }, |enemy| {
                self.effects.insert(enemy.item, Effect::Stunned(150));
            });
        }
    }

    fn touch_things(&mut self, seat: Seat, cx: &mut impl Context<Self>) {
        let Hero { body, moving, .. } = *self.hero(seat);
        let mut touched = std::mem::take(self.touched.get_mut());
        touched.clear();
        touched
            .extend(self.things.parts().filter(|part| body.overlaps(*part.1)).map(|part| part.0));
        for &id in &touched {
            let at = self.things.part::<Hitbox>(id).expect("it was just found").center;
            let stomps = moving.velocity.y > 0 && !moving.wet && body.center.y < at.y;
            let starred = matches!(self.effects.get(self.id(seat)), Some(Effect::Starred(_)));
            let hurts = self.things.part::<HurtsPlayer>(id).is_some()
                && !matches!(self.effects.get(id), Some(Effect::Stunned(_)));
            match self.things.part_mut::<Health>(id) {
                Some(Health(0)) => {}
                Some(health) if starred => health.0 = 0,
                Some(health) if stomps => {
                    health.0 -= 1;
                    cx.emit(Event::Stomped(id));
                    let high = self.hero(seat).controls.pad.jump;
                    self.hero_mut(seat).launch(if high { cells("0.38") } else { cells("0.26") });
                }
                _ if hurts => self.hurt(seat, cx),
                _ => self.use_thing(seat, id, at, cx),
            }
        }
        *self.touched.get_mut() = touched;
    }

    fn use_thing(&mut self, seat: Seat, id: Id, at: Vec2, cx: &mut impl Context<Self>) {
        if let Some(&gift) = self.things.part(id) {
            match gift {
                Gift::Coin => self.bag.coins += 1,
                Gift::Key => self.bag.keys += 1,
                Gift::Potion => self.bag.potions += 1,
                Gift::Rockets => self.bag.rockets += 3,
                Gift::Star => _ = self.effects.insert(self.id(seat), Effect::Starred(420)),
            }
            self.things.remove(id);
            cx.emit(Event::Took(gift, at));
        }
        match self.things.part(id) {
            Some(Purpose::Spring) => self.hero_mut(seat).launch(const { cells("0.52") }),
            Some(Purpose::Flag) if self.hero(seat).autopilot.is_none() => {
                self.hero_mut(seat).autopilot = Some(Autopilot::default());
                self.effects.insert(self.id(seat), Effect::Starred(100));
                cx.emit(Event::Finished(at));
            }
            _ => {}
        }
    }

    fn touch_tiles(&mut self, seat: Seat, cx: &mut impl Context<Self>) {
        let Hero { body, moving, ref autopilot, .. } = *self.hero(seat);
        let (cell, finished) = (body.center.cell(), autopilot.is_some());
        let is = |tiles: &Grid<Tile>, pos, tile| tiles.get(pos) == Some(&tile);
        let is_firm = |x| {
            is(&self.tiles, cell + (x, 1), Tile::Ground)
                || is(&self.tiles, cell + (x, 1), Tile::Brick)
        };
        if is(&self.tiles, cell, Tile::Spikes) && body.center.y.frac() > const { cells("0.25") } {
            self.hurt(seat, cx);
        } else if cell.y > self.tiles.size().height + 1 && !finished {
            self.effects.remove(self.id(seat));
            self.hurt(seat, cx);
            self.hero_mut(seat).body.center = self.players[usize::from(seat)].foothold;
        } else if moving.floor.is_some() && (-1..=1).all(is_firm) {
            self.players[usize::from(seat)].foothold = Vec2::center_of(cell);
        }
        let door = moving.wall.filter(|&wall| is(&self.tiles, wall, Tile::Door));
        if let Some(door) = door.filter(|_| self.bag.keys > 0) {
            self.bag.keys -= 1;
            for (mut pos, dir) in [(door, Dir::Up), (door + Dir::Down, Dir::Down)] {
                while is(&self.tiles, pos, Tile::Door) {
                    self.tiles[pos] = Tile::Air;
                    cx.emit(Event::Smashed(pos));
                    pos += dir;
                }
            }
        }
    }

    fn hurt(&mut self, seat: Seat, cx: &mut impl Context<Self>) {
        if self.effects.get(self.id(seat)).is_none() {
            self.bag.hearts = self.bag.hearts.saturating_sub(1);
            self.effects.insert(self.id(seat), Effect::Blinking(100));
            cx.emit(Event::Hurt(self.hero(seat).body.center));
            self.hero_mut(seat).launch(const { cells("0.22") });
        }
    }

    /// A missile that reaches an enemy defeats it, and is spent.
    fn strike(&mut self, cx: &mut impl Context<Self>) {
        self.index_enemies();
        let (enemies, struck) = (self.enemies.get_mut(), self.touched.get_mut());
        struck.clear();
        for (_, Missile { body, fuse, .. }) in self.things.iter_mut() {
            if let Some(enemy) = enemies.nearest(body.center, const { cells("0.6") }, |_| true) {
                cx.note(body.center.cell(), format_args!("a missile hits {}", enemy.item));
                *fuse = Fuse { turns: 0 };
                struck.push(enemy.item);
            }
        }
        for &id in &*struck {
            self.things.part_mut::<Health>(id).into_iter().for_each(|health| health.0 = 0);
        }
    }
}

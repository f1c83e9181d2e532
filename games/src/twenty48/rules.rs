use gridgame::prelude::*;

#[derive(Setup)]
pub struct Options {
    /// The tiles to start with instead of two random ones: four rows of numbers, with dots for gaps.
    pub board: Option<InlineGrid<Tile, 4, 4>>,
}

#[derive(State, Clone, Default)]
pub struct Twenty48 {
    pub tiles: InlineGrid<Tile, 4, 4>,
    pub motion: InlineGrid<Motion, 4, 4>,
    #[state(history)]
    pub score: u32,
}

/// The power of two on a tile, or 0 where there is none.
#[derive(State, Clone, Copy, Default, PartialEq, Debug)]
pub struct Tile(pub u8);

#[derive(State, Text, Clone, Copy, Default, PartialEq, Debug)]
pub enum Motion {
    #[default]
    #[text(".")]
    Still,
    Moving,
    Merged,
}

#[derive(State, Clone)]
pub enum Phase {
    /// These tiles each move one cell.
    Slide(Dir, Cells),
    Spawn,
}

#[derive(Debug, PartialEq)]
pub enum Event {
    Slid(Dir, Cells),
    Merged(Pos),
    Spawned(Pos),
}

type Cells = Bitboard<4, 4>;

pub const EMPTY: Tile = Tile(0);
pub const GOAL: Tile = Tile(11);

impl Game for Twenty48 {
    const NAME: &str = "2048";
    type Setup = Options;
    type Input = Dir;
    type Phase = Phase;
    type Event = Event;

    fn new(options: &Options, rng: &mut Rng) -> Result<Self, Invalid> {
        let mut game = Self { tiles: options.board.unwrap_or_default(), ..Self::default() };
        if game.tiles == InlineGrid::default() {
            game.spawn(rng);
            game.spawn(rng);
        }
        Ok(game)
    }

    fn begin(&self, &dir: &Dir) -> Result<Phase, Refusal> {
        let moving = self.moving(dir);
        require(!moving.is_empty(), "nothing can slide that way")?;
        Ok(Phase::Slide(dir, moving))
    }

    fn tick(&mut self, phase: Phase, cx: &mut impl Context<Self>) -> Option<Phase> {
        let Phase::Slide(dir, moving) = phase else {
            self.motion.fill(Motion::Still);
            let at = self.spawn(cx.rng());
            cx.emit(Event::Spawned(at));
            return None;
        };
        let merging = (self.tiles.select(|&tile| tile != EMPTY) & !moving) & moving.stepped(dir);
        self.tiles.slide(moving, dir, EMPTY);
        self.motion.paint(moving, Motion::Still);
        cx.emit(Event::Slid(dir, moving));
        for at in merging {
            self.tiles[at].0 += 1;
            self.score += self.tiles[at].value();
            self.motion[at] = Motion::Merged;
            cx.emit(Event::Merged(at));
        }
        let still_moving = self.moving(dir);
        self.motion.paint(still_moving, Motion::Moving);
        Some(if still_moving.is_empty() { Phase::Spawn } else { Phase::Slide(dir, still_moving) })
    }

    fn status(&self) -> Status {
        if !self.tiles.select(|tile| tile.0 >= GOAL.0).is_empty() {
            Status::Won(0)
        } else if Dir::ALL.iter().any(|&dir| !self.unblocked(dir).is_empty()) {
            Status::Playing
        } else {
            Status::Lost
        }
    }

    fn score(&self) -> i64 {
        self.score.into()
    }

    fn evaluate(&self, _: Seat) -> i64 {
        super::evaluate::evaluate(self)
    }

    fn legal(&self, inputs: &mut Inputs<Dir>) {
        inputs.extend(Dir::ALL.into_iter().filter(|&dir| !self.unblocked(dir).is_empty()));
    }
}

impl Twenty48 {
    /// The tiles that face a gap, or an equal tile that has not yet merged in this turn.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn unblocked(&self, dir: Dir) -> Cells {
        let gaps = self.tiles.select(|&tile| tile == EMPTY);
        let fresh = self.motion.select(|&motion| motion != Motion::Merged);
        let mergeable = self.tiles.same_as(dir) & fresh & fresh.stepped(dir.opposite());
        !gaps & (gaps.stepped(dir.opposite()) | mergeable)
    }

    /// When a tile moves, all the tiles behind it follow.
    fn moving(&self, dir: Dir) -> Cells {
        let (leaders, back) = (self.unblocked(dir), dir.opposite());
        let followers = (leaders | leaders.stepped(back)).stepped(back);
        (leaders | followers) & self.tiles.select(|&tile| tile != EMPTY)
    }

    fn spawn(&mut self, rng: &mut Rng) -> Pos {
        let at = self.tiles.select(|&tile| tile == EMPTY).pick(rng).expect("a slide leaves a gap");
        self.tiles[at] = Tile(1 + u8::from(rng.chance(1, 10)));
        at
    }
}

impl Tile {
    pub fn value(self) -> u32 {
        1 << self.0
    }
}

use gridgame::prelude::*;
use gridgame::{Checksum, Level};

use super::bound::{Distances, Reckoner};
use super::pushes::Walker;
use super::{Plan, collection, notation};

#[derive(Setup)]
pub struct Options {
    /// The level in XSB characters, with | between its rows.
    pub level: Plan,
}

#[derive(State, Text, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    #[text("#")]
    Wall,
    #[text("-")]
    Floor,
    #[text(".")]
    Goal,
    #[text("$")]
    Box,
    #[text("*")]
    BoxOnGoal,
    #[text("@")]
    Player,
    #[text("+")]
    PlayerOnGoal,
}

#[derive(Debug, PartialEq)]
pub enum Event {
    Walked(Pos, Dir),
    Pushed(Pos, Dir),
}

#[derive(State, Clone)]
pub struct Sokoban {
    pub board: Grid<Cell>,
    pub player: Pos,
    /// How many boxes are not on a goal.
    pub loose: u32,
    #[state(history)]
    pub moves: u32,
    #[state(history)]
    pub pushes: u32,
    pub distances: Shared<Distances>,
    walker: Scratch<Walker>,
    reckoner: Scratch<Reckoner>,
}

impl Game for Sokoban {
    const NAME: &str = "sokoban";
    const LEVELS: &[LevelFile<'static>] = include_levels!["levels.xsb"];
    type Setup = Options;
    type Input = Dir;
    type Phase = Dir;
    type Event = Event;

    fn new(options: &Options, _: &mut Rng) -> Result<Self, Invalid> {
        let board = options.level.cells().clone();
        let player = board.find(Cell::Player).chain(board.find(Cell::PlayerOnGoal)).next();
        Ok(Self {
            player: player.expect("every plan has a player"),
            loose: board.find(Cell::Box).count() as u32,
            moves: 0,
            pushes: 0,
            distances: Shared::new(Distances::new(&board)),
            walker: Scratch::default(),
            reckoner: Scratch::default(),
            board,
        })
    }

    #[inline]
    fn begin(&self, &dir: &Dir) -> Result<Dir, Refusal> {
        let ahead = self.at(self.player + dir);
        require(ahead != Cell::Wall, "a wall is in the way")?;
        require(
            !ahead.has_box() || self.at(self.player + dir + dir).is_open(),
            "the box is blocked",
        )?;
        Ok(dir)
    }

    #[inline]
    fn tick(&mut self, dir: Dir, cx: &mut impl Context<Self>) -> Option<Dir> {
        let (from, to) = (self.player, self.player + dir);
        if self.board[to].has_box() {
            self.loose += u32::from(self.board[to].is_goal());
            self.loose -= u32::from(self.board[to + dir].is_goal());
            self.put(to + dir, Cell::Box, Cell::BoxOnGoal);
            self.pushes += 1;
            cx.emit(Event::Pushed(to, dir));
        }
        self.put(from, Cell::Floor, Cell::Goal);
        self.put(to, Cell::Player, Cell::PlayerOnGoal);
        (self.player, self.moves) = (to, self.moves + 1);
        cx.emit(Event::Walked(from, dir));
        None
    }

    #[inline]
    fn status(&self) -> Status {
        // A player who has taken a step can always step back, so only a start can be shut in.
        let shut_in = || self.moves == 0 && Dir::ALL.iter().all(|dir| self.begin(dir).is_err());
        match self.loose {
            0 => Status::Won(0),
            _ if shut_in() => Status::Lost,
            _ => Status::Playing,
        }
    }

    /// The boxes on goals.
    fn score(&self) -> i64 {
        self.board.find(Cell::BoxOnGoal).count() as i64
    }

    fn evaluate(&self, _: Seat) -> i64 {
        -self.distances.total(&self.board)
    }

    fn legal(&self, inputs: &mut Inputs<Dir>) {
        inputs.extend(Dir::ALL.into_iter().filter(|dir| self.begin(dir).is_ok()));
    }

    fn invariants(&self) -> Result<(), Invalid> {
        let loose = self.board.find(Cell::Box).count();
        require(loose == self.loose as usize, "the count of loose boxes is wrong")?;
        Ok(require(self.board[self.player].has_player(), "the player is not on the board")?)
    }

    fn read_inputs(line: &str) -> Result<Vec<Dir>, Invalid> {
        notation::read_steps(line)
    }

    fn read_levels(file: LevelFile<'_>) -> Option<Vec<Level>> {
        let name = file.name.to_lowercase();
        (!name.ends_with(".json") && !name.ends_with(".toml")).then(|| collection::read(file.text))
    }

    fn lower_bound(&self) -> Option<u32> {
        self.reckoner.borrow_mut().least_pushes(self)
    }

    fn strides(&self, offer: &mut impl FnMut(u32, &[Dir])) -> bool {
        self.walker.borrow_mut().visit_pushes(self, |steps| offer(1, steps));
        true
    }

    fn solver_key(&self) -> Checksum {
        self.walker.borrow_mut().key(self)
    }
}

impl Sokoban {
    /// The edge of the board is as good as a wall.
    #[inline]
    pub fn at(&self, pos: Pos) -> Cell {
        self.board.get(pos).copied().unwrap_or(Cell::Wall)
    }

    #[inline]
    fn put(&mut self, pos: Pos, on_floor: Cell, on_goal: Cell) {
        let cell = &mut self.board[pos];
        *cell = if cell.is_goal() { on_goal } else { on_floor };
    }
}

impl Cell {
    #[inline]
    pub fn is_goal(self) -> bool {
        matches!(self, Self::Goal | Self::BoxOnGoal | Self::PlayerOnGoal)
    }

    #[inline]
    pub fn has_box(self) -> bool {
        matches!(self, Self::Box | Self::BoxOnGoal)
    }

    #[inline]
    pub fn has_player(self) -> bool {
        matches!(self, Self::Player | Self::PlayerOnGoal)
    }

    /// Neither a wall nor a box.
    #[inline]
    pub fn is_open(self) -> bool {
        self != Self::Wall && !self.has_box()
    }
}

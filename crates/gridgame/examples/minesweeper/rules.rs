use gridgame::prelude::*;
use gridgame::topology::{Diagonals, SquareMap};

#[derive(Setup)]
pub struct Options {
    /// Cells on a side.
    #[setup(default = 9, range = 4..=64)]
    size: i32,
    /// How many mines to bury.
    #[setup(default = 10, range = 1..=4000)]
    mines: u16,
}

#[derive(State, Text, Clone, Copy, PartialEq)]
pub enum Cell {
    #[text("#")]
    Covered,
    #[text("F")]
    Flagged,
    #[text("*")]
    Blown,
    /// With the number of mines around it.
    #[text("")]
    Open(u8),
}

#[derive(State, Clone)]
pub struct Minesweeper {
    pub cells: Grid<Cell>,
    /// Empty until the first dig.
    pub mines: BitGrid,
    pub mine_count: u16,
}

#[derive(State, Text, Clone, PartialEq)]
pub enum Input {
    #[text("")]
    Dig(Pos),
    Flag(Pos),
}

#[derive(State, Clone)]
pub enum Phase {
    Flag(Pos),
    /// Lays the mines away from this cell.
    Bury(Pos),
    Open(Vec<Pos>),
}

impl Game for Minesweeper {
    const NAME: &str = "minesweeper";
    type Setup = Options;
    type Input = Input;
    type Phase = Phase;
    /// A cell that was opened.
    type Event = Pos;

    fn new(options: &Options, _: &mut Rng) -> Result<Self, Invalid> {
        let size = Size::checked(options.size, options.size)?;
        require(usize::from(options.mines) + 9 <= size.area(), "there are too many mines")?;
        let cells = Grid::new(size, Cell::Covered);
        Ok(Self { cells, mines: BitGrid::new(size), mine_count: options.mines })
    }

    fn begin(&self, input: &Input) -> Result<Phase, Refusal> {
        let (Input::Dig(pos) | Input::Flag(pos)) = *input;
        match (input, self.cells.get(pos).ok_or("that cell is off the board")?) {
            (_, Cell::Open(_) | Cell::Blown) => Err("that cell is open".into()),
            (Input::Flag(_), _) => Ok(Phase::Flag(pos)),
            (_, Cell::Flagged) => Err("take the flag off first".into()),
            _ if self.mines.is_empty() => Ok(Phase::Bury(pos)),
            _ => Ok(Phase::Open(vec![pos])),
        }
    }

    fn tick(&mut self, phase: Phase, cx: &mut impl Context<Self>) -> Option<Phase> {
        let map = SquareMap::new(self.cells.size(), Diagonals::Always);
        match phase {
            Phase::Flag(pos) => {
                let flagged = self.cells[pos] == Cell::Flagged;
                self.cells[pos] = if flagged { Cell::Covered } else { Cell::Flagged };
                None
            }
            Phase::Bury(dug) => {
                let mut far: Vec<_> = map.cells().filter(|&at| map.distance(at, dug) > 1).collect();
                cx.rng().shuffle(&mut far);
                self.mines.extend(far.into_iter().take(self.mine_count.into()));
                Some(Phase::Open(vec![dug]))
            }
            Phase::Open(wave) => {
                for &pos in &wave {
                    let near = map.neighbors(pos).filter(|&at| self.mines[at]).count() as u8;
                    self.cells[pos] = if self.mines[pos] { Cell::Blown } else { Cell::Open(near) };
                    cx.emit(pos);
                }
                let safe =
                    |&pos: &Pos| map.neighbors(pos).any(|at| self.cells[at] == Cell::Open(0));
                let next: Vec<_> = self.cells.find(Cell::Covered).filter(safe).collect();
                (!next.is_empty()).then_some(Phase::Open(next))
            }
        }
    }

    fn status(&self) -> Status {
        let is_done = |(pos, cell): (Pos, &Cell)| self.mines[pos] || matches!(cell, Cell::Open(_));
        if self.cells.values().any(|&cell| cell == Cell::Blown) {
            Status::Lost
        } else if self.cells.iter().all(is_done) {
            Status::Won(0)
        } else {
            Status::Playing
        }
    }

    fn legal(&self, inputs: &mut Inputs<Input>) {
        let all = self.cells.size().cells().flat_map(|pos| [Input::Dig(pos), Input::Flag(pos)]);
        inputs.extend(all.filter(|input| self.begin(input).is_ok()));
    }
}

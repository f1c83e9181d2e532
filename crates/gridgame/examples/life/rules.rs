use std::collections::BTreeSet;

use gridgame::Level;
use gridgame::huge::CHUNK_SIDE;
use gridgame::huge::DoubleBuffer;
use gridgame::prelude::*;

use super::rle::{Pattern, Rule, read_level};

const SIDE: usize = CHUNK_SIDE as usize;

#[derive(Setup)]
pub struct Options {
    /// Cells along each side, a multiple of 32.
    #[setup(default = 4096, range = CHUNK_SIDE..=Size::MAX_SIDE)]
    pub size: i32,
    /// Whether opposite edges are joined. If not, the game stops when life reaches one.
    pub wrap: bool,
    /// The numbers of neighbours with which a cell is born, and survives.
    #[setup(default = "B3/S23")]
    pub rule: Rule,
    /// The cells to start with, in run-length encoding.
    #[setup(default = "bo$3bo$2o2b3o!")]
    pub pattern: Pattern,
}

#[derive(State, Clone)]
pub struct Life {
    pub cells: DoubleBuffer<ChunkGrid<bool>>,
    pub generation: u32,
    pub census: Census,
    pub rule: Rule,
    wrap: bool,
}

/// What is kept up to date as cells flip, so that nothing has to scan the board.
#[derive(State, Clone, Default)]
pub struct Census {
    pub population: i64,
    /// The chunks in or beside which a cell has flipped. No other can change in the next step.
    pub awake: BTreeSet<Pos>,
    touched_edge: bool,
}

#[derive(State, Text, Clone, Copy, PartialEq)]
pub enum Input {
    Step,
    #[text("")]
    Flip(Pos),
}

impl Game for Life {
    const NAME: &str = "life";
    const LEVELS: &[LevelFile<'_>] =
        include_levels!("patterns/acorn.rle", "patterns/gun.rle", "patterns/line.rle");
    type Setup = Options;
    type Input = Input;
    type Phase = Input;
    type Event = ();

    fn new(options: &Options, _: &mut Rng) -> Result<Self, Invalid> {
        let Options { size, wrap, rule, ref pattern } = *options;
        require(size % CHUNK_SIDE == 0, "the size must be a multiple of 32")?;
        let room = Pos::new(size, size) - pattern.extent;
        require(room.x.min(room.y) >= 0, "the pattern does not fit: set a larger size")?;
        let (mut cells, mut census) =
            (ChunkGrid::new(Size::new(size, size), false), Census::default());
        for &(first, length) in &pattern.runs {
            (0..length).for_each(|x| census.flip(&mut cells, first + (room.x / 2 + x, room.y / 2)));
        }
        Ok(Self { cells: DoubleBuffer::new(cells), generation: 0, census, rule, wrap })
    }

    fn begin(&self, &input: &Input) -> Result<Input, Refusal> {
        let off_board = matches!(input, Input::Flip(pos) if !self.cells.contains(pos));
        require(!off_board, "that cell is off the board").map(|()| input)
    }

    fn tick(&mut self, input: Input, _: &mut impl Context<Self>) -> Option<Input> {
        match input {
            Input::Flip(pos) => self.census.flip(&mut self.cells, pos),
            Input::Step => {
                self.generation += 1;
                self.cells.step(|old, new| {
                    for chunk in std::mem::take(&mut self.census.awake) {
                        for_each_flip(old, chunk, self.rule, |pos| self.census.flip(new, pos));
                    }
                });
            }
        }
        None
    }

    fn status(&self) -> Status {
        if self.census.touched_edge && !self.wrap { Status::Draw } else { Status::Playing }
    }

    fn score(&self) -> i64 {
        self.census.population
    }

    fn random_input(&self, _: &mut Rng, _: &mut Inputs<Input>) -> Option<Input> {
        Some(Input::Step)
    }

    fn read_levels(file: LevelFile<'_>) -> Option<Vec<Level>> {
        let settings = [".json", ".toml"].iter().any(|end| file.name.to_lowercase().ends_with(end));
        (!settings).then(|| vec![read_level(file)])
    }
}

impl Census {
    fn flip(&mut self, cells: &mut ChunkGrid<bool>, pos: Pos) {
        let cell = &mut cells[pos];
        *cell = !*cell;
        self.population += if *cell { 1 } else { -1 };
        let mut last = None;
        for near in [(-1, -1), (1, -1), (-1, 1), (1, 1)].map(|offset| pos + offset) {
            self.touched_edge |= !cells.contains(near);
            let chunk = Pos::new(near.x.div_euclid(CHUNK_SIDE), near.y.div_euclid(CHUNK_SIDE));
            if last.replace(chunk) != Some(chunk) {
                self.awake.insert(wrapped(chunk, cells));
            }
        }
    }
}

fn wrapped(chunk: Pos, cells: &ChunkGrid<bool>) -> Pos {
    let side = cells.size_in_chunks().width;
    Pos::new(chunk.x.rem_euclid(side), chunk.y.rem_euclid(side))
}

/// Visits the cells of a chunk that are born or die.
fn for_each_flip(cells: &ChunkGrid<bool>, chunk: Pos, rule: Rule, mut visit: impl FnMut(Pos)) {
    let band = |y| [-1, 0, 1].map(|x| cells.chunk(wrapped(chunk + (x, y), cells)));
    let bands = [band(-1), band(0), band(1)];
    // The chunk, with a border of one cell from its neighbours.
    let mut window = [[0u8; SIDE + 2]; SIDE + 2];
    for (row, y) in window.iter_mut().zip(SIDE - 1..) {
        let [left, middle, right] = bands[y / SIDE].map(|chunk| &chunk[y % SIDE]);
        (row[0], row[SIDE + 1]) = (left[SIDE - 1].into(), right[0].into());
        row[1..=SIDE].copy_from_slice(&middle.map(u8::from));
    }
    for (y, [above, level, below]) in (0..).zip(window.array_windows()) {
        let columns: [u8; SIDE + 2] =
            std::array::from_fn(|x| above[x].wrapping_add(level[x]).wrapping_add(below[x]));
        if columns == [0; SIDE + 2] {
            continue;
        }
        for ((x, [left, middle, right]), &alive) in
            (0..).zip(columns.array_windows()).zip(&level[1..])
        {
            let lives = rule.0[usize::from(alive)] >> (left + middle + right - alive) & 1;
            if lives != u16::from(alive) {
                visit(chunk * CHUNK_SIDE + (x, y));
            }
        }
    }
}

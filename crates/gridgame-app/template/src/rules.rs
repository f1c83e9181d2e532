//! Press a lamp to flip it and its neighbours. Light them all to win.

use gridgame::prelude::*;

/// Each field is a key for `--set`, level files and scenarios.
#[derive(Setup)]
pub struct Options {
    /// How many random presses scramble the board.
    #[setup(default = 5, range = 1..=100)]
    scramble: u32,
    /// A board to start from instead: `#` is lit and `.` is dark.
    board: Option<Grid<bool>>,
}

/// All that the future depends on. Undo, replays and the debugger come from this derive.
#[derive(State, Clone)]
pub struct Lamps {
    pub lit: Grid<bool>,
    /// `history` tells the solver that this does not make a position new.
    #[state(history)]
    pub presses: u32,
}

/// The steps of a turn, which the debugger stops between.
#[derive(State, Clone)]
pub enum Phase {
    Press(Pos),
    Spread(Pos),
}

/// What the rules tell the view.
#[derive(Debug)]
pub struct Flipped(pub Pos);

impl Game for Lamps {
    const NAME: &str = "my-game";
    type Setup = Options;
    type Input = Pos;
    type Phase = Phase;
    type Event = Flipped;

    fn new(options: &Options, rng: &mut Rng) -> Result<Self, Invalid> {
        let lit = options.board.clone().unwrap_or_else(|| scrambled(options.scramble, rng));
        Ok(Self { lit, presses: 0 })
    }

    fn begin(&self, &lamp: &Pos) -> Result<Phase, Refusal> {
        require(self.lit.contains(lamp), "there is no lamp there")?;
        Ok(Phase::Press(lamp))
    }

    fn tick(&mut self, phase: Phase, cx: &mut impl Context<Self>) -> Option<Phase> {
        match phase {
            Phase::Press(lamp) => {
                self.presses += 1;
                self.flip(lamp, cx);
                Some(Phase::Spread(lamp))
            }
            Phase::Spread(from) => {
                self.lit.size().neighbors(from).for_each(|lamp| self.flip(lamp, cx));
                None
            }
        }
    }

    fn status(&self) -> Status {
        if self.lit.values().all(|&lit| lit) { Status::Won(0) } else { Status::Playing }
    }

    /// Listing the inputs gives the game bots, hints and a solver.
    fn legal(&self, inputs: &mut Inputs<Pos>) {
        inputs.extend(self.lit.size().cells());
    }
}

impl Lamps {
    fn flip(&mut self, lamp: Pos, cx: &mut impl Context<Self>) {
        self.lit[lamp] ^= true;
        cx.emit(Flipped(lamp));
    }
}

/// Starting from a won board makes sure that it can be won.
fn scrambled(presses: u32, rng: &mut Rng) -> Grid<bool> {
    let mut lit = Grid::new(Size::new(4, 4), true);
    let mut left = presses;
    while left > 0 || lit.values().all(|&lit| lit) {
        let pressed = Pos::new(rng.range(0..4), rng.range(0..4));
        lit.size().neighbors(pressed).chain([pressed]).for_each(|lamp| lit[lamp] ^= true);
        left = left.saturating_sub(1);
    }
    lit
}

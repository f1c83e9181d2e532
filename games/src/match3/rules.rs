use gridgame::grid::Shapes;
use gridgame::prelude::*;

#[derive(Setup)]
pub struct Options {
    /// Cells in a row.
    #[setup(default = USUAL.width, range = 1..=MAX_SIDE)]
    pub width: i32,
    /// Cells in a column.
    #[setup(default = USUAL.height, range = 1..=MAX_SIDE)]
    pub height: i32,
    /// How many kinds of gem there are.
    #[setup(default = 5, range = 3..=8)]
    pub colors: u8,
    /// How many swaps the player has.
    #[setup(default = 20, range = 1..=u32::MAX)]
    pub moves: u32,
    /// The score that wins.
    #[setup(default = 2000, range = 1..=i64::MAX)]
    pub target: i64,
    /// The points for each gem cleared.
    #[setup(default = 10, range = 0..=10_000)]
    pub gem_value: i64,
    /// The gems to start with: rows of letters from A, with a dot for a random gem.
    pub board: Option<Grid<Gem>>,
}

#[derive(State, Clone)]
pub struct Match3 {
    pub gems: Grid<Gem>,
    /// The gems about to clear, numbered by the group that they clear with.
    #[state(label = |&id| if id == 0 { ".".into() } else { id.to_string() })]
    pub matches: Grid<u16>,
    /// The gems that make a match when swapped with the one to their right.
    #[state(label = |&swaps| if swaps { ">" } else { "." })]
    pub swaps_right: BitGrid,
    /// The gems that make a match when swapped with the one below.
    #[state(label = |&swaps| if swaps { "v" } else { "." })]
    pub swaps_down: BitGrid,
    /// The cells that the next tick fills from above.
    #[state(label = |&falls| if falls { "v" } else { "." })]
    pub falling: BitGrid,
    pub score: i64,
    pub moves_left: u32,
    pub target: i64,
    pub gem_value: i64,
    colors: u8,
    sets: Scratch<Sets>,
}

#[rustfmt::skip]
#[derive(State, Text, Clone, Copy, PartialEq, Debug)]
pub enum Gem {
    #[text("A")] A, #[text("B")] B, #[text("C")] C, #[text("D")] D,
    #[text("E")] E, #[text("F")] F, #[text("G")] G, #[text("H")] H,
    #[text(".")] Hole,
}

#[derive(State, Clone)]
pub enum Phase {
    Swap(Pos, Pos),
    Match { round: u32 },
    Clear { round: u32 },
    Fall { round: u32 },
    FindSwaps,
    Shuffle,
}

#[derive(Debug, PartialEq)]
pub enum Event {
    Swapped(Pos, Pos),
    Matched { at: Pos, gems: u32, round: u32 },
    Cleared(Pos),
    FellInto(Pos),
    Shuffled,
}

/// Sets of cells, in which a shape is sought in 64 places at once.
#[derive(Default)]
struct Sets {
    one_color: BitGrid,
    matched: BitGrid,
}

const USUAL: Size = Size::new(7, 7);
const MAX_SIDE: i32 = 64;
/// A large board of few colours could cascade for ever; it is shuffled instead.
const MAX_ROUNDS: u32 = 100;
const MAX_DEALS: u32 = 2000;
const GEMS: [Gem; 8] = [Gem::A, Gem::B, Gem::C, Gem::D, Gem::E, Gem::F, Gem::G, Gem::H];
const LINE: Stencil<3> = Stencil::parse("###");
const BLOCK: Stencil<4> = Stencil::parse("##\n##");
const SHAPES: (Stencil<3>, Stencil<3>, Stencil<4>) = (LINE, LINE.rotated(), BLOCK);

impl Game for Match3 {
    const NAME: &str = "match3";
    const LEVELS: &[LevelFile<'static>] = include_levels![
        "levels/1-first-steps.toml",
        "levels/2-the-fuse.toml",
        "levels/3-avalanche.toml",
        "levels/4-the-well.toml",
        "levels/5-treasury.json",
    ];
    type Setup = Options;
    type Input = (Pos, Pos);
    type Phase = Phase;
    type Event = Event;

    fn new(options: &Options, rng: &mut Rng) -> Result<Self, Invalid> {
        let size = options.size()?;
        require((3..=8).contains(&options.colors), "there are 3 to 8 colors")?;
        let given = options.board.clone().unwrap_or_else(|| Grid::new(size, Gem::Hole));
        let known = |&gem: &Gem| gem == Gem::Hole || (gem as u8) < options.colors;
        require(given.values().all(known), "the board has more kinds of gem than colors allows")?;
        let mut game = Self {
            gems: given.clone(),
            matches: Grid::new(size, 0),
            swaps_right: BitGrid::new(size),
            swaps_down: BitGrid::new(size),
            falling: BitGrid::new(size),
            score: 0,
            moves_left: options.moves,
            target: options.target,
            gem_value: options.gem_value,
            colors: options.colors,
            sets: Scratch::default(),
        };
        if let Some(at) = game.find_matches().ones().next() {
            return Err(Invalid::new(format!("the board starts with a match at {at}")));
        }
        let dealt = game.arrange(MAX_DEALS, |game, pos| {
            if given[pos] == Gem::Hole {
                game.gems[pos] = game.random_gem(rng);
            }
        });
        require(dealt, "no board like this has a move and no match")?;
        Ok(game)
    }

    fn begin(&self, &(a, b): &(Pos, Pos)) -> Result<Phase, Refusal> {
        require(self.gems.contains(a) && self.gems.contains(b), "that is off the board")?;
        require(a.dir_to(b).is_some(), "only neighbours can swap")?;
        let swaps = if a.y == b.y { &self.swaps_right } else { &self.swaps_down };
        require(swaps[a.min(b)], "that swap makes no match")?;
        Ok(Phase::Swap(a, b))
    }

    fn tick(&mut self, phase: Phase, cx: &mut impl Context<Self>) -> Option<Phase> {
        match phase {
            Phase::Swap(a, b) => {
                self.gems.swap(a, b);
                self.moves_left -= 1;
                self.swaps_right.clear();
                self.swaps_down.clear();
                cx.emit(Event::Swapped(a, b));
                Some(Phase::Match { round: 1 })
            }
            Phase::Match { round: MAX_ROUNDS } => Some(Phase::Shuffle),
            Phase::Match { round } => {
                let matched = self.number_matches(round, cx);
                Some(if matched { Phase::Clear { round } } else { Phase::FindSwaps })
            }
            Phase::Clear { round } => {
                self.clear(cx);
                Some(Phase::Fall { round })
            }
            Phase::Fall { round } => {
                self.fall(cx);
                let landed = self.falling.is_empty();
                Some(if landed { Phase::Match { round: round + 1 } } else { phase })
            }
            Phase::FindSwaps => (!self.find_swaps()).then_some(Phase::Shuffle),
            Phase::Shuffle => {
                self.shuffle(cx.rng());
                cx.emit(Event::Shuffled);
                None
            }
        }
    }

    fn status(&self) -> Status {
        if self.score >= self.target {
            Status::Won(0)
        } else if self.moves_left > 0 && self.has_swaps() {
            Status::Playing
        } else {
            Status::Lost
        }
    }

    fn score(&self) -> i64 {
        self.score
    }

    fn legal(&self, inputs: &mut Inputs<(Pos, Pos)>) {
        inputs.extend(self.swaps_right.ones().map(|pos| (pos, pos + Dir::Right)));
        inputs.extend(self.swaps_down.ones().map(|pos| (pos, pos + Dir::Down)));
    }
}

impl Options {
    fn size(&self) -> Result<Size, Invalid> {
        let asked = Size::checked(self.width, self.height)?;
        let size = self.board.as_ref().map_or(asked, Grid::size);
        require([size.width, USUAL.width].contains(&self.width), "width is not the board's")?;
        require([size.height, USUAL.height].contains(&self.height), "height is not the board's")?;
        require(size.width.max(size.height) <= MAX_SIDE, "a board is at most 64 cells a side")?;
        Ok(size)
    }
}

impl Match3 {
    fn palette(&self) -> &'static [Gem] {
        &GEMS[..usize::from(self.colors)]
    }

    fn random_gem(&self, rng: &mut Rng) -> Gem {
        GEMS[usize::from(rng.range(0..self.colors))]
    }

    fn find_matches(&mut self) -> &BitGrid {
        let palette = self.palette();
        let Sets { one_color, matched } = self.sets.get_mut();
        matched.reset(self.gems.size());
        for &color in palette {
            one_color.select(&self.gems, |&gem| gem == color);
            matched.add_shapes(one_color, SHAPES);
        }
        matched
    }

    /// Gives each group of matched gems a number, and tells whether there was any.
    fn number_matches(&mut self, round: u32, cx: &mut impl Context<Self>) -> bool {
        self.find_matches();
        let matched = &self.sets.get_mut().matched;
        let mut id = 0;
        for at in matched.ones() {
            if self.matches[at] == 0 {
                id += 1;
                let gems = spread(&mut self.matches, id, at, &|pos| {
                    matched.has(pos) && self.gems[pos] == self.gems[at]
                });
                cx.note(at, format_args!("group {id}: {gems} of {:?}", self.gems[at]));
                cx.emit(Event::Matched { at, gems, round });
            }
        }
        id > 0
    }

    fn clear(&mut self, cx: &mut impl Context<Self>) {
        self.falling.select(&self.matches, |&id| id != 0);
        for pos in self.falling.ones() {
            (self.gems[pos], self.matches[pos]) = (Gem::Hole, 0);
            self.score += self.gem_value;
            cx.emit(Event::Cleared(pos));
        }
        self.falling.smear(Dir::Up);
    }

    fn fall(&mut self, cx: &mut impl Context<Self>) {
        // In reading order, each cell takes what the one above it held.
        let mut carried = [Gem::Hole; MAX_SIDE as usize];
        for pos in self.falling.ones() {
            let above = &mut carried[pos.x as usize];
            if pos.y == 0 {
                *above = self.random_gem(cx.rng());
            }
            std::mem::swap(above, &mut self.gems[pos]);
            cx.emit(Event::FellInto(pos));
        }
        self.falling.select(&self.gems, |&gem| gem == Gem::Hole);
        self.falling.smear(Dir::Up);
    }

    fn find_swaps(&mut self) -> bool {
        let (palette, color) = (self.palette(), &mut self.sets.get_mut().one_color);
        self.swaps_right.clear();
        self.swaps_down.clear();
        for &kind in palette {
            color.select(&self.gems, |&gem| gem == kind);
            self.swaps_right.add_swaps(color, Dir::Right, SHAPES);
            self.swaps_down.add_swaps(color, Dir::Down, SHAPES);
        }
        self.has_swaps()
    }

    fn has_swaps(&self) -> bool {
        !(self.swaps_right.is_empty() && self.swaps_down.is_empty())
    }

    /// Calls `change` on every gem, and again on those that match, until there is a move but no
    /// match. False if `tries` were too few.
    fn arrange(&mut self, tries: u32, mut change: impl FnMut(&mut Self, Pos)) -> bool {
        let mut matched = BitGrid::default();
        (0..tries).any(|_| {
            if matched.is_empty() {
                self.gems.size().cells().for_each(|pos| change(self, pos));
            }
            for pos in matched.ones().flat_map(|pos| [pos; 4]) {
                if SHAPES.any_fits_over(pos, |cell| self.gems.get(cell) == Some(&self.gems[pos])) {
                    change(self, pos);
                }
            }
            matched.clone_from(self.find_matches());
            matched.is_empty() && self.find_swaps()
        })
    }

    /// Keeps the same gems if some order of them will do, and otherwise deals new ones.
    fn shuffle(&mut self, rng: &mut Rng) {
        let size = self.gems.size();
        let mut anywhere = || size.pos_at(rng.range(0..size.area()));
        if !self.arrange(100, |game, pos| game.gems.swap(pos, anywhere())) {
            self.arrange(MAX_DEALS, |game, pos| game.gems[pos] = game.random_gem(rng));
        }
    }
}

/// Writes `id` over the connected cells that belong with `pos`, and counts them.
fn spread(ids: &mut Grid<u16>, id: u16, pos: Pos, belongs: &impl Fn(Pos) -> bool) -> u32 {
    ids[pos] = id;
    let mut count = 1;
    for next in Dir::ALL.map(|dir| pos + dir) {
        if belongs(next) && ids[next] == 0 {
            count += spread(ids, id, next, belongs);
        }
    }
    count
}

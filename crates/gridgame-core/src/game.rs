//! What an author writes: the rules.

use alloc::vec::Vec;
use core::fmt::Debug;

use crate::realtime::Together;
use crate::{
    Checksum, Codec, Context, Invalid, Level, LevelFile, Refusal, Rng, Setup, State, Text,
};

/// A player's place at the table, counted from 0.
pub type Seat = u8;

/// Whether a game goes on, and if not, how it ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// The game goes on.
    Playing,
    /// This seat won. The only seat of a puzzle is 0.
    Won(Seat),
    /// Everyone lost.
    Lost,
    /// Nobody won.
    Draw,
}

impl Status {
    /// `playing`, `won`, `lost` or `draw`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Playing => "playing",
            Self::Won(_) => "won",
            Self::Lost => "lost",
            Self::Draw => "draw",
        }
    }

    /// The seat that won, if one did.
    pub fn winner(self) -> Option<Seat> {
        if let Self::Won(seat) = self { Some(seat) } else { None }
    }
}

/// The rules of a game, implemented on its model. The crate's front page has an example.
///
/// A turn starts when [`begin`](Self::begin) accepts an input and names the first phase. Then
/// [`tick`](Self::tick) runs until it names no further phase. The other methods are optional; each
/// one that is written gives the game more, such as bots or levels.
pub trait Game: State + Clone + Send {
    /// The name on the command line and in replays.
    const NAME: &'static str;

    /// Raise it when a change to the rules makes old replays play out differently.
    const RULES_VERSION: u32 = 1;

    /// The most ticks that one turn may take.
    const TICK_LIMIT: u32 = 10_000;

    /// The levels that ship with the game: see [`include_levels!`](crate::include_levels).
    const LEVELS: &'static [LevelFile<'static>] = &[];

    /// What each seat may see, in a game where that is not everything.
    const SECRETS: Option<Secrets<Self>> = None;

    /// Whether [`SECRETS`](Self::SECRETS) are declared. Read it; do not write it.
    const HAS_SECRETS: bool = Self::SECRETS.is_some();

    /// Lets a game with secrets be played over a network, where a guest is sent only its view.
    /// Derive [`Wire`](crate::Wire) on the model and the events, and write [`Codec::DERIVED`].
    const WIRE: Option<Codec<Self>> = None;

    /// In real time, how several seats act in the same turn.
    const TOGETHER: Option<Together<Self>> = None;

    /// Options and level, or `()`.
    type Setup: Setup;

    /// A player's command.
    type Input: State + Text + Clone + PartialEq + Send + Sync;

    /// Where a turn has got to, with any loop variables. A one-step game can reuse its input.
    type Phase: State + Clone + Send;

    /// What the rules tell the view, or `()`. Events are no part of the state.
    type Event: Debug + 'static;

    /// The model at the start of a game.
    ///
    /// # Errors
    /// If no game can be made of `setup`.
    fn new(setup: &Self::Setup, rng: &mut Rng) -> Result<Self, Invalid>;

    /// Checks an input and names the turn's first phase. It is not called once the game is over.
    ///
    /// # Errors
    /// If the input is not allowed now.
    fn begin(&self, input: &Self::Input) -> Result<Self::Phase, Refusal>;

    /// Does one step, and returns the next phase, or `None` at the end of the turn.
    fn tick(&mut self, phase: Self::Phase, cx: &mut impl Context<Self>) -> Option<Self::Phase>;

    /// Whether the game is over. It is asked only between turns, so a win waits for a cascade.
    fn status(&self) -> Status;

    /// How many seats play.
    fn seats(&self) -> Seat {
        1
    }

    /// The seat that gives the next input.
    fn player(&self) -> Seat {
        0
    }

    /// The score to show and report.
    fn score(&self) -> i64 {
        0
    }

    /// How good an unfinished game looks for `seat`, higher being better, within a million either
    /// way. Bots use it where they stop looking ahead.
    fn evaluate(&self, _seat: Seat) -> i64 {
        self.score()
    }

    /// Lists the inputs that [`begin`](Self::begin) accepts, in a fixed order. Where two
    /// spellings do the same thing, one is enough.
    fn legal(&self, inputs: &mut Inputs<Self::Input>) {
        inputs.listed = false;
    }

    /// A legal input, chosen at random. Write it if the game cannot list its inputs, or can choose
    /// one faster than it lists them. `buffer` is working memory.
    #[inline]
    fn random_input(&self, rng: &mut Rng, buffer: &mut Inputs<Self::Input>) -> Option<Self::Input> {
        rng.pick(buffer.list(self)?).cloned()
    }

    /// What must be true between turns, such as a count that agrees with the board. `check` asks
    /// after every turn, and play never does, so it may be slow.
    ///
    /// # Errors
    /// What is not true.
    fn invariants(&self) -> Result<(), Invalid> {
        Ok(())
    }

    /// Reads one line of an input file. Write it if a line can hold several turns.
    ///
    /// # Errors
    /// If the line is malformed.
    fn read_inputs(line: &str) -> Result<Vec<Self::Input>, Invalid> {
        Ok(alloc::vec![Self::Input::from_text(line)?])
    }

    /// Reads a level file in a format of the game's own. `None` leaves the file to the framework,
    /// which reads setup keys from JSON or TOML.
    fn read_levels(_file: LevelFile<'_>) -> Option<Vec<Level>> {
        None
    }

    /// For the solver: a cost that no way of winning from here is cheaper than, or `None` at a dead
    /// end. The closer it comes to the true cost, the less is searched.
    fn lower_bound(&self) -> Option<u32> {
        Some(0)
    }

    /// For the solver: offers larger moves, each as its cost and its inputs, such as a walk that
    /// ends in a push. Returns false to have every legal input tried instead, at a cost of 1.
    fn strides(&self, _offer: &mut impl FnMut(u32, &[Self::Input])) -> bool {
        false
    }

    /// For the solver: a key that is shared only by positions that cost the same to win. Write it
    /// if [`strides`](Self::strides) make different positions equally good.
    #[inline]
    fn solver_key(&self) -> Checksum {
        Checksum::of_position(self)
    }

    /// The model as `seat` may see it, or a spectator if that is `None`.
    fn seen_by(&self, seat: Option<Seat>) -> Self {
        let mut view = self.clone();
        if let Some(secrets) = Self::SECRETS {
            (secrets.hide)(&mut view, seat);
        }
        view
    }

    /// An event of the turn that led to this model as `seat` may see it, or `None` if it is hidden.
    fn event_seen_by(&self, event: Self::Event, seat: Option<Seat>) -> Option<Self::Event> {
        match Self::SECRETS {
            Some(secrets) => (secrets.event)(self, event, seat),
            None => Some(event),
        }
    }

    /// An input about to be played on this model as `seat` may see it, or `None` if it is hidden.
    fn input_seen_by(&self, input: &Self::Input, seat: Option<Seat>) -> Option<Self::Input> {
        match Self::SECRETS {
            Some(secrets) => (secrets.input)(self, input.clone(), seat),
            None => Some(input.clone()),
        }
    }
}

/// A game's one declaration of what each seat may see. Views, events, history and bots all go
/// through it. Wherever a seat is optional, `None` is a spectator.
///
/// What `hide` leaves must hold all that the seat knows, so events and inputs may tell it no more.
pub struct Secrets<G: Game> {
    /// Blanks what the seat may not see.
    pub hide: fn(&mut G, Option<Seat>),
    /// Draws afresh, at random, all that `hide` blanks, so that it fits what the seat sees. Bots
    /// search these guesses.
    pub guess: fn(&mut G, Option<Seat>, &mut Rng),
    /// What the seat learns of an event, given the model after it.
    pub event: Censor<G, G::Event>,
    /// What the seat learns of an input, given the model before it.
    pub input: Censor<G, G::Input>,
}

/// Passes on what a seat may see of a `T`, if anything.
type Censor<G, T> = fn(&G, T, Option<Seat>) -> Option<T>;

/// A reusable list of legal inputs.
#[derive(Clone, Debug)]
pub struct Inputs<I> {
    items: Vec<I>,
    listed: bool,
    /// While only their number is wanted, how many inputs were counted without being made.
    unmade: Option<usize>,
}

impl<I> Default for Inputs<I> {
    fn default() -> Self {
        Self { items: Vec::new(), listed: true, unmade: None }
    }
}

impl<I> Inputs<I> {
    /// Adds an input.
    #[inline]
    pub fn push(&mut self, input: I) {
        self.items.push(input);
    }

    /// Refills the list from [`Game::legal`]. `None` if the game cannot list its inputs.
    #[inline]
    pub fn list<G: Game<Input = I>>(&mut self, model: &G) -> Option<&[I]> {
        self.refill(model, None).then_some(&self.items)
    }

    /// How many inputs [`list`](Self::list) would give. Those that the game adds from an iterator
    /// of known length are counted without being made.
    #[inline]
    pub fn count<G: Game<Input = I>>(&mut self, model: &G) -> Option<usize> {
        self.refill(model, Some(0)).then(|| self.items.len() + self.unmade.take().unwrap_or(0))
    }

    #[inline]
    fn refill<G: Game<Input = I>>(&mut self, model: &G, unmade: Option<usize>) -> bool {
        self.items.clear();
        (self.listed, self.unmade) = (true, unmade);
        model.legal(self);
        self.listed
    }
}

impl<I> Extend<I> for Inputs<I> {
    #[inline]
    fn extend<T: IntoIterator<Item = I>>(&mut self, inputs: T) {
        let inputs = inputs.into_iter();
        if let Some(unmade) = &mut self.unmade
            && let (least, Some(most)) = inputs.size_hint()
            && least == most
        {
            *unmade += least;
        } else {
            // `for_each` lets nested iterators run as plain loops.
            inputs.for_each(|input| self.items.push(input));
        }
    }
}

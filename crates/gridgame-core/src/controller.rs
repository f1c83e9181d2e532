//! The two-state machine that runs a game's turns.

use alloc::string::String;

use crate::context::Surroundings;
use crate::state::{Form, Part, summarize};
use crate::{
    Checksum, Game, Hasher, Inputs, Invalid, Refusal, Rng, Silent, Sink, State, Status, TurnError,
    require,
};

/// A game in progress: either ready for an input, or working through the phases of a turn.
///
/// It holds all that the future depends on, so a clone is a snapshot, at any tick. It keeps no
/// history; for that, wrap it in a [`Timeline`](crate::Timeline).
///
/// ```
/// use gridgame_core::prelude::*;
///
/// # #[derive(State, Clone)]
/// # struct Tally { total: u32 }
/// # impl Game for Tally {
/// #     const NAME: &str = "tally";
/// #     type Setup = ();
/// #     type Input = u32;
/// #     type Phase = u32;
/// #     type Event = ();
/// #     fn new(_: &(), _: &mut Rng) -> Result<Self, Invalid> { Ok(Self { total: 0 }) }
/// #     fn begin(&self, &add: &u32) -> Result<u32, Refusal> { require(add < 9, "no").map(|()| add) }
/// #     fn tick(&mut self, add: u32, _: &mut impl Context<Self>) -> Option<u32> {
/// #         self.total += add;
/// #         None
/// #     }
/// #     fn status(&self) -> Status { Status::Playing }
/// # }
/// // `Tally` adds up inputs below 9.
/// let mut game = Controller::<Tally>::new(&(), 0)?;
/// game.play(&3)?;
/// let snapshot = game.clone();
/// assert!(game.play(&9).is_err());
/// assert_eq!((game.model().total, game.checksum()), (3, snapshot.checksum()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Controller<G: Game> {
    model: G,
    phase: Option<G::Phase>,
    rng: Rng,
    ticks: u32,
    status: Status,
}

impl<G: Game> Controller<G> {
    /// Starts a game.
    ///
    /// # Errors
    /// If the rules can make no game of `setup`.
    pub fn new(setup: &G::Setup, seed: u64) -> Result<Self, Invalid> {
        let mut rng = Rng::new(seed);
        Ok(Self::from_model(G::new(setup, &mut rng)?, rng))
    }

    /// Takes up a model between two turns, such as a position built for a test or a search.
    #[inline]
    pub fn from_model(model: G, rng: Rng) -> Self {
        Self { status: model.status(), model, phase: None, rng, ticks: 0 }
    }

    /// The model.
    #[inline]
    pub fn model(&self) -> &G {
        &self.model
    }

    /// The source of the coming rolls. Keep it from players and bots.
    #[inline]
    pub fn rng(&self) -> &Rng {
        &self.rng
    }

    /// Replaces the coming rolls, as a search does to sample chance.
    #[inline]
    pub fn reroll(&mut self, rng: Rng) {
        self.rng = rng;
    }

    /// Does what [`from_model`](Self::from_model) does in place, so that buffers are kept.
    #[inline]
    pub fn restart(&mut self, model: &G, rng: Rng) {
        self.model.copy_from(model);
        (self.status, self.phase, self.rng, self.ticks) = (model.status(), None, rng, 0);
    }

    /// The phase that the next tick runs, or `None` when ready for an input.
    #[inline]
    pub fn phase(&self) -> Option<&G::Phase> {
        self.phase.as_ref()
    }

    /// How the game stood at the end of the last finished turn.
    #[inline]
    pub fn status(&self) -> Status {
        self.status
    }

    /// The checksum of the model, the phase and the RNG.
    #[inline]
    pub fn checksum(&self) -> Checksum {
        Checksum::of(self)
    }

    /// The inputs that would be accepted now, or `None` if the game cannot list them.
    #[inline]
    pub fn legal<'a>(&self, buffer: &'a mut Inputs<G::Input>) -> Option<&'a [G::Input]> {
        let listed = buffer.list(&self.model)?;
        Some(if self.takes_input() { listed } else { &[] })
    }

    /// How many inputs [`legal`](Self::legal) would give, which is often found faster.
    #[inline]
    pub fn count_legal(&self, buffer: &mut Inputs<G::Input>) -> Option<usize> {
        let count = buffer.count(&self.model)?;
        Some(if self.takes_input() { count } else { 0 })
    }

    /// A legal input chosen with `rng`, or `None` if there is none.
    #[inline]
    pub fn random_input(&self, rng: &mut Rng, buffer: &mut Inputs<G::Input>) -> Option<G::Input> {
        if self.takes_input() { self.model.random_input(rng, buffer) } else { None }
    }

    /// Starts a turn, which [`tick`](Self::tick) then advances.
    ///
    /// # Errors
    /// If the rules refuse the input, a turn is under way or the game is over. Nothing changes.
    pub fn submit(&mut self, input: &G::Input) -> Result<(), Refusal> {
        self.phase = Some(self.begin(input)?);
        Ok(())
    }

    /// Does one step of the current phase, if there is one.
    ///
    /// # Errors
    /// If the turn has used up [`Game::TICK_LIMIT`], or the phase fails it.
    pub fn tick(&mut self, sink: &mut impl Sink<G::Event>) -> Result<(), TurnError> {
        match self.phase.take() {
            Some(phase) => self.run(phase, 1, sink),
            None => Ok(()),
        }
    }

    /// Plays a whole turn, unwatched.
    ///
    /// # Errors
    /// As for [`submit`](Self::submit) and [`tick`](Self::tick).
    #[inline]
    pub fn play(&mut self, input: &G::Input) -> Result<(), TurnError> {
        self.play_watched(input, &mut Silent)
    }

    /// Plays a whole turn, and gives its events and notes to `sink`.
    ///
    /// # Errors
    /// As for [`submit`](Self::submit) and [`tick`](Self::tick).
    #[inline]
    pub fn play_watched(
        &mut self,
        input: &G::Input,
        sink: &mut impl Sink<G::Event>,
    ) -> Result<(), TurnError> {
        let phase = self.begin(input)?;
        self.run(phase, u32::MAX, sink)
    }

    #[inline]
    fn takes_input(&self) -> bool {
        self.phase.is_none() && self.status == Status::Playing
    }

    #[inline]
    fn begin(&self, input: &G::Input) -> Result<G::Phase, Refusal> {
        require(self.phase.is_none(), "a turn is under way")?;
        require(self.status == Status::Playing, "the game is over")?;
        self.model.begin(input)
    }

    /// Runs at most `most` ticks, starting with `phase`.
    #[inline]
    fn run(
        &mut self,
        mut phase: G::Phase,
        most: u32,
        sink: &mut impl Sink<G::Event>,
    ) -> Result<(), TurnError> {
        let end = self.ticks.saturating_add(most).min(G::TICK_LIMIT);
        let mut cx = Surroundings { rng: &mut self.rng, sink, failure: None };
        for _ in self.ticks..end {
            let next = self.model.tick(phase, &mut cx);
            if let Some(reason) = cx.failure {
                self.ticks = 0;
                return Err(TurnError::Failed(reason));
            }
            let Some(next) = next else {
                self.ticks = 0;
                self.status = self.model.status();
                return Ok(());
            };
            phase = next;
        }
        self.ticks = end;
        let phase = self.phase.insert(phase);
        if end < G::TICK_LIMIT { Ok(()) } else { Err(endless(phase, end)) }
    }
}

#[cold]
fn endless(phase: &dyn State, limit: u32) -> TurnError {
    TurnError::Endless { phase: phase.label(), limit }
}

impl<G: Game> State for Controller<G> {
    #[inline]
    fn hash_into(&self, hasher: &mut Hasher) {
        if hasher.covers_history() {
            self.rng.hash_into(hasher);
        }
        self.model.hash_into(hasher);
        self.phase.hash_into(hasher);
    }

    fn form(&self) -> Form<'_> {
        Form::Record("Controller")
    }

    fn visit_parts<'a>(&'a self, visit: &mut dyn FnMut(Part<'a>)) {
        visit(Part::field("model", &self.model));
        visit(Part::field("phase", &self.phase));
        visit(Part::field("rng", &self.rng));
    }

    fn label(&self) -> String {
        summarize(self)
    }

    #[inline]
    fn copy_from(&mut self, source: &Self) {
        self.model.copy_from(&source.model);
        self.phase.copy_from(&source.phase);
        self.rng.clone_from(&source.rng);
        (self.ticks, self.status) = (source.ticks, source.status);
    }

    fn heap_bytes(&self, earlier: Option<&Self>) -> usize {
        self.model.heap_bytes(earlier.map(Self::model)) + self.phase.heap_bytes(None)
    }
}

//! A player that chooses its own inputs.

use gridgame_core::{Checksum, Controller, Game, Inputs, Rng, Status};

use crate::error::play;
use crate::outlook::Outlook;
use crate::survey::Survey;
use crate::{BotError, BotSpec, Limits, Solution, Strategy, mcts, search, solve};

/// The positions that the solver may try for a hint, or for a bot that has no budget of its own.
const PUZZLE_WORK: u32 = 200_000;

/// A player for any game. It can play several seats, and keeps an RNG for each.
pub struct Bot<G: Game> {
    spec: BotSpec,
    seed: u64,
    rngs: Vec<Rng>,
    buffer: Inputs<G::Input>,
    survey: Option<Survey>,
    /// What is left of a puzzle's solution, last input first, each with the position that it is for.
    plan: Vec<(Checksum, G::Input)>,
    /// How many turns to play before asking the solver again, after it has failed.
    patience: u32,
}

impl<G: Game> Bot<G> {
    /// A bot whose choices follow from `seed`. The game's own seed will do, and gives nothing away.
    pub fn new(spec: BotSpec, seed: u64) -> Self {
        let (rngs, plan, buffer) = (Vec::new(), Vec::new(), Inputs::default());
        Self { spec, seed, rngs, buffer, survey: None, plan, patience: 0 }
    }

    /// An input for the seat whose turn it is, chosen from what that seat may see.
    ///
    /// # Errors
    /// If the game is over, or its rules offer no input or one that cannot be played.
    pub fn choose(&mut self, model: &G) -> Result<G::Input, BotError> {
        if model.status() != Status::Playing {
            return Err(BotError::GameOver);
        }
        let input = self.think(model)?;
        model.begin(&input).map_err(|refusal| BotError::unplayable(&input, refusal.into()))?;
        Ok(input)
    }

    fn think(&mut self, model: &G) -> Result<G::Input, BotError> {
        /// Keeps the bots' streams apart from others that are drawn from the game's seed.
        const STREAMS: u64 = 0xb075 << 32;
        let (seat, strategy) = (usize::from(model.player()), self.spec.strategy);
        while self.rngs.len() <= seat {
            self.rngs.push(Rng::stream(self.seed, STREAMS + self.rngs.len() as u64));
        }
        let think = match strategy {
            Strategy::Random => return self.any_input(model, seat).ok_or(BotError::NoInput),
            Strategy::Greedy => search::greedy,
            Strategy::Search => search::deepen,
            Strategy::Mcts => mcts::choose,
        };
        let survey = *self.survey.get_or_insert_with(|| Survey::of(model));
        if strategy == Strategy::Search
            && survey.is_puzzle()
            && let Some(input) = self.follow_plan(model)?
        {
            return Ok(input);
        }
        let budget = self.spec.budget.unwrap_or(survey.default_budget(strategy));
        think(Outlook::new(model, &mut self.rngs[seat], &mut self.buffer), budget.max(1))
    }

    fn any_input(&mut self, model: &G, seat: usize) -> Option<G::Input> {
        let view = G::HAS_SECRETS.then(|| model.seen_by(Some(model.player())));
        view.as_ref().unwrap_or(model).random_input(&mut self.rngs[seat], &mut self.buffer)
    }

    /// The next input of a solution, which is searched for only when play has left the last one.
    fn follow_plan(&mut self, model: &G) -> Result<Option<G::Input>, BotError> {
        const TURNS_BETWEEN_TRIES: u32 = 1000;
        let position = Checksum::of_position(model);
        if self.plan.last().is_none_or(|step| step.0 != position) {
            self.plan.clear();
            if self.patience > 0 {
                self.patience -= 1;
                return Ok(None);
            }
            let work = self.spec.budget.unwrap_or(PUZZLE_WORK);
            let (mut game, solution) = solve_blind(model, work, self.seed)?;
            let Solution::Solved { inputs, .. } = solution else {
                self.patience = TURNS_BETWEEN_TRIES;
                return Ok(None);
            };
            for input in inputs {
                let position = Checksum::of_position(game.model());
                play(&mut game, &input)?;
                self.plan.push((position, input));
            }
            self.plan.reverse();
        }
        Ok(self.plan.pop().map(|step| step.1))
    }
}

/// Solves under rolls of its own, in case there is chance that the survey did not meet.
fn solve_blind<G: Game>(
    model: &G,
    work: u32,
    seed: u64,
) -> Result<(Controller<G>, Solution<G::Input>), BotError> {
    let game = Controller::from_model(model.clone(), Rng::stream(seed, u64::MAX));
    let outcome = solve(&game, Limits { work, ..Limits::default() }, |_| {})?;
    Ok((game, outcome.solution))
}

/// An input to suggest to the seat whose turn it is: the start of a best solution in a puzzle with
/// no chance and no secret, and otherwise what [`BotSpec::best_for`] would play.
///
/// # Errors
/// As for [`Bot::choose`], and [`BotError::DeadEnd`] in a puzzle that can no longer be won.
pub fn hint<G: Game>(model: &G, seed: u64) -> Result<G::Input, BotError> {
    let mut bot = Bot::new(BotSpec::best_for(model), seed);
    if model.status() == Status::Playing && Survey::of(model).is_puzzle() {
        match solve_blind(model, PUZZLE_WORK, seed)?.1 {
            Solution::Solved { inputs, .. } => {
                return inputs.into_iter().next().ok_or(BotError::GameOver);
            }
            Solution::Unsolvable => return Err(BotError::DeadEnd),
            Solution::BudgetSpent => bot.patience = 1,
        }
    }
    bot.choose(model)
}

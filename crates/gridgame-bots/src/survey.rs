//! Finding out what kind of game this is, by playing a little of it at random.

use gridgame_core::{Game, Inputs, Rng};

use crate::outlook::Outlook;
use crate::{BotSpec, Strategy};

/// With more inputs than this, alpha-beta does not get deep enough to be any good.
const WIDEST_SEARCH: usize = 70;

/// What a short random game showed.
#[derive(Clone, Copy, Default)]
pub(crate) struct Survey {
    listed: bool,
    alone: bool,
    secrets: bool,
    chance: bool,
    /// Whether [`Game::evaluate`] tells good positions from bad ones.
    evaluates: bool,
    most_inputs: usize,
    turns: u32,
}

impl Survey {
    pub fn of<G: Game>(model: &G) -> Self {
        let (mut rng, mut buffer) = (Rng::new(0), Inputs::default());
        let mut outlook = Outlook::new(model, &mut rng, &mut buffer);
        let (listed, alone) = (outlook.lists_inputs(), model.seats() == 1);
        let mut survey = Self { listed, alone, secrets: G::HAS_SECRETS, ..Self::default() };
        let mut game = outlook.imagine();
        let (rolls, first_look) = (game.rng().clone(), game.model().evaluate(0));
        // Chance may come late, as a tower defence's first creep does.
        let longest = if listed { 1000 } else { 50 };
        while survey.turns < longest
            && let Some(input) = game.random_input(&mut rng, &mut buffer)
            && game.play(&input).is_ok()
        {
            let other_look = if alone { first_look } else { game.model().evaluate(1) };
            survey.evaluates |= game.model().evaluate(0) != other_look;
            let inputs = game.legal(&mut buffer).map_or(0, <[_]>::len);
            survey.most_inputs = survey.most_inputs.max(inputs);
            survey.turns += 1;
        }
        Self { chance: *game.rng() != rolls, ..survey }
    }

    /// Whether the solver can be used without knowing more than the player does.
    pub fn is_puzzle(self) -> bool {
        self.listed && self.alone && !self.secrets && !self.chance
    }

    /// Games that cannot list their inputs run in real time, and those played alone are long, so
    /// both need many quick choices.
    pub fn default_budget(self, strategy: Strategy) -> u32 {
        let [unlisted, alone, rivals] = match strategy {
            Strategy::Random => [0, 0, 0],
            Strategy::Greedy if self.secrets => [8, 10_000, 10_000],
            Strategy::Greedy => [8, 200, 2000],
            // On a wide board each evaluation costs more, and buys less depth.
            Strategy::Search => {
                [64, 6000, (100_000 * WIDEST_SEARCH / self.most_inputs.max(WIDEST_SEARCH)) as u32]
            }
            Strategy::Mcts => [12, 200, 2000],
        };
        match self {
            Self { listed: false, .. } => unlisted,
            Self { alone: true, .. } => alone,
            Self { .. } => rivals,
        }
    }
}

impl BotSpec {
    /// A default opponent for this game, which answers in well under a second.
    pub fn best_for<G: Game>(model: &G) -> Self {
        const ROLLOUT_TURNS: u32 = 1_000_000;
        let survey = Survey::of(model);
        let narrow = survey.alone || survey.most_inputs <= WIDEST_SEARCH;
        if !survey.listed || survey.evaluates && survey.secrets {
            Self::new(Strategy::Greedy)
        } else if survey.is_puzzle() || survey.evaluates && narrow {
            Self::new(Strategy::Search)
        } else {
            let simulations = ROLLOUT_TURNS / survey.turns.max(50);
            Self { strategy: Strategy::Mcts, budget: Some(simulations) }
        }
    }
}

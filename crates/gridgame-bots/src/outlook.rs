//! All that a bot knows: one seat's view, and an RNG of its own.

use gridgame_core::{Controller, Game, Inputs, Rng, Seat, Status};

/// The most that [`Game::evaluate`] counts for, either way.
pub(crate) const BEST_LOOK: i64 = 1_000_000;
const WIN: i64 = 4 * BEST_LOOK;

/// The only way in which a strategy reaches the game, so none can see a secret or a coming roll.
pub(crate) struct Outlook<'a, G: Game> {
    view: G,
    guess: G,
    pub seat: Seat,
    pub rng: &'a mut Rng,
    pub buffer: &'a mut Inputs<G::Input>,
}

impl<'a, G: Game> Outlook<'a, G> {
    pub fn new(model: &G, rng: &'a mut Rng, buffer: &'a mut Inputs<G::Input>) -> Self {
        let seat = model.player();
        let view = model.seen_by(Some(seat));
        Self { guess: view.clone(), view, seat, rng, buffer }
    }

    /// A game that the seat cannot tell from the real one.
    pub fn imagine(&mut self) -> Controller<G> {
        let mut game = Controller::from_model(self.view.clone(), self.rng.clone());
        self.reimagine(&mut game);
        game
    }

    /// Does what [`imagine`](Self::imagine) does, in place.
    #[inline]
    pub fn reimagine(&mut self, game: &mut Controller<G>) {
        let rolls = Rng::new(self.rng.next_u64());
        let Some(secrets) = G::SECRETS else { return game.restart(&self.view, rolls) };
        self.guess.copy_from(&self.view);
        (secrets.guess)(&mut self.guess, Some(self.seat), self.rng);
        game.restart(&self.guess, rolls);
    }

    pub fn lists_inputs(&mut self) -> bool {
        self.buffer.list(&self.view).is_some()
    }

    /// Fills `inputs` with every legal one, or if they cannot be listed with up to `samples`.
    pub fn candidates(&mut self, model: &G, samples: u32, inputs: &mut Vec<G::Input>) {
        inputs.clear();
        if let Some(listed) = self.buffer.list(model) {
            return inputs.extend_from_slice(listed);
        }
        for _ in 0..samples {
            let sample = model.random_input(self.rng, self.buffer);
            inputs.extend(sample.filter(|input| !inputs.contains(input)));
        }
    }
}

/// What a game is worth to `seat`, `turns` from now. An early win and a late loss count for more.
#[inline]
pub(crate) fn worth<G: Game>(game: &Controller<G>, seat: Seat, turns: usize) -> i64 {
    let model = game.model();
    let look = || model.evaluate(seat).clamp(-BEST_LOOK, BEST_LOOK);
    let result = match game.status() {
        Status::Playing => return look(),
        Status::Draw => 0,
        Status::Won(winner) if winner == seat => WIN - turns as i64,
        Status::Won(_) | Status::Lost => turns as i64 - WIN,
    };
    // Someone who plays alone cares about the score as well.
    if model.seats() == 1 { result + look() } else { result }
}

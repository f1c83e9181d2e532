//! A game's own functions called in a loop, with no controller.

use std::fmt::Display;

use gridgame::prelude::*;

use crate::{Totals, chooser};

struct Unwatched(Rng);

impl<G: Game> Context<G> for Unwatched {
    fn rng(&mut self) -> &mut Rng {
        &mut self.0
    }

    fn emit(&mut self, _: G::Event) {}

    fn note(&mut self, _: Pos, _: impl Display) {}

    fn keeps_notes(&self) -> bool {
        false
    }

    fn fail(&mut self, reason: impl Display) {
        panic!("{reason}");
    }
}

pub fn play<G: Game>(seeds: impl Iterator<Item = u64>) -> Totals {
    let (mut totals, mut buffer, setup) =
        (Totals::default(), Inputs::default(), Default::default());
    for seed in seeds {
        let (mut cx, mut rng) = (Unwatched(Rng::new(seed)), chooser(seed));
        let mut game = G::new(&setup, &mut cx.0).unwrap();
        while game.status() == Status::Playing {
            let input = game.random_input(&mut rng, &mut buffer).unwrap();
            let mut phase = game.begin(&input).unwrap();
            while let Some(next) = game.tick(phase, &mut cx) {
                phase = next;
            }
            totals.moves += 1;
        }
        totals.score += game.score();
    }
    totals
}

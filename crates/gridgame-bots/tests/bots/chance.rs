//! Bots weigh the odds, and only the solver knows the coming rolls.

use gridgame_bots::{BotError, Limits, Solution, hint, solve};
use gridgame_core::prelude::*;

use crate::{BOTS, choice};

/// Call the side on which a coin will land.
#[derive(State, Clone)]
struct Toss {
    heads_in_100: u32,
    was_right: Option<bool>,
}

impl Game for Toss {
    const NAME: &str = "toss";
    type Setup = ();
    type Input = bool;
    type Phase = bool;
    type Event = ();

    fn new(_: &(), _: &mut Rng) -> Result<Self, Invalid> {
        Ok(Self { heads_in_100: 50, was_right: None })
    }

    fn begin(&self, &heads: &bool) -> Result<bool, Refusal> {
        Ok(heads)
    }

    fn tick(&mut self, heads: bool, cx: &mut impl Context<Self>) -> Option<bool> {
        self.was_right = Some(heads == cx.rng().chance(self.heads_in_100, 100));
        None
    }

    fn status(&self) -> Status {
        match self.was_right {
            None => Status::Playing,
            Some(true) => Status::Won(0),
            Some(false) => Status::Lost,
        }
    }

    fn legal(&self, inputs: &mut Inputs<bool>) {
        inputs.extend([false, true]);
    }
}

/// How many of 400 fair tosses are won by a player who is told the game's seed.
fn wins(call: impl Fn(&Controller<Toss>, u64) -> Result<bool, BotError>) -> usize {
    let won = (0..400).filter(|&seed| {
        let mut game = Controller::<Toss>::new(&(), seed).unwrap();
        game.play(&call(&game, seed).unwrap()).unwrap();
        game.status() == Status::Won(0)
    });
    won.count()
}

#[test]
fn no_bot_or_hint_foresees_a_roll() {
    for bot in BOTS {
        let wins = wins(|game, seed| choice(bot, game.model(), seed));
        assert!((160..240).contains(&wins), "{bot} won {wins}");
    }
    assert!((160..240).contains(&wins(|game, seed| hint(game.model(), seed))));
}

#[test]
fn the_solver_foresees_every_roll() {
    let call = |game: &_, _| match solve(game, Limits::default(), |_| {})?.solution {
        Solution::Solved { inputs, .. } => Ok(inputs[0]),
        _ => Err(BotError::DeadEnd),
    };
    assert_eq!(wins(call), 400);
}

#[test]
fn bots_back_the_likelier_side() {
    for bot in &BOTS[1..] {
        for (heads_in_100, likelier) in [(15, false), (85, true)] {
            let toss = Toss { heads_in_100, was_right: None };
            let right = (0..50).filter(|&seed| choice(bot, &toss, seed) == Ok(likelier)).count();
            assert!(right >= 47, "{bot}: {right}");
        }
    }
}

//! Rules that are broken on purpose give errors, never a hang.

use gridgame_bots::{BotError, BotSpec, Limits, hint, perft, solve};
use gridgame_core::TurnError;
use gridgame_core::prelude::*;

use crate::{BOTS, choice};

#[derive(State, Clone, Copy, PartialEq)]
enum Broken {
    OffersAnIllegalInput,
    OffersNothing,
    NeverEndsATurn,
    NeverEnds,
    IsOver,
}

impl Game for Broken {
    const NAME: &str = "broken";
    const TICK_LIMIT: u32 = 20;
    type Setup = ();
    type Input = u8;
    type Phase = u8;
    type Event = ();

    fn new(_: &(), _: &mut Rng) -> Result<Self, Invalid> {
        Ok(Self::NeverEnds)
    }

    fn begin(&self, &input: &u8) -> Result<u8, Refusal> {
        require(*self != Self::OffersAnIllegalInput, "not that")?;
        Ok(input)
    }

    fn tick(&mut self, phase: u8, _: &mut impl Context<Self>) -> Option<u8> {
        (*self == Self::NeverEndsATurn).then_some(phase)
    }

    fn status(&self) -> Status {
        if *self == Self::IsOver { Status::Lost } else { Status::Playing }
    }

    fn legal(&self, inputs: &mut Inputs<u8>) {
        inputs.extend((0..2).filter(|_| *self != Self::OffersNothing));
    }
}

/// Stop on a count of 100, by adding 1 to 50. It can draw an input, but lists none.
#[derive(State, Clone)]
struct Unlisted(u8);

impl Game for Unlisted {
    const NAME: &str = "unlisted";
    type Setup = ();
    type Input = u8;
    type Phase = u8;
    type Event = ();

    fn new(_: &(), _: &mut Rng) -> Result<Self, Invalid> {
        Ok(Self(0))
    }

    fn begin(&self, &step: &u8) -> Result<u8, Refusal> {
        Ok(step)
    }

    fn tick(&mut self, step: u8, _: &mut impl Context<Self>) -> Option<u8> {
        self.0 += step;
        None
    }

    fn status(&self) -> Status {
        if self.0 < 100 { Status::Playing } else { Status::Won(0) }
    }

    fn score(&self) -> i64 {
        self.0.into()
    }

    fn random_input(&self, rng: &mut Rng, _: &mut Inputs<u8>) -> Option<u8> {
        Some(rng.range(1..=50))
    }
}

fn turn_error<T>(result: Result<T, BotError>) -> TurnError {
    let Err(BotError::Unplayable { error, .. }) = result else { panic!("no turn failed") };
    error
}

#[test]
fn an_illegal_input_is_an_error() {
    let (model, refused) = (Broken::OffersAnIllegalInput, TurnError::Refused("not that".into()));
    for bot in BOTS {
        assert_eq!(turn_error(choice(bot, &model, 0)), refused, "{bot}");
    }
    let game = Controller::from_model(model, Rng::new(0));
    assert_eq!(turn_error(solve(&game, Limits::default(), |_| {})), refused);
    assert_eq!(turn_error(perft(&game, 2)), refused);
}

#[test]
fn an_absent_input_is_an_error() {
    for bot in BOTS {
        assert_eq!(choice(bot, &Broken::OffersNothing, 0), Err(BotError::NoInput), "{bot}");
        assert_eq!(choice(bot, &Broken::IsOver, 0), Err(BotError::GameOver), "{bot}");
    }
    assert_eq!(hint(&Broken::IsOver, 0), Err(BotError::GameOver));
}

#[test]
fn an_endless_turn_is_an_error() {
    for bot in &BOTS[1..] {
        let error = turn_error(choice(bot, &Broken::NeverEndsATurn, 0));
        assert!(matches!(error, TurnError::Endless { limit: 20, .. }), "{bot}");
    }
}

#[test]
fn a_game_without_an_end_still_gets_an_input() {
    assert!(BOTS.iter().all(|bot| choice(bot, &Broken::NeverEnds, 0).is_ok()));
}

#[test]
fn inputs_that_cannot_be_listed_are_sampled() {
    let total = |bot| (0..40).map(|seed| u32::from(choice(bot, &Unlisted(0), seed).unwrap())).sum();
    let by_chance: u32 = total("random");
    assert!(total("greedy") > by_chance * 3 / 2);
    assert!(total("search") > by_chance && total("mcts:200") > by_chance);

    let game = Controller::from_model(Unlisted(0), Rng::new(0));
    assert_eq!(perft(&game, 1), Err(BotError::Unlisted));
    assert_eq!(solve(&game, Limits::default(), |_| {}), Err(BotError::Unlisted));
}

#[test]
fn a_bot_is_read_from_text() {
    assert_eq!(" MCTS: 50 ".parse::<BotSpec>().unwrap().to_string(), "mcts:50");
    for text in ["", "minimax", "mcts:", "mcts:0", "mcts:-1", "mcts:1:2", "search:100000001"] {
        assert!(text.parse::<BotSpec>().is_err(), "{text}");
    }
}

use gridgame_core::prelude::*;

pub const PANICS: &str = "13";
pub const NEVER_ENDS: &str = "255";

/// Rolls as many dice as the input says. The second version adds one to long turns.
#[derive(State, Clone)]
pub struct Tally<const VERSION: u32>(u32);

#[derive(State, Clone)]
pub enum Phase {
    Roll(u8),
}
use Phase::Roll;

impl<const VERSION: u32> Game for Tally<VERSION> {
    const NAME: &str = "tally";
    const RULES_VERSION: u32 = VERSION;
    const TICK_LIMIT: u32 = 100;
    type Setup = ();
    type Input = u8;
    type Phase = Phase;
    type Event = ();

    fn new(_: &(), _: &mut Rng) -> Result<Self, Invalid> {
        Ok(Self(0))
    }

    fn begin(&self, &dice: &u8) -> Result<Phase, Refusal> {
        require(dice > 0, "roll at least one")?;
        Ok(Roll(dice))
    }

    fn tick(&mut self, Roll(left): Phase, cx: &mut impl Context<Self>) -> Option<Phase> {
        self.0 += cx.rng().range(1..=6_u32) + u32::from(VERSION == 2 && left == 6);
        assert!(left != 11, "unlucky");
        (left > 1).then_some(Roll(left - 1))
    }

    fn status(&self) -> Status {
        Status::Playing
    }
}

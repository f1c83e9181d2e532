//! Each promise, broken on purpose.

use std::cell::Cell;
use std::fmt;

use gridgame_core::Hasher;
use gridgame_core::conformance::{Promise, Violation, check};
use gridgame_core::prelude::*;
use gridgame_core::state::Form;

#[derive(State, Text, Clone, Copy, Default, PartialEq)]
enum Flaw {
    #[default]
    Nothing,
    StartsFromAGlobal,
    NeverEnds,
    GivesUp,
    ListsNothing,
    ListsTooMuch,
    ListsTooLittle,
    LosesText,
    CountsNotes,
    RemembersInScratch,
    PassesBetweenTicksInScratch,
    CountsRefusals,
    /// Goes wrong the `n`th time that any turn is run.
    SlipsOnRun(u32),
}

#[derive(Setup)]
struct Options {
    flaw: Flaw,
}

/// Adds up numbers from 1 to 4, and a die.
#[derive(State, Clone)]
struct Sum {
    total: u32,
    flaw: Flaw,
    refusals: Counter,
    memory: Scratch<u32>,
}

/// What the derive would refuse.
#[derive(Clone, Default)]
struct Counter(Cell<u32>);

impl State for Counter {
    fn hash_into(&self, hasher: &mut Hasher) {
        self.0.get().hash_into(hasher);
    }

    fn form(&self) -> Form<'_> {
        Form::Value
    }

    fn label(&self) -> String {
        self.0.get().to_string()
    }
}

/// Its text drops the tens.
#[derive(State, Clone, PartialEq)]
struct Digit(u32);

impl Text for Digit {
    fn to_text(&self) -> String {
        (self.0 % 10).to_text()
    }

    fn from_text(text: &str) -> Result<Self, Invalid> {
        u32::from_text(text).map(Self)
    }
}

thread_local!(static GLOBAL: Cell<u32> = const { Cell::new(0) });

fn bump(counter: &Cell<u32>) -> u32 {
    counter.set(counter.get() + 1);
    counter.get()
}

impl Game for Sum {
    const NAME: &str = "sum";
    type Setup = Options;
    type Input = Digit;
    type Phase = Option<u32>;
    type Event = ();

    fn new(&Options { flaw }: &Options, _: &mut Rng) -> Result<Self, Invalid> {
        let total = if flaw == Flaw::StartsFromAGlobal { GLOBAL.with(bump) } else { 0 };
        Ok(Self { total, flaw, refusals: Counter::default(), memory: Scratch::default() })
    }

    fn legal(&self, inputs: &mut Inputs<Digit>) {
        let numbers: &[u32] = match self.flaw {
            Flaw::ListsNothing if self.total > 20 => &[],
            Flaw::ListsTooMuch => &[1, 2, 3, 4, 5],
            Flaw::ListsTooLittle => &[1, 2, 3],
            Flaw::LosesText => &[1, 2, 3, 4, 14],
            _ => &[1, 2, 3, 4],
        };
        inputs.extend(numbers.iter().copied().map(Digit));
    }

    fn begin(&self, &Digit(number): &Digit) -> Result<Option<u32>, Refusal> {
        let allowed = (1..=4).contains(&number) || self.flaw == Flaw::LosesText && number == 14;
        if !allowed && self.flaw == Flaw::CountsRefusals {
            bump(&self.refusals.0);
        }
        require(allowed && !(self.flaw == Flaw::ListsNothing && self.total > 20), "not now")?;
        Ok(Some(number))
    }

    fn tick(&mut self, phase: Option<u32>, cx: &mut impl Context<Self>) -> Option<Option<u32>> {
        let memory = self.memory.get_mut();
        if let Some(number) = phase {
            self.total += number;
            *memory = if self.flaw == Flaw::RemembersInScratch { *memory + 1 } else { 1 };
            return Some(None);
        }
        if self.flaw == Flaw::GivesUp {
            cx.fail("a bad script");
        }
        let shown = Cell::new(0);
        cx.note(Pos::ZERO, fmt::from_fn(|f| write!(f, "{}", bump(&shown))));
        self.total += cx.rng().range(1..=6_u32);
        self.total += match self.flaw {
            Flaw::NeverEnds => return Some(None),
            Flaw::CountsNotes => shown.get(),
            Flaw::RemembersInScratch | Flaw::PassesBetweenTicksInScratch => *memory,
            Flaw::SlipsOnRun(run) => (GLOBAL.with(bump) == run).into(),
            _ => 0,
        };
        None
    }

    fn status(&self) -> Status {
        if self.total > 100 { Status::Won(0) } else { Status::Playing }
    }
}

fn check_with(flaw: Flaw) -> Result<(), Violation> {
    GLOBAL.set(0);
    check::<Sum>(&Options { flaw }, 200)
}

#[test]
fn sound_rules_pass() {
    check_with(Flaw::Nothing).unwrap();
}

#[test]
fn each_flaw_breaks_its_own_promise() {
    for (flaw, promise) in [
        (Flaw::StartsFromAGlobal, Promise::Repeatable),
        (Flaw::NeverEnds, Promise::TurnsEnd),
        (Flaw::GivesUp, Promise::PhasesSucceed),
        (Flaw::ListsNothing, Promise::NeverStuck),
        (Flaw::ListsTooMuch, Promise::ListedAreAccepted),
        (Flaw::ListsTooLittle, Promise::ListedAreAccepted),
        (Flaw::LosesText, Promise::InputsRoundTrip),
        (Flaw::CountsNotes, Promise::SilentEqualsWatched),
        (Flaw::RemembersInScratch, Promise::SnapshotsHaveSameFuture),
        (Flaw::PassesBetweenTicksInScratch, Promise::SnapshotsHaveSameFuture),
        (Flaw::CountsRefusals, Promise::RefusalChangesNothing),
    ] {
        let broken = check_with(flaw).map_err(|violation| violation.breach.promise);
        assert_eq!(broken, Err(promise), "{}", flaw.to_text());
    }
}

#[test]
fn a_slip_in_any_way_of_running_a_turn_is_caught() {
    let broken = |run| check_with(Flaw::SlipsOnRun(run)).unwrap_err().breach.promise;
    assert!(Vec::from_iter((1..=6).map(broken)).contains(&Promise::SteppedEqualsWhole));
}

#[test]
fn a_violation_names_the_field_seed_and_inputs() {
    let violation = check_with(Flaw::CountsNotes).unwrap_err();
    assert!(violation.breach.detail.starts_with("model.total: "), "{violation}");
    assert_eq!((violation.seed, violation.inputs.len()), (0, 1));
}

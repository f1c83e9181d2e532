//! One check that any game's tests can call: do its rules keep the framework's promises?

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Debug, Display, Formatter};
use core::ops::ControlFlow;

use crate::state::diff;
use crate::{Controller, Game, Inputs, Log, Rng, Silent, State, Status, Text, TurnError};

/// Plays `turns` random turns, over as many games as that takes, and checks each of them.
///
/// ```ignore
/// #[test]
/// fn conforms() {
///     conformance::check::<MyGame>(&Default::default(), 1000).unwrap();
/// }
/// ```
///
/// # Errors
/// The first [`Promise`] that was broken, with the seed and inputs that show it.
pub fn check<G: Game>(setup: &G::Setup, turns: u32) -> Result<(), Violation> {
    const LONGEST_GAME: u32 = 500;
    let (mut left, mut seed) = (turns, 0);
    let mut checker = Checker::<G>::default();
    while left > 0 {
        let mut inputs = Vec::new();
        let outcome = checker.play_game(setup, seed, left.min(LONGEST_GAME), &mut inputs);
        // A game that is over at once still uses up a turn, so that this loop ends.
        left -= (inputs.len() as u32).max(1);
        outcome.map_err(|breach| Violation { breach, seed, inputs })?;
        seed += 1;
    }
    Ok(())
}

/// What the framework relies on a game's rules to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Promise {
    /// The same setup and seed give the same start.
    SameStart,
    /// A turn ends within its tick limit.
    TurnsEnd,
    /// A game that goes on has a legal input.
    NeverStuck,
    /// A turn ends alike whether it is played whole or a tick at a time.
    SteppedEqualsWhole,
    /// A turn ends alike whether or not it is watched.
    SilentEqualsWatched,
    /// A snapshot taken at any tick has the same future, whatever its scratch holds.
    SnapshotsHaveSameFuture,
    /// A refused input changes nothing.
    RefusalChangesNothing,
    /// An input's text reads back as the same input.
    InputsRoundTrip,
    /// The listed inputs are the accepted ones.
    ListedAreAccepted,
}

impl Display for Promise {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::SameStart => "the same seed gave two different starts",
            Self::TurnsEnd => "a turn never ends",
            Self::NeverStuck => "the game goes on but has no legal input",
            Self::SteppedEqualsWhole => "a stepped turn differs from the same turn played whole",
            Self::SilentEqualsWatched => "a watched turn differs from the same turn unwatched",
            Self::SnapshotsHaveSameFuture => "a snapshot has a different future",
            Self::RefusalChangesNothing => "a refused input changed the game",
            Self::InputsRoundTrip => "an input does not read back from its text",
            Self::ListedAreAccepted => "the listed inputs are not the accepted ones",
        })
    }
}

/// A promise that was broken.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Breach {
    /// Which one.
    pub promise: Promise,
    /// The input, field or cell that shows it.
    pub detail: String,
}

impl Display for Breach {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.promise, self.detail)
    }
}

/// A [`Breach`], and the game that led to it.
#[derive(Clone, PartialEq, Eq)]
pub struct Violation {
    /// What went wrong.
    pub breach: Breach,
    /// The game's seed.
    pub seed: u64,
    /// The inputs played, ending with that of the failing turn if there was one.
    pub inputs: Vec<String>,
}

impl Display for Violation {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{} (seed {}, inputs {:?})", self.breach, self.seed, self.inputs)
    }
}

/// The same as `Display`, because `unwrap` in a test prints this.
impl Debug for Violation {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl core::error::Error for Violation {}

fn breach<T>(promise: Promise, detail: impl Display) -> Result<T, Breach> {
    Err(Breach { promise, detail: detail.to_string() })
}

fn expect_same<G: Game>(
    promise: Promise,
    expected: &Controller<G>,
    found: &Controller<G>,
) -> Result<(), Breach> {
    if expected.checksum() == found.checksum() && expected.status() == found.status() {
        return Ok(());
    }
    let mut detail = format!("{:?} -> {:?}", expected.status(), found.status());
    diff(expected, found, |change| {
        detail = change.to_string();
        ControlFlow::Break(())
    });
    breach(promise, detail)
}

fn expect_played(result: Result<(), TurnError>, refused: Promise) -> Result<(), Breach> {
    result.or_else(|error| match error {
        TurnError::Refused(reason) => breach(refused, format_args!("it was refused: {reason}")),
        TurnError::Endless { .. } | TurnError::Failed(_) => breach(Promise::TurnsEnd, error),
    })
}

/// Checks turns one at a time, remembering inputs to try again where they may not be legal.
struct Checker<G: Game> {
    rng: Rng,
    buffer: Inputs<G::Input>,
    seen: Vec<G::Input>,
    seen_texts: BTreeSet<String>,
    /// Restored into again and again, so that its scratch is always left over from elsewhere.
    reused: Option<Controller<G>>,
}

impl<G: Game> Default for Checker<G> {
    fn default() -> Self {
        let (rng, buffer) = (Rng::stream(0, 1), Inputs::default());
        Self { rng, buffer, seen: Vec::new(), seen_texts: BTreeSet::new(), reused: None }
    }
}

impl<G: Game> Checker<G> {
    /// How many inputs of each kind are tried in one position.
    const SAMPLE: usize = 8;
    const MOST_REMEMBERED: usize = 4096;

    fn play_game(
        &mut self,
        setup: &G::Setup,
        seed: u64,
        turns: u32,
        played: &mut Vec<String>,
    ) -> Result<(), Breach> {
        let start = || Controller::<G>::new(setup, seed).or_else(|e| breach(Promise::SameStart, e));
        let mut game = start()?;
        expect_same(Promise::SameStart, &game, &start()?)?;
        while game.status() == Status::Playing && played.len() < turns as usize {
            self.check_inputs(&mut game)?;
            let Some(input) = game.random_input(&mut self.rng, &mut self.buffer) else {
                return breach(Promise::NeverStuck, "write `legal` or `random_input` to give one");
            };
            played.push(input.to_text());
            self.check_text(&input)?;
            self.check_turn(&mut game, &input)?;
        }
        Ok(())
    }

    /// Plays `input` on `game`, and on copies of it in every other way.
    fn check_turn(&mut self, game: &mut Controller<G>, input: &G::Input) -> Result<(), Breach> {
        let before = game.clone();
        expect_played(game.play(input), Promise::ListedAreAccepted)?;

        let reused = self.reused.get_or_insert_with(|| before.clone());
        reused.copy_from(&before);
        for copy in [reused, &mut before.clone()] {
            expect_played(copy.play(input), Promise::SnapshotsHaveSameFuture)?;
            expect_same(Promise::SnapshotsHaveSameFuture, game, copy)?;
        }

        let mut watched = before.clone();
        let result = watched.play_watched(input, &mut Log::default());
        expect_played(result, Promise::SilentEqualsWatched)?;
        expect_same(Promise::SilentEqualsWatched, game, &watched)?;

        let mut stepped = before;
        expect_played(stepped.submit(input).map_err(Into::into), Promise::SteppedEqualsWhole)?;
        // Going on from a fresh snapshot after every tick tests them all in one pass.
        let mut resumed = stepped.clone();
        while stepped.phase().is_some() {
            expect_played(stepped.tick(&mut Silent), Promise::SteppedEqualsWhole)?;
        }
        expect_same(Promise::SteppedEqualsWhole, game, &stepped)?;
        while resumed.phase().is_some() {
            resumed = resumed.clone();
            expect_played(resumed.tick(&mut Silent), Promise::SnapshotsHaveSameFuture)?;
        }
        expect_same(Promise::SnapshotsHaveSameFuture, game, &resumed)
    }

    /// Tries every listed input, and some that were legal elsewhere or resemble those.
    fn check_inputs(&mut self, game: &mut Controller<G>) -> Result<(), Breach> {
        let listed = game.legal(&mut self.buffer).map(<[_]>::to_vec);
        for input in listed.iter().flatten() {
            if let Err(reason) = game.model().begin(input) {
                let detail = format_args!("{} is listed but refused: {reason}", input.to_text());
                return breach(Promise::ListedAreAccepted, detail);
            }
        }
        let before = game.checksum();
        for _ in 0..Self::SAMPLE {
            if let Some(input) = self.rng.pick(listed.as_deref().unwrap_or_default()) {
                self.check_text(input)?;
            }
            let Some(input) = self.stray_input() else { continue };
            if game.model().begin(&input).is_err() {
                if game.play(&input).is_ok() || game.checksum() != before {
                    return breach(Promise::RefusalChangesNothing, input.to_text());
                }
            } else if let Some(listed) = &listed {
                expect_listed(game, &input, listed)?;
            }
        }
        Ok(())
    }

    fn check_text(&mut self, input: &G::Input) -> Result<(), Breach> {
        let text = input.to_text();
        let fits_a_line = !text.is_empty() && text.trim() == text && !text.contains('\n');
        if !fits_a_line || G::Input::from_text(&text).as_ref() != Ok(input) {
            return breach(Promise::InputsRoundTrip, format_args!("{text:?}"));
        }
        if self.seen.len() < Self::MOST_REMEMBERED && self.seen_texts.insert(text) {
            self.seen.push(input.clone());
        }
        Ok(())
    }

    /// An input seen earlier, half the time with one character changed.
    fn stray_input(&mut self) -> Option<G::Input> {
        let input = self.rng.pick(&self.seen)?;
        if self.rng.chance(1, 2) {
            return Some(input.clone());
        }
        let mut letters: Vec<char> = input.to_text().chars().collect();
        let place = self.rng.range(0..letters.len());
        letters[place] = char::from(match letters[place] {
            '0'..='9' => self.rng.range(b'0'..=b'9'),
            _ => self.rng.range(b'a'..=b'z'),
        });
        G::Input::from_text(&String::from_iter(letters)).ok()
    }
}

/// An accepted input must be listed, or do just what a listed one does.
fn expect_listed<G: Game>(
    game: &Controller<G>,
    input: &G::Input,
    listed: &[G::Input],
) -> Result<(), Breach> {
    let outcome = |input: &G::Input| {
        let mut copy = game.clone();
        copy.play(input).ok().map(|()| copy.checksum())
    };
    if listed.contains(input) {
        return Ok(());
    }
    let expected = outcome(input);
    if listed.iter().any(|other| outcome(other) == expected) {
        return Ok(());
    }
    let detail = format_args!("{} is accepted but not listed", input.to_text());
    breach(Promise::ListedAreAccepted, detail)
}

//! One game under the conformance checker, with its type erased and its panics caught.

use gridgame_core::conformance::{Breach, Checker, Promise};
use gridgame_core::{Checksum, Game, Text};

use super::supervise::Journal;
use super::{Failure, Flaw};
use crate::Start;
use crate::panics::catch_quietly;

/// Sampled checks are repeated this often at the end of a given game, where its failure should be.
const LAST_EFFORT: u32 = 64;

/// Where a game's inputs come from.
#[derive(Clone, Copy)]
pub enum Script<'a> {
    /// Chance, for at most this many turns.
    Random(u32),
    /// A list, of which those that are refused are left out.
    Given(&'a [String]),
}

/// Plays a game, and returns the checksums of its start and its turns.
pub type Examine = fn(&Start, Script<'_>, &Journal) -> Result<Vec<Checksum>, Box<Failure>>;

pub fn examine<G: Game>(
    start: &Start,
    script: Script<'_>,
    journal: &Journal,
) -> Result<Vec<Checksum>, Box<Failure>> {
    journal.begin(start);
    let mut started = None;
    let played = catch_quietly(|| {
        let setup = start.setup::<G>().map_err(|error| Promise::Starts.broken(error))?;
        play(started.insert(Checker::<G>::new(&setup, start.seed)?), script, journal)
    });
    // An input that `begin` panicked on is part of the story, though it was never played.
    started.iter().flat_map(Checker::offered).for_each(|input| journal.add(input.to_text()));
    let played = played.map_err(Flaw::Panic).and_then(|played| played.map_err(Flaw::Breach));
    played.map_err(|flaw| journal.failure(flaw))
}

fn play<G: Game>(
    checker: &mut Checker<G>,
    script: Script<'_>,
    journal: &Journal,
) -> Result<Vec<Checksum>, Breach> {
    checker.shield = |imagine| _ = catch_quietly(imagine);
    let (mut checksums, mut rest) = (vec![checker.checksum()], script);
    loop {
        if let Script::Given([] | [_]) = rest {
            checker.effort = LAST_EFFORT;
        }
        let Some(random) = checker.inspect()? else { return Ok(checksums) };
        let input = match &mut rest {
            Script::Random(turns) => (checksums.len() <= *turns as usize).then_some(random),
            Script::Given(texts) => std::iter::from_fn(|| texts.split_off_first())
                .filter_map(|text| G::Input::from_text(text).ok())
                .find(|input| checker.offer(input).is_ok()),
        };
        let Some(input) = input else { return Ok(checksums) };
        journal.add(input.to_text());
        checker.play(&input)?;
        checksums.push(checker.checksum());
    }
}

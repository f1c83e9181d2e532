//! Playing one turn in every way that must end alike.

use alloc::format;
use alloc::string::String;

use super::promise::first_change;
use super::{Breach, Promise};
use crate::{Checksum, Controller, Game, Log, Silent, State, Status, TurnError};

/// How often a turn is played again before a difference is put down to anything but chance.
const RETRIES: usize = 32;

/// Plays `input` on `game`, and on copies of it in every other way, and returns the new checksum.
/// `reused` is restored into, so that its scratch is left over from elsewhere.
pub fn play_every_way<G: Game>(
    game: &mut Controller<G>,
    before: &Controller<G>,
    reused: &mut Controller<G>,
    input: &G::Input,
) -> Result<Checksum, Breach> {
    game.play(input).map_err(|error| match error {
        TurnError::Refused(reason) => {
            Promise::ListedAreAccepted.broken(format_args!("the last input is refused: {reason}"))
        }
        TurnError::Endless { .. } => Promise::TurnsEnd.broken(error),
        TurnError::Failed(reason) => Promise::PhasesSucceed.broken(reason),
    })?;
    let expected = ending(game);
    let expect = |promise, copy: &Controller<G>, played: Result<(), TurnError>| {
        if played.is_ok() && ending(copy) == expected {
            return Ok(());
        }
        let detail = played.map_or_else(|error| format!("{error}"), |()| first_change(game, copy));
        Err(diagnose(before, input, expected, promise).broken_by(before, input, detail))
    };

    reused.copy_from(before);
    let played = reused.play(input);
    expect(Promise::SnapshotsHaveSameFuture, reused, played)?;

    let mut copy = before.clone();
    let played = copy.play_watched(input, &mut Log::default());
    expect(Promise::SilentEqualsWatched, &copy, played)?;

    // Going on from a fresh snapshot after every tick tests them all in one pass.
    copy.copy_from(before);
    let played = step_through(&mut copy, input, take_snapshot);
    expect(Promise::SteppedEqualsWhole, &copy, played)?;
    Ok(expected.0)
}

fn ending<G: Game>(game: &Controller<G>) -> (Checksum, Status) {
    (game.checksum(), game.status())
}

fn take_snapshot<G: Game>(game: &mut Controller<G>) {
    *game = game.clone();
}

fn step_through<G: Game>(
    game: &mut Controller<G>,
    input: &G::Input,
    between_ticks: impl Fn(&mut Controller<G>),
) -> Result<(), TurnError> {
    game.submit(input)?;
    while game.phase().is_some() {
        between_ticks(game);
        game.tick(&mut Silent)?;
    }
    Ok(())
}

/// One way of playing went differently. That breaks its own promise only if plainer ways agree.
#[cold]
fn diagnose<G: Game>(
    before: &Controller<G>,
    input: &G::Input,
    expected: (Checksum, Status),
    suspected: Promise,
) -> Promise {
    let afresh = |play: &dyn Fn(&mut Controller<G>) -> Result<(), TurnError>| {
        let mut copy = before.clone();
        play(&mut copy).ok().map(|()| ending(&copy))
    };
    let plain = || afresh(&|copy| copy.play(input));
    let first = plain();
    let agrees = |between: fn(&mut Controller<G>)| {
        afresh(&|copy| step_through(copy, input, between)) == first
    };
    if (0..RETRIES).any(|_| plain() != first) {
        Promise::Repeatable
    } else if first != Some(expected) || agrees(|_| {}) && !agrees(take_snapshot) {
        Promise::SnapshotsHaveSameFuture
    } else {
        suspected
    }
}

impl Promise {
    /// A breach that names the tick and phase, if two runs of the turn can be seen to part.
    fn broken_by<G: Game>(
        self,
        before: &Controller<G>,
        input: &G::Input,
        detail: String,
    ) -> Breach {
        self.broken((0..RETRIES).find_map(|_| parting(before, input)).unwrap_or(detail))
    }
}

fn parting<G: Game>(before: &Controller<G>, input: &G::Input) -> Option<String> {
    let mut a = before.clone();
    a.submit(input).ok()?;
    for tick in 1u32.. {
        let (phase, mut b) = (a.phase()?.label(), a.clone());
        a.tick(&mut Silent).and(b.tick(&mut Silent)).ok()?;
        if a.checksum() != b.checksum() {
            let change = first_change(&a, &b);
            return Some(format!("two runs part at tick {tick}, in phase {phase}: {change}"));
        }
    }
    None
}

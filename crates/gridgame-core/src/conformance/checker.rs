//! One game, checked a position and a turn at a time.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::promise::first_change;
use super::turn::play_every_way;
use super::{Breach, Promise, secrets};
use crate::{Checksum, Controller, Game, Inputs, Refusal, Rng, State, Status, Text};

/// How many inputs of each kind are tried in one position.
const SAMPLE: u32 = 4;
const MOST_REMEMBERED: usize = 1024;

/// A game whose every position and turn is checked: call [`inspect`](Self::inspect) and
/// [`play`](Self::play) by turns. What it does follows from the seed.
pub struct Checker<G: Game> {
    /// How many times to repeat the checks that draw a sample. It starts at 1.
    pub effort: u32,
    /// Runs the turns that are only imagined, to compare secrets. No replay could show a panic in
    /// one of those, so a caller that can catch panics should drop them here.
    pub shield: fn(&mut dyn FnMut()),
    game: Controller<G>,
    checksum: Checksum,
    /// The game before the last turn, and a copy whose scratch is out of date.
    spares: [Controller<G>; 2],
    rng: Rng,
    buffer: Inputs<G::Input>,
    /// Inputs to try again where they may not be legal.
    seen: Vec<G::Input>,
    seen_checksums: BTreeSet<Checksum>,
    /// Where each state and input led.
    outcomes: BTreeMap<[Checksum; 2], Checksum>,
    offered: Option<G::Input>,
}

impl<G: Game> Checker<G> {
    /// Starts a game.
    ///
    /// # Errors
    /// If it does not start, or not the same way twice.
    pub fn new(setup: &G::Setup, seed: u64) -> Result<Self, Breach> {
        let start = || Controller::<G>::new(setup, seed).map_err(|e| Promise::Starts.broken(e));
        let (game, again) = (start()?, start()?);
        let checksum = game.checksum();
        if checksum != again.checksum() {
            let change = first_change(&game, &again);
            return Err(Promise::Repeatable.broken(format_args!("two starts differ: {change}")));
        }
        Ok(Self {
            effort: 1,
            shield: |imagine| imagine(),
            spares: [game.clone(), again],
            game,
            checksum,
            rng: Rng::stream(seed, 1),
            buffer: Inputs::default(),
            seen: Vec::new(),
            seen_checksums: BTreeSet::new(),
            outcomes: BTreeMap::new(),
            offered: None,
        })
    }

    /// The checksum of the game as it stands.
    pub fn checksum(&self) -> Checksum {
        self.checksum
    }

    /// After a panic in [`Game::begin`], the input that it was given.
    pub fn offered(&self) -> Option<&G::Input> {
        self.offered.as_ref()
    }

    /// Whether the rules would take `input` now.
    ///
    /// # Errors
    /// Why not.
    pub fn offer(&mut self, input: &G::Input) -> Result<(), Refusal> {
        let answer = self.game.model().begin(self.offered.insert(input.clone()));
        self.offered = None;
        answer.map(drop)
    }

    /// Checks the position, and chooses an input at random unless the game is over.
    ///
    /// # Errors
    /// The promise that the position breaks.
    pub fn inspect(&mut self) -> Result<Option<G::Input>, Breach> {
        let (model, status) = (self.game.model(), self.game.status());
        model.invariants().map_err(|error| Promise::InvariantsHold.broken(error))?;
        let seat = if status == Status::Playing { Some(model.player()) } else { status.winner() };
        if let Some(seat) = seat.filter(|&seat| seat >= model.seats()) {
            let detail = format!("there is no seat {seat} among {}", model.seats());
            return Err(Promise::InvariantsHold.broken(detail));
        }
        if status != Status::Playing {
            return Ok(None);
        }
        self.check_inputs()?;
        (1..self.effort).try_for_each(|_| self.choose().map(drop))?;
        self.choose().map(Some)
    }

    fn choose(&mut self) -> Result<G::Input, Breach> {
        let input = self.game.random_input(&mut self.rng, &mut self.buffer);
        let stuck = || Promise::NeverStuck.broken("`legal` and `random_input` give none");
        let input = input.ok_or_else(stuck)?;
        self.expect_accepted(&input, "chosen by `random_input`").map(|()| input)
    }

    fn expect_accepted(&mut self, input: &G::Input, how: &str) -> Result<(), Breach> {
        self.offer(input).map_err(|reason| {
            let detail = format!("{} is {how} but refused: {reason}", input.to_text());
            Promise::ListedAreAccepted.broken(detail)
        })
    }

    /// Plays and checks a turn.
    ///
    /// # Errors
    /// The promise that the turn breaks.
    pub fn play(&mut self, input: &G::Input) -> Result<(), Breach> {
        self.check_text(input)?;
        let [before, reused] = &mut self.spares;
        before.copy_from(&self.game);
        let after = play_every_way(&mut self.game, before, reused, input)?;
        for _ in 0..if G::HAS_SECRETS { self.effort } else { 0 } {
            secrets::check(before, input, &mut self.rng, &mut self.buffer, self.shield)?;
        }
        let cause = [core::mem::replace(&mut self.checksum, after), Checksum::of(input)];
        if self.outcomes.insert(cause, after).is_some_and(|earlier| earlier != after) {
            let detail = "the same checksum and input have led to two different states";
            return Err(Promise::ChecksumCoversState.broken(detail));
        }
        Ok(())
    }

    /// Tries every listed input, and some that were legal elsewhere or resemble those.
    fn check_inputs(&mut self) -> Result<(), Breach> {
        let listed = self.game.legal(&mut self.buffer).map(<[_]>::to_vec);
        listed.iter().flatten().try_for_each(|input| self.expect_accepted(input, "listed"))?;
        for _ in 0..SAMPLE * self.effort {
            if let Some(input) = self.rng.pick(listed.as_deref().unwrap_or_default()) {
                self.check_text(input)?;
            }
            if let Some(input) = self.stray_input()
                && self.offer(&input).is_ok()
                && listed.as_ref().is_some_and(|listed| !self.is_among(&input, listed))
            {
                let detail = format!("{} is accepted but not listed", input.to_text());
                return Err(Promise::ListedAreAccepted.broken(detail));
            }
        }
        if self.game.checksum() != self.checksum {
            return Err(Promise::RefusalChangesNothing.broken("`begin` or `legal` wrote to it"));
        }
        Ok(())
    }

    /// Whether `input` is listed, or does just what a listed one does.
    fn is_among(&self, input: &G::Input, listed: &[G::Input]) -> bool {
        let outcome = |input: &G::Input| {
            let mut copy = self.game.clone();
            copy.play(input).ok().map(|()| copy.checksum())
        };
        listed.contains(input) || {
            let expected = outcome(input);
            listed.iter().any(|other| outcome(other) == expected)
        }
    }

    fn check_text(&mut self, input: &G::Input) -> Result<(), Breach> {
        let checksum = Checksum::of(input);
        if self.seen_checksums.contains(&checksum) {
            return Ok(());
        }
        let text = input.to_text();
        let fits_a_line = !text.is_empty() && text.trim() == text && !text.contains('\n');
        if !fits_a_line || G::Input::from_text(&text).as_ref() != Ok(input) {
            return Err(Promise::InputsRoundTrip.broken(format_args!("{text:?}")));
        }
        if self.seen.len() < MOST_REMEMBERED {
            self.seen_checksums.insert(checksum);
            self.seen.push(input.clone());
        }
        Ok(())
    }

    /// An input seen earlier, half the time with a slip of the kind that a person would type.
    fn stray_input(&mut self) -> Option<G::Input> {
        let input = self.rng.pick(&self.seen)?;
        if self.rng.chance(1, 2) {
            return Some(input.clone());
        }
        let mut letters: Vec<char> = input.to_text().chars().collect();
        let place = self.rng.range(0..letters.len());
        match (letters[place], self.rng.range(0..8)) {
            ('0'..='9', 0) => letters.insert(place, '-'),
            ('0'..='9', 1) => letters.insert(place, '9'),
            ('0'..='9', _) => letters[place] = self.rng.range(b'0'..=b'9').into(),
            _ => letters[place] = self.rng.range(b'a'..=b'z').into(),
        }
        G::Input::from_text(&String::from_iter(letters)).ok()
    }
}

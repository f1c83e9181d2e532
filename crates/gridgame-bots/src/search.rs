//! Looking ahead: alpha-beta with iterative deepening, which averages samples where a turn rolls
//! dice. Every other seat is taken to play against the bot.

use std::cmp::Reverse;
use std::mem;

use gridgame_core::{Checksum, Controller, Game, Rng, State, Status};
use rustc_hash::FxHashMap;

use crate::BotError;
use crate::error::play;
use crate::outlook::{BEST_LOOK, Outlook, worth};

const DEEPEST: u8 = 64;
/// The depth recorded for a position whose every line was followed to the end of the game.
const TO_THE_END: u8 = u8::MAX;
const TABLE_ENTRIES: usize = 1 << 20;
/// How many rolls are sampled at each ply, and from the last on. One that repeats costs little, as
/// the table knows its worth, and with a single roll the search would plan as if it foresaw it.
const ROLLS: [u32; 4] = [24, 8, 4, 2];
/// How many inputs are sampled at each ply if they cannot be listed. Later plies take one.
const SAMPLES: [u32; 3] = [8, 4, 2];
/// How many guesses at the secrets a deep search averages.
const GUESSES: u32 = 32;

/// The input that looks best one turn later, on average over as many tries as the budget allows.
pub(crate) fn greedy<G: Game>(outlook: Outlook<G>, budget: u32) -> Result<G::Input, BotError> {
    let (mut search, mut choices) = Search::start(outlook, budget, budget)?;
    let tries = (budget / choices.len() as u32).max(1);
    let (guesses, rolls) = if G::HAS_SECRETS { (tries, 1) } else { (1, tries) };
    search.first_rolls = rolls;
    search.rank(&mut choices, guesses, 1)?;
    Ok(choices.swap_remove(0).0)
}

/// The best input at the greatest depth that the budget reaches.
pub(crate) fn deepen<G: Game>(outlook: Outlook<G>, budget: u32) -> Result<G::Input, BotError> {
    let (mut search, mut choices) = Search::start(outlook, budget, SAMPLES[0])?;
    let guesses =
        if G::HAS_SECRETS { (budget / choices.len() as u32).clamp(1, GUESSES) } else { 1 };
    search.first_rolls = (budget / guesses / choices.len() as u32).clamp(1, ROLLS[0]);
    for depth in 1..=DEEPEST {
        // With under half of the budget left, a deeper pass would not finish.
        if choices.len() == 1 || search.left < budget / 2 {
            break;
        }
        search.horizons = 0;
        search.rank(&mut choices, guesses, depth)?;
        if search.horizons == 0 {
            break;
        }
    }
    Ok(choices.swap_remove(0).0)
}

/// An input, and its worth at the last depth searched.
type Choice<G> = (<G as Game>::Input, i64);

/// The values between which the exact one matters.
#[derive(Clone, Copy)]
struct Window {
    low: i64,
    high: i64,
}

const OPEN: Window = Window { low: i64::MIN, high: i64::MAX };

/// What an earlier visit found out about a position.
#[derive(Clone, Copy)]
struct Entry {
    bounds: Window,
    best: u32,
    depth: u8,
    ply: u8,
}

/// The working memory of one level of the search.
struct Ply<G: Game> {
    game: Controller<G>,
    inputs: Vec<G::Input>,
    /// The input that last ended a search here early, and often will again.
    killer: Option<G::Input>,
}

enum Stop {
    BudgetSpent,
    Failed(BotError),
}

struct Search<'a, G: Game> {
    outlook: Outlook<'a, G>,
    plies: Vec<Ply<G>>,
    table: FxHashMap<Checksum, Entry>,
    left: u32,
    first_rolls: u32,
    /// Rival inputs get the same rolls, drawn from this, so that luck does not decide between them.
    dice: u64,
    /// How many lines were cut off before the end of the game.
    horizons: u64,
}

impl<'a, G: Game> Search<'a, G> {
    fn start(
        mut outlook: Outlook<'a, G>,
        budget: u32,
        samples: u32,
    ) -> Result<(Self, Vec<Choice<G>>), BotError> {
        const MOST_SAMPLES: u32 = 256;
        let (game, mut inputs) = (outlook.imagine(), Vec::new());
        outlook.candidates(game.model(), samples.min(MOST_SAMPLES), &mut inputs);
        if inputs.is_empty() {
            return Err(BotError::NoInput);
        }
        outlook.rng.shuffle(&mut inputs);
        let search = Self {
            outlook,
            plies: vec![Ply { game, inputs: Vec::new(), killer: None }],
            table: FxHashMap::default(),
            left: budget,
            first_rolls: ROLLS[0],
            dice: 0,
            horizons: 0,
        };
        Ok((search, inputs.into_iter().map(|input| (input, 0)).collect()))
    }

    /// Sorts the choices, best first. Those that the budget does not reach go last.
    fn rank(&mut self, choices: &mut [Choice<G>], guesses: u32, depth: u8) -> Result<(), BotError> {
        let game = self.plies[0].game.clone();
        self.plies.push(Ply { game, inputs: Vec::new(), killer: None });
        choices.iter_mut().for_each(|choice| choice.1 = 0);
        for _ in 0..guesses {
            self.outlook.reimagine(&mut self.plies[0].game);
            self.dice = self.outlook.rng.next_u64();
            let mut window = OPEN;
            for index in 0..choices.len() {
                match self.after(0, &choices[index].0, depth, window) {
                    Ok(value) => choices[index].1 += value,
                    Err(Stop::Failed(error)) => return Err(error),
                    Err(Stop::BudgetSpent) if guesses > 1 => return Ok(()),
                    Err(Stop::BudgetSpent) => {
                        choices[..index].sort_by_key(|choice| Reverse(choice.1));
                        return Ok(());
                    }
                }
                if guesses == 1 {
                    window.low = window.low.max(choices[index].1);
                }
            }
        }
        choices.sort_by_key(|choice| Reverse(choice.1));
        Ok(())
    }

    /// The worth of playing `input` at `ply`.
    fn after(
        &mut self,
        ply: usize,
        input: &G::Input,
        depth: u8,
        window: Window,
    ) -> Result<i64, Stop> {
        let dice = self.dice;
        if !self.step(ply, input, dice)? {
            return self.value(ply + 1, depth - 1, window);
        }
        let rolls = if ply == 0 { self.first_rolls } else { ROLLS[ply.min(ROLLS.len() - 1)] };
        let mut total = 0;
        for roll in 0..rolls {
            let seed = dice.wrapping_add(roll.into());
            if roll > 0 {
                self.step(ply, input, seed)?;
            }
            self.dice = Rng::new(!seed).next_u64();
            total += self.value(ply + 1, depth - 1, OPEN)?;
        }
        self.dice = dice;
        Ok(total / i64::from(rolls))
    }

    /// Plays `input` from `ply` into the next, and says whether that rolled any dice.
    fn step(&mut self, ply: usize, input: &G::Input, seed: u64) -> Result<bool, Stop> {
        self.left = self.left.checked_sub(1).ok_or(Stop::BudgetSpent)?;
        let [from, to, ..] = &mut self.plies[ply..] else { unreachable!("each pass adds a ply") };
        let rolls = Rng::new(seed);
        to.game.copy_from(&from.game);
        to.game.reroll(rolls.clone());
        play(&mut to.game, input).map_err(Stop::Failed)?;
        Ok(*to.game.rng() != rolls)
    }

    /// The worth of the game at `ply`. Outside the window it is only a bound.
    fn value(&mut self, ply: usize, depth: u8, window: Window) -> Result<i64, Stop> {
        let game = &self.plies[ply].game;
        if depth == 0 || game.status() != Status::Playing {
            self.horizons += u64::from(game.status() == Status::Playing);
            return Ok(worth(game, self.outlook.seat, ply));
        }
        let key = Checksum::of_position(game.model());
        let known = self.table.get(&key).copied();
        if let Some(entry) = known
            && let Some(value) = entry.settles(ply, depth, window)
        {
            self.horizons += u64::from(entry.depth != TO_THE_END);
            return Ok(value);
        }

        let horizons = self.horizons;
        let (value, best) = self.try_inputs(ply, depth, window, known.map(|entry| entry.best))?;
        let bounds = Window {
            low: if value > window.low { value } else { OPEN.low },
            high: if value < window.high { value } else { OPEN.high },
        };
        if known.is_some() || self.table.len() < TABLE_ENTRIES {
            let depth = if self.horizons == horizons { TO_THE_END } else { depth };
            self.table.insert(key, Entry { bounds, best, depth, ply: ply as u8 });
        }
        Ok(value)
    }

    /// The value of the best input for whoever plays at `ply`, and its place in the list.
    fn try_inputs(
        &mut self,
        ply: usize,
        depth: u8,
        mut window: Window,
        best_before: Option<u32>,
    ) -> Result<(i64, u32), Stop> {
        let Ply { game, inputs, killer } = &mut self.plies[ply];
        let mut inputs = mem::take(inputs);
        let samples = SAMPLES.get(ply).copied().unwrap_or(1);
        self.outlook.candidates(game.model(), samples, &mut inputs);
        let ours = game.model().player() == self.outlook.seat;
        let first = best_before.map(|index| index as usize).filter(|&index| index < inputs.len());
        let second = inputs.iter().position(|input| Some(input) == killer.as_ref());
        let early = [first, second.filter(|_| second != first)];
        let rest = (0..inputs.len()).filter(|&index| !early.contains(&Some(index)));

        let mut best = None;
        for index in early.into_iter().flatten().chain(rest) {
            let value = self.after(ply, &inputs[index], depth, window)?;
            if best.is_none_or(|(best, _)| if ours { value > best } else { value < best }) {
                best = Some((value, index as u32));
            }
            if ours {
                window.low = window.low.max(value);
            } else {
                window.high = window.high.min(value);
            }
            if window.low >= window.high {
                self.plies[ply].killer = Some(inputs[index].clone());
                break;
            }
        }
        self.plies[ply].inputs = inputs;
        best.ok_or(Stop::Failed(BotError::NoInput))
    }
}

impl Entry {
    /// The value, if what is known makes another search needless.
    fn settles(self, ply: usize, depth: u8, window: Window) -> Option<i64> {
        let Window { low, high } = self.bounds;
        let value = if low >= window.high || low == high { low } else { high };
        let decides = low == high || low >= window.high || high <= window.low;
        // A win's value depends on how soon it comes, so it holds only at the same ply.
        let holds = || usize::from(self.ply) == ply || value.abs() <= BEST_LOOK;
        (self.depth >= depth && decides && holds()).then_some(value)
    }
}

//! Bots for any game, and which seats they play.

use std::any::Any;
use std::collections::BTreeMap;

use gridgame_bots::{Bot, BotSpec, hint};
use gridgame_core::{Game, Seat, State, Text};
use gridgame_lab::{Error, catch, lookup};

use crate::Entry;

/// The text of an input, or why there is none.
pub type Answer = Result<String, String>;

/// Chooses an input for a model.
pub type Chooser = Box<dyn FnMut(&dyn State) -> Answer + Send>;

/// A bot's seat, or `None` for the adviser who gives hints.
pub type Asker = Option<Seat>;

/// The bot of each seat that has one.
pub type Seating = BTreeMap<Seat, BotSpec>;

/// Makes a game's bots. Each takes the game's seed.
pub struct Players {
    pub bot: fn(BotSpec, u64) -> Chooser,
    pub adviser: fn(u64) -> Chooser,
    pub best_for: fn(&dyn State) -> BotSpec,
}

impl Players {
    pub const fn of<G: Game>() -> Self {
        Self {
            bot: |spec, seed| {
                let mut bot = Bot::<G>::new(spec, seed);
                Box::new(move |model| answer(catch(|| bot.choose(typed(model)))?))
            },
            adviser: |seed| Box::new(move |model| answer(catch(|| hint::<G>(typed(model), seed))?)),
            // The rules' panic shows soon enough, in a game that can report it.
            best_for: |model| {
                catch(|| BotSpec::best_for::<G>(typed(model))).unwrap_or(BotSpec::RANDOM)
            },
        }
    }

    /// A bot, or else the adviser.
    pub fn chooser(&self, bot: Option<BotSpec>, seed: u64) -> Chooser {
        bot.map_or_else(|| (self.adviser)(seed), |bot| (self.bot)(bot, seed))
    }
}

fn typed<G: Game>(model: &dyn State) -> &G {
    (model as &dyn Any).downcast_ref().expect("a bot is given its own game's model")
}

fn answer(choice: Result<impl Text, impl ToString>) -> Answer {
    choice.map(|input| input.to_text()).map_err(|error| error.to_string())
}

/// Reads `SEAT=BOT` and `BOT`. The bots that name no seat share out the free ones of `open`.
pub fn seat_bots(
    game: &Entry,
    seats: Seat,
    bots: &[String],
    open: impl Iterator<Item = Seat>,
) -> Result<Seating, Error> {
    let (mut seating, mut unseated) = (Seating::new(), Vec::new());
    for text in bots {
        let blame = |error: Error| error.within(format_args!("--bot {text}"));
        let spec = |text: &str| text.parse().map_err(Error::unusable).map_err(blame);
        match text.split_once('=') {
            Some((seat, bot)) => {
                let seat = seat_named(game, seats, seat).map_err(blame)?;
                if seating.insert(seat, spec(bot)?).is_some() {
                    return Err(blame(Error::unusable("that seat already has a bot")));
                }
            }
            None => unseated.push(spec(text)?),
        }
    }
    let free: Vec<Seat> = open.filter(|seat| !seating.contains_key(seat)).collect();
    if unseated.len() > free.len() {
        return Err(Error::unusable("there are more bots than free seats; write --bot SEAT=BOT"));
    }
    seating.extend(free.into_iter().zip(unseated.into_iter().cycle()));
    Ok(seating)
}

pub fn seat_named(game: &Entry, seats: Seat, name: &str) -> Result<Seat, Error> {
    let numbers = (0..seats).map(|seat| seat.to_string());
    let names: Vec<_> = numbers.chain((0..seats).map(|seat| game.view.seat_name(seat))).collect();
    let place = lookup("seat", name, names.iter().map(String::as_str)).map_err(Error::unusable)?;
    Ok((place % usize::from(seats)) as Seat)
}

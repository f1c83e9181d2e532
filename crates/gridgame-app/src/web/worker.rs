//! The worker in which bots think. It shares no memory with the page, so it plays the game too.

use std::collections::BTreeMap;

use gridgame_bots::BotSpec;
use gridgame_core::{Checksum, Moment, Setting};
use gridgame_lab::{Error, Session, Start};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

use crate::Entry;
use crate::players::{Answer, Asker, Chooser};

/// A game's bots, each with what it remembers from earlier turns.
pub struct Bots {
    game: &'static Entry,
    seed: u64,
    choosers: BTreeMap<Asker, Chooser>,
}

impl Bots {
    pub fn new(game: &'static Entry, seed: u64) -> Self {
        Self { game, seed, choosers: BTreeMap::new() }
    }

    pub fn choose(&mut self, session: &Session, asker: Asker, bot: Option<BotSpec>) -> Answer {
        let fresh = || self.game.players.chooser(bot, self.seed);
        self.choosers.entry(asker).or_insert_with(fresh)(session.model())
    }
}

/// A position, as what the worker lacks of it, and who is to choose there.
#[derive(Serialize, Deserialize)]
pub struct Question {
    /// Sent if the worker has none of this game.
    opening: Option<Opening>,
    /// How many of the worker's turns the inputs follow.
    kept: u32,
    inputs: Vec<String>,
    checksum: String,
    asker: Asker,
    bot: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct Opening {
    game: String,
    seed: u64,
    settings: Vec<(String, String)>,
}

impl Question {
    /// A question for a worker that has the turns with the `known` checksums, which it updates.
    pub fn new(
        session: &Session,
        known: &mut Vec<Checksum>,
        asker: Asker,
        bot: Option<BotSpec>,
    ) -> Self {
        let turns = session.now().turns;
        let checksums = &session.checksums()[..=turns as usize];
        let shared = known.iter().zip(checksums).rposition(|(theirs, ours)| theirs == ours);
        known.truncate(shared.map_or(0, |turn| turn + 1));
        known.extend(&checksums[known.len()..]);
        let opening = shared.is_none().then(|| {
            let Start { seed, settings, .. } = session.start();
            let settings =
                settings.into_iter().map(|setting| (setting.key, setting.value)).collect();
            Opening { game: session.rules().name.into(), seed, settings }
        });
        let kept = shared.unwrap_or(0) as u32;
        let inputs = (kept + 1..=turns).filter_map(|turn| session.input(turn)).collect();
        let (checksum, bot) =
            (checksums[turns as usize].to_string(), bot.map(|bot| bot.to_string()));
        Self { opening, kept, inputs, checksum, asker, bot }
    }

    fn answer(
        self,
        games: &'static [Entry],
        copy: &mut Option<(Session, Bots)>,
    ) -> Result<String, Error> {
        if let Some(Opening { game, seed, settings }) = self.opening {
            let game = Entry::named(games, &game)?;
            let settings = settings.iter().map(|(key, value)| Setting::new(key, value)).collect();
            let start = Start { seed, settings, ..Start::default() };
            *copy = Some((Session::new(&game.rules, &start)?, Bots::new(game, seed)));
        }
        let lost = || Error::wrong("in a browser, a bot needs all the inputs of the game");
        let (session, bots) = copy.as_mut().ok_or_else(lost)?;
        session.travel(|timeline| timeline.seek(Moment::after(self.kept))).map_err(Error::wrong)?;
        self.inputs.iter().try_for_each(|input| session.play(input)).map_err(|_| lost())?;
        if session.checksums()[session.now().turns as usize].to_string() != self.checksum {
            return Err(lost());
        }
        let bot = self.bot.map(|bot| bot.parse()).transpose().map_err(Error::wrong)?;
        bots.choose(session, self.asker, bot).map_err(Error::wrong)
    }
}

/// Tells the page that it is listening, and answers each question.
pub fn serve(games: &'static [Entry], scope: &DedicatedWorkerGlobalScope) {
    std::panic::set_hook(Box::new(|panic| reply(&Err(format!("the game {panic}")))));
    let mut copy = None;
    let listener = Closure::<dyn FnMut(_)>::new(move |message: MessageEvent| {
        let question = serde_json::from_str(&message.data().as_string().unwrap_or_default());
        let question: Result<Question, _> = question.map_err(Error::unusable);
        let answer = question.and_then(|question| question.answer(games, &mut copy));
        reply(&answer.map_err(|error| error.message));
    });
    scope.set_onmessage(Some(listener.into_js_value().unchecked_ref()));
    _ = scope.post_message(&JsValue::NULL);
}

fn reply(answer: &Answer) {
    let scope: DedicatedWorkerGlobalScope = js_sys::global().unchecked_into();
    _ = scope.post_message(&serde_json::to_string(answer).unwrap_or_default().into());
}

//! A bot in one seat of a network game.

use std::path::Path;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use gridgame_bots::BotSpec;
use gridgame_core::State;
use gridgame_lab::{Error, catch};
use gridgame_net::{Choice, Company, Match, PATIENCE};

use super::Playing;
use crate::Entry;
use crate::cli::{Console, state};
use crate::online::{BLINK, Online};
use crate::players::Chooser;

const HAS_ARRIVED: &str = "a bot starts once the game has arrived";

/// A bot on a thread of its own, so that a long thought does not make this peer fall silent.
struct Bot {
    questions: Sender<Box<dyn State + Send>>,
    answers: Receiver<Result<String, String>>,
    is_thinking: bool,
}

impl Bot {
    fn new(mut choose: Chooser) -> Self {
        let (questions, asked) = mpsc::channel::<Box<dyn State + Send>>();
        let (answer, answers) = mpsc::channel();
        thread::spawn(move || asked.iter().try_for_each(|model| answer.send(choose(&*model))));
        Self { questions, answers, is_thinking: false }
    }

    /// Moves if it can. False if there was nothing to do.
    fn play(&mut self, online: &mut Online) -> Result<bool, Error> {
        let game = online.peer.game_mut().expect(HAS_ARRIVED);
        let turn = game.session().end().turns + 1;
        let stuck = |reason| Error::wrong(format_args!("turn {turn}: the bot fails: {reason}"));
        if let Some((input, reason)) = game.take_rejection() {
            return Err(stuck(format!("{input:?} is refused: {reason}")));
        } else if !online.peer.wants_input() {
            return Ok(false);
        }
        if !self.is_thinking {
            match online.peer.game().and_then(Match::model_for_bot) {
                Some(model) => self.is_thinking = self.questions.send(model).is_ok(),
                None => online.peer.give(Choice::Nothing),
            }
        }
        if let Ok(answer) = self.answers.recv_timeout(BLINK * 10 * self.is_thinking.into()) {
            self.is_thinking = false;
            online.peer.give(Choice::Once(&answer.map_err(stuck)?));
        }
        Ok(true)
    }
}

fn describe(Company { absent, spectators }: &Company, game: &Entry) -> String {
    let names: Vec<_> = absent.iter().map(|&seat| game.view.seat_name(seat)).collect();
    match &names[..] {
        [] => format!("every seat is taken; {spectators} watching"),
        _ => format!("waiting for {}; {spectators} watching", names.join(" and ")),
    }
}

impl Playing {
    /// Plays to the end, as fast as the other peers do, and prints the last state.
    pub(super) fn by_bot(
        &self,
        spec: BotSpec,
        seed: Option<u64>,
        mut online: Online,
        games: &[Entry],
        console: &mut Console,
    ) -> Result<(), Error> {
        let session = online.peer.game().expect(HAS_ARRIVED).session();
        let game = Entry::named(games, session.rules().name)?;
        let mut bot = Bot::new((game.players.bot)(spec, seed.unwrap_or(session.start().seed)));
        let (mut complete_at, mut moved_at) = (None, Duration::ZERO);
        let mut company = online.peer.game().expect(HAS_ARRIVED).company().clone();
        while !online.peer.is_done() {
            let now = online.poll();
            let state = online.peer.game().expect(HAS_ARRIVED);
            if !online.invites.is_empty()
                && online.peer.ending().is_none()
                && *state.company() != company
            {
                company = state.company().clone();
                console.remark(describe(&company, game));
            }
            // A game of one seat waits for someone to watch it.
            let has_audience = state.session().seats() > 1 || state.company().spectators > 0;
            match state.company().absent.first() {
                None if has_audience || complete_at.is_some() => complete_at = Some(now),
                Some(&seat) if complete_at.is_some_and(|then| now > then + PATIENCE) => {
                    let name = game.view.seat_name(seat);
                    online.peer.stop(Error::wrong(format_args!("{name} has left the game")));
                }
                _ => {}
            }
            match complete_at.map_or(Ok(false), |_| bot.play(&mut online)) {
                Ok(true) => moved_at = now,
                // The longer nothing has happened, the less often it is looked for.
                Ok(false) => thread::sleep(((now - moved_at) / 8).clamp(BLINK / 8, BLINK * 10)),
                Err(error) => online.peer.stop(error),
            }
        }
        let folder = self.record.as_deref().and_then(Path::parent).filter(|folder| *folder != "");
        let ending = online.conclude(folder.unwrap_or(Path::new("."))).unwrap_or(Ok(()));
        let session = online.peer.game().expect(HAS_ARRIVED).session();
        let text =
            catch(
                || if self.json { state::as_json(session) } else { state::as_text(game, session) },
            );
        ending.and(console.line(text.map_err(Error::wrong)?))
    }
}

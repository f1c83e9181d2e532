//! Playing the game's inputs again under new content.

use gridgame_core::{Checksum, Moment};
use gridgame_lab::{Error, Session};
use gridgame_view::Color;

use super::Table;

/// Inputs that the last reload could not play. The next one tries them again, unless play has gone
/// on from `after` by then.
pub struct Unplayed {
    after: Checksum,
    inputs: Vec<String>,
}

impl Table {
    /// Goes on in `fresh`, which `record` starts a recording for. The game as it was keeps its own
    /// recording, and becomes the other line.
    pub fn reload(&mut self, fresh: Result<Session, Error>, record: impl FnOnce(&mut Session)) {
        let mut fresh = match fresh {
            Ok(fresh) if fresh.start() == self.session.start() => return self.notice = None,
            Ok(fresh) => fresh,
            Err(error) => {
                self.notice = Some(error.message);
                let advice = "Not reloaded: the game goes on as it was.";
                return self.message = Some((advice.into(), Color::RED));
            }
        };
        let looked_at =
            Some(self.session.now()).filter(|&now| self.is_paused && now < self.present);
        let mut inputs = self.inputs_so_far();
        let stop = inputs.iter().find_map(|input| Some(fresh.play(input).err()?.describe(input)));
        let present = fresh.end();
        let after = fresh.checksums()[present.turns as usize];
        self.unplayed = Some(Unplayed { after, inputs: inputs.split_off(present.turns as usize) });

        fresh.set_bots(self.seating.iter().map(|(&seat, bot)| (seat, bot.to_string())).collect());
        record(&mut fresh);
        let closed = self.session.close_at(self.present);
        let before = self.session.change(|session| std::mem::replace(session, fresh));
        self.keep_branch(before, ["Reloaded".into(), "Before the change".into()]);
        (self.present, self.notice, self.thinker.is_stuck) = (present, None, false);
        self.go_back_to(present);
        if let Some(moment) = looked_at {
            self.look(|timeline| timeline.seek(moment.min(present)));
        }
        self.tell_of_reload(present, stop);
        closed.err().into_iter().for_each(|error| self.complain(error.message));
    }

    fn inputs_so_far(&mut self) -> Vec<String> {
        let here = self.session.checksums()[self.present.turns as usize];
        let unplayed = self.unplayed.take().filter(|unplayed| unplayed.after == here);
        let played = (1..=self.present.turns).filter_map(|turn| self.session.input(turn));
        played.chain(unplayed.into_iter().flat_map(|unplayed| unplayed.inputs)).collect()
    }

    fn tell_of_reload(&mut self, Moment { turns, .. }: Moment, stop: Option<String>) {
        let Some(stop) = stop else {
            return self.message = Some((format!("Reloaded, at turn {turns}."), Color::GREEN));
        };
        let text = format!("Reloaded, but only up to turn {turns}. Turn {}: {stop}", turns + 1);
        (self.message, self.notice) = (Some((text.clone(), Color::ORANGE)), Some(text));
        self.is_paused |= self.game.is_real_time();
    }
}

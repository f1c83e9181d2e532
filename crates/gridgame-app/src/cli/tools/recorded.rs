//! A replay that a command looks into.

use std::path::Path;

use gridgame_core::{Invalid, Moment, Text};
use gridgame_lab::{Error, Mismatch, Playback, Session};

use super::Console;
use crate::Entry;

/// A replay, played as far as it matches today's rules.
pub struct Recorded<'a> {
    pub game: &'a Entry,
    pub session: Session,
    pub mismatch: Option<Mismatch>,
    failing_input: Option<String>,
}

/// Reads an argument in its [`Text`] form.
pub fn from_text<T: Text>(text: &str) -> Result<T, Invalid> {
    T::from_text(text.trim())
}

impl<'a> Recorded<'a> {
    /// Opens a replay, and warns if it is not whole.
    pub fn open(games: &'a [Entry], path: &Path, console: &Console) -> Result<Self, Error> {
        let (game, replay) = Entry::replay(games, path)?;
        let (name, turns) = (path.to_string_lossy(), replay.turns());
        let progress = console.progress(&name, turns.into());
        let Playback { session, mismatch, failing_input } =
            replay.play(&game.rules, || progress.inc(1))?;
        drop(progress);
        match &mismatch {
            Some(mismatch) => console.remark(format_args!("warning: {name}: {mismatch}")),
            None if replay.is_closed() => {}
            None => console.remark(format_args!(
                "warning: {name}: unfinished: the recording stops after turn {turns}"
            )),
        }
        Ok(Self { game, session, mismatch, failing_input })
    }

    /// Adds the ticks that come before the failure, if the replay ends in one.
    pub fn with_last_ticks(mut self) -> Self {
        if let Some(input) = self.failing_input.take() {
            _ = self.session.travel(|timeline| timeline.probe(&input));
        }
        self
    }

    /// Goes to the moment that `option` names, and returns it. The last tick of a turn is its end.
    pub fn go_to(&mut self, option: &str, moment: Moment) -> Result<Moment, Error> {
        let end = self.session.end();
        let beyond = |limit: String| {
            Error::unusable(limit).within(format_args!("{option} {}", moment.to_text()))
        };
        if moment > end {
            return Err(beyond(format!("the replay goes only as far as {end}")));
        }
        let before = Moment { ticks: moment.ticks.saturating_sub(1), ..moment };
        let reached = self.session.travel(|timeline| {
            timeline.seek(before);
            (timeline.now() == before).then(|| timeline.seek(moment))
        });
        let too_short = || beyond(format!("turn {} has fewer ticks", moment.turns + 1));
        reached.map_err(Error::wrong)?.map(|()| self.session.now()).ok_or_else(too_short)
    }
}

//! One game being played, safe from panics in its rules, and recorded as it goes.

use std::collections::BTreeMap;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gridgame_core::{Seat, Setting, Status};

use crate::panics::catch_quietly;
use crate::replay::{FORMAT_VERSION, Header, Recorder};
use crate::rules::Begun;
use crate::{
    AnyLog, AnyTimeline, Audience, Disk, Error, Rules, Start, Storage, TurnFailure, catch,
};

type ChooseFile = Box<dyn FnOnce() -> Result<PathBuf, Error> + Send>;

/// A game in progress. It dereferences to its [`AnyTimeline`] for reading.
pub struct Session {
    rules: Rules,
    header: Header,
    timeline: Box<dyn AnyTimeline>,
    recorder: Option<Recorder>,
    /// Where to record, once there is something to record.
    awaited_file: Option<(Arc<dyn Storage>, ChooseFile)>,
    recording_error: Option<Error>,
}

impl Session {
    /// Starts a game.
    ///
    /// # Errors
    /// If the rules can make no game of `start`.
    pub fn new(rules: &Rules, start: &Start) -> Result<Self, Error> {
        let Begun { timeline, setup } = catch(|| (rules.begin)(start)).map_err(Error::wrong)??;
        Ok(Self::on(rules, timeline, start, setup))
    }

    /// A session on a timeline that has no start to record, such as one of a guest's views.
    pub fn of_timeline(rules: &Rules, timeline: Box<dyn AnyTimeline>) -> Self {
        Self::on(rules, timeline, &Start::default(), BTreeMap::new())
    }

    fn on(
        rules: &Rules,
        timeline: Box<dyn AnyTimeline>,
        start: &Start,
        setup: BTreeMap<String, String>,
    ) -> Self {
        let header = Header {
            format_version: FORMAT_VERSION,
            game: rules.name.into(),
            rules_version: rules.version,
            seed: start.seed,
            level: start.level.clone(),
            setup,
            bots: BTreeMap::new(),
            checksum: timeline.checksums()[0].to_string(),
        };
        let (recorder, awaited_file, recording_error) = (None, None, None);
        Self { rules: *rules, header, timeline, recorder, awaited_file, recording_error }
    }

    /// A copy with the same history, which is not recorded.
    pub fn fork(&self) -> Self {
        let (header, timeline) = (self.header.clone(), self.timeline.fork());
        Self {
            header,
            timeline,
            recorder: None,
            awaited_file: None,
            recording_error: None,
            ..*self
        }
    }

    /// The game's rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// What it would take to start this game again.
    pub fn start(&self) -> Start {
        let settings = self.header.setup.iter().map(|(key, value)| Setting::new(key, value));
        let (seed, level) = (self.header.seed, self.header.level.clone());
        Start { seed, level, settings: settings.collect(), origin: None }
    }

    /// The level's name, if there is a level.
    pub fn level(&self) -> Option<&str> {
        self.header.level.as_deref()
    }

    /// Notes in recordings still to be started which bot plays each seat, for continuing them.
    pub fn set_bots(&mut self, bots: BTreeMap<Seat, String>) {
        self.header.bots = bots;
    }

    /// Plays a whole turn, unwatched.
    ///
    /// # Errors
    /// If the input is refused or the rules fail. A failure is recorded, so that it can be replayed.
    pub fn play(&mut self, input: &str) -> Result<(), TurnFailure> {
        self.take_turn(input, |timeline| timeline.play(input))
    }

    /// Plays a whole turn, and returns what `audience` may know of it.
    ///
    /// # Errors
    /// As for [`play`](Self::play).
    pub fn play_watched(&mut self, input: &str, audience: Audience) -> Result<AnyLog, TurnFailure> {
        self.take_turn(input, |timeline| timeline.play_watched(input, audience))
    }

    /// Adds a whole turn, but stays at its start so that it can be shown a tick at a time.
    ///
    /// # Errors
    /// As for [`play`](Self::play).
    pub fn submit(&mut self, input: &str) -> Result<(), TurnFailure> {
        self.take_turn(input, |timeline| timeline.submit(input))
    }

    fn take_turn<T>(
        &mut self,
        input: &str,
        play: impl FnOnce(&mut dyn AnyTimeline) -> Result<T, TurnFailure>,
    ) -> Result<T, TurnFailure> {
        let before = self.now().turns;
        if self.needs_tail() {
            self.write(|recorder, timeline| recorder.expect_failure(timeline, before + 1, input));
        }
        let result = self.guard(play).unwrap_or_else(|panic| Err(TurnFailure::Crashed(panic)));
        match &result {
            Ok(_) => self.write(|recorder, timeline| recorder.add_turn(timeline, before + 1)),
            Err(TurnFailure::Crashed(failure)) => {
                self.write(|recorder, timeline| {
                    recorder.add_failure(timeline, before + 1, input, failure)
                });
            }
            Err(TurnFailure::Refused(_)) => {}
        }
        self.expect_end();
        result
    }

    /// The tick and the phase at which `input` fails now, as words to add to its message.
    pub(crate) fn place_failure(&self, input: &str) -> Option<String> {
        let mut copy = self.fork();
        _ = catch_quietly(|| copy.travel(|timeline| timeline.probe(input)));
        let phase = catch_quietly(|| copy.next_phase()).ok()??;
        Some(format!(" (tick {}, phase {phase})", copy.now().ticks + 1))
    }

    /// Moves along the timeline. The recording does not follow until a turn is played there, or
    /// [`keep_place`](Self::keep_place) is called.
    ///
    /// # Errors
    /// If the rules panic. The timeline is then at the last moment that it reached.
    pub fn travel<T>(&mut self, go: impl FnOnce(&mut dyn AnyTimeline) -> T) -> Result<T, String> {
        let result = self.guard(go);
        // A submitted turn is only seen to end the game once it has been shown.
        if self.needs_tail() && self.now().ticks == 0 && self.status() != Status::Playing {
            self.expect_end();
        }
        result
    }

    fn guard<T>(&mut self, go: impl FnOnce(&mut dyn AnyTimeline) -> T) -> Result<T, String> {
        catch(|| go(&mut *self.timeline)).inspect_err(|_| _ = catch(|| self.timeline.recover()))
    }

    /// Records that the game now stands after `turns` of its turns, following an undo or a redo.
    pub fn keep_place(&mut self, turns: u32) {
        self.write(|recorder, timeline| {
            recorder.move_to(timeline, turns.min(timeline.end().turns))
        });
        self.expect_end();
    }

    /// Records to `path`, starting with the turns finished so far. A replay that is already there
    /// is replaced, but only if the new one is written without error.
    ///
    /// # Errors
    /// If the file cannot be written, or holds something other than a replay.
    pub fn record(&mut self, path: &Path) -> Result<(), Error> {
        self.recorder = Some(Recorder::create(Arc::new(Disk), path, &self.header)?);
        self.keep_place(self.now().turns);
        self.take_recording_error().map_or(Ok(()), Err)
    }

    /// Records to the file of `storage` that `choose` names, but only once something is played.
    pub fn record_when_played(
        &mut self,
        storage: Arc<dyn Storage>,
        choose: impl FnOnce() -> Result<PathBuf, Error> + Send + 'static,
    ) {
        self.awaited_file = Some((storage, Box::new(choose)));
    }

    /// The file being recorded.
    pub fn recording(&self) -> Option<&Path> {
        self.recorder.as_ref().map(Recorder::path)
    }

    /// Takes the error that stopped the recording. The game itself goes on.
    pub fn take_recording_error(&mut self) -> Option<Error> {
        self.recording_error.take()
    }

    /// Ends the recording with its closing line.
    ///
    /// # Errors
    /// If any of the recording could not be written.
    pub fn close(&mut self) -> Result<(), Error> {
        let Some(old) = self.close_and_keep()? else { return Ok(()) };
        std::fs::remove_file(&old).map_err(|error| Error::in_file(&old, error))
    }

    /// Ends the recording, and returns where the replay that it replaced now is.
    pub(crate) fn close_and_keep(&mut self) -> Result<Option<PathBuf>, Error> {
        self.awaited_file = None;
        self.write(Recorder::close);
        let replaced = self.recorder.take().and_then(Recorder::release_replaced);
        self.take_recording_error().map_or(Ok(replaced), Err)
    }

    fn needs_tail(&self) -> bool {
        self.recorder.as_ref().is_some_and(Recorder::needs_tail)
            || self.awaited_file.as_ref().is_some_and(|(storage, _)| storage.needs_tail())
    }

    fn expect_end(&mut self) {
        if self.recorder.as_ref().is_some_and(Recorder::needs_tail) {
            self.write(Recorder::expect_end);
        }
    }

    fn write(&mut self, write: impl FnOnce(&mut Recorder, &dyn AnyTimeline) -> Result<(), Error>) {
        let result = (|| {
            if let Some((storage, choose)) = self.awaited_file.take() {
                self.recorder = Some(Recorder::create(storage, &choose()?, &self.header)?);
            }
            self.recorder.as_mut().map_or(Ok(()), |recorder| write(recorder, &*self.timeline))
        })();
        if let Err(error) = result {
            (self.recorder, self.recording_error) = (None, Some(error));
        }
    }
}

impl Deref for Session {
    type Target = dyn AnyTimeline;

    fn deref(&self) -> &Self::Target {
        &*self.timeline
    }
}

//! Playing a replay again, and comparing it with what was recorded.

use std::fmt::{self, Display, Formatter};

use gridgame_core::conformance::Promise;
use gridgame_core::{Moment, Setting};

use super::Replay;
use super::read::Step;
use crate::{Error, Rules, Session, Start, TurnFailure, catch};

/// A replay after it was played again.
pub struct Playback {
    /// The game, at its end or at the first turn that went differently.
    pub session: Session,
    /// The first thing that went wrong, if anything did.
    pub mismatch: Option<Mismatch>,
    /// The input on which the rules fail where the game stands, if the replay ends so.
    pub failing_input: Option<String>,
}

/// A turn that does not go as it was recorded, or at which the rules fail.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mismatch {
    /// The turn, counted from 1; 0 is the start.
    pub turn: u32,
    /// Its line in the file.
    pub line: u32,
    /// What happened.
    pub reason: String,
    /// Whether the rules fail there just as they did when it was recorded.
    pub failed_before: bool,
}

impl Display for Mismatch {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "turn {} (line {}): {}", self.turn, self.line, self.reason)
    }
}

impl Replay {
    /// The place of its game among `games`.
    ///
    /// # Errors
    /// If it is a replay of none of them.
    pub fn find_game<'a>(
        &self,
        games: impl IntoIterator<Item = &'a Rules>,
    ) -> Result<usize, Error> {
        let (name, ours) = (self.game(), Vec::from_iter(games.into_iter().map(|game| game.name)));
        ours.iter().position(|ours| *ours == name).ok_or_else(|| {
            let ours = ours.join(", ");
            let message =
                format!("this is a replay of another game, {name:?}; this program plays {ours}");
            Error::unusable(message).within(&self.origin)
        })
    }

    pub(super) fn start(&self, rules: &Rules) -> Result<Start, Error> {
        self.find_game([rules])?;
        let setting = |(key, value)| Setting { line: Some(1), ..Setting::new(key, value) };
        let settings = self.header.setup.iter().map(setting).collect();
        let (level, origin) = (self.header.level.clone(), Some(self.origin.clone()));
        Ok(Start { seed: self.header.seed, level, settings, origin })
    }

    /// Plays the game again under `rules`, as far as it matches. `progress` is called for each line.
    ///
    /// # Errors
    /// If it is a replay of another game, or the rules refuse its setup.
    pub fn play(&self, rules: &Rules, mut progress: impl FnMut()) -> Result<Playback, Error> {
        let header = &self.header;
        let start = self.start(rules)?;
        let mut session = Session::new(rules, &start)?;
        let mut mismatch = None;
        if !header.checksum.eq_ignore_ascii_case(&session.checksums()[0].to_string()) {
            let reason = "the start differs".into();
            mismatch = Some(Mismatch { turn: 0, line: 1, reason, failed_before: false });
        }
        let (mut failure, mut failing_input) = (None, None);
        for (line, step) in &self.steps {
            if mismatch.is_some() {
                break;
            }
            progress();
            let turn = session.now().turns + 1;
            failing_input = None;
            if let Err(reason) = repeat(&mut session, step, &mut failing_input) {
                let failed_before = matches!(step, Step::Failure { .. });
                // The player went on after a failed turn, and so does the replay.
                let slot = if failed_before { &mut failure } else { &mut mismatch };
                slot.get_or_insert(Mismatch { turn, line: *line, reason, failed_before });
            }
        }
        if let Some(mismatch) = &mut mismatch
            && header.rules_version != rules.version
        {
            let (then, now) = (header.rules_version, rules.version);
            mismatch.reason += &format!(" (recorded under rules version {then}; this is {now})");
        }
        session.travel(|timeline| timeline.truncate()).map_err(|panic| start.blame(panic))?;
        let mut mismatch = mismatch.or(failure);
        if let (Some(mismatch), Some(input)) = (&mut mismatch, &failing_input)
            && mismatch.turn == session.now().turns + 1
        {
            mismatch.reason.extend(session.place_failure(input));
        }
        Ok(Playback { session, mismatch, failing_input })
    }

    /// Checks that the replay is whole, that every turn goes as recorded, and that the game's
    /// invariants hold at the end.
    ///
    /// # Errors
    /// The first turn that differs or fails, or that the recording is unfinished.
    pub fn verify(&self, rules: &Rules, progress: impl FnMut()) -> Result<Session, Error> {
        self.judge(self.play(rules, progress)?)
    }

    /// Does what [`verify`](Self::verify) does, once the replay has been played.
    ///
    /// # Errors
    /// As for [`verify`](Self::verify).
    pub fn judge(&self, Playback { session, mismatch, .. }: Playback) -> Result<Session, Error> {
        let turns = self.turns();
        let broken = || {
            let held = catch(|| session.invariants().map_err(|error| error.to_string())).flatten();
            Some(format!("turn {turns}: {}", Promise::InvariantsHold.broken(held.err()?)))
        };
        let problem = mismatch.map(|mismatch| mismatch.to_string()).or_else(broken).or_else(|| {
            let cut = format!(
                "unfinished: the recording stops after turn {turns}; up to there it matches"
            );
            (!self.is_closed()).then_some(cut)
        });
        problem.map_or(Ok(session), |problem| Err(Error::wrong(problem).within(&self.origin)))
    }
}

fn repeat(session: &mut Session, step: &Step, failing: &mut Option<String>) -> Result<(), String> {
    let mut describe = |failure: TurnFailure, input: &str| {
        *failing = matches!(failure, TurnFailure::Crashed(_)).then(|| input.to_owned());
        failure.describe(input)
    };
    match step {
        Step::UndoTo(turns) => session.travel(|timeline| timeline.seek(Moment::after(*turns))),
        Step::Turn { input, checksum } => {
            session.play(input).map_err(|failure| describe(failure, input))?;
            let found = session.checksums()[session.now().turns as usize];
            let differs =
                || format!("after {input:?} the checksum is {found}, not {checksum} as recorded");
            if found == *checksum { Ok(()) } else { Err(differs()) }
        }
        Step::Failure { input } if cfg!(panic = "abort") => {
            Err(format!("{input:?} failed here; it is not tried again, as a panic would be fatal"))
        }
        Step::Failure { input } => match session.play(input) {
            Err(failure @ TurnFailure::Crashed(_)) => Err(describe(failure, input)),
            // The bug has been mended, but the game that was recorded never had this turn.
            Ok(()) => session.travel(|timeline| _ = timeline.undo()),
            Err(TurnFailure::Refused(_)) => Ok(()),
        },
    }
}

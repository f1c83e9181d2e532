//! Playing a replay again, and comparing it with what was recorded.

use std::fmt::{self, Display, Formatter};

use gridgame_core::{Moment, Setting};

use super::Replay;
use super::read::Step;
use crate::{Error, Rules, Session, Start, TurnFailure};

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
}

impl Display for Mismatch {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "turn {} (line {}): {}", self.turn, self.line, self.reason)
    }
}

impl Replay {
    /// Plays the game again under `rules`, as far as it matches. `progress` is called for each line.
    ///
    /// # Errors
    /// If it is a replay of another game, or the rules refuse its setup.
    pub fn play(&self, rules: &Rules, mut progress: impl FnMut()) -> Result<Playback, Error> {
        let header = &self.header;
        let settings = header
            .setup
            .iter()
            .map(|(key, value)| Setting { line: Some(1), ..Setting::new(key, value) });
        let (level, origin) = (header.level.clone(), Some(self.origin.clone()));
        let start = Start { seed: header.seed, level, settings: settings.collect(), origin };
        if header.game != rules.name {
            let (theirs, ours) = (&header.game, rules.name);
            return Err(start.blame(format_args!("this is a replay of {theirs:?}, not of {ours}")));
        }
        let mut session = Session::new(rules, &start)?;
        let mut mismatch = None;
        if !header.checksum.eq_ignore_ascii_case(&session.checksums()[0].to_string()) {
            mismatch = Some(Mismatch { turn: 0, line: 1, reason: "the start differs".into() });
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
                let found = Mismatch { turn, line: *line, reason };
                // The player went on after a failed turn, and so does the replay.
                let slot =
                    if matches!(step, Step::Failure { .. }) { &mut failure } else { &mut mismatch };
                slot.get_or_insert(found);
            }
        }
        if let Some(mismatch) = &mut mismatch
            && header.rules_version != rules.version
        {
            let (then, now) = (header.rules_version, rules.version);
            mismatch.reason += &format!(" (recorded under rules version {then}; this is {now})");
        }
        session.travel(|timeline| timeline.truncate()).map_err(|panic| start.blame(panic))?;
        Ok(Playback { session, mismatch: mismatch.or(failure), failing_input })
    }

    /// Checks that the replay is whole and that every turn goes as recorded.
    ///
    /// # Errors
    /// The first turn that differs or fails, or that the recording is unfinished.
    pub fn verify(&self, rules: &Rules, progress: impl FnMut()) -> Result<Session, Error> {
        let Playback { session, mismatch, .. } = self.play(rules, progress)?;
        let problem = mismatch.map(|mismatch| mismatch.to_string()).or_else(|| {
            let turns = self.turns();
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
        Step::Failure { input } => match session.play(input) {
            Err(failure @ TurnFailure::Crashed(_)) => Err(describe(failure, input)),
            // The bug has been mended, but the game that was recorded never had this turn.
            Ok(()) => session.travel(|timeline| _ = timeline.undo()),
            Err(TurnFailure::Refused(_)) => Ok(()),
        },
    }
}

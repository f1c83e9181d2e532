//! Scenarios: text files of a board, some inputs and what should come of them.

mod expect;
mod read;

use std::path::Path;

use gridgame_content::plain;
use gridgame_core::{Invalid, Setting, Text};

use crate::{Error, Levels, Rules, Session, Start, TurnFailure, catch, lookup, read_text};
use read::Entry;

/// The largest scenario, in mebibytes.
const LARGEST_FILE: u64 = 4;
const FORMAT_VERSION: u32 = 1;
/// The keys that are not the game's own. The last three start a step.
const KEYS: [&str; 7] = ["format", "game", "seed", "index", "inputs", "refused", "expect"];

/// A test that a designer can write.
///
/// ```text
/// # Two pairs merge at once.
/// game: 2048
/// board:
///     2 2 4 4
///     . . . .
///     . . . .
///     . . . .
/// inputs: left
/// expect:
///     4 8 ? ?
///     ? ? ? ?
///     ? ? ? ?
///     ? ? ? ?
/// expect score: 12
/// ```
#[derive(Clone, Debug)]
pub struct Scenario {
    origin: String,
    entries: Vec<Entry>,
}

enum Step<'a> {
    Play,
    Refuse,
    Expect(&'a str),
}

impl Scenario {
    /// Reads a file.
    ///
    /// # Errors
    /// If it is unreadable or malformed.
    pub fn read(path: &Path) -> Result<Self, Error> {
        Self::parse(&read_text(path, LARGEST_FILE)?, &path.to_string_lossy())
    }

    /// Reads the text of a file, which errors call `origin`.
    ///
    /// # Errors
    /// If it is malformed.
    pub fn parse(text: &str, origin: &str) -> Result<Self, Error> {
        let entries = read::entries(text).map_err(|error| Error::unusable(error).within(origin))?;
        let scenario = Self { origin: origin.into(), entries };
        match scenario.number("format")?.filter(|&format: &u32| format != FORMAT_VERSION) {
            None => Ok(scenario),
            Some(format) => Err(scenario.blame(Invalid::new(format!(
                "this scenario is in format {format}, and this program reads {FORMAT_VERSION}"
            )))),
        }
    }

    /// Plays it under the one of `games` that it names, and returns the game at its end.
    ///
    /// # Errors
    /// [`Wrong`](crate::Fault::Wrong) at the first thing that is not as expected, with both boards
    /// drawn; [`Unusable`](crate::Fault::Unusable) if it makes no sense for the game.
    pub fn verify(&self, games: &[Rules]) -> Result<Session, Error> {
        let rules = self.rules(games).map_err(|error| self.blame(error))?;
        let (settings, steps) = self.sort(rules).map_err(|error| self.blame(error))?;
        let mut session = Session::new(rules, &self.start(rules, &settings)?)?;
        for (step, entry) in steps {
            let taken = catch(|| step.take(entry, &mut session)).map_err(Error::wrong);
            taken.flatten().map_err(|error| error.within(&self.origin))?;
        }
        Ok(session)
    }

    fn blame(&self, error: Invalid) -> Error {
        Error::unusable(error).within(&self.origin)
    }

    fn find(&self, key: &str) -> Option<&Entry> {
        self.entries.iter().find(|entry| plain(&entry.key) == key)
    }

    fn number<T: Text>(&self, key: &str) -> Result<Option<T>, Error> {
        let read = |entry: &Entry| {
            T::from_text(&entry.value()).map_err(|error| error.within(key).at_line(entry.line))
        };
        self.find(key).map(read).transpose().map_err(|error| self.blame(error))
    }

    fn rules<'a>(&self, games: &'a [Rules]) -> Result<&'a Rules, Invalid> {
        match (self.find("game"), games) {
            (None, [only]) => Ok(only),
            (None, _) => Err("it names no game: add a line `game: NAME`".into()),
            (Some(entry), _) => lookup("game", &entry.value(), games.iter().map(|game| game.name))
                .map(|place| &games[place])
                .map_err(|error| error.at_line(entry.line)),
        }
    }

    /// Sorts the entries into the game's own settings and the steps.
    #[allow(clippy::type_complexity)]
    fn sort(&self, rules: &Rules) -> Result<(Vec<Setting>, Vec<(Step<'_>, &Entry)>), Invalid> {
        let keys = Vec::from_iter(KEYS.into_iter().chain(rules.keys.iter().map(|key| key.name)));
        let (mut settings, mut steps, mut given) = (Vec::new(), Vec::new(), Vec::new());
        for entry in &self.entries {
            let blame = |reason: Invalid| reason.at_line(entry.line);
            let (key, subject) = match entry.key.split_once(char::is_whitespace) {
                Some((key, subject)) if plain(key) == "expect" => (key, subject.trim()),
                _ => (entry.key.as_str(), ""),
            };
            let place = lookup("key", key, keys.iter().copied()).map_err(blame)?;
            match keys[place] {
                "inputs" => steps.push((Step::Play, entry)),
                "refused" => steps.push((Step::Refuse, entry)),
                "expect" => steps.push((Step::Expect(subject), entry)),
                key if given.contains(&key) => {
                    return Err(blame(Invalid::new(format!("{key} is given twice"))));
                }
                key if !steps.is_empty() => {
                    let reason =
                        format!("{key} must come first; to check it, write `expect {key}:`");
                    return Err(blame(Invalid::new(reason)));
                }
                key => {
                    given.push(key);
                    let line = Some(entry.rows[0].0);
                    let setting = Setting { line, ..Setting::new(key, entry.value()) };
                    settings.extend((place >= KEYS.len()).then_some(setting));
                }
            }
        }
        if steps.iter().all(|step| matches!(step.0, Step::Play)) {
            return Err("it checks nothing: add an `expect:` or a `refused:`".into());
        }
        Ok((settings, steps))
    }

    fn start(&self, rules: &Rules, settings: &[Setting]) -> Result<Start, Error> {
        let index = self.number::<u32>("index")?;
        let levels = index.map(|_| Levels::built_in(rules)).unwrap_or_default();
        let level = index.map(|index| levels.number(index as usize)).transpose();
        let level = level.map_err(|error| error.within(&self.origin))?;
        let start = Start::on(level, self.number("seed")?.unwrap_or(0), settings)?;
        Ok(Start { origin: Some(self.origin.clone()), ..start })
    }
}

impl Step<'_> {
    fn take(&self, entry: &Entry, session: &mut Session) -> Result<(), Error> {
        let at = |line: u32| move |error: Error| error.within(format_args!("line {line}"));
        if let Self::Expect(subject) = self {
            let place = format!("after turn {}", session.now().turns);
            let checked = expect::expect(session, subject, &entry.value());
            return checked.map_err(|error| error.within(place)).map_err(at(entry.line));
        }
        let rows = entry.rows.iter().map(|(line, row)| (*line, row.trim()));
        for (line, row) in rows.filter(|(_, row)| !row.starts_with("# ")) {
            let inputs = session.read_inputs(row).map_err(Error::unusable).map_err(at(line))?;
            inputs.iter().try_for_each(|input| self.play(input, session)).map_err(at(line))?;
        }
        Ok(())
    }

    fn play(&self, input: &str, session: &mut Session) -> Result<(), Error> {
        let turn = session.now().turns + 1;
        let problem = match (self, session.play(input)) {
            (Self::Play, Ok(())) | (Self::Refuse, Err(TurnFailure::Refused(_))) => return Ok(()),
            (_, Ok(())) => format!("{input:?} is accepted, not refused as expected"),
            (_, Err(failure)) => failure.describe(input),
        };
        Err(Error::wrong(format_args!("turn {turn}: {problem}")))
    }
}

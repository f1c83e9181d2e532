//! Noticing that a level, type or script file was saved.

use std::time::Duration;

use gridgame_lab::{Error, Session, Stamp, Start};

use super::screen::Screen;
use super::{Plan, Shell};

/// How often the files are looked at. A change counts once it has been seen twice, so that a file
/// is not read while it is being written.
pub const PERIOD: Duration = Duration::from_millis(150);

/// The files of the chosen game, if it has any on disk.
pub struct Watch {
    loaded: Stamp,
    seen: Stamp,
    due: Duration,
    /// Where in the plan's list the level in play is.
    pub level: Option<usize>,
}

impl Watch {
    pub fn of(plan: &Plan) -> Option<Self> {
        (plan.sources != Default::default()).then(|| {
            let seen = plan.sources.stamp(&plan.levels);
            Self { loaded: seen.clone(), seen, due: Duration::ZERO, level: None }
        })
    }

    fn has_changed(&mut self, plan: &Plan, time: Duration) -> bool {
        if time < self.due {
            return false;
        }
        self.due = time + PERIOD;
        let before = std::mem::replace(&mut self.seen, plan.sources.stamp(&plan.levels));
        self.seen == before && std::mem::replace(&mut self.loaded, before) != self.seen
    }

    /// Reads the levels again, and follows the one in play if it has moved in the list.
    fn read_levels(&mut self, plan: &mut Plan) -> Result<(), Error> {
        let levels = plan.sources.levels(&plan.game.rules)?;
        let name = self.level.and_then(|place| plan.levels.0.get(place)).map(|level| level.name());
        let namesakes = (0..levels.0.len()).filter(|&place| Some(levels.0[place].name()) == name);
        let nearest = namesakes.min_by_key(|&place| self.level.map(|old| old.abs_diff(place)));
        (self.level, plan.levels) = (nearest.or(self.level), levels);
        Ok(())
    }

    /// A new game that is `old`, under the files as they are now.
    fn restart(&self, plan: &Plan, old: Start) -> Result<Session, Error> {
        if self.level.is_some() {
            return plan.session(self.level, old.seed);
        }
        let start = plan.sources.start(None, old.seed, &old.settings)?;
        Session::new(&plan.game.rules, &Start { level: old.level, ..start })
    }
}

impl Shell {
    pub(super) fn follow_files(&mut self) {
        let Some(watch) = &mut self.watch else { return };
        if !watch.has_changed(&self.plan, self.time) {
            return;
        }
        let levels = watch.read_levels(&mut self.plan);
        match self.screens.stack_mut().find_map(Screen::table_mut) {
            Some(table) if table.is_ours() => {
                let fresh = levels.and_then(|()| watch.restart(&self.plan, table.session.start()));
                table.reload(fresh, |session| self.home.record(session));
            }
            _ => self.errors.extend(levels.err()),
        }
    }
}

//! What the board shows behind the menus: bots at play, or the chosen level.

use std::time::Duration;

use gridgame_bots::BotSpec;

use super::screen::Kind;
use super::{Plan, Role, Shell, Table};

/// How long the demo plays after the last key or move of the mouse.
const ATTENTION: Duration = Duration::from_secs(60);
/// Enough for a demo to look sensible, at little cost.
const DEMO_BUDGET: u32 = 2000;

#[derive(Default)]
pub struct Backdrop {
    pub table: Option<Table>,
    /// The game's name, and the level if it is a preview.
    subject: Option<(&'static str, Option<usize>)>,
    /// Why there is nothing to show.
    pub problem: Option<String>,
    /// The bot that suits the game.
    pub opponent: Option<BotSpec>,
    last_seen: Duration,
}

impl Backdrop {
    pub fn wake(&mut self, time: Duration) {
        self.last_seen = time;
    }

    pub fn patience(&self, time: Duration) -> Option<Duration> {
        self.table.as_ref().filter(|_| time < self.last_seen + ATTENTION)?.patience()
    }
}

impl Shell {
    pub(super) fn update_backdrop(&mut self, elapsed: Duration) {
        let screen = self.screens.current();
        let (game, level) = match screen.kind {
            Kind::Launcher => (self.home.games.get(screen.cursor).unwrap_or(self.plan.game), None),
            Kind::Levels(first) => {
                (self.plan.game, Some((first + screen.cursor).min(self.plan.levels.0.len() - 1)))
            }
            _ => (self.plan.game, None),
        };
        if !std::ptr::eq(game, self.plan.game) {
            self.plan = Plan::of(game);
        }
        let subject = Some((game.rules.name, level));
        let is_spent = level.is_none() && self.backdrop.table.as_ref().is_some_and(Table::is_over);
        if self.backdrop.subject != subject || is_spent {
            let session = self.plan.session(level, self.plan.next_seed());
            self.backdrop.problem = session.as_ref().err().map(ToString::to_string);
            self.backdrop.subject = subject;
            self.backdrop.table = session.ok().map(|session| {
                let best = (!game.is_real_time()).then(|| (game.players.best_for)(session.model()));
                self.backdrop.opponent = best;
                let bot = BotSpec { budget: Some(DEMO_BUDGET), ..best.unwrap_or(BotSpec::RANDOM) };
                let seating = (0..session.seats()).map(|seat| (seat, bot)).collect();
                let keys = self.menu_keys.clone();
                let mut table =
                    Table::new(game, session, seating, Role::Demo, keys, self.is_terminal);
                table.is_paused = level.is_some();
                table
            });
        }
        self.backdrop.table.iter_mut().for_each(|table| table.update(elapsed));
    }
}

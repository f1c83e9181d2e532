//! What is said about a game beside its board.

use gridgame_core::Status;
use gridgame_view::{Color, Press};

use super::{Role, Table};
use crate::shell::debugger::offers;
use crate::shell::widget::hud_controls;
use crate::shell::{Command, Control, Page, Widget};

impl Table {
    pub fn page(&self) -> Page {
        let shows_time = self.debugger.is_open() || self.role == Role::Watching || self.is_paused;
        Page {
            side: self.side(),
            debugger: match self.debugger.is_open() {
                true => {
                    let notice =
                        self.notice.iter().flat_map(|text| Widget::passage(text, Color::RED));
                    let news = notice.chain(self.branch_panel()).collect();
                    self.debugger.panel(news, &self.session, self.ui.hover, &self.keys)
                }
                false => Vec::new(),
            },
            footer: if shows_time { self.footer() } else { Vec::new() },
            banner: self.banner(),
            captions: self.captions(),
            ..Page::default()
        }
    }

    /// How the game ended, as the people at the screen would put it.
    pub fn outcome(&self) -> (String, Color) {
        let people: Vec<_> = self.people().collect();
        match (self.session.status(), &people[..]) {
            (Status::Won(seat), [person]) if seat == *person => ("You win".into(), Color::GREEN),
            (Status::Won(_), _) if self.session.seats() == 1 => ("Won".into(), Color::GREEN),
            (Status::Won(seat), _) => {
                (format!("{} wins", self.game.view.seat_name(seat)), Color::ACCENT)
            }
            (Status::Draw, _) => ("Draw".into(), Color::TEXT),
            _ => ("Game over".into(), Color::ORANGE),
        }
    }

    pub fn ending(&self) -> Option<String> {
        self.game.view.ending(self.session.seen())
    }

    fn banner(&self) -> Option<(String, Color)> {
        let key = |action| self.keys.keys(action).next().unwrap_or("its button");
        if self.is_over() {
            let (outcome, color) = self.outcome();
            Some((
                format!("{outcome}. {}", self.ending().unwrap_or_default()).trim_end().into(),
                color,
            ))
        } else if let Some(hint) = &self.hint {
            Some((format!("Hint: {hint}. Press {} again to play it.", key("hint")), Color::GREEN))
        } else if self.is_paused && !self.debugger.is_open() {
            Some((format!("Paused. Press {} to go on.", key("pause")), Color::TEXT))
        } else {
            None
        }
    }

    fn side(&self) -> Vec<Widget> {
        let view = self.game.view;
        let mut side = vec![Widget::Title(view.title().into())];
        side.extend(self.session.level().map(Widget::dim));
        let notice = self.notice.iter().filter(|_| !self.debugger.is_open());
        side.extend(notice.flat_map(|text| Widget::passage(text, Color::RED)));
        if self.session.status() == Status::Playing && !self.game.is_real_time() {
            let name = view.seat_name(self.session.player());
            let status = match (self.thinker.is_busy(), self.session.seats()) {
                (true, 1) => Some("Thinking…".to_owned()),
                (true, _) => Some(format!("{name} is thinking…")),
                (false, 1) => None,
                (false, _) => Some(format!("{name} to move")),
            };
            side.extend(status.map(|status| Widget::Text(status, Color::ACCENT)));
        }
        side.extend(self.remote.iter().flat_map(|remote| remote.panel.iter().cloned()));
        side.extend(self.scene.drawn_minimap().map(|_| Widget::Minimap));
        side.extend(Widget::facts(&self.scene.hud));
        let is_played = self.people().next().is_some();
        let (buttons, keys) = if is_played { self.own_controls() } else { Default::default() };
        side.push(Widget::Buttons(buttons));
        side.push(Widget::heading("Controls"));
        let own: &[_] = match (is_played, self.game.is_real_time()) {
            _ if self.remote.is_some() => &[],
            (true, false) => &[("Undo", "undo"), ("Redo", "redo"), ("Hint", "hint")],
            (true, true) => &[("Pause", "pause")],
            (false, _) => &[("Pause", "pause"), ("Slower", "slower"), ("Faster", "faster")],
        };
        side.push(Widget::Buttons(
            self.controls(own.iter().chain(&[("Debugger", "debugger"), ("Menu", "menu")])),
        ));
        side.push(Widget::Buttons(self.branch_buttons()));
        side.push(Widget::Keys(keys));
        side.push(Widget::dim(view.about()));
        side
    }

    /// The game's buttons, and the keys of those of its actions that have no button.
    fn own_controls(&self) -> (Vec<Control>, Vec<(String, &'static str)>) {
        let (mut buttons, mut keys) = (hud_controls(&self.scene.hud), Vec::new());
        let rewind = (self.game.is_real_time() && self.is_ours()).then_some("rewind");
        for action in self.game.view.keys().iter().map(|binding| binding.action).chain(rewind) {
            let bound: Vec<_> = self.keys.keys(action).collect();
            let button = buttons.iter_mut().find(|button| {
                matches!(&button.command, Command::Press(Press::Action(text) | Press::Input(text)) if text == action)
            });
            match (bound.first(), button) {
                (Some(&key), Some(button)) => button.key = Some(key.into()),
                (Some(_), None) => keys.push((bound.join("/"), action)),
                (None, _) => {}
            }
        }
        (buttons, keys)
    }

    fn footer(&self) -> Vec<Widget> {
        let pause = (if self.is_paused { "Play" } else { "Pause" }, "pause");
        let back = [("‹ Turn", "turn-back"), ("‹ Phase", "phase-back"), ("‹ Tick", "tick-back")];
        let forward =
            [("Tick ›", "tick-forward"), ("Phase ›", "phase-forward"), ("Turn ›", "turn-forward")];
        let mut buttons = self.controls(back.iter().chain([&pause]).chain(&forward));
        if self.debugger.selection().is_some() || !self.debugger.breaks.set.is_empty() {
            let runs = self.controls([("‹ Break", "run-back"), ("Break ›", "run-forward")].iter());
            buttons
                .extend(runs.into_iter().map(|run| run.chosen(self.debugger.breaks.is_running())));
        }
        if self.can_take_over() {
            let key = self.keys.keys("select").next().map(str::to_owned);
            buttons.push(Control { key, ..Control::new("Take over", Command::TakeOver) });
        }
        let (now, end) = (self.session.now().turns, self.session.end().turns);
        vec![Widget::Timeline { now, end }, Widget::Buttons(buttons)]
    }

    fn controls<'a>(
        &self,
        actions: impl Iterator<Item = &'a (&'a str, &'static str)>,
    ) -> Vec<Control> {
        let offered = actions.filter(|(_, action)| offers(action));
        offered.map(|(label, action)| Control::action(label, action, &self.keys)).collect()
    }
}

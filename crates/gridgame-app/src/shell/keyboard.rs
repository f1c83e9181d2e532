//! Turning keys into commands.

use std::time::Duration;

use super::screen::Kind;
use super::widget::hud_controls;
use super::{Command, Shell, Table};

/// A screen that opens by itself ignores keys this long, since they were meant for the game.
const GRACE: Duration = Duration::from_millis(500);
const LONGEST_TYPED_INPUT: usize = 200;

impl Shell {
    /// Takes a key that went down or repeats, named as in [`Bindings`](gridgame_view::Bindings).
    /// `typed` is the character that it makes, if any.
    pub fn key_down(&mut self, key: &str, typed: Option<char>) {
        self.backdrop.wake(self.time);
        if self.typing.is_some() {
            return self.type_key(key, typed);
        }
        let action = self.table().map_or(&self.menu_keys, |table| &table.keys).action(key);
        let numbered = |controls: Vec<super::Control>| {
            controls
                .into_iter()
                .find(|control| control.key.as_deref() == Some(key))
                .map(|control| control.command)
        };
        let Some(menu) = self.menu() else {
            let button = || numbered(hud_controls(&self.table()?.scene.hud));
            return match action {
                Some(action) => self.press(action),
                None => button().into_iter().for_each(|command| self.command(command)),
            };
        };
        let (time, screen) = (self.time, self.screens.current_mut());
        let is_sudden =
            matches!(screen.kind, Kind::Over(_) | Kind::Dialog(_)) && time < screen.opened + GRACE;
        let last = menu.items.len() - 1;
        let cursor = screen.cursor.min(last);
        match self.menu_keys.action(key) {
            Some("up" | "down" | "select") if is_sudden => {}
            Some("up") => screen.cursor = cursor.checked_sub(1).unwrap_or(last),
            Some("down") => screen.cursor = if cursor == last { 0 } else { cursor + 1 },
            Some("select") => self.command(menu.items[cursor].command.clone()),
            Some(action @ ("menu" | "mute" | "quit")) => self.command(Command::Action(action)),
            _ if matches!(screen.kind, Kind::Over(_)) => {
                action.into_iter().for_each(|action| self.press(action))
            }
            Some("turn-back") => screen.cursor = cursor.saturating_sub(10),
            Some("turn-forward") => screen.cursor = last.min(cursor + 10),
            Some("to-start") => screen.cursor = 0,
            Some("to-end") => screen.cursor = last,
            _ => numbered(menu.items).into_iter().for_each(|command| self.command(command)),
        }
    }

    /// Takes a key that went up.
    pub fn key_up(&mut self, key: &str) {
        if let Some(table) = self.table_mut()
            && let Some(action) = table.keys.action(key)
        {
            table.ui.set_held(action, false);
        }
    }

    /// Lets go of every key, as when the window loses the focus.
    pub fn release_keys(&mut self) {
        self.table_mut().into_iter().for_each(Table::release_keys);
    }

    /// Moves the top menu's cursor to the line that the mouse is over.
    #[cfg(feature = "window")]
    pub fn point_at(&mut self, command: &Command) {
        self.backdrop.wake(self.time);
        let items = self.menu().unwrap_or_default().items;
        let cursor = &mut self.screens.current_mut().cursor;
        if items.get(*cursor).is_none_or(|item| item.command != *command) {
            *cursor = items.iter().position(|item| item.command == *command).unwrap_or(*cursor);
        }
    }

    /// Takes text from the clipboard, if something is being typed.
    #[cfg(feature = "window")]
    pub fn paste(&mut self, text: &str) {
        let letters = text.trim().chars().filter(|letter| !letter.is_control());
        self.typing
            .iter_mut()
            .for_each(|typed| typed.extend(letters.clone().take(LONGEST_TYPED_INPUT)));
    }

    /// The actions of a running real-time game with a key of each, for buttons on a touch screen:
    /// the four directions, and then the game's own.
    #[cfg(feature = "window")]
    pub fn pad(&self) -> Vec<(&'static str, String)> {
        let is_steered = |table: &&Table| {
            table.game.is_real_time() && table.role == super::Role::Playing && !table.is_paused
        };
        let Some(table) = self.screens.current().table().filter(is_steered) else {
            return Vec::new();
        };
        let arrows = ["left", "right", "up", "down"].map(|arrow| (arrow, arrow.to_owned()));
        let own = table.game.view.keys().iter().map(|binding| binding.action);
        let own = own.filter_map(|action| Some((action, table.keys.keys(action).next()?.into())));
        arrows.into_iter().chain(own).collect()
    }

    fn press(&mut self, action: &'static str) {
        let Some(table) = self.table_mut() else { return };
        table.ui.set_held(action, true);
        let takes_over = action == "select" && table.can_take_over() && !table.debugger.has_focus();
        self.command(if takes_over { Command::TakeOver } else { Command::Action(action) });
    }

    fn type_key(&mut self, key: &str, typed: Option<char>) {
        let mut text = self.typing.take().unwrap_or_default();
        match key {
            "esc" => return,
            #[cfg(feature = "net")]
            "enter" if self.table().is_none() => return self.join(&text),
            "enter" => {
                return self.table_mut().into_iter().for_each(|table| table.type_line(&text));
            }
            "backspace" => _ = text.pop(),
            _ if text.len() < LONGEST_TYPED_INPUT => text.extend(typed),
            _ => {}
        }
        self.typing = Some(text);
    }
}

//! What the player's keys, clicks and buttons do to a game.

use gridgame_core::Text;
use gridgame_core::grid::{Dir, Pos};
use gridgame_view::{Color, Gesture, Point, Press};

use super::{Role, Table, sentence};
use crate::shell::Command;
use crate::shell::debugger::offers;

/// The most gestures that wait for a turn to be shown.
const MOST_WISHES: usize = 8;

/// Something that may make an input.
pub enum Wish {
    Gesture(Gesture<'static>),
    Action(String),
    Input(String),
}

impl Wish {
    /// The seconds after which it would act on a board that the player did not mean.
    pub fn patience(&self) -> f32 {
        match self {
            Self::Gesture(Gesture::Dir(_)) => 1.0,
            Self::Gesture(_) | Self::Action(_) => 0.3,
            Self::Input(_) => f32::INFINITY,
        }
    }
}

impl Table {
    pub fn command(&mut self, command: &Command) {
        match command {
            Command::Action(action) => self.act(action),
            Command::Press(Press::Input(input)) => self.wish(Wish::Input(input.clone())),
            Command::Press(Press::Action(action)) => self.wish(Wish::Action(action.clone())),
            Command::Seek(moment) => self.look(|timeline| timeline.seek(*moment)),
            command => self.debugger.command(command),
        }
    }

    fn act(&mut self, action: &'static str) {
        let is_own = self.game.view.keys().iter().any(|own| own.action == action);
        if !is_own && !offers(action) {
            return;
        }
        if let Some(commands) = self.debugger.steer_tree(action, &self.session) {
            return commands.into_iter().for_each(|command| self.command(&command));
        }
        let camera = &mut self.scene.camera;
        let (middle, stride) = (camera.viewport() * 0.5, camera.viewport().y / 8.0);
        match action {
            _ if self.remote.is_some() && super::remote::is_for_local_play(action) => {
                self.message =
                    Some((format!("There is no {action} in a network game."), Color::ORANGE));
            }
            _ if let Ok(dir) = Dir::from_text(action) => {
                self.wish(Wish::Gesture(Gesture::Dir(dir)))
            }
            _ if is_own => self.wish(Wish::Action(action.into())),
            _ if let Some(Ok(dir)) = action.strip_prefix("pan-").map(Dir::from_text) => {
                camera.pan(Point::new(dir.offset().x as f32, dir.offset().y as f32) * stride);
            }
            "zoom-in" => camera.zoom(1.5, middle),
            "zoom-out" => camera.zoom(1.0 / 1.5, middle),
            "zoom-reset" => camera.reset(),
            "select" => match self.cursor {
                Some(cell) if self.debugger.is_open() && !self.awaits_person() => {
                    self.debugger.pick(cell.into(), self.session.seen(), &self.scene)
                }
                Some(cell) => self.wish(Wish::Gesture(Gesture::Click(cell))),
                None => self.wish(Wish::Action(action.into())),
            },
            "rewind" if self.game.is_real_time() => {}
            "undo" | "redo" | "rewind" => self.undo_or_redo(action != "redo"),
            "hint" => self.ask_for_hint(),
            "pause" => {
                self.is_paused ^= true;
                self.thinker.is_stuck = false;
            }
            "slower" | "faster" => {
                self.clock.change_speed(if action == "faster" { 1 } else { -1 });
                self.message = Some((format!("Speed {}x", self.clock.speed()), Color::TEXT));
            }
            "debugger" => {
                self.debugger.is_wanted ^= true;
                self.is_paused &= self.debugger.is_open() || self.role == Role::Watching;
            }
            "break" => self.debugger.toggle_break(),
            "compare" | "switch" => self.use_branch(action == "switch"),
            "overlay" => self.debugger.next_overlay(self.session.seen()),
            step => {
                self.debugger.is_wanted |= step.starts_with("tick-") || step.starts_with("phase-");
                self.step(step);
            }
        }
    }

    /// Plays the inputs on a typed line.
    pub fn type_line(&mut self, line: &str) {
        match self.session.read_inputs(line.trim()) {
            Ok(inputs) => {
                self.wishes.extend(inputs.into_iter().map(|input| (Wish::Input(input), 0.0)))
            }
            Err(error) => self.message = Some((sentence(&error.to_string()), Color::ORANGE)),
        }
    }

    pub(super) fn wish(&mut self, wish: Wish) {
        let is_idle = self.role == Role::Watching || self.is_paused && !self.awaits_person();
        match wish {
            Wish::Gesture(Gesture::Dir(dir)) if is_idle => self.move_cursor(dir),
            // In real time a gesture means what the player saw, so it is read at once.
            wish if self.game.is_real_time() => {
                let input = self.awaits_person().then(|| self.grant(wish)).flatten();
                let inputs = input.into_iter().chain(self.ui.take_sequel());
                self.wishes.extend(inputs.map(|input| (Wish::Input(input), 0.0)));
            }
            wish if self.wishes.len() < MOST_WISHES => self.wishes.push_back((wish, 0.0)),
            _ => {}
        }
    }

    /// Keeps a move that cannot be made now from being made by surprise later.
    pub(super) fn drop_vain_wishes(&mut self) {
        let is_others_turn = self.is_ready() && !self.awaits_person();
        let is_held_up = self.is_paused && self.session.now().ticks > 0;
        if self.people().next().is_none() || self.is_over() || is_others_turn || is_held_up {
            self.wishes.clear();
        }
    }

    /// The input of the oldest wish that makes one.
    pub(super) fn next_wish(&mut self) -> Option<String> {
        while let Some((wish, _)) = self.wishes.pop_front() {
            if let Some(input) = self.grant(wish) {
                for later in self.ui.take_sequel().into_iter().rev() {
                    self.wishes.push_front((Wish::Input(later), 0.0));
                }
                return Some(input);
            }
        }
        None
    }

    fn grant(&mut self, wish: Wish) -> Option<String> {
        let gesture = match &wish {
            Wish::Input(input) => return Some(input.clone()),
            Wish::Action(action) => Gesture::Action(action),
            Wish::Gesture(gesture) => *gesture,
        };
        let input = self.game.view.gesture(self.session.seen(), gesture, &mut self.ui);
        if let (None, Gesture::Dir(dir), false) = (&input, gesture, self.scene.follows()) {
            self.move_cursor(dir);
        }
        input
    }

    fn move_cursor(&mut self, dir: Dir) {
        let (size, dir) = (self.scene.size(), self.scene.heading(dir));
        let middle = || self.scene.cell_at(self.viewport * 0.5);
        let Pos { x, y } =
            self.cursor.map_or_else(|| self.ui.hover.unwrap_or_else(middle), |cell| cell + dir);
        let cell = Pos::new(x.min(size.width - 1).max(0), y.min(size.height - 1).max(0));
        (self.cursor, self.ui.hover, self.ui.pointer) = (Some(cell), Some(cell), Some(cell.into()));
        let point = self.scene.camera.to_plane(self.scene.pixel_at(cell.into()));
        self.scene.camera.reveal(point);
    }
}

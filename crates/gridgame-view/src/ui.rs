//! What a view keeps between frames, none of which is game state.

use std::any::{Any, TypeId};
use std::collections::HashMap;

use gridgame_core::grid::{Dir, Pos};
use gridgame_core::{Game, Rng, Seat, Status, Text};

use crate::animation::{Animation, Flourish, Kind};
use crate::audio::{Queue, Sound};
use crate::{Color, Motion, Point, Scene};

/// Something that a player did with the mouse or the keys.
///
/// ```
/// use gridgame_core::prelude::*;
/// use gridgame_view::prelude::*;
///
/// let drag = Gesture::Drag(Pos::new(0, 0), Pos::new(3, 1));
/// assert_eq!(drag.swipe(), Some(Dir::Right));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture<'a> {
    /// A direction key. If it makes no input, it moves the keyboard's cursor.
    Dir(Dir),
    /// A click on a cell of the board, or the select key with the cursor there.
    Click(Pos),
    /// A click with the other button.
    RightClick(Pos),
    /// A drag from one cell to another. Either may be off the board.
    Drag(Pos, Pos),
    /// One of the game's own keys or buttons, by the name of its action.
    Action(&'a str),
}

impl Gesture<'_> {
    /// The way that a direction key points or a drag mostly went.
    pub fn swipe(self) -> Option<Dir> {
        match self {
            Self::Dir(dir) => Some(dir),
            Self::Drag(from, to) => Dir::ALL.into_iter().max_by_key(|dir| {
                let (moved, step) = (to - from, dir.offset());
                moved.x * step.x + moved.y * step.y
            }),
            _ => None,
        }
    }
}

/// A view's memory, and its way to animate, announce and open screens.
///
/// ```
/// use gridgame_core::prelude::*;
/// use gridgame_view::prelude::*;
///
/// fn animate_capture(from: Pos, to: Pos, ui: &mut Ui) {
///     ui.vanish(to);
///     ui.slide(from, to).seconds(0.3);
///     ui.float(to, "+1", Color::ACCENT);
/// }
/// ```
pub struct Ui {
    /// The seat that is watching, or `None` for a spectator.
    pub seat: Option<Seat>,
    /// The cell that the player picked first, which is outlined. Playing a turn clears it.
    pub selected: Option<Pos>,
    /// The cell of the board under the mouse or the keyboard's cursor.
    pub hover: Option<Pos>,
    /// Where on the board the mouse is.
    pub pointer: Option<Point>,
    /// Where on the board the drag under way began, for drawing a selection box.
    pub drag_start: Option<Point>,
    /// Seconds of unpaused play so far.
    pub time: f32,
    /// Seconds of unpaused play since the last frame.
    pub elapsed: f32,
    /// Chance for effects, apart from the game's own.
    pub rng: Rng,
    held: Vec<&'static str>,
    pressed: Vec<&'static str>,
    animation: Animation,
    announcements: Vec<String>,
    sounds: Queue,
    /// Sounds that wait for this tick's motions.
    late_sounds: Queue,
    sequel: Vec<String>,
    opening: Option<String>,
    locals: HashMap<TypeId, Box<dyn Any>>,
}

impl Default for Ui {
    fn default() -> Self {
        Self {
            seat: Some(0),
            selected: None,
            hover: None,
            pointer: None,
            drag_start: None,
            time: 0.0,
            elapsed: 0.0,
            rng: Rng::new(0),
            held: Vec::new(),
            pressed: Vec::new(),
            animation: Animation::default(),
            announcements: Vec::new(),
            sounds: Queue::default(),
            late_sounds: Queue::default(),
            sequel: Vec::new(),
            opening: None,
            locals: HashMap::new(),
        }
    }
}

/// For games.
impl Ui {
    /// The view's own value of type `T`, such as a selection of units. It lasts for one game.
    pub fn local<T: Default + 'static>(&mut self) -> &mut T {
        let value = self.locals.entry(TypeId::of::<T>()).or_insert_with(|| Box::<T>::default());
        value.downcast_mut().expect("locals are stored under their own type")
    }

    /// Whether `game` goes on and waits for the seat that is watching: the time to show its choices.
    pub fn may_play(&self, game: &impl Game) -> bool {
        self.seat == Some(game.player()) && game.status() == Status::Playing
    }

    /// Whether a key of `action` is down, or was tapped since the last turn.
    pub fn held(&self, action: &str) -> bool {
        self.held.contains(&action) || self.pressed(action)
    }

    /// Whether a key of `action` went down since the last turn.
    pub fn pressed(&self, action: &str) -> bool {
        self.pressed.contains(&action)
    }

    /// Slides the pieces at `from` to `to`. From off the board, the new pieces at `to` come in.
    pub fn slide(&mut self, from: Pos, to: Pos) -> &mut Motion {
        self.start(from, Kind::Slide(to), 0.16)
    }

    /// Moves the pieces at `cell` part of the way to `toward`, and back.
    pub fn nudge(&mut self, cell: Pos, toward: Pos) -> &mut Motion {
        self.start(cell, Kind::Nudge(toward), 0.3)
    }

    /// Grows the new pieces at `cell`.
    pub fn appear(&mut self, cell: Pos) -> &mut Motion {
        self.start(cell, Kind::Appear, 0.12)
    }

    /// Shrinks away the old pieces at `cell`.
    pub fn vanish(&mut self, cell: Pos) -> &mut Motion {
        self.start(cell, Kind::Vanish, 0.24)
    }

    /// Holds up the next tick.
    pub fn wait(&mut self, seconds: f32) {
        self.start(Pos::ZERO, Kind::Wait, seconds);
    }

    /// Makes the pieces at `cell` swell briefly, once this tick's motions are over.
    pub fn pop(&mut self, cell: Pos) {
        self.animation.waiting.push(Flourish::Pop(cell));
    }

    /// Floats text up from a point, once this tick's motions are over.
    pub fn float(&mut self, at: impl Into<Point>, text: impl ToString, color: Color) {
        self.animation.waiting.push(Flourish::Float(at.into(), text.to_string(), color));
    }

    /// Plays a sound. Asking for the same one again in a frame adds nothing.
    pub fn sound(&mut self, sound: Sound) {
        self.sounds.push(sound);
    }

    /// Plays a sound once this tick's motions are over, as when a piece lands.
    pub fn sound_after(&mut self, sound: Sound) {
        self.late_sounds.push(sound);
    }

    /// Shows a message for a few seconds.
    pub fn announce(&mut self, text: impl ToString) {
        self.announcements.push(text.to_string());
    }

    /// From [`View::gesture`](crate::View::gesture): plays `input` after the gesture's own, so that
    /// one click can walk a whole path.
    pub fn then_play(&mut self, input: &impl Text) {
        self.sequel.push(input.to_text());
    }

    /// Opens the screen that [`View::dialog`](crate::View::dialog) fills for `name`.
    pub fn open(&mut self, name: impl ToString) {
        self.opening = Some(name.to_string());
    }

    fn start(&mut self, cell: Pos, kind: Kind, duration: f32) -> &mut Motion {
        self.animation.motions.push_mut(Motion { cell, kind, duration })
    }
}

/// For whatever runs a view.
impl Ui {
    /// Notes that a key of `action` went down or up.
    pub fn set_held(&mut self, action: &'static str, down: bool) {
        if down && !self.held.contains(&action) {
            self.held.push(action);
            self.pressed.push(action);
        } else if !down {
            self.held.retain(|held| *held != action);
        }
    }

    /// Lets go of every key, when their going up would not be seen.
    pub fn release_keys(&mut self) {
        self.held.clear();
    }

    /// Forgets which keys went down, once a turn has seen them.
    pub fn forget_presses(&mut self) {
        self.pressed.clear();
    }

    /// Lets `seconds` of play pass for everything but motions.
    pub fn pass_time(&mut self, seconds: f32) {
        (self.time, self.elapsed) = (self.time + seconds, seconds);
        self.animation.age(seconds);
    }

    /// Spends up to `seconds` on the current tick's motions. Returns the rest once they are over.
    pub fn finish_motions(&mut self, seconds: f32) -> Option<f32> {
        let rest = self.animation.spend(seconds)?;
        self.late_sounds.drain().for_each(|sound| self.sounds.push(sound));
        Some(rest)
    }

    /// Whether a tick's motions are under way.
    pub fn is_moving(&self) -> bool {
        self.animation.is_moving()
    }

    /// Whether another frame would look or sound different.
    pub fn is_animating(&self) -> bool {
        self.animation.is_active() || !self.late_sounds.is_empty()
    }

    /// Keeps the picture from before a tick, for its motions to start from.
    pub fn remember(&mut self, scene: &Scene) {
        self.animation.remember(scene);
    }

    /// Moves a freshly drawn scene's pieces to where the animations have them.
    pub fn animate(&self, scene: &mut Scene) {
        self.animation.apply(scene);
    }

    /// Drops every animation, every sound and the selection, after a jump in time.
    pub fn settle(&mut self) {
        (self.animation, self.selected, self.opening) = (Animation::default(), None, None);
        (self.sounds, self.late_sounds) = Default::default();
    }

    /// Takes the sounds that are due, oldest first.
    pub fn take_sounds(&mut self) -> impl Iterator<Item = Sound> {
        self.sounds.drain()
    }

    /// Takes the messages announced since the last call.
    pub fn take_announcements(&mut self) -> Vec<String> {
        std::mem::take(&mut self.announcements)
    }

    /// Takes the texts of the inputs that are to follow the last gesture's.
    pub fn take_sequel(&mut self) -> Vec<String> {
        std::mem::take(&mut self.sequel)
    }

    /// Takes the name of the screen that the game asked for.
    pub fn take_opening(&mut self) -> Option<String> {
        self.opening.take()
    }
}

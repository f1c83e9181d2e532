//! One game on the screen: its session, its view, and who plays it.

mod branch;
mod breaking;
mod controls;
mod history;
mod mouse;
mod panel;
mod picture;
mod real_time;
mod reload;
mod remote;
mod thinker;
mod turns;
mod watched;

use std::collections::VecDeque;
use std::path::PathBuf;
use std::time::Duration;

use gridgame_core::grid::Pos;
use gridgame_core::{Moment, Seat, Status};
use gridgame_lab::{Audience, Error, Session, TurnFailure};
use gridgame_view::audio::Sound;
use gridgame_view::{Bindings, Clock, Color, Dialog, Point, Scene, Ui};

use super::debugger::Debugger;
use crate::Entry;
use crate::players::Seating;
use branch::Branch;
use controls::Wish;
use mouse::Drag;
pub use mouse::{Mouse, Pointer};
use reload::Unplayed;
pub use remote::Remote;
use thinker::Thinker;
pub use watched::Watched;

/// How often to look whether a bot or a search has answered.
const POLL: Duration = Duration::from_millis(20);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Playing,
    /// A replay is shown, and nothing is written.
    Watching,
    /// Bots play behind a menu, and nothing is written.
    Demo,
}

pub struct Table {
    pub game: &'static Entry,
    pub session: Watched,
    pub role: Role,
    pub ui: Ui,
    pub scene: Scene,
    pub keys: Bindings,
    pub debugger: Debugger,
    pub is_paused: bool,
    /// Something to say for a moment.
    pub message: Option<(String, Color)>,
    /// A problem to show for as long as the game is open.
    pub notice: Option<String>,
    /// Set in a network game.
    pub remote: Option<Remote>,
    /// The file that the game was loaded from, or that the network records it in.
    pub replay: Option<PathBuf>,
    /// Where play stands. While the picture is of an earlier moment, it runs forward to here.
    present: Moment,
    branch: Option<Box<Branch>>,
    unplayed: Option<Unplayed>,
    seating: Seating,
    thinker: Thinker,
    /// The person whose side is shown.
    viewer: Option<Seat>,
    clock: Clock,
    /// What the player asked for while a turn was being shown, and how many seconds ago.
    wishes: VecDeque<(Wish, f32)>,
    hint: Option<String>,
    cursor: Option<Pos>,
    drag: Option<Drag>,
    viewport: Point,
    has_told_ending: bool,
}

impl Table {
    pub fn new(
        game: &'static Entry,
        session: Session,
        seating: Seating,
        role: Role,
        keys: Bindings,
        is_terminal: bool,
    ) -> Self {
        let mut table = Self {
            game,
            role,
            ui: Ui::default(),
            scene: Scene::new(is_terminal),
            keys,
            debugger: Debugger::default(),
            // A real-time game that is continued waits until the player is ready.
            is_paused: game.is_real_time() && session.now().turns > 0,
            message: None,
            notice: None,
            remote: None,
            replay: None,
            present: session.end(),
            branch: None,
            unplayed: None,
            seating,
            thinker: Thinker::new(game, session.start().seed),
            viewer: None,
            clock: Clock::new(game.view.turns_per_second()),
            wishes: VecDeque::new(),
            hint: None,
            cursor: None,
            drag: None,
            viewport: Point::default(),
            has_told_ending: false,
            session: Watched::new(session),
        };
        table.choose_viewer();
        table
    }

    pub fn update(&mut self, elapsed: Duration) {
        let seconds = elapsed.min(Clock::LONGEST_FRAME).as_secs_f32() * self.clock.speed();
        self.follow_run();
        if !self.is_paused && self.session.now() > self.present {
            self.go_back_to(self.present);
        }
        if self.game.is_real_time() {
            self.ui.pass_time(if self.is_paused { 0.0 } else { seconds });
            self.ui.finish_motions(seconds);
            if self.remote.is_none() {
                self.run_real_time(elapsed);
            }
        } else {
            self.ui.pass_time(seconds);
            self.run_turns(seconds);
        }
        self.choose_viewer();
        self.drop_vain_wishes();
        self.take_advice();
        if let Some(text) = self.ui.take_announcements().pop() {
            self.message = Some((text, Color::ACCENT));
        }
        if let Some(error) = self.session.take_recording_error() {
            self.complain(format!("This game is no longer being recorded: {error}"));
        }
        self.follow_branch();
        let is_racing = self.is_racing();
        if let Err(panic) = self.debugger.refresh(&mut self.session, self.game.view, is_racing) {
            self.complain(sentence(&panic));
        }
    }

    /// Whether turns go by too fast to be looked into.
    fn is_racing(&self) -> bool {
        self.game.is_real_time() && !self.is_paused && !self.is_over()
    }

    /// How long the next frame can wait, or `None` if only the player can change anything.
    pub fn patience(&self) -> Option<Duration> {
        let is_behind = self.session.now() < self.present;
        let goes_on = self.role != Role::Watching && self.session.status() == Status::Playing;
        let is_busy = if self.game.is_real_time() {
            self.ui.held("rewind")
                || !self.is_paused && (is_behind || goes_on || self.ui.is_animating())
        } else {
            self.ui.is_animating() || !self.wishes.is_empty() || !self.is_paused && is_behind
        };
        let is_waiting = self.thinker.is_busy() || self.debugger.is_busy();
        if is_busy { Some(Duration::ZERO) } else { is_waiting.then_some(POLL) }
    }

    /// Whether the last turn has been shown to its end.
    pub fn is_over(&self) -> bool {
        self.session.now().ticks == 0
            && self.session.status() != Status::Playing
            && !self.ui.is_moving()
    }

    /// True once each time that the game ends.
    pub fn take_ending(&mut self) -> bool {
        let is_over = self.is_over();
        !std::mem::replace(&mut self.has_told_ending, is_over) && is_over
    }

    /// The screen that the view asked for, if it did.
    pub fn take_dialog(&mut self) -> Option<Dialog> {
        let is_wanted = self.role == Role::Playing && self.people().next().is_some();
        let name = self.ui.take_opening().filter(|_| is_wanted)?;
        Some(self.game.view.dialog(self.session.seen(), &name, &mut self.ui))
    }

    /// The person who must take the screen before the game with secrets can go on.
    pub fn awaited_seat(&self) -> Option<Seat> {
        let player = self.session.player();
        (self.is_ours() && self.awaits_person() && !self.is_paused && self.viewer != Some(player))
            .then_some(player)
    }

    pub fn hand_to(&mut self, seat: Seat) {
        self.viewer = Some(seat);
        self.choose_viewer();
    }

    /// Ends the recording where play stands.
    pub fn close(&mut self) -> Result<(), Error> {
        self.session.close_at(self.present).and(self.close_branch())
    }

    /// Whether the game is played here alone, and so can be undone or restarted.
    pub fn is_ours(&self) -> bool {
        self.role == Role::Playing && self.remote.is_none()
    }

    fn people(&self) -> impl Iterator<Item = Seat> {
        let is_person = |seat: &Seat| match &self.remote {
            Some(remote) => remote.seat == Some(*seat),
            None => self.role == Role::Playing && !self.seating.contains_key(seat),
        };
        (0..self.session.seats()).filter(is_person)
    }

    /// Whether a new turn could start at the moment that is shown.
    fn is_ready(&self) -> bool {
        let now = self.session.now();
        let is_settled = now.ticks == 0 && (self.is_paused || now == self.present);
        let is_still = self.game.is_real_time() || !self.ui.is_moving();
        is_settled
            && is_still
            && self.role != Role::Watching
            && self.session.status() == Status::Playing
    }

    fn awaits_person(&self) -> bool {
        self.is_ready()
            && match &self.remote {
                Some(remote) => remote.takes_input && !self.is_paused,
                None => !self.seating.contains_key(&self.session.player()),
            }
    }

    fn choose_viewer(&mut self) {
        let (people, player) = (self.people().collect::<Vec<_>>(), self.session.player());
        let has_secrets = self.game.rules.has_secrets;
        self.viewer = match people[..] {
            [] => None,
            [only] => Some(only),
            _ if !self.awaits_person() => self.viewer,
            _ if has_secrets => self.viewer.filter(|&viewer| viewer == player),
            _ => Some(player),
        };
        self.ui.seat = self.viewer;
        let is_open = !has_secrets || people.is_empty() || self.is_over();
        self.session.show_to(if is_open { Audience::Author } else { Audience::Seat(self.viewer) });
    }

    fn complain(&mut self, problem: String) {
        (self.message, self.notice) = (Some((problem.clone(), Color::RED)), Some(problem));
    }

    /// Tells the player why a turn was not played.
    fn report(&mut self, input: &str, failure: &TurnFailure) {
        match failure {
            TurnFailure::Refused(reason) => {
                self.game.view.animate_refusal(self.session.seen(), input, &mut self.ui);
                self.ui.sound(Sound::REFUSED);
                self.message = Some((sentence(reason), Color::ORANGE));
            }
            TurnFailure::Crashed(_) => {
                let (turn, file) = (self.session.now().turns + 1, self.session.recording());
                let saved = file.map(|file| format!(". The replay {} repeats it.", file.display()));
                let failure = failure.describe(input);
                self.notice = Some(format!("Turn {turn}: {failure}{}", saved.unwrap_or_default()));
                self.stop_bots();
                self.show_failure(input);
            }
        }
    }

    /// Keeps a turn that failed from being tried again and again.
    fn stop_bots(&mut self) {
        self.is_paused |= self.game.is_real_time() || !self.awaits_person();
        self.thinker.is_stuck = true;
    }
}

fn sentence(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

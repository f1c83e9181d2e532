//! Everything that the window and the terminal have in common: screens, play and the debugger.
//!
//! Each frame, a front end passes on keys and the pointer, calls [`Shell::update`], draws
//! [`Shell::page`] and [`Shell::scene`], and sleeps for [`Shell::patience`].

mod backdrop;
mod debugger;
mod keyboard;
mod menus;
mod navigation;
#[cfg(feature = "net")]
mod network;
mod plan;
mod reload;
mod screen;
mod sound;
mod table;
mod widget;

use std::time::Duration;

use gridgame_core::realtime::Region;
use gridgame_lab::Error;
use gridgame_view::{Bindings, Color, Point, Scene};

use crate::home::Home;
use backdrop::Backdrop;
pub use plan::Plan;
use reload::Watch;
use screen::{Kind, Screen, Screens};
pub use table::{Mouse, Pointer};
use table::{Role, Table};
pub use widget::{Command, Control, Page, Widget};

pub struct Shell {
    home: Home,
    menu_keys: Bindings,
    screens: Screens,
    plan: Plan,
    watch: Option<Watch>,
    backdrop: Backdrop,
    is_terminal: bool,
    is_muted: bool,
    /// An input that is being typed, or outside a game, an invite.
    typing: Option<String>,
    /// A message, and when it goes away.
    toast: Option<(String, Color, Duration)>,
    errors: Vec<Error>,
    time: Duration,
    /// Whether the last frame asked for another at once. Time spent asleep is not played.
    was_busy: bool,
    #[cfg(feature = "net")]
    network: Option<network::Network>,
    /// Text for the front end to put on the clipboard.
    pub copied: Option<String>,
    pub wants_to_quit: bool,
}

impl Shell {
    /// A shell at its first screen: the launcher, or the menu of a program's only game.
    pub fn new(home: Home, is_terminal: bool) -> Self {
        let mut shell = Self {
            menu_keys: home.keys.bindings(None),
            screens: Screens::new(Screen {
                kind: Kind::Launcher,
                cursor: 0,
                opened: Duration::ZERO,
            }),
            plan: Plan::of(&home.games[0]),
            watch: None,
            backdrop: Backdrop::default(),
            is_terminal,
            is_muted: false,
            typing: None,
            toast: None,
            errors: Vec::new(),
            time: Duration::ZERO,
            was_busy: false,
            #[cfg(feature = "net")]
            network: None,
            copied: None,
            wants_to_quit: false,
            home,
        };
        if shell.home.games.len() == 1 {
            shell.screens.current_mut().kind = shell.game_menu();
        }
        shell
    }

    /// The name for a window's title bar.
    #[cfg(feature = "window")]
    pub fn title(&self) -> &'static str {
        crate::Entry::program_title(self.home.games)
    }

    /// Lets time pass, up to `time` on a clock that never goes back.
    pub fn update(&mut self, time: Duration) {
        let elapsed = if self.was_busy { time.saturating_sub(self.time) } else { Duration::ZERO };
        self.time = time;
        self.toast.take_if(|toast| toast.2 <= time);
        self.follow_files();
        let is_running = self.is_running();
        match self.table_mut() {
            Some(table) if is_running || table.remote.is_some() => table.update(elapsed),
            Some(_) => {}
            None => self.update_backdrop(elapsed),
        }
        #[cfg(feature = "net")]
        self.update_network();
        self.follow_table();
        self.play_sounds();
        for error in std::mem::take(&mut self.errors) {
            self.say(error.message, Color::RED);
        }
    }

    /// How long the next frame can wait, or `None` if only the player can change anything.
    pub fn patience(&mut self) -> Option<Duration> {
        let of_table = match self.table() {
            Some(table) => table.patience().filter(|_| self.is_running()),
            None => self.backdrop.patience(self.time),
        };
        #[cfg(feature = "net")]
        let of_table = of_table.into_iter().chain(self.network_patience()).min();
        self.was_busy = of_table == Some(Duration::ZERO);
        let of_toast = self.toast.as_ref().map(|toast| toast.2.saturating_sub(self.time));
        let of_files = self.watch.as_ref().map(|_| reload::PERIOD);
        of_table.into_iter().chain(of_toast).chain(of_files).min()
    }

    /// The picture of the board, for a viewport of so many pixels.
    pub fn scene(&mut self, viewport: Point) -> Option<&Scene> {
        let playing = self.screens.stack_mut().find_map(Screen::table_mut);
        Some(playing.or(self.backdrop.table.as_mut())?.draw(viewport))
    }

    /// The picture of the second line of play, if it is shown. Call [`scene`](Self::scene) first.
    pub fn other_scene(&mut self, viewport: Point) -> Option<&Scene> {
        self.table_mut()?.draw_branch(viewport)
    }

    /// The picture that was last drawn.
    #[cfg(feature = "window")]
    pub fn last_scene(&self) -> Option<&Scene> {
        Some(&self.table().or(self.backdrop.table.as_ref())?.scene)
    }

    /// What to show around the board.
    pub fn page(&self) -> Page {
        let mut page = self.table().map(Table::page).unwrap_or_default();
        if let Some(menu) = self.menu() {
            let is_modal = menu.is_modal;
            *if is_modal { &mut page.modal } else { &mut page.side } =
                menu.widgets(self.screens.current().cursor);
            page.side_is_menu = !is_modal && (page.debugger.is_empty() || !self.is_running());
        }
        if let (None, Some(problem)) = (self.table(), &self.backdrop.problem) {
            page.banner = Some((problem.clone(), Color::RED));
        }
        let prompt =
            if self.table().is_some() { "Input" } else { "Paste the invite, and press Enter" };
        let typed = self.typing.as_ref().map(|text| (format!("{prompt}: {text}_"), Color::ACCENT));
        let toast = self.toast.as_ref().map(|toast| (toast.0.clone(), toast.1));
        page.banner = typed.or(toast).or(page.banner);
        page
    }

    /// Takes what the mouse did over the board.
    pub fn pointer(&mut self, pointer: Pointer) {
        self.backdrop.wake(self.time);
        if self.is_running() {
            self.table_mut().into_iter().for_each(|table| table.pointer(pointer));
        }
    }

    /// Ends the recording of the game in play.
    pub fn close(&mut self) -> Result<(), Error> {
        #[cfg(feature = "net")]
        self.go_offline();
        self.screens.exit(&mut self.errors);
        self.errors.pop().map_or(Ok(()), Err)
    }

    /// Whether others depend on this shell, so that it must go on even while nobody looks.
    pub fn is_online(&self) -> bool {
        self.table().is_some_and(|table| table.remote.is_some())
    }

    fn table(&self) -> Option<&Table> {
        self.screens.stack().find_map(Screen::table)
    }

    fn table_mut(&mut self) -> Option<&mut Table> {
        self.screens.stack_mut().find_map(Screen::table_mut)
    }

    /// Whether the top screen lets the game go on, or be rewound.
    fn is_running(&self) -> bool {
        matches!(self.screens.current().kind, Kind::Play(_) | Kind::Over(_))
    }

    fn say(&mut self, text: String, color: Color) {
        let reading_time = Duration::from_millis(1800 + 45 * text.len().min(200) as u64);
        self.toast = Some((text, color, self.time + reading_time));
    }

    /// Shows the messages and screens that the game in play calls for.
    fn follow_table(&mut self) {
        let Some(table) = self.table_mut() else { return };
        let is_over = table.is_over();
        if let Some((text, color)) = table.message.take() {
            self.say(text, color);
        }
        match &mut self.screens.current_mut().kind {
            Kind::Play(table) => {
                if let Some(dialog) = table.take_dialog() {
                    self.push(Kind::Dialog(dialog));
                } else if let Some(seat) = table.awaited_seat() {
                    self.push(Kind::HandOver(seat));
                } else if table.take_ending() && table.role == Role::Playing {
                    let next = self
                        .plan
                        .level_of(&table.session)
                        .filter(|_| table.is_ours())
                        .map(|level| level + 1);
                    let is_earned = table.session.status().winner().is_some();
                    self.push(Kind::Over(
                        next.filter(|&next| is_earned && next < self.plan.levels.0.len()),
                    ));
                }
            }
            Kind::Over(_) if !is_over => self.pop(),
            _ => {}
        }
    }
}

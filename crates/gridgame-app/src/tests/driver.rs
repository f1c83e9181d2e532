use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use gridgame_core::grid::Pos;
use gridgame_lab::{Error, Session};
use gridgame_view::Point;
use tempfile::TempDir;

use super::toys::GAMES;
use crate::Entry;
use crate::home::Home;
use crate::players::Seating;
use crate::shell::{Control, Mouse, Plan, Pointer, Shell, Widget};

const VIEWPORT: Point = Point::new(400.0, 400.0);
const FRAME: Duration = Duration::from_millis(100);

/// A shell with a home folder of its own, and no front end.
pub struct Driver {
    pub shell: Shell,
    pub folder: TempDir,
    time: Duration,
}

pub fn shell_in(folder: &Path) -> Shell {
    Shell::new(Home::new(&GAMES, folder, folder).unwrap(), false)
}

pub fn verify(path: &Path) -> Result<Session, Error> {
    let (game, replay) = Entry::replay(&GAMES, path)?;
    replay.verify(&game.rules, || {})
}

pub fn inputs(path: &Path) -> String {
    let session = verify(path).unwrap();
    (1..=session.end().turns).filter_map(|turn| session.input(turn)).collect::<Vec<_>>().join(" ")
}

impl Driver {
    pub fn new() -> Self {
        let folder = TempDir::new().unwrap();
        Self { shell: shell_in(folder.path()), folder, time: Duration::ZERO }
    }

    pub fn playing(game: &str) -> Self {
        let mut driver = Self::new();
        driver.start(game, Seating::new());
        driver
    }

    pub fn start(&mut self, game: &str, seating: Seating) {
        let plan = Plan { seating, ..Plan::of(Entry::named(&GAMES, game).unwrap()) };
        let session = plan.session(None, 5).unwrap();
        self.shell.choose(plan);
        self.shell.play(session, None).unwrap();
        self.frame(Duration::ZERO);
    }

    /// Quits, and starts the program again.
    pub fn restart(&mut self) {
        self.shell.close().unwrap();
        self.shell = shell_in(self.folder.path());
    }

    /// Runs a frame, and returns how long the next could wait.
    pub fn frame(&mut self, length: Duration) -> Option<Duration> {
        self.time += length;
        self.shell.update(self.time);
        self.shell.scene(VIEWPORT);
        self.shell.other_scene(VIEWPORT);
        self.shell.patience()
    }

    /// Runs frames until animations, bots and searches are over. Messages stay.
    pub fn settle(&mut self) {
        let start = Instant::now();
        while let Some(wait) = self.frame(FRAME).filter(|&wait| wait < FRAME) {
            assert!(start.elapsed().as_secs() < 60, "never settles:\n{}", self.text());
            std::thread::sleep(wait);
            // Waiting for another thread must not make messages expire.
            self.time -= if wait.is_zero() { Duration::ZERO } else { FRAME };
        }
    }

    pub fn tap(&mut self, key: &str) {
        self.shell.key_down(key, key.parse().ok());
        self.shell.key_up(key);
    }

    /// Presses each of the keys, and waits for what follows.
    pub fn keys(&mut self, keys: &str) {
        for key in keys.split(' ') {
            self.tap(key);
            self.settle();
        }
    }

    /// Types each of the inputs.
    pub fn play(&mut self, inputs: &str) {
        for input in inputs.split(' ') {
            self.tap("/");
            input.chars().for_each(|letter| self.tap(&letter.to_string()));
            self.keys("enter");
        }
    }

    pub fn click_cell(&mut self, button: Mouse, x: i32, y: i32) {
        let pixel = self.shell.scene(VIEWPORT).unwrap().pixel_at(Pos::new(x, y).into());
        self.shell.pointer(Pointer::Down(button, pixel));
        self.shell.pointer(Pointer::Up(pixel));
        self.settle();
    }

    /// Clicks the first button or row whose label holds `text`.
    #[track_caller]
    pub fn click(&mut self, text: &str) {
        self.press(text);
        self.settle();
    }

    /// Does as [`click`](Self::click), but runs only one frame.
    #[track_caller]
    pub fn press(&mut self, text: &str) {
        let mut controls = self.widgets().into_iter().flat_map(controls);
        let found = controls.find(|control| control.label.contains(text));
        let control = found.unwrap_or_else(|| panic!("no {text:?} in:\n{}", self.text()));
        self.shell.command(control.command);
        self.frame(Duration::ZERO);
    }

    fn widgets(&self) -> Vec<Widget> {
        let page = self.shell.page();
        let banner = page.banner.map(|(text, _)| Widget::text(text));
        let captions = page.captions.into_iter().flatten().map(Widget::text);
        let parts = [page.modal, page.debugger, page.footer, page.side];
        parts.into_iter().flatten().chain(banner).chain(captions).collect()
    }

    /// All that is written on the screen, a widget a line.
    pub fn text(&self) -> String {
        let lines = self.widgets().into_iter().map(|widget| match widget {
            Widget::Title(text) | Widget::Heading(text) | Widget::Text(text, _) => text,
            Widget::Code(text, _) => text,
            Widget::Pair(name, value) => format!("{name}: {value}"),
            Widget::Keys(keys) => {
                keys.iter().map(|(key, action)| format!("{key}: {action} ")).collect()
            }
            Widget::Stat(stat) => format!("{}: {}", stat.name, stat.value),
            Widget::Timeline { now, end } => format!("Turn {now}/{end}"),
            other => controls(other).into_iter().map(|control| control.label + " ").collect(),
        });
        lines.map(|line| line + "\n").collect()
    }

    #[track_caller]
    pub fn shows(&self, texts: &[&str]) {
        let screen = self.text();
        texts.iter().for_each(|text| assert!(screen.contains(text), "no {text:?} in:\n{screen}"));
    }

    /// The automatic recordings, oldest first.
    pub fn recordings(&self) -> Vec<PathBuf> {
        let files = fs::read_dir(self.folder.path().join("replays")).into_iter().flatten();
        let mut paths: Vec<_> = files.map(|file| file.unwrap().path()).collect();
        paths.sort();
        paths
    }
}

fn controls(widget: Widget) -> Vec<Control> {
    match widget {
        Widget::Buttons(controls) => controls,
        Widget::Item(control) | Widget::Row(control, _) => vec![control],
        _ => Vec::new(),
    }
}

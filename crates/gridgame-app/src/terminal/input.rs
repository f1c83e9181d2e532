//! Passing the terminal's events to the shell.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use gridgame_view::{Bindings, Point};
use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::Position;

use super::Screen;
use crate::shell::{Mouse, Pointer, Shell};

/// Most terminals tell only that a key repeats. It counts as held for this long after each time.
const HOLD: Duration = Duration::from_millis(220);

#[derive(Default)]
pub struct Input {
    held: HashMap<String, Instant>,
    reports_releases: bool,
}

impl Input {
    pub fn holds_keys(&self) -> bool {
        !self.held.is_empty()
    }

    pub fn release_keys(&mut self, shell: &mut Shell) {
        self.held
            .extract_if(|_, since| since.elapsed() > HOLD)
            .for_each(|(key, _)| shell.key_up(&key));
    }

    pub fn take(&mut self, event: Event, screen: &Screen, shell: &mut Shell) {
        match event {
            Event::Key(key) => self.key(key, shell),
            Event::Mouse(mouse) => point(mouse, screen, shell),
            _ => {}
        }
    }

    fn key(&mut self, event: KeyEvent, shell: &mut Shell) {
        let typed = event.code.as_char();
        if event.modifiers.contains(KeyModifiers::CONTROL) && typed == Some('c') {
            shell.wants_to_quit = true;
        }
        let name = match event.code {
            KeyCode::Char(letter) => letter.to_string(),
            KeyCode::F(number) => format!("f{number}"),
            code => format!("{code:?}"),
        };
        let Ok(key) = Bindings::key_named(&name) else { return };
        if event.kind == KeyEventKind::Release {
            self.reports_releases = true;
            return shell.key_up(&key);
        }
        shell.key_down(&key, typed);
        // These three keep their old codes, which tell of no release.
        if !self.reports_releases
            || matches!(event.code, KeyCode::Enter | KeyCode::Tab | KeyCode::Backspace)
        {
            self.held.insert(key, Instant::now());
        }
    }
}

fn point(event: MouseEvent, screen: &Screen, shell: &mut Shell) {
    let (at, board) = (Position::new(event.column, event.row), screen.board);
    let pixel = Point::new(
        f32::from(at.x) - f32::from(board.x) + 0.5,
        2.0 * (f32::from(at.y) - f32::from(board.y)) + 1.0,
    );
    let is_on_board = board.contains(at);
    match event.kind {
        MouseEventKind::Down(MouseButton::Left) | MouseEventKind::Drag(MouseButton::Left)
            if let Some(command) =
                screen.command_at(at, event.kind != MouseEventKind::Down(MouseButton::Left)) =>
        {
            shell.command(command);
        }
        MouseEventKind::Down(button) if is_on_board => {
            let button = match button {
                MouseButton::Left => Mouse::Left,
                MouseButton::Right => Mouse::Right,
                MouseButton::Middle => Mouse::Middle,
            };
            shell.pointer(Pointer::Down(button, pixel));
        }
        MouseEventKind::Up(_) => shell.pointer(Pointer::Up(pixel)),
        MouseEventKind::Moved | MouseEventKind::Drag(_) => shell.pointer(Pointer::Moved(pixel)),
        MouseEventKind::ScrollUp if is_on_board => shell.pointer(Pointer::Zoom(1.5, pixel)),
        MouseEventKind::ScrollDown if is_on_board => shell.pointer(Pointer::Zoom(1.0 / 1.5, pixel)),
        MouseEventKind::ScrollUp => screen.scroll(at, -3),
        MouseEventKind::ScrollDown => screen.scroll(at, 3),
        _ => {}
    }
}

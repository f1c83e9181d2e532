//! The terminal view, drawn with ratatui.

mod canvas;
mod input;
mod screen;
mod widgets;

use std::io::{self, IsTerminal, stdout};
use std::panic;
use std::time::{Duration, Instant};

use gridgame_lab::{Error, is_catching};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{self, KeyboardEnhancementFlags as Flags};
use ratatui::crossterm::{cursor, execute, terminal};

use crate::shell::Shell;
use input::Input;
pub use screen::Screen;

const FRAME: Duration = Duration::from_millis(33);
const FOREVER: Duration = Duration::from_secs(3600);

/// Shows the shell until the player quits.
pub fn run(shell: &mut Shell) -> Result<(), Error> {
    if !stdout().is_terminal() {
        return Err(Error::unusable("there is no terminal to play in; `run` plays without one"));
    }
    // The message of a panic must come after the screen is given back, or it would vanish with it.
    let print = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if !is_catching() {
            leave();
        }
        print(info);
    }));
    let result = enter().and_then(|()| play(shell));
    leave();
    result.map_err(|error| Error::unusable(error).within("the terminal"))
}

fn enter() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    execute!(stdout(), terminal::EnterAlternateScreen, event::EnableMouseCapture)?;
    // Terminals that cannot report a key going up ignore or refuse this.
    let flags = Flags::DISAMBIGUATE_ESCAPE_CODES | Flags::REPORT_EVENT_TYPES;
    let _ = execute!(stdout(), event::PushKeyboardEnhancementFlags(flags));
    Ok(())
}

fn leave() {
    if terminal::is_raw_mode_enabled().unwrap_or(true) {
        let _ = execute!(stdout(), event::PopKeyboardEnhancementFlags);
        let _ = execute!(
            stdout(),
            event::DisableMouseCapture,
            terminal::LeaveAlternateScreen,
            cursor::Show
        );
        let _ = terminal::disable_raw_mode();
    }
}

fn play(shell: &mut Shell) -> io::Result<()> {
    let mut terminal = Terminal::new(CrosstermBackend::new(io::BufWriter::new(stdout())))?;
    let (start, mut screen, mut input) = (Instant::now(), Screen::default(), Input::default());
    while !shell.wants_to_quit {
        let began = Instant::now();
        input.release_keys(shell);
        shell.update(start.elapsed());
        terminal.draw(|frame| screen.draw(frame.buffer_mut(), shell))?;
        if let Some(text) = shell.copied.take() {
            execute!(stdout(), crossterm::clipboard::CopyToClipboard::to_clipboard_from(text))?;
        }
        let patience =
            shell.patience().into_iter().chain(input.holds_keys().then_some(FRAME)).min();
        let mut wait = patience.unwrap_or(FOREVER).max(FRAME.saturating_sub(began.elapsed()));
        while event::poll(std::mem::take(&mut wait))? {
            input.take(event::read()?, &screen, shell);
        }
    }
    Ok(())
}

//! Printing results, errors and progress.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use gridgame_lab::{Error, Fault};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Standard output and standard error. Text from users' files cannot control the terminal.
#[derive(Default)]
pub struct Console {
    is_closed: bool,
    worst: Option<Fault>,
}

impl Console {
    /// Prints a line of the result. Pass the error on: if the reader has gone, the program then
    /// ends quietly.
    pub fn line(&mut self, text: impl Display) -> Result<(), Error> {
        let line = format!("{}\n", printable(&text.to_string()));
        io::stdout().write_all(line.as_bytes()).map_err(|error| {
            self.is_closed = error.kind() == ErrorKind::BrokenPipe;
            Error::unusable(error).within("standard output")
        })
    }

    /// Prints a remark that is no part of the result.
    pub fn remark(&self, text: impl Display) {
        let _ = writeln!(io::stderr(), "{}", printable(&text.to_string()));
    }

    /// Prints an error and lets the command go on. The worst one becomes the exit status.
    pub fn report(&mut self, error: &Error) {
        self.fail(error.fault);
        self.remark(format_args!("error: {error}"));
    }

    /// Sets the exit status for a fault that the result itself describes.
    pub fn fail(&mut self, fault: Fault) {
        self.worst = self.worst.max(Some(fault));
    }

    /// A bar of `length` steps that shows only on a terminal, and clears itself when dropped.
    pub fn progress(&self, what: &str, length: u64) -> ProgressBar {
        let style = ProgressStyle::with_template("{msg} {wide_bar} {human_pos}/{human_len} {eta}");
        ProgressBar::new(length)
            .with_style(style.expect("the template is well formed"))
            .with_message(printable(what).into_owned())
            .with_finish(ProgressFinish::AndClear)
    }

    pub fn finish(mut self, result: Result<(), Error>) -> ExitCode {
        if let (Err(error), false) = (result, self.is_closed) {
            self.report(&error);
        }
        ExitCode::from(self.worst.map_or(0, |fault| fault as u8))
    }
}

/// Control characters as JSON would escape them, which suits both JSON and prose.
fn printable(text: &str) -> Cow<'_, str> {
    let is_unsafe = |letter: char| letter.is_control() && letter != '\n';
    // Most text is plain ASCII, which is much quicker to tell from its bytes.
    let is_plain = |byte: u8| matches!(byte, b' '..=b'~' | b'\n');
    if text.bytes().all(is_plain) || !text.contains(is_unsafe) {
        return text.into();
    }
    let escape = |letter: char| match is_unsafe(letter) {
        true => format!("\\u{:04x}", u32::from(letter)),
        false => letter.to_string(),
    };
    text.chars().map(escape).collect()
}

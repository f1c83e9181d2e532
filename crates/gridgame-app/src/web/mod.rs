//! The browser: the window's shell on a canvas, with storage and a worker for files and threads.

pub mod background;
mod files;
mod page;
mod storage;
mod worker;

use std::process::ExitCode;

use gridgame_lab::Error;
use wasm_bindgen::{JsCast, JsValue};

use crate::Entry;
pub use files::{download, pick_file};

#[cfg(not(feature = "window"))]
compile_error!("a browser needs the `window` feature of gridgame");

/// Starts the page, or the worker in which its bots think. Both go on after this returns.
pub fn main(games: &'static [Entry]) -> ExitCode {
    match js_sys::global().dyn_into() {
        Ok(scope) => worker::serve(games, &scope),
        Err(_) => page::start(games),
    }
    ExitCode::SUCCESS
}

/// A line that the player types or pastes.
pub fn ask(question: &str) -> Option<String> {
    window().prompt_with_message(question).ok().flatten()
}

fn window() -> web_sys::Window {
    web_sys::window().expect("only the page asks for its window")
}

/// An element of `site/index.html`.
fn element<T: JsCast>(id: &str) -> Result<T, Error> {
    let found = window().document().and_then(|page| page.get_element_by_id(id)?.dyn_into().ok());
    found.ok_or_else(|| Error::unusable(format_args!("index.html has no element {id:?}")))
}

/// What the browser threw.
fn thrown(value: JsValue) -> Error {
    let message = value.dyn_ref::<js_sys::Error>().map(|error| String::from(error.message()));
    Error::unusable(message.or(value.as_string()).unwrap_or_else(|| format!("{value:?}")))
}

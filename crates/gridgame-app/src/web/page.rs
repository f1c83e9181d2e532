//! The shell on the page's canvas.

use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};

use eframe::egui::Ui;
use gridgame_lab::Error;
use wasm_bindgen::prelude::*;
use web_sys::{HtmlAnchorElement, HtmlCanvasElement, HtmlElement, KeyboardEvent};

use super::files::{self, Opened};
use super::storage::LocalStorage;
use super::{element, thrown};
use crate::Entry;
use crate::home::Home;
use crate::recordings::Recordings;
use crate::shell::Shell;
use crate::window::Window;

struct Page {
    window: Window,
    shell: Shell,
    opened: Receiver<Opened>,
}

impl eframe::App for Page {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        for file in self.opened.try_iter() {
            if let Err(error) = file.and_then(|path| self.shell.watch(&path)) {
                self.shell.report(error);
            }
        }
        self.window.show(ui, &mut self.shell);
    }
}

pub fn start(games: &'static [Entry]) {
    wasm_bindgen_futures::spawn_local(async move {
        if let Err(error) = run(games).await {
            _ = show_status(&format!("The game cannot start: {error}"));
        }
    });
}

async fn run(games: &'static [Entry]) -> Result<(), Error> {
    let folder = Path::new(Entry::program_name(games));
    let home = Home::in_storage(Arc::new(LocalStorage), games, folder, folder)?;
    let recordings = home.recordings.clone();
    std::panic::set_hook(Box::new(move |panic| {
        _ = show_status(&format!("The game {panic}\n\nReload to go on from the last whole turn."));
        _ = offer_last_replay(&recordings, games);
    }));
    let canvas: HtmlCanvasElement = element("game")?;
    keep_function_keys(&canvas)?;
    let (sender, opened) = mpsc::channel();
    let mut page = Page { window: Window::default(), shell: Shell::new(home, false), opened };
    #[cfg(feature = "net")]
    if let Some(invite) = super::window().location().hash().map_err(thrown)?.strip_prefix('#') {
        page.shell.join(invite);
    }
    let create = Box::new(|created: &eframe::CreationContext<'_>| {
        files::listen(sender, created.egui_ctx.clone())?;
        Ok(Box::new(page) as _)
    });
    let runner = eframe::WebRunner::new();
    runner.start(canvas.clone(), Default::default(), create).await.map_err(thrown)?;
    element::<HtmlElement>("status")?.set_hidden(true);
    canvas.focus().map_err(thrown)
}

/// The debugger has keys that would otherwise reload the page or leave it.
fn keep_function_keys(canvas: &HtmlCanvasElement) -> Result<(), Error> {
    let keep = Closure::<dyn Fn(_)>::new(|event: KeyboardEvent| {
        if ["F4", "F5", "F6", "F9"].contains(&event.key().as_str()) {
            event.prevent_default();
        }
    });
    canvas
        .add_event_listener_with_callback("keydown", keep.into_js_value().unchecked_ref())
        .map_err(thrown)
}

fn show_status(text: &str) -> Result<(), Error> {
    element::<HtmlElement>("message")?.set_text_content(Some(text));
    element::<HtmlElement>("status")?.set_hidden(false);
    Ok(())
}

/// Sets up a plain link, because none of this program runs after a panic.
fn offer_last_replay(recordings: &Recordings, games: &[Entry]) -> Result<(), Error> {
    if let Some(last) = games.iter().flat_map(|game| recordings.of(game.rules.name)).max() {
        let link: HtmlAnchorElement = element("replay")?;
        files::aim(&link, &last.path)?;
        link.set_hidden(false);
    }
    Ok(())
}

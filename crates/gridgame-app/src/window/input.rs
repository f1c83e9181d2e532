//! Passing egui's events to the shell.

use eframe::egui::{Event, FocusDirection, Key, Order, PointerButton, Pos2, Rect, Ui};
use gridgame_view::{Bindings, Point};

use crate::shell::{Mouse, Pointer, Shell};

pub fn keys(ui: &Ui, shell: &mut Shell) {
    // Tab and the arrows belong to the game.
    ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
    let mut events = ui.input(|input| input.events.clone()).into_iter().peekable();
    let character =
        |event: Event| if let Event::Text(text) = event { text.chars().next() } else { None };
    while let Some(event) = events.next() {
        match event {
            Event::Key { key, pressed: false, .. } => shell.key_up(&name(key)),
            Event::Key { key, modifiers, .. } if !modifiers.alt => {
                let typed =
                    events.next_if(|next| matches!(next, Event::Text(_))).and_then(character);
                // egui names the digit under a sign that it does not know.
                let sign = typed.filter(char::is_ascii_punctuation).map(String::from);
                shell.key_down(&sign.unwrap_or_else(|| name(key)), typed);
            }
            Event::Text(text) => shell.key_down(&text.to_lowercase(), text.chars().next()),
            Event::Paste(text) => shell.paste(&text),
            Event::WindowFocused(false) => shell.release_keys(),
            _ => {}
        }
    }
}

fn name(key: Key) -> String {
    let named = Bindings::key_named(key.name());
    named.unwrap_or_else(|_| if key == Key::Minus { "-" } else { key.symbol_or_name() }.to_owned())
}

pub fn mouse(ui: &Ui, board: Rect, shell: &mut Shell) {
    let pixel = |at: Pos2| Point::new(at.x - board.min.x, at.y - board.min.y);
    let is_clear = |at| {
        board.contains(at)
            && ui.layer_id_at(at).is_none_or(|layer| layer.order == Order::Background)
    };
    for event in ui.input(|input| input.events.clone()) {
        match event {
            Event::PointerMoved(at) => shell.pointer(Pointer::Moved(pixel(at))),
            Event::PointerButton { pos, pressed: false, .. } => {
                shell.pointer(Pointer::Up(pixel(pos)))
            }
            Event::PointerButton { pos, button, .. } if is_clear(pos) => {
                let button = match button {
                    PointerButton::Primary => Mouse::Left,
                    PointerButton::Secondary => Mouse::Right,
                    _ => Mouse::Middle,
                };
                shell.pointer(Pointer::Down(button, pixel(pos)));
            }
            _ => {}
        }
    }
    let factor = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 240.0).exp());
    if let Some(at) = ui.pointer_hover_pos().filter(|&at| factor != 1.0 && is_clear(at)) {
        shell.pointer(Pointer::Zoom(factor, pixel(at)));
    }
}

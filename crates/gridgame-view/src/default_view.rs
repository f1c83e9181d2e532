//! The picture and the controls of a game that has no view code.

use std::any::Any;

use gridgame_core::board::Side;
use gridgame_core::grid::{Dir, Pos};
use gridgame_core::state::{Form, LayerRef, layers, parts};
use gridgame_core::topology::HexMap;
use gridgame_core::{Game, Inputs, Text};

use crate::overlay::Legend;
use crate::{Color, Gesture, Scene, Shape, Ui};

/// Draws a model's first layer and plain fields, with a button for each legal input that is not
/// simply a cell to click. It is what [`View::draw`](crate::View::draw) does unless overridden.
///
/// If one of the fields is a [`HexMap`], the board is drawn as that.
pub fn draw_default<G: Game>(model: &G, scene: &mut Scene) {
    const MOST_BUTTONS: usize = 40;
    if let Some(&map) =
        parts(model).iter().find_map(|part| (part.value as &dyn Any).downcast_ref::<HexMap>())
    {
        scene.hex_board(map);
    }
    if let Some(layer) = layers(model).first() {
        draw_layer(layer, scene);
    }
    for part in parts(model) {
        let label = part.value.label();
        let plain = matches!(part.value.form(), Form::Value | Form::Record(_));
        // The app already says whose turn it is.
        let is_turn = part.key.to_string() == "turn" && (part.value as &dyn Any).is::<Side>();
        if plain && !is_turn && label.chars().count() <= 12 && !label.starts_with('(') {
            scene.hud.stat(part.key, label);
        }
    }
    let mut buffer = Inputs::default();
    let legal = buffer.list(model).unwrap_or_default().iter();
    for input in legal.filter(|input| Pos::from_text(&input.to_text()).is_err()).take(MOST_BUTTONS)
    {
        scene.hud.button(input.to_text(), input);
    }
}

fn draw_layer(layer: &LayerRef<'_>, scene: &mut Scene) {
    let tile = if scene.projection.is_hex() { Shape::Cell } else { Shape::Square };
    if tile == Shape::Square {
        scene.backdrop(Color::PANEL);
    }
    if !scene.can_label_cells() {
        return scene.map_labels(layer, 1.0);
    }
    let legend = Legend::of(layer);
    for pos in scene.visible_cells() {
        scene.shape(pos, tile.clone(), Color::TILE).size(0.92);
        let label = layer.label(pos);
        let color = legend.color(&label);
        match label.as_str() {
            "." => scene.shape(pos, Shape::None, Color::DIM).glyph('·'),
            "X" | "x" => scene.piece(pos, Shape::Cross, Color::RED).size(0.62).glyph('X'),
            "O" | "o" => scene.piece(pos, Shape::Ring, Color::BLUE).size(0.62).glyph('O'),
            _ => scene.piece(pos, tile.clone(), color).size(0.92).label(label),
        };
    }
}

/// The input whose text form a gesture spells: `left`, `3,4`, `3,4 3,5` or an action's name.
pub(crate) fn spelled_input<I: Text>(gesture: Gesture<'_>, ui: &mut Ui) -> Option<I> {
    let read = |text: &str| I::from_text(text).ok();
    let pair = |from: Pos, to: Pos| read(&format!("{from} {to}"));
    match gesture {
        Gesture::Dir(dir) => read(&dir.to_text()).or_else(|| {
            let from = ui.selected.take()?;
            pair(from, from + dir)
        }),
        Gesture::Click(pos) => read(&pos.to_text()).or_else(|| match ui.selected.take() {
            Some(from) => (from != pos).then(|| pair(from, pos))?,
            None => {
                ui.selected = pair(pos, pos + Dir::Right).map(|_: I| pos);
                None
            }
        }),
        Gesture::Drag(from, to) => {
            ui.selected = None;
            pair(from, to).or_else(|| read(&gesture.swipe()?.to_text()))
        }
        Gesture::RightClick(_) => {
            ui.selected = None;
            None
        }
        Gesture::Action(action) => read(action),
    }
}

//! What fingers do that a mouse does not. egui already passes one finger on as the left button.

use std::collections::BTreeMap;

use eframe::egui::{
    Align2, Area, Event, FontId, Id, Order, Pos2, Rect, Sense, Shape, Stroke, TouchId, TouchPhase,
    Ui, Vec2, vec2,
};
use gridgame_view::{Color, Point};

use super::paint::color;
use crate::shell::{Mouse, Pointer, Shell};

/// The seconds after which a finger that rests counts as the right button.
const LONG_PRESS: f64 = 0.6;
/// How far a finger that rests may slip.
const SLIP: f32 = 10.0;
/// The room for one button of the pad, with its gap.
const BUTTON: f32 = 60.0;
/// Where the four directions lie, in buttons from the bottom left corner.
const CROSS: [(f32, f32); 4] = [(0.0, 1.0), (2.0, 1.0), (1.0, 2.0), (1.0, 1.0)];
const ARROWS: [Vec2; 4] = [Vec2::LEFT, Vec2::RIGHT, Vec2::UP, Vec2::DOWN];
/// How many of a game's own actions get a button, in rows of two.
const MOST_ACTIONS: usize = 6;

struct Button {
    label: &'static str,
    /// Drawn in place of the label.
    arrow: Option<Vec2>,
    key: String,
    place: Rect,
}

#[derive(Default)]
pub struct Touch {
    /// Whether the screen has been touched. Until then there is no pad.
    is_used: bool,
    /// The key that each finger on the pad holds.
    held: BTreeMap<TouchId, String>,
    /// Where and since when the only finger on the board has rested.
    resting: Option<(Pos2, f64)>,
}

impl Touch {
    /// Takes this frame's touches, and shows the pad that steers a real-time game.
    pub fn run(&mut self, ui: &Ui, board: Rect, shell: &mut Shell) {
        let pad = if self.is_used { lay_out(board, shell) } else { Vec::new() };
        let (events, time) = ui.input(|input| (input.events.clone(), input.time));
        for event in events {
            let Event::Touch { id, phase, pos, .. } = event else { continue };
            self.is_used = true;
            let is_down = matches!(phase, TouchPhase::Start | TouchPhase::Move);
            let button = pad.iter().find(|button| is_down && button.place.contains(pos));
            self.hold(id, button.map(|button| &button.key), shell);
            let rested = self.resting.filter(|(start, _)| start.distance(pos) <= SLIP);
            self.resting = match phase {
                TouchPhase::Start if button.is_none() && board.contains(pos) => Some((pos, time)),
                TouchPhase::Move => rested,
                _ => None,
            };
            if phase == TouchPhase::End && rested.is_some_and(|rest| time > rest.1 + LONG_PRESS) {
                let Vec2 { x, y } = pos - board.min;
                shell.pointer(Pointer::Down(Mouse::Right, Point::new(x, y)));
            }
        }
        if let Some(fingers) = ui.multi_touch().filter(|_| self.held.is_empty()) {
            let Vec2 { x, y } = fingers.translation_delta;
            shell.pointer(Pointer::Slide(Point::new(x, y)));
            self.resting = None;
        }
        pad.iter().for_each(|button| self.show(ui, button));
    }

    /// Whether a finger is on the pad, so that a second one does not mean a pinch.
    pub fn is_steering(&self) -> bool {
        !self.held.is_empty()
    }

    fn hold(&mut self, finger: TouchId, key: Option<&String>, shell: &mut Shell) {
        if self.held.get(&finger) != key {
            self.held.remove(&finger).into_iter().for_each(|old| shell.key_up(&old));
            if let Some(key) = key {
                shell.key_down(key, None);
                self.held.insert(finger, key.clone());
            }
        }
    }

    /// A button is an area of its own, which keeps its touches from the board.
    fn show(&self, ui: &Ui, button: &Button) {
        let area = Area::new(Id::unique(("pad", button.label, &button.key))).order(Order::Middle);
        area.fixed_pos(button.place.min).show(ui.ctx(), |ui| {
            let (place, _) = ui.allocate_exact_size(button.place.size(), Sense::hover());
            let is_held = self.held.values().any(|key| *key == button.key);
            let fill = if is_held { Color::ACCENT } else { Color::PANEL };
            ui.painter().rect_filled(place.shrink(3.0), 14, color(fill.faded(0.6)));
            if let Some(arrow) = button.arrow {
                let corners = [arrow, arrow.rot90() - arrow * 0.7, -arrow.rot90() - arrow * 0.7];
                let corners = corners.map(|corner| place.center() + corner * 10.0).to_vec();
                ui.painter().add(Shape::convex_polygon(corners, color(Color::TEXT), Stroke::NONE));
                return;
            }
            let font = FontId::proportional(14.0);
            let text =
                ui.painter().layout(button.label.into(), font, color(Color::TEXT), BUTTON - 8.0);
            let corner = Align2::CENTER_CENTER.anchor_size(place.center(), text.size()).min;
            ui.painter().galley(corner, text, color(Color::TEXT));
        });
    }
}

fn lay_out(board: Rect, shell: &Shell) -> Vec<Button> {
    let board = board.shrink(6.0);
    let actions = shell.pad().into_iter().take(CROSS.len() + MOST_ACTIONS).enumerate();
    let buttons = actions.map(|(index, (action, key))| {
        let corner = match index.checked_sub(CROSS.len()) {
            None => board.left_bottom() + vec2(CROSS[index].0, -CROSS[index].1) * BUTTON,
            Some(own) => {
                board.right_bottom() - vec2((1 + own % 2) as f32, (1 + own / 2) as f32) * BUTTON
            }
        };
        let place = Rect::from_min_size(corner, Vec2::splat(BUTTON));
        Button { label: action, arrow: ARROWS.get(index).copied(), key, place }
    });
    buttons.collect()
}

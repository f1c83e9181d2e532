//! The shell's widgets as egui's.

use eframe::egui::text::LayoutJob;
use eframe::egui::{
    Align, Button, FontSelection, Label, Layout, ProgressBar, Rect, Response, RichText, ScrollArea,
    Sense, Slider, StrokeKind, Ui, Vec2, vec2,
};
use gridgame_core::Moment;
use gridgame_view::{Color, Point, Scene, Stat};

use super::paint::{Painter, color};
use crate::shell::{Command, Control, Pointer, Shell, Widget};

/// Something to do to the shell once it is no longer being drawn.
pub type Request = Box<dyn FnOnce(&mut Shell)>;

pub struct Widgets<'a> {
    scene: Option<&'a Scene>,
    painter: &'a mut Painter,
    /// The chosen lines of the last frame, and of this one.
    revealed: &'a mut Vec<String>,
    chosen: Vec<String>,
    requests: Vec<Request>,
}

fn tinted(text: impl Into<String>, tone: Color) -> RichText {
    RichText::new(text).color(color(tone))
}

impl<'a> Widgets<'a> {
    pub fn new(
        scene: Option<&'a Scene>,
        painter: &'a mut Painter,
        revealed: &'a mut Vec<String>,
    ) -> Self {
        Self { scene, painter, revealed, chosen: Vec::new(), requests: Vec::new() }
    }

    pub fn finish(self) -> Vec<Request> {
        *self.revealed = self.chosen;
        self.requests
    }

    pub fn show(&mut self, ui: &mut Ui, widgets: &[Widget]) {
        for widget in widgets {
            ui.spacing_mut().item_spacing.y =
                if matches!(widget, Widget::Row(..) | Widget::Pair(..)) { 1.0 } else { 6.0 };
            self.widget(ui, widget);
        }
    }

    fn widget(&mut self, ui: &mut Ui, widget: &Widget) {
        match widget {
            Widget::Title(text) => _ = ui.label(tinted(text, Color::ACCENT).size(27.0)),
            Widget::Heading(text) => {
                ui.add_space(9.0);
                ui.label(tinted(text, Color::ACCENT.mix(Color::DIM, 0.5)).size(13.0));
            }
            Widget::Text(text, tone) => _ = ui.label(tinted(text, *tone).size(13.5)),
            Widget::Code(text, tone) => {
                let label = Label::new(tinted(text, *tone).monospace().size(11.0)).extend();
                ScrollArea::horizontal().id_salt(ui.next_auto_id()).show(ui, |ui| ui.add(label));
            }
            Widget::Stat(stat) => show_stat(ui, stat),
            Widget::Pair(name, value) => {
                ui.horizontal_top(|ui| {
                    let start = ui.cursor().min.x;
                    ui.label(tinted(name, Color::DIM).monospace());
                    ui.add_space((start + 94.0 - ui.cursor().min.x).max(0.0));
                    ui.add(Label::new(RichText::new(value).monospace()).wrap());
                });
            }
            Widget::Keys(keys) => show_keys(ui, keys),
            Widget::Buttons(controls) if controls.is_empty() => {}
            Widget::Buttons(controls) => {
                ui.horizontal_wrapped(|ui| {
                    for control in controls {
                        let response = ui.add(button(control, 14.0));
                        self.listen(&response, control);
                    }
                });
            }
            Widget::Item(control) => {
                let button =
                    button(control, 16.0).truncate().min_size(vec2(ui.available_width(), 32.0));
                let response = ui.add(button);
                if response.hovered() && ui.input(|input| input.pointer.delta() != Vec2::ZERO) {
                    let command = control.command.clone();
                    self.requests.push(Box::new(move |shell| shell.point_at(&command)));
                }
                self.reveal(&response, control);
            }
            Widget::Row(control, tone) => {
                let text =
                    tinted(&control.label, if control.chosen { Color::ACCENT } else { *tone });
                let response = ui.add(Label::new(text.monospace()).truncate().sense(Sense::CLICK));
                self.reveal(&response, control);
            }
            Widget::Timeline { now, end } => self.timeline(ui, *now, *end),
            Widget::Minimap => self.minimap(ui),
        }
    }

    fn listen(&mut self, response: &Response, control: &Control) {
        if response.clicked() {
            self.request(control.command.clone());
        }
    }

    /// Listens to a line, and scrolls to it when it becomes the chosen one.
    fn reveal(&mut self, response: &Response, control: &Control) {
        self.listen(response, control);
        if control.chosen {
            if !self.revealed.contains(&control.label) {
                response.scroll_to_me(None);
            }
            self.chosen.push(control.label.clone());
        }
    }

    fn request(&mut self, command: Command) {
        self.requests.push(Box::new(|shell| shell.command(command)));
    }

    fn timeline(&mut self, ui: &mut Ui, mut turn: u32, end: u32) {
        ui.horizontal(|ui| {
            let width = end.to_string().len();
            ui.label(RichText::new(format!("Turn {turn:>width$}/{end}")).monospace());
            ui.spacing_mut().slider_width = ui.available_width() - 4.0;
            let slider = Slider::new(&mut turn, 0..=end).show_value(false).smart_aim(false);
            if ui.add(slider.trailing_fill(true)).changed() {
                self.request(Command::Seek(Moment::after(turn)));
            }
        });
    }

    fn minimap(&mut self, ui: &mut Ui) {
        let Some((scene, minimap)) =
            self.scene.and_then(|scene| Some((scene, scene.drawn_minimap()?)))
        else {
            return;
        };
        let (response, canvas) =
            ui.allocate_painter(Vec2::splat(Scene::MINIMAP_SIDE), Sense::CLICK | Sense::DRAG);
        let origin = response.rect.min;
        canvas.extend(self.painter.shapes(ui.ctx(), minimap, origin));
        let corners = [Point::default(), scene.camera.viewport()].map(|pixel| {
            let Point { x, y } = minimap.camera.to_pixels(scene.camera.to_plane(pixel));
            origin + vec2(x, y)
        });
        canvas.rect_stroke(
            Rect::from_points(&corners),
            0,
            (1.0, color(Color::WHITE)),
            StrokeKind::Inside,
        );
        if let Some(at) = response.interact_pointer_pos() {
            let pixel = Point::new(at.x - origin.x, at.y - origin.y);
            self.requests.push(Box::new(move |shell| shell.pointer(Pointer::OnMinimap(pixel))));
        }
    }
}

fn button(control: &Control, size: f32) -> Button<'_> {
    let (ink, faint) =
        if control.chosen { (Color::BACKGROUND, Color::TILE) } else { (Color::TEXT, Color::DIM) };
    let key = tinted(control.key.clone().unwrap_or_default(), faint).monospace();
    let button = Button::new(tinted(&control.label, ink).size(size))
        .selected(control.chosen)
        .sense(Sense::CLICK);
    if control.key.is_some() || size > 14.0 { button.right_text(key) } else { button }
}

fn show_keys(ui: &mut Ui, keys: &[(String, &str)]) {
    let mut text = LayoutJob::default();
    for (key, action) in keys {
        // A line breaks only between two actions.
        let action = format!(" {action}").replace(' ', "\u{a0}") + "\u{a0}\u{a0}\u{a0} ";
        for part in [tinted(key, Color::DIM).monospace(), RichText::new(action).size(14.0)] {
            part.append_to(&mut text, ui.style(), FontSelection::Default, Align::Center);
        }
    }
    if !keys.is_empty() {
        ui.label(text);
    }
}

fn show_stat(ui: &mut Ui, stat: &Stat) {
    ui.horizontal(|ui| {
        ui.set_height(24.0);
        ui.label(tinted(&stat.name, Color::DIM));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.add(Label::new(RichText::new(&stat.value).size(19.0)).truncate());
        });
    });
    if let Some(fill) = stat.fill {
        ui.add(ProgressBar::new(fill).desired_height(7.0).fill(color(Color::GREEN)));
    }
}

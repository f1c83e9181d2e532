//! The window, drawn with egui.

mod input;
mod paint;
mod style;
mod touch;
mod widgets;

use std::time::Duration;

use eframe::egui::{self, Align2, Frame, Id, Panel, Rect, ScrollArea, Sense, Ui, vec2};
use gridgame_lab::Error;
use gridgame_view::{Color, Point, Scene};

use crate::shell::{Page, Shell, Widget};
use paint::{Painter, color};
use touch::Touch;
use widgets::Widgets;

/// Whether there is somewhere to open a window.
pub fn has_display() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos")) || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}

/// Shows the shell until the window is closed.
#[cfg(not(target_arch = "wasm32"))]
pub fn run(shell: &mut Shell) -> Result<(), Error> {
    let viewport = egui::ViewportBuilder::default()
        .with_inner_size(style::USUAL_SIZE)
        .with_min_inner_size([560.0, 400.0]);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let title = shell.title();
    let app = Box::new(App { window: Window::default(), shell, zoom: 1.0 });
    eframe::run_native(title, options, Box::new(|_| Ok(app))).map_err(|error| {
        Error::unusable(format_args!("cannot open a window ({error}); try --terminal"))
    })
}

struct App<'a> {
    window: Window,
    shell: &'a mut Shell,
    /// The zoom that suits the window's size. The player's own lasts until that changes.
    zoom: f32,
}

impl eframe::App for App<'_> {
    /// A hidden window gets no frames, but the other players still wait for it.
    #[cfg(feature = "net")]
    fn logic(&mut self, context: &egui::Context, _: &mut eframe::Frame) {
        if self.shell.is_online()
            && context.input(|input| input.viewport().visible()) == Some(false)
        {
            self.shell.update_network();
            context.request_repaint_after(Duration::from_millis(15));
        }
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let size = ui.ctx().content_rect().size() * ui.zoom_factor();
        let zoom = style::zoom_for(size);
        if std::mem::replace(&mut self.zoom, zoom) != zoom {
            ui.set_zoom_factor(zoom);
        }
        self.window.show(ui, self.shell);
    }
}

#[derive(Default)]
pub struct Window {
    painter: Painter,
    touch: Touch,
    /// The chosen lines that have been scrolled into view.
    revealed: Vec<String>,
    /// The board's place in the last frame.
    board: Option<Rect>,
    is_styled: bool,
}

impl Window {
    /// Runs one frame.
    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        if !std::mem::replace(&mut self.is_styled, true) {
            style::apply(ui.ctx());
            return ui.request_repaint();
        }
        input::keys(ui, shell);
        if let Some(board) = self.board {
            self.touch.run(ui, board, shell);
            if !self.touch.is_steering() {
                input::mouse(ui, board, shell);
            }
        }
        shell.update(Duration::from_secs_f64(ui.input(|input| input.time)));
        let board = self.board.unwrap_or(ui.max_rect());
        // The picture comes first, because it fills the panels.
        let (viewport, beside) =
            (Point::new(board.width(), board.height()), board.translate(vec2(board.width(), 0.0)));
        let mut paint =
            |scene: &Scene, at: Rect| (self.painter.shapes(ui.ctx(), scene, at.min), at);
        let first = shell.scene(viewport).map(|scene| paint(scene, board));
        let second = shell.other_scene(viewport).map(|scene| paint(scene, beside));
        let page = shell.page();

        let mut widgets = Widgets::new(shell.last_scene(), &mut self.painter, &mut self.revealed);
        let area = lay_out(ui, &page, &mut widgets);
        let requests = widgets.finish();
        for (shapes, place) in first.into_iter().chain(second) {
            ui.painter_at(place.intersect(area)).extend(shapes);
        }
        let board = page.captions.as_ref().map_or(area, |titles| captions(ui, area, titles));
        if let Some((text, tone)) = &page.banner {
            banner(ui, area, text, *tone);
        }
        self.painter.end_frame();

        if self.board.replace(board) != Some(board) || !requests.is_empty() {
            ui.request_repaint();
        }
        requests.into_iter().for_each(|request| request(shell));
        shell.copied.take().into_iter().for_each(|text| ui.copy_text(text));
        if shell.wants_to_quit {
            ui.send_viewport_cmd(egui::ViewportCommand::Close);
        }
        shell.patience().into_iter().for_each(|wait| ui.request_repaint_after(wait));
    }
}

/// Shows the panels, and returns the room that is left for the board.
fn lay_out(ui: &mut Ui, page: &Page, widgets: &mut Widgets<'_>) -> Rect {
    const ROOM_FOR_ALL: f32 = 1000.0;
    /// Below this width, as on an upright phone, panels go under the board.
    const ROOM_FOR_SIDES: f32 = 560.0;
    let (width, frame) =
        (ui.available_width(), Frame::new().fill(color(Color::PANEL)).inner_margin(14));
    let mut column = |ui: &mut Ui, panel: Panel, size: f32, content: &[Widget]| {
        let share = if page.side_is_menu { 0.5 } else { 0.34 };
        let (panel, size) = match width < ROOM_FOR_SIDES {
            true => (Panel::bottom("under"), ui.available_height() * share),
            false => (panel, size),
        };
        let panel = panel.frame(frame).resizable(false).show_separator_line(false).exact_size(size);
        panel.show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| widgets.show(ui, content))
        });
    };
    let shows_side = page.debugger.is_empty() || page.side_is_menu || width >= ROOM_FOR_ALL;
    if shows_side {
        column(ui, Panel::left("side"), (width * 0.21).clamp(244.0, 300.0), &page.side);
    }
    if !page.debugger.is_empty() && (!shows_side || width >= ROOM_FOR_ALL) {
        column(ui, Panel::right("debugger"), (width * 0.26).clamp(260.0, 460.0), &page.debugger);
    }
    if !page.footer.is_empty() {
        let panel = Panel::bottom("footer").resizable(false).show_separator_line(false);
        panel.frame(frame.inner_margin(10)).show(ui, |ui| widgets.show(ui, &page.footer));
    }
    if !page.modal.is_empty() {
        let modal =
            egui::Modal::new(Id::unique("modal")).frame(frame.inner_margin(22).corner_radius(12));
        modal.show(ui.ctx(), |ui| {
            ui.set_width((width - 68.0).min(320.0));
            ScrollArea::vertical()
                .min_scrolled_height((ui.ctx().content_rect().height() - 68.0).min(360.0))
                .show(ui, |ui| widgets.show(ui, &page.modal));
        });
    }
    let area = ui.available_rect_before_wrap();
    ui.painter().rect_filled(area, 0, color(Color::BACKGROUND));
    ui.allocate_rect(area, Sense::hover());
    area
}

/// Writes the titles of two boards, and returns the place of the first.
fn captions(ui: &Ui, area: Rect, titles: &[String; 2]) -> Rect {
    let (left, right) = area.split_left_right_at_fraction(0.5);
    for (title, half) in titles.iter().zip([left, right]) {
        let (at, font) = (half.center_bottom() - vec2(0.0, 6.0), egui::FontId::proportional(15.0));
        ui.painter_at(half).text(at, Align2::CENTER_BOTTOM, title, font, color(Color::DIM));
    }
    left.with_max_y(left.max.y - 28.0)
}

fn banner(ui: &Ui, area: Rect, text: &str, tone: Color) {
    let font = egui::FontId::proportional(17.0);
    let galley =
        ui.painter().layout(text.to_owned(), font, color(tone), (area.width() - 60.0).max(80.0));
    let place = Align2::CENTER_TOP.anchor_size(area.center_top() + vec2(0.0, 14.0), galley.size());
    let (plate, edge) = (place.expand2(vec2(16.0, 7.0)), (1.0, color(tone.faded(0.6))));
    ui.painter().rect(
        plate,
        10,
        color(Color::BACKGROUND.faded(0.92)),
        edge,
        egui::StrokeKind::Inside,
    );
    ui.painter().galley(place.min, galley, color(tone));
}

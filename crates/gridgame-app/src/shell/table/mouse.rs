//! Turning the mouse into gestures, panning and zooming.

use gridgame_core::grid::Pos;
use gridgame_view::{Gesture, Point};

use super::controls::Wish;
use super::{Role, Table};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mouse {
    Left,
    Right,
    Middle,
}

/// What the mouse did, at a pixel of the board's viewport.
#[derive(Clone, Copy, Debug)]
pub enum Pointer {
    Moved(Point),
    Down(Mouse, Point),
    Up(Point),
    /// The wheel turned, to magnify by this factor.
    Zoom(f32, Point),
    /// Two fingers moved the board by so many pixels, which ends any drag.
    #[cfg_attr(not(feature = "window"), expect(dead_code, reason = "a terminal has no touch"))]
    Slide(Point),
    /// A press at this pixel of the minimap.
    #[cfg_attr(not(feature = "window"), expect(dead_code, reason = "a terminal has no minimap"))]
    OnMinimap(Point),
}

pub struct Drag {
    button: Mouse,
    start: Point,
    last: Point,
    from: Pos,
}

impl Table {
    pub fn release_keys(&mut self) {
        self.ui.release_keys();
        (self.drag, self.ui.drag_start) = (None, None);
    }

    pub fn pointer(&mut self, pointer: Pointer) {
        match pointer {
            Pointer::Moved(pixel) => self.hover(pixel),
            Pointer::Down(button, pixel) => {
                self.hover(pixel);
                self.drag = Some(Drag {
                    button,
                    start: pixel,
                    last: pixel,
                    from: self.scene.cell_at(pixel),
                });
            }
            Pointer::Up(pixel) => {
                self.hover(pixel);
                self.drag.take().into_iter().for_each(|drag| self.release(&drag));
                self.ui.drag_start = None;
            }
            Pointer::Zoom(factor, pixel) => self.scene.camera.zoom(factor, pixel),
            Pointer::Slide(pixels) => {
                (self.drag, self.ui.drag_start) = (None, None);
                self.scene.camera.pan(Point::default() - pixels);
            }
            Pointer::OnMinimap(pixel) => {
                let point =
                    self.scene.drawn_minimap().map(|minimap| minimap.camera.to_plane(pixel));
                point.into_iter().for_each(|point| self.scene.camera.center_on(point));
            }
        }
    }

    fn hover(&mut self, pixel: Point) {
        if let Some(drag) = &mut self.drag {
            if drag.button != Mouse::Left {
                self.scene.camera.pan(drag.last - pixel);
            } else if drag.start != pixel {
                self.ui.drag_start.get_or_insert(self.scene.point_at(drag.start));
            }
            drag.last = pixel;
        }
        let cell = self.scene.cell_at(pixel);
        let is_inside = pixel.max(Point::default()).min(self.viewport) == pixel;
        self.ui.hover = (is_inside && self.scene.contains(cell)).then_some(cell);
        (self.ui.pointer, self.cursor) = (Some(self.scene.point_at(pixel)), None);
    }

    fn release(&mut self, drag: &Drag) {
        const SLIP: f32 = 5.0;
        let to = self.scene.cell_at(drag.last);
        let slip = if self.scene.is_terminal() { 0.0 } else { SLIP };
        let is_still = (drag.last - drag.start).length() <= slip;
        let is_click = (is_still || drag.button == Mouse::Left && to == drag.from)
            && self.scene.contains(drag.from);
        let only_looks = self.role == Role::Watching
            || self.is_paused && (self.game.is_real_time() || !self.awaits_person());
        // A running real-time game needs the right button for its orders.
        let inspects = only_looks || drag.button == Mouse::Right && !self.game.is_real_time();
        let gesture = match drag.button {
            _ if is_click && inspects && self.debugger.is_open() => {
                let point = self.scene.point_at(drag.start);
                return self.debugger.pick(point, self.session.seen(), &self.scene);
            }
            Mouse::Left if is_click => Gesture::Click(drag.from),
            Mouse::Left if to != drag.from => Gesture::Drag(drag.from, to),
            Mouse::Right if is_click => Gesture::RightClick(drag.from),
            _ => return,
        };
        self.wish(Wish::Gesture(gesture));
    }
}

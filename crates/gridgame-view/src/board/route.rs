//! Entering a move one cell at a time.

use gridgame_core::Inputs;
use gridgame_core::grid::Pos;

use crate::{Color, Gesture, Point, Scene, Shape, Ui, View};

const TRAIL: Color = Color::rgb(0x2f9e6e);
const TARGET: Color = Color::rgb(0x123524);

/// The cells that the player has picked so far, and the legal inputs that start with them.
///
/// It works for any game that lists its inputs and gives the path of each in [`View::cells`]. A
/// move is played as soon as two cells or more leave no other, so a long jump often takes two clicks.
pub struct Route<I> {
    cells: Vec<Pos>,
    legal: Vec<(I, Vec<Pos>)>,
}

/// What a gesture came to: see [`Route::follow`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Picked<I> {
    /// The player has more to choose.
    Nothing,
    /// A whole legal input.
    Input(I),
    /// No input goes on to this cell from the one picked before it, if any. The route is dropped.
    Stray(Option<Pos>, Pos),
}

#[derive(Default)]
struct Memory {
    cells: Vec<Pos>,
    /// The hop that the player has just dragged a piece along.
    dragged: Option<(Pos, Pos)>,
}

impl<I: Clone> Route<I> {
    /// The route under way. It offers nothing unless the watching seat is to move.
    pub fn of<G: View<Input = I>>(game: &G, ui: &mut Ui) -> Self {
        let mut route = Self { cells: Vec::new(), legal: Vec::new() };
        if ui.may_play(game) {
            let mut buffer = Inputs::default();
            let inputs = buffer.list(game).unwrap_or_default().iter();
            route.legal.extend(inputs.map(|input| (input.clone(), game.cells(input))));
        }
        // A turn or a jump in time clears the selection, and the route with it.
        let (selected, picked) = (ui.selected, &ui.local::<Memory>().cells);
        if picked.last() == selected.as_ref() && route.leads_on(picked) {
            route.cells.clone_from(picked);
        }
        route
    }

    /// The inputs that differ in something other than their cells, such as what a pawn becomes, once
    /// the route has reached their end. The game must offer the choice between them.
    pub fn tied(&self) -> impl Iterator<Item = &I> {
        self.legal.iter().filter(|(_, path)| *path == self.cells).map(|(input, _)| input)
    }

    /// Takes a click or a drag. A right click drops the route.
    pub fn follow(mut self, gesture: Gesture<'_>, ui: &mut Ui) -> Picked<I> {
        let (picked, dragged) = match gesture {
            Gesture::Click(pos) => (self.pick(pos), None),
            Gesture::Drag(from, to) => {
                self.grab(from);
                let has_piece = !self.cells.is_empty();
                (self.pick(if has_piece { to } else { from }), Some((from, to)))
            }
            Gesture::RightClick(_) => {
                self.cells.clear();
                (Picked::Nothing, None)
            }
            Gesture::Dir(_) | Gesture::Action(_) => return Picked::Nothing,
        };
        ui.selected = self.cells.last().copied();
        let dragged = dragged.filter(|_| matches!(picked, Picked::Input(_)));
        *ui.local() = Memory { cells: self.cells, dragged };
        picked
    }

    /// Marks the cells picked and those that can come next, and puts a dragged piece under the
    /// mouse. Call it after drawing the pieces.
    pub fn draw(mut self, scene: &mut Scene, ui: &Ui) {
        let drag = ui.drag_start.map(Point::cell).zip(ui.pointer);
        if let Some((from, _)) = drag {
            self.grab(from);
        }
        let (mut pieces, ground): (Vec<_>, _) =
            scene.items.drain(..).partition(|item| item.cell.is_some());
        scene.items = ground;
        for &pos in &self.cells {
            scene.tile(pos, TRAIL.faded(0.7));
        }
        for hop in self.cells.windows(2) {
            scene.line(hop[0], hop[1], TRAIL, 0.1);
        }
        let next = self.next_cells();
        if let Some(pos) = ui.hover.filter(|pos| next.contains(pos)) {
            scene.tile(pos, TRAIL.faded(0.35)).detail();
        }
        for &pos in next.iter().filter(|_| !self.cells.is_empty()) {
            let occupied = pieces.iter().any(|item| item.cell == Some(pos));
            if occupied {
                scene.tile(pos, Color::RED.faded(0.6));
            } else {
                // A terminal's dot is too small to be seen on its own.
                if scene.is_terminal() {
                    scene.tile(pos, TRAIL.faded(0.4));
                }
                scene.shape(pos, Shape::Circle, TARGET.faded(0.55)).size(0.28).glyph('•');
            }
        }
        if let (Some((_, pointer)), Some(&held)) = (drag, self.cells.first()) {
            let shift = scene.projection.to_plane(pointer) - scene.projection.to_plane(held.into());
            pieces.sort_by_key(|item| item.cell == Some(held));
            for item in pieces.iter_mut().filter(|item| item.cell == Some(held)) {
                item.at = item.at + shift;
            }
        }
        scene.items.append(&mut pieces);
    }

    fn leads_on(&self, cells: &[Pos]) -> bool {
        self.legal.iter().any(|(_, path)| path.starts_with(cells))
    }

    fn open(&self) -> impl Iterator<Item = &(I, Vec<Pos>)> {
        self.legal.iter().filter(|(_, path)| path.starts_with(&self.cells))
    }

    fn next_cells(&self) -> Vec<Pos> {
        let mut next: Vec<_> =
            self.open().filter_map(|(_, path)| path.get(self.cells.len()).copied()).collect();
        next.sort();
        next.dedup();
        next
    }

    /// A drag goes on from the route's end, or else starts a new route.
    fn grab(&mut self, from: Pos) {
        if self.cells.last() != Some(&from) {
            self.cells = Vec::from_iter(self.leads_on(&[from]).then_some(from));
        }
    }

    fn pick(&mut self, pos: Pos) -> Picked<I> {
        let last = self.cells.last().copied();
        if self.next_cells().contains(&pos) {
            self.cells.push(pos);
            let found = only(self.open()).filter(|(_, path)| last.is_some() || path.len() == 1);
            return found.cloned().map_or(Picked::Nothing, |(input, _)| self.finish(input));
        }
        let ending_here = self.open().filter(|(_, path)| path.last() == Some(&pos));
        if let Some((input, _)) = only(ending_here).filter(|_| last.is_some()).cloned() {
            return self.finish(input);
        }
        self.cells.clear();
        if last != Some(pos) {
            self.grab(pos);
            if self.cells.is_empty() && !self.legal.is_empty() {
                return Picked::Stray(last, pos);
            }
        }
        Picked::Nothing
    }

    fn finish(&mut self, input: I) -> Picked<I> {
        self.cells.clear();
        Picked::Input(input)
    }
}

impl Ui {
    /// Slides a piece as [`slide`](Self::slide) does, unless the player has just dragged it there
    /// along a [`Route`].
    pub fn carry(&mut self, from: Pos, to: Pos) {
        if self.local::<Memory>().dragged.take() != Some((from, to)) {
            self.slide(from, to).seconds(0.22);
        }
    }
}

fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}

//! One frame's picture, in board coordinates.

use gridgame_core::grid::{Dir, Pos, Size};
use gridgame_core::topology::{HexMap, Topology};

use crate::layout::Projection;
use crate::map::Maps;
use crate::point::bounds;
use crate::smoothing::Smoothing;
use crate::{Camera, Color, Hud, Item, Layout, Point, Shape, SpriteSheet};

/// The id under which the point that the camera follows is smoothed.
const FOLLOWED: u64 = u64::MAX;

/// What a game looks like now. Later items are drawn over earlier ones.
///
/// The board starts out square and as large as the model's first layer.
///
/// ```
/// use gridgame_core::prelude::*;
/// use gridgame_view::prelude::*;
///
/// fn draw(kings: &Grid<Option<u8>>, scene: &mut Scene) {
///     scene.backdrop(Color::PANEL);
///     for (pos, strength) in kings.pieces() {
///         scene.piece(pos, Shape::Circle, Color::RED).size(0.7).label(strength);
///     }
///     scene.hud.stat("Kings", kings.pieces().count());
/// }
/// ```
pub struct Scene {
    /// The figures and buttons beside the board.
    pub hud: Hud,
    /// The part of the board that is on the screen.
    pub camera: Camera,
    pub(crate) items: Vec<Item>,
    pub(crate) projection: Projection,
    pub(crate) maps: Maps,
    size: Size,
    /// The board, if it may not fill its layers.
    pub(crate) hexes: Option<HexMap>,
    terminal: bool,
    follows: bool,
    smoothing: Smoothing,
    minimap: Option<Box<Scene>>,
    has_minimap: bool,
}

/// Describing the picture.
impl Scene {
    /// Sets the board's size and layout. Call it before drawing anything.
    pub fn board(&mut self, size: Size, layout: Layout) {
        (self.size, self.hexes) = (size, None);
        self.projection = Projection::new(layout, self.terminal);
        // Two cells at each corner cover both sides of a stagger.
        let ends = |length: i32| [0, 1, length - 2, length - 1];
        let corners =
            ends(size.height).into_iter().flat_map(|y| ends(size.width).map(|x| Pos::new(x, y)));
        self.frame(corners.filter(|&pos| size.contains(pos)), 0.25);
    }

    /// Like [`board`](Self::board), with the size, layout and shape of a map of hexes.
    pub fn hex_board(&mut self, map: HexMap) {
        let size = map.size();
        self.board(size, Layout::Hex(map.layout()));
        self.hexes = Some(map);
        let edges =
            [size.row(0), size.row(size.height - 1), size.column(0), size.column(size.width - 1)];
        self.frame(edges.into_iter().flatten().filter(|&pos| map.contains(pos)), 0.25);
    }

    /// Fits the camera to these cells, with `margin` cells around them in a window. Use it to make
    /// room for labels, or when a board does not fill its layer.
    pub fn frame(&mut self, cells: impl IntoIterator<Item = Pos>, margin: f32) {
        let (min, max) = self.projection.bounds(cells);
        // A terminal has no room for a margin that could hold no text.
        let margin = if self.terminal { margin.round() } else { margin };
        let margin = Point::new(margin, margin);
        let step = match self.projection.layout {
            Layout::Hex(hexes) if !hexes.is_pointy() => 4.0,
            _ => 2.0,
        };
        self.camera.frame((min - margin, max + margin), self.terminal.then_some(step));
    }

    /// Keeps the camera on `target`, showing `rows` rows. Call it before drawing anything.
    pub fn follow(&mut self, target: impl Into<Point>, rows: f32) {
        let target = self.smoothing.place(FOLLOWED, target.into());
        self.follows = true;
        self.camera.show_height(rows);
        self.camera.center_on(self.projection.to_plane(target));
    }

    /// Starts the camera on `target`, showing `rows` rows, and leaves it to the player from there.
    pub fn look_at(&mut self, target: impl Into<Point>, rows: f32) {
        if self.camera.is_untouched() {
            self.camera.show_height(rows);
            self.camera.center_on(self.projection.to_plane(target.into()));
        }
    }

    /// Fills a cell.
    pub fn tile(&mut self, pos: Pos, color: Color) -> &mut Item {
        self.shape(pos, Shape::Cell, color).size(1.0)
    }

    /// Draws something that stands on a cell. Animations of that cell move all its pieces.
    pub fn piece(&mut self, pos: Pos, shape: Shape, color: Color) -> &mut Item {
        let item = self.shape(pos, shape, color);
        item.cell = Some(pos);
        item
    }

    /// Draws a shape anywhere, 0.8 cells across.
    pub fn shape(&mut self, at: impl Into<Point>, shape: Shape, color: Color) -> &mut Item {
        self.items.push_mut(Item::new(self.projection.to_plane(at.into()), shape, color, 0.8))
    }

    /// Draws a rounded panel behind a square board.
    pub fn backdrop(&mut self, color: Color) -> &mut Item {
        let (width, height) = (self.size.width as f32, self.size.height as f32);
        let middle = Point::new(width, height) * 0.5;
        self.shape(middle, Shape::Square, color).stretch(width + 0.2, height + 0.2)
    }

    /// Writes text, `size` cells tall.
    pub fn text(
        &mut self,
        at: impl Into<Point>,
        text: impl ToString,
        color: Color,
        size: f32,
    ) -> &mut Item {
        self.shape(at, Shape::None, color).size(size).label_as(text, color, 1.0)
    }

    /// Draws a line, `width` cells wide. A terminal leaves it out unless it has a glyph.
    pub fn line(
        &mut self,
        from: impl Into<Point>,
        to: impl Into<Point>,
        color: Color,
        width: f32,
    ) -> &mut Item {
        let from = from.into();
        let offset = self.projection.to_plane(to.into()) - self.projection.to_plane(from);
        self.shape(from, Shape::Line(offset), color).size(width)
    }

    /// Draws a frame of a sprite sheet, one cell across.
    pub fn sprite(&mut self, at: impl Into<Point>, sheet: &SpriteSheet, frame: usize) -> &mut Item {
        let shape = Shape::Sprite(sheet.image.clone(), sheet.region(frame));
        self.shape(at, shape, Color::WHITE).size(1.0)
    }

    /// Where to draw the actor `id`, which is now at `at`: part of the way from where it was a
    /// turn ago, so that it moves smoothly at any frame rate. The debugger can then select it, if
    /// `id` is its key in the state.
    pub fn actor(&mut self, id: u64, at: impl Into<Point>) -> Point {
        // Where a cell is a speck, there is nothing to smooth and there may be very many.
        let too_small = !self.terminal && self.camera.scale() < 4.0;
        if too_small { at.into() } else { self.smoothing.place(id, at.into()) }
    }

    /// A small second scene of the whole board, shown beside it. A click there moves the camera.
    pub fn minimap(&mut self) -> &mut Scene {
        let minimap = self.minimap.get_or_insert_with(|| Box::new(Self::new(false)));
        if !std::mem::replace(&mut self.has_minimap, true) {
            minimap.begin(Point::new(Self::MINIMAP_SIDE, Self::MINIMAP_SIDE), self.size);
            minimap.board(self.size, self.projection.layout);
        }
        minimap
    }

    /// The size of the board.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Whether a cell is on the board.
    pub fn contains(&self, pos: Pos) -> bool {
        self.hexes.map_or(self.size.contains(pos), |map| map.contains(pos))
    }

    /// The way on the board that a way on the screen leads.
    pub fn heading(&self, on_screen: Dir) -> Dir {
        if self.projection.layout == Layout::UpsideDown { on_screen.opposite() } else { on_screen }
    }

    /// Whether the scene is for a terminal.
    pub fn is_terminal(&self) -> bool {
        self.terminal
    }

    /// The first and last cell of the part of the board that may be on the screen.
    pub fn visible_corners(&self) -> (Pos, Pos) {
        let Point { x, y } = self.camera.viewport();
        let corners = [(0.0, 0.0), (x, 0.0), (0.0, y), (x, y)];
        let (min, max) = bounds(corners.map(|pixel| self.point_at(pixel.into())));
        let (first, last) = (min.cell() - (1, 1), max.cell() + (1, 1));
        let last = Pos::new(last.x.min(self.size.width - 1), last.y.min(self.size.height - 1));
        (Pos::new(first.x.max(0), first.y.max(0)), last)
    }

    /// The cells that may be on the screen, in reading order. On a large board, draw only these.
    pub fn visible_cells(&self) -> impl Iterator<Item = Pos> + use<> {
        let ((first, last), hexes) = (self.visible_corners(), self.hexes);
        let cells =
            (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| Pos::new(x, y)));
        cells.filter(move |&pos| hexes.is_none_or(|map| map.contains(pos)))
    }

    /// Whether something at `at`, a few cells across, may be on the screen.
    pub fn shows(&self, at: impl Into<Point>) -> bool {
        let pixel = self.pixel_at(at.into());
        let (viewport, reach) = (self.camera.viewport(), 3.0 * self.camera.scale());
        (-reach..viewport.x + reach).contains(&pixel.x)
            && (-reach..viewport.y + reach).contains(&pixel.y)
    }
}

/// For renderers.
impl Scene {
    /// The width and height of the minimap, in pixels.
    pub const MINIMAP_SIDE: f32 = 180.0;

    /// An empty scene, to be kept from frame to frame.
    pub fn new(terminal: bool) -> Self {
        Self {
            hud: Hud::default(),
            camera: Camera::default(),
            items: Vec::new(),
            projection: Projection::new(Layout::Square, terminal),
            maps: Maps::default(),
            size: Size::default(),
            hexes: None,
            terminal,
            follows: false,
            smoothing: Smoothing::default(),
            minimap: None,
            has_minimap: false,
        }
    }

    /// Clears the picture, for a `viewport` of so many pixels and a board of `size`.
    pub fn begin(&mut self, viewport: Point, size: Size) {
        self.items.clear();
        self.hud = Hud::default();
        self.maps.begin();
        (self.follows, self.has_minimap) = (false, false);
        self.camera.resize(viewport);
        self.board(size, Layout::Square);
    }

    /// Says that the picture is of `turn`, `blend` of the way to the next.
    pub fn set_time(&mut self, turn: u32, blend: f32) {
        self.smoothing.begin(turn, blend);
    }

    /// What to draw, back to front.
    pub fn items(&self) -> &[Item] {
        &self.items
    }

    /// The minimap, if the game drew one.
    pub fn drawn_minimap(&self) -> Option<&Scene> {
        self.minimap.as_deref().filter(|_| self.has_minimap)
    }

    /// Whether the game steers the camera.
    pub fn follows(&self) -> bool {
        self.follows
    }

    /// The point on the board under a pixel.
    pub fn point_at(&self, pixel: Point) -> Point {
        self.projection.to_board(self.camera.to_plane(pixel))
    }

    /// The pixel at which a point on the board is drawn.
    pub fn pixel_at(&self, point: Point) -> Point {
        self.camera.to_pixels(self.projection.to_plane(point))
    }

    /// The cell under a pixel, which may be off the board.
    pub fn cell_at(&self, pixel: Point) -> Pos {
        self.projection.cell_at(self.camera.to_plane(pixel))
    }

    /// The id and place of each actor that was drawn.
    pub fn actors(&self) -> impl Iterator<Item = (u64, Point)> {
        self.smoothing.placed().filter(|&(id, _)| id != FOLLOWED)
    }
}

//! The things in a scene.

use std::sync::Arc;

use gridgame_core::grid::Pos;

use crate::{Color, Image, Point};

/// What an item looks like. A terminal fills the first three and shows the rest as a character.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// The outline of a cell in the board's layout: square, diamond or hexagon.
    Cell,
    /// A rectangle.
    Rect,
    /// A rectangle with round corners.
    Square,
    /// A disc.
    Circle,
    /// A circle with a hole.
    Ring,
    /// A square on its corner.
    Diamond,
    /// A triangle that points up.
    Triangle,
    /// A hexagon.
    Hexagon,
    /// A star of five points.
    Star,
    /// A diagonal cross.
    Cross,
    /// A heart.
    Heart,
    /// Corners from -0.5 to 0.5, all in sight of their average. A terminal leaves it out unless it
    /// has a [glyph](Item::glyph).
    Polygon(&'static [(f32, f32)]),
    /// A line to the point at this offset: see [`Scene::line`](crate::Scene::line).
    Line(Point),
    /// Part of an image, given as left, top, right and bottom from 0 to 1: see
    /// [`Scene::sprite`](crate::Scene::sprite).
    Sprite(Arc<Image>, [f32; 4]),
    /// An image with a pixel for each cell or group of cells: see [`Scene::map`](crate::Scene::map).
    Map(Arc<Image>),
    /// Only a label.
    None,
}

impl Shape {
    /// One of eight shapes that are easy to tell apart, repeating.
    pub fn nth(index: usize) -> Self {
        use Shape::{Circle, Cross, Diamond, Heart, Hexagon, Ring, Star, Triangle};
        [Heart, Diamond, Triangle, Star, Circle, Hexagon, Ring, Cross][index % 8].clone()
    }

    /// The character that stands for the shape in a terminal, if any does.
    pub fn glyph(&self) -> Option<char> {
        Some(match self {
            Self::Circle => '●',
            Self::Ring => '○',
            Self::Diamond => '◆',
            Self::Triangle => '▲',
            Self::Hexagon => '⬢',
            Self::Star => '★',
            Self::Cross => '✖',
            Self::Heart => '♥',
            _ => return None,
        })
    }
}

/// Text on an item.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    /// What it says.
    pub text: String,
    /// Its colour.
    pub color: Color,
    /// Its height, as a share of the item's. It shrinks to fit a shape's width.
    pub size: f32,
}

/// One thing to draw. [`Scene`](crate::Scene)'s methods add one and return it for adjusting.
#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    /// Its middle, in the plane.
    pub at: Point,
    /// Its width and height, in cells. A negative width mirrors it.
    pub extent: Point,
    /// Its shape.
    pub shape: Shape,
    /// Its fill, or the tint of a sprite.
    pub color: Color,
    /// Its rotation, clockwise in radians.
    pub angle: f32,
    /// The colour and width of its outline.
    pub stroke: Option<(Color, f32)>,
    /// The text on it.
    pub text: Option<Box<Label>>,
    /// The character that stands for it in a terminal, in place of its shape and label.
    pub character: Option<char>,
    /// Whether a terminal leaves it out.
    pub is_detail: bool,
    /// Whether its image is blended between pixels, as suits fog, where a renderer can do so.
    pub is_smooth: bool,
    /// The cell whose animations move it.
    pub(crate) cell: Option<Pos>,
}

impl Item {
    pub(crate) fn new(at: Point, shape: Shape, color: Color, size: f32) -> Self {
        let extent = Point::new(size, size);
        let (stroke, text, character, cell) = (None, None, None, None);
        Self {
            at,
            extent,
            shape,
            color,
            angle: 0.0,
            stroke,
            text,
            character,
            is_detail: false,
            is_smooth: false,
            cell,
        }
    }

    /// Sets the width and height to so many cells.
    pub fn size(&mut self, cells: f32) -> &mut Self {
        self.stretch(cells, cells)
    }

    /// Sets the width and the height, in cells.
    pub fn stretch(&mut self, width: f32, height: f32) -> &mut Self {
        self.extent = Point::new(width, height);
        self
    }

    /// Moves it right and down the screen, in cells.
    pub fn offset(&mut self, right: f32, down: f32) -> &mut Self {
        self.at = self.at + Point::new(right, down);
        self
    }

    /// Turns it clockwise.
    pub fn rotate(&mut self, radians: f32) -> &mut Self {
        self.angle += radians;
        self
    }

    /// Mirrors it left to right, if `flipped`.
    pub fn flip(&mut self, flipped: bool) -> &mut Self {
        self.extent.x = self.extent.x.abs() * if flipped { -1.0 } else { 1.0 };
        self
    }

    /// Sets its fill, or tints a sprite.
    pub fn tint(&mut self, color: Color) -> &mut Self {
        self.color = color;
        self
    }

    /// Gives it an outline, `width` cells wide.
    pub fn outline(&mut self, color: Color, width: f32) -> &mut Self {
        self.stroke = Some((color, width));
        self
    }

    /// Writes on it, in a colour that can be read there.
    pub fn label(&mut self, text: impl ToString) -> &mut Self {
        self.label_as(text, self.color.ink(), 0.5)
    }

    /// Writes on it in this colour, `size` times as tall as the item.
    pub fn label_as(&mut self, text: impl ToString, color: Color, size: f32) -> &mut Self {
        self.text = Some(Box::new(Label { text: text.to_string(), color, size }));
        self
    }

    /// Shows it in a terminal as this character, in the item's colour.
    pub fn glyph(&mut self, character: char) -> &mut Self {
        self.character = Some(character);
        self
    }

    /// Leaves it out of the terminal, as suits a shadow or a highlight.
    pub fn detail(&mut self) -> &mut Self {
        self.is_detail = true;
        self
    }

    /// Scales it about a point of the plane.
    pub(crate) fn scale_about(&mut self, center: Point, factor: f32) {
        self.at = center.toward(self.at, factor);
        self.extent = self.extent * factor;
        self.stroke = self.stroke.map(|(color, width)| (color, width * factor));
    }
}

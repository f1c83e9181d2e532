//! Pixel art written as text, with a name for each sprite.

use std::collections::HashMap;

use crate::{Color, Item, Point, Scene, Shape, SpriteSheet};

/// A [`SpriteSheet`] whose frames have names, and stand-ins for the terminal.
///
/// ```
/// use gridgame_view::realtime::Atlas;
/// use gridgame_view::{Color, Scene};
///
/// let text = "coin=o wall
///             .y.    ggg
///             yyy    ggg
///             .y.    ggg";
/// let palette = [('k', Color::BLACK), ('y', Color::YELLOW), ('g', Color::DIM)];
/// let atlas = Atlas::from_ascii(text, &palette);
/// let mut terminal = Scene::new(true);
/// let coin = atlas.draw(&mut terminal, "coin", (2.5, 0.5));
/// assert_eq!((coin.character, coin.color), (Some('o'), Color::YELLOW));
/// ```
#[derive(Clone, Debug)]
pub struct Atlas {
    sheet: SpriteSheet,
    sprites: HashMap<String, Sprite>,
}

#[derive(Clone, Debug)]
struct Sprite {
    frame: usize,
    /// What follows the `=` of its name, if it has one.
    glyph: Option<String>,
    color: Color,
}

impl Atlas {
    /// Reads bands of sprites that stand side by side: a line of names, and then rows with a letter
    /// for each pixel. A blank line ends a band, and letters outside the `palette` are clear.
    ///
    /// In a terminal, `name=c` is the character `c`, `name=` is left out, and a plain name fills
    /// its cell. Each takes the sprite's commonest colour, not counting the palette's first, which
    /// is for outlines.
    ///
    /// # Panics
    /// If a row does not have a part for each name.
    pub fn from_ascii(text: &str, palette: &[(char, Color)]) -> Self {
        let lines: Vec<Vec<&str>> =
            text.lines().map(|line| line.split_whitespace().collect()).collect();
        let (mut frames, mut sprites) = (Vec::new(), HashMap::new());
        for (names, rows) in lines.split(Vec::is_empty).filter_map(<[_]>::split_first) {
            assert!(rows.iter().all(|row| row.len() == names.len()), "{names:?} has a ragged row");
            for (column, name) in names.iter().enumerate() {
                let pixels = rows.iter().map(|row| row[column]).collect::<Vec<_>>().join(" ");
                let fills = palette.iter().skip(1);
                let commonest = fills.max_by_key(|entry| pixels.matches(entry.0).count());
                let color = commonest.map_or(Color::WHITE, |entry| entry.1);
                let mut words = name.splitn(2, '=').map(str::to_owned);
                let (name, glyph) = (words.next().unwrap_or_default(), words.next());
                sprites.insert(name, Sprite { frame: frames.len(), glyph, color });
                frames.push(pixels);
            }
        }
        let frames: Vec<&str> = frames.iter().map(String::as_str).collect();
        Self { sheet: SpriteSheet::from_ascii(&frames, palette), sprites }
    }

    /// Draws a sprite, one cell across.
    ///
    /// # Panics
    /// If there is no sprite of that name.
    pub fn draw<'a>(&self, scene: &'a mut Scene, name: &str, at: impl Into<Point>) -> &'a mut Item {
        let sprite = self.sprites.get(name).unwrap_or_else(|| panic!("there is no sprite {name}"));
        if !scene.is_terminal() {
            return scene.sprite(at, &self.sheet, sprite.frame);
        }
        match sprite.glyph.as_ref().map(|glyph| glyph.chars().next()) {
            None => scene.shape(at, Shape::Rect, sprite.color).size(1.0),
            Some(Some(glyph)) => scene.shape(at, Shape::Circle, sprite.color).glyph(glyph),
            Some(None) => scene.shape(at, Shape::None, sprite.color).detail(),
        }
    }
}

//! Pixel pictures.

use std::sync::Arc;

use crate::Color;

/// Pixels in reading order. Renderers know an image by its `Arc`, and upload it once.
#[derive(Debug, PartialEq, Eq)]
pub struct Image {
    /// Pixels in a row.
    pub width: usize,
    /// Pixels in a column.
    pub height: usize,
    /// The pixels.
    pub pixels: Vec<Color>,
}

/// Frames of one size in one image. All of a sheet's sprites in a scene are drawn in one batch, at
/// the depth of the first. Keep a sheet in a `LazyLock` or in [`Ui::local`](crate::Ui::local).
#[derive(Clone, Debug)]
pub struct SpriteSheet {
    pub(crate) image: Arc<Image>,
    frame_size: (usize, usize),
}

impl SpriteSheet {
    /// Cuts an image into frames of `width` by `height` pixels, numbered in reading order.
    ///
    /// # Panics
    /// If the image is smaller than one frame.
    pub fn new(image: Image, width: usize, height: usize) -> Self {
        let fits = (1..=image.width).contains(&width) && (1..=image.height).contains(&height);
        assert!(fits, "a frame must fit in its sheet");
        Self { image: Arc::new(image), frame_size: (width, height) }
    }

    /// Frames drawn as text, a letter for each pixel. Indentation is ignored, and letters that
    /// are not in the `palette` are clear.
    pub fn from_ascii(frames: &[&str], palette: &[(char, Color)]) -> Self {
        let frames: Vec<Vec<&str>> =
            frames.iter().map(|frame| frame.split_whitespace().collect()).collect();
        let width = frames.iter().flatten().map(|row| row.chars().count()).max().unwrap_or(1);
        let height = frames.iter().map(Vec::len).max().unwrap_or(1);
        let mut pixels = vec![Color::CLEAR; width * height * frames.len().max(1)];
        for (frame, rows) in pixels.chunks_mut(width * height).zip(&frames) {
            for (line, row) in frame.chunks_mut(width).zip(rows) {
                for (pixel, letter) in line.iter_mut().zip(row.chars()) {
                    let entry = palette.iter().find(|entry| entry.0 == letter);
                    *pixel = entry.map_or(Color::CLEAR, |entry| entry.1);
                }
            }
        }
        Self::new(Image { width, height: pixels.len() / width, pixels }, width, height)
    }

    /// A frame's left, top, right and bottom, as shares of the image.
    pub(crate) fn region(&self, frame: usize) -> [f32; 4] {
        let (width, height) = self.frame_size;
        let (across, down) = (self.image.width / width, self.image.height / height);
        let (left, top) = (frame % across * width, frame / across % down * height);
        // A sliver is left out all round, or the neighbouring frames would bleed in.
        let x = |pixels: usize, inset: f32| (pixels as f32 + inset) / self.image.width as f32;
        let y = |pixels: usize, inset: f32| (pixels as f32 + inset) / self.image.height as f32;
        [x(left, 0.02), y(top, 0.02), x(left + width, -0.02), y(top + height, -0.02)]
    }
}

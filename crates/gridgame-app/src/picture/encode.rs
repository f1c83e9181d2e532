//! PNG and GIF files.

use std::collections::HashMap;
use std::io::{self, Write};

use color_quant::NeuQuant;
use gridgame_core::grid::{Pos, Size};
use vello_cpu::Pixmap;

type Rgba = [u8; 4];

/// The index that leaves a pixel as the frame before had it.
const UNCHANGED: u8 = 255;
/// This many of a frame's commonest colours are kept exactly, so that flat areas do not flicker.
const EXACT: usize = 128;
/// About how many pixels the other colours are learnt from.
const SAMPLES: usize = 8192;

fn pixels(picture: &Pixmap) -> &[Rgba] {
    picture.data_as_u8_slice().as_chunks().0
}

fn without_alpha(pixels: &[Rgba]) -> Vec<u8> {
    pixels.iter().flat_map(|&[red, green, blue, _]| [red, green, blue]).collect()
}

pub fn write_png(picture: &Pixmap, file: &mut dyn Write) -> io::Result<()> {
    let mut encoder = png::Encoder::new(file, picture.width().into(), picture.height().into());
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&without_alpha(pixels(picture)))?;
    Ok(writer.finish()?)
}

/// A looping GIF, each frame of which holds only what changed.
pub struct Animation<'a> {
    encoder: gif::Encoder<&'a mut dyn Write>,
    size: Size,
    shown: Vec<Rgba>,
    /// The last frame, which waits to learn how long it stays.
    pending: Option<gif::Frame<'static>>,
    seconds: f64,
}

impl<'a> Animation<'a> {
    pub fn new(file: &'a mut dyn Write, (width, height): (u16, u16)) -> io::Result<Self> {
        let mut encoder = gif::Encoder::new(file, width, height, &[]).map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        let size = Size::new(width.into(), height.into());
        Ok(Self { encoder, size, shown: vec![[0; 4]; size.area()], pending: None, seconds: 0.0 })
    }

    pub fn add(&mut self, picture: &Pixmap, seconds: f32) -> io::Result<()> {
        if let Some(frame) = self.changes(pixels(picture)) {
            self.write_pending()?;
            self.pending = Some(frame);
            self.shown.copy_from_slice(pixels(picture));
        }
        // A delay is in hundredths, so it is the total that is rounded.
        let before = (self.seconds * 100.0).round();
        self.seconds += f64::from(seconds);
        let delay = ((self.seconds * 100.0).round() - before) as u16;
        self.pending.iter_mut().for_each(|frame| frame.delay = frame.delay.saturating_add(delay));
        Ok(())
    }

    /// Ends the file, and returns its length in seconds.
    pub fn finish(mut self) -> io::Result<f64> {
        self.write_pending()?;
        self.encoder.into_inner().map_err(io::Error::other)?;
        Ok(self.seconds)
    }

    fn write_pending(&mut self) -> io::Result<()> {
        let written = self.pending.take().map(|frame| self.encoder.write_frame(&frame));
        written.unwrap_or(Ok(())).map_err(io::Error::other)
    }

    fn changes(&self, new: &[Rgba]) -> Option<gif::Frame<'static>> {
        let (mut changed, mut colors) = (Vec::new(), Vec::new());
        let width = self.size.width as usize;
        let rows = (0..).zip(self.shown.chunks(width).zip(new.chunks(width)));
        for (y, (old, new)) in rows.filter(|(_, (old, new))| old != new) {
            for (x, (_, &new)) in (0..).zip(old.iter().zip(new)).filter(|(_, (a, b))| a != b) {
                changed.push(Pos::new(x, y));
                colors.push(new);
            }
        }
        let columns = || changed.iter().map(|pos| pos.x);
        let corner = Pos::new(columns().min()?, changed.first()?.y);
        let size = Size::new(columns().max()? - corner.x + 1, changed.last()?.y - corner.y + 1);
        let ((palette, indices), mut buffer) = (quantize(&colors), vec![UNCHANGED; size.area()]);
        for (&pos, index) in changed.iter().zip(indices) {
            buffer[size.index_of(pos - corner)] = index;
        }
        let [left, top, width, height] =
            [corner.x, corner.y, size.width, size.height].map(|pixels| pixels as u16);
        let frame =
            gif::Frame::from_palette_pixels(width, height, buffer, palette, Some(UNCHANGED));
        Some(gif::Frame { left, top, dispose: gif::DisposalMethod::Keep, ..frame })
    }
}

/// A palette, and each pixel's place in it.
fn quantize(pixels: &[Rgba]) -> (Vec<u8>, Vec<u8>) {
    let runs = || pixels.chunk_by(|a, b| a == b);
    let mut counts: HashMap<Rgba, usize> = HashMap::new();
    runs().for_each(|run| *counts.entry(run[0]).or_default() += run.len());
    let mut colors: Vec<Rgba> = counts.keys().copied().collect();
    colors.sort_by_cached_key(|color| (std::cmp::Reverse(counts[color]), *color));
    let room = usize::from(UNCHANGED);
    let rare = if colors.len() > room { colors.split_off(EXACT) } else { Vec::new() };
    let mut places: HashMap<Rgba, u8> = colors.iter().copied().zip(0..UNCHANGED).collect();
    if !rare.is_empty() {
        let samples = rare.repeat(SAMPLES.div_ceil(rare.len()));
        let stride = (samples.len() / SAMPLES).clamp(1, 30) as i32;
        let learnt = NeuQuant::new(stride, room - EXACT, samples.as_flattened());
        places.extend(rare.iter().map(|color| (*color, (EXACT + learnt.index_of(color)) as u8)));
        colors.extend(learnt.color_map_rgba().as_chunks().0);
    }
    colors.resize(room + 1, Rgba::default());
    let indices = runs().flat_map(|run| std::iter::repeat_n(places[&run[0]], run.len()));
    (without_alpha(&colors), indices.collect())
}

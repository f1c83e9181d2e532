//! `render`: pictures of a replay, with no display.

use std::io;
use std::path::PathBuf;

use gridgame_core::{Moment, Seat};
use gridgame_lab::{Audience, Error, catch, counted, write_file};

use super::Console;
use super::recorded::{Recorded, from_text};
use crate::Entry;
use crate::picture::{Animation, Look, Studio, write_png};

const SIDES: std::ops::RangeInclusive<u16> = 64..=4096;

/// Draw a replay as a PNG or an animated GIF, with no display
#[derive(clap::Args)]
pub struct Render {
    /// The replay
    file: PathBuf,
    /// The picture to write
    #[arg(long, value_name = "NAME.png|NAME.gif")]
    out: PathBuf,
    /// The moment that a PNG shows or a GIF ends at: 5 is the end of turn 5, and 5.3 is after its
    /// third tick [default: the end]
    #[arg(long, value_name = "TURN[.TICK]", value_parser = from_text::<Moment>)]
    at: Option<Moment>,
    /// The moment that a GIF starts at; if it is later than --at, the GIF steps backward
    /// [default: the start]
    #[arg(long, value_name = "TURN[.TICK]", value_parser = from_text::<Moment>)]
    from: Option<Moment>,
    /// Draw this layer over the board
    #[arg(long, value_name = "NAME")]
    layer: Option<String>,
    /// The size in pixels
    #[arg(long, value_name = "WIDTHxHEIGHT", default_value = "760x540", value_parser = size)]
    size: (u16, u16),
    /// Leave out the panel beside the board
    #[arg(long)]
    bare: bool,
    /// Show only what this seat may see [default: everything]
    #[arg(long, value_name = "N")]
    seat: Option<Seat>,
    /// Speed a GIF up, if need be, to last about this long
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = clap::value_parser!(u16).range(1..=3600))]
    seconds: u16,
}

fn size(text: &str) -> Result<(u16, u16), String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| SIDES.contains(side));
    let size =
        text.split_once(['x', 'X']).and_then(|(width, height)| side(width).zip(side(height)));
    size.ok_or(format!("expected WIDTHxHEIGHT, each from {} to {}", SIDES.start(), SIDES.end()))
}

impl Render {
    pub fn run(self, games: &[Entry], console: &mut Console) -> Result<(), Error> {
        let is_animated = self.is_animated()?;
        let mut replay = Recorded::open(games, &self.file, console)?.with_last_ticks();
        let from = replay.go_to("--from", self.from.unwrap_or_default())?;
        let to = replay.go_to("--at", self.at.unwrap_or(replay.session.end()))?;
        let seats = replay.session.seats();
        if self.seat.is_some_and(|seat| seat >= seats) {
            let seats = counted(seats, "seat");
            return Err(Error::unusable(format!("--seat: this game has {seats}, counted from 0")));
        }
        let audience = self.seat.map_or(Audience::Author, |seat| Audience::Seat(Some(seat)));
        let look = Look { size: self.size, has_panel: !self.bare, audience };
        let mut studio = Studio::new(replay.game, replay.session, look);
        if let Some(layer) = &self.layer {
            let shown = catch(|| studio.show_layer(layer)).map_err(Error::wrong)?;
            shown.map_err(|error| Error::in_file(&self.file, error))?;
        }
        let (name, mut what) = (self.out.to_string_lossy(), to.to_string());
        write_file(&self.out, |file| {
            let drawn = catch(|| {
                if !is_animated {
                    return write_png(studio.shoot(), file);
                }
                let progress = console.progress(&name, to.turns.abs_diff(from.turns).into());
                let mut animation = Animation::new(file, self.size)?;
                let film = if from > to { Studio::rewind } else { Studio::film };
                let span = from.min(to)..from.max(to);
                film(&mut studio, span, self.seconds.into(), &mut |picture, now, seconds| {
                    progress.set_position(now.turns.abs_diff(from.turns).into());
                    animation.add(picture, seconds)
                })?;
                what = format!("{from} to {to}, in {:.1} seconds", animation.finish()?);
                Ok(())
            });
            drawn.map_err(|panic| io::Error::other(Error::wrong(panic)))?
        })?;
        console.line(format_args!("{name}: {what}"))
    }

    fn is_animated(&self) -> Result<bool, Error> {
        match self.out.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("gif") => Ok(true),
            Some("png") if self.from.is_none() => Ok(false),
            Some("png") => Err(Error::unusable("--from is for a GIF; a PNG shows the moment --at")),
            _ => Err(Error::in_file(&self.out, "the name must end in .png or .gif")),
        }
    }
}

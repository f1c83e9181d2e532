//! Comparing a game with what a scenario expects of it.

use gridgame_content::plain;
use gridgame_core::grid::{Grid, Layer, Pos};
use gridgame_core::state::{LayerRef, layers};
use gridgame_core::{Seat, Text};

use crate::explain::{Target, side_by_side};
use crate::{Error, Session};

/// A cell that may hold anything.
const ANYTHING: &str = "?";

/// Checks the layer, field or figure called `subject`. With no name, it is the shown layer.
pub fn expect(session: &Session, subject: &str, expected: &str) -> Result<(), Error> {
    let (layers, name) = (layers(session.model()), plain(subject));
    let shown = layers.first().filter(|_| ["", "board"].contains(&name.as_str()));
    if let Some(layer) = layers.iter().find(|layer| plain(&layer.name) == name).or(shown) {
        return expect_board(layer, expected);
    }
    let found = match name.as_str() {
        "" => return Err(Error::unusable("this game has no board; name a field after `expect`")),
        "status" => session.status().name().to_owned(),
        "winner" => session.status().winner().as_ref().map_or("none".into(), Seat::to_text),
        "player" => session.player().to_string(),
        "score" => session.score().to_string(),
        _ => Target::field(subject).value(session.model()).map_err(Error::unusable)?,
    };
    if found.eq_ignore_ascii_case(expected) {
        return Ok(());
    }
    Err(Error::wrong(format_args!("{subject} is {found}, not {expected:.80} as expected")))
}

fn expect_board(layer: &LayerRef<'_>, rows: &str) -> Result<(), Error> {
    let expected = Grid::<String>::from_ascii(rows).map_err(Error::unusable)?;
    let (name, size) = (&layer.name, layer.size());
    let differs = |pos: Pos| {
        expected.size() == size && expected[pos] != ANYTHING && expected[pos] != layer.label(pos)
    };
    let mut wrong = expected.size().cells().filter(|&pos| differs(pos));
    let (focus, summary) = match wrong.next() {
        _ if expected.size() != size => {
            (Pos::ZERO, format!("{name} is {size}, not {} as expected", expected.size()))
        }
        None => return Ok(()),
        Some(pos) => {
            let (found, wanted) = (layer.label(pos), &expected[pos]);
            let more = match wrong.count() {
                0 => String::new(),
                more => format!(" (and {more} more)"),
            };
            (pos, format!("{name} at {pos} is {found}, not {wanted:.80} as expected{more}"))
        }
    };
    let (wanted, found) = (|pos| expected[pos].clone(), |pos| layer.label(pos));
    let boards = side_by_side(
        [("expected", expected.size(), &wanted), ("found", size, &found)],
        focus,
        &differs,
    );
    Err(Error::wrong(format_args!("{summary}\n{boards}")))
}

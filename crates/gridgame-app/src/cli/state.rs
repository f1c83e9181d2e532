//! A game's state, for people and as JSON.

use gridgame_core::grid::format_rows;
use gridgame_core::state::layers;
use gridgame_core::{Seat, Status};
use gridgame_lab::Session;
use serde::Serialize;

use crate::Entry;

#[derive(Serialize)]
struct Json<'a> {
    game: &'a str,
    turn: u32,
    input: Option<String>,
    status: &'a str,
    winner: Option<Seat>,
    player: Seat,
    score: i64,
    checksum: String,
    board: Vec<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    legal: Option<Vec<String>>,
}

pub fn as_json(session: &Session) -> String {
    let (turn, status) = (session.now().turns, session.status());
    let json = Json {
        game: session.rules().name,
        turn,
        input: session.input(turn),
        status: status.name(),
        winner: status.winner(),
        player: session.player(),
        score: session.score(),
        checksum: session.checksums()[turn as usize].to_string(),
        board: layers(session.model()).first().map(|layer| layer.rows()).unwrap_or_default(),
        legal: session.legal(),
    };
    serde_json::to_string(&json).expect("plain data can be written")
}

pub fn as_text(game: &Entry, session: &Session) -> String {
    const MOST_CELLS: usize = 200 * 200;
    let board = layers(session.model()).first().map(|layer| match layer.size() {
        size if size.area() > MOST_CELLS => format!("(a {size} board: --json prints it)\n"),
        _ => format_rows(&layer.rows()) + "\n",
    });
    let (turn, name) = (session.now().turns, |seat| game.view.seat_name(seat));
    let input = session.input(turn).map(|input| format!(" ({input})")).unwrap_or_default();
    let status = match session.status() {
        Status::Playing if session.seats() > 1 => format!("{} to move", name(session.player())),
        Status::Won(seat) if session.seats() > 1 => format!("won by {}", name(seat)),
        status => status.name().to_owned(),
    };
    let (score, checksum) = (session.score(), session.checksums()[turn as usize]);
    let board = board.unwrap_or_default();
    format!("{board}turn {turn}{input}: {status}, score {score}, checksum {checksum}")
}

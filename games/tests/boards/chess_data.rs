//! Published perft counts and played games.

use gridgame::prelude::*;
use gridgame_bots::perft;
use gridgame_games::chess::{Chess, Draw};

use crate::{after, legal, read_data, rows, start};

#[test]
#[ignore = "needs the third-party data"]
fn perft_files_give_their_counts() {
    let most = if std::env::var_os("GRIDGAME_FULL").is_some() { 250_000_000 } else { 300_000 };
    for (name, expected) in [("perft.epd", 174), ("perft-ferdy-double-checks.epd", 184)] {
        let (text, mut positions) = (read_data(&format!("chess/{name}")).replace('\0', ""), 0);
        for (fen, counts) in text.lines().filter_map(|line| line.split_once(';')) {
            let game = start::<Chess>(&[("fen", fen), ("draws", "off")]);
            for entry in counts.split(';').map(str::trim).filter(|entry| !entry.is_empty()) {
                let (depth, count) = entry.trim_start_matches('D').split_once(' ').unwrap();
                let (depth, count): (_, u64) =
                    (depth.parse().unwrap(), count.trim().parse().unwrap());
                if count <= most {
                    assert_eq!(perft(&game, depth).unwrap(), count, "{fen} at depth {depth}");
                }
            }
            positions += 1;
        }
        assert_eq!(positions, expected);
    }
}

#[test]
#[ignore = "needs the third-party data"]
fn played_games_end_as_recorded() {
    let table = read_data("chess/games.tsv");
    assert_eq!(rows::<7>(&table).count(), 367);
    for [name, fen, moves, board, legal_moves, state, drawable_at] in rows(&table) {
        let whole = after(start::<Chess>(&[("fen", fen), ("draws", "off")]), moves);
        assert_eq!(whole.model().position.to_text().split(' ').next(), Some(board), "{name}");
        assert_eq!(legal(&whole).len().to_string(), legal_moves, "{name}");

        let moves: Vec<&str> = moves.split(' ').collect();
        let end = drawable_at.parse().unwrap_or(moves.len());
        let game = after(start::<Chess>(&[("fen", fen)]), &moves[..end].join(" "));
        let found = match (game.status(), game.model().drawn_by()) {
            (Status::Playing, None) => "-",
            (Status::Won(seat), None) if seat != game.model().player() => "checkmate",
            (Status::Draw, Some(Draw::Repetition)) => "threefold",
            (Status::Draw, Some(Draw::FiftyMoves)) => "fifty",
            (Status::Draw, Some(Draw::BareMaterial)) => "insufficient",
            other => panic!("{name}: {other:?}"),
        };
        assert_eq!(found, state, "{name}");
    }
}

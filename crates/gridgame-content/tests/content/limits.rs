//! Small files that ask for much, and damaged ones.

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::ZlibEncoder;
use gridgame_core::Rng;

use crate::{assert_mentions, ldtk, levels, tmx};

/// A layer whose every byte is `byte`.
fn packed(byte: u8, mebibytes: usize) -> String {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    (0..mebibytes).for_each(|_| encoder.write_all(&vec![byte; 1 << 20]).unwrap());
    let data = STANDARD.encode(encoder.finish().unwrap());
    format!(r#"<layer><data encoding="base64" compression="zlib">{data}</data></layer>"#)
}

fn fault(attributes: &str, inner: &str) -> String {
    levels(&[("m.tmx", &tmx(attributes, inner))]).unwrap_err()
}

#[test]
fn compressed_layers_are_refused_past_their_size_or_the_limits() {
    let layer = packed(1, 4);
    assert_mentions(&fault(r#"width="4" height="4""#, &layer), &["more tiles than 4x4"]);
    assert_mentions(
        &fault(r#"width="99999" height="99999""#, &layer),
        &["limit of 16777216 cells"],
    );
    assert_mentions(
        &fault(r#"width="1024" height="1024""#, &layer.repeat(11)),
        &["limit of 128 MiB"],
    );
}

#[test]
fn deep_nesting_is_refused() {
    let size = r#"width="1" height="1""#;
    let nested = |open: &str, close: &str| open.repeat(50_000) + &close.repeat(50_000);
    assert_mentions(&fault(size, &nested("<group>", "</group>")), &["more than 32 deep"]);
    let classes = nested(r#"<properties><property type="class">"#, "</property></properties>");
    assert_mentions(&fault(size, &classes), &["more than 32 deep"]);
    let groups = format!(r#"{{"layers":[{}]}}"#, nested(r#"{"type":"group","layers":["#, "]}"));
    assert_mentions(&levels(&[("m.tmj", &groups)]).unwrap_err(), &["recursion limit"]);
    let entities = format!(r#"<!DOCTYPE map [<!ENTITY a "b">]>{}"#, tmx(size, ""));
    assert_mentions(&levels(&[("m.tmx", &entities)]).unwrap_err(), &["entities"]);
}

#[test]
fn a_large_template_cannot_be_multiplied() {
    let template = format!(r#"<template><object name="{}"/></template>"#, "x".repeat(1 << 20));
    let objects =
        format!("<objectgroup>{}</objectgroup>", r#"<object template="t.tx"/>"#.repeat(9999));
    let text = tmx(r#"width="1" height="1""#, &objects);
    assert_mentions(&levels(&[("m.tmx", &text), ("t.tx", &template)]).unwrap_err(), &["128 MiB"]);
}

#[test]
fn no_damage_makes_an_importer_or_a_board_panic() {
    let inner = r#"<tileset firstgid="1"><tile id="0" type="a"/></tileset>
        <layer width="2" height="1"><data encoding="csv">1,2<chunk x="0" y="0" width="2" height="1">1,2</chunk></data></layer>
        <objectgroup offsetx="1"><object type="a" gid="1" x="1" y="9" rotation="1"><polygon points="0,0 1,1"/></object></objectgroup>"#;
    let attributes =
        r#"width="2" height="1" infinite="1" orientation="hexagonal" hexsidelength="8""#;
    let samples = [("m.tmx", tmx(attributes, inner)), ("a.ldtkl", ldtk::level("A", 2).to_string())];
    let numbers = ["0", "-1", "1e308", "4294967295", "2147483647", "-2147483648", "0.5", ""];
    let (mut rng, mut opened) = (Rng::new(6), 0);
    for (name, sample) in samples.iter().cycle().take(4000) {
        let mut text = sample.clone();
        for _ in 0..rng.range(1..3) {
            let digits: Vec<_> =
                text.match_indices(char::is_numeric).map(|found| found.0).collect();
            let at = *rng.pick(&digits).unwrap();
            text.replace_range(at..=at, rng.pick(&numbers).unwrap());
        }
        for map in levels(&[(name, &text)]).unwrap_or_default() {
            _ = (map.grid("walls", &[("a", 1u8)]), map.spawns(&[("a", ())]), map.hex_layout());
            opened += 1;
        }
    }
    assert!((400..3600).contains(&opened), "{opened} opened");
}

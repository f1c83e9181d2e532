use gridgame_content::{Cell, Map};
use gridgame_core::prelude::*;
use gridgame_core::topology::HexLayout;

use crate::{assert_mentions, levels, tmx};

fn map(text: &str) -> Map {
    levels(&[("m.tmx", text)]).unwrap().remove(0)
}

fn csv(data: &str) -> String {
    format!(r#"<layer name="ground"><data encoding="csv">{data}</data></layer>"#)
}

/// The cell of each object, given the attributes of the map and of each.
fn cells(attributes: &str, objects: &[String]) -> Vec<(i32, i32)> {
    let objects: String = objects.iter().map(|object| format!("<object {object}/>")).collect();
    let inner = format!("<objectgroup>{objects}</objectgroup>");
    let map = map(&tmx(&format!(r#"width="9" height="9" {attributes}"#), &inner));
    map.layers[0].objects.iter().map(|object| object.cell).collect()
}

#[test]
fn all_sixteen_combinations_of_flags_give_the_same_tile() {
    let gids: Vec<_> = (0..16u32).map(|flags| (flags << 28 | 7).to_string()).collect();
    let json = format!(
        r#"{{"width":16,"height":1,"tilewidth":8,"tileheight":8,
            "layers":[{{"type":"tilelayer","data":[{}]}}]}}"#,
        gids.join(",")
    );
    for text in [tmx(r#"width="16" height="1""#, &csv(&gids.join(","))), json] {
        let layer = &map(&text).layers[0];
        assert_eq!(layer.cells, (0..16).map(|x| Cell(x, 0, 7)).collect::<Vec<_>>());
        assert_eq!(layer.flips, (1..16).map(|x| Cell(x, 0, x as u32)).collect::<Vec<_>>());
    }
}

#[test]
fn what_a_newer_tiled_adds_is_ignored() {
    let plain = tmx(r#"width="2" height="1""#, &csv("1,2"));
    let newer = plain.replace("<layer", r#"<weather rain="1"><drop/></weather><layer mode="add""#);
    assert_eq!(map(&format!("\u{feff}{newer}").replace('\n', "\r\n")), map(&plain));
    let json = r#"{"width":2,"height":1,"tilewidth":16,"tileheight":16,"weather":{"rain":[1]},
        "layers":[{"type":"tilelayer","name":"ground","mode":"add","data":[1,2]}]}"#;
    assert_eq!(map(json), map(&plain));
}

#[test]
fn an_object_takes_after_its_tile_then_its_template() {
    let property = |name, value| format!(r#"<property name="{name}" type="int" value="{value}"/>"#);
    let tileset = r#"{"tiles": [{"id": 2, "type": "orc", "properties":
        [{"name": "a", "value": 1}, {"name": "b", "value": 1}, {"name": "c", "value": 1}]}]}"#;
    let template = format!(
        r#"<template><tileset firstgid="11" source="../set.tsj"/>
           <object gid="13" name="Grok"><properties>{}{}</properties></object></template>"#,
        property("b", 2),
        property("c", 2)
    );
    let inner = format!(
        r#"<group offsetx="16"><objectgroup offsety="32">
           <object template="parts/orc.tx" x="32" y="16"><properties>{}</properties></object>
           </objectgroup></group>"#,
        property("c", 3)
    );
    let text = tmx(r#"width="9" height="9""#, &inner);
    let named = [("a/m.tmx", &*text), ("a/parts/orc.tx", &template), ("a/set.tsj", tileset)];
    let map = &levels(&named).unwrap()[0];
    let [(pos, 'o', orc)] = map.spawns(&[("Orc", 'o')]).unwrap()[..] else { panic!() };
    assert_eq!((pos, &*orc.name), (Pos::new(3, 2), "Grok"));
    assert_eq!(
        ["a", "b", "c", "d"].map(|name| orc.properties.get(name).unwrap()),
        [Some(1), Some(2), Some(3), None]
    );
    assert_mentions(&levels(&named[..1]).unwrap_err(), &["orc.tx", "missing"]);
    assert_mentions(
        &map.spawns(&[("ork", 0)]).unwrap_err().to_string(),
        &["3,2", r#"mean "ork"?"#],
    );
}

#[test]
fn a_point_anywhere_near_the_middle_of_a_staggered_cell_is_on_it() {
    let shapes = [("hexagonal", 30.0, 24.0), ("staggered", 0.0, 13.0)];
    for ((orientation, side, reach), axis, index) in shapes.into_iter().flat_map(|shape| {
        [("x", "odd"), ("x", "even"), ("y", "odd"), ("y", "even")].map(|(a, i)| (shape, a, i))
    }) {
        let (mut points, mut expected) = (Vec::new(), Vec::new());
        for (line, along) in (-3..4).flat_map(|line| (-2..3).map(move |along| (line, along))) {
            let push = if (line % 2 == 0) == (index == "even") { 30.0 } else { 0.0 };
            for step in 0..12 {
                let (sin, cos) = (f64::from(step) * 30.0).to_radians().sin_cos();
                let a = f64::from(along) * 60.0 + 30.0 + push + reach * cos;
                let b = f64::from(line) * (60.0 + side) / 2.0 + 30.0 + reach * sin;
                let (x, y, cell) =
                    if axis == "y" { (a, b, (along, line)) } else { (b, a, (line, along)) };
                points.push(format!(r#"x="{x}" y="{y}""#));
                expected.push(cell);
            }
        }
        let attributes = format!(
            r#"orientation="{orientation}" tilewidth="60" tileheight="60" hexsidelength="{side}"
               staggeraxis="{axis}" staggerindex="{index}""#
        );
        assert_eq!(cells(&attributes, &points), expected, "{attributes}");
    }
}

#[test]
fn boxes_and_pictures_stand_on_the_cell_that_they_cover() {
    let objects = [
        r#"x="32" y="48" width="16" height="16""#,
        r#"x="32" y="64" width="16" height="16" gid="1""#,
        r#"x="32" y="64" width="16" height="48" gid="2147483649""#,
        r#"x="48" y="48" width="16" height="16" rotation="90""#,
    ];
    assert_eq!(cells("", &objects.map(String::from)), [(2, 3); 4]);
    let objects = [r#"x="80" y="112""#, r#"x="96" y="128" width="64" height="64" gid="1""#];
    let isometric = r#"orientation="isometric" tilewidth="64" tileheight="32""#;
    assert_eq!(cells(isometric, &objects.map(String::from)), [(2, 3); 2]);
}

#[test]
fn an_infinite_map_is_cut_to_its_cells_and_keeps_its_stagger() {
    let inner = r#"<tileset firstgid="1"><image source="gone.png"/><tile id="0" class="Wall"/></tileset>
        <layer><data encoding="csv"><chunk x="-4" y="-4" width="2" height="2">0,0,0,1</chunk>
        <chunk x="-2" y="-2" width="2" height="1">0,9</chunk></data></layer>"#;
    let attributes =
        r#"width="1" height="1" infinite="1" orientation="hexagonal" staggerindex="odd""#;
    let map = map(&tmx(attributes, inner));
    assert_eq!(map.layers[0].cells, [Cell(-3, -3, 1), Cell(-1, -2, 9)]);
    assert_eq!(map.grid::<u8>("any", &[("wall", 5)]).unwrap().to_ascii(), "500\n009");
    assert_eq!(map.hex_layout(), Some(HexLayout::EvenRows));
}

#[test]
fn a_map_opens_without_its_tileset_which_is_named_if_a_class_is_wanted() {
    let inner = format!(r#"<tileset firstgid="1" source="gone.tsx"/>{}"#, csv("4"));
    let map = map(&tmx(r#"width="1" height="1""#, &inner));
    assert_eq!(map.grid::<u8>("ground", &[]).unwrap().to_ascii(), "4");
    let error = map.grid("ground", &[("wall", true)]).unwrap_err().to_string();
    assert_eq!(error, "cell 0,0: tile 4 has no class, and gone.tsx is missing");
}

#[test]
fn a_damaged_map_names_its_fault() {
    let data =
        |attributes, text| format!(r#"<layer name="L"><data {attributes}>{text}</data></layer>"#);
    for (inner, words) in [
        (csv("1"), &[r#"layer "ground""#, "1 tiles, not 2x1"][..]),
        (csv("1,2,3"), &["more tiles than 2x1"]),
        (csv("1,x"), &["line 2", r#"found "x""#]),
        (data(r#"encoding="base64""#, "%%"), &["Base64"]),
        (data(r#"encoding="base64" compression="zlib""#, "AAAA"), &["zlib data is damaged"]),
        (data(r#"encoding="base64" compression="zstd""#, "AAAA"), &["zstd data is damaged"]),
        (data(r#"encoding="base64" compression="lzma""#, "AAAA"), &["lzma"]),
        (r#"<objectgroup><object x="NaN"/></objectgroup>"#.into(), &["line 2: x"]),
        ("<layer>".into(), &["malformed"]),
    ] {
        let text = tmx(r#"width="2" height="1""#, &inner);
        assert_mentions(&levels(&[("m.tmx", &text)]).unwrap_err(), words);
    }
}

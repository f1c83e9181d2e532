//! Other people's files, against their stated answers.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use gridgame_content::{Cell, LayerKind, Map, import};
use gridgame_core::{LevelFile, Text};

/// Each file of a folder's `expected.tsv`, imported, with its rows.
fn expectations(folder: &str) -> Vec<(Vec<Map>, Vec<Vec<String>>)> {
    let folder = Path::new(env!("GRIDGAME_DATA")).join(folder);
    let table = fs::read_to_string(folder.join("expected.tsv")).unwrap();
    let rows = table.lines().skip(1).map(|row| row.split('\t').map(String::from).collect());
    let rows: Vec<Vec<String>> = rows.collect();
    let of_file = |rows: &[Vec<String>]| {
        let maps = read(&folder.join(&rows[0][0]));
        maps.iter().for_each(|map| assert_eq!(&Map::from_text(&map.to_text()).unwrap(), map));
        (maps, rows.to_vec())
    };
    rows.chunk_by(|a, b| a[0] == b[0]).map(of_file).collect()
}

fn read(path: &Path) -> Vec<Map> {
    let file = LevelFile { name: path.to_str().unwrap(), text: &fs::read_to_string(path).unwrap() };
    import(file, &mut |path| fs::read_to_string(path)).unwrap_or_else(|e| panic!("{path:?}: {e}"))
}

fn sum(cells: &[Cell]) -> u64 {
    cells.iter().map(|cell| u64::from(cell.2)).sum()
}

#[test]
#[ignore = "needs outside data"]
fn every_tiled_file_gives_its_answer() {
    let files = expectations("tiled");
    assert_eq!(files.len(), 30);
    for (maps, rows) in files {
        let Map { width, height, orientation, layers, .. } = &maps[0];
        assert_eq!(layers.len(), rows.len(), "{}", rows[0][0]);
        for (layer, row) in layers.iter().zip(rows) {
            let flips: BTreeMap<_, _> = layer.flips.iter().map(|c| ((c.0, c.1), c.2)).collect();
            let lines = layer.cells.iter().map(|&Cell(x, y, gid)| {
                format!("{x},{y},{}\n", gid | flips.get(&(x, y)).unwrap_or(&0) << 28)
            });
            let crc = crc32fast::hash(lines.collect::<String>().as_bytes());
            let (count, gids) = (layer.cells.len(), sum(&layer.cells));
            let holds = match layer.kind {
                LayerKind::Cells => format!("tiles {count} {} {gids} {crc:08x}", flips.len()),
                LayerKind::Objects => format!("objects {} - - -", layer.objects.len()),
                LayerKind::Picture => "image - - - -".into(),
            };
            assert!(orientation.to_string().starts_with(&row[1]), "{row:?}");
            assert_eq!(format!("{width} {height} {} {holds}", layer.name), row[2..10].join(" "));
        }
    }
    let folder = Path::new(env!("GRIDGAME_DATA")).join("tiled/pytiled-parser");
    let crossed = read(&folder.join("map_tests/cross_format_tileset/map.json"));
    assert_eq!((crossed[0].width, crossed[0].missing.len()), (8, 0));
}

#[test]
#[ignore = "needs outside data"]
fn every_ldtk_file_gives_its_answer() {
    let files = expectations("ldtk");
    assert_eq!(files.len(), 5);
    for (maps, rows) in files {
        let layers = maps.iter().flat_map(|map| map.layers.iter().map(move |layer| (map, layer)));
        assert_eq!(layers.clone().count(), rows.len());
        for ((map, layer), row) in layers.zip(rows) {
            let number = |column: usize| row[column].parse::<u64>().unwrap();
            assert_eq!([&map.name, &layer.name], [&row[1], &row[2]]);
            assert_eq!([layer.width, layer.height].map(u64::from), [4, 5].map(number));
            assert_eq!([layer.cells.len() as u64, sum(&layer.cells)], [7, 8].map(number));
            assert_eq!(layer.tiles.len() as u64, number(9) + number(10));
            let mut counts = BTreeMap::new();
            layer.objects.iter().for_each(|entity| *counts.entry(&entity.class).or_insert(0) += 1);
            let counts: Vec<_> = counts.iter().map(|(class, n)| format!("{class}={n}")).collect();
            assert_eq!(counts.join(","), row[11].trim_matches('-'));
        }
    }
}

use gridgame_core::prelude::*;
use serde_json::{Value, json};

use crate::{assert_mentions, levels};

/// A level two cells wide, with a wall at the top left, and a door on the last row that leads to
/// its own cell.
pub fn level(name: &str, height: usize) -> Value {
    let layer = |name: &str, kind: &str| {
        json!({"__identifier": name, "__type": kind, "__cWid": 2, "__cHei": height,
               "__gridSize": 16, "layerDefUid": 7, "addedLater": [1]})
    };
    let (mut walls, mut things) = (layer("Walls", "IntGrid"), layer("Things", "Entities"));
    walls["intGridCsv"] = (0..2 * height).map(|cell| u32::from(cell == 0) * 3).collect();
    let point = json!({"cx": 1, "cy": height - 1});
    things["entityInstances"] = json!([{
        "__identifier": "Door", "__grid": [1, height - 1], "px": [24, 16 * height],
        "fieldInstances": [{"__identifier": "leadsTo", "__value": point},
                           {"__identifier": "patrol", "__value": [point, point]},
                           {"__identifier": "key", "__value": null}],
    }]);
    json!({"identifier": name, "layerInstances": [things, walls]})
}

#[test]
fn an_entity_and_a_point_on_one_cell_import_to_it_at_any_height() {
    for height in 1..20 {
        let values = json!([{"value": 3, "identifier": "wall"}]);
        let defs = json!({"layers": [{"uid": 7, "intGridValues": values}]});
        let project = json!({"defs": defs, "levels": [level("A", height)], "addedLater": {}});
        let map = &levels(&[("p.json", &project.to_string())]).unwrap()[0];
        let [(pos, (), door)] = map.spawns(&[("door", ())]).unwrap()[..] else { panic!() };
        assert_eq!(pos, Pos::new(1, height as i32 - 1));
        assert_eq!(door.properties.get("leads_to"), Ok(Some(pos)));
        assert_eq!(door.properties.get("patrol"), Ok(Some(vec![pos, pos])));
        assert_eq!(door.properties.get::<u8>("key"), Ok(None));
        let walls = map.grid("walls", &[("wall", true)]).unwrap();
        assert_eq!(walls.find(true).collect::<Vec<_>>(), [Pos::ZERO]);
    }
}

#[test]
fn several_worlds_and_external_levels_open() {
    let outside =
        json!({"identifier": "B", "layerInstances": null, "externalRelPath": "p/B.ldtkl"});
    let worlds = json!([{"identifier": "Sky", "levels": [level("A", 2)]},
                        {"identifier": "Sea", "levels": [outside]}]);
    let (project, b) =
        (json!({"levels": [], "worlds": worlds}).to_string(), level("B", 5).to_string());
    let maps = levels(&[("d/p.ldtk", &project), ("d/p/B.ldtkl", &b)]).unwrap();
    let found: Vec<_> = maps.iter().map(|map| (&*map.name, map.height)).collect();
    assert_eq!(found, [("Sky/A", 2), ("Sea/B", 5)]);
    assert_eq!(levels(&[("B.ldtkl", &b)]).unwrap()[0].layers, maps[1].layers);
    assert_mentions(
        &levels(&[("d/p.ldtk", &project)]).unwrap_err(),
        &["Sea/B", "B.ldtkl", "missing"],
    );
}

#[test]
fn a_grid_of_the_wrong_length_is_refused() {
    let mut level = level("A", 2);
    level["layerInstances"][1]["intGridCsv"] = json!([1]);
    let error = levels(&[("A.ldtkl", &level.to_string())]).unwrap_err();
    assert_eq!(error, "level A: layer Walls: intGridCsv has 1 cells, not 2x2");
}

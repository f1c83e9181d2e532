//! `level`, `content` and `--content`.

use serde_json::json;

use crate::Folder;

const MAP: &str = r#"<map width="3" height="1" tilewidth="8" tileheight="8" orientation="orthogonal">
  <properties><property name="gold" value="77"/><property name="music" value="calm"/></properties>
  <tileset firstgid="1" source="set.tsx"/>
  <group name="land"><layer name="terrain"><data encoding="csv">0,2147483649,0</data></layer></group>
  <objectgroup name="places"><object type="gate" x="4" y="4"/><object class="keep" x="20" y="4"/></objectgroup>
</map>"#;

fn with_map() -> Folder {
    let folder = Folder::default();
    folder.write("maps/a.tmx", MAP);
    folder.write("maps/set.tsx", r#"<tileset><tile id="0" type="road"/></tileset>"#);
    folder
}

#[test]
fn level_shows_a_file_as_it_was_understood() {
    let folder = with_map();
    let report = folder.run("level maps/a.tmx --json").succeeds().json().remove(0);
    let level = &report["levels"][0];
    assert_eq!(json!([level["name"], level["width"], level["height"]]), json!(["a", 3, 1]));
    let [ground, places] = [0, 1].map(|layer| &level["layers"][layer]);
    assert_eq!(
        json!([ground["name"], ground["cells"], ground["objects"]]),
        json!(["land/terrain", [[1, 0, 1]], []])
    );
    let keep = &places["objects"][1];
    assert_eq!(json!([keep["type"], keep["x"], keep["y"]]), json!(["keep", 20.0, 4.0]));
    assert!(folder.run("level maps/a.tmx").succeeds().out.contains("keep on 2,0"));
    folder.run("level maps/a.tmx --index 2").fails(2, &["a.tmx", "1 to 1"]);
    folder.run("level maps/set.tsx").fails(2, &["set.tsx", "not a map"]);
}

#[test]
fn level_shows_the_boards_of_a_games_own_format() {
    let folder = Folder::default();
    folder.write("a.xsb", "#####\n#@$.#\n#####\n\n####\n#$.#\n####\n");
    assert!(folder.run("level a.xsb --index 1").succeeds().out.contains("#@$.#"));
    let both = folder.run("level a.xsb --json").fails(2, &["a.xsb: level 2"]);
    assert_eq!(both.json()[0]["levels"][0]["width"], 5);
    for junk in ["{}", "{\"layers\": ["] {
        folder.write("a.json", junk);
        assert_eq!(folder.run("level a.json --json").fails(2, &["a.json"]).out, "");
    }
}

#[test]
fn an_editors_map_is_a_level_whose_properties_are_settings() {
    let folder = with_map();
    folder.run("run towers --level maps/a.tmx --record a.jsonl").succeeds();
    assert!(folder.read("a.jsonl").contains(r#""gold":"77""#));
    folder.write("maps/a.tmx", MAP.replace("77", "lots"));
    folder.run("run towers --level maps/a.tmx").fails(2, &["a.tmx: gold", "lots"]);
    folder.run("run 2048 --level maps/a.tmx").fails(2, &["a.tmx", "no map"]);
    folder.run("verify a.jsonl").succeeds();
}

#[test]
fn a_folder_overrides_the_shipped_content_and_a_replay_needs_it_no_more() {
    let folder = Folder::default();
    folder.run("content towers --copy-to mine").succeeds();
    folder.run("content towers --copy-to mine").fails(2, &["already there"]);
    let checksum = |line| folder.run(line).succeeds().json()[0]["checksum"].clone();
    assert_eq!(checksum("run towers --json --content mine"), checksum("run towers --json"));

    let build = |extra: &str| {
        folder.feed(&format!("run towers --inputs - {extra}"), "build mint 1,1\nnext")
    };
    folder.write("mine/towers/mint.toml", "[mint]\nprototype = 'archer'\neffect = 'tax'");
    build("--content mine").fails(2, &["towers/mint.toml: line 3", "unknown script \"tax\""]);
    folder.write("mine/scripts/tax.script", "fn hit(target: int) {\r\n  ern(1)\r\n}");
    build("--content mine").fails(2, &["tax.script:2:3", "^^^", "did you mean `earn`?"]);
    folder.write("mine/scripts/tax.script", "fn hit(target: int) { earn(1 / target) }");
    build("--content mine").fails(1, &["tax.script: line 1: division by zero"]);
    folder.write("mine/scripts/tax.script", "fn hit(target: int) { earn(41) }");
    build("--content mine --record a.jsonl").succeeds();
    build("").fails(1, &["mint"]);
    assert!(
        folder.run("content towers --content mine --disassemble").succeeds().out.contains("earn(")
    );

    std::fs::remove_dir_all(folder.path().join("mine")).unwrap();
    folder.run("verify a.jsonl").succeeds();
    build("--content mine").fails(2, &["mine", "no such folder"]);
}

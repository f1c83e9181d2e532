use std::cell::Cell;

use gridgame::prelude::*;
use gridgame::query::DistanceField;
use gridgame::topology::{HexLayout, HexMap};
use gridgame::view::{Layout, draw_default};

const VIEWPORT: Point = Point::new(800.0, 600.0);

fn blank_scene(size: Size, terminal: bool) -> Scene {
    let mut scene = Scene::new(terminal);
    scene.begin(VIEWPORT, size);
    scene
}

#[test]
fn a_pixel_picks_the_cell_drawn_there_at_any_pan_and_zoom() {
    let (size, mut rng) = (Size::new(40, 30), Rng::new(10));
    let layouts = HexLayout::ALL.map(Layout::Hex).into_iter().chain([Layout::Isometric]);
    for (layout, terminal) in layouts.flat_map(|layout| [(layout, false), (layout, true)]) {
        let mut scene = blank_scene(size, terminal);
        scene.board(size, layout);
        for _ in 0..5 {
            let pixel = Point::new(rng.range(0..800) as f32, rng.range(0..600) as f32);
            scene.camera.zoom(1.4, pixel);
            scene.camera.pan(pixel - VIEWPORT * 0.5);
            let visible: Vec<_> = scene.visible_cells().collect();
            for pos in size.cells() {
                let middle = scene.pixel_at(pos.into());
                for (x, y) in [(0.3, 0.2), (-0.3, 0.2), (0.0, -0.4)] {
                    let near = middle + Point::new(x, y) * scene.camera.scale();
                    assert_eq!(scene.cell_at(near), pos, "{layout:?}");
                }
                let on_screen = middle.max(Point::default()).min(VIEWPORT) == middle;
                assert!(!on_screen || visible.binary_search(&pos).is_ok(), "{layout:?} {pos}");
            }
        }
    }
}

#[test]
fn the_hexes_that_touch_on_the_screen_are_the_neighbours() {
    for layout in HexLayout::ALL {
        let map = HexMap::hexagon(3, layout);
        let mut scene = blank_scene(map.size(), false);
        scene.hex_board(map);
        assert!(scene.visible_cells().eq(map.cells()));
        for (a, b) in map.cells().flat_map(|a| map.cells().map(move |b| (a, b))) {
            let apart = (scene.pixel_at(a.into()) - scene.pixel_at(b.into())).length();
            assert_eq!(apart < 1.01 * scene.camera.scale(), map.distance(a, b) <= 1, "{layout:?}");
        }
    }
}

#[test]
fn the_arrows_of_a_flow_overlay_point_at_the_next_cell_on_the_screen() {
    fn check(map: impl Topology, layout: Layout) {
        let (mut field, mut layers) = (DistanceField::default(), DebugLayers::default());
        field.flow_to(map, [Pos::new(3, 3)], |_| true);
        layers.add("flow", field.flows().clone());
        let mut scene = blank_scene(map.size(), false);
        scene.board(map.size(), layout);
        layers.iter().for_each(|layer| scene.overlay(&layer));
        let darts = scene.items().iter().filter(|item| item.shape == Shape::Triangle);
        assert_eq!(darts.clone().count(), map.cells().count() - 1);
        for dart in darts {
            let cell_at = |point| scene.cell_at(scene.camera.to_pixels(point));
            let ahead = dart.at + Point::new(0.0, -1.0).rotated(dart.angle);
            assert_eq!(field.next(cell_at(dart.at)), Some(cell_at(ahead)), "{layout:?}");
        }
    }
    HexLayout::ALL
        .into_iter()
        .for_each(|layout| check(HexMap::hexagon(3, layout), Layout::Hex(layout)));
    check(Size::new(7, 7), Layout::Isometric);
}

#[test]
fn a_model_that_holds_a_hex_map_is_drawn_as_hexes_with_no_view_code() {
    let game = Controller::<crate::scout::Scout<HexMap>>::new(&(), 1).unwrap();
    let map = game.model().map;
    let mut scene = blank_scene(map.size(), false);
    draw_default(game.model(), &mut scene);
    let tiles =
        scene.items().iter().filter(|item| item.shape == Shape::Cell && item.color == Color::TILE);
    assert_eq!(tiles.count(), map.cells().count());
}

#[test]
fn only_chunks_that_changed_and_are_in_view_are_redrawn() {
    const IMAGE: u32 = 64 * 64;
    let (mut land, mut scene) = (ChunkGrid::new(Size::new(4096, 4096), false), Scene::new(false));
    let cells_painted = |scene: &mut Scene, land: &ChunkGrid<bool>| {
        let count = Cell::new(0);
        scene.begin(VIEWPORT, land.size());
        scene.look_at(Pos::new(2048, 2048), 90.0);
        scene.map("land", land, |_| {
            count.update(|count| count + 1);
            Color::GREEN
        });
        count.get()
    };
    assert_eq!(cells_painted(&mut scene, &land), 4 * IMAGE);
    assert_eq!(cells_painted(&mut scene, &land), 0);
    let before = land.clone();
    land.set(Pos::new(2050, 2050), true);
    land.set(Pos::new(7, 7), true);
    assert_eq!(cells_painted(&mut scene, &land), IMAGE);
    assert_eq!(cells_painted(&mut scene, &before), IMAGE);

    // From afar, the work is bounded by the pixels and not by the cells.
    scene.camera.zoom(0.001, Point::default());
    assert_eq!(cells_painted(&mut scene, &before), 64 * IMAGE);
    assert_eq!(cells_painted(&mut scene, &land), 2 * IMAGE);
}

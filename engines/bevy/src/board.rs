//! The picture: an entity for each cell's gem, which events push away from where it belongs.

use bevy::camera::ScalingMode;
use bevy::prelude::*;
use gridgame::Timeline;
use gridgame::grid::{Dir, Layer, Pos};
use gridgame::view::Color as Palette;
use gridgame_games::match3::{Event, Gem, Match3};

use crate::plugin::{Hold, News};

/// In cells a second.
const SPEED: f32 = 8.0;

#[derive(Component)]
pub struct Cell(Pos);

#[derive(Component)]
pub struct ScoreBar;

/// The mesh and material of each kind of gem.
#[derive(Resource)]
pub struct Looks(Vec<(Mesh2d, MeshMaterial2d<ColorMaterial>)>);

/// A cell is one unit across, and Bevy's y grows upward.
fn middle(pos: Pos) -> Vec2 {
    Vec2::new(pos.x as f32, -pos.y as f32)
}

pub fn cell_at(point: Vec2) -> Pos {
    Pos::new(point.x.round() as i32, -point.y.round() as i32)
}

fn color(Palette([red, green, blue, _]): Palette) -> Color {
    Color::srgb_u8(red, green, blue)
}

pub fn spawn(
    timeline: NonSend<Timeline<Match3>>,
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<ColorMaterial>>,
) {
    let shapes: [Mesh; 8] = [
        Circle::new(0.33).into(),
        Rhombus::new(0.66, 0.8).into(),
        Triangle2d::new(Vec2::new(0.0, 0.35), Vec2::new(-0.37, -0.3), Vec2::new(0.37, -0.3)).into(),
        Rectangle::new(0.56, 0.56).into(),
        RegularPolygon::new(0.37, 6).into(),
        RegularPolygon::new(0.37, 5).into(),
        Annulus::new(0.2, 0.35).into(),
        Capsule2d::new(0.2, 0.35).into(),
    ];
    let looks = shapes.into_iter().enumerate().map(|(kind, shape)| {
        (Mesh2d(meshes.add(shape)), MeshMaterial2d(materials.add(color(Palette::nth(kind)))))
    });
    let looks = Looks(looks.collect());

    let size = timeline.model().gems.size();
    let block = |tint, extent, at: Vec3| {
        (Sprite::from_color(color(tint), extent), Transform::from_translation(at))
    };
    for pos in size.cells() {
        commands.spawn(block(Palette::TILE, Vec2::splat(0.94), middle(pos).extend(0.0)));
        let place = Transform::from_translation(middle(pos).extend(1.0));
        commands.spawn((Cell(pos), looks.0[0].clone(), place));
    }
    let (width, height) = (size.width as f32, size.height as f32);
    let (across, bar) = ((width - 1.0) / 2.0, Vec2::new(width - 0.06, 0.3));
    commands.spawn(block(Palette::TILE, bar, Vec3::new(across, 1.0, 2.0)));
    commands.spawn((ScoreBar, block(Palette::ACCENT, bar, Vec3::new(across, 1.0, 3.0))));

    let scaling_mode = ScalingMode::AutoMin { min_width: width + 0.6, min_height: height + 1.6 };
    let lens = OrthographicProjection { scaling_mode, ..OrthographicProjection::default_2d() };
    let place = Transform::from_xyz(across, 0.85 - height / 2.0, 0.0);
    commands.spawn((Camera2d, Projection::from(lens), place));
    commands.insert_resource(ClearColor(color(Palette::BACKGROUND)));
    commands.insert_resource(looks);
}

pub fn follow_news(
    mut news: MessageReader<News<Match3>>,
    mut gems: Query<(&Cell, &mut Transform)>,
) {
    let mut start = |pos: Pos, at: Vec2, scale: f32| {
        for (_, mut place) in gems.iter_mut().filter(|(cell, _)| cell.0 == pos) {
            (place.translation, place.scale) = (at.extend(1.0), Vec3::new(scale, scale, 1.0));
        }
    };
    for news in news.read() {
        match *news {
            News::Event(Event::Swapped(a, b)) | News::Refused((a, b)) => {
                start(a, middle(b), 1.0);
                start(b, middle(a), 1.0);
            }
            News::Event(Event::FellInto(to)) => {
                start(to, middle(to + Dir::Up), if to.y == 0 { 0.0 } else { 1.0 });
            }
            _ => {}
        }
    }
}

/// Draws each gem as the model has it, and moves it toward its cell. Matched gems shrink away.
pub fn move_gems(
    timeline: NonSend<Timeline<Match3>>,
    (time, looks): (Res<Time>, Res<Looks>),
    mut hold: ResMut<Hold>,
    mut gems: Query<(&Cell, &mut Transform, &mut Mesh2d, &mut MeshMaterial2d<ColorMaterial>)>,
) {
    let (game, stride) = (timeline.model(), SPEED * time.delta_secs());
    hold.0 = false;
    for (&Cell(pos), mut place, mut mesh, mut material) in &mut gems {
        if game.gems[pos] == Gem::Hole {
            (place.translation, place.scale) = (middle(pos).extend(1.0), Vec3::Z);
            continue;
        }
        let look = looks.0[game.gems[pos] as usize].clone();
        mesh.set_if_neq(look.0);
        material.set_if_neq(look.1);
        let home = middle(pos).extend(1.0);
        let scale = if game.matches[pos] == 0 { Vec3::ONE } else { Vec3::Z };
        place.translation = place.translation.move_towards(home, stride);
        place.scale = place.scale.move_towards(scale, stride);
        hold.0 |= place.translation != home || place.scale != scale;
    }
}

pub fn fill_bar(
    timeline: NonSend<Timeline<Match3>>,
    mut bar: Single<&mut Transform, With<ScoreBar>>,
) {
    let game = timeline.model();
    let share = (game.score as f32 / game.target as f32).min(1.0);
    let width = game.gems.size().width as f32 - 0.06;
    (bar.scale.x, bar.translation.x) = (share, width * share / 2.0 - 0.47);
}

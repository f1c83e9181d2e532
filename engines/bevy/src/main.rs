//! Match-3 in Bevy, from the rules alone. Drag a gem to swap it; the right button undoes.

mod board;
mod plugin;

use bevy::prelude::*;
use gridgame::grid::Pos;
use gridgame::view::Gesture;
use gridgame::{Controller, Game, Invalid, Status, Timeline};
use gridgame_games::match3::{Match3, Options};

use plugin::{Order, TimelinePlugin};

const SEED: u64 = 1;

fn main() -> Result<AppExit, Invalid> {
    let timeline = Timeline::new(Controller::<Match3>::new(&Options::default(), SEED)?);
    let window = Window { resolution: (640, 720).into(), ..default() };
    Ok(App::new()
        .add_plugins(DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }))
        .add_plugins(TimelinePlugin::<Match3>::default())
        .insert_non_send(timeline)
        .add_systems(Startup, board::spawn)
        .add_systems(Update, (read_mouse, write_title, board::fill_bar))
        .add_systems(Update, (board::follow_news, board::move_gems).chain())
        .run())
}

fn read_mouse(
    buttons: Res<ButtonInput<MouseButton>>,
    window: Single<&Window>,
    camera: Single<(&Camera, &GlobalTransform)>,
    mut held: Local<Option<Pos>>,
    mut orders: MessageWriter<Order<Match3>>,
) {
    let (camera, place) = *camera;
    let point = window.cursor_position().and_then(|at| camera.viewport_to_world_2d(place, at).ok());
    let cell = point.map(board::cell_at);
    if buttons.just_pressed(MouseButton::Right) {
        orders.write(Order::Undo);
    } else if buttons.just_pressed(MouseButton::Left) {
        *held = cell;
    } else if let (Some(from), Some(to)) = (*held, cell)
        && from != to
    {
        orders.write_batch(
            Gesture::Drag(from, to).swipe().map(|dir| Order::Play((from, from + dir))),
        );
        *held = None;
    }
    *held = held.filter(|_| buttons.pressed(MouseButton::Left));
}

fn write_title(timeline: NonSend<Timeline<Match3>>, mut window: Single<&mut Window>) {
    let game = timeline.model();
    let state = match timeline.controller().status() {
        Status::Playing => format!("{} moves left", game.moves_left),
        ending => ending.name().to_owned(),
    };
    let title = format!("Match-3 in Bevy: {} of {} points, {state}", game.score(), game.target);
    if window.title != title {
        window.title = title;
    }
}

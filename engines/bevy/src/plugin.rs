//! A Bevy plugin that runs any game's timeline, and forwards its events.

use std::marker::PhantomData;

use bevy::prelude::*;
use gridgame::{Game, Log, Timeline};

/// Runs the [`Timeline<G>`] given to [`App::insert_non_send`], a tick a frame, before `Update`.
/// Systems read the model through `NonSend<Timeline<G>>`, since a model need not be `Sync`.
pub struct TimelinePlugin<G>(PhantomData<fn() -> G>);

/// What a system asks of the game.
pub enum Order<G: Game> {
    /// Plays a turn. It is dropped if the last one is still being shown.
    Play(G::Input),
    Undo,
}

/// What the game tells the systems.
pub enum News<G: Game> {
    /// An event of the tick that has just run.
    Event(G::Event),
    Refused(G::Input),
}

/// Holds up the next tick while it is true, so that an animation can finish.
#[derive(Resource, Default)]
pub struct Hold(pub bool);

impl<G: Game> Message for Order<G> {}
impl<G: Game<Event: Send + Sync>> Message for News<G> {}

impl<G> Default for TimelinePlugin<G> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<G: Game<Event: Send + Sync>> Plugin for TimelinePlugin<G> {
    fn build(&self, app: &mut App) {
        app.add_message::<Order<G>>()
            .add_message::<News<G>>()
            .init_resource::<Hold>()
            .add_systems(PreUpdate, run::<G>);
    }
}

fn run<G: Game<Event: Send + Sync>>(
    mut timeline: NonSendMut<Timeline<G>>,
    mut orders: MessageReader<Order<G>>,
    mut news: MessageWriter<News<G>>,
    hold: Res<Hold>,
) {
    for order in orders.read() {
        match order {
            Order::Play(input) if timeline.now() == timeline.end() => {
                if timeline.submit(input.clone()).is_err() {
                    news.write(News::Refused(input.clone()));
                }
            }
            Order::Play(_) => {}
            Order::Undo => {
                timeline.undo();
                timeline.truncate();
            }
        }
    }
    let mut log = Log::default();
    if !hold.0 && timeline.step(&mut log) {
        news.write_batch(log.events.into_iter().map(News::Event));
    }
}

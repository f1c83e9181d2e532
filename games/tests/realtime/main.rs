//! The real-time games.

mod platformer;
mod platformer_levels;
mod rts;

use gridgame::Log;
use gridgame::prelude::*;

/// Plays `input` for so many turns, or until the game is over, and returns the events.
fn repeat<G: Game>(game: &mut Controller<G>, input: &str, turns: u32) -> Vec<G::Event> {
    let (input, mut log) = (G::Input::from_text(input).unwrap(), Log::default());
    for _ in 0..turns {
        if game.status() == Status::Playing {
            game.play_watched(&input, &mut log).unwrap();
        }
    }
    log.events
}

/// Plays random inputs, and draws the game for a window and a terminal now and then.
fn play_and_draw<G: View>(setup: &G::Setup, turns: u32) {
    let mut game = Controller::<G>::new(setup, 1).unwrap();
    let (mut rng, mut buffer, mut ui) = (Rng::new(1), Inputs::default(), Ui::default());
    let mut scenes = [false, true].map(Scene::new);
    for turn in 0..turns {
        let Some(input) = game.random_input(&mut rng, &mut buffer) else { break };
        let mut log = Log::default();
        game.play_watched(&input, &mut log).unwrap();
        game.model().invariants().unwrap();
        log.events.iter().for_each(|event| game.model().animate(event, &mut ui));
        for scene in scenes.iter_mut().filter(|_| turn % 16 == 0) {
            let viewport = Point::new(640.0, 400.0);
            gridgame::view::erase::<G>().draw(game.model(), viewport, scene, &mut ui);
            assert!(scene.actors().count() > 0);
        }
    }
}

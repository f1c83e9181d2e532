//! Stepping and scrubbing a game of Life, on a huge board against one a sixteenth of its area.

use gridgame::Moment;
use gridgame::prelude::*;
use gridgame::view::erase;
use harness::{Costs, Options, Row, Unit, race};

use crate::rules::{self, Input, Life};

const SMALL: &str = "the same game on 1024x1024";
const TURNS: u32 = 1500;

/// A recorded game, and the picture of it that a window would show.
struct Table {
    timeline: Timeline<Life>,
    scene: Scene,
    ui: Ui,
}

impl Table {
    fn new(size: i32) -> Self {
        let game = Controller::new(&rules::Options { size, ..Default::default() }, 0).unwrap();
        Self { timeline: Timeline::new(game), scene: Scene::new(false), ui: Ui::default() }
    }

    fn draw(&mut self) {
        let viewport = Point::new(1000.0, 800.0);
        erase::<Life>().draw(self.timeline.model(), viewport, &mut self.scene, &mut self.ui);
    }

    fn play(&mut self) -> u64 {
        self.timeline.seek(Moment::default());
        for _ in 0..TURNS {
            self.timeline.play(Input::Step).unwrap();
            self.draw();
        }
        TURNS.into()
    }

    fn scrub(&mut self, seed: u64) -> u64 {
        let (mut rng, seeks) = (Rng::new(seed), 60);
        for _ in 0..seeks {
            self.timeline.seek(Moment::after(rng.range(0..TURNS)));
            self.draw();
        }
        seeks
    }
}

fn played() -> ([Table; 2], Costs) {
    let [mut huge, mut small] = [4096, 1024].map(Table::new);
    let costs = race(2, || huge.play(), || small.play());
    assert_eq!(huge.timeline.model().score(), small.timeline.model().score());
    ([huge, small], costs)
}

pub fn step(_: &Options) -> Row {
    Row::new(SMALL, Unit::Microseconds, played().1)
}

pub fn scrub(options: &Options) -> Row {
    let [mut huge, mut small] = played().0;
    let costs = race(3, || huge.scrub(options.seed), || small.scrub(options.seed));
    Row::new(SMALL, Unit::Milliseconds, costs)
}

/// What each turn adds to the history.
pub fn history(_: &Options) -> Row {
    let [ours, peer] = played().0.map(|Table { timeline, .. }| {
        let start = Table::new(timeline.model().cells.size().width).timeline.bytes();
        (timeline.bytes() - start) as f64 / f64::from(TURNS)
    });
    Row::new(SMALL, Unit::Bytes, Costs { ours, peer })
}

//! Records a battle of the RTS, and reports what its turns, pictures and history cost.
//!
//! Usage: `battle UNITS SECONDS`

use gridgame::prelude::*;
use gridgame::{Log, Moment};
use gridgame_games::rts::{Options, Orders, Rts, SECOND};

const VIEWPORT: Point = Point::new(1280.0, 800.0);

fn milliseconds(work: impl FnOnce()) -> f64 {
    1e3 * harness::time(|| {
        work();
        1
    })
}

fn report(name: &str, mut times: Vec<f64>) {
    times.sort_by(f64::total_cmp);
    let [median, high, worst] = [50, 99, 100].map(|rank| times[(times.len() - 1) * rank / 100]);
    println!("{name:<18} median {median:.3} ms, 99th percentile {high:.3} ms, worst {worst:.3} ms");
}

fn main() {
    let number = |place| std::env::args().nth(place).and_then(|text| text.parse::<u32>().ok());
    let (units, seconds) = number(1).zip(number(2)).expect("usage: battle UNITS SECONDS");
    let start = Controller::<Rts>::new(&Options { units, ..Options::default() }, 1).unwrap();
    let (mut timeline, view) = (Timeline::new(start), gridgame::view::erase::<Rts>());
    let (mut turns, mut most_bytes) = (Vec::new(), 0);
    let mut screens = [(); 2].map(|()| (Scene::new(false), Ui::default(), Vec::new()));
    for turn in 0..seconds * SECOND {
        let mut log = Log::default();
        turns.push(milliseconds(|| timeline.play_watched(Orders::default(), &mut log).unwrap()));
        most_bytes = most_bytes.max(timeline.bytes());
        for (zoom, (scene, ui, times)) in [1.0, 0.001].into_iter().zip(&mut screens) {
            times.push(milliseconds(|| {
                log.events.iter().for_each(|event| timeline.model().animate(event, ui));
                ui.pass_time(1.0 / SECOND as f32);
                scene.set_time(turn, 0.5);
                view.draw(timeline.model(), VIEWPORT, scene, ui);
            }));
            scene.camera.zoom(zoom, VIEWPORT * 0.5);
        }
    }
    let players = &timeline.model().players;
    let (left, fallen) = (players[0].units + players[1].units, players[0].kills + players[1].kills);
    println!("{units} units, {seconds} s: {left} stand at the end, and {fallen} have fallen");
    report("recorded turn", turns);
    for (name, (.., times)) in ["scene, close", "scene, whole map"].into_iter().zip(screens) {
        report(name, times);
    }
    let mut seek = |turns: u32| {
        let time = milliseconds(|| timeline.seek(Moment::after(turns)));
        assert_eq!(timeline.controller().checksum(), timeline.checksums()[turns as usize]);
        most_bytes = most_bytes.max(timeline.bytes());
        time
    };
    let (mut rng, end) = (Rng::new(1), seconds * SECOND);
    report("step back", (end.saturating_sub(5 * SECOND)..end).rev().map(&mut seek).collect());
    report("seek anywhere", (0..20).map(|_| seek(rng.range(0..end))).collect());
    println!("history            at most {:.1} MiB", most_bytes as f64 / f64::from(1 << 20));
}

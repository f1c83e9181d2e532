//! Playtests of a game whose odds are known.

use gridgame_bots::playtest::{MergeError, Plan, PlaytestError, Rate, Report, Shard, playtest};
use gridgame_core::prelude::*;

#[derive(Setup)]
struct Options {
    /// Of the 6 cells.
    #[setup(default = 1)]
    mines: u8,
    /// Whether the rules panic in about one game in ten.
    crashes: bool,
}

/// Open three cells without meeting a mine.
#[derive(State, Clone)]
struct Mines {
    open: InlineGrid<bool, 3, 2>,
    mines: u8,
    crashes: bool,
    is_lost: bool,
}

impl Game for Mines {
    const NAME: &str = "mines";
    type Setup = Options;
    type Input = Pos;
    type Phase = Pos;
    type Event = ();

    fn new(options: &Options, rng: &mut Rng) -> Result<Self, Invalid> {
        let crashes = options.crashes && rng.chance(1, 10);
        Ok(Self { open: InlineGrid::default(), mines: options.mines, crashes, is_lost: false })
    }

    fn begin(&self, &pos: &Pos) -> Result<Pos, Refusal> {
        require(!self.open[pos], "it is open")?;
        Ok(pos)
    }

    fn tick(&mut self, pos: Pos, cx: &mut impl Context<Self>) -> Option<Pos> {
        assert!(!self.crashes, "a planted bug");
        self.is_lost = cx.rng().chance(self.mines.into(), 6 - self.score() as u32);
        self.open[pos] = true;
        None
    }

    fn status(&self) -> Status {
        match self.score() {
            _ if self.is_lost => Status::Lost,
            3 => Status::Won(0),
            _ => Status::Playing,
        }
    }

    fn score(&self) -> i64 {
        self.open.find(true).count() as i64
    }

    fn legal(&self, inputs: &mut Inputs<Pos>) {
        inputs.extend(self.open.find(false));
    }
}

fn plan(bots: &[&str], games: u32) -> Plan {
    let bots = bots.iter().map(|bot| bot.parse().unwrap()).collect();
    Plan { bots, games, seed: 5, turns: 100 }
}

fn report(mines: &[u8], plan: &Plan, shard: &str) -> Report {
    let level = |&mines: &u8| (mines.to_string(), Options { mines, crashes: false });
    let levels: Vec<_> = mines.iter().map(level).collect();
    playtest::<Mines>(&levels, plan, shard.parse().unwrap(), |_| {}).unwrap()
}

fn on_threads<T: Send>(count: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(count).build().unwrap().install(work)
}

#[test]
fn the_figures_agree_with_the_odds() {
    let report = report(&[1], &plan(&["random"], 3000), "1/1");
    let tally = &report.entries[0].tally;
    let Rate { low, high, .. } = tally.win_rate(0);
    assert!(low < 0.5 && 0.5 < high && high - low < 0.04, "{low} to {high}");
    assert_eq!((tally.wins[&0] + tally.losses, tally.draws, tally.unfinished), (3000, 0, 0));
    assert!((tally.lengths.mean() - 2.5).abs() < 0.05);
    assert_eq!([0, 10, 25, 50, 100].map(|share| tally.lengths.percentile(share)), [1, 1, 2, 3, 3]);
    assert_eq!(tally.lengths.histogram(2).iter().map(|bar| bar.1).sum::<u64>(), 3000);

    let played: Vec<_> = tally.heat.cells().map(|(_, count)| count).collect();
    assert_eq!(played.iter().sum::<u64>(), (3000.0 * tally.lengths.mean()).round() as u64);
    assert!(played.len() == 6 && played.iter().all(|count| count.abs_diff(1250) < 120));
    let map = tally.heat.overview(2).unwrap();
    assert_eq!((map.scale, map.blocks.as_slice()), (2, &[map.most, map.least][..]));
    assert_eq!([0, map.least, map.most].map(|count| map.glow(count)), [None, Some(0.0), Some(1.0)]);
}

#[test]
fn the_interval_is_wilsons() {
    for (hits, tries, low, high) in [(81, 263, 0.2553, 0.3662), (0, 20, 0.0, 0.1611)] {
        let rate = Rate::new(hits, tries);
        assert!((rate.low - low).abs() < 1e-4 && (rate.high - high).abs() < 1e-4, "{rate:?}");
    }
}

#[test]
fn any_number_of_threads_gives_the_same_report() {
    let run = || report(&[1, 2], &plan(&["random", "mcts:5"], 700), "1/1");
    let alone = on_threads(1, run);
    assert_eq!(alone.entries.len(), 4);
    assert!([2, 7].into_iter().all(|threads| on_threads(threads, run) == alone));
}

#[test]
fn shards_merge_into_the_whole_in_any_order() {
    for (games, order) in [(100, [3, 1, 2]), (2, [0, 2, 1])] {
        let plan = plan(&["random"], games);
        let [mut merged, second, third] = order.map(|i| report(&[1, 2], &plan, &format!("{i}/3")));
        merged.merge(second.clone()).unwrap();
        assert!(merged.is_consistent());
        assert_eq!(merged.merge(second), Err(MergeError::Repeats(order[1])));
        merged.merge(third).unwrap();
        assert_eq!(merged, report(&[1, 2], &plan, "1/1"));
    }
}

#[test]
fn shards_of_another_playtest_are_refused() {
    let (ours, reseeded) = (plan(&["random"], 9), Plan { seed: 6, ..plan(&["random"], 9) });
    let mut first = report(&[1], &ours, "1/2");
    for other in
        [report(&[2], &ours, "2/2"), report(&[1], &reseeded, "2/2"), report(&[1], &ours, "2/3")]
    {
        assert!(matches!(first.merge(other), Err(MergeError::Differs(_))));
    }
    assert_eq!(first, report(&[1], &ours, "1/2"));
    first.entries[0].tally.losses += 1;
    assert!(!first.is_consistent());
    assert!(["3/2", "0/0", "1", "-1/2", "a/b"].iter().all(|text| text.parse::<Shard>().is_err()));
}

#[test]
fn levels_are_ranked_from_easiest_to_hardest() {
    let report = report(&[2, 0, 3, 1], &plan(&["random"], 200), "1/1");
    let names: Vec<_> = report.ranked().iter().map(|entry| entry.level.as_str()).collect();
    assert_eq!(names, ["0", "1", "2", "3"]);
}

#[test]
fn an_extreme_game_can_be_played_again() {
    let report = report(&[1], &plan(&["greedy"], 50), "1/1");
    assert_eq!(report.extremes().len(), 4);
    for (name, entry, game) in report.extremes() {
        assert_eq!(
            entry.inputs::<Mines>(game.seed, 100).unwrap().len() as i64,
            game.value,
            "{name}"
        );
    }
}

#[test]
fn the_turn_limit_is_no_failure() {
    let report = report(&[0], &Plan { turns: 2, ..plan(&["random"], 10) }, "1/1");
    assert_eq!(report.entries[0].tally.unfinished, 10);
}

#[test]
fn the_first_game_that_crashes_is_named() {
    let options = || Options { mines: 1, crashes: true };
    let crashes = |&seed: &u64| Controller::<Mines>::new(&options(), seed).unwrap().model().crashes;
    let seed = (5..).find(crashes).unwrap();
    let expected = PlaytestError::Failed { seed, cause: "the game panicked: a planted bug".into() };
    for threads in [1, 5] {
        let (levels, plan) = ([(String::new(), options())], plan(&["random"], 60));
        let run = move || playtest::<Mines>(&levels, &plan, Shard::WHOLE, |_| {});
        assert_eq!(on_threads(threads, run), Err(expected.clone()));
    }
}

//! The solver against Bellman and Ford's algorithm, on random graphs.

use gridgame_bots::{BotError, Limits, Solution, hint, perft, perft_by_input, solve};
use gridgame_core::prelude::*;

use crate::choice;

const ROOMS: u8 = 40;

/// One-way doors between rooms, of which the last is the goal.
#[derive(State, Clone)]
struct Maze {
    room: u8,
    /// From, to and toll.
    doors: Shared<Vec<[u8; 3]>>,
    /// With bounds, the solver counts tolls; without, it counts doors.
    bounds: Shared<Vec<Option<u32>>>,
}

impl Game for Maze {
    const NAME: &str = "maze";
    type Setup = ();
    type Input = u8;
    type Phase = u8;
    type Event = ();

    fn new(_: &(), rng: &mut Rng) -> Result<Self, Invalid> {
        let door = |_| [rng.range(0..ROOMS), rng.range(0..ROOMS), rng.range(0..6)];
        let doors = Shared::new((0..2 * ROOMS).map(door).collect());
        Ok(Self { room: 0, doors, bounds: Shared::new(Vec::new()) })
    }

    fn begin(&self, &door: &u8) -> Result<u8, Refusal> {
        let [from, to, _] = self.doors[usize::from(door)];
        require(from == self.room, "that door is elsewhere")?;
        Ok(to)
    }

    fn tick(&mut self, room: u8, _: &mut impl Context<Self>) -> Option<u8> {
        self.room = room;
        None
    }

    fn status(&self) -> Status {
        match self.exits().next() {
            _ if self.room == ROOMS - 1 => Status::Won(0),
            Some(_) => Status::Playing,
            None => Status::Lost,
        }
    }

    fn legal(&self, inputs: &mut Inputs<u8>) {
        inputs.extend(self.exits());
    }

    fn lower_bound(&self) -> Option<u32> {
        self.bounds.get(usize::from(self.room)).copied().unwrap_or(Some(0))
    }

    fn strides(&self, offer: &mut impl FnMut(u32, &[u8])) -> bool {
        if !self.bounds.is_empty() {
            self.exits().for_each(|door| offer(self.toll(door), &[door]));
        }
        !self.bounds.is_empty()
    }
}

impl Maze {
    fn exits(&self) -> impl Iterator<Item = u8> {
        (0..2 * ROOMS).filter(|door| self.begin(door).is_ok())
    }

    fn toll(&self, door: u8) -> u32 {
        self.doors[usize::from(door)][2].into()
    }

    /// The least cost from each room to the goal.
    fn costs(&self, cost: impl Fn(u8) -> u32) -> Vec<Option<u32>> {
        let mut costs = vec![None; ROOMS.into()];
        costs[usize::from(ROOMS - 1)] = Some(0);
        for (door, &[from, to, _]) in (0..ROOMS).flat_map(|_| (0..).zip(self.doors.iter())) {
            let through = costs[usize::from(to)].map(|rest| rest + cost(door));
            costs[usize::from(from)] = through.into_iter().chain(costs[usize::from(from)]).min();
        }
        costs
    }
}

fn mazes() -> impl Iterator<Item = Controller<Maze>> {
    (0..300).map(|seed| Controller::new(&(), seed).unwrap())
}

/// The solver's cost, after checking that its inputs win at that cost.
fn solved_cost(start: &Controller<Maze>, limits: Limits, cost: impl Fn(u8) -> u32) -> Option<u32> {
    let (claimed, inputs) = match solve(start, limits, |_| {}).unwrap().solution {
        Solution::Solved { cost, inputs } => (cost, inputs),
        Solution::Unsolvable => return None,
        Solution::BudgetSpent => panic!("the budget is ample"),
    };
    let mut game = start.clone();
    inputs.iter().for_each(|input| game.play(input).unwrap());
    assert_eq!((game.status(), inputs.into_iter().map(cost).sum()), (Status::Won(0), claimed));
    Some(claimed)
}

#[test]
fn a_solution_is_shortest_and_unsolvable_is_true() {
    let found: Vec<_> = mazes().map(|maze| solved_cost(&maze, Limits::default(), |_| 1)).collect();
    assert_eq!(found, mazes().map(|maze| maze.model().costs(|_| 1)[0]).collect::<Vec<_>>());
    assert!(found.contains(&None) && found.contains(&Some(7)));
}

#[test]
fn any_true_lower_bound_keeps_a_solution_cheapest() {
    let mut rng = Rng::new(1);
    for maze in mazes() {
        let toll = |door| maze.model().toll(door);
        let costs = maze.model().costs(toll);
        // Such bounds jump about, so rooms are reached again more cheaply.
        let bounds = costs.iter().map(|cost| cost.map(|cost| rng.range(0..=cost))).collect();
        let bounded = Maze { bounds: Shared::new(bounds), ..maze.model().clone() };
        let bounded = Controller::from_model(bounded, Rng::new(0));
        assert_eq!(solved_cost(&bounded, Limits::default(), toll), costs[0]);
    }
}

#[test]
fn running_out_is_never_called_unsolvable() {
    let mut spent = [0, 0];
    for maze in mazes().filter(|maze| maze.model().costs(|_| 1)[0].is_some()) {
        for size in 0..30 {
            let limits = [
                Limits { work: size, ..Limits::default() },
                Limits { memory: 100 * u64::from(size), ..Limits::default() },
            ];
            for (limits, spent) in limits.into_iter().zip(&mut spent) {
                match solve(&maze, limits, |_| {}).unwrap().solution {
                    Solution::Solved { cost, .. } => {
                        assert_eq!(Some(cost), maze.model().costs(|_| 1)[0]);
                    }
                    Solution::Unsolvable => panic!("{limits:?}"),
                    Solution::BudgetSpent => *spent += 1,
                }
            }
        }
    }
    assert!(spent.iter().all(|&count| count > 100), "{spent:?}");
}

#[test]
fn hints_and_the_search_bot_follow_a_shortest_way() {
    for maze in mazes().filter(|maze| maze.status() == Status::Playing) {
        let (model, costs) = (maze.model(), maze.model().costs(|_| 1));
        let Some(cost) = costs[0] else {
            assert_eq!(hint(model, 0), Err(BotError::DeadEnd));
            continue;
        };
        for door in [hint(model, 0), choice("search", model, 0)] {
            assert_eq!(costs[usize::from(model.begin(&door.unwrap()).unwrap())], Some(cost - 1));
        }
    }
}

#[test]
fn perft_counts_every_walk_that_goes_on() {
    fn walks(maze: &Maze, depth: u8) -> u64 {
        let through = |door| Maze { room: maze.begin(&door).unwrap(), ..maze.clone() };
        match (depth, maze.status()) {
            (0, _) => 1,
            (_, Status::Playing) => maze.exits().map(|door| walks(&through(door), depth - 1)).sum(),
            _ => 0,
        }
    }
    for (maze, depth) in mazes().zip((1..8).cycle()) {
        let expected = walks(maze.model(), depth);
        assert_eq!(perft(&maze, depth), Ok(expected));
        let counts = perft_by_input(&maze, depth.try_into().unwrap(), |_| {}).unwrap();
        assert_eq!(counts.iter().map(|(_, count)| count).sum::<u64>(), expected);
    }
}

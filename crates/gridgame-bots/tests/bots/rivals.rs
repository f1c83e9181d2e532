//! Search and MCTS against plain minimax.

use std::cell::Cell;

use gridgame_bots::{BotError, Limits, solve};
use gridgame_core::prelude::*;

use crate::choice;

thread_local! {
    static TURNS_PLAYED: Cell<u32> = const { Cell::new(0) };
}

/// Take 1 to 3 from a heap, and win with the last. Leaving a heap of 3 earns another turn.
#[derive(State, Clone)]
struct Heaps {
    heaps: [u8; 3],
    player: Seat,
}

impl Game for Heaps {
    const NAME: &str = "heaps";
    type Setup = ();
    type Input = Pos;
    type Phase = Pos;
    type Event = ();

    fn new(_: &(), rng: &mut Rng) -> Result<Self, Invalid> {
        Ok(Self { heaps: [(); 3].map(|()| rng.range(1..=4)), player: rng.range(0..2) })
    }

    fn begin(&self, &take: &Pos) -> Result<Pos, Refusal> {
        require(take.y <= i32::from(self.heaps[take.x as usize]), "the heap is too small")?;
        Ok(take)
    }

    fn tick(&mut self, take: Pos, _: &mut impl Context<Self>) -> Option<Pos> {
        TURNS_PLAYED.set(TURNS_PLAYED.get() + 1);
        self.heaps[take.x as usize] -= take.y as u8;
        self.player ^= u8::from(self.heaps[take.x as usize] != 3);
        None
    }

    fn status(&self) -> Status {
        if self.heaps == [0; 3] { Status::Won(1 - self.player) } else { Status::Playing }
    }

    fn seats(&self) -> Seat {
        2
    }

    fn player(&self) -> Seat {
        self.player
    }

    fn legal(&self, inputs: &mut Inputs<Pos>) {
        let takes = Size::new(3, 3).cells().map(|take| take + (0, 1));
        inputs.extend(takes.filter(|take| self.begin(take).is_ok()));
    }
}

fn after(game: &Controller<Heaps>, take: Pos) -> Controller<Heaps> {
    let mut game = game.clone();
    game.play(&take).unwrap();
    game
}

fn winner(game: &Controller<Heaps>) -> Seat {
    let (player, mut buffer) = (game.model().player, Inputs::default());
    let mut takes = game.legal(&mut buffer).unwrap().iter();
    let can_win = takes.any(|&take| winner(&after(game, take)) == player);
    if can_win { player } else { 1 - player }
}

/// Of the games that can be won, how many there are, and how many the bot throws away.
fn blunders(bot: &str) -> (usize, usize) {
    let games = (0..60).map(|seed| (seed, Controller::<Heaps>::new(&(), seed).unwrap()));
    let won: Vec<_> = games.filter(|(_, game)| winner(game) == game.model().player).collect();
    let blunders = won.iter().filter(|(seed, game)| {
        winner(&after(game, choice(bot, game.model(), *seed).unwrap())) != game.model().player
    });
    (won.len(), blunders.count())
}

#[test]
fn search_keeps_every_win_even_when_a_seat_moves_twice() {
    let (won, lost_by_chance) = blunders("random");
    assert!(won > 30 && lost_by_chance > won / 2);
    assert_eq!(blunders("search").1, 0);
}

#[test]
fn mcts_keeps_nearly_every_win() {
    let (won, lost) = blunders("mcts:5000");
    assert!(lost <= won / 10, "{lost} of {won}");
}

#[test]
fn a_win_in_one_is_taken() {
    let game = Heaps { heaps: [0, 3, 0], player: 1 };
    for (seed, bot) in (0..30).zip(["greedy", "search", "mcts:20"].iter().cycle()) {
        assert_eq!(choice(bot, &game, seed), Ok(Pos::new(1, 3)), "{bot}");
    }
}

#[test]
fn a_bot_keeps_to_its_budget() {
    let game = Heaps { heaps: [40; 3], player: 0 };
    // A bot first plays one random game, to see what kind it is.
    let longest_game = 120;
    for budget in [1, 2, 9, 100, 5000] {
        for (bot, turns_each) in [("greedy", 1), ("search", 1), ("mcts", longest_game)] {
            TURNS_PLAYED.set(0);
            choice(&format!("{bot}:{budget}"), &game, 0).unwrap();
            assert!(TURNS_PLAYED.get() <= budget * turns_each + longest_game, "{bot}:{budget}");
        }
    }
}

#[test]
fn a_game_of_two_cannot_be_solved() {
    let game = Controller::<Heaps>::new(&(), 0).unwrap();
    assert_eq!(solve(&game, Limits::default(), |_| {}), Err(BotError::SeveralSeats));
}

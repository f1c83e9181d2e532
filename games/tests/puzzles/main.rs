//! 2048 and match-3.

mod match3;
mod match3_levels;
mod match3_reference;
mod twenty48;

use gridgame::Checksum;
use gridgame::prelude::*;

/// Plays at most `turns` random turns, and returns how many there were.
fn play_randomly<G: Game>(
    game: &mut Controller<G>,
    turns: u32,
    buffer: &mut Inputs<G::Input>,
) -> u32 {
    let mut rng = Rng::new(1);
    let mut turn = || game.random_input(&mut rng, buffer).map(|input| game.play(&input).unwrap());
    (0..turns).map_while(|_| turn()).count() as u32
}

fn checksum_of_a_random_game<G: Game>(seed: u64) -> Checksum {
    let mut game = Controller::<G>::new(&Default::default(), seed).unwrap();
    play_randomly(&mut game, 1000, &mut Inputs::default());
    game.checksum()
}

/// These hold in every process, profile and platform. If a change to the rules moves one, raise
/// that game's `RULES_VERSION`.
#[test]
fn whole_games_have_frozen_checksums() {
    let twenty48 = checksum_of_a_random_game::<gridgame_games::twenty48::Twenty48>(7);
    let match3 = checksum_of_a_random_game::<gridgame_games::match3::Match3>(7);
    assert_eq!([twenty48.to_text(), match3.to_text()], ["8b46c746b5224fc0", "76d7eb6934dfe2a4"]);
}

#[test]
fn unwatched_turns_allocate_nothing() {
    fn allocations<G: Game>() -> u64 {
        let mut game = Controller::<G>::new(&Default::default(), 3).unwrap();
        let mut buffer = Inputs::default();
        play_randomly(&mut game.clone(), 1000, &mut buffer);
        let play = || assert!(play_randomly(&mut game, 1000, &mut buffer) > 10);
        allocation_counter::measure(play).count_total
    }
    assert_eq!(allocations::<gridgame_games::twenty48::Twenty48>(), 0);
    assert_eq!(allocations::<gridgame_games::match3::Match3>(), 0);
}

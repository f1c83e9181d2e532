//! The fixed time step of a real-time game.

use std::time::Duration;

/// Turns the time between frames into a whole number of turns, so that a game runs alike at any
/// frame rate. The accumulator is an integer, so nothing drifts.
///
/// ```
/// use std::time::Duration;
///
/// let mut clock = gridgame_view::Clock::new(60);
/// assert_eq!(clock.advance(Duration::from_millis(25)), 1);
/// assert_eq!(clock.blend(), 0.5);
/// ```
#[derive(Clone, Debug)]
pub struct Clock {
    turns_per_second: u32,
    /// The speed as a power of two.
    speed: i32,
    accumulated: u64,
}

impl Clock {
    /// The most time that one frame can ask to catch up on. Without this limit a slow frame would
    /// cause more work, and so a slower one.
    pub const LONGEST_FRAME: Duration = Duration::from_millis(250);

    const MOST_DOUBLINGS: i32 = 3;
    const TURN: u64 = 1_000_000_000 << Self::MOST_DOUBLINGS;

    /// A clock at normal speed.
    pub fn new(turns_per_second: u32) -> Self {
        Self { turns_per_second, speed: 0, accumulated: 0 }
    }

    /// Lets time pass, and returns how many turns are due.
    pub fn advance(&mut self, elapsed: Duration) -> u32 {
        let nanoseconds = elapsed.min(Self::LONGEST_FRAME).as_nanos() as u64;
        let gained = nanoseconds * u64::from(self.turns_per_second);
        self.accumulated += gained << (self.speed + Self::MOST_DOUBLINGS);
        let due = self.accumulated / Self::TURN;
        self.accumulated %= Self::TURN;
        due as u32
    }

    /// How much of the next turn's time has passed, from 0 to 1, for drawing between turns.
    pub fn blend(&self) -> f32 {
        self.accumulated as f32 / Self::TURN as f32
    }

    /// Doubles the speed so many times, or halves it if negative, from an eighth to eight times.
    pub fn change_speed(&mut self, doublings: i32) {
        self.speed = (self.speed + doublings).clamp(-Self::MOST_DOUBLINGS, Self::MOST_DOUBLINGS);
    }

    /// The speed, where 1 is normal.
    pub fn speed(&self) -> f32 {
        2f32.powi(self.speed)
    }
}

//! Match-3 written plainly, by scanning the board: the oracle of the tests, and the benchmark's peer.

use gridgame::Rng;
use gridgame::grid::Pos;

const HOLE: u8 = 8;

#[derive(Clone)]
pub struct Reference {
    pub width: usize,
    pub height: usize,
    pub colors: usize,
    pub gems: Vec<u8>,
    pub cleared: i64,
}

impl Reference {
    /// Whether each cell is in a line of three or a block of four.
    pub fn matched(&self) -> Vec<bool> {
        let (width, gems) = (self.width, &self.gems);
        let mut matched = vec![false; gems.len()];
        let mut try_shape = |cells: &[usize]| {
            if cells.iter().all(|&cell| gems[cell] == gems[cells[0]]) {
                cells.iter().for_each(|&cell| matched[cell] = true);
            }
        };
        for y in 0..self.height {
            for x in 0..width {
                let at = y * width + x;
                if x + 2 < width {
                    try_shape(&[at, at + 1, at + 2]);
                }
                if y + 2 < self.height {
                    try_shape(&[at, at + width, at + 2 * width]);
                }
                if x + 1 < width && y + 1 < self.height {
                    try_shape(&[at, at + 1, at + width, at + width + 1]);
                }
            }
        }
        matched
    }

    /// Tries every swap: first those to the right, then those downward.
    pub fn swaps(&mut self) -> Vec<(Pos, Pos)> {
        let mut swaps = Vec::new();
        for (right, down) in [(1, 0), (0, 1)] {
            for y in 0..self.height as i32 - down {
                for x in 0..self.width as i32 - right {
                    let swap = (Pos::new(x, y), Pos::new(x + right, y + down));
                    self.exchange(swap);
                    if self.matched().contains(&true) {
                        swaps.push(swap);
                    }
                    self.exchange(swap);
                }
            }
        }
        swaps
    }

    /// Plays a swap to the end of its cascade. It does not shuffle.
    pub fn play(&mut self, swap: (Pos, Pos), rng: &mut Rng) {
        self.exchange(swap);
        loop {
            let matched = self.matched();
            if !matched.contains(&true) {
                return;
            }
            for (gem, _) in self.gems.iter_mut().zip(matched).filter(|(_, matched)| *matched) {
                *gem = HOLE;
                self.cleared += 1;
            }
            while self.gems.contains(&HOLE) {
                self.drop_one_row(rng);
            }
        }
    }

    fn drop_one_row(&mut self, rng: &mut Rng) {
        let width = self.width;
        for x in 0..width {
            if let Some(hole) = (0..self.height).rfind(|y| self.gems[y * width + x] == HOLE) {
                for y in (1..=hole).rev() {
                    self.gems[y * width + x] = self.gems[(y - 1) * width + x];
                }
                self.gems[x] = rng.range(0..self.colors) as u8;
            }
        }
    }

    fn exchange(&mut self, (a, b): (Pos, Pos)) {
        let index = |pos: Pos| pos.y as usize * self.width + pos.x as usize;
        let (a, b) = (index(a), index(b));
        self.gems.swap(a, b);
    }
}

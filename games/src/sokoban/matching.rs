//! The cheapest way to pair rows with columns: the Hungarian method, by shortest augmenting paths.

#[derive(Clone, Copy, Default)]
struct Column {
    row: Option<usize>,
    /// Taken off each of the column's costs, so that every pair made is its row's cheapest.
    discount: i32,
    /// The cheapest chain of changes that frees this column for the new row, and its last link.
    distance: i32,
    previous: Option<usize>,
    settled: bool,
}

/// Working memory.
#[derive(Default)]
pub struct Matching(Vec<Column>);

impl Matching {
    /// The least total over all pairings of `count` rows and columns, given each row's `costs`.
    pub fn least_cost<'a>(&mut self, count: usize, costs: impl Fn(usize) -> &'a [i32]) -> i32 {
        self.0.clear();
        self.0.resize(count, Column::default());
        for row in 0..count {
            let mut end = self.cheapest_chain(row, &costs);
            let length = self.0[end].distance;
            for column in self.0.iter_mut().filter(|column| column.settled) {
                column.discount += column.distance - length;
            }
            while let Some(previous) = self.0[end].previous {
                self.0[end].row = self.0[previous].row;
                end = previous;
            }
            self.0[end].row = Some(row);
        }
        let pairs = self.0.iter().enumerate();
        pairs.filter_map(|(index, column)| Some(costs(column.row?)[index])).sum()
    }

    /// Dijkstra's algorithm from a new row, through paired columns, to the free one it returns.
    fn cheapest_chain<'a>(&mut self, mut row: usize, costs: impl Fn(usize) -> &'a [i32]) -> usize {
        for column in &mut self.0 {
            (column.distance, column.settled) = (i32::MAX, false);
        }
        let (mut previous, mut so_far) = (None, 0);
        loop {
            let mut nearest = (i32::MAX, true, 0);
            for (index, (column, cost)) in self.0.iter_mut().zip(costs(row)).enumerate() {
                if !column.settled {
                    let distance = so_far + cost - column.discount;
                    if distance < column.distance {
                        (column.distance, column.previous) = (distance, previous);
                    }
                    nearest = nearest.min((column.distance, column.row.is_some(), index));
                }
            }
            let (distance, _, index) = nearest;
            let column = &mut self.0[index];
            column.settled = true;
            let Some(paired) = column.row else { return index };
            so_far = distance - (costs(paired)[index] - column.discount);
            (row, previous) = (paired, Some(index));
        }
    }
}

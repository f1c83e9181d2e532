use gridgame_core::prelude::*;
use gridgame_core::realtime::*;

fn distance(a: Pos, b: Pos) -> i128 {
    (i128::from(a.x) - i128::from(b.x)).pow(2) + (i128::from(a.y) - i128::from(b.y)).pow(2)
}

fn within(a: Pos, b: Pos, radius: i32) -> bool {
    radius >= 0 && distance(a, b) <= i128::from(radius).pow(2)
}

/// A position from a world that is stacked, dense, even, clumped, a line, or as wide as can be.
fn position(world: u32, rng: &mut Rng) -> Pos {
    let mut around = |reach: i32| Pos::new(rng.range(-reach..=reach), rng.range(-reach..=reach));
    match world % 6 {
        0 => Pos::new(7, 7),
        1 => around(4),
        2 => around(100),
        3 => around(1) * 1_000_000 + around(10),
        4 => Pos::new(around(500).x, 3),
        _ => [Pos::new(i32::MIN, i32::MIN), Pos::new(i32::MAX, i32::MAX), around(i32::MAX)]
            [rng.range(0..3usize)],
    }
}

fn collect<T: Ord>(query: impl FnOnce(&mut Vec<T>)) -> Vec<T> {
    let mut found = Vec::new();
    query(&mut found);
    found.sort();
    found
}

fn agrees_with_brute_force<I: Spatial<usize> + Default>() {
    const RADII: [i32; 8] = [-1, 0, 1, 3, 10, 37, 1_500_000, i32::MAX];
    let (mut rng, mut index) = (Rng::new(5), I::default());
    assert_eq!(index.nearest(Pos::ZERO, 9, |_| true), None);
    for world in 0..150 {
        let count = *rng.pick(&[0, 1, 2, 40, 170]).unwrap();
        let points: Vec<_> = (0..count).map(|_| position(world, &mut rng)).collect();
        let those = |test: &dyn Fn(Pos) -> bool| -> Vec<_> {
            (0..count).filter(|&item| test(points[item])).collect()
        };
        let (usual, mut fresh) = (*rng.pick(&RADII).unwrap(), I::default());
        index.rebuild(usual, points.iter().copied().zip(0..));
        fresh.rebuild(usual, points.iter().copied().zip(0..));
        for radius in RADII {
            let (a, b) = (position(world, &mut rng), position(world + world % 5, &mut rng));
            let found = collect(|found| index.in_range(b, radius, |point| found.push(point.item)));
            let close = those(&|pos| within(pos, b, radius));
            assert_eq!(found, close);

            let found = collect(|found| index.in_rect(a, b, |point| found.push(point.item)));
            assert_eq!(found, those(&|p| (a.x..=b.x).contains(&p.x) && (a.y..=b.y).contains(&p.y)));

            let nearest = index.nearest(b, radius, |point| point.item % 3 != 0);
            let taken = close.into_iter().filter(|item| item % 3 != 0);
            let expected = taken.min_by_key(|&item| (distance(points[item], b), points[item]));
            assert_eq!(nearest.map(|point| point.item), expected);

            let [mut pairs, from_fresh] = [&index, &fresh].map(|index| {
                let mut pairs = Vec::new();
                index.pairs(radius, |a, b| pairs.push((a.item.max(b.item), a.item.min(b.item))));
                pairs
            });
            assert_eq!(pairs, from_fresh, "the order depends on what the index held before");
            pairs.sort();
            let all = (0..count).flat_map(|a| (0..a).map(move |b| (a, b)));
            assert!(all.filter(|&(a, b)| within(points[a], points[b], radius)).eq(pairs));
        }
    }
}

#[test]
fn the_uniform_grid_agrees_with_brute_force() {
    agrees_with_brute_force::<UniformGrid<usize>>();
}

#[test]
fn the_quad_tree_agrees_with_brute_force() {
    agrees_with_brute_force::<QuadTree<usize>>();
}

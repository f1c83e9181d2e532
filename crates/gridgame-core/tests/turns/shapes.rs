use gridgame_core::grid::Shapes;
use gridgame_core::prelude::*;

const LINE: Stencil<3> = Stencil::parse("###");
const BLOCK: Stencil<4> = Stencil::parse("##\n##");
const HOOK: Stencil<6> = Stencil::parse("###\n#.#\n#..");

#[test]
fn a_stencil_is_the_same_wherever_it_is_drawn() {
    assert_eq!(Stencil::parse("....\n. # # #"), LINE);
    assert_eq!(Stencil::new([(7, -2), (5, -2), (6, -2)].map(Pos::from)), LINE);
    assert_eq!(LINE.at(Pos::new(1, 2)), [(1, 2), (2, 2), (3, 2)].map(Pos::from));
}

#[test]
fn rotations_are_clockwise_and_distinct() {
    assert_eq!(HOOK.rotated(), Stencil::parse("###\n..#\n.##"));
    let counts = [BLOCK.rotations().count(), LINE.rotations().count(), HOOK.rotations().count()];
    assert_eq!(counts, [1, 2, 4]);
}

#[test]
fn shapes_and_swaps_are_found_as_by_trying_every_cell() {
    fn exercise(shapes: impl Shapes) {
        let mut rng = Rng::new(6);
        for _ in 0..60 {
            let size = Size::new(rng.range(1..20), rng.range(1..20));
            let set = BitGrid::from_fn(size, |_| rng.chance(3, 5));
            let mut found = BitGrid::new(size);
            found.add_shapes(&set, shapes);
            let covered = |pos| shapes.any_fits_over(pos, |cell| set.has(cell));
            assert_eq!(found, BitGrid::from_fn(size, covered));

            for dir in Dir::ALL {
                let moves_into_shape = |from: Pos, to: Pos| {
                    let filled = |cell| cell == to || cell != from && set.has(cell);
                    set.has(from) && set.contains(to) && shapes.any_fits_over(to, filled)
                };
                let swaps = |a| moves_into_shape(a, a + dir) || moves_into_shape(a + dir, a);
                found.clear();
                found.add_swaps(&set, dir, shapes);
                assert_eq!(found, BitGrid::from_fn(size, swaps), "{dir}\n{set:?}");
            }
        }
    }
    exercise((LINE, LINE.rotated(), BLOCK));
    exercise(HOOK);
    exercise(Stencil::<3>::parse("#..\n.#.\n..#"));
}

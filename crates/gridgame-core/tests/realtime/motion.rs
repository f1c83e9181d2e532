use gridgame_core::prelude::*;
use gridgame_core::realtime::*;

#[test]
fn vectors_round_down_to_cells_and_measure_long_distances() {
    assert_eq!(Vec2::lit("-0.25", "3.99").cell(), Pos::new(-1, 3));
    let far = Vec2::lit("-12000", "16000");
    assert_eq!(far.length(), 20_000);
    assert!(far.is_within(Fixed::lit("20000")) && !far.is_within(Fixed::lit("19999.99")));
    assert_eq!(far.with_length(Fixed::lit("5")), Vec2::lit("-3", "4"));
    assert_eq!(Vec2::ZERO.with_length(Fixed::ONE), Vec2::ZERO);
    assert_eq!(Fixed::from_text(&Fixed::DELTA.to_text()), Ok(Fixed::DELTA));
}

#[test]
fn rough_lengths_are_within_a_twentieth() {
    let mut rng = Rng::new(2);
    for most in [1 << 12, 1 << 20, 1 << 30].repeat(300) {
        let vector = Vec2::from_bits(Pos::new(rng.range(-most..=most), rng.range(256..=most)));
        let is_near = |a: Fixed, b: Fixed| a.abs_diff(b) <= b / 20;
        assert!(is_near(vector.rough_length(), vector.length()), "{vector:?}");
        let step = vector.with_rough_length(Fixed::ONE);
        assert!(is_near(step.length(), Fixed::ONE) && step.opposes(-vector), "{vector:?}");
        assert_eq!((-vector).with_rough_length(Fixed::ONE), -step);
    }
}

#[test]
fn a_box_never_enters_a_wall_and_stops_only_against_one() {
    let (mut rng, size) = (Rng::new(4), Size::new(24, 24));
    let vector = |rng: &mut Rng, low: i32, high: i32| {
        // Coarse values put edges exactly on the lines between cells.
        let grain = *rng.pick(&[1, 1 << 14]).unwrap();
        let mut part = || rng.range(low..=high) / grain * grain;
        Vec2::from_bits(Pos::new(part(), part()))
    };
    for _ in 0..200 {
        let mut body = Hitbox::new(Vec2::lit("12", "12"), vector(&mut rng, 1 << 14, 3 << 16));
        let floor =
            BitGrid::from_fn(size, |cell| body.cells().any(|c| c == cell) || rng.chance(9, 10));
        for reach in [1 << 14, 1 << 16, 40 << 16].repeat(10) {
            let (start, motion) = (body.center, vector(&mut rng, -reach, reach));
            let swept = body.sweep(motion, |cell, _| !floor.has(cell));
            assert!(body.cells().all(|cell| floor.has(cell)));
            assert!(swept.across.iter().chain(&swept.upright).all(|&cell| !floor.has(cell)));
            let moved = body.center - start;
            assert_eq!(swept.across.is_none(), moved.x == motion.x);
            assert_eq!(swept.upright.is_none(), moved.y == motion.y);
        }
    }
}

#[test]
fn a_fast_box_stops_at_a_thin_wall_and_keeps_to_its_line() {
    let start = Hitbox::new(Vec2::lit("0.5", "0.5"), Vec2::lit("0.25", "0.25"));
    let mut bullet = start;
    bullet.sweep(Vec2::lit("-900", "0"), |cell, _| cell.x == -70);
    assert_eq!(bullet.min().x, -69);

    let mut bullet = start;
    let beside_the_line = |cell: Pos, _| (cell.x - cell.y).abs() > 1;
    assert_eq!(bullet.sweep(Vec2::lit("50", "50"), beside_the_line), Swept::default());
}

#[test]
fn a_ledge_is_solid_from_above_alone() {
    let ledge = |cell: Pos, dir| cell.y == 2 && dir == Dir::Down;
    let mut hero = Hitbox::new(Vec2::lit("0.5", "4.5"), Vec2::lit("1", "1"));
    assert_eq!(hero.sweep(Vec2::lit("0", "-4"), ledge).upright, None);
    assert_eq!(hero.sweep(Vec2::lit("0", "4"), ledge).upright, Some(Pos::new(0, 2)));
    assert_eq!(hero.max().y, 2);
}

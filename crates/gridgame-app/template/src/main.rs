mod rules;
mod view;

fn main() -> std::process::ExitCode {
    gridgame::main::<rules::Lamps>()
}

#[cfg(test)]
mod tests {
    use gridgame::{conformance, lab};

    use crate::rules::Lamps;

    #[test]
    fn the_rules_keep_their_promises() {
        conformance::check::<Lamps>(&Default::default(), 1000).unwrap();
    }

    #[test]
    fn the_scenarios_hold() {
        lab::assert_verifies(&[lab::Rules::of::<Lamps>()], "scenarios");
    }
}

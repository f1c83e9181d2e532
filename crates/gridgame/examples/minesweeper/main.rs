//! Minesweeper, which `docs/tutorial.md` builds step by step.

mod rules;
mod view;

fn main() -> std::process::ExitCode {
    gridgame::main::<rules::Minesweeper>()
}

#[cfg(test)]
mod tests {
    use gridgame::{conformance, lab};

    use crate::rules::Minesweeper;

    /// The tutorial's blocks in a language, joined by blank lines.
    fn blocks(language: &str) -> String {
        let fenced = include_str!("../../../../docs/tutorial.md").split("```").skip(1).step_by(2);
        let blocks = fenced.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'));
        blocks.collect::<Vec<_>>().join("\n")
    }

    #[test]
    fn the_tutorial_prints_these_files() {
        assert_eq!(blocks("rust"), [include_str!("rules.rs"), include_str!("view.rs")].join("\n"));
        assert_eq!(blocks("yaml"), include_str!("first-dig.scenario"));
    }

    #[test]
    fn the_rules_keep_their_promises() {
        conformance::check::<Minesweeper>(&Default::default(), 1000).unwrap();
    }

    #[test]
    fn the_scenarios_hold() {
        lab::assert_verifies(&[lab::Rules::of::<Minesweeper>()], "examples/minesweeper");
    }
}

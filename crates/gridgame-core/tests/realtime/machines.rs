use gridgame_core::Checksum;
use gridgame_core::prelude::*;
use gridgame_core::realtime::*;

type Log = Vec<String>;

#[derive(State, Clone)]
struct Count(u8);

#[derive(State, Clone)]
enum Job {
    Rest,
    Juggle((Machine<Count>, Machine<Count>)),
    Sneeze,
}

impl Mode<Log> for Count {
    fn enter(&mut self, log: &mut Log) {
        log.push(format!("+{}", self.0));
    }

    fn exit(&mut self, log: &mut Log) {
        log.push(format!("-{}", self.0));
    }

    fn update(&mut self, _: &mut Log) -> Transition<Self> {
        Transition::To(Self(self.0 + 1))
    }
}

impl Job {
    fn juggle() -> Self {
        Self::Juggle((Machine::new(Count(1)), Machine::new(Count(5))))
    }

    fn name(&self) -> &str {
        match self {
            Self::Rest => "rest",
            Self::Juggle(_) => "juggle",
            Self::Sneeze => "sneeze",
        }
    }
}

impl Mode<Log> for Job {
    fn enter(&mut self, log: &mut Log) {
        log.push(format!("+{}", self.name()));
    }

    fn exit(&mut self, log: &mut Log) {
        log.push(format!("-{}", self.name()));
    }

    fn update(&mut self, _: &mut Log) -> Transition<Self> {
        match self {
            Self::Rest => Transition::To(Self::juggle()),
            Self::Juggle((left, _)) if left.current().0 == 2 => Transition::To(Self::Rest),
            Self::Juggle(_) => Transition::Stay,
            Self::Sneeze => Transition::Pop,
        }
    }

    fn inner(&mut self) -> Option<&mut dyn Region<Log>> {
        if let Self::Juggle(hands) = self { Some(hands) } else { None }
    }
}

fn logged(act: impl FnOnce(&mut Log)) -> String {
    let mut log = Log::new();
    act(&mut log);
    log.join(" ")
}

#[test]
fn nested_and_concurrent_states_are_entered_outside_in_and_exited_inside_out() {
    let mut job = Machine::<Job>::new(Job::Rest);
    let steps = [(); 3].map(|()| logged(|log| job.update(log)));
    assert_eq!(steps, ["-rest +juggle +1 +5", "-1 +2 -5 +6", "-6 -2 -juggle +rest"]);
}

#[test]
fn a_pushdown_goes_back_to_the_state_that_it_left_with_its_data() {
    let mut job = Pushdown::<Job>::new(Job::juggle());
    job.update(&mut Log::new());
    let before = Checksum::of(&job);
    assert_eq!(logged(|log| job.apply(Transition::Push(Job::Sneeze), log)), "+sneeze");
    assert_eq!(job.label(), "Juggle((2, 6)) > Sneeze");
    assert_ne!(Checksum::of(&job), Checksum::of(&Pushdown::<Job>::new(Job::Sneeze)));
    assert_eq!(logged(|log| job.update(log)), "-sneeze");
    assert_eq!(logged(|log| job.apply(Transition::Pop, log)), "");
    assert_eq!(Checksum::of(&job), before);
}

#[test]
fn a_reset_exits_the_whole_stack() {
    let mut count = Pushdown::<Count>::new(Count(1));
    count.apply(Transition::Push(Count(2)), &mut Log::new());
    count.apply(Transition::Push(Count(3)), &mut Log::new());
    assert_eq!(logged(|log| count.reset(Count(9), log)), "-3 -2 -1 +9");
    assert_eq!(count.stack().count(), 1);
}

#[test]
#[should_panic = "greater DEPTH"]
fn pushing_past_the_depth_names_the_cure() {
    Machine::<Count>::new(Count(0)).apply(Transition::Push(Count(1)), &mut Log::new());
}

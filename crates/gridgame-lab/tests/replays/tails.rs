//! Recording where the program can end at any moment, as in a browser.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use gridgame_lab::{Replay, Session, Start, Storage};

use crate::RULES;
use crate::tally::PANICS;

/// One file, with all that it held each time that its tail was set.
#[derive(Clone, Default)]
struct Memory(Arc<Mutex<(Vec<u8>, Vec<String>)>>);

impl Write for Memory {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().unwrap().0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Storage for Memory {
    fn open(&self, _: &Path) -> io::Result<Box<dyn Read>> {
        unreachable!("a recorder only writes")
    }

    fn claim(&self, _: &Path) -> io::Result<()> {
        unreachable!("a recorder only writes")
    }

    fn list(&self, _: &Path) -> Vec<PathBuf> {
        unreachable!("a recorder only writes")
    }

    fn remove(&self, _: &Path) -> io::Result<()> {
        unreachable!("a recorder only writes")
    }

    fn write(&self, _: &Path) -> io::Result<Box<dyn Write + Send>> {
        Ok(Box::new(self.clone()))
    }

    fn needs_tail(&self) -> bool {
        true
    }

    fn set_tail(&self, _: &Path, tail: &[u8]) -> io::Result<()> {
        let (body, states) = &mut *self.0.lock().unwrap();
        states.push(String::from_utf8([body, tail].concat()).unwrap());
        Ok(())
    }
}

#[test]
fn an_input_is_stored_before_it_runs_and_the_file_is_closed_after() {
    let (memory, mut session) =
        (Memory::default(), Session::new(&RULES, &Start::default()).unwrap());
    session.record_when_played(Arc::new(memory.clone()), || Ok("memory".into()));
    for input in ["1", "0", "2", PANICS] {
        _ = session.play(input);
    }
    let states = memory.0.lock().unwrap().1.clone();
    let replays: Vec<_> =
        states.iter().map(|text| Replay::parse(text, "memory").unwrap()).collect();
    let turns_after =
        |input: usize| replays[2 * input + 1].verify(&RULES, || {}).unwrap().now().turns;
    assert_eq!([0, 1, 2].map(turns_after), [1, 1, 2]);
    let stopped = replays[6].play(&RULES, || {}).unwrap();
    assert_eq!((stopped.session.now().turns, stopped.failing_input), (2, Some(PANICS.into())));
}

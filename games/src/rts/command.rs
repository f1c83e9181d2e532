//! The commands that a player and the computer both give.

use gridgame::board::Side;
use gridgame::prelude::*;
use gridgame::realtime::{Batch, Id, Pushdown, Vec2};

use super::{Class, Job, Rts, Task, Unit};

/// The input of a turn.
pub type Orders = Batch<Order>;

/// Written as its command, with `red` in front if it is the second side's.
#[derive(State, Clone, Copy, PartialEq, Debug)]
pub struct Order {
    pub side: Side,
    pub command: Command,
}

impl Text for Order {
    fn to_text(&self) -> String {
        ["", "red "][self.side].to_owned() + &self.command.to_text()
    }

    fn from_text(text: &str) -> Result<Self, Invalid> {
        Ok(match text.split_once(char::is_whitespace) {
            Some((side, rest)) if side.eq_ignore_ascii_case("red") => {
                Command::from_text(rest.trim())?.by(Side::Second)
            }
            _ => Command::from_text(text)?.by(Side::First),
        })
    }
}

/// The selection is part of the game, so that a command stays small however many units it moves.
#[derive(State, Text, Clone, Copy, PartialEq, Debug)]
pub enum Command {
    /// Selects the soldiers in the box between two cells, or if there are none the workers.
    Select(Pos, Pos),
    /// Selects every soldier.
    Army,
    /// Selects the soldiers who have no order.
    Idlers,
    /// Sends the selection to a cell, past any enemy.
    Move(Pos),
    /// Sends the selection to a cell, fighting on the way.
    Attack(Pos),
    /// Sends the selection against the nearest enemy buildings.
    Charge,
    Stop,
    /// Sets the selected workers to the mine or unfinished building nearest to a cell.
    Work(Pos),
    /// Starts a building, which the selected workers put up, or else the nearest.
    Build(Class, Pos),
    Train(Class),
}

impl Command {
    pub fn by(self, side: Side) -> Order {
        Order { side, command: self }
    }

    pub fn cells(self) -> impl Iterator<Item = Pos> {
        let cells = match self {
            Self::Select(from, to) => [Some(from), Some(to)],
            Self::Move(at) | Self::Attack(at) | Self::Work(at) | Self::Build(_, at) => {
                [Some(at), None]
            }
            Self::Army | Self::Idlers | Self::Charge | Self::Stop | Self::Train(_) => [None; 2],
        };
        cells.into_iter().flatten()
    }
}

impl Rts {
    pub fn selection(&self, side: Side) -> impl Iterator<Item = (Id, &Unit)> {
        self.units(side).filter(|(_, unit)| unit.selected)
    }

    /// A command that cannot be carried out changes nothing.
    pub(super) fn obey(&mut self, side: Side, command: Command) -> Result<(), Refusal> {
        let is_soldier = |unit: &Unit| unit.body.class.is_soldier();
        match command {
            Command::Select(a, b) => {
                let between = |at: i32, a: i32, b: i32| (a.min(b)..=a.max(b)).contains(&at);
                let is_inside = |unit: &Unit| {
                    let Pos { x, y } = unit.body.at.cell();
                    between(x, a.x, b.x) && between(y, a.y, b.y)
                };
                let soldiers =
                    self.units(side).any(|(_, unit)| is_inside(unit) && is_soldier(unit));
                self.select(side, |unit| is_inside(unit) && is_soldier(unit) == soldiers);
            }
            Command::Army => self.select(side, is_soldier),
            Command::Idlers => self.select(side, |unit| is_soldier(unit) && unit.is_idle()),
            Command::Move(goal) | Command::Attack(goal) => {
                let count = self.selection(side).count();
                require(count > 0, "select some units first")?;
                // A disc that holds them all.
                let spread = (count / 2).isqrt().clamp(1, u8::MAX.into()) as u8;
                let route = self.route_to(Vec2::center_of(goal));
                self.order(
                    side,
                    Task::March { route, spread, fights: command == Command::Attack(goal) },
                );
            }
            Command::Charge => self.order(side, Task::Charge),
            Command::Stop => self.order(side, Task::Idle),
            Command::Work(cell) => {
                let job = self.job_near(side, Vec2::center_of(cell));
                let job = job.ok_or("there is no work left")?;
                require(self.employ_selection(side, job), "select some workers first")?;
            }
            Command::Build(class, cell) => self.found(side, class, cell)?,
            Command::Train(class) => self.enlist(side, class)?,
        }
        Ok(())
    }

    fn select(&mut self, side: Side, is_wanted: impl Fn(&Unit) -> bool) {
        for (_, unit) in self.pieces.iter_mut::<Unit>().filter(|(_, unit)| unit.body.side == side) {
            unit.selected = is_wanted(unit);
        }
    }

    fn order(&mut self, side: Side, task: Task) {
        for (id, unit) in self.pieces.iter_mut::<Unit>() {
            if unit.selected && unit.body.side == side {
                unit.tasks = Pushdown::new(task);
                self.jobs.remove(id);
            }
        }
    }

    /// Tells whether any worker is selected.
    pub(super) fn employ_selection(&mut self, side: Side, job: Job) -> bool {
        let workers = self.selection(side).filter(|(_, unit)| unit.body.class == Class::Worker);
        let workers: Vec<_> = workers.map(|(id, _)| id).collect();
        workers.iter().for_each(|&worker| _ = self.jobs.insert(worker, job));
        !workers.is_empty()
    }
}

//! Digging gold, putting up buildings and training units.

use gridgame::board::Side;
use gridgame::prelude::*;
use gridgame::realtime::{Fixed, Id, Pushdown, Vec2};

use super::{Body, Building, Class, Event, Fog, Mine, Rts, Task, Terrain, Unit, nearest};

/// The most units that a side can train up to.
pub const MOST_UNITS: u32 = 200;
const LONGEST_QUEUE: usize = 5;
const LOAD: u32 = 10;
const DIGGING_TURNS: u8 = 30;
/// How far from its edge a worker works on something.
const REACH: Fixed = Fixed::lit("1.2");

/// A component of the workers who have something to do.
#[derive(State, Clone, Copy, PartialEq, Debug)]
pub enum Job {
    Dig { mine: Id, turns: u8 },
    Carry { mine: Id },
    Build { site: Id },
}

impl Rts {
    /// Whether `side` may start a building on a cell.
    pub fn check_site(&self, side: Side, class: Class, cell: Pos) -> Result<(), Refusal> {
        require(Class::BUILDINGS.contains(&class), "that cannot be built")?;
        require(
            self.players[side].fog.get(cell).is_some_and(|&fog| fog != Fog::Unknown),
            "explore there first",
        )?;
        let (at, radius) = (Vec2::center_of(cell), class.stats().radius + REACH);
        let corners = [(0, 0), (-2, -2), (2, -2), (-2, 2), (2, 2)].map(|corner| cell + corner);
        let is_firm = corners.iter().all(|&corner| self.is_open(corner));
        require(
            is_firm && self.terrain[cell] != Terrain::Shallows,
            "the ground there is not firm",
        )?;
        let is_crowded = self.obstacles().any(|other| (other.0 - at).is_within(other.1 + radius));
        require(!is_crowded, "something is in the way")
    }

    pub(super) fn found(&mut self, side: Side, class: Class, cell: Pos) -> Result<(), Refusal> {
        self.check_site(side, class, cell)?;
        let workers = self.units(side).filter(|(_, unit)| unit.body.class == Class::Worker);
        let is_free = |id| !matches!(self.jobs.get(id), Some(Job::Build { .. }));
        let free = workers.filter(|(id, _)| is_free(*id)).map(|(id, unit)| (id, unit.body.at));
        let at = Vec2::center_of(cell);
        let (worker, _) = nearest(at, free).ok_or("no worker is free to build it")?;
        self.pay(side, class)?;
        let site = self.erect(Building::new(Body::new(class, side, at), class.stats().work));
        if !self.employ_selection(side, Job::Build { site }) {
            self.jobs.insert(worker, Job::Build { site });
        }
        Ok(())
    }

    pub(super) fn erect(&mut self, building: Building) -> Id {
        let Body { at, class, side, .. } = building.body;
        for cell in Size::new(9, 9).cells().map(|cell| at.cell() + cell - (4, 4)) {
            if (Vec2::center_of(cell) - at).is_within(class.stats().radius + REACH * 3 / 4)
                && self.is_open(cell)
            {
                self.terrain.set(cell, Terrain::Yard);
            }
        }
        self.players[!side].is_front_stale = true;
        self.pieces.spawn(building)
    }

    pub(super) fn enlist(&mut self, side: Side, class: Class) -> Result<(), Refusal> {
        let school = class.school().ok_or("that cannot be trained")?;
        let schools = self.buildings(side).filter(|(_, building)| building.is_ready(school));
        let lacking = || Refusal::new(format!("that needs a {}", school.to_text()));
        let (id, school) =
            schools.min_by_key(|(_, school)| school.queue.len()).ok_or_else(lacking)?;
        require(school.queue.len() < LONGEST_QUEUE, "the queue is full")?;
        require(self.players[side].units < MOST_UNITS, "there is no room for more units")?;
        self.pay(side, class)?;
        self.pieces.get_mut::<Building>(id).expect("it was just found").queue.push(class);
        Ok(())
    }

    fn pay(&mut self, side: Side, class: Class) -> Result<(), Refusal> {
        let gold = &mut self.players[side].gold;
        *gold = gold.checked_sub(class.stats().cost).ok_or("there is not enough gold")?;
        Ok(())
    }

    /// Work at the nearest mine or unfinished building.
    pub(super) fn job_near(&self, side: Side, at: Vec2) -> Option<Job> {
        let sites = self.buildings(side).filter(|(_, building)| building.unbuilt > 0);
        let sites = sites.map(|(site, building)| (Job::Build { site }, building.body.at));
        let mine = self.nearest_mine(at).map(|(mine, at)| (Job::Dig { mine, turns: 0 }, at));
        nearest(at, sites.chain(mine)).map(|(job, _)| job)
    }

    pub(super) fn add_unit(&mut self, body: Body, task: Task) {
        let id = self.pieces.spawn(Unit::new(body, task));
        self.players[body.side].units += 1;
        if body.class == Class::Worker
            && let Some(job) = self.job_near(body.side, body.at)
        {
            self.jobs.insert(id, job);
        }
    }

    pub(super) fn train(&mut self, cx: &mut impl Context<Self>) {
        let mut trained = Vec::new();
        for (_, Building { body, queue, training, .. }) in self.pieces.iter_mut() {
            *training += u16::from(!queue.is_empty());
            if queue.first().is_some_and(|class| *training >= class.stats().work) {
                *training = 0;
                let door = body.at + Vec2::lit("0", "1") + Self::doorway(cx.rng());
                trained.push(Body::new(queue.remove(0), body.side, door));
            }
        }
        trained.into_iter().for_each(|body| self.add_unit(body, Task::Idle));
    }

    pub(super) fn work(&mut self, cx: &mut impl Context<Self>) {
        let mut jobs = std::mem::take(&mut self.jobs);
        jobs.retain(|worker, job| self.pursue(worker, *job, cx).map(|next| *job = next).is_some());
        self.jobs = jobs;
    }

    /// Does a turn of a job, and returns the worker's next, if there is one.
    fn pursue(&mut self, worker: Id, job: Job, cx: &mut impl Context<Self>) -> Option<Job> {
        let Body { at, side, .. } = self.pieces.get::<Unit>(worker)?.body;
        let workplace = match job {
            Job::Dig { mine, .. } => {
                self.pieces.get::<Mine>(mine).map(|mine| (mine.at, Mine::RADIUS))
            }
            Job::Carry { .. } => Some((self.nearest_hall(side, at)?.1, Class::Hall.stats().radius)),
            Job::Build { site } => {
                let site = self.pieces.get::<Building>(site).filter(|site| site.unbuilt > 0);
                site.map(|site| (site.body.at, site.body.class.stats().radius))
            }
        };
        let Some((place, radius)) = workplace else { return self.job_near(side, at) };
        let has_arrived = (place - at).is_within(radius + REACH);
        let task = match has_arrived {
            true => Task::Idle,
            false => Task::March { route: self.route_to(place), spread: 2, fights: false },
        };
        self.pieces.get_mut::<Unit>(worker)?.tasks = Pushdown::new(task);
        Some(match job {
            _ if !has_arrived => job,
            Job::Dig { mine, turns: DIGGING_TURNS } => {
                let gold = &mut self.pieces.get_mut::<Mine>(mine)?.gold;
                *gold -= LOAD;
                if *gold == 0 {
                    self.pieces.remove(mine);
                }
                Job::Carry { mine }
            }
            Job::Dig { mine, turns } => Job::Dig { mine, turns: turns + 1 },
            Job::Carry { mine } => {
                self.players[side].gold += LOAD;
                Job::Dig { mine, turns: 0 }
            }
            Job::Build { site } => {
                let site = self.pieces.get_mut::<Building>(site)?;
                site.unbuilt -= 1;
                if site.unbuilt == 0 {
                    cx.emit(Event::Built(site.body));
                }
                job
            }
        })
    }
}

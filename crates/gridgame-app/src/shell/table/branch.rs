//! A second line of play, kept to compare with or to switch to.

use std::mem::swap;
use std::ops::ControlFlow;

use gridgame_core::Moment;
use gridgame_core::state::{diff, layers};
use gridgame_lab::Session;
use gridgame_lab::explain::{Parting, first_difference};
use gridgame_view::{Color, Point, Scene, Ui};

use super::{Role, Table, Watched, sentence};
use crate::shell::{Command, Control, Widget};

const MOST_LISTED: usize = 4;
const MOST_OUTLINED: usize = 10_000;

pub struct Branch {
    session: Watched,
    role: Role,
    present: Moment,
    /// What to call the line in play, and this one.
    titles: [String; 2],
    is_shown: bool,
    ui: Ui,
    scene: Scene,
    parting: Option<Parting>,
    /// The version of the line in play that this one has caught up with.
    version: Option<u64>,
}

impl Table {
    /// Keeps `other` as a second line, in place of any earlier one, whose recording is closed.
    pub fn keep_branch(&mut self, other: Session, titles: [String; 2]) {
        if let Err(error) = self.close_branch() {
            self.complain(error.message);
        }
        self.branch = Some(Box::new(Branch {
            present: other.end(),
            session: Watched::new(other),
            role: Role::Watching,
            titles,
            is_shown: false,
            ui: Ui::default(),
            scene: Scene::new(self.scene.is_terminal()),
            parting: None,
            version: None,
        }));
    }

    pub(super) fn close_branch(&mut self) -> Result<(), gridgame_lab::Error> {
        self.branch.take().map_or(Ok(()), |mut branch| branch.session.close_at(branch.present))
    }

    /// Shows or hides the other line, or with `switch` puts it in play.
    pub(super) fn use_branch(&mut self, switch: bool) {
        let Some(branch) = &mut self.branch else {
            let advice = "There is no other line. Take over a replay to start one.";
            return self.message = Some((advice.into(), Color::ORANGE));
        };
        branch.version = None;
        if !switch {
            return branch.is_shown ^= true;
        }
        let now = self.session.now();
        self.session.swap(&mut branch.session);
        swap(&mut self.role, &mut branch.role);
        swap(&mut self.present, &mut branch.present);
        branch.titles.reverse();
        self.message = Some((format!("Now on: {}", branch.titles[0]), Color::TEXT));
        let moment = now.min(self.present);
        self.look(|timeline| timeline.seek(moment));
    }

    /// Goes to the first tick at which the two lines differ, and shows both.
    pub fn show_parting(&mut self) {
        self.use_branch(false);
        self.follow_branch();
        let parting = self.branch.as_ref().and_then(|branch| branch.parting.as_ref());
        let moment = parting.map_or(Moment::default(), |parting| parting.sides[0].moment);
        self.look(|timeline| timeline.seek(moment));
        self.debugger.is_wanted = true;
    }

    /// Brings the other line to the moment that is shown.
    pub(super) fn follow_branch(&mut self) {
        let is_racing = self.is_racing();
        let Some(branch) = self.branch.as_mut().filter(|branch| branch.is_shown) else { return };
        if branch.version == Some(self.session.version()) {
            return;
        }
        let (now, audience) = (self.session.now(), self.session.audience());
        // Once the lines have parted, later turns cannot change where.
        let is_known = branch.version.is_some()
            && branch.parting.as_ref().is_some_and(|parting| parting.turn < self.present.turns);
        let titles = branch.titles.each_ref().map(String::as_str);
        branch.session.show_to(audience);
        let followed = branch.session.change(|other| {
            other.travel(|theirs| {
                theirs.seek(now);
                (!is_known && !is_racing).then(|| {
                    self.session.change(|session| {
                        session.travel(|ours| first_difference([ours, theirs], audience, titles))
                    })
                })
            })
        });
        branch.version = Some(self.session.version());
        match followed.and_then(Option::transpose) {
            Ok(Some(parting)) => branch.parting = parting,
            Ok(None) => {}
            Err(panic) => self.complain(sentence(&panic)),
        }
    }

    /// The titles of the two boards, while both are shown.
    pub(super) fn captions(&self) -> Option<[String; 2]> {
        let branch = self.branch.as_ref().filter(|branch| branch.is_shown)?;
        let [ours, mut theirs] = branch.titles.clone();
        if branch.session.now() != self.session.now() {
            theirs += &format!(", at {}", branch.session.now());
        }
        Some([ours, theirs])
    }

    /// The other line's picture, with the cells outlined in which it differs.
    pub fn draw_branch(&mut self, viewport: Point) -> Option<&Scene> {
        let branch = self.branch.as_mut().filter(|branch| branch.is_shown)?;
        let (model, scene) = (branch.session.seen(), &mut branch.scene);
        (scene.camera, branch.ui.seat) = (self.scene.camera.clone(), self.ui.seat);
        scene.set_time(branch.session.now().turns, 1.0);
        self.game.view.draw(model, viewport, scene, &mut branch.ui);
        let overlay = self.debugger.overlay_of(model).filter(|_| self.debugger.is_open());
        overlay.iter().for_each(|layer| scene.overlay(layer));
        let outlined = overlay.or_else(|| layers(model).into_iter().next()).map(|layer| layer.name);
        let mut count = 0;
        diff(self.session.seen(), model, |change| {
            if let Some(cell) = change.cell
                && scene.shows(cell)
                && Some(change.path.to_string()) == outlined
            {
                scene.mark(cell, Color::ORANGE);
            }
            count += 1;
            if count < MOST_OUTLINED { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        Some(scene)
    }

    pub(super) fn branch_buttons(&self) -> Vec<Control> {
        let Some(branch) = &self.branch else { return Vec::new() };
        let compare = Control::action("Compare", "compare", &self.keys).chosen(branch.is_shown);
        vec![compare, Control::action("Switch", "switch", &self.keys)]
    }

    /// Where the lines part.
    pub(super) fn branch_panel(&self) -> Vec<Widget> {
        let Some(branch) = self.branch.as_ref().filter(|branch| branch.is_shown) else {
            return Vec::new();
        };
        let mut panel = vec![Widget::heading("The two lines")];
        let Some(parting) = &branch.parting else {
            panel.push(Widget::dim("They are alike."));
            return panel;
        };
        let label = format!("Part at {}.{}", parting.turn, parting.tick);
        panel.push(Widget::Buttons(vec![Control::new(
            label,
            Command::Seek(parting.sides[0].moment),
        )]));
        for (side, name) in parting.sides.iter().zip(["left", "right"]) {
            let input = side.input.as_deref().filter(|_| !side.has_ended);
            panel.push(Widget::pair(name, input.unwrap_or("no input")));
        }
        panel.extend(parting.differences.iter().take(MOST_LISTED).map(|difference| {
            let [ours, theirs] = &difference.values;
            Widget::Text(format!("{}: {ours} | {theirs}", difference.place()), Color::ORANGE)
        }));
        panel
    }
}

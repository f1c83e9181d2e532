//! Playing a turn-based game, and showing each turn a tick at a time.

use std::time::Duration;

use gridgame_core::Status;
use gridgame_lab::AnyLog;
use gridgame_view::Color;
use gridgame_view::audio::Sound;
use web_time::Instant;

use super::{Role, Table, sentence};

/// The most time that one frame spends on the rules.
pub const FRAME_WORK: Duration = Duration::from_millis(40);
/// How much faster a turn is shown when the next is waiting.
const HURRY: f32 = 4.0;
/// Seconds to take in a turn before a bot or a replay makes the next.
const BREATH: f32 = 0.3;
const LAST_LOOK: f32 = 2.0;

impl Table {
    pub(super) fn run_turns(&mut self, seconds: f32) {
        self.wishes.retain_mut(|(wish, age)| {
            *age += seconds;
            *age < wish.patience()
        });
        let mut left = if self.wishes.is_empty() { seconds } else { seconds * HURRY };
        let start = Instant::now();
        while let Some(rest) = self.ui.finish_motions(left)
            && start.elapsed() < FRAME_WORK
        {
            left = rest;
            self.choose_viewer();
            if self.session.now() < self.present && !self.is_paused {
                self.show_tick();
            } else if let Some(input) = self.next_input(Duration::ZERO) {
                self.submit(&input);
            } else {
                break;
            }
        }
    }

    /// What the bot or the person to move has asked for, if the game is ready for it.
    pub(super) fn next_input(&mut self, wait: Duration) -> Option<String> {
        if !self.is_ready() {
            return None;
        }
        let seat = self.session.player();
        let Some(&bot) = self.seating.get(&seat) else {
            return self.awaits_person().then(|| self.next_wish())?;
        };
        if self.session.now() != self.present || self.is_paused && self.role == Role::Demo {
            return None;
        }
        self.thinker.ask(&self.session, Some(bot));
        let answer = self.thinker.answer(Some(seat), wait)?;
        let stuck = |reason: &String| {
            self.complain(format!("The bot cannot move: {reason}"));
            self.stop_bots();
        };
        answer.inspect_err(stuck).ok()
    }

    /// Adds a turn at the moment that is shown, and stays at its start.
    pub(super) fn submit(&mut self, input: &str) {
        if let Some(remote) = &mut self.remote {
            return (remote.outbox, remote.takes_input) = (Some(input.into()), false);
        }
        match self.session.change(|session| session.submit(input)) {
            Ok(()) => self.take_new_turn(),
            Err(failure) => self.report(input, &failure),
        }
    }

    pub(super) fn take_new_turn(&mut self) {
        (self.present, self.hint) = (self.session.end(), None);
        self.thinker.forget();
        if !self.game.is_real_time() {
            self.ui.selected = None;
        }
    }

    /// Runs the next recorded tick, and animates its events.
    pub(super) fn show_tick(&mut self) {
        if !self.game.is_real_time() {
            self.game.view.draw(self.session.seen(), self.viewport, &mut self.scene, &mut self.ui);
            self.ui.remember(&self.scene);
        }
        match self.step_to_break() {
            Ok(log) => self.animate(&log),
            Err(panic) => {
                self.complain(sentence(&panic));
                self.is_paused = true;
            }
        }
        let now = self.session.now();
        if now.ticks == 0 && !self.is_paused && !self.game.is_real_time() {
            let is_over = self.session.status() != Status::Playing;
            if is_over && self.role == Role::Demo {
                self.ui.wait(LAST_LOOK);
            } else if now < self.present || self.seating.contains_key(&self.session.player()) {
                self.ui.wait(BREATH);
            }
        }
    }

    pub(super) fn animate(&mut self, log: &AnyLog) {
        for event in &log.events {
            self.game.view.animate(self.session.seen(), &**event, &mut self.ui);
        }
        self.sound_ending();
    }

    fn sound_ending(&mut self) {
        let is_beaten_by =
            |seat| self.people().next().is_some() && self.people().all(|person| person != seat);
        let sound = match self.session.status() {
            Status::Playing => return,
            Status::Won(seat) if !is_beaten_by(seat) => Sound::WON,
            Status::Won(_) | Status::Lost => Sound::LOST,
            Status::Draw => Sound::DRAWN,
        };
        self.ui.sound_after(sound);
    }

    /// Asks for a hint, or plays the one that is shown.
    pub(super) fn ask_for_hint(&mut self) {
        if self.awaits_person() && !self.game.is_real_time() {
            match self.hint.take() {
                Some(hint) => self.submit(&hint),
                None => self.thinker.ask(&self.session, None),
            }
        }
    }

    pub(super) fn take_advice(&mut self) {
        match self.thinker.answer(None, Duration::ZERO) {
            Some(Ok(hint)) => self.hint = Some(hint),
            Some(Err(reason)) => self.message = Some((sentence(&reason), Color::ORANGE)),
            None => {}
        }
    }
}

//! Checking and taking in what the host sends. An error ends this guest's game.

use gridgame_core::{Checksum, Seat, Setting};
use gridgame_lab::{Audience, Error, Session, Start};

use super::{Guest, Welcome};
use crate::desync::trace;
use crate::message::{ToGuest, ToHost};
use crate::rollback::Round;
use crate::seen::SeenTurn;
use crate::{Desync, Match};

fn out_of_place() -> Error {
    Error::wrong("the host sent something that makes no sense")
}

impl Guest {
    pub(super) fn take(&mut self, message: ToGuest) -> Result<(), Error> {
        let is_desynced = self.game.as_ref().is_some_and(|game| game.desync.is_some());
        match message {
            ToGuest::Refused(reason) => {
                return Err(Error::unusable(reason).within("the host refuses"));
            }
            ToGuest::End(problem) => self.take_end(problem),
            ToGuest::Trace(trace) => {
                self.playing()?.desync.as_mut().ok_or_else(out_of_place)?.traces[0] = trace;
            }
            _ if is_desynced => {}
            ToGuest::Welcome { game, rules_version, seat, turns } => {
                self.take_welcome(&game, rules_version, seat, turns)?;
            }
            ToGuest::Start { seed, level, settings, checksum } => {
                let settings = settings.into_iter().map(|(key, value)| Setting::new(key, value));
                let origin = Some("the host's setup".into());
                self.take_start(
                    &Start { seed, level, settings: settings.collect(), origin },
                    checksum,
                )?;
            }
            ToGuest::Turn { input, checksum } => self.take_turn(&input, checksum)?,
            ToGuest::View(view) => self.take_view(view)?,
            ToGuest::Company(company) => {
                let game = self.playing()?;
                game.round.take_if(|_| !company.absent.is_empty());
                game.company = company;
            }
            ToGuest::Rejected(reason) => {
                let game = self.playing()?;
                game.rejection = game.pending.take().map(|input| (input, reason));
            }
            ToGuest::Go(number) => {
                let game = self.playing()?;
                let (merger, seat) = game.merger().zip(game.seat).ok_or_else(out_of_place)?;
                let round = Round::new(number, merger, &game.session, seat);
                game.round = Some(round.map_err(Error::wrong)?);
            }
            ToGuest::Relay(relay) => {
                let round = self.playing()?.round.as_mut();
                round.map_or(Ok(()), |round| round.deliver(&relay)).map_err(|_| out_of_place())?;
            }
        }
        self.note_progress();
        Ok(())
    }

    fn playing(&mut self) -> Result<&mut Match, Error> {
        self.game.as_mut().ok_or_else(out_of_place)
    }

    fn note_progress(&mut self) {
        let Some((game, welcome)) = self.game.as_mut().zip(self.welcome) else { return };
        let turns = game.session.end().turns;
        game.is_current =
            turns >= welcome.turns && game.desync.is_none() && self.told_ending.is_none();
        if game.seat.is_none() && turns >= self.joining.last_turn && !self.sees_views {
            self.end(Ok(()));
        }
    }

    fn take_welcome(
        &mut self,
        name: &str,
        version: u32,
        seat: Option<Seat>,
        turns: u32,
    ) -> Result<(), Error> {
        let netcode = self.joining.games.iter().find(|game| game.rules.name == name);
        let netcode = *netcode.ok_or_else(|| {
            Error::unusable(format_args!("the host plays {name:?}, which this program does not"))
        })?;
        if netcode.rules.version != version {
            let ours = netcode.rules.version;
            let versions = format!("rules version {version}, and this program has version {ours}");
            return Err(Error::unusable(format_args!("the host plays {name} under {versions}")));
        }
        (self.welcome, self.dropped_at) = (Some(Welcome { netcode, seat, turns }), None);
        if self.game.is_some() {
            self.send(&ToHost::Ready);
        }
        Ok(())
    }

    fn sit_down(&mut self, welcome: Welcome, session: Session) {
        self.game = Some(Match::new(welcome.netcode, session, welcome.seat));
        self.send(&ToHost::Ready);
    }

    fn take_start(&mut self, start: &Start, checksum: Checksum) -> Result<(), Error> {
        let welcome = self.welcome.ok_or_else(out_of_place)?;
        let mut session = Session::new(&welcome.netcode.rules, start)?;
        if session.checksums()[0] != checksum {
            return Err(Error::unusable(
                "the same setup starts differently at the host: its content or rules are not these",
            ));
        }
        match &self.game {
            None => {
                (self.joining.record)(&mut session)?;
                self.sit_down(welcome, session);
            }
            Some(_) if self.sees_views => self.revealed = Some(session),
            Some(_) => return Err(out_of_place()),
        }
        Ok(())
    }

    fn take_view(&mut self, view: SeenTurn) -> Result<(), Error> {
        let welcome = self.welcome.ok_or_else(out_of_place)?;
        let views = welcome.netcode.views.ok_or_else(out_of_place)?;
        let unreadable = || Error::unusable("the host's model is not of the same form as this one");
        if let Some(game) = &mut self.game {
            game.pending = None;
            let added = game.session.travel(|timeline| (views.add)(timeline, view));
            return added.map_err(Error::wrong)?.ok_or_else(unreadable);
        }
        let timeline = (views.open)(view).ok_or_else(unreadable)?;
        self.sees_views = true;
        self.sit_down(welcome, Session::of_timeline(&welcome.netcode.rules, timeline));
        Ok(())
    }

    fn take_turn(&mut self, input: &str, checksum: Checksum) -> Result<(), Error> {
        let game = self.game.as_mut().ok_or_else(out_of_place)?;
        let seen = self.revealed.as_ref().and_then(|revealed| {
            game.session.checksums().get(revealed.end().turns as usize + 1).copied()
        });
        let session = self.revealed.as_mut().unwrap_or(&mut game.session);
        let turn = session.end().turns + 1;
        game.pending = None;
        if session.play(input).is_err() || session.checksums()[turn as usize] != checksum {
            return self.report_desync(turn);
        }
        let view = || Checksum::of(&*session.model_for(Audience::Seat(game.seat)));
        if seen.is_some_and(|seen| seen != view()) {
            let reason = "the host showed another game than the one that it has revealed";
            return Err(Error::wrong(format_args!("turn {turn}: {reason}")));
        }
        Ok(())
    }

    /// A player's desync stops the game, and the host answers with its side. A spectator leaves.
    fn report_desync(&mut self, turn: u32) -> Result<(), Error> {
        self.adopt_revealed()?;
        let game = self.playing()?;
        let trace = trace(&game.session, turn);
        game.desync = Some(Desync { turn, traces: [String::new(), trace.clone()] });
        game.round = None;
        match game.seat {
            Some(_) => self.send(&ToHost::Desync { turn, trace }),
            None => self.end(Ok(())),
        }
        Ok(())
    }

    fn adopt_revealed(&mut self) -> Result<(), Error> {
        let Some((game, revealed)) = self.game.as_mut().zip(self.revealed.take()) else {
            return Ok(());
        };
        (game.session, self.sees_views) = (revealed, false);
        (self.joining.record)(&mut game.session)
    }

    fn take_end(&mut self, problem: Option<String>) {
        let ending = problem.map_or(Ok(()), |problem| Err(Error::wrong(problem)));
        self.told_ending = Some(ending.and(self.adopt_revealed()));
        self.game.iter_mut().for_each(|game| game.round = None);
        self.send(&ToHost::Done);
    }
}

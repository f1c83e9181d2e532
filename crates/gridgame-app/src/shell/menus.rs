//! What each screen says and offers.

use std::path::PathBuf;

use gridgame_bots::BotSpec;
use gridgame_view::STANDARD_KEYS;

use super::debugger::{HAS_DEBUGGER, offers};
use super::screen::Kind;
use super::widget::hud_controls;
use super::{Command, Control, Shell, Table, Widget};
use crate::IN_BROWSER;
use crate::players::Seating;

pub const LEVELS_ON_A_PAGE: usize = 100;

#[derive(Default)]
pub struct Menu {
    intro: Vec<Widget>,
    pub items: Vec<Control>,
    pub outro: Vec<Widget>,
    /// Whether it covers the board, instead of standing beside it.
    pub is_modal: bool,
}

impl Menu {
    pub fn titled(title: impl ToString) -> Self {
        Self { intro: vec![Widget::Title(title.to_string())], ..Self::default() }
    }

    pub fn add(&mut self, label: impl ToString, command: Command) {
        self.items.push(Control::new(label, command));
    }

    /// A page cannot quit, and has no command line to name a replay on.
    fn add_quit(&mut self) {
        match IN_BROWSER {
            true => self.add("Open a replay", Command::OpenReplay),
            false => self.add("Quit", Command::Action("quit")),
        }
    }

    pub fn widgets(self, cursor: usize) -> Vec<Widget> {
        let items = self.items.into_iter().enumerate();
        let items = items.map(|(place, item)| Widget::Item(item.chosen(place == cursor)));
        self.intro.into_iter().chain(items).chain(self.outro).collect()
    }
}

impl Shell {
    /// The menu of the top screen, unless that is the game itself.
    pub(super) fn menu(&self) -> Option<Menu> {
        Some(match &self.screens.current().kind {
            Kind::Play(_) => return None,
            Kind::Launcher => self.launcher(),
            Kind::Menu(unfinished) => self.main_menu(unfinished.as_ref()),
            Kind::Levels(first) => self.level_picker(*first),
            Kind::Recordings(recordings) => {
                let mut menu = Menu::titled("Replays");
                if recordings.is_empty() {
                    menu.intro.push(Widget::dim("Every game that you play appears here."));
                }
                recordings
                    .iter()
                    .for_each(|(name, path)| menu.add(name, Command::Watch(path.clone())));
                menu.add("Back", Command::Back);
                menu
            }
            Kind::Keys => self.key_list(),
            #[cfg(feature = "net")]
            Kind::Network => self.network_menu(),
            Kind::Pause => Menu { is_modal: true, ..self.pause_menu(self.table()?) },
            Kind::Over(next) => self.last_menu(self.table()?, *next),
            Kind::Dialog(dialog) => {
                let mut menu = Menu {
                    items: hud_controls(&dialog.body),
                    is_modal: true,
                    ..Menu::titled(&dialog.title)
                };
                menu.intro.extend(Widget::facts(&dialog.body));
                if menu.items.is_empty() {
                    menu.add("Close", Command::Back);
                }
                menu
            }
            Kind::HandOver(seat) => {
                let name = self.plan.game.view.seat_name(*seat);
                let mut menu = Menu { is_modal: true, ..Menu::titled(format!("Pass to {name}")) };
                menu.intro.push(Widget::dim("The other player should look away."));
                menu.add("Ready", Command::Back);
                menu
            }
        })
    }

    fn launcher(&self) -> Menu {
        let mut menu = Menu::titled("GridGame");
        for (place, game) in self.home.games.iter().enumerate() {
            menu.add(game.view.title(), Command::ChooseGame(place));
        }
        #[cfg(feature = "net")]
        menu.add("Join a game", Command::Network(super::network::Request::AskForInvite));
        menu.add_quit();
        menu.outro.push(Widget::dim(self.plan.game.view.about()));
        menu
    }

    fn main_menu(&self, unfinished: Option<&(PathBuf, u32)>) -> Menu {
        let game = self.plan.game;
        let mut menu = Menu::titled(game.view.title());
        menu.intro.push(Widget::dim(game.view.about()));
        if let Some((path, turns)) = unfinished {
            menu.add(format_args!("Continue from turn {turns}"), Command::Continue(path.clone()));
        }
        if let Some(Table { session, .. }) = &self.backdrop.table {
            let (seats, bot) = (session.seats(), self.backdrop.opponent.unwrap_or(BotSpec::RANDOM));
            let bots_but = |person| {
                (0..seats).filter(|&seat| Some(seat) != person).map(|seat| (seat, bot)).collect()
            };
            if seats == 1 || game.is_real_time() {
                menu.add("New game", Command::Start(Seating::new()));
            } else {
                for seat in 0..seats {
                    let label = format!("Play as {}", game.view.seat_name(seat));
                    menu.add(label, Command::Start(bots_but(Some(seat))));
                }
                menu.add(format_args!("{seats} people"), Command::Start(Seating::new()));
            }
            if !self.plan.levels.0.is_empty() {
                menu.add("Levels", Command::ShowLevels(None));
            }
            menu.add("Watch a bot", Command::Start(bots_but(None)));
        }
        #[cfg(feature = "net")]
        menu.add("Network", Command::Network(super::network::Request::ShowMenu));
        menu.add("Replays", Command::ShowRecordings);
        menu.add("Keys", Command::ShowKeys);
        match self.home.games.len() {
            1 => menu.add_quit(),
            _ => menu.add("All games", Command::Back),
        }
        menu
    }

    fn level_picker(&self, first: usize) -> Menu {
        let (mut menu, levels) = (Menu::titled("Levels"), &self.plan.levels.0);
        for (place, level) in levels.iter().enumerate().skip(first).take(LEVELS_ON_A_PAGE) {
            menu.add(format_args!("{}. {}", place + 1, level.name()), Command::StartLevel(place));
        }
        if first + LEVELS_ON_A_PAGE < levels.len() {
            menu.add("Later levels", Command::ShowLevels(Some(first + LEVELS_ON_A_PAGE)));
        }
        if first > 0 {
            menu.add("Earlier levels", Command::ShowLevels(Some(first - 1)));
        }
        menu.add("Back", Command::Back);
        menu
    }

    fn key_list(&self) -> Menu {
        let mut menu = Menu::titled("Keys");
        let advice = format!("Change them in {}", self.home.key_path.display());
        menu.intro.extend((!IN_BROWSER).then(|| Widget::dim(advice)));
        let keys = self.home.keys.bindings(Some(self.plan.game));
        let own = self.plan.game.view.keys();
        let standard =
            STANDARD_KEYS.iter().filter(|key| own.iter().all(|own| own.action != key.action));
        for binding in own.iter().chain(standard.filter(|key| offers(key.action))) {
            let key = Some(keys.keys(binding.action).collect::<Vec<_>>().join(" "));
            menu.items.push(Control { key, ..Control::new(binding.action, Command::Back) });
        }
        menu.add("Back", Command::Back);
        menu
    }

    fn pause_menu(&self, table: &Table) -> Menu {
        let mut menu = Menu::titled(if self.is_online() { "Menu" } else { "Paused" });
        menu.add("Resume", Command::Back);
        #[cfg(feature = "net")]
        menu.items.extend(self.invite_buttons());
        if table.is_ours() {
            menu.items.push(Control::action("Restart", "restart", &table.keys));
        }
        menu.items
            .extend(HAS_DEBUGGER.then(|| Control::action("Debugger", "debugger", &table.keys)));
        if cfg!(feature = "sound") {
            let label = if self.is_muted { "Unmute" } else { "Mute" };
            menu.items.push(Control::action(label, "mute", &table.keys));
        }
        menu.add("Keys", Command::ShowKeys);
        self.add_ways_out(&mut menu, table);
        menu
    }

    fn last_menu(&self, table: &Table, next: Option<usize>) -> Menu {
        let mut menu = Menu::titled(table.outcome().0);
        menu.intro.extend(table.ending().map(Widget::text));
        menu.intro.extend(table.scene.hud.stats.iter().cloned().map(Widget::Stat));
        if let Some(next) = next {
            menu.add("Next level", Command::StartLevel(next));
        }
        if table.is_ours() {
            menu.items.push(Control::action("Play again", "restart", &table.keys));
            menu.items.push(Control::action("Undo", "undo", &table.keys));
        }
        menu.items
            .extend(HAS_DEBUGGER.then(|| Control::action("Debugger", "debugger", &table.keys)));
        self.add_ways_out(&mut menu, table);
        menu
    }

    fn add_ways_out(&self, menu: &mut Menu, table: &Table) {
        if !self.plan.levels.0.is_empty() && table.remote.is_none() {
            menu.add("Levels", Command::ShowLevels(None));
        }
        menu.add("Main menu", Command::Leave);
        if IN_BROWSER {
            let file = table.session.recording().map(PathBuf::from).or(table.replay.clone());
            return file
                .into_iter()
                .for_each(|file| menu.add("Download the replay", Command::Download(file)));
        }
        menu.items.push(Control::action("Quit", "quit", &table.keys));
        let file = table.session.recording().filter(|_| !self.is_terminal);
        menu.outro
            .extend(file.map(|file| Widget::dim(format_args!("Recorded in {}", file.display()))));
    }
}

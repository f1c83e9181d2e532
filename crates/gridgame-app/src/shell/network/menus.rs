//! What network play says and offers.

use gridgame_core::Seat;
use gridgame_view::Color;

use super::Request;
use crate::Entry;
use crate::online::Online;
use crate::shell::menus::Menu;
use crate::shell::{Command, Control, Shell, Widget};

impl Shell {
    pub(in crate::shell) fn network_menu(&self) -> Menu {
        let mut menu = Menu::titled("Network");
        #[cfg(not(target_arch = "wasm32"))]
        for (label, address) in [
            ("Host on this computer", std::net::Ipv4Addr::LOCALHOST),
            ("Host on the local network", std::net::Ipv4Addr::UNSPECIFIED),
        ] {
            menu.add(label, Command::Network(Request::Host(address)));
        }
        menu.add("Join with an invite", Command::Network(Request::AskForInvite));
        menu.add("Back", Command::Back);
        menu.outro.push(Widget::dim("A host gets an invite to pass on for each other seat."));
        menu
    }

    /// A button that copies each of a host's invites.
    pub(in crate::shell) fn invite_buttons(&self) -> Vec<Control> {
        let invites = self.network.iter().flat_map(|network| &network.online.invites);
        invites
            .map(|(seat, invite)| copy_button(*seat, invite.to_string(), self.plan.game))
            .collect()
    }
}

fn copy_button(seat: Option<Seat>, invite: String, game: &Entry) -> Control {
    let who =
        seat.map_or_else(|| "to watch".into(), |seat| format!("for {}", game.view.seat_name(seat)));
    Control::new(format_args!("Copy invite {who}"), Command::Network(Request::Copy(invite)))
}

/// Who is connected, and the invites of those who are not.
pub fn panel(online: &Online, game: &Entry) -> Vec<Widget> {
    let Some(state) = online.peer.game() else { return Vec::new() };
    let (company, mut panel) = (state.company(), vec![Widget::heading("Network")]);
    if online.peer.ending().is_some() {
        panel.push(Widget::dim("The network game has ended."));
        return panel;
    } else if !state.is_current() {
        panel.push(Widget::Text("Reaching the host…".into(), Color::ORANGE));
        return panel;
    }
    let invite =
        |seat| online.invites.iter().find(|other| other.0 == seat).map(|it| it.1.to_string());
    let button = |seat| Some(Widget::Buttons(vec![copy_button(seat, invite(seat)?, game)]));
    for seat in 0..state.session().seats() {
        let name = game.view.seat_name(seat);
        if company.absent.contains(&seat) {
            panel.push(Widget::Text(format!("Waiting for {name} to join"), Color::ORANGE));
            panel.extend(invite(Some(seat)).map(Widget::dim).into_iter().chain(button(Some(seat))));
        } else {
            panel.push(Widget::pair(
                name,
                if state.seat() == Some(seat) { "you" } else { "connected" },
            ));
        }
    }
    if company.spectators > 0 {
        let you = if state.seat().is_none() { ", with you" } else { "" };
        panel.push(Widget::pair("Watching", format_args!("{}{you}", company.spectators)));
    }
    panel.extend(button(None));
    panel
}

//! Passing the sounds of the game in play to the audio service.

use gridgame_view::Color;
use gridgame_view::audio::Audio;

use super::Shell;
use super::screen::Screen;

impl Shell {
    /// The demo behind the menus is on no screen, and so is never heard.
    pub(super) fn play_sounds(&mut self) {
        let Some(table) = self.screens.stack_mut().find_map(Screen::table_mut) else { return };
        let audio = self.home.services.get::<dyn Audio>();
        table.ui.take_sounds().filter(|_| !self.is_muted).for_each(|sound| audio.play(sound));
    }

    pub(super) fn toggle_mute(&mut self) {
        self.is_muted ^= true;
        let text = match (cfg!(feature = "sound"), self.is_muted) {
            (false, _) => "This program was built without sound.",
            (true, true) => "Sound off",
            (true, false) => "Sound on",
        };
        self.say(text.into(), Color::TEXT);
    }
}

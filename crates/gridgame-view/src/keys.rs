//! Which key does what.

/// An action, and the keys that do it unless the player says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Binding {
    /// The action's name, in lower case. It is shown as help, and names it in the key file.
    pub action: &'static str,
    /// Keys with spaces between them: a character, or a name such as `up`, `space` or `f1`.
    pub keys: &'static str,
}

impl Binding {
    /// Binds `keys` to `action`.
    pub const fn new(action: &'static str, keys: &'static str) -> Self {
        Self { action, keys }
    }
}

/// The actions that every game has. A game's own keys take precedence over these.
pub const STANDARD_KEYS: &[Binding] = &[
    Binding::new("up", "up w"),
    Binding::new("down", "down s"),
    Binding::new("left", "left a"),
    Binding::new("right", "right d"),
    Binding::new("select", "enter space"),
    Binding::new("menu", "esc"),
    Binding::new("quit", "q"),
    Binding::new("undo", "z u"),
    Binding::new("redo", "y"),
    Binding::new("rewind", "backspace"),
    Binding::new("restart", "r"),
    Binding::new("hint", "h"),
    Binding::new("mute", "f8"),
    Binding::new("type", "/"),
    Binding::new("debugger", "tab"),
    Binding::new("pause", "p"),
    Binding::new("slower", "n"),
    Binding::new("faster", "m"),
    Binding::new("tick-back", ","),
    Binding::new("tick-forward", "."),
    Binding::new("phase-back", "["),
    Binding::new("phase-forward", "]"),
    Binding::new("turn-back", "pageup"),
    Binding::new("turn-forward", "pagedown"),
    Binding::new("to-start", "home"),
    Binding::new("to-end", "end"),
    Binding::new("overlay", "o"),
    Binding::new("tree", "t"),
    Binding::new("break", "f9"),
    Binding::new("run-back", "f4"),
    Binding::new("run-forward", "f5"),
    Binding::new("compare", "v"),
    Binding::new("switch", "f6"),
    Binding::new("zoom-in", "+ ="),
    Binding::new("zoom-out", "-"),
    Binding::new("zoom-reset", "0"),
    Binding::new("pan-up", "i"),
    Binding::new("pan-down", "k"),
    Binding::new("pan-left", "j"),
    Binding::new("pan-right", "l"),
];

const KEY_NAMES: &str = "up down left right enter space esc tab backspace delete insert home end \
    pageup pagedown f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12";

/// The keys in force for one game.
#[derive(Clone, Debug)]
pub struct Bindings {
    /// Keys and their actions. The first entry for a key wins.
    entries: Vec<(String, &'static str)>,
}

impl Bindings {
    /// The standard keys, and a game's `own`.
    pub fn new(own: &[Binding]) -> Self {
        let entries = own.iter().chain(STANDARD_KEYS).flat_map(|binding| {
            binding.keys.split_whitespace().map(|key| (key.to_owned(), binding.action))
        });
        Self { entries: entries.collect() }
    }

    /// A key's name as the bindings spell it.
    ///
    /// # Errors
    /// If there is no such key.
    pub fn key_named(name: &str) -> Result<String, String> {
        let key = match name.trim().to_lowercase().replace([' ', '_'], "").as_str() {
            "escape" => "esc".to_owned(),
            "return" => "enter".to_owned(),
            "" if name == " " => "space".to_owned(),
            key => key.strip_prefix("arrow").unwrap_or(key).to_owned(),
        };
        if key.chars().count() == 1 || KEY_NAMES.split(' ').any(|known| known == key) {
            return Ok(key);
        }
        Err(format!("there is no key {name:?}; use one character, or one of: {KEY_NAMES}"))
    }

    /// Makes `keys` the only ones for `action`, taking them from any other action.
    pub fn rebind(&mut self, action: &'static str, keys: &[String]) {
        self.entries.retain(|(key, bound)| *bound != action && !keys.contains(key));
        self.entries.extend(keys.iter().map(|key| (key.clone(), action)));
    }

    /// What a key does.
    pub fn action(&self, key: &str) -> Option<&'static str> {
        self.entries.iter().find(|entry| entry.0 == key).map(|entry| entry.1)
    }

    /// The keys that do `action`.
    pub fn keys(&self, action: &str) -> impl Iterator<Item = &str> {
        let keys = self.entries.iter().filter(move |entry| entry.1 == action);
        keys.map(|entry| entry.0.as_str()).filter(move |key| self.action(key) == Some(action))
    }
}

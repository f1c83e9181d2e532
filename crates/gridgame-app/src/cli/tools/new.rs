//! `new`: starting a project.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use gridgame_lab::Error;

use super::Console;

/// What the template calls its game.
const STAND_IN: &str = "my-game";
const FILES: [(&str, &str); 7] = [
    ("Cargo.toml", include_str!("../../../template/Cargo.toml.in")),
    ("README.md", include_str!("../../../template/README.md")),
    ("src/main.rs", include_str!("../../../template/src/main.rs")),
    ("src/rules.rs", include_str!("../../../template/src/rules.rs")),
    ("src/view.rs", include_str!("../../../template/src/view.rs")),
    ("scenarios/corner.scenario", include_str!("../../../template/scenarios/corner.scenario")),
    (".gitignore", "/target\n"),
];
/// Names that Cargo refuses for a program, and the framework's own.
const TAKEN: [&str; 6] = ["build", "deps", "examples", "incremental", "test", "gridgame"];

/// Start a project: a small game that builds and runs, with a test and a scenario
#[derive(clap::Args)]
pub struct New {
    /// The folder to make, whose last part names the game
    name: PathBuf,
    /// Depend on this checkout of GridGame [default: the one that built this program, if it is
    /// still there, or else the published crate]
    #[arg(long, value_name = "CHECKOUT")]
    path: Option<PathBuf>,
    /// Depend on GridGame in this git repository
    #[arg(long, value_name = "URL", conflicts_with = "path")]
    git: Option<String>,
}

impl New {
    pub fn run(self, console: &mut Console) -> Result<(), Error> {
        let (folder, game, source) = (&self.name, self.game_name()?, self.source()?);
        let write = || -> io::Result<()> {
            fs::create_dir_all(folder)?;
            if fs::read_dir(folder)?.any(|entry| !entry.is_ok_and(|it| it.file_name() == ".git")) {
                return Err(io::Error::other("the folder exists and is not empty"));
            }
            FILES.iter().try_for_each(|(name, text)| {
                let (path, text) = (folder.join(name), text.replace(STAND_IN, game));
                fs::create_dir_all(path.parent().unwrap_or(folder))?;
                fs::write(path, text.replace("{ SOURCE", &format!("{{ {source}")))
            })
        };
        write().map_err(|error| Error::in_file(folder, error))?;
        let folder = folder.display();
        console.line(format_args!("Made {folder}, on GridGame from {source}."))?;
        console.line(format_args!("To play it, go there and enter: cargo run"))
    }

    fn game_name(&self) -> Result<&str, Error> {
        let name = self.name.file_name().and_then(|name| name.to_str()).unwrap_or_default();
        let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
        let problem = if !name.starts_with(|first: char| first.is_ascii_alphabetic()) {
            "a game's name must start with a letter"
        } else if !name.chars().all(is_plain) {
            "a game's name may hold only letters, digits, - and _"
        } else if TAKEN.contains(&name) || name.starts_with("gridgame-") {
            "that name is taken by Cargo or by GridGame"
        } else {
            return Ok(name);
        };
        Err(Error::in_file(&self.name, problem))
    }

    /// Where the dependency comes from, as TOML.
    fn source(&self) -> Result<String, Error> {
        let own = || facade_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."));
        let (key, value) = match (&self.git, &self.path) {
            (Some(url), _) => ("git", url.clone()),
            (_, Some(checkout)) => {
                let missing = || Error::in_file(checkout, "this is not a checkout of GridGame");
                ("path", facade_in(checkout).ok_or_else(missing)?)
            }
            _ => own().map_or(("version", env!("CARGO_PKG_VERSION").into()), |own| ("path", own)),
        };
        // A JSON string is also a TOML string.
        Ok(format!("{key} = {}", serde_json::Value::from(value)))
    }
}

/// The folder of the `gridgame` crate, given a checkout or that folder itself.
fn facade_in(checkout: &Path) -> Option<String> {
    let folders = [checkout.join("crates/gridgame"), checkout.join("../gridgame")];
    let folder = folders.iter().find(|folder| folder.join("src/lib.rs").is_file())?;
    folder.canonicalize().ok()?.into_os_string().into_string().ok()
}

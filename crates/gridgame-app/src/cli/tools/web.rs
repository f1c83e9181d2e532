//! `web`: builds this program for a browser.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use gridgame_lab::Error;
use gridgame_view::Color;

use super::Console;
use crate::Entry;

const TARGET: &str = "wasm32-unknown-unknown";
const PAGE: &str = include_str!("../../web/site/index.html");
const WORKER: &str = include_str!("../../web/site/worker.js");
/// The line by which a page is known to be one that may be replaced.
const MARK: &str = r#"<meta name="generator" content="GridGame">"#;
/// The project's release profile, made small. A game must overflow as it does elsewhere.
const PROFILE: [&str; 4] = [
    "--profile=web",
    "--config=profile.web.inherits='release'",
    "--config=profile.web.opt-level='s'",
    "--config=profile.web.overflow-checks=true",
];

/// Build a static site that plays this program in a browser; run it in the project's folder
#[derive(clap::Args)]
pub struct Web {
    /// The folder to write
    #[arg(long, value_name = "FOLDER", default_value = "target/site")]
    out: PathBuf,
    /// More options for `cargo build`, such as features
    #[arg(last = true, value_name = "CARGO_OPTIONS")]
    options: Vec<String>,
}

impl Web {
    pub fn run(self, games: &[Entry], console: &mut Console) -> Result<(), Error> {
        let page = self.out.join("index.html");
        if page.exists() && !fs::read_to_string(&page).is_ok_and(|old| old.contains(MARK)) {
            return Err(Error::in_file(
                &page,
                "this command did not write it; choose another --out",
            ));
        }
        check_tools()?;
        let mut bind = Command::new("wasm-bindgen");
        bind.args(["--target=web", "--no-typescript", "--remove-name-section", "--out-name=game"]);
        output(bind.arg("--out-dir").arg(&self.out).arg(self.compile()?))?;
        for (path, text) in [(page, fill_page(games)), (self.out.join("worker.js"), WORKER.into())]
        {
            fs::write(&path, text).map_err(|error| Error::in_file(&path, error))?;
        }
        let folder = self.out.display();
        console.line(format_args!("The site is in {folder}. To try it:"))?;
        console.line(format_args!("  python3 -m http.server --bind 127.0.0.1 --directory {folder}"))
    }

    /// Compiles the binary or example that is running, and returns the WebAssembly file.
    fn compile(&self) -> Result<PathBuf, Error> {
        let program = env::current_exe().map_err(Error::unusable)?;
        let is_example = program.parent().is_some_and(|folder| folder.ends_with("examples"));
        let mut cargo = Command::new("cargo");
        cargo.args(["build", "--message-format=json-render-diagnostics", "--target", TARGET]);
        cargo.arg(if is_example { "--example" } else { "--bin" });
        cargo.args(program.file_stem()).args(PROFILE).args(&self.options);
        let built = output(&mut cargo)?.lines().rev().find_map(|line| {
            let message: serde_json::Value = serde_json::from_str(line).ok()?;
            message["executable"].as_str().map(PathBuf::from)
        });
        built.ok_or_else(|| Error::unusable("cargo built no program"))
    }
}

/// Names everything that is missing, before the long build.
fn check_tools() -> Result<(), Error> {
    let package = output(Command::new("cargo").args(["pkgid", "wasm-bindgen"]));
    let package = package.map_err(|error| {
        error.within("run this in the folder of a project that uses gridgame's `window` feature")
    })?;
    let version = package.trim().rsplit('@').next().unwrap_or_default();
    let mut missing = String::new();
    let library =
        output(Command::new("rustc").args(["--print=target-libdir", "--target", TARGET]))?;
    if !Path::new(library.trim()).is_dir() {
        missing += &format!("\n  rustup target add {TARGET}");
    }
    let found = output(Command::new("wasm-bindgen").arg("--version")).unwrap_or_default();
    if found.split_whitespace().nth(1) != Some(version) {
        missing += &format!("\n  cargo install wasm-bindgen-cli --locked --version {version}");
    }
    match missing.is_empty() {
        true => Ok(()),
        false => Err(Error::unusable(format_args!("a site needs more tools; run{missing}"))),
    }
}

/// Runs a tool, which reports its own errors and progress.
fn output(command: &mut Command) -> Result<String, Error> {
    let output = command.stderr(Stdio::inherit()).output();
    let tool = command.get_program().display();
    match output {
        Ok(output) if output.status.success() => Ok(String::from_utf8_lossy(&output.stdout).into()),
        Ok(_) => Err(Error::unusable(format_args!("{tool} failed"))),
        Err(error) => Err(Error::unusable(format_args!("cannot run {tool}: {error}"))),
    }
}

fn fill_page(games: &[Entry]) -> String {
    let colors =
        [("{background}", Color::BACKGROUND), ("{text}", Color::TEXT), ("{accent}", Color::ACCENT)];
    let page = colors.into_iter().fold(PAGE.to_owned(), |page, (name, Color([r, g, b, _]))| {
        page.replace(name, &format!("rgb({r} {g} {b})"))
    });
    page.replace("{title}", &html_escape::encode_text(Entry::program_title(games)))
}

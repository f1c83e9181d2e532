//! Where a playtest's result goes: text or JSON, an HTML report, and replays.

use std::fs;
use std::path::{Path, PathBuf};

use gridgame_bots::playtest::{self, Distribution, Heat, Report};
use gridgame_core::Setting;
use gridgame_core::grid::Layer;
use gridgame_lab::{Error, Start};
use serde_json::{Value, json};

use super::{html, tables};
use crate::Entry;
use crate::cli::tools::{Console, solve};

#[derive(clap::Args)]
pub struct Output {
    /// Print the result as a line of JSON
    #[arg(long)]
    json: bool,
    /// Also write a page with charts
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    /// Keep replays of the extreme games in this folder [default with --report: FILE-replays]
    #[arg(long, value_name = "FOLDER")]
    replays: Option<PathBuf>,
}

impl Output {
    /// Refuses a bad path before the games are played.
    pub fn check(&self) -> Result<(), Error> {
        let Some(path) = &self.report else { return Ok(()) };
        let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
        if ending != "html" && ending != "htm" {
            return Err(Error::in_file(path, "a report's name must end in .html"));
        }
        match path.parent().filter(|folder| *folder != "" && !folder.is_dir()) {
            Some(folder) => Err(Error::in_file(folder, "there is no such folder")),
            None => Ok(()),
        }
    }

    /// The files come first, so that a closed pipe does not lose them.
    pub fn show(&self, game: &Entry, report: &Report, console: &mut Console) -> Result<(), Error> {
        if let Some(path) = &self.report {
            match fs::write(path, html::page(game, report)) {
                Ok(()) => console.remark(format_args!("report: {}", path.display())),
                Err(error) => console.report(&Error::in_file(path, error)),
            }
        }
        let beside_report = self.report.as_deref().map(|path| {
            path.with_file_name(format!(
                "{}-replays",
                path.file_stem().unwrap_or_default().display()
            ))
        });
        if let Some(folder) = self.replays.clone().or(beside_report) {
            match keep_replays(game, report, &folder) {
                Ok(()) => console.remark(format_args!("replays: {}", folder.display())),
                Err(error) => console.report(&error),
            }
        }
        console.line(if self.json { as_json(report).to_string() } else { as_text(game, report) })
    }
}

fn keep_replays(game: &Entry, report: &Report, folder: &Path) -> Result<(), Error> {
    fs::create_dir_all(folder).map_err(|error| Error::in_file(folder, error))?;
    report.extremes().into_iter().try_for_each(|(name, entry, extreme)| {
        let start = Start {
            seed: extreme.seed,
            level: Some(entry.level.clone()).filter(|level| !level.is_empty()),
            settings: entry.setup.iter().map(|(key, value)| Setting::new(key, value)).collect(),
            origin: None,
        };
        let inputs = (game.analyses.inputs)(entry, extreme.seed, report.plan.turns)?;
        solve::record(game, &start, &inputs, &folder.join(format!("{name}.jsonl")))
    })
}

/// The report itself, which `merge` reads, after a `summary` of each entry in order of rank.
fn as_json(report: &Report) -> Value {
    let spread = |values: &Distribution| {
        let [least, median, most] = [0, 50, 100].map(|percent| values.percentile(percent));
        json!({"mean": values.mean(), "least": least, "median": median, "most": most})
    };
    let summary = |playtest::Entry { level, bots, tally, .. }: &playtest::Entry| {
        let win_rates: Vec<_> =
            (0..=u8::MAX).zip(bots).map(|(seat, _)| tally.win_rate(seat)).collect();
        json!({
            "level": level, "bots": bots, "games": tally.games, "win_rates": win_rates,
            "score": spread(&tally.scores), "turns": spread(&tally.lengths),
        })
    };
    let mut json = json!(report);
    json["summary"] = report.ranked().into_iter().map(summary).collect();
    json
}

fn as_text(game: &Entry, report: &Report) -> String {
    let mut parts = vec![tables::heading(game, report)];
    if report.entries.len() > 1 {
        parts.push(tables::ranking(game, report).to_string());
    }
    if !tables::has_several_levels(report) {
        for entry in &report.entries {
            parts.push(tables::results(game, report, entry).to_string());
            parts.push(tables::spreads(&entry.tally).to_string());
            parts.extend(heat_as_text(&entry.tally.heat));
        }
    }
    parts.push(tables::extremes(report).to_string());
    parts.join("\n\n")
}

fn heat_as_text(heat: &Heat) -> Option<String> {
    const SHADES: [&str; 4] = ["░░", "▒▒", "▓▓", "██"];
    let map = heat.overview(40)?;
    let shade =
        |&count: &u64| map.glow(count).map_or("··", |glow| SHADES[(3.99 * glow) as usize]);
    let rows = map.blocks.as_slice().chunks(map.blocks.size().width as usize);
    let rows: Vec<String> = rows.map(|row| row.iter().map(shade).collect()).collect();
    Some(format!(
        "Cells played, from ░░ {} to ██ {} times\n{}",
        map.least,
        map.most,
        rows.join("\n")
    ))
}

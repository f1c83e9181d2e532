//! A playtest's figures as tables, which the terminal and the HTML report both show.

use std::fmt::{self, Display, Formatter};

use gridgame_bots::playtest::{self, Distribution, Effort, Rate, Report, Tally};

use crate::Entry;

#[derive(Default)]
pub struct Table {
    pub header: Vec<String>,
    /// Each row's cells, and the rate that a chart should show for it.
    pub rows: Vec<(Vec<String>, Option<Rate>)>,
}

impl Table {
    fn new(header: &[&str]) -> Self {
        Self { header: header.iter().map(|&name| name.into()).collect(), rows: Vec::new() }
    }

    /// Drops the columns that are blank in every row.
    fn trimmed(mut self) -> Self {
        for column in (0..self.header.len()).rev() {
            if self.rows.iter().all(|(cells, _)| cells[column].is_empty()) {
                self.header.remove(column);
                self.rows.iter_mut().for_each(|(cells, _)| _ = cells.remove(column));
            }
        }
        self
    }
}

impl Display for Table {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        const WIDEST: usize = 60;
        let rows = || [&self.header].into_iter().chain(self.rows.iter().map(|(cells, _)| cells));
        let width = |column: usize| rows().map(|row| row[column].chars().count()).max();
        let widths: Vec<_> = (0..self.header.len()).filter_map(width).collect();
        let line = |row: &Vec<String>| {
            let pad = |(cell, &width): (&String, &usize)| format!("{cell:0$}  ", width.min(WIDEST));
            row.iter().zip(&widths).map(pad).collect::<String>().trim_end().replace('\n', " ")
        };
        f.write_str(&rows().map(line).collect::<Vec<_>>().join("\n"))
    }
}

pub fn has_several_levels(report: &Report) -> bool {
    report.entries.iter().any(|entry| entry.level != report.entries[0].level)
}

pub fn heading(game: &Entry, report: &Report) -> String {
    let (first, seed) = (&report.entries[0], report.plan.seed);
    let level = match first.level.as_str() {
        _ if has_several_levels(report) => ", levels from easiest to hardest".into(),
        "" => String::new(),
        level => format!(", {level}"),
    };
    let each = if report.entries.len() > 1 { " each" } else { "" };
    let shards: Vec<_> = report.shards.iter().map(u32::to_string).collect();
    let shards = match report.shard_count {
        1 => String::new(),
        all => format!(" (shard {} of {all})", shards.join(", ")),
    };
    let games =
        format!("{} game{}", first.tally.games, if first.tally.games == 1 { "" } else { "s" });
    format!("{}{level}: {games}{each} from seed {seed}{shards}", game.view.title())
}

/// The rate and its interval.
fn rate_cells(Rate { rate, low, high }: Rate) -> [String; 2] {
    [format!("{:.1}%", 100.0 * rate), format!("{:.1}% to {:.1}%", 100.0 * low, 100.0 * high)]
}

pub fn lineup(entry: &playtest::Entry) -> String {
    entry.bots.iter().map(ToString::to_string).collect::<Vec<_>>().join(" v ")
}

pub fn ranking(game: &Entry, report: &Report) -> Table {
    let wins = match report.entries[0].bots.len() {
        1 => "Won".into(),
        _ => format!("{} wins", game.view.seat_name(0)),
    };
    let mut table =
        Table::new(&["Level", "Bots", &wins, "95% interval", "Mean score", "Mean turns", "Solver"]);
    for entry in report.ranked() {
        let (tally, rate) = (&entry.tally, entry.tally.win_rate(0));
        let [won, interval] = rate_cells(rate);
        let [score, turns] =
            [&tally.scores, &tally.lengths].map(|all| format!("{:.1}", all.mean()));
        let solver = entry.solver.as_ref().map(|Effort { result, cost, work }| match cost {
            Some(cost) => format!("cost {cost}, tried {work}"),
            None => result.clone(),
        });
        let solver = solver.unwrap_or_default();
        let cells = vec![entry.level.clone(), lineup(entry), won, interval, score, turns, solver];
        table.rows.push((cells, Some(rate)));
    }
    table.trimmed()
}

/// How the games ended, which for several seats shows their balance.
pub fn results(game: &Entry, report: &Report, entry: &playtest::Entry) -> Table {
    let tally = &entry.tally;
    let wins = (0..=u8::MAX).zip(&entry.bots).map(|(seat, bot)| {
        let who = match entry.bots.len() {
            1 => format!("Won by {bot}"),
            _ => format!("Won by {} ({bot})", game.view.seat_name(seat)),
        };
        (who, tally.wins.get(&seat).copied().unwrap_or(0))
    });
    let stopped = format!("Stopped at turn {}", report.plan.turns);
    let others =
        [("Drawn".into(), tally.draws), ("Lost".into(), tally.losses), (stopped, tally.unfinished)];
    let mut table = Table::new(&["Result", "Games", "Rate", "95% interval"]);
    for (name, games) in wins.chain(others.into_iter().filter(|&(_, games)| games > 0)) {
        let rate = Rate::new(games, tally.games);
        let [share, interval] = rate_cells(rate);
        table.rows.push((vec![name, games.to_string(), share, interval], Some(rate)));
    }
    table
}

pub fn spreads(tally: &Tally) -> Table {
    let row = |(name, values): (&str, &Distribution)| {
        let marks = [0, 10, 50, 90, 100].map(|percent| values.percentile(percent).to_string());
        ([name.into(), format!("{:.1}", values.mean())].into_iter().chain(marks).collect(), None)
    };
    let has_score = tally.scores.counts.keys().any(|&score| score != 0);
    let scores = has_score.then_some(("Score", &tally.scores));
    let rows = scores.into_iter().chain([("Turns", &tally.lengths)]).map(row).collect();
    Table { rows, ..Table::new(&["", "Mean", "Least", "10%", "Median", "90%", "Most"]) }
}

pub fn extremes(report: &Report) -> Table {
    let mut table = Table::new(&["Extreme", "Value", "Seed", "Level", "Bots"]);
    for (name, entry, game) in report.extremes() {
        let (value, seed) = (game.value.to_string(), game.seed.to_string());
        table.rows.push((vec![name.into(), value, seed, entry.level.clone(), lineup(entry)], None));
    }
    table.trimmed()
}

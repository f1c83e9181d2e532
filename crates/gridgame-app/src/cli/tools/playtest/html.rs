//! A playtest as one page that needs no other file and runs no script.

use gridgame_bots::playtest::{self, Distribution, Heat, Rate, Report};
use gridgame_core::grid::{Layer, Pos, Size};

use super::tables::{self, Table};
use crate::Entry;

pub fn page(game: &Entry, report: &Report) -> String {
    let heading = tables::heading(game, report);
    let (title, heading) = (text("title", &heading), text("h1", &heading));
    let section = |figures: Table| format!("<section>{}</section>\n", table(&figures));
    let ranking = (report.entries.len() > 1).then(|| section(tables::ranking(game, report)));
    let entries: String = report.ranked().into_iter().map(|e| details(game, report, e)).collect();
    let (ranking, extremes) = (ranking.unwrap_or_default(), section(tables::extremes(report)));
    format!(
        r#"<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
{title}<style>{style}</style></head>
<body>{heading}
{ranking}{entries}{extremes}</body></html>
"#,
        style = include_str!("report.css"),
    )
}

/// An element of plain text. Names of games, seats and levels reach the page only through this.
fn text(tag: &str, text: &str) -> String {
    format!("<{tag}>{}</{tag}>", html_escape::encode_text(text))
}

fn details(game: &Entry, report: &Report, entry: &playtest::Entry) -> String {
    let (tally, results) = (&entry.tally, table(&tables::results(game, report, entry)));
    let open = if tables::has_several_levels(report) { "" } else { " open" };
    let (level, bots) = (text("b", &entry.level), text("span", &tables::lineup(entry)));
    let charts =
        [histogram("Score", &tally.scores), histogram("Turns", &tally.lengths), heat(&tally.heat)];
    let charts: String = charts.into_iter().flatten().collect();
    let spreads = table(&tables::spreads(tally));
    format!(
        r#"<details{open}><summary>{level} {bots}</summary>
{results}<div class="charts">{charts}</div>{spreads}</details>
"#
    )
}

fn table(table: &Table) -> String {
    let row = |tag, cells: &[String], rate: Option<Rate>| {
        let cells = cells.iter().map(|cell| text(tag, cell)).chain(rate.map(rate_bar));
        format!("<tr>{}</tr>\n", cells.collect::<String>())
    };
    let rows: String = table.rows.iter().map(|(cells, rate)| row("td", cells, *rate)).collect();
    format!("<table>{}{rows}</table>", row("th", &table.header, None))
}

/// A bar for the rate, and a line across its interval.
fn rate_bar(Rate { rate, low, high }: Rate) -> String {
    let [rate, low, high] = [rate, low, high].map(|share| 100.0 * share);
    format!(
        r#"<td><svg class="rate" viewBox="0 0 100 8" aria-hidden="true">
<rect class="ground" width="100" height="8"/><rect width="{rate:.1}" height="8"/>
<path d="M{low:.1} 1v6v-3H{high:.1}v-3v6"/></svg></td>"#
    )
}

/// `None` if every game had the same value.
fn histogram(name: &str, values: &Distribution) -> Option<String> {
    let bars = values.histogram(24);
    let [(first, _), .., (last, _)] = &bars[..] else { return None };
    let tallest = bars.iter().map(|&(_, games)| games).max()?.max(1);
    let (pitch, first, last) = (240.0 / bars.len() as f64, first.start(), last.end());
    let bar = |place: usize| {
        let (range, games) = &bars[place];
        let (x, width) = (place as f64 * pitch, pitch - 1.0);
        let height = 120.0 * *games as f64 / tallest as f64;
        let (y, from, to) = (120.0 - height, range.start(), range.end());
        format!(
            r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}">
<title>{from} to {to}: {games} games</title></rect>"#
        )
    };
    let bars: String = (0..bars.len()).map(bar).collect();
    Some(format!(
        r#"<figure><figcaption>{name} <span>tallest bar: {tallest} games</span></figcaption>
<svg viewBox="0 0 240 136" role="img" aria-label="{name} histogram">
<rect class="ground" y="120" width="240" height="1"/>{bars}
<text y="133">{first}</text><text x="240" y="133" text-anchor="end">{last}</text></svg></figure>"#
    ))
}

fn heat(heat: &Heat) -> Option<String> {
    let map = heat.overview(64)?;
    let (Size { width, height }, least, most) = (map.blocks.size(), map.least, map.most);
    let cell = |(Pos { x, y }, &count): (Pos, &u64)| {
        let (glow, cell) = (0.15 + 0.85 * map.glow(count)?, Pos::new(x, y) * map.scale);
        Some(format!(
            r#"<rect x="{x}" y="{y}" width="1" height="1" opacity="{glow:.2}">
<title>{cell}: {count}</title></rect>"#
        ))
    };
    let cells: String = map.blocks.iter().filter_map(cell).collect();
    Some(format!(
        r#"<figure><figcaption>Cells played <span>{least} to {most} times</span></figcaption>
<svg class="heat" viewBox="0 0 {width} {height}" role="img" aria-label="Heat map">
<rect class="ground" width="{width}" height="{height}"/>{cells}</svg></figure>"#
    ))
}

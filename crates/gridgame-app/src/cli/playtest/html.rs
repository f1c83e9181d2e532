//! A playtest as one page that needs no other file and runs no script.

use gridgame_bots::playtest::{self, Distribution, Heat, Rate, Report};
use gridgame_core::grid::Layer;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::tables::{self, Table};
use crate::Entry;

pub fn page(game: &Entry, report: &Report) -> Markup {
    let heading = tables::heading(game, report);
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (heading) }
                style { (PreEscaped(include_str!("report.css"))) }
            }
            body {
                h1 { (heading) }
                @if report.entries.len() > 1 {
                    section { (table(&tables::ranking(game, report))) }
                }
                @for entry in report.ranked() {
                    details open[!tables::has_several_levels(report)] {
                        summary { (entry.level) " " span { (tables::lineup(entry)) } }
                        (details(game, report, entry))
                    }
                }
                section { (table(&tables::extremes(report))) }
            }
        }
    }
}

fn details(game: &Entry, report: &Report, entry: &playtest::Entry) -> Markup {
    html! {
        (table(&tables::results(game, report, entry)))
        div.charts {
            (histogram("Score", &entry.tally.scores))
            (histogram("Turns", &entry.tally.lengths))
            (heat_map(&entry.tally.heat))
        }
        (table(&tables::spreads(&entry.tally)))
    }
}

fn table(table: &Table) -> Markup {
    html! {
        table {
            tr { @for name in &table.header { th { (name) } } }
            @for (cells, rate) in &table.rows {
                tr {
                    @for cell in cells { td { (cell) } }
                    @if let Some(rate) = rate { td { (rate_bar(*rate)) } }
                }
            }
        }
    }
}

/// A bar for the rate, and a line across its interval.
fn rate_bar(Rate { rate, low, high }: Rate) -> Markup {
    let [rate, low, high] = [rate, low, high].map(|share| format!("{:.1}", 100.0 * share));
    html! {
        svg.rate viewBox="0 0 100 8" aria-hidden="true" {
            rect.ground width="100" height="8" {}
            rect width=(rate) height="8" {}
            path d={ "M" (low) " 1v6v-3H" (high) "v-3v6" } {}
        }
    }
}

fn histogram(name: &str, values: &Distribution) -> Markup {
    let bars = values.histogram(24);
    let (Some((first, _)), Some((last, _))) = (bars.first(), bars.last()) else { return html! {} };
    let tallest = bars.iter().map(|&(_, games)| games).max().unwrap_or(0).max(1);
    let width = 240.0 / bars.len() as f64;
    let tenths = |length: f64| format!("{length:.1}");
    html! {
        figure {
            figcaption { (name) " " span { "tallest bar: " (tallest) " games" } }
            svg viewBox="0 0 240 136" role="img" aria-label={ (name) " histogram" } {
                rect.ground y="120" width="240" height="1" {}
                @for (place, (range, games)) in bars.iter().enumerate() {
                    @let height = 120.0 * *games as f64 / tallest as f64;
                    rect x=(tenths(place as f64 * width)) y=(tenths(120.0 - height))
                        width=(tenths(width - 1.0)) height=(tenths(height)) {
                        title { (range.start()) " to " (range.end()) ": " (games) " games" }
                    }
                }
                text y="133" { (first.start()) }
                text x="240" y="133" text-anchor="end" { (last.end()) }
            }
        }
    }
}

fn heat_map(heat: &Heat) -> Markup {
    let (counts, scale) = heat.overview(64);
    let Some(&most) = counts.values().max().filter(|&&most| most > 0) else { return html! {} };
    let (width, height) = (counts.size().width, counts.size().height);
    html! {
        figure {
            figcaption { "Cells played " span { "brightest: " (most) " times" } }
            svg.heat viewBox={ "0 0 " (width) " " (height) } role="img" aria-label="Heat map" {
                rect.ground width=(width) height=(height) {}
                @for (pos, &count) in counts.iter().filter(|&(_, &count)| count > 0) {
                    rect x=(pos.x) y=(pos.y) width="1" height="1"
                        opacity=(format!("{:.2}", 0.06 + 0.94 * count as f64 / most as f64)) {
                        title { (pos.x * scale) "," (pos.y * scale) ": " (count) }
                    }
                }
            }
        }
    }
}

//! The shell's widgets as lines of text.

use std::ops::Range;

use gridgame_core::Moment;
use gridgame_view::{Color, Stat};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::canvas::color;
use crate::shell::{Command, Control, Widget};

/// Widgets laid out in a column of some width.
#[derive(Default)]
pub struct Column {
    width: usize,
    pub lines: Vec<Line<'static>>,
    /// What a click on some columns of a line does.
    pub targets: Vec<(usize, Range<usize>, Command)>,
    /// The line that must be in view.
    pub chosen: Option<usize>,
}

fn span(text: impl AsRef<str>, ink: Color) -> Span<'static> {
    Span::styled(text.as_ref().replace(char::is_control, " "), Style::new().fg(color(ink)))
}

fn button(text: String, ink: Color, ground: Color, is_chosen: bool) -> Span<'static> {
    let (ink, ground) = if is_chosen { (Color::BACKGROUND, Color::ACCENT) } else { (ink, ground) };
    span(text, ink).patch_style(Style::new().bg(color(ground)))
}

impl Column {
    pub fn new(widgets: &[Widget], width: u16) -> Self {
        let mut column = Self { width: usize::from(width).max(1), ..Self::default() };
        widgets.iter().for_each(|widget| column.add(widget));
        column
    }

    fn add(&mut self, widget: &Widget) {
        match widget {
            Widget::Title(text) => {
                self.lines.push(Line::from(span(text, Color::ACCENT)).style(Style::new().bold()))
            }
            Widget::Heading(text) => {
                let rule = "─".repeat(self.width.saturating_sub(text.chars().count() + 1));
                self.lines.push(
                    span(format!("{text} "), Color::ACCENT.mix(Color::DIM, 0.5))
                        + span(rule, Color::TILE),
                );
            }
            Widget::Text(text, ink) => self.wrap("", text, *ink),
            Widget::Code(text, ink) => {
                self.lines.extend(text.lines().map(|line| span(line, *ink).into()));
            }
            Widget::Pair(name, value) => self.wrap(&format!("{name:<11} "), value, Color::TEXT),
            Widget::Stat(stat) => self.stat(stat),
            Widget::Keys(keys) => self.flow(keys.iter().map(|(key, action)| {
                ([span(format!("{key} "), Color::ACCENT), span(action, Color::TEXT)], None)
            })),
            Widget::Buttons(controls) => self.flow(controls.iter().map(|control| {
                let key = control.key.as_ref().map(|key| format!("{key} ")).unwrap_or_default();
                let parts = [(key, Color::ACCENT), (control.label.clone(), Color::TEXT)];
                let spans = parts.map(|(text, ink)| button(text, ink, Color::TILE, control.chosen));
                (spans, Some(&control.command))
            })),
            Widget::Item(control) => {
                let key = control.key.as_deref().unwrap_or_default();
                let room = self.width.saturating_sub(key.len() + 3);
                let sign = if control.chosen { '›' } else { ' ' };
                self.whole_line(
                    format!("{sign} {:<room$.room$}{key} ", control.label),
                    Color::TEXT,
                    control,
                );
            }
            Widget::Row(control, ink) => self.whole_line(control.label.clone(), *ink, control),
            Widget::Timeline { now, end } => self.timeline(*now, *end),
            Widget::Minimap => {}
        }
    }

    fn wrap(&mut self, name: &str, text: &str, ink: Color) {
        let indent = name.chars().count();
        for (place, line) in
            textwrap::wrap(text, self.width.saturating_sub(indent).max(8)).iter().enumerate()
        {
            let name = if place == 0 { name.to_owned() } else { " ".repeat(indent) };
            self.lines.push(span(name, Color::DIM) + span(line, ink));
        }
    }

    fn stat(&mut self, Stat { name, value, fill }: &Stat) {
        let room = self.width.saturating_sub(value.chars().count() + 1);
        self.lines.push(span(format!("{name:<room$} "), Color::DIM) + span(value, Color::TEXT));
        if let Some(fill) = fill {
            let full = ((fill * self.width as f32) as usize).min(self.width);
            self.lines.push(
                span("━".repeat(full), Color::GREEN)
                    + span("━".repeat(self.width - full), Color::TILE),
            );
        }
    }

    /// Keys and their labels side by side, each with what a click on it does.
    fn flow<'a>(&mut self, items: impl Iterator<Item = ([Span<'static>; 2], Option<&'a Command>)>) {
        let mut used = self.width;
        for ([key, label], command) in items {
            let width = key.width() + label.width();
            if used + width > self.width {
                self.lines.push(Line::default());
                used = 0;
            }
            let line = self.lines.len() - 1;
            self.lines[line].extend([key, label, Span::raw(" ")]);
            self.targets.extend(command.map(|command| (line, used..used + width, command.clone())));
            used += width + 1;
        }
    }

    fn whole_line(&mut self, text: String, ink: Color, control: &Control) {
        self.chosen = self.chosen.or(control.chosen.then_some(self.lines.len()));
        self.targets.push((self.lines.len(), 0..self.width, control.command.clone()));
        self.lines.push(button(text, ink, Color::PANEL, control.chosen).into());
    }

    fn timeline(&mut self, now: u32, end: u32) {
        let digits = end.to_string().len();
        let label = format!("Turn {now:>digits$}/{end} ");
        let last = self.width.saturating_sub(label.len() + 1).max(1);
        let knob = (u64::from(now) * last as u64 / u64::from(end).max(1)) as usize;
        for place in 0..=last {
            let turn = (place as u64 * u64::from(end) + last as u64 / 2) / last as u64;
            let column = label.len() + place;
            let seek = Command::Seek(Moment::after(turn as u32));
            self.targets.push((self.lines.len(), column..column + 1, seek));
        }
        let (past, future) = (
            span("━".repeat(knob) + "●", Color::ACCENT),
            span("─".repeat(last - knob), Color::DIM),
        );
        self.lines.push(span(label, Color::TEXT) + past + future);
    }
}

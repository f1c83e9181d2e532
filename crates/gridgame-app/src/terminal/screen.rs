//! Dividing the terminal between the board and the panels.

use std::cell::Cell;

use gridgame_view::{Color, Point};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Position, Rect};
use ratatui::style::Style;
use ratatui::widgets::{Block, Clear, Paragraph, Widget as _};

use super::canvas::{self, color};
use super::widgets::Column;
use crate::shell::{Command, Page, Shell, Widget};

/// The least width at which the side panel stays beside the debugger.
const ROOM_FOR_ALL: u16 = 120;

/// What was drawn where.
#[derive(Default)]
pub struct Screen {
    pub board: Rect,
    targets: Vec<(Rect, Command)>,
    /// The side panel and the debugger, and how many lines each is scrolled.
    panels: [(Rect, Cell<usize>); 2],
}

impl Screen {
    pub fn draw(&mut self, buffer: &mut Buffer, shell: &mut Shell) {
        // Where the board goes depends on the panels, and what they say depends on the picture.
        let page = shell.page();
        let [side, mut board, debugger, footer] = divide(buffer.area, &page);
        let middle = board;
        buffer.set_style(buffer.area, Style::new().bg(color(Color::BACKGROUND)));
        let mut other = Rect::default();
        if let Some(captions) = page.captions {
            let halves =
                board.layout::<2>(&Layout::horizontal([Constraint::Fill(1); 2]).spacing(1));
            let rows = Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]);
            let [left, right] = halves.map(|half| half.layout::<2>(&rows));
            for (caption, area) in captions.into_iter().zip([left[1], right[1]]) {
                let lines = Column::new(&[Widget::dim(caption)], area.width).lines;
                Paragraph::new(lines).centered().render(area, buffer);
            }
            (board, other) = (left[0], right[0]);
        }
        let viewport = Point::new(board.width.into(), 2.0 * f32::from(board.height));
        shell.scene(viewport).into_iter().for_each(|scene| canvas::draw(scene, board, buffer));
        shell
            .other_scene(viewport)
            .into_iter()
            .for_each(|scene| canvas::draw(scene, other, buffer));
        let mut page = shell.page();
        if let Some(banner) = page.banner.take().map(|(text, ink)| Widget::Text(text, ink))
            && !draw_above_board(&banner, middle, buffer)
            && (side.is_empty() || !page.side_is_menu)
        {
            if side.is_empty() { &mut page.debugger } else { &mut page.side }.insert(0, banner);
        }
        self.board = board;
        self.targets.clear();
        for (place, (area, widgets)) in
            [(side, &page.side), (debugger, &page.debugger)].into_iter().enumerate()
        {
            let scroll = self.panel(widgets, area, self.panels[place].1.get(), buffer);
            self.panels[place] = (area, scroll.into());
        }
        self.panel(&page.footer, footer, 0, buffer);
        if !page.modal.is_empty() {
            const WIDTH: u16 = 42;
            let height = Column::new(&page.modal, WIDTH - 4).lines.len() as u16 + 2;
            let area = buffer.area.centered(Constraint::Length(WIDTH), Constraint::Length(height));
            Clear.render(area, buffer);
            Block::bordered()
                .style(Style::new().fg(color(Color::DIM)).bg(color(Color::PANEL)))
                .render(area, buffer);
            self.targets.clear();
            self.panel(&page.modal, area.inner(Margin::new(1, 1)), 0, buffer);
        }
    }

    /// What a click does there. A drag only works the timeline.
    pub fn command_at(&self, at: Position, is_drag: bool) -> Option<Command> {
        let (_, command) = self.targets.iter().find(|target| target.0.contains(at))?;
        (!is_drag || matches!(command, Command::Seek(_))).then(|| command.clone())
    }

    pub fn scroll(&self, at: Position, lines: isize) {
        for (_, scroll) in self.panels.iter().filter(|panel| panel.0.contains(at)) {
            scroll.set(scroll.get().saturating_add_signed(lines));
        }
    }

    /// Draws widgets from the line `scroll` on, or as near as shows the chosen one; returns that line.
    fn panel(
        &mut self,
        widgets: &[Widget],
        area: Rect,
        scroll: usize,
        buffer: &mut Buffer,
    ) -> usize {
        buffer.set_style(area, Style::new().bg(color(Color::PANEL)));
        let area = area.inner(Margin::new(1, 0));
        let (Column { lines, targets, chosen, .. }, height) =
            (Column::new(widgets, area.width), usize::from(area.height));
        let scroll = chosen.map_or(scroll, |line| {
            scroll.min(line.saturating_sub(height / 2)).max((line + 3).saturating_sub(height))
        });
        let scroll = scroll.min(lines.len().saturating_sub(height));
        for (line, columns, command) in
            targets.into_iter().filter(|target| (scroll..scroll + height).contains(&target.0))
        {
            let target = Rect::new(
                area.x + columns.start as u16,
                area.y + (line - scroll) as u16,
                columns.len() as u16,
                1,
            );
            self.targets.push((target.intersection(area), command));
        }
        lines
            .into_iter()
            .skip(scroll)
            .zip(area.rows())
            .for_each(|(line, row)| line.render(row, buffer));
        scroll
    }
}

/// Draws a banner at the top of `area`, if that hides none of the board.
fn draw_above_board(banner: &Widget, area: Rect, buffer: &mut Buffer) -> bool {
    let lines = Column::new(std::slice::from_ref(banner), area.width).lines;
    let area = Rect { height: (lines.len() as u16).min(area.height), ..area };
    let is_blank = |at| buffer[at].symbol() == " " && buffer[at].bg == color(Color::BACKGROUND);
    let fits = area.positions().all(is_blank);
    if fits {
        Paragraph::new(lines).centered().render(area, buffer);
    }
    fits
}

/// The side panel, the board, the debugger and the footer.
fn divide(area: Rect, page: &Page) -> [Rect; 4] {
    let is_wide = area.width >= ROOM_FOR_ALL;
    let shows_side = page.debugger.is_empty() || page.side_is_menu || is_wide;
    let shows_debugger = !page.debugger.is_empty() && (is_wide || !shows_side);
    let width =
        |is_shown: bool, columns: u16| Constraint::Length(if is_shown { columns } else { 0 });
    let footer = Column::new(&page.footer, area.width.saturating_sub(2)).lines.len() as u16;
    let [top, footer] =
        area.layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(footer)]));
    let side = width(shows_side, (area.width / 4).clamp(26, 34));
    let debugger = width(shows_debugger, (area.width / 3).clamp(36, 56));
    let [side, board, debugger] =
        top.layout(&Layout::horizontal([side, Constraint::Fill(1), debugger]));
    [side, board, debugger, footer]
}

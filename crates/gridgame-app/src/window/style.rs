//! egui in GridGame's palette.

use eframe::egui::{Context, CornerRadius, FontId, Stroke, TextStyle, Theme, Vec2, vec2};
use gridgame_view::Color;

use super::paint::color;

/// The size that a window opens at, which needs no zoom.
pub const USUAL_SIZE: Vec2 = vec2(1180.0, 760.0);

pub fn apply(context: &Context) {
    context.set_theme(Theme::Dark);
    context.all_styles_mut(|style| {
        style.text_styles.insert(TextStyle::Body, FontId::proportional(14.5));
        style.text_styles.insert(TextStyle::Button, FontId::proportional(14.5));
        style.text_styles.insert(TextStyle::Monospace, FontId::monospace(12.0));
        style.spacing.item_spacing = vec2(6.0, 6.0);
        style.spacing.button_padding = vec2(9.0, 5.0);
        style.interaction.selectable_labels = false;
        let visuals = &mut style.visuals;
        visuals.extreme_bg_color = color(Color::BACKGROUND);
        visuals.selection.bg_fill = color(Color::ACCENT);
        visuals.selection.stroke = Stroke::new(1.0, color(Color::BACKGROUND));
        let states = &mut visuals.widgets;
        states.noninteractive.fg_stroke.color = color(Color::TEXT);
        for (state, light) in
            [(&mut states.inactive, 0.0), (&mut states.hovered, 0.12), (&mut states.active, 0.2)]
        {
            state.weak_bg_fill = color(Color::TILE.mix(Color::WHITE, light));
            state.bg_fill = color(Color::TILE.mix(Color::WHITE, light + 0.1));
            (state.bg_stroke, state.expansion) = (Stroke::NONE, 0.0);
            (state.fg_stroke.color, state.corner_radius) =
                (color(Color::TEXT), CornerRadius::same(7));
        }
    });
}

/// Small enough that a small window holds the controls, and large enough to read in a large one.
pub fn zoom_for(window: Vec2) -> f32 {
    match (window / USUAL_SIZE).min_elem() {
        ..0.75 => 0.8,
        ..1.3 => 1.0,
        _ => 1.25,
    }
}

//! Choosing a tower or a spell, and what the player is shown before using it.

use gridgame::content::{Kind, Name};
use gridgame::prelude::*;

use super::land::draw_ways;
use crate::towers::{
    Catalog, Cell, FULL_MANA, Order, REFUND, SpellType, TURNS_PER_SECOND, Tower, TowerType, Towers,
};

/// What the player has picked, by name, so that it outlasts a change of the content.
#[derive(Default)]
struct Hand {
    tower: Name,
    spell: Name,
}

#[derive(Clone, Copy, PartialEq)]
enum Tool {
    Tower(Kind<TowerType>),
    Spell(Kind<SpellType>),
}

impl Towers {
    fn tool(&self, ui: &mut Ui) -> Option<Tool> {
        let (Catalog { towers, spells, buildable, .. }, hand) =
            (&*self.catalog, ui.local::<Hand>());
        let tower = towers.get(hand.tower).or(buildable.first().copied());
        spells.get(hand.spell).map(Tool::Spell).or(tower.map(Tool::Tower))
    }

    fn selected(&self, ui: &Ui) -> Option<&Tower> {
        Some(&self.towers[self.tower_at(ui.selected?)?])
    }

    pub(super) fn order_of(&self, gesture: Gesture<'_>, ui: &mut Ui) -> Option<Order> {
        let Catalog { towers, spells, upgrades, .. } = &*self.catalog;
        match (gesture, self.tool(ui)) {
            (Gesture::Action("next"), _) => return Some(Order::Next),
            (Gesture::Action("sell"), _) => return ui.selected.take().map(Order::Sell),
            (Gesture::Action("upgrade"), _) => {
                let tower = self.selected(ui)?;
                return Some(Order::Upgrade(
                    towers.name(*upgrades[tower.kind].first()?),
                    tower.pos,
                ));
            }
            (Gesture::Action(action), _) => {
                let (sort, name) = action.split_once(' ')?;
                let (name, hand) = (Name::from_text(name).ok()?, ui.local::<Hand>());
                match sort {
                    "tower" => *hand = Hand { tower: name, ..Hand::default() },
                    _ => hand.spell = name,
                }
                ui.selected = None;
            }
            (Gesture::Click(pos), Some(Tool::Spell(kind))) => {
                let order = Order::Cast(spells.name(kind), pos);
                if self.begin(&order).is_ok() {
                    ui.local::<Hand>().spell = Name::default();
                }
                return Some(order);
            }
            (Gesture::Click(pos), _) if self.tower_at(pos).is_some() => {
                ui.selected = Some(pos).filter(|&pos| ui.selected != Some(pos));
            }
            (Gesture::Click(pos), Some(Tool::Tower(kind))) if ui.selected.is_none() => {
                return Some(Order::Build(towers.name(kind), pos));
            }
            (Gesture::Click(_) | Gesture::RightClick(_), _) => {
                (ui.selected, ui.local::<Hand>().spell) = (None, Name::default());
            }
            _ => {}
        }
        None
    }

    /// The creeps' way, and what a click would do to it.
    pub(super) fn draw_plan(&self, scene: &mut Scene, ui: &mut Ui) {
        draw_ways(&self.field, scene, Color::WHITE, ui.time);
        let reach = |scene: &mut Scene, pos: Pos, radius: i32, color: Color| {
            let disc =
                scene.shape(pos, Shape::Circle, color.faded(0.13)).size(radius as f32 / 50.0);
            disc.outline(color.faded(0.7), 0.025).detail();
        };
        let hovered = ui.hover.and_then(|pos| self.tower_at(pos)).map(|tower| &self.towers[tower]);
        for tower in self.selected(ui).into_iter().chain(hovered).take(1) {
            let kind = &self.catalog.towers[tower.kind];
            reach(scene, tower.pos, kind.range_on(tower.ground), kind.color.into());
        }
        let Some(pos) = ui.hover.filter(|_| ui.selected.is_none() && ui.seat.is_some()) else {
            return;
        };
        match self.tool(ui) {
            Some(Tool::Spell(kind)) => {
                let spell = &self.catalog.spells[kind];
                reach(scene, pos, spell.radius.into(), spell.color.into());
            }
            Some(Tool::Tower(kind)) if self.check_site(pos).is_ok() => {
                let (kind, mut planned) = (&self.catalog.towers[kind], self.field.clone());
                let ground = planned.replace(pos, Cell::Tower);
                let color = if kind.cost <= self.gold { kind.color.into() } else { Color::DIM };
                let mut ways =
                    self.field.gates.iter().flat_map(|&gate| self.field.ground.descent(gate));
                if ways.any(|cell| cell == pos) {
                    draw_ways(&planned, scene, Color::ACCENT, ui.time);
                }
                reach(scene, pos, kind.range_on(ground), color);
                scene.shape(pos, kind.emblem.into(), color.faded(0.7)).size(0.45);
            }
            _ if hovered.is_none() => {
                _ = scene.shape(pos, Shape::Cross, Color::RED.faded(0.7)).size(0.4)
            }
            _ => {}
        }
    }

    pub(super) fn fill_hud(&self, scene: &mut Scene, ui: &mut Ui) {
        let Catalog { towers, spells, waves, upgrades, buildable, .. } = &*self.catalog;
        let (hud, tool) = (&mut scene.hud, self.tool(ui).filter(|_| ui.selected.is_none()));
        hud.stat("Gold", self.gold);
        hud.meter("Lives", self.lives, self.full_lives);
        hud.meter("Mana", self.mana / 10, FULL_MANA / 10);
        hud.meter("Wave", self.wave, waves.kinds().len() as u32);
        hud.line(self.forecast());
        let describe = |kind| format!("{}: {}", towers.name(kind).title(), towers[kind].about);
        let priced = |kind| format!("{} {}", towers.name(kind).title(), towers[kind].cost);
        if let Some(&Tower { kind, pos, spent, .. }) = self.selected(ui) {
            hud.line(describe(kind));
            for &heir in &upgrades[kind] {
                hud.line(format!("To {}", describe(heir)));
                hud.button(priced(heir), &Order::Upgrade(towers.name(heir), pos));
            }
            hud.action(format!("Sell for {}", spent * REFUND / 100), "sell");
        }
        for &kind in buildable {
            let action = format!("tower {}", towers.name(kind));
            hud.action(priced(kind), action).chosen(tool == Some(Tool::Tower(kind)));
        }
        for kind in spells.kinds() {
            let label = format!("{} {} mana", spells.name(kind).title(), spells[kind].mana);
            let action = format!("spell {}", spells.name(kind));
            hud.action(label, action).chosen(tool == Some(Tool::Spell(kind)));
        }
        hud.button("Next wave", &Order::Next);
        match tool {
            Some(Tool::Tower(kind)) => hud.line(describe(kind)),
            Some(Tool::Spell(kind)) => hud.line(&spells[kind].about),
            None => {}
        }
    }

    fn forecast(&self) -> String {
        let Some(wave) = self.coming_wave() else { return "This is the last wave.".into() };
        let (ranks, repeat) = (&self.catalog.ranks[wave], self.catalog.waves[wave].repeat as usize);
        let counted = self.catalog.creeps.kinds().filter_map(|kind| {
            let count = repeat * ranks.iter().filter(|&&creep| creep == kind).count();
            (count > 0).then(|| format!("{count} {}", self.catalog.creeps.name(kind).title()))
        });
        let when = match self.unsent {
            0 => format!("In {} s", self.countdown.div_ceil(TURNS_PER_SECOND)),
            _ => "Next".into(),
        };
        format!("{when}: {}", counted.collect::<Vec<_>>().join(", "))
    }
}

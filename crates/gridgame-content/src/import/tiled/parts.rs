//! Tilesets and templates, which may be files of their own. Each file is read once.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use gridgame_core::Invalid;

use super::cells::without_flags;
use super::format::{self, Object};
use super::parse;
use super::xml::Element;
use crate::TileType;
use crate::import::{Source, beside, in_file};

#[derive(Default)]
pub struct Tileset {
    tiles: BTreeMap<u32, TileType>,
    /// The point of a tile object that its position names, such as `bottomleft`.
    pub alignment: Option<String>,
}

impl Tileset {
    fn of(tileset: format::Tileset) -> Rc<Self> {
        let tiles =
            tileset.tiles.into_iter().map(|format::Tile { id, class, r#type, properties }| {
                (id, TileType { class: class.or(r#type).unwrap_or_default(), properties })
            });
        let tiles = tiles.filter(|(_, tile)| *tile != TileType::default()).collect();
        Rc::new(Self { tiles, alignment: tileset.objectalignment })
    }
}

/// The tilesets of a map or a template, by their first GID.
#[derive(Default)]
pub struct Tilesets(BTreeMap<u32, Rc<Tileset>>);

impl Tilesets {
    /// The tileset of a GID, and what it says of that tile.
    pub fn find(&self, gid: u32) -> Option<(&Tileset, Option<&TileType>)> {
        let gid = without_flags(gid);
        let (first, tileset) = self.0.range(..=gid).next_back()?;
        Some((tileset, tileset.tiles.get(&(gid - first))))
    }
}

#[derive(Default)]
pub struct Template {
    pub object: Object,
    pub tilesets: Tilesets,
}

pub struct Parts<'s, 'a> {
    pub source: &'s mut Source<'a>,
    pub missing: Vec<String>,
    tilesets: BTreeMap<PathBuf, Rc<Tileset>>,
    templates: BTreeMap<PathBuf, Rc<Template>>,
}

impl<'s, 'a> Parts<'s, 'a> {
    pub fn new(source: &'s mut Source<'a>) -> Self {
        let (missing, tilesets, templates) = Default::default();
        Self { source, missing, tilesets, templates }
    }

    /// The tilesets that the file at `owner` holds or names.
    pub fn tilesets(
        &mut self,
        owner: &Path,
        tilesets: impl IntoIterator<Item = format::Tileset>,
    ) -> Result<Tilesets, Invalid> {
        let numbered = tilesets.into_iter().map(|tileset| match &tileset.source {
            Some(name) => Ok((tileset.firstgid, self.tileset_file(owner, name)?)),
            None => Ok((tileset.firstgid, Tileset::of(tileset))),
        });
        numbered.collect::<Result<_, _>>().map(Tilesets)
    }

    /// A tileset is mostly pictures, so the map opens without it.
    fn tileset_file(&mut self, owner: &Path, name: &str) -> Result<Rc<Tileset>, Invalid> {
        let path = beside(owner, name);
        if let Some(known) = self.tilesets.get(&path) {
            return Ok(known.clone());
        }
        let tileset = self.source.text(&path).and_then(|text| match text {
            Some(text) => {
                parse(&text, "tileset", |root: Element<'_>| root.tileset()).map(Tileset::of)
            }
            None => {
                self.missing.push(name.into());
                Ok(Rc::default())
            }
        });
        let tileset = tileset.map_err(|error| in_file(&path, &error))?;
        Ok(self.tilesets.entry(path).or_insert(tileset).clone())
    }

    pub fn template(&mut self, owner: &Path, name: &str) -> Result<Rc<Template>, Invalid> {
        let path = beside(owner, name);
        if let Some(known) = self.templates.get(&path) {
            return Ok(known.clone());
        }
        let read = |text: &str| parse(text, "template", |root: Element<'_>| root.template());
        let format::Template { object, tileset } = self.source.parse(&path, read)?;
        let template = Template { object, tilesets: self.tilesets(&path, tileset)? };
        Ok(self.templates.entry(path).or_insert(template.into()).clone())
    }
}

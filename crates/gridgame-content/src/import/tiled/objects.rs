//! An object, with what its template and its tile give it, and the cell that it stands on.

use super::format;
use super::geometry::Geometry;
use super::parts::{Template, Tilesets};
use crate::{Object, Orientation, Properties};

/// `offset` is that of its layer and groups, on the screen.
pub fn resolve(
    own: format::Object,
    template: &Template,
    tilesets: &Tilesets,
    geometry: Geometry,
    offset: (f64, f64),
) -> Object {
    let base = &template.object;
    let gid = own.gid.map(|gid| (gid, tilesets)).or(base.gid.map(|gid| (gid, &template.tilesets)));
    let (tileset, tile) = gid.and_then(|(gid, tilesets)| tilesets.find(gid)).unzip();
    let tile = tile.flatten();

    let classes = [&own.class, &own.r#type, &base.class, &base.r#type].into_iter().flatten();
    let class = classes.chain(tile.map(|tile| &tile.class)).find(|class| !class.is_empty());
    let inherited = tile.map(|tile| &tile.properties).into_iter().chain([&base.properties]);
    let properties = inherited.flat_map(|given| given.0.clone()).chain(own.properties.0).collect();

    let unset = if gid.is_some() { geometry.tile } else { (0.0, 0.0) };
    let width = own.width.or(base.width).unwrap_or(unset.0);
    let height = own.height.or(base.height).unwrap_or(unset.1);
    let (sin, cos) = own.rotation.or(base.rotation).unwrap_or(0.0).to_radians().sin_cos();
    let turned = |(x, y): (f64, f64)| (x * cos - y * sin, x * sin + y * cos);
    let offset = geometry.unproject(offset);
    let cell = |(x, y): (f64, f64)| geometry.cell_at((own.x + offset.0 + x, own.y + offset.1 + y));
    let middle = match gid {
        None => turned((width / 2.0, height / 2.0)),
        Some(_) => {
            let (x, y) = anchor(tileset.and_then(|set| set.alignment.as_deref()), geometry);
            // A picture that is taller than a cell stands on its lowest one.
            let foot = height - height.min(geometry.tile.1) / 2.0;
            geometry.unproject(turned(((0.5 - x) * width, foot - y * height)))
        }
    };
    let corners = own.polygon.as_ref().or(base.polygon.as_ref()).into_iter().flatten();
    Object {
        class: class.cloned().unwrap_or_default(),
        x: own.x,
        y: own.y,
        cell: cell(middle),
        width,
        height,
        points: corners.map(|corner| cell(turned((corner.x, corner.y)))).collect(),
        name: own.name.or_else(|| base.name.clone()).unwrap_or_default(),
        id: own.id.map(|id| id.to_string()).unwrap_or_default(),
        properties: Properties(properties),
    }
}

/// The point of a tile object's picture that its position names, from 0 to 1 each way.
fn anchor(alignment: Option<&str>, geometry: Geometry) -> (f64, f64) {
    let usual =
        if geometry.orientation == Orientation::Isometric { "bottom" } else { "bottomleft" };
    let alignment = alignment.filter(|&given| given != "unspecified").unwrap_or(usual);
    let share = |low, high| match (alignment.contains(low), alignment.contains(high)) {
        (true, _) => 0.0,
        (_, true) => 1.0,
        _ => 0.5,
    };
    (share("left", "right"), share("top", "bottom"))
}

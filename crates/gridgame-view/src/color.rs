//! Colours, and the palette that gives all games one style.

/// An sRGB colour with straight alpha.
///
/// ```
/// use gridgame_view::Color;
///
/// assert_eq!(Color::BLACK.mix(Color::WHITE, 0.2), Color::rgb(0x333333));
/// assert_eq!(Color::YELLOW.ink(), Color::BACKGROUND);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Color(pub [u8; 4]);

impl Color {
    /// Nothing at all.
    pub const CLEAR: Self = Self([0; 4]);
    /// Behind everything.
    pub const BACKGROUND: Self = Self::rgb(0x12151f);
    /// Menus, the side panel and the board's frame.
    pub const PANEL: Self = Self::rgb(0x1c2130);
    /// An empty cell.
    pub const TILE: Self = Self::rgb(0x2a3146);
    /// Text on a dark ground.
    pub const TEXT: Self = Self::rgb(0xe9edf6);
    /// Text of less importance.
    pub const DIM: Self = Self::rgb(0x8d97b0);
    /// Selections and highlights.
    pub const ACCENT: Self = Self::rgb(0xffc857);
    /// White.
    pub const WHITE: Self = Self::rgb(0xffffff);
    /// Black.
    pub const BLACK: Self = Self::rgb(0x000000);
    /// The palette's red.
    pub const RED: Self = Self::rgb(0xf2555f);
    /// The palette's blue.
    pub const BLUE: Self = Self::rgb(0x4aa3ff);
    /// The palette's green.
    pub const GREEN: Self = Self::rgb(0x3ecf8e);
    /// The palette's yellow.
    pub const YELLOW: Self = Self::rgb(0xffd84d);
    /// The palette's purple.
    pub const PURPLE: Self = Self::rgb(0xb583ff);
    /// The palette's orange.
    pub const ORANGE: Self = Self::rgb(0xff9448);
    /// The palette's cyan.
    pub const CYAN: Self = Self::rgb(0x6fe3f0);
    /// The palette's pink.
    pub const PINK: Self = Self::rgb(0xff9ecb);

    /// The colour written as `0xRRGGBB`.
    pub const fn rgb(hex: u32) -> Self {
        let [_, red, green, blue] = hex.to_be_bytes();
        Self([red, green, blue, 255])
    }

    /// One of eight distinct colours, repeating. Pair it with [`Shape::nth`](crate::Shape::nth),
    /// so that colour-blind players can tell things apart.
    pub const fn nth(index: usize) -> Self {
        use Color as C;
        [C::RED, C::BLUE, C::GREEN, C::YELLOW, C::PURPLE, C::ORANGE, C::CYAN, C::PINK][index % 8]
    }

    /// The colour with its opacity multiplied by `opacity`.
    pub fn faded(self, opacity: f32) -> Self {
        let [red, green, blue, alpha] = self.0;
        Self([red, green, blue, (f32::from(alpha) * opacity).round() as u8])
    }

    /// The colour `share` of the way to `other`.
    pub fn mix(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|channel| {
            let (from, to) = (f32::from(self.0[channel]), f32::from(other.0[channel]));
            (from + (to - from) * share).round() as u8
        }))
    }

    /// The colour as it looks over an opaque `ground`.
    pub fn over(self, ground: Self) -> Self {
        let [red, green, blue, alpha] = self.0;
        ground.mix(Self([red, green, blue, 255]), f32::from(alpha) / 255.0)
    }

    /// A colour for text that is to be read on this one.
    pub fn ink(self) -> Self {
        let [red, green, blue, _] = self.over(Self::BACKGROUND).0.map(f32::from);
        let bright = 0.3 * red + 0.59 * green + 0.11 * blue > 140.0;
        if bright { Self::BACKGROUND } else { Self::TEXT }
    }
}

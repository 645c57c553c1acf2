//! The scales at which a board is drawn. At scale N, a cell is N columns wide and half as many
//! lines high.

/// The scale for a window in which no other fits. It leaves no room for borders or titles.
pub const COMPACT_SCALE: i32 = 1;
/// The scale for a window of the usual size.
pub const USUAL_SCALE: i32 = 2;
/// Every scale but the compact one, largest first.
const FULL_SCALES: [i32; 4] = [6, 4, 3, USUAL_SCALE];

/// The largest scale that fits, or else the compact one.
pub fn largest_scale(fits: impl Fn(i32) -> bool) -> i32 {
    let scale = FULL_SCALES.into_iter().find(|&scale| fits(scale));
    scale.unwrap_or(COMPACT_SCALE)
}

//! The column of stats beside a single board, in digits that grow with the window.

use crate::view::big_text::BigText;
use crate::view::geometry::{Point, Rect};
use crate::view::painter::Painter;
use crate::view::span::{Span, TextStyle};
use crate::view::text::truncate;

/// The columns of a five-digit score at scale 1. A scale is used only where there is room for that
/// many digits, so that a score does not shrink as soon as it grows.
const SCORE_WIDTH: i32 = 19;
/// From this scale of the well there is room for a blank line between stats.
const MIN_SCALE_FOR_GAPS: i32 = 3;

/// How much room a stat gets in a large window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prominence {
    /// What the game is played for, such as the score.
    Main,
    Secondary,
    /// It is always in plain text.
    Minor,
}

/// A labelled value beside the well.
pub struct Stat {
    label: &'static str,
    value: Span,
    prominence: Prominence,
}

impl Stat {
    pub fn new(label: &'static str, value: impl ToString) -> Self {
        Self::styled(label, value, TextStyle::Bold)
    }

    pub fn styled(label: &'static str, value: impl ToString, style: TextStyle) -> Self {
        Self {
            label,
            value: Span::new(value.to_string(), style),
            prominence: Prominence::Minor,
        }
    }

    pub fn with_prominence(self, prominence: Prominence) -> Self {
        Self { prominence, ..self }
    }
}

/// The scales of the main value's digits and of the secondary ones. 0 is plain text.
#[derive(Clone, Copy)]
struct Scales(i32, i32);

impl Scales {
    /// Largest first.
    const ALL: [Self; 6] = [
        Self(3, 2),
        Self(2, 1),
        Self(2, 0),
        Self(1, 1),
        Self(1, 0),
        Self::PLAIN,
    ];
    const PLAIN: Self = Self(0, 0);

    fn suits_well(self, well_scale: i32) -> bool {
        self.0 < well_scale && 2 * self.1 < well_scale
    }

    /// The stat's value in big digits, at a smaller scale if it has outgrown `width`.
    fn big_value(self, stat: &Stat, width: i32, painter: &Painter) -> Option<BigText> {
        let max_scale = match stat.prominence {
            Prominence::Main => self.0,
            Prominence::Secondary => self.1,
            Prominence::Minor => 0,
        };
        BigText::up_to(&stat.value.text, max_scale, width, painter.palette.charset)
    }
}

/// Draws the stats right-aligned in `area`, as large as all of them fit. If they do not even fit
/// as plain text, the last ones are left out. The main one has the colour of the level.
pub fn draw_stats(stats: &[Stat], area: Rect, well_scale: i32, level: u32, painter: &mut Painter) {
    let gap = i32::from(well_scale >= MIN_SCALE_FOR_GAPS);
    let height = |big: &Option<BigText>| 1 + big.as_ref().map_or(1, BigText::height);
    let holds_a_score = |scales: &Scales| SCORE_WIDTH * scales.0 <= area.width;
    let values_at = |scales: Scales| -> Vec<_> {
        let value = |stat| scales.big_value(stat, area.width, painter);
        stats.iter().map(value).collect()
    };
    let values = Scales::ALL
        .into_iter()
        .filter(|scales| scales.suits_well(well_scale) && holds_a_score(scales))
        .map(values_at)
        .find(|values| values.iter().map(|big| height(big) + gap).sum::<i32>() - gap <= area.height)
        .unwrap_or_else(|| values_at(Scales::PLAIN));

    let end = area.right();
    let mut y = area.y;
    for (stat, big) in stats.iter().zip(&values) {
        if y + height(big) > area.bottom() {
            break;
        }
        painter.right_aligned(end, y, &truncate(stat.label, end), TextStyle::Dim);
        let Span { text, style } = &stat.value;
        match big {
            Some(big) => {
                let style = match stat.prominence {
                    Prominence::Main => painter.foreground(painter.palette.level_colour(level)),
                    _ => painter.style(TextStyle::Plain),
                };
                big.draw(Point::new(end - big.width(), y + 1), |_| style, painter);
            }
            None => painter.right_aligned(end, y + 1, &truncate(text, end), *style),
        }
        y += height(big) + gap;
    }
}

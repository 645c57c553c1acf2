//! The player's keys as key caps, which light up as they act.

use crate::app::attempt::Attempt;
use crate::app::input::Action;
use crate::view::geometry::Rect;
use crate::view::painter::Painter;
use crate::view::span::TextStyle;
use crate::view::text::width_of;

/// How large a key cap is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CapSize {
    /// One line, in brackets.
    Small,
    /// Three lines, in a box.
    Large,
}

/// Keys that go together, and the word for what they do.
struct Group {
    caps: Vec<(Action, String)>,
    word: &'static str,
}

/// The keys that move a piece in an attempt, laid out in columns.
pub struct KeyCaps {
    groups: Vec<Group>,
    lit: Option<Action>,
    size: CapSize,
    /// The width of each column.
    columns: Vec<i32>,
}

impl KeyCaps {
    /// Lays the keys out in two columns if those fit in `width`, and otherwise in one.
    pub fn new(attempt: &Attempt, size: CapSize, width: i32, painter: &Painter) -> Self {
        let rules = attempt.session.state().rules();
        let bindings = painter.context.usable_bindings();
        let all: [(&[Action], _, _); 6] = [
            (&[Action::Left, Action::Right], "move", true),
            (&[Action::SoftDrop], "down", true),
            (&[Action::Clockwise, Action::Anticlockwise], "turn", true),
            (&[Action::Flip], "flip", rules.movement.flips),
            (&[Action::HardDrop], "drop", true),
            (&[Action::Hold], "hold", rules.hold),
        ];
        let cap = |&action: &Action| (action, bindings.label(action));
        let group = |(actions, word, is_used): (&[Action], _, bool)| {
            let caps = actions.iter().map(cap).collect();
            is_used.then_some(Group { caps, word })
        };
        let groups: Vec<_> = all.into_iter().filter_map(group).collect();
        let widest = |first, step| {
            let column = groups.iter().skip(first).step_by(step);
            column.map(|group| group.width(size)).max().unwrap_or(0)
        };
        let mut columns = vec![widest(0, 2) + 2, widest(1, 2)];
        if columns.iter().sum::<i32>() > width {
            columns = vec![widest(0, 1)];
        }
        Self {
            lit: (attempt.lit_key(painter.context.now)).map(|(action, _)| action),
            groups,
            size,
            columns,
        }
    }

    pub fn height(&self) -> i32 {
        self.groups.len().div_ceil(self.columns.len()) as i32 * self.size.height()
    }

    /// Draws the keys at the bottom of `area`.
    pub fn draw(&self, area: Rect, painter: &mut Painter) {
        let left = area.centred_columns(self.columns.iter().sum()).x;
        let mut y = area.bottom() - self.height();
        for row in self.groups.chunks(self.columns.len()) {
            for (group, mut x) in row.iter().zip([left, left + self.columns[0]]) {
                for (action, label) in &group.caps {
                    x = self.draw_cap(label, self.lit == Some(*action), x, y, painter);
                }
                let is_lit = group.caps.iter().any(|cap| self.lit == Some(cap.0));
                let style = if is_lit {
                    TextStyle::Accent
                } else {
                    TextStyle::Dim
                };
                painter.text(x + 1, y + self.size.height() / 2, group.word, style);
            }
            y += self.size.height();
        }
    }

    /// Returns the column after the cap.
    fn draw_cap(&self, label: &str, is_lit: bool, x: i32, y: i32, painter: &mut Painter) -> i32 {
        let (width, height) = (self.size.width(label), self.size.height());
        if self.size == CapSize::Large {
            painter.border(Rect {
                x,
                y,
                width,
                height,
            });
        } else {
            painter.text(x, y, "[", TextStyle::Dim);
            painter.text(x + width - 1, y, "]", TextStyle::Dim);
        }
        let (label_x, y) = (x + (width - width_of(label)) / 2, y + height / 2);
        if is_lit {
            let style = painter.style(TextStyle::Accent).reversed();
            (painter.canvas).text(label_x - 1, y, &format!(" {label} "), style);
        } else {
            painter.text(label_x, y, label, TextStyle::Bold);
        }
        x + width
    }

    /// Draws only the keys' names on line `y`, and then a hint, for a window with no room for more.
    pub fn draw_in_line(&self, y: i32, hint: &str, painter: &mut Painter) {
        let caps = || self.groups.iter().flat_map(|group| &group.caps);
        let names: Vec<_> = caps().map(|(_, label)| label.as_str()).collect();
        let width = width_of(&names.join(" ")) + 1 + width_of(hint);
        let mut x = (painter.window().width - width).max(0) / 2;
        for (action, label) in caps() {
            let style = if self.lit == Some(*action) {
                TextStyle::Selected
            } else {
                TextStyle::Bold
            };
            x = painter.text(x, y, label, style) + 1;
        }
        painter.text(x, y, hint, TextStyle::Dim);
    }
}

impl Group {
    fn width(&self, size: CapSize) -> i32 {
        let caps: i32 = self.caps.iter().map(|(_, label)| size.width(label)).sum();
        caps + 1 + width_of(self.word)
    }
}

impl CapSize {
    fn width(self, label: &str) -> i32 {
        width_of(label) + if self == Self::Large { 4 } else { 2 }
    }

    fn height(self) -> i32 {
        if self == Self::Large { 3 } else { 1 }
    }
}

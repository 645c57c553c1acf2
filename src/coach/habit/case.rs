//! A criticised move beside the coach's, and the parts of a sentence that all habits share.

use std::cmp::Ordering;

use super::shape::covered_cells;
use crate::coach::{Objective, Step};
use crate::engine::{Features, Field};
use crate::formats::text::counted;
use crate::game::{Cell, Piece, Space, Spin, WIDTH};

/// A piece towers over the coach's if it lands this many rows higher.
const TOWER_ROWS: i32 = 3;
const TALL_TOWER_ROWS: i32 = 7;
/// A player can be expected to plan for this many of the next pieces.
pub const NEAR_PIECES: usize = 2;

/// What a review says about a move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Advice {
    pub text: String,
    /// The empty cells that the text is about, on the player's board before any row clears.
    pub marks: Vec<Cell>,
}

/// What a habit's detector looks at: the player's line and the coach's, from the same position.
pub struct Case<'a> {
    /// The player's move, followed by the best continuation.
    pub own: &'a [Step],
    pub coach: &'a [Step],
    /// The first step of each line.
    pub played: &'a Step,
    pub advised: &'a Step,
    pub before: Field,
    /// The boards after the player's move and after the coach's, before any garbage rises.
    pub after: Field,
    pub better: Field,
    /// The boards at the end of each line.
    pub own_end: Field,
    pub coach_end: Field,
}

impl<'a> Case<'a> {
    /// Returns `None` if either line is empty.
    pub fn new(own: &'a [Step], coach: &'a [Step]) -> Option<Self> {
        let (played, advised) = (own.first()?, coach.first()?);
        Some(Self {
            own,
            coach,
            played,
            advised,
            before: played.field_before(),
            after: played.field_after_clear(),
            better: advised.field_after_clear(),
            own_end: Step::field_at_end(own),
            coach_end: Step::field_at_end(coach),
        })
    }

    /// Adds up a measure over the player's line, and over the coach's.
    pub fn totals(&self, measure: impl Fn(&Step) -> u32) -> [u32; 2] {
        [self.own, self.coach].map(|line| line.iter().map(&measure).sum())
    }

    /// Whether the coach's line has more steps of some kind than the player's.
    pub fn coach_has_more(&self, is_of_kind: impl Fn(&Step) -> bool) -> bool {
        let [own, coach] = self.totals(|step| is_of_kind(step).into());
        coach > own
    }

    /// Whether the two lines reach the same position, with nothing lost on the player's way there.
    pub fn is_transposition(&self) -> bool {
        self.own.iter().zip(self.coach).any(|(own, coach)| {
            let (own, coach) = (&own.after, &coach.after);
            Field::from(own.board()) == Field::from(coach.board())
                && (own.held(), own.status()) == (coach.held(), coach.status())
                && own.attack() >= coach.attack()
                && own.streak().last_was_difficult() == coach.streak().last_was_difficult()
        })
    }

    /// How many rows higher the player's piece lands than the coach's.
    pub fn rows_higher(&self) -> i32 {
        self.played.piece().lowest_row() - self.advised.piece().lowest_row()
    }

    /// Whether the piece raises the stack, far above the coach's place for it.
    pub fn builds_tower(&self) -> bool {
        self.rows_higher() >= TOWER_ROWS && self.after.height() > self.better.height()
    }

    /// Whether the piece tops a tower so tall that what it covers up there is beside the point.
    pub fn tops_tall_tower(&self) -> bool {
        self.builds_tower() && self.rows_higher() >= TALL_TOWER_ROWS
    }

    /// Whether the coach's line clears more garbage than the player's, or ends with fewer holes.
    pub fn coach_digs_more(&self) -> bool {
        let [own, coach] = self.totals(Step::rows_dug);
        coach > own || self.coach_ends_cleaner()
    }

    /// Whether the coach's line ends with fewer holes than the player's.
    pub fn coach_ends_cleaner(&self) -> bool {
        self.coach_end.holes() < self.own_end.holes()
    }

    /// Whether the coach's move clears lines, and the player's clears none.
    pub fn passes_up_clear(&self) -> bool {
        self.played.clear.lines == 0 && self.advised.clear.lines > 0
    }

    /// Counts the cells of the player's piece, and of the coach's, that lie in the wanted rows.
    pub fn cells_in_rows(&self, is_wanted: impl Fn(i32) -> bool) -> [usize; 2] {
        [self.played, self.advised].map(|step| {
            let cells = step.piece().cells().into_iter();
            cells.filter(|cell| is_wanted(cell.y)).count()
        })
    }

    /// Whether the coach's line makes clearly more attack. Points grow with attack, so this also
    /// serves in a solo game.
    pub fn coach_scores_more(&self) -> bool {
        let [own, coach] = self.totals(|step| step.attack);
        coach >= own + 2 && self.played.before.rules().rewards_quads()
    }

    /// Whether the coach's move covers no more cells than were covered already.
    pub fn is_coach_clean(&self) -> bool {
        self.better.holes() <= self.before.holes()
    }

    /// The cells that were open, and that the player's move leaves under a block.
    pub fn covered_by_move(&self) -> Vec<Cell> {
        let mut cells = self.before_clear(covered_cells(self.after));
        cells.retain(|cell| cell.y >= self.before.column_height(cell.x));
        cells
    }

    /// Whether the player's piece fills a cell that a later piece of the coach's line needs.
    pub fn is_in_the_way_of(&self, index: usize) -> bool {
        let needed = Step::to_line(self.coach)[index].piece.cells();
        // After a clear the rows have moved, so the cells can no longer be compared.
        let is_level = self.coach[..index].iter().all(|step| step.clear.lines == 0);
        let filled = self.played.piece().cells();
        is_level && filled.iter().any(|cell| needed.contains(cell))
    }

    /// Says what went wrong and what to play instead. `purpose` finishes the second sentence.
    pub fn advise(&self, fault: &str, purpose: &str, mut marks: Vec<Cell>) -> Option<Advice> {
        let filled = self.before.with_piece(self.played.piece());
        marks.retain(|&cell| !filled.is_blocked(cell));
        // A big clear is the best reason for the coach's move, so it never goes unmentioned.
        let clear = clear_name(self.advised);
        let is_named = fault.contains(&clear) || purpose.contains(&clear);
        let text = if self.advised.has_notable_clear() && !is_named {
            format!("{fault} {} for {clear}.", self.instruction())
        } else {
            format!("{fault} {}{purpose}.", self.instruction())
        };
        Some(Advice { text, marks })
    }

    /// Like [`Self::advise`], but it marks the cells where the coach puts the piece.
    pub fn advise_move(&self, fault: &str, purpose: &str) -> Option<Advice> {
        self.advise(fault, purpose, self.advised.piece().cells().into())
    }

    /// Whether the player's line loses the game, and the coach's does not.
    fn loses(&self) -> bool {
        let loses = |line: &[Step]| line.iter().any(Step::loses);
        // The search also ends a line early when no later move could survive.
        let is_cut_short = self.own.len() < self.coach.len()
            && self.own.iter().all(|step| !step.after.status().is_over());
        (loses(self.own) || is_cut_short) && !loses(self.coach)
    }

    /// A warning for a move that tops out. That matters more than any habit, so it is shown first.
    pub fn top_out(&self) -> Option<String> {
        // Combo is lost when the combo ends, however low the stack is.
        if !self.loses() || self.played.must_clear() {
            return None;
        }
        let when = if self.played.loses() { "" } else { " soon" };
        let cause = match self.played.before.waiting_garbage() {
            0 => String::new(),
            rows => format!(" under {} of garbage", counted(rows, "row")),
        };
        Some(format!("This move{when} tops out{cause}."))
    }

    /// Explains a move that no habit fits, by what the coach's line goes on to gain.
    pub fn compare(&self, objective: Objective) -> Advice {
        let [own, coach] = [self.own, self.coach].map(|line| objective.earned(line));
        let [own_bumps, coach_bumps] =
            [self.own_end, self.coach_end].map(|end| Features::from_field(end).bumps);
        let is_gained = |step: &Step| {
            let is_alike = |other: &Step| clear_name(other) == clear_name(step);
            step.has_notable_clear() && self.coach_has_more(is_alike)
        };
        let clears = self.coach.iter().enumerate();
        let big_clear = (clears.filter(|(_, step)| is_gained(step)))
            .max_by_key(|(_, step)| step.attack)
            .filter(|_| coach > own);
        let gain = match big_clear {
            _ if self.loses() => "keeps you in the game".into(),
            Some((index, step)) => format!("gets you {} {}", clear_name(step), when(index)),
            _ if self.coach_ends_cleaner() => "leads to fewer holes".into(),
            _ if coach > own => format!("leads to {} instead of {own}", objective.counted(coach)),
            _ if self.coach_end.height() < self.own_end.height() => "leads to a lower stack".into(),
            _ if coach_bumps < own_bumps => "leads to a flatter stack".into(),
            _ => "suits the next pieces better".to_owned(),
        };
        let advice = self.advise_move("There was a stronger move.", &format!(", which {gain}"));
        advice.unwrap_or_default()
    }

    /// Moves cells from the board after the player's clear to where they were before it.
    pub fn before_clear(&self, mut cells: Vec<Cell>) -> Vec<Cell> {
        let landing = self.played.after.last_landing();
        for row in landing.iter().flat_map(|landing| landing.cleared_rows()) {
            for cell in &mut cells {
                cell.y += i32::from(cell.y >= row);
            }
        }
        cells
    }

    /// Describes the coach's move, and says so whenever it uses hold differently.
    fn instruction(&self) -> String {
        let (played, advised) = (self.played.piece(), self.advised.piece());
        let [own, letter] = [played, advised].map(|piece| piece.kind.letter());
        // This is four times the column of the piece's centre, which keeps it a whole number.
        let centre = |piece: Piece| piece.cells().iter().map(|cell| cell.x).sum::<i32>();
        let third = 3 * centre(advised) / (4 * (WIDTH - 1) + 1);
        let side = ["on the left", "in the middle", "on the right"][third as usize];
        match (self.played.holds(), self.advised.holds()) {
            (false, true) => format!("Hold the {own} and play the {letter} {side}"),
            (true, false) => format!("Don't hold here. Play the {letter} {side}"),
            _ => match ((centre(advised) - centre(played)) / 3).cmp(&0) {
                Ordering::Less => format!("Play the {letter} further left"),
                Ordering::Greater => format!("Play the {letter} further right"),
                Ordering::Equal => self.instruction_in_same_columns(),
            },
        }
    }

    /// Describes a move of the same piece that is neither left nor right of the player's. It does
    /// not mention the coach, because an exercise shows the same words beside its solution.
    fn instruction_in_same_columns(&self) -> String {
        let (played, advised) = (self.played.piece(), self.advised.piece());
        let letter = advised.kind.letter();
        let is_vertical =
            |piece: Piece| (piece.cells().iter()).any(|cell| cell.y >= piece.lowest_row() + 2);
        let rows_higher = self.rows_higher();
        let is_same_shape = advised.offset(0, rows_higher).footprint() == played.footprint();
        let how = match (is_vertical(played), is_vertical(advised)) {
            (false, true) => "vertically",
            (true, false) => "horizontally",
            _ if !is_same_shape => "the other way round",
            _ if rows_higher > 0 => "lower down",
            _ if rows_higher < 0 => "higher up",
            // The cells are the same, so only the spin differs.
            _ if self.played.placement.spin == Spin::None => {
                return format!("Turn the {letter} as your last move");
            }
            _ => "with different keys",
        };
        format!("Play the {letter} {how}")
    }
}

/// Puts "a" or "an" before a piece's letter, or before a clear's name such as "S-spin double".
pub fn with_article(name: impl ToString) -> String {
    match name.to_string() {
        name if name.starts_with(['S', 'L', 'I', 'O']) => format!("an {name}"),
        name => format!("a {name}"),
    }
}

/// Says when a step of a line comes, such as "on the next move". The first step is 0.
pub fn when(index: usize) -> String {
    match index {
        0 => "now".into(),
        1 => "on the next move".into(),
        _ => format!("{index} moves later"),
    }
}

/// Names a step's clear, such as "a quad".
pub fn clear_name(step: &Step) -> String {
    match step.clear.name() {
        Some(name) if !step.clear.perfect => with_article(name),
        _ => "a perfect clear".into(),
    }
}

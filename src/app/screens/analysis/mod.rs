//! The analysis board: a position to edit and play on, while the engine thinks about it.

mod form;
mod geometry;
mod keys;
mod lines;
mod opening;
mod pages;
mod paint;
mod position;
mod shown;
mod thinker;
mod tree;

pub use form::Field;
pub use geometry::Geometry;
pub use paint::COLOURS;
pub use position::Position;

use super::Play;
use crate::app::glossary::Term;
use crate::app::input::{Code, Mouse, Phase, Pressed};
use crate::app::{Component, Context, KeyTable, Seeding};
use crate::formats::fumen;
use crate::game::Setup;
use crate::timing::{GameSession, Millis};
use pages::Pages;
use paint::Brush;
use thinker::Thinker;
use tree::Tree;

/// What the keys work on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Focus {
    /// They move the piece, as in a game.
    Play,
    /// They step through the engine's selected line, and this many of its pieces are on the board.
    Line(usize),
    Paint,
    Form(Field),
}

/// The screen of the analysis board.
pub struct AnalysisScreen {
    pub tree: Tree,
    pub pages: Pages,
    pub thinker: Thinker,
    pub focus: Focus,
    pub brush: Brush,
    /// What the last key did, or why it did nothing.
    pub note: Option<String>,
    /// The piece on its way from the tree's position to the next.
    session: GameSession,
}

impl AnalysisScreen {
    fn has_moved_piece(&self) -> bool {
        !self.session.history().events().is_empty()
    }

    fn reset_piece(&mut self, context: &Context) {
        self.session = GameSession::new(self.tree.position().state.clone());
        self.session.start(context.now);
        self.session.advance(context.now);
    }

    /// Puts the piece back at its start, and sets the engine to work on the tree's position.
    fn on_new_position(&mut self, context: &mut Context) {
        self.reset_piece(context);
        self.thinker = Thinker::default();
        self.thinker.think(self.tree.position(), context);
        if let Focus::Line(step) = &mut self.focus {
            *step = 0;
        }
    }

    fn set_focus(&mut self, focus: Focus, context: &Context) {
        self.focus = focus;
        self.thinker.thaw();
        self.reset_piece(context);
    }

    /// The key that gives something the focus also takes it back.
    fn toggle_focus(&mut self, focus: Focus, context: &Context) {
        let has_it = std::mem::discriminant(&self.focus) == std::mem::discriminant(&focus);
        self.set_focus(if has_it { Focus::Play } else { focus }, context);
    }

    fn edit(&mut self, context: &mut Context, change: impl FnOnce(&mut Setup)) {
        let position = self.tree.position();
        let mut setup = position.setup.clone();
        change(&mut setup);
        if setup != position.setup {
            self.tree.edit(Position::new(setup, position.given));
            self.on_new_position(context);
        }
    }

    /// Moves to another position in the tree.
    fn walk(&mut self, way: fn(&mut Tree), context: &mut Context) {
        let before = self.tree.position().clone();
        way(&mut self.tree);
        let after = self.tree.position();
        if after.state == before.state && after.given == before.given {
            self.reset_piece(context);
        } else {
            self.on_new_position(context);
        }
    }

    fn turn_page(&mut self, pressed: Pressed, context: &mut Context) {
        if self.pages.turn(pressed.step(), &mut self.tree) {
            self.on_new_position(context);
        }
    }

    fn play_on(&mut self, context: &mut Context) {
        let position = self.shown_position();
        if position.state.status().is_over() {
            self.note = Some("No piece can be played here".into());
        } else {
            let game = Play::new(position.game(), Seeding::Chosen, context);
            context.push(game);
        }
    }

    /// Puts a piece that has locked into the tree.
    fn collect_move(&mut self, context: &mut Context) {
        let history = self.session.history();
        if history.pieces() == 0 {
            return;
        }
        let state = history.at_start_of(1).state;
        if let Some(landing) = state.last_landing() {
            let position = self.tree.position().after(&state);
            self.tree.play(landing.piece, position);
            self.on_new_position(context);
        }
    }
}

impl Component for AnalysisScreen {
    fn keys(&self, context: &Context) -> KeyTable<Self> {
        self.key_table(context)
    }

    fn terms(&self) -> Vec<Term> {
        let terms = [Term::Fumen, Term::PerfectClear, Term::BackToBack].into_iter();
        terms
            .chain(Term::for_rules(self.tree.position().state.rules()))
            .collect()
    }

    fn on_raw_key(&mut self, pressed: Pressed, _: &mut Context) {
        if pressed.key.phase != Phase::Release {
            self.note = None;
        }
    }

    fn wants_mouse(&self) -> bool {
        true
    }

    fn on_mouse(&mut self, mouse: Mouse, context: &mut Context) {
        self.paint_with_mouse(mouse, context);
    }

    fn can_go_up(&self) -> bool {
        self.focus != Focus::Play
    }

    fn go_up(&mut self) {
        self.thinker.thaw();
        self.focus = Focus::Play;
    }

    /// A board with moves or edits on it stays open under the new one, so that they are not lost.
    fn on_paste(&mut self, text: &str, context: &mut Context) -> bool {
        if let Focus::Form(field) = self.focus
            && !fumen::contains_fumen(text)
        {
            let text = text.trim().to_lowercase();
            self.type_in(field, text.chars().map(Code::Char), context);
            return true;
        }
        let rules = self.tree.position().state.rules().rule_set;
        match Self::pasted_under(rules, text, context) {
            Ok(screen) if self.tree.is_bare() && !self.pages.have_moves() => *self = screen,
            Ok(screen) => context.push(screen),
            Err(cause) => self.note = Some(cause),
        }
        true
    }

    fn controlled_game(&mut self) -> Option<&mut GameSession> {
        self.is_in_play().then_some(&mut self.session)
    }

    fn is_in_play(&self) -> bool {
        self.focus == Focus::Play && !self.session.is_over()
    }

    fn deadline(&self, _: &Context) -> Option<Millis> {
        self.session.deadline().filter(|_| self.is_in_play())
    }

    fn update(&mut self, context: &mut Context) {
        if self.is_in_play() {
            self.session.advance(context.now);
        }
        self.collect_move(context);
        self.thinker.update(self.tree.position(), context);
    }

    /// Nothing here is timed, so there is nothing to pause.
    fn interrupt(&mut self, _: &mut Context) {
        self.session.release_keys();
    }

    /// The screen on top may need the thread pool.
    fn cover(&mut self, context: &mut Context) {
        self.interrupt(context);
        self.thinker.rest();
    }

    fn reveal(&mut self, context: &mut Context) {
        self.thinker.think(self.tree.position(), context);
    }
}

//! The ways into the analysis board.

use super::pages::{Pages, position_on};
use super::{AnalysisScreen, Brush, Focus, Position, Thinker, Tree};
use crate::app::Context;
use crate::formats::diagrams::Diagrams;
use crate::formats::fumen::Page;
use crate::game::{Mode, RuleSetName, Setup};
use crate::timing::{GameSession, History};

impl AnalysisScreen {
    /// Starts from `setup`, which is the position on one of `pages`, counted from 0, if there are
    /// any. `previews` is the number of pieces known after the active one, if a queue was given.
    pub fn new(
        mut setup: Setup,
        previews: Option<usize>,
        pages: Vec<Page>,
        page: usize,
        context: &mut Context,
    ) -> Self {
        if let Some(page) = pages.get(page)
            && page.board.clone().without_full_rows().0 == setup.board
        {
            setup.board = page.board.clone();
        }
        let start = Position::new(setup, previews.map(|previews| previews + 1));
        Self::starting(start, pages, page, context)
    }

    /// An empty board.
    pub fn empty(context: &mut Context) -> Self {
        Self::new(free_play(context), None, Vec::new(), 0, context)
    }

    /// Opens a game at the start of `piece`, counted from 0. If the game was over by then, it opens
    /// one piece earlier.
    pub fn from_game(
        setup: &Setup,
        history: &History,
        piece: usize,
        context: &mut Context,
    ) -> Self {
        let at_start_of = |piece| history.at_start_of(piece).state;
        let mut state = at_start_of(piece);
        if state.status().is_over() {
            state = at_start_of(piece.saturating_sub(1));
        }
        let start = Position::in_game(setup, state, None);
        Self::starting(start, Vec::new(), 0, context)
    }

    /// A pasted fumen, link or drawing of a board.
    pub fn pasted(text: &str, context: &mut Context) -> Result<Self, String> {
        Self::pasted_under(RuleSetName::Standard, text, context)
    }

    pub(super) fn pasted_under(
        rules: RuleSetName,
        text: &str,
        context: &mut Context,
    ) -> Result<Self, String> {
        let diagrams: Diagrams =
            (text.parse()).map_err(|cause| format!("Can't open that: {cause}"))?;
        let (pages, page) = diagrams.to_open();
        let mut setup = free_play(context);
        setup.custom.rule_set = rules.rule_set();
        let start = position_on(&pages[page], setup, None);
        Ok(Self::starting(start, pages, page, context).noting(diagrams.left_out))
    }

    /// Says what was left out of the text that the position came from, until a key is pressed.
    pub fn noting(mut self, left_out: Option<String>) -> Self {
        let notes: Vec<_> = left_out.into_iter().chain(self.pages.note()).collect();
        self.note = (!notes.is_empty()).then(|| format!("Note: {}", notes.join("; ")));
        self
    }

    fn starting(start: Position, pages: Vec<Page>, page: usize, context: &mut Context) -> Self {
        let mut screen = Self {
            pages: Pages::new(pages, page, &start),
            session: GameSession::new(start.state.clone()),
            tree: Tree::new(start),
            thinker: Thinker::default(),
            focus: Focus::Play,
            brush: Brush::new(),
            note: None,
        };
        screen.on_new_position(context);
        screen
    }
}

fn free_play(context: &mut Context) -> Setup {
    Setup::new(Mode::Practice, context.fresh_seed())
}

//! The keys of a solo game, and of its result.

use super::Play;
use crate::app::glossary::Assist;
use crate::app::input::{Action, Code};
use crate::app::key_table::KeyList;
use crate::app::screens::{AnalysisScreen, LessonScreen, ReviewScreen};
use crate::app::{Context, KeyTable};
use crate::coach::course::Lesson;
use crate::game::{Mode, Rules};
use crate::records::LoadedGame;

impl Play {
    /// The title of its help.
    pub const TITLE: &str = "Fill a row to clear it";

    /// The key that opens the lesson that the result card offers.
    pub const LESSON_KEY: char = 'l';

    /// Lists the keys of a usual game, for help that is opened elsewhere.
    pub fn describe_keys(keys: &mut KeyList, context: &Context) {
        keys.describe_piece_keys(&Rules::MODERN, false, context);
        for action in [Action::Rewind, Action::Hint, Action::Pause, Action::Restart] {
            keys.describe(action, action.description());
        }
    }

    pub(super) fn game_keys(&self, context: &Context) -> KeyTable<Self> {
        let is_paused = self.session.is_paused();
        let mut keys = KeyTable::new(Self::TITLE);
        keys.describe_piece_keys(self.session.state().rules(), true, context);
        keys.on_action(Action::Rewind, Self::rewind);
        keys.on_action(Action::Hint, Self::hint).when(!is_paused);
        // With no gravity there is little need to pause.
        keys.on_action(Action::Pause, Self::toggle_pause)
            .footer_if(
                is_paused || !self.can_analyse(),
                if is_paused { "resume" } else { "pause" },
            )
            .panel("resume");
        keys.on_action(Action::Restart, Self::restart)
            .panel("restart");
        if self.can_analyse() {
            keys.on(AnalysisScreen::KEY, "analyse from here", Self::analyse)
                .footer("analyse");
        }
        keys.mention(Action::Menu).panel("menu");
        keys
    }

    pub(super) fn result_keys(&self, context: &Context) -> KeyTable<Self> {
        let mut keys = KeyTable::new("Result");
        // The result guard takes this key, since it may have been meant for the game.
        keys.describe(Action::HardDrop, "").footer("play again");
        keys.on(Action::Restart, "play again", Self::restart);
        if self.suggested_lesson(context).is_some() {
            keys.on(Self::LESSON_KEY, "take the lesson", Self::open_lesson);
        }
        keys.on(Code::Down, "more stats", Self::turn_page)
            .footer("stats");
        keys.on_action(Action::Review, Self::review)
            .footer("review");
        keys.mention(Action::Menu);
        keys.on('y', "copy the result", Self::copy_result)
            .footer("copy");
        keys.on_action(Action::Rewind, Self::rewind)
            .footer("rewind");
        if self.can_analyse() {
            keys.on(AnalysisScreen::KEY, "analyse from here", Self::analyse);
        }
        keys
    }

    fn toggle_pause(&mut self, context: &mut Context) {
        if !self.session.is_paused() {
            self.session.pause(context.now);
        } else if self.hides_pause() {
            self.session
                .start_after(context.settings.countdown / 2, context.now);
        } else {
            self.session.start(context.now);
        }
    }

    fn hint(&mut self, context: &mut Context) {
        self.recorder.note_assist(Assist::Hint, context);
        self.coach.on_hint_key();
    }

    fn turn_page(&mut self, context: &mut Context) {
        if let Some(result) = &mut self.result
            && self.result_guard.has_settled(context.now)
        {
            result.page_turns += 1;
        }
    }

    fn suggested_lesson(&self, context: &Context) -> Option<&'static Lesson> {
        Some(self.result.as_ref()?.suggestion(context)?.lesson)
    }

    /// With the vi keys, an L just after the end was meant to move the piece.
    fn open_lesson(&mut self, context: &mut Context) {
        if let Some(lesson) = self.suggested_lesson(context)
            && self.result_guard.has_settled(context.now)
        {
            let screen = LessonScreen::new(lesson, context);
            context.push(screen);
        }
    }

    fn review(&mut self, context: &mut Context) {
        let history = self.session.history().clone();
        if history.pieces() > 0 {
            let file = Some(self.recorder.file.clone());
            let game = LoadedGame::just_played(self.setup.clone(), history);
            ReviewScreen::open(LoadedGame { file, ..game }, context);
        }
    }

    /// Whether its position may be opened on the analysis board. No ranked game's may.
    fn can_analyse(&self) -> bool {
        self.setup.mode == Mode::Practice
    }

    fn analyse(&mut self, context: &mut Context) {
        let history = self.session.history();
        let analysis = AnalysisScreen::from_game(&self.setup, history, history.pieces(), context);
        context.push(analysis);
    }
}

//! What every screen may know of the world, and how it asks for things.

use std::borrow::Cow;
use std::mem;
use std::sync::Arc;

use jiff::tz::TimeZone;

use super::glossary::{Term, Tip};
use super::input::{Bindings, Code};
use super::navigation::Navigation;
use super::screens::Screen;
use super::settings::Settings;
use super::{Command, STALL};
use crate::cancel::CancelToken;
use crate::formats::profile::{Profile, ProfileChange};
use crate::formats::time::{LocalDay, Timestamp};
use crate::names::Named;
use crate::records::Request;
use crate::rng::{SeededRng, short_seed};
use crate::task::{Task, TaskSender, Waker};
use crate::timing::Millis;

const NOTICE_DURATION: Millis = 6_000;
const TIP_DURATION: Millis = 7_000;
/// A narrower window has no room for a tip beside a board.
const MIN_WIDTH_FOR_TIPS: i32 = 80;
/// Ends the exit summary of an unfinished game.
const RESUME_ADVICE: &str = "Run `tetroid resume` to carry on.";

/// One moment by two clocks.
#[derive(Clone, Copy, Debug, Default)]
pub struct Now {
    /// The time since the program started. It stands still while the machine sleeps.
    pub elapsed: Millis,
    pub wall: Timestamp,
}

/// The size of a window, in character cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub width: i32,
    pub height: i32,
}

impl Size {
    pub const USUAL: Self = Self {
        width: 80,
        height: 24,
    };
    /// One compact board.
    pub const MIN: Self = Self {
        width: 30,
        height: 13,
    };
    /// Two compact boards side by side.
    pub const TWO_BOARDS: Self = Self {
        width: 38,
        height: 13,
    };

    /// Whether `other` fits inside it.
    pub fn holds(self, other: Self) -> bool {
        self.width >= other.width && self.height >= other.height
    }
}

/// A line of text that is shown over the top of the screen for a while.
struct Notice {
    text: String,
    since: Millis,
}

/// The state that all screens share, and their only way to the runtime.
pub struct Context {
    /// The time of the input or deadline that is being handled, which may be a moment ago.
    pub now: Millis,
    pub size: Size,
    pub settings: Settings,
    /// Gives the player's time zone, in which a day of training begins and ends.
    /// Finding it takes as long as the rest of the launch, so that waits until it is needed.
    pub time_zone: fn() -> TimeZone,
    /// Change it with [`Self::remember`].
    pub profile: Profile,
    /// Whether the terminal has shown that it says when keys are let go.
    pub has_releases: bool,
    /// Whether it reports Shift and Ctrl as keys of their own.
    pub has_modifier_keys: bool,
    /// Facts about the terminal and the folders, each as a label and its text.
    pub diagnostics: Vec<(&'static str, String)>,
    /// The result of the last game to close, which is printed on exit.
    pub exit_summary: Option<String>,
    /// How the last exercise, drill or round went, in a few words, for the list of today's training.
    pub practice_result: Option<String>,
    /// Other lines to print on exit.
    pub exit_lines: Vec<String>,
    /// Why the program ended, if not by choice.
    pub failure: Option<String>,
    /// The clocks when the loop last ran.
    pub(super) last_seen: Now,
    /// The file of the last game that was closed unfinished.
    left_unfinished: Option<String>,
    rng: SeededRng,
    notice: Option<Notice>,
    /// The latest tip, and when it appeared.
    tip: Option<(Tip, Millis)>,
    commands: Vec<Command>,
    navigation: Option<Navigation>,
    waker: Waker,
}

impl Context {
    pub fn new(settings: Settings, size: Size, now: Now, entropy: u64, waker: Waker) -> Self {
        Self {
            now: now.elapsed,
            size,
            settings,
            time_zone: || TimeZone::UTC,
            profile: Profile::default(),
            has_releases: false,
            has_modifier_keys: false,
            diagnostics: Vec::new(),
            exit_summary: None,
            practice_result: None,
            exit_lines: Vec::new(),
            failure: None,
            last_seen: now,
            left_unfinished: None,
            rng: SeededRng::new(entropy),
            notice: None,
            tip: None,
            commands: Vec::new(),
            navigation: None,
            waker,
        }
    }

    /// Whether the wall clock has run on without this program, as it does over a closed lid.
    pub(super) fn has_slept(&self, now: Now) -> bool {
        let by_wall_clock = now.wall.0.saturating_sub(self.last_seen.wall.0);
        let awake = now.elapsed.saturating_sub(self.last_seen.elapsed);
        by_wall_clock > awake + STALL
    }

    /// Time never goes back, though an input may have been read just before the last deadline.
    pub(super) fn move_to(&mut self, time: Millis) {
        self.now = self.now.max(time);
    }

    /// The date and time.
    pub fn wall(&self) -> Timestamp {
        self.last_seen.wall
    }

    /// The bindings to show on screen, which leave out keys that this terminal cannot report.
    pub fn usable_bindings(&self) -> Cow<'_, Bindings> {
        let bindings = &self.settings.bindings;
        let is_bound = |&code: &Code| bindings.action(code).is_some();
        // Every frame asks several times, so they are copied only if a key has to go.
        if self.has_modifier_keys || ![Code::Shift, Code::Control].iter().any(is_bound) {
            Cow::Borrowed(bindings)
        } else {
            Cow::Owned(bindings.clone().without_modifiers())
        }
    }

    /// The player's own date. The daily puzzle does not use it, since everybody shares that one.
    pub fn today(&self) -> LocalDay {
        self.wall().local_day(&(self.time_zone)())
    }

    /// A seed for a new game.
    pub fn fresh_seed(&mut self) -> u64 {
        short_seed(self.rng.next_seed())
    }

    pub fn notify(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice {
            text: text.into(),
            since: self.now,
        });
    }

    /// A notice has no timer of its own: it goes with the first frame after its time is up.
    pub fn notice(&self) -> Option<&str> {
        let notice = self.notice.as_ref()?;
        (self.now < notice.since + NOTICE_DURATION).then_some(&notice.text)
    }

    /// Clears the notice and the tip when the screen changes, unless they came with that change.
    pub(super) fn dismiss_old_notice(&mut self) {
        self.notice.take_if(|notice| notice.since < self.now);
        self.tip.take_if(|(_, since)| *since < self.now);
    }

    /// Explains a word that is on show, unless it has been explained before. While another tip is
    /// up, the word waits for the next time that it appears.
    pub fn explain(&mut self, term: Term) {
        let is_new = !self.profile.explained.contains(term.name());
        if is_new && self.tip().is_none() && self.size.width >= MIN_WIDTH_FOR_TIPS {
            self.show_tip(Tip::Word(term));
            self.remember(ProfileChange::Explained(term.name()));
        }
    }

    /// Shows a tip in place of any other.
    pub fn show_tip(&mut self, tip: Tip) {
        self.tip = Some((tip, self.now));
    }

    pub fn dismiss_tip(&mut self) {
        self.tip = None;
    }

    /// The tip to show now. Like a notice, it has no timer.
    pub fn tip(&self) -> Option<Tip> {
        let (tip, since) = self.tip?;
        (self.now < since + TIP_DURATION).then_some(tip)
    }

    pub fn print_on_exit(&mut self, line: String) {
        if !self.exit_lines.contains(&line) {
            self.exit_lines.push(line);
        }
    }

    /// A terminal does not say whether it took the text, so that is printed on exit too.
    pub fn copy(&mut self, text: String) {
        self.print_on_exit(text.clone());
        self.submit(Command::Copy(text));
    }

    /// Changes the profile, and has the change saved.
    pub fn remember(&mut self, change: ProfileChange) {
        self.profile.apply(change.clone());
        self.submit(Request::SaveProfile(change));
    }

    /// Changes the settings, and has any change saved.
    pub fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        let before = self.settings.clone();
        change(&mut self.settings);
        if self.settings != before {
            self.submit(Command::SaveSettings {
                before: Box::new(before),
                after: Box::new(self.settings.clone()),
            });
        }
    }

    /// Sets the exit summary for a game that can be resumed, provided that its file gets saved.
    pub(super) fn leave_unfinished(&mut self, result: &str, file: &str) {
        self.exit_summary = Some(format!("{result} {RESUME_ADVICE}"));
        self.left_unfinished = Some(file.to_owned());
    }

    /// The file of the last game that was closed unfinished.
    pub fn left_unfinished(&self) -> Option<&str> {
        self.left_unfinished.as_deref()
    }

    /// Corrects the exit summary, if it is still that game's.
    pub fn replace_resume_advice(&mut self, truth: &str) {
        if let Some(summary) = &mut self.exit_summary
            && let Some(result) = summary.strip_suffix(RESUME_ADVICE)
        {
            *summary = format!("{result}{truth}");
        }
    }

    /// Ends the program with an error.
    pub fn fail(&mut self, cause: String) {
        self.failure.get_or_insert(cause);
        self.navigate(Navigation::Quit);
    }

    /// Asks for a change of screen. The last request wins, but nothing overrides quitting.
    pub(super) fn navigate(&mut self, navigation: Navigation) {
        if !matches!(self.navigation, Some(Navigation::Quit)) {
            self.navigation = Some(navigation);
        }
    }

    /// Opens a screen over this one.
    pub fn push(&mut self, screen: impl Into<Screen>) {
        self.navigate(Navigation::Push(screen.into()));
    }

    /// Opens a screen in place of this one.
    pub fn replace(&mut self, screen: impl Into<Screen>) {
        self.navigate(Navigation::Replace(screen.into()));
    }

    /// Opens a screen in place of all that are open.
    pub fn replace_all(&mut self, screen: impl Into<Screen>) {
        self.navigate(Navigation::ReplaceAll(screen.into()));
    }

    pub(super) fn is_going_back(&self) -> bool {
        matches!(self.navigation, Some(Navigation::Back))
    }

    pub(super) fn take_navigation(&mut self) -> Option<Navigation> {
        self.navigation.take()
    }

    /// Queues a command, which the runtime carries out before the next frame.
    pub fn submit(&mut self, command: impl Into<Command>) {
        self.commands.push(command.into());
    }

    pub fn take_commands(&mut self) -> Vec<Command> {
        mem::take(&mut self.commands)
    }

    /// Queues a command that has answers.
    pub fn request<T, C: Into<Command>>(
        &mut self,
        command: impl FnOnce(TaskSender<T>) -> C,
    ) -> Task<T> {
        let (task, sender) = Task::new(Arc::clone(&self.waker));
        self.submit(command(sender));
        task
    }

    /// Runs `work` on the thread pool. Its token is cancelled when the task is dropped.
    pub fn compute<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&CancelToken) -> T + Send + 'static,
    ) -> Task<T> {
        self.request(|sender| Command::Compute(Box::new(move || sender.answer_with(work))))
    }
}

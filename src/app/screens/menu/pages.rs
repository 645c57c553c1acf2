//! The pages of the menu, and the entries on each.

use super::custom_game::{CustomGame, Rule};
use crate::formats::text::capitalised;
use crate::game::Mode;

/// One list of entries. Every other page is opened from [`Page::Main`] or from a page below it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Main,
    Play,
    Timed,
    Challenges,
    Custom,
    Versus,
    Practice,
    Study,
    Tetrio,
    YourGames,
    Options,
}

/// One row of the menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    Open(Page),
    Play(Mode),
    Resume,
    Tumble,
    StartCustom,
    Rule(Rule),
    Bot,
    Spar,
    SparOpener,
    MatchRules,
    MatchLength,
    TwoPlayers,
    Host,
    Join,
    Learn,
    Train,
    Drill,
    LiveDrill,
    Review,
    Analysis,
    Watch,
    Import,
    Records,
    Stats,
    Settings,
    Help,
    CommandLine,
    Doctor,
}

impl Page {
    pub fn title(self) -> &'static str {
        match self {
            Self::Main => "Menu",
            Self::Play => "Play",
            Self::Timed => "Against the Clock",
            Self::Challenges => "Challenges",
            Self::Custom => "Custom Game",
            Self::Versus => "Versus",
            Self::Practice => "Practice",
            Self::Study => "Study",
            Self::YourGames => "Your Games",
            Self::Tetrio => "For TETR.IO Players",
            Self::Options => "Options",
        }
    }

    fn description(self) -> &'static str {
        match self {
            Self::Main => "Choose what to do",
            Self::Play => "Play on your own, and win medals",
            Self::Timed => "Score big in ultra or blitz, or race to the bottom in dig",
            Self::Challenges => {
                "Try a twist: survival, combo, master, classic or the Tumble puzzle"
            }
            Self::Custom => "Play any mode by your own rules",
            Self::Versus => "Take on a bot or a friend",
            Self::Practice => "Get better, with drills and a coach",
            Self::Study => "Review a game, analyse a board, or watch the bot play",
            Self::YourGames => "See your records, medals and stats, and replay your games",
            Self::Tetrio => "Import your TETR.IO replays, or spar with a bot of any league rank",
            Self::Options => "Change your settings, or get help",
        }
    }

    /// Its entries, from the top.
    pub fn entries(self, custom_game: &CustomGame) -> Vec<Entry> {
        match self {
            Self::Main => vec![
                Entry::Open(Self::Play),
                Entry::Resume,
                Entry::Learn,
                Entry::Open(Self::Versus),
                Entry::Open(Self::Practice),
                Entry::Open(Self::YourGames),
                Entry::Open(Self::Options),
            ],
            Self::Play => vec![
                Entry::Play(Mode::Marathon),
                Entry::Play(Mode::Sprint),
                Entry::Play(Mode::Daily),
                Entry::Play(Mode::Zen),
                Entry::Open(Self::Timed),
                Entry::Open(Self::Challenges),
                Entry::Open(Self::Custom),
            ],
            Self::Timed => vec![
                Entry::Play(Mode::Ultra),
                Entry::Play(Mode::Blitz),
                Entry::Play(Mode::Dig),
            ],
            Self::Challenges => vec![
                Entry::Play(Mode::Survival),
                Entry::Play(Mode::Combo),
                Entry::Play(Mode::Master),
                Entry::Play(Mode::Classic),
                Entry::Tumble,
            ],
            Self::Custom => {
                let mut entries = vec![Entry::StartCustom];
                entries.extend(custom_game.rules_on_offer().map(Entry::Rule));
                entries
            }
            Self::Versus => vec![
                Entry::Bot,
                Entry::TwoPlayers,
                Entry::Host,
                Entry::Join,
                Entry::MatchLength,
                Entry::MatchRules,
                Entry::Open(Self::Tetrio),
            ],
            Self::Practice => vec![
                Entry::Train,
                Entry::Drill,
                Entry::LiveDrill,
                Entry::Play(Mode::Practice),
                Entry::Open(Self::Study),
                Entry::Open(Self::Tetrio),
            ],
            Self::Study => vec![Entry::Review, Entry::Analysis, Entry::Watch],
            Self::YourGames => vec![Entry::Records, Entry::Stats],
            Self::Tetrio => vec![Entry::Import, Entry::Spar, Entry::SparOpener],
            Self::Options => vec![
                Entry::Settings,
                Entry::Help,
                Entry::CommandLine,
                Entry::Doctor,
            ],
        }
    }
}

impl Entry {
    pub fn name(self) -> String {
        match self {
            Self::Open(page) => page.title().into(),
            Self::Play(Mode::Practice) => "Free Practice".into(),
            Self::Play(mode) => capitalised(mode),
            Self::Resume => "Resume".into(),
            Self::Tumble => "Tumble".into(),
            Self::StartCustom => "Start".into(),
            Self::Rule(rule) => rule.to_string(),
            Self::Bot => "Bot".into(),
            Self::MatchRules => "Rules".into(),
            Self::MatchLength => "Match Length".into(),
            Self::TwoPlayers => "Two Players".into(),
            Self::Spar => "Spar".into(),
            Self::SparOpener => "Its Opener".into(),
            Self::Host => "Host a Match".into(),
            Self::Join => "Join a Match".into(),
            Self::Learn => "Learn to Play".into(),
            Self::Train => "Train".into(),
            Self::Drill => "Drill".into(),
            Self::LiveDrill => "Live Drill".into(),
            Self::Review => "Review a Game".into(),
            Self::Analysis => "Analysis Board".into(),
            Self::Watch => "Watch the Bot".into(),
            Self::Import => "Import Replays".into(),
            Self::Records => "Records".into(),
            Self::Stats => "Stats".into(),
            Self::Settings => "Settings".into(),
            Self::Help => "Help".into(),
            Self::CommandLine => "Command Line".into(),
            Self::Doctor => "Doctor".into(),
        }
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::Open(page) => page.description(),
            Self::Play(mode) => mode.traits().description,
            Self::Resume => "Pick up your saved game where you left off",
            Self::Tumble => {
                "Solve a puzzle: turn the box until the crushers have eaten every block"
            }
            Self::StartCustom => "A game with changed rules is saved, but it can't set a record",
            Self::Rule(rule) => rule.description(),
            Self::Bot => "Clear lines to send garbage, and bury the bot",
            Self::TwoPlayers => "Play a friend on this keyboard",
            Self::MatchLength => "How many rounds you must win to take a match",
            Self::MatchRules => {
                "Standard or TETR.IO rules. Only standard wins count as beating a bot"
            }
            Self::Spar => "Play a bot that is as fast and attacks as hard as a TETR.IO rank",
            Self::SparOpener => "Choose your sparring partner's opener, or let it open as usual",
            Self::Host => "Start a match that a friend can join over the network",
            Self::Join => "Join a match that a friend is hosting",
            Self::Train => "Spend ten minutes on the mistakes that you make most in your own games",
            Self::Learn => "Take short lessons, from your first line to T-spins",
            Self::Drill => "Practise one skill",
            Self::LiveDrill => "Practise against the clock, for a score",
            Self::Review => "Go through one of your games with the coach",
            Self::Analysis => "Set up any board, and see the best moves for it",
            Self::Watch => "See how the strongest bot plays marathon",
            Self::Import => {
                "Bring in your TETR.IO games, so that you can review and learn from them"
            }
            Self::Records => "See your top tens and medals, and replay your games",
            Self::Stats => "See your totals, and whether you are improving",
            Self::Settings => "Change the theme, the keys and how the controls feel",
            Self::Help => "Learn the keys, and what the game's words mean",
            Self::CommandLine => "See what else tetroid can do from the command line",
            Self::Doctor => "Check what your terminal supports, and see where your files are kept",
        }
    }

    /// Whether left and right change something on it.
    pub fn has_choice(self) -> bool {
        matches!(
            self,
            Self::Play(Mode::Zen | Mode::Dig)
                | Self::Tumble
                | Self::Bot
                | Self::Spar
                | Self::SparOpener
                | Self::Drill
                | Self::LiveDrill
                | Self::MatchRules
                | Self::MatchLength
                | Self::Rule(_)
        )
    }
}

//! The pages of the menu, and the entries on each.

use super::custom_game::{CustomGame, Rule};
use crate::formats::text::capitalised;
use crate::game::Mode;

/// One list of entries. Every other page is opened from [`Page::Main`] or from a page below it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Main,
    Play,
    Custom,
    Versus,
    Practice,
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
    MatchRules,
    Host,
    Join,
    Train,
    Drill,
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
            Self::Custom => "Custom Game",
            Self::Versus => "Versus",
            Self::Practice => "Practice",
            Self::Options => "Options",
        }
    }

    fn description(self) -> &'static str {
        match self {
            Self::Main => "Everything that there is to do",
            Self::Play => "Marathon, zen, sprint, the daily and more",
            Self::Custom => "Any mode, by your own rules",
            Self::Versus => "Climb the ladder of bots, or play a friend",
            Self::Practice => "Training, drills, reviews and TETR.IO replays",
            Self::Options => "Settings, help, and more tools in the shell",
        }
    }

    /// Its entries, from the top.
    pub fn entries(self, custom_game: &CustomGame) -> Vec<Entry> {
        match self {
            Self::Main => vec![
                Entry::Open(Self::Play),
                Entry::Resume,
                Entry::Open(Self::Versus),
                Entry::Open(Self::Practice),
                Entry::Records,
                Entry::Stats,
                Entry::Open(Self::Options),
            ],
            Self::Play => vec![
                Entry::Play(Mode::Marathon),
                Entry::Play(Mode::Zen),
                Entry::Play(Mode::Sprint),
                Entry::Play(Mode::Ultra),
                Entry::Play(Mode::Blitz),
                Entry::Play(Mode::Daily),
                Entry::Play(Mode::Dig),
                Entry::Play(Mode::Survival),
                Entry::Play(Mode::Combo),
                Entry::Play(Mode::Master),
                Entry::Play(Mode::Classic),
                Entry::Tumble,
                Entry::Open(Self::Custom),
            ],
            Self::Custom => {
                let mut entries = vec![Entry::StartCustom];
                entries.extend(custom_game.rules_on_offer().map(Entry::Rule));
                entries
            }
            Self::Versus => vec![
                Entry::Bot,
                Entry::Spar,
                Entry::MatchRules,
                Entry::Host,
                Entry::Join,
            ],
            Self::Practice => vec![
                Entry::Train,
                Entry::Drill,
                Entry::Play(Mode::Practice),
                Entry::Review,
                Entry::Analysis,
                Entry::Watch,
                Entry::Import,
            ],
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
            Self::Spar => "Spar".into(),
            Self::Host => "Host a Match".into(),
            Self::Join => "Join a Match".into(),
            Self::Train => "Train".into(),
            Self::Drill => "Drill".into(),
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
            Self::Resume => "Go on with the latest unfinished game",
            Self::Tumble => "A puzzle: turn the box until the crushers have eaten every block",
            Self::StartCustom => "A game with changed rules is stored, but not ranked",
            Self::Rule(rule) => rule.description(),
            Self::Bot => "Trade garbage with a bot that plays",
            Self::MatchRules => {
                "For a level or as host. Tetrio is TETR.IO's league, and is off the ladder"
            }
            Self::Spar => {
                "A bot with the pace and attack of a TETR.IO rank, or of a player you met"
            }
            Self::Host => "Open a port, and wait for a friend to join",
            Self::Join => "Play a friend who is hosting",
            Self::Train => "Ten minutes a day on what costs you most, made from your own games",
            Self::Drill => "Practise one skill",
            Self::Review => "The coach judges one of your games, or sums up a whole match",
            Self::Analysis => {
                "Draw a board or paste a fumen, and see the best moves and perfect clears"
            }
            Self::Watch => "See the bot play marathon",
            Self::Import => "Bring in your TETR.IO games, to review and drill",
            Self::Records => "Your games, to replay and review",
            Self::Stats => "Totals, bests, and whether you are getting better",
            Self::Settings => "Theme, handling (DAS and ARR) and keys",
            Self::Help => "The keys and the words of the game",
            Self::CommandLine => {
                "The perfect clear solver, fumens, other bots and tools for scripts"
            }
            Self::Doctor => "What this terminal supports, and where files are kept",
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
                | Self::Drill
                | Self::MatchRules
                | Self::Rule(_)
        )
    }
}

//! A game whose rules the player sets in the menu.

use crate::app::rule_sets::takes_rule_set;
use crate::formats::header::{Game, Header};
use crate::formats::time::{Timestamp, minutes};
use crate::game::{Custom, LockResets, Locking, Millis, Mode, Rules, Setup, Speed};
use crate::names::{Named, named};

// The values that left and right step through. The command line takes any.
const LEVELS: [u32; 24] = [
    1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 25, 30, 50, 99,
];
const LINE_GOALS: [u32; 10] = [NO_GOAL, 10, 20, 40, 60, 100, 150, 200, 500, 1_000];
const SECOND_GOALS: [u32; 10] = [NO_GOAL, 30, 60, 120, 180, 300, 600, 900, 1_800, 3_600];
const LOCK_RESETS: [u32; 6] = [0, 5, 10, 15, 30, UNLIMITED];
const GARBAGE_ROWS: [u32; 8] = [5, 10, 18, 30, 50, 100, 200, 500];
const NO_GOAL: u32 = 0;
const UNLIMITED: u32 = u32::MAX;
const SECOND: Millis = 1_000;

named! {
    /// Something that the player can set, by its name in the menu.
    pub enum Rule {
        Mode = "Mode",
        Set = "Rules",
        Level = "Level",
        Speed = "Speed",
        Garbage = "Garbage Rows",
        Lines = "Line Goal",
        Time = "Time Goal",
        Previews = "Previews",
        Hold = "Hold",
        Ghost = "Ghost",
        Randomizer = "Randomizer",
        Kicks = "Kicks",
        LockResets = "Lock Resets",
    }
}

impl Rule {
    pub fn description(self) -> &'static str {
        match self {
            Self::Mode => "The mode to start from",
            Self::Set => "Standard or TETR.IO rules",
            Self::Level => "The level to start at. Higher levels are faster and score more",
            Self::Speed => "How fast the pieces fall, from 1 to 10",
            Self::Garbage => "How many rows you have to dig through",
            Self::Lines => "You win when you have cleared this many lines",
            Self::Time => "You win if you last this long",
            Self::Previews => "How many of the next pieces you can see",
            Self::Hold => "Lets you put a piece aside for later",
            Self::Ghost => "Shows where the piece will land",
            Self::Randomizer => {
                "Bag deals all seven pieces before any repeats. Uniform is pure chance"
            }
            Self::Kicks => "How a piece shifts when it has no room to rotate. Most games use srs",
            Self::LockResets => "How many times you can move a landed piece before it sticks",
        }
    }

    fn has_effect(self, mode: Mode) -> bool {
        let rules = mode.rules();
        match self {
            Self::Set => takes_rule_set(mode),
            Self::Level => rules.has_levels(),
            Self::Speed => rules.has_steady_speed(),
            Self::Garbage => rules.has_rows_to_dig(),
            Self::LockResets => rules.has_lock_delay(),
            // These can be taken from a mode, but not added to one.
            Self::Hold => rules.hold,
            Self::Ghost => rules.ghost,
            Self::Mode | Self::Lines | Self::Time => true,
            Self::Previews | Self::Randomizer | Self::Kicks => true,
        }
    }
}

/// The player's choices. Those with no effect in the mode are kept, for a change back to another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CustomGame {
    mode: Mode,
    level: u32,
    custom: Custom,
}

impl Default for CustomGame {
    fn default() -> Self {
        Self {
            mode: Mode::Marathon,
            level: 1,
            custom: Custom::default(),
        }
    }
}

impl CustomGame {
    /// Reads what [`Self::to_json`] wrote.
    pub fn from_json(json: &serde_json::Value) -> Result<Self, String> {
        let header = Header::from_json(json.to_string().as_bytes());
        match header.map_err(|error| error.to_string())?.game {
            Game::Solo(setup) if !setup.mode.traits().needs_opponent => Ok(Self {
                mode: setup.mode,
                level: setup.level,
                custom: setup.custom,
            }),
            _ => Err("it is not a game for one player".into()),
        }
    }

    /// The options, in the form that a game's header has.
    pub fn to_json(&self) -> serde_json::Value {
        let header = Header::new(Timestamp::default(), Game::Solo(self.setup()));
        serde_json::from_slice(&header.to_json()).unwrap_or_default()
    }

    /// The rules that have an effect in its mode.
    pub fn rules_on_offer(&self) -> impl Iterator<Item = Rule> {
        let mode = self.mode;
        let all = Rule::ALL.iter().copied();
        all.filter(move |rule| rule.has_effect(mode))
    }

    /// It has only what differs from the mode, so that a game with no change is still ranked.
    pub fn setup(&self) -> Setup {
        let chosen = self.custom;
        let applies = |rule: Rule| rule.has_effect(self.mode);
        let mut setup = Setup::new(self.mode, 0);
        setup.custom.rule_set = chosen.rule_set.filter(|_| applies(Rule::Set));
        let usual = setup.rules();
        if applies(Rule::Level) {
            setup.level = self.level;
        }
        setup.custom = Custom {
            lines: chosen.lines.filter(|&lines| lines != line_goal(&usual)),
            seconds: chosen.seconds.filter(|&time| time != second_goal(&usual)),
            previews: chosen
                .previews
                .filter(|&n| usize::from(n) != usual.previews),
            no_hold: chosen.no_hold && applies(Rule::Hold),
            no_ghost: chosen.no_ghost && applies(Rule::Ghost),
            randomizer: chosen.randomizer.filter(|&kind| kind != usual.randomizer),
            kicks: chosen.kicks.filter(|&kicks| kicks != usual.movement.kicks),
            lock_resets: chosen
                .lock_resets
                .filter(|&resets| applies(Rule::LockResets) && resets != LockResets::STANDARD),
            garbage: chosen
                .garbage
                .filter(|&rows| applies(Rule::Garbage) && rows != Mode::USUAL_DIG_ROWS),
            speed: chosen.speed.filter(|_| applies(Rule::Speed)),
            ..setup.custom
        };
        setup
    }

    /// The rule's value, as it is shown. `zen_speed` holds until the player picks another.
    pub fn value(&self, rule: Rule, zen_speed: Speed) -> String {
        let rules = self.setup().rules();
        let on_or_off = |is_on| String::from(if is_on { "on" } else { "off" });
        match rule {
            Rule::Mode => self.mode.to_string(),
            Rule::Set => rules.rule_set.to_string(),
            Rule::Level => self.level.to_string(),
            Rule::Speed => self.custom.speed.unwrap_or(zen_speed).number().to_string(),
            Rule::Garbage => self.garbage_rows().to_string(),
            Rule::Lines => rules.line_goal.map_or("none".into(), |n| n.to_string()),
            Rule::Time => rules.time_goal.map_or("none".into(), minutes),
            Rule::Previews => rules.previews.to_string(),
            Rule::Hold => on_or_off(rules.hold),
            Rule::Ghost => on_or_off(rules.ghost),
            Rule::Randomizer => rules.randomizer.to_string(),
            Rule::Kicks => rules.movement.kicks.to_string(),
            Rule::LockResets => match lock_resets(&rules) {
                UNLIMITED => "unlimited".into(),
                limit => limit.to_string(),
            },
        }
    }

    /// Moves the rule to its next value, or to the one before if `steps` is negative.
    pub fn adjust(&mut self, rule: Rule, steps: isize, zen_speed: Speed) {
        let rules = self.setup().rules();
        let garbage_rows = self.garbage_rows();
        let custom = &mut self.custom;
        let goal = |value| (value != NO_GOAL).then_some(value);
        match rule {
            Rule::Mode => {
                self.mode = self.mode.cycled(steps);
                while self.mode.traits().needs_opponent {
                    self.mode = self.mode.cycled(steps);
                }
            }
            Rule::Set => {
                custom.rule_set = rules.rule_set.cycled(steps).rule_set();
                // Each rule set comes with its own.
                custom.kicks = None;
            }
            Rule::Level => self.level = stepped(&LEVELS, self.level, steps),
            Rule::Speed => custom.speed = Some(custom.speed.unwrap_or(zen_speed).stepped(steps)),
            Rule::Garbage => custom.garbage = Some(stepped(&GARBAGE_ROWS, garbage_rows, steps)),
            Rule::Lines => {
                let goals = goals_on_offer(&LINE_GOALS, line_goal(&self.mode.rules()));
                custom.lines = goal(stepped(goals, line_goal(&rules), steps));
            }
            Rule::Time => {
                let goals = goals_on_offer(&SECOND_GOALS, second_goal(&self.mode.rules()));
                custom.seconds = goal(stepped(goals, second_goal(&rules), steps));
            }
            Rule::Previews => {
                let previews = rules.previews.saturating_add_signed(steps) as u8;
                custom.previews = Some(previews.min(Setup::MAX_PREVIEWS));
            }
            Rule::Hold => custom.no_hold = !custom.no_hold,
            Rule::Ghost => custom.no_ghost = !custom.no_ghost,
            Rule::Randomizer => custom.randomizer = Some(rules.randomizer.cycled(steps)),
            Rule::Kicks => custom.kicks = Some(rules.movement.kicks.cycled(steps)),
            Rule::LockResets => {
                custom.lock_resets = match stepped(&LOCK_RESETS, lock_resets(&rules), steps) {
                    UNLIMITED => Some(LockResets::Unlimited),
                    limit => Some(LockResets::AtMost(limit)),
                };
            }
        }
    }

    fn garbage_rows(&self) -> u32 {
        self.custom.garbage.unwrap_or(Mode::USUAL_DIG_ROWS)
    }
}

/// The nearest of the sorted `values` in the direction of `steps`. It stops at each end.
pub fn stepped(values: &[u32], current: u32, steps: isize) -> u32 {
    let next = if steps > 0 {
        values.iter().find(|&&value| value > current)
    } else {
        values.iter().rfind(|&&value| value < current)
    };
    next.copied().unwrap_or(current)
}

/// A mode's own goal can be changed, but not taken away.
fn goals_on_offer(goals: &[u32], goal_of_mode: u32) -> &[u32] {
    match goal_of_mode {
        NO_GOAL => goals,
        _ => &goals[1..],
    }
}

fn line_goal(rules: &Rules) -> u32 {
    rules.line_goal.unwrap_or(NO_GOAL)
}

fn second_goal(rules: &Rules) -> u32 {
    rules
        .time_goal
        .map_or(NO_GOAL, |time| (time / SECOND) as u32)
}

fn lock_resets(rules: &Rules) -> u32 {
    match rules.locking {
        Locking::Delayed {
            resets: LockResets::AtMost(limit),
            ..
        } => limit,
        _ => UNLIMITED,
    }
}

//! What help says about each screen.

use super::rows::{ANALYSE, Keys, Row, bound, fixed, game_rows, piece_rows, usual};
use crate::app::glossary::Term;
use crate::app::input::Action;
use crate::app::screens::{Purpose, Screen};
use crate::coach::drill::Kind;
use crate::game::{Hazard, Randomizer, Rules, Scoring};

/// The help for one screen.
pub struct Topic {
    pub title: &'static str,
    /// The screen's own keys. The view adds those that work everywhere.
    pub rows: Vec<Row>,
    pub terms: Vec<Term>,
}

const CLEAR_TERMS: [Term; 5] = [
    Term::Quad,
    Term::TSpin,
    Term::BackToBack,
    Term::Combo,
    Term::PerfectClear,
];

impl Topic {
    pub fn of(screen: &Screen) -> Self {
        let mut topic = Self::under_standard_rules(screen);
        let state = match screen {
            Screen::Play(play) => play.session.state(),
            Screen::Versus(versus) => versus.session.state(),
            Screen::Watch(watch) => watch.bot.session.state(),
            Screen::Replay(replay) => replay.session.state(),
            Screen::Analysis(analysis) => &analysis.tree.position().state,
            _ => return topic,
        };
        topic.terms.extend(Term::of_rules(state.rules()));
        topic
    }

    fn under_standard_rules(screen: &Screen) -> Self {
        match screen {
            Screen::Play(play) if play.session.is_over() => Self::result(),
            Screen::Play(play) if play.can_analyse() => {
                let mut topic = Self::play(&play.setup.rules());
                topic.rows.push(ANALYSE);
                topic
            }
            Screen::Analysis(_) => Self::analysis(),
            Screen::Play(play) => Self::play(&play.setup.rules()),
            Screen::Versus(_) => Self::versus(),
            Screen::Tumble(tumble) => match &tumble.session {
                Some(session) if session.is_replay() => Self::tumble_replay(),
                _ => Self::tumble(),
            },
            Screen::Replay(replay) => {
                let mut topic = Self::replay();
                if replay.opponent.is_some() {
                    topic.rows.push(fixed("Tab", "the other side"));
                }
                topic
            }
            Screen::Review(_) => Self::review(),
            Screen::Summary(_) => Self::summary(),
            Screen::Drill(drill) if drill.kind == Kind::Openers => Self::opener_drill(),
            Screen::Drill(_) => Self::drill(),
            Screen::Watch(_) => Self::watch(),
            Screen::Records(records) => Self::records(records.usual_purpose),
            Screen::Import(_) => Self::import(),
            Screen::Stats(_) => Self::stats(),
            Screen::Settings(_) => Self::settings(),
            Screen::Menu(_) => Self::menu(),
            Screen::Doctor(_) => Self::new("Doctor", [fixed("any key", "see how it arrives")], &[]),
            Screen::Lobby(_) => {
                Self::new("Waiting for a match", [], &[Term::Attack, Term::Garbage])
            }
            Screen::Help(_) => Self::new("Help", [Row::Key(Keys::UpDown, "scroll")], &[]),
        }
    }

    pub(super) fn new(title: &'static str, rows: impl Into<Vec<Row>>, terms: &[Term]) -> Self {
        Self {
            title,
            rows: rows.into(),
            terms: terms.to_vec(),
        }
    }

    pub fn play(rules: &Rules) -> Self {
        let mut terms = vec![Term::Flip, Term::Finesse, Term::LongPress];
        if rules.randomizer == Randomizer::Bag {
            terms.push(Term::SevenBag);
        }
        terms.push(Term::TopOut);
        if rules.scoring == Scoring::Modern {
            terms.extend(CLEAR_TERMS);
        }
        if matches!(rules.hazard, Hazard::Dig { .. } | Hazard::RisingGarbage) {
            terms.push(Term::Garbage);
        }
        Self::new("Fill a row to clear it", game_rows(rules), &terms)
    }

    fn result() -> Self {
        let rows = [
            bound(Action::Restart, "play again"),
            usual(Action::Review),
            usual(Action::Rewind),
            fixed("Y", "copy the result"),
            fixed("↓", "more figures"),
        ];
        let terms = [
            &[Term::TopOut, Term::Finesse, Term::Attack],
            &CLEAR_TERMS[..],
        ]
        .concat();
        Self::new("Result", rows, &terms)
    }

    fn versus() -> Self {
        let mut rows = piece_rows(&Rules::MODERN);
        rows.extend([
            bound(Action::Pause, "pause a bot match"),
            Row::Heading("AFTER A ROUND"),
            bound(Action::Restart, "play again"),
            fixed("N", "next level, after a win"),
            usual(Action::Review),
        ]);
        let terms = [&[Term::Attack, Term::Garbage, Term::Flip], &CLEAR_TERMS[..]].concat();
        Self::new("Versus", rows, &terms)
    }

    fn tumble() -> Self {
        let rows = [
            Row::Key(Keys::LeftRight, "turn the box"),
            bound(Action::Rewind, "rewind a turn"),
            usual(Action::Hint),
            bound(Action::Restart, "start this board again"),
            fixed("N", "new board"),
        ];
        Self::new("Tumble", rows, &[Term::Crusher, Term::Par])
    }

    fn tumble_replay() -> Self {
        let rows = [
            fixed("Space", "play, pause"),
            Row::Key(Keys::LeftRight, "step a turn"),
            fixed("Home", "to the start"),
        ];
        Self::new("Tumble replay", rows, &[Term::Crusher, Term::Par])
    }

    fn replay() -> Self {
        let rows = [
            fixed("Space", "play, pause"),
            usual(Action::Pause),
            Row::Key(Keys::LeftRight, "step a piece"),
            Row::Key(Keys::UpDown, "faster, slower"),
            fixed("[ ]", "skip back, ahead"),
            fixed("0-9", "seek by tenths"),
            fixed("Home End", "to the start, end"),
            fixed("T", "take over from here"),
            fixed("F", "export as a fumen"),
            ANALYSE,
            usual(Action::Review),
        ];
        let terms = [&[Term::Fumen], &CLEAR_TERMS[..]].concat();
        Self::new("Replay", rows, &terms)
    }

    fn drill() -> Self {
        let mut rows = piece_rows(&Rules::MODERN);
        rows.extend([
            bound(Action::Hint, "show the answer"),
            bound(Action::Restart, "try again"),
            bound(Action::Pause, "next exercise"),
            fixed("Home", "back to exercise 1"),
        ]);
        let terms = [
            Term::Finesse,
            Term::LongPress,
            Term::Flip,
            Term::TSpin,
            Term::PerfectClear,
        ];
        Self::new("Drill", rows, &terms)
    }

    fn opener_drill() -> Self {
        let mut rows = piece_rows(&Rules::MODERN);
        rows.extend([
            bound(Action::Hint, "show the next move"),
            bound(Action::Restart, "try again"),
            bound(Action::Pause, "new bag"),
            fixed("Home", "list of openers"),
        ]);
        let terms = [
            Term::Opener,
            Term::SevenBag,
            Term::LongPress,
            Term::TSpin,
            Term::PerfectClear,
        ];
        Self::new("Drill", rows, &terms)
    }

    fn watch() -> Self {
        let rows = [
            Row::Key(Keys::UpDown, "faster, slower"),
            fixed("Space", "play, pause"),
            usual(Action::Pause),
            bound(Action::Restart, "new game"),
        ];
        Self::new("Watching the bot", rows, &CLEAR_TERMS)
    }

    fn records(purpose: Purpose) -> Self {
        let enter = match purpose {
            Purpose::Replay => "replay it",
            Purpose::Review => "review it",
        };
        let rows = [
            Row::Key(Keys::LeftRight, "choose a mode"),
            Row::Key(Keys::UpDown, "choose a game"),
            fixed("Enter", enter),
            bound(Action::Review, "review it"),
            fixed("O", "sum up its match or mode"),
            fixed("R", "resume it"),
            fixed("E", "show restarted games"),
            fixed("Tab", "this mode's stats"),
            fixed("I", "import replays"),
        ];
        Self::new("Records", rows, &[Term::Finesse, Term::Combo, Term::Par])
    }

    fn import() -> Self {
        let rows = [
            Row::Key(Keys::UpDown, "choose a replay"),
            fixed("Enter", "import it"),
            fixed("/ ~", "type a path"),
            Row::Heading("AFTERWARDS"),
            fixed("Enter", "go to the records"),
            fixed("O", "sum up the games"),
            fixed("N", "pick your name"),
        ];
        Self::new("Import from TETR.IO", rows, &[])
    }

    fn stats() -> Self {
        let rows = [
            Row::Key(Keys::LeftRight, "choose a mode"),
            Row::Key(Keys::UpDown, "turn the page"),
            fixed("Tab", "next page"),
        ];
        Self::new("Stats", rows, &[Term::Finesse])
    }

    /// It lists the game's keys too, since this is where they are bound.
    fn settings() -> Self {
        let mut rows = vec![
            Row::Key(Keys::UpDown, "choose a setting"),
            Row::Key(Keys::LeftRight, "change it"),
            fixed("Enter", "bind or free a key"),
            Row::Heading("IN A GAME"),
        ];
        rows.extend(game_rows(&Rules::MODERN));
        Self::new("Settings", rows, &[Term::Flip, Term::Finesse])
    }

    fn menu() -> Self {
        let rows = [
            Row::Key(Keys::UpDown, "move"),
            Row::Key(Keys::LeftRight, "change a ‹value›"),
            fixed("Enter Space", "choose"),
        ];
        let terms = [
            Term::Finesse,
            Term::Garbage,
            Term::Combo,
            Term::InstantGravity,
            Term::SevenBag,
            Term::Opener,
            Term::PerfectClear,
            Term::Fumen,
            Term::Par,
        ];
        Self::new("Menu", rows, &terms)
    }
}

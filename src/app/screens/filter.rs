//! Lets the player choose which games a report or the stats count.

use std::cell::RefCell;
use std::iter;
use std::rc::Rc;

use jiff::ToSpan;
use jiff::civil::Date;

use crate::app::input::{Code, Pressed};
use crate::app::navigation::Navigation;
use crate::app::{Component, Context, KeyTable, Keys};
use crate::names::{Named, cycled, named};
use crate::records::{Filter, Record, Scope, by_games_played};

/// The periods that are offered, in days up to and including today.
const PERIODS: [i32; 5] = [1, 7, 30, 90, 365];

named! {
    /// A row of the screen.
    pub enum FilterRow {
        Games = "Games",
        Opponent = "Opponent",
        Since = "Since",
    }
}

/// A filter that the screen underneath reads again when it is revealed.
pub type SharedFilter = Rc<RefCell<Filter>>;

/// The screen that edits a filter.
pub struct FilterScreen {
    pub filter: SharedFilter,
    pub row: FilterRow,
    /// The names of the opponents, starting with the one who was played most.
    pub opponents: Vec<String>,
    /// The start of an opponent's name, as far as it has been typed.
    typed: String,
    dates: Vec<Date>,
}

impl FilterScreen {
    /// The key that opens it from another screen.
    pub const KEY: char = 'g';

    /// `games` are all of the player's, whether they count or not.
    pub fn new<'a>(
        filter: &SharedFilter,
        games: impl Iterator<Item = &'a Record>,
        today: Date,
    ) -> Self {
        let mut dates = Vec::from(PERIODS.map(|days| today.saturating_sub((days - 1).days())));
        dates.extend(filter.borrow().since.filter(|date| !dates.contains(date)));
        Self {
            filter: Rc::clone(filter),
            row: FilterRow::Games,
            opponents: by_games_played(games.filter_map(Record::opponent)),
            typed: String::new(),
            dates,
        }
    }

    fn change(&mut self, pressed: Pressed, _: &mut Context) {
        let (mut filter, step) = (self.filter.borrow_mut(), pressed.step());
        match self.row {
            FilterRow::Games => cycle(&mut filter.scope, Scope::ALL, step),
            FilterRow::Opponent => cycle(&mut filter.opponent, &self.opponents, step),
            FilterRow::Since => cycle(&mut filter.since, &self.dates, step),
        }
        self.typed.clear();
    }

    /// Jumps to the first opponent whose name starts with what has been typed.
    fn type_name(&mut self, pressed: Pressed, _: &mut Context) {
        let Code::Char(letter) = pressed.typed else {
            self.typed.clear();
            self.filter
                .borrow_mut()
                .opponent
                .take_if(|_| pressed.typed == Code::Backspace);
            return;
        };
        for typed in [format!("{}{letter}", self.typed), letter.into()] {
            let start = typed.to_lowercase();
            if let Some(name) = self
                .opponents
                .iter()
                .find(|name| name.to_lowercase().starts_with(&start))
            {
                self.filter.borrow_mut().opponent = Some(name.clone());
                self.typed = typed;
                return;
            }
        }
    }
}

/// Steps through no choice and then each of `choices`, wrapping round.
fn cycle<T: Clone + PartialEq>(choice: &mut Option<T>, choices: &[T], step: isize) {
    let all: Vec<_> = iter::once(None).chain(choices.iter().map(Some)).collect();
    *choice = cycled(&all, &choice.as_ref(), step).cloned();
}

impl Component for FilterScreen {
    fn keys(&self, _: &Context) -> KeyTable<Self> {
        let mut keys = KeyTable::<Self>::new("Choose games");
        keys.on_each(Keys::LeftRight, "change the choice", Self::change)
            .footer("change");
        keys.on_each(Keys::UpDown, "choose a row", |screen, pressed, _| {
            screen.row = screen.row.cycled(pressed.step());
        })
        .footer("move");
        keys.on(Code::Enter, "show these games", |_, context| {
            context.navigate(Navigation::Back)
        })
        .footer("done");
        if self.row == FilterRow::Opponent {
            keys.on_text(Self::type_name);
        }
        keys
    }
}

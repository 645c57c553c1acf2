//! The player's totals, bests and progress.

use std::cell::Cell;
use std::iter;
use std::sync::Arc;

use super::{FilterScreen, SharedFilter};
use crate::app::glossary::Term;
use crate::app::input::{Code, Pressed};
use crate::app::{Component, Context, KeyTable, Keys};
use crate::formats::header::Category;
use crate::game::Mode;
use crate::names::{Named, cycled};
use crate::records::stats::Statistics;
use crate::records::{Filter, Listing, Request};
use crate::task::Task;

/// The screen that sums up the stored games.
pub struct Stats {
    /// `None` for all games.
    pub category: Option<Category>,
    /// Why there are no statistics, if the folder cannot be read.
    pub folder_fault: Option<String>,
    /// The page number. It may be out of range, because the view wraps it round.
    pub page: isize,
    /// Only the view knows how many pages there are, so it leaves that here.
    pub pages: Cell<usize>,
    /// The stats of all games, and then of each category that has been played. They are all worked
    /// out in the background, so that switching between them is instant.
    choices: Vec<(Option<Category>, Option<Statistics>)>,
    /// The filter that the charts were made with.
    filter: Filter,
    edited_filter: SharedFilter,
    listing: Option<Arc<Listing>>,
    listing_task: Option<Task<Listing>>,
    statistics_task: Option<Task<(Option<Category>, Statistics)>>,
}

impl Stats {
    pub fn new(context: &mut Context) -> Self {
        Self::for_category(None, context)
    }

    /// Opens on one category, or on all games.
    pub fn for_category(category: Option<Category>, context: &mut Context) -> Self {
        Self {
            category,
            folder_fault: None,
            page: 0,
            pages: Cell::new(1),
            choices: Vec::new(),
            filter: Filter::default(),
            edited_filter: SharedFilter::default(),
            listing: None,
            listing_task: Some(context.request(Request::List)),
            statistics_task: None,
        }
    }

    /// `None` until they have been worked out.
    pub fn statistics(&self) -> Option<&Statistics> {
        self.choices.get(self.index())?.1.as_ref()
    }

    fn index(&self) -> usize {
        self.choices
            .iter()
            .position(|(choice, _)| *choice == self.category)
            .unwrap_or(0)
    }

    fn step_category(&mut self, pressed: Pressed, _: &mut Context) {
        let categories: Vec<_> = self.choices.iter().map(|&(choice, _)| choice).collect();
        if !categories.is_empty() {
            self.category = cycled(&categories, &self.category, pressed.step());
        }
    }

    fn choose_games(&mut self, context: &mut Context) {
        if let Some(listing) = &self.listing {
            let today = context.wall().local_date(&listing.time_zone);
            context.push(FilterScreen::new(&self.edited_filter, listing.own(), today));
        }
    }

    fn sum_up(&mut self, context: &mut Context) {
        let Some(listing) = self.listing.clone() else {
            return;
        };
        let is_played = |category| {
            listing
                .in_category(category)
                .any(|game| listing.user.played(game))
        };
        let played = Category::ALL
            .iter()
            .copied()
            .filter(|&category| Some(category) == self.category || is_played(category));
        let mut categories: Vec<_> = iter::once(None).chain(played.map(Some)).collect();
        self.choices = categories
            .iter()
            .map(|&category| (category, None))
            .collect();
        categories.rotate_left(self.index());
        let (filter, today) = (self.filter.clone(), context.wall());
        self.statistics_task = Some(context.request(|reply| Request::SumUp {
            listing,
            categories,
            filter,
            today,
            reply,
        }));
    }
}

impl Component for Stats {
    fn keys(&self, _: &Context) -> KeyTable<Self> {
        let mut keys = KeyTable::<Self>::new("Stats");
        keys.on(Code::Tab, "next page", |stats, _| stats.page += 1)
            .footer_if(self.pages.get() > 1, "more");
        keys.on_each(Keys::UpDown, "turn the page", |stats, pressed, _| {
            stats.page += pressed.step()
        })
        .or_unlisted(&[Code::PageUp, Code::PageDown]);
        keys.on_each(Keys::LeftRight, "choose a mode", Self::step_category)
            .footer("mode");
        keys.on(
            FilterScreen::KEY,
            "choose which games to chart",
            Self::choose_games,
        )
        .footer("games");
        keys
    }

    fn terms(&self) -> Vec<Term> {
        let mut terms = vec![Term::Finesse, Term::Accuracy];
        if self
            .category
            .is_none_or(|category| category == Category::Mode(Mode::Versus))
        {
            terms.extend([Term::Apm, Term::Vs, Term::Digging, Term::Rank]);
        }
        terms
    }

    fn reveal(&mut self, context: &mut Context) {
        let filter = self.edited_filter.borrow().clone();
        if filter != self.filter {
            self.filter = filter;
            self.sum_up(context);
        }
    }

    fn update(&mut self, context: &mut Context) {
        if let Some(mut listing) = Task::finish(&mut self.listing_task) {
            self.folder_fault = listing.folder_fault.take();
            if listing.needs_own_name() {
                context.notify(Listing::NEEDS_OWN_NAME);
            }
            if let Some(fault) = listing.faults.first() {
                context.notify(format!("Skipped {fault}"));
            }
            self.listing = Some(Arc::new(listing));
            self.sum_up(context);
        }
        while let Some((category, statistics)) = self.statistics_task.as_ref().and_then(Task::poll)
        {
            if let Some(fault) = statistics.faults.first() {
                context.notify(format!("Skipped {fault}"));
            }
            if let Some((_, slot)) = self
                .choices
                .iter_mut()
                .find(|(choice, _)| *choice == category)
            {
                *slot = Some(statistics);
            }
        }
    }
}

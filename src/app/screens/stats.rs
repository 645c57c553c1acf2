//! The player's totals, bests and progress.

use std::cell::Cell;
use std::iter;
use std::sync::Arc;

use crate::app::glossary::Term;
use crate::app::input::{Code, Pressed};
use crate::app::{Component, Context, KeyTable, Keys};
use crate::formats::header::Category;
use crate::names::Named;
use crate::records::stats::Statistics;
use crate::records::{Listing, Request};
use crate::task::Task;

/// The screen that sums up the stored games.
pub struct Stats {
    /// `None` for all games.
    pub category: Option<Category>,
    /// `None` until they have been worked out.
    pub statistics: Option<Statistics>,
    /// Why there are none, if the folder cannot be read.
    pub folder_fault: Option<String>,
    /// The pages turned, which the view wraps round.
    pub page: isize,
    /// Only the view knows how many pages there are, so it leaves that here.
    pub pages: Cell<usize>,
    listing: Option<Arc<Listing>>,
    listing_task: Option<Task<Listing>>,
    statistics_task: Option<Task<Statistics>>,
    /// The category that `statistics_task` is for. The old one stays on show until it is done.
    next_category: Option<Category>,
}

impl Stats {
    pub fn new(context: &mut Context) -> Self {
        Self::of(None, context)
    }

    /// Opens on one category, or on all games.
    pub fn of(category: Option<Category>, context: &mut Context) -> Self {
        Self {
            category,
            statistics: None,
            folder_fault: None,
            page: 0,
            pages: Cell::new(1),
            listing: None,
            listing_task: Some(context.request(Request::List)),
            statistics_task: None,
            next_category: category,
        }
    }

    /// Moves through all games, and then each category that has been played.
    fn step_category(&mut self, pressed: Pressed, context: &mut Context) {
        let Some(listing) = &self.listing else {
            return;
        };
        let played = Category::ALL
            .iter()
            .filter(|&&category| listing.own().any(|game| game.category() == category));
        let choices: Vec<_> = iter::once(None).chain(played.copied().map(Some)).collect();
        let current = choices
            .iter()
            .position(|&choice| choice == self.next_category);
        let index =
            (current.unwrap_or(0) as isize + pressed.step()).rem_euclid(choices.len() as isize);
        self.next_category = choices[index as usize];
        self.request_statistics(context);
    }

    fn request_statistics(&mut self, context: &mut Context) {
        let Some(listing) = self.listing.clone() else {
            return;
        };
        let today = context.wall();
        self.statistics_task = Some(context.request(|reply| Request::SumUp {
            listing,
            category: self.next_category,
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
        keys
    }

    fn terms(&self) -> Vec<Term> {
        vec![Term::Finesse]
    }

    fn update(&mut self, context: &mut Context) {
        if let Some(mut listing) = Task::finish(&mut self.listing_task) {
            self.folder_fault = listing.folder_fault.take();
            if listing.needs_own_name() {
                context.notify("Imported games count once you pick your name in Import");
            }
            if let Some(fault) = listing.faults.first() {
                context.notify(format!("Skipped {fault}"));
            }
            self.listing = Some(Arc::new(listing));
            self.request_statistics(context);
        }
        if let Some(statistics) = Task::finish(&mut self.statistics_task) {
            if let Some(fault) = statistics.faults.first() {
                context.notify(format!("Skipped {fault}"));
            }
            self.category = self.next_category;
            self.statistics = Some(statistics);
        }
    }
}

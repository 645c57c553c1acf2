//! The player's totals, bests and progress.

use crate::app::records::Listing;
use crate::app::{Command, Component, Context, Task};

/// The screen that sums up the stored games.
pub struct Stats {
    /// `None` until the folder has been read.
    pub listing: Option<Listing>,
    listing_task: Option<Task<Listing>>,
}

impl Stats {
    pub fn new(context: &mut Context) -> Self {
        Self {
            listing: None,
            listing_task: Some(context.request(Command::List)),
        }
    }
}

impl Component for Stats {
    fn update(&mut self, _: &mut Context) {
        if let Some(listing) = Task::finish(&mut self.listing_task) {
            self.listing = Some(listing);
        }
    }
}

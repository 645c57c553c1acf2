//! The stack of open screens, and the ways to move between them.

use super::Context;
use super::screens::{Menu, Screen};
use crate::timing::{Millis, earliest};

/// A change of screen that a screen has asked for.
pub enum Navigation {
    Back,
    Quit,
    Push(Screen),
    Replace(Screen),
    /// Closes every open screen first.
    ReplaceAll(Screen),
}

/// The open screens. The last is on show, and the program ends when none is left.
pub struct ScreenStack(Vec<Screen>);

impl ScreenStack {
    pub fn new(first: Screen) -> Self {
        Self(vec![first])
    }

    pub fn depth(&self) -> usize {
        self.0.len()
    }

    pub fn top(&self) -> Option<&Screen> {
        self.0.last()
    }

    pub fn top_mut(&mut self) -> Option<&mut Screen> {
        self.0.last_mut()
    }

    /// Covered screens count too: a link must be kept up under a review.
    pub fn deadline(&self, context: &Context) -> Option<Millis> {
        earliest(self.0.iter().map(|screen| screen.deadline(context)))
    }

    pub fn update(&mut self, context: &mut Context) {
        for screen in &mut self.0 {
            screen.update(context);
        }
    }

    /// Carries out what the screens have asked for.
    pub fn navigate(&mut self, context: &mut Context) {
        while let Some(navigation) = context.take_navigation() {
            context.dismiss_old_notice();
            let below_top = self.depth().saturating_sub(1);
            match navigation {
                Navigation::Back => self.close_down_to(below_top, context),
                Navigation::Quit => self.close_down_to(0, context),
                Navigation::Push(screen) => {
                    if let Some(top) = self.top_mut() {
                        top.cover(context);
                    }
                    self.0.push(screen);
                }
                Navigation::Replace(screen) => {
                    self.close_down_to(below_top, context);
                    self.0.push(screen);
                }
                Navigation::ReplaceAll(screen) => {
                    self.close_down_to(0, context);
                    self.0.push(screen);
                }
            }
        }
    }

    /// Opens the menu, or closes it. One that is open underneath is gone back to, so that screens
    /// cannot pile up.
    pub fn toggle_menu(&mut self, context: &mut Context) {
        match self
            .0
            .iter()
            .position(|screen| matches!(screen, Screen::Menu(_)))
        {
            Some(menu) if menu + 1 == self.depth() => self.close_down_to(menu, context),
            Some(menu) => self.close_down_to(menu + 1, context),
            None => {
                let mut menu = Menu::new(context);
                menu.covers_game = self.top().is_some_and(|top| top.has_unfinished_game());
                context.push(menu);
            }
        }
    }

    fn close_down_to(&mut self, depth: usize, context: &mut Context) {
        for mut screen in self.0.split_off(depth).into_iter().rev() {
            screen.close(context);
        }
        if let Some(top) = self.top_mut() {
            top.reveal(context);
        }
    }
}

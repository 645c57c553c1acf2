//! The stack of open screens, and the ways to move between them.

use std::mem;

use super::Context;
use super::screens::{Menu, Place, Screen};
use crate::names::named;
use crate::timing::{Millis, earliest};

/// A change of screen that a screen has asked for.
pub enum Navigation {
    Back,
    Quit,
    Push(Screen),
    Replace(Screen),
    /// Closes every open screen first. If one is the menu, Esc will open that again.
    ReplaceAll(Screen),
}

named! {
    /// What Esc does.
    pub enum Escape {
        Back = "back",
        Menu = "menu",
        Quit = "quit",
    }
}

/// The open screens. The last is on show, and the program ends when none is left.
pub struct ScreenStack {
    screens: Vec<Screen>,
    /// Whether the last screen has been covered because the window is too small for it.
    was_too_small: bool,
    /// Where the menu was when it gave way to the first screen, if it did.
    left_menu: Option<Vec<Place>>,
}

impl ScreenStack {
    pub fn new(first: Screen) -> Self {
        Self {
            screens: vec![first],
            was_too_small: false,
            left_menu: None,
        }
    }

    pub fn escape(&self, context: &Context) -> Escape {
        let can_go_up =
            self.top().is_some_and(|top| top.can_go_up()) && !self.is_too_small(context);
        if can_go_up || self.depth() > 1 {
            Escape::Back
        } else if self.left_menu.is_some() {
            Escape::Menu
        } else {
            Escape::Quit
        }
    }

    fn depth(&self) -> usize {
        self.screens.len()
    }

    pub fn top(&self) -> Option<&Screen> {
        self.screens.last()
    }

    pub fn top_mut(&mut self) -> Option<&mut Screen> {
        self.screens.last_mut()
    }

    pub fn is_too_small(&self, context: &Context) -> bool {
        self.top()
            .is_some_and(|top| !context.size.holds(top.min_size()))
    }

    /// The earliest deadline of the screen on show, and of any hidden one that keeps a link up.
    pub fn deadline(&self, context: &Context) -> Option<Millis> {
        let is_shown = |place| place + 1 == self.depth() && !self.is_too_small(context);
        let screens = self.screens.iter().enumerate();
        let running = screens.filter(|(place, screen)| is_shown(*place) || screen.runs_hidden());
        earliest(running.map(|(_, screen)| screen.deadline(context)))
    }

    /// Updates every screen. A covered one that asks to go back closes itself, and not the top one.
    pub fn update(&mut self, context: &mut Context) {
        let mut screens_over = self.depth();
        self.screens.retain_mut(|screen| {
            screens_over -= 1;
            let was_going_back = context.is_going_back();
            screen.update(context);
            let closes = screens_over > 0 && !was_going_back && context.is_going_back();
            if closes {
                context.take_navigation();
                screen.close(context);
            }
            !closes
        });
    }

    /// Carries out what the screens have asked for, and covers one that the window cannot hold.
    pub fn navigate(&mut self, context: &mut Context) {
        while let Some(navigation) = context.take_navigation() {
            context.dismiss_old_notice();
            match navigation {
                Navigation::Back => {
                    let below_top = self.depth().saturating_sub(1);
                    self.close_down_to(below_top, context);
                    if let Some(path) = self.left_menu.take_if(|_| below_top == 0) {
                        self.screens.push(Menu::at(path, context).into());
                    }
                }
                Navigation::Quit => self.close_down_to(0, context),
                Navigation::Push(screen) => {
                    if let Some(top) = self.top_mut() {
                        top.cover(context);
                    }
                    self.screens.push(screen);
                }
                Navigation::Replace(screen) => {
                    // The screen underneath stays covered, so it is not revealed.
                    if let Some(mut replaced) = self.screens.pop() {
                        replaced.close(context);
                    }
                    self.screens.push(screen);
                }
                Navigation::ReplaceAll(screen) => {
                    for open in &self.screens {
                        if let Screen::Menu(menu) = open {
                            self.left_menu = Some(menu.path());
                        }
                    }
                    self.close_down_to(0, context);
                    self.screens.push(screen);
                }
            }
        }
        let is_too_small = self.is_too_small(context);
        let was_too_small = mem::replace(&mut self.was_too_small, is_too_small);
        match self.top_mut() {
            Some(top) if is_too_small => top.cover(context),
            Some(top) if was_too_small => top.reveal(context),
            _ => {}
        }
    }

    /// Opens the menu, or closes it. If the menu is already open under other screens, this goes
    /// back to it, so that screens cannot pile up.
    pub fn toggle_menu(&mut self, context: &mut Context) {
        match self
            .screens
            .iter()
            .position(|screen| matches!(screen, Screen::Menu(_)))
        {
            // Closing the only screen would quit the program.
            Some(0) if self.depth() == 1 => {}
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
        for mut screen in self.screens.split_off(depth).into_iter().rev() {
            screen.close(context);
        }
        if let Some(top) = self.top_mut() {
            top.reveal(context);
        }
    }
}

//! What each of the player's keys does in TETR.IO.

use super::FrameRunner;
use crate::game::Event;
use crate::import::auto_shift::Direction;
use crate::import::input::{KeyEvent, TetrioKey};
use crate::timing::KeyOrigin;

impl FrameRunner<'_> {
    pub(super) fn key_down(
        &mut self,
        KeyEvent {
            key,
            subframe,
            hoisted,
        }: KeyEvent,
    ) {
        self.step_to(subframe);
        self.keys_down.insert(key);
        match key {
            TetrioKey::Left => self.press(Direction::Left, hoisted),
            TetrioKey::Right => self.press(Direction::Right, hoisted),
            TetrioKey::Clockwise => self.rotate(Event::Clockwise),
            TetrioKey::Anticlockwise => self.rotate(Event::Anticlockwise),
            TetrioKey::Flip => self.rotate(Event::Flip),
            TetrioKey::Hold => self.hold(),
            TetrioKey::HardDrop if self.options.allow_harddrop && self.safe_lock == 0 => {
                self.lock(Event::Drop)
            }
            TetrioKey::HardDrop | TetrioKey::SoftDrop | TetrioKey::Other => {}
        }
    }

    pub(super) fn key_up(&mut self, KeyEvent { key, subframe, .. }: KeyEvent) {
        self.step_to(subframe);
        self.keys_down.remove(&key);
        match key {
            TetrioKey::Left => self.auto_shift.release(Direction::Left),
            TetrioKey::Right => self.auto_shift.release(Direction::Right),
            _ => {}
        }
    }

    fn press(&mut self, direction: Direction, is_hoisted: bool) {
        self.auto_shift.press(direction, is_hoisted);
        if !self.shift(direction, KeyOrigin::Press) {
            // The press does nothing, but it counts against finesse.
            self.send(direction.event());
        }
    }

    /// Moves the piece one column, and returns whether it could.
    pub(super) fn shift(&mut self, direction: Direction, origin: KeyOrigin) -> bool {
        self.is_at_wall = !self.state.can_shift(direction.dx(), 0);
        if self.is_at_wall {
            return false;
        }
        self.send_from(origin, direction.event());
        self.falling.shifted();
        self.apply_instant_gravity();
        true
    }

    pub(super) fn rotate(&mut self, rotation: Event) {
        let before = self.state.active_piece();
        self.send(rotation);
        if let (Some(before), Some(after)) = (before, self.state.active_piece())
            && before != after
        {
            self.falling.rotated(before, after);
            if self.is_at_wall {
                self.auto_shift.cut();
            }
        }
    }

    pub(super) fn hold(&mut self) {
        if self.state.can_hold() {
            self.send(Event::Hold);
            self.start_piece();
        }
    }

    /// The combined rotation of all the rotation keys that are down.
    pub(super) fn held_rotation(&self) -> Option<Event> {
        let turns = |key, quarters| {
            if self.keys_down.contains(&key) {
                quarters
            } else {
                0
            }
        };
        match (turns(TetrioKey::Clockwise, 1)
            + turns(TetrioKey::Flip, 2)
            + turns(TetrioKey::Anticlockwise, 3))
            % 4
        {
            1 => Some(Event::Clockwise),
            2 => Some(Event::Flip),
            3 => Some(Event::Anticlockwise),
            _ => None,
        }
    }
}

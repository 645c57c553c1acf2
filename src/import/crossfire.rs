//! Attacks on the network: those that cross on the way cancel out, and the rest take time.

use std::collections::{HashMap, VecDeque};

use super::input::{AttackId, Garbage, PlayerId};
use super::options::{Options, Passthrough};
use crate::game::{Attack, Event};
use crate::timing::AttacksInFlight;

/// The attacks between one player and the others that have not yet landed.
pub struct Crossfire {
    passthrough: Passthrough,
    travel_frames: u32,
    targets: Vec<PlayerId>,
    /// The attacks that each opponent is not known to have seen.
    outgoing: HashMap<PlayerId, AttacksInFlight>,
    /// How many attacks the player has made.
    sent: u64,
    /// Oldest first.
    incoming: VecDeque<Incoming>,
}

/// An opponent's attack that has not arrived.
struct Incoming {
    id: AttackId,
    /// The event that tells the game of it, if that waits for its arrival.
    untold: Option<Event>,
    /// The frame of its arrival, once it is confirmed.
    arrives: Option<u32>,
}

impl Crossfire {
    pub fn new(options: &Options) -> Self {
        Self {
            passthrough: options.passthrough,
            travel_frames: options.garbagespeed.into(),
            targets: Vec::new(),
            outgoing: HashMap::new(),
            sent: 0,
            incoming: VecDeque::new(),
        }
    }

    pub fn aim_at(&mut self, targets: &[PlayerId]) {
        self.targets = targets.to_vec();
    }

    /// Notes what a lock sent.
    pub fn send(&mut self, attack: Attack) {
        for rows in attack.0.into_iter().filter(|&rows| rows > 0) {
            for target in &self.targets {
                self.sent += 1;
                let unseen = self.outgoing.entry(*target).or_default();
                unseen.send(self.sent, rows);
            }
        }
    }

    /// The events for an opponent's attack: the part that was cancelled in flight, and the rest.
    pub fn announce(&mut self, garbage: &Garbage) -> Vec<Event> {
        let crossed = self.cancel_crossed(garbage);
        let cancel = (crossed > 0).then_some(Event::CancelInFlight(crossed));
        let attack = self.expect(garbage, garbage.rows - crossed);
        cancel.into_iter().chain(attack).collect()
    }

    /// Waits for what is left of an attack. Returns its event, unless that comes on its arrival.
    fn expect(&mut self, garbage: &Garbage, rows: u8) -> Option<Event> {
        if rows == 0 {
            return None;
        }
        let mut event = Some(match garbage.hole {
            Some(hole) => Event::AimedAttack { rows, hole },
            None => Event::Attack(rows),
        });
        let untold = event.take_if(|_| self.passthrough == Passthrough::Travel);
        self.incoming.push_back(Incoming {
            id: garbage.id,
            untold,
            arrives: None,
        });
        event
    }

    pub fn confirm(&mut self, id: &AttackId, frame: u32) {
        let is_awaited = |attack: &&mut Incoming| attack.id == *id && attack.arrives.is_none();
        if let Some(attack) = self.incoming.iter_mut().find(is_awaited) {
            attack.arrives = Some(frame + self.travel_frames);
        }
    }

    /// The events for the attacks that have arrived by this frame.
    pub fn arrivals(&mut self, frame: u32) -> Vec<Event> {
        let mut events = Vec::new();
        while let Some(oldest) = self.incoming.front()
            && oldest.arrives.is_some_and(|arrives| arrives <= frame)
        {
            events.extend(oldest.untold);
            events.push(Event::Arrive);
            self.incoming.pop_front();
        }
        events
    }

    /// The number of opponents' attacks that have not arrived.
    pub fn on_their_way(&self) -> usize {
        self.incoming.len()
    }

    /// The number of the player's attacks so far, once for each target.
    pub fn attacks_made(&self) -> u64 {
        self.sent
    }

    /// Cancels what an opponent's attack crossed on the network, and returns those rows.
    fn cancel_crossed(&mut self, garbage: &Garbage) -> u8 {
        match self.outgoing.get_mut(&garbage.id.sender) {
            Some(unseen) if self.passthrough == Passthrough::None => {
                unseen.cancel(garbage.rows, garbage.acknowledged)
            }
            _ => 0,
        }
    }
}

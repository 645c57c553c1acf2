//! Attacks on the network. Those that cross cancel each other, and the rest take time to arrive.

use std::collections::{HashMap, VecDeque};

use super::input::{AttackId, GarbageAttack, PlayerId};
use super::options::{Options, Passthrough};
use crate::game::{Attack, Event};
use crate::timing::AttacksInFlight;

/// The attacks between one player and the others that have not yet landed.
pub struct Attacks {
    passthrough: Passthrough,
    travel_frames: u32,
    targets: Vec<PlayerId>,
    /// The player's attacks that each opponent has not yet acknowledged.
    outgoing: HashMap<PlayerId, AttacksInFlight>,
    /// How many attacks the player has made.
    sent: u64,
    /// The opponents' attacks, oldest first.
    incoming: VecDeque<IncomingAttack>,
}

/// An opponent's attack that has not arrived.
struct IncomingAttack {
    id: AttackId,
    /// The attack's event, if the game must not get it until the attack arrives.
    deferred: Option<Event>,
    /// The frame of its arrival, once it is confirmed.
    arrives: Option<u32>,
}

impl Attacks {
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

    /// Records the attack that a lock sent.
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
    pub fn announce(&mut self, garbage: &GarbageAttack) -> Vec<Event> {
        let crossed = self.cancel_crossed(garbage);
        let cancel = (crossed > 0).then_some(Event::CancelInFlight(crossed));
        let attack = self.expect(garbage, garbage.rows - crossed);
        cancel.into_iter().chain(attack).collect()
    }

    /// Queues what is left of an attack. Returns its event, unless that must wait for its arrival.
    fn expect(&mut self, garbage: &GarbageAttack, rows: u8) -> Option<Event> {
        if rows == 0 {
            return None;
        }
        let mut event = Some(match garbage.hole {
            Some(hole) => Event::AimedAttack { rows, hole },
            None => Event::Attack(rows),
        });
        let deferred = event.take_if(|_| self.passthrough == Passthrough::Travel);
        self.incoming.push_back(IncomingAttack {
            id: garbage.id,
            deferred,
            arrives: None,
        });
        event
    }

    pub fn confirm(&mut self, id: &AttackId, frame: u32) {
        let is_awaited =
            |attack: &&mut IncomingAttack| attack.id == *id && attack.arrives.is_none();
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
            events.extend(oldest.deferred);
            events.push(Event::Arrive);
            self.incoming.pop_front();
        }
        events
    }

    /// The number of opponents' attacks that have not arrived.
    pub fn travelling(&self) -> usize {
        self.incoming.len()
    }

    /// The number of attacks that the player has made, counting each once per target.
    pub fn attacks_made(&self) -> u64 {
        self.sent
    }

    /// Cancels the rows of an opponent's attack that crossed the player's, and returns their
    /// number.
    fn cancel_crossed(&mut self, garbage: &GarbageAttack) -> u8 {
        match self.outgoing.get_mut(&garbage.id.sender) {
            Some(unseen) if self.passthrough == Passthrough::None => {
                unseen.cancel(garbage.rows, garbage.acknowledged)
            }
            _ => 0,
        }
    }
}

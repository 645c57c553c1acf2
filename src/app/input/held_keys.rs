//! Which keys are down, as far as the terminal lets that be known.

use super::{Code, Key, KeyProtocol, Phase};
use crate::game::{Event, Side};
use crate::timing::Millis;

/// A terminal that claims to report releases must show one, or a repeat, this soon after a press.
const CLAIM_TIMEOUT: Millis = 1_000;
/// A key that should be repeating and is silent this long has had its release lost.
const SILENCE_TIMEOUT: Millis = 2_000;

/// Keys that a terminal reports alike. Some multiplexers pass on the releases of only one kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Character,
    /// Enter, Tab, Backspace and Esc, which are single control bytes in most terminals.
    ControlByte,
    /// Arrows and all else that is an escape sequence anyway.
    Sequence,
}

impl Kind {
    fn from_code(code: Code) -> Self {
        match code {
            Code::Char(_) => Self::Character,
            Code::Enter | Code::Tab | Code::Backspace | Code::Esc => Self::ControlByte,
            _ => Self::Sequence,
        }
    }
}

/// Whether the releases of one kind of key are reported.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Releases {
    #[default]
    Unknown,
    /// The terminal says so.
    Claimed,
    Seen,
}

/// A key that has been pressed and not released.
#[derive(Clone, Copy, Debug)]
pub struct HeldKey {
    pub code: Code,
    /// Whose piece it acts on and how, if it does.
    pub event: Option<(Side, Event)>,
    pub since: Millis,
}

/// The keys that are down. No key stays here for good, whichever reports are lost.
#[derive(Debug, Default)]
pub struct HeldKeys {
    /// They are in the order of pressing. A kind with no releases keeps only its latest key.
    keys: Vec<HeldKey>,
    /// Whether releases are reported, indexed by [`Kind`].
    releases: [Releases; 3],
    /// The key that the system is repeating, and when it was last reported.
    latest: Option<(Code, Millis)>,
    has_seen_repeat: bool,
}

impl HeldKeys {
    pub fn set_protocol(&mut self, protocol: KeyProtocol) {
        self.clear();
        match protocol {
            KeyProtocol::Legacy => {}
            KeyProtocol::Kitty => self.releases[Kind::Sequence as usize] = Releases::Claimed,
            KeyProtocol::Windows => self.releases = [Releases::Seen; 3],
        }
    }

    /// Whether this key's release will be reported.
    pub fn reports_release(&self, code: Code) -> bool {
        self.releases[Kind::from_code(code) as usize] != Releases::Unknown
    }

    pub fn reports_any_release(&self) -> bool {
        self.releases != [Releases::Unknown; 3]
    }

    /// Whether a release may still come.
    pub fn awaits_release(&self) -> bool {
        self.reports_any_release() && !self.keys.is_empty()
    }

    pub fn get(&self, code: Code) -> Option<HeldKey> {
        self.keys.iter().find(|held| held.code == code).copied()
    }

    /// The keys that are known to be down.
    pub fn iter(&self) -> impl Iterator<Item = &HeldKey> {
        self.keys
            .iter()
            .filter(|held| self.reports_release(held.code))
    }

    pub fn clear(&mut self) {
        self.keys.clear();
    }

    /// Takes in a report of a key that sends `event`.
    pub fn track(
        &mut self,
        Key { code, phase, .. }: Key,
        event: Option<(Side, Event)>,
        now: Millis,
    ) {
        let kind = Kind::from_code(code);
        let was_down = self.get(code).is_some();
        if phase != Phase::Press {
            self.releases[kind as usize] = Releases::Seen;
            self.releases[Kind::Sequence as usize] = Releases::Seen;
            if !was_down {
                self.keys.retain(|held| !may_be_same_key(held.code, code));
            }
        }
        let pressed = HeldKey {
            code,
            event,
            since: now,
        };
        match phase {
            Phase::Press => {
                // Left and right Shift have one code, as have all the keys with no name.
                let is_one_key = !code.is_modifier() && code != Code::Other;
                if was_down && is_one_key {
                    self.releases[kind as usize] = Releases::Unknown;
                }
                if !self.reports_release(code) {
                    self.keys.retain(|held| Kind::from_code(held.code) != kind);
                }
                self.remove(code);
                self.keys.push(pressed);
            }
            Phase::Repeat => match self.keys.iter_mut().find(|held| held.code == code) {
                Some(held) => held.event = event,
                // It went down while another window had the focus.
                None => self.keys.push(pressed),
            },
            Phase::Release => self.remove(code),
        }
        if phase != Phase::Release {
            self.latest = Some((code, now));
        }
        self.has_seen_repeat |= phase == Phase::Repeat;
    }

    /// When a key that acts on the piece is next given up as not really down.
    pub fn deadline(&self) -> Option<Millis> {
        self.keys.iter().filter_map(|held| self.expiry(held)).min()
    }

    pub fn drop_expired(&mut self, now: Millis) {
        for held in self.keys.clone() {
            if self.expiry(&held).is_some_and(|at| at <= now) {
                self.remove(held.code);
            }
        }
    }

    fn expiry(&self, held: &HeldKey) -> Option<Millis> {
        // Modifiers do not repeat, so their silence means nothing.
        if held.event.is_none() || held.code.is_modifier() {
            return None;
        }
        match self.releases[Kind::from_code(held.code) as usize] {
            Releases::Unknown => None,
            Releases::Claimed => Some(held.since + CLAIM_TIMEOUT),
            Releases::Seen => {
                let (code, at) = self.latest?;
                (self.has_seen_repeat && code == held.code).then_some(at + SILENCE_TIMEOUT)
            }
        }
    }

    fn remove(&mut self, code: Code) {
        self.keys.retain(|held| held.code != code);
    }
}

/// Shift or a change of layout can rename a key while it is down, as from `?` to `/`.
fn may_be_same_key(first: Code, second: Code) -> bool {
    match (first, second) {
        (Code::SPACE, _) | (_, Code::SPACE) => false,
        (Code::Char(first), Code::Char(second)) => {
            !(first.is_ascii_alphabetic() && second.is_ascii_alphabetic())
        }
        _ => false,
    }
}

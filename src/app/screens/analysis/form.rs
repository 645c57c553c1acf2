//! The form in which the queue, the hold, the streak, waiting garbage and the rules are set.

use super::{AnalysisScreen, Focus, Position};
use crate::app::Context;
use crate::app::input::{Code, Pressed};
use crate::app::rule_sets::{counts_chain, takes_rule_set};
use crate::game::{HEIGHT, Rules, Setup, Tetromino};
use crate::names::{Named, cycled};

const MAX_COMBO: u32 = 99;
const MAX_CHAIN: u32 = 99;
/// Enough to fill the well.
const MAX_GARBAGE: u32 = HEIGHT as u32;

/// One row of the form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Queue,
    Hold,
    Combo,
    BackToBack,
    Garbage,
    RuleSet,
}

impl Field {
    /// Every field, from the top of the form.
    pub const ALL: [Self; 6] = [
        Self::Queue,
        Self::Hold,
        Self::Combo,
        Self::BackToBack,
        Self::Garbage,
        Self::RuleSet,
    ];

    /// What to type in it.
    pub fn advice(self, rules: &Rules) -> &'static str {
        match self {
            Self::Queue => "Type the pieces, starting with the current one. Del clears them.",
            Self::Hold => "Type the piece to put in hold. Del clears it.",
            Self::Combo => "How many pieces in a row have just cleared a line.",
            Self::BackToBack if counts_chain(rules) => {
                "How many quads or spins have been made in a row."
            }
            Self::BackToBack => "Whether the last clear was a quad or a spin.",
            Self::Garbage => "How many rows of garbage are waiting to rise.",
            Self::RuleSet => "Standard or TETR.IO rules.",
        }
    }
}

impl AnalysisScreen {
    pub(super) fn step_field(&mut self, pressed: Pressed, _: &mut Context) {
        if let Focus::Form(field) = &mut self.focus {
            *field = cycled(&Field::ALL, field, pressed.step());
        }
    }

    pub(super) fn type_key(&mut self, pressed: Pressed, context: &mut Context) {
        if let Focus::Form(field) = self.focus {
            self.type_in(field, [pressed.key.code.on_us_keyboard()], context);
        }
    }

    /// Types the keys into a field. If any of them is wrong, nothing changes and the note says why.
    pub(super) fn type_in(
        &mut self,
        field: Field,
        codes: impl IntoIterator<Item = Code>,
        context: &mut Context,
    ) {
        let position = self.tree.position();
        let mut setup = position.setup.clone();
        let mut given = position.given;
        if field == Field::Queue {
            // Typing takes the place of random pieces, and adds to given ones.
            setup.queue = given.map(|_| position.queue()).unwrap_or_default();
        }
        for code in codes {
            if let Err(cause) = change(field, code, &mut setup) {
                self.note = Some(cause);
                return;
            }
        }
        if field == Field::Queue {
            given = Some(setup.queue.len()).filter(|&given| given > 0);
            if given.is_none() && position.given.is_none() {
                return;
            }
        }
        if setup != position.setup || given != position.given {
            self.tree.edit(Position::new(setup, given));
            self.on_new_position(context);
        }
    }
}

fn change(field: Field, code: Code, setup: &mut Setup) -> Result<(), String> {
    match (field, code) {
        (Field::Queue, Code::Char(' ' | ',')) => {}
        (Field::Queue, Code::Char(_)) if setup.queue.len() >= Setup::MAX_QUEUE => {
            return Err(format!(
                "The queue can hold at most {} pieces",
                Setup::MAX_QUEUE
            ));
        }
        (Field::Queue, Code::Char(letter)) => setup.queue.push(piece(letter)?),
        (Field::Queue, Code::Backspace) => setup.queue.truncate(setup.queue.len().max(1) - 1),
        (Field::Queue, Code::Delete) => setup.queue.clear(),
        (Field::Hold, _) if !setup.rules().hold => return Err("These rules have no hold".into()),
        (Field::Hold, Code::Backspace | Code::Delete | Code::Char(' ' | '-')) => setup.held = None,
        (Field::Hold, Code::Char(letter)) => setup.held = Some(piece(letter)?),
        (Field::Combo, _) => {
            setup.streak.clears_in_a_row = number(setup.streak.clears_in_a_row, code, MAX_COMBO)?;
        }
        (Field::BackToBack, _) if counts_chain(&setup.rules()) => {
            setup.streak.chain = number(setup.streak.chain, code, MAX_CHAIN)?;
        }
        (Field::BackToBack, Code::Left | Code::Right | Code::SPACE) => {
            setup.streak.chain = u32::from(setup.streak.chain == 0);
        }
        (Field::BackToBack, Code::Char(answer @ ('y' | 'n'))) => {
            setup.streak.chain = u32::from(answer == 'y');
        }
        (Field::BackToBack, Code::Char(_)) => return Err("Type Y or N".into()),
        (Field::Garbage, _) => {
            setup.waiting_garbage = number(setup.waiting_garbage.into(), code, MAX_GARBAGE)? as u8;
        }
        (Field::RuleSet, Code::Left) => switch_rules(-1, setup)?,
        (Field::RuleSet, Code::Right | Code::SPACE) => switch_rules(1, setup)?,
        (Field::RuleSet, Code::Char(_)) => return Err("Change it with ← or →".into()),
        _ => {}
    }
    Ok(())
}

fn switch_rules(steps: isize, setup: &mut Setup) -> Result<(), String> {
    if !takes_rule_set(setup.mode) {
        return Err(format!(
            "You can't change the rules of a {} game",
            setup.mode
        ));
    }
    setup.custom.rule_set = setup.rules().rule_set.cycled(steps).rule_set();
    if !counts_chain(&setup.rules()) {
        setup.streak.chain = setup.streak.chain.min(1);
    }
    Ok(())
}

fn piece(letter: char) -> Result<Tetromino, String> {
    Tetromino::from_letter(letter.to_ascii_uppercase())
        .ok_or_else(|| format!("{letter:?} is not a piece. Use I O T S Z J L"))
}

/// The number after a key: a digit is added to its end, and left and right step it.
fn number(value: u32, code: Code, max: u32) -> Result<u32, String> {
    let changed = match code {
        Code::Char(symbol) => match symbol.to_digit(10) {
            Some(digit) => value.saturating_mul(10).saturating_add(digit),
            None => return Err(format!("{symbol:?} is not a digit")),
        },
        Code::Left => value.saturating_sub(1),
        Code::Right => value.saturating_add(1),
        Code::Backspace => value / 10,
        Code::Delete => 0,
        _ => value,
    };
    if changed > max.max(value) {
        return Err(format!("The maximum is {max}"));
    }
    Ok(changed)
}

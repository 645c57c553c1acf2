//! The card that ends a round or a match, and the footer under it.

use super::score;
use crate::app::card_animation::CardAnimation;
use crate::app::input::{Action, Control};
use crate::app::screens::{Versus, VersusKind};
use crate::app::{BotKind, Component};
use crate::formats::text::{capitalised, counted};
use crate::formats::time::minutes;
use crate::game::{RuleSetName, Side};
use crate::timing::Figures;
use crate::versus::{Level, Outcome};
use crate::view::geometry::Rect;
use crate::view::painter::Painter;
use crate::view::screens::shared::card::{Card, Figure};
use crate::view::span::{Span, TextStyle};

/// A card is this wide, or wider where the wells are large.
const MIN_WIDTH: i32 = 36;
/// With fewer rows of garbage than this, it was the player's own stack that lost the round.
const HARMFUL_GARBAGE: u32 = 6;

pub fn draw(versus: &Versus, animation: CardAnimation, home_well: Rect, painter: &mut Painter) {
    let match_state = versus.match_state();
    let mut title = match match_state.round_of_match() {
        _ if match_state.winner().is_some() => "final score".into(),
        0 => "versus".into(),
        round => format!("round {round}"),
    };
    // Stored games name a bot by its level.
    if let Some(level) = versus.bot_level() {
        title = format!("level {level}, {title}");
    }
    let mut card = Card::new(
        &title,
        headline(versus),
        Figure::Text(score(versus)),
        animation,
    );
    let standing = standing(versus).map(|text| Span::new(text, TextStyle::Plain));
    if let Some(reason) = versus.end_reason() {
        card.lines
            .push(Span::new(format!("{reason}."), TextStyle::Warning));
        card.lines
            .extend(standing.filter(|_| versus.victor().is_some()));
    } else {
        card.stats = stats(versus);
        card.lines.extend(standing);
        card.tip = advice(versus, painter);
    }
    let body = painter.body();
    let width = MIN_WIDTH.max(home_well.width * 3 / 2).min(body.width);
    painter.card(body.centred_columns(width), &card);
}

fn headline(versus: &Versus) -> Span {
    let winner = match versus.match_state().outcome() {
        Some(Outcome::WonBy(side)) => side,
        Some(Outcome::Draw) => return Span::new("A DRAW", TextStyle::Warning),
        None => return Span::new("NO RESULT", TextStyle::Warning),
    };
    let is_final = versus.victor().is_some();
    if versus.has_two_players() {
        let name = versus.title(winner).to_uppercase();
        let text = if is_final {
            format!("{name} WINS!")
        } else {
            format!("ROUND TO {name}")
        };
        return Span::new(text, TextStyle::Good);
    }
    match (winner, is_final) {
        (Side::Home, true) => Span::new("YOU WIN!", TextStyle::Good),
        (Side::Home, false) => Span::new("ROUND WON", TextStyle::Good),
        (Side::Away, true) => Span::new("YOU LOSE", TextStyle::Bad),
        (Side::Away, false) => Span::new("ROUND LOST", TextStyle::Bad),
    }
}

/// The round's stats. Rates are for those who chose the league's rules.
fn stats(versus: &Versus) -> Vec<(&'static str, String)> {
    let match_state = versus.match_state();
    let [home, away] = Side::BOTH.map(|side| match_state.board(side).figures());
    let both = |value: fn(&Figures) -> String| format!("{}-{}", value(home), value(away));
    let time = ("TIME", minutes(home.totals.time));
    match match_state.terms().rules {
        RuleSetName::Standard => vec![
            time,
            ("LINES", both(|side| side.totals.lines.to_string())),
            ("ROWS SENT", both(|side| side.attack.to_string())),
        ],
        RuleSetName::Tetrio => vec![
            time,
            (
                "PPS",
                both(|side| format!("{:.1}", side.totals.pieces_per_second())),
            ),
            (
                "APM",
                both(|side| format!("{:.0}", side.attack_per_minute())),
            ),
        ],
    }
}

/// Where the match stands, if there is something to say about that.
fn standing(versus: &Versus) -> Option<String> {
    let match_state = versus.match_state();
    if let Some(victor) = versus.victor() {
        let name = versus.title(Side::Away);
        let opponent = match versus.kind {
            VersusKind::Local => return Some(format!("Well played, {}!", versus.title(victor))),
            VersusKind::Bot(BotKind::BuiltIn(_) | BotKind::Partner(_)) => format!("the {name}"),
            VersusKind::Bot(BotKind::Outside(_)) | VersusKind::Online => name,
        };
        return Some(match victor {
            Side::Home if versus.bot_level() == Some(Level::STRONGEST) => {
                format!("You beat {opponent}, the strongest bot of all!")
            }
            Side::Home => format!("You beat {opponent}!"),
            Side::Away => format!("You lost to {opponent}."),
        });
    }
    if match_state.outcome()? == Outcome::Draw {
        return Some("Neither of you lasted longer.".into());
    }
    let first_to = match_state.terms().first_to?;
    let has_match_point = Side::BOTH.map(|side| match_state.wins(side) + 1 == first_to.wins());
    Some(match has_match_point {
        [true, true] => "The next round decides it!".into(),
        [true, false] => format!("Match point for {}!", versus.title(Side::Home)),
        [false, true] => format!("Match point for {}!", versus.title(Side::Away)),
        [false, false] => format!("{} wins.", capitalised(first_to)),
    })
}

/// What to try next, after a round against one of the ten levels.
fn advice(versus: &Versus, painter: &Painter) -> Option<String> {
    if let Some(next) = versus.next_level() {
        let key = painter.key_label(Versus::NEXT_LEVEL_KEY);
        return Some(format!("Press {key} for the {}.", next.name()));
    }
    let match_state = versus.match_state();
    if versus.bot_level().is_none() || match_state.outcome() != Some(Outcome::WonBy(Side::Away)) {
        return None;
    }
    let own = match_state.board(Side::Home).figures();
    let taken = counted(own.garbage_taken, "row");
    Some(if own.garbage_taken >= HARMFUL_GARBAGE {
        format!("It pushed you up {taken}. Clear two or more lines at once to block grey rows.")
    } else if own.totals.lines > 0 && own.attack == 0 {
        "Single lines send nothing. Clear two or more at once to attack.".into()
    } else {
        "Keep your stack low and flat, and try not to cover gaps.".into()
    })
}

/// Offers what can follow the round.
pub fn draw_footer(versus: &Versus, painter: &mut Painter) {
    let match_state = versus.match_state();
    let opponent = versus.title(Side::Away);
    let next = match match_state.winner() {
        Some(_) => "a rematch",
        None => "the next round",
    };
    if versus.end_reason().is_some() {
        painter.footer();
    } else if versus.has_two_players() {
        let keys = &painter.context.settings.player_keys;
        let drop_keys = Side::BOTH.map(|side| keys.label(side, Control::HardDrop));
        let drop_keys: Vec<_> = drop_keys.into_iter().flatten().collect();
        let offer = format!("{} for {next}", drop_keys.join(" or "));
        painter.footer_after(&offer, TextStyle::Accent);
    } else if match_state.is_ready(Side::Home) {
        painter.footer_message(&format!("Waiting for {opponent}…"), TextStyle::Accent);
    } else if match_state.is_ready(Side::Away) {
        let key = painter.key_label(Action::HardDrop);
        let offer = format!("Press {key}: {opponent} is ready for {next}");
        painter.footer_message(&offer, TextStyle::Accent);
    } else {
        painter.footer();
    }
}

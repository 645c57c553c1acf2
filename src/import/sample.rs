//! Small made-up replays, for tests.

use serde_json::{Value, json};

use super::json::Json;
use super::options::Options;
use crate::engine::{Field, Placement, Press, Route, placements};
use crate::formats::time::Timestamp;
use crate::game::{Event, GameState, update};

pub const DATE: &str = "2026-03-14T15:09:26.000Z";
/// Longer than an attack takes to arrive, or a held key to reach the wall.
const PAUSE_FRAMES: u32 = 24;

/// A match of two rounds between "ada" and "bo", who win one each.
pub fn league() -> String {
    let seat = |name, seed, pieces, has_won| {
        let mut script = Script::new(league_options(seed));
        for piece in 0..pieces {
            if piece % 9 == 8 {
                script.receive(if has_won { 1 } else { 3 });
            }
            script.place_tidily();
        }
        json!({ "username": name, "active": true, "replay": script.finish(has_won) })
    };
    let rounds = [
        [
            seat("ada", 1_234_567, 30, true),
            seat("bo", 1_234_567, 28, false),
        ],
        [
            seat("ada", 7_654_321, 22, false),
            seat("bo", 7_654_321, 24, true),
        ],
    ];
    json!({ "version": 1, "ts": DATE, "replay": { "rounds": rounds } }).to_string()
}

/// A game of 40 lines by "ada".
pub fn sprint() -> String {
    let mut script = Script::new(json!({
        "version": 19, "seed": 2_345_678, "username": "ada", "no_szo": true, "allow180": true,
        "objective_type": "lines", "objective_count": 40, "handling": handling(),
    }));
    while !script.state.status().is_over() {
        script.place_tidily();
    }
    json!({ "version": 1, "ts": DATE, "replay": script.finish(true) }).to_string()
}

/// A Blitz by "ada", who gives up after 40 pieces.
pub fn blitz() -> String {
    let mut script = Script::new(json!({
        "version": 19, "seed": 3_456_789, "username": "ada", "no_szo": true, "allow180": true,
        "objective_type": "timed", "objective_time": 120_000, "handling": handling(),
        "levels": true, "levelspeed": 0.42, "levelgbase": 0.65,
    }));
    for _ in 0..40 {
        script.place_tidily();
    }
    json!({ "version": 1, "ts": DATE, "replay": script.finish(false) }).to_string()
}

/// The [`league`], played with a stack that cannot be seen.
pub fn invisible_league() -> String {
    league().replace(r#""hasgarbage""#, r#""invisible":true,"hasgarbage""#)
}

/// The options of today's league that differ from the defaults.
pub fn league_options(seed: u64) -> Value {
    json!({
        "version": 19, "seed": seed, "hasgarbage": true, "allow180": true, "nolockout": true,
        "spinbonuses": "all-mini+", "openerphase": 14, "garbagespecialbonus": true,
        "b2bcharging": true, "b2bcharge_base": 3, "garbagemargin": 10_800, "garbageincrease": 0.008,
        "allclear_garbage": 5, "allclear_b2b": 1, "allclear_b2b_sends": true,
        "allclear_b2b_dupes": false, "gincrease": 0.0035, "gmargin": 7_200,
        "handling": handling(),
    })
}

pub(super) fn read_options(options: &Value) -> Options {
    let text = options.to_string();
    let options = Json::parse(&text).expect("it was written as JSON");
    Options::read(options, Json::NULL).expect("the options are supported")
}

fn handling() -> Value {
    json!({ "das": 6, "arr": 0, "dcd": 0, "sdf": 41 })
}

/// Writes one board's replay. Its totals come from playing the same moves straight through
/// `update`, with no frames.
pub struct Script {
    options: Value,
    pub state: GameState,
    events: Vec<Value>,
    frame: u32,
}

impl Script {
    pub fn new(options: Value) -> Self {
        let date = Timestamp::from_rfc3339(DATE).unwrap_or_default();
        let setup = read_options(&options).setup(date);
        let state = GameState::new(&setup.expect("the options are supported"));
        Self {
            options,
            state,
            events: Vec::new(),
            frame: 0,
        }
    }

    pub fn receive(&mut self, rows: u8) {
        let attack = json!({ "type": "garbage", "amt": rows, "gameid": 2, "cid": self.frame });
        for kind in ["interaction", "interaction_confirm"] {
            self.record("ige", json!({ "type": kind, "data": attack }));
        }
        self.frame += PAUSE_FRAMES;
        self.state = [Event::Attack(rows), Event::Arrive]
            .into_iter()
            .fold(self.state.clone(), update);
    }

    /// Presses the keys for a placement. Returns `false` if it would need a soft drop of one row.
    pub fn place(&mut self, placement: Placement) -> bool {
        let can_be_keyed = |route: &Route| {
            route
                .presses()
                .all(|press| press != Press::Tap(Event::Down))
        };
        let Some(route) = Route::to(placement, &self.state).filter(can_be_keyed) else {
            return false;
        };
        for press in route.presses() {
            let key = json!({ "key": key_name(press.event()), "subframe": 0.5 });
            self.record("keydown", key.clone());
            self.frame += if matches!(press, Press::Held(_)) {
                8
            } else {
                2
            };
            self.record("keyup", key);
            self.frame += 1;
        }
        self.frame += 10;
        self.state = route.events().fold(self.state.clone(), update);
        true
    }

    fn place_tidily(&mut self) {
        let choices = tidy_placements(&self.state);
        let is_placed = choices.into_iter().any(|placement| self.place(placement));
        assert!(is_placed, "a plain drop is always possible");
    }

    /// Ends the game, and returns its `replay` object.
    pub fn finish(mut self, has_won: bool) -> Value {
        self.record("end", json!({}));
        let garbage = json!({ "attack": self.state.attack(), "cleared": self.state.rows_dug() });
        json!({
            "frames": self.frame,
            "events": self.events,
            "options": self.options,
            "results": {
                "gameoverreason": if has_won { "winner" } else { "forfeit" },
                "stats": { "piecesplaced": self.state.pieces(), "lines": self.state.lines(), "garbage": garbage },
            },
        })
    }

    fn record(&mut self, kind: &str, data: Value) {
        self.events
            .push(json!({ "frame": self.frame, "type": kind, "data": data }));
    }
}

/// Every placement, with the lowest and those that leave the fewest holes first. Unlike the bot's
/// choices, this order never changes.
pub(super) fn tidy_placements(state: &GameState) -> Vec<Placement> {
    let field = Field::from(state.board());
    let mut choices = placements(state);
    choices.sort_by_cached_key(|placement| {
        let cells = placement.piece.footprint();
        let height: i32 = cells.iter().map(|cell| cell.y).sum();
        let holes = field.after(placement.piece).0.holes() as i32;
        (8 * holes + height, cells, placement.spin)
    });
    choices
}

pub(super) fn key_name(event: Event) -> &'static str {
    match event {
        Event::Left => "moveLeft",
        Event::Right => "moveRight",
        Event::Down => "softDrop",
        Event::Clockwise => "rotateCW",
        Event::Anticlockwise => "rotateCCW",
        Event::Flip => "rotate180",
        Event::Hold => "hold",
        _ => "hardDrop",
    }
}

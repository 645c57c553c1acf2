//! The keys of the analysis board.

use super::{AnalysisScreen, Field, Focus, Tree};
use crate::app::input::Action;
use crate::app::input::Code::{self, Char, Function};
use crate::app::{Context, KeyTable, Keys};
use crate::game::Board;

const PAINT: Keys = Keys::Spare(&[Char('e'), Char('g'), Function(3)]);
const PIECES: Keys = Keys::Spare(&[Char('n'), Function(4)]);
const PLAY_ON: Keys = Keys::Spare(&[Char('t'), Function(7)]);
const COPY: Keys = Keys::Spare(&[Char('f'), Function(8)]);
const COPY_MOVES: Keys = Keys::Spare(&[Char('y'), Function(9)]);

impl AnalysisScreen {
    /// The key that opens the board from another screen. It works during play, so it is far from
    /// the keys that move the piece, where a slip cannot hit it.
    pub const KEY: Keys = Keys::Spare(&[Char('l'), Function(2)]);
    // The panel names these beside what they act on.
    pub const FORWARD_KEY: Keys = Keys::Spare(&[Char('.'), Function(5)]);
    pub const BRANCH_KEY: Keys = Keys::Spare(&[Char('o'), Function(6)]);
    pub const PAGE_KEYS: [char; 2] = ['[', ']'];

    pub(super) fn key_table(&self, context: &Context) -> KeyTable<Self> {
        let mut keys = KeyTable::new("Analysis board");
        if let Focus::Form(field) = self.focus {
            add_form_keys(field, &mut keys);
            return keys;
        }
        add_general_keys(self.focus, &mut keys);
        keys.section("IN A LINE", matches!(self.focus, Focus::Line(_)));
        keys.on_each(Keys::LeftRight, "step through it", Self::step_line)
            .or_unlisted(&[Code::Home, Code::End])
            .footer("step");
        keys.on_each(Keys::UpDown, "choose a move", Self::choose_move)
            .footer("move");
        keys.on_confirm("play it this far", Self::play_line)
            .footer("play it");

        keys.section("PAINTING", self.focus == Focus::Paint);
        keys.on(Code::SPACE, "paint or erase", Self::paint_cell)
            .or(Keys::Described("click"))
            .footer("paint");
        keys.on_each(Keys::LeftRight, "", Self::move_brush)
            .or(Keys::UpDown);
        keys.on_each(Code::Tab, "choose a colour", Self::choose_colour)
            .or(Keys::Digits('1', '8'))
            .footer("colour");
        keys.on(Code::Enter, "toggle a whole row", Self::paint_row)
            .footer("row");
        keys.on(Code::Delete, "clear the board", |screen, context| {
            screen.edit(context, |setup| setup.board = Board::default())
        })
        .footer("clear");

        keys.section("YOUR OWN MOVES", self.focus == Focus::Play);
        keys.on(Code::Enter, "", Self::toggle_lines);
        keys.describe_piece_keys(self.tree.position().state.rules(), false, context);
        keys
    }

    fn toggle_lines(&mut self, context: &mut Context) {
        self.toggle_focus(Focus::Line(0), context);
    }
}

fn add_general_keys(focus: Focus, keys: &mut KeyTable<AnalysisScreen>) {
    let in_play = focus == Focus::Play;
    let in_line = matches!(focus, Focus::Line(_));
    let [page_back, page_on] = AnalysisScreen::PAGE_KEYS;
    keys.mention(Action::Help).when(in_play);
    keys.on(
        Action::Hint,
        "see the best moves",
        AnalysisScreen::toggle_lines,
    )
    .footer_if(in_play, "lines");
    keys.on_each(
        Keys::Digits('1', '5'),
        "outline a move",
        |screen, pressed, _| screen.select(pressed.digit() - 1),
    )
    .when(focus != Focus::Paint);
    keys.on(PAINT, "paint cells", |screen, context| {
        screen.toggle_focus(Focus::Paint, context)
    })
    .footer_if(in_play, "paint");
    keys.on(PIECES, "edit the pieces", |screen, context| {
        screen.set_focus(Focus::Form(Field::Queue), context)
    })
    .footer_if(in_play, "queue");
    keys.on_each(page_back, "turn the page", AnalysisScreen::turn_page)
        .or(page_on)
        .or_unlisted(&[Code::PageUp, Code::PageDown]);
    keys.on(Action::Rewind, "rewind a move", |screen, context| {
        screen.walk(Tree::back, context)
    })
    .footer_if(!in_line, "rewind");
    keys.on(
        AnalysisScreen::FORWARD_KEY,
        "redo a move",
        |screen, context| screen.walk(Tree::forward, context),
    );
    keys.on(
        AnalysisScreen::BRANCH_KEY,
        "switch branch",
        |screen, context| screen.walk(Tree::switch_branch, context),
    );
    keys.on(Action::Restart, "back to the start", |screen, context| {
        screen.walk(Tree::back_to_root, context)
    });
    keys.on(PLAY_ON, "play on from here", AnalysisScreen::play_on)
        .footer_if(in_play || in_line, "play on");
    keys.on(COPY, "copy as a fumen", AnalysisScreen::copy_shown)
        .footer_if(in_play, "fumen")
        .footer_if(in_line, "copy line");
    keys.on(COPY_MOVES, "copy your moves", AnalysisScreen::copy_moves);
    keys.describe(Keys::Described("paste"), "open a fumen");
    keys.mention(Action::Help).when(!in_play);
}

fn add_form_keys(field: Field, keys: &mut KeyTable<AnalysisScreen>) {
    keys.on_each(Keys::UpDown, "", AnalysisScreen::step_field)
        .or(Code::Tab)
        .footer("field");
    match field {
        Field::Queue | Field::Hold => keys.describe(Keys::Described("IOTSZJL"), "").footer("type"),
        _ => keys
            .on_each(Keys::LeftRight, "", AnalysisScreen::type_key)
            .footer("change"),
    };
    keys.on(Code::Enter, "", |screen, _| screen.focus = Focus::Play)
        .footer("done");
    keys.on_text(AnalysisScreen::type_key);
}

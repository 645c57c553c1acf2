//! Boards as typed text and as fumens.

use proptest::prelude::*;

use crate::engine::placements;
use crate::formats::diagrams::Diagrams;
use crate::formats::fumen::{self, Page, Quiz};
use crate::game::tests::{rough_board, seeded};
use crate::game::{Board, GameState, Mode, Piece, Setup, Tetromino};

/// The height of a fumen's board.
const FUMEN_ROWS: i32 = 23;

/// A piece that can be played on the board, if any can. `choice` selects its kind and its place.
fn playable_piece(board: &Board, choice: usize) -> Option<Piece> {
    let setup = Setup {
        board: board.clone(),
        ..Setup::new(Mode::Marathon, choice as u64)
    };
    let placements = placements(&GameState::new(&setup));
    if placements.is_empty() {
        return None;
    }
    Some(placements[choice % placements.len()].piece)
}

/// Pages for a few boards. Each has a piece, and is followed by a run of unchanged pages.
fn any_pages() -> impl Strategy<Value = Vec<Page>> {
    let group = (rough_board(20), any::<usize>(), 1..70_usize);
    prop::collection::vec(group, 1..4).prop_map(|groups| {
        let mut pages = Vec::new();
        for (mut board, choice, repeats) in groups {
            let piece = playable_piece(&board, choice);
            pages.push(Page::new(board.clone(), piece));
            if let Some(piece) = piece {
                board = board.with_piece(piece).cleared(piece.lowest_row());
            }
            if board.height() <= FUMEN_ROWS {
                pages.extend(vec![Page::new(board, None); repeats]);
            }
        }
        pages
    })
}

fn decode_boards(text: &str) -> Vec<Board> {
    fumen::decode(text)
        .unwrap()
        .map(|page| page.unwrap().board)
        .collect()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_fumen_gives_back_its_boards(pages in any_pages()) {
        let boards: Vec<_> = pages.iter().map(|page| page.board.clone()).collect();
        prop_assert_eq!(decode_boards(&fumen::encode(pages)), boards);
    }

    #[test]
    fn a_fumen_gives_back_its_comments_and_pieces(
        comments in prop::collection::vec(r"|same|#Q=\[\]\(T\)IO|\PC{0,20}", 1..6),
        choice: usize,
        is_piece_only_shown: bool,
    ) {
        let piece = playable_piece(&Board::default(), choice);
        let page = |comment| Page { comment, is_piece_only_shown, ..Page::new(Board::default(), piece) };
        let pages: Vec<_> = comments.into_iter().map(page).collect();
        prop_assert_eq!(fumen::encode(pages.clone()).parse::<Diagrams>().unwrap().pages, pages);
    }

    #[test]
    fn a_fumen_is_found_among_words_however_it_is_wrapped(
        pages in any_pages(),
        width in 6..80_usize,
        gap in prop::sample::select(vec!["", "?", "\n", "?\r\n", " "]),
        words in "[,.!]? ([A-Za-z0-9]{1,9}[ \n]){1,12}",
    ) {
        let text = fumen::encode(pages);
        let lines: Vec<_> = text.as_bytes().chunks(width).map(String::from_utf8_lossy).collect();
        let message = format!("look at #2: {}{words}", lines.join(gap));
        prop_assert_eq!(decode_boards(&message), decode_boards(&text));
    }

    #[test]
    fn no_text_makes_a_reader_panic(text in "(# )?(v115@)?([A-Za-z0-9+/%u?.|é# \n-]{0,40}(v115@)?){2}") {
        let is_board = text.parse::<Board>().is_ok();
        let valid_pages = match fumen::decode(&text) {
            Ok(pages) => pages.take_while(Result::is_ok).count(),
            Err(_) => 0,
        };
        if is_board && fumen::contains_fumen(&text) {
            prop_assert!(valid_pages > 0);
        }
    }
}

#[test]
fn boards_read_as_people_type_them() {
    let wanted = "T........./GGG...GGGG".parse::<Board>().unwrap();
    let typed = [
        "t_________/xx#___XXgg",
        "\r\nT.........\r\n\r\nGGG...GGGG\r\n",
        "  T . . . . . . . . .\n\tG G G . . . G G G G  ",
        "+----------+\n|T         |\n|GGG   GGGG|\n+----------+",
        "| T......... |\r| GGG...GGGG |",
        &format!(
            "https://example.org/?d={}#top",
            fumen::encode([Page::new(wanted.clone(), None)]).replace('@', "%40")
        ),
    ];
    for text in typed {
        assert_eq!(text.parse(), Ok(wanted.clone()), "{text:?}");
    }
}

#[test]
fn a_wrong_board_names_its_row_and_cause() {
    let wrong = [
        ("........../GGG", "row 2 has 3 cells"),
        ("GGG..?GGGG", "row 1 has '?'"),
        ("GGG--GGGGG", "row 1 has '-'"),
        ("GGGGGGGGGG", "row 1 from the floor is full"),
        ("v110@7eEfYk", "version 110"),
        ("v115@vh", "cut short"),
        ("v115@bhB8Ce can this PC", "cut short"),
        ("v115@bhB8!CeE8JeAgH", "'!'"),
        ("https://example.org/abc", "link has no fumen"),
        ("see example.org/abc", "link has no fumen"),
        ("# v115@vhAAgH", "in a comment"),
        ("# v115@vhAAgH\nGGG", "row 1 has 3 cells"),
        ("# my board", "only comments"),
    ];
    for (text, cause) in wrong {
        let message = text.parse::<Board>().unwrap_err().to_string();
        assert!(message.contains(cause), "{text}");
    }
}

#[test]
fn a_fumen_places_pieces_where_the_editor_does() {
    let boards: Vec<_> = decode_boards("v115@vhCRQJUGJAAA")
        .iter()
        .map(Board::to_string)
        .collect();
    assert_eq!(
        boards,
        ["", "...IIII...", "...ZZ...../....ZZ..../...IIII..."]
    );
}

#[test]
fn a_quiz_is_written_as_tetris_fumen_writes_it() {
    let text = "v115@9gD8FeD8FeD8FeD8PeAgWaAFLDmClcJSAVzbSAVG88AYe88A5tytC6/AAA";
    let pages = text.parse::<Diagrams>().unwrap().pages;
    let quiz: Quiz = pages[0].quiz().unwrap();
    assert_eq!(quiz.held, Some(Tetromino::L));
    assert_eq!(quiz.comment(), pages[0].comment);
    assert_eq!(fumen::encode(pages), text);
}

#[test]
fn positions_read_as_people_share_them() {
    for (text, lines) in [
        ("<https://fumen.zui.jp/?v115@bhB8CeE8JeAgH>", None),
        ("[mine](https://fumen.zui.jp/?v115@bhB8CeE8JeAgH)", None),
        ("v115@bhB8CeE8KeAgH", None),
        ("4\r\nXX___XXXXX\r\n", Some(4)),
        ("# mine\n4 # high\n# XX\nXX___XXXXX # floor", Some(4)),
        ("2\n##...#####", Some(2)),
        ("# from v115@vhAAgH\r4\rXX___XXXXX", Some(4)),
        (
            "4 #v115@vhAAgH\nXX___XXXXX # https://a.org/#?v115@vhAAgH",
            Some(4),
        ),
        ("## Mine\n#v115@vhAAgH\n##...##### # the floor", None),
        ("# v115@vhAAgH\nv115@bhB8CeE8JeAgH # v115@vhAAgH", None),
        ("https://a.org/#?d=v115@bhB8CeE8JeAgH&more=1", None),
    ] {
        let diagrams: Diagrams = text.parse().unwrap();
        assert_eq!(diagrams.pages[0].board.to_string(), "GG...GGGGG", "{text}");
        assert_eq!((diagrams.lines, diagrams.left_out), (lines, None), "{text}");
    }
    assert!("2\n##...##".parse::<Diagrams>().is_err());
}

#[test]
fn too_many_pages_are_refused_with_the_limit() {
    let text = fumen::encode(vec![Page::default(); 5001]);
    assert!(text.parse::<Diagrams>().unwrap_err().contains("5000"));
    assert_eq!(Diagrams::read_partly(&text).unwrap().pages.len(), 5000);
}

#[test]
fn whatever_lies_beside_a_fumen_is_named() {
    for (text, note) in [
        ("v115@bhB8CeE8JeAgH can this PC", "ignored: can this PC"),
        ("is **v115@bhB8CeE8JeAgH**, ok?", "ignored: is"),
        ("v115@bhB8CeE8KeAgH\nthanks a lot", "thanks a lot"),
        ("v115@bhB8CeE8JeAgHどう", "どう"),
        ("XXXX______\nv115@bhB8CeE8JeAgH", "XXXX______"),
        ("v115@bhB8CeE8JeAgH\nv115@vhAAgH\n", "2 fumens"),
        ("v115@bhB8CeE8JeAgHv115@vhAAgH", "2 fumens"),
    ] {
        let diagrams: Diagrams = text.parse().unwrap();
        assert_eq!(
            decode_boards(text),
            ["GG...GGGGG".parse().unwrap()],
            "{text}"
        );
        assert!(diagrams.left_out.unwrap().contains(note), "{text}");
    }
}

#[test]
fn the_library_places_the_piece_of_an_only_page_if_it_locks() {
    let board = |text: &str| text.parse::<Board>().unwrap().to_string();
    assert_eq!(board("v115@vhARQJ"), "...IIII...");
    assert_eq!(
        board("v115@RhH8BeH8LeTNJ"),
        "",
        "the rows that it fills clear"
    );
    assert_eq!(board("v115@RhF8DeF8NeTMn"), "GGGGGG..../GGGGGG....");
    assert_eq!(board("v115@vhCRQJTpBVyB"), "");
}

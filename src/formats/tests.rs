use proptest::prelude::*;

use super::blocks::{FileError, Framer, LARGEST_FILE};
use super::header::{Game, Header};
use super::recording::{MAX_EVENTS, Recording, Writer, glance};
use super::summary::{Marks, Summary};
use super::time::{Timestamp, precise};
use super::*;
use crate::engine::{Placement, placements};
use crate::game::tests::{any_event, any_mode, rough_board, seeded, start};
use crate::game::{Board, Custom, Event, Kicks, LockResets, Mode, Randomizer, Setup, Side};
use crate::timing::History;
use crate::timing::tests::timeline;

/// A file written as a game writes it, and its length after each piece.
fn stored(setup: &Setup, history: &History) -> (Vec<u8>, Vec<usize>) {
    let mut writer = Writer::new(&Header {
        started: Timestamp(5),
        game: Game::Solo(setup.clone()),
    });
    let (mut file, mut lengths) = (Vec::new(), Vec::new());
    for piece in 0..=history.pieces() {
        history
            .events_of(piece)
            .iter()
            .for_each(|&step| writer.event(Side::Home, step));
        file.extend(writer.take());
        lengths.push(file.len());
    }
    writer.summary(Summary::of(
        history.state(),
        history.latest().time,
        Marks::default(),
    ));
    ([file, writer.take()].concat(), lengths)
}

fn any_game() -> impl Strategy<Value = (Setup, History)> {
    (
        any_mode(),
        any::<u64>(),
        prop::collection::vec(any_event(), 1..200),
    )
        .prop_map(|(mode, seed, events)| {
            let (setup, keys) = (
                Setup::new(mode, seed),
                (0..).step_by(70).zip(events).collect::<Vec<_>>(),
            );
            (setup.clone(), timeline(&setup, &keys, 14_000))
        })
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_cut_file_keeps_every_whole_piece((setup, history) in any_game(), cut: usize, zeros in 0..3_usize) {
        let (file, lengths) = stored(&setup, &history);
        let cut = cut % (file.len() + 1);
        let whole = lengths.iter().filter(|&&length| length <= cut).count();
        match Recording::read(&[&file[..cut], &vec![0; 2_000 * zeros]].concat()) {
            Ok(recording) => {
                prop_assert!(history.events().starts_with(&recording.events[0]));
                prop_assert!(recording.events[0].len() >= history.start_of(whole));
            }
            Err(_) => prop_assert_eq!(whole, 0),
        }
    }

    #[test]
    fn an_altered_file_is_refused_or_reads_the_same((setup, history) in any_game(), at: usize, flip in 1..=255_u8) {
        let (mut file, _) = stored(&setup, &history);
        let (sound, at) = (glance(&file).unwrap(), at % file.len());
        file[at] ^= flip;
        if let Ok(recording) = Recording::read(&file) {
            prop_assert_eq!((&recording.events[0][..], glance(&file).unwrap()), (history.events(), sound));
        } else {
            prop_assert!(glance(&file).is_err());
        }
    }

    #[test]
    fn a_fumen_gives_back_its_boards(boards in prop::collection::vec((rough_board(20), any::<usize>(), 1..70_usize), 1..4)) {
        let mut pages = Vec::new();
        for (board, choice, repeats) in boards {
            let places = placements(&crate::GameState::new(&Setup { board: board.clone(), ..Setup::new(Mode::Marathon, choice as u64) }));
            let piece = places.get(choice % places.len().max(1)).map(|place| place.piece);
            let after = piece.map_or(board.clone(), |piece| board.clone().with_piece(piece).cleared(piece.lowest_row()));
            pages.push((board, piece));
            pages.extend(vec![(after, None); repeats].into_iter().filter(|(after, _)| after.height() <= 23));
        }
        let decoded: Vec<_> = fumen::decode(&fumen::encode(pages.clone())).unwrap().map(|page| page.unwrap().board).collect();
        prop_assert_eq!(decoded, pages.into_iter().map(|(board, _)| board).collect::<Vec<_>>());
    }

    #[test]
    fn no_text_makes_a_reader_panic(text in "(v115@)?[A-Za-z0-9+/%u?.|é \n-]{0,80}") {
        let is_board = text.parse::<Board>().is_ok();
        let pages = fumen::decode(&text).map_or(0, |pages| pages.take_while(Result::is_ok).count());
        prop_assert!(!is_board || !fumen::is_in(&text) || pages > 0);
    }
}

#[test]
fn a_header_keeps_every_custom_rule() {
    let custom = Custom {
        lines: Some(7),
        seconds: Some(9),
        previews: Some(2),
        no_hold: true,
        no_ghost: true,
        randomizer: Some(Randomizer::Uniform),
        kicks: Some(Kicks::Sideways),
        lock_resets: Some(LockResets::Unlimited),
    };
    let setup = Setup {
        level: 9,
        seed: u64::MAX,
        custom,
        ..crate::game::tests::setup(Mode::Ultra, "T........./........../GGZ.......", "TIO")
    };
    let header = Header {
        started: Timestamp(1),
        game: Game::Round {
            setup,
            opponent: "Zoë".into(),
        },
    };
    assert_eq!(Header::from_json(&header.to_json()), Ok(header));
}

#[test]
fn foreign_newer_and_oversized_files_say_so() {
    let setup = Setup::new(Mode::Marathon, 1);
    let (mut file, _) = stored(&setup, &timeline(&setup, &[(0, Event::Drop)], 0));
    assert_eq!(Recording::read(b"GGG...GGGG"), Err(FileError::Foreign));
    assert_eq!(
        Recording::read(&[file.clone(), vec![0; LARGEST_FILE as usize]].concat()),
        Err(FileError::TOO_MANY_BYTES)
    );
    file[8] = 2;
    assert_eq!(Recording::read(&file), Err(FileError::Newer(2)));

    let mut framer = Framer::new(br#"{"mode":"marathon"}"#);
    (0..=MAX_EVENTS / 20).for_each(|_| framer.entry(&[0; 20]));
    assert!(matches!(
        Recording::read(&framer.take()),
        Err(FileError::TooLarge(_))
    ));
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
            fumen::encode([(wanted.clone(), None)]).replace('@', "%40")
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
    ];
    for (text, cause) in wrong {
        assert!(
            text.parse::<Board>()
                .unwrap_err()
                .to_string()
                .contains(cause),
            "{text}"
        );
    }
}

#[test]
fn a_fumen_places_pieces_where_the_editor_does() {
    let pages: Vec<_> = fumen::decode("v115@vhCRQJUGJAAA")
        .unwrap()
        .map(|page| page.unwrap().board.to_string())
        .collect();
    assert_eq!(
        pages,
        ["", "...IIII...", "...ZZ...../....ZZ..../...IIII..."]
    );
}

#[test]
fn moves_survive_the_bot_protocol_and_an_i_is_placed_by_its_second_cell() {
    for queue in ["IO", "TS", "ZJ", "LL"] {
        for placement in placements(&start("", queue)) {
            assert_eq!(Placement::from(tbp::TbpMove::from(placement)), placement);
        }
    }
    let flat: tbp::TbpMove = serde_json::from_str(
        r#"{"location":{"type":"I","orientation":"north","x":1,"y":0},"spin":"none"}"#,
    )
    .unwrap();
    assert_eq!(
        Placement::from(flat)
            .piece
            .footprint()
            .map(|cell| (cell.x, cell.y)),
        [(0, 0), (1, 0), (2, 0), (3, 0)]
    );
}

#[test]
fn text_is_read_from_utf_8_and_from_marked_utf_16() {
    let files: [&[u8]; 4] = [
        b"\xC3\xA9\r\n",
        b"\xEF\xBB\xBF\xC3\xA9\r\n",
        b"\xFF\xFE\xE9\0\r\0\n\0",
        b"\xFE\xFF\0\xE9\0\r\0\n",
    ];
    for bytes in files {
        assert_eq!(text::decode(bytes).unwrap(), "é\r\n");
    }
    assert_eq!(
        text::decode(b"a\n\xE9").unwrap_err(),
        "line 2 is not UTF-8; save the file as UTF-8"
    );
    assert_eq!(
        text::excerpt("\x1b[2J\u{9b}a\nb\u{202e}cdef", 9),
        "?[2J?a b?"
    );
}

#[test]
fn dates_and_times_are_right_round_a_leap_day() {
    let days = [0, 951_782_400_000, 1_709_251_199_999, 1_709_251_200_000]
        .map(|time| Timestamp(time).day());
    assert_eq!(days, [19_700_101, 20_000_229, 20_240_229, 20_240_301]);
    assert_eq!(
        (Timestamp(1_709_251_199_999).rfc3339(), precise(65_004)),
        ("2024-02-29T23:59:59Z".into(), "1:05.004".into())
    );
}

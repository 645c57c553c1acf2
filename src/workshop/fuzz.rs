//! Feeds each reader altered copies of good input, and keeps those that it takes, to alter further.

use std::panic::catch_unwind;
use std::time::{Duration, Instant};

use super::{gather, storage};
use crate::app::settings::Settings;
use crate::coach::Moment;
use crate::engine::{best_placement, placements};
use crate::formats::blocks::{self, Block, Framer};
use crate::formats::recording::{Recording, glance};
use crate::formats::tbp::{FromBot, Start, ToBot};
use crate::formats::{fumen, text};
use crate::game::{Board, GameState, Mode, Setup, Side};
use crate::rng::SeededRng;
use crate::runtime::tbp_server::serve;
use crate::tumble::{self, Turn};
use crate::versus::Peer;
use crate::versus::protocol::Message;

/// Reads some bytes, uses what it read, and says whether it took them.
type Reader = fn(&[u8]) -> bool;

const TOKENS: [&str; 14] = [
    "0",
    "-1",
    "255",
    "4294967295",
    "18446744073709551615",
    "\"",
    "/",
    "\n",
    "null",
    "%u",
    "#Q=[",
    "é",
    "[",
    "\x1b",
];

pub(crate) fn run(seconds: u64) -> Result<(), String> {
    let targets = targets();
    let outcomes = gather(targets.len(), |index| {
        let (name, reader, samples) = &targets[index];
        let (mut corpus, mut rng, started) = (
            samples.clone(),
            SeededRng::new(crate::runtime::entropy()),
            Instant::now(),
        );
        let (mut tried, mut taken) = (0_u64, 0_u64);
        while started.elapsed() < Duration::from_secs(seconds) {
            let input = altered(&corpus, &mut rng);
            tried += 1;
            if catch_unwind(|| reader(&input))
                .map_err(|_| format!("{name} panicked on b\"{}\"", input.escape_ascii()))?
            {
                taken += 1;
                if corpus.len() < 2_000 {
                    corpus.push(input)
                } else {
                    corpus[samples.len() + rng.below(1_000)] = input
                }
            }
        }
        println!("{name}: {tried} inputs, {taken} taken, no panic");
        Ok(())
    });
    outcomes.into_iter().collect()
}

fn altered(corpus: &[Vec<u8>], rng: &mut SeededRng) -> Vec<u8> {
    let mut bytes = corpus[rng.below(corpus.len())].clone();
    for _ in 0..=rng.below(4) {
        let (other, at) = (&corpus[rng.below(corpus.len())], rng.below(bytes.len() + 1));
        let (from, end) = (
            rng.below(other.len() + 1),
            (at + rng.below(2) * rng.below(12)).min(bytes.len()),
        );
        let patch = match rng.below(4) {
            0 => vec![rng.below(256) as u8],
            1 => rng.pick(&TOKENS).into(),
            2 => other[from..].iter().take(rng.below(40)).copied().collect(),
            _ => other[from..].iter().take(end - at).copied().collect(),
        };
        bytes.splice(at..end, patch);
    }
    bytes.truncate(20_000);
    bytes
}

fn targets() -> Vec<(&'static str, Reader, Vec<Vec<u8>>)> {
    let files: Vec<_> = [Mode::Marathon, Mode::Dig, Mode::Classic]
        .map(|mode| storage::played(mode, 1, 12))
        .into();
    let texts = |texts: &[&str]| {
        texts
            .iter()
            .map(|text| text.as_bytes().to_vec())
            .collect::<Vec<_>>()
    };
    let custom = br#"{"mode":"combo","seed":1,"level":99,"queue":"TI","board":"T........./GG..GGGGGG","lines":3,"seconds":9,"previews":2,"kicks":"sideways","lock_resets":"0","opponent":"x"}"#;
    let tumble = br#"{"mode":"tumble","board":"a0/1b","par":"lr"}"#;
    let mut unframed: Vec<_> = files.iter().map(|file| unframed(file)).collect();
    unframed.extend(
        [&custom[..], tumble]
            .map(|header| [header, b"\n\x07\x22\x13\x08\x02\x1f\x10\x02\x3d"].concat()),
    );
    let start = serde_json::json!(ToBot::Start(Start::of(&GameState::new(&Setup::new(
        Mode::Dig,
        1
    )))));
    let play = r#"{"location":{"type":"T","orientation":"north","x":4,"y":9},"spin":"none"}"#;
    let to_bot = format!(
        "{{\"type\":\"rules\"}}\n{start}\n{{\"type\":\"play\",\"move\":{play}}}\n{{\"type\":\"new_piece\",\"piece\":\"I\"}}\n{{\"type\":\"suggest\"}}\n"
    );
    let from_bot = format!("{{\"type\":\"suggestion\",\"moves\":[{play}]}}");
    let network = "{\"type\":\"have\",\"mine\":0,\"yours\":0}\n{\"type\":\"moves\",\"yours\":true,\"moves\":[\"ready\"]}\n\
        {\"type\":\"moves\",\"moves\":[\"ready\",{\"step\":[5,7,0]},{\"step\":[9,2,0]},{\"step\":[300,0,0]},{\"step\":[301,18,0]}]}\n{\"type\":\"caught_up\"}";
    let quiz = "v115@vhARQYWAFLDmClcJSAVDEHBEooRBJoAVB0AAAA";
    vec![
        ("game file", read_game, files),
        ("game file, checks made right", read_reframed, unframed),
        (
            "board text",
            read_board,
            texts(&[
                "GGG...GGGG/tt..XX##__",
                "+--+\r\n|G G . . . . . . I I|\r\n|GG      GG|",
                "a12/b34/000",
            ]),
        ),
        (
            "fumen",
            read_fumen,
            vec![
                fumen::encode([(Board::default(), None)]).into(),
                quiz.into(),
                format!("https://example.org/?{quiz}#x").into(),
            ],
        ),
        (
            "settings",
            read_settings,
            vec![
                Settings::default()
                    .to_toml()
                    .replace("# hold", "hold")
                    .into(),
                b"keys = { hold = 'v' }\ndisplay.theme = 'neon'".into(),
            ],
        ),
        ("network", read_network, texts(&[network])),
        ("messages to the bot", read_to_bot, texts(&[&to_bot])),
        ("messages from a bot", read_from_bot, texts(&[&from_bot])),
    ]
}

/// A file's header, a line break, and its entries.
fn unframed(file: &[u8]) -> Vec<u8> {
    let Ok((header, start)) = blocks::header(file) else {
        return Vec::new();
    };
    let blocks = blocks::blocks(file, start)
        .map(|(blocks, _)| blocks)
        .unwrap_or_default();
    let entries = blocks.into_iter().filter_map(|block| {
        if let Block::Entries(bytes) = block {
            Some(bytes)
        } else {
            None
        }
    });
    [header, b"\n"]
        .into_iter()
        .chain(entries)
        .flatten()
        .copied()
        .collect()
}

/// Gets past the checksums, which would otherwise stop nearly everything.
fn read_reframed(bytes: &[u8]) -> bool {
    let (header, entries) =
        bytes.split_at(bytes.iter().position(|&byte| byte == b'\n').unwrap_or(0));
    let mut framer = Framer::new(header);
    entries
        .get(1..)
        .unwrap_or_default()
        .split_inclusive(|&byte| byte < 0x80)
        .for_each(|entry| framer.entry(&entry[..entry.len().min(12)]));
    read_game(&framer.take())
}

fn read_game(bytes: &[u8]) -> bool {
    let Ok(recording) = glance(bytes).and_then(|_| Recording::read(bytes)) else {
        return false;
    };
    if let Some(setup) = recording.header.game.setup() {
        let history = recording.history(setup, Side::Home);
        let moment = Moment::of(&history, history.pieces() / 2);
        moment.map(|moment| best_placement(&moment.state, 1));
    }
    true
}

fn read_board(bytes: &[u8]) -> bool {
    let Ok(text) = text::decode(bytes) else {
        return false;
    };
    let board = text.parse().map(|board| {
        placements(&GameState::new(&Setup {
            board,
            ..Setup::new(Mode::Marathon, 1)
        }))
    });
    board.is_ok()
        | text
            .parse::<tumble::Board>()
            .map(|board| board.turned(Turn::Left))
            .is_ok()
}

fn read_fumen(bytes: &[u8]) -> bool {
    fumen::decode(&String::from_utf8_lossy(bytes))
        .is_ok_and(|mut pages| pages.all(|page| page.is_ok()))
}

fn read_settings(bytes: &[u8]) -> bool {
    let Ok(text) = text::decode(bytes) else {
        return false;
    };
    Settings::from_toml(&text).is_ok_and(|settings| {
        Settings {
            effects: false,
            ..Settings::default()
        }
        .edit_toml(&settings, &text)
        .is_ok()
    })
}

fn read_network(bytes: &[u8]) -> bool {
    let mut peer = Peer::guest(1);
    peer.connected();
    bytes
        .split(|&byte| byte == b'\n')
        .all(|line| Message::from_line(line).is_some_and(|message| peer.receive(message).is_ok()))
}

fn read_to_bot(bytes: &[u8]) -> bool {
    let mut complaints = 0;
    serve(bytes, std::io::sink(), |_| complaints += 1).is_ok() && complaints <= 1
}

fn read_from_bot(bytes: &[u8]) -> bool {
    let Ok(FromBot::Suggestion { moves, .. }) = serde_json::from_slice(bytes) else {
        return false;
    };
    let mut session = Start::of(&GameState::new(&Setup::new(Mode::Dig, 1))).session();
    moves
        .into_iter()
        .for_each(|played| _ = session.play(played.into()));
    true
}

//! Two real programs over loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::channel;
use std::sync::{Arc, Mutex};
use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use rustix::process::Signal;
use serde_json::{Value, json};

use crate::support::*;

struct Player {
    session: Session,
    home: Home,
}

/// A host, with its address and code.
fn host() -> (Player, String, String) {
    let home = Home::new();
    let mut session = home.play(&["host", "--bind", "127.0.0.1:0", "--name", "Host"]);
    let text = session.expect("Waiting").text();
    let words: Vec<_> = text
        .split_whitespace()
        .skip_while(|&word| word != "tetroid")
        .take(4)
        .map(str::to_owned)
        .collect();
    assert!(
        session.output().starts_with(&words.join(" ")),
        "the line is printed in the shell too"
    );
    (Player { session, home }, words[2].clone(), words[3].clone())
}

fn join(address: &str, code: &str, name: &str) -> Player {
    let home = Home::new();
    Player {
        session: home.play(&["join", address, code, "--name", name]),
        home,
    }
}

/// Drops pieces until one is stored, which shows that the countdown is over.
fn place_a_piece(player: &mut Player) {
    eventually(
        || "a piece to be stored".into(),
        || {
            player.session.send(&[LEFT, LEFT, " "].concat());
            sleep(Duration::from_millis(150));
            player
                .home
                .records()
                .first()
                .filter(|record| record["finished"] == false)
                .map(drop)
        },
    );
}

fn lose_round(loser: &mut Player, winner: &mut Player) {
    loser.session.press_until(" ", "YOU LOSE");
    winner.session.expect("YOU WIN");
}

/// Each side's file of the last round has its own board and the other's.
fn assert_same_boards(host: &Player, guest: &Player) {
    let [mut hosts, mut guests] =
        [host, guest].map(|player| player.home.json(&["replay", "last", "--json"]));
    let opponent = |state: &mut Value| state.as_object_mut().unwrap().remove("opponent").unwrap();
    assert_eq!(
        (opponent(&mut guests), opponent(&mut hosts)),
        (hosts, guests)
    );
}

/// Says hello as a guest would, and returns the answer.
fn hello(address: &str, message: Value) -> Value {
    let mut stream = TcpStream::connect(address).unwrap();
    writeln!(stream, "{message}").unwrap();
    serde_json::from_str(&BufReader::new(stream).lines().next().unwrap().unwrap()).unwrap()
}

/// Silence, junk, a flood with no line break, and a wrong code. The host must hang up on each.
fn pester(address: &str) {
    let connect = || TcpStream::connect(address).unwrap();
    let mut streams = [connect(), connect(), connect()];
    let _ = streams[1].write_all(b"GET / HTTP/1.1\r\n\r\n");
    let _ = streams[2].write_all(&[b'x'; 100_000]);
    let mut stranger = join(address, "wrongcode", "Eve");
    assert_eq!(
        stranger.session.expect("the code is wrong").exit_status(),
        1
    );
    assert!(stranger.session.is_restored());
    for mut stream in streams {
        assert!(!matches!(stream.read(&mut [0]), Ok(1)));
    }
}

#[test]
fn a_match_and_a_rematch_go_on_whatever_else_calls() {
    let (mut host, address, code) = host();
    let _silent: Vec<_> = (0..200)
        .map(|_| TcpStream::connect(&address).unwrap())
        .collect();
    let mut guest = join(
        &address,
        &code.to_uppercase(),
        "\x1b]0;x\x07 a name that is far too long",
    );
    host.session.expect("?]0;x? a na…");
    guest
        .session
        .expect("Host")
        .send("\x1b[Op")
        .expect("no pause");
    pester(&address);
    assert_eq!(
        join(&address, &code, "Eve")
            .session
            .expect("with someone else")
            .exit_status(),
        1
    );

    lose_round(&mut guest, &mut host);
    assert_same_boards(&host, &guest);
    guest.session.press_until(" ", "Waiting for Host");
    host.session
        .expect("wants a rematch")
        .press_until(" ", "│   3   ");
    place_a_piece(&mut guest);
    lose_round(&mut host, &mut guest);
    assert_same_boards(&host, &guest);

    assert!(guest.session.quit().contains("you 1, Host 1"));
    host.session.expect("left").quit();
    assert!(!host.session.output().contains("\x1b]0;") && TcpStream::connect(&address).is_err());
    assert_eq!(
        host.home.json(&["review", "last", "--json"])["moves"][0]["piece"],
        1
    );
}

#[test]
fn different_versions_say_so_on_both_sides() {
    let (mut host, address, code) = host();
    let answer = hello(
        &address,
        json!({"type": "hello", "protocol": 99, "code": code, "new": true}),
    );
    assert_eq!(
        answer,
        json!({"type": "refused", "protocol": 1, "reason": "version"})
    );
    host.session.expect("protocol version 99").expect("Waiting");

    let newer = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut guest = join(&newer.local_addr().unwrap().to_string(), "code", "Guest");
    let (mut stream, _) = newer.accept().unwrap();
    writeln!(
        stream,
        "{}",
        json!({"type": "refused", "protocol": 99, "reason": "version"})
    )
    .unwrap();
    assert_eq!(guest.session.exit_status(), 1);
    assert!(
        guest
            .session
            .output()
            .contains("protocol version 99, and you 1")
    );
}

#[test]
fn a_guest_who_crashes_can_join_again_with_nothing_lost() {
    let (mut host, address, code) = host();
    let mut guest = join(&address, &code, "Guest");
    place_a_piece(&mut guest);
    place_a_piece(&mut host);
    guest.session.signal(Signal::KILL);
    host.session.expect("LINK LOST");

    let mut guest = join(&address, &code, "Guest");
    lose_round(&mut host, &mut guest);
    assert_same_boards(&host, &guest);
    assert!(
        guest.home.records()[0]["pieces"].as_u64() >= Some(1),
        "the piece from before the crash is kept"
    );
}

#[test]
fn a_guest_who_sends_too_much_at_once_is_cut_off_and_the_host_waits() {
    let (mut host, address, code) = host();
    let mut stream = TcpStream::connect(&address).unwrap();
    writeln!(
        stream,
        "{}",
        json!({"type": "hello", "protocol": 1, "code": code, "name": "Guest"})
    )
    .unwrap();
    host.session.expect("CONNECTING");
    let _ = stream.write_all(&[b' '; 10_000]);
    let _ = stream.read_to_end(&mut Vec::new());
    assert!(
        host.session
            .expect("for Guest")
            .quit()
            .contains("you 0, Guest 0")
    );
}

/// Passes bytes on after 200 ms and some jitter, a few at a time.
struct Proxy {
    address: String,
    streams: Arc<Mutex<Vec<TcpStream>>>,
    is_down: Arc<AtomicBool>,
}

impl Proxy {
    fn to(target: String) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let proxy = Self {
            address: listener.local_addr().unwrap().to_string(),
            streams: Arc::default(),
            is_down: Arc::default(),
        };
        let (streams, is_down) = (proxy.streams.clone(), proxy.is_down.clone());
        thread::spawn(move || {
            for near in listener
                .incoming()
                .flatten()
                .filter(|_| !is_down.load(Ordering::SeqCst))
            {
                let Ok(far) = TcpStream::connect(&target) else {
                    return;
                };
                for (from, to) in [(&near, &far), (&far, &near)] {
                    Self::pass(from.try_clone().unwrap(), to.try_clone().unwrap());
                }
                streams.lock().unwrap().extend([near, far]);
            }
        });
        proxy
    }

    fn pass(mut from: TcpStream, mut to: TcpStream) {
        let (sender, packets) = channel();
        to.set_nodelay(true).unwrap();
        thread::spawn(move || {
            for number in 0_u64.. {
                let mut packet = vec![0; 5 + number as usize * 7 % 23];
                let Ok(length @ 1..) = from.read(&mut packet) else {
                    return;
                };
                let _ = sender.send((
                    Instant::now() + Duration::from_millis(200 + number * 37 % 60),
                    packet[..length].to_vec(),
                ));
            }
        });
        thread::spawn(move || {
            packets
                .into_iter()
                .try_for_each(|(due, packet): (Instant, Vec<u8>)| {
                    sleep(due.saturating_duration_since(Instant::now()));
                    to.write_all(&packet)
                })
        });
    }

    fn set_down(&self, is_down: bool) {
        self.is_down.store(is_down, Ordering::SeqCst);
        self.streams
            .lock()
            .unwrap()
            .drain(..)
            .for_each(|stream| _ = stream.shutdown(Shutdown::Both));
    }
}

#[test]
fn a_slow_link_with_a_cut_ends_with_the_same_boards_and_the_same_winner() {
    let (mut host, address, code) = host();
    let proxy = Proxy::to(address);
    let mut guest = join(&proxy.address, &code, "Guest");
    place_a_piece(&mut host);
    place_a_piece(&mut guest);

    // These are still on the way when the link is cut.
    host.session.send(" ");
    guest.session.send(" ");
    proxy.set_down(true);
    host.session.expect("LINK LOST");
    guest.session.expect("LINK LOST");
    proxy.set_down(false);

    // Both hurry to the top, so that each falls before it hears of the other.
    let ends = eventually(
        || "both to see the end".into(),
        || {
            sleep(Duration::from_millis(20));
            let ends = [&mut host, &mut guest].map(|player| {
                let end = ["YOU WIN", "YOU LOSE", "A DRAW"]
                    .into_iter()
                    .find(|end| player.session.text().contains(end));
                end.or_else(|| {
                    player.session.send(" ");
                    None
                })
            });
            ends[0].zip(ends[1])
        },
    );
    assert!(
        [
            ("YOU WIN", "YOU LOSE"),
            ("YOU LOSE", "YOU WIN"),
            ("A DRAW", "A DRAW")
        ]
        .contains(&ends),
        "{ends:?}"
    );
    assert_same_boards(&host, &guest);
}

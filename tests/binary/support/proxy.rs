//! A slow and unreliable network between two programs, over loopback.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};
use std::thread::{self, sleep};
use std::time::{Duration, Instant};

const LATENCY: Duration = Duration::from_millis(200);

/// A TCP proxy that delays bytes, splits them into small packets, and can be taken down.
///
/// Its threads run in the background, and no test waits for them.
pub struct Proxy {
    /// Where to connect in order to reach the target.
    pub address: String,
    state: Arc<Mutex<State>>,
}

/// What the test shares with the thread that accepts connections.
#[derive(Default)]
struct State {
    /// Both sides of every connection, so that they can be cut.
    streams: Vec<TcpStream>,
    is_down: bool,
}

/// A few bytes, and when to deliver them.
struct Packet {
    bytes: Vec<u8>,
    due: Instant,
}

impl Proxy {
    pub fn to(target: String) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let proxy = Self {
            address: listener.local_addr().unwrap().to_string(),
            state: Arc::default(),
        };
        let state = Arc::clone(&proxy.state);
        thread::spawn(move || accept_connections(&listener, &target, &state));
        proxy
    }

    /// Cuts every connection, losing the bytes on their way, and closes new ones at once.
    pub fn take_down(&self) {
        let mut state = self.state.lock().unwrap();
        state.is_down = true;
        for stream in state.streams.drain(..) {
            let _ = stream.shutdown(Shutdown::Both);
        }
    }

    pub fn bring_up(&self) {
        self.state.lock().unwrap().is_down = false;
    }
}

fn accept_connections(listener: &TcpListener, target: &str, state: &Mutex<State>) {
    for client in listener.incoming().flatten() {
        if state.lock().unwrap().is_down {
            continue;
        }
        let Ok(server) = TcpStream::connect(target) else {
            return;
        };
        relay(&client, &server);
        relay(&server, &client);
        state.lock().unwrap().streams.extend([client, server]);
    }
}

/// Starts the threads that carry one direction of a connection.
fn relay(from: &TcpStream, to: &TcpStream) {
    let from = from.try_clone().unwrap();
    let to = to.try_clone().unwrap();
    to.set_nodelay(true).unwrap();
    let (sender, packets) = channel();
    thread::spawn(move || read_packets(from, sender));
    thread::spawn(move || deliver_packets(packets, to));
}

fn read_packets(mut from: TcpStream, packets: Sender<Packet>) {
    for number in 0_u64.. {
        // Sizes of 5 to 27 bytes and jitter of under 60 ms, which vary from packet to packet.
        let size = 5 + number as usize * 7 % 23;
        let jitter = Duration::from_millis(number * 37 % 60);

        let mut bytes = vec![0; size];
        let Ok(length @ 1..) = from.read(&mut bytes) else {
            return;
        };
        bytes.truncate(length);
        let due = Instant::now() + LATENCY + jitter;
        let _ = packets.send(Packet { bytes, due });
    }
}

fn deliver_packets(packets: Receiver<Packet>, mut to: TcpStream) {
    for packet in packets {
        sleep(packet.due.saturating_duration_since(Instant::now()));
        if to.write_all(&packet.bytes).is_err() {
            return;
        }
    }
}

//! Fuzzes the messages of a network match.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    tetroid::workshop::fuzz::peer_messages(bytes);
});

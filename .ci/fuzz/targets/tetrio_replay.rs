//! Fuzzes the importer of TETR.IO replays.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    tetroid::workshop::fuzz::tetrio_replay(bytes);
});

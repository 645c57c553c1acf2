//! Fuzzes the messages that an outside bot sends.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    tetroid::workshop::fuzz::messages_from_bot(bytes);
});

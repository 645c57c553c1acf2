//! Fuzzes the messages that `tetroid bot` reads.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    tetroid::workshop::fuzz::messages_to_bot(bytes);
});

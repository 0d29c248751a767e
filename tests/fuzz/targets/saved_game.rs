#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| puzl::fuzz::saved_game(text));

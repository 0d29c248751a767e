#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| puzl::fuzz::syntax(text));

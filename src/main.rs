fn main() -> std::process::ExitCode {
    puzl::run()
}

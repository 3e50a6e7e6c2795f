//! Gives the program its icon on Windows.

fn main() {
    println!("cargo::rerun-if-changed=icon/podium.ico");
    if std::env::var_os("CARGO_CFG_WINDOWS").is_some() {
        let outcome = winresource::WindowsResource::new()
            .set_icon("icon/podium.ico")
            .set("ProductName", "Podium")
            .compile();
        // The program is whole without it, and checking it for another platform needs no linker.
        if let Err(error) = outcome {
            println!("cargo::warning=the program has no icon: {error}");
        }
    }
}

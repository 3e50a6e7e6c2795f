//! Gives the program its icon on Windows, and makes it smaller on Linux.

use std::env::var;
use std::process::Command;

/// The first that loads a program with packed relocations.
const PACKING_GLIBC: [u32; 2] = [2, 36];

fn main() {
    println!("cargo::rerun-if-changed=icon/podium.ico");
    if var("CARGO_CFG_WINDOWS").is_ok() {
        add_icon();
    } else if var("HOST") == var("TARGET") && glibc().is_some_and(|own| own >= PACKING_GLIBC) {
        // Unpacked, they are nearly a tenth of the program.
        println!("cargo::rustc-link-arg-bins=-Wl,-z,pack-relative-relocs");
    }
}

fn add_icon() {
    let outcome = winresource::WindowsResource::new()
        .set_icon("icon/podium.ico")
        .set("ProductName", "Podium")
        .compile();
    // The program is whole without it, and checking it for another platform needs no linker.
    if let Err(error) = outcome {
        println!("cargo::warning=the program has no icon: {error}");
    }
}

/// The version of this machine's C library, if that is GNU's.
fn glibc() -> Option<[u32; 2]> {
    let said = Command::new("getconf").arg("GNU_LIBC_VERSION").output().ok()?.stdout;
    let mut numbers = str::from_utf8(&said).ok()?.strip_prefix("glibc ")?.trim().split('.');
    Some([numbers.next()?.parse().ok()?, numbers.next()?.parse().ok()?])
}

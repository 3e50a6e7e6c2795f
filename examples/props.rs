//! Lists the props of a track file, or with no argument those of the first built-in track.

use podium_assets::{Catalog, Location};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let file = match std::env::args_os().nth(1) {
        Some(path) => Location::from(&path),
        None => Catalog::built_in().tracks[0].location.clone(),
    };
    let track = file.track()?;
    for prop in &track.props {
        let name = track.file.world.props.types[prop.kind].file_name.to_string();
        let mass = prop.mass.map_or("fixed".into(), |mass| format!("{mass} kg"));
        println!("{:<12} {mass:<8} at {:.1}", name.escape_debug().to_string(), prop.middle());
    }
    Ok(())
}

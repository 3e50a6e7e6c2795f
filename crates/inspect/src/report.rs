//! The owner's report: measurements of a copy of POD, with none of its data and nothing of its owner.

use podium_catalog::{Catalog, Entry, Location};
use podium_formats::{FileKind, PlainKind};
use podium_sim::RacePlan;
use podium_sim::{Dyno, Sim};
use serde_json::{Value, json};

use crate::verdict::Verdict;

const VERSION: u32 = 1;

/// A message may quote a path, which may have spaces and the owner's name in it.
fn without_paths(text: &str) -> String {
    let words: Vec<_> = text.split(' ').collect();
    let is_in_path = |word: &&str| word.contains(['/', '\\']) && !word.contains("km/h");
    match words.iter().position(is_in_path).zip(words.iter().rposition(is_in_path)) {
        Some((first, last)) => {
            [&words[..first], &["(a path)"], &words[last + 1..]].concat().join(" ")
        }
        None => text.into(),
    }
}

/// Figures are rounded to three digits, so that nothing can be rebuilt from them.
fn redact(value: &mut Value) {
    match value {
        Value::String(text) => *text = without_paths(text),
        Value::Number(number) if number.is_f64() => {
            *value = json!(format!("{:.2e}", number.as_f64().unwrap_or(0.0)).parse::<f64>().ok());
        }
        Value::Array(items) => items.iter_mut().for_each(redact),
        Value::Object(fields) => fields.values_mut().for_each(redact),
        _ => {}
    }
}

/// One lap of a full field. The drivers' names are the game's, and are left out.
fn short_race(track: &Location, catalog: &Catalog) -> Option<Value> {
    let mut plan = RacePlan {
        track: Entry { name: String::new(), location: track.clone() },
        ..RacePlan::new(catalog)
    };
    plan.rules.laps = 1;
    let report = Sim::new(&plan.read(catalog).ok()?.race).run(|_| {});
    let cars = report.cars.iter().map(|car| {
        json!({ "lap": car.total_time, "top_speed_kmh": car.top_speed_kmh, "respawns": car.respawns, "wall_hits": car.wall_hits })
    });
    Some(json!({ "cars": Value::from_iter(cars), "unknown_events": report.unknown_events }))
}

fn part(number: usize, file: &Location, verdict: &Verdict, catalog: &Catalog) -> Value {
    let mut part = json!(verdict);
    part["file"] = match (PlainKind::of(file.path()), file.path().extension()) {
        // People name their ghosts after themselves.
        (Some(PlainKind::Ghost), Some(extension)) => {
            format!("ghost {number}.{}", extension.display())
        }
        _ => file.path().file_name().unwrap_or_default().display().to_string(),
    }
    .into();
    if let Ok(FileKind::Track(_)) = file.kind() {
        part["race"] = json!(short_race(file, catalog));
    } else if let Ok(car) = file.car() {
        part["hull"] = json!({ "centre": car.hull.centre.to_array(), "half_extents": car.hull.half_extents.to_array() });
        part["dyno"] = json!(Dyno::measure(&car.spec(&car.setup)));
    }
    part
}

/// Each file comes with its verdict, and the install that it is raced in.
pub fn owners_report<'a>(
    files: impl Iterator<Item = (&'a Location, &'a Verdict, &'a Catalog)>,
) -> Value {
    let files = (1..)
        .zip(files)
        .map(|(number, (file, verdict, catalog))| part(number, file, verdict, catalog));
    let mut report = json!({ "version": VERSION, "podium": env!("CARGO_PKG_VERSION"), "platform": std::env::consts::OS, "files": Value::from_iter(files) });
    redact(&mut report);
    report
}

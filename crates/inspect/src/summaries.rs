//! What there is to say of sound banks and ghosts.

use podium_formats::bank::BankFile;
use podium_formats::ghost::{GhostFile, Recording};
use serde_json::{Value, json};

/// Its tables, which describe themselves. It holds none of its samples.
pub fn bank_summary(bank: &BankFile) -> Value {
    let (resources, events) =
        (bank.resources.clone().unwrap_or_default(), bank.events.clone().unwrap_or_default());
    let types = events.types.iter().map(|kind| {
        let parameters = kind.parameters.iter().map(|(name, kind)| (name.to_string(), kind)).filter(|(name, _)| !name.is_empty());
        json!({ "name": kind.description.to_string(), "parameters": Value::from_iter(parameters.map(|(name, kind)| format!("{name}: {kind}"))) })
    });
    let events = events.events.iter().map(|event| json!({ "id": event.id, "name": event.name.to_string(), "type": event.kind, "parameters": event.parameters }));
    json!({
        "kind": "sound bank",
        "formats": resources.formats,
        "resources": Value::from_iter(resources.resources.iter().map(|resource| json!({ "id": resource.id, "kind": resource.kind }))),
        "splits": bank.splits.as_ref().map_or(0, |all| all.splits.len()),
        "sample_bytes": bank.samples.len(),
        "event_types": Value::from_iter(types),
        "events": Value::from_iter(events),
    })
}

/// Times are the file's own, in the game's seconds.
pub fn ghost_summary(file: &GhostFile) -> Value {
    let recording = |recording: &Recording| {
        let (info, player) =
            (&recording.info, recording.info.players.first().cloned().unwrap_or_default());
        json!({
            "driver": player.name.to_string(),
            "car": player.car.to_string(),
            "total_time": info.times.get(1).unwrap_or(&info.duration).to_f64(),
            "lap_times": Value::from_iter(info.times.iter().skip(3).take(3).map(|time| time.to_f64())),
            "frames": recording.frame_count(),
        })
    };
    json!({ "kind": "ghost", "recordings": Value::from_iter(file.recordings.iter().map(recording)) })
}

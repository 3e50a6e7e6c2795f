//! The parameters in plain words.

/// By the key, or for a wheel by the end of it.
const LABELS: [(&str, &str); 34] = [
    ("body_mass", "Mass"),
    ("gravity_scale", "Gravity"),
    ("step_scale", "Track scale"),
    ("chassis.x", "Weight forwards"),
    ("chassis.y", "Weight to the left"),
    ("chassis.z", "Weight upwards"),
    ("chassis.radius", "Belly radius"),
    ("radius", "Wheel radius"),
    ("mass", "Wheel mass"),
    ("x", "From the middle"),
    ("y", "From the centre line"),
    ("side_grip", "Cornering grip"),
    ("traction_grip", "Traction"),
    ("spring", "Spring"),
    ("damper", "Damper"),
    ("rest", "Slack height"),
    ("travel_max", "Bump stop"),
    ("travel_min", "Droop stop"),
    ("drive", "Driven wheels"),
    ("engine.rev_up", "Revs rise"),
    ("engine.rev_down", "Revs fall"),
    ("gears.count", "Forward gears"),
    ("gears.reverse", "Reverse"),
    ("brakes.max", "Braking force"),
    ("brakes.rate", "Build-up"),
    ("brakes.front_share", "Front's share"),
    ("steering.max", "Lock"),
    ("steering.speed", "Turn-in speed"),
    ("steering.return", "Centring speed"),
    ("units.suspension", "Springs, dampers"),
    ("units.dampers", "Dampers alone"),
    ("units.engine", "Torque"),
    ("units.brakes", "Brakes"),
    ("wheels", "All wheels"),
];

pub fn label(key: &str) -> String {
    if let Some((_, label)) = LABELS.iter().find(|(own, _)| *own == key) {
        return (*label).into();
    }
    let words = key.trim_start_matches("garage.").replace("gears.", "gear ").replace('_', " ");
    words[..1].to_uppercase() + &words[1..]
}

#[cfg(test)]
mod test {
    use podium_model::car::{Group, Key, PARAMETERS};

    use super::*;

    #[test]
    fn no_row_shows_a_raw_key() {
        let rows = PARAMETERS.iter().filter(|parameter| {
            parameter.group != Group::Torque && parameter.key != Key::GarageSetsGrip.as_ref()
        });
        for parameter in rows {
            let field = parameter.key.split_once('.').filter(|_| parameter.group == Group::Wheels);
            let label = label(field.map_or(&parameter.key, |(_, field)| field));
            assert!(label.len() > 3 && !label.contains(['.', '_']), "{label}");
        }
    }
}

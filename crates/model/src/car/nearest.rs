//! The key that a mistyped one may have meant.

use super::{CORNERS, PARAMETERS, TuneError};

/// The prefixes that stand for several wheels, with those wheels.
pub(super) const WHEEL_GROUPS: [(&str, &[usize]); 3] =
    [("wheels", &[0, 1, 2, 3]), ("front", &[0, 2]), ("rear", &[1, 3])];

impl TuneError {
    pub(super) fn unknown(key: &str) -> Self {
        let grouped =
            PARAMETERS.iter().filter_map(|parameter| parameter.key.strip_prefix(CORNERS[0]));
        let grouped =
            grouped.flat_map(|field| WHEEL_GROUPS.map(|(group, _)| format!("{group}{field}")));
        let known = PARAMETERS
            .iter()
            .map(|parameter| parameter.key.clone())
            .chain(["torque".into(), "gears".into()])
            .chain(grouped);
        let typed: String = key.chars().take(64).collect();
        // A key that holds what was typed, as `body_mass` holds `mass`, is nearer than its spelling says.
        let nearest = known.min_by_key(|known| {
            (!known.contains(&typed), strsim::damerau_levenshtein(&typed, known))
        });
        Self::UnknownKey { key: typed, nearest: nearest.unwrap_or_default() }
    }
}

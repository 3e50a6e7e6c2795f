//! What names and colours say of a model's parts. Shape has the last word on the road.

use glam::Vec3;
use heck::ToSnakeCase;

const ROAD: &str = "road roads asphalt tarmac track racetrack raceway circuit street pavement lane \
    highway pista piste strasse route";
const GROUND: &str = "grass ground terrain land landscape lawn field water sea ocean lake river lava \
    sand gravel rock rocks mountain mountains cliff tree trees leaves foliage forest roadside runoff";
/// What a game uses and never shows.
const HELPER: &str = "trigger triggers sensor sensors waypoint waypoints spawn spawner respawn \
    spawnpoint navmesh killzone deathzone occluder gizmo locator";
/// These may as well name a sign or a stretch of road.
const MAYBE_HELPER: &str = "checkpoint checkpoints cp start finish goal lap marker markers path zone \
    area volume gate sector helper guide";
const COLLIDER: &str = "collider colliders collision colonly convcolonly ucx ubx hitbox invisible";
const SKY: &str = "sky skybox skydome skysphere cloud clouds";

/// The kinds of word that a name has.
#[derive(Clone, Copy, Default)]
pub(super) struct Hints {
    pub is_road: bool,
    pub is_ground: bool,
    pub is_helper: bool,
    pub may_be_helper: bool,
    pub is_collider: bool,
    pub is_sky: bool,
}

/// In small letters and without numbers, so that copies have the same one.
pub(super) fn stem(name: &str) -> String {
    let name = name.to_snake_case();
    let words = name.split(|letter: char| !letter.is_alphabetic());
    words.filter(|word| !["", "clone"].contains(word)).collect::<Vec<_>>().join(" ")
}

impl Hints {
    pub fn of(name: &str) -> Self {
        let stem = stem(name);
        let has = |list: &str| stem.split(' ').any(|own| list.split(' ').any(|word| word == own));
        Self {
            is_road: has(ROAD),
            is_ground: has(GROUND),
            is_helper: has(HELPER),
            may_be_helper: has(MAYBE_HELPER),
            is_collider: has(COLLIDER),
            is_sky: has(SKY),
        }
    }
}

pub(super) fn is_green(colour: Vec3) -> bool {
    colour.y > 1.1 * colour.x.max(colour.z) + 0.02
}

pub(super) fn is_grey(colour: Vec3) -> bool {
    colour.max_element() - colour.min_element() < 0.12 && colour.max_element() < 0.7
}

#[cfg(test)]
mod test {
    use super::*;

    #[test]
    fn words_are_found_however_a_name_joins_them() {
        for name in ["LapTrigger.003", "lap_trigger2", "LAP-TRIGGER", "Trigger(Clone)"] {
            assert!(Hints::of(name).is_helper, "{name}");
        }
        assert!(!Hints::of("Broadside").is_road && !Hints::of("Island").is_ground);
        assert_eq!(stem("Asphalt.002"), stem("asphalt(Clone)"));
    }
}

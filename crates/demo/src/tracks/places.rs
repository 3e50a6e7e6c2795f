//! The places: their colours, light, ground and buildings.

use glam::{Vec2, Vec3};
use podium_builder::light::Daylight;
use podium_builder::noise::{blotches, ramp};
use podium_builder::sky::SkyName;

use super::landmarks::{self, Builder};
use super::{edging, fixtures, nature, paving};

/// What lies level in the low ground.
#[derive(Clone, Copy, PartialEq)]
pub enum Lake {
    Water,
    Ice,
    Lava,
}

pub struct Place {
    pub paving: paving::Paving,
    /// The road's surface number.
    pub surface: u8,
    pub edging: edging::Edging,
    /// Whether its road has no walls, and the land beside it can be driven on.
    pub is_open: bool,
    pub lamp_post: fixtures::Lamp,
    pub arch: fixtures::Arch,
    pub lake: Option<Lake>,
    pub road: u32,
    pub ground: [u32; 2],
    /// From the darkest stratum to the lightest.
    pub rock: [u32; 3],
    pub concrete: u32,
    pub metal: u32,
    pub accent: u32,
    pub lamp: u32,
    /// What lies under the jump.
    pub melt: u32,
    pub sky: SkyName,
    /// The way that the light travels.
    pub sun: Vec3,
    /// As shares of neutral brightness.
    pub sunlight: f32,
    pub ambient: f32,
    pub lamplight: f32,
    /// The ground's height over the road, at a point that is some way from it. `None` for a city,
    /// whose wet road stands on pillars over level streets.
    pub relief: Option<fn(f32, Vec2) -> f32>,
    pub landmarks: &'static [Builder],
    pub adverts: [&'static str; 3],
}

impl Place {
    pub fn daylight(&self) -> Daylight {
        let &Self { sun, sunlight, ambient, lamplight, .. } = self;
        Daylight { sun, sun_colour: self.sky.design().sun_colour, sunlight, ambient, lamplight }
    }

    pub fn is_city(&self) -> bool {
        self.relief.is_none()
    }
}

fn hills(point: Vec2, cells: i32, seed: u32) -> f32 {
    blotches(point / 4096.0, [cells; 2], 3, seed)
}

pub static CANYON: Place = Place {
    paving: paving::cracked_asphalt,
    surface: 0,
    edging: edging::guard_rail,
    is_open: false,
    lamp_post: fixtures::power_pole,
    arch: fixtures::pipe_bridge,
    lake: None,
    road: 0x5C504E,
    ground: [0x8A4E30, 0xB97A48],
    rock: [0x6E3828, 0x9C5636, 0xBC8658],
    concrete: 0xB8A08C,
    metal: 0x9C8478,
    accent: 0xE03A1A,
    lamp: 0xFFD890,
    melt: 0xFF6A10,
    sky: SkyName::Canyon,
    sun: Vec3::new(-0.78, -0.36, 0.5),
    sunlight: 0.85,
    ambient: 0.68,
    lamplight: 0.25,
    relief: Some(|clearance, point| {
        let foot = 26.0 + 170.0 * ramp(0.42, 0.58, hills(point, 8, 1));
        5.0 * hills(point, 64, 2)
            + ramp(foot, foot + 52.0, clearance) * (25.0 + 100.0 * hills(point, 16, 3))
    }),
    landmarks: &[
        landmarks::tank,
        landmarks::tank,
        landmarks::chimney,
        landmarks::refinery,
        landmarks::refinery,
        landmarks::cooling_tower,
        landmarks::pump,
        landmarks::pump,
        landmarks::derrick,
    ],
    adverts: ["OCTANE 200", "CRUDE & CO", "DRINK DUST"],
};

pub static CITY: Place = Place {
    paving: paving::lit_panels,
    surface: 0,
    edging: edging::light_fence,
    is_open: false,
    lamp_post: fixtures::street_lamp,
    arch: fixtures::hoops,
    lake: None,
    road: 0x585E78,
    ground: [0x14162A, 0x242844],
    rock: [0x20243C, 0x323856, 0x464E72],
    concrete: 0x6C7494,
    metal: 0x565E80,
    accent: 0x20E0F8,
    lamp: 0xD8F0FF,
    melt: 0xF030C0,
    sky: SkyName::City,
    sun: Vec3::new(0.5, -0.6, 0.62),
    sunlight: 0.25,
    ambient: 0.62,
    lamplight: 0.95,
    relief: None,
    landmarks: &[
        landmarks::tower,
        landmarks::tower,
        landmarks::tower,
        landmarks::tower,
        landmarks::plant,
    ],
    adverts: ["NEVER SLEEP", "CLEAN AIR 24H", "NOODLE BAR"],
};

pub static ICE: Place = Place {
    paving: paving::packed_snow,
    surface: 0,
    edging: edging::snow_bank,
    is_open: false,
    lamp_post: fixtures::beacon,
    arch: fixtures::ice_arches,
    lake: Some(Lake::Ice),
    road: 0x5E6C7C,
    ground: [0xB4CCE4, 0xEEF6FC],
    rock: [0x3C78B0, 0x7CBCE0, 0xE0F2FC],
    concrete: 0xC4D0DC,
    metal: 0xB4C0CC,
    accent: 0xFF6A1C,
    lamp: 0xE0FFF4,
    melt: 0x1C9CD8,
    sky: SkyName::Ice,
    sun: Vec3::new(-0.6, -0.42, -0.68),
    sunlight: 0.6,
    ambient: 0.72,
    lamplight: 0.15,
    relief: Some(|clearance, point| {
        ramp(20.0, 200.0, clearance) * 45.0 * hills(point, 16, 4)
            + ramp(30.0, 110.0, clearance) * 85.0 * ramp(0.56, 0.68, hills(point, 16, 6))
    }),
    landmarks: &[
        landmarks::spires,
        landmarks::spires,
        landmarks::spires,
        landmarks::turbine,
        landmarks::turbine,
        landmarks::dome,
        landmarks::tank,
    ],
    adverts: ["THAW CO", "THIN ICE", "STAY WARM"],
};

pub static CALDERA: Place = Place {
    paving: paving::cobbles,
    surface: 0,
    edging: edging::chains,
    is_open: false,
    lamp_post: fixtures::brazier,
    arch: fixtures::rock_arch,
    lake: Some(Lake::Lava),
    road: 0x5A565C,
    ground: [0x2A2428, 0x54464A],
    rock: [0x241E24, 0x453A42, 0x74585A],
    concrete: 0x948888,
    metal: 0x786C70,
    accent: 0xFFB418,
    lamp: 0xFFB070,
    melt: 0xFF4A08,
    sky: SkyName::Caldera,
    sun: Vec3::new(0.7, -0.42, 0.55),
    sunlight: 0.7,
    ambient: 0.72,
    lamplight: 0.7,
    relief: Some(|clearance, point| {
        let foot = 40.0 + 150.0 * ramp(0.4, 0.56, hills(point, 8, 12));
        6.0 * hills(point, 64, 13)
            + ramp(foot, foot + 90.0, clearance) * (20.0 + 130.0 * hills(point, 16, 14))
    }),
    landmarks: &[
        landmarks::columns,
        landmarks::columns,
        landmarks::columns,
        landmarks::vent,
        landmarks::vent,
        landmarks::vent,
        landmarks::derrick,
        landmarks::pump,
    ],
    adverts: ["DEEP CORE", "MIND THE GAP", "HOT ROCK"],
};

pub static SWAMP: Place = Place {
    paving: paving::planks,
    surface: 0,
    edging: edging::timber_fence,
    is_open: false,
    lamp_post: fixtures::lantern,
    arch: fixtures::roots,
    lake: Some(Lake::Water),
    road: 0x585E54,
    ground: [0x24401E, 0x5C7A2C],
    rock: [0x42284E, 0x70407C, 0xA86C9C],
    concrete: 0xA4AC8C,
    metal: 0x7C8868,
    accent: 0x9C38D8,
    lamp: 0xD8FFB0,
    melt: 0x88F028,
    sky: SkyName::Swamp,
    sun: Vec3::new(-0.55, -0.5, 0.66),
    sunlight: 0.6,
    ambient: 0.7,
    lamplight: 0.35,
    relief: Some(|clearance, point| {
        4.0 * hills(point, 64, 17) + ramp(40.0, 220.0, clearance) * 60.0 * hills(point, 16, 18)
    }),
    landmarks: &[
        landmarks::fungus,
        landmarks::fungus,
        landmarks::fungus,
        landmarks::fungus,
        landmarks::fungus,
        landmarks::dome,
        landmarks::tank,
        landmarks::spires,
    ],
    adverts: ["QUARANTINE", "DO NOT STOP", "BOIL IT FIRST"],
};

pub static SPACEPORT: Place = Place {
    paving: paving::runway,
    surface: 0,
    edging: edging::blast_fence,
    is_open: false,
    lamp_post: fixtures::floodlight,
    arch: fixtures::walkway,
    lake: None,
    road: 0x606470,
    ground: [0xC4AC84, 0xE8D8B4],
    rock: [0x9C7458, 0xC49C74, 0xE4CCA4],
    concrete: 0xD8D8D8,
    metal: 0xB8BCC4,
    accent: 0x1868E0,
    lamp: 0xF4F8FF,
    melt: 0x18B8C8,
    sky: SkyName::Spaceport,
    sun: Vec3::new(0.62, -0.5, -0.6),
    sunlight: 0.7,
    ambient: 0.68,
    lamplight: 0.1,
    relief: Some(|clearance, point| ramp(60.0, 260.0, clearance) * 34.0 * hills(point, 16, 22)),
    landmarks: &[
        landmarks::rocket,
        landmarks::dome,
        landmarks::dome,
        landmarks::tank,
        landmarks::derrick,
        landmarks::turbine,
        landmarks::refinery,
    ],
    adverts: ["LAST SHIP OUT", "GATE 9 CLOSING", "NO RETURNS"],
};

pub static DUNES: Place = Place {
    paving: paving::dirt,
    surface: 1,
    edging: edging::timber_fence,
    is_open: true,
    lamp_post: fixtures::marker_flag,
    arch: fixtures::rock_arch,
    lake: None,
    road: 0x94683C,
    ground: [0xD4A460, 0xECCC8C],
    rock: [0x94542C, 0xBC7C48, 0xDCAC74],
    concrete: 0xD0B890,
    metal: 0x9C8468,
    accent: 0x18A0A8,
    lamp: 0xFFF0C0,
    melt: 0x28A8C0,
    sky: SkyName::Dunes,
    sun: Vec3::new(0.7, -0.45, 0.5),
    sunlight: 0.65,
    ambient: 0.6,
    lamplight: 0.0,
    relief: Some(|clearance, point| {
        let crests = 1.0 - 2.0 * (hills(point, 32, 24) - 0.5).abs();
        ramp(30.0, 170.0, clearance) * 44.0 * crests * crests * crests
    }),
    landmarks: &[nature::cacti, nature::cacti, nature::boulders, nature::boulders, nature::mesa],
    adverts: ["NO WATER", "SHADE 40 KM", "DUNE FUEL"],
};

pub static FOREST: Place = Place {
    paving: paving::dirt,
    surface: 2,
    edging: edging::timber_fence,
    is_open: true,
    lamp_post: fixtures::marker_flag,
    arch: fixtures::roots,
    lake: None,
    road: 0x8C7458,
    ground: [0x30502C, 0x64843C],
    rock: [0x484C48, 0x6C746C, 0x98A094],
    concrete: 0x989C90,
    metal: 0x70685C,
    accent: 0xE04830,
    lamp: 0xFFE0A0,
    melt: 0x387898,
    sky: SkyName::Forest,
    sun: Vec3::new(-0.6, -0.5, -0.6),
    sunlight: 0.6,
    ambient: 0.7,
    lamplight: 0.0,
    relief: Some(|clearance, point| ramp(30.0, 240.0, clearance) * 80.0 * hills(point, 16, 26)),
    landmarks: &[nature::pines, nature::pines, nature::pines, nature::pines, nature::boulders],
    adverts: ["TIMBER", "MIND THE TREES", "MUD & SONS"],
};

//! The order of a track's first entry, in each edition.

use binrw::BinResult;

use crate::course::{Course, EventType};
use crate::described::{Pass, described_by};
use crate::edition::Extras;
use crate::scenery::{PitZone, Pits, Sky};
use crate::track::World;
use crate::{Edition, Fx, Layout, List, Section};

/// The first OEM edition stores neither names nor sizes. The names are inferred, by lining its sizes up
/// with the retail table's.
#[rustfmt::skip]
const OEM_EVENTS: [(&str, i32); 43] = [
    ("OEM 0", 0), ("Active Macro", 4), ("Aff Env OFF", 0), ("Aff Env ON", 0), ("All Macros OFF", 0),
    ("All Macros ON", 0), ("Arret Anim", 44), ("OEM 7", 0), ("OEM 8", 0), ("OEM 9", 0),
    ("OEM 10", 0), ("OEM 11", 0), ("Deplace Anim", 12), ("Desactive Macro", 4), ("Echange Macros", 8),
    ("Fige Anim", 44), ("OEM 16", 0), ("OEM 17", 0), ("OEM 18", 0), ("Init Macro", 4),
    ("Lance Anim", 44), ("Macro", 8), ("N-Chrono Inter", 0), ("N-Chrono Tour", 0), ("P-Chrono Inter", 0),
    ("P-Chrono Tour", 0), ("Pistes cachees", 0), ("Reinit Anim", 0), ("Relance Anim", 0), ("Remplace Macro", 8),
    ("Reset Reverb Voit", 4), ("Reverb Voiture", 4), ("Son Localisé", 4), ("Son Source", 4), ("Son Statique", 4),
    ("Stop Anim", 0), ("Troncon", 0), ("Tue Sons Localisés", 4), ("Tue Sons Source", 0), ("Tue Sons Statiques", 0),
    ("Tunnel Entree", 0), ("Tunnel Sortie", 0), ("OEM 42", 0),
];

described_by!(World, |world, layout, pass| describe(world, &mut Extras::default(), layout, pass));
described_by!(Sky, whole_sky);
described_by!(Course, whole_course);

pub(crate) fn describe(
    world: &mut World,
    extras: &mut Extras,
    layout: Layout,
    pass: &mut impl Pass,
) -> BinResult<()> {
    let edition = layout.edition;
    if edition == Edition::FirstOem {
        oem_event_types(&mut world.event_types, pass)?
    } else {
        event_types(world, pass)?
    }
    pass.field("events", &mut world.events)?;
    pass.field("macros", &mut world.macros)?;
    pass.field("exchanges", &mut world.exchanges)?;
    if edition == Edition::FirstOem {
        times(&mut world.course, pass)?;
    }
    geometry(world, layout, pass)?;
    let layout = Layout { sectors: world.sectors.len(), ..layout };
    pass.with("props", &mut world.props, layout)?;
    if edition == Edition::EightNine {
        // They are always there, with no names.
        world.animations.name = "ANIMATIONS".into();
        world.lighting.name = "LIGHTS".into();
        pass.with("animations", &mut world.animations.content, layout)?;
        pass.with("lighting", &mut world.lighting.content, layout)?;
    } else {
        pass.with("lighting", &mut world.lighting, layout)?;
        pass.with("animations", &mut world.animations, layout)?;
    }
    if edition == Edition::FirstOem {
        pass.with("beacons", &mut world.course.beacons, layout)?;
    }
    if matches!(edition, Edition::SixSeven | Edition::EightNine) {
        fog(&mut world.sky, pass)?;
        pass.field("speakers", &mut world.speakers)?;
    } else {
        pass.field("speakers", &mut world.speakers)?;
        fog(&mut world.sky, pass)?;
    }
    heavens(&mut world.sky, layout, pass)?;
    pass.field("surface animations", &mut world.surface_animation_words)?;
    pass.many(
        "surface animations",
        &mut world.surface_animations,
        (i64::from(world.surface_animation_words) + 1) / 2,
        layout,
    )?;
    if edition != Edition::FirstOem {
        pass.field("pits", &mut world.pits)?;
        return pass.with("course", &mut world.course, layout);
    }
    let mut grid = Section { name: extras.grid_name.clone(), content: world.course.grid.clone() };
    pass.field("grid", &mut grid)?;
    extras.grid_name = grid.name;
    world.course.grid = grid.content;
    oem_pits(&mut world.pits, pass)
}

fn event_types(world: &mut World, pass: &mut impl Pass) -> BinResult<()> {
    let mut count = world.event_types.len() as i32;
    pass.field("version", &mut world.version)?;
    pass.field("version", &mut world.unused)?;
    pass.field("event types", &mut count)?;
    pass.field("event types", &mut world.event_total)?;
    pass.many("event types", &mut world.event_types, count.into(), ())
}

fn oem_event_types(types: &mut Vec<EventType>, pass: &mut impl Pass) -> BinResult<()> {
    types.resize(OEM_EVENTS.len(), EventType::default());
    for (kind, (name, size)) in types.iter_mut().zip(OEM_EVENTS) {
        kind.name = name.into();
        kind.size = size;
        pass.field("event types", &mut kind.instances)?;
        pass.bytes("event types", &mut kind.data, i64::from(size) * i64::from(kind.instances))?;
    }
    Ok(())
}

fn geometry(world: &mut World, layout: Layout, pass: &mut impl Pass) -> BinResult<()> {
    if layout.edition != Edition::EightNine {
        pass.field("project", &mut world.project)?;
    }
    if layout.high_colour() {
        pass.field("half size pages", &mut world.half_size_pages)?;
    }
    pass.with("textures", &mut world.textures, layout)?;
    pass.field("faces named", &mut world.faces_named)?;
    pass.with(
        "sectors",
        &mut world.sectors,
        Layout { in_sector: true, ..layout.named(world.faces_named) },
    )?;
    pass.field("visibility", &mut world.visibility)
}

fn fog(sky: &mut Sky, pass: &mut impl Pass) -> BinResult<()> {
    pass.field("fog", &mut sky.fog_distance)?;
    pass.field("fog", &mut sky.fog_strength)?;
    pass.field("mist", &mut sky.mist_height)?;
    pass.field("mist", &mut sky.mist_strength)?;
    pass.field("horizon", &mut sky.horizon_on)?;
    pass.field("background", &mut sky.background)
}

fn heavens(sky: &mut Sky, layout: Layout, pass: &mut impl Pass) -> BinResult<()> {
    pass.with("horizon", &mut sky.horizon, layout)?;
    pass.field("horizon", &mut sky.horizon_heights)?;
    pass.field("clouds", &mut sky.kind)?;
    pass.field("clouds", &mut sky.cloud_height)?;
    pass.field("clouds", &mut sky.cloud_zoom)?;
    pass.field("clouds", &mut sky.glow)?;
    pass.field("clouds", &mut sky.scroll_speed)?;
    pass.with("clouds", &mut sky.clouds, layout.small_pages())?;
    pass.bytes("flares", &mut sky.flares, if layout.high_colour() { 0x8000 } else { 0 })?;
    pass.field("sun", &mut sky.sun_colour)?;
    if layout.arcade {
        pass.field("sun", &mut sky.arcade_word)?;
    }
    Ok(())
}

fn times(course: &mut Course, pass: &mut impl Pass) -> BinResult<()> {
    pass.field("times", &mut course.has_lap_times)?;
    pass.field("times", &mut course.lap_times)?;
    pass.field("times", &mut course.has_split_times)?;
    pass.field("times", &mut course.split_times)
}

fn whole_course(course: &mut Course, layout: Layout, pass: &mut impl Pass) -> BinResult<()> {
    times(course, pass)?;
    pass.with("beacons", &mut course.beacons, layout)?;
    pass.field("grid", &mut course.grid)?;
    pass.with("easy paths", &mut course.easy_paths, layout)
}

/// Each pit is only its centre, and the time is in whole seconds.
fn oem_pits(pits: &mut Section<Pits>, pass: &mut impl Pass) -> BinResult<()> {
    if pass.opens("pits", pits)? {
        let mut centres: List<_> = pits.zones.iter().map(|zone| zone.centre).collect();
        // The word is turned about its middle, so that none of it is lost.
        let mut seconds = pits.repair_seconds.0.rotate_right(16);
        pass.field("pits", &mut centres)?;
        pass.field("pits", &mut seconds)?;
        pits.zones =
            centres.iter().map(|&centre| PitZone { centre, ..PitZone::default() }).collect();
        pits.repair_seconds = Fx(seconds.rotate_left(16));
    }
    Ok(())
}

fn whole_sky(sky: &mut Sky, layout: Layout, pass: &mut impl Pass) -> BinResult<()> {
    fog(sky, pass)?;
    heavens(sky, layout, pass)
}

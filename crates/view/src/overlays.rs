//! Lines over the race that show what the drivers know and mean to do, and the lab's forces.

use bevy::color::palettes::css;
use bevy::prelude::*;
use podium_driver::{Autopilot, Driver};
use podium_model::track::Action as Event;
use podium_race::{PlacedBeacon, Race};
use podium_vehicle::{Impacts, Motion, Vehicle};
use strum::VariantArray;

use crate::rig::CameraRig;
use crate::stage::Stage;

const LIFT: Vec3 = Vec3::new(0.0, 0.4, 0.0);

/// Which lines are drawn over the race.
#[derive(Resource, Debug, Clone, Copy, Default, PartialEq, Eq, strum::Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Overlay {
    /// None.
    #[default]
    Off,
    /// Each driver's line, from red where it will be slow to green at its car's top speed.
    Drivers,
    /// The trails and their links.
    Graph,
    /// The beacons, coloured by what they do.
    Beacons,
    /// All three.
    Everything,
}

impl Overlay {
    /// Whether it includes one of the others.
    pub fn shows(self, part: Self) -> bool {
        self == part || self == Self::Everything
    }
}

/// Has the forces on a car drawn as arrows.
#[derive(Component, Debug, Clone, Copy, Default)]
pub struct ShowsForces;

/// Points with speeds in track units a second, to be drawn in place of a driver's plan.
#[derive(Component, Debug, Clone, Default)]
pub struct DrivenLine(pub Vec<(Vec3, f32)>);

pub(crate) fn plugin(app: &mut App) {
    let shows = |part: Overlay| move |overlay: Res<Overlay>| overlay.shows(part);
    let drawing = (
        draw_drivers.run_if(shows(Overlay::Drivers)),
        draw_graph.run_if(shows(Overlay::Graph)),
        draw_beacons.run_if(shows(Overlay::Beacons)),
        draw_forces,
    );
    app.init_resource::<Overlay>()
        .add_systems(Update, drawing.in_set(Stage::Place).run_if(resource_exists::<Race>));
}

fn draw_drivers(
    cameras: Query<&CameraRig>,
    cars: Query<(Entity, &Driver, Option<&DrivenLine>, &Vehicle, &Motion), With<Autopilot>>,
    mut gizmos: Gizmos,
) {
    for (car, driver, driven, vehicle, motion) in &cars {
        let top = vehicle.spec.top_speed() * vehicle.spec.step_scale;
        let opacity = if cameras.iter().any(|rig| rig.car == car) { 1.0 } else { 0.35 };
        let coloured = |(point, speed): (Vec3, f32)| {
            (
                point + LIFT,
                Color::hsla((190.0 * speed / top - 60.0).clamp(0.0, 130.0), 1.0, 0.5, opacity),
            )
        };
        if let Some(driven) = driven {
            gizmos.linestrip_gradient(driven.0.iter().copied().map(coloured));
            continue;
        }
        gizmos.linestrip_gradient(driver.plan().map(coloured));
        gizmos.line(motion.position, driver.aim + LIFT, Color::WHITE);
        gizmos.sphere(driver.aim + LIFT, 0.6, Color::WHITE).resolution(10);
    }
}

fn draw_graph(race: Res<Race>, mut gizmos: Gizmos) {
    let Ok(paths) = race.course().paths(race.rules.difficulty) else { return };
    let node = |section: usize| {
        paths.sections[section].first().map_or(Vec3::ZERO, |&trail| paths.trails[trail].points[0])
            + Vec3::Y * 7.0
    };
    for trail in &paths.trails {
        gizmos.linestrip(
            trail.points.iter().map(|point| point + LIFT),
            if trail.is_racing_line() { css::DEEP_SKY_BLUE.with_alpha(0.5) } else { css::VIOLET },
        );
        gizmos.sphere(node(trail.section), 2.0, css::GOLD).resolution(12);
        for &next in &trail.next {
            gizmos.arrow(node(trail.section), node(next), css::GOLD).with_tip_length(6.0);
        }
    }
}

fn draw_beacons(beacons: Query<&PlacedBeacon>, mut gizmos: Gizmos) {
    for PlacedBeacon { beacon, .. } in &beacons {
        let colours = [
            (Event::Finish { forwards: true }, css::WHITE),
            (Event::Split { forwards: true }, css::YELLOW),
            (Event::NewSection, css::AQUA),
        ];
        let colour = colours
            .into_iter()
            .find(|(event, _)| beacon.runs(*event))
            .map_or(css::MAGENTA, |(_, colour)| colour);
        gizmos.linestrip([0, 1, 2, 3, 0, 2].map(|corner| beacon.corners[corner]), colour);
    }
}

fn draw_forces(
    cars: Query<(&Vehicle, &Motion, &Impacts, &Transform), With<ShowsForces>>,
    mut gizmos: Gizmos,
) {
    for (vehicle, motion, impacts, transform) in &cars {
        let per_newton = 4.0 / vehicle.spec.weight();
        let mut arrows = Vec::new();
        for (wheel, ground) in
            vehicle.wheels.iter().filter_map(|wheel| Some((wheel, wheel.ground?)))
        {
            arrows.push((ground.point, ground.normal * wheel.load * per_newton * 2.5, css::LIME));
            arrows.push((
                ground.point + LIFT,
                wheel.force * per_newton * 1.5,
                if wheel.slide > 1.0 { css::RED } else { css::ORANGE },
            ));
        }
        arrows.push((
            motion.point(vehicle.spec.centre_of_mass + Vec3::Y),
            motion.velocity / 15.0,
            css::AQUA,
        ));
        arrows.extend(
            impacts.touch.map(|point| {
                (motion.point(point) + Vec3::Y * 3.0, Vec3::NEG_Y * 3.0, css::MAGENTA)
            }),
        );
        let lag = transform.translation - motion.position;
        for (from, arrow, colour) in
            arrows.into_iter().filter(|(_, arrow, _)| arrow.length() > 0.05)
        {
            gizmos.arrow(from + lag, from + lag + arrow, colour);
        }
    }
}

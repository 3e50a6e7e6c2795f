//! The formulas, the unit rule, and the effect of each parameter.

use podium_formats::Fx;
use podium_formats::car::CarFile;
use podium_model::car::{Car, GRAVITY, PARAMETERS, Spec};
use podium_sim::{Dyno, Pad};
use podium_vehicle::{Controls, Motion, Vehicle};

use crate::support::{CAR, DATA, assert_near, tuned};

const GO: Controls = Controls {
    throttle: 1.0,
    brake: 0.0,
    steer: 0.0,
    steer_by_key: false,
    brake_by_key: false,
    reverse: false,
    manual_gears: false,
    shift: 0,
    respawn: false,
};

#[test]
fn top_speed_follows_from_the_gearing() {
    // 1000 rad/s ÷ 5 × 0.5 m = 100 m/s.
    assert_near(
        Dyno::measure(&tuned(&["wheels.radius=0.5", "gears.6=5"])).top_speed_kmh.unwrap(),
        360.0,
        0.005,
    );
}

#[test]
fn the_springs_sag_by_weight_over_stiffness() {
    // 500 kg × 4 × 9.81 ÷ 4 wheels ÷ 24,525 N/m = 0.2, under a radius of 0.55 with the wheel resting at −0.1.
    let sets = [
        "body_mass=500",
        "gravity_scale=4",
        "wheels.spring=24525",
        "wheels.radius=0.55",
        "wheels.rest=-0.1",
        "wheels.travel_min=-0.2",
        "chassis.x=0",
    ];
    assert_near(Dyno::measure(&tuned(&sets)).ride_height, 0.45, 0.005);
}

#[test]
fn tyres_give_no_more_than_their_grip() {
    // A grip of 0.5 under 2 g stops at 9.81 m/s²: 27.78² ÷ 19.62 = 39.3 m.
    let spec = tuned(&[
        "garage.sets_grip=0",
        "wheels.traction_grip=0.5",
        "wheels.side_grip=1.5",
        "gravity_scale=2",
        "brakes.rate=1000000",
        "chassis.x=0",
    ]);
    let dyno = Dyno::measure(&spec);
    assert_near(dyno.braking_100_to_0_m.unwrap(), 39.3, 0.03);
    assert!((2.4..=3.0).contains(&dyno.lateral_g.unwrap()), "{dyno:?}");
    assert_near(tuned(&["garage.grip=50"]).wheels[3].side_grip, 2.5, 1e-6);
}

fn assert_drives_like_a_pod_car(car: &Car, name: &str) {
    let spec = car.spec(&car.setup);
    let dyno = Dyno::measure(&spec);
    let share_of_grip =
        dyno.lateral_g.unwrap() / (spec.wheels[0].side_grip * spec.gravity / GRAVITY);
    let figures = [
        (dyno.ride_height, 0.3..=0.6),
        (dyno.top_speed_kmh.unwrap(), 200.0..=420.0),
        (dyno.zero_to_100_s.unwrap(), 1.0..=8.0),
        (dyno.braking_100_to_0_m.unwrap(), 10.0..=60.0),
        (share_of_grip, 0.6..=1.05),
    ];
    assert!(figures.iter().all(|(figure, range)| range.contains(figure)), "{name}: {figures:?}");
}

#[test]
fn every_car_drives_within_the_known_ranges() {
    for entry in DATA.cars.iter().chain(&podium_catalog::Catalog::built_in().cars) {
        assert_drives_like_a_pod_car(&entry.location.car().unwrap(), &entry.name);
    }
}

/// Each family's largest word becomes anything from 100 to the most that a word holds.
fn in_random_units(mut file: CarFile, random: &mut fastrand::Rng) -> CarFile {
    let block = &mut file.car.parameters;
    let families: [Vec<&mut Fx>; 3] = [
        block.wheels.iter_mut().flat_map(|wheel| [&mut wheel.spring, &mut wheel.damper]).collect(),
        file.car.torque_curve.iter_mut().collect(),
        vec![&mut block.brake_max, &mut block.brake_rate],
    ];
    for family in families {
        let factor = 100.0 * 2e7_f64.powf(random.f64())
            / f64::from(family.iter().map(|word| word.0).max().unwrap());
        for word in family {
            word.0 = (f64::from(word.0) * factor).round() as i32;
        }
    }
    file
}

#[test]
fn forces_may_be_stored_in_any_unit() {
    let mut random = fastrand::Rng::with_seed(4);
    for (round, entry) in DATA.cars.iter().cycle().take(120).enumerate() {
        let file = in_random_units(entry.location.car().unwrap().file, &mut random);
        assert_drives_like_a_pod_car(
            &Car::new(file, None).unwrap(),
            &format!("{} in round {round}", entry.name),
        );
    }
}

#[test]
fn a_family_of_zeros_gets_a_default_and_a_warning() {
    let mut file = CAR.file.clone();
    file.car.torque_curve.fill(Fx(0));
    let car = Car::new(file, None).unwrap();
    assert!(car.findings.all()[0].message.contains("torque"));
    assert_drives_like_a_pod_car(&car, "no torque");
}

/// Settles the car, launches it at a speed in m/s, and works the controls in turn.
fn after(spec: Spec, speed: f32, phases: &[(f32, Controls)]) -> Pad {
    let mut pad = Pad::flat(spec);
    pad.launch(speed);
    for &(seconds, controls) in phases.iter() {
        pad.run(seconds, controls);
    }
    pad
}

fn parked(spec: Spec) -> Motion {
    *Pad::flat(spec).get::<Motion>()
}

fn dropped(spec: Spec, seconds: f32, read: fn(&Pad) -> f32, pick: fn(f32, f32) -> f32) -> f32 {
    let mut pad = Pad::flat(spec);
    pad.get_mut::<Motion>().position.y += 0.5;
    (0..(seconds * 120.0) as usize)
        .map(|_| (pad.step(Controls::default()), read(&pad)).1)
        .reduce(pick)
        .unwrap()
}

#[test]
fn each_parameter_moves_its_measurement_the_right_way() {
    const KEY: Controls = Controls { throttle: 0.0, steer: 1.0, steer_by_key: true, ..GO };
    const NEUTRAL: Controls = Controls { manual_gears: true, shift: -1, ..GO };
    const REV: Controls = Controls { manual_gears: true, ..GO };
    let launch = |spec| after(spec, 0.0, &[(1.0, GO)]).speed();
    let top = |spec| Dyno::measure(&spec).top_speed_kmh.unwrap();
    let stop = |spec| Dyno::measure(&spec).braking_100_to_0_m.unwrap();
    let corner = |spec| Dyno::measure(&spec).lateral_g.unwrap();
    let height = |spec| parked(spec).position.y;
    let turn = |spec| {
        -after(spec, 5.0, &[(1.0, Controls { throttle: 0.0, steer: 1.0, ..GO })])
            .get::<Motion>()
            .spin
            .y
    };
    let lean = |spec| {
        after(spec, 50.0, &[(0.6, Controls { throttle: 0.2, steer: 0.4, ..GO })])
            .get::<Motion>()
            .right()
            .y
    };
    let sinking = |spec| 0.45 - dropped(spec, 1.0, |pad| pad.get::<Motion>().position.y, f32::min);
    let front_effort = |spec, controls| {
        after(spec, 20.0, &[(0.3, controls)]).get::<Vehicle>().wheels[0].grip_used.y.abs()
    };
    // What is set first, the change, the measurement, and whether it rises.
    let cases: &[(&[&str], &str, &dyn Fn(Spec) -> f32, bool)] = &[
        (&[], "body_mass*=1.5", &launch, false),
        (&[], "gravity_scale*=1.3", &corner, true),
        (
            &[],
            "step_scale*=1.5",
            &|spec| after(spec, 0.0, &[(1.0, GO)]).get::<Motion>().position.x,
            true,
        ),
        (&[], "chassis.x=0.6", &|spec| Pad::flat(spec).get::<Vehicle>().wheels[0].load, true),
        (&[], "chassis.y=0.4", &|spec| Pad::flat(spec).get::<Vehicle>().wheels[2].load, true),
        (&[], "chassis.z=0.3", &lean, true),
        (&[], "chassis.z=1", &corner, false),
        (&[], "chassis.x=0.6", &|spec| Dyno::measure(&spec).understeer_deg.unwrap(), true),
        (&[], "chassis.radius=0.6", &height, true),
        (&[], "wheels.radius*=1.1", &top, true),
        (&[], "wheels.mass*=3", &launch, false),
        (&[], "wheels.x*=1.5", &turn, false),
        (&[], "wheels.y*=1.5", &lean, false),
        (&["garage.sets_grip=0"], "wheels.side_grip*=0.7", &corner, false),
        (&["garage.sets_grip=0"], "wheels.traction_grip=0.3", &launch, false),
        (&[], "wheels.spring*=1.5", &height, true),
        (
            &[],
            "wheels.damper*=0.4",
            &|spec| dropped(spec, 1.0, |pad| pad.get::<Motion>().velocity.y, f32::max),
            true,
        ),
        (&["wheels.damper=10000"], "wheels.damper=20000", &sinking, false),
        (&[], "units.dampers=4", &sinking, false),
        (&[], "wheels.rest=-0.13", &height, true),
        (&[], "wheels.travel_max=0.02", &height, true),
        (&["wheels.spring*=3"], "wheels.travel_min=0.05", &height, false),
        (&[], "drive=front", &|spec| front_effort(spec, GO), true),
        (&[], "drive=rear", &|spec| front_effort(spec, GO), false),
        (
            &[],
            "engine.rev_up*=0.5",
            &|spec| after(spec, 0.0, &[(0.01, NEUTRAL), (0.2, REV)]).get::<Vehicle>().engine.speed,
            false,
        ),
        (
            &[],
            "engine.rev_down*=0.5",
            &|spec| {
                after(
                    spec,
                    0.0,
                    &[(0.01, NEUTRAL), (1.0, REV), (0.3, Controls { throttle: 0.0, ..REV })],
                )
                .get::<Vehicle>()
                .engine
                .speed
            },
            true,
        ),
        (&[], "torque*=1.2", &launch, true),
        (&[], "gears.count=5", &top, false),
        (&[], "gears.1*=0.6", &|spec| after(spec, 0.0, &[(0.3, GO)]).speed(), false),
        (&[], "gears.6*=0.9", &top, true),
        (
            &[],
            "gears.reverse*=0.5",
            &|spec| -after(spec, 0.0, &[(4.0, Controls { reverse: true, ..GO })]).speed(),
            true,
        ),
        (&[], "brakes.max*=0.5", &stop, true),
        (&[], "brakes.rate*=0.5", &stop, true),
        (
            &[],
            "brakes.front_share=0.8",
            &|spec| front_effort(spec, Controls { throttle: 0.0, brake: 1.0, ..GO }),
            true,
        ),
        (&[], "steering.max*=0.5", &turn, false),
        (
            &[],
            "steering.speed*=0.5",
            &|spec| after(spec, 0.0, &[(0.1, KEY)]).get::<Vehicle>().steering,
            false,
        ),
        (
            &[],
            "steering.return*=0.5",
            &|spec| {
                after(spec, 0.0, &[(1.0, KEY), (0.1, Controls { steer: 0.0, ..KEY })])
                    .get::<Vehicle>()
                    .steering
            },
            true,
        ),
        (&[], "garage.acceleration=20", &launch, false),
        (&[], "garage.brakes=20", &stop, true),
        (&[], "garage.grip=20", &corner, false),
        (&[], "garage.steering=20", &turn, false),
        (&[], "garage.speed=20", &top, false),
        (&["wheels.side_grip=1"], "garage.sets_grip=0", &corner, false),
        (&[], "units.suspension=2", &height, true),
        (&[], "units.engine=0.5", &launch, false),
        (&[], "units.brakes=0.5", &stop, true),
    ];
    let wrong: Vec<_> = (cases.iter().map(|&(first, change, measure, rises)| {
        (change, measure(tuned(first)), measure(tuned(&[first, &[change]].concat())), rises)
    }))
    .filter(|&(_, before, after, rises)| {
        (after - before) * if rises { 1.0 } else { -1.0 } <= 0.02 * before.abs()
    })
    .collect();
    assert!(wrong.is_empty(), "{wrong:?}");
    let family = |key: &str| match key.split(['=', '*']).next().unwrap().split_once('.') {
        Some((_, field)) if key.starts_with(['w', 'f', 'r']) => format!("wheels.{field}"),
        Some((group, number)) if number.parse::<u8>().is_ok() => group.to_owned(),
        _ => key.split(['=', '*']).next().unwrap().to_owned(),
    };
    assert!(
        PARAMETERS
            .iter()
            .all(|parameter| cases.iter().any(|case| family(case.1) == family(&parameter.key))),
        "a parameter has no case"
    );
}

#[test]
fn no_edit_within_the_limits_breaks_the_step() {
    for seed in 0..150 {
        let (mut random, mut setup) = (fastrand::Rng::with_seed(seed), CAR.setup.clone());
        for parameter in PARAMETERS.iter().filter(|_| random.u8(..6) == 0).collect::<Vec<_>>() {
            let (least, most) = (*parameter.limits.start(), *parameter.limits.end());
            setup
                .set(
                    &parameter.key,
                    [least, most, least + (most - least) * random.f64()][random.usize(..3)],
                )
                .unwrap();
        }
        let pad = after(
            CAR.spec(&setup),
            30.0,
            &[
                (1.0, Controls { steer: 1.0, ..GO }),
                (0.5, Controls { brake: 1.0, reverse: true, ..GO }),
            ],
        );
        assert!(
            pad.get::<Motion>().position.is_finite()
                && pad.get::<Vehicle>().engine.speed.is_finite(),
            "seed {seed}"
        );
    }
}

#[test]
fn a_very_fast_car_is_as_fast_at_any_step_scale() {
    let top = |scale: &str| {
        let spec = crate::support::tuned(&["gears*=0.5", "torque*=8", scale]);
        podium_sim::Dyno::measure(&spec).top_speed_kmh.unwrap()
    };
    let (small, large) = (top("step_scale=1"), top("step_scale=4"));
    assert!(small > 420.0 && (large / small - 1.0).abs() < 0.03, "{small} {large}");
}

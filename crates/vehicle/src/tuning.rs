//! The numbers that decide how every car handles, beside those in its file.

/// Declares a struct of documented numbers, and the constant that holds their values.
#[doc(hidden)]
#[macro_export]
macro_rules! tuning {
    ($(
        $(#[$about:meta])*
        $constant:ident: $name:ident { $($(#[$meaning:meta])* $field:ident: $kind:ty = $value:expr,)* }
    )*) => {$(
        $(#[$about])*
        pub(crate) struct $name { $($(#[$meaning])* pub $field: $kind,)* }

        pub(crate) const $constant: $name = $name { $($field: $value,)* };
    )*};
}

tuning! {
    /// How a tyre grips.
    TYRES: Tyres {
        /// The share of its speed that a car loses in a second off the road. Less makes cutting pay.
        off_road_drag: f32 = 0.7,
        /// The slip angle at which a front tyre gives three quarters of its grip, in radians.
        front_slip: f32 = 0.06,
        /// The same at the rear. Stiffer than the front keeps the car straight at speed.
        rear_slip: f32 = 0.04,
        /// The share of the rear's hold at which the front gives up. At 1 the limit is a spin.
        front_margin: f32 = 0.92,
        /// The share of the side grip's square that a spinning or locked wheel loses. More spins
        /// the car sooner.
        slide_loss: f32 = 0.7,
        /// From the first slip angle of the whole car to the second, the front tyres let go of…
        spin_angles: [f32; 2] = [0.15, 0.5],
        /// …this share of their grip. At 0 a big slide cannot be caught.
        spin_relief: f32 = 0.5,
        /// That sets in between these speeds, in m/s, so that tight turns are not taken for slides.
        spin_speeds: [f32; 2] = [15.0, 30.0],
        /// Under this share of its load at rest, a tyre loses grip.
        light_load: f32 = 0.15,
        /// The share of the centre of mass's height by which side forces lever the body. At the
        /// full height, POD's grips would tip a car over.
        roll_lever: f32 = 0.2,
        /// The same for driving and braking forces.
        pitch_lever: f32 = 0.6,
        /// A tyre counts as sliding past this many times `front_slip`.
        skid_slip: f32 = 1.5,
    }

    /// How the wheels find the road, and how the body is kept out of it.
    SUSPENSION: Suspension {
        /// In newtons.
        strongest_spring: f32 = 500_000.0,
        /// A wheel's ray starts this far above it, or a hard landing would leave it under the road.
        ray_lift: f32 = 2.0,
        /// The least cosine between the road's normal and the car's at which a wheel stands on it.
        least_facing: f32 = 0.3,
        /// The share of its way back to hanging that a wheel in the air goes in a step.
        droop_rate: f32 = 0.2,
        /// A wheel may be this far past its stop before the body is lifted. At 0 the car buzzes.
        slack: f32 = 0.02,
        /// The share of the rest that is lifted in a step. Less lets a car sink into stairs.
        lift_rate: f32 = 0.6,
        /// The fastest that the underside is pushed out of the road. More throws the car.
        fastest_push_out: f32 = 3.0,
        /// The share of its depth by which the underside is pushed out in a step.
        push_out_rate: f32 = 0.2,
        /// The body's corners meet floor whose normal has less than this cosine with the car's.
        tipped: f32 = 0.6,
        /// Of the chassis sphere, as in the original.
        underside_grip: f32 = 0.61,
        /// The most rounds of the solver. Fewer lets a braked car creep.
        solver_rounds: usize = 5,
        /// It stops after a round that changes the speed by less than this share. More makes tyres lag.
        settled: f32 = 2e-4,
    }

    /// How a car follows loops, wall rides and creases, and how it flies.
    ROAD_HOLDING: RoadHolding {
        /// On steep road, gravity begins to turn towards the road at the first speed and has
        /// turned fully at the second, in m/s. Without it no car could round a large loop.
        cling_speeds: [f32; 2] = [30.0, 46.0],
        /// The upward share of the road's normal at which it has turned fully.
        fully_steep: f32 = 0.4,
        /// The pull towards such road while a wheel is off it, in weights. Without it the creases
        /// of a twisting road throw the car off.
        suction: f32 = 4.0,
        /// That pull also begins on a bank with the first sine, and is full at the second.
        banks: [f32; 2] = [0.25, 0.6],
        /// A car in the air keeps to the angle of road that is within this distance under it.
        nearby_road: f32 = 4.0,
        /// Otherwise it turns to meet the road that it will reach in about this many seconds.
        landing_seconds: f32 = 0.45,
        /// In 1/s². Without it a car that clips a crest lands on its roof.
        air_levelling: f32 = 30.0,
        /// In 1/s. Less lets the car swing past level.
        air_damping: f32 = 8.0,
        /// In 1/s². Without it a car lands sideways.
        air_aligning: f32 = 10.0,
        /// In roll and in pitch, in rad/s. More lets one raised wheel throw the car onto its side or its tail.
        fastest_tilts: [f32; 2] = [3.0, 4.0],
        /// The speed that a crease takes is given back if it is lost within about this many seconds.
        crease_seconds: f32 = 0.2,
        /// A crease with less than this cosine is a crash.
        sharpest_crease: f32 = 0.55,
    }

    /// What a boost strip does.
    BOOST: Boost {
        /// In track units a second, each second.
        acceleration: f32 = 70.0,
        /// It pushes a car up to this many times its top speed. More throws it off the next crest.
        reach: f32 = 1.2,
    }

    /// How the controls turn the front wheels.
    STEERING: Steering {
        /// Full lock asks for this many times `front_slip` past the tyres' limit. More only ploughs.
        excess_slip: f32 = 1.3,
        /// A key's rate falls with this power of the lock, so that a tap stays a small correction.
        key_rate_power: f32 = 0.7,
    }

    /// The engine and the automatic gearbox.
    DRIVETRAIN: Drivetrain {
        /// The torque fades over this many rad/s under the limit.
        limiter_band: f32 = 8.0,
        /// A lower gear must still pull at this much more speed. Less makes the gearbox hunt.
        downshift_margin: f32 = 1.18,
        /// The present gear and higher ones must pull at this much more speed.
        upshift_margin: f32 = 1.02,
        /// Reverse is refused above this forward speed, in m/s.
        fastest_into_reverse: f32 = 4.0,
        /// Off the throttle, as a share of the weight.
        rolling_drag: f32 = 0.01,
        /// The same, of the engine at its limit.
        engine_drag: f32 = 0.04,
        /// The throttle at which those drags have gone.
        lifted_throttle: f32 = 0.1,
        /// The brakes that hold a car on the grid, as a share of the weight.
        holding_brake: f32 = 4.0,
        /// A wheel in the air spins up to this many times its speed at the engine's limit.
        overspin: f32 = 1.1,
    }

    /// How the body meets walls and other cars.
    BODY: Body {
        /// Low, so that a car slides along a wall and is not stopped by it.
        friction: f32 = 0.08,
        /// A car that has leant on walls for the first time begins to drag, and does fully at the second.
        rub_seconds: [f32; 2] = [0.25, 0.9],
        /// Each second away from walls takes this much off that time. More rewards bouncing along them.
        rub_forgetting: f32 = 0.12,
        /// The friction that is then added. Less makes a wall the quickest way round a bend.
        rub_friction: f32 = 0.7,
        /// And the share of its speed that it loses in a second, however lightly it leans.
        rub_drag: f32 = 1.15,
        /// Both set in between these speeds, so that a slow car can still get off a wall.
        rub_speeds: [f32; 2] = [12.0, 30.0],
        /// Collisions see this many times the inertia in roll and pitch, so that they do not flip a car.
        flip_resistance: f32 = 12.0,
        /// The same in yaw. Less lets a nudge spin a car.
        spin_resistance: f32 = 1.5,
        /// Knocks below this speed, in m/s, leave no mark.
        harmless_speed: f32 = 5.0,
        /// A zone is ruined by knocks that add up to this, in m/s.
        ruinous_speed: f32 = 70.0,
        /// The wear from which a zone looks damaged, and from which it looks ruined.
        visible_wear: [f32; 2] = [0.25, 0.7],
        /// The middle zones reach this share of the way from the centre to each end.
        middle_zones: f32 = 0.4,
        /// The share of its torque that a wrecked car has lost.
        torque_loss: f32 = 0.4,
        /// The share of its top speed that a wrecked car has lost.
        speed_loss: f32 = 0.2,
    }

    /// How a loose prop moves once it is hit.
    PROPS: Props {
        /// In 1/s. Less lets a prop slide far down the road.
        drag: f32 = 0.6,
        /// The same for its spin.
        spin_drag: f32 = 0.8,
        /// The share of its speed that it bounces back with.
        bounce: f32 = 0.3,
        /// A car throws one aside with this share of its own speed, and at most this fast. Less lets it ride along.
        shedding: [f32; 2] = [0.5, 14.0],
        /// Slower than this, in track units a second, it falls asleep. Less leaves one trembling for ever.
        resting_speed: f32 = 0.5,
    }
}

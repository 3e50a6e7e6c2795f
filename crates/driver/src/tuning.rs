//! The numbers that decide how the drivers drive. Lengths are in track units and times in seconds.

use podium_vehicle::tuning;

tuning! {
    /// How the road beside a trail is looked at.
    SURVEY: Survey {
        /// Between stations.
        spacing: f32 = 6.0,
        /// So many are worked out ahead of need in each step.
        stations_a_step: usize = 8,
        /// The floor is followed sideways in strides of this length…
        stride: f32 = 3.0,
        /// …this many times to each side.
        strides: usize = 9,
        /// A floor that is this much higher or lower after one stride is not the same road.
        ledge: f32 = 1.0,
        /// Nor is one whose normal has less than this cosine with the trail's.
        least_evenness: f32 = 0.9,
        /// A road is banked when it rises by this sine to one side…
        bank: f32 = 0.4,
        /// …and from half of that on, these take the place of `ledge` and `least_evenness`.
        twisted: [f32; 2] = [1.8, 0.8],
        /// No more than this is used of such a road, to each side of the trail.
        twisted_reach: f32 = 13.0,
        /// Uneven floor is kept off only beyond this distance from the trail.
        rough_reach: f32 = 9.0,
        /// The air over a gap is taken to be free this far to each side.
        gap_reach: f32 = 18.0,
        /// A surface with less than this share of the trail's grip is kept off.
        least_grip: f32 = 0.95,
        /// Walls count between these heights over the road. Lower takes the road's own skirts for walls.
        body_heights: [f32; 2] = [0.9, 1.8],
        /// Floor that is this much higher than the last cannot be driven onto, only flown onto.
        cliff: f32 = 1.2,
        /// A ditch before such a cliff is at most this many stations long.
        longest_ditch: usize = 30,
    }

    /// How the line is laid.
    LINE: Line {
        /// From a car's centre to a wall or an edge. Less has cars brush walls in bends.
        clearance: f32 = 4.6,
        /// The narrowest opening that is worth trying.
        narrowest: f32 = 4.6,
        /// What each unit costs that an opening lacks for full clearance, against a unit off the trail.
        narrowness_cost: f32 = 8.0,
        /// What a way through something solid costs, if there is no other.
        blockage_cost: f32 = 500.0,
        /// What each unit costs that the line must jump sideways from one node to the next.
        swerve_cost: f32 = 6.0,
        /// A change of trail is spread over this many nodes.
        blend_nodes: f32 = 16.0,
        /// A trail is joined within its first so many stations.
        joining_nodes: usize = 24,
        /// Two trails meet in a bend when their directions have less than this cosine.
        bent_join: f32 = 0.8,
        /// Smoothing reaches this far back from the old end of the line…
        resmoothed_nodes: usize = 50,
        /// …but leaves alone what the car is about to drive.
        settled_nodes: usize = 12,
        /// For placing the cars that follow.
        nodes_kept_behind: usize = 16,
        /// The share of their spacing that nodes may lose on the inside of a corner.
        most_crowding: f32 = 0.6,
        /// The speed at which crests are tried for the flights that the line must be straight in.
        trial_speed: f32 = 80.0,
        /// How much more a bend counts in such a flight, and over a gap.
        flight_stiffness: f32 = 6.0,
        /// Less lets the line bend in a jump, which the car cannot follow.
        gap_stiffness: f32 = 400.0,
        /// The line is straight for this many nodes before a gap, and after it.
        straight_round_gap: [usize; 2] = [5, 3],
        /// That is, after where a car lands at this many times the jump's least speed.
        gap_speed: f32 = 1.1,
        /// Half the size of what a driver steers round where it has been stuck.
        remembered_size: f32 = 2.5,
        /// How many such places it remembers.
        most_remembered: usize = 16,
    }

    /// How speeds are planned.
    PLAN: Plan {
        /// Steps between two plans.
        steps: u64 = 40,
        /// The line is kept this much longer than the car needs to stop…
        spare_horizon: f32 = 350.0,
        /// …within these limits.
        horizons: [f32; 2] = [650.0, 2000.0],
        /// A line grows by this much in one plan. More makes the steps after a respawn the slowest.
        laid_at_once: f32 = 150.0,
        /// On a straight it plans this many times its top speed, so that it never lifts.
        flat_out: f32 = 1.06,
        /// A driver that slows for a bend by less than this keeps the speed of a boost strip.
        least_dread: f32 = 0.1,
        /// No planned speed is lower.
        slowest: f32 = 12.0,
        /// At the end of the line, beyond which nothing is known.
        speed_at_end: f32 = 40.0,
        /// No car is planned for as if its top speed were higher.
        fastest: f32 = 400.0,
        /// The share of the pit lane's limit at which a car is driven through it.
        pit_pace: f32 = 0.65,
        /// A driver is said to be pitting from this far before the lane.
        pit_approach: f32 = 600.0,
        /// The share of its top speed that it keeps to on a speed-limit trail that names none.
        unnamed_limit: f32 = 0.7,
        /// The most that being off the line is taken to tighten a corner, as a share.
        most_tightening: f32 = 0.4,
        /// The share of its brakes that a car is taken to have on any downhill.
        least_braking: f32 = 0.1,
        /// The share of its grip and brakes that any driver uses when it must have speed.
        utmost: f32 = 0.88,
        /// The share of its engine's pull that a run-up counts on.
        run_up_pull: f32 = 0.8,
        /// That pull is read at no more than this share of the top speed, where it has not yet faded.
        run_up_speed: f32 = 0.98,
        /// It aims for this many times the speed that holds a car to steep road.
        loop_margin: f32 = 1.3,
        /// Road is that steep when its normal has less than this upward share.
        loop_steepness: f32 = 0.35,
        /// From this many nodes before such road, no crest slows it below that speed.
        loop_approach: usize = 30,
        /// It counts on this many times its weight to hold it to a banked road that bulges…
        bank_hold: f32 = 2.0,
        /// …which is measured over this many nodes each way.
        bulge_nodes: usize = 3,
    }

    /// What sets the difficulties apart, each from easy to hard.
    LEVELS: Levels {
        /// How much a driver slows on the way into a bend that its car could take flat out…
        timidity: [f32; 3] = [3.2, 2.2, 0.0],
        /// …which it sees this many nodes ahead.
        dread_nodes: usize = 10,
        /// The share of the car's grip that it uses in corners.
        cornering: [f32; 3] = [0.49, 0.61, 0.8],
        /// The share of the brakes that it counts on. With less it brakes sooner.
        braking: [f32; 3] = [0.55, 0.66, 0.88],
        /// How far it strays from a trail to straighten the line.
        freedom: [f32; 3] = [4.0, 7.0, 10.0],
        /// The chance of a mistake in each second of a bend.
        carelessness: [f32; 3] = [0.1, 0.06, 0.025],
        /// The most skilled driver has the first share of that chance, and the least the second.
        carelessness_by_skill: [f32; 2] = [0.5, 1.9],
        /// The share of its speed that it keeps in a mistake.
        speed_kept: [f32; 3] = [0.7, 0.72, 0.86],
        /// How much of being off form is down to skill, to the day and to the lap.
        form_shares: [f32; 3] = [0.5, 0.3, 0.2],
        /// At its worst it is this much more timid, and asks this share less of its car.
        off_form: [f32; 2] = [0.6, 0.16],
    }

    /// A driver's own mistakes: it runs wide in a bend, and has to brake.
    MISTAKES: Mistakes {
        /// How long one lasts.
        seconds: f32 = 1.2,
        /// Chance has one turn in each stretch of this length. Less is passed between two looks.
        stretch: f32 = 12.0,
        /// A bend takes more than this share of the car's grip.
        least_cornering: f32 = 0.25,
        /// None is made this far before a flight, or before road that needs speed…
        safe_distance: f32 = 260.0,
        /// …or below this speed.
        least_speed: f32 = 50.0,
    }

    /// How a lap's time is estimated, and a garage chosen by that.
    GARAGE_SEARCH: GarageSearch {
        /// Between the points of the line…
        spacing: f32 = 14.0,
        /// …of which there are at most this many.
        most_points: f32 = 1500.0,
        /// How often the line is eased…
        smoothing_rounds: usize = 10,
        /// …and how far it may stray from the trail for that.
        freedom: f32 = 9.0,
        /// The points that are moved from one setting to another at a time…
        stride: f64 = 10.0,
        /// …at most this often.
        most_moves: usize = 14,
        /// No setting goes lower, because traffic and jumps ask for what the estimate does not.
        least: f64 = 20.0,
    }

    /// How crests and jumps are planned.
    FLIGHT: Flight {
        /// What the suspension takes up before the wheels leave the road.
        droop: f32 = 0.1,
        /// A car that leaves the road slower than this keeps its wheels on it.
        least_lift: f32 = 3.0,
        /// A smaller fall in slope, in radians, is no crest.
        least_crest: f32 = 0.03,
        /// A flight is followed for at most this many nodes.
        most_nodes: usize = 70,
        /// After a landing the car does not answer for this long.
        settling: f32 = 0.1,
        /// A car may run this far into its clearance after a flight.
        tolerance: f32 = 0.5,
        /// After a landing, at least this share of its grip is left beside what the bend takes.
        least_spare_grip: f32 = 0.25,
        /// It then closes on its line by this much for each unit that it goes.
        return_slope: f32 = 0.1,
        /// Speeds are tried in steps of this factor.
        speed_step: f32 = 0.97,
        /// They begin at no more than this many times the top speed.
        first_try: f32 = 1.1,
        /// A car clears a gap when it comes down this far past the edge.
        landing_depth: f32 = 2.0,
        /// It aims for at least this many times the least speed of a jump, room or none…
        least_margin: f32 = 1.06,
        /// …and up to this many where there is room.
        safe_margin: f32 = 1.12,
        /// It gives a jump up that it would reach with less than this share of the least speed.
        hopeless: f32 = 1.02,
        /// It decides that when it has this long and this far to spare before it must brake.
        deciding: [f32; 2] = [0.5, 20.0],
        /// A ramp is the lip of a gap that begins up to this many nodes later…
        longest_shelf: usize = 10,
        /// …if it climbs this much more steeply than the shelf between them.
        ramp_excess: f32 = 0.15,
        /// It keeps its lane from this long before a flight…
        steady_seconds: f32 = 0.55,
        /// …over at least this many nodes.
        long_flight: usize = 4,
    }

    /// How the wheel is turned.
    STEERING: Steering {
        /// The car closes on its line over this distance…
        settling_distance: f32 = 9.0,
        /// …and this much travel. Less weaves.
        settling_seconds: f32 = 0.24,
        /// How hard an error of heading is turned out.
        heading_gain: f32 = 3.0,
        /// The bend is read this far ahead, and as far again as the car goes in `response_seconds`.
        lead: f32 = 3.0,
        /// The time that the car takes to answer the wheel.
        response_seconds: f32 = 0.07,
        /// Opposite lock, in radians, for each radian a second that the car turns faster than the line.
        swing_damping: f32 = 0.05,
        /// The steepest angle at which it heads back to the line, in radians.
        steepest_return: f32 = 0.7,
        /// Between these speeds it goes over from steering by the nose to steering by the travel.
        rolling_speeds: [f32; 2] = [8.0, 28.0],
        /// The share of the tyres' slip that steering by the nose allows for.
        slip_allowance: f32 = 0.4,
        /// How much steering by the travel counts at speed. More catches slides and wanders.
        slide_catching: f32 = 0.7,
    }

    /// How the pedals are worked.
    PEDALS: Pedals {
        /// Too slow or too fast by this much, the pedal is on the floor.
        band: f32 = 2.5,
        /// The throttle at exactly the wanted speed.
        cruising: f32 = 0.4,
        /// The plan is read this long ahead.
        lead: f32 = 0.06,
        /// It stays off the throttle when it is to brake within this long. Less has the pedals chatter.
        lifting: f32 = 0.3,
        /// A slide past this angle, in radians, makes a driver ease off…
        slide: f32 = 0.14,
        /// …down to this much throttle…
        least_in_slide: f32 = 0.15,
        /// …above this speed.
        sliding_speed: f32 = 20.0,
        /// The share of the square of a tyre's side grip in use that it takes from its traction.
        grip_sharing: f32 = 0.7,
        /// The share of its traction that a tyre is always asked for.
        least_traction: f32 = 0.2,
        /// The brakes may ask for this many times the spare traction.
        overbraking: f32 = 1.3,
        /// Rolling backwards faster than this, it brakes.
        rolling_back: f32 = 3.0,
        /// It revs on the grid for this long, with this much throttle.
        revving: [f32; 2] = [1.5, 0.7],
        /// This far outside its line at full lock, it begins to slow down…
        running_wide: f32 = 1.0,
        /// …by this much for each unit further…
        wide_slowing: f32 = 2.0,
        /// …above this speed.
        ploughing_speed: f32 = 30.0,
    }

    /// How other cars are dealt with.
    TRAFFIC: Traffic {
        /// Steps between two looks.
        steps: u64 = 8,
        /// Cars further off are not looked at.
        sight: f32 = 260.0,
        /// It minds only the nearest so many cars, so that a crowd costs no more for each car.
        most_neighbours: usize = 7,
        /// A car is on this road within this height of the line, and this distance.
        same_road: [f32; 2] = [10.0, 30.0],
        /// Between the centres of two cars that just do not touch, side by side…
        car_width: f32 = 4.9,
        /// …and nose to tail.
        car_length: f32 = 8.0,
        /// Another car's drift is followed for this long, and this far.
        drift: [f32; 2] = [0.5, 4.0],
        /// How fast it changes lane.
        sidestep: f32 = 11.0,
        /// How fast it counts on changing lane, after a reaction time.
        sure_sidestep: [f32; 2] = [7.0, 0.2],
        /// Room is looked at for this long ahead, and counts in full for the second time.
        room_seconds: [f32; 2] = [2.4, 0.5],
        /// It is looked at this much further, so that a standing car sees some.
        room_distance: f32 = 12.0,
        /// No more than this counts to either side.
        most_room: f32 = 30.0,
        /// A slower car looks at it as if it had this speed.
        room_speed: f32 = 20.0,
        /// After that it counts this much wider for each second, because there is time to move over.
        room_slack: f32 = 6.0,
        /// The share of the room that is used in a flight.
        room_in_flight: f32 = 0.5,
        /// A car ahead matters within this distance, and this many seconds of closing.
        notice_ahead: [f32; 2] = [14.0, 2.0],
        /// The same for a car behind.
        notice_behind: [f32; 2] = [1.0, 0.6],
        /// How soon a noticed car matters in full. At 1 it only does when it is touched.
        urgency: f32 = 1.5,
        /// A car within this much of being alongside always matters.
        nearness: f32 = 3.0,
        /// What a lane costs for cutting fully into another car's path, and for doing so at all.
        overlap_costs: [f32; 2] = [6.0, 3.0],
        /// A smaller share of a car's width is not yet in its path.
        least_overlap: f32 = 0.15,
        /// What it costs to cross the path of a car alongside.
        crossing_cost: f32 = 20.0,
        /// What each unit costs away from the lane that it likes, and from the one that it is in.
        lane_costs: [f32; 2] = [0.07, 0.04],
        /// The gap kept to a car ahead, as a distance and as a time.
        following: [f32; 2] = [1.5, 0.03],
        /// It does not slow for a car that it would overlap by less than this.
        squeeze: f32 = 0.7,
        /// Never quite 0, because a car must roll to steer round one that stands.
        creep: f32 = 7.0,
        /// A player's car is parked if it is slower than this, so many seconds after the start.
        parked: [f32; 2] = [1.5, 0.3],
        /// The extra room that such a car is given.
        berth: f32 = 0.8,
        /// A line that passes the middle of a standing prop within this may be left by others on its far side.
        beside_prop: f32 = 10.0,

        /// It drops back this much slower than a car with which there is no room side by side.
        yielding: f32 = 7.0,
        /// The most that it slows below a car that keeps it from its side of a fork. Less hits the nose.
        hardest_yielding: f32 = 30.0,
        /// It gives way only when it has to move over by more than this. Less stops passes in bends.
        least_narrowing: f32 = 2.0,
        /// With this long to spare it gives way to a car beside it too, unless that is this much slower.
        giving_up: [f32; 2] = [1.2, 3.0],
        /// It lets a car cross that comes over faster than this, and is there within so long.
        crossing: [f32; 2] = [3.0, 2.0],
        /// Before a jump it slows only for a car with less than this share of the speed needed…
        dawdling: f32 = 0.65,
        /// …and near steep road less than this, because all who follow a slow car there fall off.
        steep_dawdling: f32 = 0.15,
        /// Steep road is near from this far, and the field goes into single file for a wall ride…
        steep_approach: f32 = 250.0,
        /// …above this speed.
        filing_speed: f32 = 30.0,
        /// A lane this far from the line is a pass, with a car within the second distance ahead.
        passing: [f32; 2] = [1.5, 60.0],
    }

    /// The moves of the roster and of the tempers.
    TACTICS: Tactics {
        /// A move lasts this long…
        move_seconds: f32 = 1.3,
        /// …and a driver thinks of one this often.
        thinking_seconds: f32 = 3.0,
        /// A car within this distance is one to make a move on.
        rival_range: f32 = 40.0,
        /// The chance of a temper's own moves.
        habit_chance: f32 = 0.3,
        /// No move is made below this speed…
        least_speed: f32 = 30.0,
        /// …or unless the road is calm for this long…
        calm_seconds: f32 = 1.8,
        /// …which means bends that take less than this share of the grip, and no braking.
        calm_cornering: f32 = 0.35,
        /// The planned speed is multiplied by these to push, to brake-test and in a mistake.
        paces: [f32; 3] = [1.025, 0.95, 0.93],
        /// The room left beside a car that is passed.
        passing_room: f32 = 1.5,
        /// A block leaves the other car this many lengths and seconds to react.
        blocking_room: f32 = 1.5,
        /// A shove aims this share of a car's width from the other's centre.
        shove_depth: f32 = 0.55,
        /// A shunt is a nudge and not a crash up to this closing speed.
        hardest_shunt: f32 = 8.0,
        /// To each side.
        zigzag: f32 = 4.0,
    }

    /// How the next trail is picked. The greatest sum wins.
    ROUTING: Routing {
        /// For a trail to the pits when they are needed, and against one that is no racing line.
        overriding: f32 = 100.0,
        /// Against a trail above the driver's skill, and for each level that it is below it.
        skill_costs: [f32; 2] = [0.9, 0.15],
        /// For a preferred trail.
        preferred: f32 = 0.4,
        /// Against an ignored one.
        ignored: f32 = 3.0,
        /// The least skill that likes short cuts.
        shortcut_skill: i32 = 3,
        /// A trail that starts this far from the last one's end costs 1.
        swerve: f32 = 40.0,
        /// What such a swerve counts for with a steady driver, against a racing one.
        steady_swerve: f32 = 0.05,
        /// The most that chance adds. Less puts the whole field on one line.
        chance: f32 = 1.3,
        /// The overall damage at which a stop pays…
        worth_a_stop: f32 = 0.25,
        /// …unless less than this share of a lap is left.
        last_stop: f64 = 0.8,
    }

    /// How a car gets out of trouble.
    RECOVERY: Recovery {
        /// Further than this from its line, or this far under or over it, a driver finds a new one.
        lost: [f32; 2] = [34.0, 9.0],
        /// Thrown this far from its line, or from another lane, it bends the line to where it is…
        thrown: [f32; 2] = [4.0, 7.0],
        /// …counting where it will be after this long…
        thrown_seconds: f32 = 0.2,
        /// …at most once in this many steps.
        bending_steps: u64 = 48,
        /// A car that gains this much of its line is getting somewhere…
        headway: f32 = 6.0,
        /// …and with this much it is free again.
        free: f32 = 60.0,
        /// How long it goes without headway, and how long it stands, before it backs out.
        patience: [f32; 2] = [4.0, 0.5],
        /// Slower than this, it stands.
        standstill: f32 = 1.5,
        /// How long it backs out at most, how fast, and with how much throttle.
        reversing: [f32; 3] = [1.3, 12.0, 0.6],
        /// It asks for a respawn after backing out this often…
        most_tries: u32 = 5,
        /// …or after this long without getting further round the course.
        longest_detour: f32 = 40.0,
        /// Its speed while it faces well away from the line.
        turning_speed: f32 = 16.0,
        /// That is when its nose has less than this cosine with the line.
        askew: f32 = 0.6,
        /// Below this many times that speed it watches the wall ahead.
        wary_of_walls: f32 = 1.3,
        /// It stops this far from a wall that it faces, measured from its middle.
        wall_distance: f32 = 5.0,
        /// A way back is searched for on a grid of this size…
        cell: f32 = 6.0,
        /// …over at most this many cells…
        most_cells: usize = 9000,
        /// …to a place at most this far along the route.
        furthest_goal: f32 = 700.0,
        /// …by driving no further than this.
        longest_way: f32 = 900.0,
        /// What a cell costs that is beside an edge or a wall, in units driven.
        edge_cost: f32 = 25.0,
        /// The way's corners are cut this often…
        easing_rounds: usize = 12,
        /// …each time by this share.
        easing: f32 = 0.7,
        /// After a short jump it goes straight on for this far.
        run_out: f32 = 15.0,
        /// It may drive off an edge that is up to this high, at a cost of this much driving.
        drop: [f32; 2] = [45.0, 60.0],
    }
}

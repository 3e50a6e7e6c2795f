//! Distance round the lap: one measure for every branch of the graph, with 0 at the finish line.

use glam::{Vec3, Vec3A};

use super::trail::nearest_on_segment;
use super::{Action, Beacon, Paths, Pose};

/// Segments are indexed by stretches of the lap of this length.
const STRETCH: f32 = 40.0;
/// A car is no further than this from the route that it follows.
pub const NEAR_ROUTE: f32 = 60.0;
/// Two routes that differ only by rounding agree within this.
pub const SAME_ROUTE: f32 = 0.5;

#[derive(Debug, Clone, Copy)]
struct Segment {
    ends: [Vec3; 2],
    bounds: [Vec3A; 2],
    /// Where it starts on the lap, and how much of the lap it covers.
    start: f32,
    span: f32,
    racing: bool,
}

/// A point of the route.
#[derive(Debug, Clone, Copy)]
pub struct Fix {
    /// From the finish line, below [`Route::length`].
    pub along: f32,
    /// In the world.
    pub point: Vec3,
    /// The way that the route leads there, of length 1.
    pub direction: Vec3,
    /// From the point that was asked about, with height counting more.
    pub distance: f32,
}

/// Distance round the lap, on every branch.
#[derive(Debug, Clone)]
pub struct Route {
    /// Of a lap, in track units.
    pub length: f32,
    /// Where on the lap the split beacons stand.
    pub splits: Vec<f32>,
    stretches: Vec<Vec<Segment>>,
}

impl Route {
    pub(super) fn new(paths: &Paths, beacons: &[Beacon], pole: Pose) -> Self {
        let (starts, length) = section_starts(paths);
        let mut segments = Vec::new();
        for trail in &paths.trails {
            let (Some(start), Some(end)) = (starts[trail.section], starts[trail.next[0]]) else {
                continue;
            };
            // Where trails do not meet, the route goes straight across.
            let mut points = trail.points.clone();
            let last = points[points.len() - 1];
            let way = last - points[points.len() - 2];
            let starts = paths.racing_lines(trail.next[0]).map(|next| paths.trails[next].points[0]);
            let joint = starts.min_by(|a, b| a.distance(last).total_cmp(&b.distance(last)));
            points.extend(joint.filter(|joint| (*joint - last).dot(way.normalize()) > 5.0));
            let driven = trail.length + last.distance(points[points.len() - 1]);
            let span = (end - start).rem_euclid(length);
            // A trail that leads back, as a recovery line may, measures itself.
            let scale = if span > 0.0 && span < 4.0 * driven + 100.0 { span / driven } else { 1.0 };
            let mut along = start;
            for pair in points.windows(2) {
                let span = pair[0].distance(pair[1]) * scale;
                let racing = trail.is_racing_line() && !trail.shortcut;
                let bounds = [pair[0].min(pair[1]), pair[0].max(pair[1])].map(Vec3A::from);
                segments.push(Segment {
                    ends: [pair[0], pair[1]],
                    bounds,
                    start: along,
                    span,
                    racing,
                });
                along += span;
            }
        }
        let crossings = |action: Action| {
            let mut found = crossings_of(&segments, beacons, action);
            // A beacon may be narrower than the road, so that no trail crosses it.
            for beacon in beacons.iter().filter(|beacon| beacon.runs(action)) {
                let way = beacon.way_for(action).unwrap_or_default();
                let onward = segments.iter().filter(|segment| segment.way().dot(way) > 0.0);
                let beside = nearest(onward, beacon.centre()).filter(|fix| fix.distance < 60.0);
                found.extend(beside.map(|fix| fix.along));
            }
            found.into_iter()
        };
        let ahead_of_pole =
            || nearest(&segments, pole.position + pole.forward() * 12.0).map(|fix| fix.along);
        let origin = crossings(Action::Finish { forwards: true })
            .next()
            .or_else(ahead_of_pole)
            .unwrap_or(0.0);
        let mut splits: Vec<_> = crossings(Action::Split { forwards: true })
            .map(|along| (along - origin).rem_euclid(length))
            .collect();
        splits.sort_by(f32::total_cmp);
        splits.dedup_by(|next, last| *next - *last < 2.0 * STRETCH);

        let mut stretches = vec![Vec::new(); (length / STRETCH).ceil().max(1.0) as usize];
        let (count, width) = (stretches.len(), length / stretches.len() as f32);
        for mut segment in segments {
            segment.start = (segment.start - origin).rem_euclid(length);
            for stretch in
                (segment.start / width) as usize..=((segment.start + segment.span) / width) as usize
            {
                stretches[stretch % count].push(segment);
            }
        }
        Self { length, splits, stretches }
    }

    /// The shorter way from one place on the lap to another. Negative is backwards.
    pub fn advance(&self, from: f32, to: f32) -> f32 {
        self.on_lap(to - from + self.length / 2.0) - self.length / 2.0
    }

    /// The nearest point anywhere on the route.
    pub fn locate(&self, point: Vec3) -> Option<Fix> {
        nearest(self.stretches.iter().flatten(), point).map(|fix| self.wrapped(fix))
    }

    /// The nearest point of the route that leads the way a car faces.
    pub fn locate_facing(&self, point: Vec3, forward: Vec3) -> Option<Fix> {
        let onward =
            self.stretches.iter().flatten().filter(|segment| segment.way().dot(forward) > 0.0);
        nearest(onward, point).map(|fix| self.wrapped(fix))
    }

    /// The nearest point around `along`. A road that passes close by at another part of the lap is
    /// never taken for this one.
    pub fn locate_near(&self, point: Vec3, along: f32) -> Option<Fix> {
        let ([before, own, after], along) =
            ([-1, 0, 1].map(|step| self.stretch(along, step)), self.on_lap(along));
        // With those that it was on first, their boxes rule nearly all others out.
        let last =
            own.iter().filter(|segment| (0.0..segment.span).contains(&(along - segment.start)));
        nearest(last.chain(own).chain(before).chain(after), point).map(|fix| self.wrapped(fix))
    }

    /// Whether nearly all of some points are as far round it as they say.
    pub fn fits(&self, points: impl Iterator<Item = (Vec3, f32)>, tolerance: f32) -> bool {
        let (mut fitting, mut all) = (0, 0);
        for (point, distance) in points {
            let agrees = |fix: Fix| {
                fix.distance < NEAR_ROUTE && self.advance(fix.along, distance).abs() < tolerance
            };
            fitting += usize::from(self.locate_near(point, distance).is_some_and(agrees));
            all += 1;
        }
        10 * fitting >= 9 * all
    }

    /// The points of the racing lines that are `along` round the lap.
    pub fn lanes_at(&self, along: f32) -> impl Iterator<Item = Fix> {
        self.stretch(along, 0).iter().filter(|segment| segment.racing).filter_map(move |segment| {
            let share = (along - segment.start).rem_euclid(self.length) / segment.span;
            (share <= 1.0)
                .then(|| self.wrapped(segment.fix(segment.ends[0].lerp(segment.ends[1], share))))
        })
    }

    fn stretch(&self, along: f32, step: isize) -> &[Segment] {
        let count = self.stretches.len() as isize;
        let index = (self.on_lap(along) / self.length * count as f32) as isize;
        &self.stretches[(index + step).rem_euclid(count) as usize]
    }

    /// A remainder is slow, and is seldom needed.
    fn on_lap(&self, along: f32) -> f32 {
        if (0.0..self.length).contains(&along) { along } else { along.rem_euclid(self.length) }
    }

    fn wrapped(&self, fix: Fix) -> Fix {
        Fix { along: self.on_lap(fix.along), ..fix }
    }
}

impl Segment {
    fn way(&self) -> Vec3 {
        (self.ends[1] - self.ends[0]).normalize()
    }

    fn fix(&self, point: Vec3) -> Fix {
        let [from, to] = self.ends;
        let (share, distance) = nearest_on_segment(point, from, to);
        Fix {
            along: self.start + self.span * share,
            point: from.lerp(to, share),
            direction: self.way(),
            distance,
        }
    }
}

/// Where on the lap the racing lines cross a beacon that runs the action.
fn crossings_of(segments: &[Segment], beacons: &[Beacon], action: Action) -> Vec<f32> {
    let crossing = |segment: &Segment| {
        // Stretched, because trails tend to end exactly on the beacons.
        let from = segment.ends[0] - segment.way() * 2.0 + Vec3::Y * 0.5;
        let to = segment.ends[1] + segment.way() * 2.0 + Vec3::Y * 0.5;
        let mut crossed = beacons.iter().filter_map(|beacon| beacon.crossing(from, to));
        let (share, _) = crossed.find(|(_, chain)| chain.contains(&action))?;
        Some(segment.fix(from.lerp(to, share)).along)
    };
    segments.iter().filter(|segment| segment.racing).filter_map(crossing).collect()
}

fn nearest<'a>(segments: impl IntoIterator<Item = &'a Segment>, point: Vec3) -> Option<Fix> {
    let (mut found, mut least, wide) = (None, f32::INFINITY, Vec3A::from(point));
    segments.into_iter().for_each(|segment| {
        // Most are ruled out by their boxes, which takes no root and no division.
        if wide.distance_squared(wide.max(segment.bounds[0]).min(segment.bounds[1]))
            <= least * least
        {
            let (_, distance) = nearest_on_segment(point, segment.ends[0], segment.ends[1]);
            if distance < least || found.is_none() {
                (found, least) = (Some(segment), distance);
            }
        }
    });
    found.map(|segment| segment.fix(point))
}

/// Where each section starts, and the length of the lap. Going by the longest way to each section
/// makes the measure grow along every branch.
fn section_starts(paths: &Paths) -> (Vec<Option<f32>>, f32) {
    let order = driving_order(paths);
    let mut rank = vec![0; paths.sections.len()];
    for (index, &section) in order.iter().enumerate() {
        rank[section] = index;
    }
    let mut starts = vec![None; paths.sections.len()];
    starts[paths.start] = Some(0.0_f32);
    let mut length = 1.0_f32;
    for &section in &order {
        for trail in paths.sections[section].iter().map(|&trail| &paths.trails[trail]) {
            for &next in &trail.next {
                let gap = paths.sections[next].iter().map(|&other| {
                    trail.points[trail.points.len() - 1].distance(paths.trails[other].points[0])
                });
                let end = starts[section].unwrap_or(0.0)
                    + trail.length
                    + gap.fold(f32::INFINITY, f32::min);
                if rank[next] > rank[section] {
                    starts[next] = Some(starts[next].map_or(end, |known| end.max(known)));
                } else if next == paths.start {
                    length = length.max(end);
                }
            }
        }
    }
    (starts, length)
}

/// The sections that can be reached from the start, each before those that it leads to.
fn driving_order(paths: &Paths) -> Vec<usize> {
    let onward = |section: usize| -> Vec<usize> {
        let mut trails: Vec<_> =
            paths.sections[section].iter().map(|&trail| &paths.trails[trail]).collect();
        // Last here is first off the stack.
        trails.sort_by_key(|trail| trail.is_racing_line());
        trails.iter().flat_map(|trail| trail.next.iter().copied()).collect()
    };
    let mut seen = vec![false; paths.sections.len()];
    seen[paths.start] = true;
    let (mut stack, mut finished) = (vec![(paths.start, onward(paths.start))], Vec::new());
    while let Some((section, waiting)) = stack.last_mut() {
        match waiting.pop() {
            Some(next) if !std::mem::replace(&mut seen[next], true) => {
                stack.push((next, onward(next)))
            }
            Some(_) => {}
            None => {
                finished.push(*section);
                stack.pop();
            }
        }
    }
    finished.reverse();
    finished
}

#[cfg(test)]
mod test;

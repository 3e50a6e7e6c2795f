//! `podium compare`.

use anyhow::Result;
use podium_catalog::{Catalog, Location};
use podium_sim::Edits;
use podium_sim::trial::{LapComparison, Section};
use podium_storage::files;

use super::lab_syntax::CompareArgs;
use super::output::as_table;
use super::overwriting::{self, Kind, optional};
use super::plot;
use super::syntax::EditArgs;
use super::testing::{LapFigures, Subject};
use crate::common::text::{as_json, plain, warn};

#[derive(serde::Serialize)]
struct Summary<'a> {
    a: LapFigures,
    b: LapFigures,
    difference_s: f64,
    significant: bool,
    sections: &'a [Section],
}

pub fn run(
    catalog: &Catalog,
    CompareArgs { car, a, b, trial, plot, json }: CompareArgs,
) -> Result<String> {
    let subject = Subject::read(catalog, &car, trial)?;
    let (own, mut specs, mut names) = (&subject.car, Vec::new(), Vec::new());
    for tune in [a, b] {
        let tune = Some(tune).filter(|own| !own.as_os_str().eq_ignore_ascii_case("stock"));
        let edits: Edits = EditArgs { tune, sets: Vec::new() }.read()?;
        overwriting::check(
            edits.tune.as_ref().and_then(Location::on_disk),
            optional(&plot, Kind::Image),
        )?;
        let setup = edits.apply(&own.model, &own.edited)?;
        setup.warnings(&own.stock).into_iter().for_each(warn);
        specs.push(own.model.spec(&setup));
        names.push(edits.tune.map_or("stock".into(), |tune| plain(tune.stem())));
    }
    let mut laps = subject.trial.measure(&specs).into_iter();
    let mut next = |name: &str| laps.next().flatten().ok_or_else(|| subject.no_lap(name));
    let comparison = LapComparison::new([next(&names[0])?, next(&names[1])?]);
    let [a, b] = &comparison.laps;
    let verdict = format!(
        "{} against {} on {}: {}",
        names[1],
        names[0],
        plain(&subject.track_name),
        b.verdict(a)
    );
    if let Some(path) = &plot {
        files::write(path, &plot::png(&comparison, &verdict, [&names[0], &names[1]])?)?;
    }
    if json {
        return Ok(as_json(&Summary {
            a: LapFigures::of(Some(a)),
            b: LapFigures::of(Some(b)),
            difference_s: comparison.difference(),
            significant: b.differs_from(a),
            sections: &comparison.sections,
        })?);
    }
    let change = |seconds: f64, is_real: bool| {
        format!("{seconds:+.2}{}", if is_real { "" } else { " (within the spread)" })
    };
    let corners = comparison.sections.iter().map(|own| {
        let slowest = format!("{:.0} to {:.0}", own.a_min_kmh, own.b_min_kmh);
        [
            own.name.clone(),
            format!("{:.2}", own.a_s),
            format!("{:.2}", own.b_s),
            change(own.difference_s, own.significant),
            slowest,
        ]
    });
    let lap = [
        "Lap".into(),
        a.to_string(),
        b.to_string(),
        change(comparison.difference(), b.differs_from(a)),
        String::new(),
    ];
    Ok(as_table(["Seconds", &names[0], &names[1], "Change", "Lowest km/h"], corners.chain([lap]))
        + &verdict
        + "\n")
}

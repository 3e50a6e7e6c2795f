//! What is wrong with one file, and what it shows about the guesses.

use std::collections::BTreeMap;
use std::sync::Arc;

use podium_catalog::{Catalog, LoadError, Location};
use podium_formats::list::{ListFile, ListedCar, ListedTrack};
use podium_formats::{FileKind, PlainKind};
use podium_model::car::{Setup, UnitReading};
use podium_model::track::Survey;
use podium_model::{Findings, Severity};
use podium_sim::Handling;
use podium_sound::{CarSounds, TrackBank};
use serde_json::{Value, json};

use crate::matching::{MatchError, Matcher};
use crate::summaries::bank_summary;

/// Each takes a simulated race, and a bundle may hold hundreds.
const MAX_COMPARED: usize = 16;

/// What was found in one file.
#[derive(Default, serde::Serialize)]
pub struct Verdict {
    /// Its path.
    pub file: String,
    /// Whether it has no errors.
    pub ok: bool,
    /// What keeps it, or a part of it, from being used.
    pub errors: Vec<String>,
    /// What is only odd.
    pub warnings: Vec<String>,
    /// What the file shows about the guesses.
    pub measured: Value,
    /// For each of a ghost's races a heading, its figures, and those of Podium's car.
    #[serde(skip)]
    pub comparisons: Vec<(String, Handling, Handling)>,
}

/// The factor of each family of forces, by its name.
pub fn units(setup: &Setup) -> BTreeMap<&'static str, f64> {
    setup
        .iter()
        .filter_map(|(parameter, value)| Some((parameter.key.strip_prefix("units.")?, value)))
        .collect()
}

impl Verdict {
    fn of(findings: &Findings, measured: Value) -> Self {
        let [errors, warnings] = [Severity::Fault, Severity::Warning]
            .map(|severity| findings.of(severity).map(str::to_owned).collect());
        Self { errors, warnings, measured, ..Self::default() }
    }
}

/// Judges the files of one install, among which a ghost's track and car are looked for.
pub struct Inspector(Matcher);

impl Inspector {
    /// For the files of this install.
    pub fn new(catalog: Catalog) -> Self {
        Self(Matcher::new(catalog))
    }

    /// Its install.
    pub fn catalog(&self) -> &Catalog {
        &self.0.catalog
    }

    /// A file that does not load has that as its error.
    pub fn judge(&mut self, file: &Location) -> Verdict {
        let verdict = self.measure(file).unwrap_or_else(|error| Verdict {
            errors: vec![error.cause.to_string()],
            ..Verdict::default()
        });
        Verdict { file: file.to_string(), ok: verdict.errors.is_empty(), ..verdict }
    }

    fn measure(&mut self, file: &Location) -> Result<Verdict, LoadError> {
        // A bank that does not read has a verdict of its own.
        let bank = || file.bank_file()?.bank().ok();
        Ok(match (PlainKind::of(file.path()), file.kind()) {
            (Some(PlainKind::Ghost), _) => self.ghosts(file)?,
            (Some(_), _) => {
                Verdict { measured: bank_summary(&file.bank()?.file), ..Verdict::default() }
            }
            (_, Ok(FileKind::Track(_))) => {
                let track = self.catalog().read_track(file)?;
                let mut verdict = Verdict::of(&track.findings, json!(Survey::of(&track)));
                verdict.measured["solid_faces_in_backdrops"] =
                    track.solid_faces_in_backdrops().into();
                verdict.warnings.extend(
                    bank().into_iter().flat_map(|bank| TrackBank(Arc::new(bank)).faults(&track)),
                );
                verdict
            }
            (_, Ok(FileKind::Car(_))) => {
                let car = file.car()?;
                let units: Value = units(&car.setup)
                    .into_iter()
                    .map(|(family, factor)| (family, UnitReading(factor).to_string()))
                    .collect();
                let mut verdict = Verdict::of(
                    &car.findings,
                    json!({ "units": units, "z_points_down": car.upside_down }),
                );
                verdict.warnings.extend(
                    bank().iter().flat_map(|bank| CarSounds::new(&car, bank).faults().to_vec()),
                );
                verdict
            }
            (_, kind) => file.read_with(|bytes| {
                let records = match kind? {
                    FileKind::CarList => ListFile::<ListedCar>::read(&bytes)?.records.len(),
                    _ => ListFile::<ListedTrack>::read(&bytes)?.records.len(),
                };
                Ok(Verdict { measured: json!({ "records": records }), ..Verdict::default() })
            })?,
        })
    }

    fn ghosts(&mut self, file: &Location) -> Result<Verdict, LoadError> {
        let (ghosts, mut verdict, mut recordings) =
            (file.ghosts()?, Verdict::default(), Vec::new());
        if ghosts.len() > MAX_COMPARED {
            verdict.warnings.push(format!(
                "only the first {MAX_COMPARED} of its {} recordings are measured",
                ghosts.len()
            ));
        }
        for (number, ghost) in (1..).zip(ghosts.iter().take(MAX_COMPARED)) {
            let mut measured = json!({ "names_track": format!("{:?}", ghost.track), "car": ghost.car, "garage": ghost.garage, "frames_a_second": ghost.moments.len() as f32 / ghost.seconds() });
            match self.0.find(ghost, None) {
                Ok(found) => {
                    if found.is_stand_in {
                        verdict.warnings.push(format!(
                            "recording {number}: its car, {}, is absent, so it is set beside {}",
                            ghost.car,
                            found.car.location.stem()
                        ));
                    }
                    let (theirs, ours) = (
                        found.comparison.ghost.clone(),
                        found.comparison.drive(&found.comparison.setup),
                    );
                    measured["track"] = found.track.location.stem().into();
                    measured["reverse"] = found.reverse.into();
                    measured["ghost"] = json!(theirs);
                    measured["podium"] = json!(ours);
                    verdict.comparisons.push((
                        format!("{number}: {} on {}", found.car.name, found.track.name),
                        theirs,
                        ours,
                    ));
                }
                // That error names a path, and the car has a verdict of its own.
                Err(MatchError::Car(_)) => {
                    verdict.warnings.push(format!("recording {number}: its car does not load"))
                }
                Err(error) => verdict.warnings.push(format!("recording {number}: {error}")),
            }
            recordings.push(measured);
        }
        Ok(Verdict { measured: json!({ "recordings": recordings }), ..verdict })
    }
}

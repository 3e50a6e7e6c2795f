use std::fmt;

use glam::Vec3;
use podium_formats::Offset;
use serde::Serialize;

/// More than this many findings of one severity in one file would only hide the first.
const MAX_OF_A_KIND: usize = 50;

/// How bad a finding is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// The original game tolerates it.
    Warning,
    /// Something had to be left out or changed. The file can be raced, but fails `check`.
    Fault,
}

/// Something wrong with a file that does not stop it from loading.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Finding {
    /// How bad it is.
    pub severity: Severity,
    /// What and where it is.
    pub message: String,
}

/// What is odd about a file that still loads.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Findings {
    all: Vec<Finding>,
    /// Each one's place in the world, if it has one.
    places: Vec<Option<Vec3>>,
}

impl Findings {
    pub(crate) fn warn(&mut self, message: impl Into<String>) {
        self.add(Severity::Warning, message.into(), None);
    }

    pub(crate) fn warn_at(&mut self, place: Vec3, message: impl Into<String>) {
        self.add(Severity::Warning, message.into(), Some(place));
    }

    pub(crate) fn fault(&mut self, section: &str, at: Offset, fault: impl fmt::Display) {
        self.fault_at(None, section, at, fault);
    }

    pub(crate) fn fault_at(
        &mut self,
        place: Option<Vec3>,
        section: &str,
        at: Offset,
        fault: impl fmt::Display,
    ) {
        self.add(Severity::Fault, format!("{section}, at offset {:#x}: {fault}", at.0), place);
    }

    fn add(&mut self, severity: Severity, message: String, place: Option<Vec3>) {
        let finding = Finding { severity, message };
        if self.of(severity).count() < MAX_OF_A_KIND && !self.all.contains(&finding) {
            self.all.push(finding);
            self.places.push(place);
        }
    }

    pub(crate) fn append(&mut self, later: Self) {
        for (finding, place) in later.all.into_iter().zip(later.places) {
            self.add(finding.severity, finding.message, place);
        }
    }

    /// Takes back the first that begins with these words.
    pub(crate) fn retract(&mut self, start: &str) {
        if let Some(at) = self.all.iter().position(|finding| finding.message.starts_with(start)) {
            self.all.remove(at);
            self.places.remove(at);
        }
    }

    /// Each with its place in the world, if it has one.
    pub fn with_places(&self) -> impl Iterator<Item = (&Finding, Option<Vec3>)> {
        self.all.iter().zip(self.places.iter().copied())
    }

    /// In the order in which they were found.
    pub fn all(&self) -> &[Finding] {
        &self.all
    }

    /// The messages of one severity.
    pub fn of(&self, severity: Severity) -> impl Iterator<Item = &str> {
        self.all
            .iter()
            .filter(move |finding| finding.severity == severity)
            .map(|finding| finding.message.as_str())
    }
}

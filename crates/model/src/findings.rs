use std::fmt;

use podium_formats::Offset;
use serde::Serialize;

/// More than this many findings of one severity in one file would only hide the first.
const MOST_OF_A_KIND: usize = 50;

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
pub struct Findings(Vec<Finding>);

impl Findings {
    pub(crate) fn warn(&mut self, message: impl Into<String>) {
        self.add(Severity::Warning, message.into());
    }

    pub(crate) fn fault(&mut self, section: &str, at: Offset, fault: impl fmt::Display) {
        self.add(Severity::Fault, format!("{section}, at offset {:#x}: {fault}", at.0));
    }

    fn add(&mut self, severity: Severity, message: String) {
        let finding = Finding { severity, message };
        if self.of(severity).count() < MOST_OF_A_KIND && !self.0.contains(&finding) {
            self.0.push(finding);
        }
    }

    /// In the order in which they were found.
    pub fn all(&self) -> &[Finding] {
        &self.0
    }

    /// The messages of one severity.
    pub fn of(&self, severity: Severity) -> impl Iterator<Item = &str> {
        self.0
            .iter()
            .filter(move |finding| finding.severity == severity)
            .map(|finding| finding.message.as_str())
    }
}

//! Driving a car from a CSV file, as `simulate --controls` does.

use podium_driver::Autopilot;
use podium_race::Laps;
use podium_vehicle::Controls;

use crate::Sim;

/// What is wrong with a script.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{}{problem}", line.map_or(String::new(), |line| format!("line {line}: ")))]
pub struct ScriptError {
    /// From 1, if it is in one.
    pub line: Option<u64>,
    /// In words.
    pub problem: String,
}

/// Fails with a message, unless a condition holds.
macro_rules! ensure {
    ($condition:expr, $($message:tt)+) => {
        match $condition {
            true => {}
            false => return Err(format!($($message)+)),
        }
    };
}

/// A day of rows at ten a second is less.
const MAX_ROWS: usize = 1_000_000;
/// In seconds.
const LATEST: f64 = 86_400.0;
const COLUMNS: [&str; 5] = ["time", "throttle", "brake", "steer", "respawn"];

const SPREADSHEET_ERRORS: [&str; 11] = [
    "#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#WERT!", "#BEZUG!",
    "#VALEUR!", "#NV",
];

/// What a player holds from one moment on.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
struct Row {
    /// In seconds after the green light.
    time: f64,
    throttle: f32,
    brake: f32,
    steer: f32,
    respawn: bool,
}

/// A player's controls over time.
pub struct Script {
    /// In order of time.
    rows: Vec<Row>,
    next: usize,
}

impl Script {
    /// From UTF-8, or UTF-16 behind its byte order mark.
    pub fn parse(bytes: &[u8]) -> Result<Self, ScriptError> {
        let mut line = None;
        let rows = parse(&encoding_rs::UTF_8.decode(bytes).0, &mut line);
        Ok(Self { rows: rows.map_err(|problem| ScriptError { line, problem })?, next: 0 })
    }

    /// That of its last row, in seconds after the green light.
    pub fn end(&self) -> f64 {
        self.rows.last().map_or(0.0, |row| row.time)
    }

    /// Call it between any two steps. Once the car has finished, the computer has it.
    pub fn drive(&mut self, sim: &mut Sim, car: usize) {
        if sim.get::<Laps>(car).finished.is_some() {
            sim.world.entity_mut(sim.cars[car]).insert_if_new(Autopilot);
            return;
        }
        let mut controls = Controls::default();
        while let Some(row) = self.rows.get(self.next).filter(|row| row.time <= sim.race().time()) {
            controls.respawn |= row.respawn;
            self.next += 1;
        }
        let held = self.rows[..self.next].last().copied().unwrap_or_default();
        controls.steer = held.steer;
        controls.press_pedals(held.throttle, held.brake, sim.get(car), sim.get(car));
        *sim.get_mut(car) = controls;
    }
}

/// `line` follows the line that is being read.
fn parse(text: &str, line: &mut Option<u64>) -> Result<Vec<Row>, String> {
    refuse_spreadsheet_errors(text, line)?;
    ensure!(!text.trim().is_empty(), "the file is empty");
    let names_time = |line: &&str| {
        line.split([',', ';', '\t']).any(|cell| is_time(cell.trim().trim_matches('"')))
    };
    let header = text.split(['\n', '\r']).filter(|line| !line.starts_with('#')).find(names_time);
    let header =
        header.ok_or("there is no column named time; a row at the top must name the columns")?;
    // Spreadsheets save with any of these, by their language.
    let delimiter = [b';', b'\t'].into_iter().find(|&mark| header.contains(char::from(mark)));
    let delimiter = delimiter.unwrap_or(b',');
    let text = without_comments(text, header, delimiter.into());
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let (mut columns, mut rows) = (Vec::new(), Vec::<Row>::new());
    for record in reader.records() {
        let record = record.map_err(|error| error.to_string())?;
        *line = record.position().map(csv::Position::line);
        let cells: Vec<_> = record.iter().map(str::trim).collect();
        ensure!(
            !cells.iter().any(|cell| holds_rows(cell, delimiter.into())),
            "a quote is not closed, so the rows after it are read as one cell"
        );
        // A spreadsheet may have a title above its columns.
        let is_title = columns.is_empty()
            && !cells.iter().any(|cell| is_time(cell) || cell.parse::<f64>().is_ok());
        if is_title || cells.iter().all(|cell| cell.is_empty()) {
            continue;
        }
        if columns.is_empty() {
            columns = read_header(&cells)?;
        } else {
            ensure!(rows.len() < MAX_ROWS, "it has more than {MAX_ROWS} rows");
            rows.push(read_row(&columns, &cells, rows.last())?);
        }
    }
    Ok(rows)
}

fn is_time(name: &str) -> bool {
    name.eq_ignore_ascii_case(COLUMNS[0])
}

fn number(cell: &str) -> Option<f64> {
    cell.trim().trim_matches('"').replace(',', ".").replace('−', "-").parse().ok()
}

/// Each becomes an empty row, so that the lines keep their numbers.
fn without_comments(text: &str, header: &str, delimiter: char) -> String {
    let mut is_past_header = false;
    let kept = text.split_inclusive(['\n', '\r']).map(|line| {
        let row = line.trim_end_matches(['\n', '\r']);
        is_past_header |= row == header;
        let has_data = is_past_header
            && row.split(delimiter).skip(1).any(|cell| number(cell).is_some_and(f64::is_finite));
        if row.starts_with('#') && !has_data {
            format!("{delimiter}{}", &line[row.len()..])
        } else {
            line.into()
        }
    });
    kept.collect()
}

/// A remark may have several lines, but none of them looks like a row.
fn holds_rows(cell: &str, delimiter: char) -> bool {
    cell.split(['\n', '\r'])
        .skip(1)
        .any(|line| line.split(delimiter).any(|own| number(own).is_some()))
}

/// A row of only `#REF!` or `#N/A` would otherwise be taken for a comment.
fn refuse_spreadsheet_errors(text: &str, line: &mut Option<u64>) -> Result<(), String> {
    for (number, row) in (1..).zip(text.lines()) {
        let cell = row.split([',', ';', '\t', ' ']).next().unwrap_or_default();
        *line = SPREADSHEET_ERRORS.contains(&cell).then_some(number);
        ensure!(line.is_none(), "{cell:?} is a spreadsheet's error, and not a number");
    }
    Ok(())
}

fn read_header(cells: &[&str]) -> Result<Vec<String>, String> {
    let mut columns = Vec::new();
    for name in cells.iter().map(|cell| cell.to_lowercase()) {
        let is_twice = COLUMNS.contains(&name.as_str()) && columns.contains(&name);
        ensure!(!is_twice, "the column {name} is there twice");
        columns.push(name);
    }
    ensure!(
        columns.iter().any(|name| name == "time"),
        "there is no column named time; the first row must name the columns"
    );
    Ok(columns)
}

/// An empty cell keeps what the row before held.
fn read_row(columns: &[String], cells: &[&str], before: Option<&Row>) -> Result<Row, String> {
    let mut row = Row { time: f64::NAN, respawn: false, ..before.copied().unwrap_or_default() };
    for (index, cell) in cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty()) {
        let name = columns.get(index).map(String::as_str).filter(|name| !name.is_empty());
        let name = name.ok_or_else(|| format!("{cell:?} is in no column"))?;
        let value = number(cell);
        if !COLUMNS.contains(&name) {
            // A number there means that the column's name is mistyped, unless that says it is for remarks.
            let is_for_remarks =
                ["note", "comment", "remark"].iter().any(|word| name.starts_with(word));
            ensure!(
                value.is_none() || is_for_remarks,
                "{name:?} is not one of the columns {}",
                COLUMNS.join(", ")
            );
            continue;
        }
        let value = value.ok_or_else(|| format!("{name} is {cell:?}, which is not a number"))?;
        let limits = match name {
            "time" => -LATEST..=LATEST,
            "steer" => -1.0..=1.0,
            _ => 0.0..=1.0,
        };
        ensure!(
            limits.contains(&value),
            "{name} is {cell}, and must be from {} to {}",
            limits.start(),
            limits.end()
        );
        match name {
            "time" => row.time = value,
            "throttle" => row.throttle = value as f32,
            "brake" => row.brake = value as f32,
            "steer" => row.steer = value as f32,
            _ => row.respawn = value > 0.5,
        }
    }
    ensure!(!row.time.is_nan(), "the row has no time");
    if let Some(before) = before {
        ensure!(row.time >= before.time, "the time goes back from {} to {}", before.time, row.time);
    }
    Ok(row)
}

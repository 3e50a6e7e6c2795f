//! `podium records`.

use anyhow::Result;
use podium_catalog::Catalog;
use podium_storage::{Records, Store};

use super::output::as_table;
use crate::common::text::as_json;
use crate::common::text::clock;

pub fn run(catalog: &Catalog, json: bool) -> Result<String> {
    let store = Store::find();
    let records: Records = store.inspect(Records::FILE)?.unwrap_or_default().0;
    let records = records.list(catalog);
    if json {
        return Ok(as_json(&serde_json::json!({ "records": records }))?);
    }
    if records.is_empty() {
        return Ok("There are no records yet.\n".into());
    }
    let rows = records.into_iter().map(|record| {
        let way = if record.reverse { "reverse" } else { "forward" };
        let cells = [
            record.track,
            Some(way.into()),
            record.car,
            record.best_lap.map(clock),
            record.driver,
            record.date,
        ];
        cells.map(|cell| cell.unwrap_or("-".into()))
    });
    Ok(as_table(["Track", "Direction", "Car", "Best lap", "Driver", "Date"], rows))
}

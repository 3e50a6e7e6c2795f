//! Carrying one running copy's changes over to a file that another may have changed too.

use anyhow::Result;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, from_value, to_value};

/// `stored`, with whatever differs between `before` and `after`.
pub(super) fn merged<T: Serialize + DeserializeOwned>(
    stored: &T,
    before: &T,
    after: &T,
) -> Result<T> {
    let mut stored = to_value(stored)?;
    merge(&mut stored, &to_value(before)?, to_value(after)?);
    Ok(from_value(stored)?)
}

fn merge(stored: &mut Value, before: &Value, after: Value) {
    match (stored, before, after) {
        (_, before, after) if *before == after => {}
        (Value::Object(stored), Value::Object(before), Value::Object(after)) => {
            stored.retain(|key, _| after.contains_key(key) || !before.contains_key(key));
            for (key, value) in after {
                let before = before.get(&key).unwrap_or(&Value::Null);
                if *before != value {
                    merge(stored.entry(key).or_insert(Value::Null), before, value);
                }
            }
        }
        // Such as the seats. A list of plain values, such as a garage, is one setting.
        (Value::Array(stored), Value::Array(before), Value::Array(after))
            if stored.len() == after.len()
                && before.len() == after.len()
                && after.iter().all(Value::is_object) =>
        {
            for ((stored, before), after) in stored.iter_mut().zip(before).zip(after) {
                merge(stored, before, after);
            }
        }
        (stored, _, after) => *stored = after,
    }
}

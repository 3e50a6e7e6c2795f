//! What commands print.

use comfy_table::{Table, presets};

use crate::common::text::plain;

/// What a command has to say on standard output, and whether it ends well.
pub struct Outcome {
    pub text: String,
    pub passed: bool,
}

pub fn as_table<const N: usize>(
    header: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> String {
    let rows = rows.into_iter().map(|row| row.map(plain));
    Table::new().load_preset(presets::NOTHING).set_header(header).add_rows(rows).trim_fmt() + "\n"
}

//! Results laid out for people and programs, as tables, charts and pages.

pub(crate) mod analysis;
pub(crate) mod chart;
pub(crate) mod explorer;
pub(crate) mod page;
mod table;

use serde_json::Value;
pub(crate) use table::{Cell, Column, ResultTable, text_row};

/// One JSON object with the fields of all the `objects`, in order.
pub(crate) fn merged(objects: impl IntoIterator<Item = Value>) -> Value {
    let fields = |object| if let Value::Object(fields) = object { Some(fields) } else { None };
    objects.into_iter().filter_map(fields).flatten().collect()
}

//! What all JSON output has in common.

use serde_json::Value;

use crate::support::text::printable::is_unsafe;

/// One JSON object with the fields of all the `objects`, in order.
pub(crate) fn merged(objects: impl IntoIterator<Item = Value>) -> Value {
    let fields = |object| if let Value::Object(fields) = object { Some(fields) } else { None };
    objects.into_iter().filter_map(fields).flatten().collect()
}

/// The value on one line. JSON itself escapes only the first 32 control characters.
pub(crate) fn printable_json(value: &Value) -> String {
    let escape = |c: char| if is_unsafe(c) { format!("\\u{:04x}", u32::from(c)) } else { c.into() };
    value.to_string().chars().map(escape).collect()
}

/// Hundredths of a disc as a number of discs, which is whole if it can be.
pub(crate) fn json_discs(hundredths: i32) -> Value {
    if hundredths % 100 == 0 { (hundredths / 100).into() } else { (f64::from(hundredths) / 100.0).into() }
}

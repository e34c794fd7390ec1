//! The frame of a web page that stands alone.

use html_escape::encode_text;

use crate::support::text::printable;

/// What closes a page that [`head`] opened.
pub(crate) const END: &str = "</body>\n</html>\n";

/// Everything before the body's content. Its policy lets the browser run no script and fetch nothing.
pub(crate) fn head(title: &str, style: &str) -> String {
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="generator" content="banmen {version}">
<title>{title}</title>
<style>
{style}</style>
</head>
<body>
"#,
        version = env!("CARGO_PKG_VERSION"),
        title = encode_text(&printable(title)),
    )
}

//! The frame of a web page that stands alone.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::support::text::printable;

/// What closes a page that [`start`] opened.
pub(crate) const END: &str = "</body>\n</html>\n";

/// Everything before the body's content, for a page that is written piece by piece.
/// Its policy lets the browser run no script and fetch nothing.
pub(crate) fn start(title: &str) -> String {
    let start = html! {
        (DOCTYPE) (PreEscaped("\n<html lang=\"en\">\n"))
        head {
            meta charset="utf-8";
            meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
            meta name="viewport" content="width=device-width, initial-scale=1";
            meta name="generator" content=(concat!("banmen ", env!("CARGO_PKG_VERSION")));
            title { (printable(title)) }
            style { (PreEscaped(include_str!("page.css"))) }
        }
        (PreEscaped("\n<body>\n"))
    };
    start.into_string()
}

/// A whole page.
pub(crate) fn document(title: &str, body: &Markup) -> String {
    start(title) + &body.0 + END
}

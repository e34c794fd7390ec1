//! Joins the engine to `worker/serve.ts`, which provides the imports.

use std::panic;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Posts a line.
    safe fn send(text: *const u8, length: usize);
    /// Suspends this module while the Worker takes in messages, until there is a line if `waits`.
    /// It gives the length of the next line, or -1.
    safe fn listen(waits: bool) -> isize;
    /// Takes the next line, and writes it to `buffer`.
    fn take(buffer: *mut u8);
    /// Throws an error with this text.
    safe fn fail(text: *const u8, length: usize) -> !;
}

#[derive(Debug)]
struct Worker;

fn next_line(waits: bool) -> Option<String> {
    let mut bytes = vec![0; listen(waits).try_into().ok()?];
    // SAFETY: `bytes` has the length of the line that is written to it.
    unsafe { take(bytes.as_mut_ptr()) };
    String::from_utf8(bytes).ok()
}

impl banmen::Host for Worker {
    fn send(&self, line: &str) {
        send(line.as_ptr(), line.len());
    }

    fn try_receive(&self) -> Option<String> {
        next_line(false)
    }

    fn receive(&self) -> String {
        next_line(true).unwrap_or_default()
    }
}

fn throw(message: &str) -> ! {
    fail(message.as_ptr(), message.len())
}

/// Runs commands until `quit`. The first lines are `flags` pairs of a name and a value.
#[unsafe(no_mangle)]
pub extern "C" fn serve(flags: usize) {
    panic::set_hook(Box::new(|panic| throw(&panic.to_string())));
    let words: Vec<String> = (0..2 * flags).filter_map(|_| next_line(true)).collect();
    let flags: Vec<_> = words.as_chunks().0.iter().map(|[name, value]| (&**name, &**value)).collect();
    banmen::serve(Worker, &flags).unwrap_or_else(|message| throw(&message));
}

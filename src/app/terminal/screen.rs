//! Takes over the terminal, and gives it back after a return, an error, a panic or a signal.

use std::io::{self, BufWriter, Stdout};
use std::panic;
use std::sync::Once;

use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use ratatui::crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use ratatui::crossterm::{cursor, execute};

use super::app::App;
use super::view::{self, Targets, Theme};

pub(super) struct Screen {
    terminal: Terminal<CrosstermBackend<BufWriter<Stdout>>>,
}

impl Screen {
    pub(super) fn enter() -> io::Result<Self> {
        // Dropping the screen comes too late for a panic, whose message would vanish with it.
        static HOOK: Once = Once::new();
        HOOK.call_once(|| {
            let report = panic::take_hook();
            panic::set_hook(Box::new(move |info| {
                restore();
                report(info);
            }));
        });
        let screen = Self { terminal: Terminal::new(CrosstermBackend::new(BufWriter::new(io::stdout())))? };
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, Clear(ClearType::All), EnableMouseCapture)?;
        // An old Windows console lacks this, and is none the worse for it.
        let _ = execute!(io::stdout(), EnableBracketedPaste);
        Ok(screen)
    }

    pub(super) fn draw(&mut self, app: &App, theme: Theme) -> io::Result<Targets> {
        let mut targets = Targets::default();
        self.terminal.draw(|frame| targets = view::draw(frame, app, theme))?;
        Ok(targets)
    }

    /// Hands the terminal to the shell until the process is continued.
    #[cfg(unix)]
    pub(super) fn suspend(self) -> io::Result<Self> {
        drop(self);
        signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGTSTP)?;
        Self::enter()
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
    }
}

/// Each step is tried even if the last failed, and there is nobody to tell if one does.
fn restore() {
    if terminal::is_raw_mode_enabled().unwrap_or(true) {
        let _ = execute!(io::stdout(), DisableBracketedPaste);
        let _ = execute!(io::stdout(), DisableMouseCapture, LeaveAlternateScreen, cursor::Show);
        let _ = terminal::disable_raw_mode();
    }
}

/// Turns the signals that would end or stop the process into messages.
#[cfg(unix)]
pub(super) fn forward_signals(messages: std::sync::mpsc::Sender<super::message::Message>) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP])?;
    std::thread::spawn(move || {
        signals.forever().try_for_each(|signal| messages.send(super::message::Message::Signal(signal)).ok())
    });
    Ok(())
}

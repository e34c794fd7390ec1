//! Reads and applies a setting, for the native `set` and for UGI's `setoption`.

use super::context::Context;
use super::fault::Fault;
use super::load::check_is_file;
use super::words::{Parsed, path, required, unexpected};
use crate::player::settings::{Assignment, LEVEL, Setting};
use crate::support::text::joined;

pub(super) fn name(input: &str) -> Parsed<'_, &'static Setting> {
    let expected = format!("a setting; use one of {}", joined(Setting::ALL, ", "));
    let (rest, name) = required(&expected)(input)?;
    Ok((rest, Setting::named(name).ok_or_else(|| unexpected(name, &expected))?))
}

/// A value for `setting`: one word, or for a file the rest of the line.
pub(super) fn value<'a>(setting: &'static Setting) -> impl Fn(&'a str) -> Parsed<'a, Assignment> {
    move |input| {
        let (rest, text) = if setting.kind.takes_path() {
            path(input).map(|(rest, path)| (rest, path.as_os_str()))?
        } else {
            required(setting.expected())(input).map(|(rest, word)| (rest, word.as_ref()))?
        };
        Ok((
            rest,
            setting.parse(text).ok_or_else(|| unexpected(&text.to_string_lossy(), setting.expected()))?,
        ))
    }
}

pub(super) fn apply(assignment: &Assignment, context: &mut Context) -> Result<(), Fault> {
    let mut assignment = assignment.clone();
    assignment.relocate(|file| context.link.locate(file));
    assignment.strategy().map(|strategy| strategy.check(context.game())).transpose()?;
    assignment.file().map(check_is_file).transpose()?;
    assignment.apply(context.session.player_mut())?;
    context.flags.level_is_chosen |= *assignment.setting == LEVEL;
    Ok(())
}

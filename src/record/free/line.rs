//! The one rule of free text: a line's game is its longest run of moves that starts legally.
//!
//! What stands round that run is its name. A short run in a sentence is only mentioned.

use std::ops::Range;

use super::words::{Kind, Word, words};
use crate::game::{Move, Position, Side, SquareSet};
use crate::record::claim::Claim;
use crate::record::model::{Record, Tag};
use crate::record::problem::{Fault, quote};
use crate::record::tokens::{first_word, is_separator, longest_run};

/// The most squares that a few words mention in a row. It takes a whole sentence to mention more.
pub(super) const MENTIONED: usize = 3;
/// A longer run is meant as a game wherever it stands.
pub(super) const MENTIONED_IN_PROSE: usize = 7;
/// No opening is so long, so a word that ends a longer game early may be in place of a move.
const LONGEST_OPENING: usize = 30;

/// What a line says, before the rules are asked about more than its first move.
#[derive(Debug, Default)]
pub(super) struct Written {
    pub(super) moves: Vec<(Option<Side>, Move)>,
    /// The first number among the moves, and how many of them come before it.
    pub(super) number: Option<(u32, usize)>,
    /// It says that it starts a game.
    pub(super) is_new: bool,
    pub(super) name: String,
    claim: Option<Claim>,
    /// The word at which the moves stop making sense, unless the game is over by then.
    slip: Option<String>,
    rival: Option<Fault>,
    /// The name after the moves stands where another move could.
    has_loose_name: bool,
}

/// Moves with nothing between them but numbers, colours and punctuation.
struct Run {
    /// From the first move to the last, among the line's words.
    span: Range<usize>,
    moves: Vec<Move>,
    starts_legally: bool,
    is_one_word: bool,
    is_lower_case: bool,
}

fn runs(line: &str, words: &[Word], legal: SquareSet) -> Vec<Run> {
    let (mut runs, mut is_open, mut number) = (Vec::<Run>::new(), false, None);
    for (index, word) in words.iter().enumerate() {
        match (&word.kind, runs.last_mut().filter(|_| is_open)) {
            (&Kind::Move(next), Some(run)) if !starts_name(line, words, index, run) => {
                run.is_one_word &= words[run.span.end - 1].end() == word.at;
                run.span.end = index + 1;
                run.moves.push(next);
            }
            (&Kind::Move(next), _) => {
                let starts_legally = next.square().is_some_and(|square| legal.contains(square));
                runs.push(Run {
                    span: index..index + 1,
                    moves: vec![next],
                    starts_legally,
                    is_one_word: true,
                    is_lower_case: word.text.starts_with(char::is_lowercase),
                });
                is_open = true;
            }
            // Moves are numbered one by one, or in pairs as 1, 2, 3 or 1, 3, 5.
            (&Kind::Number(next), Some(_))
                if !number.is_some_and(|last: u32| matches!(next.checked_sub(last), Some(1 | 2))) =>
            {
                is_open = false;
            }
            (&(Kind::Number(next) | Kind::Label(next)), _) => number = Some(next),
            (Kind::Colour(_) | Kind::Figure, _) => {}
            _ => is_open = false,
        }
    }
    runs
}

/// Whether the square at `index` starts a name, as in `f5d6c5 C5 Variant`.
fn starts_name(line: &str, words: &[Word], index: usize, run: &Run) -> bool {
    let Some(next) = words.get(index + 1).filter(|next| next.kind == Kind::Prose) else { return false };
    let gap = &line[words[index - 1].end()..words[index].at];
    let [is_capital, next_is_capital] =
        [&words[index], next].map(|word| word.text.starts_with(char::is_uppercase));
    let stands_out = is_capital && !words[run.span.start].text.starts_with(char::is_uppercase);
    let is_like_name = run.is_one_word && (is_wide(gap) || is_capital == next_is_capital);
    !gap.is_empty() && run.moves.len() > 1 && (stands_out || is_like_name)
}

fn is_wide(gap: &str) -> bool {
    gap.contains("  ") || gap.contains(['\t', '|'])
}

/// The words on one side of a run.
struct Beside<'a> {
    words: &'a [Word<'a>],
    prose: Vec<&'a str>,
    /// What is between the run and the nearest prose or slip.
    gap: &'a str,
}

impl<'a> Beside<'a> {
    fn new(line: &'a str, words: &'a [Word<'a>], edge: usize) -> Self {
        let prose = words.iter().filter(|word| word.kind == Kind::Prose).map(|word| word.text).collect();
        let mut others =
            words.iter().filter(|word| matches!(word.kind, Kind::Prose | Kind::Slip | Kind::Move(_)));
        let gap = match others.clone().next() {
            Some(first) if first.at >= edge => &line[edge..first.at],
            _ => others.next_back().map_or("", |last| &line[last.end()..edge]),
        };
        Self { words, prose, gap }
    }

    fn is_marked(&self) -> bool {
        is_wide(self.gap) || self.gap.contains([':', '=', '(', '#'])
    }
}

impl Written {
    /// Reads a folded line whose game would begin at `start`. A line with no game is a note.
    pub(super) fn read(start: &Position, line: &str) -> Option<Self> {
        let words = words(start.game(), line);
        let runs = runs(line, &words, start.legal_squares());
        let rank = |run: &&Run| (run.starts_legally || run.moves.len() > MENTIONED_IN_PROSE, run.moves.len());
        let Some(run) = runs.iter().rev().max_by_key(rank) else { return Self::without_moves(&words) };
        let before = Beside::new(line, &words[..run.span.start], words[run.span.start].at);
        let after = Beside::new(line, &words[run.span.end..], words[run.span.end - 1].end());
        let squares: usize = runs.iter().map(|run| run.moves.len()).sum();
        let is_mostly_prose = squares <= MENTIONED.max(2 * (before.prose.len() + after.prose.len()));
        if is_mostly_prose && is_mentioned(run, &before, &after) {
            return Self::without_moves(&words);
        }
        let mut written = Self::of_run(&words, run);
        if !before.prose.is_empty() {
            written.name = trimmed(&line[..words[run.span.start].at]);
        }
        written.read_tail(line, run, &after);
        for other in
            runs.iter().filter(|other| other.span != run.span && !run.moves.starts_with(&other.moves))
        {
            let is_later = other.span.start > run.span.start;
            let text = |run: &Run| quote(&line[words[run.span.start].at..words[run.span.end - 1].end()]);
            let is_after_a_gap = other.is_lower_case && other.span.start > run.span.end;
            let is_in_name = if is_later {
                other.moves.len() == 1
                    && (after.is_marked()
                        || run.is_one_word
                            && !is_after_a_gap
                            && (2..LONGEST_OPENING).contains(&run.moves.len()))
            } else {
                !other.starts_legally && before.is_marked()
                    || other.moves.len() == 1 && (other.span.start > 0 || before.is_marked())
            };
            if !is_in_name && (!is_later || other.starts_legally && other.moves.len() > MENTIONED) {
                let both = format_args!(
                    "either {} or {} could be the game; give each a line",
                    text(run),
                    text(other)
                );
                written.rival = Some(Fault::new(both));
            } else if !is_in_name {
                written.slip.get_or_insert_with(|| first_word(&line[after.words[0].at..]).to_owned());
            }
        }
        Some(written)
    }

    /// A line of slips is a bad game, and so is one with a long list that is mistyped.
    fn without_moves(words: &[Word]) -> Option<Self> {
        let has_prose = words.iter().any(|word| word.kind == Kind::Prose);
        let is_bad =
            |word: &&Word| word.kind == Kind::Slip && (!has_prose || longest_run(word.text) > MENTIONED);
        let slip = words.iter().find(is_bad).map(|word| word.text.to_owned());
        let is_new = matches!(words, [Word { kind: Kind::UsualStart, .. }]);
        (slip.is_some() || is_new).then(|| Self { slip, is_new, ..Self::default() })
    }

    fn of_run(words: &[Word], run: &Run) -> Self {
        let is_part = |word: &&Word| matches!(word.kind, Kind::Colour(_) | Kind::Label(_) | Kind::Number(_));
        let lead = words[..run.span.start].iter().rev().take_while(is_part).count();
        let trail = words[run.span.end..].iter().take_while(is_part).count();
        let own = &words[run.span.start - lead..run.span.end + trail];
        let sides =
            own.iter().filter_map(|word| if let Kind::Colour(side) = word.kind { Some(side) } else { None });
        // Colours count only if every move has one, since a name may have one too.
        let has_colours = sides.clone().count() == run.moves.len();
        let sides = sides.map(|side| has_colours.then_some(side)).chain(std::iter::repeat(None));
        let number = own[..own.len() - trail].iter().enumerate().find_map(|(index, word)| {
            let (Kind::Label(number) | Kind::Number(number)) = word.kind else { return None };
            Some((number, own[..index].iter().filter(|word| matches!(word.kind, Kind::Move(_))).count()))
        });
        let is_new = number == Some((1, 0))
            || words[..run.span.start].iter().any(|word| word.kind == Kind::UsualStart);
        Self { moves: sides.zip(run.moves.iter().copied()).collect(), number, is_new, ..Self::default() }
    }

    /// Takes the result and the name that follow the run, or the slip that cuts it short.
    fn read_tail(&mut self, line: &str, run: &Run, after: &Beside) {
        let is_skipped = |word: &&Word| match word.kind {
            Kind::Colour(_) => after.prose.is_empty(),
            _ => matches!(word.kind, Kind::Label(_) | Kind::Result(_)),
        };
        self.claim = after.words.iter().take_while(is_skipped).find_map(|word| match &word.kind {
            Kind::Result(claim) => Some(claim.clone()),
            _ => None,
        });
        let Some(first) = after.words.iter().find(|word| !is_skipped(word)) else { return };
        let is_name = after.is_marked() && first.kind != Kind::Slip
            || match first.kind {
                Kind::Slip => false,
                Kind::Number(_) => run.is_one_word,
                Kind::Figure | Kind::Mark | Kind::UsualStart => true,
                _ => after.prose.iter().any(|word| word.len() > 2),
            };
        if !is_name {
            self.slip = Some(first_word(&line[first.at..]).to_owned());
        } else if self.name.is_empty() {
            self.name = trimmed(&line[first.at..]);
            let is_like_a_move =
                !run.is_one_word && after.words.len() == 1 && self.name.starts_with(char::is_lowercase);
            self.has_loose_name = first.kind == Kind::Prose
                && !after.is_marked()
                && self.claim.is_none()
                && (is_like_a_move || run.moves.len() >= LONGEST_OPENING || !run.starts_legally);
        }
    }

    /// Adds the line to `record`.
    pub(super) fn play_on(&self, mut record: Record) -> Result<Record, Fault> {
        self.moves.iter().try_for_each(|&(side, next)| record.play(side, next))?;
        let is_over = record.history().position().is_over();
        if let Some(rival) = &self.rival {
            return Err(rival.clone());
        } else if let Some(word) = self.slip.as_ref().filter(|_| !is_over) {
            return Err(record.not_a_move(word));
        } else if self.has_loose_name && !is_over {
            record.remark = Some("the game stops before its end, at a word that is taken for its name");
        }
        record.add_tag(Tag::Name, &self.name);
        record.claim = self.claim.clone().or(record.claim);
        Ok(record)
    }
}

fn is_mentioned(run: &Run, before: &Beside, after: &Beside) -> bool {
    let length = run.moves.len();
    let is_joined = run.is_one_word && length > 1;
    let is_sentence =
        after.prose.len() > 2 && after.prose[0].starts_with(char::is_lowercase) && !after.is_marked();
    let Some(label) = before.prose.last() else {
        let is_named =
            run.is_lower_case && after.prose.first().is_some_and(|word| word.starts_with(char::is_uppercase));
        let has_loose_words =
            !after.prose.is_empty() && !is_wide(after.gap) && after.words.len() < 2 * after.prose.len();
        return length == 1 && has_loose_words && !is_named
            || length < MENTIONED && is_sentence && !is_joined;
    };
    let is_capital = label.starts_with(char::is_uppercase);
    let is_name = before.prose.len() == 1
        || is_joined && is_capital
        || length >= MENTIONED
            && after.prose.is_empty()
            && (is_joined || is_capital || before.words.len() <= 2);
    let is_set_apart = before.is_marked() || before.gap.contains([',', ';']);
    let stands_as_game = is_wide(before.gap) || length > 1 && (is_set_apart || is_name);
    match length {
        _ if !run.starts_legally && (!after.prose.is_empty() || !stands_as_game) => {
            length <= MENTIONED_IN_PROSE
        }
        ..=MENTIONED => !stands_as_game || !after.prose.is_empty() && !is_joined,
        4..=MENTIONED_IN_PROSE => !is_joined && (!stands_as_game && !is_capital || is_sentence),
        _ => false,
    }
}

fn trimmed(name: &str) -> String {
    name.trim_matches(|c| is_separator(c) || "|:=".contains(c)).to_owned()
}

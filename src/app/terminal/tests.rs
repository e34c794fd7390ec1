//! Plays through the real key handling and drawing, on a screen in memory.

use std::cell::RefCell;
use std::time::Duration;

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::style::Color;

use super::app::App;
use super::clocks::Clocks;
use super::search_thread::{Task, perform};
use super::view::{self, Targets};
use super::{Destinations, GameState, Quiz, Seat, Start, Theme, input};
use crate::app::os::Guard;
use crate::game::{Game, History};
use crate::player::{Player, Strategy};
use crate::record::{Format, Games, Record};
use crate::support::{Cancel, Clock, Rng};

const PEOPLE: [Seat; 2] = [Seat::Person; 2];
const AGAINST_RANDOM: [Seat; 2] = [Seat::Person, Seat::Computer(Strategy::Random)];

struct Tester {
    app: App,
    theme: Theme,
    size: (u16, u16),
}

impl Tester {
    fn new(game: Game, seats: [Seat; 2]) -> Self {
        Self::starting(Start::Game(game), seats)
    }

    fn starting(start: Start, seats: [Seat; 2]) -> Self {
        Self {
            app: App::new(GameState::new(start, seats, 10, None), Destinations::default()),
            theme: Theme::Plain,
            size: (80, 24),
        }
    }

    fn draw(&self) -> (Buffer, Targets) {
        let mut terminal = Terminal::new(TestBackend::new(self.size.0, self.size.1)).unwrap();
        let mut targets = Targets::default();
        let frame = terminal.draw(|frame| targets = view::draw(frame, &self.app, self.theme)).unwrap();
        (frame.buffer.clone(), targets)
    }

    fn rows(&self) -> Vec<String> {
        let (buffer, _) = self.draw();
        buffer
            .content
            .chunks(self.size.0.into())
            .map(|row| row.iter().map(|cell| cell.symbol()).collect())
            .collect()
    }

    #[track_caller]
    fn shows(&mut self, text: &str) -> &mut Self {
        assert!(
            self.rows().iter().any(|row| row.contains(text)),
            "no {text:?} in\n{}",
            self.rows().join("\n")
        );
        self
    }

    fn send(&mut self, event: Event) -> &mut Self {
        let (_, targets) = self.draw();
        input::handle(&mut self.app, event, &targets);
        self
    }

    fn press(&mut self, keys: &[KeyCode]) -> &mut Self {
        keys.iter().fold(self, |tester, &key| tester.send(Event::Key(key.into())))
    }

    fn types(&mut self, text: &str) -> &mut Self {
        self.press(
            &text
                .chars()
                .map(|c| if c == '\n' { KeyCode::Enter } else { KeyCode::Char(c) })
                .collect::<Vec<_>>(),
        )
    }

    fn click(&mut self, column: u16, row: u16) -> &mut Self {
        let kind = MouseEventKind::Down(MouseButton::Left);
        self.send(Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }))
    }

    /// The column and the row at which `text` is first shown.
    fn find(&self, text: &str) -> (u16, u16) {
        let found = (0..)
            .zip(self.rows())
            .find_map(|(y, row)| Some((row[..row.find(text)?].chars().count() as u16, y)));
        found.unwrap()
    }

    fn click_on(&mut self, text: &str) -> &mut Self {
        let (column, row) = self.find(text);
        self.click(column, row)
    }

    fn let_engine_answer(&mut self) -> &mut Self {
        let (task, cancel, answers) = (self.app.task().unwrap(), Cancel::new(), RefCell::new(Vec::new()));
        if matches!(task, Task::Move { .. }) {
            cancel.cancel();
        }
        perform(&mut Player::new(1), task, None, &cancel, &|answer| answers.borrow_mut().push(answer))
            .unwrap();
        answers.take().into_iter().for_each(|answer| self.app.receive(answer));
        self
    }

    fn moves(&self) -> String {
        Format::Moves.write(&self.app.state.record()).unwrap().trim().to_owned()
    }
}

#[test]
fn a_click_plays_the_square_under_its_labels_in_either_theme_and_any_window() {
    for (theme, size) in [(Theme::Plain, (80, 24)), (Theme::Colour, (80, 23)), (Theme::Colour, (133, 51))] {
        let mut tester = Tester { theme, size, ..Tester::new(Game::Othello, PEOPLE) };
        let (column, row) = (tester.find(" f ").0 + 1, tester.find(" 5 ").1);
        tester.click(column, row).shows("Black played f5.").shows("Black  4").shows("White  1  to move");
    }
}

#[test]
fn the_cursor_plays_but_enter_after_a_typed_move_does_not() {
    let mut tester = Tester::new(Game::Othello, PEOPLE);
    tester.press(&[KeyCode::Down, KeyCode::Enter, KeyCode::Left]).shows("(X)").shows("[·]").types("E3\n");
    assert_eq!(tester.moves(), "d3e3");
    assert!(tester.app.notice.is_none());
}

#[test]
fn a_refusal_says_why_and_changes_nothing() {
    let mut tester = Tester::new(Game::Othello, AGAINST_RANDOM);
    tester.types("a1").shows("a1 flips no discs. Black can play d3 c4 f5 e6.");
    tester.types("d4").shows("d4 is already taken.").types("f9").shows("f9 is not a square.");
    tester.send(Event::Paste("f5d6a1".into())).shows("a1 flips no discs.");
    tester.types("f5").shows("White is thinking").types("d6").shows("It is the computer's turn.");
    assert_eq!(tester.moves(), "f5");
}

#[test]
fn passes_and_results_are_told_in_words() {
    let mut tester = Tester::new(Game::Othello, PEOPLE);
    tester.types("d3c3b3b2f5a3a1c1").shows("Black has no move and must pass, so White moves again.");
    tester.types("e3").shows("Black had to pass, and White played e3.");
    tester
        .types("nd3c3b3d2e1d6d7e3f4")
        .shows("Black wins, 13 discs to 0.")
        .types("a1")
        .shows("The game is over.");
    Tester::new(Game::TicTacToe, PEOPLE).types("031485").shows("O wins with three in a row.");
    Tester::new(Game::TicTacToe, PEOPLE).types("048176253").shows("The game is a draw.");
}

#[test]
fn undo_goes_back_to_the_persons_turn_and_nothing_is_lost_to_a_slip() {
    let mut tester = Tester::new(Game::Othello, AGAINST_RANDOM);
    let played = tester.types("u").shows("no move to take back").types("f5").let_engine_answer().moves();
    assert_eq!(played.len(), 4);
    assert_eq!(tester.click_on("undo").moves(), "");
    assert_eq!(tester.types("r").moves(), played);
    assert_eq!(tester.types("n").moves(), "");
    assert_eq!(tester.types("r").moves(), played);
}

#[test]
fn a_hint_puts_scores_on_the_squares_until_the_next_move() {
    let mut tester = Tester::new(Game::TicTacToe, PEOPLE);
    tester.types("0314?").let_engine_answer().shows("Hint: c1 is best, at +1 for X (proven).");
    tester.shows("+1*").shows("+0").shows("-1").types("8");
    assert_eq!(tester.app.task(), None);
}

#[test]
fn the_options_take_effect_only_when_applied() {
    use KeyCode::{Down, Enter, Esc, Left, Right};
    let mut tester = Tester::new(Game::Othello, PEOPLE);
    assert_eq!(tester.types("o").press(&[Right, Esc]).app.task(), None);
    tester.types("o").press(&[Right, Down, Down, Left]).click_on("othello");
    assert_eq!(tester.app.task(), None);
    let position = *History::new(Game::TicTacToe).position();
    let task = tester.press(&[Enter]).shows("expert, level 9").app.task();
    assert_eq!(task, Some(Task::Move { position, strategy: Strategy::Expert, level: 9 }));
}

#[test]
fn a_saved_game_reads_back_and_replaces_a_file_only_when_asked_twice() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.sgf");
    std::fs::write(&path, "precious").unwrap();
    let mut tester = Tester::new(Game::Othello, PEOPLE);
    tester.types("f5d6s").types(path.to_str().unwrap()).types("\n").shows("That file exists.");
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "precious");
    tester.types("\n").shows("Saved as");
    let (record, _) = Games::open(&path, Game::Othello).unwrap().select(1).unwrap();
    assert_eq!(*record.history(), tester.app.state.history());
    tester
        .types("s")
        .types(folder.path().join("no/such.pgn").to_str().unwrap())
        .types("\n")
        .shows("Not saved");
}

#[test]
fn a_save_never_replaces_an_input() {
    let weights = tempfile::NamedTempFile::new().unwrap();
    let mut tester = Tester::new(Game::Othello, PEOPLE);
    tester.app.destinations.guard = Guard::new([weights.path()]).unwrap();
    tester.types("f5s").types(weights.path().to_str().unwrap()).types("\n\n").shows("That file is an input.");
    assert_eq!(std::fs::read(&weights).unwrap(), b"");
}

fn record(text: &str) -> Record {
    Games::new(text.as_bytes(), "in", Game::Othello).unwrap().select(1).unwrap().0
}

#[test]
fn a_trial_in_a_loaded_game_loses_none_of_it() {
    let loaded = record("[Black \"Ann\"]\nf5 d6 c3 d3 c4 f4");
    let mut tester = Tester::starting(Start::Loaded(loaded.clone().into()), AGAINST_RANDOM);
    tester.types("uuc5").let_engine_answer().shows("A variation").types("l").shows("Move 2 of 6.");
    tester
        .types(".")
        .shows("Black played c3.")
        .types("j5\n")
        .shows("Move 5 of 6.")
        .types("j9\n")
        .shows("only 6 moves");
    assert_eq!(tester.app.task(), None, "the computer waits while its move is looked at");
    tester
        .types("<")
        .shows("Move 0 of 6.")
        .types("f5f6")
        .shows("A variation")
        .types(".")
        .shows("last move of the line");
    assert_eq!(tester.app.state.record().history(), loaded.history());
    assert_eq!(tester.types("k").moves(), "f5f6");
    assert_eq!(tester.types("r>c5").moves(), "f5d6c3d3c4f4c5");
    assert_eq!(tester.app.state.record().player(crate::Side::X), Some("Ann"));
}

const ANNOTATED: &str = "[Black \"Ann\"]\n[White \"Bo\"]\n[Annotator \"Cy\"]\n[Result \"1-0\"]\n[Termination \"resignation\"]\n\
                         1. f5 d6 $6 {Perpendicular} (1... f6 {Diagonal} 2. e6) 2. c3 1-0";

impl Tester {
    fn saves(&mut self, path: &std::path::Path) -> &mut Self {
        self.press(&[KeyCode::Esc]).types("s").types(path.to_str().unwrap()).types("\n\n")
    }
}

#[test]
fn an_annotated_game_can_be_looked_through_and_saved_over_itself_whole() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.pgn");
    std::fs::write(&path, ANNOTATED).unwrap();
    let mut tester = Tester::starting(Start::Loaded(record(ANNOTATED).into()), AGAINST_RANDOM);
    assert_eq!(tester.shows("White has resigned.").types("x").shows("White has resigned.").app.task(), None);
    tester
        .types(",")
        .shows("Perpendicular")
        .types("v")
        .shows("Diagonal")
        .types(".")
        .shows("Black played e6.");
    tester.saves(&path).shows("Saved as");
    assert_eq!(record(&std::fs::read_to_string(&path).unwrap()).tree(), record(ANNOTATED).tree());
    tester.types(">d3").saves(&path).shows("Saved as");
    assert!(std::fs::read_to_string(&path).unwrap().replace('\n', " ").contains("2. c3 (2. c3 d3) 1-0"));
    tester.saves(&folder.path().join("game.ggf")).shows("variations");
}

#[test]
fn a_save_never_leaves_a_file_with_less_than_it_had() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text, keys, cause) in [
        ("list.txt", ANNOTATED, "", "has variations that moves cannot hold"),
        ("new.pgn", ANNOTATED, "nf5", "holds a game that this one lacks"),
        ("two.txt", "f5d6\nf5f6\n", "", "holds several games"),
        ("bad.pgn", "[Event \"?\"]\n1. f5 (1. a1 {why}) d6", "", "has parts that were not read"),
    ] {
        let path = folder.path().join(name);
        std::fs::write(&path, text).unwrap();
        Tester::starting(Start::Loaded(record(text).into()), PEOPLE).types(keys).saves(&path).shows(cause);
        assert_eq!(std::fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
fn a_save_spares_games_that_need_other_flags_to_be_read() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for (text, cause) in [("f5d6\nf5f6\n", "holds several games"), ("a,b\nf5d6,c4e3\n", "were not read")] {
        std::fs::write(&file, text).unwrap();
        let mut tester = Tester::new(Game::Othello, PEOPLE);
        tester.app.destinations.hints.column = Some("kifu".into());
        tester.types("f5").saves(file.path()).shows(cause);
        assert_eq!(std::fs::read_to_string(&file).unwrap(), text);
    }
}

#[test]
fn a_resignation_is_saved_and_can_be_taken_back() {
    let mut tester = Tester::new(Game::Othello, AGAINST_RANDOM);
    assert_eq!(tester.types("f5x").shows("Black has resigned.").app.task(), None);
    assert!(Format::Sgf.write(&tester.app.state.record()).unwrap().contains("RE[W+R]"));
    tester.types("x").shows("White is thinking");
}

#[test]
fn a_clock_runs_only_in_play_and_a_fallen_flag_stops_the_game() {
    let (mut tester, seconds) = (Tester::new(Game::Othello, AGAINST_RANDOM), Duration::from_secs);
    tester.app.state.clocks = Some(Clocks::new(Clock::new(seconds(60), seconds(2))));
    tester.app.pass_time(seconds(15));
    tester.shows("0:45").types("f5").shows("0:47").let_engine_answer().shows("1:02").types(",");
    tester.app.pass_time(seconds(100));
    tester.types(".").shows("0:47").app.pass_time(seconds(47));
    let saved = Format::Sgf.write(&tester.app.state.record()).unwrap();
    assert!(saved.contains("TM[60]OT[2 fischer]RE[W+T]") && saved.contains("B[f5]EMT[15]BL[47]"), "{saved}");
    tester.shows("Black has lost on time.").types("n").shows("1:00");
}

#[test]
fn a_puzzle_is_judged_by_its_file_or_else_by_a_search() {
    let position = format!("-OXXXXO-XXXXXXXXO{} x", "X".repeat(47));
    let text = format!("{position}; A1:+62; H1:+56\n{position}\n{position}");
    let puzzles = Games::new(text.as_bytes(), "in", Game::Othello).unwrap();
    let mut tester = Tester::starting(Start::Quiz(Quiz::read(puzzles).unwrap()), PEOPLE);
    tester.shows("Puzzle 1 of 3").types("h1").shows("No: h1 is worth +56, and a1 is worth +62.");
    tester.types("nb1").shows("already taken").types("a1").shows("Judging").types("?<");
    tester.let_engine_answer().shows("Right: a1 is worth +62.").types("nn").shows("the last puzzle");
    assert_eq!(tester.app.state.quiz.unwrap().tally(), "1 of 2 right.");
}

#[test]
fn each_balanced_game_has_an_opening_of_its_own() {
    let mut tester = Tester::starting(Start::Balanced(Rng::new(1)), PEOPLE);
    let (first, second) = (tester.moves(), tester.types("n").moves());
    assert!(
        first != second
            && [first, second]
                .iter()
                .all(|moves| crate::player::balanced::BUILT_IN.lines().any(|line| line == moves))
    );
}

#[test]
fn no_keys_in_any_window_panic_and_the_plain_theme_has_no_colour() {
    use KeyCode::{Backspace, Down, Enter, Esc, Left, Right, Up};
    // Without `s`, so that nothing is saved.
    let letters = "abcdefgh0123456789urnomp?é<>,.jlkvx".chars().map(KeyCode::Char);
    let keys: Vec<KeyCode> = letters.chain([Up, Down, Left, Right, Enter, Esc, Backspace]).collect();
    let (mut rng, mut tester) = (Rng::new(7), Tester::new(Game::Othello, PEOPLE));
    for _ in 0..1000 {
        tester.theme = [Theme::Plain, Theme::Colour][rng.below(2)];
        tester.size = [(1, 1), (76, 22), (80, 24), (90, 10), (100, 30)][rng.below(5)];
        tester.press(&[keys[rng.below(keys.len())]]).click(rng.below(80) as u16, rng.below(20) as u16);
        let is_plain =
            tester.draw().0.content.iter().all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset));
        assert!(is_plain || tester.theme == Theme::Colour);
    }
}

//! What holds for any line in any dialect, tried on seeded jumbles of real words and junk.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;
use crate::game::Game;
use crate::player::Player;
use crate::player::settings::Setting;
use crate::protocol::Session;
use crate::support::Cancel;

/// A client that stops every search at once and keeps the replies.
#[derive(Default)]
struct Impatient(String);

impl Link for Impatient {
    fn send(&mut self, text: &str) {
        self.0 += &format!("{text}\n");
    }

    fn begin_job(&mut self, _: bool) -> Cancel {
        let cancel = Cancel::new();
        cancel.cancel();
        cancel
    }

    fn end_job(&mut self) -> bool {
        true
    }

    fn settle(&mut self, _: crate::player::Strategy, _: bool) -> Option<String> {
        None
    }
}

fn commands(dialect: Dialect) -> &'static str {
    match dialect {
        Dialect::Native => {
            "new,position,position start moves,move,undo,redo,eval,hint only,go,go depth,go time,hint,solve,board,legal,status,\
             perft,set,set level,set strategy,options,id,isready,help,load text,export,play,stop,games text,upload,\
             tag name,history,review,review level"
        }
        Dialect::Gtp => {
            "play,play b,play w,7 play b,genmove b,genmove w,reg_genmove,undo,boardsize,komi,time_left b,\
             time_settings 1,set_game,final_score,showboard,known_command,gogui-rules_board,clear_board,12"
        }
        Dialect::NBoard => "nboard,set,set depth,set game,set contempt,move,hint,go,ping,learn,analyze",
        Dialect::Ugi => {
            "ugi,position,position fen,position startpos moves,go,go depth,go p1time,query,uginewgame,\
             setoption name,setoption name level value,setoption name game value"
        }
    }
}

const ARGUMENTS: &str = "f5 d6 c3 d3 c4 b2 a1 F5//1e308 f5d6 pass PA 0 1 3 8 -1 61 1e9 nan 99999999999999999999 \
                         x o moves depth nodes inc infinite noplay wld all tictactoe othello rules greedy \
                         XX-OO---- result ggf (;GM[Othello]B[F5];) (;GM[ # \u{fffd} é";

fn line(dialect: Dialect) -> impl Strategy<Value = String> {
    let word = prop_oneof![9 => select(ARGUMENTS.split(' ').collect::<Vec<_>>()).prop_map(String::from), 1 => "[^\r\n]{0,6}"];
    let command = prop_oneof![9 => select(commands(dialect).split(',').collect::<Vec<_>>()), 1 => Just("")];
    (command, prop::collection::vec(word, 0..3))
        .prop_map(|(command, words)| format!("{command} {}", words.join(" ")))
}

fn script() -> impl Strategy<Value = (Dialect, Game, Vec<String>)> {
    let lines = |dialect| (Just(dialect), select(Game::ALL), prop::collection::vec(line(dialect), 1..40));
    select(Dialect::ALL).prop_flat_map(lines)
}

fn state(engine: &Engine) -> impl PartialEq + std::fmt::Debug + use<> {
    let settings: Vec<_> = Setting::ALL.iter().map(|one| one.value(engine.session().player())).collect();
    (engine.session().history().clone(), settings)
}

fn check_shape(dialect: Dialect, line: &str, reply: &str, is_refused: bool) {
    let closes =
        |line: &&str| ["ok", "bestmove", "readyok", "error"].iter().any(|word| line.starts_with(word));
    match dialect {
        Dialect::Native if words::is_blank(line) || words::is_only("stop", line) => assert_eq!(reply, ""),
        Dialect::Native => {
            assert_eq!(reply.lines().filter(closes).collect::<Vec<_>>(), [reply.lines().last().unwrap()]);
            assert_eq!(reply.starts_with("error "), is_refused, "{reply}");
        }
        Dialect::Gtp if !reply.is_empty() => {
            assert!(reply.starts_with(if is_refused { '?' } else { '=' }), "{reply}");
            assert_eq!(reply.find("\n\n"), Some(reply.len() - 2), "{reply}");
        }
        Dialect::Gtp => assert!(!is_refused),
        Dialect::NBoard => assert_eq!(reply.starts_with("status error "), is_refused && !reply.is_empty()),
        Dialect::Ugi => assert_eq!(reply.starts_with("info string error "), is_refused, "{reply}"),
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400,
        rng_seed: RngSeed::Fixed(2),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_reply_is_well_formed_and_a_refusal_changes_nothing((dialect, game, lines) in script()) {
        let mut client = Impatient::default();
        let mut player = Player::new(1);
        player.set_hash_mb(1).unwrap();
        let mut engine = Engine::new(Session::new(game, player));
        engine.set_dialect(dialect);
        for line in &lines {
            let before = state(&engine);
            let is_refused = engine.execute(line, &mut client).is_err();
            check_shape(dialect, line, &std::mem::take(&mut client.0), is_refused);
            prop_assert!(!is_refused || state(&engine) == before, "{line:?} was refused, but had an effect");
        }
    }
}

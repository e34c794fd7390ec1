//! Perfect tic-tac-toe.

# A whole Othello engine with its own rules. It takes corners, keeps away from the squares next to
# them, and leaves its opponent few moves.
#
#     banmen check 'native,cmd=perl examples/bot.pl'
#     banmen rate 'native,cmd=perl examples/bot.pl'

use v5.36;
use List::Util qw(any reduce);

# A position is [CELLS, TURN], such as ['---...XO---', 'X'].
my $START = ['-' x 27 . 'OX------XO' . '-' x 27, 'X'];
my @NAMES = map { ('a' .. 'h')[$_ % 8] . (1 + int($_ / 8)) } 0 .. 63;
my %SQUARES = map { $NAMES[$_] => $_ } 0 .. 63;
my %BONUS = ((map { $_ => 20 } qw(a1 h1 a8 h8)), (map { $_ => -10 } qw(b2 g2 b7 g7)));

# For each square, the eight lines from it to the edge.
my @DIRECTIONS = ([1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]);
my @RAYS = map { my $square = $_; [map { ray($square, @$_) } @DIRECTIONS] } 0 .. 63;

sub ray ($square, $right, $down) {
    my @steps = map { [$square % 8 + $_ * $right, int($square / 8) + $_ * $down] } 1 .. 7;
    return [map { 8 * $_->[1] + $_->[0] } grep { !any { $_ < 0 || $_ > 7 } @$_ } @steps];
}

sub other ($turn) { return $turn eq 'X' ? 'O' : 'X' }

sub flips ($cells, $turn, $square) {
    return () if substr($cells, $square, 1) ne '-';
    my @flips;
    for my $ray ($RAYS[$square]->@*) {
        my $length = 0;
        for my $next (@$ray) {
            my $cell = substr $cells, $next, 1;
            push @flips, $ray->@[0 .. $length - 1] if $cell eq $turn;
            last if $cell eq $turn || $cell eq '-';
            $length++;
        }
    }
    return @flips;
}

sub legal_squares ($cells, $turn) { return grep { flips($cells, $turn, $_) } 0 .. 63 }

# The names of the legal moves: "pass" if that is forced, and none after the end.
sub legal_moves ($position) {
    my ($cells, $turn) = @$position;
    my @squares = legal_squares($cells, $turn);
    return @NAMES[@squares] if @squares;
    return legal_squares($cells, other($turn)) ? ('pass') : ();
}

sub after ($position, $move) {
    my ($cells, $turn) = @$position;
    my @changed = $move eq 'pass' ? () : ($SQUARES{$move}, flips($cells, $turn, $SQUARES{$move}));
    substr $cells, $_, 1, $turn for @changed;
    return [$cells, other($turn)];
}

sub choose ($position, @moves) {
    my %merit = map { $_ => ($BONUS{$_} // 0) - legal_squares(after($position, $_)->@*) } @moves;
    return reduce { $merit{$b} > $merit{$a} ? $b : $a } @moves;
}

sub status ($position) {
    my ($cells, $turn) = @$position;
    my ($x, $o) = ($cells =~ tr/X//, $cells =~ tr/O//);
    my @moves = legal_moves($position);
    my $result = @moves ? 'none' : ('draw', 'x', 'o')[$x <=> $o];
    return "game othello cells $cells turn \L$turn\E result $result x $x o $o";
}

my $current = $START;

# Plays all of the moves or none.
sub play ($position, @moves) {
    for my $move (@moves) {
        return "error illegal-move $move is not legal" unless any { $_ eq $move } legal_moves($position);
        $position = after($position, $move);
    }
    $current = $position;
    return 'ok';
}

sub answer ($command, @words) {
    if ($command eq 'new') {
        return ($words[0] // 'othello') eq 'othello' ? play($START) : 'error unsupported I play only othello';
    }
    if ($command eq 'position') {
        my ($cells, $turn, $moves) = "@words" =~ /^(?:start|([xo-]{64}) ([xo]))(?: moves(.*))?$/
            or return 'error bad-position give 64 cells, and x or o';
        return play($cells ? [uc $cells, uc $turn] : $START, split ' ', $moves // '');
    }
    return play($current, @words)                if $command eq 'move';
    return join ' ', 'ok', legal_moves($current) if $command eq 'legal';
    return 'ok ' . status($current)              if $command eq 'status';
    return "error unknown-command $command"      if $command ne 'go';
    my $move = choose($current, legal_moves($current)) // return 'error game-over the game has ended';
    play($current, $move);
    return "bestmove $move";
}

STDOUT->autoflush(1);
while (my $line = <STDIN>) {
    my @words = split ' ', lc $line;
    next if !@words || $words[0] =~ /^(#|stop$)/;
    last if $words[0] eq 'quit';
    say answer(@words);
}

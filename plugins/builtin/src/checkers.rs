use othello_checkers as _;

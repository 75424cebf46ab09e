% Sudoku. A clue is given(Row,Column,Digit), with rows and columns from 0.
{ x(R,C,1..9) } = 1 :- R = 0..8, C = 0..8.
:- R = 0..8, D = 1..9, not { x(R,0..8,D) } = 1.
:- C = 0..8, D = 1..9, not { x(0..8,C,D) } = 1.
:- B = 0..8, D = 1..9, not { x(R,C,D) : R = B/3*3..B/3*3+2, C = B\3*3..B\3*3+2 } = 1.
:- given(R,C,D), not x(R,C,D).
#show x/3.

% Arto Inkala's grid of 2012.
given(0,0,8; 1,2,3; 1,3,6; 2,1,7; 2,4,9; 2,6,2; 3,1,5; 3,5,7; 4,4,4; 4,5,5; 4,6,7).
given(5,3,1; 5,7,3; 6,2,1; 6,7,6; 6,8,8; 7,2,8; 7,3,5; 7,7,1; 8,1,9; 8,6,4).
